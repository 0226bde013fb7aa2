"""Relaxing a loop from the steps of a grid into a smooth curve whose spacing follows a picture.

The loop is a string of *beads*, as in Pedersen and Singh's organic labyrinths. Each place has a *spacing*: how far
apart the line should run there. Lengths below are shares of that, so the line behaves alike in light and in dark.

In each round, every bead takes a small step across the line.

- Other stretches of the line push it away, which evens out the gaps.
- The line is stiff, which rounds its corners.
- The line grows: each bend bulges until its neighbours stop it. So it fills any room that is left, and where it is too
  crowded its bends are pushed back.
- The shape's border pushes it inwards.

No bead steps anywhere near halfway to another stretch, so the line never crosses itself. Every few rounds the beads
are spread evenly again. The last rounds have no growth, which lets the tightest places open.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Points
from tileart.geometry.fields import Values, blur, interpolate
from tileart.geometry.loops import points_on_loop
from tileart.runtime.feedback import progress
from tileart.runtime.kernels import Buffer, compile_kernel, helper

_Floats = NDArray[np.float64]

_BEAD_GAP = 0.5
_FEWEST_BEADS = 12
_FEWEST_SPACINGS_ACROSS = 4
"""On a narrower grid, the line would push itself over the border."""
_REACH = 1.35
"""Beads that are further apart than this do not push each other."""
_REACH_OF_A_SEARCH = 1.55
"""Pairs are sought only once in a few rounds, and must include those that come within reach meanwhile."""
_USUAL_PAIRS_TO_A_BEAD = 8
_OWN_STRETCH = 2
"""Beads that are only so many apart along the line do not push each other."""
_OWN_BEND = 4
"""Beads that are only so many apart may be close without the line being near itself."""
_PUSH = 0.5
_STIFFNESS = 0.08
"""Much more would make the beads zigzag."""
_GROWTH = 0.17
_LONGEST_STEP = 0.15
_ROUNDS_TO_A_SPREADING = 4
_GROWING_SPREADINGS = 26
_MOST_EXTRA_SPREADINGS = 10

# These are in cells.
_BIN = 1.5
"""The side of the squares into which beads are sorted, to find their neighbours."""
_MARGIN = 4
"""How far to each side of the shape's border its push is known."""
_LEAST_DEPTH = 0.6
_DEPTH_TO_A_SPACING = 0.3
"""The border pushes on beads that are within the sum of these two."""


class _Pairs(NamedTuple):
    """The numbers of the two beads in each pair that may push each other."""

    firsts: Buffer
    seconds: Buffer


class _Surroundings(NamedTuple):
    """What the picture and the shape ask at each bead."""

    spacings: _Floats
    depths: _Floats
    """How far within the shape's border it lies."""
    inwards: Points


class _Ground:
    """The picture and the shape, as rasters with a pixel for each cell and a margin all round."""

    def __init__(self, spacings: Values, inside: Bools) -> None:
        depths = blur(_depths_in(np.pad(inside, _MARGIN)), 1)
        downwards, rightwards = np.gradient(depths)
        self._rasters = np.dstack([np.pad(spacings, _MARGIN, mode="edge"), depths, rightwards, downwards])

    def _read(self, points: Points, channels: slice) -> _Floats:
        rows, columns, _ = self._rasters.shape
        x = (points.real + _MARGIN - 0.5).clip(0, columns - 1)
        y = (points.imag + _MARGIN - 0.5).clip(0, rows - 1)
        return interpolate(self._rasters[..., channels], x, y).T.astype(float)

    def spacings_at(self, points: Points) -> _Floats:
        return np.asarray(self._read(points, slice(1))[0])

    def surroundings_of(self, points: Points) -> _Surroundings:
        spacings, depths, rightwards, downwards = self._read(points, slice(None))
        return _Surroundings(spacings, depths, rightwards + 1j * downwards)


def _depths_in(inside: Bools) -> Values:
    """About how far within the shape each cell's middle lies, or how far outside it if that is negative."""
    depths = np.where(inside, np.float32(-0.5), np.float32(0.5))
    for region, sign in ((inside, 1), (~inside, -1)):
        for _ in range(_MARGIN):
            depths += sign * region
            padded = np.pad(region, 1, mode="edge")
            region = region & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
    return depths


