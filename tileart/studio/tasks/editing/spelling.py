"""Values written as YAML, the way that a person would write them."""

import json
import re

_PLAIN = re.compile(r"(?:[\w.]|-\w)(?:[\w ./%×+()'-]*[\w./%)])?")
_TIDY_LINES = re.compile(r"\S(?:.*\S)?(?:\n+\S(?:.*\S)?)*\n?")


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


def is_tall(value: object) -> bool:
    """Whether it reads better on several lines: it holds lines of text, or a list of mappings."""
    if isinstance(value, dict):
        return any(map(is_tall, value.values()))
    if isinstance(value, list):
        return any(isinstance(item, dict) for item in value)
    text = str(value)
    return "\n" in text and text.replace("\n", "").isprintable() and bool(_TIDY_LINES.fullmatch(text))


def as_block(value: object, spread: bool = False) -> tuple[str, list[str]]:
    """What follows a key's colon, and the lines below it. A value stays on one line unless it is tall or `spread`."""
    if isinstance(value, str) and is_tall(value):
        return " |" if value.endswith("\n") else " |-", [f"  {line}" for line in value.splitlines()]
    if isinstance(value, dict) and value and (spread or is_tall(value)):
        return "", [f"  {line}" for key, inner in value.items() for line in entry_lines(key, inner)]
    if isinstance(value, list) and value and (spread or is_tall(value)):
        return "", [f"  {line}" for item in value for line in item_lines(item)]
    return f" {as_flow(value)}", []


def entry_lines(key: str, value: object) -> list[str]:
    """A key of a block mapping, with its value."""
    after, below = as_block(value)
    return [f"{as_flow(key)}:{after}", *below]


def item_lines(item: object) -> list[str]:
    """An item of a block list."""
    if not isinstance(item, dict) or not any(isinstance(inner, dict) for inner in item.values()):
        return [f"- {as_flow(item)}"]
    first, *rest = as_block(item, spread=True)[1]
    return [f"-{first[1:]}", *rest]
