"""A knot's cords as lines, followed from tile to tile along the very curves that are painted."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Points, as_rows, number_of
from tileart.model.tiling import PATHS_OF_A_BRIDGE, Tiling
from tileart.solvers.graph import sides_in
from tileart.styles.base import StyleOptions
from tileart.styles.curves import points_along, trace
from tileart.styles.knot.cords import Stretch, knot_scale
from tileart.styles.knot.decks import deck_loop
from tileart.styles.knot.loops import loop_in, sides_to_close
from tileart.styles.knot.options import KnotOptions, form_of
from tileart.styles.knot.whole import whole_knot

_TOLERANCE = 1e-3
_TINY = 1e-6
_Lines = dict[tuple[int, int], Points]
"""The lines along stretches, by the numbered cell and the side at which they start."""


def cords_as_drawn(tiling: Tiling, options: StyleOptions) -> list[NDArray[np.float64]]:
    """The cords that a knot with these options has. Another style's options stand for a knot's usual ones."""
    if not tiling.tileset.has_meeting_paths or tiling.spans is not None:
        return []
    knot_options = options if isinstance(options, KnotOptions) else KnotOptions()
    if knot := whole_knot(tiling, knot_options):
        stretches = (stretch for eye in knot.eyes for stretch in eye)
        lines = {(number_of(cell, tiling.columns), side): _line_along(stretch) for cell, side, stretch in stretches}
    else:
        lines = _lines_of_tiles(tiling, knot_options)
    plait = tiling.plait
    cells, sides, previous = plait.cells.tolist(), plait.sides.tolist(), plait.previous.tolist()
    cords = []
    for ports in plait.follow_cords(tiling.plait_doors):
        pieces = []
        for port in ports:
            side, is_forwards = divmod(port, 2)
            arc = side if is_forwards else previous[side]
            # An arc that starts no stretch is part of the one that started before it.
            if (line := lines.get((cells[arc], sides[arc]))) is not None:
                pieces.append(line if is_forwards else line[::-1])
        cords.append(as_rows(_join(pieces)))
    return cords


def _join(pieces: list[Points]) -> Points:
    """One line from its pieces. Where a grid wraps, each moves by whole repeats to go on from the last."""
    joined = [pieces[0]]
    for piece in pieces[1:]:
        joined.append(piece[1:] + (joined[-1][-1] - piece[0]))
    line = np.concatenate(joined)
    if abs(line[-1] - line[0]) < _TINY:
        line[-1] = line[0]
    return line


def _line_along(stretch: Stretch) -> Points:
    return points_along(trace(stretch.curve), _TOLERANCE)


def _lines_of_tiles(tiling: Tiling, options: KnotOptions) -> _Lines:
    lattice = tiling.geometry
    form = form_of(options, knot_scale(lattice.typical_shape))

    @cache
    def lines_in_tile(shape_number: int, open_sides: int, uncrossed: int) -> dict[int, Points]:
        shape = lattice.shapes[shape_number]
        if tiling.weave and open_sides.bit_count() == PATHS_OF_A_BRIDGE:
            first, second, third, fourth = sides_in(open_sides)
            loop = deck_loop(shape, (first, third), form) | deck_loop(shape, (second, fourth), form)
        else:
            loop = loop_in(shape, open_sides, uncrossed, form)
        return {side: _line_along(stretch) for side, stretch in loop.items()}

    inside = tiling.inside
    rows, columns = np.nonzero(inside)
    # Where 0 and 1 land shows how each cell's shape is moved and turned.
    origins, units = lattice.place(rows, columns, np.array([0j, 1])).T
    uncrossed = np.zeros_like(tiling.path_sides) if tiling.uncrossed is None else tiling.uncrossed
    to_close = sides_to_close(tiling, options)
    open_sides = tiling.path_sides if to_close is None else tiling.path_sides & ~to_close
    cases = np.column_stack([lattice.shapes_of(rows, columns), open_sides[inside], uncrossed[inside]]).tolist()
    lines = {}
    for cell, case, origin, turn in zip(np.flatnonzero(inside).tolist(), cases, origins, units - origins, strict=True):
        for side, line in lines_in_tile(*case).items():
            lines[cell, side] = origin + line * turn
    return lines
