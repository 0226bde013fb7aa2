"""Ribbons of parallel lines, which part at forks and turn back on themselves at dead ends.

Lines come in pairs, one on each side of a ribbon's middle, and both halves are alike so that tiles meet however they
are turned. In a cell, each line follows the rims at its own offset. Truchet tiles are drawn by `fans.py`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from tileart.drawing.colours import Colour, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Ints, Points, as_points
from tileart.geometry.lattices import LATTICES
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, HEXAGON, SQUARE, CellShape, xy
from tileart.model.situation import Situation
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import PATHS_OF_A_BRIDGE, Tiling
from tileart.model.usual_layouts import Asked, UsualLayout
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.feedback import warn
from tileart.runtime.options import Share
from tileart.styles import fans
from tileart.styles.alternation import bridges_out_of_turn
from tileart.styles.base import (
    COLOURINGS,
    PATHS,
    Abilities,
    Corridor,
    DrawContext,
    Edge,
    Inking,
    Needs,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    Variety,
    WholeDrawing,
)
from tileart.styles.bridges import Bridge, bridge_on, cut_line, distances_to
from tileart.styles.courses import (
    BEND,
    Layers,
    course,
    draw_separate_paths,
    lines_above,
    open_sides,
    rims,
    room_in,
    separate_paths,
    tip,
    way_to_tip,
    web,
)
from tileart.styles.palettes import PALETTES, Palette
from tileart.styles.pipes import closest_links

_USUAL_LINES = 6
_INKED = 0.74
"""A line's share of the distance from one line to the next."""
_INKED_AT_MOST = 0.9
"""The same for a line that swells."""
_INKED_IN_A_FAN = 0.85
"""The same in a fan, as a share of the `width` option."""
_MOST_FOR_LINKS = 0.88
"""Ribbons that share a tile take at most this share of the distance between them."""
_LINKED = 0.56
"""Ribbons that share a tile without meeting are narrower by this much."""
_WOVEN_ASKEW = 0.87
"""So are those that may cross at a slant, since the gap beside a bridge must end within its cell."""
_CLEARANCE = 0.035
"""The gap on each side of a ribbon that passes over another."""
_SKELETON_CLEARANCE = 0.08
"""The same for lines that swell, from the middle of the outermost."""
_TINTS = (0, 0.25, 0.62, 0.48)
"""How far a colouring's colour fades for each place in the palette, so that lines are paler towards the middle."""


class RibbonsOptions(StyleOptions):
    """The settings for ribbons."""

    lines: int | None = Field(
        None, ge=2, le=16, description="How many lines lie side by side. Default: 6, or enough for all of your colours."
    )
    width: Annotated[Share, Field(ge=0.2, le=0.9)] = Field(
        0.78, description="The ribbon's width as a share of the tile, from 0.2 to 0.9."
    )
    overpasses: bool = Field(False, description="Where four paths meet, lay one ribbon over the other.")


class _LinePair(NamedTuple):
    """Two of a ribbon's lines, or its middle one if the offset is 0."""

    offset: float
    """How far each lies from the ribbon's middle."""
    paint: Paint


def _inks(context: DrawContext) -> list[Colour]:
    """The lines' colours, from the outside in."""
    palette = context.palette
    order = (1,) if context.medium.is_for_pencil else (1, 2, 4, 3, *range(5, len(palette.colours)))
    colours = [palette.colours[place] for place in order if place < len(palette.colours)]
    return [colour for colour in colours if colour != palette.paper] or [palette.ink]


def _fit_lines_to_palette(options: RibbonsOptions, tileset: TileSet, context: DrawContext) -> RibbonsOptions:
    """The options with enough lines for all of a user's colours, each of which takes a pair."""
    if context.palette in PALETTES.values():
        return options
    inks = len(_inks(context))
    enough = 2 * inks - 1
    if options.lines and options.lines < enough:
        shown = (options.lines + 1) // 2
        warn(f"{options.lines} lines show only {shown} of the palette's {inks} inks; `lines: {enough}` would show all")
    if options.lines or enough <= _USUAL_LINES:
        return options
    # The count is filled in without marking it as given, since tones are measured with the first default.
    return RibbonsOptions.model_construct(options.model_fields_set, **{**dict(options), "lines": enough})


