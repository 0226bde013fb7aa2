"""Joining the paths of a fill into one piece. Here a pose is a Wang id: the sum of the sides that paths leave by.

Wherever two pieces touch, a small change may merge them: the wall between them is opened, or two paths that run side by
side are crossed over. Where no such change is allowed, the cells nearby are stirred, and it is tried again. If that
stalls, SAT takes over. It is asked for any fill, each separate piece of its answer is forbidden, and it is asked again,
until the answer is in one piece or there is none.
"""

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
_PATIENCE_AFTER_SAT = 2
"""These two are how many rounds of local changes may pass with no fewer pieces."""
_STALLS_TO_A_STEP, _MOST_EXTRA_STEPS = 8, 4
"""The longer it stalls, the further it stirs from where pieces touch."""
_FLIPPING_SWEEPS = 8
_RING_OF_FOUR = ((6, 12), (3, 9))


def connect(problem: FillProblem, fill: Ints, rng: Rng, deadline: Deadline, orbits: Orbits | None = None) -> Ints:
    """A fill in which paths join every cell that is not blank. With `orbits`, a symmetric one stays so."""
    sides = _as_sides(problem, fill)
    if not _join_locally(problem, sides, rng, deadline, _PATIENCE, orbits):
        _join_by_sat(problem, sides, rng, deadline, orbits)
    return sides


def connect_without_sat(problem: FillProblem, fill: Ints, rng: Rng, deadline: Deadline) -> Ints | None:
    """Like `connect`, but None if small changes are not enough. That proves nothing, and never takes long."""
    sides = _as_sides(problem, fill)
    return sides if _join_locally(problem, sides, rng, deadline, _PATIENCE, orbits=None) else None


def ring_draft(grid: Grid) -> Ints:
    """Squares in rings of 2 × 2: a start for straights and bends that, unlike a sweep's, leans in no direction."""
    rows, columns = np.ogrid[: grid.rows, : grid.columns]
    return np.asarray(np.array(_RING_OF_FOUR, dtype=np.int32)[rows % 2, columns % 2])


def flip_blocks(problem: FillProblem, fill: Ints, rng: Rng, within: Bools) -> Ints:
    """A fill of squares after enough flips of 2 × 2 blocks `within` a region that its start no longer shows there."""
    lattice = problem.grid.geometry
    sides = _as_sides(problem, fill)
    for side in lattice.kind.forward_sides:
        within = within & lattice.beyond(within, side, False)
    blocks = np.flatnonzero(within)
    tables = _block_tables(problem)
    for _ in range(_FLIPPING_SWEEPS):
        block_moves.flip(sides.ravel(), tables, blocks, rng.for_kernel())
    return sides


def merge_up_to(problem: FillProblem, sides: Ints, cell: int, most_there: int, most_elsewhere: int, rng: Rng) -> None:
    """Merge pieces of squares in place, keeping the one at `cell` and all the others within their sizes."""
    tables = _block_tables(problem)
    for _ in range(2):
        piece_of = pieces(sides, problem.grid).ravel()
        sizes = np.bincount(piece_of, minlength=sides.size)
        order = rng.order(sides.size)
        block_moves.merge_small(sides.ravel(), tables, order, piece_of, sizes, cell, most_there, most_elsewhere)


def _as_sides(problem: FillProblem, fill: Ints) -> Ints:
    """A copy of the fill in which the cells outside the shape are blank."""
    return np.maximum(fill, 0).astype(bits_type(problem.sides))


def _block_tables(problem: FillProblem) -> block_moves.BlockTables:
    domains_as_bits = problem.domains @ (1 << np.arange(len(problem.poses)))
    return block_moves.BlockTables(domains_as_bits[problem.domain_of], problem.neighbours.ravel())


def _first_cells(piece_of: Ints, sides: Ints) -> Ints:
    """The first cell of each piece that is not blank."""
    is_first = piece_of.ravel() == np.arange(piece_of.size)
    return np.flatnonzero(is_first & (sides.ravel() > 0))


