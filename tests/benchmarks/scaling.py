"""Growth at ten times the usual size. Each is a whole process, timed by the processor."""

import tempfile
from pathlib import Path

from tests.benchmarks.timing import Row, render

JOBS = {
    "Handout, 200 mazes": ("product: {kind: handout, count: %d}", 20, 200),
    "Contact sheet, 120 thumbnails": ("product: {kind: contact, count: %d}", 12, 120),
    "Laser sheets, 50 sets": ("style: pipes, product: {kind: sheet, process: laser, copies: %d}", 5, 50),
    "Round maze, 63 rings": ("grid: {lattice: round, rows: %d}, generator: maze, style: pipes", 20, 63),
    "Spectre floor, 44 across": ("grid: {lattice: spectre-curved, columns: %d}", 14, 44),
    "Swelling lines, 95 across": ("grid: %d, style: {name: truchet, vary: {width: radial}}", 30, 95),
    "Stars, 63 across": ("grid: {lattice: 4.8.8, columns: %d}, style: stars", 20, 63),
    "Girih stars, 38 across": ("grid: {lattice: girih, columns: %d}, style: stars", 12, 38),
    "Knot of one cord, 38 across": ("grid: %d, style: knot, generator: {cords: 1}", 12, 38),
    "Maze in a cat, 95 across": ("grid: {columns: %d, mask: cat}, generator: maze, style: walls", 30, 95),
}
"""A config, its usual size, and the size that is ten times the work."""


def measure():
    with tempfile.TemporaryDirectory() as folder:

        def used(config):
            """The processor's seconds, and peak mebibytes."""
            (path := Path(folder) / "job.yaml").write_text(f"{{seed: 1, {config}}}")
            return render(path, folder)()[1:]

        for what, (config, usual, large) in JOBS.items():
            yield from _growth(what, used(config % large), used(config % usual))


def _growth(what, large, usual):
    for measured, unit, ours, theirs in zip(("time", "memory"), ("s", "MiB"), large, usual, strict=True):
        yield Row(f"{what}, {measured}", ours, "a tenth of it", theirs, at_most_slower=10, unit=unit)
