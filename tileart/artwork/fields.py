"""Fields as a config writes them: a name, an image or a mask, with options, or a list to multiply.

A *field* gives each place on the grid a value from 0 to 1. `geometry/fields.py` has the arithmetic.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, cast, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo, WithJsonSchema

from tileart.artwork import read_thumbnail
from tileart.artwork.masks import DETAIL, MaskOptions, PictureFile, is_drawn_cells, read_mask
from tileart.drawing.colours import LUMA
from tileart.geometry import fields
from tileart.geometry.boxes import Box
from tileart.geometry.masks import Mask
from tileart.geometry.named_shapes import ShapeName
from tileart.geometry.paths import Path, Point
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.menus import settle_section
from tileart.runtime.options import Options, Share, describe, normalise_name, pick, shown_as, switch, validate
from tileart.text.options import FontValue

Kind = Literal["radial", "linear", "spiral", "noise"]
_KINDS = get_args(Kind)
_MOST_FACTORS = 8
_SOURCE_KEYS = ("kind", "image", "text", "shape", "cells")
"""A field has exactly one of these."""
_NOISE_SIZE = 0.45
_MASK_SIZE = 0.84
"""The share of the grid that a shape or words take, unless `size` is given."""
_DRAWN_CELLS_SIDE = 512
"""Cells that were drawn one by one are enlarged to about this many pixels, so that they stay square."""
_LEAST_CHROMA = 0.08
"""A photograph is in colour if its channels are anywhere further apart than this."""
_ROWS_AT_ONCE = 32
_CHROMA_STEP = 8
_LUMA = np.array(LUMA, dtype=np.float32)
_Offset = Annotated[float, Field(ge=-5, le=5)]
_Pair = Annotated[
    tuple[Share, Share],
    BeforeValidator(lambda value: re.split(r"\.\.|,? +|,", value) if isinstance(value, str) else value),
]
KEYS_BY_KIND = {
    "radial": ("centre", "radius"),
    "linear": ("angle",),
    "spiral": ("centre", "turns", "arms", "angle"),
    "noise": ("size", "seed"),
    "image": ("centre", "size", "colours"),
    "mask": ("centre", "size", "font"),
}
"""The options that only some kinds of field have."""


def _numbers_control(*labels: str, lone: bool = False) -> WithJsonSchema:
    """The studio's row of labelled numbers. With `lone`, one word may stand for them all."""
    json_types = ("array", "string") if lone else ("array",)
    return shown_as(*json_types, control="pair", parts=[*labels], lone=lone)


def _keys_of_other_kinds(kind: str) -> Condition[[Any]]:
    """The condition that a field of this kind has no use for the options that only other kinds have."""
    others = {key for keys in KEYS_BY_KIND.values() for key in keys} - {*KEYS_BY_KIND[kind]}
    settings = (f"field.{key}" for key in sorted(others))
    return unused(*settings, when=lambda field: field.source_kind == kind, because=f"the field's kind is {kind}")


class FieldOptions(Options):
    """Where a field's values come from, and what is then done to them."""

    kind: Kind | None = Field(None, description="A field by its name.")
    image: PictureFile | None = Field(None, description="Or a photograph, which covers the grid.")
    text: str | None = Field(None, max_length=200, description="Or words.")
    shape: ShapeName | None = Field(None, description="Or a shape.")
    cells: str | None = Field(None, description="Or lines of `#` and `.`.")
    font: FontValue | None = Field(None, description="The font for `text`.")
    centre: Annotated[tuple[_Offset, _Offset], _numbers_control("Across", "Down")] = Field(
        (0.5, 0.5), description="[x, y] of its middle, as shares of the grid."
    )
    radius: float | None = Field(
        None, ge=0.001, le=100, description="Where `radial` reaches 0, as a share of the shorter side."
    )
    angle: float = Field(
        90, ge=-720, le=720, description="The way that `linear` rises, in degrees clockwise from east."
    )
    turns: float = Field(1, ge=-100, le=100, description="How often a spiral's arm winds round before the nearer side.")
    arms: int = Field(1, ge=1, le=100, description="How many arms a spiral has.")
    size: float | None = Field(
        None, ge=0.001, le=100, description="The share of the grid that a shape, words or a cloud of noise take."
    )
    seed: int | None = Field(None, ge=0, description="For `noise`. Default: the config's.")
    colours: bool = Field(True, description="Let `vary.colour` use a photograph's own colours, and not the palette.")
    crop: Annotated[tuple[Share, Share, Share, Share], _numbers_control("Left", "Top", "Right", "Bottom")] | None = (
        Field(None, description="[left, top, right, bottom] of the part to use, as shares.")
    )
    blur: Share = Field(0, description="Softens it, by this share of the shorter side.")
    levels: Annotated[
        _Pair | None,
        switch(None, (0, 1)),
        BeforeValidator(lambda value: None if normalise_name(value) == "auto" else value),
        _numbers_control("Low", "High", lone=True),
    ] = Field((0, 1), description="The two values that become 0 and 1, or `auto` for its lightest and darkest.")
    invert: bool = Field(False, description="Swap light and dark.")
    gamma: float = Field(1, ge=0.05, le=20, description="Above 1 lightens the middle tones, and below 1 darkens them.")
    range: Annotated[_Pair, _numbers_control("Low", "High")] = Field((0, 1), description="What 0 and 1 finally become.")

    conditions = tuple(map(_keys_of_other_kinds, KEYS_BY_KIND))

    @property
    def source_kind(self) -> str:
        """Its key in `KEYS_BY_KIND`. Words, shapes and cells are all masks."""
        if self.kind:
            return self.kind
        return "image" if self.image else "mask"


