"""Tiles' images, cut from a sprite sheet."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from tileart.artwork import SVG, photos, read_art, safe_svg
from tileart.drawing.colours import Colour, rgb
from tileart.model.tiles import Art
from tileart.runtime.errors import ConfigError


def image_of(art: Art) -> Image.Image:
    """As RGBA. A drawing is given enough pixels to tell its sides apart."""
    from tileart.artwork import rasters

    opened = photos.opened(art.data, safe_svg.MAX_MEGAPIXELS)
    return photos.developed(opened) if opened else rasters.drawn([art.data], 192, 192)[0]


def read_sheet(path: Path, clear: Colour | None = None) -> Image.Image:
    """The sheet, with `clear` made transparent."""
    if (art := read_art(path, path.name, must_be_square=False)).kind == SVG:
        raise ConfigError(f"{path.name} is a drawing, and a sprite sheet is cut by its pixels", "Export it as PNG.")
    pixels = np.array(image_of(art))
    if clear:
        pixels[(pixels[..., :3] == rgb(clear)).all(axis=2)] = 0
    return Image.fromarray(pixels)


def places(sheet: tuple[int, int], tile: tuple[int, int], margin: int, spacing: int) -> tuple[range, range]:
    """The left of each column of tiles, and the top of each row."""
    across, down = (range(margin, whole - own + 1, own + spacing) for whole, own in zip(sheet, tile, strict=True))
    return across, down


def as_art(image: Image.Image, name: str) -> Art:
    image.save(file := io.BytesIO(), "PNG")
    return Art("image/png", file.getvalue(), name)
