"""What `geometry` does to shapes, done to a picture's pixels."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tileart.drawing.colours import Colour, rgb
from tileart.drawing.pictures import Pixels

DARK = 115
"""The grey, out of 255, below which a colour is engraved, cut out or raised."""
_SMALLEST = 0.15
"""In millimetres. Finer grain than this is noise to a laser or a nozzle."""
_LARGEST_FRAME = 4096
"""In pixels a side, for a tile that is smaller than its own bleed."""
_MOST_TRACED_PIXELS = 1024
"""A side."""
_TRACING_ERROR = 0.2
"""In pixels."""


def add_margin(image: Pixels, share: float) -> Pixels:
    """The image with its edge carried on by this share of its side or, if that is negative, cropped."""
    from PIL import Image

    side = len(image)
    share = min(share, _LARGEST_FRAME / 2)
    if share > 1 and side * (1 + 2 * share) > _LARGEST_FRAME:
        side = max(int(_LARGEST_FRAME / (1 + 2 * share)), 1)
        image = np.asarray(Image.fromarray(image).resize((side, side), Image.Resampling.BOX))
    # The margin is seldom a whole number of pixels, so a little more is added and the exact part is resampled.
    padding = max(math.ceil(share * side), 0)
    padded = Image.fromarray(np.pad(image, ((padding, padding), (padding, padding), (0, 0)), mode="edge"))
    start = padding - share * side
    end = min(padding + side + share * side, padded.width)
    new_side = max(round(end - start), 1)
    return np.asarray(padded.resize((new_side, new_side), Image.Resampling.BICUBIC, box=(start, start, end, end)))


def trace_dark_parts(image: Pixels, size: float) -> BaseGeometry:
    """The dark parts in a square of `size` millimetres, with smooth outlines that run on a little past its edge."""
    import contourpy
    from PIL import Image

    finest_useful = round(2 * size / _SMALLEST)
    side = max(min(len(image), finest_useful, _MOST_TRACED_PIXELS), 2)
    greys = np.asarray(Image.fromarray(image).convert("L").resize((side, side), Image.Resampling.BILINEAR))
    padded = np.pad(greys, 1, mode="edge")
    pixel_centres = (np.arange(side + 2) - 0.5) * size / side
    contours = contourpy.contour_generator(pixel_centres, pixel_centres, padded, fill_type="OuterOffset")
    parts = []
    for points, ring_starts in zip(*contours.filled(-1, DARK - 0.5), strict=True):
        rings = np.split(np.asarray(points), np.asarray(ring_starts)[1:-1])
        if large_rings := [ring for ring in rings if shapely.Polygon(ring).area > _SMALLEST**2]:
            outline, *holes = large_rings
            part = shapely.Polygon(outline, holes).simplify(_TRACING_ERROR * size / side)
            parts.append(shapely.make_valid(part))
    return shapely.union_all(parts)


def on_ground(image: Pixels, ground: Colour) -> Pixels:
    """The image with this colour wherever it is transparent."""
    if image.shape[2] == 3:
        return image
    opacity = image[..., 3:] / 255
    blended = image[..., :3] * opacity + np.array(rgb(ground)) * (1 - opacity)
    return np.asarray(np.rint(blended), dtype=np.uint8)
