"""A cleaned SVG as pixels, drawn by resvg."""

import io
import pickle
import subprocess
import sys
from collections.abc import Sequence
from xml.etree.ElementTree import fromstring, tostring

import numpy as np
from PIL import Image

from tileart.artwork import photos, resvg_worker, safe_svg
from tileart.drawing.colours import Colour
from tileart.drawing.fonts import REGULAR
from tileart.drawing.pictures import Shape
from tileart.runtime.errors import ConfigError

MAX_SECONDS = 60
MAX_GIGABYTES = 3
_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
_CHECK_SIDE = 512


def drawn(drawings: Sequence[bytes], width: int, height: int, ground: Colour | None = None) -> list[Image.Image]:
    """Each drawing stretched to this many pixels, as RGBA."""
    options = {f"{family}_family": "Roboto" for family in _FAMILIES} | {
        "font_files": [str(REGULAR.file)],
        "skip_system_fonts": not any(b"<text" in drawing for drawing in drawings),
        "background": ground,
        "dpi": 96,
        "languages": ["en"],
    }
    job = [_prepared(drawing, width, height) for drawing in drawings], options, MAX_SECONDS, MAX_GIGABYTES * 2**30
    command = [sys.executable, "-P", resvg_worker.__file__]
    try:
        done = subprocess.run(command, input=pickle.dumps(job), capture_output=True, timeout=MAX_SECONDS, check=True)
    except subprocess.SubprocessError:
        cause = f"could not be drawn within the limits of {MAX_SECONDS} s and {MAX_GIGABYTES} GB"
        raise ConfigError(cause, "Look for a huge pattern or filter, or export it as PNG.") from None
    return [Image.open(io.BytesIO(png)).convert("RGBA") for png in pickle.loads(done.stdout)]


def _prepared(drawing: bytes, width: int, height: int) -> str:
    """resvg knows no colour profiles or EXIF turns, and would open any file named. So it gets only our own PNGs."""
    root = fromstring(drawing)
    root.attrib |= {"width": str(width), "height": str(height)}
    for element, image in safe_svg.images_in(root).items():
        photos.developed(image).save(file := io.BytesIO(), "PNG", compress_level=1)
        element.set("href", safe_svg.as_url("image/png", file.getvalue()))
    return tostring(root, encoding="unicode")


def look_alike(drawing: bytes, shapes: Sequence[Shape]) -> bool:
    """Whether shapes in the unit square, the first of them its ground, look as resvg draws the drawing."""
    ours = f'<svg xmlns="{safe_svg.SVG}" viewBox="0 0 1000 1000">{"".join(map(_element, shapes))}</svg>'.encode()
    images = drawn([drawing, ours], _CHECK_SIDE, _CHECK_SIDE, shapes[0].paint.colour)
    right, made = (np.asarray(image, dtype=np.int16) for image in images)
    # Flat colour must match closely. Along an edge, antialiasing differs, so only the average need match.
    words = np.asarray(images[1]).view(np.uint32)[..., 0]
    around = np.pad(words, 2, mode="edge")
    flat = np.all([around[y:, x:][:_CHECK_SIDE, :_CHECK_SIDE] == words for y, x in np.ndindex(5, 5)], axis=0)
    averages = [np.asarray(image.reduce(4), dtype=np.int16) for image in images]
    return bool((np.abs(right - made)[flat] > 24).sum() < 24 and np.abs(averages[0] - averages[1]).max() < 80)


def _element(shape: Shape) -> str:
    path, paint = (placed := shape.placed((0, 0), 1000)).path, placed.paint
    steps = "".join(command + " ".join(f"{x:.3f} {y:.3f}" for x, y in points) for command, points in path)
    pen = f'stroke-width="{paint.width}" stroke-linecap="{paint.cap}" stroke-linejoin="round" fill="none" stroke'
    return f'<path d="{steps}" {pen if paint.width else "fill"}="{paint.colour}"/>'
