"""The type scale: a few named styles, whose sizes are in fixed ratios to that of body text."""

from dataclasses import dataclass

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.fonts import BOLD, HEAVY, REGULAR, Font
from tileart.drawing.pages import LEAST_TYPE, Text
from tileart.text.options import FontList

BODY_SIZE = 3.7
"""The usual size of body text, in millimetres. It is about 10.5 pt."""


@dataclass(frozen=True)
class TextStyle:
    """How one kind of text is set, at whatever scale. Vary one with `replace`, as in `replace(BODY, weight=BOLD)`."""

    ratio: float
    """Its size, as a multiple of the body size."""
    weight: Font = REGULAR
    """The built-in font whose weight it has."""
    leading: float = 1.4
    """From one baseline to the next, in ems."""
    shrinks_to: float = 1.0
    """The share of its size to which it shrinks to stay on one line. Past that, it wraps."""
    colour: Colour | None = None
    """None is the scale's colour."""
    spacing: float = 0
    """Extra room between letters, in ems."""


DISPLAY = TextStyle(4.0, HEAVY, leading=1.12)
"""A book's title."""
PART_TITLE = TextStyle(3.0, HEAVY, leading=1.15)
"""The title on a page that opens a chapter."""
TITLE = TextStyle(8 / BODY_SIZE, BOLD, leading=1.15, shrinks_to=0.65)
HEADING = TextStyle(1.35, BOLD, leading=1.2, shrinks_to=0.65)
BODY = TextStyle(1.0)
LABEL = TextStyle(1.0, BOLD, leading=1.2, shrinks_to=0.7)
"""The name of a figure, or of an entry in a list."""
SMALL = TextStyle(0.8, shrinks_to=0.85)
"""Tables, keys to drawings, and folios."""
NOTE = TextStyle(0.7, leading=1.25, shrinks_to=0)
"""Codes, footers and running heads."""


@dataclass(frozen=True)
class TypeScale:
    """The type that a document is set in. Sizes are in millimetres."""

    body: float = BODY_SIZE
    font: FontList | None = None
    """The user's own fonts, which come before the built-in ones."""
    colour: Colour = BLACK
    least: float = LEAST_TYPE
    """No text is smaller than this, whatever its style, and however it shrinks."""

    def size(self, style: TextStyle) -> float:
        return max(style.ratio * self.body, self.least)

    def line_height(self, style: TextStyle) -> float:
        """The room that each line in this style takes, unless it has unusually tall letters."""
        return style.leading * self.size(style)

    def text(self, words: str, style: TextStyle = BODY) -> Text:
        """The words in this style, with their baseline starting at the origin."""
        colour = style.colour or self.colour
        font = style.weight.as_fallback_for(self.font)
        return Text(words, (0, 0), self.size(style), colour, font, spacing=style.spacing, least=self.least)
