"""Pages redrawn for a pen plotter. Shapely is slow to import, so this is imported where it is used."""

from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.pages import Layer, Page
from tileart.drawing.pictures import Paint, Shape, Swollen, TileGrid
from tileart.formats.base import Plotter
from tileart.formats.limits import require_few_hatch_lines
from tileart.formats.plotter.along import faces_of, followed_bands, passes
from tileart.formats.plotter.centres import centre_lines
from tileart.formats.plotter.hatching import hatched
from tileart.formats.plotter.lines import NO_LINES, Lines, noded, points_of, segments_of
from tileart.formats.plotter.pens import BARE, choose_pens
from tileart.formats.plotter.repeats import once
from tileart.formats.plotter.route import joined, ordered
from tileart.formats.plotter.scene import Scene, scene_of
from tileart.geometry import paths
from tileart.geometry.arrays import as_points
from tileart.runtime.feedback import note, progress

_BESIDE = 0.005
_LIFT, _FASTER_IN_THE_AIR = 0.3, 3
"""Guesses: the seconds that it takes to raise and lower the pen, and how much faster it moves when up."""
_PATHS_PER_SHAPE = 200


@lru_cache(maxsize=1)
def plotted(page: Page, plotter: Plotter) -> Page:
    """What shows on the page as strokes alone, in a numbered layer for each pen."""
    require_few_hatch_lines(page.media, plotter)
    progress("finding lines")
    pens = choose_pens(page, plotter)
    # Swelling lines are drawn along their own course, unless something is painted over them.
    swollen = _uncovered(page)
    apart = set(map(id, swollen))
    scene = scene_of(replace(page, items=tuple(item for item in page.items if id(item) not in apart)), pens)
    borders = noded(scene.borders)
    outlined, centres = _outlining_pens(scene, borders), centre_lines(scene, plotter.pen)
    segments = segments_of(borders)[:2]
    layers: list[Layer] = []
    faces, effort = cache(partial(faces_of, scene, borders)), np.zeros(3)
    for pen, colour in enumerate(pens.colours, start=1):
        progress("ordering lines", (pen - 1) / len(pens.colours))
        lines = [once(np.concatenate([borders[outlined == pen], centres.get(pen, NO_LINES)]))]
        if plotter.hatch and pen in scene.filled:
            along, followed = followed_bands(faces(), pen, plotter)
            lines += [along, hatched(scene, segments, pen, plotter, followed)]
        lines += [passes(shape, plotter.pen) for shape in swollen if pens.number(shape) == pen]
        if route := _route(np.concatenate(lines), plotter):
            effort += _effort(route)
            paint = Paint(colour, plotter.pen, "round")
            runs = (route[first : first + _PATHS_PER_SHAPE] for first in range(0, len(route), _PATHS_PER_SHAPE))
            shapes = tuple(Shape(tuple(segment for path in run for segment in path), paint) for run in runs)
            # vpype and AxiDraw both take the number that starts a layer's name.
            layers.append(Layer(f"{len(layers) + 1} {colour}", "ink", shapes))
    note(_estimate(effort, len(layers), plotter))
    return replace(page, items=tuple(layers), background=None)


def _uncovered(page: Page) -> list[Swollen]:
    """The swelling lines after the last grid or backing, over which there can be only words and marks."""
    found: list[Swollen] = []
    for item in page.items:
        is_backing = isinstance(item, Shape) and not item.paint.width and item.paint.colour == page.background
        if isinstance(item, Swollen):
            found.append(item)
        elif is_backing or isinstance(item, TileGrid):
            found.clear()
    return found


def _effort(route: list[paths.Path]) -> NDArray[np.float64]:
    """The lengths with the pen down and up, and the number of strokes."""
    points = as_points(np.array([segment[1][0] for path in route for segment in path]))
    steps, lifts = np.abs(np.diff(points, prepend=0)), np.cumsum([0, *map(len, route[:-1])])
    return np.array([steps.sum() - steps[lifts].sum(), steps[lifts].sum(), len(route)])


def _estimate(effort: NDArray[np.float64], pens: int, plotter: Plotter) -> str:
    down, up, strokes = effort
    minutes = max(round((down / plotter.speed + up / (_FASTER_IN_THE_AIR * plotter.speed) + strokes * _LIFT) / 60), 1)
    time = f"{minutes // 60} h {minutes % 60} min" if minutes >= 60 else f"{minutes} min"
    drawn = f"{down / 1000:.1f} m of line in {strokes:,.0f} strokes with {pens} {'pen' if pens == 1 else 'pens'}"
    return f"the plot has {drawn}, and will take about {time} at {plotter.speed:g} mm/s"


def _outlining_pens(scene: Scene, borders: Lines) -> Lines:
    """Each border is drawn once, by the stronger of the pens beside it, and not at all if both sides are alike."""
    starts, ends, owners = segments_of(borders)
    lengths = np.abs(ends - starts)
    longest = np.lexsort((lengths, owners))[np.cumsum(np.bincount(owners)) - 1]
    middles, aside = (starts + ends)[longest] / 2, (ends - starts)[longest] / lengths[longest] * 1j * _BESIDE
    left, right = scene.ink_at(middles + aside), scene.ink_at(middles - aside)
    return np.where((left != right) & (np.minimum(left, right) >= BARE), np.maximum(left, right), BARE)


def _route(lines: Lines, plotter: Plotter) -> list[paths.Path]:
    whole = joined(lines)
    # Specks are what rounding leaves where shapes almost meet.
    whole = shapely.simplify(whole[shapely.length(whole) > min(plotter.pen, 0.3) / 3], 0.004, preserve_topology=False)
    whole = whole[shapely.length(whole) > 0]
    points, owners = points_of(whole)
    xy, stops = list(zip(points.real.tolist(), points.imag.tolist(), strict=True)), np.cumsum(np.bincount(owners))
    firsts, lasts = [0, *stops[:-1].tolist()], stops.tolist()
    return [paths.polyline(*xy[firsts[n] : lasts[n]][:: -1 if back else 1]) for n, back in ordered(whole)]
