"""Pinned tiles in a maze or a labyrinth, as the walls and the paths that they fix.

A pinned tile's paths are kept, and its other sides are walls. A path that leads out of the shape is a *door*, and must
be the start or the finish. A blank tile is left out of the maze.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tileart.generators import path_tiles
from tileart.geometry.arrays import Bools, Cell, Ints, bits_type, cells_of, number_of, show_cell
from tileart.model.grid import Grid
from tileart.model.tiles import TileSet
from tileart.model.tiling import PATHS_OF_A_BRIDGE, End
from tileart.runtime.errors import Impossible
from tileart.runtime.randomness import Rng
from tileart.solvers.bridges import pieces_of_weave
from tileart.solvers.graph import DEGREE, follow_path, links_as_views, pieces, sides_in, unite, with_mates

_TRIES_AT_TURNING = 30


@dataclass(frozen=True, eq=False)
class PinnedPaths:
    """The pins of a grid, each lying one way."""

    grid: Grid
    sides: Mapping[Cell, int]
    """The sides that paths leave each pinned cell by."""
    is_weave: bool

    @cached_property
    def exits(self) -> Ints:
        """The sides on which each cell has a neighbour."""
        return self.grid.exits()

    @cached_property
    def kept(self) -> Ints:
        """The sides that must be open, without the doors."""
        return self._with_mates({cell: sides & int(self.exits[cell]) for cell, sides in self.sides.items()})

    @cached_property
    def passable(self) -> Ints:
        """The sides that may be open."""
        walls = self._with_mates({cell: ~sides & int(self.exits[cell]) for cell, sides in self.sides.items()})
        return self.exits & ~walls

    @cached_property
    def doors(self) -> dict[Cell, list[int]]:
        """The sides by which pinned tiles open to the outside."""
        outward = {cell: sides_in(sides & ~int(self.exits[cell])) for cell, sides in self.sides.items()}
        return {cell: sides for cell, sides in outward.items() if sides}

    @cached_property
    def maze_cells(self) -> Bools:
        """The cells that the paths must reach, which is all but those with a blank pin."""
        cells = self.grid.inside.copy()
        for cell, sides in self.sides.items():
            cells[cell] = sides > 0
        return cells

    def _with_mates(self, by_cell: Mapping[Cell, int]) -> Ints:
        sides = np.zeros(self.grid.inside.shape, dtype=bits_type(self.grid.geometry.sides))
        for cell, bits in by_cell.items():
            sides[cell] = bits
        return with_mates(sides, self.grid.geometry) if by_cell else sides

    def as_domains(self) -> dict[Cell, Bools]:
        """For a fill, the one Wang id that each pinned cell may take."""
        wang_ids = np.arange(2**self.grid.geometry.sides)
        return {cell: wang_ids == sides for cell, sides in self.sides.items()}

    def suit_ends(self, pairs: Iterable[tuple[End, End]]) -> list[tuple[End, End]]:
        """The pairs of ends that the pins allow. An end in a pinned cell opens as its tile does, if at all."""
        if not self.sides:
            return list(pairs)
        pairs = [(self._as_pinned(start), self._as_pinned(finish)) for start, finish in pairs]
        faults = [next(self._faults_of(pair), None) for pair in pairs]
        suitable = [pair for pair, fault in zip(pairs, faults, strict=True) if not fault]
        if not suitable and faults[0]:
            raise faults[0]
        # An end that has lost its opening to a pin is the last resort.
        return sorted(suitable, key=lambda pair: sum(end.cell in self.sides and end.opening is None for end in pair))

    def _as_pinned(self, end: End) -> End:
        if end.cell not in self.sides:
            return end
        return replace(end, opening=self.doors[end.cell][0] if end.cell in self.doors else None)

    def _faults_of(self, ends: tuple[End, End]) -> Iterator[Impossible]:
        for cell, sides in self.doors.items():
            if any(End(cell, side) not in ends for side in sides):
                remedy = "Pin a tile that is closed on that side, or put an end there."
                yield pin_fault(f"the pin at {show_cell(cell)} has a path out of the maze where it has no end", remedy)
        for end in ends:
            paths = int(DEGREE[self.kept[end.cell]]) + (end.opening is not None)
            is_bridge = self.is_weave and paths >= PATHS_OF_A_BRIDGE
            if is_bridge or not self.maze_cells[end.cell]:
                what = "a crossing" if is_bridge else "blank"
                yield pin_fault(f"the pins make cell {show_cell(end.cell)} {what}, so it cannot be an end")


def pin_fault(cause: str, remedy: str = "Move or remove a pin.") -> Impossible:
    """The error for pins that no maze can keep."""
    return Impossible(cause, remedy, setting=("grid", "pins"))


def settle_pins(grid: Grid, tileset: TileSet, rng: Rng, is_weave: bool = False) -> PinnedPaths:
    """The grid's pins, with a way to lie for each tile that may turn. Raises if no maze can keep them."""
    choices = {
        cell: np.flatnonzero(allowed).tolist() for cell, allowed in path_tiles.pinned_wang_ids(tileset, grid).items()
    }
    if not choices:
        return PinnedPaths(grid, {}, is_weave)
    tries = _TRIES_AT_TURNING if any(len(wang_ids) > 1 for wang_ids in choices.values()) else 1
    faults = []
    for _ in range(tries):
        try:
            pins = PinnedPaths(grid, _turn_to_fit(choices, grid, rng), is_weave)
            require_no_loop(pins.kept, grid, is_weave)
            require_one_piece(pins.passable, pins, is_weave=False)
        except Impossible as fault:
            faults.append(fault)
        else:
            return pins
    raise faults[0]


