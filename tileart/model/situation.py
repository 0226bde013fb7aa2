"""What one entry of a job may know of the others."""

from dataclasses import dataclass

from tileart.model.grid import Border
from tileart.model.tiles import TileSet
from tileart.model.tiling import Subject


@dataclass(frozen=True)
class Situation:
    """Plain facts about a job, for the conditions of its product, process, generator and style to test.

    It has no entry's name, so that no condition can come to depend on one.
    """

    subject: Subject
    lattice: str
    tileset: TileSet | None
    """None for a packing."""
    formats: tuple[str, ...]
    border: Border
    is_stored: bool
    """Whether its layouts are read from a file."""
    is_maze: bool
    has_ends: bool
    """Whether any of its layouts has a start and a finish. A labyrinth has, and is no maze."""
    picks_freely: bool
    """Whether the generator may lay any tile wherever the edges allow."""
    weaves: bool
    has_scales: bool
    """Whether its tiles have several sizes."""
    has_mask: bool
    has_pins: bool
    has_children: bool
    is_real: bool
    """Whether the tiles will be made one by one."""
    is_for_pencil: bool
    """Whether someone will draw in the paths."""

    @property
    def wraps(self) -> bool:
        return self.border == "wrap"

    @property
    def tiles(self) -> TileSet:
        """The tileset, for a condition that only meets jobs that have one."""
        assert self.tileset
        return self.tileset
