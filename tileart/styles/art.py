"""The user's own artwork. A tile that has none is drawn from its edges, so that a set can be tried while half drawn."""

from tileart.artwork import picture_of
from tileart.drawing.model import Picture
from tileart.styles import pipes, wedges
from tileart.styles.base import Brief, Needs, Style, StyleOptions
from tileart.tiles import BLANK, PATH, Tile


def draw(tile: Tile, options: StyleOptions, brief: Brief) -> Picture:
    if tile.art:
        return picture_of(tile.art, brief.palette.paper)
    if {*brief.labels} <= {BLANK, PATH} and all(len(edge) == 1 for edge in tile.edges):
        return pipes.STYLE.draw(tile, pipes.STYLE.options(), brief)
    return wedges.STYLE.draw(tile, wedges.STYLE.options(), brief)


_ART = Needs(lambda tileset: tileset.has_art, "tiles with `art`")
STYLE = Style("Your own artwork for each tile", StyleOptions, draw, _ART, "print", tiles_per_page=100)
