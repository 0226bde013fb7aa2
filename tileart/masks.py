"""Shapes for the grid, from an image, from text, or drawn with `#` and `.`."""

import io
import re
import unicodedata
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, Field

from tileart.drawing.fonts import HEAVY, Font
from tileart.errors import ConfigError, about
from tileart.files import read_bytes
from tileart.grid import MAX_CELLS, Bools, occupied
from tileart.options import InputFile, Options, describe

MAX_IMAGE_PIXELS = 100_000_000
_DETAIL = 2400
"""The longest side, in pixels, at which a shape is kept."""
_CELLS_PER_EM = 24
"""What makes the strokes of heavy letters four cells wide."""


class MaskOptions(Options):
    image: InputFile | None = Field(None, description="A picture. The shape is what stands out from its background.")
    text: str | None = Field(None, max_length=200, description="Words, on one line or several.")
    cells: str | None = Field(None, description="Lines of `#` (in) and `.` (out).")
    font: InputFile | None = Field(None, description="A TrueType file for `text`.")
    invert: bool = Field(False, description="Fill what is outside the shape instead.")


def _short_forms(value: object) -> object:
    if isinstance(value, list | tuple):
        if not all(isinstance(row, str) for row in value):
            raise ConfigError("each row of a mask is a line of # and .", "Put every row in quotes.")
        return {"cells": "\n".join(value)}
    if isinstance(value, Mapping | MaskOptions):
        return value
    drawn = isinstance(value, str) and ("\n" in value.strip() or re.fullmatch(r"[#.…\s]*|[#./]*#[#./]*", value))
    return {"cells" if drawn else "image": value}


MaskValue = Annotated[MaskOptions, BeforeValidator(_short_forms, json_schema_input_type=MaskOptions | str | list[str])]


