"""Fitting artwork to a tile that is not square."""

import re

import numpy as np
from PIL import Image

from tileart.geometry.boxes import Box
from tileart.geometry.shapes import CellShape


def _covering(shape: CellShape, width: float, height: float) -> Box:
    """Where artwork of these proportions lies in a frame of side 1, when it just covers the shape."""
    frame, box = shape.frame, shape.box
    scale = max(box.width / width, box.height / height)
    return box.centred(width * scale, height * scale).placed((-frame.left / frame.width,) * 2, 1 / frame.width)


def in_frame(drawing: bytes, shape: CellShape | None) -> bytes:
    """A cleaned SVG within another, whose page is the shape's frame or, with no shape, a square that holds it."""
    head, rest = drawing.split(b">", 1)
    *_, width, height = map(float, re.findall(rb'viewBox="([^"]*)"', head)[0].split())
    whole = Box(0, 0, 1, 1).centred(width / max(width, height), height / max(width, height))
    box = (_covering(shape, width, height) if shape else whole).placed((0, 0), 100)
    head = re.sub(rb' (width|height)="100"', b"", head)
    place = f' x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}" overflow="visible"'.encode()
    outer = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" preserveAspectRatio="none">'
    return (
        outer + re.sub(rb' overflow="[^"]*"', b"", head).replace(b"<svg", b"<svg" + place, 1) + b">" + rest + b"</svg>"
    )


def padded_to_frame(image: Image.Image, shape: CellShape) -> Image.Image:
    """The image within the shape's frame, with its edge carried on so that a bleed has something to show."""
    box = _covering(shape, *image.size)
    side = round(image.width / box.width)
    rows, columns = (
        (np.arange(side) - round(first * side)).clip(0, most - 1)
        for first, most in ((box.top, image.height), (box.left, image.width))
    )
    return Image.fromarray(np.asarray(image)[np.ix_(rows, columns)])
