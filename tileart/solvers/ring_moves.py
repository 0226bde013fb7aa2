"""Small changes to a fill of path tiles on any lattice: paths are switched on and off round a corner.

`block_moves` does the same faster for squares, but cannot keep a symmetry.
"""

from tileart.geometry.arrays import Ints
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.orbits import Orbits
from tileart.solvers.fill.problem import FillProblem
from tileart.solvers.graph import root, unite


class RingMoves:
    """It changes the `sides` in place. With `orbits`, every change is made at all of its images at once."""

    def __init__(self, problem: FillProblem, sides: Ints, orbits: Orbits | None) -> None:
        self._sides, self._neighbours = sides.data, problem.neighbours.ravel().data
        self._domains, self._domain_of = problem.domains, problem.domain_of.data
        self._count, self._orbits = problem.sides, orbits
        # The same edge as its other cell knows it.
        self._mates = (problem.neighbours * problem.sides + problem.back).ravel().data
        self._walls = problem.grid.geometry.real_sides().ravel().data

    def stir(self, cells: Ints, rng: Rng) -> None:
        """Try a random change at about half of these cells."""
        for cell, word in zip(cells.tolist(), rng.words(len(cells)).tolist(), strict=True):
            word, side = divmod(word, self._count)
            edges = (rings := self._rings(cell * self._count + side, 1))[(word >> 12) % len(rings)]
            if word & 1 and not self._toggle([edge for place, edge in enumerate(edges) if word >> (1 + place) & 1]):
                self._toggle(edges)

    def merge(self, cells: Ints, pieces: Ints) -> None:
        """Where one of these cells touches another piece, open the way between them or cross their paths over."""
        parent = pieces.data
        for edge in (cell * self._count + side for cell in cells.tolist() for side in range(self._count)):
            if self._neighbours[edge] < 0 or root(parent, edge // self._count) == root(parent, self._neighbours[edge]):
                continue
            changed = self._toggle([edge])
            for ring in () if changed else (*self._rings(edge, 1), *self._rings(edge, -1)):
                if not changed and len(ring) > 2 and self._is_open(ring[1]) and self._is_open(ring[-1]):
                    changed = self._toggle(ring)
            for one in changed:
                unite(parent, one // self._count, self._neighbours[one])

    def _is_open(self, edge: int) -> bool:
        return bool(self._sides[edge // self._count] >> edge % self._count & 1)

    def _ring(self, edge: int, way: int) -> list[int]:
        """The edges round the corner at one end of this one, as far as the border allows."""
        edges = [edge]
        while self._neighbours[edges[-1]] >= 0 and len(edges) < 7:
            cell, side = divmod(self._mates[edges[-1]], self._count)
            while not self._walls[cell] >> (side := (side - way) % self._count) & 1:
                pass
            if cell * self._count + side == edge:
                break
            edges.append(cell * self._count + side)
        return edges

    def _rings(self, edge: int, way: int) -> list[list[int]]:
        """Short closed ways that start with this edge. Paths swap only on an even one, so an odd one is doubled."""
        rings = [ring := self._ring(edge, way)]
        if len(ring) % 2 and self._neighbours[ring[-1]] >= 0:
            for place in range(1, len(ring)):
                rings.append([*ring[:place], *self._ring(self._mates[ring[place]], way)[1:], *ring[place + 1 :]])
        return rings

    def _toggle(self, edges: list[int]) -> list[int]:
        """Toggle these edges if tiles allow, and give all the sides that changed."""
        if any(self._neighbours[edge] < 0 for edge in edges):
            return []
        images = self._orbits.sides[:, edges].ravel().tolist() if self._orbits else edges
        changed = sorted({*images, *(self._mates[edge] for edge in images)})
        after = {edge // self._count: self._sides[edge // self._count] for edge in changed}
        for edge in changed:
            after[edge // self._count] ^= 1 << edge % self._count
        if not all(self._domains[self._domain_of[cell], new] for cell, new in after.items()):
            return []
        for cell, new in after.items():
            self._sides[cell] = new
        return changed
