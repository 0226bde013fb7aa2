"""Sashiko: running stitch on cloth. At one stitch from each tile's centre to the next, it is hitomezashi."""

from typing import Annotated

from pydantic import Field

from tileart.drawing.colours import BLACK, WHITE, Colour, contrast, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import SIDES
from tileart.model.tiles import Tile
from tileart.runtime.options import Share
from tileart.runtime.randomness import Rng
from tileart.styles.base import (
    PATHS,
    SQUARE_CELLS,
    Abilities,
    Corridor,
    DrawContext,
    Style,
    StyleDefaults,
    StyleOptions,
    Variety,
)
from tileart.styles.palettes import Palette

_FINE, _STOUT = (0.095, 0.07, 0.055, 0.045), (0.15, 0.1, 0.08, 0.065)
"""The thread's width for each number of stitches. Ornaments need the stouter."""
_YARNS = 8
"""The cloth's threads to a tile."""


class StitchOptions(StyleOptions):
    stitches: int = Field(2, ge=1, le=4, description="Stitches from one tile's centre to the next, from 1 to 4.")
    width: Annotated[Share, Field(ge=0.03, le=0.2)] | None = Field(
        None, description="The thread's width as a share of the tile, from 0.03 to 0.2. It thins to fit short stitches."
    )
    ornaments: bool = Field(False, description="Add a cross where there is no path, and a knot where one ends.")
    cloth: bool | None = Field(
        None, description="Show the cloth's weave and the thread's twist. On unless the background is white."
    )


def _width(options: StitchOptions) -> float:
    return min(options.width or (_STOUT if options.ornaments else _FINE)[options.stitches - 1], 0.32 / options.stitches)


def _between(rng: Rng, low: float, high: float) -> float:
    return low + (high - low) * rng.below(1001) / 1000


def _half_stitch(middle: float, tip: Point, width: float) -> Path:
    """From its full width at `middle`, tapering down the tile to where it enters the cloth."""
    (x, y), half = tip, width / 2
    way = 1 if y > middle else -1
    taper = min(abs(y - middle), width * 1.7)
    shoulder, handle, neck = y - way * taper, y - way * taper * 0.35, half * 0.65
    return (
        *paths.polyline((0.5 - half, middle), (0.5 - half, shoulder)),
        ("C", ((0.5 - half, handle), (x - neck, y), tip)),
        ("C", ((x + neck, y), (0.5 + half, handle), (0.5 + half, shoulder))),
        ("L", ((0.5 + half, middle),)),
    )


def _stitch(start: Point | None, end: Point, width: float) -> Path:
    """A stitch down the tile. One with no start comes in over the north edge."""
    if start is None:
        return paths.clockwise((*_half_stitch(0, end, width), paths.CLOSE))
    middle = (start[1] + end[1]) / 2
    back = paths.mapped(_half_stitch(middle, (1 - start[0], start[1]), width), lambda p: (1 - p[0], p[1]))
    return paths.clockwise((*paths.joined(_half_stitch(middle, end, width), back), paths.CLOSE))


