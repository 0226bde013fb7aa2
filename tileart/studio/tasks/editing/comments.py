"""The comment at the end of a setting's line, taken off and put back, so that it can go where the setting goes."""

import re
from collections.abc import Sequence
from contextlib import suppress

from tileart.config.source import parse_yaml
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import normalise_name
from tileart.studio.tasks.editing.settings import settings_in, value_at


def split_off_comment(text: str, path: Sequence[str | int]) -> tuple[str, str]:
    """The text without a setting's comment, and that comment with the spaces before it, which may be empty."""
    index = _index_of_line(text, path)
    if index is None:
        return text, ""
    lines = text.split("\n")
    line = lines[index]
    for hash_sign in re.finditer(" +#", line):
        lines[index] = line[: hash_sign.start()]
        shorter_text = "\n".join(lines)
        # A # within quotes is no comment, and cutting there changes what the text says.
        with suppress(ConfigError):
            if settings_in(shorter_text) == settings_in(text):
                return shorter_text, line[hash_sign.start() :]
    return text, ""


def with_comment(text: str, path: Sequence[str | int], comment: str) -> str:
    """The text with a comment from `split_off_comment` put back, if the setting has a line to itself."""
    if not re.fullmatch(r" +#.*", comment):
        return text
    index = _index_of_line(text, path)
    if index is None:
        return text
    lines = text.split("\n")
    lines[index] += comment
    return "\n".join(lines)


def _index_of_line(text: str, path: Sequence[str | int]) -> int | None:
    """The index of the line that holds this setting and no other, if there is one."""
    _, source = parse_yaml(text, "")
    if place := source.places.get(tuple(map(normalise_name, path))):
        _, line_number = place.rsplit(":", 1)
        index = int(line_number) - 1
        line = text.split("\n")[index]
        if normalise_name(line).startswith(f"{normalise_name(path[-1])}:"):
            return index
    # It starts no line. But if it is all that its section holds, as in `style: pipes`, the section's line is its own.
    section = value_at(settings_in(text), *path[:-1])
    has_siblings = isinstance(section, dict) and len(section) > 1
    if len(path) > 1 and not has_siblings:
        return _index_of_line(text, path[:-1])
    return None
