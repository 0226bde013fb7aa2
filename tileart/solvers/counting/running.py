"""Running a count in slices on all cores.

Only the calling thread looks at a walk between its slices, and each slice has a memo to itself, so nothing needs a
lock. Timing decides how the work is shared out, but never changes the sum.
"""

import os
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, NamedTuple

from tileart.runtime.feedback import Deadline, progress
from tileart.runtime.kernels import compiled, is_warm
from tileart.solvers.counting.memo import Memo, empty_memo, grown
from tileart.solvers.counting.walk import OVERFLOWED, Walk, found_by, is_over, share_left, split_off, widened

_PLAIN_SECONDS = 0.25
_FIRST_SLICE = 1000
_SECONDS_A_SLICE = 0.003, 0.05
"""At first, so that all cores soon have work, and at most, so that Ctrl-C is prompt."""
_MOST_THREADS = 8
_MEMO_BYTES = 256 << 20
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


class _Worker(NamedTuple):
    """What one slice hands on to the next."""

    memo: Memo
    steps_taken: int = 0
    next_steps: int = _FIRST_SLICE


def run(census: Census, deadline: Deadline, task: str) -> Tally:
    """It stops short at the deadline, or if the count grows past some 800 decimal digits."""
    walk, memo = census.walk, empty_memo(census.walk, census.key_length)
    # A small count is over before numba or a thread could start.
    patience = Deadline(min(_PLAIN_SECONDS, deadline.seconds))
    while not (is_warm() or is_over(walk) or walk.marks[OVERFLOWED] or patience.has_passed):
        census.advance(census.tables, walk, memo, _FIRST_SLICE)
    if not is_over(walk) and not deadline.has_passed:
        # The first call may compile, which Ctrl-C can stop only on this thread.
        compiled(census.advance)(census.tables, walk, memo, _FIRST_SLICE)
    return Tally(found_by(walk)) if is_over(walk) else _run_on_threads(census, memo, deadline, task)


def _cores() -> int:
    return (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1


def _run_on_threads(census: Census, memo: Memo, deadline: Deadline, task: str) -> Tally:
    threads, started = min(_cores(), _MOST_THREADS), time.monotonic()
    idle = [_Worker(empty_memo(census.walk, census.key_length)) for _ in range(threads - 1)] + [_Worker(memo)]
    waiting, found, digits = [census.walk], 0, 1
    running: dict[Future[_Worker], tuple[Walk, float]] = {}
    with ThreadPoolExecutor(threads) as pool:
        while waiting or running:
            searched = max(1 - sum(map(share_left, waiting)) - sum(left for _, left in running.values()), 0.0)
            progress(task, searched)
            digits = max([digits, *(2 * walk.digits for walk in waiting if walk.marks[OVERFLOWED])])
            if deadline.has_passed or digits > _MOST_DIGITS:
                wait(running)
                unfinished = [*waiting, *(walk for walk, _ in running.values())]
                return Tally(found + sum(map(found_by, unfinished)), searched, is_whole=False)
            seconds = min(_SECONDS_A_SLICE[0] + (time.monotonic() - started) / 8, _SECONDS_A_SLICE[1])
            while waiting and idle:
                walk = widened(waiting.pop(), digits)
                # One walk is kept waiting, since a walk cannot be split while it runs.
                if threads > 1 and not waiting and (other := split_off(walk)):
                    waiting.append(other)
                left = share_left(walk)
                running[pool.submit(_run_slice, census, walk, idle.pop(), seconds, _MEMO_BYTES // threads)] = walk, left
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                walk, _ = running.pop(done)
                idle.append(done.result())
                if is_over(walk):
                    found += found_by(walk)
                else:
                    waiting.append(walk)
    return Tally(found)


def _run_slice(census: Census, walk: Walk, worker: _Worker, seconds: float, memo_bytes: int) -> _Worker:
    memo = worker.memo if worker.memo.digits == walk.digits else empty_memo(walk, census.key_length)
    steps, started = worker.next_steps, time.perf_counter()
    memo = grown(memo, worker.steps_taken + steps, memo_bytes)
    compiled(census.advance)(census.tables, walk, memo, steps)
    pace = steps / max(time.perf_counter() - started, 1e-6)
    # A slice that ended early says nothing about the pace.
    next_steps = steps if is_over(walk) or walk.marks[OVERFLOWED] else min(int(pace * seconds) + 1, 16 * steps)
    return _Worker(memo, worker.steps_taken + steps, next_steps)
