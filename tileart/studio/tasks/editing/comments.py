"""A setting's comments, taken off and put back, so that they can go where the setting goes.

A setting of one line has at most the comment at its end. One of several lines may have one for each of its items, so
its lines are kept as they are written.
"""

import re
import textwrap
from collections.abc import Sequence
from contextlib import suppress

from tileart.config.source import parse_yaml
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import normalise_name
from tileart.studio.tasks.editing.nodes import (
    comments_between,
    end_of,
    end_of_line,
    index_of_key,
    is_block,
    node_at,
    start_of,
    start_of_line,
)
from tileart.studio.tasks.editing.settings import settings_in, spelled_path, value_at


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


def split_off_lines(text: str, path: Sequence[str | int]) -> tuple[str, str]:
    """The text with a setting of several commented lines cut down to one, and those lines. Any other gives none."""
    span = _span_of_lines(text, path)
    if span is None:
        return text, ""
    start, end = span
    lines = text[start:end]
    if "\n" not in lines or not comments_between(text, start, end):
        return text, ""
    key, _, _ = lines.partition(":")
    return f"{text[:start]}{key}: []{text[end:]}", textwrap.dedent(lines)


def with_lines(text: str, path: Sequence[str | int], lines: str) -> str:
    """The text with a setting written as `split_off_lines` found it, if it has lines of its own and says the same."""
    span = _span_of_lines(text, path) if lines else None
    if span is None:
        return text
    start, end = span
    indent = " " * (end - start - len(text[start:end].lstrip(" ")))
    new_text = text[:start] + textwrap.indent(lines, indent) + text[end:]
    with suppress(ConfigError):
        if settings_in(new_text) == settings_in(text):
            return new_text
    return text


def _span_of_lines(text: str, path: Sequence[str | int]) -> tuple[int, int] | None:
    """Where a setting's lines start and end, if they hold nothing else."""
    spelled = spelled_path(settings_in(text), path)
    if spelled is None:
        return None
    try:
        mapping = node_at(text, spelled[:-1])
        key_node, value_node = mapping.value[index_of_key(mapping, spelled[-1])]
    except ValueError:  # the key is merged in from elsewhere
        return None
    start = start_of_line(text, start_of(key_node))
    if not is_block(mapping) or text[start : start_of(key_node)].strip():
        return None
    return start, end_of_line(text, end_of(text, value_node))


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
