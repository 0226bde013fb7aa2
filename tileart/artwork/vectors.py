"""A cleaned SVG's plain shapes, read as patches of paint.

The reader walks the elements in painting order, and carries down their transform and their inherited style. Each shape
adds its fill and its stroke to one list of patches. An element's clipping path, mask and opacity are then applied to
the patches that it added.

Whatever patches cannot hold, such as a gradient or text, raises `NeedsPixels`. resvg has the last word: if the result
looks different from what resvg draws, that raises `NeedsPixels` too.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import shapely
import svgelements as svg
from PIL import ImageColor

from tileart.artwork import css, outlines, rasters, safe_svg, stacking
from tileart.artwork.outlines import Affine, StrokeStyle
from tileart.artwork.stacking import PaintPatch
from tileart.drawing.areas import Area
from tileart.drawing.colours import BLACK, WHITE, Colour
from tileart.geometry import paths
from tileart.geometry.svg_paths import path_of
from tileart.runtime.errors import ConfigError

Attributes = Mapping[str, str]
Matrix = Any
"""svgelements' matrix. In `inner * outer`, the inner transform is applied first."""

_SHAPE_TAGS = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_DRAWN_TAGS = (*_SHAPE_TAGS, "g", "a", "switch", "use", "svg", "text", "image")
_LENGTH_KEYS = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2")
_BASIC_SHAPES = {
    "rect": (svg.Rect, ("width", "height")),
    "circle": (svg.Ellipse, ("r",)),
    "ellipse": (svg.Ellipse, ("rx", "ry")),
    "line": (svg.SimpleLine, ()),
}
"""svgelements' class for each shape that is given by lengths, and the lengths without which it is not drawn."""
_INHERITED_KEY = re.compile(r"(fill|stroke)(-.*)?|clip-rule|color|visibility|paint-order")
_EFFECT_KEY = re.compile("filter|marker(-.*)?|mix-blend-mode")
_STYLE_IN_CLIP_PATH = {"fill": WHITE, "fill-opacity": "1", "opacity": "1", "stroke": "none"}
_MAX_PATCHES = 20_000
_MAX_BLENDS = 400
_MAX_REACH = 1000
"""In tiles. Curves that reach further would take too long to flatten."""


class NeedsPixels(Exception):
    """The drawing uses something, named here, that shapes cannot hold."""


def read_patches(drawing: bytes, ground: Colour) -> list[PaintPatch]:
    """Read a cleaned SVG as patches in the unit square. The first is the ground."""
    # resvg scales every stroke, so the two are compared with all strokes scaled.
    with_scaling_strokes = drawing.replace(b"non-scaling-stroke", b"none")
    patches = _read(with_scaling_strokes, ground)
    if not rasters.look_alike(with_scaling_strokes, [patch.shape for patch in patches]):
        raise NeedsPixels("something that shapes cannot match")
    if with_scaling_strokes == drawing:
        return patches
    return _read(drawing, ground)


def _read(drawing: bytes, ground: Colour) -> list[PaintPatch]:
    root = fromstring(drawing)
    by_id: dict[str, Element] = {}
    for element in root.iter():
        element.tag = safe_svg.local_name(element)
        if "id" in element.attrib:
            by_id.setdefault(element.attrib["id"], element)

    left, top, width, height = safe_svg.split_numbers(root.attrib["viewBox"])
    to_unit_square = svg.Matrix(1 / width, 0, 0, 1 / height, -left / width, -top / height)
    root.tag = "g"  # that matrix stands for its viewport
    reader = _SvgReader(by_id, (width, height), [stacking.ground(ground)])
    try:
        reader.draw(root, to_unit_square, {})
    except ConfigError:
        raise
    except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, shapely.errors.ShapelyError):
        raise NeedsPixels("an unusual shape or number") from None
    return reader.patches


