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


def reframed(image: Pixels, share: float) -> Pixels:
    """The image with its edge carried on by this share of its side or, if that is negative, cropped."""
    from PIL import Image

    side, share = len(image), min(share, _LARGEST_FRAME / 2)
    if share > 1 and side * (1 + 2 * share) > _LARGEST_FRAME:
        side = max(int(_LARGEST_FRAME / (1 + 2 * share)), 1)
        image = np.asarray(Image.fromarray(image).resize((side, side), Image.Resampling.BOX))
    pad = max(math.ceil(share * side), 0)
    padded = Image.fromarray(np.pad(image, ((pad, pad), (pad, pad), (0, 0)), mode="edge"))
    low, high = pad - share * side, min(pad + side + share * side, padded.width)
    return np.asarray(padded.resize((max(round(high - low), 1),) * 2, Image.Resampling.BICUBIC, (low, low, high, high)))


def traced(image: Pixels, size: float) -> BaseGeometry:
    """The dark parts in a square of `size` millimetres, with smooth outlines that run on a little past its edge."""
    import contourpy
    from PIL import Image

    side = max(min(len(image), round(2 * size / _SMALLEST), 1024), 2)
    greys = np.asarray(Image.fromarray(image).convert("L").resize((side, side), Image.Resampling.BILINEAR))
    places = (np.arange(side + 2) - 0.5) * size / side
    contours = contourpy.contour_generator(places, places, np.pad(greys, 1, mode="edge"), fill_type="OuterOffset")
    parts = []
    for points, offsets in zip(*contours.filled(-1, DARK - 0.5), strict=True):
        rings = np.split(np.asarray(points), np.asarray(offsets)[1:-1])
        if kept := [ring for ring in rings if shapely.Polygon(ring).area > _SMALLEST**2]:
            parts.append(shapely.make_valid(shapely.Polygon(kept[0], kept[1:]).simplify(size / side / 5)))
    return shapely.union_all(parts)


def on_ground(image: Pixels, ground: Colour) -> Pixels:
    """The image with this colour wherever it is transparent."""
    if image.shape[2] == 3:
        return image
    opacity = image[..., 3:] / 255
    return np.asarray(np.rint(image[..., :3] * opacity + np.array(rgb(ground)) * (1 - opacity)), dtype=np.uint8)
