"""What other packages add by entry point. They are looked for only when a name is not one of ours."""

from collections.abc import Iterable
from typing import Any

from tileart.runtime.errors import ConfigError
from tileart.runtime.options import normalise_name, pick


def installed_plugins(what: str) -> dict[str, Any]:
    """The entry points of the group `tileart.styles`, `tileart.tilesets` or `tileart.generators`, by name."""
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=f"tileart.{what}s")}


def load_plugin(value: object, own: Iterable[str], what: str, group: str | None = None) -> tuple[str, Any]:
    """The name that the user means and, if it is another package's, what it stands for."""
    others = {} if normalise_name(value) in map(normalise_name, own) else installed_plugins(group or what)
    name = pick(value, (*own, *others), what)
    try:
        return name, others[name].load() if name in others else None
    except Exception as error:  # another package may fail in any way
        cause = f"the {what} '{name}' of another package could not be loaded: {error}"
        raise ConfigError(cause, f"Mend or reinstall the package that has {others[name].module}.") from None
