"""Which jobs can be played, and the puzzles and mazes that each gives."""

from dataclasses import replace
from typing import Literal, NamedTuple

from tileart import pipeline
from tileart.config.job import Job
from tileart.generators.maze.best_route import as_maze
from tileart.generators.orders import GradedMazes, OneLayout
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError

GameKind = Literal["puzzle", "maze"]
_MOST_CELLS = 25_000
"""A larger maze is too much for a browser to draw while a finger moves."""
_MOST_GRID_CELLS = 8 * _MOST_CELLS
"""A mask may leave most of its grid empty, so only a grid far past the limit is refused before it is filled."""


class Game(NamedTuple):
    """One of a job's layouts, not yet generated."""

    kind: GameKind
    job: Job
    """The job itself, or the chapter or layer that the layout belongs to."""
    place: int
    """Which of that job's layouts it is."""


def _kind_of(job: Job) -> GameKind | None:
    """The kind of game that a job's layouts are, or None if they cannot be played."""
    if job.subject == "puzzle":
        return "puzzle"
    if job.subject != "tiles":
        return None
    has_stored_mazes = bool(job.stored) and all(isinstance(layout, Tiling) and layout.maze for layout in job.stored)
    return "maze" if has_stored_mazes or job.spec.options.has_ends or job.order.mazes else None


def games_in(job: Job) -> list[Game]:
    """A job's games, in the order of its pages."""
    games = []
    for maker in job.children or (job,):
        if kind := _kind_of(maker):
            count = max(maker.count, 1)  # a sheet of loose tiles shows no layout, but its generator can make one
            games += [Game(kind, maker, place) for place in range(count)]
    return games


def is_playable(job: Job) -> bool:
    """Whether the job has an edge puzzle or a maze. Nothing is generated to find out."""
    return bool(games_in(job))


def game_of(job: Job, number: int = 0) -> Game:
    """One of a job's games. It is an error if there is no such game, or if its grid is far too large."""
    games = games_in(job)
    if not games:
        made = "a packing of pieces" if job.subject == "pieces" else "a pattern with nothing to solve"
        cause = f"this config makes {made}, and Play takes only edge puzzles and mazes"
        raise ConfigError(cause, "Set the generator's method to puzzle or maze.")
    if number >= len(games):
        raise ConfigError(f"this config has no game {number + 1}", "Start it again.")
    game = games[number]
    if not game.job.stored:
        columns, rows = game.job.spec.plan.size(game.job.spec.level)
        if columns * rows > _MOST_GRID_CELLS:
            raise _too_large(f"{columns:,} × {rows:,}")
    return game


def _too_large(cells: str) -> ConfigError:
    cause = f"this has {cells} cells, and Play takes up to {_MOST_CELLS:,}"
    return ConfigError(cause, "Use fewer columns or rows, or print it.")


def first_of_series(game: Game) -> Game:
    """A game like the first of a series of mazes, which does not wait for the rest to be made."""
    order = game.job.order
    if not isinstance(order, GradedMazes):
        return game
    short_order = replace(order, levels=order.levels[:1], pupils=order.pupils[:1])
    return Game(game.kind, replace(game.job, order=short_order), place=0)


def generate_layout(game: Game) -> Tiling:
    """Make the maze, or the solved puzzle, that the command line would make."""
    job = game.job
    if not job.count:
        job = replace(job, order=OneLayout())
    layouts = pipeline.generate_all(job)
    tiling = layouts[game.place % len(layouts)]  # a series may fall short of its count, and then it repeats
    assert isinstance(tiling, Tiling)
    cell_count = int(tiling.inside.sum())
    if cell_count > _MOST_CELLS:
        raise _too_large(f"{cell_count:,}")
    return as_maze(tiling) if game.kind == "maze" else tiling
