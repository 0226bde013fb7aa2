"""Users' own artwork for tiles: SVG, PNG or JPEG in, a `Picture` out.

Artwork is made safe once, as it is read, and only that copy is drawn or stored. The libraries behind the other
modules are slow to import, so they are imported where they are used.
"""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from tileart.colours import Colour
from tileart.drawing.model import Picture
from tileart.errors import ConfigError
from tileart.feedback import note, warn
from tileart.files import read_bytes
from tileart.tiles import Art

MAX_MEGABYTES = 16
SVG = "image/svg+xml"


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        raise ConfigError(f"{name} {error.cause}", error.remedy) from None


def read_art(source: Path | str, tile_id: str) -> Art:
    """Artwork from a file, or from a data: URL as a layout file holds it."""
    from tileart.artwork import pixels, safe_svg

    name = source.name if isinstance(source, Path) else f"the art of tile '{tile_id}'"
    stored = read_bytes(source, MAX_MEGABYTES) if isinstance(source, Path) else b""
    with _naming(name):
        data = stored if isinstance(source, Path) else pixels.from_url(source, MAX_MEGABYTES)
        if kind := pixels.media_type(data):
            width, height = map(float, pixels.opened(data).size)
        else:
            kind, (data, width, height) = SVG, safe_svg.cleaned(data)
    if abs(width / height - 1) > 0.01:
        warn(f"{name} is {width:g} × {height:g}, so it is stretched to fill the square tile")
    return Art(kind, data, name)


def as_url(art: Art) -> str:
    return f"data:{art.kind};base64,{base64.b64encode(art.data).decode()}"


def picture_of(art: Art, ground: Colour) -> Picture:
    """The artwork over `ground`, which shows wherever it is transparent."""
    with _naming(art.name):
        picture, feature = _converted(art, ground)
    if feature:
        note(f"{art.name} uses {feature}, so it is drawn as pixels; plain fills and strokes would stay sharp")
    return picture


@lru_cache(maxsize=256)
def _converted(art: Art, ground: Colour) -> tuple[Picture, str]:
    from tileart.artwork import pixels

    if art.kind != SVG:
        return pixels.picture(art.data, ground), ""
    from tileart.artwork import vectors

    try:
        return vectors.picture(art.data, ground), ""
    except vectors.NeedsPixels as feature:
        return pixels.picture(pixels.rasterised(art.data, str(feature)), ground), str(feature)
