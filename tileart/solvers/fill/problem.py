"""What a fill must satisfy, with the poses that propagation leaves for each cell."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Cell, Ints, number_of, show_cell
from tileart.model.grid import Grid
from tileart.model.tiles import Poses
from tileart.runtime.errors import Impossible
from tileart.runtime.randomness import Rng


def remedy(grid: Grid) -> str:
    ways = ["Allow more tiles", *["open the border"] * (grid.border != "open"), *["remove a pin"] * bool(grid.pins)]
    return ", or ".join(ways) + "."


@dataclass(frozen=True, eq=False)
class FillProblem:
    grid: Grid
    poses: Poses
    neighbours: Ints
    domains: Bools
    """The distinct sets of poses that cells may take, one to a row."""
    domain_of: Ints
    """For each cell, its row of `domains`."""

    @property
    def back(self) -> Ints:
        """For each cell and side, the side of its neighbour that meets it."""
        return self.grid.geometry.back

    @property
    def sides(self) -> int:
        return self.grid.geometry.sides

    @property
    def weights(self) -> NDArray[np.int64]:
        # A pose of weight 0 is in a domain only where it is pinned, and there it must be possible to pick it.
        return np.maximum(self.poses.weights, 1)

    def mismatches(self, poses: Ints) -> Bools:
        """For each cell and side, whether the tile there disagrees with its neighbour."""
        codes, facing = (table.astype(np.int16).take(poses, axis=0) for table in (self.poses.codes, self.poses.facing))
        wrong: Bools = (codes != facing.take(self.neighbours * self.sides + self.back)) & (self.neighbours >= 0)
        return wrong

    def keeping(self, poses: Ints, sides: Bools) -> "FillProblem":
        """The same problem, in which these sides of these cells must keep the edges that `poses` gives them."""
        cells, codes = np.flatnonzero(sides.any(axis=1)), self.poses.codes
        alike = ((codes == codes[poses[cells], None]) | ~sides[cells, None]).all(axis=2)
        domain_of = self.domain_of.copy()
        domain_of[cells] = len(self.domains) + np.arange(len(cells))
        domains = np.vstack([self.domains, self.domains[self.domain_of[cells]] & alike])
        return replace(self, domains=domains, domain_of=domain_of)

    def nearest_allowed(self, draft: Ints, rng: Rng) -> Ints:
        """The draft, with each pose that its cell may not take swapped for the most similar one that it may."""
        poses = np.where(self.grid.inside.ravel(), draft.astype(np.int32), -1)
        barred = np.flatnonzero((poses >= 0) & ~self.domains[self.domain_of, poses])
        codes = self.poses.codes
        likeness = (1 + (codes[poses[barred], None] == codes).sum(axis=2)) * self.domains[self.domain_of[barred]]
        poses[barred] = rng.weighted_choices((likeness == likeness.max(axis=1, keepdims=True)) * self.weights)
        return poses


def fill_problem(
    grid: Grid,
    poses: Poses,
    pinned: Mapping[Cell, Bools] | None = None,
    openings: Iterable[tuple[Cell, int]] = (),
) -> FillProblem:
    """`pinned` gives some cells their own choice of poses. `openings` are the sides of a closed border that are not."""
    neighbours = grid.neighbours()
    usable = _as_bits(poses.weights > 0)
    domains = {number_of(cell, grid.columns): _as_bits(allowed) for cell, allowed in (pinned or {}).items()}
    lattice, closed = grid.geometry, [_as_bits(blank) for blank in poses.blank.T]
    # A side that a cell does not have is closed whatever the border.
    shut = (neighbours < 0) & grid.inside.reshape(-1, 1)
    if grid.border != "closed":
        lacks = (
            False
            if lattice.kind.tile_shape
            else lattice.real_sides().reshape(-1, 1) >> np.arange(lattice.sides) & 1 == 0
        )
        shut &= lacks
    opened = {(number_of(cell, grid.columns), side) for cell, side in openings}
    for cell, side in np.argwhere(shut).tolist():
        domains[cell] = domains.get(cell, usable) & (~closed[side] if (cell, side) in opened else closed[side])
    for side in lattice.kind.forward_sides if grid.wraps else ():
        # On a wrapped grid one cell wide, a tile is its own neighbour.
        self_matching = _as_bits(poses.codes[:, side] == poses.facing[:, lattice.back[0, side]])
        for cell in np.flatnonzero(neighbours[:, side] == np.arange(len(neighbours))).tolist():
            domains[cell] = domains.get(cell, usable) & self_matching
    _propagate(grid, poses, neighbours, domains, usable)

    rows = {bits: row for row, bits in enumerate(dict.fromkeys((usable, *domains.values())))}
    domain_of = np.zeros(len(neighbours), dtype=np.int32)
    domain_of[list(domains)] = [rows[bits] for bits in domains.values()]
    return FillProblem(grid, poses, neighbours, np.array([_as_bools(bits, len(poses)) for bits in rows]), domain_of)


def _propagate(grid: Grid, poses: Poses, neighbours: Ints, domains: dict[int, int], usable: int) -> None:
    """Narrow `domains` until each pose has a partner on every side. Cells left out may take any usable pose."""

    @cache
    def partners(bits: int, side: int, back: int) -> int:
        offered = np.zeros(len(poses.edges), dtype=bool)
        offered[poses.codes[_as_bools(bits, len(poses)), side]] = True
        return _as_bits(offered[poses.facing[:, back]])

    backs = grid.geometry.back
    # Usually only the border and the pins rule anything out, and the effect dies away within a cell or two.
    free_cells_bind = any(usable & ~partners(usable, *pair) for row in backs[:2].tolist() for pair in enumerate(row))
    waiting = deque(np.flatnonzero(grid.inside).tolist() if free_cells_bind else domains)
    waiting.extend(other for cell in list(domains) for other in neighbours[cell].tolist() if other >= 0)
    while waiting:
        cell = waiting.popleft()
        bits = domains.get(cell, usable)
        for side, (other, back) in enumerate(zip(neighbours[cell].tolist(), backs[cell].tolist(), strict=True)):
            before = domains.get(other, usable)
            if bits and other >= 0 and before != (after := before & partners(bits, side, back)):
                domains[other] = after
                waiting.append(other)
                if not after:
                    cell, bits = other, 0
                    break
        if not bits:
            where = show_cell(divmod(cell, grid.columns))
            raise Impossible(f"no tile fits cell {where}, given the border, the pins and its neighbours", remedy(grid))


def _as_bits(chosen: Bools) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def _as_bools(bits: int, count: int) -> Bools:
    packed = np.frombuffer(bits.to_bytes(-(-count // 8), "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").astype(bool)
