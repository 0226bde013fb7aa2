"""What one entry of a job may know of the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field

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
    stored_tilesets: tuple[TileSet, ...]
    """Those of a layout file's tilings, of which `tileset` is the first."""
    formats: tuple[str, ...]
    margin: float | None
    """The page's margin, if the config states one."""
    border: Border
    is_stored: bool
    """Whether its layouts are read from a file."""
    shows_layout: bool
    """Whether the product shows any layout. A sheet of whole sets shows none."""
    is_maze: bool
    has_ends: bool
    """Whether any of its layouts has a start and a finish. A labyrinth has, and is no maze."""
    picks_freely: bool
    """Whether the generator may lay any tile wherever the edges allow."""
    draws_one_line: bool
    """Whether the layout is a picture in one smooth line."""
    weaves: bool
    has_scales: bool
    """Whether its tiles have several sizes."""
    has_drop: bool
    """Whether it is a half-drop or brick repeat."""
    has_pins: bool
    has_mask: bool
    has_children: bool
    """Whether its layouts come from jobs of their own, as a book's chapters do."""
    is_real: bool
    """Whether the tiles will be made one by one."""
    is_for_pencil: bool
    """Whether someone will draw in the paths."""
    method_gives_way: bool
    """Whether the method is a default that would become a random fill, if the grid asked for what only that gives."""
    style_gives_way: bool
    """Whether the config names no style, so that other tiles would get another."""
    style_picks_tiles: bool
    """Whether the tiles are the style's own, since the config names a style and no tileset."""
    style_keys: Mapping[str, object] = field(compare=False)
    """The style's options as they were written, so that a remedy offers only styles that could read them."""
    has_one_ink: bool = False
    """Whether its palette has only one colour besides the paper's. It is known once the style is chosen."""

    @property
    def wraps(self) -> bool:
        return self.border == "wrap"

    @property
    def keeps_whole_tiles(self) -> bool:
        """Whether no tile may be cut or bent, since they are real, a puzzle's, a repeat's or for a pencil."""
        return self.is_real or self.is_for_pencil or self.wraps or self.subject != "tiles"

    @property
    def tiles(self) -> TileSet:
        """The tileset, for a condition that only meets jobs that have one."""
        assert self.tileset
        return self.tileset
