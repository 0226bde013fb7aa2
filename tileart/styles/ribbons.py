"""Ribbons of parallel lines, which part at forks and turn back on themselves at dead ends."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tileart.colours import Colour, mix
from tileart.drawing import paths
from tileart.drawing.model import Paint, Picture, Shape
from tileart.drawing.paths import Path
from tileart.grid import SIDES
from tileart.options import Share
from tileart.styles.base import PATHS, Brief, Corridor, Style, StyleOptions
from tileart.styles.palettes import Palette
from tileart.styles.pipes import BEND, CENTRE, centre_line
from tileart.tiles import Tile
from tileart.tiling import CROSSING

_INKED = 0.74
"""A line's share of the distance from one line to the next."""
Line = tuple[float, Paint]
"""How far a pair of lines lies from the ribbon's middle, and its paint."""


class RibbonsOptions(StyleOptions):
    lines: int = Field(6, ge=2, le=16, description="How many lines lie side by side in a ribbon, from 2 to 16.")
    width: Annotated[Share, Field(ge=0.2, le=0.9)] = Field(
        0.78, description="The ribbon's width as a share of the tile, from 0.2 to 0.9."
    )
    overpasses: bool = Field(False, description="Where four paths meet, lay one ribbon over the other.")


def _colours(brief: Brief) -> list[Colour]:
    palette = brief.palette
    order = (1, 2, 4, 3) if not brief.pencil else (1,)
    found = [palette.colours[place] for place in order if place < len(palette.colours)]
    return [colour for colour in found if colour != palette.paper] or [palette.ink]


def _tinted(brief: Brief, colour: Colour) -> Brief:
    """A colouring gives the outer lines its colour, and they fade towards the middle."""
    paper = brief.palette.paper
    tints = (mix(colour, paper, share) for share in (0, 0.25, 0.62, 0.48))
    return replace(brief, palette=Palette((paper, *tints)[: len(brief.palette.colours)]))


def _lines(options: RibbonsOptions, brief: Brief) -> list[Line]:
    """From the outside in. Both halves of a ribbon are alike, so that tiles meet however they are turned."""
    pitch, colours = options.width / (options.lines - 1 + _INKED), _colours(brief)
    offsets = [pitch * ((options.lines - 1) / 2 - n) for n in range((options.lines + 1) // 2)]
    if brief.pencil:
        # Fine lines, drawn up to the ribbon's rim.
        fine = min(pitch / 2, options.width / 16)
        return [(options.width / 2 - fine * (0.5 + 1.8 * n), Paint(colours[0], fine)) for n in range(len(offsets[:2]))]
    return [(offset, Paint(colours[n % len(colours)], pitch * _INKED)) for n, offset in enumerate(offsets)]


def _onward(quarters: int, offset: float) -> Path:
    """A line from the east half of the north side to the path that is so many quarter turns clockwise."""
    start = paths.polyline((0.5 + offset, 0))
    if quarters == 2:
        return paths.polyline((0.5 + offset, 0), (0.5 + offset, 1))
    if quarters == 1:
        curve, end = paths.arc((0.5 + BEND, 0.5 - BEND), BEND - offset, 180, 90), (1.0, 0.5 - offset)
    elif quarters == 3:
        curve, end = paths.arc((0.5 - BEND, 0.5 - BEND), BEND + offset, 0, 90), (0.0, 0.5 + offset)
    else:
        curve, end = paths.arc(CENTRE, offset, 0, 180), (0.5 - offset, 0.0)
    return paths.joined(start, curve, paths.polyline(end))


def _joined(sides: int, line: Line) -> list[Shape]:
    offset, paint = line
    ends = [side for side in SIDES if sides >> side & 1]
    if offset:
        pairs = zip(ends, ends[1:] + ends[:1], strict=True)
        return [Shape(paths.turned(_onward((after - side) % 4, offset), side), paint) for side, after in pairs]
    if len(ends) == 1:
        return [Shape(centre_line(sides), paint), Shape(paths.circle(CENTRE, paint.width / 2), Paint(paint.colour))]
    if len(ends) == 2:
        return [Shape(centre_line(sides), paint)]
    # The middle line swells to fill the fork.
    rims = [shape.path for shape in _joined(sides, (1e-9, paint))]
    web = (*paths.joined(*rims), paths.CLOSE)
    return [*(Shape(rim, paint) for rim in rims), Shape(web, Paint(paint.colour))]


def _overpass(line: Line, stub: float) -> list[Shape]:
    offset, paint = line
    path: Path = ()
    for at in sorted({0.5 - offset, 0.5 + offset}):
        path += paths.polyline((at, 0), (at, 1))
        path += paths.polyline((0, at), (stub, at)) + paths.polyline((1, at), (1 - stub, at))
    return [Shape(path, paint)]


def _eye(sides: int, lines: list[Line], colour: Colour) -> tuple[Shape, ...]:
    """A dot in the opening where the lines part."""
    offset, paint = lines[-1]
    if not offset or sides.bit_count() < 3:
        return ()
    gap = paint.width * (1 / _INKED - 1)
    # The largest circle between the middles of the ribbons, which each line then widens by its offset.
    room = BEND * (2**0.5 - 1) if sides == CROSSING else BEND / 4
    centre = CENTRE if sides == CROSSING else (0.5, 0.5 + room)
    closed = next((side for side in SIDES if not sides >> side & 1), 0)
    dot = paths.circle(centre, room + offset - paint.width / 2 - gap)
    return (Shape(paths.turned(dot, closed), Paint(colour)),)


def draw(tile: Tile, options: RibbonsOptions, brief: Brief) -> Picture:
    sides, lines, paper = tile.path_sides(), _lines(options, brief), brief.palette.paper
    if not sides:
        return Picture(paper)
    if sides == CROSSING and (brief.bridges or options.overpasses):
        stub = 0.5 - options.width / 2 - 0.035
        return Picture(paper, (tuple(shape for line in lines for shape in _overpass(line, stub)),))
    colours = _colours(brief)
    eye = () if brief.pencil else _eye(sides, lines, colours[len(lines) % len(colours)])
    return Picture(paper, (tuple(shape for line in lines for shape in _joined(sides, line)),), eye)


def _corridor(options: RibbonsOptions, brief: Brief) -> Corridor:
    offset, paint = _lines(options, brief)[-1]
    if brief.pencil:
        return Corridor(2 * offset - paint.width, BEND, brief.palette.paper)
    # On lines of one colour, a route in the background's colour would look like a gap.
    return Corridor(options.width * 0.4, BEND, paint.colour if len(set(_colours(brief))) > 1 else brief.palette.paper)


STYLE = Style(
    "Ribbons of parallel lines",
    RibbonsOptions,
    draw,
    PATHS,
    palette="bauhaus",
    tiles_per_page=200,
    corridor=_corridor,
    bridges=True,
    tinted=_tinted,
)
