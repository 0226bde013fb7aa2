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
from tileart.drawing.plotter.bands import are_bands, fill_bands
from tileart.drawing.plotter.dots import fill_dots, is_dot
from tileart.drawing.plotter.hatching import hatch
from tileart.drawing.plotter.joining import finish_lines, join_in_window, merge_lines
from tileart.drawing.plotter.ordering import sort_strokes
from tileart.drawing.plotter.outlines import outlines_by_pen
from tileart.drawing.plotter.passes import passes_along
from tileart.drawing.plotter.patches import OVERLAP, Patches, gather_areas
from tileart.drawing.plotter.pens import choose_pens
from tileart.drawing.plotter.stamps import Stamp, make_stamp
from tileart.drawing.plotter.strokes import PenStrokes, concatenate_strokes
from tileart.drawing.plotter.windows import margin_of, split_into_windows
from tileart.drawing.plotter.writing import WritingCanvas
from tileart.drawing.polylines import Lines, clip_lines, clip_polygons, concatenate, merge_polygons
from tileart.drawing.visible import VisibleCanvas
from tileart.drawing.visible.inking import InkRules
from tileart.drawing.visible.repeats import Repeat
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
    patches: list[Patches] = field(default_factory=list)


@lru_cache(maxsize=1)  # several formats may show one plot
def plot_page(page: Page, plotter: Plotter) -> Page:
    """Redraw a page as strokes alone, in a numbered layer for each pen, and report how long it will take to plot."""
    routes = strokes_by_pen(page, plotter)
    layers = []
    for number, (colour, strokes) in enumerate(routes.items(), start=1):
        paint = Paint(colour, plotter.pen, "round")
        # vpype and AxiDraw both take the number that starts a layer's name.
        layers.append(Layer(f"{number} {colour}", "ink", strokes.as_shapes(paint)))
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
            strokes[colour].append(_finish_work(work.pop(pen, _PenWork()), pen, plotter))
    routes = {colour: concatenate_strokes(parts) for colour, parts in strokes.items()}
    return sort_strokes({colour: route for colour, route in routes.items() if len(route.counts)})


def _find_work(page: Page, inking: InkRules, plotter: Plotter) -> dict[int, _PenWork]:
    """What each pen is to draw of a page that is all opaque."""
    page = replace(page, items=WritingCanvas(inking).record(page.items))
    page, swelling = _set_swelling_lines_apart(page)
    work: dict[int, _PenWork] = defaultdict(_PenWork)

    canvas = VisibleCanvas(page, inking)
    margin = margin_of(plotter)
    whole = page.media.inset(-margin)
    require_few_plotted_points(canvas.points_in(whole))
    stamps = _make_stamps(canvas.take_repeats(), plotter)
    for stamp in stamps:
        for pen in stamp.finished:
            work[pen].finished.append(stamp.all_finished(pen))
        for pen in stamp.patches:
            work[pen].patches.append(stamp.all_patches(pen))

    def points_in(window: Box) -> int:
        return canvas.points_in(window) + sum(stamp.loose_points_in(window) for stamp in stamps)

    windows = split_into_windows(whole, points_in, plotter)
    for done, window in enumerate(windows):
        progress("finding lines", done / len(windows))
        _add_window(work, canvas.scene_in(window.inset(-margin)), stamps, window, plotter)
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


def _make_stamps(repeats: list[Repeat], plotter: Plotter) -> list[Stamp]:
    stamps = []
    for done, repeat in enumerate(repeats):
        progress("plotting tiles", done / len(repeats))
        stamps.append(make_stamp(repeat, plotter))
    return stamps


def _add_window(work: dict[int, _PenWork], scene: Scene, stamps: list[Stamp], window: Box, plotter: Plotter) -> None:
    """Add what each pen draws within a window. The scene reaches a little past it."""
    outlines: dict[int, list[Lines]] = defaultdict(list)
    for lines_by_pen in (outlines_by_pen(scene, plotter.pen), *(stamp.loose_in(window) for stamp in stamps)):
        for pen, lines in lines_by_pen.items():
            outlines[pen].append(lines)
    for pen, parts in outlines.items():
        finished, loose = join_in_window(clip_lines(concatenate(parts), window), window, plotter.pen)
        work[pen].finished.append(finished)
        work[pen].loose.append(loose)
    if plotter.hatch:
        for pen, areas in scene.areas().items():
            polygons = clip_polygons(areas, window.inset(-OVERLAP))
            work[pen].patches.append(Patches(polygons, thick_parts=polygons))


def _finish_work(work: _PenWork, pen: int, plotter: Plotter) -> PenStrokes:
    """Fill a pen's areas, and join again what the windows cut apart."""
    if work.patches:
        _fill_areas(work, pen, plotter)
    progress("joining lines")
    rejoined = finish_lines(merge_lines(concatenate(work.loose)), plotter.pen)
    return concatenate_strokes([*work.finished, rejoined])


def _fill_areas(work: _PenWork, pen: int, plotter: Plotter) -> None:
    """Add the lines that fill a pen's areas: rings in bands, spirals in dots, and hatching in the rest."""
    areas = gather_areas(work.patches)
    polygons = areas.patches.polygons
    is_band = are_bands(areas, plotter.pen)
    in_dot = is_dot(areas.sizes, areas.perimeters, plotter.pen)
    work.finished.append(hatch(polygons[~is_band & ~in_dot], pen, plotter))
    dots = concatenate([polygons[in_dot & ~areas.is_cut], merge_polygons(polygons[in_dot & areas.is_cut])])
    work.finished.append(finish_lines(fill_dots(dots, plotter.pen), plotter.pen))
    for lines in fill_bands(areas, is_band, plotter):
        is_closed = shapely.is_closed(lines)
        work.finished.append(finish_lines(lines[is_closed], plotter.pen))
        work.loose.append(lines[~is_closed])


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
