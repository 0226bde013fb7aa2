"""Screen colours as process inks, without a colour profile.

The usual formula takes inks to be perfect, which turns teal to blue and navy to purple. This searches a Neugebauer
model of a coated press instead: a tint is the blend of the solid inks and their overprints.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tileart.drawing.colours import Colour, rgb
from tileart.drawing.pages import Page
from tileart.formats.press import Press

if TYPE_CHECKING:
    from PIL.Image import Image

# By cyan, magenta and yellow, each absent or solid.
_SOLIDS = ("#ffffff", "#fff200", "#ec008c", "#ed1c24", "#00aeef", "#00a651", "#2e3192", "#363639")
_BLACK_INK = "#231f20"
_MOST_INK = 3.0


@cache
def as_cmyk(colour: Colour) -> tuple[float, ...]:
    """Shares of cyan, magenta, yellow and black. Black and greys use black ink alone."""
    wanted = np.array(rgb(colour))
    if wanted.min() == wanted.max():
        return 0, 0, 0, 1 - int(wanted[0]) / 255
    solids = np.array([rgb(solid) for solid in _SOLIDS]).reshape(2, 2, 2, 3)
    best = np.full(4, 50)
    for step in (10, 2, 1):
        percents = (best + step * np.array(list(product(range(-5, 6), repeat=4)))).clip(0, 100)
        inks = percents / 100
        cyan, magenta, yellow = (np.stack([1 - inks[:, ink], inks[:, ink]], axis=1) for ink in range(3))
        shown = np.einsum("nc,nm,ny,cmyv->nv", cyan, magenta, yellow, solids)
        shown *= 1 - inks[:, 3:] * (1 - np.array(rgb(_BLACK_INK)) / 255)
        total = inks.sum(axis=1)
        # Of mixes that look alike, take the one with the least ink.
        best = percents[(np.linalg.norm(shown - wanted, axis=1) + 3 * total + 1000 * (total > _MOST_INK)).argmin()]
    return tuple((best / 100).tolist())


def image_as_cmyk(image: "Image") -> "Image":
    """Through a table of six steps a channel, between which Pillow blends."""
    from PIL.ImageFilter import Color3DLUT

    def inks(*channels: float) -> tuple[float, ...]:
        return as_cmyk("#" + bytes(round(255 * channel) for channel in channels).hex())

    return image.filter(Color3DLUT.generate(6, inks, channels=4, target_mode="CMYK"))


class Inks(NamedTuple):
    """How a page's colours and images become CMYK."""

    of_colour: Callable[[Colour], tuple[float, ...]]
    of_image: Callable[["Image"], "Image"]


def inks_for(page: Page, press: Press | None) -> Inks | None:
    """None leaves the page in RGB."""
    return Inks(press.inks, press.separated) if press else Inks(as_cmyk, image_as_cmyk) if page.cmyk else None
