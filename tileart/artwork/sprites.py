"""Tiles' images, cut from a sprite sheet."""

from pathlib import Path

import numpy as np
from PIL import Image

from tileart.artwork import SVG, image_of, photos, read_art
from tileart.drawing.colours import Colour, rgb
from tileart.model.tiles import Art
from tileart.runtime.errors import ConfigError

SIDE = 192
"""Enough pixels to tell a drawn tile's sides apart."""


def read_sheet(path: Path, clear: Colour | None = None) -> Image.Image:
    """Read a sprite sheet as RGBA, with the colour `clear` made transparent."""
    art = read_art(path, path.name, must_be_square=False)
    if art.kind == SVG:
        raise ConfigError(f"{path.name} is a drawing, and a sprite sheet is cut by its pixels", "Export it as PNG.")
    pixels = np.array(image_of(art, SIDE))
    if clear:
        is_clear = (pixels[..., :3] == rgb(clear)).all(axis=2)
        pixels[is_clear] = 0
    return Image.fromarray(pixels)


def tile_origins(sheet: Image.Image, width: int, height: int, margin: int, spacing: int) -> tuple[range, range]:
    """The left of each column of tiles of this size on a sheet, and the top of each row."""
    lefts = range(margin, sheet.width - width + 1, width + spacing)
    tops = range(margin, sheet.height - height + 1, height + spacing)
    return lefts, tops


def as_art(image: Image.Image, name: str) -> Art:
    """An image as a tile's artwork. `name` stands for it in messages."""
    return Art("image/png", photos.encode_png(image), name)
