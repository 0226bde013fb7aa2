"""The space that a page has for a grid, from which a grid with no given size gets one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Room:
    """The space that a product has for one grid. Its lengths are in any one unit, usually millimetres."""

    width: float
    height: float
    least_cell: float = 0.0
    cells: int | None = None
    """About how many cells suit those who will solve it, whatever the level."""
    for_age: "Room | None" = None
    """The same space with the cells that suit the solver's age. A grid takes it unless a level is stated."""
