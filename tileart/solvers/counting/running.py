"""Running a count in slices, on all cores.

A count starts as plain Python, since a small one is over before numba could start. Then the calling thread becomes a
scheduler. It hands each waiting walk to a thread for a *slice* of some milliseconds, and takes it back afterwards.
Between slices it splits walks so that no thread is idle, grows the memo, reports progress and watches the deadline.

A walk is with either the scheduler or one thread, so no walk needs a lock. Timing decides how the work is shared out,
but never changes the sum.
"""

import os
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, NamedTuple

from tileart.runtime.feedback import Deadline, progress
from tileart.runtime.kernels import compile_kernel, is_numba_started
from tileart.solvers.counting.memo import Memo, empty_memo, grow, is_outgrown
from tileart.solvers.counting.walk import (
    OVERFLOWED,
    STEPS,
    Walk,
    is_over,
    share_left,
    solutions_so_far,
    split_off,
    widen,
)

_PLAIN_SECONDS = 0.25
"""How long a count runs as plain Python before it is compiled."""
_FIRST_SLICE = 1000
"""The steps in a slice, until it is known how long a step takes."""
_SECONDS_A_SLICE = 0.002, 0.05
"""At first, so that all cores soon have work, and at most, so that Ctrl-C is prompt."""
_SLICE_SHARE_OF_TIME_SO_FAR = 1 / 32
_MOST_SLICE_GROWTH = 16
_MOST_THREADS = 8
_MOST_DIGITS = 64
"""The longest sum, which is some 800 decimal digits."""


@dataclass(frozen=True)
class CountingTask:
    """One search tree whose solutions are to be counted."""

    advance: Callable[[Any, Walk, Memo, int], None]
    """A kernel that takes `tables`, a walk and a memo, and moves the walk on by a number of steps."""
    tables: Any
    """What the kernel needs to know of the puzzle. It never changes, so threads share it."""
    walk: Walk
    key_length: int
    """How many numbers at the start of a frame tell one position from another."""


class Tally(NamedTuple):
    """The result of a count, which may have stopped short."""

    solutions: int
    searched: float = 1.0
    """A rough share of the tree, from 0 to 1."""
    is_complete: bool = True


class _BusyWalk(NamedTuple):
    """A walk that a thread has. It cannot be looked at meanwhile, so its share is noted beforehand."""

    walk: Walk
    share_left: float


def run_count(task: CountingTask, deadline: Deadline, activity: str) -> Tally:
    """Count a task's solutions, reporting progress as `activity`. It stops short at the deadline, or `_MOST_DIGITS`."""
    walk = task.walk
    memo = empty_memo(task.key_length, digits=1)
    plain_deadline = Deadline(min(_PLAIN_SECONDS, deadline.seconds))
    while not (is_numba_started() or is_over(walk) or walk.status[OVERFLOWED] or plain_deadline.has_passed):
        task.advance(task.tables, walk, memo, _FIRST_SLICE)
    if not is_over(walk) and not deadline.has_passed:
        # The first call may compile, which Ctrl-C can stop only on this thread.
        compile_kernel(task.advance)(task.tables, walk, memo, _FIRST_SLICE)
    if is_over(walk):
        return Tally(solutions_so_far(walk))
    return _run_on_threads(task, memo, deadline, activity)


def _run_on_threads(task: CountingTask, memo: Memo, deadline: Deadline, activity: str) -> Tally:
    """The scheduler's loop. Each time round, it sends out the waiting walks and takes back at least one."""
    # Plain Python gains nothing from threads, and cannot share a memo between them.
    is_plain = compile_kernel(task.advance) is task.advance
    threads = 1 if is_plain else min(_cores(), _MOST_THREADS)
    waiting = [task.walk]
    running: dict[Future[tuple[int, float]], _BusyWalk] = {}
    solutions = 0  # of the walks that are over
    total_steps = 0
    slice_steps = _FIRST_SLICE
    started = time.monotonic()

    with ThreadPoolExecutor(threads) as pool:
        while waiting or running:
            left = sum(map(share_left, waiting)) + sum(busy.share_left for busy in running.values())
            searched = max(1 - left, 0.0)
            progress(activity, searched)

            doubled_digits = [2 * walk.digits for walk in waiting if walk.status[OVERFLOWED]]
            digits = max([memo.digits, *doubled_digits])
            if deadline.has_passed or digits > _MOST_DIGITS:
                wait(running)
                unfinished = waiting + [busy.walk for busy in running.values()]
                return Tally(solutions + sum(map(solutions_so_far, unfinished)), searched, is_complete=False)
            if digits > memo.digits:
                memo = empty_memo(task.key_length, digits)

            # The memo can grow only while no thread uses it, so once it is outgrown, no more slices are sent out.
            while not running and is_outgrown(memo, total_steps):
                memo = grow(memo)
            while waiting and len(running) < threads and not is_outgrown(memo, total_steps):
                walk = widen(waiting.pop(), digits)
                # One walk is kept waiting, since a walk cannot be split while it runs.
                other_half = split_off(walk) if threads > 1 and not waiting else None
                if other_half:
                    waiting.append(other_half)
                busy_walk = _BusyWalk(walk, share_left(walk))
                running[pool.submit(_run_slice, task, walk, memo, slice_steps)] = busy_walk

            for future in wait(running, return_when=FIRST_COMPLETED).done:
                walk = running.pop(future).walk
                steps, seconds = future.result()
                total_steps += steps
                if is_over(walk):
                    solutions += solutions_so_far(walk)
                else:
                    waiting.append(walk)
                    slice_steps = _next_slice_steps(steps, seconds, time.monotonic() - started)
    return Tally(solutions)


def _cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0)) or 1
    return os.cpu_count() or 1


def _run_slice(task: CountingTask, walk: Walk, memo: Memo, steps: int) -> tuple[int, float]:
    """Move a walk on by at most this many steps, and return the steps and the seconds that it took."""
    steps_before = int(walk.status[STEPS])
    started = time.perf_counter()
    compile_kernel(task.advance)(task.tables, walk, memo, steps)
    return int(walk.status[STEPS]) - steps_before, time.perf_counter() - started


def _next_slice_steps(last_steps: int, last_seconds: float, seconds_so_far: float) -> int:
    """The length of the next slice, judged by the last. Slices lengthen as a count goes on, to cost less overhead."""
    shortest, longest = _SECONDS_A_SLICE
    wanted_seconds = min(shortest + seconds_so_far * _SLICE_SHARE_OF_TIME_SO_FAR, longest)
    growth = min(wanted_seconds / max(last_seconds, 1e-6), _MOST_SLICE_GROWTH)
    return int(last_steps * growth) + 1
