"""Colour that changes smoothly along the paths, for `colouring: distance`.

Paths that lie side by side may be far apart along their way, so no one wash (`washes.py`) could serve them all. Each
strand has a tiny one of its own. At each side that the strand leaves by, its colour is halfway to that of the next.

The washes go over the tiles in their flat colours, layer by layer, and those hide the seams between them. Tiles that
are bent or swollen are no longer drawn cell by cell, so their strands' washes are gathered into one.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Bitmap, Picture, Pixels, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points, as_rows
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.shapes import CellShape, xy
from tileart.styles.bridges import distances_to
from tileart.styles.colouring.washes import Recolouring, cell_to_cut_to, outline_in_tile

_PIXELS = 24
"""Across a strand's wash."""
_MARGIN = 0.2
"""How far a wash runs on past its cell, as a share of the cell's width."""
_BEYOND_THE_CELLS = 1.25
"""How far the wash of a whole tiling runs on, in tiles, for the ends of its paths."""
_SOFTENINGS = 4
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


def wash_of_whole(corners: Points, shares: NDArray[np.float64], is_exit: Bools, ramp: Pixels) -> tuple[Pixels, Box]:
    """One image of tints for cells that hold one strand each, wherever they lie, and the box that it covers.

    Each cell has a row of corners, one of shares as for `strand_wash`, and one of the sides by which a path leaves the
    tiling. Between paths that lie side by side the image jumps, which the gap or the wall between them hides.
    """
    box = box_around(corners).inset(-_BEYOND_THE_CELLS)
    columns, rows = (round(side * _PIXELS) for side in (box.width, box.height))
    corners_in_pixels = (corners - complex(box.left, box.top)) * _PIXELS - (0.5 + 0.5j)
    cells = _cell_at_each_pixel(corners_in_pixels, is_exit, columns, rows)
    points = np.add.outer(1j * np.arange(rows), np.arange(columns))
    total = np.zeros(points.shape)
    total_weight = np.zeros(points.shape)
    steps = np.roll(corners_in_pixels, -1, axis=1) - corners_in_pixels
    for side in range(shares.shape[1]):
        leaves = ~np.isnan(shares[:, side])[cells]
        here = cells[leaves]
        # Each point as seen from the side, which then runs from 0 to 1 along the real axis.
        relative = (points[leaves] - corners_in_pixels[here, side]) / steps[here, side]
        distances = np.abs((relative - relative.real.clip(0, 1)) * steps[here, side])
        weights = 1 / np.maximum(distances, _AT_THE_SIDE)
        total[leaves] += weights * shares[here, side]
        total_weight[leaves] += weights
    across_a_cell = (np.nanmax(shares, axis=1) - np.nanmin(shares, axis=1)).max()
    blended = _soften_small_jumps(total / total_weight, 2 * across_a_cell)
    places = np.rint(blended * (len(ramp) - 1)).astype(int)
    return np.asarray(ramp[places]), Box(box.left, box.top, columns / _PIXELS, rows / _PIXELS)


def _soften_small_jumps(shares: NDArray[np.float64], largest: float) -> NDArray[np.float64]:
    """Blur an image, but not across a larger jump than this.

    The shares jump a little at a corner between two open sides, and bending may bring such a corner within the ink.
    """
    for axis in (0, 1) * _SOFTENINGS:
        differences = (np.roll(shares, shift, axis) - shares for shift in (1, -1))
        shares = shares + sum(np.where(np.abs(change) <= largest, change, 0) for change in differences) / 3
    return shares


def _cell_at_each_pixel(corners: Points, is_exit: Bools, columns: int, rows: int) -> Ints:
    """The row of corners that encloses each pixel. A pixel a little outside them all takes a neighbour's."""
    image = Image.new("I", (columns, rows), -1)
    pen = ImageDraw.Draw(image)
    # A path runs on out of an exit, so the strip beyond that is its cell's, unless another cell lies there.
    for cell, side in np.argwhere(is_exit).tolist():
        start, end = corners[cell].take([side, side + 1], mode="wrap")
        outwards = -1j * np.sign(end - start) * _BEYOND_THE_CELLS * _PIXELS
        strip = np.array([start, end, end + outwards, start + outwards])
        pen.polygon(as_rows(strip).round().ravel().tolist(), fill=cell)
    for cell, polygon in enumerate(corners):
        pen.polygon(as_rows(polygon).round().ravel().tolist(), fill=cell)
    cells = np.array(image)
    for _ in range(round(_BEYOND_THE_CELLS * _PIXELS)):
        for shift, axis in product((1, -1), (0, 1)):
            np.copyto(cells, np.roll(cells, shift, axis), where=cells < 0)
    return np.asarray(cells.clip(0))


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
