"""The generators, by the `method` that names them."""

from typing import Any

from tileart.generators import edge_puzzle, labyrinth, load, random_fill, seeded
from tileart.generators.base import Generator
from tileart.generators.maze import construct
from tileart.generators.polyomino import pack

GENERATORS: dict[str, Generator[Any]] = {
    "seeded": seeded.GENERATOR,
    "random": random_fill.GENERATOR,
    "maze": construct.GENERATOR,
    "labyrinth": labyrinth.GENERATOR,
    "puzzle": edge_puzzle.GENERATOR,
    "polyomino": pack.GENERATOR,
    "load": load.GENERATOR,
}
