"""Changing one setting in a config's text, however the user has spelled and arranged it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import yaml

from tileart.config.sections import FIRST_KEYS
from tileart.config.source import parse_yaml
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import squash
from tileart.studio.tasks.design.splicing import spliced

_SWITCHES = ("true", "false", "yes", "no", "on", "off")


def settings_in(text: str, name: str = "config") -> dict[str, Any]:
    data, _ = parse_yaml(text, name)
    if not isinstance(data, dict | None):
        raise ConfigError("a config is keys and values", "Write lines such as seed: 1.", place=f"{name}:1")
    return data or {}


def _spelling(mapping: dict[str, Any], key: str) -> str:
    return key if key in mapping else next((own for own in mapping if squash(own) == squash(key)), key)


def setting(data: Any, *path: str) -> Any:
    """The value at the path, or None. A section's bare word counts as its first key."""
    for depth, key in enumerate(path):
        if depth == 1 and not isinstance(data, dict):
            data = {FIRST_KEYS.get(path[0], ""): data}
        data = data.get(_spelling(data, key)) if isinstance(data, dict) else None
    return data


def _replacement(data: dict[str, Any], path: Sequence[str], value: object, bare: str | None) -> tuple[list[str], Any]:
    """The innermost key that has to be written, as it is spelled, and its new value."""
    key, rest = _spelling(data, path[0]), path[1:]
    old = data.get(key)
    if not rest:
        return [key], value
    if isinstance(old, dict):
        inner, new = _replacement(old, rest, value, bare)
        emptied = new is None and list(old) == inner
        return ([key], None) if emptied else ([key, *inner], new)
    first = FIRST_KEYS.get(path[0], bare)
    spelled_out = {} if old is None or not first or squash(old) in _SWITCHES else {first: old}
    if value is None and rest[0] not in spelled_out:
        return [key], old
    inner, new = _replacement(spelled_out, rest, value, bare)
    whole = {name: held for name, held in (spelled_out | {inner[0]: new}).items() if held is not None}
    stays_bare = list(whole) == [first] and (spelled_out or (path[0] in FIRST_KEYS and path[0] != "grid"))
    return [key], whole[str(first)] if stays_bare else whole or None


def edited(text: str, path: Sequence[str], value: object, bare: str | None = None) -> str:
    """The text with this setting, or without it for None. `bare` is what a lone value stands for below a section."""
    wanted = holder = settings_in(text)
    keys, new = _replacement(wanted, path, value, bare)
    for key in keys[:-1]:
        holder[key] = holder = dict(holder[key])
    if holder.get(keys[-1]) == new and (new is not None or keys[-1] not in holder):
        return text
    holder.pop(keys[-1]) if new is None else holder.update({keys[-1]: new})
    # An alias makes one piece of text stand for several settings, so the result is read back before it is trusted.
    with suppress(yaml.YAMLError, ConfigError, LookupError, ValueError):
        if settings_in(result := spliced(text.removesuffix("\n") + "\n", keys, new)) == wanted:
            return result
    raise ConfigError("a control cannot change this as it is written", "Change it in the YAML.", setting=tuple(path))
