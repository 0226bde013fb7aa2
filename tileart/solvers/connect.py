"""Joining the paths of a fill into one piece. Here a pose is a Wang id: the sum of the sides that paths leave by."""

import numpy as np

from tileart.geometry.arrays import Bools, Ints, bits_type
from tileart.model.grid import Grid
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers import block_moves
from tileart.solvers.fill.orbits import Orbits
from tileart.solvers.fill.problem import FillProblem
from tileart.solvers.graph import dilate, pieces
from tileart.solvers.ring_moves import RingMoves
from tileart.solvers.sat import Sat

_TASK = "joining the paths"
_PATIENCE = 60
_SWEEPS = 8


def connect(problem: FillProblem, fill: Ints, rng: Rng, deadline: Deadline, orbits: Orbits | None = None) -> Ints:
    """A fill in which paths join every cell that is not blank. With `orbits`, a symmetric one stays so."""
    sides = np.maximum(fill, 0).astype(bits_type(problem.sides))
    if _join_locally(problem, sides, rng, deadline, _PATIENCE, orbits):
        return sides
    return _join_by_sat(problem, sides, rng, deadline, orbits)


def ring_draft(grid: Grid) -> Ints:
    """Squares in rings of 2 × 2: a start for straights and bends that, unlike a sweep's, leans in no direction."""
    return np.array([[6, 12], [3, 9]], dtype=np.int32)[np.arange(grid.rows)[:, None] % 2, np.arange(grid.columns) % 2]


def flip_blocks(problem: FillProblem, fill: Ints, rng: Rng, within: Bools) -> Ints:
    """A fill of squares after enough flips of 2 × 2 blocks `within` a region that its start no longer shows there."""
    sides, lattice = np.maximum(fill, 0).astype(bits_type(problem.sides)), problem.grid.geometry
    for side in lattice.kind.forward_sides:
        within = within & lattice.beyond(within, side, False)
    board, cells = _board(problem, sides), np.flatnonzero(within)
    for _ in range(_SWEEPS if lattice.is_rectangular else 0):
        block_moves.flip(*board, cells, rng.for_kernel())
    return sides


def merge_up_to(problem: FillProblem, sides: Ints, cell: int, most_there: int, most_elsewhere: int, rng: Rng) -> None:
    """Merge pieces in place, keeping the one at `cell` and all the others within their sizes."""
    for _ in range(2):
        labels = _pieces(problem, sides)[0].ravel()
        sizes = np.bincount(labels, minlength=labels.size)
        block_moves.merge_small(
            *_board(problem, sides), rng.order(labels.size), labels, sizes, cell, most_there, most_elsewhere
        )


def _board(problem: FillProblem, sides: Ints) -> tuple[Ints, Ints, Ints]:
    """What the moves work on: each cell's sides, the Wang ids that it may take as bits, and its neighbours."""
    allowed = (problem.domains @ (1 << np.arange(len(problem.poses))))[problem.domain_of]
    return sides.ravel(), allowed, problem.neighbours.ravel()


def _pieces(problem: FillProblem, sides: Ints) -> tuple[Ints, Ints]:
    """Each cell's piece, and the names of the pieces that are not blank."""
    labels = pieces(sides, problem.grid)
    return labels, np.flatnonzero((labels.ravel() == np.arange(labels.size)) & (sides.ravel() > 0))


def _join_locally(
    problem: FillProblem, sides: Ints, rng: Rng, deadline: Deadline, patience: int, orbits: Orbits | None
) -> bool:
    """Merge pieces wherever they touch. Where they cannot merge, stir the cells nearby and try again."""
    grid, lattice, wrap, board = problem.grid, problem.grid.geometry, problem.grid.wraps, _board(problem, sides)
    fewest, stalled = sides.size + 1, 0
    while stalled <= patience:
        deadline.check(_TASK)
        labels, names = _pieces(problem, sides)
        if len(names) <= 1:
            return True
        fewest, stalled = (len(names), 0) if len(names) < fewest else (fewest, stalled + 1)
        touching: Bools = np.zeros_like(grid.inside)
        for side in lattice.kind.forward_sides:
            touching |= (labels != lattice.beyond(labels, side, -1, wrap)) & lattice.beyond(
                grid.inside, side, False, wrap
            )
        near = np.flatnonzero(dilate(touching & grid.inside, 1 + min(stalled // 8, 4), lattice, wrap) & grid.inside)
        if orbits or not lattice.is_rectangular:
            cells, moves = near[orbits.leader[near] == near] if orbits else near, RingMoves(problem, board[0], orbits)
            cells = cells[rng.order(len(cells))]
            if stalled:
                moves.stir(cells, rng)
            moves.merge(cells, _pieces(problem, sides)[0].ravel())
        elif not block_moves.merge(*board, near[rng.order(len(near))], labels.ravel()):
            block_moves.stir(*board, near[rng.order(len(near))], rng.for_kernel())
            block_moves.merge(*board, near[rng.order(len(near))], _pieces(problem, sides)[0].ravel())
    return False


def _join_by_sat(problem: FillProblem, sides: Ints, rng: Rng, deadline: Deadline, orbits: Orbits | None) -> Ints:
    """Solve, forbid each separate piece of the answer, and solve again."""
    cells = np.flatnonzero(problem.grid.inside)
    with Sat() as sat:
        edges = np.array(sat.variables(problem.neighbours.size)).reshape(-1, problem.sides)
        for side in problem.grid.geometry.kind.forward_sides:
            joined = cells[problem.neighbours[cells, side] >= 0]
            edges[joined, side] = edges[problem.neighbours[joined, side], problem.back[joined, side]]
        if orbits:
            edges = edges.ravel()[orbits.sides].min(axis=0).reshape(edges.shape)
        blank = sat.variables(sides.size)
        for done, cell in enumerate(cells.tolist()):
            if done % 1024 == 0:
                deadline.check(_TASK)
            around = edges[cell].tolist()
            for barred in np.flatnonzero(~problem.domains[problem.domain_of[cell]]).tolist():
                sat.any_of(-edge if barred >> side & 1 else edge for side, edge in enumerate(around))
            for edge in around:
                sat.any_of((-blank[cell], -edge))
        while True:
            labels, names = _pieces(problem, sides)
            if len(names) <= 1:
                return sides
            labels = labels.ravel()
            leaving = (problem.neighbours >= 0) & (labels[problem.neighbours] != labels[:, None])
            owners, ways_out = np.broadcast_to(labels[:, None], edges.shape)[leaving], edges[leaving]
            for name, other in zip(names.tolist(), np.roll(names, 1).tolist(), strict=True):
                deadline.check(_TASK)
                sat.any_of((blank[name], blank[other], *ways_out[owners == name].tolist()))
            if not sat.solve(deadline, _TASK):
                raise Impossible(
                    "these tiles cannot join every cell of this grid into one piece",
                    "Allow more tiles, or change the shape, the border or the pins.",
                )
            sides.ravel()[cells] = np.isin(edges[cells], list(sat.true)) @ (1 << np.arange(problem.sides))
            _join_locally(problem, sides, rng, deadline, patience=2, orbits=orbits)
