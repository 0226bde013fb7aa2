"""The stack of coats in one window of a page, and what shows of it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
import shapely

from tileart.drawing.areas import area_of_box
from tileart.drawing.polylines import (
    Lines,
    Numbers,
    Polygons,
    clip_lines,
    clip_polygons,
    concatenate,
    lines_in,
    merge_polygons,
    node_lines,
    polygons_in,
    union_of,
)
from tileart.drawing.visible.coats import Coat
from tileart.drawing.visible.inking import BARE, LINE, UNPAINTED
from tileart.geometry.arrays import Bools, Points
from tileart.geometry.boxes import Box
from tileart.runtime.feedback import progress

RUN_ON = 0.2
"""Coats are cut so many millimetres outside a scene, so that their borders surely cross its edge."""
_THINNEST_AREA = 0.002
"""In millimetres. Anything thinner is a sliver that rounding left where two edges should coincide."""


@dataclass(frozen=True, eq=False)
class Scene:
    """What is painted in a box that lies on the page."""

    coats: list[Coat]
    """In painting order."""
    box: Box

    def areas(self) -> dict[int, Polygons]:
        """Where each ink shows. No two polygons overlap, and none of one ink share a side."""
        covers = [polygons_in(coat.cover) for coat in self.coats]
        depths = np.repeat(np.arange(len(covers)), [len(cover) for cover in covers])
        tree = shapely.STRtree(concatenate(covers))
        showing: dict[int, list[Polygons]] = defaultdict(list)

        @cache
        def covers_that_hide(ink: int) -> Bools:
            return np.array([coat.hides(ink) for coat in self.coats])[depths]

        for depth, coat in enumerate(self.coats):
            progress("removing what is hidden")
            for ink, polygons in coat.areas().items():
                is_above = (depths > depth) & covers_that_hide(ink)
                showing[ink].append(_uncovered_parts(polygons, tree, is_above))
        areas = {}
        for ink, parts in showing.items():
            merged = parts[0] if len(parts) == 1 else merge_polygons(concatenate(parts))
            polygons = _without_slivers(clip_polygons(merged, self.box))
            if len(polygons):
                areas[ink] = polygons
        return areas

    def centre_lines(self) -> dict[int, Lines]:
        """What shows of the thin strokes, by ink. Those of bare paper are there too."""
        groups = [(depth, *group) for depth, coat in enumerate(self.coats) for group in coat.centre_lines()]
        if not groups:
            return {}
        group_depths, group_inks, group_lines = zip(*groups, strict=True)
        counts = [len(lines) for lines in group_lines]
        depths = np.repeat(group_depths, counts)
        inks = np.repeat(group_inks, counts)
        lines = np.concatenate(group_lines)
        tree = shapely.STRtree(lines.copy())
        for depth, coat in enumerate(self.coats):
            if coat.hides(LINE) and depth > group_depths[0]:
                touching = tree.query(coat.cover, predicate="intersects")
                under = touching[depths[touching] < depth]
                lines[under] = shapely.difference(lines[under], coat.cover)
        frame = area_of_box(self.box)
        shapely.prepare(frame)
        runs_out = ~shapely.covers(frame, lines)
        lines[runs_out] = shapely.intersection(lines[runs_out], frame)
        return {ink: lines_in(lines[inks == ink]) for ink in np.unique(inks).tolist()}

    def borders(self) -> Lines:
        """Every line along which the ink may change, the scene's edge among them, cut wherever two meet."""
        of_coats = clip_lines(concatenate([coat.borders() for coat in self.coats]), self.box.inset(-RUN_ON))
        edge = lines_in(area_of_box(self.box).boundary)
        return node_lines(concatenate([edge, of_coats]))

    def ink_at(self, points: Points) -> Numbers:
        """The ink that shows at each point. Outside the scene it is `LINE`, so that the cut gets no outline."""
        inks = np.full(len(points), BARE)
        # With the points in order from left to right, those near a small coat are found quickly.
        order = np.argsort(points.real)
        sorted_x = points.real[order]
        sorted_y = points.imag[order]
        for coat in self.coats:
            left, top, right, bottom = coat.cover.bounds
            span = slice(*np.searchsorted(sorted_x, (left, right)))
            near = order[span][(sorted_y[span] >= top) & (sorted_y[span] <= bottom)]
            if len(near):
                coat_inks = coat.ink_at(points[near])
                is_painted = coat_inks != UNPAINTED
                inks[near[is_painted]] = coat_inks[is_painted]
        inks[~shapely.intersects_xy(area_of_box(self.box), points.real, points.imag)] = LINE
        return inks


def _uncovered_parts(polygons: Polygons, covers: shapely.STRtree, is_above: Bools) -> Polygons:
    """What is left of polygons that lie apart when those of the covers that are above them are taken away."""
    polygon_indices, cover_indices = covers.query(polygons)
    may_hide = is_above[cover_indices]
    if not may_hide.any():
        return polygons
    may_be_hidden = np.unique(polygon_indices[may_hide])
    hidden = union_of(covers.geometries[np.unique(cover_indices[may_hide])])
    left_over = shapely.MultiPolygon(polygons[may_be_hidden].tolist()).difference(hidden)
    return concatenate([np.delete(polygons, may_be_hidden), polygons_in(left_over)])


def _without_slivers(polygons: Polygons) -> Polygons:
    """Drop the polygons and the holes that are too thin to be meant."""
    polygons = polygons[~_are_slivers(polygons)]
    for index in np.flatnonzero(shapely.get_num_interior_rings(polygons)):
        rings = shapely.get_rings(polygons[index])
        holes = rings[1:]
        is_sliver = _are_slivers(np.asarray(shapely.polygons(holes)))
        if is_sliver.any():
            polygons[index] = shapely.Polygon(rings[0], holes[~is_sliver].tolist())
    return polygons


def _are_slivers(polygons: Polygons) -> Bools:
    mean_widths = 2 * shapely.area(polygons) / shapely.length(polygons)
    return np.asarray(mean_widths < _THINNEST_AREA)
