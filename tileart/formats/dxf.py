"""DXF for cutters: millimetres, a named layer for each operation, and joined polylines with true arcs."""

import io
from dataclasses import replace
from functools import lru_cache
from typing import Any, BinaryIO

import numpy as np

from tileart.drawing.colours import rgb
from tileart.drawing.pages import Layer, Page
from tileart.drawing.pictures import Paint
from tileart.formats.base import Artwork, Files, Format, Settings, file_per_page
from tileart.geometry import paths
from tileart.geometry.arcs import bulges
from tileart.geometry.arrays import as_points
from tileart.runtime.errors import ConfigError

_TOLERANCE = 0.002
_BASIC_COLOURS = {1: "#ff0000", 2: "#ffff00", 3: "#00ff00", 4: "#00ffff", 5: "#0000ff", 6: "#ff00ff", 7: "#000000"}


def files(artwork: Artwork, settings: Settings) -> Files:
    """A file for each page that has lines to cut. Others, such as a key to the tiles, are left to other formats."""
    documents = [replace(one, pages=tuple(filter(_has_layers, one.pages))) for one in artwork.documents]
    if not any(document.pages for document in documents):
        raise ConfigError(
            "dxf holds lines for a cutter, and this product has pages with none",
            "Use `product: {kind: sheet, process: laser}`, or another format.",
            setting=("output", "formats"),
        )
    return file_per_page(replace(artwork, documents=tuple(documents)), "dxf", _write)


def _has_layers(page: Page) -> bool:
    return any(isinstance(item, Layer) for item in page.items)


def _write(page: Page, title: str, file: BinaryIO) -> None:
    import ezdxf
    from ezdxf import zoom
    from ezdxf.filemanagement import new
    from ezdxf.math import BoundingBox

    # Despite its name, this is ezdxf's switch for leaving out the time and random ids.
    ezdxf.options.write_fixed_meta_data_for_testing = True  # type: ignore[attr-defined]
    document = new("R2010", units=4)
    document.header["$MEASUREMENT"] = 1
    space = document.modelspace()
    space.reset_limits((0, 0), (page.width, page.height))
    drawn = BoundingBox()
    for layer in (item for item in page.items if isinstance(item, Layer)):
        _add_layer(document, layer.name, next((shape.paint for shape in layer.shapes), Paint("#000000")))
        for part in (part for shape in layer.shapes for part in paths.subpaths(shape.path)):
            points = [(round(x, 4), round(page.height - y, 4)) for x, y in paths.flattened(part, _TOLERANCE)]
            closed = part[-1] == paths.CLOSE
            if closed and points[0] != points[-1]:
                points.append(points[0])
            drawn.extend(points)
            # Copies of a tile differ only in their place, so their arcs are found once.
            found = _bulges(np.round(as_points(np.array(points)) - complex(*points[0]), 3).tobytes())
            corners = [(*points[corner], bulge) for corner, bulge in found[: -1 if closed and found[1:] else None]]
            space.add_lwpolyline(corners, format="xyb", close=closed, dxfattribs={"layer": layer.name})
    # Programs size their first view, and some their bed, by the extents.
    low, high = (drawn.extmin, drawn.extmax) if drawn.has_data else ((0, 0, 0), (page.width, page.height, 0))
    space.reset_extents(low, high)
    document.header["$EXTMIN"], document.header["$EXTMAX"] = low, high  # ezdxf would skip a corner at the origin
    document.paperspace().reset_extents((0, 0, 0), (page.width, page.height, 0))
    zoom.window(space, (0, 0), (page.width, page.height))
    # ezdxf gathers these from a set, whose order changes from run to run.
    document.classes.add_required_classes(document.dxfversion)
    document.classes.classes = dict(sorted(document.classes.classes.items()))
    text = io.StringIO()
    document.write(text)
    file.write(document.encode(text.getvalue()))


@lru_cache(maxsize=4096)
def _bulges(points: bytes) -> list[tuple[int, float]]:
    return [(corner, round(bulge, 6)) for corner, bulge in bulges(np.frombuffer(points, dtype=complex))]


def _add_layer(document: Any, name: str, paint: Paint) -> None:
    from ezdxf.lldxf.const import VALID_DXF_LINEWEIGHTS

    def distance(number: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(rgb(_BASIC_COLOURS[number]), rgb(paint.colour), strict=True))

    # Older programs read only the numbered colours, so the nearest of those goes with the true one.
    weight = min(VALID_DXF_LINEWEIGHTS, key=lambda hundredths: abs(hundredths - 100 * paint.width))
    document.layers.add(name, color=min(_BASIC_COLOURS, key=distance), lineweight=weight).rgb = rgb(paint.colour)


FORMAT = Format(files)