@dataclass
class _SvgReader:
    """The state of a walk through a drawing's elements."""

    by_id: Mapping[str, Element]
    viewport: tuple[float, float]
    """The width and height that percentages refer to."""
    patches: list[PaintPatch]
    """What is painted so far."""
    blend_count: int = 0
    is_in_clip_path: bool = False
    """In a clipping path, only the shapes' insides count."""

    def draw(self, element: Element, matrix: Matrix, inherited: Attributes, use_size: Attributes | None = None) -> None:
        """Add an element's patches. If a <use> calls for it, `use_size` has that one's `width` and `height`."""
        tag = element.tag
        attributes = {key: value for key, value in element.items() if value != "inherit"}
        if self.is_in_clip_path:
            attributes |= _STYLE_IN_CLIP_PATH
        is_drawn = tag in _DRAWN_TAGS or (tag == "symbol" and use_size is not None)
        if not is_drawn or attributes.get("display") == "none":
            return
        _require_plain(element, attributes)

        matrix = svg.Matrix(attributes.get("transform", "")) * matrix
        style = {**inherited, **{key: value for key, value in attributes.items() if _INHERITED_KEY.fullmatch(key)}}
        first_new = len(self.patches)
        if tag in _SHAPE_TAGS:
            is_non_scaling = attributes.get("vector-effect") == "non-scaling-stroke"
            self.paint(self.path(element), matrix, style, is_non_scaling)
        elif tag == "use" and (original := self.by_id.get(attributes.get("href", "")[1:])) is not None:
            self.draw_copy(original, attributes, matrix, style)
        elif tag in ("svg", "symbol"):
            self.draw_viewport(element, {**attributes, **(use_size or {})}, matrix, style)
        else:
            children = element[:1] if tag == "switch" else list(element)
            for child in children:
                self.draw(child, matrix, style)

        for key in ("clip-path", "mask"):
            window_id = css.id_in_url(attributes.get(key, ""))
            if window_id and window_id in self.by_id:
                self.clip_from(first_new, self.window(self.by_id[window_id], matrix))
        self.blend_from(first_new, _parse_opacity(attributes.get("opacity", "1")))

    def draw_copy(self, original: Element, use: Attributes, matrix: Matrix, style: Attributes) -> None:
        """Draw what a <use> with these attributes refers to."""
        shift = svg.Matrix.translate(self.length(use, "x"), self.length(use, "y"))
        size = {key: use[key] for key in ("width", "height") if key in use}
        self.draw(original, shift * matrix, style, size)

    def draw_viewport(self, element: Element, attributes: Attributes, matrix: Matrix, style: Attributes) -> None:
        """Draw an inner <svg> or a <symbol>, which has units of its own and may clip its content."""
        x = self.length(attributes, "x")
        y = self.length(attributes, "y")
        width = self.length(attributes, "width", "100%")
        height = self.length(attributes, "height", "100%")
        outer_viewport = self.viewport
        if "viewBox" in attributes:
            view_box = safe_svg.split_numbers(attributes["viewBox"])
            aspect = attributes.get("preserveAspectRatio")
            placement = svg.Matrix(svg.Viewbox.viewbox_transform(x, y, width, height, *view_box, aspect))
            self.viewport = (view_box[2], view_box[3])
        else:
            placement = svg.Matrix.translate(x, y)
            self.viewport = (width, height)

        first_new = len(self.patches)
        for child in element:
            self.draw(child, placement * matrix, style)
        self.viewport = outer_viewport
        if attributes.get("overflow") not in ("visible", "auto"):
            self.clip_from(first_new, _affine(matrix).map_area(shapely.box(x, y, x + width, y + height)))

    def window(self, element: Element, matrix: Matrix) -> Area:
        """What a clipping path lets through, or a mask that is all or nothing.

        Its content is painted on black, and the window is what comes out white.
        """
        group = Element("g", {key: value for key, value in element.items() if key != "display"})
        group.extend(element)
        reader = _SvgReader(
            self.by_id,
            self.viewport,
            [stacking.ground(BLACK)],
            self.blend_count,
            is_in_clip_path=element.tag == "clipPath",
        )
        reader.draw(group, matrix, {})
        is_opaque = reader.blend_count == self.blend_count
        self.blend_count = reader.blend_count

        _ground, *content = reader.patches
        if element.get("mask-type") == "alpha" and is_opaque:
            return shapely.union_all([patch.area for patch in content])
        if any(patch.colour not in (BLACK, WHITE) for patch in content):
            raise NeedsPixels("a mask with greys")
        return stacking.area_in_colour(reader.patches, WHITE)

    def length(self, attributes: Attributes, key: str, default: str = "0") -> float:
        """An attribute as a length in the units in force. A percentage is of the viewport."""
        width, height = self.viewport
        if key == "r" or key.startswith("stroke"):
            whole = math.hypot(width, height) / math.sqrt(2)
        elif "x" in key or key == "width":
            whole = width
        else:
            whole = height
        return float(svg.Length(attributes.get(key, default)).value(ppi=96, relative_length=whole, font_size=16))

    def path(self, element: Element) -> paths.Path:
        """The path of one of SVG's shapes, in its own units."""
        attributes = element.attrib
        if element.tag == "path":
            return path_of(svg.Path(attributes.get("d", "")))
        if element.tag in ("polyline", "polygon"):
            shape_class = svg.Polygon if element.tag == "polygon" else svg.Polyline
            return path_of(shape_class({"points": attributes.get("points", "")}))

        shape_class, needed_keys = _BASIC_SHAPES[element.tag]
        lengths = {key: self.length(attributes, key) for key in _LENGTH_KEYS if key in attributes}
        if any(lengths.get(key, 0) <= 0 for key in needed_keys):
            return ()
        return path_of(shape_class(lengths))

    def paint(self, path: paths.Path, matrix: Matrix, style: Attributes, is_non_scaling: bool) -> None:
        """Add the patches of a path's fill and its stroke."""
        if not path or style.get("visibility") in ("hidden", "collapse") or not matrix.determinant:
            return
        affine = _affine(matrix)
        width = self.length(style, "stroke-width", "1")
        _require_near_page(path, width, affine)

        for key in _paint_order(style):
            paint = _parse_paint(style, key)
            if paint is None:
                continue
            colour, opacity = paint
            first_new = len(self.patches)
            if key == "fill":
                rule = style.get("clip-rule" if self.is_in_clip_path else "fill-rule")
                self.patches += outlines.fill(path, affine, colour, even_odd=rule == "evenodd")
            elif width > 0:
                if is_non_scaling:
                    viewport_width, _ = self.viewport
                    width /= affine.scale * viewport_width
                self.patches += outlines.stroke(path, affine, colour, self.stroke_style(style, width))
            self.blend_from(first_new, opacity)

    def stroke_style(self, style: Attributes, width: float) -> StrokeStyle:
        dashes = style.get("stroke-dasharray", "").replace("none", "").replace(",", " ").split()
        return StrokeStyle(
            width=width,
            cap=style.get("stroke-linecap", "butt"),
            join=style.get("stroke-linejoin", "miter"),
            mitre_limit=float(style.get("stroke-miterlimit", 4)),
            dashes=tuple(abs(self.length({}, "stroke-dasharray", default=dash)) for dash in dashes),
            dash_offset=self.length(style, "stroke-dashoffset"),
        )

    def clip_from(self, first: int, window: Area) -> None:
        """Clip the patches from this index on."""
        self.patches[first:] = stacking.clip(self.patches[first:], window)

    def blend_from(self, first: int, opacity: float) -> None:
        """Give the patches from this index on an opacity, as one group."""
        if opacity < 1:
            self.blend_count += 1
            self.patches[first:] = stacking.blend(self.patches[:first], self.patches[first:], opacity)
        if self.blend_count > _MAX_BLENDS or len(self.patches) > _MAX_PATCHES:
            raise NeedsPixels("a great many translucent shapes")


