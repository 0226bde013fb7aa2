"""Where things are in YAML text. PyYAML's *nodes* say where each value lies."""

import re
from typing import Any

import yaml

from tileart.config.scanner import Loader
from tileart.runtime.errors import Setting

Node = Any
"""One of PyYAML's nodes. A list's `value` is its items' nodes, and a mapping's is pairs of nodes: key and value."""


def node_at(text: str, path: Setting) -> Node:
    """The node that these keys and places lead to."""
    node: Node = yaml.compose(text, Loader=Loader)
    for step in path:
        if isinstance(step, int):
            node = node.value[step]
        else:
            _, node = node.value[index_of_key(node, step)]
    return node


def index_of_key(mapping: Node, key: object) -> int:
    """A key's place among a mapping's pairs."""
    return [key_node.value for key_node, _ in mapping.value].index(key)


def is_block(node: Node) -> bool:
    """Whether it is a list or a mapping that is written on lines of its own, and not in brackets."""
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


def start_of(node: Node) -> int:
    """The position of a node's first character."""
    return int(node.start_mark.index)


def end_of(text: str, node: Node) -> int:
    """Just past a node's last character. A block's own end mark lies beyond the comments that follow it."""
    if not is_block(node):
        return len(text[: node.end_mark.index].rstrip())
    if isinstance(node, yaml.MappingNode):
        _, last_value = node.value[-1]
        return end_of(text, last_value)
    return end_of(text, node.value[-1])


def end_of_line(text: str, position: int) -> int:
    """The position of the next line break, or else the text's end."""
    return (text + "\n").index("\n", position)


def comments_between(text: str, start: int, end: int) -> list[str]:
    """The comments in a stretch of the text. A # within a value starts none, so those are blanked out first."""
    characters = list(text)
    for token in yaml.scan(text, Loader=Loader):
        if isinstance(token, yaml.ScalarToken):
            assert token.start_mark
            assert token.end_mark
            value_start = token.start_mark.index
            value_end = token.end_mark.index
            if token.style in ("|", ">"):  # the line that opens a block of text may have a comment
                value_start = min(end_of_line(text, value_start), value_end)
            characters[value_start:value_end] = text[value_start:value_end].replace("#", " ")
    blanked = "".join(characters[start:end])
    stretch = text[start:end]
    return [stretch[comment.start() : comment.end()] for comment in re.finditer("#.*", blanked)]


def start_of_line(text: str, position: int) -> int:
    """The position just past the last line break before this one."""
    return text.rfind("\n", 0, position) + 1


def as_lines(lines: list[str], indent: int) -> str:
    """The lines as text, each indented and ended."""
    return "".join(" " * indent + line + "\n" for line in lines)