@dataclass(frozen=True, eq=False)
class Mask:
    shape: Bools
    drawn: bool = False
    """It was given cell by cell, so its own size is the grid's."""
    least_scale: float = 0
    """The fewest cells to a pixel of `shape` at which it stays legible."""

    def sampled(self, columns: int, rows: int) -> tuple[Bools, bool]:
        """The shape fitted to a grid without stretching, and whether that took any rounding."""
        height, width = self.shape.shape
        if rows % height == 0 and columns * height == rows * width:
            return self.shape.repeat(rows // height, axis=0).repeat(columns // width, axis=1), False
        from PIL import Image

        scale = min(columns / width, rows / height)
        across, down = max(1, round(width * scale)), max(1, round(height * scale))
        cover = Image.fromarray(self.shape.astype(np.float32)).resize((across, down), Image.Resampling.BOX)
        inside = np.zeros((rows, columns), dtype=bool)
        top, left = (rows - down) // 2, (columns - across) // 2
        inside[top : top + down, left : left + across] = np.asarray(cover) >= 0.5
        return inside, True


def read_mask(options: MaskOptions) -> Mask:
    given = [key for key in ("image", "text", "cells") if getattr(options, key) is not None]
    if len(given) != 1 or (options.font and options.text is None):
        raise ConfigError("a mask is one of image, text (with its font) or cells", "Give exactly one.")
    if options.image:
        mask = Mask(_figure(options.image))
    elif options.text is not None:
        with about("text"):
            mask = _lettering(options.text, Font(options.font) if options.font else HEAVY, options.invert)
    else:
        mask = Mask(read_cells(options.cells or ""), drawn=True)
    shape = mask.shape ^ options.invert
    if not shape.any():
        raise ConfigError("the mask is empty", "Draw with #, or use a picture whose shape stands out clearly.")
    return Mask(shape, mask.drawn, mask.least_scale)


def read_cells(drawing: object) -> Bools:
    """Rows may be ragged, and a space counts as a dot."""
    if not isinstance(drawing, str):
        raise ConfigError(f"found {describe(drawing)}", "Write lines of # and . in quotes, or after a |.")
    # Word processors turn three dots into one character.
    drawing = drawing.replace("…", "...").replace("\r\n", "\n")
    drawing = drawing if "\n" in drawing.strip() else drawing.replace("/", "\n")
    lines = [line.rstrip() for line in drawing.strip("\n").rstrip().split("\n")]
    for number, line in enumerate(lines, start=1):
        if odd := re.search(r"[^#. ]", line):
            raise ConfigError(f"row {number} of the drawing holds {odd[0]!r}", "Use # for a cell and . for a space.")
    if any(" " in line.strip() and ("." in line or len(lines) == 1) for line in lines):
        cause = "the drawing has spaces between its cells, which could be gaps or padding"
        raise ConfigError(cause, "Use only # and ., one row to a line, after a |.")
    width = max(map(len, lines))
    if width * len(lines) > MAX_CELLS:
        cause = f"the drawing is {width:,} × {len(lines):,} cells, past the limit of {MAX_CELLS:,}"
        raise ConfigError(cause, "Make it smaller.")
    return np.array([[letter == "#" for letter in line.ljust(width)] for line in lines], dtype=bool)


def read_image(path: Path) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """An image's colours and its opacity, from 0 to 1, the right way up and at most `_DETAIL` pixels a side."""
    from PIL import Image, ImageOps

    data = read_bytes(path, most_megabytes=256)
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(
                io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
            )
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(image)
            if image.mode.startswith(("I", "F")):  # converting these would clip every tone above 255
                tones = np.asarray(image, dtype=np.float32)
                image = Image.fromarray((tones * (255 / max(float(tones.max()), 1e-9))).clip(0).astype(np.uint8))
            image = image.convert("RGBA")
            image.thumbnail((_DETAIL, _DETAIL), Image.Resampling.BOX)
    except Image.DecompressionBombError:
        raise ConfigError(f"{path} has more than {MAX_IMAGE_PIXELS:,} pixels", "Save a smaller copy.") from None
    except MemoryError:
        raise
    except Exception:  # each decoder fails in its own way
        raise ConfigError(f"{path} is not an image that can be read", "Save it as PNG or JPEG.") from None
    pixels = np.asarray(image, dtype=np.float32) / np.float32(255)
    return pixels[..., :3], pixels[..., 3]


def _figure(path: Path) -> Bools:
    """What is opaque or, in a picture with no transparency, what differs from the colour along its edges."""
    colours, opacity = read_image(path)
    if (opacity < 0.5).mean() > 0.002:
        opaque: Bools = opacity >= 0.5
        return opaque
    corners = colours[[0, 0, -1, -1], [0, -1, 0, -1]]
    frame = np.concatenate([colours[0], colours[-1], colours[:, 0], colours[:, -1]])
    # A shape may well touch the sides, so corners that agree have the last word.
    background = np.median(corners if np.ptp(corners, axis=0).max() < 0.15 else frame, axis=0)
    unlike = np.abs(colours - background).max(axis=2)
    if unlike.max() < 0.1:
        raise ConfigError(f"{path} is all one colour", "Use a picture whose shape stands out from its background.")
    threshold = float(unlike.max()) / 2
    for _ in range(8):
        threshold = float(unlike[unlike > threshold].mean() + unlike[unlike <= threshold].mean()) / 2
    shape: Bools = unlike > threshold
    return shape


def _lettering(text: str, font: Font, framed: bool) -> Mask:
    from PIL import Image, ImageDraw, ImageFont

    lines = [" ".join(line.split()) for line in unicodedata.normalize("NFC", text).strip().split("\n")]
    em = min(240, int(_DETAIL / max(len(lines), *map(font.width, lines))))
    face = ImageFont.truetype(io.BytesIO(font.file.read_bytes()), em, layout_engine=ImageFont.Layout.BASIC)
    image = Image.new("L", (int((max(map(font.width, lines)) * 1.2 + 2) * em), (len(lines) + 2) * em))
    for number, line in enumerate(lines):
        # Set letter by letter and a little apart, so that neighbours never blur together on the grid.
        left = (image.width - em * (font.width(line) + 0.04 * len(line))) / 2
        for letter in line:
            ImageDraw.Draw(image).text((left, (number + 1.5) * em), letter, fill=255, font=face, anchor="ls")
            left += em * (font.width(letter) + 0.04)
    ink = np.asarray(image) > 127
    if not ink.any():
        raise ConfigError("the text is empty", "Give it some letters.")
    return Mask(np.pad(ink[occupied(ink)], em // 5 * framed), least_scale=_CELLS_PER_EM / em)
