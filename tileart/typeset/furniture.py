"""Blocks for a template's header and footer: folios, running heads, the scale bar, and a printed sheet's footer."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from tileart.drawing.pages import SHARE_BEFORE, Align, Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.units import INCH
from tileart.runtime.errors import Setting, about
from tileart.typeset.arrangements import AtFoot, Indented, SideBySide
from tileart.typeset.blocks import Together
from tileart.typeset.frames import Block, Fit, Frame
from tileart.typeset.lines import cut_short, depth, shrink_or_wrap
from tileart.typeset.paragraphs import FROM_LEFT, Alignment, Paragraph
from tileart.typeset.scale import LABEL, NOTE, SMALL, TextStyle

FOLIO_HEIGHT = 7.0
"""The room that a folio takes, with the gap above it."""
FOLIO_BASELINE = 0.8
"""Above the margin."""
RUNNING_HEAD_HEIGHT = 9.0
_HEAD_BASELINE = 2.2
_HEAD_RULE = 4.4
"""Both below the margin."""

PRINT_AT_FULL_SIZE = "Print at 100%, not “fit to page”"
_BAR_LENGTHS = (100, 50, 25)
_ROOM_FOR_BAR = 1.4
"""A frame must be this many times as wide as its bar. The longest bar that fits is used."""
_LONG_TICK = 2.0
_SHORT_TICK = 1.1
_TICK_WIDTH = 0.15
_ABOVE_RULER = 2.8
"""From the ruler's line to the baseline of the words over it."""
_DESCENDER_ALLOWANCE = 0.6
_GAP_BEFORE_LENGTH = 2.0

_SHEET_FOOTER_HEIGHT = 11.0
_SHEET_HEADING = replace(LABEL, ratio=0.86, shrinks_to=0.8)
_GAP_BESIDE_BAR = 4.0
_LEAST_TEXT_WIDTH = 20.0
_MOST_LINES_BESIDE_BAR = 3


def _outer_side(frame: Frame) -> Align:
    """The side of the page that is away from the binding."""
    return "right" if frame.page % 2 else "left"


def _without_mirroring(frame: Frame) -> Frame:
    """The frame for what follows the binding: odd pages are on the right, whichever way the text reads."""
    return replace(frame, from_right=False)


@dataclass(frozen=True)
class Folio:
    """The page's number, after a word such as "Page"."""

    word: str = ""
    align: Alignment | Literal["outer"] = "centre"
    style: TextStyle = SMALL
    setting: Setting = ()
    """Where the user wrote the word."""

    def fit(self, frame: Frame) -> Fit:
        frame.require(height=FOLIO_HEIGHT)
        return Fit(FOLIO_HEIGHT, self._draw)

    def is_at_start(self, frame: Frame) -> bool:
        """Whether it lies at the side of this page from which lines are read."""
        if self.align != "outer":
            return self.align == "start"
        return _outer_side(frame) == ("right" if frame.from_right else "left")

    def _draw(self, frame: Frame) -> list[Item]:
        if self.align == "outer":
            frame = _without_mirroring(frame)
            align = _outer_side(frame)
        else:
            align = FROM_LEFT[self.align]
        text = frame.scale.text(f"{self.word} {frame.page}".strip(), self.style)
        with about(*self.setting):
            text = replace(text, align=align).within(frame.width)
        baseline = frame.height - max(FOLIO_BASELINE, text.ink.bottom)
        return frame.put([text.translate(SHARE_BEFORE[align] * frame.width, baseline)])


@dataclass(frozen=True)
class RunningHead:
    """A line at the outer edge of each of a book's pages, over a rule. By custom, a long one is cut short."""

    left_page: str
    right_page: str
    style: TextStyle
    rule: Paint

    def fit(self, frame: Frame) -> Fit:
        frame.require(height=RUNNING_HEAD_HEIGHT)
        return Fit(RUNNING_HEAD_HEIGHT, self._draw)

    def _draw(self, frame: Frame) -> list[Item]:
        words = self.right_page if frame.page % 2 else self.left_page
        if not words:
            return []
        align = _outer_side(frame)
        text = cut_short(replace(frame.scale.text(words, self.style), align=align), frame.width)
        text = text.translate(SHARE_BEFORE[align] * frame.width, max(_HEAD_BASELINE, -text.ink.top))
        rule_y = max(_HEAD_RULE, text.ink.bottom + 0.5)
        rule = Shape(paths.polyline((0, rule_y), (frame.width, rule_y)), self.rule)
        return _without_mirroring(frame).put([text, rule])


