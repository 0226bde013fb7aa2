"""Local repair. Swapping a tile to cure one edge may spoil one other, so a mismatch can be walked across the grid.

From each mismatch, a search spreads outwards over such swaps until it finds one that spoils nothing. The whole chain
of swaps back to the mismatch is then made. For tiles that all have two path ends, this is the augmenting path of
bipartite matching, and it fails only when there is no fill.
"""

from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.fill.problem import FillProblem, FlatProblem, code_wanted, flatten

_MOST_VISITS_PER_CELL = 40
_WORTH_ANOTHER_PASS = 0.9
"""A pass must leave less than this share of the mismatches."""
_NOTHING_SPOILT = -1
_SEVERAL_SPOILT = -2


class _ChainSearch(NamedTuple):
    """A queued cell must come to match, on its side `entry`, the pose `cause` of the cell there."""

    seen_by: Buffer
    """The last search that reached each cell."""
    queue: Buffer
    entry: Buffer
    cause: Buffer


def mend(problem: FillProblem, poses: Ints, rng: Rng, deadline: Deadline) -> bool:
    """Cure, in place, every mismatch that a chain of swaps can. Give whether that was all of them."""
    count_before = problem.neighbours.size + 1
    while True:
        faults = np.flatnonzero(problem.mismatches(poses))
        if not 0 < len(faults) < count_before * _WORTH_ANOTHER_PASS:
            return len(faults) == 0
        deadline.check("repairing the grid")
        count_before = len(faults)
        search = _ChainSearch._make(np.full((4, len(poses)), -1, dtype=np.int32))
        _mend_faults(poses, faults[rng.order(len(faults))], flatten(problem), rng.for_kernel(), search)


@helper
def _spoilt_side(problem: FlatProblem, poses: Buffer, cell: int, pose: int, entry: int) -> int:
    """The side, besides `entry`, that would cease to match if the cell took this pose, if there is just one."""
    sides = problem.sides
    spoilt = _NOTHING_SPOILT
    for side in range(sides):
        code = problem.codes[sides * pose + side]
        if side == entry or code == problem.codes[sides * poses[cell] + side]:
            continue
        neighbour = problem.neighbours[sides * cell + side]
        if neighbour >= 0 and code != code_wanted(problem, cell, side, poses[neighbour]):
            spoilt = side if spoilt == _NOTHING_SPOILT else _SEVERAL_SPOILT
    return spoilt


@kernel
def _mend_faults(poses: Buffer, faults: Buffer, problem: FlatProblem, state: Buffer, search: _ChainSearch) -> None:
    seen_by, queue, entry, cause = search
    sides = problem.sides
    count = problem.pose_count
    visits_left = _MOST_VISITS_PER_CELL * len(poses)
    for number in range(len(faults)):
        first = faults[number] // sides
        faulty_side = faults[number] % sides
        fixed = problem.neighbours[faults[number]]
        code = problem.codes[sides * poses[first] + faulty_side]
        if visits_left < 0 or code == code_wanted(problem, first, faulty_side, poses[fixed]):
            continue
        seen_by[first] = seen_by[fixed] = number
        entry[first] = faulty_side
        cause[first] = poses[fixed]
        queue[0] = cell = first
        head = 0
        tail = 1
        cure = -1
        while head < tail and cure < 0:
            # Taken in strict order, the queue would lay every long chain as two straight lines.
            place = head + draw(state, tail - head)
            cell = queue[place]
            queue[place] = queue[head]
            head += 1
            wanted = code_wanted(problem, cell, entry[cell], cause[cell])
            domain = problem.domain_of[cell] * count
            offset = draw(state, count)
            for turn in range(offset, offset + count):
                pose = turn if turn < count else turn - count
                if problem.codes[sides * pose + entry[cell]] != wanted or not problem.domains[domain + pose]:
                    continue
                spoilt = _spoilt_side(problem, poses, cell, pose, entry[cell])
                if spoilt == _NOTHING_SPOILT:
                    cure = pose
                    break
                if spoilt == _SEVERAL_SPOILT:
                    continue
                neighbour = problem.neighbours[sides * cell + spoilt]
                if seen_by[neighbour] != number:
                    seen_by[neighbour] = number
                    cause[neighbour] = pose
                    entry[neighbour] = problem.back[sides * cell + spoilt]
                    queue[tail] = neighbour
                    tail += 1
        visits_left -= head

        # Make the chain's swaps, from its far end back to the mismatch.
        while cure >= 0:
            poses[cell] = cure
            cure = -1 if cell == first else cause[cell]
            cell = problem.neighbours[sides * cell + entry[cell]]
