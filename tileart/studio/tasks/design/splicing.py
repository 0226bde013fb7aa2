"""Setting or removing one key in YAML text, leaving every other character where it is."""

import json
import re
from collections.abc import Sequence
from typing import Any

import yaml

from tileart.config.sections import Outline
from tileart.runtime.options import squash

_PLAIN = re.compile(r"(?:[\w.]|-\w)(?:[\w ./%×+()'-]*[\w./%)])?")


def as_flow(value: object) -> str:
    """A value on one line, quoted only where it has to be."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_flow(key)}: {as_flow(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_flow, value)) + "]"
    if value is None:
        return "null"
    text = str(value)
    if _PLAIN.fullmatch(text) and text != "null":
        return text
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in json.dumps(text, ensure_ascii=False))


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
    for token in yaml.scan(text, Loader=yaml.BaseLoader):
        if isinstance(token, yaml.ScalarToken):
            first, last = token.start_mark.index, token.end_mark.index
            first = min(_line_end(text, first), last) if token.style in ("|", ">") else first
            blanked[first:last] = re.sub("#", " ", text[first:last])
    return [text[start + m.start() : start + m.end()] for m in re.finditer("#.*", "".join(blanked[start:end]))]


def _splice(text: str, start: int, end: int, new: str, indent: int, below: Sequence[str] = ()) -> str:
    """Comments in what is replaced move to lines of their own."""
    stop = _line_end(text, end)
    lines = "".join(f"\n{' ' * indent}{line}" for line in (*below, *_comments(text, start, end)))
    return text[:start] + new + text[end:stop] + lines + text[stop:]


def _written(value: object, in_block: bool, old: Any = None) -> tuple[str, list[str]]:
    """What follows the colon, and the lines below it."""
    if in_block and isinstance(value, str) and re.fullmatch(r"(?:[#.]+\n)+", value):
        return " |", [f"  {row}" for row in value.splitlines()]
    if _is_block(old) and value and isinstance(value, list):
        return "", [f"  - {as_flow(item)}" for item in value]
    if _is_block(old) and value and isinstance(value, dict):
        return "", [f"  {as_flow(key)}: {as_flow(inner)}" for key, inner in value.items()]
    return f" {as_flow(value)}", []


def _add(text: str, mapping: Any, key: str, value: object, at_top: bool) -> str:
    after, below = _written(value, _is_block(mapping))
    entry, entries = f"{as_flow(key)}:{after}", mapping.value
    if mapping.flow_style:
        at = _end(text, entries[-1][1]) if entries else mapping.end_mark.index - 1
        return text[:at] + ", " * bool(entries) + entry + text[at:]
    first, order = entries[0][0].start_mark, list(Outline.model_fields)
    newline: str = "\n" + " " * first.column
    if at_top and key in order:
        entries = [pair for pair in entries if squash(pair[0].value) in order[: order.index(key)]]
    if not entries:
        return text[: first.index] + newline.join((entry, *below, "")) + text[first.index :]
    at = _line_end(text, _end(text, entries[-1][1]))
    return text[:at] + newline.join(("", entry, *below)) + text[at:]


def _remove(text: str, mapping: Any, place: int) -> str:
    key, node = mapping.value[place]
    start, end, indent = key.start_mark.index, _end(text, node), key.start_mark.column
    if mapping.flow_style:
        if place + 1 < len(mapping.value):
            end = mapping.value[place + 1][0].start_mark.index
        elif place:
            start = _end(text, mapping.value[place - 1][1])
        return _splice(text, start, end, "", 2)
    end = _line_end(text, end)
    kept = "".join(f"{' ' * indent}{comment}\n" for comment in _comments(text, start, end))
    return text[: start - indent] + kept + text[end + 1 :]


def spliced(text: str, path: Sequence[str], value: object) -> str:
    """None removes the key. Every key but the last must be there, spelled as in the text, and hold a mapping."""
    mapping = yaml.compose(text, Loader=yaml.BaseLoader)
    if mapping is None:
        return f"{text.rstrip()}\n{as_flow(path[0])}: {as_flow(value)}\n".lstrip("\n")
    for step in path[:-1]:
        mapping = {key.value: node for key, node in mapping.value}[step]
    keys = [key.value for key, _ in mapping.value]
    if path[-1] not in keys:
        return text if value is None else _add(text, mapping, path[-1], value, len(path) == 1)
    if value is None:
        return _remove(text, mapping, keys.index(path[-1]))
    key, old = mapping.value[keys.index(path[-1])]
    after, below = _written(value, _is_block(mapping), old)
    start = text.index(":", key.end_mark.index) + 1
    end = max(start, _end(text, old))
    if after and (gap := re.fullmatch(r"( +)\S.*", text[start:end])):
        after = gap[1] + after[1:]
    return _splice(text, start, end, after, key.start_mark.column, below)
