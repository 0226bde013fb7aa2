"""A poster spread, true to size, over sheets that a home printer takes, and a map of those sheets.

Each sheet is cut along its top and left, and laid over its neighbours. That hides their alignment marks.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.inventory import rewrite
from tileart.drawing.pages import Item, Page, Text, cull
from tileart.drawing.pictures import Knockout, Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.units import show_mm
from tileart.runtime.conditions import clash
from tileart.runtime.errors import Clash
from tileart.typeset.arrangements import AtFoot, AtHead
from tileart.typeset.blocks import Figure, Space
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block, Drawing, Frame, NoRoom, draw_nothing
from tileart.typeset.furniture import PRINT_AT_FULL_SIZE, ScaleBar
from tileart.typeset.lines import CAPITAL
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import BODY, HEADING, SMALL, TypeScale
from tileart.typeset.template import Template

_BAND = 5.0
"""Between the margin and the picture, for marks and the label."""
_LEAST_PICTURE = 50.0
_LEAST_MAP = 5.0
_LABEL_INDENT = 3.0
_LABEL_BASELINE = 3.9
_LARGEST_DISC = 4.0
"""The radius of the disc that holds a sheet's number on the map."""

_RULE = Paint(BLACK, 0.15)
_PAST_PICTURE = 4.0
"""How far a rule reaches into the band."""
_DASH = 2
_DASH_PITCH = 3
_CUT_ARROW = 3.0
_JOIN_ARROW = 4.0
_LEAST_JOIN_ARROW = 2.0
_ARROW_LEVELS = (0.15, 0.5, 0.85)
"""As shares of a side's length."""

_STEPS = (
    f"{PRINT_AT_FULL_SIZE}. Check the bar below with a ruler.",
    "Cut each page along its dashed lines, at the top and left.",
    "In number order, lay each cut edge on its neighbour's arrow tips, and glue.",
)
_NEIGHBOURS = {"above": (-1, 0), "left": (0, -1), "right": (0, 1), "below": (1, 0)}


@dataclass(frozen=True)
class Spread:
    """How a poster is divided among sheets. A sheet's `place` counts from 0, in reading order."""

    poster: Box
    paper: Paper
    overlap: float

    @property
    def room(self) -> Box:
        """Where the picture goes on each sheet."""
        return self.paper.area.inset(_BAND)

    @property
    def columns(self) -> int:
        return self._sheets_along(self.poster.width, self.room.width)

    @property
    def rows(self) -> int:
        return self._sheets_along(self.poster.height, self.room.height)

    @property
    def sheets(self) -> int:
        return self.rows * self.columns

    def _sheets_along(self, length: float, room: float) -> int:
        return max(1, math.ceil((length - self.overlap) / (room - self.overlap) - 1e-9))

    def window(self, place: int) -> Box:
        """The part of the poster that a sheet shows."""
        row, column = divmod(place, self.columns)
        room = self.room
        left = column * (room.width - self.overlap)
        top = row * (room.height - self.overlap)
        return Box(left, top, min(room.width, self.poster.width - left), min(room.height, self.poster.height - top))

    def visible_part(self, place: int) -> Box:
        """The part of a sheet's window that still shows when its neighbours are glued on."""
        neighbours = self.neighbours(place)
        right = self.overlap if "right" in neighbours else 0
        bottom = self.overlap if "below" in neighbours else 0
        return self.window(place).less(right=right, bottom=bottom)

    def neighbours(self, place: int) -> dict[str, int]:
        """The places of the sheets beside this one, by the side that each is on."""
        row, column = divmod(place, self.columns)
        return {
            side: place + down * self.columns + right
            for side, (down, right) in _NEIGHBOURS.items()
            if 0 <= row + down < self.rows and 0 <= column + right < self.columns
        }


def spread_over(poster: Box, paper: Paper, overlap: float) -> Spread:
    """Divide a poster among upright sheets of this paper, or among turned ones if that takes fewer."""
    short, long = sorted((paper.width, paper.height))
    upright = Spread(poster, Paper(short, long, paper.margin), overlap)
    turned = Spread(poster, Paper(long, short, paper.margin), overlap)
    return turned if turned.sheets < upright.sheets else upright


