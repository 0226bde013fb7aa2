"""Memory of large plots, and growth at ten times the usual size. Each is a whole process, timed by the processor."""

import tempfile
from pathlib import Path

from tests.benchmarks.timing import Row, whole_process

VINE_PLOT = "tileset: vine4, grid: {columns: %d, rows: %d}, page: %s, output: {plotter: true}"
JOBS = {
    "Handout, 200 mazes": ("product: {kind: handout, count: %d}", 20, 200),
    "Contact sheet, 120 thumbnails": ("product: {kind: contact, count: %d}", 12, 120),
    "Laser sheets, 50 sets": ("style: pipes, product: {kind: sheet, process: laser, copies: %d}", 5, 50),
    "Round maze, 63 rings": ("grid: {lattice: round, rows: %d}, generator: maze, style: pipes", 20, 63),
    "Spectre floor, 44 across": ("grid: {lattice: spectre-curved, columns: %d}", 14, 44),
    "Swelling lines, 95 across": ("grid: %d, style: {name: truchet, vary: {width: radial}}", 30, 95),
}
"""A config, its usual size, and the size that is ten times the work."""


def measure():
    with tempfile.TemporaryDirectory() as folder:

        def used(config):
            """The processor's seconds, and peak mebibytes."""
            (path := Path(folder) / "job.yaml").write_text(f"{{seed: 1, {config}}}")
            return whole_process("-m", "tileart", "render", path, "-o", folder)[1:]

        plot = used(VINE_PLOT % (30, 42, "A2"))
        yield Row("30 × 42 vine plot on A2, memory", plot[1], "the target", 400, at_most_slower=1, unit="MiB")
        larger = used(VINE_PLOT % (50, 70, "A2"))
        yield Row("50 × 70 vine plot on A2, memory", larger[1], "the target", 1000, at_most_slower=1, unit="MiB")
        yield from _growth("Vine plot, 30 × 42", plot, used(VINE_PLOT % (10, 13, [150, 195])))
        for what, (config, usual, large) in JOBS.items():
            yield from _growth(what, used(config % large), used(config % usual))


def _growth(what, large, usual):
    for measured, unit, ours, theirs in zip(("time", "memory"), ("s", "MiB"), large, usual, strict=True):
        yield Row(f"{what}, {measured}", ours, "a tenth of it", theirs, at_most_slower=10, unit=unit)
