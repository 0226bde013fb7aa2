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
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from the first to the second."""
    return "#" + bytes(round(a + (b - a) * share) for a, b in zip(rgb(first), rgb(second), strict=True)).hex()


def contrast(first: Colour, second: Colour) -> float:
    """The WCAG contrast ratio, from 1 (alike) to 21 (black on white)."""
    dark, light = sorted((lightness(first), lightness(second)))
    return (light + 0.05) / (dark + 0.05)


def lightness(colour: Colour) -> float:
    """Relative luminance, from 0 for black to 1 for white."""
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb(colour))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


ColourValue = Annotated[str, BeforeValidator(parse_colour), shown_as("string", format="colour")]


LUMA = (0.299, 0.587, 0.114)
"""What red, green and blue each count for in a grey."""


def grey(colour: Colour) -> Colour:
    """The colour as a black-and-white press prints it."""
    tone = sum(share * channel for share, channel in zip(LUMA, rgb(colour), strict=True))
    return "#" + f"{round(tone):02x}" * 3
