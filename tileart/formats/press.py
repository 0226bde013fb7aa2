"""Colour through a print shop's ICC profile. Black and greys keep to black ink alone."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import Colour, rgb
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn
from tileart.runtime.files import read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

_OUT_OF_GAMUT = 5.0
"""The difference in CIEDE2000 from which a colour is named."""
_MOST_COLOURS_NAMED = 8
_LARGEST_PROFILE = 64
"""In megabytes."""


@dataclass(frozen=True)
class Press:
    """A press and its paper, as an ICC profile describes them."""

    profile: bytes = field(repr=False)
    name: str

    def inks(self, colour: Colour) -> tuple[float, ...]:
        """Shares of cyan, magenta, yellow and black."""
        return _inks(self, colour)

    def image_in_inks(self, image: "Image") -> "Image":
        """An RGB image in CMYK."""
        from PIL import Image, ImageCms

        inks = np.array(ImageCms.applyTransform(image, _transforms(self).to_press))
        red, green, blue = np.moveaxis(np.asarray(image), 2, 0)
        is_grey = (red == green) & (green == blue)
        inks[is_grey] = 0
        inks[is_grey, 3] = _black_for_each_grey(self)[red[is_grey]]
        return Image.frombytes("CMYK", image.size, inks.tobytes())


def read_press(path: Path) -> Press:
    """Read a press's profile, and refuse a file that is anything else."""
    from PIL import ImageCms

    data = read_bytes(path, most_megabytes=_LARGEST_PROFILE)
    remedy = "Ask the print shop for the .icc file of its press and paper."
    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(data)).profile
        if (space := profile.xcolor_space.strip()) != "CMYK":
            raise ConfigError(f"{path.name} is a profile for {space}, not for a CMYK press", remedy)
        description = profile.profile_description or path.stem
        press = Press(data, " ".join(description.split()))
        _transforms(press)  # some faults show only now
    except (OSError, ImageCms.PyCMSError):
        raise ConfigError(f"{path.name} is not an ICC profile that can be printed to", remedy) from None
    return press


def warn_of_gamut(press: Press, colours: Iterable[Colour]) -> None:
    """Warn of those of these colours that the press cannot match, the worst first."""
    from coloraide import Color

    hues = [colour for colour in dict.fromkeys(colours) if len(set(rgb(colour))) > 1]
    if not hues:
        return
    inks = np.rint(np.array([press.inks(colour) for colour in hues]) * 255)
    misses = []
    for colour, pixel in zip(hues, _printed_colours(press, inks), strict=True):
        printed = "#" + pixel.tobytes().hex()
        difference = Color(colour).delta_e(printed, method="2000")
        if difference > _OUT_OF_GAMUT:
            misses.append((difference, f"{colour} as {printed}"))
    if not misses:
        return
    worst = sorted(misses, reverse=True)[:_MOST_COLOURS_NAMED]
    listed = ", ".join(words for _, words in worst)
    if len(misses) > len(worst):
        listed += f", and {len(misses) - len(worst)} more"
    warn(f"these colours are outside the gamut of {press.name}, and will print duller: {listed}")


class _Transforms(NamedTuple):
    """Pillow's transforms between sRGB and a press."""

    to_press: Any
    to_screen: Any


@lru_cache(maxsize=2)
def _transforms(press: Press) -> _Transforms:
    from PIL import ImageCms

    screen = ImageCms.createProfile("sRGB")
    profile = ImageCms.ImageCmsProfile(io.BytesIO(press.profile))
    build = partial(
        ImageCms.buildTransform,
        renderingIntent=ImageCms.Intent.RELATIVE_COLORIMETRIC,
        flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )
    return _Transforms(build(screen, profile, "RGB", "CMYK"), build(profile, screen, "CMYK", "RGB"))


def _printed_colours(press: Press, inks: NDArray[Any]) -> NDArray[np.uint8]:
    """The RGB in which each row of four inks, from 0 to 255, prints."""
    from PIL import Image, ImageCms

    row = Image.frombytes("CMYK", (len(inks), 1), inks.astype(np.uint8).tobytes())
    return np.asarray(ImageCms.applyTransform(row, _transforms(press).to_screen)).reshape(-1, 3)


@lru_cache(maxsize=2)
def _black_for_each_grey(press: Press) -> NDArray[np.uint8]:
    """For each grey from 0 to 255, the amount of black ink that prints as light as it."""
    levels = np.arange(256)
    tints_of_black = np.outer(levels, [0, 0, 0, 1])
    # To be read backwards, the greys must never get lighter with more ink.
    greys = np.minimum.accumulate(_printed_colours(press, tints_of_black).mean(axis=1))
    black: NDArray[np.uint8] = np.rint(np.interp(levels, greys[::-1], levels[::-1])).astype(np.uint8)
    black[0] = 255
    black[255] = 0
    return black


@lru_cache(maxsize=4096)
def _inks(press: Press, colour: Colour) -> tuple[float, ...]:
    from PIL import Image

    pixel = press.image_in_inks(Image.new("RGB", (1, 1), colour))
    return tuple(amount / 255 for amount in pixel.tobytes())
