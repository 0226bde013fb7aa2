"""From polygons that share their edges to the tables of a lattice.

A *mould* is the outline of a tile that would have to be made, and a polygon is a mould that is laid somewhere and
turned. A source of polygons gives a `Patch`: the polygons of a block of cells, with a margin of others round them.

1. Corners that coincide get one number, so the edge from corner a to corner b lies on the edge from b to a.
2. Edges in a row that lie on one neighbour form a side. Each side gets a door that both of its cells agree on.
3. Polygons whose moulds, sides and doors are alike have one `CellShape`.
4. Each side of each cell records the step to its neighbour, and the side that leads back.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.lattices.base import number_points
from tileart.geometry.shapes import CENTRE, ORDINALS, CellShape, Marking

Mould = tuple[complex, ...]
"""A tile's corners, clockwise about its centre."""
ChooseDoor = Callable[[range, Mould, Mould, list[int]], tuple[int, int]]
"""Gives the first and the last edge of a side's door, as `_middle_door` does."""


class Polygons(NamedTuple):
    """Moulds as they are laid. Each array has an entry for each polygon."""

    centres: Points
    turns: Points
    moulds: Ints
    """Places in the list of moulds."""
    roles: Ints
    """The part that each plays in its tiling, counting from 0."""
    supertiles: Ints
    """A number for the larger tile that each is part of."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """Polygons, with the corners and edges that they share."""

    polygons: Polygons
    moulds: tuple[Mould, ...]
    corners: Points
    """A row for each polygon, padded with its last corner. Those that polygons share are the very same numbers."""
    vertices: Ints
    """For each of `corners`, a number that the polygons which meet there share."""
    beyond: Ints
    """For each polygon and edge, the polygon that lies on it, or -1."""
    their_edges: Ints
    """For each polygon and edge, which of that polygon's edges it is."""
    choose_door: ChooseDoor

    @cached_property
    def is_surrounded(self) -> Bools:
        """For each polygon, whether it has a neighbour on every edge."""
        edge_counts = np.array([len(mould) for mould in self.moulds])[self.polygons.moulds]
        return np.asarray((self.beyond >= 0).sum(axis=1) == edge_counts)


def pad_moulds(moulds: tuple[Mould, ...]) -> Points:
    """The moulds as rows of one length. The shorter repeat their last corner."""
    longest = max(map(len, moulds))
    return np.array([mould + mould[-1:] * (longest - len(mould)) for mould in moulds])


def join_polygons(polygons: Polygons, moulds: tuple[Mould, ...], choose_door: ChooseDoor | None = None) -> Mesh:
    """Find the corners and the edges that the polygons share. By default, a door is in the middle of its side."""
    corners = polygons.centres[:, None] + pad_moulds(moulds)[polygons.moulds] * polygons.turns[:, None]
    vertices = number_points(corners)
    places = np.zeros(vertices.max() + 1, dtype=complex)
    places[vertices] = corners

    edge_counts = np.array([len(mould) for mould in moulds])[polygons.moulds, None]
    edges = np.arange(corners.shape[1])
    ends = np.take_along_axis(vertices, (edges + 1) % edge_counts, axis=1)
    exists = edges < edge_counts
    forwards = np.where(exists, vertices * len(places) + ends, -1).ravel()
    backwards = ends * len(places) + vertices
    order = np.argsort(forwards)
    candidates = order[np.searchsorted(forwards, backwards, sorter=order) % len(forwards)]
    is_shared = exists & (forwards[candidates] == backwards)
    beyond, their_edges = np.divmod(candidates, len(edges))
    beyond[~is_shared] = their_edges[~is_shared] = -1
    return Mesh(polygons, moulds, places[vertices], vertices, beyond, their_edges, choose_door or _middle_door)


class Surroundings(NamedTuple):
    """How a polygon's neighbours divide its edges into sides."""

    mould: int
    starts: tuple[int, ...]
    """The edge with which each side starts."""
    doors: tuple[tuple[int, int], ...]
    """The first and the last edge of each side's door."""


