"""DXF for cutters: millimetres, a named layer for each operation, and nothing but joined polylines."""

import io
from typing import Any, BinaryIO

from tileart.colours import rgb
from tileart.drawing import paths
from tileart.drawing.model import Layer, Page, Paint
from tileart.errors import ConfigError
from tileart.formats.base import Artwork, Files, Settings, file_per_page

_TOLERANCE = 0.004
_BASIC_COLOURS = {1: "#ff0000", 2: "#ffff00", 3: "#00ff00", 4: "#00ffff", 5: "#0000ff", 6: "#ff00ff", 7: "#000000"}


def files(artwork: Artwork, settings: Settings) -> Files:
    if not all(any(isinstance(item, Layer) for item in page.items) for page in artwork.pages):
        raise ConfigError(
            "dxf holds lines for a cutter, and this product has pages with none",
            "Use `product: {kind: sheet, process: laser}`, or another format.",
            setting=("output", "formats"),
        )
    return file_per_page(artwork, "dxf", _write)


def _write(page: Page, title: str, file: BinaryIO) -> None:
    import ezdxf
    from ezdxf.filemanagement import new

    # Despite its name, this is ezdxf's switch for leaving out the time and random ids.
    ezdxf.options.write_fixed_meta_data_for_testing = True  # type: ignore[attr-defined]
    document = new("R2010", units=4)
    document.header["$MEASUREMENT"] = 1
    space = document.modelspace()
    space.reset_limits((0, 0), (page.width, page.height))
    for layer in (item for item in page.items if isinstance(item, Layer)):
        _add_layer(document, layer.name, layer.shapes[0].paint if layer.shapes else Paint("#000000"))
        for part in (part for shape in layer.shapes for part in paths.subpaths(shape.path)):
            points = [(round(x, 4), round(page.height - y, 4)) for x, y in paths.flattened(part, _TOLERANCE)]
            closed = part[-1] == paths.CLOSE
            points = points[:-1] if closed and points[0] == points[-1] else points
            space.add_lwpolyline(points, format="xy", close=closed, dxfattribs={"layer": layer.name})
    # ezdxf gathers these from a set, whose order changes from run to run.
    document.classes.add_required_classes(document.dxfversion)
    document.classes.classes = dict(sorted(document.classes.classes.items()))
    text = io.StringIO()
    document.write(text)
    file.write(document.encode(text.getvalue()))


def _add_layer(document: Any, name: str, paint: Paint) -> None:
    from ezdxf.lldxf.const import VALID_DXF_LINEWEIGHTS

    def distance(number: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(rgb(_BASIC_COLOURS[number]), rgb(paint.colour), strict=True))

    # Older programs read only the numbered colours, so the nearest of those goes with the true one.
    weight = min(VALID_DXF_LINEWEIGHTS, key=lambda hundredths: abs(hundredths - 100 * paint.width))
    document.layers.add(name, color=min(_BASIC_COLOURS, key=distance), lineweight=weight).rgb = rgb(paint.colour)
