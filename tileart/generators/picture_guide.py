"""A picture as the tones that a grid's tiles should have."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Ints
from tileart.model.grid import Grid
from tileart.runtime.conditions import clash
from tileart.runtime.feedback import Deadline, warn
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.problem import FillProblem
from tileart.solvers.fill.steer import WHITE, likeness, steer

_FAINT, _CLEAR = 0.5, 0.8
_LEAST_RANGE = 12
"""In thousandths of the way from black to white."""


@dataclass(frozen=True, eq=False)
class Guide:
    """A picture, and how the tiles look. Tones run from 0 for black to 1000 for white."""

    picture: NDArray[np.int16]
    tones: Ints
    """The tone of each of the tileset's poses."""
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


def steered(problem: FillProblem, fill: Ints, guide: Guide, tones: Ints, rng: Rng, deadline: Deadline) -> Ints:
    """`tones` are those of the problem's poses."""
    usable = tones[problem.poses.weights > 0]
    require_light_and_dark(usable)  # `connected` may have left fewer tiles than the set has
    if np.ptp(usable) < _LEAST_RANGE:
        warn("these tiles hardly differ in tone in this style, so the picture will be faint")
    stretched = (tones - usable.min()) * WHITE // np.ptp(usable)
    return steer(problem, fill, stretched, _target(guide, problem.grid), rng, deadline)


def warn_if_unlike(shown: Ints, guide: Guide, grid: Grid, unjoined: Ints | None = None) -> None:
    """`unjoined` are the tones that there were before the paths were joined into one piece."""
    target = _target(guide, grid)
    if guide.wanted is not None:
        return
    better = "For a portrait, `style.vary.width` works with any layout"
    if (found := likeness(shown, target, grid.inside)) < _FAINT and unjoined is None:
        warn(
            f"the picture hardly shows, as these tiles leave too little choice; allow more tiles, or use a finer "
            f"grid. {better}"
        )
    elif unjoined is not None and (
        found < _CLEAR
        or shown[grid.inside].std() < _CLEAR * unjoined[grid.inside].std()
        or np.ptp(shown[grid.inside]) < 0.8 * np.ptp(guide.tones)
    ):
        warn(f"the picture is faint, as `connected` needs a path in every cell. {better}")


def _target(guide: Guide, grid: Grid) -> Ints:
    """The picture, cropped about its centre to cover the grid, with its tones stretched to the full range."""
    if guide.wanted is not None:
        return guide.wanted
    height, width = guide.picture.shape
    box = grid.geometry.bounds(grid.geometry.present)
    down, across = int(min(height, width * box.height // box.width)), int(min(width, height * box.width // box.height))
    tones: Ints = guide.picture[(height - down) // 2 :, (width - across) // 2 :][: max(down, 1), : max(across, 1)]
    # Cells that are not square are looked up in a finer grid of squares.
    steps = 1 if grid.geometry.is_rectangular else 2
    for count in (round(box.height * steps), round(box.width * steps)):
        starts = np.arange(count + 1) * len(tones) // count
        sums = np.add.reduceat(tones, starts[:-1], axis=0, dtype=np.int64)
        tones = (sums // np.maximum(np.diff(starts), 1)[:, None]).T
    places = (grid.geometry.centres - complex(box.left, box.top)) * steps
    tones = tones[places.imag.round(6).astype(int), places.real.round(6).astype(int)]
    ranked = np.sort(tones[grid.inside])
    dark, light = ranked[len(ranked) // 100], ranked[-1 - len(ranked) // 100]
    dark, light = (dark, light) if light > dark else (ranked[0], ranked[-1])
    stretched: Ints = np.clip((tones - dark) * WHITE // max(light - dark, 1), 0, WHITE)
    return stretched
