"""A cleaned SVG as our own shapes. svgelements reads the geometry; this follows the tree and its inherited paints."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import shapely
import svgelements as svg

from tileart.artwork import outlines, stacking
from tileart.artwork.stacking import Mark
from tileart.colours import Colour, parse_colour
from tileart.drawing import paths
from tileart.drawing.model import Picture
from tileart.errors import ConfigError

_SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_INHERITED = re.compile(r"(fill|stroke|marker)(-.*)?|color|visibility|paint-order")
_EFFECTS = {"mask": "a mask", "filter": "a filter (blurs are left out)", "marker": "markers"}
_EFFECTS |= dict.fromkeys(("marker-start", "marker-mid", "marker-end"), "markers")
_MAX_MARKS = 20_000
_MAX_FADED = 400
_FAR = 1000
"""In tiles. Curves that reach further would take too long to flatten."""
Style = Mapping[str, str]


class NeedsPixels(Exception):
    """The drawing uses something, named here, that shapes cannot hold."""


def picture(data: bytes, ground: Colour) -> Picture:
    root = fromstring(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    left, top, width, height = map(float, root.attrib["viewBox"].split())
    reader = _Reader({e.attrib["id"]: e for e in [*root.iter()][::-1] if "id" in e.attrib}, width, height)
    root.tag = "g"
    marks = [stacking.ground(ground)]
    try:
        reader.draw(root, svg.Matrix(1 / width, 0, 0, 1 / height, -left / width, -top / height), {}, marks)
        return stacking.stacked(marks)
    except ConfigError:
        raise
    except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, shapely.errors.ShapelyError):
        raise ConfigError("has a shape or a number that cannot be read", "Export it again as plain SVG.") from None


def _share(text: str) -> float:
    return min(max(float(text[:-1]) / 100 if text.endswith("%") else float(text), 0), 1)


def _paint(style: Style, key: str, default: str) -> tuple[Colour, float] | None:
    """A colour and its opacity."""
    text = style.get(key, default).lower()
    text = style.get("color", "black").lower() if text == "currentcolor" else text
    if text in ("none", "transparent"):
        return None
    if text.startswith("url("):
        raise NeedsPixels("a gradient or pattern")
    opacity = _share(style.get(f"{key}-opacity", "1"))
    if re.fullmatch(r"#([0-9a-f]{4}){1,2}|(rgb|hsl)a?\(([^,]+,){2,3}[^,]+\)", text):
        colour = svg.Color(text)
        return colour.hexrgb, opacity * colour.opacity
    try:
        return parse_colour(text), opacity
    except ConfigError:
        raise ConfigError(f"has the unknown colour '{text[:40]}'", "Write it as #rrggbb.") from None


@dataclass
class _Reader:
    named: Mapping[str, Element]
    width: float
    height: float
    fades: int = 0

    def length(self, given: Style, key: str, default: str = "0") -> float:
        whole = math.hypot(self.width, self.height) / math.sqrt(2)
        if key != "r" and not key.startswith("stroke"):
            whole = self.width if "x" in key or key == "width" else self.height
        return float(svg.Length(given.get(key, default)).value(ppi=96, relative_length=whole, font_size=16))

    def placed(self, element: Element, matrix: Any) -> Any:
        if element.get("transform-origin", "0 0") not in ("0 0", "0"):
            raise NeedsPixels("transform-origin")
        return svg.Matrix(element.get("transform", ""), ppi=96) * matrix

    def draw(self, element: Element, matrix: Any, style: Style, marks: list[Mark], use: Style | None = None) -> None:
        own, tag = {key: value for key, value in element.items() if value != "inherit"}, element.tag
        drawn = (*_SHAPES, "g", "switch", "use", "svg", "text", "image", *(() if use is None else ("symbol",)))
        if tag not in drawn or own.get("display") == "none":
            return
        if tag == "image" or (tag == "text" and "".join(element.itertext()).strip()):
            raise NeedsPixels("an embedded image" if tag == "image" else "text")
        for key, words in _EFFECTS.items():
            if own.get(key, "none") != "none":
                raise NeedsPixels(words)
        matrix, first = self.placed(element, matrix), len(marks)
        if own.get("clip-path", "none") != "none" and not self.clips_nothing(own["clip-path"], matrix):
            raise NeedsPixels("a clipping path")
        style = {**style, **{key: value for key, value in own.items() if _INHERITED.fullmatch(key)}}
        if tag in _SHAPES:
            self.paint(self.path(element), matrix, style, marks, own.get("vector-effect") == "non-scaling-stroke")
        elif tag == "use":
            if (target := self.named.get(own.get("href", "")[1:])) is None:
                raise ConfigError(f"uses a part, '{own.get('href', '')[:40]}', that it lacks", "Remove that copy.")
            moved = svg.Matrix.translate(self.length(own, "x"), self.length(own, "y")) * matrix
            self.draw(target, moved, style, marks, {key: own[key] for key in ("width", "height") if key in own})
        elif tag in ("svg", "symbol"):
            self.draw_viewport(element, {**own, **(use or {})}, matrix, style, marks)
        else:
            for child in element[:1] if tag == "switch" else element:
                self.draw(child, matrix, style, marks)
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

    def clips_nothing(self, reference: str, matrix: Any) -> bool:
        """Editors often clip a whole drawing to its page."""
        clip = self.named.get(reference.partition("#")[2].strip("\"') "))
        if clip is None or len(clip) != 1 or clip[0].tag != "rect" or clip.get("clipPathUnits", "u")[0] != "u":
            return False
        window = outlines.fill(self.path(clip[0]), _affine(self.placed(clip[0], self.placed(clip, matrix))), "", False)
        return any(mark.area.area > 1 - 1e-4 for mark in window)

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

    def paint(self, path: paths.Path, matrix: Any, style: Style, marks: list[Mark], unscaled: bool) -> None:
        if not path or style.get("visibility") in ("hidden", "collapse") or not matrix.determinant:
            return
        affine, width = _affine(matrix), self.length(style, "stroke-width", "1")
        reach = [n for _, points in outlines.transformed(path, affine) for point in points for n in point]
        if not all(abs(n) < _FAR for n in (*reach, width * outlines.scale_of(affine))):
            raise ConfigError("has a shape that reaches far beyond its page", "Remove it, or check the viewBox.")
        order = [key for key in style.get("paint-order", "").split() if key in ("fill", "stroke")]
        for key in dict.fromkeys((*order, "fill", "stroke")):
            if not (paint := _paint(style, key, "black" if key == "fill" else "none")):
                continue
            first = len(marks)
            if key == "fill":
                marks += outlines.fill(path, affine, paint[0], style.get("fill-rule") == "evenodd")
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