@dataclass(frozen=True)
class ScaleBar:
    """A ruler that shows whether the printer scaled the page, under a line of advice. It lies at the start side."""

    advice: str = PRINT_AT_FULL_SIZE
    millimetres: int | None = None
    """None is the longest that suits the frame."""
    has_units: bool = True
    """Whether it says its length, and has inches too. Without them it prints no word but the advice."""
    setting: Setting = ()
    """Where the user wrote the advice."""

    def fit(self, frame: Frame) -> Fit:
        scale = frame.scale
        millimetres = self.millimetres or _bar_length(frame.width)
        frame.require(width=_bar_width(millimetres) if self.has_units else millimetres)
        metric = scale.text(f"{millimetres} mm" if self.has_units else "", NOTE)

        # The ruler is laid out about y = 0, with its words above it, and is then moved down into the frame.
        ticks = _millimetre_ticks(millimetres)
        labels = []
        if self.has_units:
            inches = round(millimetres / INCH)
            ticks += _inch_ticks(inches)
            imperial = scale.text(f"{inches} in", NOTE)
            labels.append(replace(metric, at=(millimetres, -_ABOVE_RULER), align="right"))
            labels.append(replace(imperial, at=(inches * INCH, _LONG_TICK + imperial.size), align="right"))
        with about(*self.setting):
            labels += self._advice(frame, millimetres - metric.span - _GAP_BEFORE_LENGTH)

        above = max([_LONG_TICK, *(-label.ink.top for label in labels)])
        below = max([_TICK_WIDTH, *(label.ink.bottom for label in labels)])
        frame.require(height=above + below)
        ruler = Shape(ticks, Paint(scale.colour, _TICK_WIDTH)).place((0, above))
        items: list[Text | Shape] = [ruler, *(label.translate(down=above) for label in labels)]
        return Fit(above + below, lambda place: place.put(items))

    def _advice(self, frame: Frame, room_before_length: float) -> list[Text]:
        """The lines of advice, over a ruler at y = 0. If there are units, short advice shares the length's line."""
        advice = frame.scale.text(self.advice, NOTE)
        last_baseline = -_ABOVE_RULER
        width = frame.width
        if self.has_units and advice.fits(room_before_length):
            width = room_before_length
        elif self.has_units:
            last_baseline -= frame.scale.line_height(NOTE)
        lines = shrink_or_wrap(advice, width)
        if not lines:
            return []
        tails = lines[-1].ink_in_ems.bottom * lines[-1].size
        last_baseline -= max(tails - _DESCENDER_ALLOWANCE, 0)
        return [line.translate(down=last_baseline - depth(lines)) for line in lines]


def _bar_length(room: float) -> int:
    return next((length for length in _BAR_LENGTHS if room >= _ROOM_FOR_BAR * length), _BAR_LENGTHS[-1])


def _bar_width(millimetres: int) -> float:
    """A bar with units is as long as its inches, which are a little more than its millimetres."""
    return max(round(millimetres / INCH) * INCH, millimetres)


def _millimetre_ticks(millimetres: int) -> Path:
    """A line with a tick above it every 5 mm."""
    ticks = paths.polyline((0, 0), (millimetres, 0))
    for x in range(0, millimetres + 1, 5):
        is_long = x % 10 == 0 or x == millimetres
        ticks += paths.polyline((x, 0), (x, -(_LONG_TICK if is_long else _SHORT_TICK)))
    return ticks


def _inch_ticks(inches: int) -> Path:
    """A line with a tick below it every quarter of an inch."""
    ticks = paths.polyline((0, 0), (inches * INCH, 0))
    for quarter in range(4 * inches + 1):
        x = quarter * INCH / 4
        ticks += paths.polyline((x, 0), (x, _SHORT_TICK if quarter % 4 else _LONG_TICK))
    return ticks


@dataclass(frozen=True)
class SheetFooter:
    """The foot of a sheet that must be printed true to size: what it holds, and the scale bar.

    The words stand beside the bar. If they are too long for that, they go above it, across the whole frame.
    """

    heading: str
    details: str

    def fit(self, frame: Frame) -> Fit:
        heading = Paragraph(self.heading, _SHEET_HEADING, setting=("product", "title"))
        words = Together([heading, Paragraph(self.details, NOTE)])
        bar = ScaleBar(millimetres=_bar_length(frame.width))
        bar_width = _bar_width(_bar_length(frame.width))
        width_beside_bar = frame.width - bar_width - _GAP_BESIDE_BAR

        footer: Block = Together([words, Indented(bar, start=frame.width - bar_width)])
        if width_beside_bar > _LEAST_TEXT_WIDTH:
            words_height = words.fit(replace(frame, box=Box(0, 0, width_beside_bar, math.inf))).height
            if words_height <= _MOST_LINES_BESIDE_BAR * frame.scale.line_height(_SHEET_HEADING):
                footer = SideBySide(
                    [words, bar], [width_beside_bar / frame.width, bar_width / frame.width], level="foot"
                )

        height = max(footer.fit(frame).height, _SHEET_FOOTER_HEIGHT)
        frame.require(height=height)
        return AtFoot([footer]).fit(frame.row(0, height))