def _require_plain(element: Element, attributes: Attributes) -> None:
    """Raise `NeedsPixels` unless the element is made of fills and strokes alone."""
    if element.tag == "image":
        raise NeedsPixels("an embedded image")
    if element.tag == "text" and safe_svg.has_words(element):
        raise NeedsPixels("text")
    if any(_EFFECT_KEY.fullmatch(key) and value not in ("none", "normal") for key, value in attributes.items()):
        raise NeedsPixels("a filter, a blend or markers")


def _require_near_page(path: paths.Path, stroke_width: float, affine: Affine) -> None:
    distances = [coordinate for _, points in affine.map_path(path) for point in points for coordinate in point]
    distances.append(stroke_width * affine.scale)
    if not all(abs(distance) < _MAX_REACH for distance in distances):
        raise NeedsPixels("a shape that reaches far beyond its page")


def _paint_order(style: Attributes) -> tuple[str, str]:
    stated = [key for key in style.get("paint-order", "").split() if key in ("fill", "stroke")]
    if stated and stated[0] == "stroke":
        return "stroke", "fill"
    return "fill", "stroke"


def _parse_paint(style: Attributes, key: str) -> tuple[Colour, float] | None:
    """The colour and the opacity of a style's `fill` or `stroke`, if it has one."""
    default = BLACK if key == "fill" else "none"
    text = style.get(key, default).lower()
    if text == "currentcolor":
        text = style.get("color", BLACK).lower()
    if text == "none":
        return None
    if text.startswith(("url(", "context-")):
        raise NeedsPixels("a gradient or pattern")
    *channels, alpha = ImageColor.getcolor(text, "RGBA")  # type: ignore[misc]
    opacity = _parse_opacity(style.get(f"{key}-opacity", "1")) * alpha / 255
    return "#" + bytes(channels).hex(), opacity


def _parse_opacity(text: str) -> float:
    """A number or a percentage, kept within 0 and 1."""
    opacity = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    return min(max(opacity, 0), 1)


def _affine(matrix: Matrix) -> Affine:
    return Affine(*map(float, (matrix.a, matrix.c, matrix.b, matrix.d, matrix.e, matrix.f)))
