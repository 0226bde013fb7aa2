"""SVG, in millimetres, with attributes instead of CSS and outlines instead of fonts, so that every program agrees."""

import base64
import io
import re
from typing import Any

import numpy as np

from tileart.drawing.batches import Batch, Stamp, batches, image_outline, reused_places, units_per_tile
from tileart.drawing.colours import Colour
from tileart.drawing.outlines import merged_outlines
from tileart.drawing.pages import Layer, Page, Text
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.formats.base import Artwork, Files, Settings, decimal, decimals, file_per_page
from tileart.formats.limits import points_on, require_few_points
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy

_DETAIL_UNITS = 1000
_BLANKS = {"M": "M%s %s", "L": "L%s %s", "C": "C%s %s %s %s %s %s", "Z": "Z"}
_STEPS = np.array(["M%d %d", "L%d %d", "C%d %d %d %d %d %d", "Z"], dtype=object)


def files(artwork: Artwork, settings: Settings) -> Files:
    require_few_points(points_on(artwork.pages))
    if plotter := settings.plotter:
        from tileart.formats.plotter import plotted

        return file_per_page(
            artwork, "svg", lambda page, title, file: file.write(page_as_svg(plotted(page, plotter), title).encode())
        )
    return file_per_page(artwork, "svg", lambda page, title, file: file.write(page_as_svg(page, title).encode()))


def page_as_svg(page: Page, title: str = "") -> str:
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
    for item in page.items:
        if isinstance(item, TileGrid):
            drawing.add(_grid(drawing, item, background, defined))
        else:
            drawing.add(_layer(drawing, item) if isinstance(item, Layer) else _element(drawing, item))
    text = io.StringIO()
    drawing.write(text)
    return text.getvalue()


def _layer(drawing: Any, layer: Layer) -> Any:
    drawing["xmlns:inkscape"] = "http://www.inkscape.org/namespaces/inkscape"
    group = drawing.g(id=re.sub(r"^(?=\d)|[^A-Za-z0-9]", "_", layer.name))
    group.attribs |= {"inkscape:groupmode": "layer", "inkscape:label": layer.name}
    for shape in layer.shapes:
        group.add(_element(drawing, shape))
    return group


def _element(drawing: Any, item: Shape | Text, places: int = 3) -> Any:
    shape = item.outline() if isinstance(item, Text) else item
    element = _path(drawing, _absolute(shape.path, places) or "M0 0", shape.paint)
    if isinstance(item, Text):
        # The letters are outlines, so the words are kept here for search and for screen readers.
        element["aria-label"] = item.text
        element.set_desc(desc=item.text)
    return element


def _path(drawing: Any, data: str, paint: Paint) -> Any:
    if not paint.width:
        return drawing.path(data, fill=paint.colour)
    cap = {"stroke_linecap": "round"} if paint.cap == "round" else {}
    return drawing.path(data, fill="none", stroke=paint.colour, stroke_width=decimal(paint.width, 4), **cap)


def _absolute(path: Path, places: int) -> str:
    return "".join([_BLANKS[command] for command, _ in path]) % decimals(path, places)


def _grid(drawing: Any, grid: TileGrid, behind: Colour | None, defined: dict[Picture, str]) -> Any:
    def scaled(units: int) -> Any:
        origin = " ".join(decimal(number, 4) for number in grid.at)
        return whole.add(drawing.g(transform=f"translate({origin}) scale({decimal(grid.size / units, 12)})"))

    whole = drawing.g()
    layers = scaled(units := units_per_tile(grid))
    for batch in batches(grid, units, behind):
        # Counting from the batch's own top saves a digit a tile.
        top = min(int(stamp.origins[0, 1]) for stamp in batch.stamps)
        path = layers.add(_path(drawing, (_stamped if batch.paint.width else _merged)(batch, top), batch.paint))
        if top:
            path["transform"] = f"translate(0 {top})"
    if reused := list(reused_places(grid)):
        uses = scaled(_DETAIL_UNITS)
        for picture, origins, turns in reused:
            if picture not in defined:
                defined[picture] = f"tile{len(defined)}"
                drawing.defs.add(_definition(drawing, picture, defined[picture]))
            for origin, degrees in zip(
                (origins * _DETAIL_UNITS).tolist(), np.angle(turns, deg=True).tolist(), strict=True
            ):
                use = uses.add(drawing.use(f"#{defined[picture]}", insert=(at := [round(n) for n in xy(origin)])))
                if degrees:
                    use["transform"] = f"rotate({decimal(degrees)} {at[0]} {at[1]})"
    return whole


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


def _merged(batch: Batch, top: int) -> str:
    steps, numbers = merged_outlines([one._replace(origins=one.origins - np.array([0, top])) for one in batch.stamps])
    return ("".join(_STEPS[steps].tolist()) % tuple(numbers.tolist())).replace(" -", "-") or "M0 0"


def _stamped(batch: Batch, top: int) -> str:
    """Each stamp is spelled out once, in relative commands. Its start is absolute, or Cairo's rounding would add up."""
    parts = []
    for path, origins, turns in batch.stamps:
        if turns is not None:
            template = "".join(_STEPS["MLCZ".index(command)] for command, _ in path)
            parts.append(
                (template * len(origins)) % tuple(Stamp(path, origins - np.array([0, top]), turns).points().tolist())
            )
            continue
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
        starts = np.rint(origins + np.array([start[0], start[1] - top])).astype(int).ravel().tolist()
        parts.append((f"M%d %d{body}" * len(origins)) % tuple(starts))
    return "".join(parts).replace(" -", "-")
