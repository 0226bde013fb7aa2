"""Colour through a print shop's ICC profile. Black and greys keep to black ink alone."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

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


@dataclass(frozen=True)
class Press:
    profile: bytes = field(repr=False)
    name: str

    def inks(self, colour: Colour) -> tuple[float, ...]:
        """Shares of cyan, magenta, yellow and black."""
        return _inks(self, colour)

    def separated(self, image: "Image") -> "Image":
        """An RGB image in CMYK."""
        from PIL import Image, ImageCms

        own, inks = np.asarray(image), np.array(ImageCms.applyTransform(image, _transforms(self)[0]))
        is_grey = (own[..., 0] == own[..., 1]) & (own[..., 1] == own[..., 2])
        inks[is_grey] = 0
        inks[is_grey, 3] = _blacks(self)[own[is_grey, 0]]
        return Image.frombytes("CMYK", image.size, inks.tobytes())


def read_press(path: Path) -> Press:
    from PIL import ImageCms

    data, remedy = read_bytes(path, most_megabytes=64), "Ask the print shop for the .icc file of its press and paper."
    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(data)).profile
        press = Press(data, " ".join((profile.profile_description or path.stem).split()))
        if (space := profile.xcolor_space.strip()) != "CMYK":
            raise ConfigError(f"{path.name} is a profile for {space}, not for a CMYK press", remedy)
        _transforms(press)
    except (OSError, ImageCms.PyCMSError):
        raise ConfigError(f"{path.name} is not an ICC profile that can be printed to", remedy) from None
    return press


@lru_cache(maxsize=2)
def _transforms(press: Press) -> tuple[Any, Any]:
    """From sRGB to the press, and back."""
    from PIL import ImageCms

    screen, own = ImageCms.createProfile("sRGB"), ImageCms.ImageCmsProfile(io.BytesIO(press.profile))
    build = partial(
        ImageCms.buildTransform,
        renderingIntent=ImageCms.Intent.RELATIVE_COLORIMETRIC,
        flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )
    return build(screen, own, "RGB", "CMYK"), build(own, screen, "CMYK", "RGB")


def _shown(press: Press, inks: NDArray[Any]) -> NDArray[np.uint8]:
    from PIL import Image, ImageCms

    row = Image.frombytes("CMYK", (len(inks), 1), inks.astype(np.uint8).tobytes())
    return np.asarray(ImageCms.applyTransform(row, _transforms(press)[1])).reshape(-1, 3)


@lru_cache(maxsize=2)
def _blacks(press: Press) -> NDArray[np.uint8]:
    """For each grey, the black ink that prints as light as it."""
    greys = np.minimum.accumulate(_shown(press, np.outer(np.arange(256), [0, 0, 0, 1])).mean(axis=1))
    found: NDArray[np.uint8] = np.rint(np.interp(np.arange(256), greys[::-1], np.arange(256)[::-1])).astype(np.uint8)
    found[0], found[255] = 255, 0
    return found


@lru_cache(maxsize=4096)
def _inks(press: Press, colour: Colour) -> tuple[float, ...]:
    from PIL import Image

    return tuple(share / 255 for share in press.separated(Image.new("RGB", (1, 1), colour)).tobytes())


def warn_of_gamut(press: Press, colours: Iterable[Colour]) -> None:
    from coloraide import Color

    own = [colour for colour in dict.fromkeys(colours) if len(set(rgb(colour))) > 1]
    shown = (
        ["#" + row.tobytes().hex() for row in _shown(press, np.rint(np.array([*map(press.inks, own)]) * 255))]
        if own
        else []
    )
    far = sorted(((Color(a).delta_e(b, method="2000"), a, b) for a, b in zip(own, shown, strict=True)), reverse=True)
    if lost := [f"{colour} as {printed}" for gap, colour, printed in far if gap > _OUT_OF_GAMUT]:
        more = f", and {len(lost) - 8} more" if lost[8:] else ""
        warn(f"these colours are outside the gamut of {press.name}, and will print duller: {', '.join(lost[:8])}{more}")
