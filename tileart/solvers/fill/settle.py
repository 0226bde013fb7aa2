"""SAT for the mismatches that chains could not cure.

A *window* of cells round the mismatches is laid again, to match the tiles about it. If that cannot be done the window
doubles its reach, until it would be most of the grid.

The formula has a variable for each cell and pose of its domain, and one for each inner edge and code. A cell takes some
pose, and a pose implies its edges' codes. An edge has at most one code, which implies a pose that has it in both cells.
"""

from collections import defaultdict

import numpy as np

from tileart.geometry.arrays import Bools, Ints, show_cell
from tileart.runtime.errors import GaveUp, Impossible
from tileart.runtime.feedback import Deadline
from tileart.solvers.fill.orbits import Orbits
from tileart.solvers.fill.problem import FillProblem, remedy_for
from tileart.solvers.graph import dilate
from tileart.solvers.sat import Sat

_TASK = "searching for a fill"
MOST_VARIABLES = 4_000_000
_SLICES_PER_WINDOW = 10
_LARGEST_SAMPLE = 16
"""The sample round the first mismatch grows until it is one part in so many of the grid."""


def settle_in_windows(problem: FillProblem, poses: Ints, deadline: Deadline, orbits: Orbits | None = None) -> bool:
    """Cure every mismatch in place, unless that takes most of the grid. With `orbits`, a symmetric draft stays so."""
    grid = problem.grid
    near_faults = np.zeros_like(grid.inside)
    near_faults.flat[np.flatnonzero(problem.mismatches(poses)) // problem.sides] = True
    if not near_faults.any():
        return True
    first_fault = divmod(int(near_faults.argmax()), grid.columns)
    sample = np.zeros_like(near_faults)
    sample[first_fault] = True
    cell_count = grid.inside.sum()

    reach = 1
    while True:
        near_faults = dilate(near_faults, reach, grid.geometry, grid.wraps)
        sample = dilate(sample, reach, grid.geometry, grid.wraps)
        reach *= 2
        window = near_faults.ravel()[orbits.cells].any(axis=0).reshape(near_faults.shape) if orbits else near_faults
        window = window & grid.inside
        if window.sum() == cell_count and _LARGEST_SAMPLE * sample.sum() > cell_count:
            return False
        # A sample that cannot be filled even by itself settles the matter without a look at the rest.
        sample_fills = _lay_window(
            problem, poses.copy(), sample & grid.inside, deadline, _SLICES_PER_WINDOW, alone=True
        )
        if sample_fills is False:
            cause = f"these tiles cannot fill even the cells around {show_cell(first_fault)}"
            raise Impossible(cause, remedy_for(grid))
        is_small = window.sum() < cell_count / 2
        if is_small and _lay_window(problem, poses, window, deadline, _SLICES_PER_WINDOW, orbits=orbits):
            return True


def settle_all(problem: FillProblem, poses: Ints, deadline: Deadline, orbits: Orbits | None = None) -> None:
    """Cure every mismatch in place by a search of the whole grid, or prove that there is no fill."""
    if not _lay_window(problem, poses, problem.grid.inside, deadline, slices=None, orbits=orbits):
        raise Impossible("these tiles cannot fill this grid: every arrangement was ruled out", remedy_for(problem.grid))


def _lay_window(
    problem: FillProblem,
    poses: Ints,
    window: Bools,
    deadline: Deadline,
    slices: int | None,
    alone: bool = False,
    orbits: Orbits | None = None,
) -> bool | None:
    """Lay the window again in place, to match the tiles around it unless it stands `alone`.

    Gives whether that can be done, or None if so many slices of SAT's work could not tell.
    """
    cells = np.flatnonzero(window)
    if problem.domains.sum(axis=1)[problem.domain_of[cells]].sum() > MOST_VARIABLES:
        raise GaveUp(
            "these tiles need an exhaustive search, and the grid is too large for one; there may still be a fill",
            "Use a smaller grid, or a wrapped one that can be repeated.",
        )
    with Sat() as sat:
        formula = _WindowFormula(sat, problem, poses, window.ravel(), orbits)
        for cell in cells.tolist():
            deadline.check(_TASK)
            formula.add_cell(cell, alone)
        formula.add_edges()
        formula.prefer_the_draft()
        is_solved = sat.solve(deadline, _TASK, slices)
        if is_solved:
            for cell, variable_of in formula.pose_variables.items():
                poses[cell] = next(pose for pose, variable in variable_of.items() if variable in sat.true)
        return is_solved


class _WindowFormula:
    """The clauses for one window. Both cells at an edge name it from the one at which it has the lower side."""

    def __init__(self, sat: Sat, problem: FillProblem, draft: Ints, window: Bools, orbits: Orbits | None) -> None:
        self._sat = sat
        self._problem = problem
        self._draft = draft
        self._window = window
        self._orbits = orbits
        self._codes = problem.poses.codes.tolist()
        self._facing = problem.poses.facing.tolist()
        self.pose_variables: dict[int, dict[int, int]] = {}
        """By cell, and then by pose."""
        self._code_variables: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        """By an edge's cell and side, and then by its code as that cell has it."""
        self._supports: dict[tuple[int, int, int], list[int]] = defaultdict(list)
        """By cell, side and code, the variables of the cell's poses that have that code there."""

    def add_cell(self, cell: int, alone: bool) -> None:
        """Say that the cell takes some pose, and what each pose implies for its edges within the window."""
        sat = self._sat
        variable_of = self.pose_variables[cell] = self._variables_for(cell, alone)
        sat.any_of(variable_of.values())
        backs = self._problem.back[cell].tolist()
        for side, neighbour in enumerate(self._problem.neighbours[cell].tolist()):
            if neighbour < 0 or not self._window[neighbour]:
                continue
            is_named_here = side < backs[side]
            edge = (cell, side) if is_named_here else (neighbour, backs[side])
            codes = self._codes if is_named_here else self._facing
            code_variables = self._code_variables[edge]
            for pose, variable in variable_of.items():
                code = codes[pose][side]
                if code not in code_variables:
                    (code_variables[code],) = sat.variables(1)
                sat.any_of((-variable, code_variables[code]))
                self._supports[cell, side, code].append(variable)

    def _variables_for(self, cell: int, alone: bool) -> dict[int, int]:
        """A variable for each pose that the cell may take. The cells of an orbit share their leader's."""
        problem, orbits = self._problem, self._orbits
        if orbits and orbits.leader[cell] != cell:
            images = orbits.poses[orbits.own_move_from_leader[cell]].tolist()
            return {images[pose]: variable for pose, variable in self.pose_variables[orbits.leader[cell]].items()}
        allowed = problem.domains[problem.domain_of[cell]].copy()
        for side, neighbour in enumerate(problem.neighbours[cell].tolist()):
            if not alone and neighbour >= 0 and not self._window[neighbour]:
                allowed &= (
                    problem.poses.codes[:, side] == self._facing[self._draft[neighbour]][problem.back[cell, side]]
                )
        poses = np.flatnonzero(allowed).tolist()
        return dict(zip(poses, self._sat.variables(len(poses)), strict=True))

    def add_edges(self) -> None:
        """Say that each edge has at most one code, and that both its cells bear that out."""
        for (cell, side), variable_of in self._code_variables.items():
            self._sat.at_most_one(list(variable_of.values()))
            neighbour = int(self._problem.neighbours[cell, side])
            back = int(self._problem.back[cell, side])
            for code, variable in variable_of.items():
                self._sat.any_of((-variable, *self._supports[cell, side, code]))
                self._sat.any_of((-variable, *self._supports[neighbour, back, code]))

    def prefer_the_draft(self) -> None:
        """Lean towards the draft, which keeps the result random and weighted."""
        literals = []
        for cell, variable_of in self.pose_variables.items():
            drafted = self._draft[cell]
            literals += [variable if pose == drafted else -variable for pose, variable in variable_of.items()]
        for (cell, side), variable_of in self._code_variables.items():
            drafted = self._codes[self._draft[cell]][side]
            literals += [variable if code == drafted else -variable for code, variable in variable_of.items()]
        self._sat.prefer(literals)
