"""What a fill must satisfy.

A cell's *domain* is the poses that it may take. The border and the pins narrow some domains. Propagation (arc
consistency) then strikes out each pose that has no partner in a neighbour's domain, until nothing more changes. While
it runs, a domain is a whole number with a bit for each pose.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Cell, Ints, number_of, show_cell
from tileart.model.grid import Grid
from tileart.model.tiles import Poses
from tileart.runtime.errors import Impossible
from tileart.runtime.kernels import Buffer, helper
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import sides_in


def remedy_for(grid: Grid) -> str:
    """What a user can do about a grid that cannot be filled."""
    ways = ["Allow more tiles"]
    if grid.border != "open":
        ways.append("open the border")
    if grid.pins:
        ways.append("remove a pin")
    return ", or ".join(ways) + "."


@dataclass(frozen=True, eq=False)
class FillProblem:
    """A grid, the poses to fill it with, and each cell's domain. Cells are known by their numbers."""

    grid: Grid
    poses: Poses
    neighbours: Ints
    """For each cell and side, the cell beyond, or -1."""
    domains: Bools
    """The distinct domains, one to a row."""
    domain_of: Ints
    """For each cell, its row of `domains`."""

    @property
    def back(self) -> Ints:
        """For each cell and side, the side of its neighbour that meets it."""
        return self.grid.geometry.back

    @property
    def sides(self) -> int:
        """How many sides a cell has, at most."""
        return self.grid.geometry.sides

    @property
    def weights(self) -> NDArray[np.int64]:
        """The odds of each pose. One of weight 0 is in a domain only where it is pinned, and must be picked there."""
        return np.maximum(self.poses.weights, 1)

    def wanted_codes(self, poses: Ints) -> Ints:
        """For each cell and side, the edge code that its neighbour's pose asks for. With no neighbour it is any."""
        facing = self.poses.facing.astype(np.int16).take(poses, axis=0)
        return np.asarray(facing.take(self.neighbours * self.sides + self.back))

    def mismatches(self, poses: Ints) -> Bools:
        """For each cell and side, whether the tile there disagrees with its neighbour."""
        codes = self.poses.codes.astype(np.int16).take(poses, axis=0)
        return np.asarray((codes != self.wanted_codes(poses)) & (self.neighbours >= 0))

    def with_edges_kept(self, poses: Ints, sides: Bools) -> "FillProblem":
        """The same problem, in which these sides of these cells must keep the edges that `poses` gives them."""
        codes = self.poses.codes
        cells = np.flatnonzero(sides.any(axis=1))
        narrowed = self.domains[self.domain_of[cells]]
        for side in range(self.sides):
            has_the_edge = codes[:, side] == codes[poses[cells], side, None]
            narrowed &= has_the_edge | ~sides[cells, side, None]
        domain_of = self.domain_of.copy()
        domain_of[cells] = len(self.domains) + np.arange(len(cells))
        return replace(self, domains=np.vstack([self.domains, narrowed]), domain_of=domain_of)

    def nearest_allowed(self, draft: Ints, rng: Rng) -> Ints:
        """The draft, with each pose that its cell may not take swapped for the most similar one that it may."""
        codes = self.poses.codes
        poses = np.where(self.grid.inside.ravel(), draft.astype(np.int32), -1)
        barred = np.flatnonzero((poses >= 0) & ~self.domains[self.domain_of, poses])
        shared_edges = (codes[poses[barred], None] == codes).sum(axis=2)
        likeness = (1 + shared_edges) * self.domains[self.domain_of[barred]]
        is_nearest = likeness == likeness.max(axis=1, keepdims=True)
        poses[barred] = rng.weighted_choices(is_nearest * self.weights)
        return poses


class FlatProblem(NamedTuple):
    """A `FillProblem` as kernels read it. Side s of cell or pose n has entry `sides * n + s`."""

    neighbours: Buffer
    back: Buffer
    codes: Buffer
    facing: Buffer
    domains: Buffer
    domain_of: Buffer
    sides: int
    pose_count: int


def flatten(problem: FillProblem) -> FlatProblem:
    """The problem's tables, for a kernel."""
    return FlatProblem(
        problem.neighbours.ravel(),
        problem.back.flatten(),
        problem.poses.codes.ravel(),
        problem.poses.facing.ravel(),
        problem.domains.ravel().view(np.uint8),
        problem.domain_of,
        problem.sides,
        len(problem.poses),
    )


@helper
def code_wanted(problem: FlatProblem, cell: int, side: int, neighbour_pose: int) -> int:
    """The edge code that a cell must have on this side, if its neighbour there has this pose."""
    code: int = problem.facing[problem.sides * neighbour_pose + problem.back[problem.sides * cell + side]]
    return code


