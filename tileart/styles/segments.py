"""Light and dark triangles with nothing between them, so that they run together into larger shapes."""

from tileart.drawing.model import Picture
from tileart.styles.base import ANY_EDGES, Brief, Style, StyleOptions
from tileart.styles.wedges import draw_wedges, label_colours
from tileart.tiles import BLANK, Tile


def draw(tile: Tile, options: StyleOptions, brief: Brief) -> Picture:
    paper, ink, *others = brief.palette.colours
    light = others[-1] if others and others[-1] != ink else paper
    labels = dict.fromkeys((BLANK, *brief.labels))
    return draw_wedges(tile, label_colours([light, ink, *others, paper], list(labels)), light, gap=0)


STYLE = Style(
    "Light and dark triangles that run together",
    StyleOptions,
    draw,
    ANY_EDGES,
    palette="ink",
    tiles_per_page=200,
    tileset="segment64",
)
