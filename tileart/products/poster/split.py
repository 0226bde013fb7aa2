"""A poster spread, true to size, over pages that a home printer takes.

Each page is cut along its top and left, and laid over its neighbours. That hides their alignment marks.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeGuard

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.culling import cull, place_item
from tileart.drawing.fonts import Font
from tileart.drawing.pages import LEAST_TYPE, Item, Page, Text
from tileart.drawing.pictures import Bare, Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.geometry.units import PAPER_SIZES, show_mm
from tileart.products.base import Forecast
from tileart.products.poster.options import SplitOptions
from tileart.runtime.errors import ConfigError, about
from tileart.typeset.lines import depth, shrink_or_wrap
from tileart.typeset.paper import require_few_pages

_BAND = 5.0
"""Between the margin and the picture, for marks and the label."""
_LEAST_PICTURE = 50.0
_LEAST_MAP = 5.0
_RULE = Paint(BLACK, 0.15)
_STEPS = (
    "Print at 100%, not “fit to page”. The bar below must measure 50 mm.",
    "Cut each page along its dashed lines, at the top and left.",
    "In number order, lay each cut edge on its neighbour's arrow tips, and glue.",
)


@dataclass(frozen=True)
class _Spread:
    paper: Box
    frame: Box
    """Where the picture goes on each page."""
    overlap: float
    poster: Box

    def _count(self, length: float, room: float) -> int:
        return max(1, math.ceil((length - self.overlap) / (room - self.overlap) - 1e-9))

    @property
    def columns(self) -> int:
        return self._count(self.poster.width, self.frame.width)

    @property
    def rows(self) -> int:
        return self._count(self.poster.height, self.frame.height)

    def window(self, place: int) -> Box:
        """The part of the poster that a page shows."""
        row, column = divmod(place, self.columns)
        left, top = column * (self.frame.width - self.overlap), row * (self.frame.height - self.overlap)
        width, height = self.poster.width - left, self.poster.height - top
        return Box(left, top, min(self.frame.width, width), min(self.frame.height, height))

    def neighbours(self, place: int) -> dict[str, int]:
        row, column = divmod(place, self.columns)
        steps = {"above": (-1, 0), "left": (0, -1), "right": (0, 1), "below": (1, 0)}
        return {
            side: place + down * self.columns + right
            for side, (down, right) in steps.items()
            if 0 <= row + down < self.rows and 0 <= column + right < self.columns
        }


def split(posters: Sequence[Page], options: SplitOptions, font: Font) -> list[Page]:
    """For each poster, its pages in reading order and then their map."""
    spreads = [_spread(poster, options) for poster in posters]
    require_few_pages(sum(spread.rows * spread.columns + 1 for spread in spreads))
    pages: list[Page] = []
    with about("product", "font"):
        for number, (poster, spread) in enumerate(zip(posters, spreads, strict=True), start=1):
            name = f"Poster {number} · " if len(posters) > 1 else ""
            pages += [_page(poster, spread, place, name, font) for place in range(spread.rows * spread.columns)]
            pages.append(_map(poster, spread, name, font))
    return pages


def forecast_split(poster: Box, copies: int, options: SplitOptions) -> Forecast:
    spread = _spread(Page(poster.width, poster.height, ()), options)
    return Forecast(copies * (spread.rows * spread.columns + 1), spread.paper)


def _spread(poster: Page, options: SplitOptions) -> _Spread:
    """Upright pages, unless turning them takes fewer."""
    short, long = sorted(PAPER_SIZES[options.size] if isinstance(options.size, str) else options.size)
    room = short - 2 * (options.margin + _BAND)
    if room < _LEAST_PICTURE:
        cause = f"a margin of {show_mm(options.margin)} leaves too little of a page of {show_mm(short, long)}"
        raise ConfigError(cause, "Use a smaller margin or larger paper.", setting=("product", "split"))
    if options.overlap > room / 2:
        cause, remedy = "the overlap is over half of each page", f"Use at most {show_mm(room / 2)}."
        raise ConfigError(cause, remedy, setting=("product", "split", "overlap"))
    papers = Box(0, 0, short, long), Box(0, 0, long, short)
    spreads = (_Spread(paper, paper.inset(options.margin + _BAND), options.overlap, poster.media) for paper in papers)
    return min(spreads, key=lambda spread: spread.rows * spread.columns)


def _framed(items: list[Item], shown: Box, paper: Box) -> list[Item]:
    """White over whatever overhangs hides it in every program, as a clipping path would not."""
    hole = (shown.left, shown.top), (shown.left, shown.bottom), (shown.right, shown.bottom), (shown.right, shown.top)
    surround = Bare(paths.rectangle(paper.inset(-1)) + paths.polygon(*hole), Paint(WHITE))
    return [*items, surround]


def _is_cut_text(item: Item, window: Box) -> TypeGuard[Text]:
    return isinstance(item, Text) and not window.holds(item.ink)


def _page(poster: Page, spread: _Spread, place: int, name: str, font: Font) -> Page:
    window, frame, neighbours = spread.window(place), spread.frame, spread.neighbours(place)
    shown = Box(frame.left, frame.top, window.width, window.height)
    # Words that run on to the next page become shapes, so that no page has type beyond its edge.
    whole_items = (item.outline() if _is_cut_text(item, window) else item for item in poster.items)
    shift = frame.left - window.left, frame.top - window.top
    picture = [place_item(item, shift) for item in cull(whole_items, window)]
    row, column = divmod(place, spread.columns)
    words = [f"{name}Page {place + 1} of {spread.rows * spread.columns}", f"row {row + 1}, column {column + 1}"]
    words += [f"{side}: {other + 1}" for side, other in neighbours.items()]
    label = Text(" · ".join(words), (frame.left + 3, shown.bottom + 3.9), 2.8, font=font)
    if not label.fits(frame.width - 6):  # the map shows its neighbours too
        label = replace(label, text=" · ".join(words[:2]))
    label = label.within(frame.width - 6)
    marks = _marks(shown, spread.overlap, neighbours)
    items = (*_framed(picture, shown, spread.paper), *marks, label)
    return Page(spread.paper.width, spread.paper.height, items, poster.background)


def _marks(shown: Box, overlap: float, neighbours: dict[str, int]) -> Iterator[Shape]:
    # The top and bottom are the left and right with x and y exchanged.
    exchanged = Box(shown.top, shown.left, shown.height, shown.width)
    for box, before, after, swap in ((shown, "left", "right", False), (exchanged, "above", "below", True)):
        for path, paint in _side_marks(box, overlap, before in neighbours, after in neighbours):
            yield Shape(paths.mapped(path, _exchange) if swap else path, paint)


def _exchange(point: Point) -> Point:
    return point[1], point[0]


def _side_marks(box: Box, overlap: float, before: bool, after: bool) -> Iterator[tuple[Path, Paint]]:
    def rule(x: float, *spans: tuple[float, float]) -> Path:
        return tuple(segment for start, end in spans for segment in paths.polyline((x, start), (x, end)))

    def arrow(x: float, y: float, length: float) -> Path:
        return paths.polygon((x, y), (x + length, y - length / 2), (x + length, y + length / 2))

    levels = [box.top + box.height * share for share in (0.15, 0.5, 0.85)]
    if before:
        # Dashes run the whole way, so that the first cut leaves a line for the second.
        dashes = ((box.top - 4 + y, box.top - 2 + y) for y in range(0, int(box.height) + 3, 3))
        yield rule(box.left - _RULE.width / 2, *dashes), _RULE
        yield from ((arrow(box.left, y, -3), Paint(BLACK)) for y in levels)
    if after:
        join = box.right - overlap
        yield rule(join, (box.top - 4, box.top - 0.5), (box.bottom + 0.2, box.bottom + 1.4)), _RULE
        length = min(4.0, overlap) if overlap >= 2 else 4.0
        for y in levels if overlap >= 2 or not overlap else ():
            # Black within white shows on any picture.
            yield arrow(join, y, length), Paint(WHITE)
            yield arrow(join + 0.2 * length, y, 0.7 * length), Paint(BLACK)


def _steps(frame: Box, font: Font) -> list[Text]:
    """The instructions, which end above the scale bar at the frame's foot."""
    lines: list[Text] = []
    baseline = 0.0
    for number, step in enumerate(_STEPS, start=1):
        lines += shrink_or_wrap(Text(f"{number}. {step}", (frame.left, baseline), 3.2, font=font), frame.width, 2.5)
        baseline = lines[-1].at[1] + 1.55 * lines[-1].size
    return [line.moved(down=frame.bottom - 8 - depth(lines)) for line in lines]


