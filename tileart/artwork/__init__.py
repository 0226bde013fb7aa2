"""Users' own artwork: an SVG or an image goes in, and a tile's `Picture` comes out.

Artwork is made safe once, as it is read, and only that copy is drawn or stored. Here an *image* is made of pixels, and
a *drawing* is an SVG.

    read_art     a file to `Art`
      photos       decodes images
      safe_svg     cleans drawings, with `css` to apply their styles and `caveats` to warn of what may look different
    picture_of   `Art` to a `Picture`
      vectors      reads a drawing's shapes, with `outlines` for each fill and stroke
      stacking     cuts those shapes to the tile, and sorts them into the picture's layers
      rasters      draws what shapes cannot hold as pixels, in the process `resvg_worker`
      framing      fits artwork to a tile that is not square

The other modules put artwork to one use each: `overhang`, `sprites`, `end_pictures`, `masks` and `fields`.

The libraries behind these modules are slow to import, so this file imports the modules where it uses them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Picture, Pixels
from tileart.geometry.shapes import SQUARE, CellShape, xy
from tileart.model.tiles import Art
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note, warn
from tileart.runtime.files import read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

SVG = "image/svg+xml"
DRAWING_SIDE = 1200
"""The pixels along a side of a drawing that cannot stay vectors, until an output asks for more."""
_PHOTO_SIDE = 2048
"""The same for an image, if it has that many."""
_PIXEL_ART_SIDE = 128
"""An image no larger than this is pixel art."""
_ENLARGED_SIDE = 256
"""Pixel art is enlarged up to this, or viewers would blur it."""
_SQUARE_TOLERANCE = 0.01
_THUMBNAIL_MEGABYTES = 256
_THUMBNAIL_MEGAPIXELS = 100
"""A file that is shrunk as it is read may be larger than a tile's art."""


@contextmanager
def errors_about_file(name: str) -> Iterator[None]:
    """Put a file's name before the cause of any error raised inside."""
    try:
        yield
    except ConfigError as error:
        raise ConfigError(f"{name} {error.cause}", error.remedy) from None


def read_art(source: Path | str, tile_id: str, must_be_square: bool = True) -> Art:
    """Read artwork from a file, or from a data: URL as a layout file holds it."""
    from tileart.artwork import photos, safe_svg

    if isinstance(source, Path):
        name = source.name
        data = read_bytes(source, safe_svg.MAX_MEGABYTES)
    else:
        name = f"the art of tile '{tile_id}'"
        with errors_about_file(name):
            data = safe_svg.from_url(source)

    with errors_about_file(name):
        if len(data) > safe_svg.MAX_MEGABYTES * 2**20:
            raise ConfigError(f"is larger than the limit of {safe_svg.MAX_MEGABYTES} MB", "Make it smaller.")
        if image := photos.open_image(data):
            kind = f"image/{image.format}".lower()
            width, height = map(float, photos.decode(image, name).size)
        else:
            kind = SVG
            data, width, height = safe_svg.clean_svg(data, name)

    if must_be_square and abs(width / height - 1) > _SQUARE_TOLERANCE:
        warn(f"{name} is {width:g} × {height:g}, so it is stretched to fill the square tile")
    return Art(kind, data, name)


def pad_to_square(art: Art) -> Art:
    """Put the artwork in the middle of a clear square that just holds it."""
    from PIL import ImageOps

    from tileart.artwork import framing, photos

    image = photos.open_image(art.data)
    if image is None:
        return replace(art, data=framing.drawing_in_square(art.data))
    side = min(max(image.size), _PHOTO_SIDE)
    square = ImageOps.pad(photos.decode(image), (side, side), color=(0, 0, 0, 0))
    return replace(art, kind="image/png", data=photos.encode_png(square))


def read_thumbnail(source: "Path | Image", side: int) -> "Image":
    """Read an image or a drawing as RGBA, in its own proportions and at most `side` pixels each way."""
    from PIL import Image

    from tileart.artwork import photos, rasters, safe_svg

    if isinstance(source, Path):
        name = str(source)
        data = read_bytes(source, _THUMBNAIL_MEGABYTES)
        with errors_about_file(name):
            undecoded = photos.open_image(data, _THUMBNAIL_MEGAPIXELS)
            if undecoded is None:
                drawing = safe_svg.clean_svg(data, name)
                longer_side = max(drawing.width, drawing.height)
                width = max(round(side * drawing.width / longer_side), 1)
                height = max(round(side * drawing.height / longer_side), 1)
                return rasters.rasterise(drawing.data, width, height)
            image = photos.decode(undecoded, name)
    else:
        image = photos.decode(source.copy())
    image.thumbnail((side, side), Image.Resampling.BOX)
    return image


