"""A symmetric fill.

The leaders of the orbits (`orbits.py`) are filled as a grid of their own, and copied round. That leaves *seams*, where
a leader meets the image of another. Across a mirror they match already. Those that turning leaves are closed by SAT.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from tileart.geometry.arrays import Bools, Cell, Ints, number_of, show_cell
from tileart.geometry.shapes import Move
from tileart.model.grid import Grid
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.fill import fill
from tileart.solvers.fill.counting import refute_by_counting
from tileart.solvers.fill.mix import keep_mix_fair
from tileart.solvers.fill.orbits import Orbits
from tileart.solvers.fill.problem import FillProblem
from tileart.solvers.fill.settle import settle_all, settle_in_windows
from tileart.solvers.graph import DEGREE

_MOST_SIDES_FOR_SAT = 7
"""A cell with more sides may have thousands of poses, which makes even a narrow window slow."""


def fill_symmetric(problem: FillProblem, orbits: Orbits, rng: Rng, deadline: Deadline) -> Ints:
    """Like `fill`, for a problem that was set with `symmetric_domains`."""
    refute_by_counting(problem)
    inside = problem.grid.inside
    is_leader = inside.ravel() & (orbits.leader == np.arange(inside.size))
    grid_of_leaders = replace(problem.grid, inside=is_leader.reshape(inside.shape))
    leaders = replace(problem, grid=grid_of_leaders, neighbours=grid_of_leaders.neighbours())
    try:
        draft = fill(leaders, rng, deadline).ravel()
        poses = orbits.unfold(draft)
        if problem.sides > _MOST_SIDES_FOR_SAT:
            poses = _give_way_at_seams(problem, orbits, poses, is_leader)
        if not settle_in_windows(problem, poses, deadline, orbits):
            settle_all(problem, poses, deadline, orbits)
    except Impossible:
        remedy = "Add or remove a row or a column, open the border, allow more tiles, or choose another symmetry."
        raise Impossible("these tiles cannot fill this grid with this symmetry", remedy) from None

    settled = np.where(is_leader, poses, -1)
    is_seam = (problem.neighbours >= 0) & (leaders.neighbours < 0) & is_leader[:, None]
    mixed = keep_mix_fair(leaders.with_edges_kept(settled, is_seam), draft, settled, rng, deadline)
    return orbits.unfold(mixed).reshape(inside.shape)


def _give_way_at_seams(problem: FillProblem, orbits: Orbits, poses: Ints, is_leader: Bools) -> Ints:
    """At each mismatch, let one cell take the other's edge and keep the rest of its own, if it has such a pose."""
    # A side ranks as the first of its images does, so the same cell gives way at every image of an edge.
    rank = orbits.sides.min(axis=0).reshape(problem.neighbours.shape)
    gives_way = problem.mismatches(poses) & (rank > rank[problem.neighbours, problem.back])
    wanted = np.where(gives_way, problem.wanted_codes(poses), problem.poses.codes[poses])
    changed = poses.copy()
    for cell in np.flatnonzero(gives_way.any(axis=1) & is_leader):
        fits = (problem.poses.codes == wanted[cell]).all(axis=1) & problem.domains[problem.domain_of[cell]]
        if fits.any():
            changed[cell] = fits.argmax()
    return orbits.unfold(changed)


