"""Shapes for the grid, from an image, from text, or drawn with `#` and `.`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, ConfigDict, Field, PlainValidator, ValidationInfo

from tileart.artwork import read_thumbnail
from tileart.drawing.fonts import HEAVY
from tileart.drawing.lettering import lettering, lettering_outline, rasterise_outlines
from tileart.geometry.arrays import Bools, bounding_slices
from tileart.geometry.boxes import Box
from tileart.geometry.illustrations import ILLUSTRATIONS
from tileart.geometry.masks import Mask, named_mask, read_cells
from tileart.geometry.named_shapes import ShapeName
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Folder, Options, a_file, as_list, describe, normalise_name, pick, shown_as
from tileart.runtime.pupils import Pupil, has_name_slot, unquoted_slot_as_text
from tileart.text.names import with_name
from tileart.text.options import FontList, FontValue

if TYPE_CHECKING:
    from PIL import Image
    from shapely.geometry.base import BaseGeometry

DETAIL = 2400
"""The longest side, in pixels, at which a shape is kept."""
_SOURCE_KEYS = ("image", "text", "cells", "shape", "shapes")
"""A mask has exactly one of these."""
_MIXED = "mixed"
_MIXED_SHAPES = tuple(ILLUSTRATIONS[7 * place % len(ILLUSTRATIONS)] for place in range(len(ILLUSTRATIONS)))
"""Every illustration once, in an order that parts the animals, the vehicles and the rest."""
_MOST_SHAPES = 200
_LEAST_CLEAR_SHARE = 0.002
"""A picture with more than this share of its pixels clear has a transparent background."""
_LEAST_CONTRAST = 0.1
_LETTER_TOLERANCE = 0.005
"""How far a letter's flattened curve may stray, in pixels of its mask."""


def _parse_picture(value: object, info: ValidationInfo) -> "Path | Image.Image":
    """Find a picture's file. A program may hand over a Pillow image or a NumPy array instead."""
    if isinstance(value, str | Path):
        folder: Folder = info.context or Folder()
        return folder.find(value)
    from PIL import Image

    if isinstance(value, np.ndarray) and value.size and value.dtype.kind in "buif":  # booleans or real numbers
        return _image_of_array(value)
    if not isinstance(value, Image.Image) or not min(value.size):
        raise ConfigError(f"expected a file name, but found {describe(value)}", "Name one file.")
    return value


def _image_of_array(array: NDArray[Any]) -> "Image.Image":
    """The image of rows of numbers from 0 to 1, in which 1 is dark, or of rows of grey, RGB or RGBA bytes."""
    from PIL import Image

    if array.ndim == 2 and array.min() >= 0 and array.max() <= 1:
        greys = np.rint(255 * (1 - array.astype(float)))
        return Image.fromarray(greys.astype(np.uint8))
    has_image_shape = array.ndim == 2 or array.shape[2:] in ((3,), (4,))
    if array.dtype == np.uint8 and has_image_shape:
        return Image.fromarray(array)
    raise ConfigError(
        f"found an array of {array.dtype} with the shape {array.shape} and other values",
        "Give rows of numbers from 0 to 1, or an image's rows of bytes.",
    )


PictureFile = Annotated[Any, PlainValidator(_parse_picture), a_file("picture")]


def _parse_shapes(value: object, info: ValidationInfo) -> "tuple[ShapeName | Path, ...]":
    """A list of shapes' names and pictures' files, which may be written with commas, or `mixed`."""
    if normalise_name(value) == _MIXED:
        return _MIXED_SHAPES
    entries = as_list(value)
    if not isinstance(entries, list | tuple) or not 0 < len(entries) <= _MOST_SHAPES:
        raise ConfigError(f"found {describe(value)}", f"List from 1 to {_MOST_SHAPES} shapes, or write mixed.")
    folder: Folder = info.context or Folder()
    shapes: list[ShapeName | Path] = []
    for place, entry in enumerate(entries):
        with about(place):
            if isinstance(entry, Path) or "." in str(entry):
                shapes.append(folder.find(str(entry)))
            else:
                shapes.append(cast(ShapeName, pick(entry, get_args(ShapeName), "shape")))
    return tuple(shapes)


_ShapeList = Annotated[Any, PlainValidator(_parse_shapes), shown_as("array", "string", examples=["mixed"])]


