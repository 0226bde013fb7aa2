"""A picture as the tones that a grid's tiles should have."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tileart.errors import ConfigError
from tileart.feedback import Deadline, warn
from tileart.grid import Grid, Ints
from tileart.randomness import Rng
from tileart.solvers.fill.problem import Problem
from tileart.solvers.fill.steer import WHITE, likeness, steer

_SETTING = ("generator", "picture")
_FAINT = 0.5
_LEAST_RANGE = 12
"""In thousandths of the way from black to white."""


@dataclass(frozen=True, eq=False)
class Guide:
    """A picture, and how the tiles look. Tones run from 0 for black to 1000 for white."""

    picture: NDArray[np.int16]
    tones: Ints
    """The tone of each of the tileset's poses."""


def steered(problem: Problem, fill: Ints, guide: Guide, tones: Ints, rng: Rng, deadline: Deadline) -> Ints:
    """`tones` are those of the problem's poses."""
    usable = tones[problem.poses.weights > 0]
    if usable.min() == usable.max():
        cause = "these tiles all have the same tone in this style, so they cannot show a picture"
        raise ConfigError(
            cause, "Use tiles or a style with both light and dark ones, such as segment70.", setting=_SETTING
        )
    if np.ptp(usable) < _LEAST_RANGE:
        warn("these tiles hardly differ in tone in this style, so the picture will be faint")
    stretched = (tones - usable.min()) * WHITE // np.ptp(usable)
    return steer(problem, fill, stretched, _target(guide, problem.grid), rng, deadline)


def warn_if_unlike(shown: Ints, guide: Guide, grid: Grid) -> None:
    if likeness(shown, _target(guide, grid), grid.inside) < _FAINT:
        warn("the picture hardly shows, as these tiles leave too little choice; allow more tiles, or use a finer grid")


def _target(guide: Guide, grid: Grid) -> Ints:
    """The picture, cropped about its centre to cover the grid, with its tones stretched to the full range."""
    height, width = guide.picture.shape
    down, across = min(height, width * grid.rows // grid.columns), min(width, height * grid.columns // grid.rows)
    tones: Ints = guide.picture[(height - down) // 2 :, (width - across) // 2 :][: max(down, 1), : max(across, 1)]
    for count in (grid.rows, grid.columns):
        starts = np.arange(count + 1) * len(tones) // count
        sums = np.add.reduceat(tones, starts[:-1], axis=0, dtype=np.int64)
        tones = (sums // np.maximum(np.diff(starts), 1)[:, None]).T
    ranked = np.sort(tones[grid.inside])
    dark, light = ranked[len(ranked) // 100], ranked[-1 - len(ranked) // 100]
    dark, light = (dark, light) if light > dark else (ranked[0], ranked[-1])
    stretched: Ints = np.clip((tones - dark) * WHITE // max(light - dark, 1), 0, WHITE)
    return stretched