def relax(loop: Points, spacings: Values, inside: Bools, least_gap: float) -> Points | None:
    """The beads of the relaxed loop, or None if it would somewhere come nearer to itself than `least_gap`.

    `spacings` has an entry for each cell, and all lengths are in cells.
    """
    widest_spacing = max(min(inside.shape) / _FEWEST_SPACINGS_ACROSS, 1)
    ground = _Ground(np.minimum(spacings, widest_spacing), inside)
    beads = loop
    for done in range(_GROWING_SPREADINGS):
        progress("relaxing the line", done / _GROWING_SPREADINGS)
        beads = _spread_and_step(beads, ground, _GROWTH)
    beads = _spread_and_step(beads, ground, growth=0)
    for _ in range(_MOST_EXTRA_SPREADINGS):
        if _narrowest_gap(beads) >= least_gap:
            return beads
        beads = _spread_and_step(beads, ground, growth=0, margin=0)  # a narrow neck squeezes the line
    return None


def _narrowest_gap(beads: Points) -> float:
    """How near the curve comes to itself. It is measured between beads that are as close as in the darkest places."""
    close_beads = _spread_evenly(beads, np.ones(len(beads)))
    spacings = np.ones(len(close_beads))
    _, gaps = _pushes_on(close_beads, spacings, _pairs_of(close_beads, spacings))
    # The nearest point of a stretch may lie halfway between two of its beads.
    return math.sqrt(max(gaps.min() ** 2 - (_BEAD_GAP / 2) ** 2, 0))


def _spread_evenly(beads: Points, spacings: _Floats) -> Points:
    """New beads along the same curve, as many as it has room for."""
    crowding = 1 / spacings
    lengths = np.abs(np.roll(beads, -1) - beads) * (crowding + np.roll(crowding, -1)) / 2
    along = np.append(0, lengths.cumsum())
    count = max(round(along[-1] / _BEAD_GAP), _FEWEST_BEADS)
    return points_on_loop(beads, np.interp(np.arange(count) * along[-1] / count, along, np.arange(len(along))))


def _spread_and_step(beads: Points, ground: _Ground, growth: float, margin: float = 1) -> Points:
    """Spread the beads, and run a few rounds. They move too little in those for the ground to be read again.

    The line keeps this share of its usual `margin` from the border.
    """
    start = _spread_evenly(beads, ground.spacings_at(beads))
    spacings, depths, inwards = ground.surroundings_of(start)
    shortfalls = margin * (_LEAST_DEPTH + _DEPTH_TO_A_SPACING * spacings) - depths
    pairs = _pairs_of(start, spacings)
    beads = start
    for _ in range(_ROUNDS_TO_A_SPREADING):
        gone_inwards = ((beads - start) * inwards.conj()).real
        from_the_border = inwards * (shortfalls - gone_inwards).clip(0)
        beads = beads + _steps(beads, spacings, pairs, from_the_border, growth)
    return beads


def _steps(beads: Points, spacings: _Floats, pairs: _Pairs, from_the_border: Points, growth: float) -> Points:
    """How each bead moves in one round."""
    ahead = np.sign(np.roll(beads, -1) - beads)
    behind = np.roll(ahead, 1)
    rightwards = 1j * np.sign(ahead + behind)
    right_turns = (ahead * behind.conj()).imag

    pushes, gaps = _pushes_on(beads, spacings, pairs)
    pushed = ((_PUSH * spacings * pushes + from_the_border) * rightwards.conj()).real
    # Each bead shares its push with the two beside it, or the line would take the print of the beads opposite.
    pushed = (2 * pushed + np.roll(pushed, 1) + np.roll(pushed, -1)) / 4
    kinks = 2 * right_turns - np.roll(right_turns, 1) - np.roll(right_turns, -1)
    bent = _BEAD_GAP * spacings * (_STIFFNESS * kinks - growth * right_turns)
    longest = _LONGEST_STEP * np.minimum(gaps, spacings)
    return np.asarray(rightwards * (pushed + bent).clip(-longest, longest))


