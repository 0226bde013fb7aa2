"""PDF, with every font embedded and the same bytes on every run."""

from collections.abc import Sequence
from functools import partial
from typing import Any, BinaryIO

import numpy as np

from tileart.colours import Colour, rgb
from tileart.drawing import paths
from tileart.drawing.batches import Batch, batches, places, units_per_tile
from tileart.drawing.fonts import REGULAR
from tileart.drawing.model import Page, Paint, Picture, Shape, Text, TileGrid
from tileart.drawing.paths import Path
from tileart.feedback import progress
from tileart.formats.base import Artwork, Files, Settings, decimal
from tileart.units import POINT

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


def files(artwork: Artwork, settings: Settings) -> Files:
    for document in artwork.documents:
        yield f"{document.suffix}.pdf", partial(write_pdf, document.pages, document.title)


def write_pdf(pages: Sequence[Page], title: str, file: BinaryIO) -> None:
    from reportlab import rl_config
    from reportlab.pdfgen.canvas import Canvas

    rl_config.useA85 = 0  # it would make the file a quarter larger, slowly
    # Unless told of another first font, ReportLab lists one that it does not embed.
    canvas = Canvas(file, invariant=1, pageCompression=1, initialFontName=REGULAR.embedded.fontName)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("tileart")
    canvas.setViewerPreference("PrintScaling", "None")
    forms: dict[Picture, str] = {}
    for number, page in enumerate(pages):
        progress("writing PDF", number / len(pages))
        _draw_page(canvas, page, forms)
        canvas.showPage()
    canvas.save()


def _draw_page(canvas: Any, page: Page, forms: dict[Picture, str]) -> None:
    media = page.media
    canvas.setPageSize((media.width / POINT, media.height / POINT))
    canvas.setBleedBox((0, 0, media.width / POINT, media.height / POINT))
    canvas.setTrimBox([(page.bleed + length) / POINT for length in (0, 0, page.width, page.height)])
    # From here on, lengths are millimetres and y points down.
    canvas.addLiteral(_matrix(1 / POINT, -1 / POINT, -media.left / POINT, media.bottom / POINT) + " 1 j")
    if page.background:
        canvas.addLiteral(_shape(Shape(paths.rectangle(media), Paint(page.background))))
    for item in page.items:
        if isinstance(item, TileGrid):
            _draw_grid(canvas, item, page.background, forms)
        elif isinstance(item, Text):
            _draw_text(canvas, item)
        elif item.path:
            canvas.addLiteral(_shape(item))


def _matrix(across: float, down: float, left: float, top: float) -> str:
    return " ".join(decimal(number, 12) for number in (across, 0, 0, down, left, top)) + " cm"


def _colour(colour: Colour, stroke: bool = False) -> str:
    # Greys are given as greys, so that a printer uses black ink alone.
    channels = rgb(colour)
    values, operator = (channels[:1], "g") if len(set(channels)) == 1 else (channels, "rg")
    return " ".join([*(decimal(value / 255, 4) for value in values), operator.upper() if stroke else operator])


def _painted(outline: str, paint: Paint) -> str:
    if not paint.width:
        return f"{_colour(paint.colour)} {outline} f"
    return f"{_colour(paint.colour, True)} {decimal(paint.width, 5)} w {int(paint.cap == 'round')} J {outline} S"


def _shape(shape: Shape, places: int = 3) -> str:
    numbers = tuple(decimal(number, places) for _, points in shape.path for point in points for number in point)
    return _painted(_template(shape.path, "%s") % numbers, shape.paint)


def _template(path: Path, blank: str) -> str:
    return " ".join(f"{blank} " * 2 * len(points) + _OPERATORS[command] for command, points in path) + "\n"


def _stamped(batch: Batch) -> str:
    parts = []
    for path, origins in batch.stamps:
        points = np.rint([point for _, points in path for point in points]).astype(np.int64)
        parts.append((_template(path, "%d") * len(origins)) % tuple((origins[:, None] + points).ravel().tolist()))
    return _painted("".join(parts), batch.paint)


def _draw_grid(canvas: Any, grid: TileGrid, behind: Colour | None, forms: dict[Picture, str]) -> None:
    scale = grid.size / units_per_tile(grid)
    canvas.addLiteral("\n".join(["q", _matrix(scale, scale, *grid.at), *map(_stamped, batches(grid, behind)), "Q"]))
    for picture, cells in places(grid):
        if not picture.details:
            continue
        if picture not in forms:
            forms[picture] = f"tile{len(forms)}"
            canvas.beginForm(forms[picture], 0, 0, 1, 1)
            canvas.addLiteral("\n".join(["1 j", *(_shape(shape, places=4) for shape in picture.details)]))
            canvas.endForm()
        for column, row in cells.tolist():
            corner = grid.at[0] + column * grid.size, grid.at[1] + row * grid.size
            canvas.addLiteral("q " + _matrix(grid.size, grid.size, *corner))
            canvas.doForm(forms[picture])
            canvas.addLiteral("Q")


def _draw_text(canvas: Any, text: Text) -> None:
    cos, sin = paths.placed(paths.polyline((1, 0)), (0, 0), POINT, text.degrees)[0][1][0]
    line = canvas.beginText()
    line.setTextTransform(cos, sin, sin, -cos, *text.start)
    line.setFont(text.font.embedded.fontName, text.size / POINT)
    line.setCharSpace(text.spacing * text.size / POINT)
    line.textOut(text.text)
    canvas.addLiteral("q " + _colour(text.colour))
    canvas.drawText(line)
    canvas.addLiteral("Q")
