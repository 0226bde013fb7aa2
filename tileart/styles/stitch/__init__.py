"""Sashiko: running stitch on cloth. At one stitch from each square's centre to the next, it is hitomezashi.

`spokes.py` finds the lines to be sewn in a cell, and `thread.py` lays the stitches along them. `cloth.py` draws what is
under them, and `binding.py` finishes the edge.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tileart.drawing.colours import BLACK, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.shapes import CENTRE, xy
from tileart.model.tiles import Tile
from tileart.model.usual_layouts import Asked, UsualLayout
from tileart.runtime.randomness import Rng
from tileart.styles.base import (
    PATHS,
    Abilities,
    Corridor,
    DrawContext,
    Edge,
    Style,
    StyleDefaults,
    TitleType,
    Variety,
)
from tileart.styles.bridges import LOWER, UPPER
from tileart.styles.cell_outlines import depth_in
from tileart.styles.courses import open_sides
from tileart.styles.stitch.binding import binding_of, sides_left_unsewn
from tileart.styles.stitch.cloth import slubs_in, weave_of
from tileart.styles.stitch.options import StitchOptions, shows_cloth, stitch_count, thread_width
from tileart.styles.stitch.spokes import gap_at_hub, spokes_of, tilt_of_door
from tileart.styles.stitch.thread import Stitch, lengthen, outline_of, paint_between_plies, stitches_on, twist_of

_SHADOW = 1.32
"""How much wider a stitch's shadow is than its thread."""
_VARIANTS = 6


def _ornament(open_count: int, width: float, context: DrawContext) -> list[Shape]:
    """A cross stitch where there is no path, and a French knot where one ends."""
    paint = Paint(context.palette.accent)
    if open_count == 1:
        return [Shape(paths.circle(xy(CENTRE), 0.8 * width), paint)]
    if open_count > 1:
        return []
    reach = min(0.2, 0.75 * float(depth_in(context.shape, np.array([CENTRE]))[0]))
    bar = outline_of(Stitch((-reach, 0), (reach, 0)), 0, min(width, 0.45 * reach))
    return [Shape(paths.place(bar, xy(CENTRE), 1, degrees), paint) for degrees in (45, 135)]


class _Sewing(NamedTuple):
    """The shapes of a cell's stitches, from the lowest up."""

    shadows: list[Shape]
    threads: list[Shape]
    twists: list[Shape]


def _sew(sides: list[int], stitches: int, width: float, context: DrawContext, rng: Rng) -> _Sewing:
    """The stitches along the paths that leave by these sides."""
    shape, palette, bridge = context.shape, context.palette, context.cell.bridge
    spokes = spokes_of(shape, sides, bridge, stitches)
    shade = Paint(mix(palette.paper, BLACK, 0.3))
    sewing = _Sewing([], [], [])
    for side, line in spokes.items():
        if context.cell.surroundings >> side & 1:
            continue
        strand = LOWER if bridge and side in bridge.lower else UPPER
        ink = context.for_strand(strand).palette.ink
        between_plies = paint_between_plies(ink, width, palette)
        tilt = tilt_of_door(shape, side)
        hub_gap = gap_at_hub(side, spokes, bridge, stitches, width)
        for stitch in stitches_on(line, hub_gap, stitches, width, rng):
            shadow = outline_of(lengthen(stitch, 0.15 * width), line.length, _SHADOW * width)
            sewing.shadows.append(Shape(line.bend(shadow, tilt), shade))
            thread = outline_of(stitch, line.length, width)
            sewing.threads.append(Shape(line.bend(thread, tilt), Paint(ink)))
            if twist := twist_of(stitch, line.length, width):
                sewing.twists.append(Shape(line.bend(twist), between_plies))
    return sewing


def draw(tile: Tile, options: StitchOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    shape, palette = context.shape, context.palette
    width = thread_width(options, shape)
    rng = Rng(tile.path_sides() * _VARIANTS + context.cell.variant)
    sides = open_sides(tile, shape)
    shadows, threads, twists = _sew(sides, stitch_count(options, shape), width, context, rng)
    ornament = _ornament(len(sides), width, context) if options.ornaments else []

    if not shows_cloth(options, palette):
        return Picture(palette.paper, (tuple(threads),), tuple(ornament))
    yarn_edges, yarns = weave_of(shape, palette)
    layers = (yarn_edges,), (yarns,), tuple(shadows), tuple(threads)
    return Picture(palette.paper, layers, (*slubs_in(shape, palette, rng), *twists, *ornament))


def _usual_layouts(asked: Asked) -> Iterator[UsualLayout]:
    """The pattern runs right up to the binding. A lattice that has no motif is sewn in closed lines, as a quilt is."""
    if asked.style_keys.get("ornaments") is True:  # they need ends and bare cells, which those patterns lack
        yield UsualLayout("random")
    yield UsualLayout("sashiko")
    if not asked.lattice.is_seeded:  # little of such a lattice is symmetric
        yield UsualLayout("loops", {"crossings": False, "symmetry": "both"}, border="open")
    yield UsualLayout("loops", {"crossings": False}, border="open")
    yield UsualLayout("random")


STYLE = Style(
    "Sashiko running stitch on cloth",
    StitchOptions,
    draw,
    PATHS,
    StyleDefaults(
        "indigo",
        tiles_per_page=900,
        polygons_per_page=400,
        layouts=_usual_layouts,
        title=TitleType("regular", is_display=True),
    ),
    abilities=Abilities(bridges=True),
    variety=Variety(variants=_VARIANTS, surroundings=sides_left_unsewn),
    edge=Edge("cut", frame=binding_of),
    corridor=lambda options, context: Corridor(width=0.34, bend=0.08, floor=context.palette.paper),
)
