"""Floors that never repeat, as sources of polygons: Penrose's rhombs and the spectre.

A lattice of so many cells is the tiles nearest to the middle of one very large tiling. They are sorted into rows by
their height, and each row from left to right.
"""

import heapq
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import substitutions
from tileart.geometry.lattices.base import NUDGE, LatticeKind, Laying
from tileart.geometry.lattices.of_polygons import PolygonLattice
from tileart.geometry.lattices.polygons import Mesh, Moulds, Patch, Polygons, Surroundings, join_polygons
from tileart.geometry.shapes import CellShape, Marking

_MARGIN = 5 + 5j
"""Room for the neighbours of the outermost cells, which say where those cells' sides end."""
_SAMPLE_CORNER = 18 + 18j
"""Every way in which a tile can be surrounded turns up in a patch that reaches this far."""


@dataclass(frozen=True, eq=False)
class _Substitution:
    """A source of polygons that divides large tiles into smaller ones."""

    tiles_within: Callable[[complex], Polygons]
    """The tiles from -corner to corner, with edges of 1."""
    moulds: Moulds
    edge: float
    """How long a tile's edges are on the lattice."""
    cell_area: float

    def _mesh(self, corner: complex) -> Mesh:
        polygons = self.tiles_within(corner / self.edge)
        return join_polygons(polygons._replace(centres=polygons.centres * self.edge), self.moulds.outlines)

    @cached_property
    def shapes(self) -> dict[Surroundings, CellShape]:
        return self.moulds.shapes_in(self._mesh(_SAMPLE_CORNER))

    def patch(self, rows: int, columns: int, laying: Laying) -> Patch:
        corner = complex(columns, rows) * math.sqrt(self.cell_area) / 2
        return floor_of(self._mesh(corner + _MARGIN), self.shapes, corner, rows, columns)

    def panel(self, lattice: PolygonLattice) -> Bools:
        return lattice.present

    def mask_box(self, lattice: PolygonLattice) -> Box:
        return lattice.bounds(lattice.present)

    def covering(self, width: float, height: float) -> tuple[float, float]:
        """The ragged border stands out by about half a tile all round."""
        return (width - 1) / math.sqrt(self.cell_area), (height - 1) / math.sqrt(self.cell_area)


def floor_of(mesh: Mesh, shapes: Mapping[Surroundings, CellShape], corner: complex, rows: int, columns: int) -> Patch:
    """So many rows and columns of the mesh's polygons: those that best fill the box from -corner to corner."""
    centres = np.round(mesh.polygons.centres + NUDGE * (1 + 1j), 6)
    beyond_the_box = np.maximum(np.abs(centres.real) - corner.real, np.abs(centres.imag) - corner.imag)
    chosen = _grow_floor(mesh, np.round(beyond_the_box, 6), int(np.abs(centres).argmin()), rows * columns)

    downwards = np.lexsort((centres[chosen].real, centres[chosen].imag))
    cells = chosen[downwards].reshape(rows, columns)
    rightwards = np.argsort(centres[cells].real, axis=1, kind="stable")
    cells = np.take_along_axis(cells, rightwards, axis=1)

    addresses = np.full((len(centres), 2), -1, dtype=np.int32)
    addresses[cells] = np.moveaxis(np.indices(cells.shape), 0, -1)
    origin = complex(mesh.corners[cells].real.min(), mesh.corners[cells].imag.min())
    return Patch(mesh, shapes, cells, addresses, addresses[:, 0] >= 0, origin)


def _grow_floor(mesh: Mesh, distances: NDArray[np.floating[Any]], first: int, count: int) -> Ints:
    """Choose so many tiles, the nearest first. Each joins the rest along one stretch, so that the floor has no hole."""
    neighbours = mesh.beyond.tolist()
    vertices = mesh.vertices.tolist()
    distance_of = distances.tolist()
    floor: dict[int, None] = {}
    floor_vertices: set[int] = set()
    waiting = [(0.0, first)]
    while len(floor) < count:
        _, tile = heapq.heappop(waiting)
        # A stretch of n edges has n + 1 vertices.
        shared_edges = sum(other in floor for other in neighbours[tile])
        stretches = len(floor_vertices.intersection(vertices[tile])) - shared_edges
        if tile in floor or stretches > 1:
            continue
        floor[tile] = None
        floor_vertices.update(vertices[tile])
        for other in set(neighbours[tile]):
            if other >= 0 and other not in floor:
                heapq.heappush(waiting, (distance_of[other], other))
    return np.array(list(floor))


def _aperiodic_lattice(name: str, source: _Substitution) -> LatticeKind:
    return LatticeKind(
        name,
        partial(PolygonLattice, source=source),
        source.covering,
        sides=source.moulds.sides,
        forward_sides=tuple(range(source.moulds.sides)),
        cell_area=source.cell_area,
        gauge=source.edge,
        is_of_polygons=True,
        most_cells=100_000,
        most_side=1_000,
    )


# Arcs about each rhomb's top and foot. They meet only if the rhombs are laid by Penrose's rules.
_FOOT_ARC = Marking(2.25, 1.75, width=0.15, family=1)
_RHOMB_ARCS = {
    "thick": (Marking(0.75, 3.25, width=0.15), _FOOT_ARC),
    "thin": (Marking(0.25, 3.75, width=0.15), _FOOT_ARC),
}
# Lines between the middles of a spectre's edges. Every edge has one, so they run on however tiles meet.
_PAIRED_EDGES = ((1, 2), (5, 6), (11, 12), (13, 0), (8, 9), (4, 7), (3, 10))
_SPECTRE_LINES = {"spectre": tuple(Marking(first + 0.5, last + 0.5, width=0.085) for first, last in _PAIRED_EDGES)}

# The narrowest gap on these floors is twice as far as a path keeps from the corners.
_RHOMBS = Moulds(substitutions.RHOMBS, sides=4, passage=0.55, narrowest=0.33, markings=_RHOMB_ARCS)
PENROSE = _aperiodic_lattice("penrose", _Substitution(substitutions.penrose, _RHOMBS, edge=1.0, cell_area=0.8123))

_SPECTRE_EDGE = 0.35
_SPECTRE_MOULD = tuple(corner * _SPECTRE_EDGE for corner in substitutions.SPECTRE)
_SPECTRE = Moulds({"spectre": _SPECTRE_MOULD}, sides=7, passage=0.45, narrowest=0.27, markings=_SPECTRE_LINES)
_SPECTRES = _Substitution(substitutions.spectre, _SPECTRE, _SPECTRE_EDGE, cell_area=1.004)
SPECTRE = _aperiodic_lattice("spectre", _SPECTRES)
CURVED_SPECTRE = _aperiodic_lattice("spectre-curved", replace(_SPECTRES, moulds=replace(_SPECTRE, waviness=0.36)))
"""Each edge is an S, so a tile that is turned over fits nothing."""