def _runs(options: StitchOptions, rng: Rng, short: float) -> list[tuple[Point | None, Point]]:
    """The ends of the stitches from the north edge to the centre, each a little off, as by hand."""
    pitch, width = 1 / options.stitches, _width(options)
    gap = max(width * 0.5, pitch * (0.07 if options.stitches == 1 else 0.15))

    def near(y: float) -> Point:
        return 0.5 + _between(rng, -0.1, 0.1) * width, y + _between(rng, -0.16, 0.16) * gap

    runs: list[tuple[Point | None, Point]] = []
    for n in range((options.stitches + 1) // 2):
        start, end = 0.5 - (n + 1) * pitch + gap, 0.5 - n * pitch - gap
        runs.append((near(start) if start > 0 else None, near(end - (0 if n else short * pitch))))
    return runs


def _twist(start: Point | None, end: Point, width: float) -> Path:
    """The slanting lines between the thread's plies."""
    first, last, step = start[1] + width * 0.9 if start else width * 0.45, end[1] - width * 0.7, width * 0.9
    across, along = width * 0.34, width * 0.33
    heights = (first + n * step for n in range(int((last - first) / step + 1)))
    return tuple(s for y in heights for s in paths.polyline((0.5 - across, y + along), (0.5 + across, y - along)))


def _yarn(palette: Palette, share: float) -> Colour:
    """A tone of the cloth. It owes nothing to the thread, whose colour may change from tile to tile."""
    return mix(palette.paper, max(BLACK, WHITE, key=lambda colour: contrast(colour, palette.paper)), share)


def _weave(palette: Palette) -> tuple[Shape, ...]:
    places = [(n + 0.5) / _YARNS for n in range(_YARNS)]
    warp = tuple(segment for x in places for segment in paths.polyline((x, 0), (x, 1)))
    return (Shape(warp + paths.turned(warp, 1), Paint(_yarn(palette, 0.05), 0.4 / _YARNS)),)


def _slubs(palette: Palette, rng: Rng) -> list[Shape]:
    """Thick places in the cloth's yarn that took less dye. They keep to the corners, clear of the stitches."""
    slubs = []
    for corner in SIDES:
        y, x = (rng.below(3) + 0.5) / _YARNS, _between(rng, 0.04, 0.16)
        line = paths.polyline((x, y), (x + _between(rng, 0.06, 0.19), y))
        paint = Paint(_yarn(palette, rng.choice((0.07, 0.09, 0.13))), 0.03, "round")
        slubs.append(Shape(paths.turned(line, corner), paint))
    return slubs


def _ornament(sides: int, width: float, palette: Palette) -> list[Shape]:
    """A cross stitch where there is no path, and a French knot where one ends."""
    if not sides:
        bar = paths.placed(_stitch((0.5, 0.3), (0.5, 0.7), min(width, 0.09)), (-0.5, -0.5))
        return [Shape(paths.placed(bar, (0.5, 0.5), 1, degrees), Paint(palette.accent)) for degrees in (45, 135)]
    if sides.bit_count() == 1:
        return [Shape(paths.circle((0.5, 0.5), width * 0.8), Paint(palette.accent))]
    return []


def _thread(context: DrawContext, side: int) -> Paint:
    """The paint of the stitches that leave by this side. A bridge's decks take its sides by turns."""
    return Paint(context.for_strand(side % 2).palette.ink)


def draw(tile: Tile, options: StitchOptions, context: DrawContext) -> Picture:
    sides, palette, width = tile.path_sides(), context.palette, _width(options)
    rng, bridge = Rng(context.cell.variant * 16 + sides), context.cell.bridge
    cloth = palette.paper != WHITE if options.cloth is None else options.cloth
    ply = Paint(mix(palette.ink, palette.paper, 0.28), width * 0.11, "round")
    shade = Paint(mix(palette.paper, BLACK, 0.3))
    shadows, threads, twists = [], [], []
    for side in (side for side in SIDES if sides >> side & 1):
        for start, end in _runs(options, rng, 0.14 if bridge and side % 2 else 0):
            threads.append(Shape(paths.turned(_stitch(start, end, width), side), _thread(context, side)))
            sunk = start and (start[0], start[1] - width * 0.15), (end[0], end[1] + width * 0.15)
            shadows.append(Shape(paths.turned(_stitch(*sunk, width * 1.3), side), shade))
            if twist := _twist(start, end, width):
                twists.append(Shape(paths.turned(twist, side), ply))
    if bridge:
        reach = 0.5 / options.stitches
        threads.append(Shape(paths.polyline((0.5, 0.51 - reach), (0.5, 0.49 + reach)), Paint(palette.ink, width)))
    ornament = _ornament(sides, width, palette) if options.ornaments else []
    if not cloth:
        return Picture(palette.paper, (tuple(threads),), tuple(ornament))
    layers = _weave(palette), tuple(shadows), tuple(threads)
    return Picture(palette.paper, layers, (*_slubs(palette, rng), *twists, *ornament))


STYLE = Style(
    "Sashiko running stitch on cloth",
    StitchOptions,
    draw,
    PATHS,
    StyleDefaults("indigo", tiles_per_page=900),
    abilities=Abilities(bridges=True, cells=SQUARE_CELLS),
    variety=Variety(variants=6),
    corridor=lambda options, context: Corridor(width=0.34, bend=0.08, floor=context.palette.paper),
)
