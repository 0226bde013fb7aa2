"""A colour for each of a knot's cords, clearly unlike the paper, the outlines and the other cords."""

import numpy as np

from tileart.drawing.colours import Colour
from tileart.geometry.arrays import Ints
from tileart.model.tiling import Tiling
from tileart.styles.colouring.ramps import difference
from tileart.styles.palettes import Palette

_MOST_COLOURS = 12
"""More could not be told apart, so any further cords take these again."""
_CLEARLY_UNLIKE = 0.13
"""A difference in Oklab."""
_PIGMENTS = (
    *("#4a72b8", "#dcae45", "#b8452f", "#3f9480", "#86549a", "#efe6cf", "#e0a09c", "#93bfdc"),
    *("#8f9a3c", "#7a5232", "#e07f30", "#a6d8a8", "#25457c", "#8a2446", "#2f5f38", "#8d9094"),
)
"""For cords that outnumber a palette's colours. They are muted, as the colours of a manuscript are."""


def distinct_colours(palette: Palette, count: int) -> tuple[Colour, ...]:
    """So many colours for cords: the palette's own while they last, and then pigments."""
    if palette.darker == palette.paper:
        avoided, candidates = [palette.paper], [*palette.colours[1:], *_PIGMENTS]
    else:  # the ink outlines the cords, and the fourth colour is that of a plain knot
        avoided, candidates = [palette.paper, palette.ink], [*palette.colours[3:4], *palette.colours[2:], *_PIGMENTS]
    chosen: list[Colour] = []

    def novelty(colour: Colour) -> float:
        return min(_CLEARLY_UNLIKE, *(difference(colour, other) for other in (*avoided, *chosen)))

    for _ in range(count):
        chosen.append(max(candidates, key=novelty))  # the first that is clearly unlike the rest, if any is
    return tuple(chosen)


def cord_colours(tiling: Tiling, palette: Palette) -> tuple[tuple[Colour, ...], Ints]:
    """Some colours, and for each side, row and column, the place among them of the cord that starts there."""
    plait = tiling.plait
    cords = plait.number_cords(tiling.plait_doors)
    longest_first = np.argsort(-np.bincount(cords), kind="stable")
    colours = distinct_colours(palette, min(len(longest_first), _MOST_COLOURS))
    places = np.zeros((tiling.geometry.sides, tiling.tiles.size), dtype=np.int32)
    places[plait.sides, plait.cells] = np.argsort(longest_first)[cords] % len(colours)
    return colours, places.reshape(-1, tiling.rows, tiling.columns)
