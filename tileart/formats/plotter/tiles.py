"""A grid's lines: each picture is worked out once, and then stamped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from tileart.drawing.areas import Area, painted_area, polygons, snap_to_grid
from tileart.drawing.pictures import Paint, Picture, Shape, StrokeOutline, TileGrid
from tileart.formats.plotter.lines import Lines, Numbers, lines_in, points_of, straight
from tileart.formats.plotter.pens import BARE, LINE, Pens, shapes_of
from tileart.geometry import paths
from tileart.geometry.arrays import Points

TOLERANCE = 0.015
"""How far, in millimetres, a flattened curve may stray."""
_SQUARE = shapely.box(0, 0, 1, 1)
_STEP = 2.0**-17
_INSIDE = shapely.box(_STEP / 64, _STEP / 64, 1 - _STEP / 64, 1 - _STEP / 64)


@dataclass(frozen=True, eq=False)
class Stamp:
    """A picture as it finally shows, in the unit square."""

    areas: dict[int, Area]
    """By ink."""
    borders: Lines
    """Between those areas, and so none along the square's sides."""
    centres: list[tuple[int, Lines]]
    """Thin strokes, with their pens."""

    def ink_at(self, points: Points) -> Numbers:
        inks = np.full(len(points), BARE)
        for ink, area in self.areas.items():
            inks[shapely.intersects_xy(area, points.real, points.imag)] = ink
        return inks


def spine(shape: Shape, tolerance: float) -> Area:
    """The line that a stroke follows."""
    lines = []
    for part in paths.subpaths(shape.path):
        line = paths.flattened(part, tolerance)
        line += line[:1] if part[-1] == paths.CLOSE else []
        if len(set(line)) > 1:
            lines.append(line)
        elif shape.paint.cap == "round":  # a dot
            (x, y), reach = line[0], shape.paint.width / 4
            lines.append([(x - reach, y), (x + reach, y)])
    return shapely.MultiLineString(lines)


def stamp_of(picture: Picture, size: float, pens: Pens) -> Stamp:
    # A detail that is smaller than the pen's tip would only blot.
    details = set(picture.details)
    shapes = [shape for shape in shapes_of(picture) if shape not in details or _extent(shape) * size > pens.width]
    drawn = [(_as_plotted(shape, size, pens), shape in details) for shape in shapes]
    shapes, details = [shape for shape, _ in drawn if shape.path], {shape for shape, inner in drawn if inner}
    tolerance = min(TOLERANCE / size, 0.01)
    inks = np.array([pens.ink(shape, size) for shape in shapes])
    painted = np.array([painted_area(shape, tolerance, picture.shape) for shape in shapes], dtype=object)
    # Details are drawn for large tiles. On small ones, most of their points add nothing.
    inner = np.array([shape in details for shape in shapes])
    painted[inner] = shapely.simplify(painted[inner], tolerance)
    strips = {
        n: line
        for n, shape in enumerate(shapes)
        if inks[n] > BARE and (line := _side_strip(shape, painted[n], pens.width / size)) is not None
    }
    inks[list(strips)] = LINE
    tree, centres = shapely.STRtree(painted), []
    shown: dict[int, list[Area]] = {}
    for depth, (shape, ink) in enumerate(zip(shapes, inks.tolist(), strict=True)):
        if ink == BARE:
            continue
        above = tree.query(painted[depth], predicate="intersects")
        above = above[(above > depth) & (inks[above] != ink)]
        hidden = shapely.union_all(painted[above])
        shown.setdefault(ink, []).extend(polygons(shapely.difference(painted[depth], hidden)))
        if ink == LINE:
            line = shapely.transform(
                strips[depth] if depth in strips else spine(shape, tolerance), lambda xy: np.round(xy, 9)
            )
            centres.append((pens.number(shape), lines_in(shapely.difference(line.intersection(_SQUARE), hidden))))
    areas = {ink: snap_to_grid(shapely.union_all(parts).intersection(_SQUARE), _STEP) for ink, parts in shown.items()}
    areas = {ink: area for ink, area in areas.items() if not area.is_empty}
    shapely.prepare(list(areas.values()))
    # A coarser step makes one line of the two that neighbouring areas have.
    rims = shapely.union_all([area.boundary for area in areas.values()], grid_size=8 * _STEP)
    inner = lines_in(shapely.intersection(shapely.set_precision(rims, 0), _INSIDE))
    return Stamp(areas, lines_in(shapely.line_merge(shapely.MultiLineString(list(inner)))), centres)


