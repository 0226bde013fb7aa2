"""What other packages add by entry point. They are looked for only when a name is not one of ours."""

from collections.abc import Iterable
from typing import Any

from tileart.runtime.errors import ConfigError
from tileart.runtime.options import normalise_name, pick


def installed_plugins(what: str) -> dict[str, Any]:
    """The entry points of the group `tileart.styles`, `tileart.tilesets` or `tileart.generators`, by name."""
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=f"tileart.{what}s")}


def load_plugin(value: object, built_in: Iterable[str], what: str, group: str | None = None) -> tuple[str, Any]:
    """The name that the user means, and what another package offers under it. That is None for a built-in name.

    `what` is the noun for messages. It also names the group of entry points, unless `group` does.
    """
    is_built_in = normalise_name(value) in map(normalise_name, built_in)
    others = {} if is_built_in else installed_plugins(group or what)
    name = pick(value, (*built_in, *others), what)
    try:
        return name, others[name].load() if name in others else None
    except Exception as error:  # another package may fail in any way
        cause = f"the {what} '{name}' of another package could not be loaded: {error}"
        raise ConfigError(cause, f"Mend or reinstall the package that has {others[name].module}.") from None
