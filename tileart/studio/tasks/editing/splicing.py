"""Making YAML text say something else, while every character that need not change stays where it is.

The old data and the new are compared from the top down, key by key and item by item. Each difference becomes one small
edit: a value replaced, a key or an item added or removed, or a list put in another order. PyYAML's *nodes* say where
each value lies in the text. Every edit moves what follows it, so the text is parsed again before the next.

A comment in a replaced value is kept, on a line of its own. One that belongs to a list's item goes where the item goes.
A comment above the first item is the list's own, and stays.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import yaml

from tileart.config.scanner import Loader
from tileart.config.sections import FIRST_KEYS, TopLevel
from tileart.runtime.errors import Setting
from tileart.runtime.options import normalise_name
from tileart.studio.tasks.editing.spelling import after_colon, as_flow, item_lines, mapping_lines, needs_block

_MOST_ITEMS_EDITED = 40
"""The text is parsed again for each, so a list with more changed items is written afresh."""
_RESCUED_COMMENT_INDENT = 2
"""For a comment that was within a removed key or item, and has nothing left to line up with."""

_Node = Any
"""One of PyYAML's nodes. A list's `value` is its items' nodes, and a mapping's is pairs of nodes: key and value."""


def rewrite(text: str, old: Any, new: Any, path: Setting = ()) -> str:
    """Change the text, in which `path` holds `old`, so that it holds `new`.

    The text must end in a newline. The caller reads the result back, to check that it says what was meant.
    """
    if old == new:
        return text
    if _node_at(text, path) is None:  # the text is blank, or all comments
        lines = [text.rstrip(), *mapping_lines(new), ""]
        return "\n".join(lines).lstrip("\n")
    if isinstance(old, dict) and isinstance(new, dict):
        is_whole_config = not path
        if is_whole_config or (new and not _outgrows_its_line(text, old, new, path)):
            return _rewrite_mapping(text, old, new, path)
    if isinstance(old, list) and isinstance(new, list) and old and new:
        return _rewrite_list(text, old, new, path)
    return _replace_value(text, path, new)


def _outgrows_its_line(text: str, old: Any, new: Any, path: Setting) -> bool:
    """Whether a value in flow style has come to need a block, and is in a place where it can be one."""
    can_become_block = not _is_block(_node_at(text, path)) and _is_block(_node_at(text, path[:-1]))
    return can_become_block and needs_block(new) and not needs_block(old)


def _rewrite_mapping(text: str, old: dict[str, Any], new: dict[str, Any], path: Setting) -> str:
    """Edit and add keys first, and remove keys last, since a block mapping cannot be empty even for a moment."""
    for key, value in new.items():
        if key not in old:
            text = _add_key(text, path, key, value)
        elif value != old[key]:
            text = rewrite(text, old[key], value, (*path, key))
    for key in old:
        if key not in new:
            text = _remove_key(text, _node_at(text, path), key)
    return text


def _rewrite_list(text: str, old: list[Any], new: list[Any], path: Setting) -> str:
    """Leave the items that the two lists share at either end, and edit those between."""
    has_same_items = sorted(map(repr, old)) == sorted(map(repr, new))
    if has_same_items:
        return _reorder_items(text, _node_at(text, path), old, new)
    start = _count_leading_matches(old, new)
    shared_at_end = _count_leading_matches(reversed(old[start:]), reversed(new[start:]))
    old_stop = len(old) - shared_at_end
    new_stop = len(new) - shared_at_end
    if max(old_stop, new_stop) - start > _MOST_ITEMS_EDITED:
        return _replace_value(text, path, new)
    paired_stop = min(old_stop, new_stop)
    for index in range(start, paired_stop):
        text = rewrite(text, old[index], new[index], (*path, index))
    for index in range(paired_stop, new_stop):
        text = _insert_item(text, _node_at(text, path), index, new[index])
    for _ in range(paired_stop, old_stop):
        text = _remove_item(text, _node_at(text, path), paired_stop)
    return text


def _count_leading_matches(old: Iterable[Any], new: Iterable[Any]) -> int:
    count = 0
    for old_item, new_item in zip(old, new, strict=False):
        if old_item != new_item:
            break
        count += 1
    return count


# Where things are in the text


def _node_at(text: str, path: Setting) -> _Node:
    node: _Node = yaml.compose(text, Loader=Loader)
    for step in path:
        if isinstance(step, int):
            node = node.value[step]
        else:
            _, node = node.value[_index_of_key(node, step)]
    return node


def _index_of_key(mapping: _Node, key: object) -> int:
    return [key_node.value for key_node, _ in mapping.value].index(key)


def _is_block(node: _Node) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


def _start_of(node: _Node) -> int:
    return int(node.start_mark.index)


def _end_of(text: str, node: _Node) -> int:
    """Just past a node's last character. A block's own end mark lies beyond the comments that follow it."""
    if not _is_block(node):
        return len(text[: node.end_mark.index].rstrip())
    if isinstance(node, yaml.MappingNode):
        _, last_value = node.value[-1]
        return _end_of(text, last_value)
    return _end_of(text, node.value[-1])


def _end_of_line(text: str, position: int) -> int:
    return (text + "\n").index("\n", position)


def _comments_between(text: str, start: int, end: int) -> list[str]:
    """The comments in a stretch of the text. A # within a value starts none, so those are blanked out first."""
    characters = list(text)
    for token in yaml.scan(text, Loader=Loader):
        if isinstance(token, yaml.ScalarToken):
            assert token.start_mark
            assert token.end_mark
            value_start = token.start_mark.index
            value_end = token.end_mark.index
            if token.style in ("|", ">"):  # the line that opens a block of text may have a comment
                value_start = min(_end_of_line(text, value_start), value_end)
            characters[value_start:value_end] = text[value_start:value_end].replace("#", " ")
    blanked = "".join(characters[start:end])
    stretch = text[start:end]
    return [stretch[comment.start() : comment.end()] for comment in re.finditer("#.*", blanked)]


