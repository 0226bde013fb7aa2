"""Shapes for the grid, from an image, from text, or drawn with `#` and `.`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, ConfigDict, Field, PlainValidator, ValidationInfo

from tileart.artwork import read_shrunk
from tileart.drawing.fonts import HEAVY
from tileart.drawing.lettering import lettering, rasterise_outlines
from tileart.geometry.arrays import Bools, occupied
from tileart.geometry.masks import Mask, named_mask, read_cells
from tileart.geometry.named_shapes import ShapeName
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Folder, Options, a_file, describe, normalise_name
from tileart.runtime.pupils import Pupil, has_name_slot, unquoted_slot_as_text
from tileart.text.names import with_name
from tileart.text.options import FontList, FontValue

if TYPE_CHECKING:
    from PIL import Image

_DETAIL = 2400
"""The longest side, in pixels, at which a shape is kept."""


def _picture_file(value: object, info: ValidationInfo) -> object:
    """A program may hand over a Pillow image, or a NumPy array in which true or 1 is dark."""
    if isinstance(value, str | Path):
        return (info.context or Folder()).find(value)
    from PIL import Image

    if isinstance(value, np.ndarray) and value.size and value.dtype.kind in "buif":
        if value.ndim == 2 and value.min() >= 0 and value.max() <= 1:
            return Image.fromarray(np.rint(255 * (1 - value.astype(float))).astype(np.uint8))
        if value.dtype == np.uint8 and value.shape[2:] in ((), (3,), (4,)) and value.ndim > 1:
            return Image.fromarray(value)
        remedy = "Give rows of numbers from 0 to 1, or an image's rows of bytes."
        raise ConfigError(f"found an array of {value.dtype} with the shape {value.shape} and other values", remedy)
    if not isinstance(value, Image.Image) or not min(value.size):
        raise ConfigError(f"expected a file name, but found {describe(value)}", "Name one file.")
    return value


PictureFile = Annotated[Any, PlainValidator(_picture_file), a_file("picture")]


class MaskOptions(Options):
    model_config = ConfigDict(json_schema_extra={"control": "mask"})

    image: PictureFile | None = Field(None, description="A picture. The shape is what stands out from its background.")
    text: str | None = Field(None, max_length=200, description="Words, on one line or several.")
    cells: str | None = Field(None, description="Lines of `#` (in) and `.` (out).")
    shape: ShapeName | None = Field(None, description="A shape by its name.")
    font: FontValue | None = Field(None, description="The font for `text`: a file, an installed family or a list.")
    crop: bool = Field(True, description="With `false`, its blank margins stay part of the grid and the page.")
    invert: bool = Field(False, description="Fill what is outside the shape instead.")


def _short_forms(value: object) -> object:
    if isinstance(value, np.ndarray) and value.ndim == 2 and np.isin(value, (0, 1)).all():
        return {"cells": "\n".join(map("".join, np.where(value, "#", ".").tolist())) + "\n"}
    if isinstance(value, list | tuple):
        if not all(isinstance(row, str) for row in value):
            raise ConfigError("each row of a mask is a line of # and .", "Put every row in quotes.")
        return {"cells": "\n".join(value)}
    if isinstance(value, Mapping) and "text" in value:
        return {**value, "text": unquoted_slot_as_text(value["text"])}
    if isinstance(value, Mapping | MaskOptions):
        return value
    if isinstance(value, str) and normalise_name(value) in get_args(ShapeName):
        return {"shape": value}
    drawn = isinstance(value, str) and ("\n" in value.strip() or re.fullmatch(r"[#.…\s]*|[#./]*#[#./]*", value))
    return {"cells" if drawn else "image": value}


MaskValue = Annotated[MaskOptions, BeforeValidator(_short_forms, json_schema_input_type=MaskOptions | str | list[str])]


def read_mask(options: MaskOptions, pupil: Pupil | None = None) -> Mask:
    """The shape. Given a pupil, it has their name in its slots, and can be made again for any other."""
    given = [key for key in ("image", "text", "cells", "shape") if getattr(options, key) is not None]
    if len(given) != 1 or (options.font and options.text is None):
        raise ConfigError("a mask is one of image, text (with its font), cells or shape", "Give exactly one.")
    if options.image is not None:
        mask = Mask(_figure(options.image))
    elif options.shape:
        mask = named_mask(options.shape)
    elif options.text is not None:
        mask = _text_mask(options, pupil)
    else:
        mask = Mask(read_cells(options.cells or ""), drawn=True)
    shape = mask.shape ^ options.invert
    if not shape.any():
        raise ConfigError("the mask is empty", "Draw with #, or use a picture whose shape stands out clearly.")
    for_pupil = partial(read_mask, options) if pupil and has_name_slot(options.text or "") else None
    name = None if options.invert else mask.name
    # Only a picture is cropped. Cells that are drawn keep their margins, since pins and ends are counted from them.
    has_margins = shape[occupied(shape)].shape != shape.shape
    crops = options.crop and options.image is not None and has_margins
    return replace(mask, shape=shape, name=name, for_pupil=for_pupil, framed=not options.crop, crops=crops)


@dataclass(frozen=True, eq=False, kw_only=True)
class TextMask(Mask):
    """A mask in the shape of words, with what it was drawn from."""

    text: str
    font: FontList | None
    is_inverted: bool


def _text_mask(options: MaskOptions, pupil: Pupil | None) -> TextMask:
    """The text's letters, before any inversion."""
    text = with_name(options.text or "", pupil and Pupil(_on_lines(pupil.name), _on_lines(pupil.first)))
    with about("text"):
        ink, least_scale = lettering(text, HEAVY.behind(options.font), options.invert, rasterise_outlines)
    return TextMask(ink, least_scale=least_scale, text=text, font=options.font, is_inverted=options.invert)


def _on_lines(name: str) -> str:
    """A name with its longer words on lines of their own, since one long line would leave a page almost empty."""
    return re.sub(r"(?<=\S{2}) (?=\S{3})", "\n", name)


def read_image(source: "Path | Image.Image") -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """An image's colours and its opacity, from 0 to 1, the right way up and at most `_DETAIL` pixels a side."""
    pixels = np.asarray(read_shrunk(source, _DETAIL), dtype=np.float32) / np.float32(255)
    return pixels[..., :3], pixels[..., 3]


def _figure(path: "Path | Image.Image") -> Bools:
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
        raise ConfigError(
            f"{path if isinstance(path, Path) else 'the image'} is all one colour",
            "Use a picture whose shape stands out from its background.",
        )
    threshold = float(unlike.max()) / 2
    for _ in range(8):
        threshold = float(unlike[unlike > threshold].mean() + unlike[unlike <= threshold].mean()) / 2
    shape: Bools = unlike > threshold
    return shape
