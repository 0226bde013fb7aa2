"""Changes to a config from outside its file, as `--set grid.columns=40` makes them."""

from collections.abc import Mapping

from tileart.config.sections import FIRST_KEYS
from tileart.config.source import parse_yaml
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import normalise_name
from tileart.runtime.source import ConfigSource


def parse_override(text: str) -> tuple[str, object]:
    key, equals, value = text.partition("=")
    if not equals or not all(key.strip().split(".")):
        raise ConfigError(f"'{text}' is not a setting", "Write it as grid.columns=40.", place="--set")
    # Only brackets and quotes are read as YAML. Anything else, a colour or a title with a colon, is meant as typed.
    structured = value.strip().startswith(("[", "{", '"', "'"))
    return key.strip(), parse_yaml(value, f"--set {key}")[0] if structured else value.strip() or None


def overridden(data: object, source: ConfigSource, overrides: Mapping[str, object]) -> tuple[object, ConfigSource]:
    places = dict(source.places)
    for dotted, value in overrides.items():
        keys = dotted.split(".")
        first_key = FIRST_KEYS.get(normalise_name(keys[0]))
        if first_key and len(keys) == 1 and value is not None and not isinstance(value, Mapping):
            keys.append(first_key)  # so that `page=A5` keeps the page's margin
        data = _with(data, keys, value, first_key)
        changed = tuple(map(normalise_name, keys))
        places = {path: place for path, place in places.items() if path[: len(changed)] != changed}
        places[changed] = f"{source.name} (as overridden)" if source.name else ""
    return data, ConfigSource(source.name, places)


def _with(data: object, keys: list[str], value: object, first_key: str | None = None) -> object:
    """A copy of the data with one value changed. `first_key` is what a bare word stands for, one level down."""
    if not keys:
        return value
    mapping = dict(data) if isinstance(data, Mapping) else {}
    key = next((key for key in mapping if normalise_name(key) == normalise_name(keys[0])), keys[0])
    inner = mapping.get(key)
    if first_key and inner is not None and not isinstance(inner, Mapping):
        inner = {first_key: inner}
    return mapping | {key: _with(inner, keys[1:], value)}
