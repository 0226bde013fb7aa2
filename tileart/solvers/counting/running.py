"""Running a count in slices on all cores.

Only the calling thread looks at a walk between its slices, so no walk needs a lock. Timing decides how the work is
shared out, but never changes the sum.
"""

import os
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, NamedTuple

from tileart.runtime.feedback import Deadline, progress
from tileart.runtime.kernels import compile_kernel, is_numba_started
from tileart.solvers.counting.memo import Memo, empty_memo, grown, is_outgrown
from tileart.solvers.counting.walk import CLOCK, OVERFLOWED, Walk, found_by, is_over, share_left, split_off, widened

_PLAIN_SECONDS = 0.25
_FIRST_SLICE = 1000
_SECONDS_A_SLICE = 0.002, 0.05
"""At first, so that all cores soon have work, and at most, so that Ctrl-C is prompt."""
_MOST_THREADS = 8
_MOST_DIGITS = 64


@dataclass(frozen=True)
class Census:
    """One search to count through."""

    advance: Callable[[Any, Walk, Memo, int], None]
    """A kernel that takes `tables`, a walk, a memo and a number of steps."""
    tables: Any
    walk: Walk
    key_length: int


class Tally(NamedTuple):
    found: int
    searched: float = 1.0
    is_whole: bool = True


def run(census: Census, deadline: Deadline, task: str) -> Tally:
    """It stops short at the deadline, or if the count grows past some 800 decimal digits."""
    walk, memo = census.walk, empty_memo(census.key_length, 1)
    # A small count is over before numba or a thread could start.
    patience = Deadline(min(_PLAIN_SECONDS, deadline.seconds))
    while not (is_numba_started() or is_over(walk) or walk.marks[OVERFLOWED] or patience.has_passed):
        census.advance(census.tables, walk, memo, _FIRST_SLICE)
    if not is_over(walk) and not deadline.has_passed:
        # The first call may compile, which Ctrl-C can stop only on this thread.
        compile_kernel(census.advance)(census.tables, walk, memo, _FIRST_SLICE)
    return Tally(found_by(walk)) if is_over(walk) else _run_on_threads(census, memo, deadline, task)


def _cores() -> int:
    return (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1


def _run_on_threads(census: Census, memo: Memo, deadline: Deadline, task: str) -> Tally:
    # Plain Python gains nothing from threads, and cannot share a memo between them.
    threads = 1 if compile_kernel(census.advance) is census.advance else min(_cores(), _MOST_THREADS)
    waiting, running = [census.walk], dict[Future[tuple[int, float]], tuple[Walk, float]]()
    found, steps, steps_taken, started = 0, _FIRST_SLICE, 0, time.monotonic()
    with ThreadPoolExecutor(threads) as pool:
        while waiting or running:
            searched = max(1 - sum(map(share_left, waiting)) - sum(left for _, left in running.values()), 0.0)
            progress(task, searched)
            digits = max([memo.digits, *(2 * walk.digits for walk in waiting if walk.marks[OVERFLOWED])])
            if deadline.has_passed or digits > _MOST_DIGITS:
                wait(running)
                unfinished = [*waiting, *(walk for walk, _ in running.values())]
                return Tally(found + sum(map(found_by, unfinished)), searched, is_whole=False)
            if digits > memo.digits:
                memo = empty_memo(census.key_length, digits)
            while not running and is_outgrown(memo, steps_taken):
                memo = grown(memo)
            while waiting and len(running) < threads and not is_outgrown(memo, steps_taken):
                walk = widened(waiting.pop(), digits)
                # One walk is kept waiting, since a walk cannot be split while it runs.
                if threads > 1 and not waiting and (other := split_off(walk)):
                    waiting.append(other)
                left = share_left(walk)
                running[pool.submit(_run_slice, census, walk, memo, steps)] = walk, left
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                walk, _ = running.pop(done)
                taken, seconds = done.result()
                steps_taken += taken
                if is_over(walk):
                    found += found_by(walk)
                    continue
                waiting.append(walk)
                wanted = min(_SECONDS_A_SLICE[0] + (time.monotonic() - started) / 32, _SECONDS_A_SLICE[1])
                steps = int(taken * min(wanted / max(seconds, 1e-6), 16)) + 1
    return Tally(found)


def _run_slice(census: Census, walk: Walk, memo: Memo, steps: int) -> tuple[int, float]:
    """The steps and the seconds that it took."""
    clock, started = int(walk.marks[CLOCK]), time.perf_counter()
    compile_kernel(census.advance)(census.tables, walk, memo, steps)
    return int(walk.marks[CLOCK]) - clock, time.perf_counter() - started
