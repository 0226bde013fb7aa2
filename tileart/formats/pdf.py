"""PDF, with every font embedded and the same bytes on every run."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.batches import batches, image_outline, reused_places, units_per_tile
from tileart.drawing.colours import Colour, rgb
from tileart.drawing.outlines import steps_of
from tileart.drawing.pages import Layer, Page, Text
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.formats.base import Artwork, Files, Format, Settings, decimal, decimals
from tileart.formats.cmyk import Inks, inks_for
from tileart.formats.limits import points_on, require_few_points
from tileart.formats.numerals import spelled, spelled_steps
from tileart.formats.pdf_fonts import EmbeddedFonts
from tileart.formats.pdf_identity import write_with_identity
from tileart.formats.pdf_x import mark_as_pdf_x
from tileart.formats.press import Press
from tileart.geometry import paths
from tileart.geometry.arrays import as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.shapes import SQUARE, turn, xy
from tileart.geometry.units import POINT
from tileart.runtime.feedback import progress

_VERSION = (1, 6)
"""The first to have PrintScaling and UserUnit."""
_LONGEST_SIDE = 14_400
"""In units of a page, which are points unless it says otherwise."""
_PLACES_PER_TILE = 10_000
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_WORDS = ((b" ", b" m\n"), (b" ", b" l "), (*[b" "] * 5, b" c "), (b"h ",))
_Forms = dict[tuple[Picture, bool], str]
"""The name under which each picture's details are stored, in RGB or CMYK."""


def files(artwork: Artwork, settings: Settings) -> Files:
    require_few_points(points_on(artwork.pages))
    for document in (document for document in artwork.documents if document.pages):
        yield f"{document.suffix}.pdf", partial(write_pdf, document.pages, document.title, press=settings.press)


def write_pdf(pages: Sequence[Page], title: str, file: BinaryIO, press: Press | None = None) -> None:
    from tileart.formats.pdf_canvas import PackingCanvas

    canvas: Any = PackingCanvas(file, invariant=1, pageCompression=1, pdfVersion=_VERSION)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("tileart")
    canvas.setViewerPreference("PrintScaling", "None")
    forms: _Forms = {}
    fonts = EmbeddedFonts()
    for number, page in enumerate(pages):
        canvas.on_packing = partial(progress, "writing PDF", number / len(pages) if len(pages) > 1 else None)
        canvas.on_packing()
        points_per_unit = math.ceil(max(page.media.width, page.media.height) / POINT / _LONGEST_SIDE - 1e-9)
        _draw_page(canvas, page, points_per_unit * POINT, forms, fonts, inks_for(page, press))
        canvas.showPage()
        if points_per_unit > 1:
            _set_user_unit(canvas._doc.Pages.pages[-1], points_per_unit)
    fonts.add_to(canvas._doc)
    if press:
        mark_as_pdf_x(canvas._doc, title or "tileart", press)
    write_with_identity(canvas.getpdfdata(), file)


def _set_user_unit(page: Any, points: int) -> None:
    """ReportLab writes only the keys that a page lists, and does not know this one."""
    page.__NoDefault__ = [*page.__NoDefault__, "UserUnit"]
    page.UserUnit = points


def _draw_page(canvas: Any, page: Page, unit: float, forms: _Forms, fonts: EmbeddedFonts, cmyk: Inks | None) -> None:
    media = page.media

    def in_units(box: Box) -> list[float]:
        corners = box.left - media.left, media.bottom - box.bottom, box.right - media.left, media.bottom - box.top
        return [length / unit for length in corners]

    trim, bleed = page.trim or (media.inset(page.bleed), media)
    canvas.setPageSize(in_units(media)[2:])
    canvas.setBleedBox(in_units(bleed))
    canvas.setTrimBox(in_units(trim))
    # From here on, lengths are millimetres and y points down.
    canvas.addLiteral(_matrix(1 / unit, -1 / unit, -media.left / unit, media.bottom / unit) + " 1 j")
    if page.background and not page.transparent:
        canvas.addLiteral(_shape(Shape(paths.rectangle(media), Paint(page.background)), cmyk))
    for item in page.items:
        if isinstance(item, TileGrid):
            _draw_grid(canvas, item, page, forms, cmyk)
        elif isinstance(item, Text):
            canvas.addLiteral(_text(item, cmyk, fonts))
        elif isinstance(item, Layer) and item.role == "die":
            _draw_die_lines(canvas, item)
        else:
            for shape in item.shapes if isinstance(item, Layer) else (item,):
                canvas.addLiteral(_shape(shape, cmyk))


def _matrix(across: float, down: float, left: float, top: float) -> str:
    return " ".join(decimal(number, 12) for number in (across, 0, 0, down, left, top)) + " cm"


