"""Colour that changes smoothly along the paths, for `colouring: distance`.

Paths that lie side by side may be far apart along their way, so no one wash (`washes.py`) could serve them all. Each
strand has a tiny one of its own. At each side that the strand leaves by, its colour is halfway to that of the next.

The washes go over the tiles in their flat colours, layer by layer, and those hide the seams between them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Bitmap, Picture, Pixels, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import CellShape, xy
from tileart.styles.bridges import distances_to
from tileart.styles.colouring.washes import Recolouring, cell_to_cut_to, outline_in_tile

_PIXELS = 24
"""Across a strand's wash."""
_MARGIN = 0.2
"""How far a wash runs on past its cell, as a share of the cell's width."""
_AT_THE_SIDE = 1e-3
"""In tiles. It keeps a side's weight finite."""


def _frame_of(shape: CellShape) -> Box:
    return shape.frame.inset(-_MARGIN * shape.frame.width)


@lru_cache(maxsize=1024)
def _nearness_to_sides(shape: CellShape) -> NDArray[np.float64]:
    """For each side of a cell, and each pixel of a wash, one over the distance between them."""
    frame = _frame_of(shape)
    shares = (np.arange(_PIXELS) + 0.5) / _PIXELS
    points = np.add.outer(1j * (frame.top + shares * frame.height), frame.left + shares * frame.width)
    nearness = np.zeros((shape.sides, _PIXELS, _PIXELS))
    for side in shape.real_sides:
        nearness[side] = 1 / np.maximum(distances_to(points, shape.side_path(side)), _AT_THE_SIDE)
    return nearness


def strand_wash(shape: CellShape, shares: NDArray[np.float64], ramp: Pixels) -> Pixels:
    """The tints across one cell, given the share of the ramp at each side that its strand leaves by, or else NaN."""
    sides = np.flatnonzero(~np.isnan(shares))
    weights = _nearness_to_sides(shape)[sides]
    blended = np.tensordot(shares[sides], weights, 1) / weights.sum(axis=0)
    return np.asarray(ramp[np.rint(blended * (len(ramp) - 1)).astype(int)])


class StrandWash(NamedTuple):
    """One strand's tints. Its shapes are those whose colours differ between the two pictures of its cell."""

    cell: int
    unmarked: Picture
    marked: Picture
    """With this strand alone in the stand-in colour."""
    tints: Pixels


def wash_strands(
    grid: TileGrid, strands: Sequence[StrandWash], recolourings: Mapping[Colour, Recolouring | None], paper: Colour
) -> list[Item]:
    """A grid in flat colours, taken apart into its layers, with each strand's wash over its shapes.

    The grid's pictures have an underlay beneath each layer (`with_underlay`), and those of the strands do not.
    """

    def only(pictures: Iterator[Picture]) -> TileGrid:
        return replace(grid, pictures=tuple(pictures), clear=paper)

    def with_outlines(picture: Picture) -> Picture:
        # Viewers place the edge of a stroke a little differently from that of a wash's outline.
        outline = partial(outline_in_tile, cell=cell_to_cut_to(picture), size=grid.size)
        return picture.map_shapes(lambda shape: shape if shape.paint.colour in fixed_colours else outline(shape))

    fixed_colours = {colour for colour, recolour in recolourings.items() if not recolour}
    grid = replace(grid, pictures=tuple(map(with_outlines, grid.pictures)))
    items: list[Item] = [only(replace(picture, layers=(), details=()) for picture in grid.pictures)]
    blanks = [replace(picture, ground=paper, layers=(), details=()) for picture in grid.pictures]
    pairs = list(zip(blanks, grid.pictures, strict=True))
    for depth in range(max(len(picture.layers) for picture in grid.pictures) // 2):
        with_underlay = slice(2 * depth, 2 * depth + 2)
        items.append(only(replace(blank, layers=picture.layers[with_underlay]) for blank, picture in pairs))
        for strand in strands:
            items += _wash_layer(grid, strand, depth, recolourings)
    items.append(only(replace(blank, details=picture.details) for blank, picture in pairs))
    return items


def _wash_layer(
    grid: TileGrid, strand: StrandWash, depth: int, recolourings: Mapping[Colour, Recolouring | None]
) -> Iterator[Bitmap]:
    """The washes for one strand's shapes in one layer."""
    number, unmarked, marked, tints = strand
    if depth >= len(marked.layers) or grid.cells.flat[number] < 0:
        return
    outlines: dict[Colour, paths.Path] = {}
    for plain, shape in zip(unmarked.layers[depth], marked.layers[depth], strict=False):
        if shape.paint.colour != plain.paint.colour and shape.path:
            outline = paths.clockwise(outline_in_tile(shape, cell_to_cut_to(marked), grid.size).path)
            outlines[shape.paint.colour] = outlines.get(shape.paint.colour, ()) + outline
    [origin], [turn] = grid.placements(grid.columns_and_rows(np.array([number])))
    at = xy(complex(*grid.at) + origin * grid.size)
    for colour, outline in outlines.items():
        if outline and (recolour := recolourings.get(colour)):
            bitmap = Bitmap(recolour(tints), _frame_of(marked.shape), outline, is_cropped=True, is_wash=True)
            yield bitmap.place(at, grid.size, float(np.angle(turn, deg=True)))
