"""Which jobs can be played, and the puzzle or maze that each gives."""

from typing import Literal

from tileart.config.job import Job
from tileart.geometry.lattices import LATTICES
from tileart.model.tiling import Tiling

Kind = Literal["puzzle", "maze"]
_MAZE_METHODS = ("maze", "labyrinth")


def kind_of(job: Job) -> Kind | None:
    """What the job's own layouts are to a player. Its chapters or layers are not looked at."""
    if job.subject == "puzzle":
        # A tile can be moved from cell to cell only where the cells are all alike.
        return "puzzle" if LATTICES[job.spec.tileset.lattice].tile_shape else None
    if job.subject == "pieces":
        return None
    has_stored_mazes = bool(job.stored) and all(isinstance(one, Tiling) and one.maze for one in job.stored)
    return "maze" if has_stored_mazes or job.wants.mazes or job.spec.method in _MAZE_METHODS else None


def playable_parts(job: Job) -> list[Job]:
    """The job itself, or those of its chapters or layers that are games."""
    return [part for part in job.members or (job,) if kind_of(part)]


def playable(job: Job) -> bool:
    """Whether the job has an edge puzzle or a maze. Nothing is generated to find out."""
    return bool(playable_parts(job))
