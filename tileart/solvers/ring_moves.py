"""Small changes to a fill of path tiles on any lattice, which keep every edge matched.

A *ring* is the edges between the cells that meet at a corner. Toggling all of a ring whose paths are open and closed by
turns leaves every cell with as many paths as before, and joins them up differently. That takes a ring of even length,
so an odd one is also tried together with each ring beside it.

An edge is known by a *link*: side s of cell n is link `sides * n + s`. `block_moves.py` does the same faster for
squares, but cannot keep a symmetry.
"""

from tileart.geometry.arrays import Bools, Ints
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.orbits import Orbits
from tileart.solvers.fill.problem import FillProblem
from tileart.solvers.graph import root, unite

_LONGEST_RING = 7
_CLOCKWISE = 1
_ANTICLOCKWISE = -1
_BITS_FOR_EDGES = 12
"""A random word's lowest bits choose edges to toggle, and those above them choose the ring."""


class RingMoves:
    """Changes the flat array `sides` in place. With `orbits`, every change is made at all of its images at once."""

    def __init__(self, problem: FillProblem, sides: Ints, orbits: Orbits | None) -> None:
        self._sides = sides.data
        self._side_count = problem.sides
        self._orbits = orbits
        self._neighbours = problem.neighbours.ravel().data
        self._domains = [memoryview(row) for row in _domains_for_moves(problem)]
        self._domain_of = problem.domain_of.data
        self._real_sides = problem.grid.geometry.real_sides().ravel().data
        self._mates = (problem.neighbours * problem.sides + problem.back).ravel().data
        """For each link, the same edge as its other cell knows it."""

    def stir(self, cells: Ints, rng: Rng) -> None:
        """Try a random change at about half of these cells."""
        for cell, word in zip(cells.tolist(), rng.words(len(cells)).tolist(), strict=True):
            dice, side = divmod(word, self._side_count)
            if not dice & 1:
                continue
            rings = self._rings_from(cell * self._side_count + side, _CLOCKWISE)
            ring = rings[(dice >> _BITS_FOR_EDGES) % len(rings)]
            some_of_it = [link for place, link in enumerate(ring, start=1) if dice >> place & 1]
            if not self._toggle(some_of_it):
                self._toggle(ring)

    def merge(self, cells: Ints, piece_of: Ints) -> None:
        """Where one of these cells touches another piece, open the way between them or cross their paths over."""
        parent = piece_of.data
        for cell in cells.tolist():
            for link in range(cell * self._side_count, (cell + 1) * self._side_count):
                neighbour = self._neighbours[link]
                if neighbour < 0 or root(parent, cell) == root(parent, neighbour):
                    continue
                for changed in self._toggle([link]) or self._cross_over(link):
                    unite(parent, changed // self._side_count, self._neighbours[changed])

    def _cross_over(self, link: int) -> list[int]:
        """Toggle a ring in which both cells of this edge have paths, if tiles allow. Give the links that changed."""
        for ring in (*self._rings_from(link, _CLOCKWISE), *self._rings_from(link, _ANTICLOCKWISE)):
            has_both_paths = len(ring) > 2 and self._is_open(ring[1]) and self._is_open(ring[-1])
            changed = self._toggle(ring) if has_both_paths else []
            if changed:
                return changed
        return []

    def _is_open(self, link: int) -> bool:
        cell, side = divmod(link, self._side_count)
        return bool(self._sides[cell] >> side & 1)

    def _ring_from(self, link: int, direction: int) -> list[int]:
        """The links round the corner at one end of this edge, as far as the border allows."""
        ring = [link]
        while self._neighbours[ring[-1]] >= 0 and len(ring) < _LONGEST_RING:
            cell, entry = divmod(self._mates[ring[-1]], self._side_count)
            side = (entry - direction) % self._side_count
            while not self._real_sides[cell] >> side & 1:
                side = (side - direction) % self._side_count
            following = cell * self._side_count + side
            if following == link:
                break
            ring.append(following)
        return ring

    def _rings_from(self, link: int, direction: int) -> list[list[int]]:
        """The ring that starts with this link and, if it is odd, the way round it and each ring beside it."""
        ring = self._ring_from(link, direction)
        rings = [ring]
        is_whole = self._neighbours[ring[-1]] >= 0
        if len(ring) % 2 and is_whole:
            for place in range(1, len(ring)):
                detour = self._ring_from(self._mates[ring[place]], direction)[1:]
                rings.append([*ring[:place], *detour, *ring[place + 1 :]])
        return rings

    def _toggle(self, links: list[int]) -> list[int]:
        """Toggle these edges if tiles allow, and give all the links that changed."""
        if any(self._neighbours[link] < 0 for link in links):
            return []
        images = self._orbits.sides[:, links].ravel().tolist() if self._orbits else links
        changed = sorted({*images, *(self._mates[link] for link in images)})
        new_sides: dict[int, int] = {}
        for link in changed:
            cell, side = divmod(link, self._side_count)
            new_sides[cell] = new_sides.get(cell, self._sides[cell]) ^ 1 << side
        if not all(self._domains[self._domain_of[cell]][sides] for cell, sides in new_sides.items()):
            return []
        for cell, sides in new_sides.items():
            self._sides[cell] = sides
        return changed


def _domains_for_moves(problem: FillProblem) -> Bools:
    """The Wang ids that a move may give a cell of each domain."""
    domains = problem.domains.copy()
    if problem.sides == 7:
        # Kept for old seeds: a seventh side is open after a move only in a cell that may have the other six open.
        domains[:, 2**6 :] &= domains[:, 2**6 - 1, None]
    return domains
