"""Colours that show on a maze, for what is drawn over it."""

from tileart.drawing.colours import Colour, contrast
from tileart.styles.look import Look

_ROUTE_RED = "#d1342f"
_DISTINCT = 1.35
"""The least contrast at which a mark shows on its ground."""


def has_coloured_floor(look: Look) -> bool:
    """Whether a colouring changes the colour on which a route is drawn."""
    if not look.is_coloured:
        return False
    tinted = look.style.inking.tint(look.context, look.palette.ink)
    return look.corridor.floor != look.palette.paper or bool(tinted.floor)


def colour_on_floor(look: Look) -> Colour:
    """A colour that shows in the corridors."""
    palette = look.palette
    floor = look.corridor.floor
    if has_coloured_floor(look):  # it may be any of the palette's colours, or a fainter tint of one
        return palette.paper if floor == palette.ink else palette.text
    # A palette's third and fifth colours are its accents. A short palette may have neither.
    accents = (*palette.colours[2:3], *palette.colours[4:5])
    for colour in (*accents, _ROUTE_RED, palette.paper):
        if contrast(colour, floor) >= _DISTINCT:
            return colour
    return palette.strongest_on(floor)


def colour_of_arrows(look: Look) -> Colour:
    """The palette's accent, if that shows on the paper."""
    palette = look.palette
    return palette.accent if contrast(palette.accent, palette.paper) >= _DISTINCT else palette.text