def _page_numbers(boxes: Sequence[Box], font: Font) -> Iterator[Item]:
    """Each page's number on a disc. Where pages are too small on the map for that, some go unnumbered."""
    widest = Text(str(len(boxes)), (0, 0), LEAST_TYPE, font=font).span
    radius = min(4.0, 0.3 * min(boxes[0].width, boxes[0].height))
    radius = max(radius, LEAST_TYPE / 1.3, widest / 1.6)
    taken: list[Box] = []
    for number, box in enumerate(boxes, start=1):
        square = box.centred(2 * radius, 2 * radius)
        if any(square.overlaps(other) for other in taken):
            continue
        taken.append(square)
        disc = paths.circle(square.centre, radius)
        text = Text(str(number), square.centre, 1.1 * radius, font=font, align="centre").within(1.6 * radius)
        yield from (Shape(disc, Paint(WHITE)), Shape(disc, _RULE), text.moved(down=0.355 * text.size))


def _map(poster: Page, spread: _Spread, name: str, font: Font) -> Page:
    frame, count = spread.frame, spread.rows * spread.columns
    words = f"{name}Map · {show_mm(poster.width, poster.height)} · {spread.columns} across, {spread.rows} down"
    heading = shrink_or_wrap(Text(words, (frame.left, frame.top + 4), 5, font=font), frame.width, 3.2)
    steps = _steps(frame, font)
    room = frame.less(top=11 + depth(heading), bottom=frame.bottom - steps[0].at[1] + 10)
    if room.height < _LEAST_MAP:
        cause = f"a page of {show_mm(spread.paper.width, spread.paper.height)} has no room for the map of the pages"
        raise ConfigError(cause, "Use a smaller margin or larger paper.", setting=("product", "split"))
    scale = min(room.width / poster.width, room.height / poster.height)
    shown = room.centred(poster.width * scale, poster.height * scale)
    # In a thumbnail the poster's words are part of the picture, and not type that is meant to be read.
    picture = (item.outline() if isinstance(item, Text) else item for item in poster.items)
    items = _framed([place_item(item, (shown.left, shown.top), scale) for item in picture], shown, spread.paper)
    boxes = []
    for place in range(count):
        window, beside = spread.window(place), spread.neighbours(place)
        seen = window.less(right=spread.overlap * ("right" in beside), bottom=spread.overlap * ("below" in beside))
        boxes.append(
            Box(shown.left + seen.left * scale, shown.top + seen.top * scale, seen.width * scale, seen.height * scale)
        )
    outlines = tuple(segment for box in boxes for segment in paths.rectangle(box))
    items += [Shape(outlines, Paint(WHITE, 0.9)), Shape(outlines, Paint(BLACK, 0.3))]
    items += [*_page_numbers(boxes, font), *heading, *steps]
    items.append(Shape(paths.rectangle(Box(frame.left, frame.bottom - 3, 50, 1.5)), Paint(BLACK)))
    return Page(spread.paper.width, spread.paper.height, tuple(items), poster.background)
