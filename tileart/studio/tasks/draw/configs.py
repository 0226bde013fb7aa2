"""A drawing from the page, written as the config that a person would write for it."""

import json
import re
from typing import Annotated, Literal

from pydantic import Field

from tileart.generators.polyomino.catalogue import FAMILIES, family, one_sided_family
from tileart.generators.polyomino.options import MAX_COPIES, MAX_KINDS
from tileart.geometry.arrays import Bools, occupied
from tileart.geometry.masks import read_cells
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Name, Options

MAX_SIDE = 60
_MAZE_SIDE = 36
"""A small region is enlarged towards this many cells, or its maze would be over at a glance."""
_PRODUCTS = {"poster": "{kind: poster}", "handout": "{kind: handout, count: 1}"}
_YAML_WORDS = ("y", "n", "yes", "no", "on", "off", "true", "false", "null")


class Chosen(Options):
    name: Name
    count: Annotated[int, Field(ge=1, le=MAX_COPIES)] | None = None
    """None is any."""
    shape: str | None = Field(None, max_length=500)
    """Only a piece of the user's own has one."""


class Drawing(Options):
    region: tuple[Annotated[str, Field(max_length=MAX_SIDE)], ...] = Field(max_length=MAX_SIDE)
    pieces: tuple[Chosen, ...] = Field((), max_length=MAX_KINDS)
    rotate: bool = True
    reflect: bool = True
    exact: bool = True
    seconds: float = Field(60, gt=0, le=3600)
    seed: int = Field(1, ge=0, le=2**31)


class Export(Drawing):
    product: Literal["poster", "handout", "maze"] = "poster"


def _inside(drawing: Drawing) -> Bools:
    inside = read_cells("\n".join(drawing.region))
    if not inside.any():
        raise ConfigError("the region is empty", "Paint some cells, or start from a shape.")
    return inside


def _grid(inside: Bools, scale: int = 1) -> list[str]:
    size = [f"  columns: {inside.shape[1] * scale}", f"  rows: {inside.shape[0] * scale}"]
    mask = ["  mask: |", *("    " + "".join(".#"[cell] for cell in row) for row in inside.tolist())]
    return ["grid:", *size, *([] if inside.all() else mask)]


def _key(name: str) -> str:
    plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", name) and name.lower() not in _YAML_WORDS
    return name if plain else json.dumps(name, ensure_ascii=False)


def _entries(pieces: tuple[Chosen, ...]) -> list[str]:
    """A whole family with one count goes by the family's name."""
    if not pieces:
        raise ConfigError("there are no pieces", "Add some, or draw your own.")
    if len({piece.name for piece in pieces}) < len(pieces):
        raise ConfigError("two pieces have the same name", "Rename one of them.")
    counts = {piece.name: piece.count or "any" for piece in pieces if piece.shape is None}
    families = {}
    for plural, size in FAMILIES.items():
        if len(counts) < 2:
            break
        for title, members in ((f"one-sided-{plural}", one_sided_family(size)), (plural, family(size))):
            shared = {counts.get(name) for name in members}
            if size > 3 and len(shared) == 1 and None not in shared:
                families[title] = shared.pop()
                counts = {name: count for name, count in counts.items() if name not in members}
    own = [
        f"{_key(piece.name)}: {{shape: {json.dumps(piece.shape)}, count: {piece.count or 'any'}}}"
        for piece in pieces
        if piece.shape is not None
    ]
    return [*(f"{_key(name)}: {count}" for name, count in (families | counts).items()), *own]


def packing_config(drawing: Drawing, seed: int, product: str = "poster") -> str:
    lines = [
        "# A region packed with polyominoes.",
        f"seed: {seed}",
        *_grid(_inside(drawing)),
        "generator:",
        "  method: polyomino",
        "  pieces:",
        *(f"    {entry}" for entry in _entries(drawing.pieces)),
        *(f"  {rule}: {json.dumps(getattr(drawing, rule))}" for rule in ("rotate", "reflect", "exact")),
        f"  time_limit: {drawing.seconds:g}",
        "style: {name: pieces}",
        f"product: {_PRODUCTS[product]}",
    ]
    return "\n".join(lines) + "\n"


def maze_config(drawing: Drawing) -> str:
    inside = _inside(drawing)
    inside = inside[occupied(inside)]
    lines = [
        "# A maze in a shape drawn by hand.",
        f"seed: {drawing.seed}",
        *_grid(inside, scale=max(1, _MAZE_SIDE // max(inside.shape))),
        "generator: {method: maze}",
        "style: {name: walls}",
        "product: {kind: poster}",
    ]
    return "\n".join(lines) + "\n"
