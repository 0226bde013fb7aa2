"""Mazes: speed against mazelib, growth with size, and handouts as whole processes."""

import json
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import tileart
from tests.benchmarks.timing import LAST_RELEASE, Row, fastest, least, python_process, released, render
from tileart.generators.base import Request
from tileart.model.grid import Grid
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.carvers import CARVERS

# Left out: TrivialMaze, which draws one corridor; CellularAutomaton and DungeonRooms, which make no perfect maze;
# and Ellers, which overflows at 20 × 20.
PEERS = (
    "AldousBroder",
    "BacktrackingGenerator",
    "BinaryTree",
    "Division",
    "GrowingTree",
    "HuntAndKill",
    "Kruskal",
    "Prims",
    "Sidewinder",
    "Wilsons",
)
CONSTRUCTIONS = (("wang16", "maze"), ("reduced10", "maze"), ("vine4", "maze"), ("labyrinth6", "labyrinth"))
BIG_MAZE = {"seed": 1, "generator": {"algorithm": "kruskal"}, "style": "walls", "page": "A0"}
NEAR_LINEAR = 15
"""The most times longer that ten times the cells may take."""


def measure():
    yield from _against_mazelib()
    yield from _to_a_file()
    yield from _growth()
    yield from _handouts()


def _job(tileset, method, side):
    grid = {"columns": side, "rows": side}
    return tileart.build_job({"seed": 1, "tileset": tileset, "grid": grid, "generator": method})


def _generator(tileset, method, side):
    """The generator as a job runs it, without the checker. It has run once, so its kernels are loaded."""
    spec = _job(tileset, method, side).spec
    grid = spec.plan.grid(side, side)

    def work():
        spec.generator.run(Request(grid, 1, Deadline(600), spec.tileset), spec.options)

    work()
    return work


def _mazelib(name, side):
    return getattr(import_module(f"mazelib.generate.{name}"), name)(side, side).generate


def _fastest_peer():
    """Some would take hours at full size, so heats on smaller grids pick the one to run."""
    names = PEERS
    for side, kept in ((20, 4), (200, 1)):
        times = fastest(*(_mazelib(name, side) for name in names))
        names = [name for _, name in sorted(zip(times, names, strict=True))[:kept]]
    return names[0]


def _against_mazelib():
    peer = _fastest_peer()
    ours = {
        "carving alone": partial(CARVERS["backtracker"], Grid(np.ones((1000, 1000), dtype=bool)), Rng(1)),
        "whole generator": _generator("wang16", "maze", 1000),
    }
    peer_seconds, *times = fastest(_mazelib(peer, 1000), *ours.values(), repeats=5)
    for what, seconds in zip(ours, times, strict=True):
        yield Row(f"1000 × 1000 maze, {what}", seconds, f"mazelib {peer}", peer_seconds, at_least_faster=15)


def _to_a_file():
    with released(LAST_RELEASE) as release, TemporaryDirectory() as folder:

        def config(name, grid, extension="svg"):
            path = Path(folder, f"{name}.yaml")
            path.write_text(json.dumps(BIG_MAZE | {"grid": grid, "output": extension}))
            return path

        million = {"columns": 1000, "rows": 1000}
        squares, hexagons, before = least(
            render(config("squares", million), folder),
            render(config("hexagons", million | {"lattice": "hex"}), folder),
            render(config("released", million), folder, folder=release),
            repeats=7,
        )
        what = "1000 × 1000 maze to SVG, whole process"
        yield Row(what, squares.seconds, f"tileart {LAST_RELEASE}", before.seconds, at_least_faster=1.6)
        yield Row("The same on hexagons", hexagons.seconds, "squares", squares.seconds, at_most_slower=1.7)

        grids = ({"columns": 200, "lattice": lattice} for lattice in ("square", "hex"))
        squares, hexagons = least(*(render(config(grid["lattice"], grid, "png"), folder) for grid in grids), repeats=5)
        what = "A0 maze of hexagons, 200 across, to PNG"
        yield Row(what, hexagons.seconds, "squares", squares.seconds, at_most_slower=1.3)


def _growth():
    for tileset, method in CONSTRUCTIONS:
        small, large = fastest(*(_generator(tileset, method, side) for side in (316, 1000)))
        yield Row(f"{tileset} {method}, 1000 × 1000", large, "316 × 316", small, at_most_slower=NEAR_LINEAR)


def _handouts():
    with TemporaryDirectory() as folder:
        command = partial(python_process, "-m", "tileart", "maze", "--seed", "1", "-o", folder)
        imports, one, thirty = fastest(
            python_process("-c", "import numpy, yaml, reportlab.pdfgen.canvas"),
            command(),
            command("--difficulty", "easy..hard", "--count", "30"),
            repeats=5,
        )
    yield Row("One handout, whole process", one, "imports only", imports, at_most_slower=3)
    yield Row("30 graded mazes with keys, whole process", thirty, "imports only", imports, at_most_slower=10)
