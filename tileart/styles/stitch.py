"""Sashiko: running stitch on cloth. At one stitch from each square's centre to the next, it is hitomezashi.

A path is sewn along *spokes*, each from a door to the cell's centre. The needle goes through the cloth at the centre
and at even steps from there, so that a spoke ends at its door either between two stitches or halfway through one. Both
cells choose alike, and so the line runs on. A stitch is designed on a straight line, as distances along and across it,
and then bent on to its spoke.

Each cell is a patch of cloth whose grain turns with it.
"""

import cmath
import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, partial
from typing import Annotated, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from pydantic import Field

from tileart.drawing.colours import BLACK, WHITE, Colour, contrast, mix, rgb
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Ints, Points
from tileart.geometry.dashes import running_stitch
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CENTRE, SQUARE, CellShape, xy
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling, fills_a_rectangle
from tileart.model.usual_layouts import Asked, UsualLayout
from tileart.runtime.options import Share
from tileart.runtime.randomness import Rng
from tileart.styles.base import (
    PATHS,
    Abilities,
    Band,
    Corridor,
    DrawContext,
    Edge,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    Variety,
)
from tileart.styles.bridges import LOWER, UPPER, Bridge, distances_to
from tileart.styles.cell_outlines import cell_polygon, depth_in, on_outline
from tileart.styles.courses import course, open_sides, spoke
from tileart.styles.curves import distances_along, points_along
from tileart.styles.palettes import Palette

_USUAL_WIDTHS = 0.17, 0.125, 0.075, 0.06
"""The thread's width for each number of stitches."""
_RUNNING_STITCHES = 2
_THICKEST = 0.32
"""The most that the thread's width may be, as a share of the step from one stitch to the next."""
_MOST_STRETCH = 1.3
"""How much longer than on a square a stitch may be. A longer spoke gets more stitches."""
_SHORTEST_PAIR = 1.2
"""The least length that holds two stitches, as a share of the step from one stitch to the next on squares."""
_SHADOW = 1.32
"""How much wider a stitch's shadow is than its thread."""
_POINTS_ON_A_SPOKE = 65
_YARNS = 8
"""The cloth's threads in a length of 1."""
_SLUB_WIDTH = 0.03
"""A *slub* is a thick place in one of those."""
_SLUB_LENGTHS = (0.06, 0.19)
_SLUB_CLEARANCE = 0.13
"""From any line that may be sewn."""
_SLUBS = 4
"""In an area of 1."""
_BINDING_STEP = 5.8
"""From one stitch of the binding to the next, in widths of its thread."""
_VARIANTS = 6
_TOLERANCE = 1e-4


class StitchOptions(StyleOptions):
    stitches: int | None = Field(
        None,
        ge=1,
        le=4,
        description="Stitches from one square's centre to the next, from 1 to 4. Other cells match it. Default: 1 on "
        "squares, hexagons and triangles, and otherwise 2.",
    )
    width: Annotated[Share, Field(ge=0.03, le=0.2)] | None = Field(
        None, description="The thread's width as a share of the tile, from 0.03 to 0.2. It thins to fit short stitches."
    )
    ornaments: bool = Field(False, description="Add a cross where there is no path, and a knot where one ends.")
    cloth: bool | None = Field(
        None, description="Show the cloth's weave and the thread's twist. On unless the background is white."
    )


def _stitch_count(options: StitchOptions, shape: CellShape) -> int:
    """Hitomezashi has one stitch from hole to hole, and other patterns a running stitch."""
    return options.stitches or (1 if shape.is_regular else _RUNNING_STITCHES)


def _thread_scale(shape: CellShape) -> float:
    """How thick the thread is on the shape's lattice, where that on squares is 1. Tight cells thin it only a little."""
    return float(shape.passage**0.3)