# Replacing a value


def _splice(text: str, start: int, end: int, new_text: str, indent: int, lines_below: Sequence[str] = ()) -> str:
    """Replace a stretch of the text, and add lines after the line on which it ends.

    Any comments in the stretch follow those lines, and all of them are indented by `indent`.
    """
    line_end = _end_of_line(text, end)
    added = ""
    for line in (*lines_below, *_comments_between(text, start, end)):
        added += "\n" + (" " * indent + line).rstrip(" ")
    return text[:start] + new_text + text[end:line_end] + added + text[line_end:]


def _replace_value(text: str, path: Setting, value: object) -> str:
    node = _node_at(text, path)
    if isinstance(path[-1], int):
        return _splice(text, _start_of(node), _end_of(text, node), as_flow(value), node.start_mark.column)

    mapping = _node_at(text, path[:-1])
    key_node, _ = mapping.value[_index_of_key(mapping, path[-1])]
    if _is_block(mapping):
        rest_of_line, lines_below = after_colon(value, prefer_block=_is_block(node))
    else:
        rest_of_line = f" {as_flow(value)}"
        lines_below = []
    start = text.index(":", key_node.end_mark.index) + 1
    end = max(start, _end_of(text, node))  # an empty value ends before it starts
    # The spaces after the colon are kept, since the user may have lined up a column of values.
    old_spacing = re.fullmatch(r"( +)\S.*", text[start:end])
    if rest_of_line and old_spacing:
        rest_of_line = old_spacing[1] + rest_of_line.removeprefix(" ")
    return _splice(text, start, end, rest_of_line, key_node.start_mark.column, lines_below)


# A mapping's keys


def _add_key(text: str, path: Setting, key: str, value: object) -> str:
    mapping = _node_at(text, path)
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
        return _insert(text, _start_of(first_key_node), entry + newline)
    _, value_before = entries_before[-1]
    return _insert(text, _end_of_line(text, _end_of(text, value_before)), newline + entry)


