"""The kinds of tile on a lattice that is made from polygons.

A set's tile says only what crosses each side of a cell. A *kind* is such a tile on one of the lattice's shapes, which
is what has to be made. Moulds, runs and doors are defined in `geometry/shapes.py`.

There are two ways to turn. A layout turns a tile by moving its *paths* round a shape that stays still, which may make
another kind. A tiler turns the *whole part*, which makes none. So where turning a shape on to itself makes one tile
into another, the two are one kind. It is named after whichever comes first in the set, and the other is laid turned.
"""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices import plane_of
from tileart.geometry.shapes import CENTRE, CellShape, Move
from tileart.model.tiles import BLANK, Edge, Links, Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.parts.faces import looks_the_same_turned
from tileart.styles.look import Look

_Pattern = tuple[tuple[Edge, ...], Links]
"""A tile's edges and links."""


class Kind(NamedTuple):
    """A tile of a set on one of its lattice's shapes."""

    tile: Tile
    shape: CellShape
    number: str
    """What tells it from the other kinds of its shape, such as `37`. In a plain set there are no others.

    `37+1` is tile 37 with its paths moved on by one side. A letter after it tells apart cells of one mould.
    """

    @property
    def id(self) -> str:
        """Its name in a parts list, such as `octagon-37` or, in a plain set, `octagon`."""
        return f"{self.shape.name}-{self.number}" if self.number else self.shape.name


class TurnedKind(NamedTuple):
    """What lies in a cell."""

    kind: Kind
    degrees: float
    """How far it is turned clockwise within the cell, which may be turned itself."""


class _ShapeTurn(NamedTuple):
    """A turn that lays a shape's outline on itself."""

    degrees: float
    sides: dict[int, int]
    """Where each side goes. One that does not land squarely on another is left out."""


