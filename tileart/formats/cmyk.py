"""Screen colours as process inks, without a colour profile.

The usual formula takes inks to be perfect, which turns teal to blue and navy to purple. This searches a Neugebauer
model of a coated press instead: a tint is the blend of the solid inks and their overprints. The search tries a
grid of mixes round the best so far, three times, each finer than the last.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import Colour, rgb
from tileart.drawing.pages import Page
from tileart.formats.press import Press

if TYPE_CHECKING:
    from PIL.Image import Image

_SOLIDS = ("#ffffff", "#fff200", "#ec008c", "#ed1c24", "#00aeef", "#00a651", "#2e3192", "#363639")
"""How each overprint looks: by cyan, then magenta, then yellow, each absent or solid."""
_BLACK_INK = "#231f20"
_MOST_INK = 3.0
"""The sum of the four inks' shares that paper can take."""
_SEARCH_STEPS = (10, 2, 1)
"""In percent."""
_STEPS_EACH_WAY = 5
_COST_OF_INK = 3
"""In steps of RGB, for one solid ink. Of mixes that look alike, it chooses that with the least ink."""
_TABLE_STEPS = 6


@cache
def as_cmyk(colour: Colour) -> tuple[float, ...]:
    """Shares of cyan, magenta, yellow and black. Black and greys use black ink alone."""
    red, green, blue = wanted = rgb(colour)
    if red == green == blue:
        return 0, 0, 0, 1 - red / 255
    offsets = np.array(list(product(range(-_STEPS_EACH_WAY, _STEPS_EACH_WAY + 1), repeat=4)))
    best_percents = np.full(4, 50)
    for step in _SEARCH_STEPS:
        percents = (best_percents + step * offsets).clip(0, 100)
        mixes = percents / 100
        total_ink = mixes.sum(axis=1)
        costs = np.linalg.norm(_printed_colours(mixes) - wanted, axis=1) + _COST_OF_INK * total_ink
        costs[total_ink > _MOST_INK] = np.inf
        best_percents = percents[costs.argmin()]
    return tuple((best_percents / 100).tolist())


def _printed_colours(mixes: NDArray[np.float64]) -> NDArray[np.float64]:
    """The RGB in which each row of four inks prints. Each overprint counts by the share of paper that it covers."""
    solids = np.array([rgb(solid) for solid in _SOLIDS]).reshape(2, 2, 2, 3)
    cyan, magenta, yellow = (np.stack([1 - share, share], axis=1) for share in mixes.T[:3])
    without_black = np.einsum("nc,nm,ny,cmyv->nv", cyan, magenta, yellow, solids)
    absorbed_by_black = mixes[:, 3:] * (1 - np.array(rgb(_BLACK_INK)) / 255)
    return np.asarray(without_black * (1 - absorbed_by_black))


def image_as_cmyk(image: "Image") -> "Image":
    """An RGB image in CMYK, through a small table of `as_cmyk`, between whose entries Pillow blends."""
    from PIL.ImageFilter import Color3DLUT

    def inks(*channels: float) -> tuple[float, ...]:
        return as_cmyk("#" + bytes(round(255 * channel) for channel in channels).hex())

    return image.filter(Color3DLUT.generate(_TABLE_STEPS, inks, channels=4, target_mode="CMYK"))


class Inks(NamedTuple):
    """How a page's colours and images become CMYK."""

    of_colour: Callable[[Colour], tuple[float, ...]]
    of_image: Callable[["Image"], "Image"]


def inks_for(page: Page, press: Press | None) -> Inks | None:
    """The inks of a page that is in CMYK, or None for one that stays in RGB."""
    if press:
        return Inks(press.inks, press.image_in_inks)
    return Inks(as_cmyk, image_as_cmyk) if page.cmyk else None
