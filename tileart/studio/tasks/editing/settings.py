"""Changing one setting in a config's text, however the user has spelled and arranged it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import yaml

from tileart.config.sections import FIRST_KEYS
from tileart.config.source import parse_yaml
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import normalise_name
from tileart.studio.tasks.editing.splicing import rewritten

_SWITCHES = ("true", "false", "yes", "no", "on", "off")


def settings_in(text: str, name: str = "config") -> dict[str, Any]:
    """The config as it is written: mappings, lists and text."""
    data, _ = parse_yaml(text, name)
    if not isinstance(data, dict | None):
        raise ConfigError("a config is keys and values", "Write lines such as seed: 1.", place=f"{name}:1")
    return data or {}


def _spelling(mapping: dict[str, Any], key: str) -> str:
    return key if key in mapping else next((own for own in mapping if normalise_name(own) == normalise_name(key)), key)


def setting(data: Any, *path: str | int) -> Any:
    """The value at the path, or None. A section's bare word counts as its first key."""
    for holder, key in zip(("", *path), path, strict=False):
        if isinstance(key, int):
            data = data[key] if isinstance(data, list) and key < len(data) else None
        else:
            mapping = data if isinstance(data, dict) else {FIRST_KEYS.get(str(holder), ""): data}
            data = mapping.get(_spelling(mapping, key))
    return data


def _changed(old: Any, holder: str | int, path: Sequence[str | int], value: object, bare: str | None) -> Any:
    """What `holder` holds once the path below it has this value. Whatever is left empty is removed."""
    if not path:
        return value
    key = path[0]
    if isinstance(key, int):
        item = _changed(old[key], key, path[1:], value, bare)
        return [*old[:key], {} if item is None else item, *old[key + 1 :]]
    if isinstance(old, dict):
        new = _changed(old.get(own := _spelling(old, key)), key, path[1:], value, bare)
        return {name: held for name, held in (old | {own: new}).items() if held is not None or name != own} or None
    first = FIRST_KEYS.get(str(holder), bare)
    spelled_out = {} if old is None or not first or normalise_name(old) in _SWITCHES else {first: old}
    if value is None and key not in spelled_out:
        return old
    whole = _changed(spelled_out, holder, path, value, bare)
    stays_bare = list(whole or ()) == [first] and (spelled_out or (holder in FIRST_KEYS and holder != "grid"))
    return whole[first] if stays_bare else whole


def with_setting(text: str, path: Sequence[str | int], value: object, bare: str | None = None) -> str:
    """The text with this setting, or without it for None. `bare` is what a lone value stands for below a section."""
    old = settings_in(text)
    # An alias makes one piece of text stand for several settings, so the result is read back before it is trusted.
    with suppress(yaml.YAMLError, ConfigError, LookupError, TypeError, ValueError):
        if (wanted := _changed(old, "", path, value, bare) or {}) == old:
            return text
        if settings_in(result := rewritten(text.removesuffix("\n") + "\n", old, wanted)) == wanted:
            return result
    raise ConfigError("a control cannot change this as it is written", "Change it in the YAML.", setting=tuple(path))


def _own_line(text: str, path: Sequence[str | int]) -> int | None:
    """The place among the lines of the one that holds this setting and no other, if there is one."""
    place = parse_yaml(text, "")[1].places.get(tuple(map(normalise_name, path)))
    number = int(place.rsplit(":", 1)[1]) - 1 if place else -1
    if place and normalise_name(text.split("\n")[number]).startswith(f"{normalise_name(path[-1])}:"):
        return number
    holder = setting(settings_in(text), *path[:-1])
    is_alone = len(path) > 1 and not (isinstance(holder, dict) and len(holder) > 1)
    return _own_line(text, path[:-1]) if is_alone else None


def without_comment(text: str, path: Sequence[str | int]) -> tuple[str, str]:
    """The text less the comment at the end of a setting's line, and that comment with the spaces before it."""
    if (number := _own_line(text, path)) is None:
        return text, ""
    lines = text.split("\n")
    for found in re.finditer(" +#", lines[number]):
        shorter = "\n".join([*lines[:number], lines[number][: found.start()], *lines[number + 1 :]])
        # A # within quotes is no comment, and cutting there changes what the text says.
        with suppress(ConfigError):
            if settings_in(shorter) == settings_in(text):
                return shorter, lines[number][found.start() :]
    return text, ""


def with_comment(text: str, path: Sequence[str | int], comment: str) -> str:
    """The text with a comment that `without_comment` gave put back."""
    lines = text.split("\n")
    if re.fullmatch(r" +#.*", comment) and (number := _own_line(text, path)) is not None:
        lines[number] += comment
    return "\n".join(lines)
