"""Counting all solutions and the distinct ones, or saying how far the count got."""

from collections.abc import Iterable

from tileart.runtime.errors import CountGaveUp
from tileart.runtime.feedback import Deadline, progress
from tileart.solvers.counting.running import Census, Tally, run

_SYMMETRIC = "counting symmetric solutions"
_SETTING = ("generator", "time_limit")


def count_families(
    every: Census | None, symmetric: Iterable[tuple[Census | None, int]], deadline: Deadline
) -> tuple[int, int]:
    """All solutions, and their families. None stands for a search that is known to find nothing.

    `symmetric` has searches for the solutions that a symmetry keeps as they are, each with how many symmetries it
    stands for. It leaves out the symmetry that moves nothing.
    """
    count, searched, is_whole = run(every, deadline, "counting solutions") if every else Tally(0)
    if not is_whole:
        raise gave_up(deadline, count, searched)
    if count < 2:
        return count, count
    kept = [count]
    for census, times in symmetric:
        progress(_SYMMETRIC)
        tally = run(census, deadline, _SYMMETRIC) if census else Tally(0, is_whole=not deadline.has_passed)
        if not tally.is_whole:
            cause = f"gave up after {deadline.seconds:g} s, having counted all {count:,} but not the distinct ones"
            raise CountGaveUp(cause, "Raise time_limit.", setting=_SETTING, at_least=count, searched=1.0)
        kept += [tally.found] * times
    # Burnside's lemma: the families number as many as the solutions that a symmetry keeps, on average.
    return count, sum(kept) // len(kept)


def gave_up(deadline: Deadline, found: int, searched: float | None) -> CountGaveUp:
    """The error for a count that stopped short, which before the deadline means that it outgrew its digits."""
    if not deadline.has_passed:
        cause = f"there are too many solutions to count: their number has at least {len(str(found))} digits"
        return CountGaveUp(cause, "Use a smaller grid.", setting=("grid",), at_least=found, searched=searched)
    cause = f"gave up counting after {deadline.seconds:g} s, with at least {found:,} found"
    if searched is not None:
        cause += f" in {'under 1%' if searched < 0.01 else f'about {min(searched, 0.99):.0%}'} of the search"
    remedy = "Raise time_limit, add pins, or use a smaller grid."
    return CountGaveUp(cause, remedy, setting=_SETTING, at_least=found, searched=searched)