class _Bins(NamedTuple):
    """Beads sorted into squares, which are numbered in reading order. Each array has an entry for each bead."""

    x: Buffer
    y: Buffer
    spacings: Buffer
    numbers: Buffer
    """Each one's place along the line."""
    starts: Buffer
    """Unlike the others, this has an entry for each square: the first bead that is in it or in a later one."""
    columns: int


def _pairs_of(beads: Points, spacings: _Floats) -> _Pairs:
    """The pairs that are within reach of each other, or may soon be."""
    x = beads.real - beads.real.min()
    y = beads.imag - beads.imag.min()
    columns = int(x.max() / _BIN) + 1
    rows = int(y.max() / _BIN) + 1
    squares = (y / _BIN).astype(int) * columns + (x / _BIN).astype(int)
    order = np.argsort(squares, kind="stable")
    starts = np.append(0, np.bincount(squares, minlength=rows * columns).cumsum())
    bins = _Bins(x[order], y[order], spacings[order], order, starts, columns)
    room = _USUAL_PAIRS_TO_A_BEAD * len(beads)
    while True:
        firsts, seconds = np.zeros((2, room), dtype=np.int32)
        # The kernels run so often that even a short line repays compiling them.
        count = compile_kernel(_list_pairs)(bins, _Pairs(firsts, seconds))
        if count <= room:
            return _Pairs(firsts[:count], seconds[:count])
        room = count


def _list_pairs(bins: _Bins, pairs: _Pairs) -> int:
    """Write as many of the pairs as there is room for, and give how many there are.

    A pair is found by the bead that has the wider spacing, since only that is sure to reach the other.
    """
    x, y, spacings, numbers, starts, columns = bins
    rows = (len(starts) - 1) // columns
    count = 0
    for bead in range(len(x)):
        spacing = spacings[bead]
        reach = _REACH_OF_A_SEARCH * spacing
        left = max(int((x[bead] - reach) / _BIN), 0)
        right = min(int((x[bead] + reach) / _BIN), columns - 1)
        top = max(int((y[bead] - reach) / _BIN), 0)
        bottom = min(int((y[bead] + reach) / _BIN), rows - 1)
        for row in range(top, bottom + 1):
            for other in range(starts[row * columns + left], starts[row * columns + right + 1]):
                across = x[bead] - x[other]
                down = y[bead] - y[other]
                is_near = across * across + down * down < reach * reach
                is_its_pair = (spacings[other] < spacing) | ((spacings[other] == spacing) & (other < bead))
                is_another_stretch = _beads_apart(numbers[bead], numbers[other], len(x)) > _OWN_STRETCH
                # Writing every bead, and counting only the right ones, is quicker than a branch.
                if count < len(pairs.firsts):
                    pairs.firsts[count] = numbers[bead]
                    pairs.seconds[count] = numbers[other]
                count += is_near & is_its_pair & is_another_stretch
    return count


@helper
def _beads_apart(first: int, second: int, count: int) -> int:
    """How far apart two beads are along a loop of so many."""
    apart = abs(first - second)
    return min(apart, count - apart)


def _pushes_on(beads: Points, spacings: _Floats, pairs: _Pairs) -> tuple[Points, _Floats]:
    """For each bead, the sum of the others' pushes, and the distance to another stretch if one is within reach."""
    pushes = np.zeros(len(beads), dtype=complex)
    gaps = _REACH * spacings
    compile_kernel(_push_apart)(pairs, beads, 1 / spacings, pushes, gaps)
    return pushes, gaps


def _push_apart(pairs: _Pairs, beads: Buffer, crowding: Buffer, pushes: Buffer, gaps: Buffer) -> None:
    """Add each pair's push to both of its beads, and lower their gaps."""
    for pair in range(len(pairs.firsts)):
        first = pairs.firsts[pair]
        second = pairs.seconds[pair]
        offset = beads[first] - beads[second]
        distance = math.sqrt(offset.real * offset.real + offset.imag * offset.imag)
        if _beads_apart(first, second, len(beads)) > _OWN_BEND:
            gaps[first] = min(gaps[first], distance)
            gaps[second] = min(gaps[second], distance)
        overlap = max(1 - distance * (crowding[first] + crowding[second]) / (2 * _REACH), 0)
        push = offset * (overlap * overlap / distance)
        pushes[first] += push
        pushes[second] -= push
