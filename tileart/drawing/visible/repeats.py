"""The cells of a square grid that nothing else on the page touches, as copies of a few motifs.

What shows in such a cell depends on its picture alone. So a reader of the page may work each motif out once, and
leave to the scenes only the borders along the cells' sides.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from tileart.drawing.areas import Area
from tileart.drawing.colours import WHITE
from tileart.drawing.pictures import Picture, TileGrid
from tileart.drawing.polylines import are_within, concatenate, segments_of
from tileart.drawing.visible.grids import BoxedGrid, TiledCoat
from tileart.drawing.visible.scene import Scene
from tileart.drawing.visible.tiles import QUARTER_TURNS, FlatTile
from tileart.geometry.arrays import Bools, Points, as_points, as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import CENTRE

_CLEARANCE = 0.1
"""In millimetres: how far all else must keep from a cell that is copied."""
_AT_A_SIDE = 0.02
_ALONG_A_SIDE = 0.05
"""In millimetres: a line runs along a side if it keeps within the first distance of it for the second."""


class Repeat(NamedTuple):
    """A motif of a tile that is `size` millimetres wide, and the cells that have it."""

    motif: FlatTile
    size: float
    centres: Points
    """Those of the cells, on the page."""
    turns: Points
    """How the motif is turned in each."""

    def scene(self) -> Scene:
        """The motif alone, in a cell whose centre is the origin."""
        cell = Box(0, 0, 0, 0).with_size(self.size, self.size)
        grid = TileGrid((Picture(WHITE),), np.zeros((1, 1), dtype=int), (cell.left, cell.top), self.size)
        return Scene([TiledCoat(grid, grid, lambda picture: self.motif)], cell)

    def near(self, window: Box) -> "Repeat":
        """The same motif in only those of its cells that reach into the window."""
        is_near = are_within(self.centres, window.inset(-self.size / 2))
        return self._replace(centres=self.centres[is_near], turns=self.turns[is_near])

    def copy(self, points: Points) -> Points:
        """Points of its `scene` as they lie in one cell after another."""
        return np.asarray(self.centres[:, None] + self.turns[:, None] * points).ravel()


def take_repeats(source: BoxedGrid, others: Sequence[Area], media: Box) -> tuple[BoxedGrid, list[Repeat]]:
    """The grid without the insides of its cells that lie on the page and clear of the others, and their repeats."""
    grid = source.grid
    is_copied = np.zeros(grid.cells.shape, dtype=bool)
    places: dict[FlatTile, list[Points]] = defaultdict(list)
    for picture, cells in grid.cells_by_picture():
        # The next tile may draw that line too, and only a scene draws it once.
        if _has_line_along_a_side(source.flattener.tile_of(picture), grid.size):
            continue
        centres = complex(*grid.at) + (as_points(cells) + CENTRE) * grid.size
        is_free = are_within(centres, media.inset(grid.size / 2)) & _are_clear(centres, grid.size, others)
        if not is_free.any():
            continue
        columns, rows = cells[is_free].T
        is_copied[rows, columns] = True
        for motif, turns in source.flattener.motifs_of[picture]:
            places[motif].append(np.stack([centres[is_free], np.full(len(rows), QUARTER_TURNS[turns])]))
    repeats = [Repeat(motif, grid.size, *np.hstack(centres_and_turns)) for motif, centres_and_turns in places.items()]
    return replace(source, insides=grid.only(~is_copied)), repeats


def _are_clear(centres: Points, size: float, obstacles: Sequence[Area]) -> Bools:
    """Which of the cells with these centres no obstacle comes near."""
    is_clear = np.ones(len(centres), dtype=bool)
    if len(obstacles):
        reach = size / 2 + _CLEARANCE
        x, y = as_rows(centres).T
        squares = shapely.STRtree(shapely.box(x - reach, y - reach, x + reach, y + reach))
        _, touched = squares.query(np.array(obstacles), predicate="intersects")
        is_clear[touched] = False
    return is_clear


def _has_line_along_a_side(tile: FlatTile, size: float) -> bool:
    starts, ends, _ = segments_of(concatenate([tile.borders, *tile.centre_lines.values()]))
    is_long = np.abs(ends - starts) * size > _ALONG_A_SIDE
    # Each turn brings another side to the right.
    turned = QUARTER_TURNS[:, None, None] * (np.stack([starts[is_long], ends[is_long]]) - CENTRE)
    is_at_the_side = (0.5 - turned.real) * size < _AT_A_SIDE
    return bool(is_at_the_side.all(axis=1).any())
