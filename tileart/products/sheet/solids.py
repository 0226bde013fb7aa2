"""Tiles with a raised or sunk pattern, for a 3D printer."""

from collections.abc import Sequence

from tileart.colours import BLACK
from tileart.drawing import paths
from tileart.drawing.model import Document, Page, Picture, Solid, Text
from tileart.errors import ConfigError, about
from tileart.products import parts as parts_list
from tileart.products.base import Setup, roomy
from tileart.products.parts import Part
from tileart.products.sheet import imposition
from tileart.products.sheet.options import SheetOptions
from tileart.units import Box, show_mm

_OVERSHOOT = 1.0
"""The pocket runs on past the tile, since faces that coincide leave slivers."""
_WELD = 0.004
"""Shapes that touch at a point would meet along one edge of the mesh, which is not watertight. They are swollen."""


def relief(name: str, picture: Picture, size: float, outline: paths.Path, options: SheetOptions) -> Solid:
    """`outline` lies within the picture's square of `size`."""
    from tileart.drawing import geometry

    if options.relief == "sunk" and options.depth >= options.thickness:
        cause = f"a pattern sunk by {show_mm(options.depth)} would go right through {show_mm(options.thickness)}"
        raise ConfigError(cause, "Make it shallower, or the tile thicker.", setting=("product", "depth"))
    frame = Box(0, 0, size, size).inset(-_OVERSHOOT)
    area = geometry.pattern(geometry.reframed(picture, _OVERSHOOT, size), frame.width)
    area = area.buffer(_WELD, join_style="bevel").simplify(_WELD / 4)
    if options.relief == "raised":
        area = geometry.area_of_box(Box(0, 0, frame.width, frame.height).inset(_OVERSHOOT / 2)).difference(area)
    corner = paths.bounds(outline)
    pocket = paths.placed(geometry.as_path(area), (frame.left - corner.left, frame.top - corner.top))
    height = options.thickness + options.depth * (options.relief == "raised")
    return Solid(name, paths.placed(outline, (-corner.left, -corner.top)), height, pocket, options.depth)


def lay_out(options: SheetOptions, setup: Setup, parts: Sequence[Part]) -> tuple[Document, ...]:
    if options.clearance > options.size / 4:
        raise ConfigError("the clearance would eat the tile", "Try 0.2 mm.", setting=("product", "clearance"))
    box = Box(0, 0, options.size, options.size).inset(options.clearance / 2)
    imposition.require_radius_fits(options, box.width)
    outline = paths.rectangle(box, options.corner_radius)
    solids = tuple(relief(part.id, part.picture, options.size, outline, options) for part in parts)
    details = (
        f"{sum(part.total for part in parts)} tiles of {show_mm(box.width, box.height, options.thickness)}, "
        f"the pattern {options.relief} by {show_mm(options.depth)}"
    )
    title = options.title or setup.tileset.name
    return (Document(tuple(checklist(options, setup, parts, title, details)), title, solids=solids),)


def checklist(options: SheetOptions, setup: Setup, parts: Sequence[Part], title: str, details: str) -> list[Page]:
    """Pages that say how many to print from each file."""
    paper, area = setup.paper, setup.paper.area
    body = roomy(area.less(top=18), paper, least=20)
    columns, rows = parts_list.cards_that_fit(body)
    with about("product", "title"):
        heading = (
            Text(title, (area.left, area.top + 6), 7, BLACK, options.bold).within(area.width),
            Text(details, (area.left, area.top + 12.5), 3.5, BLACK, options.face()).within(area.width),
        )
    lists = (
        parts_list.draw_list(parts[n : n + columns * rows], body, options) for n in range(0, len(parts), columns * rows)
    )
    return [Page(paper.width, paper.height, (*heading, *cards)) for cards in lists]
