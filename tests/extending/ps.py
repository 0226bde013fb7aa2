"""A toy format: plain PostScript. Its canvas only fills and strokes, and gets all else from the defaults."""

from tileart.drawing.canvas import Canvas
from tileart.drawing.colours import rgb
from tileart.formats.base import Format, file_per_page
from tileart.geometry.units import POINT

_OPERATORS = {"M": "moveto", "L": "lineto", "C": "curveto", "Z": "closepath"}


class PostScriptCanvas(Canvas):
    def __init__(self):
        self.lines = []

    def fill(self, path, paint):
        self._trace(path, paint)
        self.lines.append("fill")

    def stroke(self, path, paint):
        self._trace(path, paint)
        self.lines.append(f"{paint.width:f} setlinewidth {int(paint.cap == 'round')} setlinecap stroke")

    def _trace(self, path, paint):
        red, green, blue = (channel / 255 for channel in rgb(paint.colour))
        self.lines.append(f"{red:f} {green:f} {blue:f} setrgbcolor")
        for command, points in path:
            self.lines.append("".join(f"{x:f} {y:f} " for x, y in points) + _OPERATORS[command])


def _write(page, title, file):
    canvas = PostScriptCanvas()
    page.draw(canvas)
    opening = [
        "%!PS",
        f"<< /PageSize [{page.width / POINT:f} {page.height / POINT:f}] >> setpagedevice",
        f"0 {page.height / POINT:f} translate {1 / POINT:f} {-1 / POINT:f} scale 1 setlinejoin",
    ]
    file.write("\n".join([*opening, *canvas.lines, "showpage"]).encode())


FORMAT = Format(lambda artwork, settings: file_per_page(artwork, "ps", _write), paints="paths")