def _with_fading_inks(context: DrawContext, colour: Colour) -> DrawContext:
    """The context in which the outer lines have this colour, and they fade towards the middle."""
    paper = context.palette.paper
    colours = (paper, *(mix(colour, paper, share) for share in _TINTS))
    return replace(context, palette=Palette(colours[: len(context.palette.colours)]))


def _width(options: RibbonsOptions, context: DrawContext, has_links: bool) -> float:
    width = options.width * room_in(context.shape)
    if has_links:
        return min(width * _LINKED, _MOST_FOR_LINKS * closest_links(context.shape))
    return width * _WOVEN_ASKEW if context.cell.is_in_weave and context.shape != SQUARE else width


def _line_pairs(options: RibbonsOptions, context: DrawContext, has_links: bool = False) -> list[_LinePair]:
    """A ribbon's lines, from the outside in."""
    width = _width(options, context, has_links)
    count = options.lines or _USUAL_LINES
    pairs = (count + 1) // 2
    pitch = width / (count - 1 + _INKED)
    inks = _inks(context)
    if context.medium.is_for_pencil:
        # At most two fine lines are drawn on each side, at the ribbon's rim.
        fine = min(pitch / 2, width / 16)
        offsets = [width / 2 - 0.5 * fine, width / 2 - 2.3 * fine]
        return [_LinePair(offset, Paint(inks[0], fine)) for offset in offsets[:pairs]]
    return [
        _LinePair(pitch * ((count - 1) / 2 - number), Paint(inks[number % len(inks)], pitch * _INKED, is_line=True))
        for number in range(pairs)
    ]


def _draw_ribbon(shape: CellShape, sides: Sequence[int], line_pairs: list[_LinePair]) -> tuple[Shape, ...]:
    """One ribbon that joins all these sides."""
    shapes: list[Shape] = []
    for offset, paint in line_pairs:
        if offset:
            shapes += (Shape(line, paint) for line in rims(shape, sides, offset))
        else:
            shapes += _draw_middle_line(shape, sides, paint)
    return tuple(shapes)


def _draw_middle_line(shape: CellShape, sides: Sequence[int], paint: Paint) -> list[Shape]:
    """The line that has no pair. It has a round end at a dead end, and swells to fill a fork."""
    fill = replace(paint, width=0)
    if len(sides) == 1:
        end = paths.circle(xy(tip(shape, sides[0])), paint.width / 2)
        return [Shape(way_to_tip(shape, sides[0]), paint), Shape(end, fill)]
    if len(sides) == 2:
        return [Shape(course(shape, *sides), paint)]
    return [*(Shape(line, paint) for line in rims(shape, sides)), Shape(web(shape, sides), fill)]


def _eye(shape: CellShape, sides: Sequence[int], innermost: _LinePair, colour: Colour) -> tuple[Shape, ...]:
    """A dot in the opening where a fork's lines part, if there is room for one."""
    if not innermost.offset or len(sides) < 3:
        return ()
    centre, web_radius = _largest_circle(web(shape, sides))
    line_width = innermost.paint.width
    gap = line_width / _INKED - line_width
    radius = web_radius + innermost.offset - line_width / 2 - gap
    return (Shape(paths.circle(xy(centre), radius), Paint(colour)),) if radius > line_width / 3 else ()


