"""The height of the ground, from the labels of tiles. The shore is at 0, and heights run from -1 to 1.

A label's *rank* is its place among the set's labels, and the lowest is the sea. Within one tile, the ranks along its
edges are blended smoothly. A whole map then goes further:

1. The tiles' heights are read at places that noise has shifted a little, so that the shores wander.
2. A slight blur hides the tiles' edges.
3. Wider blurs say how far inland or out to sea a place is, which raises the hills and deepens the water.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Points
from tileart.geometry.boxes import Box
from tileart.geometry.fields import interpolate
from tileart.geometry.shapes import CENTRE, CellShape, Move, turn
from tileart.geometry.symmetry import move_points, moves_of, pivot_of
from tileart.model.tiles import Edge
from tileart.model.tiling import Tiling
from tileart.runtime.randomness import Rng

Heights = NDArray[Any]
_TILE_STEPS = 48
_MOST_PIXELS = 700_000
_MOST_PIXELS_TO_A_TILE = 32
_PIXEL_MULTIPLE = 32
"""The Fourier transform is quickest when the sizes have small factors."""
_MARGIN = 2.5
"""In tiles. The blur wraps round, and this keeps one side of a map from showing on the other."""
_STREAM = 0x72656C696566
_SHORE_NOISE = {0.7: 0.13, 0.2: 0.05}
_HILL_NOISE = {1.1: 0.24, 0.4: 0.08}
"""For each grain of noise, measured in tiles, its strength."""
_SHORE_WIDTH = 0.25
"""Within about so much of a blurred height of 0, the ground keeps the slope that it has at the shore."""
_TRIANGLE_HEIGHT = 0.866
_GOLDEN_ANGLE = 137.5


class Relief(NamedTuple):
    """A grid of places, and the ground's height at each."""

    places: Points
    heights: Heights


def _grid_of_places(box: Box, columns: int, rows: int) -> Points:
    downs = np.linspace(box.top, box.bottom, rows)
    acrosses = np.linspace(box.left, box.right, columns)
    return np.asarray(np.add.outer(1j * downs, acrosses))


def _places_in_tile(shape: CellShape) -> Points:
    return _grid_of_places(shape.frame, _TILE_STEPS + 1, _TILE_STEPS + 1)


