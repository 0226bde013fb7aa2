"""How light a picture and each drawn tile are. Generators know nothing of styles, so they are told this.

A tone runs from 0 for black to 1000 for white. It is a whole number, so that every machine agrees on it.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from tileart.artwork.masks import read_image
from tileart.drawing.colours import Colour, rgb
from tileart.drawing.pictures import Picture
from tileart.generators.picture_guide import Guide
from tileart.geometry.arrays import Ints
from tileart.geometry.lattices import LATTICES
from tileart.model.tiles import TileSet
from tileart.runtime.errors import ConfigError
from tileart.styles.look import Look

_LUMA = np.array([299, 587, 114])
"""What red, green and blue each give to the tone of white."""
_FULL = 255
"""The greatest value of a colour's channel, and of an opacity."""
_LEAST_CONTRAST = 10
_CURVE_TOLERANCE = 0.002
"""As a share of a tile."""


def guide_for(path: Path, tileset: TileSet, look: Look) -> Guide:
    """The tones of the picture in this file, and those of the set's poses as this look draws them."""
    picture = _tones_of_image(path, look.palette.paper)
    if np.ptp(picture) < _LEAST_CONTRAST:
        raise ConfigError(f"{path} is all one tone", "Use a picture with both light and dark parts.")
    # A colouring depends on the finished layout, so tiles are measured without one.
    plain = replace(look, options=look.options.model_copy(update={"colouring": "plain", "vary": None}))
    if tileset.has_some_path and not LATTICES[tileset.lattice].tile_shape:
        # Each shape of cell draws a tile differently, and there may be thousands. So they go by their count of paths.
        counts = np.bitwise_count(tileset.path_sides[:, 0])
        extremes = [counts.argmin(), counts.argmax()]
        measured = [tone(plain.picture_among_others(tileset.tiles[number])) for number in extremes]
        tile_tones = np.interp(counts, counts[extremes], measured).round().astype(np.int64)
    else:
        tile_tones = np.array([tone(plain.picture_among_others(tile)) for tile in tileset.tiles])
    return Guide(picture.astype(np.int16), tile_tones[tileset.poses.tiles])


def _tones_of_image(path: Path, paper: Colour) -> Ints:
    """The tone of each pixel. Where the image is transparent, it is that of the paper."""
    colours, opacity = (np.rint(shares * _FULL).astype(np.int32) for shares in read_image(path))
    opaque_tones = colours @ _LUMA // _FULL
    return np.asarray((opaque_tones * opacity + _tone_of_colour(paper) * (_FULL - opacity)) // _FULL)


def tone(picture: Picture) -> int:
    """The mean tone of a tile's picture."""
    if picture.image is not None:
        pixel_tones = picture.image[..., :3] @ _LUMA
        return int(pixel_tones.sum() // (_FULL * pixel_tones.size))
    from tileart.drawing.areas import Area, area_of_cell, painted_area

    whole = area_of_cell(picture.shape)
    bare: Area = whole
    total = 0.0
    # From the top down, each shape counts for the part that those above it have left bare.
    for shape in reversed(picture.shapes()):
        still_bare = bare.difference(painted_area(shape, _CURVE_TOLERANCE, picture.shape))
        total += (bare.area - still_bare.area) * _tone_of_colour(shape.paint.colour)
        bare = still_bare
    # Simple shares often land on a half, where the last digit of an area would otherwise decide.
    return round(round(total / whole.area, 4))


def _tone_of_colour(colour: Colour) -> int:
    return int(_LUMA @ rgb(colour)) // _FULL