class MaskOptions(Options):
    """The shape that the grid fills."""

    model_config = ConfigDict(json_schema_extra={"control": "mask"})

    image: PictureFile | None = Field(None, description="A picture. The shape is what stands out from its background.")
    text: str | None = Field(None, max_length=200, description="Words, on one line or several.")
    cells: str | None = Field(None, description="Lines of `#` (in) and `.` (out).")
    shape: ShapeName | None = Field(None, description="A shape by its name.")
    shapes: _ShapeList | None = Field(
        None, description="Names or pictures that take turns, one for each maze, or `mixed` for all our drawings."
    )
    font: FontValue | None = Field(None, description="The font for `text`: a file, an installed family or a list.")
    crop: bool = Field(True, description="With `false`, its blank margins stay part of the grid and the page.")
    invert: bool = Field(False, description="Fill what is outside the shape instead.")


def is_drawn_cells(text: str) -> bool:
    """Whether text is rows of `#` and `.`, on several lines or with `/` between them, and not a name."""
    return "\n" in text.strip() or bool(re.fullmatch(r"[#./]*#[#./]*", text))


def _names_several_shapes(value: object) -> bool:
    """Whether the value is `mixed`, or a list of words, or shapes' names with commas. Drawn rows have no letters."""
    if isinstance(value, list | tuple):
        return any(isinstance(entry, Path) or re.search("[A-Za-z]{2}", str(entry)) for entry in value)
    if not isinstance(value, str):
        return False
    first, comma, _ = value.partition(",")
    return normalise_name(value) == _MIXED or (bool(comma) and normalise_name(first) in get_args(ShapeName))


def _expand_short_form(value: object) -> object:
    """Write `heart`, `cat.png`, rows of cells or an array as the keys and values of `MaskOptions`."""
    if isinstance(value, np.ndarray) and value.ndim == 2 and np.isin(value, (0, 1)).all():
        rows = np.where(value, "#", ".").tolist()
        return {"cells": "".join("".join(row) + "\n" for row in rows)}
    if _names_several_shapes(value):
        return {"shapes": value}
    if isinstance(value, list | tuple):
        if not all(isinstance(row, str) for row in value):
            raise ConfigError("each row of a mask is a line of # and .", "Put every row in quotes.")
        return {"cells": "\n".join(value)}
    if isinstance(value, Mapping) and _names_several_shapes(value.get("shape")):
        return {**value, "shape": None, "shapes": value["shape"]}
    if isinstance(value, Mapping) and "text" in value:
        return {**value, "text": unquoted_slot_as_text(value["text"])}
    if isinstance(value, Mapping | MaskOptions):
        return value
    if isinstance(value, str) and normalise_name(value) in get_args(ShapeName):
        return {"shape": value}
    if isinstance(value, str) and (is_drawn_cells(value) or re.fullmatch(r"[#.…\s]*", value)):
        return {"cells": value}
    return {"image": value}


MaskValue = Annotated[
    MaskOptions, BeforeValidator(_expand_short_form, json_schema_input_type=MaskOptions | str | list[str])
]


def read_mask(options: MaskOptions, pupil: Pupil | None = None, seed: int = 0) -> Mask:
    """Make the mask that the options describe.

    Given a pupil, it has their name in its slots, and can be made again for any other. Of several shapes it is the
    first, and holds the others. The seed says where `mixed` begins.
    """
    given = [key for key in _SOURCE_KEYS if getattr(options, key) is not None]
    if len(given) != 1 or (options.font and options.text is None):
        raise ConfigError("a mask is one of image, text (with its font), cells, shape or shapes", "Give exactly one.")
    if options.shapes:
        return _first_of_several(options, seed)
    if options.image is not None:
        mask: Mask = PictureMask(_picture_shape(options.image), source=options.image, is_inverted=options.invert)
    elif options.shape:
        mask = named_mask(options.shape)
    elif options.text is not None:
        mask = _text_mask(options, pupil)
    else:
        mask = Mask(read_cells(options.cells or ""), drawn=True)
    shape = ~mask.shape if options.invert else mask.shape
    if not shape.any():
        raise ConfigError("the mask is empty", "Draw with #, or use a picture whose shape stands out clearly.")
    for_pupil = partial(read_mask, options) if pupil and has_name_slot(options.text or "") else None
    name = None if options.invert else mask.name
    # Only a picture is cropped. Cells that are drawn keep their margins, since pins and ends are counted from them.
    crops = options.crop and options.image is not None and _has_margins(shape)
    return replace(mask, shape=shape, name=name, for_pupil=for_pupil, framed=not options.crop, crops=crops)