def _add_flow_key(text: str, mapping: _Node, key: str, value: object, at_front: bool) -> str:
    entry = f"{as_flow(key)}: {as_flow(value)}"
    if not mapping.value:
        closing_brace = mapping.end_mark.index - 1
        return _insert(text, closing_brace, entry)
    if at_front:
        first_key_node, _ = mapping.value[0]
        return _insert(text, _start_of(first_key_node), f"{entry}, ")
    _, last_value = mapping.value[-1]
    return _insert(text, _end_of(text, last_value), f", {entry}")


def _insert(text: str, position: int, new_text: str) -> str:
    return text[:position] + new_text + text[position:]


def _remove_key(text: str, mapping: _Node, key: str) -> str:
    entries = mapping.value
    index = _index_of_key(mapping, key)
    key_node, value_node = entries[index]
    start = _start_of(key_node)
    end = _end_of(text, value_node)
    indent = key_node.start_mark.column
    line_start = start - indent

    follows_a_dash = bool(text[line_start:start].strip())
    if mapping.flow_style or follows_a_dash:
        # Its line must stay, so the key goes with the separator after it or, if it is last, the one before it.
        if index + 1 < len(entries):
            next_key_node, _ = entries[index + 1]
            end = _start_of(next_key_node)
        elif index > 0:
            _, value_before = entries[index - 1]
            start = _end_of(text, value_before)
        return _splice(text, start, end, "", _RESCUED_COMMENT_INDENT)

    line_end = _end_of_line(text, end)
    comment_lines = _as_lines(_comments_between(text, start, line_end), indent)
    return text[:line_start] + comment_lines + text[line_end + 1 :]


def _as_lines(lines: list[str], indent: int) -> str:
    return "".join(" " * indent + line + "\n" for line in lines)


# A list's items


def _item_spans(text: str, sequence: _Node) -> list[tuple[int, int]]:
    """Where each item starts and ends. In a block, an item is its whole lines and the comments above them."""
    items = sequence.value
    if sequence.flow_style:
        return [(_start_of(item), _end_of(text, item)) for item in items]
    ends = [_end_of_line(text, _end_of(text, item)) + 1 for item in items]
    first_start = text.rfind("\n", 0, _start_of(items[0])) + 1
    starts = [first_start, *ends[:-1]]
    return list(zip(starts, ends, strict=True))


def _insert_item(text: str, sequence: _Node, index: int, item: object) -> str:
    spans = _item_spans(text, sequence)
    list_start, _ = spans[0]
    position = list_start
    if index > 0:
        _, position = spans[index - 1]
    if sequence.flow_style:
        return _insert(text, position, f", {as_flow(item)}" if index > 0 else f"{as_flow(item)}, ")
    dash_column = text.index("-", list_start) - list_start
    return _insert(text, position, _as_lines(item_lines(item), dash_column))


def _remove_item(text: str, sequence: _Node, index: int) -> str:
    """Remove an item. Its comments are about it, so they go too."""
    spans = _item_spans(text, sequence)
    start, end = spans[index]
    if not sequence.flow_style:
        return text[:start] + text[end:]
    # In flow style, a comma goes with it: the one after it or, for the last item, the one before.
    if index + 1 < len(spans):
        next_start, _ = spans[index + 1]
        return text[:start] + text[next_start:]
    _, end_before = spans[index - 1]
    return _splice(text, end_before, end, "", _RESCUED_COMMENT_INDENT)


def _reorder_items(text: str, sequence: _Node, old: list[Any], new: list[Any]) -> str:
    """Move each item's text to its new place. Equal items keep their order."""
    spans = _item_spans(text, sequence)
    unplaced_items = list(old)
    unplaced_texts = [text[start:end] for start, end in spans]
    new_texts = []
    for item in new:
        index = unplaced_items.index(item)
        del unplaced_items[index]
        new_texts.append(unplaced_texts.pop(index))
    # From the last to the first, so that the spans still to do stay where they are.
    for (start, end), item_text in zip(reversed(spans), reversed(new_texts), strict=True):
        text = text[:start] + item_text + text[end:]
    return text
