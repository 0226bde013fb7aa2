"""Runs of colour through a palette, blended in Oklab."""

import cmath
import math
from itertools import pairwise, permutations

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


def _oklab(colour: Colour) -> list[float]:
    channels = np.array(rgb(colour)) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return [float(value) for value in _OKLAB @ np.cbrt(_CONES @ linear)]


def blend(first: Colour, second: Colour, share: float, palette: Palette) -> Colour:
    """The colour that looks `share` of the way from the first to the second.

    The built-in palettes are made to pass through the hues between their colours, which keeps them from going grey.
    A user's own colours blend in a straight line, so that no hue appears that the user did not choose.
    """
    (light, *start), (other_light, *end) = _oklab(first), _oklab(second)
    a, b = complex(*start), complex(*end)
    tone = a + (b - a) * share
    if min(abs(a), abs(b)) > _GREY and palette in PALETTES.values():
        tone = cmath.rect(abs(a) + (abs(b) - abs(a)) * share, cmath.phase(a) + cmath.phase(b / a) * share)
    roots = np.linalg.solve(_OKLAB, (light + (other_light - light) * share, tone.real, tone.imag))
    linear = np.linalg.solve(_CONES, roots**3).clip(0, 1)
    channels = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return "#" + bytes(round(255 * channel) for channel in channels.tolist()).hex()


def _gaps(colours: tuple[Colour, ...]) -> list[float]:
    return [math.dist(a, b) for a, b in pairwise(map(_oklab, colours))]


def stops(palette: Palette) -> tuple[Colour, ...]:
    """The colours that show on the background: a user's in the order given, and ours in their smoothest order."""
    inks = tuple(dict.fromkeys(colour for colour in palette.colours[1:] if colour != palette.paper)) or (palette.text,)
    if palette in PALETTES.values():
        inks = min(
            permutations(c for c in inks if contrast(c, palette.paper) >= _VISIBLE),
            key=lambda run: round(sum(_gaps(run)), 6),
        )
    return inks if len(inks) > 1 else (inks[0], blend(inks[0], palette.paper, 0.65, palette))


def ramp(palette: Palette, count: int) -> tuple[Colour, ...]:
    """So many colours from the first stop to the last, in steps that look even."""
    colours = stops(palette)
    reach = np.cumsum([0, *_gaps(colours)])
    places = np.interp(np.linspace(0, reach[-1], count), reach, np.arange(len(colours)))
    spans = np.minimum(places.astype(int), len(colours) - 2)
    steps = zip(spans.tolist(), places.tolist(), strict=True)
    return tuple(blend(colours[n], colours[n + 1], at - n, palette) for n, at in steps)
