"""What holds 3D-printed tiles together: tabs, or slots for magnets. A test piece finds the clearance for either."""

import math
from dataclasses import replace

from tileart.drawing.fonts import HEAVY
from tileart.drawing.pages import Text
from tileart.drawing.solids import THROUGH, Pocket, Solid
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import xy
from tileart.geometry.units import show_mm
from tileart.parts.outlines import RegularPolygon
from tileart.processes import joints
from tileart.processes.print3d import marbles
from tileart.processes.print3d.options import Print3dOptions
from tileart.runtime.conditions import clash

_USUAL_CLEARANCE = 0.2
_TEST_TYPE = 7.0
"""The size of the numbers on the test piece, large enough for a nozzle to draw."""
_TEST_CLEARANCES = (0.1, 0.2, 0.3, 0.4, 0.5)
_SKIN = 0.6
"""The least plastic beside a magnet."""
_FLOOR = 1.6
"""The least plastic under a groove, or over a magnet."""
_MAGNET_PLACES = (0.3, 0.7)
"""As shares of the way along a side."""


def with_room_for_fittings(options: Print3dOptions) -> Print3dOptions:
    """The options with a clearance and a thickness that suit the fittings. A stated thickness must be enough."""
    clearance = options.clearance_or(_USUAL_CLEARANCE if options.connectors else 0)
    for_grooves = marbles.deepest_cut(options.marble) + _FLOOR if options.marble else 0
    for_magnets = 0.0
    if options.connectors == "magnets":
        sunk = options.depth if options.relief == "sunk" else 0
        # Magnets lie to either side of a groove, where it is less deep.
        cut_above = for_grooves / 2 if options.marble else sunk
        for_magnets = options.magnet[0] + clearance + _FLOOR + cut_above

    least = math.ceil(max(for_grooves, for_magnets) * 2) / 2  # in half millimetres
    if "thickness" in options.model_fields_set and options.thickness < least:
        beside, what = ("product.connectors", "magnets") if for_magnets > for_grooves else ("product.marble", "grooves")
        because = f"{show_mm(options.thickness)} is too thin for the {what}"
        remedy = f"Use at least {show_mm(least)}, or leave it out."
        raise clash("product.thickness", beside=beside, because=because, remedy=remedy)
    return options.model_copy(update={"clearance": clearance, "thickness": max(options.thickness, least)})


def outline_with_tabs(tile: RegularPolygon, options: Print3dOptions) -> Path:
    """The tile with a tab and a socket on each side, less half the clearance, from its picture's origin."""
    from tileart.drawing.areas import as_path

    whole = joints.area_with_joints(tile, joints.plain_joints(tile), options.corner_radius)
    return as_path(whole.buffer(-options.clearance / 2, join_style="mitre").simplify(0.002))


def magnet_slots(tile: RegularPolygon, options: Print3dOptions) -> Path:
    """Two slots to a side. With north facing out of the first and south out of the second, any two sides attract."""
    import shapely

    slots = []
    for side in range(tile.cell.sides):
        start, end = tile.cell.ends(side)
        outward = tile.cell.outward(side)
        for share in _MAGNET_PLACES:
            at = (start + (end - start) * share) * tile.size - outward * options.clearance / 2
            slots.append(_slot_corners(at, outward, options.magnet, options.clearance))

    with_skins = [shapely.Polygon(slot).buffer(_SKIN / 2) for slot in slots]
    overlap = sum(slot.area for slot in with_skins) - shapely.union_all(with_skins).area
    if overlap > 1e-6:
        because = f"magnets of {show_mm(*options.magnet)} do not fit two to a side of a {show_mm(tile.size)} tile"
        remedy = "Use smaller magnets, or a larger tile_size."
        raise clash("product.magnet", beside="product.tile_size", because=because, remedy=remedy)
    return tuple(segment for slot in slots for segment in paths.polygon(*slot))


def _slot_corners(at: complex, outward: complex, magnet: tuple[float, float], clearance: float) -> list[Point]:
    """A slot for a magnet that stands on edge, just behind this place on a side."""
    diameter, thickness = magnet
    half = (diameter + clearance) / 2
    back = _SKIN + thickness + clearance
    corners = complex(-_SKIN, -half), complex(-_SKIN, half), complex(-back, half), complex(-back, -half)
    return [xy(at + outward * corner) for corner in corners]


def clearance_tests(tile: RegularPolygon, options: Print3dOptions) -> list[Solid]:
    """A bar with a socket or a slot at five clearances, numbered in tenths of a millimetre, and a tab to try."""
    if not options.connectors:
        return []
    import shapely

    from tileart.drawing.areas import as_path, fill_area

    diameter, thickness = options.magnet
    reach = options.tab_reach(tile) or thickness + 1.5
    pitch = max(2 * reach, diameter, 6) + 4
    bar = shapely.box(0, 0, pitch * len(_TEST_CLEARANCES), reach + 9)
    places = {clearance: complex(pitch * (number + 0.5), 0) for number, clearance in enumerate(_TEST_CLEARANCES)}

    numbers: Path = ()
    for clearance, at in places.items():
        tenths = Text(f"{clearance * 10:.0f}", (at.real, reach + 7.5), _TEST_TYPE, font=HEAVY, align="centre")
        numbers += tenths.outline().path
    number_depth = min(0.6, options.thickness / 2)
    sunk_numbers = Pocket(as_path(fill_area(numbers)), options.thickness - number_depth)
    piece = Solid("clearance-test", as_path(bar), options.thickness, (sunk_numbers,))

    if options.connectors == "magnets":
        slots: Path = ()
        for clearance, at in places.items():
            slots += paths.polygon(*_slot_corners(at, -1j, options.magnet, clearance))
        return [piece.less(Pocket(slots, -THROUGH, diameter + max(_TEST_CLEARANCES)))]

    sockets = [joints.tab(at, 1j, tile).buffer(clearance) for clearance, at in places.items()]
    key = shapely.box(0, 0, pitch, 8).union(joints.tab(complex(pitch / 2, 8), 1j, tile))
    return [
        replace(piece, outline=as_path(bar.difference(shapely.union_all(sockets)))),
        Solid("clearance-key", as_path(key), options.thickness),
    ]
