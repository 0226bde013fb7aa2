"""Where a layout lies on the page, and the room that the marks at a maze's ends need."""

import math
from dataclasses import dataclass

import numpy as np

from tileart.artwork.end_pictures import Pair
from tileart.geometry.arrays import Bools, Cell, Ints, Points
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Point
from tileart.geometry.shapes import xy
from tileart.model.tiling import Layout, Tiling
from tileart.products.edges.whole import WholeEdge
from tileart.styles.look import Look

ARROW_AND_GAP = 1.2
"""About what lies between a maze and the picture at its end, as a share of `arrow_room`."""


@dataclass(frozen=True)
class FittedLayout:
    """Where a tiling or a packing lies on the page."""

    edge: WholeEdge
    """The layout, and how its border is finished."""
    at: Point
    """The lattice's origin."""
    size: float
    """The width of a tile."""
    arrow: float = 0
    """The length of the arrows at a maze's openings."""
    pictures: Pair | None = None
    """The pictures at a maze's start and finish."""
    picture_boxes: tuple[Box, ...] = ()
    has_rounded_arrows: bool = False

    @property
    def layout(self) -> Layout:
        return self.edge.layout

    def outlines(self, rows: Ints, columns: Ints) -> Points:
        """A row of corners for each of these cells, on the page. A short row is filled up with repeats."""
        return np.asarray(complex(*self.at) + self.edge.corners(rows, columns) * self.size)

    def point(self, place: complex) -> Point:
        """Where a place on the lattice comes on the page."""
        return xy(complex(*self.at) + place * self.size)

    def covers(self, points: Points) -> Bools:
        """Whether the layout covers each of these points of the page."""
        return self.edge.covers((points - complex(*self.at)) / self.size)

    @property
    def box(self) -> Box:
        """What the layout's cells cover."""
        return self.edge.box.place(self.at, self.size)


def extent(layout: Layout) -> Box:
    """What a layout's cells cover, measured in tiles."""
    return WholeEdge(layout).box


def centre_in(layout: Layout, box: Box, size: float) -> FittedLayout:
    """The layout in the middle of the box, with tiles of this size."""
    at = complex(*box.centre) - complex(*extent(layout).centre) * size
    return FittedLayout(WholeEdge(layout), xy(at), size)


def fill_box(layout: Layout, box: Box) -> FittedLayout:
    """The layout in the middle of the box, with its cells as large as the box holds."""
    cells = extent(layout)
    return centre_in(layout, box, min(box.width / cells.width, box.height / cells.height))


def rim_width(fitted: FittedLayout, look: Look) -> float:
    """How far the outer walls, or anything else that is drawn, stand out beyond the cells."""
    return fitted.edge.reach(look) * fitted.size


def arrow_room(box: Box) -> float:
    """What arrows need outside a maze in a box of this size."""
    return math.sqrt(min(box.width, box.height)) / 2


def picture_size(box: Box) -> float:
    """About a sixth of the box. In a small one it is 10 mm, as long as that leaves room for the maze."""
    shorter_side = min(box.width, box.height)
    return min(max(0.17 * shorter_side, 10), 0.3 * shorter_side)


def picture_room(box: Box) -> float:
    """What a picture at one end needs, with its arrow."""
    return picture_size(box) + ARROW_AND_GAP * arrow_room(box)


def openings_of(layout: Layout) -> list[tuple[Cell, int]]:
    """The cell and the side of each of a maze's ends that is on the outside."""
    maze = layout.maze if isinstance(layout, Tiling) else None
    ends = (maze.start, maze.finish) if maze else ()
    return [(end.cell, end.opening) for end in ends if end.opening is not None]
