"""The rules for a paperback, as Amazon's Kindle Direct Publishing (KDP) sets them.

A book's *trim* is the size of its finished pages, and its *stock* is their paper. The *gutter* is the extra margin on
the side of the binding. KDP states its rules in inches, and lengths here are millimetres unless they say otherwise.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from tileart.geometry.boxes import Box
from tileart.geometry.units import INCH, POINT, show_mm
from tileart.runtime.conditions import Condition, refused
from tileart.runtime.errors import ConfigError, Setting
from tileart.typeset.furniture import Folio
from tileart.typeset.paper import Paper
from tileart.typeset.scale import TypeScale
from tileart.typeset.template import Template

THINNEST_LINE = 0.75 * POINT
"""The thinnest that KDP prints."""
FINE_LINE = THINNEST_LINE * 1.02
"""A little wider, so that rounding cannot take it under the limit."""
LEAST_TYPE = 7.02 * POINT
"""It is 7 pt, inside and on the cover, with such an allowance too."""
PALEST_GREY = "#e5e5e5"
"""A tint of 10%."""
LEAST_DPI = 300
_LEAST_MARGIN = 0.25 * INCH
BLEED = 0.125 * INCH
BARCODE = (2 * INCH, 1.2 * INCH)
"""The width and height of the blank that KDP fills on the back cover."""
CLEAR_OF_BARCODE = 0.25 * INCH
CLEAR_OF_FOLD = 0.0625 * INCH
_CLEAR_OF_MARGIN = 0.6
"""Drawing stops this short of the least margin, since a stroke along an edge has half its width beyond it."""
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
"""Inches, by the most pages that each is enough for."""

Stock = Literal["white", "cream"]
Ink = Literal["black", "standard-colour", "premium-colour"]
INK = (
    "The interior's ink, as you will choose it at KDP. `black` turns colours into greys. "
    "Default: `premium-colour` if the pages have colour and the paper is white, and otherwise `black`."
)

_Trim = tuple[float, float]
"""A width and a height in inches."""
_SMALLEST_TRIM = (4, 6)
_LARGEST_TRIM = (8.5, 11.69)
_A4 = (8.27, 11.69)
_LETTER = (8.5, 11)
_LARGE_SQUARE = (8.5, 8.5)
_WIDE = (8.25, 6)
_SQUARE = (8.25, 8.25)


class _Binding(NamedTuple):
    """What KDP binds with one ink on one stock."""

    inches_a_page: float
    """How much each page adds to the spine."""
    fewest_pages: int
    most_pages: int
    most_by_trim: dict[_Trim, int]
    """For the trims that hold fewer."""


_BINDINGS: dict[tuple[Ink, Stock], _Binding] = {
    ("black", "white"): _Binding(
        inches_a_page=0.002252,
        fewest_pages=24,
        most_pages=828,
        most_by_trim={_LETTER: 590, _LARGE_SQUARE: 590, _A4: 780, _WIDE: 800, _SQUARE: 800},
    ),
    ("black", "cream"): _Binding(
        inches_a_page=0.0025,
        fewest_pages=24,
        most_pages=776,
        most_by_trim={_LETTER: 550, _LARGE_SQUARE: 550, _A4: 730, _WIDE: 750, _SQUARE: 750},
    ),
    ("standard-colour", "white"): _Binding(inches_a_page=0.002252, fewest_pages=72, most_pages=600, most_by_trim={}),
    ("premium-colour", "white"): _Binding(
        inches_a_page=0.002347,
        fewest_pages=24,
        most_pages=828,
        most_by_trim={_LETTER: 590, _LARGE_SQUARE: 590, _A4: 590, _WIDE: 800, _SQUARE: 800},
    ),
}


@dataclass(frozen=True)
class Printing:
    """A choice of ink and paper for the interior."""

    ink: Ink
    stock: Stock

    def __str__(self) -> str:
        return f"in {self.ink.replace('-', ' ')} on {self.stock} paper"

    @property
    def _binding(self) -> _Binding:
        return _BINDINGS[self.ink, self.stock]

    @property
    def fewest_pages(self) -> int:
        """The fewest that KDP binds."""
        return self._binding.fewest_pages

    def spine_width(self, pages: int) -> float:
        """The thickness of a book with so many pages."""
        return pages * self._binding.inches_a_page * INCH

    def require_few_pages(self, paper: Paper, pages: int, setting: Setting) -> None:
        """Refuse more pages than KDP binds at this trim, and blame this setting."""
        most = self._binding.most_by_trim.get(_trim_of(paper), self._binding.most_pages)
        if pages > most:
            cause = f"the book would have {pages:,} pages, and KDP's limit is {most} at this trim {self}"
            raise ConfigError(cause, "Put more puzzles on a page, or make two books.", setting=setting)


def refused_on_cream(section: str, when: Callable[[Any], object]) -> Condition[[Any]]:
    """Declare that the `ink` in this section of a config must be black when the test holds, as it does for cream."""
    return refused(
        f"{section}.ink",
        beside=f"{section}.paper",
        when=when,
        because="KDP prints colour only on white paper",
        remedy="Use `paper: white`, or `ink: black`.",
        only=lambda ink: ink != "black",
    )


def refused_margin(beside: str, when: Callable[[Any], object]) -> Condition[[Any]]:
    """Declare that a margin narrower than KDP's is refused when the test holds, as it does for a book."""
    return refused(
        "page.margin",
        beside=beside,
        when=when,
        because=f"a book's margin must be at least {show_mm(_LEAST_MARGIN)} (0.25 in)",
        remedy="Widen it.",
        only=lambda margin: margin < _LEAST_MARGIN - 1e-6,
    )


