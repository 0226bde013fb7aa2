"""DXF for cutters and engravers: millimetres, with y pointing up, and joined polylines with true arcs.

A product that is made for a machine has its own named layers, such as CUT, and those are all that is written. Any other
gets a layer for each colour, with the outlines of what shows of it, or a layer for each pen if it is plotted.
"""

import io
import math
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, BinaryIO

import numpy as np

from tileart.drawing.canvas import Canvas
from tileart.drawing.colours import BLACK, Colour, rgb
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Document, Layer, Page
from tileart.drawing.pictures import Paint, Shape
from tileart.drawing.plotter import Plotter
from tileart.formats.base import Artwork, Files, Format, Settings, file_per_page
from tileart.geometry import paths
from tileart.geometry.arcs import bulges
from tileart.geometry.arrays import as_points
from tileart.geometry.paths import Path
from tileart.runtime.feedback import progress

_TOLERANCE = 0.002
"""How far, in millimetres, a polyline may stray from its curve."""
_MILLIMETRES = 4
"""The value of `$INSUNITS` that stands for them."""
_METRIC = 1
_NUMBERED_COLOURS = {1: "#ff0000", 2: "#ffff00", 3: "#00ff00", 4: "#00ffff", 5: "#0000ff", 6: "#ff00ff", 7: "#000000"}


def files(artwork: Artwork, settings: Settings) -> Files:
    """A file for each page. Where some have layers for a machine, the rest are left to other formats."""
    machine_work = replace(artwork, documents=tuple(map(_only_layers, artwork.documents)))
    if machine_work.pages:
        return file_per_page(machine_work, "dxf", _write_layers)
    if settings.plotter:
        return file_per_page(artwork, "dxf", partial(_write_plot, settings.plotter))
    from tileart.drawing.visible import require_few_segments

    for page in artwork.pages:
        require_few_segments(page, "Use fewer cells or a plainer style, or another format.", ("output", "formats"))
    return file_per_page(artwork, "dxf", _write_areas)


def _only_layers(document: Document) -> Document:
    """The pages that have layers, with nothing else on them."""
    pages = (replace(page, items=tuple(Inventory(page.items).layers)) for page in document.pages)
    return replace(document, pages=tuple(page for page in pages if page.items))


def _write_plot(plotter: Plotter, page: Page, title: str, file: BinaryIO) -> None:
    from tileart.drawing.plotter.plot import plot_page

    _write_layers(plot_page(page, plotter), title, file)


def _write_areas(page: Page, title: str, file: BinaryIO) -> None:
    from tileart.drawing.areas import as_path

    layers = []
    for colour, area in page.areas().items():
        outlines = as_path(area.simplify(_TOLERANCE))
        layers.append(Layer(colour, "engrave", [Shape(outlines, Paint(colour))]))
    _write_layers(replace(page, items=tuple(layers)), title, file)


def _write_layers(page: Page, title: str, file: BinaryIO) -> None:
    """Write a page whose items are all layers."""
    canvas = _DxfCanvas(page)
    canvas.draw_items(page.items)
    file.write(canvas.finish())


class _DxfCanvas(Canvas):
    """Adds a polyline to the layer in hand for each subpath, be it filled or stroked."""

    def __init__(self, page: Page) -> None:
        import ezdxf
        from ezdxf.filemanagement import new
        from ezdxf.math import BoundingBox

        # Despite its name, this is ezdxf's switch for leaving out the time and random ids.
        ezdxf.options.write_fixed_meta_data_for_testing = True  # type: ignore[attr-defined]
        self._document: Any = new("R2010", units=_MILLIMETRES)
        self._document.header["$MEASUREMENT"] = _METRIC
        self._page = page
        self._extents = BoundingBox()
        self._layer_name = "0"

    def draw_layer(self, layer: Layer) -> None:
        from ezdxf.lldxf.const import VALID_DXF_LINEWEIGHTS

        paint = next((shape.paint for shape in layer.shapes), Paint(BLACK))
        weight = min(VALID_DXF_LINEWEIGHTS, key=lambda hundredths: abs(hundredths - 100 * paint.width))
        # Older programs read only the numbered colours, so the nearest of those goes with the true one.
        entry = self._document.layers.add(layer.name, color=_nearest_numbered(paint.colour), lineweight=weight)
        entry.rgb = rgb(paint.colour)
        self._layer_name = layer.name
        self.draw_items(layer.shapes)

    def fill(self, path: Path, paint: Paint) -> None:
        self.stroke(path, paint)

    def stroke(self, path: Path, paint: Paint) -> None:
        for subpath in paths.subpaths(path):
            progress("writing DXF")
            self._add_polyline(subpath)

    def _add_polyline(self, subpath: Path) -> None:
        points = [(round(x, 4), round(self._page.height - y, 4)) for x, y in paths.flatten(subpath, _TOLERANCE)]
        is_closed = subpath[-1] == paths.CLOSE
        if is_closed and points[0] != points[-1]:
            points.append(points[0])
        self._extents.extend(points)
        # Copies of a tile differ only in their place, so their arcs are found once.
        from_start = as_points(np.array(points)) - complex(*points[0])
        corners = _find_arcs(np.round(from_start, 3).tobytes())
        if is_closed and len(corners) > 1:
            corners = corners[:-1]  # a closed polyline does not repeat its start
        polyline = self._document.modelspace().add_lwpolyline(
            [], close=is_closed, dxfattribs={"layer": self._layer_name}
        )
        # A vertex is x, y, the line's width at its start and its end, and the bulge. Adding them singly is very slow.
        polyline.lwpoints.extend([(*points[corner], 0, 0, bulge) for corner, bulge in corners])

    def finish(self) -> bytes:
        """The whole file."""
        from ezdxf import zoom

        document = self._document
        space = document.modelspace()
        page_size = (self._page.width, self._page.height)
        space.reset_limits((0, 0), page_size)
        zoom.window(space, (0, 0), page_size)
        document.paperspace().reset_extents((0, 0, 0), (*page_size, 0))
        # Programs size their first view, and some their bed, by the extents.
        if not self._extents.has_data:
            self._extents.extend([(0, 0), page_size])
        space.reset_extents(self._extents.extmin, self._extents.extmax)
        # ezdxf would skip a corner at the origin.
        document.header["$EXTMIN"] = self._extents.extmin
        document.header["$EXTMAX"] = self._extents.extmax
        # ezdxf gathers these from a set, whose order changes from run to run.
        document.classes.add_required_classes(document.dxfversion)
        document.classes.classes = dict(sorted(document.classes.classes.items()))
        text = io.StringIO()
        document.write(text)
        return bytes(document.encode(text.getvalue()))


@lru_cache(maxsize=4096)
def _find_arcs(points: bytes) -> list[tuple[int, float]]:
    """The corners to keep of a line of complex points, each with the bulge of the arc or line that follows it."""
    return [(corner, round(bulge, 6)) for corner, bulge in bulges(np.frombuffer(points, dtype=complex))]


def _nearest_numbered(colour: Colour) -> int:
    return min(_NUMBERED_COLOURS, key=lambda number: math.dist(rgb(_NUMBERED_COLOURS[number]), rgb(colour)))


FORMAT = Format(files)
