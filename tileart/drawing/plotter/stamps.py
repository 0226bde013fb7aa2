"""A motif that is plotted once, and copied to every cell that has it. Most of a large grid is drawn so."""

from typing import NamedTuple

import numpy as np
import shapely

from tileart.drawing.plotter import Plotter
from tileart.drawing.plotter.bands import thick_parts_in_cell
from tileart.drawing.plotter.joining import join_in_window
from tileart.drawing.plotter.outlines import outlines_by_pen
from tileart.drawing.plotter.patches import OVERLAP, Patches
from tileart.drawing.plotter.strokes import PenStrokes
from tileart.drawing.polylines import Geometries, Lines, points_of
from tileart.drawing.visible.repeats import Repeat
from tileart.geometry.arrays import as_rows
from tileart.geometry.boxes import Box


class Stamp(NamedTuple):
    """What each pen draws of a motif, about the origin."""

    repeat: Repeat
    finished: dict[int, PenStrokes]
    loose: dict[int, Lines]
    """The lines that end at the cell's edge, and so may run on in the next cell."""
    patches: dict[int, Patches]

    def loose_points_in(self, window: Box) -> int:
        """About how many points `loose_in` gives."""
        points = sum(int(shapely.get_num_coordinates(lines).sum()) for lines in self.loose.values())
        return points * len(self.repeat.near(window).centres)

    def loose_in(self, window: Box) -> dict[int, Lines]:
        """The copies of each pen's loose lines, in the cells that reach into a window."""
        repeat = self.repeat.near(window)
        return {pen: _copy(lines, repeat) for pen, lines in self.loose.items()}

    def all_finished(self, pen: int) -> PenStrokes:
        """The copies of a pen's finished strokes."""
        points, counts = self.finished[pen]
        return PenStrokes(self.repeat.copy(points), np.tile(counts, len(self.repeat.centres)))

    def all_patches(self, pen: int) -> Patches:
        """The copies of a pen's patches."""
        return Patches(*(_copy(geometries, self.repeat) for geometries in self.patches[pen]))


def make_stamp(repeat: Repeat, plotter: Plotter) -> Stamp:
    """Plot a motif as if its cell were a window."""
    scene = repeat.scene()
    finished: dict[int, PenStrokes] = {}
    loose: dict[int, Lines] = {}
    for pen, outlines in outlines_by_pen(scene, plotter.pen).items():
        finished[pen], loose[pen] = join_in_window(outlines, scene.box, plotter.pen)
    patches = {}
    if plotter.hatch:
        growth = 1 + 2 * OVERLAP / repeat.size
        for pen, areas in scene.areas().items():
            polygons = shapely.transform(areas, lambda xy: xy * growth)
            patches[pen] = Patches(polygons, thick_parts_in_cell(polygons, scene.box, plotter))
    return Stamp(repeat, finished, loose, patches)


def _copy(geometries: Geometries, repeat: Repeat) -> Geometries:
    points, _ = points_of(geometries)
    copies = np.tile(geometries, len(repeat.centres))
    return np.asarray(shapely.set_coordinates(copies, as_rows(repeat.copy(points))))
