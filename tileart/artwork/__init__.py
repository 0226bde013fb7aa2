"""Users' own artwork for tiles: SVG, PNG or JPEG in, a `Picture` out.

Artwork is made safe once, as it is read, and only that copy is drawn or stored. The libraries behind the other
modules are slow to import, so they are imported where they are used.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Picture, Pixels
from tileart.geometry.paths import Point as Point
from tileart.geometry.shapes import SQUARE, CellShape, xy
from tileart.model.tiles import Art
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note, warn
from tileart.runtime.files import read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

SVG = "image/svg+xml"
_PIXEL_ART_SIDE = 128
_SVG_SIDE, _PHOTO_SIDE = 1200, 2048
"""In pixels, until an output asks for more."""


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the cause of any error raised inside."""
    try:
        yield
    except ConfigError as error:
        raise ConfigError(f"{name} {error.cause}", error.remedy) from None


def read_art(source: Path | str, tile_id: str, must_be_square: bool = True) -> Art:
    """Artwork from a file, or from a data: URL as a layout file holds it."""
    from tileart.artwork import photos, safe_svg

    name = source.name if isinstance(source, Path) else f"the art of tile '{tile_id}'"
    stored = read_bytes(source, safe_svg.MAX_MEGABYTES) if isinstance(source, Path) else b""
    with naming(name):
        data = stored if isinstance(source, Path) else safe_svg.from_url(source)
        if len(data) > safe_svg.MAX_MEGABYTES * 2**20:
            raise ConfigError(f"is larger than the limit of {safe_svg.MAX_MEGABYTES} MB", "Make it smaller.")
        if image := photos.opened(data, safe_svg.MAX_MEGAPIXELS):
            kind = f"image/{image.format}".lower()
            width, height = map(float, photos.developed(image, name).size)
        else:
            kind, (data, width, height) = SVG, safe_svg.cleaned(data, name)
    if must_be_square and abs(width / height - 1) > 0.01:
        warn(f"{name} is {width:g} × {height:g}, so it is stretched to fill the square tile")
    return Art(kind, data, name)


def squared(art: Art) -> Art:
    """The artwork in the middle of a square that just holds it."""
    from PIL import ImageOps

    from tileart.artwork import framing, photos, safe_svg

    if not (image := photos.opened(art.data, safe_svg.MAX_MEGAPIXELS)):
        return replace(art, data=framing.in_frame(art.data, None))
    side = min(max(image.size), _PHOTO_SIDE)
    ImageOps.pad(photos.developed(image), (side, side), color=(0, 0, 0, 0)).save(file := io.BytesIO(), "PNG")
    return replace(art, kind="image/png", data=file.getvalue())


def read_shrunk(path: "Path | Image", side: int) -> "Image":
    """An image or an SVG as RGBA in its own proportions, at most `side` pixels each way."""
    from PIL import Image

    from tileart.artwork import photos, rasters, safe_svg

    if not isinstance(path, Path):
        (copy := photos.developed(path.copy())).thumbnail((side, side), Image.Resampling.BOX)
        return copy
    data = read_bytes(path, most_megabytes=256)
    with naming(str(path)):
        if image := photos.opened(data, most_megapixels=100):
            image = photos.developed(image, str(path))
            image.thumbnail((side, side), Image.Resampling.BOX)
            return image
        data, *size = safe_svg.cleaned(data, str(path))
        width, height = (max(round(side * length / max(size)), 1) for length in size)
        return rasters.drawn([data], width, height)[0]


def image_of(art: Art, side: int) -> "Image":
    """The artwork as RGBA. An image keeps its own pixels, and a drawing gets a square of this side."""
    from tileart.artwork import photos, rasters, safe_svg

    with naming(art.name):
        opened = photos.opened(art.data, safe_svg.MAX_MEGAPIXELS)
        return photos.developed(opened) if opened else rasters.drawn([art.data], side, side)[0]


def as_url(art: Art) -> str:
    from tileart.artwork import safe_svg

    return safe_svg.as_url(art.kind, art.data)


def picture_of(art: Art, ground: Colour, shape: CellShape = SQUARE) -> Picture:
    """The artwork over `ground`, which shows wherever it is transparent.

    It is stretched to fill a square. On another shape it keeps its proportions, and just covers the tile.
    """
    picture, feature = _converted(art, ground, shape)
    if feature:
        note(f"{art.name} uses {feature}, so it is drawn as pixels; plain fills and strokes would stay vectors")
    if feature and b"non-scaling-stroke" in art.data:
        warn(f"{art.name} has hairlines or other non-scaling strokes, which scale when it is drawn as pixels")
    return picture


@lru_cache(maxsize=256)
def _converted(art: Art, ground: Colour, shape: CellShape) -> tuple[Picture, str]:
    feature, frame = "", shape.frame
    if art.kind == SVG:
        from tileart.artwork import framing, stacking, vectors

        art = art if shape == SQUARE else replace(art, data=framing.in_frame(art.data, shape))
        outline = [xy((corner - complex(frame.left, frame.top)) / frame.width) for corner in shape.corners]
        try:
            with naming(art.name):
                picture = stacking.stacked(vectors.marks_of(art.data, ground), outline)
            return (
                picture
                if shape == SQUARE
                else replace(picture.map_shapes(lambda one: one.scaled(frame.width)), shape=shape)
            ), ""
        except vectors.NeedsPixels as needed:
            feature = str(needed)
    redraw = partial(_pixels, art, ground, shape)
    image = redraw(_SVG_SIDE if feature else _PHOTO_SIDE)
    return Picture(ground, image=image, redraw=redraw, shape=shape, pixel_art=pixel_art_side(art)), feature


def pixel_art_side(art: Art) -> int:
    """The side of an image so small that its pixels are meant to be seen, and otherwise 0."""
    from tileart.artwork import photos, safe_svg

    image = photos.opened(art.data, safe_svg.MAX_MEGAPIXELS)
    return max(image.size) if image and max(image.size) <= _PIXEL_ART_SIDE else 0


@lru_cache(maxsize=4)
def _pixels(art: Art, ground: Colour, shape: CellShape, side: int) -> Pixels:
    """The artwork as a square of this side, or less if it is an image that has fewer pixels."""
    from PIL import Image

    from tileart.artwork import framing

    image = image_of(art, side)
    flat = Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("RGB")
    if art.kind != SVG and shape != SQUARE:
        flat = framing.padded_to_frame(flat, shape)
    side = min(max(flat.size), side)
    flat = flat.resize((side, side), Image.Resampling.LANCZOS)
    # Pixel art is enlarged by whole steps, or viewers would blur it.
    return np.asarray(flat.resize((side * max(1, 256 // side),) * 2, Image.Resampling.NEAREST))
