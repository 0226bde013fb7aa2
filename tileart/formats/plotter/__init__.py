"""Pages redrawn for a pen plotter. Shapely is slow to import, so this is imported where it is used."""

from dataclasses import replace

import numpy as np
import shapely

from tileart.drawing import paths
from tileart.drawing.model import Layer, Page, Paint, Shape
from tileart.feedback import progress
from tileart.formats.base import Plotter
from tileart.formats.limits import require_few_hatch_lines
from tileart.formats.plotter.centres import centre_lines
from tileart.formats.plotter.hatching import hatched
from tileart.formats.plotter.lines import Lines, noded, points_of, segments_of
from tileart.formats.plotter.pens import BARE, choose_pens
from tileart.formats.plotter.route import joined, ordered
from tileart.formats.plotter.scene import Scene, scene_of

_BESIDE = 0.005
_PATHS_PER_SHAPE = 200


def plotted(page: Page, plotter: Plotter) -> Page:
    """What shows on the page as strokes alone, in a numbered layer for each pen."""
    require_few_hatch_lines(page.media, plotter)
    progress("finding lines")
    pens = choose_pens(page, plotter)
    scene = scene_of(page, pens)
    borders = noded(scene.borders)
    outlined, centres = _outlining_pens(scene, borders), centre_lines(scene, plotter.pen)
    segments = segments_of(borders)[:2]
    layers: list[Layer] = []
    for pen, colour in enumerate(pens.colours, start=1):
        progress("ordering lines", (pen - 1) / len(pens.colours))
        lines = [borders[outlined == pen], *([centres[pen]] if pen in centres else [])]
        if plotter.hatch and pen in scene.filled:
            lines.append(hatched(scene, segments, pen, plotter))
        if route := _route(np.concatenate(lines), plotter):
            paint = Paint(colour, plotter.pen, "round")
            runs = (route[first : first + _PATHS_PER_SHAPE] for first in range(0, len(route), _PATHS_PER_SHAPE))
            shapes = tuple(Shape(tuple(segment for path in run for segment in path), paint) for run in runs)
            # vpype and AxiDraw both take the number that starts a layer's name.
            layers.append(Layer(f"{len(layers) + 1} {colour}", "ink", shapes))
    return replace(page, items=tuple(layers), background=None)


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
