"""Fitting artwork into a square without stretching it.

The picture of a tile that is not square fills its shape's *frame*, the square that holds the tile at every turn.
"""

import re

import numpy as np
from PIL import Image

from tileart.geometry.boxes import Box
from tileart.geometry.shapes import CellShape

_OUTER_SIDE = 100
_OUTER_TAG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" preserveAspectRatio="none">'


def drawing_in_frame(drawing: bytes, shape: CellShape) -> bytes:
    """A cleaned SVG within another, whose page is the shape's frame. The inner one just covers the shape."""
    width, height = _size_of(drawing)
    return _nest(drawing, _box_covering(shape, width, height))


def drawing_in_square(drawing: bytes) -> bytes:
    """A cleaned SVG in the middle of another, whose page is a square that just holds it."""
    width, height = _size_of(drawing)
    longer_side = max(width, height)
    return _nest(drawing, Box(0, 0, 1, 1).with_size(width / longer_side, height / longer_side))


def image_in_frame(image: Image.Image, shape: CellShape) -> Image.Image:
    """The image within the shape's frame, with its edge carried on so that a bleed has something to show."""
    box = _box_covering(shape, image.width, image.height)
    side = round(image.width / box.width)
    # Each row and column of the frame takes the nearest one of the image.
    rows = (np.arange(side) - round(box.top * side)).clip(0, image.height - 1)
    columns = (np.arange(side) - round(box.left * side)).clip(0, image.width - 1)
    return Image.fromarray(np.asarray(image)[np.ix_(rows, columns)])


def _box_covering(shape: CellShape, width: float, height: float) -> Box:
    """Where artwork of these proportions lies when it just covers the shape, in shares of the shape's frame."""
    scale = max(shape.box.width / width, shape.box.height / height)
    box = shape.box.with_size(width * scale, height * scale)
    shift = -shape.frame.left / shape.frame.width
    return box.place((shift, shift), 1 / shape.frame.width)


def _size_of(drawing: bytes) -> tuple[float, float]:
    """The width and height of a cleaned SVG's viewBox."""
    view_box = re.findall(rb'viewBox="([^"]*)"', drawing.partition(b">")[0])[0]
    *_, width, height = map(float, view_box.split())
    return width, height


def _nest(drawing: bytes, place: Box) -> bytes:
    """Put a cleaned SVG inside a square one. `place` is in shares of that square."""
    box = place.place((0, 0), _OUTER_SIDE)
    attributes = f' x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}" overflow="visible"'
    tag, content = drawing.split(b">", 1)
    tag = re.sub(rb' (width|height)="100"| overflow="[^"]*"', b"", tag)
    tag = tag.replace(b"<svg", b"<svg" + attributes.encode(), 1)
    return _OUTER_TAG + tag + b">" + content + b"</svg>"
