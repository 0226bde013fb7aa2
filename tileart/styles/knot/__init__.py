"""Celtic knotwork: each path is a plait whose strands go over and under by turns."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from tileart.colours import Colour, mix
from tileart.drawing import paths
from tileart.drawing.model import Paint, Picture, Shape
from tileart.grid import SIDES
from tileart.options import Share
from tileart.styles.base import PATHS, Brief, Corridor, Style, StyleOptions
from tileart.styles.knot.plait import Arc, cells
from tileart.styles.palettes import Palette
from tileart.tiles import Tile

_BREAKS = (None, None, *SIDES)
"""For each variant, the side to which a break in the plait runs from the tile's centre."""
_GAP = 0.03


class KnotOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.08, le=0.19)] = Field(
        0.17, description="A strand's width as a share of the tile, from 0.08 to 0.19."
    )
    finish: Literal["painted", "outlined", "solid"] | None = Field(
        None, description="Outlined strands with colour between them, the strands alone, or strands of plain ink."
    )
    vein: bool = Field(False, description="Draw a fine line down the middle of each strand.")


def _has_pigments(palette: Palette) -> bool:
    return len(palette.colours) > 3 and palette.second != palette.paper


def _tinted(brief: Brief, colour: Colour) -> Brief:
    """A colouring goes on the strands, and the eyes of the plait darken to set it off."""
    old = brief.palette
    if not _has_pigments(old):
        return replace(brief, palette=Palette((old.paper, colour)))
    strand = mix(colour, old.paper, 0.2)  # so that even the ink's own colour shows its outline
    return replace(brief, palette=Palette((old.paper, old.ink, old.ink, strand, old.ink)), floor=colour)


def _finish(options: KnotOptions, brief: Brief) -> str:
    return options.finish or ("painted" if _has_pigments(brief.palette) and not brief.pencil else "outlined")


def _paints(options: KnotOptions, brief: Brief) -> list[tuple[Paint, float]]:
    """A strand's strokes from the lowest up, each with how far short it stops of a crossing that it goes under."""
    palette, width = brief.palette, options.width
    short, vein = width / 2, palette.paper
    if _finish(options, brief) == "solid":
        short += _GAP / 2
        paints = [(Paint(brief.floor or palette.ink, width - _GAP), short)]
    elif brief.pencil or not _has_pigments(palette):
        paints, vein = [(Paint(palette.ink, width), 0), (Paint(palette.paper, width * 0.68), short)], palette.ink
    else:
        paints = [(Paint(palette.ink, width), 0), (Paint(palette.second, width * 0.74), short)]
    return [*paints, (Paint(vein, width * 0.14), short)] if options.vein else paints


def _strand(arc: Arc, paint: Paint, short: float, width: float) -> list[Shape]:
    """Strands cross the tile's edge on a slant, where a stroke cannot end. So there a fill takes over."""
    straight, handover, fill = width / 2 + 0.012, width / 2 + 0.002, Paint(paint.colour)
    starts_on_edge, ends_on_edge = arc.on_edge(False), arc.on_edge(True)
    # Within the tile, the two halves of the upper strand overlap so that no seam shows.
    start, end = handover if starts_on_edge else -0.01, short or (handover if ends_on_edge else 0)
    shapes = [Shape(arc.line(max(straight, short + 0.002), start, end), paint)]
    if starts_on_edge:
        shapes.append(Shape(arc.stub(paint.width, straight, False), fill))
    if ends_on_edge and not short:
        shapes.append(Shape(arc.stub(paint.width, straight, True), fill))
    if arc.walls == 2:
        shapes.append(Shape(arc.point(paint.width), fill))
    return shapes


def _enamel(rings: list[list[Arc]], sides: int, broken: int | None, palette: Palette) -> list[tuple[Shape, ...]]:
    """Colour in the eyes of the plait: one down the middle of the path, and another on each side."""
    middle = [paths.turned(paths.polygon((0.25, 0), (0.75, 0), (0.5, 0.25)), n) for n in SIDES if sides >> n & 1]
    if broken is None or sides >> broken & 1:
        middle.append(paths.polygon((0.5, 0.25), (0.75, 0.5), (0.5, 0.75), (0.25, 0.5)))
        if broken is not None:
            middle.append(paths.turned(paths.polygon((0.25, 0), (0.75, 0), (0.75, 0.5), (0.25, 0.5)), broken))
    eyes = [(*paths.joined(*(arc.line(0.1) for arc in ring)), paths.CLOSE) for ring in rings]
    return [
        tuple(Shape(path, Paint(colour)) for path in found)
        for found, colour in ((middle, palette.third), (eyes, palette.accent))
    ]


def draw(tile: Tile, options: KnotOptions, brief: Brief) -> Picture:
    sides = tile.path_sides()
    broken = _BREAKS[brief.variant] if sides else None
    rings = cells(sides, broken)
    layers = _enamel(rings, sides, broken, brief.palette) if _finish(options, brief) == "painted" else []
    arcs = [arc for ring in rings for arc in ring]
    for paint, short in _paints(options, brief):
        layers.append(tuple(shape for arc in arcs for shape in _strand(arc, paint, short, options.width)))
    return Picture(brief.palette.paper, tuple(layers))


def _floor(options: KnotOptions, brief: Brief) -> Colour:
    """The colour that a route has most need to stand out from."""
    return brief.palette.accent if _finish(options, brief) == "painted" else brief.palette.paper


STYLE = Style(
    "Celtic knotwork, woven over and under",
    KnotOptions,
    draw,
    PATHS,
    palette="vellum",
    tiles_per_page=100,
    corridor=lambda options, brief: Corridor(width=0.3, bend=0.3, floor=_floor(options, brief)),
    variants=len(_BREAKS),
    tinted=_tinted,
)
