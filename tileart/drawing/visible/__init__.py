"""What finally shows on a page, as geometry: each ink's area, less whatever later paint covers.

A printer paints one shape over another. A pen, a blade or a screen cannot, so the plotter, DXF, separations and
`Page.areas` all read the page through `VisibleCanvas`. It works in three steps.

1. An `InkRules` gives each colour a number, its *ink*. The paper's colour has none, and is bare. For a plotter it also
   says which strokes are thin enough to be kept as *centre lines* and not as areas.
2. Each item that is drawn becomes *coats* of paint (`coats.py`). A grid's pictures are worked out once each
   (`tiles.py`, `motifs.py`) and copied to their cells (`grids.py`), which is where the speed comes from.
3. A `Scene` is the stack of coats within one window of the page, and says what shows there (`scene.py`). A large page
   can be taken a window at a time, since a grid is copied only to the cells that a window holds. A reader that can
   copy its own results may first take out the cells that are mere `Repeat`s (`repeats.py`).

This package imports Shapely, so import it where it is used.
"""

from collections.abc import Iterable
from functools import cache, partial

import shapely

from tileart.drawing.areas import fill_area
from tileart.drawing.colours import WHITE, Colour
from tileart.drawing.groups import Clipped
from tileart.drawing.inventory import segments_on
from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import TileGrid
from tileart.drawing.visible.clipping import ClippedSource
from tileart.drawing.visible.coats import CoatCanvas, CoatSource
from tileart.drawing.visible.grids import BoxedGrid, LayeredGrid
from tileart.drawing.visible.inking import InkRules, count_colours
from tileart.drawing.visible.motifs import Flattener
from tileart.drawing.visible.repeats import Repeat, take_repeats
from tileart.drawing.visible.scene import RUN_ON, Scene
from tileart.geometry.boxes import Box
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import progress

MAX_SEGMENTS = 1_000_000
"""The most lines and curves on a page whose areas are all held at once."""


class VisibleCanvas(CoatCanvas):
    """Collects the geometry of a page, and gives the scene in any window of it."""

    def __init__(self, page: Page, inking: InkRules) -> None:
        super().__init__(inking)
        self._media = page.media
        self._sources: list[CoatSource] = []
        self._flattener_for = cache(partial(Flattener, inking))
        # The background stands for the paper, so it is not painted.
        self.background = page.background
        self.draw_items(page.items)

    def draw_items(self, items: Iterable[Item]) -> None:
        for item in items:
            progress("tracing shapes")
            item.draw(self)
            self._sources += self.take_coats()

    def draw_tiles(self, grid: TileGrid) -> None:
        if grid.is_boxed:
            flattener = self._flattener_for(grid.size)
            flattener.flatten(picture for picture, _ in grid.cells_by_picture())
            self._sources.append(BoxedGrid(grid, grid, flattener))
        else:
            self._sources.append(LayeredGrid(grid, self.inking, self.background))

    def draw_clipped(self, group: Clipped) -> None:
        first = len(self._sources)
        self.draw_items(group.items)
        clip = fill_area(group.outline, self.tolerance)
        self._sources[first:] = [ClippedSource(source, clip) for source in self._sources[first:]]

    def take_repeats(self) -> list[Repeat]:
        """Take out of the scenes all that can be drawn by copying a motif, and return that."""
        repeats = []
        for index, source in enumerate(self._sources):
            if isinstance(source, BoxedGrid):
                others = [other.cover for other in self._sources if other is not source]
                self._sources[index], taken = take_repeats(source, others, self._media)
                repeats += taken
        return repeats

    def points_in(self, window: Box) -> int:
        """About how many points the scene in this window has."""
        return sum(source.points_in(window) for source in self._sources)

    def scene_in(self, window: Box) -> Scene:
        """The scene in the part of the window that is on the page."""
        left = max(window.left, self._media.left)
        top = max(window.top, self._media.top)
        right = min(window.right, self._media.right)
        bottom = min(window.bottom, self._media.bottom)
        coats = [coat for source in self._sources for coat in source.coats_in(window.inset(-RUN_ON))]
        return Scene(coats, Box(left, top, right - left, bottom - top))


def require_few_segments(page: Page, remedy: str, setting: tuple[str, ...] = ()) -> None:
    """Refuse a page that is too intricate for `visible_areas`."""
    segments = segments_on(page)
    if segments > MAX_SEGMENTS:
        cause = f"the page has {segments:,} lines and curves to merge, past the limit of {MAX_SEGMENTS:,}"
        raise ConfigError(cause, remedy, setting=setting)


def visible_areas(page: Page) -> dict[Colour, shapely.MultiPolygon]:
    """What shows of each colour on the page and its bleed, in the order of first use. The paper's is left out."""
    require_few_segments(page, "Use fewer cells, or a plainer style.")
    paper = page.background or WHITE
    colours = [colour for colour in count_colours(page) if colour != paper]
    inking = InkRules({colour: ink for ink, colour in enumerate(colours, start=1)})
    areas = VisibleCanvas(page, inking).scene_in(page.media).areas()
    return {colours[ink - 1]: shapely.MultiPolygon(areas[ink].tolist()) for ink in sorted(areas)}