def surroundings_of(mesh: Mesh, chosen: Ints) -> tuple[list[Surroundings], Ints]:
    """The surroundings that occur among these polygons, and each polygon's place in that list."""
    moulds = mesh.polygons.moulds
    beyond = mesh.beyond[chosen]
    edge_counts = np.array([len(mould) for mould in mesh.moulds])[moulds[chosen], None]
    before = np.take_along_axis(beyond, (np.arange(beyond.shape[1]) - 1) % edge_counts, axis=1)
    # Only a few different rows occur, so the slow work below is done for those alone.
    facts = np.column_stack([moulds[chosen], beyond != before, moulds[beyond], mesh.their_edges[chosen]])
    distinct_facts, places = np.unique(facts, axis=0, return_inverse=True)
    distinct = []
    for row in distinct_facts:
        mould = int(row[0])
        edge_count = len(mesh.moulds[mould])
        starts_a_side, their_moulds, their_edges = row[1:].reshape(3, -1)[:, :edge_count].tolist()
        starts = [edge for edge in range(edge_count) if starts_a_side[edge]]
        ends = [*starts[1:], starts[0] + edge_count]
        doors = tuple(
            mesh.choose_door(range(start, end), mesh.moulds[mould], mesh.moulds[their_moulds[start]], their_edges)
            for start, end in zip(starts, ends, strict=True)
        )
        distinct.append(Surroundings(mould, tuple(starts), doors))
    return distinct, places.ravel()


