"""The height of the ground, from the labels of tiles. The shore is at 0, and heights run from -1 to 1."""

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
_MARGIN = 2.5
"""In tiles. The blur wraps round, and this keeps one side of a map from showing on the other."""
_STREAM = 0x72656C696566


class Relief(NamedTuple):
    places: Points
    heights: Heights


def _places(box: Box, columns: int, rows: int) -> Points:
    return np.asarray(
        np.add.outer(1j * np.linspace(box.top, box.bottom, rows), np.linspace(box.left, box.right, columns))
    )


def _ranks_at(points: Points, edges: tuple[Edge, ...], labels: tuple[str, ...], shape: CellShape) -> Heights:
    """A smooth blend of the labels' places in their order. No label reaches a side that does not carry it."""
    side = abs(shape.corners[1] - shape.corners[0])
    marks = []
    for number, edge in enumerate(edges):
        (start, end), steps = shape.ends(number), len(edge) - 1
        reach = side / steps * (0.866 if shape.sides == 3 else 1)
        marks += [(start + (end - start) * n / steps, labels.index(edge[n]), reach) for n in range(steps)]
    # The middle joins the highest side, as a blob does. Between corners alone it goes with the most, so that
    # coasts are round and two never cross.
    own = sorted(labels.index(edge[len(edge) // 2]) for edge in edges)
    is_saddle = len(edges) == 4 and edges[0] == edges[2]
    middle = own[-1] if len(edges[0]) > 2 or is_saddle else (own[len(own) // 2] + own[~(len(own) // 2)]) / 2
    total, weights = np.zeros(points.shape), np.full(points.shape, 1e-12)
    for place, rank, reach in (*marks, (CENTRE, middle, shape.width / 2)):
        weight = np.cos(np.pi / 2 * (np.abs(points - place) / reach).clip(0, 1)) ** 2
        weight *= 0.22 if place == CENTRE and len(edges[0]) == 2 else 1
        total, weights = total + weight * rank, weights + weight
    return np.asarray(total / weights)


def _from_shore(ranks: Heights, labels: tuple[str, ...]) -> Heights:
    return np.where(ranks < 0.5, 2 * ranks - 1, (ranks - 0.5) / max(len(labels) - 1.5, 0.5))


def of_tile(edges: tuple[Edge, ...], labels: tuple[str, ...], shape: CellShape, variant: int) -> Relief:
    """One tile on its own. Each variant bends what lies clear of the edges in another way."""
    places = _places(shape.frame, _TILE_STEPS + 1, _TILE_STEPS + 1)
    inner = (1 - (2 * np.abs(places - CENTRE) / shape.width).clip(0, 1) ** 2) ** 2
    sway = turn(137.5 * variant) * np.sin(9 * ((places - CENTRE) * turn(61 * variant + 20)).real + 2 * variant)
    ranks = _ranks_at(places + 0.07 * shape.width * inner * sway, edges, labels, shape)
    return Relief(places, _from_shore(ranks, labels) * (0.42 if len(labels) < 3 else 0.95))


@lru_cache(maxsize=1024)
def _table(edges: tuple[Edge, ...], labels: tuple[str, ...], shape: CellShape) -> Heights:
    return _from_shore(_ranks_at(_places(shape.frame, _TILE_STEPS + 1, _TILE_STEPS + 1), edges, labels, shape), labels)


def _blurs(values: Heights, *widths: float) -> list[Heights]:
    """The values blurred by each of these numbers of pixels."""
    down, across = np.fft.fftfreq(len(values))[:, None], np.fft.rfftfreq(values.shape[1])
    waves = np.fft.rfft2(values.astype(np.float32))
    # The floor keeps the gains clear of tiny numbers, which processors are slow with.
    gains = (
        np.exp((-2 * (np.pi * width) ** 2 * (down**2 + across**2)).clip(-20), dtype=np.float32) for width in widths
    )
    return [np.fft.irfft2(waves * gain, values.shape) for gain in gains]


def _looked_up(tiling: Tiling, points: Points) -> tuple[Heights, Heights]:
    """The tiles' own heights at these points, and which of the points lie on a tile."""
    lattice, tileset, shape = tiling.geometry, tiling.tileset, tiling.geometry.shapes[0]
    numbers = lattice.numbers_at(points)
    rows, columns = np.divmod(numbers, tiling.columns)
    known, turns = (numbers >= 0) & tiling.inside[rows, columns], lattice.turns_of(rows, columns)
    own = (points - lattice.centres[rows, columns]) / (1 if turns is None else turns) / shape.frame.width + CENTRE
    x, y = (np.rint(part.clip(0, 1) * _TILE_STEPS).astype(np.int32) for part in (own.real, own.imag))
    poses, kinds = np.unique(tiling.tiles.clip(0).astype(np.int32) * 8 + tiling.turns, return_inverse=True)
    tables = np.array(
        [_table(tileset.tiles[pose // 8].turned(pose % 8), tileset.labels, shape) for pose in poses.tolist()]
    )
    return tables[kinds.reshape(tiling.tiles.shape)[rows, columns], y, x] * known, known


def of_map(tiling: Tiling) -> Relief:
    """A whole tiling. Its shores wander a little from the tiles' own, and the ground rises the further it is inland."""
    box = tiling.frame.inset(-_MARGIN)
    per_tile = min((_MOST_PIXELS / (box.width * box.height)) ** 0.5, 32)
    # The transform is quickest when the sizes have small factors.
    places = _places(box, *(-32 * int(-side * per_tile // 32) for side in (box.width, box.height)))
    rng = Rng(tiling.seed ^ _STREAM)

    def noise(strengths: dict[float, float]) -> Heights:
        white = (rng.words(places.size) / 2**32 - 0.5).reshape(places.shape)
        parts = _blurs(white, *(tiles * per_tile for tiles in strengths))
        return np.asarray(sum(share * part / part.std() for share, part in zip(strengths.values(), parts, strict=True)))

    is_blob = len(tiling.tileset.tiles[0].edges[0]) > 2
    across, down = (noise({0.7: 0.13, 0.2: 0.05}) for _ in range(2))
    heights, known = _looked_up(tiling, places + _made_symmetric(across + 1j * down, places, tiling))
    # Each is a mean of the ground nearby, which leaves out what lies beyond the map.
    widths = [tiles * per_tile for tiles in (0.21 if is_blob else 0.26, 0.8, 2.2)]
    covers = _blurs(known, *widths)
    near, close, far = (part / cover.clip(1e-3) for part, cover in zip(_blurs(heights, *widths), covers, strict=True))
    near = np.where(covers[0] > 0.004, near, -1)
    inland = 0.3 * (np.sign(near) * close).clip(0) ** 2 + 0.5 * (np.sign(near) * far).clip(0) ** 2
    hills = 1 + np.where(near > 0, 1, 0.45) * _made_symmetric(noise({1.1: 0.24, 0.4: 0.08}), places, tiling)
    return Relief(places, np.asarray(near * (0.17 + inland * hills.clip(0.2)), dtype=float))


def _made_symmetric(noise: Heights, places: Points, tiling: Tiling) -> Heights:
    """Noise as symmetric as the tiling, and about as strong as it was. Complex noise is a shift, which turns too."""
    if not tiling.symmetry:
        return noise
    lattice = tiling.geometry
    moves = moves_of(tiling.symmetry, lattice.kind)
    pivot = pivot_of(lattice, tiling.inside, moves)
    rows, columns = noise.shape
    parts = np.dstack([noise.real, noise.imag])
    total = np.zeros_like(noise)
    for move in moves:
        images = move_points(lattice.kind, move, places, pivot)
        x = np.interp(images.real, places[0].real, np.arange(columns))
        y = np.interp(images.imag, places[:, 0].imag, np.arange(rows))
        across, down = np.moveaxis(interpolate(parts, x, y), 2, 0)
        undo = move if move.mirror else Move(False, -move.turns)
        total += move_points(lattice.kind, undo, across + 1j * down) if np.iscomplexobj(noise) else across
    return np.asarray(total / len(moves) ** 0.5)
