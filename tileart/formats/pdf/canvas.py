"""Items as the operators of a PDF page.

Each operator follows its operands. A *form* is a drawing that is stored once, and drawn wherever it is needed.

    m l c h     move, line, curve, close           q Q      save and restore the state
    f S         fill, stroke                       cm       transform
    w J j       a stroke's width, cap and join     W n      clip
    g rg k      a grey, RGB or CMYK fill           gs       use a stored state
    G RG K      the same for strokes               Do       draw a stored form or image
    CS SCN      a spot colour for strokes          BT Tm ET begin, place and end text
"""

import hashlib
from collections.abc import Callable, Hashable
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
import pydyf

from tileart.drawing.batches import Batch, PictureCopies, batches, picture_copies, reused_parts
from tileart.drawing.canvas import Canvas
from tileart.drawing.colours import Colour, rgb
from tileart.drawing.groups import Clipped, Shading
from tileart.drawing.outlines import steps_of
from tileart.drawing.pages import Layer, Text
from tileart.drawing.pictures import Bitmap, Paint, Picture, Pixels, TileGrid
from tileart.formats.cmyk import Inks
from tileart.formats.numerals import decimal, format_path, format_rows, format_steps
from tileart.formats.pdf.document import Content, PdfFile, matrix, pdf_name
from tileart.geometry.arrays import as_rows
from tileart.geometry.boxes import enclosing
from tileart.geometry.paths import Path
from tileart.geometry.shapes import turn, xy
from tileart.geometry.units import POINT

if TYPE_CHECKING:
    from PIL.Image import Image

_STEP_WORDS = ((b" ", b" m\n"), (b" ", b" l "), (b" ", b" ", b" ", b" ", b" ", b" c "), (b"h ",))
_DECIMALS_ON_PAGE = 3
_DECIMALS_IN_FORM = 4
_PLACING_UNITS = 10_000
"""How many units make a tile when forms are placed. Whole numbers are much faster to format than decimals."""
_COLOUR_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}
_MAGENTA = (0, 1, 0, 0)
"""How a viewer shows a die line's spot colour."""


