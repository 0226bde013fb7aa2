"""A picture as the tones that a grid's tiles should have. `solvers/fill/steer.py` then chooses the tiles."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Ints
from tileart.model.grid import Grid
from tileart.runtime.conditions import clash
from tileart.runtime.feedback import Deadline, warn
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.problem import FillProblem
from tileart.solvers.fill.steer import WHITE, PoseTones, likeness, steer
from tileart.solvers.graph import sides_in

_FAINT, _CLEAR = 0.5, 0.8
"""Shares of a perfect likeness, or of the contrast that there could be."""
_LEAST_RANGE = 12
"""In thousandths of the way from black to white."""
_FOR_A_PORTRAIT = "For a portrait, `style.vary.width` works with any layout"


@dataclass(frozen=True, eq=False)
class Guide:
    """A picture, and how the tiles look. Tones run from 0 for black to 1000 for white."""

    picture: NDArray[np.int16]
    tones: Ints
    """The tone of each pose."""
    wanted: Ints | None = None
    """In place of the picture, the tone for each cell. It is not stretched."""


def require_light_and_dark(tones: Ints) -> None:
    """Refuse a picture in tiles that have these tones, if they are all alike."""
    if tones.min() == tones.max():
        raise clash(
            "generator.picture",
            beside="style.name",
            because="these tiles all have the same tone in this style, so they cannot show a picture",
            remedy="Use tiles or a style with both light and dark ones, such as segment70.",
        )


def follow_guide(problem: FillProblem, fill: Ints, guide: Guide, rng: Rng, deadline: Deadline) -> Ints:
    """The fill, changed to show the guide's picture. The guide has the tones of the problem's poses."""
    usable = guide.tones[problem.poses.weights > 0]
    require_light_and_dark(usable)  # `connected` may have left fewer tiles than the set has
    if np.ptp(usable) < _LEAST_RANGE:
        warn("these tiles hardly differ in tone in this style, so the picture will be faint")
    tones = _tones_by_shape(problem, guide)
    stretched = tones._replace(table=(tones.table - usable.min()) * WHITE // np.ptp(usable))
    return steer(problem, fill, stretched, _wanted_tones(guide, problem.grid), rng, deadline)


def _tones_by_shape(problem: FillProblem, guide: Guide) -> PoseTones:
    """The poses' tones in each shape of cell.

    Three paths fill a triangle, and leave a dodecagon nearly empty. So the poses that fit each shape are stretched over
    the range of them all.
    """
    lattice = problem.grid.geometry
    if lattice.kind.tile_shape:
        return PoseTones(guide.tones[None], np.zeros(lattice.size, dtype=np.intp))
    is_usable = problem.poses.weights > 0
    darkest = guide.tones[is_usable].min()
    whole_range = np.ptp(guide.tones[is_usable])
    shapes, row_of = np.unique(lattice.real_sides().ravel(), return_inverse=True)
    rows = []
    for real_sides in shapes.tolist():
        lacking_sides = sides_in(2**lattice.sides - 1 ^ real_sides)
        fitting = guide.tones[is_usable & problem.poses.blank[:, lacking_sides].all(axis=1)]
        if len(fitting) and np.ptp(fitting):
            rows.append(darkest + (guide.tones - fitting.min()) * whole_range // np.ptp(fitting))
        else:
            rows.append(guide.tones)
    return PoseTones(np.array(rows), row_of)


def warn_if_unlike(problem: FillProblem, fill: Ints, guide: Guide) -> None:
    """Warn if a fill hardly shows the guide's picture."""
    if guide.wanted is not None:
        return
    shown = _tones_by_shape(problem, guide).of_fill(fill)
    if likeness(shown, _wanted_tones(guide, problem.grid), problem.grid) < _FAINT:
        warn(
            "the picture hardly shows, as these tiles leave too little choice; allow more tiles, or use a finer "
            f"grid. {_FOR_A_PORTRAIT}"
        )


def warn_if_faint(problem: FillProblem, unjoined: Ints, joined: Ints, guide: Guide, full_range: int) -> None:
    """Warn if joining a fill's paths has spoilt its picture. `full_range` is that of all the set's tones."""
    grid = problem.grid
    tones = _tones_by_shape(problem, guide)
    shown = tones.of_fill(joined)
    is_unlike = likeness(shown, _wanted_tones(guide, grid), grid) < _CLEAR
    has_lost_contrast = shown[grid.inside].std() < _CLEAR * tones.of_fill(unjoined)[grid.inside].std()
    is_narrow = np.ptp(shown[grid.inside]) < _CLEAR * full_range
    if is_unlike or has_lost_contrast or is_narrow:
        warn(f"the picture is faint, as `connected` needs a path in every cell. {_FOR_A_PORTRAIT}")


def _wanted_tones(guide: Guide, grid: Grid) -> Ints:
    """The picture's tone at each cell. It is cropped about its centre to cover the grid, and stretched in tone."""
    if guide.wanted is not None:
        return guide.wanted
    lattice = grid.geometry
    box = lattice.bounds(lattice.panel | grid.inside)
    height, width = guide.picture.shape
    down = int(min(height, width * box.height // box.width))
    across = int(min(width, height * box.width // box.height))
    top = (height - down) // 2
    left = (width - across) // 2
    cropped = guide.picture[top : top + max(down, 1), left : left + max(across, 1)]

    # Kept for old seeds: a square takes the mean of its own pixels. Other cells are looked up in a finer grid.
    samples_to_a_cell = 1 if lattice.is_rectangular else 2
    samples = _average_rows(cropped, round(box.height * samples_to_a_cell))
    samples = _average_rows(samples.T, round(box.width * samples_to_a_cell)).T
    places = (lattice.centres - complex(box.left, box.top)) * samples_to_a_cell
    rows = places.imag.round(6).astype(int).clip(0, samples.shape[0] - 1)
    columns = places.real.round(6).astype(int).clip(0, samples.shape[1] - 1)
    tones = samples[rows, columns]

    # The darkest and the lightest hundredth are left out of the range, unless that leaves none.
    ranked = np.sort(tones[grid.inside])
    outliers = len(ranked) // 100
    if ranked[outliers] == ranked[-1 - outliers]:
        outliers = 0
    dark = ranked[outliers]
    light = ranked[-1 - outliers]
    return np.asarray(np.clip((tones - dark) * WHITE // max(light - dark, 1), 0, WHITE))


def _average_rows(tones: Ints, count: int) -> Ints:
    """The tones in so many rows, each the mean of an equal share of those that there are."""
    starts = np.arange(count + 1) * len(tones) // count
    sums = np.add.reduceat(tones, starts[:-1], axis=0, dtype=np.int64)
    return np.asarray(sums // np.maximum(np.diff(starts), 1)[:, None])
