"""Counting all solutions and the distinct ones, or saying how far the count got.

Solutions that the board's symmetries turn into each other form an *orbit*, and count as one distinct solution.
Dividing by the number of symmetries would be wrong, since a symmetric solution has a smaller orbit. Burnside's lemma
gives the answer: count the solutions that each symmetry leaves unchanged, and take the average. The identity leaves
all of them unchanged. The other counts are usually quick, since one part of such a solution decides the rest.
"""

from collections.abc import Iterable

from tileart.runtime.errors import CountGaveUp
from tileart.runtime.feedback import Deadline, progress
from tileart.solvers.counting.running import CountingTask, Tally, run_count

_COUNTING_SYMMETRIC = "counting symmetric solutions"
_TIME_LIMIT = ("generator", "time_limit")


def count_orbits(
    all_solutions: CountingTask | None, symmetric: Iterable[tuple[CountingTask | None, int]], deadline: Deadline
) -> tuple[int, int]:
    """The number of solutions, and of their orbits. None stands for a task that is known to count nothing.

    `symmetric` has tasks for the solutions that a symmetry leaves unchanged, each with how many symmetries it stands
    for. It leaves out the identity.
    """
    tally = run_count(all_solutions, deadline, "counting solutions") if all_solutions else Tally(0)
    total = tally.solutions
    if not tally.is_complete:
        raise unfinished_count(deadline, total, tally.searched)
    if total < 2:
        return total, total

    unchanged_counts = [total]
    for task, symmetry_count in symmetric:
        progress(_COUNTING_SYMMETRIC)
        tally = (
            run_count(task, deadline, _COUNTING_SYMMETRIC) if task else Tally(0, is_complete=not deadline.has_passed)
        )
        if not tally.is_complete:
            cause = f"gave up after {deadline.seconds:g} s, having counted all {total:,} but not the distinct ones"
            raise CountGaveUp(cause, "Raise time_limit.", setting=_TIME_LIMIT, at_least=total, searched=1.0)
        unchanged_counts += [tally.solutions] * symmetry_count
    return total, sum(unchanged_counts) // len(unchanged_counts)


def unfinished_count(deadline: Deadline, at_least: int, searched: float | None) -> CountGaveUp:
    """The error for a count that stopped short. Before the deadline, that means that it outgrew its digits."""
    if not deadline.has_passed:
        cause = f"there are too many solutions to count: their number has at least {len(str(at_least))} digits"
        return CountGaveUp(cause, "Use a smaller grid.", setting=("grid",), at_least=at_least, searched=searched)
    cause = f"gave up counting after {deadline.seconds:g} s, with at least {at_least:,} found"
    if searched is not None:
        share = "under 1%" if searched < 0.01 else f"about {min(searched, 0.99):.0%}"
        cause += f" in {share} of the search"
    remedy = "Raise time_limit, add pins, or use a smaller grid."
    return CountGaveUp(cause, remedy, setting=_TIME_LIMIT, at_least=at_least, searched=searched)