def symmetric_domains(grid: Grid, orbits: Orbits, usable: Bools, pins: Mapping[Cell, Bools]) -> dict[Cell, Bools]:
    """The domains of the pins and their images, and of the cells on an axis, whose poses must be their own images."""
    every_pose = np.arange(len(usable))
    domains: dict[int, Bools] = {}
    for cell, allowed in pins.items():
        number = number_of(cell, grid.columns)
        for move, image in enumerate(orbits.cells[:, number].tolist()):
            moved = np.isin(every_pose, orbits.pose_images(move, number)[allowed])
            domains[image] = domains.get(image, moved) & moved
            if not domains[image].any():
                raise Impossible(
                    f"the pin at {show_cell(cell)} is not symmetric: its image disagrees with a pin, or is no tile",
                    "Pin only one of the cells that the symmetry pairs, and the others follow.",
                )

    pinned = set(domains)
    for move in range(1, len(orbits.moves)):  # the first leaves everything as it is
        stays = (orbits.cells[move] == np.arange(grid.inside.size)) & grid.inside.ravel()
        for number in np.flatnonzero(stays).tolist():
            domains[number] = domains.get(number, usable) & (orbits.pose_images(move, number) == every_pose)
            if not domains[number].any():
                raise _needs_a_symmetric_tile(divmod(number, grid.columns), is_pinned=number in pinned)
    return {divmod(number, grid.columns): allowed for number, allowed in domains.items()}


def _needs_a_symmetric_tile(cell: Cell, is_pinned: bool) -> Impossible:
    cause = f"cell {show_cell(cell)} is its own image, so its tile must be symmetric"
    if is_pinned:
        return Impossible(f"{cause}, and the pinned tile is not", "Move the pin.")
    return Impossible(f"{cause}, and none of these tiles is", "Make the columns and rows even, or allow more tiles.")


def with_few_crossings(grid: Grid, orbits: Orbits, usable: Bools, rng: Rng) -> dict[Cell, Bools]:
    """Wang ids for the cells beside the mirrors, so that paths cross each in just two places, as one loop must."""
    sides = grid.geometry.sides
    wang_ids = np.arange(2**sides)
    neighbours = grid.neighbours().ravel()
    mirrors = [number for number, move in enumerate(orbits.moves) if move.mirror]
    domains: dict[Cell, Bools] = {}
    for mirror in mirrors:
        on_the_mirror = np.flatnonzero(neighbours == orbits.cells[mirror].repeat(sides))
        # With two mirrors, one crossing has the other for its image.
        orbit_of = orbits.sides[:, on_the_mirror].min(axis=0)
        choices = np.unique(orbit_of)
        crossed = choices[rng.order(len(choices))[: 2 // len(mirrors)]]
        for link, is_crossed in zip(on_the_mirror.tolist(), np.isin(orbit_of, crossed), strict=True):
            number, side = divmod(link, sides)
            cell = divmod(number, grid.columns)
            domains[cell] = domains.get(cell, usable) & (wang_ids >> side & 1 == is_crossed)
    return domains


def refute_one_line(problem: FillProblem, orbits: Orbits) -> None:
    """Raise `Impossible` if the fill would be one line through every cell, and no such line has this symmetry.

    It would be if its Wang ids must join into one piece, and none is blank or branches.
    """
    grid = problem.grid
    inside = grid.inside.ravel()
    wang_ids = np.flatnonzero(problem.domains[np.unique(problem.domain_of[inside])].any(axis=0))
    if not wang_ids.size or 0 in wang_ids or DEGREE[wang_ids].max() > 2:
        return
    remedy = "Allow tiles that branch, or choose another size or symmetry."
    for move, images in zip(orbits.moves, orbits.cells, strict=True):
        own_images = ((images == np.arange(inside.size)) & inside).sum()
        if move.mirror and 2 < own_images < inside.sum():
            cause = "a mirrored line meets its mirror twice at most, and more cells than that lie on it"
            raise Impossible(cause, remedy)
        # A quarter turn swaps a checkerboard's colours, so a quarter of the loop is an odd number of steps.
        is_quarter_turn = move == Move(False, 1) and orbits.lattice.kind.turns == 4
        has_checkerboard = grid.geometry.shades() is not None
        swaps_colours = is_quarter_turn and has_checkerboard and grid.columns % 2 == 0 and not grid.wraps
        if swaps_colours and inside.sum() % 8 == 0:
            needs = "an odd number of cells in each quarter, as at 6, 10 or 14 a side"
            raise Impossible(f"one loop with a quarter turn needs {needs}", remedy)
