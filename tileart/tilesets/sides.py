"""Sorting the sides of painted tiles into kinds, as an eye would.

No two painted sides have the same pixels: the grass has a grain, and a road meets the edge a little to the left or
right. So two sides are *alike* if neither shows a colour that the other lacks near that place, and a *kind* is a group
of sides that are linked by being alike.

How near is the `_Leeway`, and how close a colour must be is the tolerance. Both start strict, so that clean art keeps
every difference, and are loosened only until the sides have partners and a further step would change nothing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tileart.geometry.arrays import Bools, Ints

Colours = NDArray[np.int16]
MOST_KINDS = 256
_MOST_SAMPLES = 96
"""Along one side. Larger tiles are shrunk to this."""
_ROWS_BY_SAMPLES = ((32, 3), (8, 2), (0, 1))
"""From how many samples along a side, how many rows of it are looked at."""
_CHANNELS = 4
_STRENGTH_MAY_VARY = 0.25
"""By what share of its contrast with its surroundings a mark may be stronger than its counterpart."""
_TOLERANCES = (4, 6, 9, 13, 19, 27, 38, 54, 76)
"""Out of 255, in any channel."""
_MOST_UNPARTNERED = 0.05
"""The share of sides that may fit no other in a sorting that is still believed."""
_MOST_LONE = 0.2
"""The share of sides that may be alone in their kind. With more, grain has split the kinds."""
_COMPARISONS_FOR_A_KIND = 8000
"""About how many pairs of sides are compared to find one kind. Comparing every pair would make large sets slow."""
_FEWEST_LINKS = 4
"""How many of a kind's sides are compared with all others, however large the set."""


class _Leeway(NamedTuple):
    shift: float
    """How far along the side a colour may have strayed, as a share of its length."""
    looks_inward: bool
    """Whether the rows behind the edge are looked at too, which tells a speck from a line that crosses the edge."""


_LEEWAYS = (
    _Leeway(0, False),
    _Leeway(1 / 40, False),
    _Leeway(1 / 40, True),
    _Leeway(1 / 20, True),
    _Leeway(1 / 12, True),
)


@dataclass(frozen=True, eq=False)
class Sorting:
    """The kinds of all the sides, which are listed tile by tile and clockwise from the north."""

    kinds: Ints
    """For each side, the number of its kind. Kinds are numbered as they first appear."""
    is_backwards: Bools
    """For each side, whether it is its kind's first side read from the other end."""
    is_symmetric: Bools
    """For each kind, whether it looks the same from either end."""
    tolerance: int
    """How far apart, out of 255, the colours of alike sides were allowed to be."""

    @property
    def count(self) -> int:
        return len(self.is_symmetric)

    @property
    def is_uniform(self) -> bool:
        """Whether every side fits every other, either way round."""
        return self.count == 1 and bool(self.is_symmetric[0])

    @property
    def lone(self) -> Ints:
        """The sides that are the only one of their kind."""
        return np.flatnonzero(np.bincount(self.kinds)[self.kinds] == 1)

    def count_unpartnered(self, may_turn: bool) -> int:
        """How many sides have no side that could lie against them."""
        if may_turn:
            return len(self.lone)
        readings = (2 * self.kinds + self.is_backwards).reshape(-1, 4)
        # Two sides that touch are read in opposite directions.
        wanted = readings ^ ~self.is_symmetric[self.kinds].reshape(-1, 4)
        return sum(int((~np.isin(wanted[:, side], readings[:, (side + 2) % 4])).sum()) for side in range(4))

    @property
    def has_few_lone_sides(self) -> bool:
        return len(self.lone) <= _MOST_LONE * len(self.kinds)

    def is_like(self, looser: "Sorting | None") -> bool:
        """Whether a looser sorting has merged none of these kinds, nor any kind with its reverse."""
        return looser is not None and np.array_equal(looser.is_symmetric, self.is_symmetric)

    def is_sound(self, may_turn: bool) -> bool:
        """Whether nearly every side has a partner."""
        return self.count_unpartnered(may_turn) <= _MOST_UNPARTNERED * len(self.kinds)


def bands_of(images: Sequence[Image.Image]) -> Colours:
    """For each side of each tile, its outermost rows of RGBA pixels: from the edge inwards, each read clockwise."""
    samples = min(max(max(image.size) for image in images), _MOST_SAMPLES)
    rows = next(rows for least, rows in _ROWS_BY_SAMPLES if samples >= least)
    bands = []
    for image in images:
        # The colour of what is transparent does not count.
        pixels = np.asarray(image.convert("RGBa").resize((samples, samples), Image.Resampling.BILINEAR))
        bands += [np.rot90(pixels, side)[:rows] for side in range(4)]
    return np.array(bands, dtype=np.int16)