def _turn_to_fit(choices: Mapping[Cell, list[int]], grid: Grid, rng: Rng) -> dict[Cell, int]:
    """For each pin, one of its Wang ids that suits its cell and the pins before it, with no door if that can be."""
    lattice = grid.geometry
    exits = grid.exits()
    real_sides = lattice.real_sides()
    chosen: dict[Cell, int] = {}
    for cell in sorted(choices, key=lambda cell: len(choices[cell])):
        wang_ids = [sides for sides in choices[cell] if not sides & ~int(real_sides[cell])]
        if not wang_ids:
            count = DEGREE[real_sides[cell]]
            cause = f"the pin at {show_cell(cell)} has a path on a side that this cell, which has {count}, lacks"
            raise pin_fault(cause, "Pin another tile there.")
        number = number_of(cell, grid.columns)
        for side in sides_in(int(exits[cell])):
            neighbour = divmod(int(lattice.neighbours()[number, side]), grid.columns)
            if neighbour not in chosen:
                continue
            is_open = chosen[neighbour] >> int(lattice.back[number, side]) & 1
            wang_ids = [sides for sides in wang_ids if sides >> side & 1 == is_open]
            if not wang_ids:
                raise pin_fault(f"the pins at {show_cell(neighbour)} and {show_cell(cell)} do not match")
        with_no_door = [sides for sides in wang_ids if not sides & ~int(exits[cell])]
        chosen[cell] = rng.choice(with_no_door or wang_ids)
    return chosen


def require_no_loop(kept: Ints, grid: Grid, is_weave: bool) -> None:
    """Refuse paths that must be kept, if they close a loop."""
    links = links_as_views(grid.geometry)
    sides = kept.ravel().data
    parent = list(range(kept.size))
    for cell in np.flatnonzero(kept).tolist():
        if is_weave and DEGREE[sides[cell]] == PATHS_OF_A_BRIDGE:
            continue
        for side in sides_in(sides[cell]):
            if is_weave:
                ahead, entry, _ = follow_path(sides, links, cell, side)
            else:
                link = links.stride * cell + side
                ahead = cell + links.steps[link]
                entry = links.back[link]
            is_new_path = (cell, side) < (ahead, entry)
            if is_new_path and not unite(parent, cell, ahead):
                where = show_cell(divmod(cell, grid.columns))
                raise pin_fault(f"the pins close a loop at {where}, and a maze is carved with none")


def require_one_piece(sides: Ints, pins: PinnedPaths, is_weave: bool) -> None:
    """Refuse pins if these paths, which are the best that they allow, do not join all the maze's cells."""
    piece_of = pieces_of_weave(sides, pins.grid.geometry) if is_weave else pieces(sides, pins.grid)
    largest = np.bincount(piece_of[pins.maze_cells], minlength=1).argmax()
    cut_off = cells_of(pins.maze_cells & (piece_of != largest))
    if cut_off:
        raise pin_fault(f"the pins cut cell {show_cell(cut_off[0])} off from the rest of the maze")
