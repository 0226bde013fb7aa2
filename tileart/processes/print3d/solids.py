"""The solid for each kind of part."""

from dataclasses import replace

from tileart.drawing.solids import THROUGH, Pocket, Solid
from tileart.geometry import paths, polyforms
from tileart.geometry.paths import Path
from tileart.parts.outlines import CellOutline, Outline, RegularPolygon
from tileart.parts.part import Part
from tileart.processes.print3d import fittings, marbles
from tileart.processes.print3d.options import Print3dOptions
from tileart.processes.relief import WELD, relief, relief_of_pattern, require_floor, shift_to_origin

_TRAY_FLOOR = 2.0
_SUNK_IN_TRAY = 0.7
"""The share of a piece that lies within the tray. The rest stands proud, to be picked up by."""
_LEAST_INSET = 0.005
"""Cells that meet at a corner would share one edge of the mesh, which is not watertight, so they never quite do."""
_MARBLE_TILE_TOP = 1.0
"""How much of a marble tile's top has the second colour. The grooves show the first, for one change of filament."""


def tile_solid(options: Print3dOptions, part: Part, tile: RegularPolygon) -> Solid:
    """A regular tile with its relief or its grooves, and any connectors."""
    if options.connectors == "tabs":
        edge = fittings.outline_with_tabs(tile, options)
    else:
        edge = tile.at_picture_origin().grow(-options.clearance / 2).path(0, options.corner_radius)
    shift = shift_to_origin(edge)

    if options.marble:
        grooves = marbles.grooves(tile, marbles.links_on(part.face), options.marble, options.thickness, shift)
        under_top = options.thickness - _MARBLE_TILE_TOP
        solid = Solid(part.id, paths.place(edge, shift), options.thickness, grooves, second_colour_above=under_top)
    else:
        solid = relief(part.id, part.face.in_one_tone().picture, tile.size, edge, options, options.tab_reach(tile))

    if options.connectors != "magnets":
        return solid
    slots = paths.place(fittings.magnet_slots(tile, options), shift)
    return solid.less(Pocket(slots, -THROUGH, options.magnet[0] + options.clearance))


def plain_solid(options: Print3dOptions, part: Part) -> Solid:
    """A part of any shape, which gives up half of the clearance. Its recesses, and by default its pattern, are sunk."""
    inset = max(options.clearance / 2, _LEAST_INSET)
    if part.outline.recesses:
        plate = part.outline.moved_to((0, 0))
        openings = _openings(plate, inset, options.corner_radius)
        return _tray(part.id, plate, openings, _SUNK_IN_TRAY * options.thickness)

    edge = part.outline.path(inset, options.corner_radius)
    pattern = part.face.pattern(part.outline.size)
    if not pattern:
        return Solid(part.id, paths.place(edge, shift_to_origin(edge)), options.thickness)

    stated = options.model_fields_set
    effect = options.relief if "relief" in stated else "sunk"  # a floor is walked on
    depth = options.depth if "depth" in stated else min(options.depth, options.thickness / 2)
    if effect == "sunk":
        require_floor(depth, options.thickness)
    return relief_of_pattern(part.id, pattern, edge, options.model_copy(update={"relief": effect, "depth": depth}))


def tray_solid(options: Print3dOptions, tray: Part, tile: Outline, play: float) -> Solid:
    """A tray that fits such tiles closely, with a notch for each tab. For a marble, its rim stands above them."""
    plate = tray.outline.moved_to((0, 0))
    outset = max(play / 2, _LEAST_INSET)
    openings = _openings(plate, outset, options.corner_radius)
    if options.connectors == "tabs" and isinstance(tile, RegularPolygon) and isinstance(plate, CellOutline):
        openings = _with_notches(options, openings, plate, tile, outset)
    if options.marble:
        return _tray(tray.id, plate, openings, options.thickness + marbles.rim_above_tiles(options.marble))
    return _tray(tray.id, plate, openings, _SUNK_IN_TRAY * options.thickness)


def _openings(plate: Outline, outset: float, radius: float) -> Path:
    return tuple(segment for recess in plate.recesses for segment in recess.path(-outset, radius))


def _tray(name: str, plate: Outline, openings: Path, depth: float) -> Solid:
    return Solid(name, plate.path(), _TRAY_FLOOR + depth, (Pocket(openings, _TRAY_FLOOR),))


def _with_notches(
    options: Print3dOptions, openings: Path, plate: CellOutline, tile: RegularPolygon, outset: float
) -> Path:
    """The openings, widened to take a tile with tabs in each cell along their edge."""
    import shapely

    from tileart.drawing.areas import as_path, fill_area

    # The tiles' own outline lies half their clearance within the size that the tray is measured from.
    tabbed = fill_area(fittings.outline_with_tabs(tile, options)).buffer(outset + options.clearance / 2)
    tabbed_path = as_path(tabbed)
    cells = set(plate.cells)
    areas = [fill_area(openings)]
    for cell in plate.cells:
        if not cells.issuperset(polyforms.around(cell, plate.lattice)):
            in_cell = replace(tile, cells=(cell,), at=plate.at)
            areas.append(fill_area(in_cell.on_face(tabbed_path)))
    return as_path(shapely.union_all(areas).buffer(WELD).simplify(WELD))
