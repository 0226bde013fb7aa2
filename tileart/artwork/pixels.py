"""Artwork as pixels: PNG and JPEG files, and SVG that shapes cannot hold."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote_to_bytes

import numpy as np
from PIL import Image, ImageOps

from tileart.colours import Colour
from tileart.drawing.model import Picture
from tileart.errors import ConfigError

MAX_MEGAPIXELS = 40
MAX_SIDE = 2048
"""Larger images are reduced to this, which is 300 dpi on a tile of 17 cm."""
SVG_SIDE = 1200


def media_type(data: bytes) -> str | None:
    return "image/png" if data.startswith(b"\x89PNG") else "image/jpeg" if data.startswith(b"\xff\xd8") else None


def from_url(url: str, most_megabytes: int = 16) -> bytes:
    """What a data: URL holds. No other kind is ever fetched."""
    head, comma, body = url.partition(",")
    if not head.startswith("data:") or not comma:
        raise ConfigError(f"links to '{url[:60]}'", "Artwork must stand alone: embed what it links to.")
    try:
        data = base64.b64decode(unquote_to_bytes(body)) if head.endswith(";base64") else unquote_to_bytes(body)
    except ValueError:
        raise ConfigError("holds damaged data", "Export it again.") from None
    if len(data) > most_megabytes * 2**20:
        raise ConfigError(f"is larger than the limit of {most_megabytes} MB", "Make it smaller.")
    return data


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise too_many_pixels() from None
    except ConfigError:
        raise
    except (OSError, ValueError, SyntaxError):
        raise ConfigError("holds an image that is damaged, or not PNG or JPEG", "Export it again.") from None


def too_many_pixels() -> ConfigError:
    return ConfigError(f"has more than the limit of {MAX_MEGAPIXELS} megapixels", f"{MAX_SIDE} px a side is plenty.")


def megapixels(data: bytes) -> float:
    """From the header alone."""
    with _reading():
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        return image.width * image.height / 10**6


def opened(data: bytes) -> Image.Image:
    """The image, decoded only once its size is known to be within the limit."""
    if megapixels(data) > MAX_MEGAPIXELS:
        raise too_many_pixels()
    with _reading():
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        return ImageOps.exif_transpose(image) or image


def picture(data: bytes, ground: Colour) -> Picture:
    image = opened(data)
    if image.mode.startswith("I"):  # Pillow would clip 16-bit greys to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    flat = Image.alpha_composite(Image.new("RGBA", image.size, ground), image.convert("RGBA")).convert("RGB")
    side = min(max(flat.size), MAX_SIDE)
    flat = flat.resize((side, side), Image.Resampling.LANCZOS)
    # Pixel art is enlarged by whole steps, or viewers would blur it.
    flat = flat.resize((side * max(1, 256 // side),) * 2, Image.Resampling.NEAREST)
    return Picture(ground, image=np.asarray(flat))


def rasterised(svg: bytes, feature: str) -> bytes:
    """A cleaned SVG as a PNG."""
    try:
        from cairosvg.surface import PNGSurface
    except (ImportError, OSError):
        remedy = "Install Cairo, export the artwork as PNG, or keep to plain fills and strokes."
        raise ConfigError(f"uses {feature}, which cannot be drawn without the Cairo library", remedy) from None
    try:
        png: bytes = PNGSurface.convert(
            svg, output_width=SVG_SIDE, output_height=SVG_SIDE, url_fetcher=lambda url, kind: from_url(url)
        )
    except Exception as error:  # CairoSVG has no error of its own for bad input
        raise ConfigError(f"could not be drawn ({str(error)[:80]})", "Export it as plain SVG, or as PNG.") from None
    return png