def require_room(poster: Box, template: Template, overlap: float) -> None:
    """Refuse to split a poster over sheets of this template if they are too small."""
    paper = template.paper
    size = show_mm(paper.width, paper.height)
    room = min(paper.width, paper.height) - 2 * (paper.margin + _BAND)
    if room < _LEAST_PICTURE:
        raise _too_small(f"a margin of {show_mm(paper.margin)} leaves too little of a page of {size}")
    if overlap > room / 2:
        because = "the overlap is over half of each page"
        remedy = f"Use at most {show_mm(room / 2)}."
        raise clash("product.split.overlap", beside="product.split.size", because=because, remedy=remedy)
    spread = spread_over(poster, paper, overlap)
    try:
        _map_block(spread, "Poster 1 · ", draw_nothing).fit(_map_template(template, spread).frame())
    except NoRoom:
        raise _too_small(f"a page of {size} has no room for the map of the pages") from None


def _too_small(because: str) -> Clash:
    remedy = "Use a smaller margin or larger paper."
    return clash("product.split.margin", beside="product.split.size", because=because, remedy=remedy)


def split_pages(posters: Sequence[Page], template: Template, overlap: float) -> Iterator[Block | NewPage]:
    """For each poster, its sheets in reading order and then their map. The template's paper may be turned."""
    for number, poster in enumerate(posters, start=1):
        name = f"Poster {number} · " if len(posters) > 1 else ""
        spread = spread_over(poster.media, template.paper, overlap)
        sheet = replace(template, paper=spread.paper, background=poster.background)
        for place in range(spread.sheets):
            yield NewPage(sheet)
            yield Figure(partial(_draw_sheet, poster, spread, place, name))
        yield NewPage(_map_template(sheet, spread))
        yield _map_block(spread, name, partial(_draw_map, poster, spread))


def _blank_outside(shown: Box, paper: Paper) -> Shape:
    """White over all of the sheet but the picture. It hides the overhang in every program, as clipping would not."""
    return Knockout(paths.frame(paper.media.inset(-1), shown), Paint(WHITE))


def _draw_sheet(poster: Page, spread: Spread, place: int, name: str, frame: Frame) -> list[Item]:
    """Draw one sheet's part of the poster, with its marks and its label."""
    window = spread.window(place)
    shown = replace(spread.room, width=window.width, height=window.height)
    # Words that run on to the next sheet become shapes, so that no page has type beyond its edge.
    items = rewrite(poster.items, text=lambda text: text if window.holds(text.ink) else text.outline())
    shift = shown.left - window.left, shown.top - window.top
    return [
        *(item.place(shift) for item in cull(items, window)),
        _blank_outside(shown, spread.paper),
        *_marks(shown, spread.overlap, spread.neighbours(place)),
        _label(spread, place, name, frame.scale).translate(shown.left + _LABEL_INDENT, shown.bottom + _LABEL_BASELINE),
    ]


def _label(spread: Spread, place: int, name: str, scale: TypeScale) -> Text:
    """A sheet's number and place and, if there is room, its neighbours. The map shows those too."""
    row, column = divmod(place, spread.columns)
    position = f"{name}Page {place + 1} of {spread.sheets} · row {row + 1}, column {column + 1}"
    neighbours = "".join(f" · {side}: {other + 1}" for side, other in spread.neighbours(place).items())
    width = spread.room.width - 2 * _LABEL_INDENT
    label = scale.text(position + neighbours, SMALL)
    if not label.fits(width):
        label = scale.text(position, SMALL)
    return label.within(width)


def _marks(shown: Box, overlap: float, neighbours: dict[str, int]) -> Iterator[Shape]:
    """A line to cut along at the left and top, and marks to lay the next sheet on at the right and foot."""
    if "left" in neighbours:
        yield from _cutting_line(shown)
    if "right" in neighbours:
        yield from _joining_marks(shown, overlap)
    # The top and the foot are the left and the right with x and y exchanged.
    transposed = Box(shown.top, shown.left, shown.height, shown.width)
    if "above" in neighbours:
        yield from map(_transpose, _cutting_line(transposed))
    if "below" in neighbours:
        yield from map(_transpose, _joining_marks(transposed, overlap))


def _transpose(shape: Shape) -> Shape:
    return replace(shape, path=paths.map_points(shape.path, lambda point: (point[1], point[0])))


def _cutting_line(box: Box) -> Iterator[Shape]:
    """Dashes down the box's left side, with arrows that point at them."""
    x = box.left - _RULE.width / 2
    dashes: Path = ()
    # They run the whole way, so that the first cut leaves a line for the second.
    for down in range(0, int(box.height) + _DASH_PITCH, _DASH_PITCH):
        top = box.top - _PAST_PICTURE + down
        dashes += paths.polyline((x, top), (x, top + _DASH))
    yield Shape(dashes, _RULE)
    for share in _ARROW_LEVELS:
        yield Shape(_arrow(box.left, box.top + share * box.height, -_CUT_ARROW), Paint(BLACK))


