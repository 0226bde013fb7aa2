"""What a 3D-printed tile may have besides its pattern: tabs, pockets for magnets, and the room that they take."""

import math
from dataclasses import replace

from tileart.drawing.fonts import HEAVY
from tileart.drawing.pages import Solid, Text
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.geometry.units import show_mm
from tileart.products.sheet import marbles
from tileart.products.sheet.options import SolidOptions
from tileart.products.sheet.process import PartSet
from tileart.runtime.errors import ConfigError

_CLEARANCE = 0.2
_TRIED = (0.1, 0.2, 0.3, 0.4, 0.5)
"""The clearances on a test piece."""
_SKIN, _FLOOR = 0.6, 1.6
"""The least plastic beside a magnet, and under a groove or over a magnet."""


def settled(options: SolidOptions, made: PartSet) -> SolidOptions:
    """The options with a clearance and a thickness that suit the fittings, where they give none."""
    if options.connectors and "clearance" not in options.model_fields_set:
        options = options.model_copy(update={"clearance": _CLEARANCE})
    if options.connectors == "tabs":
        made.require_under(0.02, clearance=options.clearance)
        made.require_under(0.1, corner_radius=options.corner_radius)
    if options.marble and not (made.tileset and made.tileset.has_paths):
        raise ConfigError(
            "a marble needs tiles with paths", "Use a set such as labyrinth6.", setting=("product", "marble")
        )
    if options.marble and any(layout.weave for layout in made.layouts):
        cause = "a groove has no bridges, so a marble would take those of a weave for crossroads"
        raise ConfigError(cause, "Remove `weave` or `marble`.", setting=("product", "marble"))
    made.require_under(0.66 if made.shape.sides == 4 else 0.5, marble=options.marble or 0)
    groove = marbles.deepest_cut(options.marble) + _FLOOR if options.marble else 0
    cut = groove / 2 or options.depth * (options.relief == "sunk")
    magnet = options.magnet[0] + options.clearance + _FLOOR + cut if options.connectors == "magnets" else 0
    least = math.ceil(max(groove, magnet) * 2) / 2
    if "thickness" in options.model_fields_set and options.thickness < least:
        cause = f"{show_mm(options.thickness)} is too thin for the {'magnets' if magnet > groove else 'grooves'}"
        raise ConfigError(cause, f"Use at least {show_mm(least)}, or leave it out.", setting=("product", "thickness"))
    return options.model_copy(update={"thickness": max(options.thickness, least)})


def tab_reach(made: PartSet) -> float:
    from tileart.products.sheet import joints

    return joints.reach(made.shape, made.size)


def with_tabs(made: PartSet, options: SolidOptions) -> Path:
    from tileart.drawing.areas import as_path
    from tileart.products.sheet import joints

    whole = joints.jointed(made.shape, made.size, joints.plain_places(made.shape), options.corner_radius)
    return as_path(whole.buffer(-options.clearance / 2, join_style="mitre").simplify(0.002))


def _slot(at: complex, out: complex, magnet: tuple[float, float], clearance: float) -> list[complex]:
    """The corners of a slot for a magnet that stands on edge, just behind this place on a side."""
    half, deep = (magnet[0] + clearance) / 2, _SKIN + magnet[1] + clearance
    return [
        at + out * corner for corner in (-_SKIN - 1j * half, -_SKIN + 1j * half, -deep + 1j * half, -deep - 1j * half)
    ]


def magnet_slots(made: PartSet, options: SolidOptions) -> Path:
    """Two to a side. With north facing out of the first and south out of the second, any two sides attract."""
    import shapely

    slots = []
    for side in range(made.shape.sides):
        (start, end), out = made.shape.ends(side), made.shape.outward(side)
        places = ((start + (end - start) * share) * made.size - out * options.clearance / 2 for share in (0.3, 0.7))
        slots += [_slot(at, out, options.magnet, options.clearance) for at in places]
    grown = [shapely.Polygon(map(xy, slot)).buffer(_SKIN / 2) for slot in slots]
    if shapely.union_all(grown).area < sum(one.area for one in grown) - 1e-6:
        cause = f"magnets of {show_mm(*options.magnet)} do not fit two to a side of a {show_mm(made.size)} tile"
        raise ConfigError(cause, "Use smaller magnets, or a larger tile_size.", setting=("product", "magnet"))
    return tuple(step for slot in slots for step in paths.polygon(*map(xy, slot)))


def clearance_pieces(made: PartSet, options: SolidOptions) -> list[Solid]:
    """A bar with a socket or a slot at five clearances, numbered in tenths of a millimetre, and a tab to try."""
    if not options.connectors:
        return []
    import shapely

    from tileart.drawing.areas import as_path, filled
    from tileart.products.sheet import joints

    reach = joints.reach(made.shape, made.size) if options.connectors == "tabs" else options.magnet[1] + 1.5
    pitch = max(2 * reach, options.magnet[0], 6) + 4
    bar, places = (
        shapely.box(0, 0, pitch * len(_TRIED), reach + 9),
        [complex(pitch * (n + 0.5), 0) for n in range(len(_TRIED))],
    )
    numbers = (
        Text(f"{gap * 10:.0f}", (at.real, reach + 7.5), 7, font=HEAVY, align="centre")
        for gap, at in zip(_TRIED, places, strict=True)
    )
    pocket = as_path(filled(tuple(step for number in numbers for step in number.outline().path)))
    piece = Solid("clearance-test", as_path(bar), options.thickness, pocket, min(0.6, options.thickness / 2))
    if options.connectors == "magnets":
        slots = (
            paths.polygon(*map(xy, _slot(at, -1j, options.magnet, gap))) for gap, at in zip(_TRIED, places, strict=True)
        )
        return [replace(piece, slots=sum(slots, ()), slot_height=options.magnet[0] + max(_TRIED))]
    sockets = [joints.knob(at, 1j, made.shape, made.size).buffer(gap) for gap, at in zip(_TRIED, places, strict=True)]
    key = shapely.box(0, 0, pitch, 8).union(joints.knob(complex(pitch / 2, 8), 1j, made.shape, made.size))
    return [
        replace(piece, outline=as_path(bar.difference(shapely.union_all(sockets)))),
        Solid("clearance-key", as_path(key), options.thickness, (), 0),
    ]
