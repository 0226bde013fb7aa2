"""The plainest edge, which leaves every tile whole. The other kinds change what they must. Lengths are in tiles."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.arrays import Bools, Cell, Ints, Points
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Point
from tileart.model.tiling import Layout, Maze, Tiling
from tileart.products.edges.adornments import Adornments, adornments_of
from tileart.products.route import route
from tileart.styles.base import Corridor
from tileart.styles.look import Look


@dataclass(frozen=True, eq=False)
class WholeEdge:
    """A layout as its style draws it. It also says where its cells have gone, for what is drawn over them."""

    layout: Layout
    has_lead_outs: bool = field(default=False, kw_only=True)
    """Whether the paths that leave it are given ends."""

    @property
    def box(self) -> Box:
        """What the cells cover, with whatever the edge adds to them."""
        layout = self.layout
        return layout.frame if isinstance(layout, Tiling) else layout.geometry.bounds(layout.inside)

    @property
    def follows_outline(self) -> bool:
        """Whether the cells are bent or cut to a true outline."""
        return False

    def covers(self, points: Points) -> Bools:
        """Whether anything is drawn at each of these points."""
        inside = np.append(self.layout.inside, False)  # the extra entry is the one that -1 picks
        return np.asarray(inside[self.layout.geometry.numbers_at(points)])

    def reach(self, look: Look) -> float:
        """How far outer walls, or anything else that the style draws, stand out beyond `box`."""
        return look.reach(self.layout)

    def adornments(self, look: Look) -> Adornments:
        """What a maze's silhouette has besides the cells that `draw` draws."""
        if not isinstance(self.layout, Tiling) or look.context.medium.is_real:
            return Adornments()
        return adornments_of(self.layout, look.palette)

    def draw(self, look: Look, at: Point, size: float) -> list[Item]:
        """The layout on the page, with its lattice's origin at `at` and tiles `size` millimetres wide."""
        return look.draw(self.layout, at, size)

    def draw_route(self, tiling: Tiling, maze: Maze, paint: Paint, corridor: Corridor) -> Iterable[Shape]:
        """A maze's route."""
        return route(tiling, maze, paint, corridor.bend)

    def move(self, points: Points) -> Points:
        """Where these points of the lattice have gone."""
        return points

    def door(self, cell: Cell, side: int) -> tuple[complex, complex]:
        """The middle of a maze's opening, at the far end of any lead-out, and the way out."""
        return self.layout.geometry.door(cell, side)

    def centres(self, rows: Ints, columns: Ints) -> Points:
        """The middles of these cells."""
        return self.move(self.layout.geometry.centres_of(rows, columns))

    def centre(self, cell: Cell) -> complex:
        """The middle of one cell."""
        return complex(self.centres(*np.array([cell]).T).item())

    def room_at(self, cell: Cell) -> float:
        """How wide a mark at the middle of a cell may be, before it meets the cell's sides."""
        return self.layout.geometry.shape_at(cell).width

    def corners(self, rows: Ints, columns: Ints) -> Points:
        """A row of corners for each of these cells. A short row is filled up with repeats."""
        return self.move(self.layout.geometry.polygons_of(rows, columns))

    def line_across(self, cell: Cell, first: int, last: int | None, plain: Points) -> Points:
        """The way from one side of a cell to another or to its middle, given that way on the plain lattice."""
        return self.move(plain)
