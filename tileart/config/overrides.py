"""Changes to a config from outside its file, as `--set grid.columns=40` makes them."""

from collections.abc import Mapping

from tileart.config.sections import FIRST_KEYS
from tileart.config.source import parse_yaml
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import normalise_name
from tileart.runtime.source import ConfigSource


def parse_override(text: str) -> tuple[str, object]:
    """Split `grid.columns=40` into the setting's dotted name and its value. An empty value is None."""
    name, equals, value = text.partition("=")
    if not equals or not all(name.strip().split(".")):
        raise ConfigError(f"'{text}' is not a setting", "Write it as grid.columns=40.", place="--set")
    # Only brackets and quotes are read as YAML. Anything else, a colour or a title with a colon, is meant as typed.
    if value.strip().startswith(("[", "{", '"', "'")):
        data, _source = parse_yaml(value, f"--set {name}")
        return name.strip(), data
    return name.strip(), value.strip() or None


def apply_overrides(
    data: Mapping[str, object], source: ConfigSource, overrides: Mapping[str, object]
) -> tuple[Mapping[str, object], ConfigSource]:
    """A copy of a config with these settings changed, and a source that does not blame the file's lines for them."""
    places = dict(source.places)
    for dotted_name, value in overrides.items():
        keys = dotted_name.split(".")
        first_key = FIRST_KEYS.get(normalise_name(keys[0]))
        if first_key and len(keys) == 1 and _is_bare_word(value):
            keys.append(first_key)  # so that `page=A5` keeps the page's margin
        data = _with_value(data, keys, value, first_key)

        changed = tuple(map(normalise_name, keys))
        places = {setting: place for setting, place in places.items() if setting[: len(changed)] != changed}
        places[changed] = f"{source.name} (as overridden)" if source.name else ""
    return data, ConfigSource(source.name, places)


def keep_proportions(data: Mapping[str, object], overrides: Mapping[str, object]) -> Mapping[str, object]:
    """The overrides and, if they put a config's placed layers on another page, the page that it was designed for."""
    changed = {tuple(map(normalise_name, name.split("."))) for name in overrides}
    changes_page = changed & {("page",), ("page", "size"), ("page", "orientation")}
    layers = _value_of(data, "layers")
    if not changes_page or ("layers",) in changed or not isinstance(layers, list):
        return overrides
    is_placed = any(_value_of(layer, "at") or _value_of(layer, "size") for layer in layers)
    is_stated = _value_of(_value_of(data, "product"), "designed_for") or ("product", "designedfor") in changed
    if not is_placed or is_stated:
        return overrides
    page = _value_of(data, "page")
    sides = {"size": page if _is_bare_word(page) else _value_of(page, "size")}
    sides["orientation"] = _value_of(page, "orientation")
    return {**overrides, "product.designed_for": {key: value for key, value in sides.items() if value}}


def _value_of(section: object, key: str) -> object:
    """What a section has for a key, however that is spelled, or None."""
    if not isinstance(section, Mapping):
        return None
    return next((value for name, value in section.items() if normalise_name(name) == normalise_name(key)), None)


def _is_bare_word(section: object) -> bool:
    """Whether a section is given as one value, which stands for its first key."""
    return section is not None and not isinstance(section, Mapping)


def _with_value(data: object, keys: list[str], value: object, first_key: str | None = None) -> dict[str, object]:
    """A copy of the data with one value changed. `first_key` is what a bare word stands for, one level down."""
    mapping = dict(data) if isinstance(data, Mapping) else {}
    outer_key, *inner_keys = keys
    key_as_written = next((key for key in mapping if normalise_name(key) == normalise_name(outer_key)), outer_key)
    if not inner_keys:
        return mapping | {key_as_written: value}
    inner = mapping.get(key_as_written)
    if first_key and _is_bare_word(inner):
        inner = {first_key: inner}
    return mapping | {key_as_written: _with_value(inner, inner_keys, value)}