def _joining_marks(box: Box, overlap: float) -> Iterator[Shape]:
    """Ticks and arrows along the line on which the next sheet's left edge is laid."""
    x = box.right - overlap
    tick_above = paths.polyline((x, box.top - _PAST_PICTURE), (x, box.top - 0.5))
    tick_below = paths.polyline((x, box.bottom + 0.2), (x, box.bottom + 1.4))  # it stops short of the label
    yield Shape(tick_above + tick_below, _RULE)

    # Arrows lie within the overlap or, with none, in the band beside the picture.
    length = min(_JOIN_ARROW, overlap) if overlap else _JOIN_ARROW
    if length < _LEAST_JOIN_ARROW:
        return
    for share in _ARROW_LEVELS:
        y = box.top + share * box.height
        # Black within white shows on any picture.
        yield Shape(_arrow(x, y, length), Paint(WHITE))
        yield Shape(_arrow(x + 0.2 * length, y, 0.7 * length), Paint(BLACK))


def _arrow(x: float, y: float, length: float) -> Path:
    """A triangle with its tip at (x, y). It points left or, if its length is negative, right."""
    return paths.polygon((x, y), (x + length, y - length / 2), (x + length, y + length / 2))


def _map_template(sheet: Template, spread: Spread) -> Template:
    """The map's page, whose margins are in line with the pictures on the sheets."""
    return replace(sheet, paper=replace(spread.paper, margin=spread.paper.margin + _BAND))


def _map_block(spread: Spread, name: str, draw_map: Drawing) -> Block:
    """The map that shows how the sheets go together, between its heading and the instructions."""
    size = show_mm(spread.poster.width, spread.poster.height)
    heading = Heading(f"{name}Map · {size} · {spread.columns} across, {spread.rows} down", HEADING)
    steps = [Paragraph(f"{number}. {step}", SMALL) for number, step in enumerate(_STEPS, start=1)]
    foot: list[Block] = [Space(4), *steps, Space(2), ScaleBar(advice="")]
    return AtHead([heading, Space(4)], below=AtFoot(foot, above=Figure(draw_map, least=_LEAST_MAP)))


def _draw_map(poster: Page, spread: Spread, frame: Frame) -> list[Item]:
    """Draw the poster small, with each sheet outlined and numbered."""
    reduction = min(frame.width / poster.width, frame.height / poster.height)
    shown = frame.box.with_size(poster.width * reduction, poster.height * reduction)
    corner = shown.left, shown.top
    # In a thumbnail the poster's words are part of the picture, and not type that is meant to be read.
    picture = rewrite(poster.items, text=Text.outline)
    sheets = [spread.visible_part(place).place(corner, reduction) for place in range(spread.sheets)]
    outlines = tuple(segment for box in sheets for segment in paths.rectangle(box))
    return [
        *(item.place(corner, reduction) for item in picture),
        _blank_outside(shown, spread.paper),
        Shape(outlines, Paint(WHITE, 0.9)),
        Shape(outlines, Paint(BLACK, 0.3)),
        *_number_sheets(sheets, frame.scale),
    ]


def _number_sheets(sheets: Sequence[Box], scale: TypeScale) -> Iterator[Item]:
    """Put each sheet's number on a disc. Where sheets are too small on the map for that, some go unnumbered."""
    longest = scale.text(str(len(sheets)), BODY).at_size(scale.least)
    radius = min(_LARGEST_DISC, 0.3 * sheets[0].width, 0.3 * sheets[0].height)
    radius = max(radius, longest.size / 1.3, longest.span / 1.6)
    taken: list[Box] = []
    for number, sheet in enumerate(sheets, start=1):
        square = sheet.with_size(2 * radius, 2 * radius)
        if any(square.overlaps(other) for other in taken):
            continue
        taken.append(square)
        disc = paths.circle(sheet.centre, radius)
        label = replace(scale.text(str(number), BODY), at=sheet.centre, size=1.1 * radius, align="centre")
        label = label.within(1.6 * radius)
        yield Shape(disc, Paint(WHITE))
        yield Shape(disc, _RULE)
        yield label.translate(down=CAPITAL / 2 * label.size)
