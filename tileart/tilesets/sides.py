"""Sorting the sides of painted tiles into kinds, as an eye would.

No two painted sides have the same pixels: the grass has a grain, and a road meets the edge a little to the left or
right. So two sides are *alike* if neither shows a colour that the other lacks near that place, and a *kind* is a group
of sides that are linked by being alike.

How near is the `_Leeway`, and how close a colour must be is the tolerance. Both start strict, so that clean art keeps
every difference, and are loosened only until the sides have partners and a further step would change nothing.

A side's *band* is its outermost rows of pixels. Arrays of bands are indexed by side, row, sample and channel.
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
SIDES_PER_TILE = 4
MOST_KINDS = 256
_MOST_SAMPLES = 96
"""Along one side. Larger tiles are shrunk to this."""
_ROWS_BY_SAMPLES = ((32, 3), (8, 2), (0, 1))
"""Pairs of the fewest samples along a side, and how many rows of such a side are read."""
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
    _Leeway(0, looks_inward=False),
    _Leeway(1 / 40, looks_inward=False),
    _Leeway(1 / 40, looks_inward=True),
    _Leeway(1 / 20, looks_inward=True),
    _Leeway(1 / 12, looks_inward=True),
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
    def kind_count(self) -> int:
        return len(self.is_symmetric)

    @property
    def is_uniform(self) -> bool:
        """Whether every side fits every other, either way round."""
        return self.kind_count == 1 and bool(self.is_symmetric[0])

    @property
    def lone_sides(self) -> Ints:
        """The sides that are the only one of their kind."""
        sides_of_kind = np.bincount(self.kinds)
        return np.flatnonzero(sides_of_kind[self.kinds] == 1)

    def count_unpartnered(self, may_turn: bool) -> int:
        """How many sides have no side that could lie against them."""
        if may_turn:
            return len(self.lone_sides)
        # A reading is one number for a kind and a direction. Two sides that touch are read in opposite directions.
        partner_is_backwards = np.where(self.is_symmetric[self.kinds], self.is_backwards, ~self.is_backwards)
        readings = (2 * self.kinds + self.is_backwards).reshape(-1, SIDES_PER_TILE)
        needed_readings = (2 * self.kinds + partner_is_backwards).reshape(-1, SIDES_PER_TILE)
        unpartnered = 0
        for side in range(SIDES_PER_TILE):
            opposite_side = (side + 2) % SIDES_PER_TILE
            has_partner = np.isin(needed_readings[:, side], readings[:, opposite_side])
            unpartnered += int((~has_partner).sum())
        return unpartnered

    @property
    def has_few_lone_sides(self) -> bool:
        return len(self.lone_sides) <= _MOST_LONE * len(self.kinds)

    def is_unchanged_in(self, looser: "Sorting | None") -> bool:
        """Whether a looser sorting has merged none of these kinds, nor any kind with its reverse."""
        # The array has an entry for each kind, so this sees merges too.
        return looser is not None and np.array_equal(looser.is_symmetric, self.is_symmetric)

    def is_sound(self, may_turn: bool) -> bool:
        """Whether nearly every side has a partner."""
        return self.count_unpartnered(may_turn) <= _MOST_UNPARTNERED * len(self.kinds)


def bands_of(images: Sequence[Image.Image]) -> Colours:
    """For each side of each tile, its outermost rows of RGBA pixels: from the edge inwards, each read clockwise."""
    longest_side = max(max(image.size) for image in images)
    samples = min(longest_side, _MOST_SAMPLES)
    rows = next(rows for least, rows in _ROWS_BY_SAMPLES if samples >= least)
    bands = []
    for image in images:
        # Alpha is premultiplied, so that the colour of what is transparent does not count.
        pixels = np.asarray(image.convert("RGBa").resize((samples, samples), Image.Resampling.BILINEAR))
        bands += [np.rot90(pixels, side)[:rows] for side in range(SIDES_PER_TILE)]
    return np.array(bands, dtype=np.int16)


def sort_sides(bands: Colours, may_turn: bool, most_kinds: int = MOST_KINDS) -> Sorting | None:
    """Sort sides into kinds, as strictly as their art allows.

    The result is the strictest sorting that is steady: a looser one would change nothing. Failing that, it is the one
    that partners the most sides. It is None if there are more than `most_kinds` however loosely sides are compared.
    """
    measures = [_distance_measure(bands, leeway) for leeway in _LEEWAYS]
    loosest_tolerance = len(_TOLERANCES) - 1
    loosest_leeway = len(_LEEWAYS) - 1

    @cache
    def sorting_at(tolerance_step: int, leeway_step: int) -> Sorting | None:
        tolerance = _TOLERANCES[min(tolerance_step, loosest_tolerance)]
        measure = measures[min(leeway_step, loosest_leeway)]
        return _group_into_kinds(len(bands), measure, tolerance, most_kinds)

    def is_steady(sorting: Sorting, tolerance_step: int, leeway_step: int) -> bool:
        if sorting.is_sound(may_turn) and sorting.is_unchanged_in(sorting_at(tolerance_step + 1, leeway_step + 1)):
            return True
        # Some sets do have sides with no partner. Loosening until they found one would merge what really differs.
        # Such a sorting must stand a larger loosening to be believed.
        return sorting.has_few_lone_sides and sorting.is_unchanged_in(sorting_at(tolerance_step + 2, loosest_leeway))

    unsteady: list[Sorting] = []
    for tolerance_step, leeway_step in product(range(len(_TOLERANCES)), range(len(_LEEWAYS))):
        sorting = sorting_at(tolerance_step, leeway_step)
        if sorting is None:
            continue
        if not is_steady(sorting, tolerance_step, leeway_step):
            unsteady.append(sorting)
        elif sorting.is_uniform:
            return _simplest_with_distinctions(unsteady, may_turn) or sorting
        else:
            return sorting
    return min(unsteady, key=lambda sorting: sorting.count_unpartnered(may_turn), default=None)


def _simplest_with_distinctions(sortings: list[Sorting], may_turn: bool) -> Sorting | None:
    """The simplest of these sortings that tells some sides apart and has a partner for every side.

    A faint line stands out from the grain over too few steps to seem steady, whereas one kind for all always does.
    """
    partnered = [sorting for sorting in sortings if not sorting.is_uniform and not sorting.count_unpartnered(may_turn)]
    return min(partnered, key=lambda sorting: (sorting.kind_count, -sorting.is_symmetric.sum()), default=None)


def _running_max(colours: Colours, reach: int) -> Colours:
    """Each channel's highest value within this many samples along the side."""
    length = colours.shape[1]
    padded = np.pad(colours, ((0, 0), (reach, reach), (0, 0)), mode="edge")
    highest: Colours = np.max([padded[:, start : start + length] for start in range(2 * reach + 1)], axis=0)
    return highest