def _thread_width(options: StitchOptions, shape: CellShape) -> float:
    stitches = _stitch_count(options, shape)
    on_squares = min(options.width or _USUAL_WIDTHS[stitches - 1], _THICKEST / stitches)
    return on_squares * _thread_scale(shape)


def _between(rng: Rng, low: float, high: float) -> float:
    """A random number from `low` to `high`."""
    return low + (high - low) * rng.below(1001) / 1000


# Where the stitches lie


class _Spoke:
    """A line from a door to the hub, where the cell's paths meet or cross."""

    def __init__(self, points: Points) -> None:
        is_a_new_point = np.append(True, np.abs(np.diff(points)) > 1e-9)
        points = points[is_a_new_point]
        distances = distances_along(points)
        self.length = float(distances[-1])
        self.stops = np.linspace(0, self.length, _POINTS_ON_A_SPOKE)
        self.places: Points = np.interp(self.stops, distances, points)
        self.directions = np.sign(np.gradient(self.places, edge_order=2))
        self.is_straight = math.isclose(abs(points[-1] - points[0]), self.length)
        self.path = paths.polyline(*map(xy, points.tolist()))

    def bend(self, path: Path, door_tilt: float = 0) -> Path:
        """A path whose points are distances along the spoke and to the right of it, as it lies in the cell.

        Points at the door move along by `door_tilt` times their distance across, so as to lie on a door that slants.
        """
        along, across = np.array([point for _, points in path for point in points]).T
        on_the_spoke = np.interp(along, self.stops, self.places)
        to_the_right = 1j * np.interp(along, self.stops, self.directions)
        places = on_the_spoke + across * to_the_right
        is_at_the_door = along == 0
        places[is_at_the_door] += door_tilt * across[is_at_the_door] * self.directions[0]
        moved = map(xy, places.round(9).tolist())
        return paths.map_points(path, lambda _: next(moved))


def _course_places(shape: CellShape, first: int, last: int) -> Points:
    """Evenly spaced places on the smooth way from one side to another."""
    return _Spoke(points_along(course(shape, first, last, run_on=False), _TOLERANCE)).places


@lru_cache(maxsize=1024)
def _plain_spoke(shape: CellShape, side: int) -> _Spoke:
    """The spoke from a side to the cell's centre."""
    return _Spoke(points_along(spoke(shape, side, run_on=False), _TOLERANCE))


def _is_a_short_cut(spokes: Collection[_Spoke], stitches: int) -> bool:
    """Whether these spokes are one path, too short for a stitch on each. One stitch then runs through the hub."""
    # With an odd number a stitch runs across each door, so a spoke needs room for only half of one.
    least_length = _SHORTEST_PAIR / 2 if stitches % 2 else _SHORTEST_PAIR
    return len(spokes) == 2 and sum(line.length for line in spokes) * stitches < least_length


@lru_cache(maxsize=1024)
def _spokes_through(shape: CellShape, first: int, last: int, stitches: int) -> dict[int, _Spoke]:
    """The spokes of a path between two sides. Where they would wind, the halves of one smooth course replace them."""
    spokes = {side: _plain_spoke(shape, side) for side in (first, last)}
    follows_the_cell = shape.arc_centre is not None or all(line.is_straight for line in spokes.values())
    if follows_the_cell and not _is_a_short_cut(spokes.values(), stitches):
        return spokes
    places = _course_places(shape, first, last)
    if depth_in(shape, places[1:-1]).min() < 0:  # it cuts across a wavy side
        return spokes
    middle = len(places) // 2
    return {first: _Spoke(places[: middle + 1]), last: _Spoke(places[middle:][::-1])}


