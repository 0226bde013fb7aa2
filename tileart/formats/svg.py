"""SVG, in millimetres, with attributes instead of CSS and outlines instead of fonts, so that every program agrees.

svgwrite builds the document. A tile grid is too large to hold as elements, so it stands there as an empty group, and
is written in that group's place a batch at a time.
"""

import base64
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from typing import Any, BinaryIO

import numpy as np

from tileart.drawing.batches import Batch, PictureCopies, batches, picture_copies, reused_parts
from tileart.drawing.canvas import Canvas
from tileart.drawing.colours import Colour
from tileart.drawing.groups import Clipped, Shading
from tileart.drawing.outlines import LINE, MOVE, steps_of
from tileart.drawing.pages import Layer, Page, Text
from tileart.drawing.pictures import Bitmap, Paint, Picture, Polylines, TileGrid
from tileart.formats.base import Artwork, Files, Format, Settings, file_per_page
from tileart.formats.limits import points_on, require_few_points
from tileart.formats.numerals import decimal, format_path, format_rows, format_steps
from tileart.geometry import paths
from tileart.geometry.arrays import as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.runtime.feedback import progress

_STORED_UNITS = 1000
"""How many units make a tile, in a picture that is stored for reuse."""
_DECIMALS_ON_PAGE = 3
_DECIMALS_WHEN_STORED = 1
_STEP_WORDS = ((b"M", b" "), (b"L", b" "), (b"C", b" ", b" ", b" ", b" ", b" "), (b"Z",))
"""For a move, a line, a curve and a close: the text before each of its numbers."""
_EMPTY_PATH = "M0 0"
_GRID_ID = "a grid"
"""Marks where a grid goes. Users' text cannot hold such a tag, and no layer's id has a space."""


def files(artwork: Artwork, settings: Settings) -> Files:
    """A file for each page."""
    require_few_points(points_on(artwork.pages))

    def write(page: Page, title: str, file: BinaryIO) -> None:
        if settings.plotter:
            from tileart.drawing.plotter.plot import plot_page

            page = plot_page(page, settings.plotter)
        file.writelines(_svg_chunks(page, title))

    return file_per_page(artwork, "svg", write)


def page_as_svg(page: Page, title: str = "") -> str:
    """The page's whole SVG."""
    return b"".join(_svg_chunks(page, title)).decode()


def _svg_chunks(page: Page, title: str) -> Iterator[bytes]:
    canvas = SvgCanvas(page.media, title)
    page.draw(canvas)
    return canvas.chunks()


