"""Colours, always held as `#rrggbb`."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from tileart.runtime.errors import ConfigError, suggest
from tileart.runtime.options import shown_as

Colour = str
BLACK = "#000000"
WHITE = "#ffffff"


def parse_colour(value: object) -> Colour:
    """A colour from `#rgb`, `#rrggbb`, `rgb(…)`, `hsl(…)` or a CSS name."""
    if value is None:
        raise ConfigError("a colour is missing here", 'Write it as "#1d3557", in quotes.')
    text = "".join(str(value).lower().split())
    if text[:1].isalpha() and "(" not in text:
        text = re.sub("[_-]", "", text)
    if re.fullmatch(r"#?[0-9a-f]{6}", text):
        return "#" + text.lstrip("#")
    from PIL import ImageColor

    try:
        channels = ImageColor.getrgb(text)
    except ValueError:
        hint = suggest(text, ImageColor.colormap)
        remedy = hint if hint.endswith("?") else 'Write it as "#1d3557", in quotes, or use a CSS name such as navy.'
        raise ConfigError(f"'{value}' is not a colour", remedy) from None
    if len(channels) != 3 or max(channels) > 255:
        raise ConfigError(f"'{value}' is not a solid colour", 'Write it as "#rrggbb", without transparency.')
    return "#" + bytes(channels).hex()


def rgb(colour: Colour) -> tuple[int, int, int]:
    """A colour's red, green and blue, from 0 to 255."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from the first to the second."""
    channels = zip(rgb(first), rgb(second), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in channels).hex()


def contrast(first: Colour, second: Colour) -> float:
    """The WCAG contrast ratio, from 1 (alike) to 21 (black on white)."""
    dark, light = sorted((lightness(first), lightness(second)))
    return (light + 0.05) / (dark + 0.05)


def lightness(colour: Colour) -> float:
    """Relative luminance, from 0 for black to 1 for white."""
    red, green, blue = (_linear_light(channel / 255) for channel in rgb(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear_light(value: float) -> float:
    """How much light an sRGB value from 0 to 1 stands for, by that standard's curve."""
    if value <= 0.04045:
        return value / 12.92
    return float(((value + 0.055) / 1.055) ** 2.4)


ColourValue = Annotated[str, BeforeValidator(parse_colour), shown_as("string", format="colour")]


LUMA = (0.299, 0.587, 0.114)
"""What red, green and blue each count for in a grey."""


def grey(colour: Colour) -> Colour:
    """The colour as a black-and-white press prints it."""
    tone = sum(share * channel for share, channel in zip(LUMA, rgb(colour), strict=True))
    return "#" + f"{round(tone):02x}" * 3