@lru_cache(maxsize=1024)
def _bridge_spokes(shape: CellShape, bridge: Bridge) -> dict[int, _Spoke]:
    """For each side of a bridge, the part of its deck up to where the two decks cross."""
    decks = [_course_places(shape, *sides) for sides in bridge]
    distances = np.abs(np.subtract.outer(*decks))
    crossings = np.unravel_index(distances.round(9).argmin(), distances.shape)
    spokes = {}
    for (first, last), places, crossing in zip(bridge, decks, crossings, strict=True):
        spokes[first] = _Spoke(places[: crossing + 1])
        spokes[last] = _Spoke(places[crossing:][::-1])
    return spokes


@lru_cache(maxsize=1024)
def _door_tilt(shape: CellShape, side: int) -> float:
    """How far the outline leans from square to a spoke at its door, as a slope. Only a wavy side does."""
    along_outline = on_outline(shape, shape.middle(side)).direction / -shape.outward(side)
    return round(along_outline.real / along_outline.imag, 6)


def _spokes(shape: CellShape, sides: list[int], bridge: Bridge | None, stitches: int) -> dict[int, _Spoke]:
    """The spoke of each open side."""
    if bridge:
        return _bridge_spokes(shape, bridge)
    if len(sides) == 2:
        first, last = sides
        return _spokes_through(shape, first, last, stitches)
    return {side: _plain_spoke(shape, side) for side in sides}


@lru_cache(maxsize=4096)
def _crowded_length(line: _Spoke, other: _Spoke, clearance: float) -> float:
    """For how far from the hub a spoke is within `clearance` of another."""
    is_crowded = distances_to(line.places, other.path) < clearance
    return line.length - float(line.stops[is_crowded].min(initial=line.length))


class _Stitch(NamedTuple):
    """The two tips of a stitch, along and across its spoke. With None, it runs on through the door or the hub."""

    start: Point | None
    end: Point | None


def _stitches_on(line: _Spoke, hub_gap: float | None, stitches: int, width: float, rng: Rng) -> list[_Stitch]:
    """The stitches on a spoke, each a little off, as by hand. The innermost stops `hub_gap` short, or runs on."""
    # An odd number of half steps puts the door in the middle of a stitch.
    half_steps = math.ceil(2 * line.length * stitches / _MOST_STRETCH)
    half_steps += (half_steps - stitches) % 2
    step = 2 * line.length / half_steps
    gap = max(0.3 * width, 0.05 * step) if half_steps == 1 else max(width / 2, 0.15 * step)

    def near(along: float) -> Point:
        return along + _between(rng, -0.16, 0.16) * gap, _between(rng, -0.1, 0.1) * width

    laid = []
    for number in range(math.ceil(half_steps / 2)):  # from the hub outwards
        start = line.length - (number + 1) * step + gap
        end = min(line.length - number * step - gap, line.length - (hub_gap or 0))
        if start < 0:
            end = max(end, width)  # the next cell has the other half, so this one cannot be left out
        elif end - start < width:
            continue
        runs_through_the_hub = number == 0 and hub_gap is None
        first_tip = near(start) if start > 0 else None
        last_tip = None if runs_through_the_hub else near(end)
        laid.append(_Stitch(first_tip, last_tip))
    return laid


# How a stitch looks


def _half_outline(middle: float, tip: Point | None, limit: float, width: float) -> Path:
    """Half of a stitch, clockwise. It tapers to its `tip`, or else is cut off squarely at `limit`."""
    along, across = tip or (limit, 0)
    way = math.copysign(1, along - middle)
    left = -way * width / 2
    if not tip:
        return paths.polyline((middle, left), (limit, left), (limit, -left), (middle, -left))
    taper = min(abs(along - middle), 1.7 * width)
    shoulder = along - way * taper
    handle = along - way * taper * 0.35
    neck = 0.65 * left
    return (
        *paths.polyline((middle, left), (shoulder, left)),
        ("C", ((handle, left), (along, across + neck), tip)),
        ("C", ((along, across - neck), (handle, -left), (shoulder, -left))),
        ("L", ((middle, -left),)),
    )


