"""How light a picture and each drawn tile are. Generators know nothing of styles, so they are told this."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from tileart.artwork.masks import read_image
from tileart.drawing.colours import Colour, rgb
from tileart.drawing.pictures import Picture
from tileart.generators.picture_guide import Guide
from tileart.geometry.lattices import LATTICES
from tileart.model.tiles import TileSet
from tileart.runtime.errors import ConfigError
from tileart.styles.look import Look

_LUMA = np.array([299, 587, 114])
_TOLERANCE = 0.002


def guide_for(path: Path, tileset: TileSet, look: Look) -> Guide:
    """Where the picture is transparent, it has the tone of the paper."""
    if not LATTICES[tileset.lattice].tile_shape:
        raise ConfigError("rings of cells are too uneven to show a picture", "Use the square, hex or triangle lattice.")
    colours, opacity = (np.rint(values * 255).astype(np.int32) for values in read_image(path))
    picture = (colours @ _LUMA // 255 * opacity + _tone_of(look.palette.paper) * (255 - opacity)) // 255
    if np.ptp(picture) < 10:
        raise ConfigError(f"{path} is all one tone", "Use a picture with both light and dark parts.")
    # A colouring depends on the finished layout, so tiles are measured without one.
    plain = replace(look, options=look.options.model_copy(update={"colouring": "plain", "vary": None}))
    tones = np.array([tone(plain.laid(tile)) for tile in tileset.tiles])
    return Guide(picture.astype(np.int16), tones[tileset.poses.tiles])


def tone(picture: Picture) -> int:
    """From 0 for black to 1000 for white, rounded so that every machine agrees."""
    if picture.image is not None:
        return int((picture.image[..., :3] @ _LUMA).sum() // (255 * picture.image[..., 0].size))
    from tileart.drawing.areas import Area, area_of, covered

    bare: Area = area_of(picture.shape)
    total = 0.0
    for shape in reversed(picture.shapes()):
        left = bare.difference(covered(shape, _TOLERANCE))
        bare, total = left, total + (bare.area - left.area) * _tone_of(shape.paint.colour)
    # Simple shares often land on a half, where the last digit of an area would otherwise decide.
    return round(round(total / area_of(picture.shape).area, 4))


def _tone_of(colour: Colour) -> int:
    return int(_LUMA @ rgb(colour)) // 255
