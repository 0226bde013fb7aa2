"""A colour for each cell: by its path, by its distance along it, by its place on the page, or by a field."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import Colour, lightness
from tileart.drawing.pictures import Picture, Shape
from tileart.geometry.arrays import Ints, Points
from tileart.geometry.fields import Field
from tileart.model.tiling import Tiling
from tileart.styles.bridges import LOWER, UPPER
from tileart.styles.colouring.ramps import ramp, stops
from tileart.styles.palettes import Palette

STAND_IN = "#7b4d9f"
"""The colour that stands in for a wash (`washes.py`) while a tiling is drawn. It is in no palette."""
_LEAST_PATH_COLOURS = 4
_MOST_BRIDGE_PICTURES = 1000
_UNDERLAYS = 8
"""How many colours lie beneath the many of a ramp."""
_SHORTEST_GRADIENT = 0.125
"""In tiles. It keeps a grid of one cell from dividing by nothing."""
_MOST_PIXELS_FOR_MEDIAN_CUT = 20_000
"""Median cut chooses better colours than an octree does, but slowly."""


@dataclass(frozen=True, eq=False)
class Tints:
    """The colours of a tiling's cells."""

    colours: tuple[Colour, ...]
    cells: Ints
    """Grids of places in `colours`, one for each strand that a cell may hold."""
    is_smooth: bool = False
    """Whether the colour changes along a path."""

    def beneath(self, place: int) -> Colour:
        """A colour close to the one at this place, which most of its neighbours on the ramp share."""
        band = max(len(self.colours) // _UNDERLAYS, 1)
        middle_of_band = place // band * band + band // 2
        return self.colours[min(middle_of_band, len(self.colours) - 1)]


def with_underlay(picture: Picture, underlay: Picture) -> Picture:
    """The picture with each layer of another beneath its own.

    Two colours that abut let through a hairline of what is beneath, so that should be a like colour that both share.
    """
    layers: list[tuple[Shape, ...]] = []
    for lower, upper in zip(underlay.layers, picture.layers, strict=True):
        layers.append(lower)
        layers.append(tuple(shape for shape in upper if shape not in lower))
    return replace(picture, layers=tuple(layers))


def tints_by_colouring(colouring: str, tiling: Tiling, palette: Palette, steps: int) -> Tints:
    """The tints of a named colouring. One that is smooth has so many `steps`."""
    from tileart.styles.colouring import cords, strands

    if colouring == "cord":
        return Tints(*cords.cord_colours(tiling, palette))
    if colouring == "path":
        colours = stops(palette)
        if len(colours) < _LEAST_PATH_COLOURS:
            colours = ramp(palette, _LEAST_PATH_COLOURS)
        return Tints(colours, strands.path_colours(tiling, len(colours)))
    if colouring == "distance":
        distances = strands.distances(tiling)
        distances = distances - distances[:, tiling.inside].min()
        shares = distances / max(distances[:, tiling.inside].max(), 1)
    else:
        shares = gradient_at(tiling.geometry.centres, tiling)[None]
    cells = np.rint(shares * (steps - 1)).astype(np.int32).clip(0, steps - 1)
    if tiling.weave and len(cells) > 1:
        _coarsen_bridges(cells, steps)
    return Tints(ramp(palette, steps), cells, is_smooth=True)


def _coarsen_bridges(cells: Ints, steps: int) -> None:
    """Round the bridges' colours, in place, until they form few enough pairs. Each pair is a picture of its own."""
    has_two_colours = cells[UPPER] != cells[LOWER]
    exact = cells[:, has_two_colours]
    rounded = exact
    grain = 1
    while len(np.unique(rounded[UPPER] * steps + rounded[LOWER])) > _MOST_BRIDGE_PICTURES:
        grain += 1
        rounded = np.minimum(exact // grain * grain + grain // 2, steps - 1)
    cells[:, has_two_colours] = rounded


def gradient_at(points: Points, tiling: Tiling) -> NDArray[np.float64]:
    """How far through a gradient these points are, from 0 at the tiling's first cell to 1 at its last."""
    of_cells = _across_the_page(tiling.geometry.centres[tiling.inside], tiling)
    shares = (_across_the_page(points, tiling) - of_cells.min()) / max(np.ptp(of_cells), _SHORTEST_GRADIENT)
    return np.asarray(shares.clip(0, 1))


def _across_the_page(points: Points, tiling: Tiling) -> NDArray[np.float64]:
    """How far each point is from the top left to the bottom right. A wrapped grid goes there and back, to repeat."""
    lattice = tiling.geometry
    places = points - lattice.centres[0, 0]
    across, down = places.real, places.imag
    if tiling.border == "wrap":
        across = np.minimum(np.abs(across), lattice.period.real - across)
        down = np.minimum(np.abs(down), lattice.period.imag - down)
    return np.asarray(2 * down + across)


def runs_backwards(field: Field, palette: Palette) -> bool:
    """Whether a field runs through the palette from its end. A photograph's dark parts get the darker end."""
    colours = stops(palette)
    return field.is_photograph and lightness(colours[0]) < lightness(colours[-1])


def tints_by_field(field: Field, tiling: Tiling, palette: Palette, steps: int) -> Tints:
    """The tints that a field gives at the cells' centres."""
    colours, cells = colours_at(field, tiling.geometry.centres, tiling, palette, steps, grain=1)
    return Tints(colours, cells[None], is_smooth=not field.colours)


def colours_at(
    field: Field, points: Points, tiling: Tiling, palette: Palette, steps: int, grain: float
) -> tuple[tuple[Colour, ...], Ints]:
    """So many colours, and for each point a place among them: a photograph's own, or else the palette's in order.

    `grain` is how many tiles wide a patch of the field each point stands for.
    """
    channels = field.colours_at(points, tiling.frame, grain)
    if channels is None:
        colours = ramp(palette, steps)
        if runs_backwards(field, palette):
            colours = colours[::-1]
        values = field.at(points, tiling.frame, tiling.seed, grain)
        return colours, np.rint(values * (steps - 1)).astype(np.int32)

    from PIL import Image

    row = Image.fromarray(np.rint(channels * 255).astype(np.uint8).reshape(1, -1, 3))
    method = Image.Quantize.FASTOCTREE if row.width > _MOST_PIXELS_FOR_MEDIAN_CUT else Image.Quantize.MEDIANCUT
    quantised = row.quantize(steps, method, dither=Image.Dither.NONE)
    table = bytes(quantised.getpalette() or ())
    colours = tuple(f"#{table[start : start + 3].hex()}" for start in range(0, len(table), 3))
    return colours, np.asarray(quantised, dtype=np.int32).reshape(points.shape)
