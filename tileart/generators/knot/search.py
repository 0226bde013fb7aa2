"""Choosing a knot's breaks.

1. Breaks are scattered at random, until there are enough.
2. Their number of cords is steered to the one that is wanted. A break where two different cords cross always joins
   them, so too many cords are soon mended. Otherwise one break at a time is added, taken away or moved, and the change
   is kept unless it leads further from the goal.
3. A small knot is designed several times over, and the handsomest is kept.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from tileart.generators.knot.breaks import Break, Design, SymmetricPlait
from tileart.geometry.arrays import Ints
from tileart.geometry.plaits import CROSSING, UNCROSSED, WALL
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import root, unite

_SIDES_TO_DESIGN = 8000
"""A knot is designed as often as its sides go into this number."""
_DESIGNS_DIVISOR = 30
"""One that has few orbits is designed less often, or every seed would arrive at the same best."""
_MORE_OR_FEWER = (0.7, 0.85, 1, 1.15, 1.3)
"""The share of breaks varies from one design to the next."""
_MOST_DOORS_TO_DESIGN = 5000
"""A larger knot has only single breaks, which are quick to place."""
_PLACES_TRIED = 8
"""For a new break, until one is allowed."""
_FEW_DESIGNS = 4
"""For a knot that takes a long search."""
_UNCROSSED_IN_HUNDRED, _UNCROSSED_IN_HUNDRED_AT_BORDER = 25, 85
"""How many breaks are uncrossed doors. At the border they give long curves that draw the knot's outline."""
_HANDSOME_COUNTS = range(2, 5)
_FEWEST_CROSSINGS = 6
"""A cord with fewer is a little ring, which looks threaded on and not woven in."""
_COST_OF_A_CORD, _COST_OF_A_RING, _COST_OF_PLAIN_PLAIT, _COST_OF_TWISTS = 0.03, 0.05, 1.0, 0.8
_COST_OF_ODD_PAIRS = 0.35
_COST_OF_SLACKNESS, _MOST_BROKEN = 2.0, 0.24
"""Away from the border, a larger share of breaks leaves a knot slack."""


class Brief(NamedTuple):
    """What a knot is to be like."""

    cords: int | None
    share_broken: float
    has_long_curves: bool
    model: Design | None = None
    """A more symmetric design whose breaks it starts from, so that it still looks nearly symmetric."""


class _Attempt(NamedTuple):
    """A way of looking for a knot."""

    is_firm: bool
    patience: int
    """How many changes it tries that bring it no nearer."""


_ATTEMPTS = (
    *[_Attempt(is_firm=True, patience=6)] * 10,
    *[_Attempt(is_firm=True, patience=60)] * 2,
    *[_Attempt(is_firm=False, patience=150)] * 6,
)
"""Many changes spoil a design, so the first attempts soon start afresh."""


