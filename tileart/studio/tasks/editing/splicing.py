"""Making YAML text say something else, while every character that need not change stays where it is.

The old data and the new are compared from the top down, key by key and item by item. Each difference becomes one small
edit: a value replaced, a key added or removed, or a list's items rearranged (`items.py`). Every edit moves what follows
it, so the text is parsed again before the next.

A comment in a replaced value is kept, on a line of its own.
"""

import re
from collections.abc import Sequence
from typing import Any

from tileart.config.sections import FIRST_KEYS, TopLevel
from tileart.runtime.errors import Setting
from tileart.runtime.options import normalise_name
from tileart.studio.tasks.editing.items import match_items, rearrange
from tileart.studio.tasks.editing.nodes import (
    Node,
    as_lines,
    comments_between,
    end_of,
    end_of_line,
    index_of_key,
    is_block,
    node_at,
    start_of,
)
from tileart.studio.tasks.editing.spelling import after_colon, as_flow, mapping_lines, needs_block

_RESCUED_COMMENT_INDENT = 2
"""For a comment that was within a removed key or item, and has nothing left to line up with."""


class Entries(dict[str, Any]):
    """A mapping that is given whole, such as pupils with their levels. Its keys are arranged as a list's items are."""


def is_unchanged(old: Any, new: Any) -> bool:
    """Whether two values are equal, and have their keys in the same order."""
    return repr(old) == repr(new)


def rewrite(text: str, old: Any, new: Any, path: Setting = ()) -> str:
    """Change the text, in which `path` holds `old`, so that it holds `new`.

    The text must end in a newline. The caller reads the result back, to check that it says what was meant.
    """
    if is_unchanged(old, new):
        return text
    if node_at(text, path) is None:  # the text is blank, or all comments
        lines = [text.rstrip(), *mapping_lines(new), ""]
        return "\n".join(lines).lstrip("\n")
    if isinstance(old, dict) and isinstance(new, dict):
        is_whole_config = not path
        keeps_its_style = is_whole_config or (new and not _outgrows_its_line(text, old, new, path))
        if keeps_its_style and old and isinstance(new, Entries):
            return _rewrite_entries(text, old, new, path)
        if keeps_its_style:
            return _rewrite_mapping(text, old, new, path)
    if isinstance(old, list) and isinstance(new, list) and old and new:
        return _rewrite_list(text, old, new, path)
    return _replace_value(text, path, new)


def _outgrows_its_line(text: str, old: Any, new: Any, path: Setting) -> bool:
    """Whether a value in flow style has come to need a block, and is in a place where it can be one."""
    can_become_block = not is_block(node_at(text, path)) and is_block(node_at(text, path[:-1]))
    return can_become_block and needs_block(new) and not needs_block(old)


def _rewrite_mapping(text: str, old: dict[str, Any], new: dict[str, Any], path: Setting) -> str:
    """Edit and add keys first, and remove keys last, since a block mapping cannot be empty even for a moment."""
    for key, value in new.items():
        if key not in old:
            text = _add_key(text, path, key, value)
        elif not is_unchanged(old[key], value):
            text = rewrite(text, old[key], value, (*path, key))
    for key in old:
        if key not in new:
            text = _remove_key(text, node_at(text, path), key)
    return text


def _rewrite_list(text: str, old: list[Any], new: list[Any], path: Setting) -> str:
    """Put the items in their new places, and then edit those that have changed."""
    origins = match_items(old, new)
    text = rearrange(text, node_at(text, path), origins, new)
    for index, origin in enumerate(origins):
        if origin is not None:
            text = rewrite(text, old[origin], new[index], (*path, index))
    return text


def _rewrite_entries(text: str, old: dict[str, Any], new: Entries, path: Setting) -> str:
    """`_rewrite_list` for a mapping, whose keys may have been renamed too."""
    old_keys = list(old)
    origins = match_items(old_keys, list(new))
    text = rearrange(text, node_at(text, path), origins, list(new.items()))
    for index, (key, origin) in enumerate(zip(new, origins, strict=True)):
        if origin is None:
            continue
        if key != old_keys[origin]:
            key_node, _ = node_at(text, path).value[index]
            text = text[: start_of(key_node)] + as_flow(key) + text[end_of(text, key_node) :]
        text = rewrite(text, old[old_keys[origin]], new[key], (*path, key))
    return text


