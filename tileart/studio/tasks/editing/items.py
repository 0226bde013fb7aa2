"""Adding, removing and moving the items of a list, each with its comments. A mapping's entries are items too.

An item's comments are those directly above it, and the one at the end of its line. They go where the item goes, and
are removed with it. Where new items take the place of old ones, the old ones' comments are kept below the list.

An *origin* is the place that an item of the new list had in the old one, or None if the item is new.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import Any, NamedTuple

import yaml

from tileart.studio.tasks.editing.nodes import (
    Node,
    as_lines,
    comments_between,
    end_of,
    end_of_line,
    start_of,
    start_of_line,
)
from tileart.studio.tasks.editing.spelling import as_flow, item_lines, mapping_lines

_LEAST_LIKENESS = 0.6
"""How alike two items must be, from 0 to 1, to count as one that was edited."""
_MOST_EDITED = 40
"""The text is parsed again for each edited item, so where more have changed they are written afresh."""
_INDENT = 2

_Origins = Sequence[int | None]


def match_items(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """Find each new item's origin: it has stayed, or else it has moved, or else it was edited where it lay."""
    old_texts = [as_flow(item) for item in old]
    new_texts = [as_flow(item) for item in new]
    origins: list[int | None] = [None] * len(new)
    gaps = []
    for tag, old_start, old_stop, new_start, new_stop in _differences(old_texts, new_texts):
        if tag == "equal":
            origins[new_start:new_stop] = range(old_start, old_stop)
        else:
            gaps.append((range(old_start, old_stop), range(new_start, new_stop)))

    unclaimed = [origin for old_places, _ in gaps for origin in old_places]
    for place in (place for _, new_places in gaps for place in new_places):
        moved_from = next((origin for origin in unclaimed if old_texts[origin] == new_texts[place]), None)
        if moved_from is not None:
            origins[place] = moved_from
            unclaimed.remove(moved_from)

    for old_places, new_places in gaps:
        gone = {origin: old_texts[origin] for origin in old_places if origin in unclaimed}
        come = {place: new_texts[place] for place in new_places if origins[place] is None}
        for place, origin in _edited_items(gone, come).items():
            origins[place] = origin
    return origins


def _differences(old: list[str], new: list[str]) -> Sequence[tuple[str, int, int, int, int]]:
    """`difflib`'s opcodes. Among equal items it might see one that changed in its place as a shift of the others."""
    if len(old) == len(new):
        changed = [place for place in range(len(old)) if old[place] != new[place]]
        if len(changed) == 1:
            start = changed[0]
            stop = start + 1
            end = len(old)
            return [
                ("equal", 0, start, 0, start),
                ("replace", start, stop, start, stop),
                ("equal", stop, end, stop, end),
            ]
    return SequenceMatcher(None, old, new, autojunk=False).get_opcodes()


def _edited_items(gone: dict[int, str], come: dict[int, str]) -> dict[int, int]:
    """Pair the items that came into one gap with those that left it, the most alike first. Gives each one's origin."""
    if len(gone) == len(come) == 1:
        return dict(zip(come, gone, strict=True))
    if max(len(gone), len(come)) > _MOST_EDITED:
        return {}
    likeness = {
        (place, origin): SequenceMatcher(None, come[place], gone[origin]).ratio()
        for place, origin in product(come, gone)
    }
    origins: dict[int, int] = {}
    for place, origin in sorted(likeness, key=lambda pair: -likeness[pair]):
        are_both_free = place not in origins and origin not in origins.values()
        if are_both_free and likeness[place, origin] >= _LEAST_LIKENESS:
            origins[place] = origin
    return origins


def rearrange(text: str, node: Node, origins: _Origins, items: Sequence[Any]) -> str:
    """Write a list with its old items where `origins` puts them, and the new ones among `items` between them.

    For a mapping, each item is a key and its value.
    """
    if list(origins) == list(range(len(node.value))):
        return text
    if not node.flow_style:
        return _rearrange_block(text, node, origins, items)
    if comments_between(text, start_of(node), end_of(text, node)):
        return _rearrange_commented_flow(text, node, origins, items)
    return _rearrange_flow(text, node, origins, items)


def _spans(text: str, node: Node) -> list[tuple[int, int]]:
    """Where each item starts and ends, without its comments."""
    if isinstance(node, yaml.MappingNode):
        return [(start_of(key), max(end_of(text, key) + len(":"), end_of(text, value))) for key, value in node.value]
    return [(start_of(item), end_of(text, item)) for item in node.value]


