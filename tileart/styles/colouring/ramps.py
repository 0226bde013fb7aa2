"""Runs of colour through a palette, blended in Oklab."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np

from tileart.drawing.colours import Colour, contrast, rgb
from tileart.styles.palettes import PALETTES, Palette

# Björn Ottosson's matrices: linear RGB to cone responses, and their cube roots to Oklab.
_CONES = np.array(
    [[0.41222147, 0.53633254, 0.05144599], [0.2119035, 0.68069955, 0.10739696], [0.08830246, 0.28171884, 0.6299787]]
)
_OKLAB = np.array(
    [[0.21045426, 0.79361779, -0.00407205], [1.9779985, -2.42859221, 0.45059371], [0.02590404, 0.78277177, -0.80867577]]
)
_GREY = 0.04
"""The chroma below which a colour has no hue to speak of."""
_VISIBLE = 1.5
"""The least contrast at which an ink shows on the paper."""


class _Oklab(NamedTuple):
    lightness: float
    chroma: complex
    """Its a and b. The angle is the hue."""


@lru_cache(maxsize=1024)
def _to_oklab(colour: Colour) -> _Oklab:
    channels = np.array(rgb(colour)) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)  # undoes sRGB's curve
    lightness, green_to_red, blue_to_yellow = (_OKLAB @ np.cbrt(_CONES @ linear)).tolist()
    return _Oklab(lightness, complex(green_to_red, blue_to_yellow))


def _from_oklab(colour: _Oklab) -> Colour:
    cone_roots = np.linalg.solve(_OKLAB, (colour.lightness, colour.chroma.real, colour.chroma.imag))
    linear = np.linalg.solve(_CONES, cone_roots**3).clip(0, 1)
    channels = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return "#" + bytes(round(255 * channel) for channel in channels.tolist()).hex()


def blend(first: Colour, second: Colour, share: float, palette: Palette) -> Colour:
    """The colour that looks `share` of the way from the first to the second.

    The built-in palettes are made to pass through the hues between their colours, which keeps them from going grey.
    A user's own colours blend in a straight line, so that no hue appears that the user did not choose.
    """
    start = _to_oklab(first)
    end = _to_oklab(second)
    both_have_hues = min(abs(start.chroma), abs(end.chroma)) > _GREY
    if both_have_hues and palette in PALETTES.values():
        strength = abs(start.chroma) + (abs(end.chroma) - abs(start.chroma)) * share
        hue = cmath.phase(start.chroma) + cmath.phase(end.chroma / start.chroma) * share
        chroma = cmath.rect(strength, hue)
    else:
        chroma = start.chroma + (end.chroma - start.chroma) * share
    return _from_oklab(_Oklab(start.lightness + (end.lightness - start.lightness) * share, chroma))


def difference(first: Colour, second: Colour) -> float:
    """How unlike two colours look: their distance in Oklab, where black is 1 from white."""
    start = _to_oklab(first)
    end = _to_oklab(second)
    return math.hypot(end.lightness - start.lightness, abs(end.chroma - start.chroma))


def _gaps(colours: tuple[Colour, ...]) -> list[float]:
    """How unlike each colour looks to the next."""
    return [difference(first, second) for first, second in pairwise(colours)]


def stops(palette: Palette) -> tuple[Colour, ...]:
    """The colours that show on the background: a user's in the order given, and ours in their smoothest order."""
    inks = tuple(dict.fromkeys(colour for colour in palette.colours[1:] if colour != palette.paper)) or (palette.text,)
    if palette in PALETTES.values():
        visible = [ink for ink in inks if contrast(ink, palette.paper) >= _VISIBLE]
        inks = min(permutations(visible), key=lambda order: round(sum(_gaps(order)), 6))
    if len(inks) > 1:
        return inks
    return inks[0], blend(inks[0], palette.paper, 0.65, palette)


def ramp(palette: Palette, count: int) -> tuple[Colour, ...]:
    """So many colours from the first stop to the last, in steps that look even."""
    colours = stops(palette)
    distances = np.cumsum([0, *_gaps(colours)])
    places = np.interp(np.linspace(0, distances[-1], count), distances, np.arange(len(colours)))
    steps = []
    for place in places.tolist():
        before = min(int(place), len(colours) - 2)
        steps.append(blend(colours[before], colours[before + 1], place - before, palette))
    return tuple(steps)