def _distance_measure(bands: Colours, leeway: _Leeway) -> Callable[[int], Colours]:
    """A function that gives one side's distance to every side: in one row as they are, and in another backwards.

    The distance is the most by which either side *shows* a colour that is lighter or darker than any that the other
    *allows* near that place.
    """
    rows = bands if leeway.looks_inward else bands[:, :1]
    # With each channel's negative beside it, one test for lighter is a test for darker as well.
    rows = np.concatenate([rows, -rows], axis=3)
    allowed = _colours_allowed(rows, leeway)
    shown = _colours_shown(rows)
    # A line that runs along the edge is in one row only, but it moves that row's average.
    average_shown = rows[:, 0].mean(axis=1)
    average_allowed = allowed.mean(axis=1)

    def greatest_excess(shown_here: Colours, allowed_here: Colours) -> Colours:
        """For each side, by how much it or the one in hand goes beyond what the other allows."""
        return np.asarray(np.maximum(shown_here - allowed, shown - allowed_here).max(axis=(1, 2)))

    @cache
    def distances_from(side: int) -> Colours:
        forwards = greatest_excess(shown[side], allowed[side])
        backwards = greatest_excess(shown[side, ::-1], allowed[side, ::-1])
        average_excess = np.maximum(average_shown[side] - average_allowed, average_shown - average_allowed[side])
        by_averages = average_excess.max(axis=1) / 2  # they count for half
        distances: Colours = np.maximum([forwards, backwards], by_averages).astype(np.int16)
        return distances

    return distances_from


def _colours_allowed(rows: Colours, leeway: _Leeway) -> Colours:
    """At each place along each side, the highest value of each channel that an alike side may show."""
    highest = rows.max(axis=1)
    reach = int(leeway.shift * highest.shape[1])
    allowed = _running_max(highest, reach)
    if not leeway.shift:
        return allowed
    # A thin line is paler where it falls between two pixels, and so is the pixel at a boundary.
    near = _running_max(highest, max(reach, 1))
    contrast = near[..., :_CHANNELS] + near[..., _CHANNELS:]  # the highest value, less the lowest
    slack = (_STRENGTH_MAY_VARY * np.tile(contrast, 2)).astype(np.int16)
    return allowed + slack


def _colours_shown(rows: Colours) -> Colours:
    """At each place along each side, the value of each channel that every row reaches.

    So a speck does not count, and a line that crosses the edge does. It may slant, by one sample for each row.
    """
    by_row = [_running_max(rows[:, depth], reach=depth) for depth in range(rows.shape[1])]
    shown: Colours = np.min(by_row, axis=0)
    return shown


def _group_into_kinds(
    side_count: int, distances_from: Callable[[int], Colours], tolerance: int, most_kinds: int
) -> Sorting | None:
    """The kinds that form when sides within this distance are alike, or None if there are too many."""
    kinds = np.zeros(side_count, dtype=int)
    is_unsorted = np.ones(side_count, dtype=bool)
    is_backwards = np.zeros(side_count, dtype=bool)
    is_symmetric: list[bool] = []
    while is_unsorted.any():
        kind = len(is_symmetric)
        if kind == most_kinds:
            return None
        first = int(np.argmax(is_unsorted))
        forwards, backwards = _linked_sides(first, distances_from, tolerance) & is_unsorted
        members = forwards | backwards
        kinds[members] = kind
        is_unsorted[members] = False
        reads_both_ways = bool((forwards & backwards).any())
        is_symmetric.append(reads_both_ways)
        if not reads_both_ways:
            is_backwards |= backwards
    return Sorting(kinds, is_backwards, np.array(is_symmetric), tolerance)


def _linked_sides(first: int, distances_from: Callable[[int], Colours], tolerance: int) -> Bools:
    """Which sides a chain of alike ones links to the first: in one row as they are, and in another backwards."""
    least_distances = distances_from(first)  # from any member that is compared so far
    side_count = least_distances.shape[1]
    is_compared = np.arange(side_count) == first
    for _ in range(max(_COMPARISONS_FOR_A_KIND // side_count, _FEWEST_LINKS)):
        is_waiting = (least_distances <= tolerance) & ~is_compared
        if not is_waiting.any():
            break
        # The member that is least like those already compared is the likeliest to lead to new ones.
        is_backwards, side = np.argwhere(is_waiting)[np.argmax(least_distances[is_waiting])]
        distances = distances_from(int(side))
        if is_backwards:
            distances = distances[::-1]
        least_distances = np.minimum(least_distances, distances)
        is_compared[side] = True
    return least_distances <= tolerance
