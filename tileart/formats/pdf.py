"""PDF, with every font embedded and the same bytes on every run."""

from collections.abc import Sequence
from functools import partial
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from tileart.colours import Colour, rgb
from tileart.drawing import paths
from tileart.drawing.batches import Batch, batches, reused_places, units_per_tile
from tileart.drawing.fonts import REGULAR
from tileart.drawing.model import Layer, Page, Paint, Picture, Shape, Text, TileGrid
from tileart.drawing.outlines import merged_outlines
from tileart.drawing.paths import Path
from tileart.feedback import progress
from tileart.formats.base import Artwork, Files, Settings, decimal
from tileart.formats.cmyk import as_cmyk, image_as_cmyk
from tileart.formats.limits import points_on, require_few_points
from tileart.units import POINT, Box

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_STEPS = np.array(["%d %d m\n", "%d %d l ", "%d %d %d %d %d %d c ", "h "], dtype=object)
_Forms = dict[tuple[Picture, bool], str]
"""The name under which each picture's details are stored, in RGB or CMYK."""


def files(artwork: Artwork, settings: Settings) -> Files:
    require_few_points(points_on(artwork.pages))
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
    forms: _Forms = {}
    for number, page in enumerate(pages):
        progress("writing PDF", number / len(pages))
        _draw_page(canvas, page, forms)
        canvas.showPage()
    canvas.save()


def _draw_page(canvas: Any, page: Page, forms: _Forms) -> None:
    media = page.media

    def in_points(box: Box) -> list[float]:
        corners = box.left - media.left, media.bottom - box.bottom, box.right - media.left, media.bottom - box.top
        return [length / POINT for length in corners]

    trim, bleed = page.trim or (media.inset(page.bleed), media)
    canvas.setPageSize(in_points(media)[2:])
    canvas.setBleedBox(in_points(bleed))
    canvas.setTrimBox(in_points(trim))
    # From here on, lengths are millimetres and y points down.
    canvas.addLiteral(_matrix(1 / POINT, -1 / POINT, -media.left / POINT, media.bottom / POINT) + " 1 j")
    if page.background and not page.transparent:
        canvas.addLiteral(_shape(Shape(paths.rectangle(media), Paint(page.background)), page.cmyk))
    for item in page.items:
        if isinstance(item, TileGrid):
            _draw_grid(canvas, item, page, forms)
        elif isinstance(item, Text):
            _draw_text(canvas, item, page.cmyk)
        elif isinstance(item, Layer) and item.role == "die":
            _draw_die_lines(canvas, item)
        else:
            for shape in item.shapes if isinstance(item, Layer) else (item,):
                canvas.addLiteral(_shape(shape, page.cmyk))


def _matrix(across: float, down: float, left: float, top: float) -> str:
    return " ".join(decimal(number, 12) for number in (across, 0, 0, down, left, top)) + " cm"


def _colour(colour: Colour, cmyk: bool, stroke: bool = False) -> str:
    values = [value / 255 for value in rgb(colour)]
    # Greys are given as greys, so that a printer uses black ink alone.
    values, operator = (
        (list(as_cmyk(colour)), "k") if cmyk else (values[:1], "g") if len(set(values)) == 1 else (values, "rg")
    )
    return " ".join([*(decimal(value, 4) for value in values), operator.upper() if stroke else operator])


def _painted(outline: str, paint: Paint, cmyk: bool) -> str:
    colour = _colour(paint.colour, cmyk, stroke=bool(paint.width))
    if not paint.width:
        return f"{colour} {outline} f"
    return f"{colour} {decimal(paint.width, 5)} w {int(paint.cap == 'round')} J {outline} S"


def _outline(path: Path, places: int = 3) -> str:
    return _template(path, "%s") % tuple(decimal(n, places) for _, points in path for point in points for n in point)


def _shape(shape: Shape, cmyk: bool, places: int = 3) -> str:
    return _painted(_outline(shape.path, places), shape.paint, cmyk) if shape.path else ""


def _template(path: Path, blank: str) -> str:
    return " ".join(f"{blank} " * 2 * len(points) + _OPERATORS[command] for command, points in path) + "\n"


def _stamped(batch: Batch, cmyk: bool) -> str:
    if not batch.paint.width:
        steps, numbers = merged_outlines(batch.stamps)
        return (
            _painted("".join(_STEPS[steps].tolist()) % tuple(numbers.tolist()), batch.paint, cmyk) if len(steps) else ""
        )
    parts = []
    for path, origins in batch.stamps:
        points = np.rint([point for _, points in path for point in points]).astype(np.int64)
        parts.append((_template(path, "%d") * len(origins)) % tuple((origins[:, None] + points).ravel().tolist()))
    return _painted("".join(parts), batch.paint, cmyk)


def _draw_grid(canvas: Any, grid: TileGrid, page: Page, forms: _Forms) -> None:
    scale = grid.size / (units := units_per_tile(grid))
    layers = (_stamped(batch, page.cmyk) for batch in batches(grid, units, page.background))
    canvas.addLiteral("\n".join(["q", _matrix(scale, scale, *grid.at), *layers, "Q"]))
    for picture, cells in reused_places(grid):
        if (key := (picture, page.cmyk)) not in forms:
            forms[key] = f"tile{len(forms)}"
            canvas.beginForm(forms[key], 0, 0, 1, 1)
            if picture.image is not None:
                _draw_image(canvas, picture.image, page.cmyk)
            canvas.addLiteral("\n".join(["1 j", *(_shape(shape, page.cmyk, places=4) for shape in picture.details)]))
            canvas.endForm()
        for column, row in cells:
            corner = grid.at[0] + column * grid.size, grid.at[1] + row * grid.size
            canvas.addLiteral("q " + _matrix(grid.size, grid.size, *corner))
            canvas.doForm(forms[key])
            canvas.addLiteral("Q")


def _draw_image(canvas: Any, pixels: NDArray[np.uint8], cmyk: bool) -> None:
    from PIL import Image
    from reportlab.lib.utils import ImageReader

    # An image's first row goes where y is greatest, which here is the bottom.
    image = Image.fromarray(pixels[::-1])
    canvas.drawImage(ImageReader(image_as_cmyk(image) if cmyk else image), 0, 0, 1, 1)


def _draw_die_lines(canvas: Any, layer: Layer) -> None:
    """They overprint, so that they leave no white line in the artwork when the shop switches their colour off."""
    from reportlab.lib.colors import CMYKColorSep

    canvas.saveState()
    canvas.setStrokeOverprint(True)
    canvas.setOverprintMask(True)
    canvas.setStrokeColor(CMYKColorSep(0, 1, 0, 0, spotName=layer.name))
    for shape in layer.shapes:
        canvas.addLiteral(f"{decimal(shape.paint.width, 5)} w {_outline(shape.path)} S")
    canvas.restoreState()


def _draw_text(canvas: Any, text: Text, cmyk: bool) -> None:
    cos, sin = paths.placed(paths.polyline((1, 0)), (0, 0), POINT, text.degrees)[0][1][0]
    line = canvas.beginText()
    line.setTextTransform(cos, sin, sin, -cos, *text.start)
    line.setFont(text.font.embedded.fontName, text.size / POINT)
    line.setCharSpace(text.spacing * text.size / POINT)
    line.textOut(text.text)
    canvas.addLiteral("q " + _colour(text.colour, cmyk))
    canvas.drawText(line)
    canvas.addLiteral("Q")