@lru_cache(maxsize=1024)
def _largest_circle(outline: Path) -> tuple[complex, float]:
    """The centre and radius of the largest circle within a simple outline.

    The best of a grid of centres is found, and then the best of a finer grid about that, and so on. Where a symmetric
    outline has room for two circles alike, it gives the one halfway between them, which is symmetric too.
    """
    corners = as_points(np.array(paths.flatten(outline, 1e-4)))
    polygon = paths.polygon(*map(xy, corners.tolist()))

    def radii_at(centres: Points) -> NDArray[np.float64]:
        to_corners = corners - centres[:, None]
        winding = np.angle(np.roll(to_corners, -1, axis=1) * to_corners.conj()).sum(axis=1)
        return np.where(np.abs(winding) > np.pi, distances_to(centres, polygon), 0)

    unit_grid = np.add.outer(np.linspace(-1, 1, 11), 1j * np.linspace(-1, 1, 11)).ravel()
    best = complex(corners.mean())
    for reach in 0.3 / 4 ** np.arange(5):
        centres = best + reach * unit_grid
        best = complex(centres[radii_at(centres).argmax()])

    # A twin would be its image in a mirror through the tile's centre, or after a half turn about it.
    mirrors = np.exp(2j * np.pi * np.arange(12) / 12)
    images = CENTRE + np.append(mirrors * (best - CENTRE).conjugate(), CENTRE - best)
    candidates = np.append(images, best)
    radii = radii_at(candidates)
    twins = candidates[np.abs(radii - radii[-1]) < 3e-4]
    centre = np.unique(twins.round(3)).mean(keepdims=True) if len(twins) > 1 else twins
    return complex(centre[0]), float(radii_at(centre)[0])


def _draw_skeleton(tile: Tile, options: RibbonsOptions, context: DrawContext) -> Picture:
    """The middle of each line, which may swell until it nearly touches the next."""
    shape = context.shape
    shapes = []
    strands: Sequence[tuple[Sequence[int], DrawContext]] = separate_paths(tile, context)
    for height, (sides, strand) in enumerate(strands or [(open_sides(tile, shape), context)]):
        line_pairs = _line_pairs(options, strand, bool(tile.links))
        higher = [(first, last) for (first, last), _ in strands[height + 1 :]]
        above = lines_above(shape, (sides[0], sides[1]), higher) if higher else ()
        gap = line_pairs[0].offset + _SKELETON_CLEARANCE * room_in(shape)
        for offset, paint in line_pairs:
            widest = Paint(paint.colour, paint.width * _INKED_AT_MOST / _INKED, "round")
            for line in rims(shape, sides, offset, run_on=False):
                shapes.append(Shape(cut_line(line, 0, above, gap) if above else line, widest))
    return Picture(context.palette.paper, (tuple(shapes),))


def _swapped_bridges(tiling: Tiling, options: RibbonsOptions) -> Ints | None:
    """1 for each bridge whose decks change places, so that loops go over and under by turns."""
    return bridges_out_of_turn(tiling).astype(np.int8) if tiling.weave else None


def _with_decks_swapped(context: DrawContext) -> DrawContext:
    assert context.cell.bridge
    upper, lower = context.cell.bridge
    cell = replace(context.cell, bridge=Bridge(upper=lower, lower=upper))
    return replace(context, cell=cell, strands=context.strands[::-1])


def _is_truchet(tile: Tile) -> bool:
    return len(tile.edges[0]) > 1


def _fan_colours(options: RibbonsOptions, context: DrawContext) -> list[Colour]:
    """The colours of the lines across the smallest Truchet tile, which read the same from either end."""
    inks = _inks(context)
    count = options.lines or _USUAL_LINES
    return [inks[min(number, count - 1 - number) % len(inks)] for number in range(count)]


def _draw_whole(
    tiling: Tiling, options: RibbonsOptions, context_at: Callable[[Cell], DrawContext]
) -> list[Layers] | None:
    """The fans of a layout of Truchet tiles, as if it were one cell with one layer. None for path tiles."""
    if not _is_truchet(tiling.tileset.tiles[0]):
        return None

    def colours_at(cell: Cell) -> list[Colour]:
        return _fan_colours(options, context_at(cell))

    return [[fans.draw_whole(tiling, options.lines or _USUAL_LINES, colours_at, options.width * _INKED_IN_A_FAN)]]


