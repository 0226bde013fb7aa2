"""Making YAML text say something else, while every character that need not change stays where it is."""

import re
from collections.abc import Sequence
from typing import Any

import yaml

from tileart.config.scanner import Loader
from tileart.config.sections import FIRST_KEYS, TopLevel
from tileart.runtime.errors import Setting
from tileart.runtime.options import normalise_name
from tileart.studio.tasks.editing.spelling import as_block, as_flow, entry_lines, is_tall, item_lines

_MOST_SPLICES = 40
"""The text is parsed again for each, so a list with more changed items is written afresh."""


def rewritten(text: str, old: Any, new: Any, path: Setting = ()) -> str:
    """The text, in which `path` holds `old`, changed to hold `new`."""
    if old == new:
        return text
    if (node := _node(text, path)) is None:
        lines = (line for key, value in new.items() for line in entry_lines(key, value))
        return "\n".join((text.rstrip(), *lines, "")).lstrip("\n")
    is_outgrown = path and not _is_block(node) and _is_block(_node(text, path[:-1])) and is_tall(new) > is_tall(old)
    if isinstance(old, dict) and isinstance(new, dict) and (new or not path) and not is_outgrown:
        return _rewritten_mapping(text, old, new, path)
    if isinstance(old, list) and isinstance(new, list) and old and new:
        return _rewritten_list(text, old, new, path)
    return _replace(text, path, new)


def _rewritten_mapping(text: str, old: dict[str, Any], new: dict[str, Any], path: Setting) -> str:
    for key, value in new.items():
        text = rewritten(text, old[key], value, (*path, key)) if key in old else _add_key(text, path, key, value)
    for key in old.keys() - new.keys():
        text = _remove_key(text, _node(text, path), key)
    return text


def _rewritten_list(text: str, old: list[Any], new: list[Any], path: Setting) -> str:
    if sorted(map(repr, old)) == sorted(map(repr, new)):
        return _reorder(text, _node(text, path), old, new)
    first, spared, shorter = 0, 0, min(len(old), len(new))
    while first < shorter and old[first] == new[first]:
        first += 1
    while first + spared < shorter and old[-1 - spared] == new[-1 - spared]:
        spared += 1
    if max(len(old), len(new)) - first - spared > _MOST_SPLICES:
        return _replace(text, path, new)
    for place in range(first, paired := shorter - spared):
        text = rewritten(text, old[place], new[place], (*path, place))
    for place in range(paired, len(new) - spared):
        text = _insert_item(text, _node(text, path), place, new[place])
    for _ in range(paired, len(old) - spared):
        text = _remove_item(text, _node(text, path), paired)
    return text


def _node(text: str, path: Setting) -> Any:
    node: Any = yaml.compose(text, Loader=Loader)
    for step in path:
        node = node.value[step] if isinstance(step, int) else node.value[_place_of(node, step)][1]
    return node


def _place_of(mapping: Any, key: object) -> int:
    return [own.value for own, _ in mapping.value].index(key)


def _is_block(node: Any) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


def _end(text: str, node: Any) -> int:
    """Where the node's last character is. A block's own end mark lies beyond the comments that follow it."""
    if _is_block(node):
        return _end(text, node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])
    return len(text[: node.end_mark.index].rstrip())


def _line_end(text: str, at: int) -> int:
    return (text + "\n").index("\n", at)


def _comments(text: str, start: int, end: int) -> list[str]:
    blanked = list(text)
    for token in yaml.scan(text, Loader=Loader):
        if isinstance(token, yaml.ScalarToken):
            first, last = token.start_mark.index, token.end_mark.index
            first = min(_line_end(text, first), last) if token.style in ("|", ">") else first
            blanked[first:last] = re.sub("#", " ", text[first:last])
    return [text[start + m.start() : start + m.end()] for m in re.finditer("#.*", "".join(blanked[start:end]))]


def _splice(text: str, start: int, end: int, new: str, indent: int, below: Sequence[str] = ()) -> str:
    """Comments in what is replaced move to lines of their own."""
    stop = _line_end(text, end)
    lines = "".join(f"\n{' ' * indent}{line}".rstrip(" ") for line in (*below, *_comments(text, start, end)))
    return text[:start] + new + text[end:stop] + lines + text[stop:]