def design_knot(plain: SymmetricPlait, brief: Brief, rng: Rng, deadline: Deadline) -> Design | None:
    """The handsomest knot found that meets the brief, or None if none was found."""
    tries = min(_SIDES_TO_DESIGN // len(plain.plait), plain.orbit_count**2 // _DESIGNS_DIVISOR)
    # A diamond of walls alone is a kolam's, which is known by the loops that a firm design forbids.
    is_kolam = plain.grid.silhouette == "diamond" and not brief.has_long_curves
    for attempt in _ATTEMPTS:
        if attempt.is_firm and (is_kolam or _is_large(plain)):
            continue
        if first := _try_once(plain, brief, attempt, rng, deadline):
            further_tries = tries - 1 if attempt == _ATTEMPTS[0] else min(tries - 1, _FEW_DESIGNS)
            others = [_try_once(plain, brief, attempt, rng, deadline) for _ in range(further_tries)]
            return min((first, *filter(None, others)), key=_ugliness) if others else first
    return None


def has_knot(plain: SymmetricPlait, brief: Brief, rng: Rng, deadline: Deadline) -> bool:
    """Whether any knot is found that meets the brief."""
    return any(_try_once(plain, brief, attempt, rng, deadline) for attempt in reversed(_ATTEMPTS))


def count_cords(design: Design) -> int:
    """How many cords a design has."""
    return int(design.plain.plait.number_cords(design.doors).max()) + 1


def _is_large(plain: SymmetricPlait) -> bool:
    return len(plain.doors) > _MOST_DOORS_TO_DESIGN


def _try_once(plain: SymmetricPlait, brief: Brief, attempt: _Attempt, rng: Rng, deadline: Deadline) -> Design | None:
    design = Design(plain, attempt.is_firm)
    if brief.model and attempt.is_firm:
        _copy_breaks(brief.model, design)
    elif _is_large(plain):
        most_doors = brief.share_broken * len(plain.doors)
        design.add_apart(_random_kinds(plain, brief, rng), rng.order(plain.orbit_count), most_doors)
    else:
        _scatter_breaks(design, brief, rng, deadline)
    return _steer(design, brief, attempt.patience, rng, deadline) if brief.cords else design


def _random_kinds(plain: SymmetricPlait, brief: Brief, rng: Rng) -> Ints:
    """For each orbit, a kind of break."""
    if not brief.has_long_curves:
        return np.full(plain.orbit_count, WALL)
    # Only among true squares does a wall at the border leave the outline whole.
    has_true_squares = plain.grid.geometry.is_rectangular and not plain.is_bent
    at_border = _UNCROSSED_IN_HUNDRED_AT_BORDER if has_true_squares else 100
    chances = np.where(plain.is_at_border, at_border, _UNCROSSED_IN_HUNDRED)
    return np.where(rng.many_below(plain.orbit_count, 100) < chances, UNCROSSED, WALL)


def _random_breaks(plain: SymmetricPlait, brief: Brief, rng: Rng) -> Iterator[Break]:
    """A break for every orbit, in a random order."""
    order = rng.order(plain.orbit_count)
    return map(Break, order.tolist(), _random_kinds(plain, brief, rng)[order].tolist())


def _scatter_breaks(design: Design, brief: Brief, rng: Rng, deadline: Deadline) -> None:
    """Add breaks at random, until the design has about the share that the brief asks for."""
    plain = design.plain
    if plain.is_bent and brief.has_long_curves and brief.share_broken:
        _draw_outline(design, rng)
    doors_to_break = brief.share_broken * len(plain.doors) * rng.choice(_MORE_OR_FEWER)
    for new in _random_breaks(plain, brief, rng):
        if doors_to_break <= 0:
            break
        deadline.check("breaking the plait")
        if design.add(new):
            doors_to_break -= len(plain.doors_in(new.orbit))


def _copy_breaks(model: Design, design: Design) -> None:
    for orbit, kind in model.breaks:
        for door in model.plain.doors_in(orbit):
            design.add(Break(int(design.plain.orbit_of[door]), kind))


def _draw_outline(design: Design, rng: Rng) -> None:
    """Uncross as many doors at the border as the rules allow, so that long curves run round the knot."""
    plain = design.plain
    order = rng.order(plain.orbit_count)
    # The smallest orbits come first. They lie on a mirror, as a heart's point does.
    order = order[np.argsort(plain.orbit_sizes[order], kind="stable")]
    for orbit in order[plain.is_at_border[order]].tolist():
        design.add(Break(orbit, UNCROSSED))


def _steer(design: Design, brief: Brief, patience: int, rng: Rng, deadline: Deadline) -> Design | None:
    """The design, changed until it has the brief's number of cords. None if it stops getting nearer."""
    goal = brief.cords or 1
    count = count_cords(design)
    steps_left = patience
    while count != goal:
        if not steps_left or not design.plain.orbit_count:
            return None
        steps_left -= 1
        deadline.check("tying the cords")
        tries_joining = count > goal and steps_left % 2
        changed = _join_cords(design, count - goal, brief, rng) if tries_joining else _change(design, brief, rng)
        new_count = count_cords(changed)
        if abs(new_count - goal) < abs(count - goal):
            steps_left = patience
        # A change that brings it no nearer must not add to a firm design's breaks, or they would pile up.
        is_no_worse = new_count == count and (len(changed.kinds) <= len(design.kinds) or not design.is_firm)
        if abs(new_count - goal) < abs(count - goal) or is_no_worse:
            design, count = changed, new_count
    return design


def _change(design: Design, brief: Brief, rng: Rng) -> Design:
    """The design with one break more, one fewer, or one moved."""
    design = design.copy()
    adds, removes = rng.choice([(True, False), (False, True), (True, True), (True, True)])
    if removes and design.kinds:
        design.remove(rng.choice(list(design.kinds)))
    if adds:
        for new in islice(_random_breaks(design.plain, brief, rng), _PLACES_TRIED):
            if design.add(new):
                break
    return design


def _join_cords(design: Design, joins: int, brief: Brief, rng: Rng) -> Design:
    """The design with more breaks, where different cords cross, until about so many pairs have been joined."""
    plain = design.plain
    cords = plain.plait.number_cords(design.doors)
    # The two cords at a door are those of the arc that ends there and of the one that starts there.
    cords_at = np.column_stack([cords[plain.plait.previous], cords])
    joined_to = np.arange(cords.max() + 1).data
    design = design.copy()
    for new in _random_breaks(plain, brief, rng):
        if joins <= 0:
            break
        pairs = cords_at[plain.doors_in(new.orbit)].tolist()
        first, second = pairs[0]
        if root(joined_to, first) != root(joined_to, second) and design.add(new):
            joins -= sum(unite(joined_to, first, second) for first, second in pairs)
    return design


def _opened_eyes(plain: SymmetricPlait, doors: Ints) -> Ints:
    """The plain eyes that some break, or the border, has opened into another."""
    return np.concatenate([eyes[doors == kind] for kind, eyes in plain.eyes_at.items()])


def _share_of_odd_pairs(plain: SymmetricPlait, cords: Ints) -> float:
    """How often an arc's image is on another cord, so that colouring by cord would hide the symmetry."""
    following = plain.plait.following
    # A mirror reverses an arc, which then starts at the image of its end.
    is_mirrored = plain.images[:, following] != following[plain.images]
    image_arcs = np.where(is_mirrored, plain.images[:, following], plain.images)
    return float((cords[image_arcs] != cords).mean())


def _ugliness(design: Design) -> float:
    """What a designer would hold against a knot: plain or slack stretches, twists, little rings and many cords."""
    plain = design.plain
    plait = plain.plait
    doors = design.doors
    is_crossing = doors == CROSSING
    # A side is in plain plait if there is no break, and no border, at either of its cells or of its vertices.
    eyes = np.hstack([plain.eyes_at[WALL], plain.eyes_at[UNCROSSED]])
    is_plain = ~np.isin(eyes, eyes[~is_crossing & (plait.twins >= 0)]).any(axis=1)
    # A twist is an eye with only two crossings.
    crossings_round = np.bincount(eyes[:, [0, 2]].ravel(), np.repeat(is_crossing, 2))
    is_unbroken = ~np.isin(np.arange(len(crossings_round)), _opened_eyes(plain, doors))
    twists = np.count_nonzero(is_unbroken & (crossings_round == 2))

    is_within = (plait.twins >= 0) & ~np.append(plain.is_at_border, True)[plain.orbit_of]
    share_broken = int((is_within & ~is_crossing).sum()) / max(int(is_within.sum()), 1)
    cords = plait.number_cords(doors)
    crossings_on_cords = np.bincount(cords, is_crossing)
    count = len(crossings_on_cords)
    cords_amiss = max(_HANDSOME_COUNTS[0] - count, count - _HANDSOME_COUNTS[-1], 0)
    return float(
        _COST_OF_PLAIN_PLAIT * is_plain.mean()
        + _COST_OF_TWISTS * twists / plain.grid.inside.sum()
        + _COST_OF_A_RING * np.count_nonzero(crossings_on_cords < _FEWEST_CROSSINGS)
        + _COST_OF_ODD_PAIRS * _share_of_odd_pairs(plain, cords)
        + _COST_OF_SLACKNESS * max(share_broken - _MOST_BROKEN, 0)
        + _COST_OF_A_CORD * cords_amiss
    )