def _expand_short_form(value: object) -> object:
    """Write `radial`, `heart`, `face.jpg` or `{radial: {radius: 1}}` as the keys and values of `FieldOptions`."""
    if isinstance(value, Mapping):
        settings: dict[object, object] = {}
        for key, entry in value.items():
            if normalise_name(key) in _KINDS:
                settings["kind"] = key
                if isinstance(entry, Mapping):
                    settings.update(entry)
            elif normalise_name(key) in ("mask", "field", "type", "name"):
                settings |= cast(dict[object, object], _expand_short_form(entry))
            else:
                settings[key] = entry
        return settings
    if not isinstance(value, str):
        return {"image": value}
    if is_drawn_cells(value):
        return {"cells": value}
    if "." in value:
        return {"image": value}
    name = pick(value, (*_KINDS, *get_args(ShapeName)), "field")
    return {"kind": name} if name in _KINDS else {"shape": name}


def _parse(value: object, info: ValidationInfo) -> fields.Field:
    """One field, or the product of a list of them."""
    if isinstance(value, fields.Field):
        return value
    if not isinstance(value, list | tuple):
        return _build_field(validate(FieldOptions, _expand_short_form(value), info.context))
    if not 0 < len(value) <= _MOST_FACTORS:
        raise ConfigError(f"found {describe(value)}", f"List from 1 to {_MOST_FACTORS} fields to multiply.")
    factors = []
    for place, entry in enumerate(value):
        with about(place):
            factors.append(_build_field(validate(FieldOptions, _expand_short_form(entry), info.context)))
    return _multiply(factors)


def _multiply(factors: list[fields.Field]) -> fields.Field:
    """The product has the proportions and the colours of its first photograph, and the first sharp edge."""
    leader = next((factor for factor in factors if factor.is_photograph), factors[0])
    sources = tuple(factor.source for factor in factors)
    product = replace(leader, source=partial(fields.product, sources), edge=None)
    for place, factor in enumerate(factors):
        if edge := factor.edge:
            others = factors[:place] + factors[place + 1 :]
            sides = {"inside": _multiply([*others, edge.inside]), "outside": _multiply([*others, edge.outside])}
            return replace(product, edge=fields.SharpEdge(edge.outline_in, **sides))
    return product


FieldValue = Annotated[
    fields.Field, PlainValidator(_parse), shown_as("string", "object", "array", format="field", examples=[*_KINDS])
]


def _build_field(options: FieldOptions) -> fields.Field:
    given = [key for key in _SOURCE_KEYS if getattr(options, key) is not None]
    if len(given) != 1:
        raise ConfigError(
            "a field is one of kind, image, text, shape or cells", "Give exactly one, or list several to multiply them."
        )
    options = settle_section(options, "field")
    crop = _crop_box(options)
    if options.kind:
        field = _formula_field(options, crop)
    elif options.image is not None:
        field = _photograph_field(options.image, options, crop)
    else:
        field = _mask_field(options, crop)
    tones = fields.Tones(options.blur, options.levels or "auto", options.invert, options.gamma, options.range)
    edge = None
    if field.edge and not options.blur:
        # A mask's lightest and darkest are 0 and 1 already.
        flat_tones = replace(tones, levels=options.levels or (0, 1))
        inside, outside = (_with_tones(side, flat_tones) for side in (field.edge.inside, field.edge.outside))
        edge = fields.SharpEdge(field.edge.outline_in, inside, outside)
    return replace(_with_tones(field, tones), edge=edge)