def _rank_of_middle(edges: tuple[Edge, ...], labels: tuple[str, ...]) -> float:
    """A blob's middle joins its highest side. Between corners alone it goes with the most, so that coasts are round."""
    ranks = sorted(labels.index(edge[len(edge) // 2]) for edge in edges)
    is_blob = len(edges[0]) > 2
    is_saddle = len(edges) == 4 and edges[0] == edges[2]  # whose two coasts must not cross
    return ranks[-1] if is_blob or is_saddle else float(np.median(ranks))


def _ranks_at(points: Points, edges: tuple[Edge, ...], labels: tuple[str, ...], shape: CellShape) -> Heights:
    """A smooth blend of the labels' ranks at these points. No label reaches a side that does not carry it."""

    def weights_about(place: complex, reach: float) -> Heights:
        return np.asarray(np.cos(np.pi / 2 * (np.abs(points - place) / reach).clip(0, 1)) ** 2)

    total = np.zeros(points.shape)
    total_weight = np.full(points.shape, 1e-12)
    for side, edge in enumerate(edges):
        start, end = shape.ends(side)
        step = (end - start) / (len(edge) - 1)
        reach = abs(step) * (_TRIANGLE_HEIGHT if shape.sides == 3 else 1)
        for number, label in enumerate(edge[:-1]):  # the last is the next side's first
            weights = weights_about(start + number * step, reach)
            total += weights * labels.index(label)
            total_weight += weights
    has_only_corners = len(edges[0]) == 2
    weights = weights_about(CENTRE, shape.width / 2) * (0.22 if has_only_corners else 1)
    return np.asarray((total + weights * _rank_of_middle(edges, labels)) / (total_weight + weights))


def _heights_from_ranks(ranks: Heights, labels: tuple[str, ...]) -> Heights:
    """The shore lies halfway between the two lowest ranks."""
    highest_above_shore = max(len(labels) - 1.5, 0.5)
    return np.where(ranks < 0.5, 2 * ranks - 1, (ranks - 0.5) / highest_above_shore)


def of_tile(edges: tuple[Edge, ...], labels: tuple[str, ...], shape: CellShape, variant: int) -> Relief:
    """The relief of one tile on its own. Each variant bends what lies clear of the edges in another way."""
    places = _places_in_tile(shape)
    from_centre = (2 * np.abs(places - CENTRE) / shape.width).clip(0, 1)
    freedom = (1 - from_centre**2) ** 2
    across_the_waves = ((places - CENTRE) * turn(61 * variant + 20)).real
    sway = turn(_GOLDEN_ANGLE * variant) * np.sin(9 * across_the_waves + 2 * variant)
    ranks = _ranks_at(places + 0.07 * shape.width * freedom * sway, edges, labels, shape)
    highest = 0.42 if len(labels) < 3 else 0.95  # plain land has no mountains
    return Relief(places, highest * _heights_from_ranks(ranks, labels))


@lru_cache(maxsize=1024)
def _height_table(edges: tuple[Edge, ...], labels: tuple[str, ...], shape: CellShape) -> Heights:
    return _heights_from_ranks(_ranks_at(_places_in_tile(shape), edges, labels, shape), labels)


def _blurs(values: Heights, *widths: float) -> list[Heights]:
    """The values under a Gaussian blur of each of these numbers of pixels."""
    down = np.fft.fftfreq(len(values))[:, None]
    across = np.fft.rfftfreq(values.shape[1])
    spectrum = np.fft.rfft2(values.astype(np.float32))
    blurs = []
    for width in widths:
        exponents = -2 * (np.pi * width) ** 2 * (down**2 + across**2)
        # The floor keeps the gains clear of tiny numbers, which processors are slow with.
        gains = np.exp(exponents.clip(-20), dtype=np.float32)
        blurs.append(np.fft.irfft2(spectrum * gains, values.shape))
    return blurs


def _tile_heights_at(tiling: Tiling, points: Points) -> tuple[Heights, Heights]:
    """The tiles' own heights at these points, and which of the points lie on a tile."""
    lattice = tiling.geometry
    tileset = tiling.tileset
    shape = lattice.shapes[0]
    numbers = lattice.numbers_at(points)
    rows, columns = np.divmod(numbers, tiling.columns)
    is_on_tile = (numbers >= 0) & tiling.inside[rows, columns]

    turns = lattice.turns_of(rows, columns)
    from_centres = (points - lattice.centres[rows, columns]) / (1 if turns is None else turns)
    in_frame = from_centres / shape.frame.width + CENTRE
    x, y = (np.rint(share.clip(0, 1) * _TILE_STEPS).astype(np.int32) for share in (in_frame.real, in_frame.imag))

    poses = tiling.tiles.clip(0).astype(np.int32) * tileset.sides + tiling.turns
    distinct_poses, table_numbers = np.unique(poses, return_inverse=True)
    tables = []
    for pose in distinct_poses.tolist():
        number, tile_turns = divmod(pose, tileset.sides)
        tables.append(_height_table(tileset.tiles[number].edges_after_turns(tile_turns), tileset.labels, shape))
    heights = np.array(tables)[table_numbers.reshape(poses.shape)[rows, columns], y, x]
    return heights * is_on_tile, is_on_tile


def of_map(tiling: Tiling) -> Relief:
    """The relief of a whole tiling, in the three steps at the top of this file."""
    box = tiling.frame.inset(-_MARGIN)
    per_tile = min(math.sqrt(_MOST_PIXELS / (box.width * box.height)), _MOST_PIXELS_TO_A_TILE)
    columns, rows = (_PIXEL_MULTIPLE * math.ceil(side * per_tile / _PIXEL_MULTIPLE) for side in (box.width, box.height))
    places = _grid_of_places(box, columns, rows)
    rng = Rng(tiling.seed ^ _STREAM)

    def noise(strengths: dict[float, float]) -> Heights:
        white = (rng.words(places.size) / 2**32 - 0.5).reshape(places.shape)
        octaves = _blurs(white, *(grain * per_tile for grain in strengths))
        scaled = (
            strength * octave / octave.std() for strength, octave in zip(strengths.values(), octaves, strict=True)
        )
        return np.asarray(sum(scaled))

    shifts = noise(_SHORE_NOISE) + 1j * noise(_SHORE_NOISE)
    heights, is_on_tile = _tile_heights_at(tiling, places + _make_symmetric(shifts, places, tiling))

    # Dividing by the blurred cover makes each a mean of the ground nearby, without what lies beyond the map.
    is_blob = len(tiling.tileset.tiles[0].edges[0]) > 2
    widths = [tiles * per_tile for tiles in (0.21 if is_blob else 0.26, 0.8, 2.2)]
    covers = _blurs(is_on_tile, *widths)
    here, nearby, far = (blur / cover.clip(1e-3) for blur, cover in zip(_blurs(heights, *widths), covers, strict=True))
    here = np.where(covers[0] > 0.004, here, -1)

    land_or_sea = np.sign(here)
    from_shore = 0.3 * (land_or_sea * nearby).clip(0) ** 2 + 0.5 * (land_or_sea * far).clip(0) ** 2
    # The slope must be the same on both sides of the shore, or the shore would wobble from pixel to pixel.
    from_shore *= np.tanh((here / _SHORE_WIDTH) ** 2)
    roughness = np.where(here > 0, 1, 0.45)
    hills = 1 + roughness * _make_symmetric(noise(_HILL_NOISE), places, tiling)
    return Relief(places, np.asarray(here * (0.17 + from_shore * hills.clip(0.2)), dtype=float))


def _make_symmetric(noise: Heights, places: Points, tiling: Tiling) -> Heights:
    """Noise as symmetric as the tiling, and about as strong as it was. Complex noise is a shift, which turns too."""
    if not tiling.symmetry:
        return noise
    lattice = tiling.geometry
    moves = moves_of(tiling.symmetry, lattice.kind)
    pivot = pivot_of(lattice, tiling.inside, moves)
    rows, columns = noise.shape
    channels = np.dstack([noise.real, noise.imag])
    total = np.zeros_like(noise)
    for move in moves:
        images = move_points(lattice.kind, move, places, pivot)
        x = np.interp(images.real, places[0].real, np.arange(columns))
        y = np.interp(images.imag, places[:, 0].imag, np.arange(rows))
        across, down = np.moveaxis(interpolate(channels, x, y), 2, 0)
        undo = move if move.mirror else Move(False, -move.turns)
        total += move_points(lattice.kind, undo, across + 1j * down) if np.iscomplexobj(noise) else across
    return np.asarray(total / math.sqrt(len(moves)))
