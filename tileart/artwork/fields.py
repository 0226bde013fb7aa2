"""Fields as a config writes them: a name, an image or a mask, with options, or a list to multiply."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, cast, get_args

import numpy as np
from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo, WithJsonSchema

from tileart.artwork.masks import MaskOptions, PictureFile, read_image, read_mask
from tileart.drawing.colours import LUMA
from tileart.geometry import fields
from tileart.geometry.boxes import Box
from tileart.geometry.named_shapes import ShapeName
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.menus import settle_section
from tileart.runtime.options import Options, Share, describe, normalise_name, pick, shown_as, switch, validate
from tileart.text.options import FontValue

Kind = Literal["radial", "linear", "spiral", "noise"]
_KINDS = get_args(Kind)
_MOST_FACTORS = 8
_LUMA = np.array(LUMA, dtype=np.float32)
_Offset = Annotated[float, Field(ge=-5, le=5)]
_Pair = Annotated[
    tuple[Share, Share],
    BeforeValidator(lambda value: re.split(r"\.\.|,? +|,", value) if isinstance(value, str) else value),
]
OWN_KEYS = {
    "radial": ("centre", "radius"),
    "linear": ("angle",),
    "spiral": ("centre", "turns", "arms", "angle"),
    "noise": ("size", "seed"),
    "image": ("centre", "size", "colours"),
    "mask": ("centre", "size", "font"),
}
"""The options that only some kinds of field have."""


def _parts(*names: str, lone: bool = False) -> WithJsonSchema:
    return shown_as(*(("array", "string") if lone else ("array",)), control="pair", parts=[*names], lone=lone)


def _keys_of_other_kinds(kind: str) -> Condition[[Any]]:
    """The condition that a field of this kind has no use for the options that only other kinds have."""
    others = {key for keys in OWN_KEYS.values() for key in keys} - {*OWN_KEYS[kind]}
    settings = (f"field.{key}" for key in sorted(others))
    return unused(*settings, when=lambda field: field.own_kind == kind, because=f"the field's kind is {kind}")


class FieldOptions(Options):
    kind: Kind | None = Field(None, description="A field by its name.")
    image: PictureFile | None = Field(None, description="Or a photograph, which covers the grid.")
    text: str | None = Field(None, max_length=200, description="Or words.")
    shape: ShapeName | None = Field(None, description="Or a shape.")
    cells: str | None = Field(None, description="Or lines of `#` and `.`.")
    font: FontValue | None = Field(None, description="The font for `text`.")
    centre: Annotated[tuple[_Offset, _Offset], _parts("Across", "Down")] = Field(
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
    crop: Annotated[tuple[Share, Share, Share, Share], _parts("Left", "Top", "Right", "Bottom")] | None = Field(
        None, description="[left, top, right, bottom] of the part to use, as shares."
    )
    blur: Share = Field(0, description="Softens it, by this share of the shorter side.")
    levels: Annotated[
        _Pair | None,
        switch(None, (0, 1)),
        BeforeValidator(lambda value: None if normalise_name(value) == "auto" else value),
        _parts("Low", "High", lone=True),
    ] = Field((0, 1), description="The two values that become 0 and 1, or `auto` for its lightest and darkest.")
    invert: bool = Field(False, description="Swap light and dark.")
    gamma: float = Field(1, ge=0.05, le=20, description="Above 1 lightens the middle tones, and below 1 darkens them.")
    range: Annotated[_Pair, _parts("Low", "High")] = Field((0, 1), description="What 0 and 1 finally become.")

    conditions = tuple(map(_keys_of_other_kinds, OWN_KEYS))

    @property
    def own_kind(self) -> str:
        """Its key in `OWN_KEYS`. Words, shapes and cells are all masks."""
        return self.kind or ("image" if self.image else "mask")


def _short_forms(value: object) -> object:
    """`radial`, `heart`, `face.jpg` and `{radial: {radius: 1}}`, as keys and values."""
    if isinstance(value, Mapping):
        own: dict[object, object] = {}
        for key, entry in value.items():
            if normalise_name(key) in _KINDS:
                own |= {"kind": key, **(entry if isinstance(entry, Mapping) else {})}
            elif normalise_name(key) in ("mask", "field", "type", "name"):
                own |= cast(dict[object, object], _short_forms(entry))
            else:
                own[key] = entry
        return own
    if not isinstance(value, str):
        return {"image": value}
    if "\n" in value.strip() or re.fullmatch(r"[#./]*#[#./]*", value):
        return {"cells": value}
    if "." in value:
        return {"image": value}
    name = pick(value, (*_KINDS, *get_args(ShapeName)), "field")
    return {"kind" if name in _KINDS else "shape": name}


def _parse(value: object, info: ValidationInfo) -> fields.Field:
    if isinstance(value, fields.Field):
        return value
    if not isinstance(value, list | tuple):
        return _field(validate(FieldOptions, _short_forms(value), info.context))
    if not 0 < len(value) <= _MOST_FACTORS:
        raise ConfigError(f"found {describe(value)}", f"List from 1 to {_MOST_FACTORS} fields to multiply.")
    factors = []
    for place, entry in enumerate(value):
        with about(place):
            factors.append(_field(validate(FieldOptions, _short_forms(entry), info.context)))
    first = next((factor for factor in factors if factor.is_photograph), factors[0])
    return replace(first, source=partial(fields.product, tuple(factor.source for factor in factors)))


FieldValue = Annotated[
    fields.Field, PlainValidator(_parse), shown_as("string", "object", "array", format="field", examples=[*_KINDS])
]


def _field(options: FieldOptions) -> fields.Field:
    given = [key for key in ("kind", "image", "text", "shape", "cells") if getattr(options, key) is not None]
    if len(given) != 1:
        raise ConfigError(
            "a field is one of kind, image, text, shape or cells", "Give exactly one, or list several to multiply them."
        )
    options = settle_section(options, "field")
    crop = options.crop and Box(*options.crop[:2], options.crop[2] - options.crop[0], options.crop[3] - options.crop[1])
    if crop and min(crop.width, crop.height) <= 0:
        raise ConfigError(
            "this leaves nothing", "Write [left, top, right, bottom], such as [0.2, 0, 0.8, 1].", setting=("crop",)
        )
    found = _formula(options, crop) if options.kind else _picture(options, crop)
    tones = fields.Tones(options.blur, options.levels or "auto", options.invert, options.gamma, options.range)
    return replace(found, source=partial(fields.toned, found.source, tones))


def _formula(options: FieldOptions, crop: Box | None) -> fields.Field:
    sources: dict[str | None, fields.FieldSource] = {
        "radial": partial(fields.radial, options.centre, options.radius),
        "linear": partial(fields.linear, options.angle),
        "spiral": partial(fields.spiral, options.centre, options.turns, options.arms, options.angle),
        "noise": partial(fields.noise, options.size or 0.45, options.seed),
    }
    return fields.Field(partial(fields.cropped, sources[options.kind], crop) if crop else sources[options.kind])


def _picture(options: FieldOptions, crop: Box | None) -> fields.Field:
    colours, size = None, options.size
    if options.image is not None:
        colours, opacity = read_image(options.image)
        colours = colours * opacity[..., None] + (1 - opacity[..., None])
        values = 1 - colours @ _LUMA
    else:
        keys = {key: getattr(options, key) for key in ("text", "shape", "cells", "font")}
        mask = read_mask(MaskOptions.model_construct(**keys))
        # Cells that were drawn one by one are enlarged first, so that they stay square.
        steps = max(512 // max(mask.shape.shape), 1) if mask.drawn else 1
        values, size = (
            mask.shape.repeat(steps, 0).repeat(steps, 1).astype(np.float32),
            size or (1 if mask.drawn else 0.84),
        )
    crop = crop or Box(0, 0, 1, 1)
    (top, bottom), (left, right) = (
        (min(int(low * side), side - 1), math.ceil(high * side))
        for low, high, side in ((crop.top, crop.bottom, len(values)), (crop.left, crop.right, values.shape[1]))
    )
    source = partial(fields.pixels, values[top:bottom, left:right], size, options.centre)
    if colours is None:
        return fields.Field(source)
    is_coloured = options.colours and np.ptp(colours[::8, ::8], axis=2).max() > 0.08
    own = partial(fields.pixels, colours[top:bottom, left:right], size, options.centre) if is_coloured else None
    return fields.Field(source, None if size else (right - left, bottom - top), True, own)
