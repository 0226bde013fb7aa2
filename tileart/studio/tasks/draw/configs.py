"""A drawing from the page, written as the config that a person would write for it."""

import json
import math
from collections import Counter
from typing import Literal

import numpy as np

from tileart.geometry.arrays import Bools, Cell, bounding_slices
from tileart.geometry.lattices import LATTICES, lattice_of
from tileart.geometry.lattices.base import Lattice
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.draw.drawing import Drawing, PieceChoice, Placements, as_drawn_rows, painted_cells
from tileart.studio.tasks.draw.pieces import piece_entries, spell_name

_PRODUCTS = {"poster": "{kind: poster}", "handout": "{kind: handout, count: 1}"}
_POLYFORMS = {"square": "polyominoes", "hex": "polyhexes", "triangle": "polyiamonds"}
_MAZE_SIDE = 36
"""A small region is enlarged towards this many cells, or its maze would be over at a glance."""
_TIE_BREAK = 1e-4 + 1e-5j
"""Added to a point that may lie on the side between two cells."""


class Export(Drawing):
    """A drawing, and what to make of it."""

    product: Literal["poster", "handout", "maze"] = "poster"
    pins: Placements = ()
    """The solution on the board, if the seed does not give it."""


def export_config(workspace: Workspace, export: Export) -> Json:
    """The text of a config to download, or to open in Design."""
    if export.product == "maze":
        return {"text": maze_config(export)}
    # A handout prints pinned pieces as hints, which would give the whole answer away.
    pins = export.pins if export.product == "poster" else ()
    return {"text": packing_config(export, export.product, pins)}


def packing_config(drawing: Drawing, product: str = "poster", pins: Placements = ()) -> str:
    """The config that packs a drawing's region with its pieces. `pins` may hold a whole solution."""
    pieces = drawing.pieces
    if pins and not drawing.exact:  # pins cannot keep a cell empty, so any spare pieces would be free to fill it
        pieces = _pinned_pieces(pieces, pins)
    lines = [
        f"# A region packed with {_POLYFORMS[drawing.lattice]}.",
        f"seed: {drawing.seed}",
        *_grid_lines(painted_cells(drawing), drawing.lattice),
        *_pin_lines(pins),
        "generator:",
        "  method: polyomino",
        "  pieces:",
        *(f"    {entry}" for entry in piece_entries(pieces, drawing.lattice)),
        f"  rotate: {json.dumps(drawing.rotate)}",
        f"  reflect: {json.dumps(drawing.reflect)}",
        f"  exact: {json.dumps(drawing.exact)}",
        f"  time_limit: {drawing.seconds:g}",
        "style: {name: pieces}",
        f"product: {_PRODUCTS[product]}",
    ]
    return "\n".join(lines) + "\n"


def _pinned_pieces(pieces: tuple[PieceChoice, ...], pins: Placements) -> tuple[PieceChoice, ...]:
    """Just the pieces that are pinned, each counted as often as it is."""
    counts = Counter(pin.name for pin in pins)
    return tuple(piece.model_copy(update={"count": counts[piece.name]}) for piece in pieces if counts[piece.name])


def _grid_lines(inside: Bools, lattice: str, scale: int = 1) -> list[str]:
    """The grid's section. With a `scale`, the grid is so many times larger than its mask."""
    rows, columns = inside.shape
    lines = ["grid:"]
    if lattice != "square":  # which is the default
        lines.append(f"  lattice: {lattice}")
    lines.append(f"  columns: {columns * scale}")
    lines.append(f"  rows: {rows * scale}")
    if not inside.all():
        lines.append("  mask: |")
        lines += [f"    {row}" for row in as_drawn_rows(inside)]
    return lines


def _pin_lines(pins: Placements) -> list[str]:
    if not pins:
        return []
    return [
        "  # The pins hold the solution that was on the board. Remove them to allow the others.",
        "  pins:",
        *(f"    - {{piece: {spell_name(pin.name)}, cells: {json.dumps(pin.cells)}}}" for pin in pins),
    ]


def maze_config(drawing: Drawing) -> str:
    """The config of a maze in the shape of a drawing's region."""
    inside = _crop(painted_cells(drawing), drawing.lattice)
    lattice = lattice_of(drawing.lattice, inside.shape)
    box = lattice.bounds(inside)
    wanted_side = _MAZE_SIDE * math.sqrt(lattice.kind.cell_area)
    scale = max(1, int(wanted_side / max(box.width, box.height)))
    # Rectangular cells divide exactly, so the mask as it was drawn, on a larger grid, is the same region and shorter.
    if lattice.is_rectangular or scale == 1:
        grid_lines = _grid_lines(inside, drawing.lattice, scale)
    else:
        grid_lines = _grid_lines(_enlarge(inside, lattice, scale), drawing.lattice)
    lines = [
        "# A maze in a shape drawn by hand.",
        f"seed: {drawing.seed}",
        *grid_lines,
        "generator: {method: maze}",
        "style: {name: walls}",
        "product: {kind: poster}",
    ]
    return "\n".join(lines) + "\n"


def _crop(inside: Bools, lattice: str) -> Bools:
    """A region without its empty margins, but for a row or a column that keeps each cell lying as it did."""
    rows, columns = bounding_slices(inside)
    row_step, column_step = LATTICES[lattice].wrap_step or (1, 1)
    top = rows.start - rows.start % row_step
    left = columns.start - columns.start % column_step
    return inside[top : rows.stop, left : columns.stop]


def _enlarge(inside: Bools, small: Lattice, scale: int) -> Bools:
    """A region of the lattice `small`, made so many times larger.

    A larger lattice is shrunk on to the small one, and each of its cells is inside if its centre falls on the region.
    The two are lined up at a corner of both, so that straight sides stay straight.
    """
    # There is a margin all round, since the cells of the first row and column stand out past that corner.
    large = lattice_of(small.name, ((small.rows + 2) * scale, (small.columns + 4) * scale))
    small_corner = _first_corner(small, (0, 0))
    # An odd row starts one column earlier, to find a triangle that points the same way as the very first.
    large_corner = _first_corner(large, (scale, 2 * scale - scale % 2))
    centres = small_corner + (large.centres - large_corner) / scale + _TIE_BREAK
    is_inside = np.append(inside, False)  # the extra entry is the one that -1 picks
    return _crop(is_inside[small.numbers_at(centres)], small.name)


def _first_corner(lattice: Lattice, cell: Cell) -> complex:
    rows, columns = np.array([cell]).T
    return complex(lattice.corners_of(rows, columns)[0, 0])
