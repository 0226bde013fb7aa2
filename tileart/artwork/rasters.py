"""A cleaned SVG as pixels, drawn by resvg."""

import io
import pickle
import subprocess
import sys
from collections.abc import Sequence
from xml.etree.ElementTree import fromstring, tostring

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image, ImageChops

from tileart.artwork import photos, resvg_worker, safe_svg
from tileart.drawing.colours import Colour
from tileart.drawing.fonts import REGULAR
from tileart.drawing.pictures import Shape
from tileart.geometry.arrays import Bools
from tileart.runtime.errors import ConfigError

MAX_SECONDS = 60
MAX_GIGABYTES = 3
_FONT_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")

# For `look_alike`. Differences are in one channel, out of 255.
_COMPARED_SIDE = 512
_PAGE_SIDE = 1000
_EDGE_REACH = 2
"""A pixel is in flat colour if all those within this many of it are the same."""
_FLAT_TOLERANCE = 24
_STRAY_PIXELS = 24
"""Fewer than this many pixels of flat colour may be wrong."""
_BLOCK_SIDE = 4
_BLOCK_TOLERANCE = 80


def rasterise(drawing: bytes, width: int, height: int) -> Image.Image:
    """Draw a cleaned SVG as RGBA, stretched to this many pixels."""
    (image,) = _run_resvg([drawing], width, height)
    return image


def _run_resvg(drawings: Sequence[bytes], width: int, height: int, ground: Colour | None = None) -> list[Image.Image]:
    """Rasterise several drawings in one worker process, which has limited time and memory."""
    has_text = any(b"<text" in drawing for drawing in drawings)
    options = {
        **{f"{family}_family": "Roboto" for family in _FONT_FAMILIES},
        "font_files": [str(REGULAR.file)],
        "skip_system_fonts": not has_text,
        "background": ground,
        "dpi": 96,
        "languages": ["en"],
    }
    documents = [_prepare_for_resvg(drawing, width, height) for drawing in drawings]
    request = pickle.dumps((documents, options, MAX_SECONDS, MAX_GIGABYTES * 2**30))
    command = [sys.executable, "-P", resvg_worker.__file__]
    try:
        worker = subprocess.run(command, input=request, capture_output=True, timeout=MAX_SECONDS, check=True)
    except subprocess.SubprocessError:
        cause = f"could not be drawn within the limits of {MAX_SECONDS} s and {MAX_GIGABYTES} GB"
        raise ConfigError(cause, "Look for a huge pattern or filter, or export it as PNG.") from None
    return [Image.open(io.BytesIO(png)).convert("RGBA") for png in pickle.loads(worker.stdout)]


def _prepare_for_resvg(drawing: bytes, width: int, height: int) -> str:
    """Give a drawing its size in pixels, and replace each of its images by a PNG of our own.

    resvg knows no colour profiles or EXIF orientations, and would open any file that is named.
    """
    root = fromstring(drawing)
    root.attrib |= {"width": str(width), "height": str(height)}
    for element, image in safe_svg.images_in(root).items():
        png = photos.encode_png(photos.decode(image), compress_level=1)
        element.set("href", safe_svg.as_url("image/png", png))
    return tostring(root, encoding="unicode")


def look_alike(drawing: bytes, shapes: Sequence[Shape]) -> bool:
    """Whether shapes in the unit square, the first of them its ground, look as resvg draws the drawing.

    Both are rasterised. Flat colour must match closely, pixel by pixel. Along an edge the antialiasing differs, so
    there only the averages of small blocks need match.
    """
    elements = "".join(_path_element(shape.place((0, 0), _PAGE_SIDE)) for shape in shapes)
    shapes_as_svg = f'<svg xmlns="{safe_svg.SVG_NAMESPACE}" viewBox="0 0 {_PAGE_SIDE} {_PAGE_SIDE}">{elements}</svg>'
    ground = shapes[0].paint.colour
    expected, actual = _run_resvg([drawing, shapes_as_svg.encode()], _COMPARED_SIDE, _COMPARED_SIDE, ground)

    flat_differences = _differences(expected, actual)[_is_flat_colour(actual)]
    flat_colour_matches = (flat_differences > _FLAT_TOLERANCE).sum() < _STRAY_PIXELS
    block_differences = _differences(expected.reduce(_BLOCK_SIDE), actual.reduce(_BLOCK_SIDE))
    return bool(flat_colour_matches and block_differences.max() < _BLOCK_TOLERANCE)


def _differences(first: Image.Image, second: Image.Image) -> NDArray[np.uint8]:
    """How far apart two images are, in each channel of each pixel."""
    return np.asarray(ImageChops.difference(first, second))


def _is_flat_colour(image: Image.Image) -> Bools:
    """For each pixel of an RGBA image, whether all those around it have its colour."""
    colours = np.asarray(image).view(np.uint32)[..., 0]  # one number for each pixel
    neighbours = sliding_window_view(np.pad(colours, _EDGE_REACH, mode="edge"), colours.shape)
    return np.asarray((neighbours == colours).all(axis=(0, 1)))


def _path_element(shape: Shape) -> str:
    steps = "".join(command + " ".join(f"{x:.3f} {y:.3f}" for x, y in points) for command, points in shape.path)
    paint = shape.paint
    if not paint.width:
        return f'<path d="{steps}" fill="{paint.colour}"/>'
    pen = f'stroke-width="{paint.width}" stroke-linecap="{paint.cap}" stroke-linejoin="round"'
    return f'<path d="{steps}" {pen} fill="none" stroke="{paint.colour}"/>'