def image_of(art: Art, side: int) -> "Image":
    """The artwork as RGBA. An image keeps its own pixels, and a drawing gets a square of this side."""
    from tileart.artwork import photos, rasters

    with errors_about_file(art.name):
        if image := photos.open_image(art.data):
            return photos.decode(image)
        return rasters.rasterise(art.data, side, side)


def as_url(art: Art) -> str:
    """The artwork as a data: URL, which `read_art` reads back."""
    from tileart.artwork import safe_svg

    return safe_svg.as_url(art.kind, art.data)


def picture_of(art: Art, ground: Colour, shape: CellShape = SQUARE) -> Picture:
    """The artwork as a tile's picture, over `ground`, which shows wherever it is transparent.

    It is stretched to fill a square. On another shape it keeps its proportions, and just covers the tile.
    """
    picture, pixel_feature = _convert(art, ground, shape)
    if pixel_feature:
        note(f"{art.name} uses {pixel_feature}, so it is drawn as pixels; plain fills and strokes would stay vectors")
        if b"non-scaling-stroke" in art.data:
            warn(f"{art.name} has hairlines or other non-scaling strokes, which scale when it is drawn as pixels")
    return picture


@lru_cache(maxsize=256)
def _convert(art: Art, ground: Colour, shape: CellShape) -> tuple[Picture, str]:
    """The picture and, if a drawing had to become pixels, the feature of it that is to blame."""
    if art.kind != SVG:
        return _pixel_picture(art, ground, shape, _PHOTO_SIDE), ""

    from tileart.artwork import framing, vectors

    if shape != SQUARE:
        art = replace(art, data=framing.drawing_in_frame(art.data, shape))
    try:
        return _vector_picture(art, ground, shape), ""
    except vectors.NeedsPixels as error:
        feature = str(error)
    return _pixel_picture(art, ground, shape, DRAWING_SIDE), feature


def _vector_picture(art: Art, ground: Colour, shape: CellShape) -> Picture:
    """The picture of a drawing whose page is the shape's frame."""
    from tileart.artwork import stacking, vectors

    # The drawing is read into the unit square, so the tile's corners are measured in shares of its frame.
    frame = shape.frame
    top_left = complex(frame.left, frame.top)
    corners = [xy((corner - top_left) / frame.width) for corner in shape.corners]
    with errors_about_file(art.name):
        picture = stacking.stack_as_picture(vectors.read_patches(art.data, ground), corners)
    if shape == SQUARE:
        return picture
    return replace(picture.map_shapes(lambda part: part.scale_in_tile(frame.width)), shape=shape)


def _pixel_picture(art: Art, ground: Colour, shape: CellShape, side: int) -> Picture:
    redraw = partial(_pixels, art, ground, shape)
    return Picture(ground, image=redraw(side), redraw=redraw, shape=shape, pixel_art=_pixel_art_side(art))


def _pixel_art_side(art: Art) -> int:
    """The side of an image so small that its pixels are meant to be seen, and otherwise 0."""
    from tileart.artwork import photos

    image = photos.open_image(art.data)
    if image is None or max(image.size) > _PIXEL_ART_SIDE:
        return 0
    return max(image.size)


@lru_cache(maxsize=4)
def _pixels(art: Art, ground: Colour, shape: CellShape, side: int) -> Pixels:
    """The artwork as an opaque square of this side, or less if it is an image that has fewer pixels."""
    from PIL import Image

    from tileart.artwork import framing

    image = image_of(art, side)
    opaque = Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("RGB")
    if art.kind != SVG and shape != SQUARE:
        opaque = framing.image_in_frame(opaque, shape)
    side = min(max(opaque.size), side)
    square = opaque.resize((side, side), Image.Resampling.LANCZOS)
    enlarged_side = side * max(1, _ENLARGED_SIDE // side)  # by whole steps, so that its pixels stay equal
    return np.asarray(square.resize((enlarged_side, enlarged_side), Image.Resampling.NEAREST))