def draw(tile: Tile, options: RibbonsOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    if _is_truchet(tile):
        return fans.draw(tile, _fan_colours(options, context), options.width * _INKED_IN_A_FAN, context)

    shape = context.shape
    sides = open_sides(tile, shape)
    has_links = bool(tile.links)
    if options.overpasses and not has_links and not context.cell.bridge and sides == open_sides(tile):
        context = replace(context, cell=replace(context.cell, bridge=bridge_on(tile)))
    if context.cell.surroundings:
        context = _with_decks_swapped(context)
    if context.medium.is_skeleton:
        return _draw_skeleton(tile, options, context)

    def draw_strand(first: int, last: int, strand: DrawContext) -> Layers:
        return [_draw_ribbon(shape, [first, last], _line_pairs(options, strand, has_links))]

    if has_links or context.cell.bridge:
        return draw_separate_paths(tile, context, _width(options, context, has_links) / 2 + _CLEARANCE, draw_strand)
    if not sides:
        return Picture(context.palette.paper)
    line_pairs = _line_pairs(options, context)
    inks = _inks(context)
    next_ink = inks[len(line_pairs) % len(inks)]
    eye = () if context.medium.is_for_pencil else _eye(shape, sides, line_pairs[-1], next_ink)
    return Picture(context.palette.paper, (_draw_ribbon(shape, sides, line_pairs),), eye)


def _corridor(options: RibbonsOptions, context: DrawContext) -> Corridor:
    innermost = _line_pairs(options, context)[-1]
    paper = context.palette.paper
    if context.medium.is_for_pencil:
        return Corridor(2 * innermost.offset - innermost.paint.width, BEND, paper)
    # On lines of one colour, a route in the background's colour would look like a gap.
    floor = innermost.paint.colour if len(set(_inks(context))) > 1 else paper
    return Corridor(0.4 * _width(options, context, has_links=False), BEND, floor)


def _has_crossroads(tileset: TileSet) -> bool:
    """Whether four paths could meet in one of its tiles."""
    return tileset.has_meeting_paths and LATTICES[tileset.lattice].sides >= PATHS_OF_A_BRIDGE


_CONDITIONS: Sequence[Condition[[RibbonsOptions, Situation]]] = (
    unused(
        "style.overpasses",
        when=lambda ribbons, situation: not _has_crossroads(situation.tiles),
        because="none of these tiles has four paths that meet",
    ),
    unused(
        "style.overpasses",
        when=lambda ribbons, situation: situation.weaves,
        because="in a weave, every crossing is an overpass already",
    ),
    unused(
        "style.overpasses",
        when=lambda ribbons, situation: situation.is_maze,
        because="they would cut a maze's crossroads; `generator.weave` makes true bridges",
    ),
    unused(
        "style.lines",
        when=lambda ribbons, situation: situation.is_for_pencil,
        because="a ribbon to draw in has at most two lines on each side",
        only=lambda lines: lines > 2,
    ),
)


def _needs_bending(tiling: Tiling, options: RibbonsOptions) -> bool:
    """Woven loops are left straight. Their round ends make a scalloped edge, which bending would only make wobble."""
    return not tiling.weave or bool(tiling.maze)


def _usual_layouts(asked: Asked) -> Iterator[UsualLayout]:
    """Loops, which are symmetric if they cross, since they would otherwise look tangled."""
    lattice = asked.lattice
    if asked.shape in ("circle", "ring") and not (asked.names_cells or asked.has_size):
        yield UsualLayout("loops", {"symmetry": "all"}, lattice="round")
    if lattice.sides >= PATHS_OF_A_BRIDGE:
        is_a_medallion = (lattice.is_radial or lattice.tile_shape == HEXAGON) and not asked.has_mask
        for symmetry in ("all",) if is_a_medallion else ("both", "left-right"):
            yield UsualLayout("loops", {"symmetry": symmetry})
    yield UsualLayout("loops")
    yield UsualLayout("random")


STYLE = Style(
    "Ribbons of parallel lines",
    RibbonsOptions,
    draw,
    Needs(lambda tileset: tileset.has_paths or tileset.scales_freely, f"{PATHS.words}, or Truchet tiles"),
    StyleDefaults("afterglow", tiles_per_page=200, layouts=_usual_layouts, title=TitleType("bold")),
    Abilities(bridges=True, links=True, scales=True, swelling=True),
    Variety(surroundings=_swapped_bridges),
    inking=Inking(COLOURINGS, tint=_with_fading_inks),
    whole=WholeDrawing(cells=_draw_whole),
    corridor=_corridor,
    prepare=_fit_lines_to_palette,
    own_conditions=_CONDITIONS,
    edge=Edge("bent", keeps_widths=False, needs_bending=_needs_bending),
)