def _trim_of(paper: Paper) -> _Trim:
    return round(paper.width / INCH, 2), round(paper.height / INCH, 2)


def fault_of_trim(paper: Paper) -> ConfigError | None:
    """The error for a trim that KDP does not make, or None for one that it does."""
    width, height = _trim_of(paper)
    least_width, least_height = _SMALLEST_TRIM
    most_width, most_height = _LARGEST_TRIM
    if least_width <= width <= most_width and least_height <= height <= most_height:
        return None
    cause = f"KDP makes no paperback of {width:g} × {height:g} in"
    limits = f"from {least_width} to {most_width} in wide and from {least_height} to {most_height} in high"
    return ConfigError(cause, f"Use a trim {limits}, such as 6x9in.")


def require_printable(paper: Paper, pages: int, printing: Printing) -> None:
    """Refuse a `kind: book` whose trim or page count KDP does not make."""
    if fault := fault_of_trim(paper):
        raise ConfigError(fault.cause, fault.remedy, setting=("product", "trim"))
    printing.require_few_pages(paper, pages, ("product", "chapters"))


def gutter(pages: int) -> float:
    """The extra inner margin of a book with so many pages."""
    for most_pages, inches in _GUTTERS.items():
        if pages <= most_pages:
            return inches * INCH
    cause = f"a book of {pages} pages is past KDP's limit of {max(_GUTTERS)}"
    raise ConfigError(cause, "Put more mazes on a page, or make two books.", setting=("product", "book"))


def printable_area(paper: Paper) -> Box:
    """As far as anything may be drawn towards a page's edges."""
    return Box(0, 0, paper.width, paper.height).inset(_LEAST_MARGIN + _CLEAR_OF_MARGIN)


def book_template(paper: Paper, page_count: int, scale: TypeScale, from_right: bool, folio: Folio) -> Template:
    """The template of a book with so many pages: KDP's gutter and least type, and the folio at the outer edge."""
    return Template(
        replace(paper, margin=max(paper.margin, _LEAST_MARGIN + _CLEAR_OF_MARGIN)),
        replace(scale, least=LEAST_TYPE),
        from_right,
        gutter(page_count),
        footer=[replace(folio, align="outer")],
    )