def sort_sides(bands: Colours, may_turn: bool, most_kinds: int = MOST_KINDS) -> Sorting | None:
    """The strictest sorting that is sound and steady or, failing that, the one that partners the most sides.

    It is None if there are more than `most_kinds` however loosely the sides are compared.
    """
    measures = [_distance_measure(bands, leeway) for leeway in _LEEWAYS]

    @cache
    def sorting_at(tolerance_step: int, leeway_step: int) -> Sorting | None:
        tolerance = _TOLERANCES[min(tolerance_step, len(_TOLERANCES) - 1)]
        return _group_into_kinds(len(bands), measures[min(leeway_step, len(_LEEWAYS) - 1)], tolerance, most_kinds)

    tried: list[Sorting] = []
    for tolerance_step, leeway_step in product(range(len(_TOLERANCES)), range(len(_LEEWAYS))):
        if not (sorting := sorting_at(tolerance_step, leeway_step)):
            continue
        is_steady = sorting.is_sound(may_turn) and sorting.is_like(sorting_at(tolerance_step + 1, leeway_step + 1))
        # Some sets do have sides with no partner. Loosening until they found one would merge what really differs.
        if not is_steady and sorting.has_few_lone_sides:
            is_steady = sorting.is_like(sorting_at(tolerance_step + 2, len(_LEEWAYS) - 1))
        if is_steady and sorting.is_uniform:
            return _before_all_merged(tried, may_turn) or sorting
        if is_steady:
            return sorting
        tried.append(sorting)
    return min(tried, key=lambda sorting: sorting.count_unpartnered(may_turn), default=None)


def _before_all_merged(tried: list[Sorting], may_turn: bool) -> Sorting | None:
    """The simplest sorting that told some sides apart and had a partner for every side.

    A faint line stands out from the grain over too few steps to seem steady, whereas one kind for all always does.
    """
    partnered = (sorting for sorting in tried if not sorting.is_uniform and not sorting.count_unpartnered(may_turn))
    return min(partnered, key=lambda sorting: (sorting.count, -sorting.is_symmetric.sum()), default=None)


def _brightest_near(colours: Colours, reach: int) -> Colours:
    """Each channel's highest value within this many samples along the side."""
    length = colours.shape[1]
    padded = np.pad(colours, ((0, 0), (reach, reach), (0, 0)), mode="edge")
    brightest: Colours = np.max([padded[:, start : start + length] for start in range(2 * reach + 1)], axis=0)
    return brightest


def _distance_measure(bands: Colours, leeway: _Leeway) -> Callable[[int], Colours]:
    """A function that gives one side's distance to every side: in one row as they are, and in another backwards.

    The distance is the most by which either side shows a colour that is lighter or darker than any that the other
    offers near that place.
    """
    rows = bands if leeway.looks_inward else bands[:, :1]
    # With each channel's negative beside it, one test for lighter is a test for darker as well.
    rows = np.concatenate([rows, -rows], axis=3)
    reach = int(leeway.shift * bands.shape[2])
    offered = _brightest_near(rows.max(axis=1), reach)
    if leeway.shift:
        # A thin line is paler where it falls between two pixels, and so is the pixel at a boundary.
        near = _brightest_near(rows.max(axis=1), max(reach, 1))
        contrast = np.tile(near[..., :_CHANNELS] + near[..., _CHANNELS:], 2)
        offered = offered + (_STRENGTH_MAY_VARY * contrast).astype(np.int16)
    # A mark counts only if every row has it. It may slant, by one sample for each row.
    shown = np.min([_brightest_near(rows[:, depth], depth) for depth in range(rows.shape[1])], axis=0)
    # A line that runs along the edge is in one row only, but it moves that row's average.
    average_shown = rows[:, 0].mean(axis=1)
    average_offered = offered.mean(axis=1)

    @cache
    def distances_from(side: int) -> Colours:
        along = np.maximum(average_shown[side] - average_offered, average_shown - average_offered[side]).max(axis=1)
        across = [
            np.maximum(shown[side, ::way] - offered, shown - offered[side, ::way]).max(axis=(1, 2)) for way in (1, -1)
        ]
        distances: Colours = np.maximum(across, along / 2).astype(np.int16)
        return distances

    return distances_from


def _group_into_kinds(
    sides: int, distances_from: Callable[[int], Colours], tolerance: int, most_kinds: int
) -> Sorting | None:
    """The kinds that form when sides within this distance are alike, or None if there are too many."""
    kinds = np.full(sides, -1)
    is_backwards = np.zeros(sides, dtype=bool)
    is_symmetric: list[bool] = []
    while (kinds < 0).any():
        if len(is_symmetric) == most_kinds:
            return None
        first = int(np.argmax(kinds < 0))
        ahead, backwards = _linked_sides(first, distances_from, tolerance) & (kinds < 0)
        kinds[ahead | backwards] = len(is_symmetric)
        is_symmetric.append(bool((ahead & backwards).any()))
        if not is_symmetric[-1]:
            is_backwards |= backwards
    return Sorting(kinds, is_backwards, np.array(is_symmetric), tolerance)


def _linked_sides(first: int, distances_from: Callable[[int], Colours], tolerance: int) -> Bools:
    """Which sides a chain of alike ones links to the first: in one row as they are, and in another backwards."""
    nearest = distances_from(first)
    is_compared = np.arange(nearest.shape[1]) == first
    for _ in range(max(_COMPARISONS_FOR_A_KIND // len(is_compared), _FEWEST_LINKS)):
        # The member that is least like those already compared is the likeliest to lead to new ones.
        waiting = (nearest <= tolerance) & ~is_compared
        if not waiting.any():
            break
        backwards, side = np.argwhere(waiting)[np.argmax(nearest[waiting])]
        distances = distances_from(int(side))
        nearest = np.minimum(nearest, distances[::-1] if backwards else distances)
        is_compared[side] = True
    return nearest <= tolerance
