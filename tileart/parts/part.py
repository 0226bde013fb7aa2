"""One kind of thing to make."""

from collections.abc import Sequence
from dataclasses import dataclass

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.pictures import Paint, Picture, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Cells
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path

OUTLINE = Paint("#808080", 0.1)
CUT_LINE = Paint(BLACK, 0.2)


@dataclass(frozen=True)
class Part:
    """One kind of thing to make, however it is turned: a tile, a puzzle's piece, or the tray for such pieces."""

    id: str
    picture: Picture
    """A tile's face. For anything else, its thumbnail in a list."""
    needed: int
    spare: int = 0
    lattice: str = "square"
    cells: Cells = ((0, 0),)
    """These give its outline or, for a tray, its opening."""
    colour: Colour | None = None
    """The plain colour of anything but a tile."""
    turns: bool = True
    """Whether it may be turned to fit a sheet."""
    rim: float = 0
    """The width of a tray's rim."""
    face: Picture | None = None
    """For an irregular tile, its drawing. Its shape then gives the outline."""
    label: str = ""
    """What is written on its face, if not its id."""

    @property
    def total(self) -> int:
        return self.needed + self.spare


def as_table(parts: Sequence[Part]) -> tuple[tuple[str | int, ...], ...]:
    return ("id", "count", "spares", "total"), *((part.id, part.needed, part.spare, part.total) for part in parts)


def thumbnail(picture: Picture, box: Box) -> tuple[TileGrid, Path]:
    """A tile's picture as large as a square box allows, and its outline there."""
    size = box.width / max(picture.shape.box.width, picture.shape.box.height)
    grid = picture.at(box.centred(size, size))
    return grid, paths.placed(grid.geometry.path_at((0, 0), picture.shape.outline), grid.at, size)
