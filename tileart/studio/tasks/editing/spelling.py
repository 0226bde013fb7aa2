"""Values written as YAML, the way that a person would write them.

YAML has two styles. In *flow* style a value is on one line, as in `{rows: 3}`. In *block* style it is indented on the
lines below its key.
"""

import json
import re

_NEEDS_NO_QUOTES = re.compile(r"(?:[\w.]|-\w)(?:[\w ./%×+()'-]*[\w./%)])?")
_UNPADDED_LINES = re.compile(r"\S(?:.*\S)?(?:\n+\S(?:.*\S)?)*\n?")
"""Lines with no space at either end, which a block would not keep."""
_INDENT = "  "


def as_flow(value: object) -> str:
    """A value on one line, quoted only where it has to be."""
    if isinstance(value, dict):
        entries = [f"{as_flow(key)}: {as_flow(inner)}" for key, inner in value.items()]
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_flow, value)) + "]"
    if value is None:
        return "null"
    text = str(value)
    if _NEEDS_NO_QUOTES.fullmatch(text) and text != "null":
        return text
    return _quote(text)


def _quote(text: str) -> str:
    """Text in double quotes, with an escape for every character that cannot be seen."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in quoted)


def needs_block(value: object) -> bool:
    """Whether a value reads better as a block: it holds lines of text, or a list of mappings."""
    if isinstance(value, dict):
        return any(map(needs_block, value.values()))
    if isinstance(value, list):
        return any(isinstance(item, dict) for item in value)
    text = str(value)
    return "\n" in text and text.replace("\n", "").isprintable() and bool(_UNPADDED_LINES.fullmatch(text))


def after_colon(value: object, prefer_block: bool = False) -> tuple[str, list[str]]:
    """What follows a key's colon: the rest of that line, and the lines below it.

    A value is a block if it needs to be. With `prefer_block`, so is any mapping or list that is not empty.
    """
    if isinstance(value, str) and needs_block(value):
        header = " |" if value.endswith("\n") else " |-"
        return header, _indent(value.splitlines())
    if value and (prefer_block or needs_block(value)):
        if isinstance(value, dict):
            return "", _indent(mapping_lines(value))
        if isinstance(value, list):
            return "", _indent([line for item in value for line in item_lines(item)])
    return f" {as_flow(value)}", []


def _indent(lines: list[str]) -> list[str]:
    return [_INDENT + line for line in lines]


def mapping_lines(mapping: dict[str, object]) -> list[str]:
    """The lines of a block mapping."""
    lines = []
    for key, value in mapping.items():
        rest_of_line, lines_below = after_colon(value)
        lines += [f"{as_flow(key)}:{rest_of_line}", *lines_below]
    return lines


def item_lines(item: object) -> list[str]:
    """The lines of one item of a block list. It takes several only if it is a mapping that holds another."""
    if isinstance(item, dict) and any(isinstance(inner, dict) for inner in item.values()):
        first_line, *other_lines = mapping_lines(item)
        return [f"- {first_line}", *_indent(other_lines)]
    return [f"- {as_flow(item)}"]
