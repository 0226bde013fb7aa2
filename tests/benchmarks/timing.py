"""Timing and reporting. A target is a ratio to a peer timed in the same run, wherever there is a peer."""

import os
import platform
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    seconds: float
    peer: str
    peer_seconds: float
    at_least_faster: float | None = None
    at_most_slower: float | None = None
    unit: str = "s"


def fastest(*works, repeats=3):
    """The least time that each takes. They run by turns, so that a busy spell falls on all of them alike."""
    rounds = [[seconds(work) for work in works] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def python_process(*arguments):
    return lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def machine():
    return f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def report(group, rows):
    print(f"\n## {group}\n\n| What | Ours | Against | Theirs | Ratio | Target | Met |\n{'|---' * 7}|")
    for row in rows:
        if row.at_least_faster:
            ratio = row.peer_seconds / row.seconds
            verdict = f"{ratio:.1f}× faster | at least {row.at_least_faster:g}×", ratio >= row.at_least_faster
        else:
            ratio = row.seconds / row.peer_seconds
            verdict = f"{ratio:.2f}× | at most {row.at_most_slower:.3g}×", ratio <= row.at_most_slower
        times = f"{row.seconds:.3g} {row.unit} | {row.peer} | {row.peer_seconds:.3g} {row.unit}"
        print(f"| {row.what} | {times} | {verdict[0]} | {'yes' if verdict[1] else 'no'} |", flush=True)