# Replacing a value


def _splice(text: str, start: int, end: int, new_text: str, indent: int, lines_below: Sequence[str] = ()) -> str:
    """Replace a stretch of the text, and add lines after the line on which it ends.

    Any comments in the stretch follow those lines, and all of them are indented by `indent`.
    """
    line_end = end_of_line(text, end)
    added = ""
    for line in (*lines_below, *comments_between(text, start, end)):
        added += "\n" + (" " * indent + line).rstrip(" ")
    return text[:start] + new_text + text[end:line_end] + added + text[line_end:]


def _replace_value(text: str, path: Setting, value: object) -> str:
    node = node_at(text, path)
    if isinstance(path[-1], int):
        return _splice(text, start_of(node), end_of(text, node), as_flow(value), node.start_mark.column)

    mapping = node_at(text, path[:-1])
    key_node, _ = mapping.value[index_of_key(mapping, path[-1])]
    if is_block(mapping):
        rest_of_line, lines_below = after_colon(value, prefer_block=is_block(node))
    else:
        rest_of_line = f" {as_flow(value)}"
        lines_below = []
    start = text.index(":", key_node.end_mark.index) + 1
    end = max(start, end_of(text, node))  # an empty value ends before it starts
    # The spaces after the colon are kept, since the user may have lined up a column of values.
    old_spacing = re.fullmatch(r"( +)\S.*", text[start:end])
    if rest_of_line and old_spacing:
        rest_of_line = old_spacing[1] + rest_of_line.removeprefix(" ")
    return _splice(text, start, end, rest_of_line, key_node.start_mark.column, lines_below)


# A mapping's keys


def _add_key(text: str, path: Setting, key: str, value: object) -> str:
    mapping = node_at(text, path)
    if mapping.flow_style:
        is_first_key = bool(path) and key == FIRST_KEYS.get(str(path[-1]))
        return _add_flow_key(text, mapping, key, value, at_front=is_first_key)

    # A new key goes last, except that a section goes after those that usually come before it.
    entries_before = mapping.value
    sections = list(TopLevel.model_fields)
    if not path and key in sections:
        earlier_sections = sections[: sections.index(key)]
        entries_before = [entry for entry in mapping.value if normalise_name(entry[0].value) in earlier_sections]
    first_key_node, _ = mapping.value[0]
    newline: str = "\n" + " " * first_key_node.start_mark.column
    entry = newline.join(mapping_lines({key: value}))
    if not entries_before:
        return _insert(text, start_of(first_key_node), entry + newline)
    _, value_before = entries_before[-1]
    return _insert(text, end_of_line(text, end_of(text, value_before)), newline + entry)


def _add_flow_key(text: str, mapping: Node, key: str, value: object, at_front: bool) -> str:
    entry = f"{as_flow(key)}: {as_flow(value)}"
    if not mapping.value:
        closing_brace = mapping.end_mark.index - 1
        return _insert(text, closing_brace, entry)
    if at_front:
        first_key_node, _ = mapping.value[0]
        return _insert(text, start_of(first_key_node), f"{entry}, ")
    _, last_value = mapping.value[-1]
    return _insert(text, end_of(text, last_value), f", {entry}")


def _insert(text: str, position: int, new_text: str) -> str:
    return text[:position] + new_text + text[position:]


def _remove_key(text: str, mapping: Node, key: str) -> str:
    entries = mapping.value
    index = index_of_key(mapping, key)
    key_node, value_node = entries[index]
    start = start_of(key_node)
    end = end_of(text, value_node)
    indent = key_node.start_mark.column
    line_start = start - indent

    follows_a_dash = bool(text[line_start:start].strip())
    if mapping.flow_style or follows_a_dash:
        # Its line must stay, so the key goes with the separator after it or, if it is last, the one before it.
        if index + 1 < len(entries):
            next_key_node, _ = entries[index + 1]
            end = start_of(next_key_node)
        elif index > 0:
            _, value_before = entries[index - 1]
            start = end_of(text, value_before)
        return _splice(text, start, end, "", _RESCUED_COMMENT_INDENT)

    line_end = end_of_line(text, end)
    comment_lines = as_lines(comments_between(text, start, line_end), indent)
    return text[:line_start] + comment_lines + text[line_end + 1 :]