def _join_locally(
    problem: FillProblem, sides: Ints, rng: Rng, deadline: Deadline, patience: int, orbits: Orbits | None
) -> bool:
    """Merge pieces in place by small changes, and give whether they became one."""
    grid = problem.grid
    # Kept for old seeds: squares with no symmetry have kernels of their own.
    tables = _block_tables(problem) if grid.geometry.is_rectangular and not orbits else None
    fewest_pieces = sides.size + 1
    stalls = 0
    while stalls <= patience:
        deadline.check(_TASK)
        piece_of = pieces(sides, grid)
        count = len(_first_cells(piece_of, sides))
        if count <= 1:
            return True
        stalls = 0 if count < fewest_pieces else stalls + 1
        fewest_pieces = min(count, fewest_pieces)
        cells = _near_other_pieces(piece_of, grid, steps=1 + min(stalls // _STALLS_TO_A_STEP, _MOST_EXTRA_STEPS))
        if tables:
            _merge_by_blocks(grid, sides, tables, cells, piece_of, rng)
        else:
            _merge_by_rings(problem, sides, cells, rng, orbits, stirs_first=stalls > 0)
    return False


def _near_other_pieces(piece_of: Ints, grid: Grid, steps: int) -> Ints:
    """The numbers of the cells within so many steps of where two pieces touch."""
    lattice = grid.geometry
    is_touching = np.zeros_like(grid.inside)
    for side in lattice.kind.forward_sides:
        has_neighbour = lattice.beyond(grid.inside, side, False, grid.wraps)
        is_touching |= has_neighbour & (piece_of != lattice.beyond(piece_of, side, -1, grid.wraps))
    return np.flatnonzero(dilate(is_touching & grid.inside, steps, lattice, grid.wraps) & grid.inside)


def _merge_by_blocks(
    grid: Grid, sides: Ints, tables: block_moves.BlockTables, cells: Ints, piece_of: Ints, rng: Rng
) -> None:
    if block_moves.merge(sides.ravel(), tables, cells[rng.order(len(cells))], piece_of.ravel()):
        return
    block_moves.stir(sides.ravel(), tables, cells[rng.order(len(cells))], rng.for_kernel())
    block_moves.merge(sides.ravel(), tables, cells[rng.order(len(cells))], pieces(sides, grid).ravel())


def _merge_by_rings(
    problem: FillProblem, sides: Ints, cells: Ints, rng: Rng, orbits: Orbits | None, stirs_first: bool
) -> None:
    if orbits:
        cells = cells[orbits.leader[cells] == cells]
    cells = cells[rng.order(len(cells))]
    moves = RingMoves(problem, sides.ravel(), orbits)
    if stirs_first:
        moves.stir(cells, rng)
    moves.merge(cells, pieces(sides, problem.grid).ravel())


def _join_by_sat(problem: FillProblem, sides: Ints, rng: Rng, deadline: Deadline, orbits: Orbits | None) -> None:
    """Make the fill one piece in place, or prove that none is."""
    cells = np.flatnonzero(problem.grid.inside)
    with Sat() as sat:
        is_open = _side_variables(sat, problem, orbits)
        is_blank = sat.variables(sides.size)
        for cell in cells.tolist():
            deadline.check(_TASK)
            variables = is_open[cell].tolist()
            for barred in np.flatnonzero(~problem.domains[problem.domain_of[cell]]).tolist():
                sat.any_of(-variable if barred >> side & 1 else variable for side, variable in enumerate(variables))
            for variable in variables:
                sat.any_of((-is_blank[cell], -variable))

        while True:
            piece_of = pieces(sides, problem.grid).ravel()
            first_cells = _first_cells(piece_of, sides)
            if len(first_cells) <= 1:
                return
            # Each piece must have a way out, unless its first cell or that of some other piece becomes blank.
            leaving_cells, leaving_sides = np.nonzero(
                (problem.neighbours >= 0) & (piece_of[problem.neighbours] != piece_of[:, None])
            )
            ways_out = is_open[leaving_cells, leaving_sides]
            piece_of_way = piece_of[leaving_cells]
            for piece, other in zip(first_cells.tolist(), np.roll(first_cells, 1).tolist(), strict=True):
                deadline.check(_TASK)
                sat.any_of((is_blank[piece], is_blank[other], *ways_out[piece_of_way == piece].tolist()))
            if not sat.solve(deadline, _TASK):
                raise Impossible(
                    "these tiles cannot join every cell of this grid into one piece",
                    "Allow more tiles, or change the shape, the border or the pins.",
                )
            sides.ravel()[cells] = np.isin(is_open[cells], list(sat.true)) @ (1 << np.arange(problem.sides))
            _join_locally(problem, sides, rng, deadline, _PATIENCE_AFTER_SAT, orbits)


def _side_variables(sat: Sat, problem: FillProblem, orbits: Orbits | None) -> Ints:
    """For each cell and side, the variable that says it is open. Sides that meet, or are images, share one."""
    variables = np.array(sat.variables(problem.neighbours.size)).reshape(problem.neighbours.shape)
    for side in problem.grid.geometry.kind.forward_sides:
        cells = np.flatnonzero(problem.neighbours[:, side] >= 0)
        backs = problem.back[cells, side]
        beyond = variables[problem.neighbours[cells, side], backs]
        # Two polygons may meet with the same side, and must not just swap their variables.
        variables[cells, side] = np.where(backs == side, np.minimum(variables[cells, side], beyond), beyond)
    return np.asarray(variables.ravel()[orbits.sides].min(axis=0).reshape(variables.shape)) if orbits else variables