def fill_problem(
    grid: Grid,
    poses: Poses,
    pinned: Mapping[Cell, Bools] | None = None,
    openings: Iterable[tuple[Cell, int]] = (),
) -> FillProblem:
    """The problem of filling this grid. Raises `Impossible` if propagation leaves some cell no pose.

    `pinned` gives some cells their own domains. `openings` are the sides at which a closed border must be open.
    """
    neighbours = grid.neighbours()
    usable = _as_bits(poses.weights > 0)
    # A cell that is left out of this may take any usable pose.
    domains = {number_of(cell, grid.columns): _as_bits(allowed) for cell, allowed in (pinned or {}).items()}
    _close_sides(grid, poses, neighbours, openings, domains, usable)
    if grid.wraps:
        _match_own_sides(grid, poses, neighbours, domains, usable)
    _propagate(grid, poses, neighbours, domains, usable)

    distinct = dict.fromkeys((usable, *domains.values()))
    row_of = {bits: row for row, bits in enumerate(distinct)}
    domain_of = np.zeros(len(neighbours), dtype=np.int32)
    domain_of[list(domains)] = [row_of[bits] for bits in domains.values()]
    rows = np.array([_as_bools(bits, len(poses)) for bits in distinct])
    return FillProblem(grid, poses, neighbours, rows, domain_of)


def _close_sides(
    grid: Grid,
    poses: Poses,
    neighbours: Ints,
    openings: Iterable[tuple[Cell, int]],
    domains: dict[int, int],
    usable: int,
) -> None:
    """Narrow `domains` to poses that are blank along a closed border, and on any side that their cell lacks."""
    lattice = grid.geometry
    blank_on = [_as_bits(is_blank) for is_blank in poses.blank.T]

    @cache
    def blank_on_all(sides: int) -> int:
        bits = -1  # every pose
        for side in sides_in(sides):
            bits &= blank_on[side]
        return bits

    if grid.border == "closed":
        closed_sides = np.zeros(lattice.size, dtype=np.int32)
        cells, sides = np.nonzero(neighbours < 0)
        np.add.at(closed_sides, cells, 1 << sides)
    else:
        closed_sides = (2**lattice.sides - 1 ^ lattice.real_sides()).ravel()
    open_sides: dict[int, list[int]] = {}
    for cell, side in openings:
        open_sides.setdefault(number_of(cell, grid.columns), []).append(side)

    for number in np.flatnonzero(closed_sides * grid.inside.ravel()).tolist():
        bits = domains.get(number, usable)
        sides_to_close = int(closed_sides[number])
        for side in open_sides.get(number, ()):
            bits &= ~blank_on[side]
            sides_to_close &= ~(1 << side)
        domains[number] = bits & blank_on_all(sides_to_close)


def _match_own_sides(grid: Grid, poses: Poses, neighbours: Ints, domains: dict[int, int], usable: int) -> None:
    """On a wrapped grid one cell wide, a tile is its own neighbour. Narrow `domains` to poses that match themselves."""
    lattice = grid.geometry
    for side in lattice.kind.forward_sides:
        for cell in np.flatnonzero(neighbours[:, side] == np.arange(lattice.size)).tolist():
            matches_itself = poses.codes[:, side] == poses.facing[:, lattice.back[cell, side]]
            domains[cell] = domains.get(cell, usable) & _as_bits(matches_itself)


def _propagate(grid: Grid, poses: Poses, neighbours: Ints, domains: dict[int, int], usable: int) -> None:
    """Narrow `domains` until each pose has a partner on every side."""

    @cache
    def partners(bits: int, side: int, back: int) -> int:
        """The poses whose side `back` matches this side of some pose of a domain."""
        is_offered = np.zeros(len(poses.edges), dtype=bool)
        is_offered[poses.codes[_as_bools(bits, len(poses)), side]] = True
        return _as_bits(is_offered[poses.facing[:, back]])

    def no_tile_fits(cell: int) -> Impossible:
        where = show_cell(divmod(cell, grid.columns))
        return Impossible(f"no tile fits cell {where}, given the border, the pins and its neighbours", remedy_for(grid))

    # Usually only the border and the pins rule anything out, and the effect dies away within a cell or two.
    backs = grid.geometry.back
    meetings = [meeting for row in backs[:2].tolist() for meeting in enumerate(row)]
    free_cells_bind = any(usable & ~partners(usable, side, back) for side, back in meetings)
    first_cells = np.flatnonzero(grid.inside).tolist() if free_cells_bind else list(domains)
    beside_narrowed = neighbours[list(domains)].ravel()
    waiting = deque(dict.fromkeys(first_cells + beside_narrowed[beside_narrowed >= 0].tolist()))

    while waiting:
        cell = waiting.popleft()
        bits = domains.get(cell, usable)
        if not bits:
            raise no_tile_fits(cell)
        for side, (neighbour, back) in enumerate(zip(neighbours[cell].tolist(), backs[cell].tolist(), strict=True)):
            if neighbour < 0:
                continue
            before = domains.get(neighbour, usable)
            after = before & partners(bits, side, back)
            if after == before:
                continue
            if not after:
                raise no_tile_fits(neighbour)
            domains[neighbour] = after
            waiting.append(neighbour)


def _as_bits(chosen: Bools) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def _as_bools(bits: int, count: int) -> Bools:
    packed = np.frombuffer(bits.to_bytes((count + 7) // 8, "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").astype(bool)