class Kinds:
    """The kinds that a tileset has when it is drawn in some look. Each is worked out when it is asked for."""

    def __init__(self, tileset: TileSet, look: Look) -> None:
        self.tileset = tileset
        self.shapes = plane_of(tileset.lattice).shapes
        self._look = look
        self._turns_by_shape: dict[CellShape, list[_ShapeTurn]] = {}

    def of_whole_set(self) -> list[Kind]:
        """Every kind, shape by shape."""
        kinds = (self._find(tile, shape).kind for shape in self.shapes for tile in self._tiles_that_fit(shape))
        return list({kind.id: kind for kind in kinds}.values())

    def one_of_each_shape(self) -> list[Kind]:
        """The first kind of each shape that has any."""
        kinds: dict[str, Kind] = {}
        for shape in self.shapes:
            if tile := next(self._tiles_that_fit(shape), None):
                kinds.setdefault(shape.name, self._kind(tile, shape))
        return list(kinds.values())

    def laid_in(self, tiling: Tiling) -> tuple[list[TurnedKind], Ints]:
        """The ways in which a tiling lays its kinds, and for each cell an index into them or -1."""
        inside = tiling.inside
        shape_numbers = tiling.geometry.shapes_of(*np.nonzero(inside))
        keys = np.column_stack([shape_numbers, tiling.tiles[inside], tiling.turns[inside]])
        distinct_keys, indices = np.unique(keys, axis=0, return_inverse=True)
        laid = []
        for shape_number, tile_number, turns in distinct_keys.tolist():
            tile = _turn_paths(self.tileset.tiles[tile_number], turns)
            laid.append(self._find(tile, self.shapes[shape_number]))
        cells = np.full(inside.shape, -1, dtype=np.int32)
        cells[inside] = indices.ravel()
        return laid, cells

    @cached_property
    def _tiles(self) -> list[Tile]:
        """The set's tiles, and then what each that may turn becomes with its paths moved on by some sides."""
        tileset = self.tileset
        turning = [tile for tile, may_turn in zip(tileset.tiles, tileset.turning, strict=True) if may_turn]
        return [*tileset.tiles, *(_turn_paths(tile, turns) for tile in turning for turns in range(1, tileset.sides))]

    @cached_property
    def _first_index_by_pattern(self) -> dict[_Pattern, int]:
        """For each pattern, the first index in `_tiles` that has it. Artwork makes a tile unlike any other."""
        indices: dict[_Pattern, int] = {}
        for index, tile in enumerate(self._tiles):
            if not tile.art:
                indices.setdefault((tile.edges, tile.links), index)
        return indices

    def _tiles_that_fit(self, shape: CellShape) -> Iterator[Tile]:
        """The tiles that have no path on any side that the shape lacks. The sides that it lacks come last."""
        return (tile for tile in self._tiles if tile.path_sides().bit_length() <= len(shape.real_sides))

    def _find(self, tile: Tile, shape: CellShape) -> TurnedKind:
        """The kind that shows this tile on this shape, and how far it must be turned to do so."""
        earliest = self._first_index_by_pattern.get((tile.edges, tile.links))
        if earliest is None or tile.art:
            return TurnedKind(self._kind(tile, shape), 0)
        # Two of the set's own tiles may have one pattern, and a style may still tell them apart.
        best = tile if tile.id in self.tileset.numbers else self._tiles[earliest]
        degrees = 0.0
        for turn in self._turns_of(shape):
            pattern = _pattern_after(turn, tile)
            index = self._first_index_by_pattern.get(pattern, earliest) if pattern else earliest
            if index < earliest:
                earliest = index
                best = self._tiles[index]
                degrees = -turn.degrees % 360
        return TurnedKind(self._kind(best, shape), degrees)

    def _turns_of(self, shape: CellShape) -> list[_ShapeTurn]:
        """The turns by which a tile of this shape may be laid.

        A decagon with eight neighbours has turns that move only some of its sides on to others. Those count if the
        style draws nothing that would give them away.
        """
        if shape not in self._turns_by_shape:
            blank = Tile("blank", ((BLANK,),) * self.tileset.sides)
            self._turns_by_shape[shape] = [
                turn
                for turn in (_turns_on_to_itself(shape) if len(self._tiles) > 1 else ())
                if len(turn.sides) == len(shape.real_sides)
                or looks_the_same_turned(self._look, blank, shape, turn.degrees)
            ]
        return self._turns_by_shape[shape]

    def _kind(self, tile: Tile, shape: CellShape) -> Kind:
        is_plain_set = len(self.tileset.tiles) == 1 and not tile.path_sides()
        return Kind(tile, shape, "" if is_plain_set else tile.id + self._letters[shape.name].get(shape, ""))

    @cached_property
    def _letters(self) -> dict[str, dict[CellShape, str]]:
        """By name, letters that tell apart shapes which have one outline, but which paths leave at different places."""
        letters = {}
        for name in {shape.name for shape in self.shapes}:
            namesakes = [shape for shape in self.shapes if shape.name == name]
            letters[name] = dict(zip(namesakes, ascii_lowercase, strict=False)) if len(namesakes) > 1 else {}
        return letters


def _turn_paths(tile: Tile, turns: int) -> Tile:
    """The tile that a layout means by turning this one. Its shape stays still, so it is another thing to make."""
    return replace(tile.after_move(Move(False, turns)), id=f"{tile.id}+{turns}") if turns else tile


def _turns_on_to_itself(shape: CellShape) -> Iterator[_ShapeTurn]:
    """Each turn, short of a whole one, after which the shape's mould lies as it did."""
    mould = np.array(shape.mould) - CENTRE
    # A side is known by its corners and its door.
    sides = [np.array([*run, *door]) - CENTRE for run, door in zip(shape.runs, shape.doors, strict=True)]
    for steps in range(1, len(mould)):
        rotation = complex(mould[steps] / mould[0])
        if not np.allclose(mould * rotation, np.roll(mould, -steps)):
            continue
        destinations = {
            number: other_number
            for number, side in enumerate(sides)
            for other_number, other in enumerate(sides)
            if len(side) == len(other) and np.abs(side * rotation - other).max() < 1e-6
        }
        yield _ShapeTurn(math.degrees(cmath.phase(rotation)) % 360, destinations)


def _pattern_after(turn: _ShapeTurn, tile: Tile) -> _Pattern | None:
    """The tile's pattern after a turn of its shape, or None if some path would then miss its door."""
    edges = [(BLANK,) * len(edge) for edge in tile.edges]
    for side, edge in enumerate(tile.edges):
        if side in turn.sides:
            edges[turn.sides[side]] = edge
        elif edge.count(BLANK) < len(edge):
            return None
    links = []
    for link in tile.links:
        first, last = sorted(turn.sides.get(side, side) for side in link)
        links.append((first, last))
    return tuple(edges), tuple(sorted(links))