def _colour(colour: Colour, cmyk: Inks | None, stroke: bool = False) -> str:
    values = [value / 255 for value in rgb(colour)]
    # Greys are given as greys, so that a printer uses black ink alone.
    values, operator = (
        (list(cmyk.of_colour(colour)), "k") if cmyk else (values[:1], "g") if len(set(values)) == 1 else (values, "rg")
    )
    return " ".join([*(decimal(value, 4) for value in values), operator.upper() if stroke else operator])


def _painted(outline: str, paint: Paint, cmyk: Inks | None) -> str:
    colour = _colour(paint.colour, cmyk, stroke=bool(paint.width))
    if not paint.width:
        return f"{colour} {outline} f"
    return f"{colour} {decimal(paint.width, 5)} w {int(paint.cap == 'round')} J {outline} S"


def _outline(path: Path, places: int = 3) -> str:
    blanks = " ".join("%s " * 2 * len(points) + _OPERATORS[command] for command, points in path)
    return f"{blanks}\n" % decimals(path, places)


def _shape(shape: Shape, cmyk: Inks | None, places: int = 3) -> str:
    return _painted(_outline(shape.path, places), shape.paint, cmyk) if shape.path else ""


def _draw_grid(canvas: Any, grid: TileGrid, page: Page, forms: _Forms, cmyk: Inks | None) -> None:
    scale = grid.size / (units := units_per_tile(grid))
    canvas.addLiteral(f"q {_matrix(scale, scale, *grid.at)}")
    for batch in batches(grid, units, page.background):
        if steps := spelled_steps(*steps_of(batch), _WORDS, ahead=False):
            before, after = _painted("@", batch.paint, cmyk).encode().split(b"@")
            canvas.add_bytes(before, steps, after)
    canvas.addLiteral("Q")
    for picture, origins, turns in reused_places(grid):
        if (key := (picture, bool(cmyk))) not in forms:
            forms[key] = f"tile{len(forms)}"
            frame = picture.frame.inset(0 if picture.shape == SQUARE else -0.5)
            canvas.beginForm(forms[key], frame.left, frame.top, frame.right, frame.bottom)
            if picture.image is not None:
                if outline := image_outline(picture):
                    canvas.addLiteral(f"{_outline(outline, 5)} W n")
                _draw_image(canvas, picture.image, picture.frame, cmyk)
            canvas.addLiteral("\n".join(["1 j", *(_shape(shape, cmyk, places=4) for shape in picture.details)]))
            canvas.endForm()
        if len(origins):
            # Whole numbers are spelled much sooner, so places are given in small units.
            spins, which = np.unique(turns * _PLACES_PER_TILE, return_inverse=True)
            matrices = [
                " ".join(decimal(n, 4) for n in (*xy(spin), *xy(spin * 1j))).encode() for spin in spins.tolist()
            ]
            x, y = np.rint(as_rows(origins) * _PLACES_PER_TILE).astype(np.int64).T
            unit = grid.size / _PLACES_PER_TILE
            canvas.addLiteral(f"q {_matrix(unit, unit, *grid.at)}")
            canvas.add_bytes(
                spelled(b"q ", np.array(matrices)[which], b" ", x, b" ", y, b" cm %b Q\n" % canvas.use(forms[key]))
            )
            canvas.addLiteral("Q")


def _draw_image(canvas: Any, pixels: NDArray[np.uint8], frame: Box, cmyk: Inks | None) -> None:
    from PIL import Image
    from reportlab.lib.utils import ImageReader

    # An image's first row goes where y is greatest, which here is the bottom.
    image = Image.fromarray(pixels[::-1, :, :3])
    reader: Any = ImageReader(cmyk.of_image(image) if cmyk else image)
    if pixels.shape[2] == 4:
        # ReportLab reads transparency only from RGBA, so a CMYK image's is handed over once the colours are read.
        reader.getRGBData()
        reader._dataA = ImageReader(Image.fromarray(pixels[::-1, :, 3]))
    canvas.drawImage(reader, frame.left, frame.top, frame.width, frame.height, mask="auto")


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


def _text(text: Text, cmyk: Inks | None, fonts: EmbeddedFonts) -> str:
    cos, sin = xy(POINT * turn(text.degrees))
    matrix = " ".join(decimal(number, 6) for number in (cos, sin, sin, -cos, *text.start))
    shown = fonts.operators(text.font.clusters(text.text, text.spacing), text.size / POINT)
    return f"q {_colour(text.colour, cmyk)} BT {matrix} Tm {shown} ET Q"


FORMAT = Format(files, paints="paths", takes_profile=True)
