"""Where a plait may be broken, so that it stays one knot. `geometry/plaits.py` defines breaks.

The gaps between the cords are *eyes*. A plain plait has one in each cell and one at each vertex. A break opens two of
them into one: a wall joins the vertices at its ends, and an uncrossed door joins the cells on its two sides.

Breaks must never close a ring of eyes, or the knot would fall in two. All that lies outside it counts as one eye.

A *firm* design obeys two more rules. No eye grows large or is pinched small, which keeps the knot even. And no eye
touches itself at a crossing, which would be a mere twist that a pull could undo.

The doors that a symmetry lays on each other are an *orbit*, and are broken together.
"""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.lattices.base import PAST_THE_DOOR, number_points
from tileart.geometry.plaits import CROSSING, UNCROSSED, WALL, Plait, follows_shape, plait_on
from tileart.geometry.shapes import turn
from tileart.geometry.symmetry import Symmetry, cell_images, moves_of, side_images
from tileart.model.grid import Grid

_LARGEST_EYE = {WALL: 4, UNCROSSED: 2}
"""How many of the plain plait's eyes each kind of break may open into one."""
_ROUNDS_APART = 3
_LARGEST_LOOSE_EYE = 7
"""The same for either kind, in a design that need not be firm."""
_LONGEST_BORDER_EYE, _LONGEST_BENT_BORDER_EYE = 3, 7
"""The most cells along the border that a firm design opens into one. A smooth outline shows only by long curves."""


class Break(NamedTuple):
    """An orbit of doors at which the cords do not cross."""

    orbit: int
    kind: int
    """`WALL` or `UNCROSSED`."""


