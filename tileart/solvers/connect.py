"""Joining the paths of a fill into one piece. Here a pose is a Wang id: the sum of the sides that paths leave by."""

import numpy as np

from tileart.errors import Impossible
from tileart.feedback import Deadline
from tileart.grid import EAST, SIDES, SOUTH, Bools, Ints, beyond, opposite
from tileart.randomness import Rng
from tileart.solvers import moves
from tileart.solvers.fill.orbits import Orbits
from tileart.solvers.fill.problem import Problem
from tileart.solvers.graph import grown, pieces, root, unite
from tileart.solvers.sat import Sat

_TASK = "joining the paths"
_PATIENCE = 60
_SWEEPS = 8


def connect(problem: Problem, fill: Ints, rng: Rng, deadline: Deadline, orbits: Orbits | None = None) -> Ints:
    """A fill in which paths join every cell that is not blank. With `orbits`, a symmetric one stays so."""
    sides = np.maximum(fill, 0).astype(np.uint8)
    if _join_locally(problem, sides, rng, deadline, _PATIENCE, orbits):
        return sides
    return _join_by_sat(problem, sides, rng, deadline, orbits)


def ring_draft(shape: tuple[int, ...]) -> Ints:
    """Rings of 2 × 2 cells: a start for straights and bends that, unlike a sweep's, leans in no direction."""
    return np.array([[6, 12], [3, 9]], dtype=np.int32)[np.arange(shape[0])[:, None] % 2, np.arange(shape[1]) % 2]


def stirred(problem: Problem, fill: Ints, rng: Rng, within: Bools) -> Ints:
    """The fill after enough random flips of 2 × 2 blocks `within` a region that its start no longer shows there."""
    sides = np.maximum(fill, 0).astype(np.uint8)
    for side in (EAST, SOUTH):
        within = within & beyond(within, side, False)
    board, cells = _board(problem, sides), np.flatnonzero(within)
    for _ in range(_SWEEPS):
        moves.flip(*board, cells, rng.for_kernel())
    return sides


def merge_up_to(problem: Problem, sides: Ints, cell: int, most_there: int, most_elsewhere: int, rng: Rng) -> None:
    """Merge pieces in place, keeping the one at `cell` and all the others within their sizes."""
    for _ in range(2):
        labels = _pieces(problem, sides)[0].ravel()
        sizes = np.bincount(labels, minlength=labels.size)
        moves.merge_small(
            *_board(problem, sides), rng.order(labels.size), labels, sizes, cell, most_there, most_elsewhere
        )


def _board(problem: Problem, sides: Ints) -> tuple[Ints, Ints, Ints]:
    """What the kernels work on: each cell's sides, the Wang ids that it may take as bits, and its neighbours."""
    allowed = (problem.domains @ (1 << np.arange(16))).astype(np.int32)[problem.domain_of]
    return sides.ravel(), allowed, problem.neighbours.ravel()


def _pieces(problem: Problem, sides: Ints) -> tuple[Ints, Ints]:
    """Each cell's piece, and the names of the pieces that are not blank."""
    labels = pieces(sides, problem.grid.inside, problem.grid.border == "wrap")
    return labels, np.flatnonzero((labels.ravel() == np.arange(labels.size)) & (sides.ravel() > 0))


