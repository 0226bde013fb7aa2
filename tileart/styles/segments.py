"""Light and dark triangles with nothing between them, so that they run together into larger shapes."""

from collections.abc import Sequence

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Picture
from tileart.model.tiles import BLANK, Tile
from tileart.model.usual_layouts import random_fill
from tileart.styles.base import (
    ANY_EDGES,
    REGULAR_CELLS,
    Abilities,
    Band,
    DrawContext,
    Edge,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    band_and_line,
)
from tileart.styles.palettes import Palette
from tileart.styles.wedges import draw_wedges, label_colours


def _light_colour(palette: Palette) -> Colour:
    paper, ink, *others = palette.colours
    return others[-1] if others and others[-1] != ink else paper


def _frame(options: StyleOptions, context: DrawContext, weight: float) -> Sequence[Band]:
    """The usual frame, in the two colours of the triangles."""
    band, line = band_and_line(options, context, weight)
    light = _light_colour(context.palette)
    return band, line._replace(colour=band.colour if light == context.palette.paper else light)


def draw(tile: Tile, options: StyleOptions, context: DrawContext) -> Picture:
    """The tile as triangles about its centre, each in the colour of the label on its edge."""
    paper, ink, *others = context.palette.colours
    light = _light_colour(context.palette)
    labels = dict.fromkeys((BLANK, *context.labels))
    return draw_wedges(tile, context.shape, label_colours([light, ink, *others, paper], list(labels)), light, gap=0)


STYLE = Style(
    "Light and dark triangles that run together",
    StyleOptions,
    draw,
    ANY_EDGES,
    StyleDefaults("ink", tiles_per_page=200, tileset="segment64", layouts=random_fill, title=TitleType("heavy")),
    abilities=Abilities(cells=REGULAR_CELLS),
    edge=Edge("cut", frame=_frame),
)