def _replaced_places(node: Node, origins: _Origins) -> list[int]:
    """The places of the old items that have gone, if any new ones have come."""
    if None not in origins:
        return []
    return sorted(set(range(len(node.value))).difference(origins))


def _rearrange_block(text: str, node: Node, origins: _Origins, items: Sequence[Any]) -> str:
    """In a block, an item is its whole lines and the comments above them."""
    spans = _spans(text, node)
    first_line = start_of_line(text, start_of(node))
    first_line_text = text[first_line : end_of_line(text, first_line)]
    indent = len(first_line_text) - len(first_line_text.lstrip())
    ends = [end_of_line(text, end) + 1 for _, end in spans]
    starts = [_start_of_comments_above(text, first_line), *ends[:-1]]

    new_text = ""
    for origin, item in zip(origins, items, strict=True):
        if origin is not None:
            new_text += text[starts[origin] : ends[origin]]
        elif isinstance(node, yaml.MappingNode):
            new_text += as_lines(mapping_lines(dict([item])), indent)
        else:
            new_text += as_lines(item_lines(item), indent)
    for place in _replaced_places(node, origins):
        new_text += as_lines(comments_between(text, starts[place], ends[place]), indent)
    return text[: starts[0]] + new_text + text[ends[-1] :]


def _start_of_comments_above(text: str, line_start: int) -> int:
    """Where the lines of comment that lie directly above a line begin."""
    while line_start > 0:
        line_above = start_of_line(text, line_start - 1)
        if not text[line_above:line_start].lstrip().startswith("#"):
            break
        line_start = line_above
    return line_start


def _flow_texts(text: str, node: Node, origins: _Origins, items: Sequence[Any]) -> list[str]:
    """Each item in flow style. An old one is as it was written."""
    spans = _spans(text, node)
    texts = []
    for origin, item in zip(origins, items, strict=True):
        if origin is not None:
            start, end = spans[origin]
            texts.append(text[start:end])
        elif isinstance(node, yaml.MappingNode):
            key, value = item
            texts.append(f"{as_flow(key)}: {as_flow(value)}")
        else:
            texts.append(as_flow(item))
    return texts


def _rearrange_flow(text: str, node: Node, origins: _Origins, items: Sequence[Any]) -> str:
    """The commas stay where they are, with any line breaks after them."""
    spans = _spans(text, node)
    new_text, *later_texts = _flow_texts(text, node, origins, items)
    for place, item_text in enumerate(later_texts, start=1):
        separator = text[spans[place - 1][1] : spans[place][0]] if place < len(spans) else ", "
        new_text += separator + item_text
    return text[: spans[0][0]] + new_text + text[spans[-1][1] :]


class _Comments(NamedTuple):
    """An item's comments."""

    above: list[str]
    beside: list[str]


def _rearrange_commented_flow(text: str, node: Node, origins: _Origins, items: Sequence[Any]) -> str:
    """Give each item a line of its own, so that its comments can go with it."""
    spans = _spans(text, node)
    start = start_of(node)
    end = end_of(text, node)
    brackets = text[start], text[end - 1]
    # A comment after the closing bracket is the last item's, if they share a line.
    _, last_end = spans[-1]
    if end <= end_of_line(text, last_end) and re.match(r" +#", text[end:]):
        end = end_of_line(text, end)

    first_start, _ = spans[0]
    position = min(end_of_line(text, start), first_start)
    lines = ["  ".join([brackets[0], *comments_between(text, start, position)])]
    comments = []
    next_starts = [item_start for item_start, _ in spans[1:]] + [end]
    for (item_start, item_end), next_start in zip(spans, next_starts, strict=True):
        line_end = min(end_of_line(text, item_end), next_start)
        comments.append(
            _Comments(comments_between(text, position, item_start), comments_between(text, item_end, line_end))
        )
        position = line_end

    for origin, item_text in zip(origins, _flow_texts(text, node, origins, items), strict=True):
        above, beside = _Comments([], []) if origin is None else comments[origin]
        lines += [*above, "  ".join([f"{item_text},", *beside])]
    for place in _replaced_places(node, origins):
        lines += [*comments[place].above, *comments[place].beside]
    lines += comments_between(text, position, end)

    first_line = text[start_of_line(text, start) : start]
    indent = len(first_line) - len(first_line.lstrip(" -")) + _INDENT
    return text[:start] + as_lines([*lines, brackets[1]], indent).strip() + text[end:]
