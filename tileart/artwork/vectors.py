"""A cleaned SVG's plain shapes as our own. resvg has the last word: where they look different, its pixels are used."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import shapely
import svgelements as svg
from PIL import ImageColor

from tileart.artwork import outlines, rasters, stacking
from tileart.artwork.stacking import Mark
from tileart.drawing.areas import Area
from tileart.drawing.colours import BLACK, WHITE, Colour
from tileart.geometry import paths
from tileart.runtime.errors import ConfigError

_SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_INHERITED = re.compile(r"(fill|stroke)(-.*)?|clip-rule|color|visibility|paint-order")
_EFFECTS = re.compile("filter|marker(-.*)?|mix-blend-mode")
_CLIPPING = {"fill": WHITE, "fill-opacity": "1", "opacity": "1", "stroke": "none"}
_MAX_MARKS = 20_000
_MAX_FADED = 400
_FAR = 1000
"""In tiles. Curves that reach further would take too long to flatten."""
Style = Mapping[str, str]


class NeedsPixels(Exception):
    """The drawing uses something, named here, that shapes cannot hold."""


def marks_of(data: bytes, ground: Colour) -> list[Mark]:
    """The drawing in the unit square, from the ground up."""
    # resvg scales every stroke, so the two are compared with all strokes scaled.
    scaled = data.replace(b"non-scaling-stroke", b"none")
    marks = _read(scaled, ground)
    if not rasters.look_alike(scaled, [mark.shape for mark in marks]):
        raise NeedsPixels("something that shapes cannot match")
    return marks if scaled == data else _read(data, ground)


def _read(data: bytes, ground: Colour) -> list[Mark]:
    root = fromstring(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    left, top, width, height = map(float, root.attrib["viewBox"].split())
    reader = _Reader({e.attrib["id"]: e for e in [*root.iter()][::-1] if "id" in e.attrib}, width, height)
    root.tag = "g"
    marks = [stacking.ground(ground)]
    try:
        reader.draw(root, svg.Matrix(1 / width, 0, 0, 1 / height, -left / width, -top / height), {}, marks)
    except ConfigError:
        raise
    except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, shapely.errors.ShapelyError):
        raise NeedsPixels("an unusual shape or number") from None
    return marks


def _share(text: str) -> float:
    return min(max(float(text[:-1]) / 100 if text.endswith("%") else float(text), 0), 1)


def _paint(style: Style, key: str, default: str) -> tuple[Colour, float] | None:
    """A colour and its opacity."""
    text = style.get(key, default).lower()
    text = style.get("color", BLACK).lower() if text == "currentcolor" else text
    if text == "none":
        return None
    if text.startswith(("url(", "context-")):
        raise NeedsPixels("a gradient or pattern")
    *channels, alpha = ImageColor.getcolor(text, "RGBA")  # type: ignore[misc]
    return "#" + bytes(channels).hex(), _share(style.get(f"{key}-opacity", "1")) * alpha / 255


@dataclass
class _Reader:
    named: Mapping[str, Element]
    width: float
    height: float
    fades: int = 0
    clipping: bool = False
    """Whether a clipping path is being read, in which only the shapes' insides count."""

    def length(self, given: Style, key: str, default: str = "0") -> float:
        whole = math.hypot(self.width, self.height) / math.sqrt(2)
        if key != "r" and not key.startswith("stroke"):
            whole = self.width if "x" in key or key == "width" else self.height
        return float(svg.Length(given.get(key, default)).value(ppi=96, relative_length=whole, font_size=16))

    def draw(self, element: Element, matrix: Any, style: Style, marks: list[Mark], use: Style | None = None) -> None:
        own, tag = {key: value for key, value in element.items() if value != "inherit"}, element.tag
        own |= _CLIPPING if self.clipping else {}
        drawn = (*_SHAPES, "g", "a", "switch", "use", "svg", "text", "image", *(() if use is None else ("symbol",)))
        if tag not in drawn or own.get("display") == "none":
            return
        if tag == "image" or (tag == "text" and "".join(element.itertext()).strip()):
            raise NeedsPixels("an embedded image" if tag == "image" else "text")
        if any(_EFFECTS.fullmatch(key) and value not in ("none", "normal") for key, value in own.items()):
            raise NeedsPixels("a filter, a blend or markers")
        matrix, first = svg.Matrix(own.get("transform", "")) * matrix, len(marks)
        style = {**style, **{key: value for key, value in own.items() if _INHERITED.fullmatch(key)}}
        if tag in _SHAPES:
            self.paint(self.path(element), matrix, style, marks, own.get("vector-effect") == "non-scaling-stroke")
        elif tag == "use" and (target := self.named.get(own.get("href", "")[1:])) is not None:
            moved = svg.Matrix.translate(self.length(own, "x"), self.length(own, "y")) * matrix
            self.draw(target, moved, style, marks, {key: own[key] for key in ("width", "height") if key in own})
        elif tag in ("svg", "symbol"):
            self.draw_viewport(element, {**own, **(use or {})}, matrix, style, marks)
        else:
            for child in element[:1] if tag == "switch" else element:
                self.draw(child, matrix, style, marks)
        for key in ("clip-path", "mask"):
            if (window := self.named.get(own.get(key, "").partition("#")[2].strip("\"') ") or " ")) is not None:
                marks[first:] = stacking.clipped(marks[first:], self.window(window, matrix))
        self.fade(marks, first, _share(own.get("opacity", "1")))

    def draw_viewport(self, element: Element, own: Style, matrix: Any, style: Style, marks: list[Mark]) -> None:
        x, y, first = self.length(own, "x"), self.length(own, "y"), len(marks)
        width, height = self.length(own, "width", "100%"), self.length(own, "height", "100%")
        inner, size = svg.Matrix.translate(x, y), (width, height)
        if "viewBox" in own:
            box = [float(n) for n in own["viewBox"].replace(",", " ").split()]
            fit = svg.Viewbox.viewbox_transform(x, y, width, height, *box, own.get("preserveAspectRatio"))
            inner, size = svg.Matrix(fit), (box[2], box[3])
        outer, (self.width, self.height) = (self.width, self.height), size
        for child in element:
            self.draw(child, inner * matrix, style, marks)
        self.width, self.height = outer
        if own.get("overflow") not in ("visible", "auto"):
            window = outlines.moved(shapely.box(x, y, x + width, y + height), _affine(matrix))
            marks[first:] = stacking.clipped(marks[first:], window)

    def window(self, element: Element, matrix: Any) -> Area:
        """What a clipping path lets through, or a mask that is all or nothing."""
        is_clip, marks, fades = element.tag == "clipPath", [stacking.ground(BLACK)], self.fades
        group = Element("g", {key: value for key, value in element.items() if key != "display"})
        group.extend(element)
        outer, self.clipping = self.clipping, is_clip
        self.draw(group, matrix, {}, marks)
        self.clipping = outer
        if element.get("mask-type") == "alpha" and self.fades == fades:
            return shapely.union_all([mark.area for mark in marks[1:]])
        if {mark.colour for mark in marks[1:]} - {BLACK, WHITE}:
            raise NeedsPixels("a mask with greys")
        return stacking.showing_as(marks, WHITE)

    def path(self, element: Element) -> paths.Path:
        given = element.attrib
        if element.tag == "path":
            shape = svg.Path(given.get("d", ""))
        elif element.tag in ("polyline", "polygon"):
            shape = (svg.Polygon if element.tag == "polygon" else svg.Polyline)({"points": given.get("points", "")})
        else:
            keys = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2")
            sizes = {key: self.length(given, key) for key in keys if key in given}
            needed = {"rect": ("width", "height"), "circle": ("r",), "ellipse": ("rx", "ry"), "line": ()}[element.tag]
            if any(sizes.get(key, 0) <= 0 for key in needed):
                return ()
            shape = {"rect": svg.Rect, "line": svg.SimpleLine}.get(element.tag, svg.Ellipse)(sizes)
        return path_of(shape)

    def paint(self, path: paths.Path, matrix: Any, style: Style, marks: list[Mark], unscaled: bool) -> None:
        if not path or style.get("visibility") in ("hidden", "collapse") or not matrix.determinant:
            return
        affine, width = _affine(matrix), self.length(style, "stroke-width", "1")
        reach = [n for _, points in outlines.transformed(path, affine) for point in points for n in point]
        if not all(abs(n) < _FAR for n in (*reach, width * outlines.scale_of(affine))):
            raise NeedsPixels("a shape that reaches far beyond its page")
        rule = "clip-rule" if self.clipping else "fill-rule"
        order = [key for key in style.get("paint-order", "").split() if key in ("fill", "stroke")]
        for key in dict.fromkeys((*order, "fill", "stroke")):
            if not (paint := _paint(style, key, BLACK if key == "fill" else "none")):
                continue
            first = len(marks)
            if key == "fill":
                marks += outlines.fill(path, affine, paint[0], style.get(rule) == "evenodd")
            elif width > 0:
                if unscaled:
                    width /= outlines.scale_of(affine) * self.width
                marks += outlines.stroke(path, affine, paint[0], self.pen(style, width))
            self.fade(marks, first, paint[1])

    def pen(self, style: Style, width: float) -> outlines.Pen:
        dashes = style.get("stroke-dasharray", "").replace("none", "").replace(",", " ").split()
        return outlines.Pen(
            width,
            style.get("stroke-linecap", "butt"),
            style.get("stroke-linejoin", "miter"),
            float(style.get("stroke-miterlimit", 4)),
            tuple(abs(self.length({}, "stroke-dasharray", dash)) for dash in dashes),
            self.length(style, "stroke-dashoffset"),
        )

    def fade(self, marks: list[Mark], first: int, opacity: float) -> None:
        if opacity < 1:
            self.fades += 1
            marks[first:] = stacking.faded(marks[:first], marks[first:], opacity)
        if self.fades > _MAX_FADED or len(marks) > _MAX_MARKS:
            raise NeedsPixels("a great many translucent shapes")


