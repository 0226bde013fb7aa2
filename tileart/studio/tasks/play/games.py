"""Which jobs can be played, and the puzzles and mazes that each gives."""

from dataclasses import replace
from typing import Literal, NamedTuple

from tileart import pipeline
from tileart.config.job import Job
from tileart.generators.maze.best_route import as_maze
from tileart.generators.orders import GradedMazes, OneLayout
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError

Kind = Literal["puzzle", "maze"]
_MAZE_METHODS = ("maze", "labyrinth")
_MOST_CELLS = 25_000
"""A larger maze is too much for a browser to draw while a finger moves."""
_ROOM_FOR_A_SHAPE = 8


class Game(NamedTuple):
    """One of a job's layouts, not yet generated."""

    kind: Kind
    job: Job
    """The job itself, or the chapter or layer that the layout belongs to."""
    place: int
    """Which of that job's layouts it is."""


def _kind_of(job: Job) -> Kind | None:
    if job.subject != "tiles":
        return "puzzle" if job.subject == "puzzle" else None
    has_stored_mazes = bool(job.stored) and all(isinstance(one, Tiling) and one.maze for one in job.stored)
    # A closed loop has no ends.
    makes_mazes = job.spec.method in _MAZE_METHODS and not getattr(job.spec.options, "loop", False)
    return "maze" if has_stored_mazes or makes_mazes or job.order.mazes else None


def games_in(job: Job) -> list[Game]:
    """In the order of the job's pages. A sheet of loose tiles shows no layout, but its generator still makes one."""
    kinds = ((_kind_of(part), part) for part in job.children or (job,))
    return [Game(kind, part, place) for kind, part in kinds if kind for place in range(max(part.count, 1))]


def playable(job: Job) -> bool:
    """Whether the job has an edge puzzle or a maze. Nothing is generated to find out."""
    return bool(games_in(job))


def game_of(job: Job, number: int = 0) -> Game:
    if not (games := games_in(job)):
        made = "a packing of pieces" if job.subject == "pieces" else "a pattern with nothing to solve"
        cause = f"this config makes {made}, and Play takes only edge puzzles and mazes"
        raise ConfigError(cause, "Set the generator's method to puzzle or maze.")
    if number >= len(games):
        raise ConfigError(f"this config has no game {number + 1}", "Start it again.")
    game = games[number]
    if not game.job.stored:
        # A shape may leave most of its grid empty, so only a grid far past the limit is refused before it is made.
        columns, rows = game.job.spec.plan.size(game.job.spec.level)
        if columns * rows > _ROOM_FOR_A_SHAPE * _MOST_CELLS:
            raise _too_large(f"{columns:,} × {rows:,}")
    return game


def _too_large(cells: str) -> ConfigError:
    cause = f"this has {cells} cells, and Play takes up to {_MOST_CELLS:,}"
    return ConfigError(cause, "Use fewer columns or rows, or print it.")


def first_only(game: Game) -> Game:
    """A game like the first of a series of mazes, which does not wait for the rest."""
    order = game.job.order
    if not isinstance(order, GradedMazes):
        return game
    first = replace(order, levels=order.levels[:1], pupils=order.pupils[:1])
    return game._replace(job=replace(game.job, order=first), place=0)


def solved(game: Game) -> Tiling:
    """The layout that the command line would make. A series may fall short of its count, and then it repeats."""
    job = game.job if game.job.count else replace(game.job, order=OneLayout())
    layouts = pipeline.generate_all(job)
    tiling = layouts[game.place % len(layouts)]
    assert isinstance(tiling, Tiling)
    if (cells := int(tiling.inside.sum())) > _MOST_CELLS:
        raise _too_large(f"{cells:,}")
    return as_maze(tiling) if game.kind == "maze" else tiling
