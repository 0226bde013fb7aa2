"""The generators, by the `method` that names them."""

from typing import Any

from tileart.generators.base import Generator
from tileart.runtime.registry import Registry

GENERATORS: Registry[str, Generator[Any]] = Registry(
    __name__,
    "GENERATOR",
    {
        "seeded": "seeded",
        "random": "random_fill",
        "maze": "maze.construct",
        "labyrinth": "labyrinth",
        "loops": "loops",
        "sashiko": "sashiko",
        "wiring": "wiring",
        "tree": "tree",
        "knot": "knot",
        "puzzle": "edge_puzzle",
        "polyomino": "polyomino.pack",
        "load": "load",
    },
    unlisted={"function": "function"},
)
