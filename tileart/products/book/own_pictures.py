"""The author's own pictures, for the cover and for pages inside."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
from pydantic import PlainValidator, ValidationInfo

from tileart.artwork import read_thumbnail
from tileart.drawing.pictures import Bitmap
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.units import INCH
from tileart.products.kdp import LEAST_DPI
from tileart.runtime.errors import ConfigError, FileError
from tileart.runtime.feedback import warn
from tileart.runtime.options import Folder, a_file, describe

if TYPE_CHECKING:
    from PIL.Image import Image

_SIDE_TO_MEASURE = 1000
"""A picture is first read at this many pixels, to check it and to learn its proportions."""
_DRAWING_DPI = 1.02 * LEAST_DPI
_MOST_DPI = 2 * LEAST_DPI
"""An SVG becomes pixels at the first. An image that is finer than the second is made smaller."""
_ROUNDING_DPI = 1
"""What whole pixels may cost a picture that was made for just the least resolution."""


@dataclass(frozen=True)
class OwnPicture:
    """An image or an SVG that has been read once, and found sound."""

    file: Path
    aspect: float
    """Its width over its height."""

    def within(self, box: Box) -> Bitmap:
        """The whole picture, as large as the box holds."""
        width = min(box.width, box.height * self.aspect)
        return self.filling(box.with_size(width, width / self.aspect))

    def filling(self, box: Box) -> Bitmap:
        """The middle of the picture, cropped to fill the box. Too few pixels for that get a warning."""
        width = max(box.width, box.height * self.aspect)
        height = width / self.aspect
        most_dpi = _DRAWING_DPI if self.file.suffix.lower() == ".svg" else _MOST_DPI
        image = read_thumbnail(self.file, math.ceil(max(width, height) / INCH * most_dpi))
        dpi = image.width / (width / INCH)
        if dpi < LEAST_DPI - _ROUNDING_DPI:
            across, down = (math.ceil(round(side / INCH * LEAST_DPI, 3)) for side in (box.width, box.height))
            warn(
                f"{self.file.name} prints at {dpi:.0f} dpi, and KDP asks for {LEAST_DPI}; "
                f"give it {across} × {down} pixels"
            )
        spare_across = round(image.width * (1 - box.width / width)) // 2
        spare_down = round(image.height * (1 - box.height / height)) // 2
        middle = image.crop((spare_across, spare_down, image.width - spare_across, image.height - spare_down))
        return Bitmap(np.asarray(_on_white(middle)), box, paths.rectangle(box))


def _on_white(image: "Image") -> "Image":
    """The image with no transparency, which KDP does not take."""
    from PIL import Image

    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def read_own_picture(value: object, info: ValidationInfo) -> OwnPicture:
    """Read a setting that names a picture's file."""
    if isinstance(value, OwnPicture):
        return value
    if not isinstance(value, str | Path):
        raise ConfigError(f"expected a picture, but found {describe(value)}", "Name an image or an SVG file.")
    file = (info.context or Folder()).find(value)
    try:
        image = read_thumbnail(file, _SIDE_TO_MEASURE)
    except FileError as error:  # pydantic says where only its own kind of error arose
        raise ConfigError(error.cause, error.remedy) from None
    return OwnPicture(file, image.width / image.height)


OwnPictureValue = Annotated[OwnPicture, PlainValidator(read_own_picture), a_file("picture")]