def _middle_door(side: range, mould: Mould, their_mould: Mould, their_edges: list[int]) -> tuple[int, int]:
    """The first and the last edge of a side's door. The neighbour, looking from within, must choose the same."""
    earlier = side[(len(side) - 1) // 2] % len(mould)
    later = side[len(side) // 2] % len(mould)
    # A side of an even number of edges has two middle ones. Picking one would spoil a mirror that runs between them.
    if earlier != later and _is_mirrored_at(mould, later) and _is_mirrored_at(their_mould, their_edges[earlier]):
        return earlier, later
    # Otherwise the choice is by the numbers that both tiles give each edge, and a tie puts the door at their joint.
    earlier_numbers = sorted((earlier, their_edges[earlier]))
    later_numbers = sorted((later, their_edges[later]))
    if earlier_numbers == later_numbers:
        return earlier, later
    return (earlier, earlier) if earlier_numbers < later_numbers else (later, later)


def _is_mirrored_at(mould: Mould, corner: int) -> bool:
    """Whether the line from the mould's centre through this corner is a mirror of it."""
    onwards = np.roll(mould, -corner) / mould[corner]
    return bool(np.allclose(onwards[1:], onwards[:0:-1].conj()))


@dataclass(frozen=True, eq=False)
class Moulds:
    """The tiles of a lattice, and what all its cells' shapes have in common. `CellShape` explains the measures."""

    by_name: Mapping[str, Mould]
    sides: int
    passage: float
    narrowest: float
    waviness: float = 0
    markings: Mapping[str, tuple[Marking, ...]] = field(default_factory=dict)

    @property
    def outlines(self) -> tuple[Mould, ...]:
        """The moulds, in order."""
        return tuple(self.by_name.values())

    def shapes_in(self, mesh: Mesh) -> dict[Surroundings, CellShape]:
        """A shape for each way in which the mesh surrounds a polygon."""
        occurring, _ = surroundings_of(mesh, np.flatnonzero(mesh.is_surrounded))
        return {surroundings: self.shape_for(surroundings) for surroundings in sorted(set(occurring))}

    def shape_for(self, surroundings: Surroundings) -> CellShape:
        """The shape of a polygon that is surrounded so."""
        name, mould = list(self.by_name.items())[surroundings.mould]
        twice_round = [CENTRE + corner for corner in mould * 2]
        starts = surroundings.starts
        ends = (*starts[1:], starts[0] + len(mould))
        runs = tuple(tuple(twice_round[start : end + 1]) for start, end in zip(starts, ends, strict=True))
        corners = tuple(run[0] for run in runs)
        return CellShape(
            name,
            corners=corners + corners[:1] * (self.sides - len(corners)),
            side_names=ORDINALS[: self.sides],
            passage=self.passage,
            narrowest=self.narrowest,
            runs=runs,
            doors=tuple(_ends_of_door(twice_round, first, last) for first, last in surroundings.doors),
            mould=tuple(twice_round[: len(mould)]),
            waviness=self.waviness,
            mould_number=surroundings.mould,
            markings=self.markings.get(name, ()),
        )


def _ends_of_door(corners: list[complex], first_edge: int, last_edge: int) -> tuple[complex, complex]:
    """A door of one edge is that edge. A door of two is as wide as both, and passes through their joint."""
    start = corners[first_edge]
    end = corners[last_edge + 1]
    if first_edge == last_edge:
        return start, end
    joint = corners[last_edge]
    return joint - (end - start) / 2, joint + (end - start) / 2


@dataclass(frozen=True, eq=False)
class Patch:
    """The polygons of a block of cells, with a margin of their neighbours. Its tables have an entry for each cell."""

    mesh: Mesh
    shapes: Mapping[Surroundings, CellShape]
    """All the shapes of its lattice, whether or not they occur here."""
    cells: Ints
    """For each row and column of the block, the polygon that it is."""
    addresses: Ints
    """For each polygon, its row and column. If the block repeats, those in the margin lie beyond the block's own."""
    is_cell: Bools
    """For each polygon, whether it has an address."""
    origin: complex
    """The point of the mesh that is the lattice's top left."""
    repeat: complex = 0j
    """How far across and down the block repeats, if it does."""

    @cached_property
    def present(self) -> Bools:
        """For each row and column, whether it is a cell. An entry that is none repeats the polygon of another."""
        own_addresses = np.moveaxis(np.indices(self.cells.shape), 0, -1)
        return np.asarray((self.addresses[self.cells] == own_addresses).all(axis=-1))

    @cached_property
    def _surroundings(self) -> tuple[list[Surroundings], Ints]:
        return surroundings_of(self.mesh, self.cells.ravel())

    @cached_property
    def shape_numbers(self) -> Ints:
        """For each row and column, a place in `shapes`."""
        occurring, places = self._surroundings
        numbers = {surroundings: number for number, surroundings in enumerate(self.shapes)}
        return np.array([numbers[surroundings] for surroundings in occurring])[places].reshape(self.cells.shape)

    @cached_property
    def _first_edges(self) -> Ints:
        """For each row, column and side, the edge with which the side starts, or -1 if it does not exist."""
        sides = next(iter(self.shapes.values())).sides
        by_shape = np.full((len(self.shapes), sides), -1)
        for number, surroundings in enumerate(self.shapes):
            by_shape[number, : len(surroundings.starts)] = surroundings.starts
        return np.asarray(by_shape[self.shape_numbers])

    @cached_property
    def _neighbours(self) -> Ints:
        """For each row, column and side, the polygon beyond it. It means nothing where `leads_on` is false."""
        return np.asarray(self.mesh.beyond[self.cells[..., None], self._first_edges])

    @cached_property
    def leads_on(self) -> Bools:
        """For each row, column and side, whether the side exists and has a cell beyond it."""
        return np.asarray((self._first_edges >= 0) & self.is_cell[self._neighbours] & self.present[..., None])

    @cached_property
    def steps(self) -> Ints:
        """For each row, column and side, the rows and the columns to the cell beyond it."""
        return np.asarray(self.addresses[self._neighbours] - self.addresses[self.cells][:, :, None])

    @cached_property
    def back(self) -> Ints:
        """For each row, column and side, the side by which the cell beyond leads back."""
        rows, columns = np.moveaxis(self.addresses[self._neighbours] % self.cells.shape, -1, 0)
        opposite_step = (self.steps[rows, columns] == -self.steps[..., None, :]).all(axis=-1)
        leads_back = opposite_step & self.leads_on[rows, columns]
        return np.asarray(leads_back.argmax(axis=-1), dtype=np.int8)