def _with_tones(field: fields.Field, tones: fields.Tones) -> fields.Field:
    return replace(field, source=partial(fields.apply_tones, field.source, tones))


def _crop_box(options: FieldOptions) -> Box | None:
    if options.crop is None:
        return None
    left, top, right, bottom = options.crop
    if right <= left or bottom <= top:
        raise ConfigError(
            "this leaves nothing", "Write [left, top, right, bottom], such as [0.2, 0, 0.8, 1].", setting=("crop",)
        )
    return Box(left, top, right - left, bottom - top)


def _formula_field(options: FieldOptions, crop: Box | None) -> fields.Field:
    sources: dict[str | None, fields.FieldSource] = {
        "radial": partial(fields.radial, options.centre, options.radius),
        "linear": partial(fields.linear, options.angle),
        "spiral": partial(fields.spiral, options.centre, options.turns, options.arms, options.angle),
        "noise": partial(fields.noise, options.size or _NOISE_SIZE, options.seed),
    }
    source = sources[options.kind]
    if crop:
        source = partial(fields.crop_field, source, crop)
    return fields.Field(source)


def _photograph_field(image: PictureFile, options: FieldOptions, crop: Box | None) -> fields.Field:
    """The field of a photograph's darkness, as it would look on white paper."""
    whole = np.asarray(read_thumbnail(image, DETAIL))
    pixels = _crop_pixels(whole, crop)
    height, width, _ = pixels.shape
    strips = np.split(pixels, range(_ROWS_AT_ONCE, height, _ROWS_AT_ONCE))
    darkness = np.concatenate([1 - _on_white(strip) @ _LUMA for strip in strips])

    colour_source = None
    chroma = np.ptp(_on_white(whole[::_CHROMA_STEP, ::_CHROMA_STEP]), axis=2)
    if options.colours and chroma.max() > _LEAST_CHROMA:
        colour_source = partial(_photograph_colours, pixels, options)
    return fields.Field(
        partial(fields.pixels, darkness, options.size, options.centre),
        proportions=None if options.size else (width, height),
        is_photograph=True,
        colours=colour_source,
    )


def _photograph_colours(pixels: NDArray[np.uint8], options: FieldOptions, raster: fields.Raster) -> fields.Values:
    return fields.pixels(_on_white(pixels), options.size, options.centre, raster)


def _on_white(pixels: NDArray[np.uint8]) -> fields.Values:
    """The colours that RGBA pixels have on white paper, from 0 to 1."""
    shares = pixels / np.float32(255)
    opacity = shares[..., 3:]
    return np.asarray(shares[..., :3] * opacity + (1 - opacity))


def _mask_field(options: FieldOptions, crop: Box | None) -> fields.Field:
    """The field that is 1 within words, a shape or drawn cells, and 0 outside."""
    mask_options = MaskOptions.model_construct(
        text=options.text, shape=options.shape, cells=options.cells, font=options.font
    )
    mask = read_mask(mask_options)
    is_inside = mask.shape
    default_size = _MASK_SIZE
    if mask.drawn:
        enlargement = max(_DRAWN_CELLS_SIDE // max(is_inside.shape), 1)
        is_inside = is_inside.repeat(enlargement, axis=0).repeat(enlargement, axis=1)
        default_size = 1
    values = _crop_pixels(is_inside.astype(np.float32), crop)
    size = options.size or default_size
    inside, outside = (fields.Field(partial(fields.constant, value)) for value in (1, 0))
    edge = fields.SharpEdge(partial(_outline_in, mask, crop, size, options.centre), inside, outside)
    return fields.Field(partial(fields.pixels, values, size, options.centre), edge=edge)


def _outline_in(mask: Mask, crop: Box | None, size: float, centre: Point, frame: Box) -> Path:
    from tileart.artwork.mask_outlines import mask_outline  # which imports Shapely

    return mask_outline(mask, crop, size, centre, frame)


def _crop_pixels(pixels: NDArray[Any], crop: Box | None) -> NDArray[Any]:
    """The pixels that a box, in shares of the whole, touches."""
    if crop is None:
        return pixels
    height, width = pixels.shape[:2]
    top = min(int(crop.top * height), height - 1)
    left = min(int(crop.left * width), width - 1)
    return pixels[top : math.ceil(crop.bottom * height), left : math.ceil(crop.right * width)]