def _outline(stitch: _Stitch, length: float, width: float) -> Path:
    """The outline of a stitch on a straight spoke of this length."""
    first = stitch.start[0] if stitch.start else 0
    last = stitch.end[0] if stitch.end else length
    middle = (first + last) / 2
    if not stitch.start and stitch.end:
        return (*_half_outline(0, stitch.end, length, width), paths.CLOSE)
    halves = _half_outline(middle, stitch.end, length, width), _half_outline(middle, stitch.start, 0, width)
    return (*paths.join(*halves), paths.CLOSE)


def _lengthen(stitch: _Stitch, distance: float) -> _Stitch:
    """The stitch with each tip so much farther out."""
    start, end = stitch
    if start:
        start = start[0] - distance, start[1]
    if end:
        end = end[0] + distance, end[1]
    return _Stitch(start, end)


def _twist(stitch: _Stitch, length: float, width: float) -> Path:
    """The slanting lines between the thread's plies."""
    step = 0.9 * width
    first = stitch.start[0] + step if stitch.start else step / 2
    last = stitch.end[0] - 0.7 * width if stitch.end else length - step / 3
    lean = 0.33 * width
    reach = 0.34 * width
    lines: Path = ()
    for along in np.arange(first, last, step).tolist():
        lines += paths.polyline((along + lean, reach), (along - lean, -reach))
    return lines


def _between_plies(thread: Colour, width: float, palette: Palette) -> Paint:
    return Paint(mix(thread, palette.paper, 0.28), 0.11 * width, "round")


def _shadow_colour(palette: Palette) -> Colour:
    return mix(palette.paper, BLACK, 0.3)


def _ornament(open_count: int, width: float, context: DrawContext) -> list[Shape]:
    """A cross stitch where there is no path, and a French knot where one ends."""
    paint = Paint(context.palette.accent)
    if open_count == 1:
        return [Shape(paths.circle(xy(CENTRE), 0.8 * width), paint)]
    if open_count > 1:
        return []
    reach = min(0.2, 0.75 * float(depth_in(context.shape, np.array([CENTRE]))[0]))
    bar = _outline(_Stitch((-reach, 0), (reach, 0)), 0, min(width, 0.45 * reach))
    return [Shape(paths.place(bar, xy(CENTRE), 1, degrees), paint) for degrees in (45, 135)]


# The cloth


@lru_cache(maxsize=256)
def _yarn_colour(palette: Palette, share: float) -> Colour:
    """A tone of the cloth. It owes nothing to the thread, whose colour may change from tile to tile."""
    farthest = max(BLACK, WHITE, key=lambda colour: contrast(colour, palette.paper))
    return mix(palette.paper, farthest, share)


def _yarn_shade(palette: Palette) -> float:
    """How far towards black the edges of the yarns are, to take away as much light as their middles add."""
    brightness = sum(rgb(palette.paper)) / sum(rgb(WHITE))
    return min(0.02 + 0.03 * (1 - brightness) / max(brightness, 0.01), 0.5)


def _yarn_places(low: float, high: float) -> NDArray[np.float64]:
    """Where the yarns lie between two coordinates."""
    return (np.arange(math.floor(low * _YARNS), math.ceil(high * _YARNS)) + 0.5) / _YARNS


@lru_cache(maxsize=256)
def _yarns(shape: CellShape) -> Path:
    """The warp and the weft, cut to the cell."""
    cell = cell_polygon(shape)
    left, top, right, bottom = cell.bounds
    warp = [shapely.LineString([(x, top), (x, bottom)]) for x in _yarn_places(left, right)]
    weft = [shapely.LineString([(left, y), (right, y)]) for y in _yarn_places(top, bottom)]
    lines: Path = ()
    for piece in shapely.get_parts(shapely.intersection([*warp, *weft], cell)):
        if piece.length > _SLUB_WIDTH:
            lines += paths.polyline(*piece.coords)
    return lines