class PdfCanvas(Canvas):
    """Draws into the content of one page of a file, or of one form. With `inks` it is in CMYK, and otherwise in RGB."""

    def __init__(
        self,
        pdf: PdfFile,
        content: Content,
        inks: Inks | None = None,
        report_progress: Callable[[], object] = lambda: None,
    ) -> None:
        self.pdf = pdf
        self.content = content
        self.unit = 1.0
        """How many millimetres the current coordinates' unit is."""
        self._inks = inks
        self._report_progress = report_progress
        self._decimals = _DECIMALS_ON_PAGE

    def fill(self, path: Path, paint: Paint) -> None:
        self.content.add(f"{self._colour(paint.colour)} {self._path(path)}f")

    def stroke(self, path: Path, paint: Paint) -> None:
        self.content.add(f"{self.pen_for(paint, self.unit)} {self._path(path)}S")

    def pen_for(self, paint: Paint, unit: float) -> str:
        """The operators that prepare for a stroke, in coordinates whose unit is so many millimetres.

        Only the PNG's canvas needs `unit`, to fade strokes that are thinner than a pixel.
        """
        colour = self._colour(paint.colour).upper()  # capitals set the stroke's colour
        cap = 1 if paint.cap == "round" else 0
        return f"{colour} {decimal(paint.width, 5)} w {cap} J"

    def new_form_canvas(self, content: Content) -> "PdfCanvas":
        """A canvas like this one, for a form."""
        return PdfCanvas(self.pdf, content, self._inks)

    def form_key(self, tile_size: float) -> Hashable:
        """What a picture's form depends on besides the picture."""
        return bool(self._inks)

    def draw_text(self, text: Text) -> None:
        """Real text, which can be searched and copied. Its size is given in points, which is what preflight reads."""
        # The matrix scales points to millimetres, turns the text, and flips it, since our y points down.
        cos, sin = xy(POINT * turn(text.degrees))
        placing = matrix(cos, sin, sin, -cos, *text.start, places=6)
        letters = self.pdf.fonts.operators(text.font.clusters(text.text, text.spacing), text.size / POINT)
        self.content.add(f"q {self._colour(text.colour)} BT {placing} Tm {letters} ET Q")

    def draw_layer(self, layer: Layer) -> None:
        if layer.role == "die":
            self._draw_die_lines(layer)
        else:
            super().draw_layer(layer)

    def draw_clipped(self, group: Clipped) -> None:
        self.content.add(f"q {self._path(group.outline)}W n")
        self.draw_items(group.items)
        self.content.add("Q")

    def draw_shading(self, shading: Shading) -> None:
        self.draw_items(shading.smooth)

    def draw_bitmap(self, bitmap: Bitmap) -> None:
        self.content.add("q")
        if bitmap.is_cropped:
            self.content.add(f"{self._path(bitmap.outline)}W n")
        # An image fills the unit square, from its bottom left.
        across = bitmap.frame.width * turn(bitmap.degrees)
        up = -1j * bitmap.frame.height * turn(bitmap.degrees)
        corner = complex(*bitmap.frame.centre) - (across + up) / 2
        name = self._name_for(self._store_image(bitmap.pixels, bitmap.is_wash))
        self.content.add(f"{matrix(*xy(across), *xy(up), *xy(corner))} cm /{name} Do Q")

    def draw_tiles(self, grid: TileGrid) -> None:
        for units, run in groupby(batches(grid, self.background), lambda batch: batch.units):
            self._enter_grid(grid, units)
            for batch in run:
                self._draw_batch(batch, grid.size / units)
            self.content.add("Q")
        for copies in picture_copies(grid):
            self._enter_grid(grid, _PLACING_UNITS)
            self._draw_copies(copies, grid.size)
            self.content.add("Q")

    def _colour(self, colour: Colour) -> str:
        """The operator that sets the colour of fills."""
        red, green, blue = (channel / 255 for channel in rgb(colour))
        if self._inks:
            return " ".join(decimal(share, 4) for share in self._inks.of_colour(colour)) + " k"
        if red == green == blue:  # given as a grey, so that a printer uses black ink alone
            return f"{decimal(red, 4)} g"
        return f"{decimal(red, 4)} {decimal(green, 4)} {decimal(blue, 4)} rg"

    def _path(self, path: Path) -> str:
        return format_path(path, _STEP_WORDS, words_first=False, places=self._decimals)

    def _draw_die_lines(self, layer: Layer) -> None:
        """Stroke a layer in a spot colour of its name.

        The lines overprint, so that they leave no white line in the artwork when the shop switches their colour off.
        """
        name = pdf_name(layer.name)
        tint = {"FunctionType": 2, "N": 1, "Domain": "[0 1]", "C0": "[0 0 0 0]", "C1": pydyf.Array(_MAGENTA)}
        spot_colour = pydyf.Array(["/Separation", f"/{name}", "/DeviceCMYK", pydyf.Dictionary(tint)])
        self.content.resources["ColorSpace"][name] = spot_colour
        self.content.resources["ExtGState"]["Overprint"] = pydyf.Dictionary({"OP": "true", "OPM": 1})
        self.content.add(f"q /Overprint gs /{name} CS 1 SCN")
        for shape in layer.shapes:
            self.content.add(f"{decimal(shape.paint.width, 5)} w {self._path(shape.path)}S")
        self.content.add("Q")

    def _enter_grid(self, grid: TileGrid, units: int) -> None:
        """Save the state, and go to coordinates whose origin is the grid's, and in which so many units make a tile."""
        scale = grid.size / units
        self.content.add(f"q {matrix(scale, 0, 0, scale, *grid.at)} cm")

    def _draw_batch(self, batch: Batch, unit: float) -> None:
        path = format_steps(*steps_of(batch), _STEP_WORDS, words_first=False)
        if not path:
            return
        if batch.paint.width:
            self.content.add_long(self.pen_for(batch.paint, unit).encode(), b" ", path, b"S")
        else:
            self.content.add_long(self._colour(batch.paint.colour).encode(), b" ", path, b"f")
        self._report_progress()

    def _draw_copies(self, copies: PictureCopies, tile_size: float) -> None:
        name = self._name_for(self._store_picture(copies.picture, tile_size))
        turns, turn_of_copy = np.unique(copies.turns * _PLACING_UNITS, return_inverse=True)
        rotations = [matrix(*xy(across), *xy(across * 1j), places=4).encode() for across in turns.tolist()]
        x, y = np.rint(as_rows(copies.origins) * _PLACING_UNITS).astype(np.int64).T
        draw_it = f" cm /{name} Do Q\n".encode()
        self.content.add_long(format_rows(b"q ", np.array(rotations)[turn_of_copy], b" ", x, b" ", y, draw_it))
        self._report_progress()

    def _name_for(self, reference: bytes) -> str:
        """List a stored form or image among this content's resources, and return its name there."""
        object_number = int(reference.split()[0])
        self.content.resources["XObject"][f"X{object_number}"] = reference
        return f"X{object_number}"

    def _store_picture(self, picture: Picture, tile_size: float) -> bytes:
        """The reference of the form that draws a picture's details or image, in units of a tile."""
        key = picture, self.form_key(tile_size)
        if key not in self.pdf.stored:
            form = self.new_form_canvas(Content())
            form.unit = tile_size
            form._decimals = _DECIMALS_IN_FORM
            form.content.add("1 j")  # round joins
            for part in reused_parts(picture):
                part.draw(form)
            box = enclosing([picture.frame, *(shape.box for shape in picture.details if shape.path)])
            self.pdf.stored[key] = self.pdf.add_form(form.content, box)
        return self.pdf.stored[key]

    def _store_image(self, pixels: Pixels, is_wash: bool) -> bytes:
        """The reference of an image of these pixels. Pictures that have the same ones share it."""
        from PIL import Image

        key = hashlib.sha256(pixels.tobytes()).digest(), pixels.shape, bool(self._inks)
        if key not in self.pdf.stored:
            image = Image.fromarray(pixels[..., :3])
            if self._inks:
                image = self._inks.of_image(image)
            entries = {"Interpolate": b"true"} if is_wash else {}
            if pixels.shape[2] == 4:
                entries["SMask"] = self._add_image(Image.fromarray(pixels[..., 3]))
            self.pdf.stored[key] = self._add_image(image, **entries)
        return self.pdf.stored[key]

    def _add_image(self, image: "Image", **entries: bytes) -> bytes:
        return self.pdf.add_stream(
            image.tobytes(),
            Type="/XObject",
            Subtype="/Image",
            Width=image.width,
            Height=image.height,
            ColorSpace=_COLOUR_SPACES[image.mode],
            BitsPerComponent=8,
            **entries,
        )