class SvgCanvas(Canvas):
    """One SVG document, which shows the box `media` at its true size."""

    def __init__(self, media: Box, title: str) -> None:
        import svgwrite

        left, top, width, height = _box_decimals(media)
        self._drawing = svgwrite.Drawing(
            size=(f"{width}mm", f"{height}mm"),
            viewBox=f"{left} {top} {width} {height}",
            stroke_linejoin="round",
            debug=False,
        )
        if title:
            self._drawing.set_desc(title=title)
        self._parent = self._drawing
        self._decimals = _DECIMALS_ON_PAGE
        self._grids: list[tuple[TileGrid, list[PictureCopies]]] = []
        self._picture_ids: dict[Picture, str] = {}
        self._clip_count = 0

    def chunks(self) -> Iterator[bytes]:
        """The file, a part at a time."""
        text = io.StringIO()
        self._drawing.write(text)
        first, *after_grids = text.getvalue().encode().split(f'<g id="{_GRID_ID}" />'.encode())
        yield first
        for (grid, reused), following in zip(self._grids, after_grids, strict=True):
            yield from self._grid_chunks(grid, reused)
            yield following

    def fill(self, path: Path, paint: Paint) -> None:
        self._add_path(path, paint)

    def stroke(self, path: Path, paint: Paint) -> None:
        self._add_path(path, paint)

    def draw_polylines(self, lines: Polylines) -> None:
        progress("writing SVG")
        steps = np.full(len(lines.points), LINE)
        steps[np.cumsum(lines.counts) - lines.counts] = MOVE
        numbers = as_rows(lines.points).ravel()
        data = format_steps(steps, numbers, _STEP_WORDS, words_first=True, places=self._decimals).decode()
        self._parent.add(self._drawing.path(data, **_paint_attributes(lines.paint)))

    def draw_background(self, media: Box, colour: Colour) -> None:
        """A `rect`, which editors and cutters can tell from the artwork."""
        left, top, width, height = _box_decimals(media)
        self._parent.add(self._drawing.rect((left, top), (width, height), fill=colour))

    def draw_text(self, text: Text) -> None:
        """The letters' outlines, with the words kept for search and for screen readers."""
        outline = text.outline()
        element = self._add_path(outline.path, outline.paint)
        element["aria-label"] = text.text
        element.set_desc(desc=text.text)

    def draw_layer(self, layer: Layer) -> None:
        """A group that Inkscape, and the plotters' programs that follow it, take as a layer."""
        self._drawing["xmlns:inkscape"] = "http://www.inkscape.org/namespaces/inkscape"
        valid_id = re.sub(r"^(?=\d)|[^A-Za-z0-9]", "_", layer.name)
        group = self._parent.add(self._drawing.g(id=valid_id))
        group.attribs |= {"inkscape:groupmode": "layer", "inkscape:label": layer.name}
        with self._drawing_into(group, self._decimals):
            super().draw_layer(layer)

    def draw_clipped(self, group: Clipped) -> None:
        element = self._parent.add(self._drawing.g(clip_path=self._define_clip(group.outline)))
        with self._drawing_into(element, self._decimals):
            self.draw_items(group.items)

    def draw_shading(self, shading: Shading) -> None:
        self.draw_items(shading.smooth)

    def draw_bitmap(self, bitmap: Bitmap) -> None:
        from PIL import Image

        png = io.BytesIO()
        Image.fromarray(bitmap.pixels).save(png, "PNG")
        address = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
        left, top, width, height = _box_decimals(bitmap.frame)
        image = self._drawing.image(address, (left, top), (width, height), preserveAspectRatio="none")
        if bitmap.is_pixel_art:
            image["style"] = "image-rendering:optimizeSpeed;image-rendering:pixelated"
        if bitmap.degrees:
            image.rotate(bitmap.degrees, bitmap.frame.centre)
        parent = self._parent
        if bitmap.is_cropped:
            parent = parent.add(self._drawing.g(clip_path=self._define_clip(bitmap.outline)))
        parent.add(image)

    def draw_tiles(self, grid: TileGrid) -> None:
        """Store the pictures that the grid reuses, and mark its place."""
        reused = list(picture_copies(grid))
        for copies in reused:
            if copies.picture not in self._picture_ids:
                self._define_picture(copies.picture)
        self._parent.add(self._drawing.g(id=_GRID_ID))
        self._grids.append((grid, reused))

    def _add_path(self, path: Path, paint: Paint) -> Any:
        element = self._drawing.path(_absolute_data(path, self._decimals), **_paint_attributes(paint))
        return self._parent.add(element)

    @contextmanager
    def _drawing_into(self, group: Any, places: int) -> Iterator[None]:
        """Add elements to this group for a while, with numbers of so many decimal places."""
        outer = self._parent, self._decimals
        self._parent, self._decimals = group, places
        yield
        self._parent, self._decimals = outer

    def _define_picture(self, picture: Picture) -> None:
        self._picture_ids[picture] = f"tile{len(self._picture_ids)}"
        group = self._drawing.defs.add(self._drawing.g(id=self._picture_ids[picture]))
        with self._drawing_into(group, _DECIMALS_WHEN_STORED):
            for part in reused_parts(picture):
                part.place((0, 0), _STORED_UNITS).draw(self)

    def _define_clip(self, outline: Path) -> str:
        """Store a clipping path, and return the reference to it."""
        self._clip_count += 1
        clip = self._drawing.defs.add(self._drawing.clipPath(id=f"outline{self._clip_count}"))
        clip.add(self._drawing.path(_absolute_data(outline, self._decimals)))
        return f"url(#outline{self._clip_count})"

    def _grid_chunks(self, grid: TileGrid, reused: list[PictureCopies]) -> Iterator[bytes]:
        yield b"<g>"
        for units, run in groupby(batches(grid, self.background), lambda batch: batch.units):
            yield _open_group(grid, units)
            for batch in run:
                progress("writing SVG")
                yield from _batch_chunks(batch)
            yield b"</g>"
        if reused:
            yield _open_group(grid, _STORED_UNITS)
            yield from (_use_elements(self._picture_ids[copies.picture], copies) for copies in reused)
            yield b"</g>"
        yield b"</g>"