def _first_of_several(options: MaskOptions, seed: int) -> Mask:
    shapes = options.shapes or ()
    first = seed % len(shapes) if shapes is _MIXED_SHAPES else 0

    def reader_of(shape: "ShapeName | Path") -> Callable[[], Mask]:
        key = "image" if isinstance(shape, Path) else "shape"
        return cache(partial(read_mask, options.model_copy(update={"shapes": None, key: shape})))

    in_turn = tuple(map(reader_of, (*shapes[first:], *shapes[:first])))
    return replace(in_turn[0](), in_turn=in_turn)


@dataclass(frozen=True, eq=False, kw_only=True)
class TextMask(Mask):
    """A mask in the shape of words, with what it was drawn from."""

    text: str
    font: FontList | None
    is_inverted: bool

    def exact_area(self) -> "BaseGeometry":
        from tileart.drawing.areas import area_of_box, fill_area
        from tileart.geometry.outlines import fit_into

        rows, columns = bounding_slices(self.shape ^ self.is_inverted)
        ink = Box(columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)
        outline = lettering_outline(self.text, HEAVY.as_fallback_for(self.font))
        letters = fit_into(fill_area(outline, _LETTER_TOLERANCE), ink)
        height, width = self.shape.shape
        return area_of_box(Box(0, 0, width, height)).difference(letters) if self.is_inverted else letters


def _text_mask(options: MaskOptions, pupil: Pupil | None) -> TextMask:
    """The text's letters, before any inversion."""
    if pupil:
        pupil = Pupil(_break_into_lines(pupil.name), _break_into_lines(pupil.first))
    text = with_name(options.text or "", pupil)
    with about("text"):
        ink, least_scale = lettering(text, HEAVY.as_fallback_for(options.font), options.invert, rasterise_outlines)
    return TextMask(ink, least_scale=least_scale, text=text, font=options.font, is_inverted=options.invert)


def _break_into_lines(name: str) -> str:
    """A name with its longer words on lines of their own, since one long line would leave a page almost empty."""
    return re.sub(r"(?<=\S{2}) (?=\S{3})", "\n", name)


def read_image(source: "Path | Image.Image") -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """An image's colours and its opacity, from 0 to 1, the right way up and at most `DETAIL` pixels a side."""
    pixels = np.asarray(read_thumbnail(source, DETAIL), dtype=np.float32) / np.float32(255)
    return pixels[..., :3], pixels[..., 3]


@dataclass(frozen=True, eq=False, kw_only=True)
class PictureMask(Mask):
    """A mask in the shape that a picture shows, with what it was read from."""

    source: "Path | Image.Image"
    is_inverted: bool

    def by_contrast_alone(self) -> Mask:
        """The mask as the maze codes of versions 1 and 2 read it, with no allowance for a photograph or an outline."""
        shape = _what_stands_out(self.source, *read_image(self.source)) ^ self.is_inverted
        return Mask(shape, framed=self.framed, crops=not self.framed and _has_margins(shape))


def _picture_shape(source: "Path | Image.Image") -> Bools:
    from tileart.artwork.picture_shapes import drawing_in_photograph, fill_outlines

    colours, opacity = read_image(source)
    photographed = None if _is_transparent(opacity) else drawing_in_photograph(colours)
    return fill_outlines(_what_stands_out(source, colours, opacity)) if photographed is None else photographed


def _is_transparent(opacity: NDArray[np.float32]) -> bool:
    return bool((opacity < 0.5).mean() > _LEAST_CLEAR_SHARE)


def _what_stands_out(source: "Path | Image.Image", colours: NDArray[np.float32], opacity: NDArray[np.float32]) -> Bools:
    """What is opaque or, in a picture with no transparency, what differs from the colour along its edges."""
    from tileart.artwork.picture_shapes import contrast_with_background, stands_out

    if _is_transparent(opacity):
        return opacity >= 0.5
    contrast = contrast_with_background(colours)
    if contrast.max() < _LEAST_CONTRAST:
        name = source if isinstance(source, Path) else "the image"
        raise ConfigError(f"{name} is all one colour", "Use a picture whose shape stands out from its background.")
    return stands_out(contrast)


def _has_margins(shape: Bools) -> bool:
    return shape[bounding_slices(shape)].shape != shape.shape
