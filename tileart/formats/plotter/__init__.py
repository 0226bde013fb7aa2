"""Pages redrawn for a pen plotter. Shapely is slow to import, so this is imported where it is used."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.pages import Layer, Page
from tileart.drawing.pictures import Paint, Shape, TileGrid, VariableWidthLines
from tileart.formats.base import Plotter
from tileart.formats.limits import require_few_hatch_lines, require_few_plotted_points
from tileart.formats.plotter.bands import bands_among, followed
from tileart.formats.plotter.hatching import outside
from tileart.formats.plotter.lines import NO_LINES, Lines
from tileart.formats.plotter.passes import passes
from tileart.formats.plotter.pens import Pens, choose_pens
from tileart.formats.plotter.route import finished, joined, ordered
from tileart.formats.plotter.scene import scenery_of
from tileart.formats.plotter.strokes import Drawn, Strokes, together
from tileart.formats.plotter.tracing import Traced, traced
from tileart.formats.plotter.windows import margin, windows_of
from tileart.runtime.feedback import note, progress

_LIFT, _FASTER_IN_THE_AIR = 0.3, 3
"""Guesses: the seconds that it takes to raise and lower the pen, and how much faster it moves when up."""


@lru_cache(maxsize=1)
def plotted(page: Page, plotter: Plotter) -> Page:
    """What shows on the page as strokes alone, in a numbered layer for each pen."""
    require_few_hatch_lines(page.media, plotter)
    pens = choose_pens(page, plotter)
    # Swelling lines are drawn along their own course, unless something is painted over them.
    swollen = _uncovered(page)
    apart = set(map(id, swollen))
    work = _by_pen(replace(page, items=tuple(item for item in page.items if id(item) not in apart)), pens, plotter)
    layers: list[Layer] = []
    effort = np.zeros(3)
    for pen, colour in enumerate(pens.colours, start=1):
        swelling = [passes(shape, plotter.pen) for shape in swollen if pens.number(shape) == pen]
        route = ordered(_strokes(work.pop(pen, []), swelling, plotter))
        if len(route.counts):
            effort += _effort(route)
            # vpype and AxiDraw both take the number that starts a layer's name.
            layers.append(
                Layer(f"{len(layers) + 1} {colour}", "ink", Drawn(route, Paint(colour, plotter.pen, "round")))
            )
    note(_estimate(effort, len(layers), plotter))
    return replace(page, items=tuple(layers), background=None)


def _by_pen(page: Page, pens: Pens, plotter: Plotter) -> dict[int, list[Traced]]:
    scenery, whole = scenery_of(page, pens), page.media.inset(-margin(plotter))
    require_few_plotted_points(scenery.points_in(whole))
    every, work = list(windows_of(whole, scenery.points_in, plotter)), defaultdict(list)
    for done, window in enumerate(every):
        progress("finding lines", done / len(every))
        for pen, found in traced(scenery.within(window.inset(-margin(plotter))), window, plotter):
            work[pen].append(found)
    return work


def _strokes(work: Sequence[Traced], swelling: Sequence[Lines], plotter: Plotter) -> Strokes:
    """One pen's work from all of the windows, with what they cut apart joined again."""
    whole, cut = bands_among([part.areas for part in work])
    rules = outside(np.concatenate([whole, cut]), np.concatenate([NO_LINES, *(part.rules for part in work)]))
    done, loose = [part.lines.finished for part in work], [*(part.lines.loose for part in work), rules, *swelling]
    for lines in followed(whole, cut, plotter):
        is_closed = shapely.is_closed(lines)
        done.append(finished(lines[is_closed], plotter))
        loose.append(lines[~is_closed])
    progress("joining lines")
    return together([*done, finished(joined(np.concatenate(loose)), plotter)])


def _uncovered(page: Page) -> list[VariableWidthLines]:
    """The swelling lines after the last grid or backing, over which there can be only words and marks."""
    found: list[VariableWidthLines] = []
    for item in page.items:
        is_backing = isinstance(item, Shape) and not item.paint.width and item.paint.colour == page.background
        if isinstance(item, VariableWidthLines):
            found.append(item)
        elif is_backing or isinstance(item, TileGrid):
            found.clear()
    return found


def _effort(route: Strokes) -> NDArray[np.float64]:
    """The lengths with the pen down and up, and the number of strokes."""
    steps, lifts = np.abs(np.diff(route.points, prepend=0)), route.ends[::2]
    return np.array([steps.sum() - steps[lifts].sum(), steps[lifts].sum(), len(lifts)])


def _estimate(effort: NDArray[np.float64], pens: int, plotter: Plotter) -> str:
    down, up, strokes = effort
    minutes = max(round((down / plotter.speed + up / (_FASTER_IN_THE_AIR * plotter.speed) + strokes * _LIFT) / 60), 1)
    time = f"{minutes // 60} h {minutes % 60} min" if minutes >= 60 else f"{minutes} min"
    drawn = f"{down / 1000:.1f} m of line in {strokes:,.0f} strokes with {pens} {'pen' if pens == 1 else 'pens'}"
    return f"the plot has {drawn}, and will take about {time} at {plotter.speed:g} mm/s"
