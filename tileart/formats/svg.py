"""SVG, in millimetres, with attributes instead of CSS and outlines instead of fonts, so that every program agrees."""

import base64
import io
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, BinaryIO

import numpy as np

from tileart.drawing.batches import Batch, batches, image_outline, reused_places, units_per_tile
from tileart.drawing.colours import Colour
from tileart.drawing.outlines import steps_of
from tileart.drawing.pages import Layer, Page, Text
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.formats.base import Artwork, Files, Format, Settings, decimal, decimals, file_per_page
from tileart.formats.limits import points_on, require_few_points
from tileart.formats.numerals import spelled, spelled_steps
from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.paths import Path, Point
from tileart.runtime.feedback import progress

_DETAIL_UNITS = 1000
_BLANKS = {"M": "M%s %s", "L": "L%s %s", "C": "C%s %s %s %s %s %s", "Z": "Z"}
_WORDS = ((b"M", b" "), (b"L", b" "), (b"C", *[b" "] * 5), (b"Z",))
_GRID = "a grid"
"""Marks where a grid goes. Users' text cannot hold such a tag, and no layer's id has a space."""


def files(artwork: Artwork, settings: Settings) -> Files:
    require_few_points(points_on(artwork.pages))

    def write(page: Page, title: str, file: BinaryIO) -> None:
        if settings.plotter:
            from tileart.drawing.plotter.plot import plot_page

            page = plot_page(page, settings.plotter)
        file.writelines(_pieces(page, title))

    return file_per_page(artwork, "svg", write)


def page_as_svg(page: Page, title: str = "") -> str:
    """The page's whole SVG."""
    return b"".join(_pieces(page, title)).decode()


def _pieces(page: Page, title: str) -> Iterator[bytes]:
    """The page's SVG, a part at a time. svgwrite makes all but the tile grids, which are too large to hold at once."""
    import svgwrite

    window, background = page.media, page.background
    size = [f"{decimal(length, 5)}mm" for length in (window.width, window.height)]
    view = " ".join(decimal(number, 5) for number in (window.left, window.top, window.width, window.height))
    drawing = svgwrite.Drawing(size=size, viewBox=view, stroke_linejoin="round", debug=False)
    if title:
        drawing.set_desc(title=title)
    if background and not page.transparent:
        corner, extent = (window.left, window.top), (window.width, window.height)
        drawing.add(
            drawing.rect(*([decimal(number, 5) for number in pair] for pair in (corner, extent)), fill=background)
        )
    defined: dict[Picture, str] = {}
    grids = [item for item in page.items if isinstance(item, TileGrid)]
    for item in page.items:
        if isinstance(item, TileGrid):
            _define(drawing, item, defined)
            drawing.add(drawing.g(id=_GRID))
        else:
            drawing.add(_layer(drawing, item) if isinstance(item, Layer) else _element(drawing, item))
    drawing.write(text := io.StringIO())
    first, *others = text.getvalue().encode().split(f'<g id="{_GRID}" />'.encode())
    yield first
    for grid, following in zip(grids, others, strict=True):
        yield from _grid(grid, background, defined)
        yield following


def _layer(drawing: Any, layer: Layer) -> Any:
    drawing["xmlns:inkscape"] = "http://www.inkscape.org/namespaces/inkscape"
    group = drawing.g(id=re.sub(r"^(?=\d)|[^A-Za-z0-9]", "_", layer.name))
    group.attribs |= {"inkscape:groupmode": "layer", "inkscape:label": layer.name}
    for shape in layer.shapes:
        group.add(_element(drawing, shape))
    return group


def _element(drawing: Any, item: Shape | Text, places: int = 3) -> Any:
    shape = item.outline() if isinstance(item, Text) else item
    element = drawing.path(_absolute(shape.path, places) or "M0 0", **_painted(shape.paint))
    if isinstance(item, Text):
        # The letters are outlines, so the words are kept here for search and for screen readers.
        element["aria-label"] = item.text
        element.set_desc(desc=item.text)
    return element


def _painted(paint: Paint) -> dict[str, str]:
    if not paint.width:
        return {"fill": paint.colour}
    cap = {"stroke-linecap": "round"} if paint.cap == "round" else {}
    return {"fill": "none", "stroke": paint.colour, "stroke-width": decimal(paint.width, 4), **cap}


def _absolute(path: Path, places: int) -> str:
    return "".join([_BLANKS[command] for command, _ in path]) % decimals(path, places)


