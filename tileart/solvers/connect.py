"""Joining the paths of a fill into one piece. Here a pose is a Wang id: the sum of the sides that paths leave by."""

import numpy as np

from tileart.errors import Impossible
from tileart.feedback import Deadline
from tileart.grid import EAST, SIDES, SOUTH, Bools, Ints, beyond, opposite
from tileart.kernels import Buffer, helper, kernel
from tileart.randomness import Rng, draw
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
        _flip(*board, cells, rng.for_kernel())
    return sides


def merge_up_to(problem: Problem, sides: Ints, cell: int, most_there: int, most_elsewhere: int, rng: Rng) -> None:
    """Merge pieces in place, keeping the one at `cell` and all the others within their sizes."""
    for _ in range(2):
        labels = _pieces(problem, sides)[0].ravel()
        sizes = np.bincount(labels, minlength=labels.size)
        _merge_small(*_board(problem, sides), rng.order(labels.size), labels, sizes, cell, most_there, most_elsewhere)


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
        elif not _merge(*board, near[rng.order(len(near))], labels.ravel()):
            _stir(*board, near[rng.order(len(near))], rng.for_kernel())
            _merge(*board, near[rng.order(len(near))], _pieces(problem, sides)[0].ravel())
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


@helper
def _toggle(sides: Buffer, allowed: Buffer, neighbours: Buffer, a: int, edges: int) -> bool:
    """Toggle some of the edges inside the 2 × 2 block at `a` (top 1, right 2, bottom 4, left 8), if tiles allow."""
    b, c = neighbours[4 * a + 1], neighbours[4 * a + 2]
    if b < 0 or c < 0 or a in (b, c) or neighbours[4 * b + 2] < 0:
        return False
    d = neighbours[4 * b + 2]
    top, right, bottom, left = edges & 1, edges >> 1 & 1, edges >> 2 & 1, edges >> 3
    new_a, new_b = sides[a] ^ (2 * top + 4 * left), sides[b] ^ (8 * top + 4 * right)
    new_c, new_d = sides[c] ^ (2 * bottom + left), sides[d] ^ (8 * bottom + right)
    if not (allowed[a] >> new_a) & (allowed[b] >> new_b) & (allowed[c] >> new_c) & (allowed[d] >> new_d) & 1:
        return False
    sides[a], sides[b], sides[c], sides[d] = new_a, new_b, new_c, new_d
    return True


@helper
def _join(sides: Buffer, allowed: Buffer, neighbours: Buffer, cell: int, side: int) -> bool:
    """Open this east or south edge, if tiles allow. Two paths that run side by side can instead be crossed over."""
    other = neighbours[4 * cell + side]
    here, there = sides[cell] | 1 << side, sides[other] | 1 << (side ^ 2)
    if allowed[cell] >> here & allowed[other] >> there & 1:
        sides[cell], sides[other] = here, there
        return True
    return (sides[cell] & sides[other]) >> (3 - side) & 1 == 1 and _toggle(sides, allowed, neighbours, cell, 15)


@kernel
def _merge(sides: Buffer, allowed: Buffer, neighbours: Buffer, cells: Buffer, parent: Buffer) -> int:
    merged = 0
    for cell in cells:
        for side in range(1, 3):
            other = neighbours[4 * cell + side]
            if (
                other >= 0
                and root(parent, cell) != root(parent, other)
                and _join(sides, allowed, neighbours, cell, side)
            ):
                merged += unite(parent, cell, other)
    return merged


@kernel
def _merge_small(
    sides: Buffer,
    allowed: Buffer,
    neighbours: Buffer,
    cells: Buffer,
    parent: Buffer,
    sizes: Buffer,
    special: int,
    most_there: int,
    most_elsewhere: int,
) -> None:
    for cell in cells:
        for side in range(1, 3):
            if neighbours[4 * cell + side] >= 0:
                first, second = root(parent, cell), root(parent, neighbours[4 * cell + side])
                size = sizes[first] + sizes[second]
                there = root(parent, special)
                most = most_there if there == first or there == second else most_elsewhere  # noqa: SIM109
                if first != second and size <= most and _join(sides, allowed, neighbours, cell, side):
                    unite(parent, first, second)
                    sizes[first] = sizes[second] = size


@kernel
def _flip(sides: Buffer, allowed: Buffer, neighbours: Buffer, cells: Buffer, state: Buffer) -> None:
    for cell in cells:
        if sides[cell] & 6 in (2, 4) and draw(state, 2):
            _toggle(sides, allowed, neighbours, cell, 15)


@kernel
def _stir(sides: Buffer, allowed: Buffer, neighbours: Buffer, cells: Buffer, state: Buffer) -> None:
    for cell in cells:
        if draw(state, 2) and not _toggle(sides, allowed, neighbours, cell, 1 + draw(state, 14)):
            _toggle(sides, allowed, neighbours, cell, 15)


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
