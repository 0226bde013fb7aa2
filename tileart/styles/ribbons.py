"""Ribbons of parallel lines, which part at forks and turn back on themselves at dead ends."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tileart.drawing.colours import Colour, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.lattices import LATTICES
from tileart.geometry.paths import Path
from tileart.geometry.shapes import SQUARE, CellShape, xy
from tileart.model.situation import Situation
from tileart.model.tiles import Tile, TileSet
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.feedback import warn
from tileart.runtime.options import Share
from tileart.styles import fans
from tileart.styles.base import COLOURINGS, PATHS, Corridor, DrawContext, Needs, Style, StyleOptions
from tileart.styles.courses import (
    BEND,
    Strokes,
    course,
    largest_circle,
    neighbouring,
    open_sides,
    room_in,
    tip,
    web,
    woven,
)
from tileart.styles.palettes import PALETTES, Palette

_LINES = 6
_INKED = 0.74
"""A line's share of the distance from one line to the next."""
_LINKED = 0.56
"""Ribbons that share a tile without meeting are narrower by this much."""
Line = tuple[float, Paint]
"""How far a pair of lines lies from the ribbon's middle, and its paint."""


class RibbonsOptions(StyleOptions):
    lines: int | None = Field(
        None, ge=2, le=16, description="How many lines lie side by side. Default: 6, or enough for all of your colours."
    )
    width: Annotated[Share, Field(ge=0.2, le=0.9)] = Field(
        0.78, description="The ribbon's width as a share of the tile, from 0.2 to 0.9."
    )
    overpasses: bool = Field(False, description="Where four paths meet, lay one ribbon over the other.")


def _colours(context: DrawContext) -> list[Colour]:
    palette = context.palette
    order = (1, 2, 4, 3, *range(5, len(palette.colours))) if not context.pencil else (1,)
    found = [palette.colours[place] for place in order if place < len(palette.colours)]
    return [colour for colour in found if colour != palette.paper] or [palette.ink]


