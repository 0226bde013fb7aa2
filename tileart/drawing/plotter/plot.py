"""A whole page as each pen's strokes. The package's docstring lists the steps."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from numbers import Real

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.colours import Colour
from tileart.drawing.groups import Clipped
from tileart.drawing.overprinting import impressions
from tileart.drawing.pages import Layer, Page
from tileart.drawing.pictures import Paint, Shape, TileGrid, VariableWidthLines
from tileart.drawing.plotter import MAX_PENS, USUAL_HATCH, Plotter, require_few_hatch_lines, require_few_plotted_points
from tileart.drawing.plotter.bands import AreasInWindow, areas_in_window, fill_bands, find_bands
from tileart.drawing.plotter.dots import fill_dots, find_dots
from tileart.drawing.plotter.hatching import hatch, lines_outside
from tileart.drawing.plotter.outlines import outlines_by_pen
from tileart.drawing.plotter.passes import passes_along
from tileart.drawing.plotter.pens import choose_pens
from tileart.drawing.plotter.route import end_at_edge, finish_lines, merge_lines, sort_strokes
from tileart.drawing.plotter.strokes import PenStrokes, StrokeShapes, concatenate_strokes
from tileart.drawing.plotter.windows import margin_of, split_into_windows
from tileart.drawing.plotter.writing import WritingCanvas
from tileart.drawing.polylines import Lines, clip_lines, concatenate, segments_of
from tileart.drawing.visible import VisibleCanvas
from tileart.drawing.visible.inking import InkRules
from tileart.drawing.visible.scene import Scene
from tileart.geometry.arrays import as_rows
from tileart.geometry.boxes import Box
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note, progress

_FINEST_PEN = 0.01
_WIDEST_PEN = 100
_SECONDS_TO_LIFT = 0.3
"""A guess at the time that it takes to raise the pen and lower it again."""
_FASTER_IN_THE_AIR = 3
"""A guess at how many times faster the pen moves when it is up."""


@dataclass
class _PenWork:
    """What one pen is to draw, gathered from window after window."""

    finished: list[PenStrokes] = field(default_factory=list)
    loose: list[Lines] = field(default_factory=list)
    """Lines that may yet be joined to others, such as those that end at a window's edge."""
    hatching: list[Lines] = field(default_factory=list)
    """It covers all the pen's areas, since which of them are bands is known only once they are whole."""
    areas: list[AreasInWindow] = field(default_factory=list)


@lru_cache(maxsize=1)  # several formats may show one plot
def plot_page(page: Page, plotter: Plotter) -> Page:
    """Redraw a page as strokes alone, in a numbered layer for each pen, and report how long it will take to plot."""
    routes = strokes_by_pen(page, plotter)
    layers = []
    for number, (colour, strokes) in enumerate(routes.items(), start=1):
        # vpype and AxiDraw both take the number that starts a layer's name.
        layers.append(Layer(f"{number} {colour}", "ink", StrokeShapes(strokes, Paint(colour, plotter.pen, "round"))))
    note(_describe_plot(list(routes.values()), plotter))
    return replace(page, items=tuple(layers), background=None)


def strokes_by_pen(page: Page, plotter: Plotter) -> dict[Colour, PenStrokes]:
    """The strokes of each pen that has any, in the order in which to draw them. The faintest pen comes first."""
    require_few_hatch_lines(page.media, plotter)
    passes = impressions(page)
    all_items = tuple(item for impression in passes for item in impression.items)
    colours, inking = choose_pens(replace(page, items=all_items), plotter)
    strokes: dict[Colour, list[PenStrokes]] = {colour: [] for colour in colours}
    for impression in passes:
        work = _find_work(impression, inking, plotter)
        for pen, colour in enumerate(colours, start=1):
            strokes[colour].append(_finish_work(work.pop(pen, _PenWork()), plotter))
    routes = {colour: concatenate_strokes(parts) for colour, parts in strokes.items()}
    return {colour: sort_strokes(route) for colour, route in routes.items() if len(route.counts)}


def _find_work(page: Page, inking: InkRules, plotter: Plotter) -> dict[int, _PenWork]:
    """What each pen is to draw of a page that is all opaque."""
    page = replace(page, items=WritingCanvas(inking).record(page.items))
    page, swelling = _set_swelling_lines_apart(page)
    work: dict[int, _PenWork] = defaultdict(_PenWork)

    canvas = VisibleCanvas(page, inking)
    margin = margin_of(plotter)
    whole = page.media.inset(-margin)
    require_few_plotted_points(canvas.points_in(whole))
    windows = split_into_windows(whole, canvas.points_in, plotter)
    for done, window in enumerate(windows):
        progress("finding lines", done / len(windows))
        _add_window(work, canvas.scene_in(window.inset(-margin)), window, plotter)
    for lines in swelling:
        work[inking.ink_of(lines.paint)].loose.append(passes_along(lines, plotter.pen))
    return work