@lru_cache(maxsize=256)
def _slub_starts(shape: CellShape) -> list[complex]:
    """The places on the weft at which a slub of any length stays clear of the outline and of every spoke."""
    left, top, right, bottom = cell_polygon(shape).bounds
    starts = np.add.outer(np.arange(left, right, 0.07), 1j * _yarn_places(top, bottom)).ravel()
    slubs = starts[:, None] + np.linspace(0, max(_SLUB_LENGTHS), 3)
    spokes = tuple(segment for side in shape.real_sides for segment in _plain_spoke(shape, side).path)
    is_within = depth_in(shape, slubs) > _SLUB_WIDTH
    is_clear = distances_to(slubs, spokes, 0.005) > _SLUB_CLEARANCE * _thread_scale(shape)
    return list(starts[(is_within & is_clear).all(axis=1)].tolist())


def _slubs(shape: CellShape, palette: Palette, rng: Rng) -> list[Shape]:
    """Thick places in the cloth's yarn that took less dye."""
    starts = _slub_starts(shape)
    slubs = []
    for _ in range(min(round(_SLUBS * cell_polygon(shape).area), len(starts))):
        start = rng.choice(starts)
        line = paths.polyline(xy(start), xy(start + _between(rng, *_SLUB_LENGTHS)))
        colour = _yarn_colour(palette, rng.choice((0.07, 0.09, 0.13)))
        slubs.append(Shape(line, Paint(colour, _SLUB_WIDTH, "round")))
    return slubs


def _hub_gap(side: int, spokes: dict[int, _Spoke], bridge: Bridge | None, stitches: int, width: float) -> float | None:
    """How far short of the hub a spoke's stitches stop to keep clear of the others, or None if they run through it."""
    if bridge and side in bridge.upper:
        return None
    stitches_end_at_doors = stitches % 2 == 0
    if stitches_end_at_doors and _is_a_short_cut(spokes.values(), stitches):
        return None
    others = bridge.upper if bridge else [other for other in spokes if other != side]
    tip_clearance = 0.45 if stitches == 1 else 0.7  # long stitches taper more, and share their holes
    clearance = (2 if bridge else tip_clearance) * width
    return max((_crowded_length(spokes[side], spokes[other], clearance) for other in others), default=0)


class _Sewing(NamedTuple):
    """The shapes of a cell's stitches, from the lowest up."""

    shadows: list[Shape]
    threads: list[Shape]
    twists: list[Shape]


def _sew(sides: list[int], stitches: int, width: float, context: DrawContext, rng: Rng) -> _Sewing:
    """The stitches along the paths that leave by these sides."""
    shape, palette, bridge = context.shape, context.palette, context.cell.bridge
    spokes = _spokes(shape, sides, bridge, stitches)
    shade = Paint(_shadow_colour(palette))
    sewing = _Sewing([], [], [])
    for side, line in spokes.items():
        if context.cell.surroundings >> side & 1:
            continue
        strand = LOWER if bridge and side in bridge.lower else UPPER
        ink = context.for_strand(strand).palette.ink
        between_plies = _between_plies(ink, width, palette)
        tilt = _door_tilt(shape, side)
        hub_gap = _hub_gap(side, spokes, bridge, stitches, width)
        for stitch in _stitches_on(line, hub_gap, stitches, width, rng):
            shadow = _outline(_lengthen(stitch, 0.15 * width), line.length, _SHADOW * width)
            sewing.shadows.append(Shape(line.bend(shadow, tilt), shade))
            thread = _outline(stitch, line.length, width)
            sewing.threads.append(Shape(line.bend(thread, tilt), Paint(ink)))
            if twist := _twist(stitch, line.length, width):
                sewing.twists.append(Shape(line.bend(twist), between_plies))
    return sewing


def _shows_cloth(options: StitchOptions, palette: Palette) -> bool:
    return palette.paper != WHITE if options.cloth is None else options.cloth