def _box_decimals(box: Box) -> list[str]:
    return [decimal(number, 5) for number in (box.left, box.top, box.width, box.height)]


def _paint_attributes(paint: Paint) -> dict[str, str]:
    if not paint.width:
        return {"fill": paint.colour}
    attributes = {"fill": "none", "stroke": paint.colour, "stroke-width": decimal(paint.width, 4)}
    if paint.cap == "round":
        attributes["stroke-linecap"] = "round"
    return attributes


def _absolute_data(path: Path, places: int) -> str:
    """A path's `d` attribute."""
    return format_path(path, _STEP_WORDS, words_first=True, places=places) or _EMPTY_PATH


def _open_group(grid: TileGrid, units: int) -> bytes:
    """The start of a group whose origin is the grid's, and in which so many units make a tile."""
    x, y = (decimal(number, 4) for number in grid.at)
    return f'<g transform="translate({x} {y}) scale({decimal(grid.size / units, 12)})">'.encode()


def _use_elements(picture_id: str, copies: PictureCopies) -> bytes:
    """A `use` for each copy of a stored picture."""
    x, y = np.rint(as_rows(copies.origins * _STORED_UNITS)).astype(np.int64).T
    position = (b'x="', x, f'" xlink:href="#{picture_id}" y="'.encode(), y, b'" />')
    if (copies.turns == 1).all():
        return format_rows(b"<use ", *position)
    angles, angle_of_copy = np.unique(np.angle(copies.turns, deg=True), return_inverse=True)
    degrees = np.array([decimal(angle).encode() for angle in angles])[angle_of_copy]
    return format_rows(b'<use transform="rotate(', degrees, b" ", x, b" ", y, b')" ', *position)


def _batch_chunks(batch: Batch) -> Iterator[bytes]:
    """A batch's `path` element."""
    attributes = _paint_attributes(batch.paint)
    # Counting from the batch's own top saves a digit a tile.
    top = min(int(copies.origins[0, 1]) for copies in batch.copies)
    if top:
        attributes["transform"] = f"translate(0 {top})"
        raised = [copies._replace(origins=copies.origins - np.array([0, top])) for copies in batch.copies]
        batch = batch._replace(copies=raised)
    yield b'<path d="'
    yield _batch_data(batch) or _EMPTY_PATH.encode()
    others = "".join(f' {name}="{value}"' for name, value in attributes.items())
    yield f'"{others} />'.encode()


def _batch_data(batch: Batch) -> bytes:
    """A batch's `d` attribute. Copies of a stroke that is not turned differ only in their opening move."""
    is_turned = any(copies.turns is not None for copies in batch.copies)
    if is_turned or not batch.paint.width:
        return format_steps(*steps_of(batch), _STEP_WORDS, words_first=True)
    parts = []
    for copies in batch.copies:
        start, rest = _relative_data(copies.path)
        x, y = np.rint(copies.origins + np.array(start)).astype(np.int64).T
        parts.append(format_rows(b"M", x, b" ", y, rest))
    return b"".join(parts)


@lru_cache(maxsize=8192)
def _relative_data(path: Path) -> tuple[Point, bytes]:
    """A stroke's start, and the rest in relative commands.

    The start stays absolute, because Cairo's rounding builds up over relative moves.
    """
    (_, (start,)), *segments = paths.map_points(path, lambda point: (round(point[0]), round(point[1])))
    pen = subpath_start = start
    data = ""
    for command, points in segments:
        data += _relative_segment(command, [(x - pen[0], y - pen[1]) for x, y in points])
        pen = points[-1] if points else subpath_start
        if command == "M":
            subpath_start = pen
    return start, data.replace(" -", "-").encode()  # a minus sign parts two numbers by itself


def _relative_segment(command: str, offsets: list[Point]) -> str:
    if command == "L":
        [(across, down)] = offsets
        if not across:
            return f"v{down}"
        if not down:
            return f"h{across}"
    return command.lower() + " ".join(f"{across} {down}" for across, down in offsets)


FORMAT = Format(files, paints="paths")
