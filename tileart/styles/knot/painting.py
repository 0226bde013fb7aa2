"""Painting the stretches round one eye.

Lowest is any *enamel*, which colours the eye. Then the cords get their *coats* (`coats.py`): a wide one of ink and a
narrower one of colour, which leaves an outline. A coat stops short of a cord that it passes under, so no stretch needs
to be drawn later than another. A kolam has one thin coat, and a dot in each eye.
"""

from collections.abc import Iterable

from tileart.drawing.colours import BLACK, Colour, contrast, mix
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.styles.base import BY_CORD, DrawContext
from tileart.styles.courses import Layers
from tileart.styles.curves import trace
from tileart.styles.knot.coats import CordBand, paint_coat
from tileart.styles.knot.cords import Form, Stretch
from tileart.styles.knot.options import KnotOptions
from tileart.styles.palettes import Palette

GAP = 0.05
"""Between cords of plain ink, and beside a bridge, in a knot of scale 1."""
_DOT_RADIUS = 0.085
"""Of a kolam's dots, in a knot of scale 1."""
_CORE, _VEIN = 0.76, 0.11
"""The widths of the inner coats, as shares of the cord's."""
_VEIN_RUN_ON = 0.05
"""How far a vein runs into the outline of the cord above, so that no hair of its own cord shows between them."""
_SHADOW = 0.6
"""How far an outline on dark paper is mixed towards black."""
_LIFT = 0.2
"""How far a colouring on pale paper is mixed towards it."""
_VISIBLE = 2
"""The least contrast at which a thin line shows."""


def _has_pigments(palette: Palette) -> bool:
    """Whether the palette has a colour for the cords, besides those of their outlines and their enamel."""
    return len(palette.colours) > 3 and palette.second != palette.paper


def finish_of(options: KnotOptions, context: DrawContext) -> str:
    """The finish that the config names, or else the one that suits the page."""
    if options.finish:
        return options.finish
    if context.medium.is_small and not context.medium.is_for_pencil:
        return "solid"  # outlines would run together into mud
    return "outlined"


def _is_on_dark_paper(palette: Palette) -> bool:
    return palette.darker == palette.paper


def _outline_colour(palette: Palette) -> Colour:
    """The ink or, on dark paper, a shadow. A pale outline there would outshine its cord."""
    return mix(palette.paper, BLACK, _SHADOW) if _is_on_dark_paper(palette) else palette.ink


def _core_colour(options: KnotOptions, context: DrawContext) -> Colour:
    """The colour within a cord's outline."""
    palette = context.palette
    if _is_on_dark_paper(palette):
        return context.floor or palette.ink
    if not context.floor:
        return palette.second if _has_pigments(palette) and not context.medium.is_for_pencil else palette.paper
    # A colouring may give a cord the ink's own colour, against which its outline would not show.
    if options.colouring == "path" and context.floor == palette.ink and _has_pigments(palette):
        return palette.second
    return context.floor if options.colouring == BY_CORD else mix(context.floor, palette.paper, _LIFT)


def enamel_colour(context: DrawContext) -> Colour:
    """The colour in the eyes. They darken to set off a colouring."""
    return _outline_colour(context.palette) if context.floor else context.palette.accent


def _coats(form: Form, options: KnotOptions, context: DrawContext) -> list[CordBand]:
    """A cord's coats, from the lowest up."""
    palette = context.palette
    width = form.width
    finish = finish_of(options, context)
    if finish == "kolam":
        # Lines of one colour simply cross. Of two colours, each is on top by turns.
        return [
            CordBand(context.floor or palette.ink, width, stops_short=width / 2 if context.floor else 0, is_line=True)
        ]
    outline = _outline_colour(palette)
    core = _core_colour(options, context)
    if finish == "solid":
        # A knot that is only too small for its outlines keeps its colour, if that can be seen without them.
        keeps_colour = not options.finish and contrast(core, palette.paper) >= _VISIBLE
        colour = context.floor or (core if keeps_colour else palette.ink)
        coats = [CordBand(colour, width, width / 2 + GAP * form.scale)]
    else:
        coats = [CordBand(outline, width), CordBand(core, _CORE * width, width / 2)]
    if options.vein:
        top = coats[-1]
        vein_colour = outline if contrast(top.colour, outline) >= _VISIBLE else palette.paper
        run_on = _VEIN_RUN_ON * width if vein_colour == coats[0].colour else 0
        coats.append(CordBand(vein_colour, _VEIN * width, top.stops_short - run_on))
    return coats


def eye_outline(stretches: Iterable[Stretch]) -> Path:
    """The closed line along an eye's stretches, and straight across any uncrossed doors between them."""
    return paths.clockwise((*paths.join(*(trace(stretch.curve) for stretch in stretches)), paths.CLOSE))


def context_from(side: int, options: KnotOptions, context: DrawContext) -> DrawContext:
    """The context for the stretch that starts at this side of a cell."""
    return context.for_strand(side) if options.colouring == BY_CORD else context


def paint_eye(stretches: dict[Stretch, DrawContext], form: Form, options: KnotOptions) -> Layers:
    """Any enamel, and then a layer for each coat. Each stretch has a context of its own, for its colour."""
    by_stretch = []
    for stretch, context in stretches.items():
        by_stretch.append([paint_coat(stretch, coat) for coat in _coats(form, options, context)])
    layers = [tuple(shape for shapes in coat for shape in shapes) for coat in zip(*by_stretch, strict=True)]
    if options.finish != "painted":
        return layers
    enamel = Shape(eye_outline(stretches), Paint(enamel_colour(context)))
    return [(enamel,), *layers]


def paint_dot(place: complex, form: Form, options: KnotOptions, palette: Palette) -> tuple[Shape, ...]:
    """The dot in a kolam's eye, or nothing for any other finish."""
    if options.finish != "kolam":
        return ()
    return (Shape(paths.circle(xy(place), _DOT_RADIUS * form.scale), Paint(palette.ink)),)
