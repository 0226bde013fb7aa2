"""Pages redrawn for a pen plotter, as lines alone.

1. The page's colours are dealt out to pens (`pens.py`), and its small text becomes single strokes (`writing.py`).
2. What tiles repeat is plotted once and copied (`stamps.py`). The rest of the page's visible geometry is read a window
   at a time, which bounds the memory (`windows.py`).
3. In each stamp and window, every border and thin stroke goes to one pen (`outlines.py`).
4. Areas are put together again (`patches.py`). Long and narrow ones are filled along their length (`bands.py`), and so
   are lines that swell (`passes.py`). Small discs are filled solid (`dots.py`).
   The rest is hatched (`hatching.py`).
5. Each pen's lines are joined end to end (`joining.py`), less any stray specks (`specks.py`). They are put in an order
   that keeps its moves through the air short (`ordering.py`).

`plot.py` takes these steps. It imports Shapely, so import it where it is used. This file holds only what a job needs
before it is drawn: the plotter's settings, and its limits.
"""

from dataclasses import dataclass

from tileart.drawing.colours import Colour
from tileart.geometry.boxes import Box
from tileart.runtime.errors import ConfigError

MAX_PLOTTED_POINTS = 30_000_000
MAX_HATCH_LINES = 200_000
MAX_PENS = 100
USUAL_HATCH = 3
"""The spacing of hatch lines, in widths of the pen."""


@dataclass(frozen=True)
class Plotter:
    """How a page is to be plotted. Lengths are millimetres."""

    pen: float
    """The width of its line."""
    hatch: float
    """The spacing of the lines that fill areas, or 0 to leave them as outlines."""
    pens: int
    """The most pens to use."""
    speed: float = 25.0
    """In millimetres a second, with the pen down."""
    preview: bool = False
    """Whether the PNG shows the plot."""
    inks: tuple[Colour, ...] = ()
    """The palette's inks, which are the pens that a user expects to need."""
    blends: tuple[Colour, ...] = ()
    """Colours that a colouring makes from the inks. Nobody owns such a pen, so the nearest ink draws them."""


def require_few_plotted_points(points: int) -> None:
    """Refuse a plot that would take too long to work out."""
    if points > MAX_PLOTTED_POINTS:
        cause = f"the plot would have {points:,} points or more, and the limit is {MAX_PLOTTED_POINTS:,}"
        raise ConfigError(cause, "Use fewer cells, or a plainer style.", setting=("output", "plotter"))


def require_few_hatch_lines(media: Box, plotter: Plotter) -> None:
    """Refuse hatching that is too fine for a page of this size."""
    if plotter.hatch and (media.width + media.height) / plotter.hatch > MAX_HATCH_LINES:
        cause = f"the hatching is too fine for this page, past the limit of {MAX_HATCH_LINES:,} lines across it"
        raise ConfigError(cause, "Widen it.", setting=("output", "plotter", "hatch"))
