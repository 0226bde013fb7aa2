"""Local repair. Swapping a tile to cure one edge may spoil one other, so a mismatch can be walked across the grid.

For tiles that all have two path ends this is the augmenting path of bipartite matching, and it fails only when
there is no fill.
"""

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.fill.problem import FillProblem

_MOST_VISITS_PER_CELL = 40


def mend(problem: FillProblem, poses: Ints, rng: Rng, deadline: Deadline) -> None:
    """Cure, in place, every mismatch that a chain of swaps can."""
    left = problem.neighbours.size + 1
    while 0 < len(faults := np.flatnonzero(problem.mismatches(poses))) < left * 0.9:
        deadline.check("repairing the grid")
        left = len(faults)
        _mend(
            poses,
            faults[rng.order(left)],
            problem.neighbours.ravel(),
            problem.back.flatten(),
            problem.poses.codes.ravel(),
            problem.poses.facing.ravel(),
            problem.domains.ravel().view(np.uint8),
            problem.domain_of,
            rng.for_kernel(),
            *np.full((4, len(poses)), -1, dtype=np.int32),
        )


@kernel
def _mend(
    poses: Buffer,
    faults: Buffer,
    neighbours: Buffer,
    back: Buffer,
    codes: Buffer,
    facing: Buffer,
    domains: Buffer,
    domain_of: Buffer,
    state: Buffer,
    seen: Buffer,
    queue: Buffer,
    entry: Buffer,
    cause: Buffer,
) -> None:
    """Search outwards. A queued cell must match, on its side `entry`, the pose `cause` of the cell there."""
    sides = len(neighbours) // len(poses)
    count = len(codes) // sides
    visits = _MOST_VISITS_PER_CELL * len(poses)
    for search in range(len(faults)):
        first, side = faults[search] // sides, faults[search] % sides
        fixed = neighbours[faults[search]]
        if visits < 0 or codes[sides * poses[first] + side] == facing[sides * poses[fixed] + back[faults[search]]]:
            continue
        seen[first] = seen[fixed] = search
        queue[0], entry[first], cause[first] = first, side, poses[fixed]
        head, tail, cure, cell = 0, 1, -1, first
        while head < tail and cure < 0:
            # Taken in strict order, the queue would lay every long chain as two straight lines.
            place = head + draw(state, tail - head)
            cell, queue[place] = queue[place], queue[head]
            head += 1
            wanted = facing[sides * cause[cell] + back[sides * cell + entry[cell]]]
            offset = draw(state, count)
            for turn in range(offset, offset + count):
                pose = turn if turn < count else turn - count
                if codes[sides * pose + entry[cell]] != wanted or not domains[domain_of[cell] * count + pose]:
                    continue
                spoiled = spoiled_side = 0
                for side in range(sides):
                    code = codes[sides * pose + side]
                    if side != entry[cell] and code != codes[sides * poses[cell] + side]:
                        other = neighbours[sides * cell + side]
                        if other >= 0 and code != facing[sides * poses[other] + back[sides * cell + side]]:
                            spoiled, spoiled_side = spoiled + 1, side
                if spoiled == 0:
                    cure = pose
                    break
                other = neighbours[sides * cell + spoiled_side]
                if spoiled == 1 and seen[other] != search:
                    seen[other], cause[other], queue[tail] = search, pose, other
                    entry[other] = back[sides * cell + spoiled_side]
                    tail += 1
        visits -= head
        while cure >= 0:
            poses[cell] = cure
            cure = -1 if cell == first else cause[cell]
            cell = neighbours[sides * cell + entry[cell]]
