"""A colour for each cell: by its path, by its distance along it, or by its place on the page."""

from dataclasses import dataclass

import numpy as np

from tileart.colours import Colour
from tileart.grid import Ints
from tileart.styles.colouring.ramps import ramp, stops
from tileart.styles.palettes import Palette
from tileart.tiling import CROSSING, Tiling

_LEAST_PATH_COLOURS = 4
_MOST_BRIDGE_PICTURES = 1000
_UNDERLAYS = 8


@dataclass(frozen=True, eq=False)
class Tints:
    colours: tuple[Colour, ...]
    cells: Ints
    """Two grids of places in `colours`: for the north-south way through each cell, and for the east-west way."""
    smooth: bool = False
    """Whether the colour changes along a path."""

    def beneath(self, place: int) -> Colour:
        """A colour close to this one, which most of its neighbours on the ramp share."""
        band = max(len(self.colours) // _UNDERLAYS, 1)
        return self.colours[min(place // band * band + band // 2, len(self.colours) - 1)]


def tints(colouring: str, tiling: Tiling, palette: Palette, steps: int) -> Tints:
    from tileart.styles.colouring import strands

    if colouring == "path":
        colours = stops(palette)
        colours = colours if len(colours) >= _LEAST_PATH_COLOURS else ramp(palette, _LEAST_PATH_COLOURS)
        return Tints(colours, strands.path_colours(tiling, len(colours)))
    along = strands.distances(tiling) if colouring == "distance" else np.stack([_across_the_page(tiling)] * 2)
    along = along - along[:, tiling.inside].min()
    cells = np.rint(along * ((steps - 1) / max(along[:, tiling.inside].max(), 1))).astype(np.int32).clip(0, steps - 1)
    bridges = (tiling.path_sides == CROSSING) & (cells[0] != cells[1]) if tiling.weave else np.zeros_like(tiling.inside)
    # Each pair of colours at a bridge is a picture of its own, so in a large weave they are rounded.
    exact, grain = cells[:, bridges], 1
    while len(np.unique(cells[0, bridges] * steps + cells[1, bridges])) > _MOST_BRIDGE_PICTURES:
        grain += 1
        cells[:, bridges] = np.minimum(exact // grain * grain + grain // 2, steps - 1)
    return Tints(ramp(palette, steps), cells, smooth=True)


def _across_the_page(tiling: Tiling) -> Ints:
    """From the top left to the bottom right. A wrapped grid goes there and back, so that it still repeats."""
    rows, columns = np.arange(tiling.rows), np.arange(tiling.columns)
    if tiling.border == "wrap":
        rows, columns = np.minimum(rows, tiling.rows - rows), np.minimum(columns, tiling.columns - columns)
    along: Ints = np.add.outer(2 * rows, columns)
    return along
