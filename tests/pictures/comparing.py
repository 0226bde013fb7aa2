"""Whether two pictures show the same thing, though drawn by different renderers or with letters slightly moved."""

import numpy as np
from PIL import Image

MOST_UNLIKE = 3
"""How many pixels may differ."""
MOST_UNLIKE_IN_ANOTHER_FORMAT = 1200
"""Readers of vectors leave a faint line where two colours meet, and a PNG has none."""
_FLAT = 6
"""How far a channel may differ, of 255, where a picture is of one colour."""
_EDGE = 0.25
"""The share of the contrast at an edge by which a channel may differ besides."""
_REACH, _TEXT_REACH = 1, 4
"""How many pixels a shape, or a letter, may have moved."""


def unlike(old, new, text=None, strictness=1):
    """The pixels whose colour is found nowhere near in the other picture. `text` is white where there are letters."""
    old, new = (np.asarray(image.convert("RGB")).astype(np.int16) for image in (old, new))

    def beyond(reach):
        return np.maximum(_straying(old, new, reach), _straying(new, old, reach)) * strictness > 1

    found = beyond(_REACH)
    if text is not None and found.any():
        lettered = _near(np.maximum, np.asarray(text), _TEXT_REACH) > 0
        found &= ~lettered | beyond(_TEXT_REACH)
    return found


def _straying(pixels, others, reach):
    """How far each pixel is from the colours within reach in the other picture, as a share of what is allowed."""
    low, high = _near(np.minimum, others, reach), _near(np.maximum, others, reach)
    slack = _FLAT + _EDGE * (high - low).max(axis=2)
    return np.maximum(low - pixels, pixels - high).max(axis=2) / slack


def _near(extreme, values, reach):
    """The least or the greatest of the values within reach of each pixel."""
    for axis in (0, 1):
        places = np.arange(values.shape[axis])
        values = extreme.reduce([values.take(places + step, axis, mode="clip") for step in range(-reach, reach + 1)])
    return values


def difference(old, new, found):
    """The old picture, the new one, and the old one faded with what differs in red."""
    old, new = (np.asarray(image.convert("RGB")) for image in (old, new))
    marked = np.where(found[..., None], (255, 0, 0), 191 + old // 4).astype(np.uint8)
    return Image.fromarray(np.hstack([old, new, marked]))