def _grid(grid: TileGrid, behind: Colour | None, defined: dict[Picture, str]) -> Iterator[bytes]:
    def scaled(units: int) -> bytes:
        origin = " ".join(decimal(number, 4) for number in grid.at)
        return f'<g transform="translate({origin}) scale({decimal(grid.size / units, 12)})">'.encode()

    yield b"<g>" + scaled(units := units_per_tile(grid))
    for batch in batches(grid, units, behind):
        progress("writing SVG")
        # Counting from the batch's own top saves a digit a tile.
        top = min(int(stamp.origins[0, 1]) for stamp in batch.stamps)
        stamps = [stamp._replace(origins=stamp.origins - np.array([0, top])) for stamp in batch.stamps]
        attributes = _painted(batch.paint) | ({"transform": f"translate(0 {top})"} if top else {})
        yield b'<path d="' + (_data(Batch(batch.paint, stamps)).replace(b" -", b"-") or b"M0 0")
        yield "".join(f'" {name}="{value}' for name, value in attributes.items()).encode() + b'" />'
    yield b"</g>"
    if reused := list(reused_places(grid)):
        yield scaled(_DETAIL_UNITS)
        yield from (_uses(defined[picture], origins, turns) for picture, origins, turns in reused if len(origins))
        yield b"</g>"
    yield b"</g>"


def _uses(name: str, origins: Points, turns: Points) -> bytes:
    x, y = np.rint(as_rows(origins * _DETAIL_UNITS)).astype(np.int64).T
    place = (b'x="', x, f'" xlink:href="#{name}" y="'.encode(), y, b'" />')
    if (turns == 1).all():
        return spelled(b"<use ", *place)
    angles, which = np.unique(np.angle(turns, deg=True), return_inverse=True)
    degrees = np.array([decimal(angle).encode() for angle in angles])[which]
    return spelled(b'<use transform="rotate(', degrees, b" ", x, b" ", y, b')" ', *place)


def _define(drawing: Any, grid: TileGrid, defined: dict[Picture, str]) -> None:
    """Store the grid's pictures that are used again and again, and note their names."""
    for picture, _, _ in reused_places(grid):
        if picture not in defined:
            defined[picture] = f"tile{len(defined)}"
            drawing.defs.add(_definition(drawing, picture, defined[picture]))


def _definition(drawing: Any, picture: Picture, name: str) -> Any:
    group = drawing.g(id=name)
    if picture.image is not None:
        from PIL import Image

        Image.fromarray(picture.image).save(file := io.BytesIO(), "PNG")
        address = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
        frame = picture.frame.placed((0, 0), _DETAIL_UNITS)
        corner, size = [decimal(frame.left)] * 2, [decimal(frame.width)] * 2
        image = group.add(drawing.image(address, corner, size, preserveAspectRatio="none"))
        if picture.pixel_art:
            image["style"] = "image-rendering:optimizeSpeed;image-rendering:pixelated"
        if outline := image_outline(picture):
            clip = drawing.defs.add(drawing.clipPath(id=f"{name}-outline"))
            clip.add(drawing.path(_absolute(paths.placed(outline, (0, 0), _DETAIL_UNITS), 1)))
            image["clip-path"] = f"url(#{name}-outline)"
    for shape in picture.details:
        group.add(_element(drawing, shape.placed((0, 0), _DETAIL_UNITS), places=1))
    return group


def _data(batch: Batch) -> bytes:
    if not batch.paint.width or any(stamp.turns is not None for stamp in batch.stamps):
        return spelled_steps(*steps_of(batch), _WORDS, ahead=True)
    parts = []
    for path, origins, _ in batch.stamps:
        start, body = _relative(path)
        x, y = np.rint(origins + np.array(start)).astype(np.int64).T
        parts.append(spelled(b"M", x, b" ", y, body))
    return b"".join(parts)


@lru_cache(maxsize=8192)
def _relative(path: Path) -> tuple[Point, bytes]:
    """A stroke's start, and the rest in relative commands. With a relative start, Cairo's rounding would add up."""
    whole = paths.mapped(path, lambda point: (round(point[0]), round(point[1])))
    start = pen = opened = whole[0][1][0]
    body = ""
    for command, points in whole[1:]:
        steps = [f"{point[axis] - pen[axis]}" for point in points for axis in (0, 1)]
        if command == "L" and "0" in steps:
            body += f"v{steps[1]}" if steps[0] == "0" else f"h{steps[0]}"
        else:
            body += command.lower() + " ".join(steps)
        pen = points[-1] if points else opened
        opened = pen if command == "M" else opened
    return start, body.encode()


FORMAT = Format(files, paints="paths")
