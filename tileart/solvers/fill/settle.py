"""SAT for the mismatches that chains could not cure."""

from collections import defaultdict

import numpy as np

from tileart.geometry.arrays import Bools, Ints, show_cell
from tileart.runtime.errors import GaveUp, Impossible
from tileart.runtime.feedback import Deadline
from tileart.solvers.fill.orbits import Orbits
from tileart.solvers.fill.problem import FillProblem, remedy
from tileart.solvers.graph import dilate
from tileart.solvers.sat import Sat

_TASK = "searching for a fill"
MOST_VARIABLES = 4_000_000
_SLICES_PER_WINDOW = 10


def settle_in_windows(problem: FillProblem, poses: Ints, deadline: Deadline, orbits: Orbits | None = None) -> bool:
    """Cure every mismatch in place, unless that takes most of the grid. With `orbits`, a symmetric draft stays so."""
    grid = problem.grid
    faulty = np.zeros_like(grid.inside)
    faulty.flat[np.flatnonzero(problem.mismatches(poses)) // problem.sides] = True
    if not faulty.any():
        return True
    first = divmod(int(faulty.argmax()), grid.columns)
    patch = np.zeros_like(faulty)
    patch[first] = True
    reach = 1
    while True:
        faulty, patch = (dilate(cells, reach, grid.geometry, grid.wraps) for cells in (faulty, patch))
        reach *= 2
        window = (faulty.ravel()[orbits.cells].any(axis=0).reshape(faulty.shape) if orbits else faulty) & grid.inside
        if window.sum() == grid.inside.sum() and grid.inside.sum() < 16 * patch.sum():
            return False
        # A patch that cannot be filled even by itself settles the matter without a look at the rest.
        if _solve(problem, poses.copy(), patch & grid.inside, deadline, _SLICES_PER_WINDOW, alone=True) is False:
            raise Impossible(f"these tiles cannot fill even the cells around {show_cell(first)}", remedy(grid))
        if window.sum() < grid.inside.sum() / 2 and _solve(
            problem, poses, window, deadline, _SLICES_PER_WINDOW, orbits=orbits
        ):
            return True


def settle_all(problem: FillProblem, poses: Ints, deadline: Deadline, orbits: Orbits | None = None) -> None:
    """Cure every mismatch in place by a search of the whole grid, or prove that there is no fill."""
    if not _solve(problem, poses, problem.grid.inside, deadline, slices=None, orbits=orbits):
        raise Impossible("these tiles cannot fill this grid: every arrangement was ruled out", remedy(problem.grid))


def _solve(
    problem: FillProblem,
    poses: Ints,
    window: Bools,
    deadline: Deadline,
    slices: int | None,
    alone: bool = False,
    orbits: Orbits | None = None,
) -> bool | None:
    """Lay the window again, to match the tiles around it unless it stands `alone`."""
    codes, facing, free = problem.poses.codes, problem.poses.facing, window.ravel()
    cells = np.flatnonzero(free)
    if problem.domains.sum(axis=1)[problem.domain_of[cells]].sum() > MOST_VARIABLES:
        raise GaveUp(
            "these tiles need an exhaustive search, and the grid is too large for one; there may still be a fill",
            "Use a smaller grid, or a wrapped one that can be repeated.",
        )
    with Sat() as sat:
        choices: dict[int, dict[int, int]] = {}
        edges: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        supports: dict[tuple[int, int, int], list[int]] = defaultdict(list)
        rows, facing_rows = codes.tolist(), facing.tolist()
        for done, cell in enumerate(cells.tolist()):
            if done % 512 == 0:
                deadline.check(_TASK)
            around, back = problem.neighbours[cell].tolist(), problem.back[cell].tolist()
            allowed = problem.domains[problem.domain_of[cell]].copy()
            for side, other in enumerate(around):
                if other >= 0 and not free[other] and not alone:
                    allowed &= codes[:, side] == facing[poses[other], back[side]]
            options = np.flatnonzero(allowed).tolist()
            if orbits and (leader := int(orbits.leader[cell])) != cell:
                images = orbits.poses[orbits.own_from_leader[cell]].tolist()
                choices[cell] = {images[pose]: variable for pose, variable in choices[leader].items()}
            else:
                choices[cell] = dict(zip(options, sat.variables(len(options)), strict=True))
            sat.any_of(choices[cell].values())
            for side in (side for side, other in enumerate(around) if other >= 0 and free[other]):
                # Both cells at an edge name it by the one at which it has the lower side, and use that one's codes.
                is_own = side < back[side]
                edge = edges[(cell, side) if is_own else (around[side], back[side])]
                for pose, variable in choices[cell].items():
                    code = (rows if is_own else facing_rows)[pose][side]
                    if code not in edge:
                        edge[code] = sat.variables(1)[0]
                    sat.any_of((-variable, edge[code]))
                    supports[cell, side, code].append(variable)
        for (cell, side), edge in edges.items():
            sat.at_most_one(list(edge.values()))
            other, other_side = int(problem.neighbours[cell, side]), int(problem.back[cell, side])
            for code, variable in edge.items():
                sat.any_of((-variable, *supports[cell, side, code]))
                sat.any_of((-variable, *supports[other, other_side, code]))
        # Leaning towards the draft keeps the result random and weighted.
        sat.prefer(
            [v if pose == poses[cell] else -v for cell, choice in choices.items() for pose, v in choice.items()]
            + [v if code == rows[poses[c]][s] else -v for (c, s), edge in edges.items() for code, v in edge.items()]
        )
        if solved := sat.solve(deadline, _TASK, slices):
            for cell, choice in choices.items():
                poses[cell] = next(pose for pose, variable in choice.items() if variable in sat.true)
        return solved