def _prepared(options: RibbonsOptions, tileset: TileSet, context: DrawContext) -> RibbonsOptions:
    """The two halves of a ribbon mirror each other, so each of a user's colours takes two lines."""
    inks, is_own = len(_colours(context)), context.palette not in PALETTES.values()
    if is_own and options.lines and inks > (most := (options.lines + 1) // 2):
        warn(
            f"{options.lines} lines show only {most} of the palette's {inks} inks; `lines: {2 * inks - 1}` would "
            f"show all"
        )
    is_short = is_own and not options.lines and inks > _LINES // 2
    # The count is filled in without marking it as given, since tones are measured with the first default.
    return (
        RibbonsOptions.model_construct(options.model_fields_set, **{**dict(options), "lines": 2 * inks - 1})
        if is_short
        else options
    )


def _tinted(context: DrawContext, colour: Colour) -> DrawContext:
    """A colouring gives the outer lines its colour, and they fade towards the middle."""
    paper = context.palette.paper
    tints = (mix(colour, paper, share) for share in (0, 0.25, 0.62, 0.48))
    return replace(context, palette=Palette((paper, *tints)[: len(context.palette.colours)]))


def _lines(options: RibbonsOptions, context: DrawContext, share: float = 1) -> list[Line]:
    """From the outside in. Both halves of a ribbon are alike, so that tiles meet however they are turned."""
    width = options.width * room_in(context.shape) * share
    count = options.lines or _LINES
    pitch, colours = width / (count - 1 + _INKED), _colours(context)
    offsets = [pitch * ((count - 1) / 2 - n) for n in range((count + 1) // 2)]
    if context.pencil:
        # Fine lines, drawn up to the ribbon's rim.
        fine = min(pitch / 2, width / 16)
        return [(width / 2 - fine * (0.5 + 1.8 * n), Paint(colours[0], fine)) for n in range(len(offsets[:2]))]
    return [
        (offset, Paint(colours[n % len(colours)], pitch * _INKED, is_line=True)) for n, offset in enumerate(offsets)
    ]


def _joined(shape: CellShape, ends: list[int], line: Line) -> list[Shape]:
    offset, paint = line
    if offset:
        return [Shape(course(shape, side, after, offset), paint) for side, after in neighbouring(ends)]
    if len(ends) == 1:
        return [
            Shape(course(shape, ends[0], ends[0])[:2], paint),
            Shape(paths.circle(xy(tip(shape, ends[0])), paint.width / 2), replace(paint, width=0)),
        ]
    if len(ends) == 2:
        return [Shape(course(shape, *ends), paint)]
    # The middle line swells to fill the fork.
    return [
        *(Shape(course(shape, *pair), paint) for pair in neighbouring(ends)),
        Shape(web(shape, ends), replace(paint, width=0)),
    ]


def _overpass(line: Line, stub: float) -> list[Shape]:
    offset, paint = line
    path: Path = ()
    for at in sorted({0.5 - offset, 0.5 + offset}):
        path += paths.polyline((at, 0), (at, 1))
        path += paths.polyline((0, at), (stub, at)) + paths.polyline((1, at), (1 - stub, at))
    return [Shape(path, paint)]


def _eye(shape: CellShape, ends: list[int], lines: list[Line], colour: Colour) -> tuple[Shape, ...]:
    """A dot in the opening where the lines part."""
    offset, paint = lines[-1]
    if not offset or len(ends) < 3:
        return ()
    centre, room = largest_circle(web(shape, ends))
    radius = room + offset - paint.width / 2 - paint.width * (1 / _INKED - 1)
    return (Shape(paths.circle(xy(centre), radius), Paint(colour)),) if radius > paint.width / 3 else ()


def _skeleton(tile: Tile, lines: list[Line], overpasses: bool, context: DrawContext) -> Picture:
    """Each line may swell until it touches the next."""
    shapes, ends = [], open_sides(tile)
    for offset, paint in lines:
        wide = Paint(paint.colour, paint.width / _INKED, "round")
        if len(ends) == 4 and (context.bridges or overpasses):
            shapes += _overpass((offset, wide), max(0.42 - lines[0][0], 0.01))
        else:
            pairs = [pair for link in tile.links for pair in (link, link[::-1])] or neighbouring(ends)
            shapes += [Shape(course(context.shape, *pair, offset, run_on=False), wide) for pair in pairs]
    return Picture(context.palette.paper, (tuple(shapes),))


def draw(tile: Tile, options: RibbonsOptions, context: DrawContext) -> Picture:
    if len(tile.edges[0]) > 1:
        count, colours = options.lines or _LINES, _colours(context)
        return fans.draw(
            tile, [colours[min(n, count - 1 - n) % len(colours)] for n in range(count)], options.width * 0.85, context
        )
    if context.skeleton:
        return _skeleton(tile, _lines(options, context, _LINKED if tile.links else 1), options.overpasses, context)
    shape, ends, lines, paper = context.shape, open_sides(tile), _lines(options, context), context.palette.paper

    def ribbon(first: int, last: int, own: DrawContext) -> Strokes:
        return [tuple(one for line in _lines(options, own, _LINKED) for one in _joined(shape, [first, last], line))]

    if tile.links:
        return woven(tile, context, options.width * room_in(shape) * _LINKED, ribbon)
    if not ends:
        return Picture(paper)
    if shape == SQUARE and len(ends) == 4 and (context.bridges or options.overpasses):
        stub = 0.5 - options.width / 2 - 0.035
        return Picture(paper, (tuple(one for line in lines for one in _overpass(line, stub)),))
    colours = _colours(context)
    eye = () if context.pencil else _eye(shape, ends, lines, colours[len(lines) % len(colours)])
    return Picture(paper, (tuple(one for line in lines for one in _joined(shape, ends, line)),), eye)


def _corridor(options: RibbonsOptions, context: DrawContext) -> Corridor:
    offset, paint = _lines(options, context)[-1]
    if context.pencil:
        return Corridor(2 * offset - paint.width, BEND, context.palette.paper)
    # On lines of one colour, a route in the background's colour would look like a gap.
    return Corridor(
        options.width * 0.4 * room_in(context.shape),
        BEND,
        paint.colour if len(set(_colours(context))) > 1 else context.palette.paper,
    )


_CONDITIONS: Sequence[Condition[[RibbonsOptions, Situation]]] = (
    unused(
        "style.overpasses",
        when=lambda ribbons, situation: situation.lattice != "square" or not situation.tiles.has_paths,
        because="only square path tiles have four paths that cross",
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
STYLE = Style(
    "Ribbons of parallel lines",
    RibbonsOptions,
    draw,
    Needs(lambda tileset: tileset.has_paths or tileset.scales_freely, f"{PATHS.words}, or Truchet tiles"),
    palette="bauhaus",
    tiles_per_page=200,
    corridor=_corridor,
    bridges=True,
    lattices=(*LATTICES,),
    draws_links=True,
    own_conditions=_CONDITIONS,
    tinted=_tinted,
    colourings=COLOURINGS,
    swells=True,
    draws_scales=True,
    prepared=_prepared,
)
