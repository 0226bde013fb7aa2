"""Tiles' images, cut from a sprite sheet."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from tileart.artwork import SVG, image_of, read_art
from tileart.drawing.colours import Colour, rgb
from tileart.model.tiles import Art
from tileart.runtime.errors import ConfigError

SIDE = 192
"""Enough pixels to tell a drawn tile's sides apart."""


def read_sheet(path: Path, clear: Colour | None = None) -> Image.Image:
    """The sheet, with `clear` made transparent."""
    if (art := read_art(path, path.name, must_be_square=False)).kind == SVG:
        raise ConfigError(f"{path.name} is a drawing, and a sprite sheet is cut by its pixels", "Export it as PNG.")
    pixels = np.array(image_of(art, SIDE))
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
