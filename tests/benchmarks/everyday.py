"""Everyday work, as whole processes, beside the last release: starting up, the examples, and a plot."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import LAST_RELEASE, ROOT, Row, least, released, render, whole_process

PEER = f"tileart {LAST_RELEASE}"
VINE_PLOT = "{seed: 1, tileset: vine4, grid: {columns: %d, rows: %d}, page: A2, output: {plotter: true}}"
MOST_MEGABYTES = 300


def measure():
    with released(LAST_RELEASE) as release, TemporaryDirectory() as folder:
        yield from _starting(release)
        yield from _examples(Path(release), folder)
        yield from _plots(release, folder)


def _starting(release):
    for flag in ("--version", "--help"):
        runs = (partial(whole_process, "-m", "tileart", flag, folder=where) for where in (ROOT, release))
        ours, theirs = least(*runs, repeats=7)
        yield Row(f"`tileart {flag}`", ours.seconds, PEER, theirs.seconds, at_least_faster=3)


def _examples(release, folder):
    """Each release renders its own copy of an example. The first of two runs lets numba compile its kernels."""
    ours = {}
    theirs = {}
    for config in sorted((ROOT / "configs").glob("*.yaml")):
        name = config.stem
        [ours[name]] = least(render(config, Path(folder, "ours")), repeats=2)
        if (released_config := release / "configs" / config.name).exists():
            [theirs[name]] = least(render(released_config, Path(folder, "theirs"), folder=release), repeats=2)
    our_total, their_total = (sum(used[name].seconds for name in theirs) for used in (ours, theirs))
    yield Row(f"The {len(theirs)} examples that both have", our_total, PEER, their_total, at_least_faster=2)
    largest = max(ours, key=lambda name: ours[name].megabytes)
    what = f"Most memory of {len(ours)} examples (`{largest}`)"
    yield Row(what, ours[largest].megabytes, "a fixed limit", MOST_MEGABYTES, at_most_slower=1, unit="MB")


def _plots(release, folder):
    config = Path(folder, "plot.yaml")
    for columns, rows, repeats in ((30, 42, 3), (100, 140, 1)):
        config.write_text(VINE_PLOT % (columns, rows))
        ours, theirs = least(render(config, folder), render(config, folder, folder=release), repeats=repeats)
        what = f"{columns} × {rows} vine plot on A2"
        yield Row(what, ours.seconds, PEER, theirs.seconds, at_least_faster=8)
        yield Row(f"{what}, memory", ours.megabytes, "a fixed limit", 1000, at_most_slower=1, unit="MB")