def _join_locally(
    problem: Problem, sides: Ints, rng: Rng, deadline: Deadline, patience: int, orbits: Orbits | None
) -> bool:
    """Merge pieces wherever they touch. Where they cannot merge, stir the cells nearby and try again."""
    grid, wrap, board = problem.grid, problem.grid.border == "wrap", _board(problem, sides)
    fewest, stalled = sides.size + 1, 0
    while stalled <= patience:
        deadline.check(_TASK)
        labels, names = _pieces(problem, sides)
        if len(names) <= 1:
            return True
        fewest, stalled = (len(names), 0) if len(names) < fewest else (fewest, stalled + 1)
        touching: Bools = np.zeros_like(grid.inside)
        for side in (EAST, SOUTH):
            touching |= (labels != beyond(labels, side, -1, wrap)) & beyond(grid.inside, side, False, wrap)
        near = np.flatnonzero(grown(touching & grid.inside, 1 + min(stalled // 8, 4), wrap) & grid.inside)
        if orbits:
            _join_in_step(problem, sides, orbits, near[orbits.leader[near] == near], stalled > 0, rng)
        elif not moves.merge(*board, near[rng.order(len(near))], labels.ravel()):
            moves.stir(*board, near[rng.order(len(near))], rng.for_kernel())
            moves.merge(*board, near[rng.order(len(near))], _pieces(problem, sides)[0].ravel())
    return False


def _join_in_step(problem: Problem, sides: Ints, orbits: Orbits, cells: Ints, stir: bool, rng: Rng) -> None:
    """One round of stirring and merging, in which every change is made at all of its images at once."""
    flat, allowed, neighbours = (values.data for values in _board(problem, sides))

    def toggle(edges: list[int]) -> list[int]:
        """Toggle these sides if tiles allow, and give all the sides that changed."""
        if any(neighbours[edge] < 0 for edge in edges):
            return []
        images = orbits.sides[:, edges].ravel().tolist()
        changed = sorted({*images, *(4 * neighbours[edge] + opposite(edge & 3) for edge in images)})
        after = {edge >> 2: flat[edge >> 2] for edge in changed}
        for edge in changed:
            after[edge >> 2] ^= 1 << (edge & 3)
        if not all(allowed[cell] >> new & 1 for cell, new in after.items()):
            return []
        for cell, new in after.items():
            flat[cell] = new
        return changed

    def ring(cell: int, side: int, turn: int) -> list[int]:
        """The four edges of a 2 × 2 block, of which this side is one."""
        edges = []
        for step in range(4):
            edges.append(4 * cell + (side + step * turn) % 4)
            if (cell := neighbours[edges[-1]]) < 0:
                break
        return edges

    cells = cells[rng.order(len(cells))]
    for cell, word in zip(cells.tolist(), rng.words(len(cells)).tolist(), strict=True) if stir else ():
        edges = ring(cell, word & 3, 1)
        if word & 4 and not toggle([edge for place, edge in enumerate(edges) if word >> (3 + place) & 1]):
            toggle(edges)
    parent = _pieces(problem, sides)[0].ravel().data
    for cell in cells.tolist():
        for side in SIDES:
            other = neighbours[4 * cell + side]
            if other < 0 or root(parent, cell) == root(parent, other):
                continue
            changed = toggle([4 * cell + side])
            for turn in (1, 3):
                if not changed and (flat[cell] & flat[other]) >> (side + turn) % 4 & 1:
                    changed = toggle(ring(cell, side, turn))
            for edge in changed:
                unite(parent, edge >> 2, neighbours[edge])


def _join_by_sat(problem: Problem, sides: Ints, rng: Rng, deadline: Deadline, orbits: Orbits | None) -> Ints:
    """Solve, forbid each separate piece of the answer, and solve again."""
    cells = np.flatnonzero(problem.grid.inside)
    with Sat() as sat:
        edges = np.array(sat.variables(4 * sides.size)).reshape(-1, 4)
        for side in (EAST, SOUTH):
            joined = cells[problem.neighbours[cells, side] >= 0]
            edges[joined, side] = edges[problem.neighbours[joined, side], opposite(side)]
        if orbits:
            edges = edges.ravel()[orbits.sides].min(axis=0).reshape(-1, 4)
        blank = sat.variables(sides.size)
        for done, cell in enumerate(cells.tolist()):
            if done % 1024 == 0:
                deadline.check(_TASK)
            around = edges[cell].tolist()
            for barred in np.flatnonzero(~problem.domains[problem.domain_of[cell]]).tolist():
                sat.any_of(-around[side] if barred >> side & 1 else around[side] for side in SIDES)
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
            sides.ravel()[cells] = np.isin(edges[cells], list(sat.true)) @ (1 << np.arange(4))
            _join_locally(problem, sides, rng, deadline, patience=2, orbits=orbits)
