"""Fairing: adjusting the crossings within a cell, so that its cords bend as little as they can.

The crossings at the doors are fixed, since the next cell must agree. Each link has three things that may change: its
place along the side that its panels share, and the slants of its two cords. They are found by descent. In each pass,
every link tries a small step in each, and keeps the steps that lower the cost of the four stretches that meet there.
All the links step at once, so a symmetric cell stays symmetric.
"""

import cmath
import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tileart.geometry.shapes import CellShape, xy
from tileart.styles.cell_outlines import depth_in
from tileart.styles.courses import each_with_next
from tileart.styles.knot.cords import SQUARE_SLANT, Crossing

_PASSES = 8
_SHIFT_STEP, _SLANT_STEP = 0.012, 2.5
_LEAST_SLANT, _MOST_SLANT = 31, 63
"""These keep two cords from crossing too obliquely."""
_LONGEST_DIRECT = 80
"""A stretch passes a wall if its chord is at more than this angle to the sides that it crosses."""
_CROWDING_COST = 1.3
"""Keeps crossings apart, so that the eyes between them stay open."""
_LEAST_DEPTH, _WALL_COST = 0.115, 300_000
"""How far a link keeps from the cell's outline, and what it pays for falling short of that."""
_LEAST_GAIN = 0.3
"""Costs are in square degrees, divided by a length."""

_Pair = tuple[Crossing, Crossing]


class _Step(NamedTuple):
    """A change to one link."""

    shift: complex = 0
    upper_turn: float = 0
    lower_turn: float = 0


_NO_STEP = _Step()


def _cost(start: Crossing, end: Crossing, at_start: _Step, at_end: _Step) -> float:
    """About the bending energy of the stretch between two crossings, after a step at each."""
    upper_slant = start.upper_slant + at_start.upper_turn
    lower_slant = end.lower_slant + at_end.lower_turn
    chord = end.line.place + at_end.shift - start.line.place - at_start.shift
    chord_heading = math.degrees(cmath.phase(chord))
    # The slants on which the stretch would be straight. A loop that comes back to its start has none.
    first_straight = (chord_heading - start.line.heading) % 360
    last_straight = (end.line.heading - chord_heading) % 360
    if not chord or first_straight + last_straight > 2 * _LONGEST_DIRECT:
        return (upper_slant - SQUARE_SLANT) ** 2 + (lower_slant - SQUARE_SLANT) ** 2
    first_swing = upper_slant - first_straight
    last_swing = lower_slant - last_straight
    bending = (first_swing**2 - first_swing * last_swing + last_swing**2) / abs(chord)
    return bending + _CROWDING_COST / abs(chord) ** 4


def _best_step(link: Crossing, stretches: list[_Pair], shape: CellShape) -> _Step:
    """The step that most helps the stretches which meet at a link. Each of its three parts is chosen alone."""

    def cost_after(step: _Step) -> float:
        cost = 0.0
        for start, end in stretches:
            at_start = step if start.link == link.link else _NO_STEP
            at_end = step if end.link == link.link else _NO_STEP
            cost += _cost(start, end, at_start, at_end)
        return cost

    def downhill(cost_backwards: float, cost_forwards: float) -> int:
        """1 or -1 for the better way to step, or 0 if neither is worth it."""
        if min(cost_backwards, cost_forwards) > cost_now - _LEAST_GAIN:
            return 0
        return 1 if cost_forwards < cost_backwards else -1

    cost_now = cost_after(_NO_STEP)
    shift = _SHIFT_STEP * link.line.direction
    depths = depth_in(shape, link.line.place + np.array([-shift, 0, shift])).clip(max=_LEAST_DEPTH)
    wall_backwards, _, wall_forwards = _WALL_COST * (depths[1] - depths)
    along = downhill(cost_after(_Step(-shift)) + wall_backwards, cost_after(_Step(shift)) + wall_forwards)
    upper = downhill(cost_after(_Step(upper_turn=-_SLANT_STEP)), cost_after(_Step(upper_turn=_SLANT_STEP)))
    lower = downhill(cost_after(_Step(lower_turn=-_SLANT_STEP)), cost_after(_Step(lower_turn=_SLANT_STEP)))
    return _Step(along * shift, upper * _SLANT_STEP, lower * _SLANT_STEP)


def _take_step(crossing: Crossing, step: _Step | None) -> Crossing:
    """The crossing after its step. One at a door has none."""
    if step is None:
        return crossing
    return crossing._replace(
        line=crossing.line._replace(at=xy(crossing.line.place + step.shift)),
        upper_slant=min(max(crossing.upper_slant + step.upper_turn, _LEAST_SLANT), _MOST_SLANT),
        lower_slant=min(max(crossing.lower_slant + step.lower_turn, _LEAST_SLANT), _MOST_SLANT),
    )


def _stretches_by_link(by_panel: list[list[Crossing]]) -> dict[int | None, list[_Pair]]:
    """For each link, the two ends of every stretch that starts or ends there."""
    stretches: dict[int | None, list[_Pair]] = defaultdict(list)
    for crossings in by_panel:
        for start, end in each_with_next(crossings):
            for number in {start.link, end.link}:
                stretches[number].append((start, end))
    return stretches


def fair_links(by_panel: list[list[Crossing]], shape: CellShape) -> list[list[Crossing]]:
    """Each panel's crossings, clockwise, with the links among them adjusted."""
    for _ in range(_PASSES):
        stretches = _stretches_by_link(by_panel)
        links = {crossing.link: crossing for crossings in by_panel for crossing in crossings if crossing.side is None}
        steps = {number: _best_step(link, stretches[number], shape) for number, link in links.items()}
        if all(step == _NO_STEP for step in steps.values()):
            break
        by_panel = [
            [_take_step(crossing, steps.get(crossing.link)) for crossing in crossings] for crossings in by_panel
        ]
    return by_panel
