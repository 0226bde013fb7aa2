"""Reading and changing one setting in a config's text, however the user has spelled and arranged it.

A setting's *path* is its keys from the top, with a number for an item of a list. A section may be written as a *bare*
value, which stands for its first key: `style: pipes` is `style: {name: pipes}`.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import yaml

from tileart.config.sections import FIRST_KEYS
from tileart.config.source import parse_yaml
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import normalise_name
from tileart.studio.tasks.editing.splicing import Entries, is_unchanged, rewrite

_ON_OR_OFF = ("true", "false", "yes", "no", "on", "off")
"""A bare value like these only turns its section on or off, and stands for no key."""


def settings_in(text: str, name: str = "config") -> dict[str, Any]:
    """The config as it is written: mappings, lists and text. `name` is what an error calls it."""
    data, _ = parse_yaml(text, name)
    if not isinstance(data, dict | None):
        raise ConfigError("a config is keys and values", "Write lines such as seed: 1.", place=f"{name}:1")
    return data or {}


def value_at(data: Any, *path: str | int) -> Any:
    """The value at a path, or None if there is none."""
    parent_key: str | int = ""
    for key in path:
        if isinstance(key, int):
            has_item = isinstance(data, list) and key < len(data)
            data = data[key] if has_item else None
        else:
            if not isinstance(data, dict):
                data = {FIRST_KEYS.get(str(parent_key), ""): data}
            data = data.get(_as_spelled_in(data, key))
        parent_key = key
    return data


def _as_spelled_in(mapping: dict[str, Any], key: str) -> str:
    """A key as the user has spelled it in this mapping, or as it is if the mapping lacks it."""
    if key in mapping:
        return key
    for spelling in mapping:
        if normalise_name(spelling) == normalise_name(key):
            return spelling
    return key


def spelled_path(data: Any, path: Sequence[str | int]) -> tuple[str | int, ...] | None:
    """A path with its keys as the user has spelled them. None if a key is missing, or a bare value stands for it."""
    spelled: list[str | int] = []
    for step in path:
        key = _as_spelled_in(data, step) if isinstance(data, dict) and isinstance(step, str) else step
        if not isinstance(data, dict | list) or value_at(data, key) is None:
            return None
        spelled.append(key)
        data = value_at(data, key)
    return tuple(spelled)


def with_setting(text: str, path: Sequence[str | int], value: object, bare_key: str | None = None) -> str:
    """The text with a setting changed to this value, or removed for None.

    `bare_key` is the key that a bare value on the path stands for, where that is deeper than a section.
    """
    old_data = settings_in(text)
    if isinstance(value, dict) and not isinstance(path[-1], int):
        value = Entries(value)
    with suppress(yaml.YAMLError, ConfigError, LookupError, TypeError, ValueError):
        new_data = _with_value(old_data, "", path, value, bare_key) or {}
        if is_unchanged(old_data, new_data):
            return text
        whole_lines = text.removesuffix("\n") + "\n"
        new_text = rewrite(whole_lines, old_data, new_data)
        # An alias makes one piece of text stand for several settings, so the result is read back before it is trusted.
        if settings_in(new_text) == new_data:
            return new_text
    raise ConfigError("a control cannot change this as it is written", "Change it in the YAML.", setting=tuple(path))


def _with_value(
    data: Any, parent_key: str | int, path: Sequence[str | int], value: object, bare_key: str | None
) -> Any:
    """A copy of `data`, which `parent_key` holds, with a value at a path below it. A mapping left empty is None."""
    if not path:
        return value
    key, *rest = path
    if isinstance(key, int):
        item = _with_value(data[key], key, rest, value, bare_key)
        if item is None:
            item = {}  # it keeps its place, so that the later items keep their numbers
        return [*data[:key], item, *data[key + 1 :]]
    if not isinstance(data, dict):
        return _bare_with_value(data, parent_key, path, value, bare_key)
    spelling = _as_spelled_in(data, key)
    mapping = dict(data)
    mapping[spelling] = _with_value(data.get(spelling), key, rest, value, bare_key)
    if mapping[spelling] is None:
        del mapping[spelling]
    return mapping or None


def _bare_with_value(
    bare: Any, parent_key: str | int, path: Sequence[str | int], value: object, bare_key: str | None
) -> Any:
    """`_with_value` where the data is a bare value, or is missing. The result is bare too, if it can be."""
    first_key = FIRST_KEYS.get(str(parent_key), bare_key)
    old_mapping = {}
    if bare is not None and first_key and normalise_name(bare) not in _ON_OR_OFF:
        old_mapping[first_key] = bare
    if value is None and path[0] not in old_mapping:
        return bare  # there is nothing to remove
    mapping = _with_value(old_mapping, parent_key, path, value, bare_key)
    has_only_first_key = list(mapping or ()) == [first_key]
    # A new section starts bare, except for the grid, where a lone number would not say that it counts columns.
    starts_bare = parent_key in FIRST_KEYS and parent_key != "grid"
    if has_only_first_key and (old_mapping or starts_bare):
        return mapping[first_key]
    return mapping