@dataclass(frozen=True, eq=False)
class SymmetricPlait:
    """The plain plait on a grid, with its eyes and its orbits. Cells come first among the eyes, and then vertices."""

    grid: Grid
    symmetry: Symmetry | None
    uses_chance: bool = False
    """Whether to keep a further symmetry that the cells happen to have, though their lattice cannot promise it.

    That is a twelfth of a turn for a ring, and a left-right mirror for any other grid.
    """

    @cached_property
    def plait(self) -> Plait:
        return plait_on(self.grid.geometry, self.grid.inside, self.grid.wraps)

    @cached_property
    def images(self) -> Ints:
        """For each of the symmetry's moves, where each side goes."""
        images = self._named_images()
        by_chance = self._chance_image() if self.uses_chance else None
        return images if by_chance is None else np.vstack([images, by_chance[images]])

    def _named_images(self) -> Ints:
        plait, grid, lattice = self.plait, self.grid, self.grid.geometry
        if not self.symmetry:
            return np.arange(len(plait))[None]
        moves = moves_of(self.symmetry, lattice.kind)
        on_the_lattice = plait.cells * lattice.sides + plait.sides
        images = side_images(lattice, moves, cell_images(lattice, grid.inside, grid.wraps, moves))
        return np.searchsorted(on_the_lattice, images[:, on_the_lattice])

    def _chance_image(self) -> Ints | None:
        """Where the further symmetry takes each side, if each lands on another."""
        plait, lattice = self.plait, self.grid.geometry
        middles, ways_out = lattice.doors_of(*lattice.cells)
        markers = (middles - PAST_THE_DOOR * ways_out)[plait.cells, plait.sides]
        markers -= markers.mean()
        moved = markers * turn(30) if lattice.kind.is_radial else -markers.conj()
        numbers, moved_numbers = number_points(np.array([markers, moved]))
        is_own_image = np.array_equal(np.sort(numbers), np.sort(moved_numbers))
        return np.argsort(numbers)[moved_numbers] if is_own_image else None

    @cached_property
    def orbit_of(self) -> Ints:
        """For each side, the orbit of its door, or -1 at the border."""
        twins = self.plait.twins
        first_image = self.images.min(axis=0)
        leaders = np.where(twins < 0, -1, np.minimum(first_image, first_image[twins]))
        is_leader = leaders == np.arange(len(leaders))
        return np.where(twins < 0, -1, is_leader.cumsum()[leaders] - 1)

    @property
    def orbit_count(self) -> int:
        return len(self._orbit_starts) - 1

    @cached_property
    def doors(self) -> Ints:
        """One side of each door between two cells, orbit by orbit."""
        doors = np.flatnonzero(self.plait.twins > np.arange(len(self.plait)))
        return doors[np.argsort(self.orbit_of[doors], kind="stable")]

    @cached_property
    def _orbit_starts(self) -> list[int]:
        return [0, *self.orbit_sizes.cumsum().tolist()]

    @property
    def orbit_sizes(self) -> Ints:
        """How many doors each orbit has."""
        return np.bincount(self.orbit_of[self.doors])

    def doors_in(self, orbit: int) -> list[int]:
        """One side of each door of an orbit."""
        doors: list[int] = self.doors[self._orbit_starts[orbit] : self._orbit_starts[orbit + 1]].tolist()
        return doors

    @cached_property
    def eyes_at(self) -> dict[int, Ints]:
        """For each kind of break and each side, the two eyes that such a break would join."""
        plait, lattice = self.plait, self.grid.geometry
        vertices = lattice.size + lattice.vertices(self.grid.wraps)[plait.cells, plait.sides]
        return {
            WALL: np.column_stack([vertices, vertices[plait.following]]),
            UNCROSSED: np.column_stack([plait.cells, plait.cells[plait.twins]]),
        }

    @cached_property
    def outer_eyes(self) -> frozenset[int]:
        """The vertices on the border."""
        return frozenset(self.eyes_at[WALL][self.plait.twins < 0].ravel().tolist())

    @cached_property
    def is_at_border(self) -> Bools:
        """For each orbit, whether its doors have an end on the border."""
        ends = self.eyes_at[WALL][self.doors]
        doors_at_border = self.doors[np.isin(ends, list(self.outer_eyes)).any(axis=1)]
        return np.bincount(self.orbit_of[doors_at_border], minlength=self.orbit_count) > 0

    @cached_property
    def is_bent(self) -> bool:
        """Whether its cells stand for a smooth shape, to which its cords will be bent."""
        return follows_shape(self.grid.geometry, self.grid.silhouette, self.grid.contours)

    @cached_property
    def cells_at_border(self) -> frozenset[int]:
        """The cells that have a vertex on the border."""
        return frozenset(self.plait.cells[np.isin(self.eyes_at[WALL][:, 0], list(self.outer_eyes))].tolist())

    def largest_eye(self, kind: int, parts: frozenset[int]) -> int:
        """How many plain eyes a kind of break may open into one, if these are among them."""
        if parts <= self.cells_at_border:
            return _LONGEST_BENT_BORDER_EYE if self.is_bent else _LONGEST_BORDER_EYE
        return _LARGEST_EYE[kind]

    @cached_property
    def fewest_crossings(self) -> int:
        """The fewest crossings that breaks may leave round an eye. An eye of two needs cells of four sides."""
        return 2 if self.grid.geometry.is_rectangular or self.grid.silhouette == "ring" else 3

    def eyes_beside(self, eye: int) -> list[int]:
        """For each door round an eye, the eye that a break there would join it to."""
        starts, others, _ = self._doors_by_eye
        beside: list[int] = others[starts[eye] : starts[eye + 1]].tolist()
        return beside

    def orbits_round(self, eye: int) -> list[int]:
        """For each door round an eye, its orbit."""
        starts, _, all_orbits = self._doors_by_eye
        orbits: list[int] = all_orbits[starts[eye] : starts[eye + 1]].tolist()
        return orbits

    @cached_property
    def _doors_by_eye(self) -> tuple[Ints, Ints, Ints]:
        """Where each eye's doors start in two arrays, which hold all the results of the two methods above."""
        is_a_door = self.plait.twins >= 0
        pairs = np.concatenate([eyes[is_a_door] for eyes in self.eyes_at.values()])
        orbits = np.tile(self.orbit_of[is_a_door], 2)
        order = np.argsort(pairs[:, 0], kind="stable")
        counts = np.bincount(pairs[:, 0], minlength=self.eyes_at[WALL].max() + 1)
        return np.append(0, counts.cumsum()), pairs[order, 1], orbits[order]