def _sides_left_unsewn(tiling: Tiling, options: StitchOptions) -> Ints | None:
    """For each cell, the sides across which its only stitch would be cut in half by the binding, as bits."""
    is_hitomezashi = tiling.geometry.is_rectangular and _stitch_count(options, SQUARE) == 1
    runs_on = tiling.maze or tiling.border == "wrap" or options.edge == "whole"
    if not is_hitomezashi or runs_on or not fills_a_rectangle(tiling):
        return None
    return np.asarray(tiling.geometry.outer_sides(tiling.inside) & tiling.path_sides)


def draw(tile: Tile, options: StitchOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    shape, palette = context.shape, context.palette
    width = _thread_width(options, shape)
    rng = Rng(tile.path_sides() * _VARIANTS + context.cell.variant)
    sides = open_sides(tile, shape)
    shadows, threads, twists = _sew(sides, _stitch_count(options, shape), width, context, rng)
    ornament = _ornament(len(sides), width, context) if options.ornaments else []

    if not _shows_cloth(options, palette):
        return Picture(palette.paper, (tuple(threads),), tuple(ornament))
    # Pale yarns have dark edges, so that from afar the cloth has the ground's own tone and shows no outline.
    yarn_edges = Shape(_yarns(shape), Paint(mix(palette.paper, BLACK, _yarn_shade(palette)), 0.68 / _YARNS))
    yarns = Shape(_yarns(shape), Paint(mix(palette.paper, WHITE, 0.03), 0.36 / _YARNS))
    layers = (yarn_edges,), (yarns,), tuple(shadows), tuple(threads)
    return Picture(palette.paper, layers, (*_slubs(shape, palette, rng), *twists, *ornament))


def _sew_along(rings: Path, width: float, shows_twist: bool, palette: Palette) -> list[Shape]:
    """A running stitch round closed lines, in the same thread as the pattern."""
    threads: list[paths.Segment] = []
    twists: list[paths.Segment] = []
    for start, end in running_stitch(rings, _BINDING_STEP * width).tolist():
        length = abs(end - start)
        stitch = _Stitch((0, 0), (length, 0))
        degrees = math.degrees(cmath.phase(end - start))
        threads += paths.place(_outline(stitch, length, width), xy(start), 1, degrees)
        twists += paths.place(_twist(stitch, length, width), xy(start), 1, degrees)
    shapes = [Shape(tuple(threads), Paint(palette.ink))]
    if shows_twist:
        shapes.append(Shape(tuple(twists), _between_plies(palette.ink, width, palette)))
    return [shape for shape in shapes if shape.path]


def _binding(options: StitchOptions, context: DrawContext, weight: float) -> Sequence[Band]:
    """A tape of another cloth round the edge, which a running stitch holds down."""
    palette = context.palette
    thread = min(_thread_width(options, context.shape), 0.55 * weight)
    # It laps over any stitches that run along the cut.
    inner = -0.75 * _thread_width(options, context.shape)
    outer = max(inner + max(2.8 * weight, 4 * thread), thread)
    middle = (inner + outer) / 2
    shows_twist = _shows_cloth(options, palette)
    sew = partial(_sew_along, width=thread, shows_twist=shows_twist, palette=palette)
    seam = Band(palette.ink, middle - thread / 2, middle + thread / 2, draw=sew)
    if palette.has_one_ink:
        return Band(palette.paper, inner, 0), Band(palette.ink, inner - thread / 2, inner), seam
    shadow = Band(mix(palette.paper, BLACK, 0.35), inner - thread / 3, middle)
    return shadow, Band(mix(palette.paper, palette.second, 0.42), inner, outer), seam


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
    variety=Variety(variants=_VARIANTS, surroundings=_sides_left_unsewn),
    edge=Edge("cut", frame=_binding),
    corridor=lambda options, context: Corridor(width=0.34, bend=0.08, floor=context.palette.paper),
)