def strokes_as_arrays(page: Page, pen: float) -> dict[Colour, list[NDArray[np.float64]]]:
    """Each pen's strokes as rows of x and y, with the usual hatching and as many pens as the colours need."""
    if not (isinstance(pen, Real) and _FINEST_PEN <= pen <= _WIDEST_PEN):
        remedy = f"Give it in millimetres, as a number from {_FINEST_PEN:g} to {_WIDEST_PEN:g}."
        raise ConfigError(f"{pen!r} is not the width of a pen", remedy)
    routes = strokes_by_pen(page, Plotter(pen, USUAL_HATCH * pen, MAX_PENS))
    return {colour: [as_rows(points) for points in strokes.split()] for colour, strokes in routes.items()}


def _add_window(work: dict[int, _PenWork], scene: Scene, window: Box, plotter: Plotter) -> None:
    """Add what each pen draws within a window. The scene reaches a little past it."""
    borders = scene.borders()
    for pen, outlines in outlines_by_pen(scene, borders, plotter.pen).items():
        lines = merge_lines(clip_lines(outlines, window), window)
        is_loose = end_at_edge(lines, window)
        work[pen].finished.append(finish_lines(lines[~is_loose], plotter.pen))
        work[pen].loose.append(lines[is_loose])
    if plotter.hatch:
        segments = segments_of(borders)
        for pen, polygons in scene.areas().items():
            work[pen].hatching.append(clip_lines(hatch(scene, segments, pen, plotter), window))
            work[pen].areas.append(areas_in_window(polygons, window))


def _finish_work(work: _PenWork, plotter: Plotter) -> PenStrokes:
    """Fill a pen's bands and dots, and join again what the windows cut apart."""
    bands = find_bands(work.areas, plotter.pen)
    whole = concatenate([window.whole for window in work.areas])
    dots = find_dots(whole, concatenate([window.cut for window in work.areas]), plotter.pen)
    work.loose.append(lines_outside(concatenate(work.hatching), concatenate([bands.whole, bands.cut, dots])))
    work.finished.append(finish_lines(fill_dots(dots, plotter.pen), plotter.pen))
    for lines in fill_bands(bands, plotter):
        is_closed = shapely.is_closed(lines)
        work.finished.append(finish_lines(lines[is_closed], plotter.pen))
        work.loose.append(lines[~is_closed])
    progress("joining lines")
    rejoined = finish_lines(merge_lines(concatenate(work.loose)), plotter.pen)
    return concatenate_strokes([*work.finished, rejoined])


def _set_swelling_lines_apart(page: Page) -> tuple[Page, list[VariableWidthLines]]:
    """The page without the swelling lines that can be drawn along their own course, and those lines."""
    finder = _SwellingLineFinder()
    finder.background = page.background
    finder.draw_items(page.items)
    uncovered = {id(lines) for lines in finder.uncovered}
    others = tuple(item for item in page.items if id(item) not in uncovered)
    return replace(page, items=others), finder.uncovered


class _SwellingLineFinder(RecordingCanvas):
    """Finds the swelling lines after the last grid or backing, over which there can be only words and marks."""

    def __init__(self) -> None:
        super().__init__()
        self.uncovered: list[VariableWidthLines] = []

    def draw_variable_lines(self, lines: VariableWidthLines) -> None:
        self.uncovered.append(lines)

    def draw_clipped(self, group: Clipped) -> None:
        """Lines that are cut to an outline are drawn as areas."""

    def draw_tiles(self, grid: TileGrid) -> None:
        self.uncovered.clear()

    def draw_shape(self, shape: Shape) -> None:
        is_backing = not shape.paint.width and shape.paint.colour == self.background
        if is_backing:
            self.uncovered.clear()


def _describe_plot(routes: Iterable[PenStrokes], plotter: Plotter) -> str:
    """Say how much there is to draw, and about how long it will take."""
    pens = strokes = 0
    length_down = length_up = 0.0
    for route in routes:
        steps = np.abs(np.diff(route.points, prepend=0))
        steps_through_the_air = steps[route.end_indices[::2]].sum()
        length_up += steps_through_the_air
        length_down += steps.sum() - steps_through_the_air
        strokes += len(route.counts)
        pens += 1
    seconds = (length_down + length_up / _FASTER_IN_THE_AIR) / plotter.speed + strokes * _SECONDS_TO_LIFT
    hours, minutes = divmod(max(round(seconds / 60), 1), 60)
    time = f"{hours} h {minutes} min" if hours else f"{minutes} min"
    amount = f"{length_down / 1000:.1f} m of line in {strokes:,} strokes with {pens} {'pen' if pens == 1 else 'pens'}"
    return f"the plot has {amount}, and will take about {time} at {plotter.speed:g} mm/s"
