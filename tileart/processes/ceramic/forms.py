"""The tools that give clay its form, for a 3D printer: a press mould and a cutter. This imports Shapely.

Both are mirrored. A tile lies face down in its mould, and a cutter is printed with its blade up and then turned over.
"""

from collections.abc import Iterator
from typing import NamedTuple

import shapely

from tileart.drawing.areas import Area, as_path, fill_area, polygons
from tileart.drawing.solids import THROUGH, Pocket, Solid
from tileart.geometry.paths import Path
from tileart.geometry.units import show_mm
from tileart.parts.cards import Cards
from tileart.parts.outlines import Mould
from tileart.processes.base import WorkOrder
from tileart.processes.ceramic.options import DRAFT, CeramicOptions, lean_over
from tileart.processes.ceramic.tools import TemplateTool
from tileart.typeset.blocks import Space
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.template import Template

_MOULD_WALL = 8.0
_MOULD_FLOOR = 4.0
_LEDGE = 0.1
"""What is left of a mould's floor between its pattern and its side."""
_SMOOTHING = 0.15
"""The least radius of a corner in a pattern, beyond what the draft needs."""
_HOLLOW_CORNER = 0.2
"""The radius of a tile's inward corners, at its back."""
_STEPS_ROUND_A_CORNER = 3
_CURVE_TOLERANCE = 0.02
_TOLERANCE = 0.005

_FLANGE_WIDTH = 6.0
_FLANGE_HEIGHT = 2.0
_ABOVE_CLAY = 5.0
"""Between the slab and the flange, when the cutter is right through."""
_CUTTER_WALL = 1.6
_BLADE = 0.8
"""Two widths of the usual nozzle."""
_BLADE_HEIGHT = 3.0
_BAR_WIDTH = 4.0


class _Mirrored(NamedTuple):
    """A wet tile from behind, placed so that its tool's box starts at the origin."""

    edge: Area
    pattern: Area
    tool: Area
    """The outline of its tool."""


def forms_for(options: CeramicOptions, order: WorkOrder, template: TemplateTool) -> Iterator[Solid]:
    """The solids that `parts` asks for: a press mould for each part, and a cutter for each different outline.

    `template` gives their shapes in wet clay.
    """
    if "mould" in options.parts:
        for part in order.parts:
            yield _press_mould(f"mould-{part.id}", _mirror(*template.wet_shapes(part), _MOULD_WALL), options)
    if "cutter" in options.parts:
        by_outline = {part.outline.path(): part for part in order.parts}
        for part in by_outline.values():
            shape = part.outline.shape.name if isinstance(part.outline, Mould) else part.id
            name = f"cutter-{shape}" if len(by_outline) > 1 else "cutter"
            yield _cutter(name, _mirror(*template.wet_shapes(part), _FLANGE_WIDTH), options)


def guide_to_forms(options: CeramicOptions, order: WorkOrder, template: TemplateTool) -> list[Block | NewPage]:
    """The pages that say how to use them, and how many tiles to make of each kind."""
    steps = [f"Roll the clay {show_mm(round(options.wet_thickness, 1))} thick."]
    if "cutter" in options.parts:
        steps.append("Turn the cutter blade down, and cut a blank.")
    if "mould" in options.parts:
        steps.append("Dust the mould with cornflour, press the clay in face down, and scrape its back level.")
        steps.append("Turn the tile out once it has shrunk from the sides.")
    return [
        NewPage(Template(order.paper, order.scale)),
        Heading(order.title, setting=("product", "title")),
        Paragraph(template.details),
        Space(ems=0.6),
        Paragraph(" ".join(steps)),
        Space(ems=1),
        Cards([part.in_one_tone() for part in order.parts]),
    ]


def _mirror(edge: Path, pattern: Path, border: float) -> _Mirrored:
    """The tile for a tool that reaches so far beyond it."""
    tile = fill_area(edge)
    _, top, right, _ = tile.bounds
    corner = right + border, border - top
    tile, dark = shapely.transform([tile, fill_area(pattern)], lambda points: points * (-1, 1) + corner)
    (tool,) = polygons(tile.buffer(border))
    return _Mirrored(tile, dark, shapely.Polygon(tool.exterior))


def _press_mould(name: str, tile: _Mirrored, options: CeramicOptions) -> Solid:
    """An open block to press clay into. Its mouth is the wet tile's back. The draft makes the face a little less."""
    relief = 0 if tile.pattern.is_empty else options.wet(options.depth)
    is_raised = options.relief == "raised"
    # The cavity has two floors. The lower forms the highest part of the tile.
    above_upper_floor = options.wet_thickness if is_raised else options.wet_thickness - relief
    upper_floor = _MOULD_FLOOR + relief
    face = _face_of(tile.edge, above_upper_floor)
    hollows = [Pocket(as_path(face), upper_floor, draft=DRAFT)]
    if relief:
        deeper = _deeper_part(tile.pattern if is_raised else face.difference(tile.pattern), face, relief)
        hollows.append(Pocket(as_path(deeper), _MOULD_FLOOR, upper_floor + _LEDGE, DRAFT))
    return Solid(name, as_path(tile.tool), upper_floor + above_upper_floor, tuple(hollows))


def _face_of(back: Area, depth: float) -> Area:
    """The floor of a cavity that has this mouth. Its hollow corners are round, and sharpen as the sides rise."""
    lean = lean_over(depth)
    # Shrinking rounds the hollow corners. They have a few even steps, which all shorten alike as they rise.
    grown = back.buffer(_HOLLOW_CORNER, join_style="mitre").simplify(_CURVE_TOLERANCE)
    return grown.buffer(-lean - _HOLLOW_CORNER, quad_segs=_STEPS_ROUND_A_CORNER)


def _deeper_part(area: Area, face: Area, depth: float) -> Area:
    """The part of a cavity's floor that is sunk further, with no gap so fine that the draft would close it."""
    lean = lean_over(depth + _LEDGE)
    radius = lean + _SMOOTHING
    within_face = area.intersection(face.buffer(-lean - _LEDGE))
    rounded = within_face.buffer(-radius).buffer(2 * radius).buffer(-radius)
    return rounded.simplify(_TOLERANCE)


def _cutter(name: str, tile: _Mirrored, options: CeramicOptions) -> Solid:
    """A blade round the wet tile, on a flange to press by."""
    height = _FLANGE_HEIGHT + _ABOVE_CLAY + options.wet_thickness
    surround = tile.tool.buffer(1)

    def beyond(wall: float) -> Path:
        return as_path(surround.difference(tile.edge.buffer(wall)))

    # Cells that meet at a corner must not quite touch, or the mesh would not be watertight.
    opening = tile.edge.buffer(-_TOLERANCE, join_style="mitre")
    hollows = (
        Pocket(as_path(opening.difference(_bars_across(opening))), -THROUGH),
        Pocket(as_path(opening), _FLANGE_HEIGHT),
        Pocket(beyond(_CUTTER_WALL), _FLANGE_HEIGHT),
        Pocket(beyond(_BLADE), height - _BLADE_HEIGHT),
    )
    return Solid(name, as_path(tile.tool), height, hollows)


def _bars_across(tile: Area) -> Area:
    """A bar through each hole in a tile, which holds the blade that cuts that hole."""
    left, _, right, _ = tile.bounds
    holes = (shapely.Polygon(ring) for part in polygons(tile) for ring in part.interiors)
    levels = (hole.point_on_surface().y for hole in holes)
    return shapely.union_all([shapely.LineString([(left, y), (right, y)]).buffer(_BAR_WIDTH / 2) for y in levels])
