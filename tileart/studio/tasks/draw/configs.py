"""A drawing from the page, written as the config that a person would write for it."""

import json
import math
import re
from collections import Counter
from typing import Literal

import numpy as np

from tileart.generators.polyomino.catalogue import FAMILIES_ON, family, one_sided_family
from tileart.geometry.arrays import Bools, occupied
from tileart.geometry.lattices import lattice_of
from tileart.runtime.errors import ConfigError
from tileart.studio.tasks.draw.drawing import Chosen, Drawing, Placements, inside_of

_MAZE_SIDE = 36
"""A small region is enlarged towards this many cells, or its maze would be over at a glance."""
_PRODUCTS = {"poster": "{kind: poster}", "handout": "{kind: handout, count: 1}"}
_POLYFORMS = {"square": "polyominoes", "hex": "polyhexes", "triangle": "polyiamonds"}
_YAML_WORDS = ("y", "n", "yes", "no", "on", "off", "true", "false", "null")


class Export(Drawing):
    product: Literal["poster", "handout", "maze"] = "poster"
    pins: Placements = ()
    """The solution on the board, if the seed does not give it."""


def _grid(inside: Bools, lattice: str, scale: int = 1) -> list[str]:
    lines = ["grid:"] if lattice == "square" else ["grid:", f"  lattice: {lattice}"]
    lines += [f"  columns: {inside.shape[1] * scale}", f"  rows: {inside.shape[0] * scale}"]
    if not inside.all():
        lines += ["  mask: |", *("    " + "".join(".#"[cell] for cell in row) for row in inside.tolist())]
    return lines


def _key(name: str) -> str:
    plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", name) and name.lower() not in _YAML_WORDS
    return name if plain else json.dumps(name, ensure_ascii=False)


def _standard_entries(pieces: tuple[Chosen, ...], lattice: str) -> list[str]:
    """A whole family with one count goes by the family's name."""
    counts = {piece.name: piece.count or "any" for piece in pieces if piece.shape is None}
    families, unmet = {}, set(counts)
    for plural, size in FAMILIES_ON[lattice].items():
        # The largest families take a while to work out, so they are left alone unless they are needed.
        if len(unmet) < 2:
            break
        one_sided = one_sided_family(size, lattice)
        unmet -= one_sided.keys()
        free = family(size, lattice)
        for title, members in ((plural if one_sided == free else f"one-sided-{plural}", one_sided), (plural, free)):
            shared = {counts.get(name) for name in members}
            if len(members) > 2 and len(shared) == 1 and None not in shared:
                families[title] = shared.pop()
                counts = {name: count for name, count in counts.items() if name not in members}
    return [f"{_key(name)}: {count}" for name, count in (families | counts).items()]


def _entries(pieces: tuple[Chosen, ...], lattice: str) -> list[str]:
    if not pieces:
        raise ConfigError("there are no pieces", "Add some, or draw your own.")
    if len({piece.name for piece in pieces}) < len(pieces):
        raise ConfigError("two pieces have the same name", "Rename one of them.")
    own = [
        f"{_key(piece.name)}: {{shape: {json.dumps(piece.shape)}, count: {piece.count or 'any'}}}"
        for piece in pieces
        if piece.shape is not None
    ]
    return [*_standard_entries(pieces, lattice), *own]


def _pins(pins: Placements) -> list[str]:
    if not pins:
        return []
    return [
        "  # The pins hold the solution that was on the board. Remove them to allow the others.",
        "  pins:",
        *(f"    - {{piece: {_key(pin.name)}, cells: {json.dumps(pin.cells)}}}" for pin in pins),
    ]


def _only_those_pinned(pieces: tuple[Chosen, ...], pins: Placements) -> tuple[Chosen, ...]:
    used = Counter(pin.name for pin in pins)
    return tuple(piece.model_copy(update={"count": used[piece.name]}) for piece in pieces if used[piece.name])


def packing_config(drawing: Drawing, product: str = "poster", pins: Placements = ()) -> str:
    # Pins cannot keep a cell empty, so unlimited pieces would be free to fill it.
    pieces = _only_those_pinned(drawing.pieces, pins) if pins and not drawing.exact else drawing.pieces
    lines = [
        f"# A region packed with {_POLYFORMS[drawing.lattice]}.",
        f"seed: {drawing.seed}",
        *_grid(inside_of(drawing), drawing.lattice),
        *_pins(pins),
        "generator:",
        "  method: polyomino",
        "  pieces:",
        *(f"    {entry}" for entry in _entries(pieces, drawing.lattice)),
        *(f"  {rule}: {json.dumps(getattr(drawing, rule))}" for rule in ("rotate", "reflect", "exact")),
        f"  time_limit: {drawing.seconds:g}",
        "style: {name: pieces}",
        f"product: {_PRODUCTS[product]}",
    ]
    return "\n".join(lines) + "\n"


def _cropped(inside: Bools, lattice: str) -> Bools:
    """Without its margins, but for a row or a column that keeps each cell lying as it did."""
    rows, columns = occupied(inside)
    down, across = lattice_of(lattice, inside.shape).kind.wrap_step or (1, 1)
    return inside[rows.start - rows.start % down : rows.stop, columns.start - columns.start % across : columns.stop]


def _enlarged(inside: Bools, lattice: str, scale: int) -> Bools:
    small = lattice_of(lattice, inside.shape)
    large = lattice_of(lattice, ((small.rows + 2) * scale, (small.columns + 4) * scale))
    # Both lattices have a corner here, so that straight sides stay straight. The nudge settles ties.
    corner = small.corners_of(*np.zeros((2, 1), dtype=int))[0, 0]
    origin = large.corners_of(np.array([scale]), np.array([2 * scale - scale % 2]))[0, 0]
    numbers = small.numbers_at(corner + (large.centres - origin) / scale + (1e-4 + 1e-5j))
    return _cropped(np.append(inside, False)[numbers], lattice)


def maze_config(drawing: Drawing) -> str:
    inside = _cropped(inside_of(drawing), drawing.lattice)
    lattice = lattice_of(drawing.lattice, inside.shape)
    box = lattice.bounds(inside)
    scale = max(1, int(_MAZE_SIDE * math.sqrt(lattice.kind.cell_area) / max(box.width, box.height)))
    # A config stretches a drawn mask to its grid only on squares.
    if not lattice.is_rectangular and scale > 1:
        inside, scale = _enlarged(inside, drawing.lattice, scale), 1
    lines = [
        "# A maze in a shape drawn by hand.",
        f"seed: {drawing.seed}",
        *_grid(inside, drawing.lattice, scale),
        "generator: {method: maze}",
        "style: {name: walls}",
        "product: {kind: poster}",
    ]
    return "\n".join(lines) + "\n"
