"""A page as a plotter needs it: which ink shows at any point, and every line along which that may change."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import shapely

from tileart.drawing.areas import Area, area_of_box, fill_area, painted_area
from tileart.drawing.batches import places, placings
from tileart.drawing.pages import Layer, Page, Text
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.formats.plotter.lines import NO_LINES, Lines, Numbers, clipped, lines_in, points_of, stamped
from tileart.formats.plotter.pens import BARE, LINE, Pens, is_plotted, shapes_of
from tileart.formats.plotter.tiles import TOLERANCE, Stamp, borders_between, spine, stamp_of
from tileart.formats.plotter.windows import count_within
from tileart.geometry.arrays import Points, as_points, as_rows
from tileart.geometry.boxes import Box
from tileart.runtime.feedback import progress

_CLEAR = -2
_RUN_ON = 0.2
"""Lines are cut so far outside a scene, so that they surely cross its edge."""


@dataclass(frozen=True, eq=False)
class Part:
    """One shape or one grid."""

    area: Area
    hides: bool
    """Whether thin strokes beneath it are hidden."""
    ink_at: Callable[[Points], Numbers]
    inks: frozenset[int]
    borders: Lines
    centres: list[tuple[int, Lines]]


@dataclass(frozen=True, eq=False)
class Scene:
    parts: list[Part]
    """In painting order."""
    media: Box

    @property
    def borders(self) -> Lines:
        inner = clipped(np.concatenate([NO_LINES, *(part.borders for part in self.parts)]), self.media.inset(-_RUN_ON))
        return np.concatenate([lines_in(area_of_box(self.media).boundary), inner])

    @property
    def filled(self) -> set[int]:
        return {ink for part in self.parts for ink in part.inks}

    def ink_at(self, points: Points) -> Numbers:
        inks, order = np.full(len(points), BARE), np.argsort(points.real)
        xs, ys = points.real[order], points.imag[order]
        for part in self.parts:
            left, top, right, bottom = part.area.bounds
            span = slice(*np.searchsorted(xs, (left, right)))
            if len(near := order[span][(ys[span] >= top) & (ys[span] <= bottom)]):
                found = part.ink_at(points[near])
                inks[near[found != _CLEAR]] = found[found != _CLEAR]
        # Where the page cuts a shape off, it gets no outline.
        inks[~shapely.intersects_xy(area_of_box(self.media), points.real, points.imag)] = LINE
        return inks


class Source(NamedTuple):
    """One item of a page, which can be asked about any box."""

    points_in: Callable[[Box], int]
    parts_in: Callable[[Box], Iterable[Part]]


@dataclass(frozen=True, eq=False)
class Scenery:
    """A whole page, of which a scene shows one window."""

    sources: list[Source]
    media: Box

    def points_in(self, box: Box) -> int:
        return sum(source.points_in(box) for source in self.sources)

    def within(self, box: Box) -> Scene:
        left, top, right, bottom = area_of_box(box).intersection(area_of_box(self.media)).bounds
        parts = (part for source in self.sources for part in source.parts_in(box.inset(-_RUN_ON)))
        return Scene([part for part in parts if not part.area.is_empty], Box(left, top, right - left, bottom - top))


def scenery_of(page: Page, pens: Pens) -> Scenery:
    @cache
    def stamp(picture: Picture, size: float) -> Stamp:
        progress("tracing tiles")
        return stamp_of(picture, size, pens)

    def sources() -> Iterator[Source]:
        for item in page.items:
            if isinstance(item, TileGrid):
                yield _grid_source(item, stamp, pens)
            else:
                progress("tracing shapes")
                drawn = item.shapes if isinstance(item, Layer) else (item,)
                parts = (_shape(one.outline() if isinstance(one, Text) else one, pens) for one in drawn)
                yield from (_shape_source(part) for part in parts if not part.area.is_empty)

    return Scenery(list(sources()), page.media)


def _grid_source(grid: TileGrid, stamp_for: Callable[[Picture, float], Stamp], pens: Pens) -> Source:
    cover = cache(partial(painted_area, tolerance=_tolerance(grid)))

    @cache
    def points_of_cell(picture: Picture) -> int:
        if grid.is_boxed:
            return 4 + int(shapely.get_num_coordinates(stamp_for(picture, grid.size).borders).sum())
        return 4 * sum(len(shape.path) for shape in shapes_of(picture))

    def points_in(box: Box) -> int:
        seen = grid.part_in(box)
        return int(np.array([*map(points_of_cell, seen.pictures), 0])[seen.cells].sum()) if seen else 0

    def parts_in(box: Box) -> Iterable[Part]:
        if not (seen := grid.part_in(box)):
            return ()
        return [_grid(seen, stamp_for)] if grid.is_boxed else _layers(seen, pens, cover)

    return Source(points_in, parts_in)


def _shape_source(part: Part) -> Source:
    points, bounds = points_of(part.borders)[0], shapely.envelope(part.area)

    def parts_in(box: Box) -> Iterable[Part]:
        frame = area_of_box(box)
        if not frame.intersects(bounds):
            return ()
        if frame.covers(bounds):
            return [part]
        centres = [(pen, clipped(lines, box)) for pen, lines in part.centres]
        return [replace(part, area=part.area.intersection(frame), centres=centres)]

    return Source(partial(count_within, points), parts_in)


def _shape(shape: Shape, pens: Pens) -> Part:
    if not shape.paint.width:
        return _painted(fill_area(shape.path, TOLERANCE), NO_LINES, shape, pens)
    line = spine(shape, TOLERANCE)
    area = line.buffer(shape.paint.width / 2, cap_style="round" if shape.paint.cap == "round" else "flat")
    return _painted(area, lines_in(line), shape, pens)


def _grid(grid: TileGrid, stamp_for: Callable[[Picture, float], Stamp]) -> Part:
    stamps = [stamp_for(picture, grid.size) for picture in grid.pictures]
    borders, centres, inks = [NO_LINES, *borders_between(grid, stamps)], [], set[int]()
    for place, stamp in enumerate(stamps):
        rows, columns = np.nonzero(grid.cells == place)
        corners = np.asarray(complex(*grid.at) + (columns + 1j * rows) * grid.size, dtype=np.complex128)
        borders.append(stamped(stamp.borders, corners, grid.size))
        centres += [(pen, stamped(lines, corners, grid.size)) for pen, lines in stamp.centres]
        inks |= set(stamp.areas)
    runs = np.argwhere(np.diff(grid.cells >= 0, axis=1, prepend=False, append=False)).reshape(-1, 4).T
    cells = shapely.union_all(shapely.box(runs[1], runs[0], runs[3], runs[0] + 1)).simplify(0)
    area = shapely.transform(cells, lambda xy: xy * grid.size + grid.at)
    return Part(area, True, partial(_ink_in_grid, grid, stamps), frozenset(inks), np.concatenate(borders), centres)


def _ink_in_grid(grid: TileGrid, stamps: Sequence[Stamp], points: Points) -> Numbers:
    scaled, inks = (points - complex(*grid.at)) / grid.size, np.full(len(points), _CLEAR)
    rows = scaled.imag.astype(int).clip(0, grid.cells.shape[0] - 1)
    columns = scaled.real.astype(int).clip(0, grid.cells.shape[1] - 1)
    places, within = grid.cells[rows, columns], scaled - columns - 1j * rows
    for place, stamp in enumerate(stamps):
        if len(here := np.flatnonzero(places == place)):
            inks[here] = stamp.ink_at(within[here])
    return inks


def _painted(area: Area, spines: Lines, like: Shape, pens: Pens) -> Part:
    """An area in the paint of a shape, with the lines that it follows if that is a stroke."""
    ink = pens.ink(like)
    shapely.prepare(area)

    def ink_at(points: Points) -> Numbers:
        return np.where(shapely.intersects_xy(area, points.real, points.imag), ink, _CLEAR)

    centres = [(pens.number(like), spines)] if ink == LINE else []
    return Part(area, ink != LINE, ink_at, frozenset([ink]), lines_in(area.boundary), centres)


def _tolerance(grid: TileGrid) -> float:
    return min(TOLERANCE / grid.size, 0.01)


def _layers(grid: TileGrid, pens: Pens, cover: Callable[[Shape], Area]) -> Iterator[Part]:
    """Cells that are not square overlap a little, so each layer and paint of the whole grid is merged into one part."""
    groups: dict[tuple[int, int, Paint], list[tuple[Shape, Points, Points]]] = {}
    tolerance = _tolerance(grid)
    for picture, cells in places(grid):
        origins, turns = placings(grid, cells)
        runs = [
            (shapes_of(picture)[: picture.ground != grid.clear],),
            picture.layers,
            [(one,) for one in picture.details],
        ]
        if picture.image is not None:
            runs = [[(one,) for one in shapes_of(picture)]]
        for stage, run in enumerate(runs):
            for depth, shape in (
                (depth, shape) for depth, layer in enumerate(run) for shape in layer if is_plotted(shape)
            ):
                placed = shape, origins * grid.size + complex(*grid.at), turns * grid.size
                groups.setdefault((stage, depth, shape.paint), []).append(placed)
    for (_, _, paint), members in sorted(groups.items(), key=lambda group: group[0][:2]):
        like = Shape((), replace(paint, width=paint.width * grid.size))
        painted = np.concatenate([_copies(cover(shape), *where) for shape, *where in members])
        spines = [_copies(spine(shape, tolerance), *where) for shape, *where in members if pens.ink(like) == LINE]
        # Growing each by a hair closes the cracks that rounding leaves between them.
        area = shapely.union_all(shapely.buffer(painted, 0.0005, join_style="mitre", mitre_limit=2))
        yield _painted(area, lines_in(np.concatenate([NO_LINES, *spines])), like, pens)


def _copies(area: Area, origins: Points, turns: Points) -> Lines:
    points = (origins[:, None] + turns[:, None] * as_points(shapely.get_coordinates(area))).ravel()
    copies: Lines = shapely.set_coordinates(np.full(len(origins), area), as_rows(points))
    return copies