class Design:
    """A plait and the breaks that it has so far."""

    def __init__(self, plain: SymmetricPlait, is_firm: bool = True) -> None:
        self.plain = plain
        self.is_firm = is_firm
        self.kinds: dict[int, int] = {}
        """The kind of break at each orbit that has one."""

    @property
    def breaks(self) -> list[Break]:
        return [Break(orbit, kind) for orbit, kind in self.kinds.items()]

    @property
    def doors(self) -> Ints:
        """What each side's door is."""
        by_orbit = np.full(self.plain.orbit_count + 1, CROSSING)
        by_orbit[-1] = WALL  # the border
        by_orbit[list(self.kinds)] = list(self.kinds.values())
        return by_orbit[self.plain.orbit_of]

    def add(self, new: Break) -> bool:
        """Add a break if the rules allow it, and say whether they did."""
        if new.orbit in self.kinds:
            return False
        changes: dict[int, frozenset[int]] = {}
        joined = ChainMap(changes, self._joined)
        for first, second in self.plain.eyes_at[new.kind][self.plain.doors_in(new.orbit)].tolist():
            first_eye = joined.get(first) or frozenset({first})
            second_eye = joined.get(second) or frozenset({second})
            eye = first_eye | second_eye
            closes_a_ring = first_eye == second_eye or len(eye & self.plain.outer_eyes) > 1
            if closes_a_ring or not self._is_well_formed(eye, new.kind, joined):
                return False
            changes |= dict.fromkeys(eye, eye)
        if self.is_firm and self._pinches_an_eye(new, joined):
            return False
        self._joined |= changes
        self.kinds[new.orbit] = new.kind
        return True

    def add_apart(self, kinds: Ints, ranks: Ints, most_doors: float) -> None:
        """Add breaks that touch no eye in common, to a design that has none. That needs no rules, and so is quick.

        `kinds` and `ranks` have an entry for each orbit. Where two orbits touch one eye, the lower rank wins.
        """
        plain = self.plain
        orbits = plain.orbit_of[plain.doors]
        eyes = np.hstack([plain.eyes_at[WALL][plain.doors], plain.eyes_at[UNCROSSED][plain.doors]])
        is_taken = np.zeros(plain.eyes_at[WALL].max() + 1, dtype=bool)
        is_taken[list(plain.outer_eyes)] = True
        is_chosen = np.zeros(plain.orbit_count, dtype=bool)
        for _ in range(_ROUNDS_APART):
            is_free = ~is_taken[eyes].any(axis=1)
            orbits, eyes = orbits[is_free], eyes[is_free]
            lowest = np.full(len(is_taken), plain.orbit_count)
            np.minimum.at(lowest, eyes.ravel(), np.repeat(ranks[orbits], eyes.shape[1]))
            wins = (lowest[eyes] == ranks[orbits, None]).all(axis=1)
            # A door may share an eye with one of its own images.
            wins &= (np.bincount(eyes[wins].ravel(), minlength=len(is_taken))[eyes] == 1).all(axis=1)
            is_chosen[orbits[wins]] = True
            is_taken[eyes[wins]] = True
        chosen = np.flatnonzero(is_chosen)
        chosen = chosen[np.argsort(ranks[chosen])]
        chosen = chosen[plain.orbit_sizes[chosen].cumsum() <= most_doors]
        self.kinds = dict(zip(chosen.tolist(), kinds[chosen].tolist(), strict=True))

    @cached_property
    def _joined(self) -> dict[int, frozenset[int]]:
        """For each plain eye that a break has opened, all those with which it is now one.

        `add` and `remove` keep it up to date. It starts from any breaks of `add_apart`, each of which joins just two.
        """
        joined: dict[int, frozenset[int]] = {}
        for orbit, kind in self.kinds.items():
            for pair in self.plain.eyes_at[kind][self.plain.doors_in(orbit)].tolist():
                joined |= dict.fromkeys(pair, frozenset(pair))
        return joined

    def copy(self) -> "Design":
        design = Design(self.plain, self.is_firm)
        design.kinds = dict(self.kinds)
        design._joined = dict(self._joined)
        return design

    def remove(self, orbit: int) -> None:
        """Take away the break at an orbit. The eyes that it opened are made afresh from their other breaks."""
        plain = self.plain
        kind = self.kinds[orbit]
        ends = plain.eyes_at[kind][plain.doors_in(orbit)].ravel().tolist()
        parts = {part for end in ends for part in self._joined[end]}
        others = {other for part in parts for other in plain.orbits_round(part) if self.kinds.get(other) == kind}
        for part in parts:
            del self._joined[part]
        for other in others:
            del self.kinds[other]
        for other in sorted(others - {orbit}):
            self.add(Break(other, kind))

    def _is_well_formed(self, eye: frozenset[int], kind: int, joined: Mapping[int, frozenset[int]]) -> bool:
        """Whether breaks of this kind may open such an eye."""
        if not self.is_firm:
            return len(eye) <= _LARGEST_LOOSE_EYE
        return len(eye) <= self.plain.largest_eye(kind, eye) and not self._touches_itself(eye, joined)

    def _pinches_an_eye(self, new: Break, joined: Mapping[int, frozenset[int]]) -> bool:
        """Whether a break would leave too few crossings round one of the eyes that it passes between."""
        plain = self.plain
        other_kind = UNCROSSED if new.kind == WALL else WALL
        for part in set(plain.eyes_at[other_kind][plain.doors_in(new.orbit)].ravel().tolist()):
            eye = joined.get(part, frozenset({part}))
            orbits = [orbit for part in eye for orbit in plain.orbits_round(part)]
            crossings = sum(orbit != new.orbit and orbit not in self.kinds for orbit in orbits)
            if crossings < plain.fewest_crossings and eye.isdisjoint(plain.outer_eyes):
                return True
        return False

    def _touches_itself(self, eye: frozenset[int], joined: Mapping[int, frozenset[int]]) -> bool:
        """Whether an eye has any door on both sides of which it lies, besides the breaks that made it."""
        outer_eyes = self.plain.outer_eyes
        beside = [other for part in eye for other in self.plain.eyes_beside(part)]
        breaks_within = len(eye) - 1
        if sum(other in eye for other in beside) > 2 * breaks_within:  # each door is counted from both its eyes
            return True
        if eye.isdisjoint(outer_eyes):
            return False
        others = (other for other in beside if other not in eye)
        return any(not outer_eyes.isdisjoint(joined.get(other, (other,))) for other in others)