def _affine(matrix: Any) -> outlines.Affine:
    return float(matrix.a), float(matrix.c), float(matrix.b), float(matrix.d), float(matrix.e), float(matrix.f)


def _point(point: Any) -> paths.Point:
    return float(point.x), float(point.y)


def _segments(segment: Any) -> list[paths.Segment]:
    if isinstance(segment, svg.Arc) and segment.sweep:
        return [found for curve in segment.as_cubic_curves() for found in _segments(curve)]
    if isinstance(segment, svg.QuadraticBezier):
        controls = [end + (segment.control - end) * (2 / 3) for end in (segment.start, segment.end)]
    else:
        controls = [segment.control1, segment.control2] if isinstance(segment, svg.CubicBezier) else []
    return [("C" if controls else "L", tuple(map(_point, (*controls, segment.end))))]


def path_of(shape: Any) -> paths.Path:
    """One of svgelements' shapes as lines and cubic curves."""
    path: list[paths.Segment] = []
    for segment in shape.segments():
        if isinstance(segment, svg.Move):
            path.append(("M", (_point(segment.end),)))
        elif isinstance(segment, svg.Close):
            path.append(paths.CLOSE)
        else:
            if not path or path[-1] == paths.CLOSE:
                path.append(("M", (_point(segment.start),)))
            path += _segments(segment)
    return tuple(segment for part in paths.subpaths(tuple(path)) if len(part) > 1 for segment in part)