def _replace(text: str, path: Setting, value: object) -> str:
    holder, old = _node(text, path[:-1]), _node(text, path)
    if isinstance(path[-1], int):
        return _splice(text, old.start_mark.index, _end(text, old), as_flow(value), old.start_mark.column)
    key = holder.value[_place_of(holder, path[-1])][0]
    after, below = as_block(value, _is_block(old)) if _is_block(holder) else (f" {as_flow(value)}", [])
    start = text.index(":", key.end_mark.index) + 1
    end = max(start, _end(text, old))
    if after and (gap := re.fullmatch(r"( +)\S.*", text[start:end])):
        after = gap[1] + after[1:]
    return _splice(text, start, end, after, key.start_mark.column, below)


def _add_key(text: str, path: Setting, key: str, value: object) -> str:
    mapping = _node(text, path)
    entries = mapping.value
    if mapping.flow_style:
        if entries and path and key == FIRST_KEYS.get(str(path[-1])):
            at = entries[0][0].start_mark.index
            return f"{text[:at]}{key}: {as_flow(value)}, {text[at:]}"
        at = _end(text, entries[-1][1]) if entries else mapping.end_mark.index - 1
        return f"{text[:at]}{', ' if entries else ''}{as_flow(key)}: {as_flow(value)}{text[at:]}"
    first, order = entries[0][0].start_mark, list(TopLevel.model_fields)
    newline: str = "\n" + " " * first.column
    if not path and key in order:
        entries = [pair for pair in entries if normalise_name(pair[0].value) in order[: order.index(key)]]
    if not entries:
        return text[: first.index] + newline.join((*entry_lines(key, value), "")) + text[first.index :]
    at = _line_end(text, _end(text, entries[-1][1]))
    return text[:at] + newline.join(("", *entry_lines(key, value))) + text[at:]


def _remove_key(text: str, mapping: Any, name: str) -> str:
    key, node = mapping.value[place := _place_of(mapping, name)]
    start, end, indent = key.start_mark.index, _end(text, node), key.start_mark.column
    follows_a_dash = text[start - indent : start].strip()
    if mapping.flow_style or follows_a_dash:
        if place + 1 < len(mapping.value):
            end = mapping.value[place + 1][0].start_mark.index
        elif place:
            start = _end(text, mapping.value[place - 1][1])
        return _splice(text, start, end, "", 2)
    end = _line_end(text, end)
    kept = "".join(f"{' ' * indent}{comment}\n" for comment in _comments(text, start, end))
    return text[: start - indent] + kept + text[end + 1 :]


def _item_spans(text: str, sequence: Any) -> list[tuple[int, int]]:
    """Where each item lies. In a block, that is its whole lines and the comments above them."""
    if sequence.flow_style:
        return [(item.start_mark.index, _end(text, item)) for item in sequence.value]
    ends = [_line_end(text, _end(text, item)) + 1 for item in sequence.value]
    first = text.rfind("\n", 0, sequence.value[0].start_mark.index) + 1
    return list(zip((first, *ends), ends, strict=False))


def _insert_item(text: str, sequence: Any, place: int, item: object) -> str:
    spans = _item_spans(text, sequence)
    at = spans[place - 1][1] if place else spans[0][0]
    if sequence.flow_style:
        return text[:at] + (f", {as_flow(item)}" if place else f"{as_flow(item)}, ") + text[at:]
    indent = " " * (text.index("-", spans[0][0]) - spans[0][0])
    return text[:at] + "".join(f"{indent}{line}\n" for line in item_lines(item)) + text[at:]


def _remove_item(text: str, sequence: Any, place: int) -> str:
    """An item's comments are about that item, so they go with it."""
    spans = _item_spans(text, sequence)
    start, end = spans[place]
    if not sequence.flow_style:
        return text[:start] + text[end:]
    if place + 1 < len(spans):
        return text[:start] + text[spans[place + 1][0] :]
    return _splice(text, spans[place - 1][1], end, "", 2)


def _reorder(text: str, sequence: Any, old: list[Any], new: list[Any]) -> str:
    spans = _item_spans(text, sequence)
    unplaced = [(item, text[start:end]) for item, (start, end) in zip(old, spans, strict=True)]
    for item, (start, end) in reversed(list(zip(new, spans, strict=True))):
        unplaced.remove(found := next(pair for pair in reversed(unplaced) if pair[0] == item))
        text = text[:start] + found[1] + text[end:]
    return text
