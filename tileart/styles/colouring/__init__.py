"""A colour for each cell: by its path, by its distance along it, or by its place on the page."""

from dataclasses import dataclass

import numpy as np

from tileart.drawing.colours import Colour, lightness
from tileart.geometry.arrays import Ints, Points
from tileart.geometry.fields import Field
from tileart.model.tiling import CROSSING, Tiling
from tileart.styles.colouring.ramps import ramp, stops
from tileart.styles.palettes import Palette

_LEAST_PATH_COLOURS = 4
_MOST_BRIDGE_PICTURES = 1000
_UNDERLAYS = 8


@dataclass(frozen=True, eq=False)
class Tints:
    colours: tuple[Colour, ...]
    cells: Ints
    """Grids of places in `colours`, one for each strand that a cell may hold."""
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


def colours_of(
    field: Field, points: Points, tiling: Tiling, palette: Palette, steps: int, grain: float
) -> tuple[tuple[Colour, ...], Ints]:
    """So many colours, and for each point a place among them: a photograph's own, or else the palette's in order."""
    own = field.colours_at(points, tiling.frame, grain)
    if own is None:
        colours, values = ramp(palette, steps), field.at(points, tiling.frame, tiling.seed, grain)
        # A photograph's dark parts get the darker end, whichever way the palette runs.
        is_backwards = field.is_photograph and lightness(colours[0]) < lightness(colours[-1])
        return colours[:: -1 if is_backwards else 1], np.rint(values * (steps - 1)).astype(np.int32)
    from PIL import Image

    row = Image.fromarray(np.rint(own * 255).astype(np.uint8).reshape(1, -1, 3))
    few = row.quantize(
        steps, Image.Quantize.FASTOCTREE if row.width > 20_000 else Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE
    )
    table = bytes(few.getpalette() or ())
    return tuple(f"#{table[n : n + 3].hex()}" for n in range(0, len(table), 3)), np.asarray(
        few, dtype=np.int32
    ).reshape(points.shape)


def field_tints(field: Field, tiling: Tiling, palette: Palette, steps: int) -> Tints:
    colours, cells = colours_of(field, tiling.geometry.centres, tiling, palette, steps, 1)
    return Tints(colours, np.stack([cells] * 2), smooth=not field.colours)


def _across_the_page(tiling: Tiling) -> Ints:
    """From the top left to the bottom right. A wrapped grid goes there and back, so that it still repeats."""
    if not tiling.geometry.is_rectangular:
        places, period = tiling.geometry.centres, tiling.geometry.period if tiling.border == "wrap" else 1e9 + 1e9j
        down, across = (
            np.minimum(places.imag, period.imag - places.imag),
            np.minimum(places.real, period.real - places.real),
        )
        return np.asarray(np.rint(8 * (2 * down + across)), dtype=np.int64)
    rows, columns = np.arange(tiling.rows), np.arange(tiling.columns)
    if tiling.border == "wrap":
        rows, columns = np.minimum(rows, tiling.rows - rows), np.minimum(columns, tiling.columns - columns)
    along: Ints = np.add.outer(2 * rows, columns)
    return along
