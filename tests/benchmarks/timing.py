"""Timing and reporting. A target is a ratio to a peer timed in the same run, wherever there is a peer."""

import compileall
import os
import platform
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

FIRST_RELEASE = "a4f388e"
LAST_RELEASE = "72ca621"
ROOT = Path(__file__).parents[2]
# A child's peak memory starts from its parent's, so a small process of its own does the starting and measuring.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, megabytes)
"""


class Used(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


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


def whole_process(*arguments, folder=None):
    """Runs Python, and gives what it used."""
    command = [sys.executable, "-c", LAUNCHER, *arguments]
    return Used(*map(float, subprocess.run(command, check=True, capture_output=True, cwd=folder).stdout.split()))


def render(config, output, *flags, folder=ROOT):
    """A whole process that renders a config, with the tileart that is in `folder`."""
    return partial(whole_process, "-m", "tileart", "render", config, "-o", output, *flags, folder=folder)


def least(*runs, repeats=3):
    """For each of these whole processes, the least of each thing that it used. They run by turns."""
    rounds = [[run() for run in runs] for _ in range(repeats)]
    return [Used(*map(min, zip(*results, strict=True))) for results in zip(*rounds, strict=True)]


@contextmanager
def released(commit):
    """A folder that holds a release's package and examples, so that a process started there runs that release."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "tileart", "configs"], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        compileall.compile_dir(folder, quiet=1)
        yield folder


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
        ours, theirs = (f"{float(f'{figure:.3g}'):g} {row.unit}" for figure in (row.seconds, row.peer_seconds))
        times = f"{ours} | {row.peer} | {theirs}"
        print(f"| {row.what} | {times} | {verdict[0]} | {'yes' if verdict[1] else 'no'} |", flush=True)