def _as_plotted(shape: Shape, size: float, pens: Pens) -> Shape:
    """The outline of a stroke that is as thin as a pen is plotted as that stroke."""
    if not isinstance(shape, StrokeOutline):
        return shape
    stroke = Shape(shape.centre, Paint(shape.paint.colour, shape.width, "round"))
    return stroke if not shape.width or pens.ink(stroke, size) == LINE else shape


def _extent(shape: Shape) -> float:
    box = paths.bounds(shape.path or paths.polyline((0, 0)))
    return max(box.width, box.height) + shape.paint.width


def _side_strip(shape: Shape, area: Area, pen_width: float) -> Area | None:
    """A thin fill along the square's sides is this tile's half of a stroke there. This gives that stroke's middle."""
    depth = min(pen_width, 0.36)
    if shape.paint.width or area.intersects(shapely.box(depth, depth, 1 - depth, 1 - depth)):
        return None
    sides = straight(np.array([0, 1, 1 + 1j, 1j]), np.array([1, 1 + 1j, 1j, 0]))
    touching = shapely.transform(area, lambda xy: np.round(xy, 9)).buffer(0)
    contacts = lines_in(shapely.line_merge(shapely.intersection(sides, touching)))
    long = contacts[shapely.length(contacts) > 2 * depth]
    # What is left in the corners only rounds off the neighbours' strokes.
    corners = shapely.multipoints([(0, 0), (1, 0), (1, 1), (0, 1)])
    return shapely.MultiLineString(list(long)) if all(part.intersects(corners) for part in polygons(touching)) else None


def borders_between(grid: TileGrid, stamps: Sequence[Stamp]) -> Iterator[Lines]:
    """The stretches of the cells' sides that have different inks on either hand."""
    ends = np.concatenate([[0j, 1 + 1j], *(points_of(stamp.borders)[0] for stamp in stamps)])
    depth = min(0.002 / grid.size, 0.001)
    # Level sides have cells above and below. Upright ones are the same, with x and y exchanged.
    for along, across, cells in ((1 + 0j, 1j, grid.cells), (1j, 1 + 0j, grid.cells.T)):
        stops = np.unique((ends / along).real[np.abs((ends / across).real - 0.5) > 0.5 - _STEP])
        stops = stops[np.append(True, np.diff(stops) > 0.004 / grid.size)]
        stops[-1] = 1
        middles = (stops[1:] + stops[:-1]) / 2 * along
        absent = np.full(len(middles), LINE - 1)
        near, far = (
            np.array([s.ink_at(middles + way * across) if s else absent for s in (*stamps, None)], dtype=np.int16)
            for way in (depth, 1 - depth)
        )
        padded = np.pad(cells, ((1, 1), (0, 0)), constant_values=-1)
        starts, finishes = [], []
        for row in range(len(cells) + 1):
            before, after = far[padded[row]].ravel(), near[padded[row + 1]].ravel()
            pairs = np.where(before == after, 0, (before.astype(int) + 3) * 1000 + after)
            changes = np.flatnonzero(np.diff(pairs, prepend=0, append=0))
            cell, stop = np.divmod(changes, len(middles))
            at = complex(*grid.at) + ((cell + stops[stop]) * along + row * across) * grid.size
            starts.append(at[:-1][pairs[changes[:-1]] != 0])
            finishes.append(at[1:][pairs[changes[:-1]] != 0])
        yield straight(np.concatenate(starts), np.concatenate(finishes))
