"""Finding a solution that the page has not shown yet.

The page sends the *marks* of the solutions that it has shown. A few seeds are tried first, since a seed makes the
shortest config. Seeds may miss some solutions, so after that the solver lists them all. It lists only one of each set
that are alike but for a turn or a flip, so each is turned and flipped here.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from tileart.generators.base import GridRequest
from tileart.generators.polyomino import pack
from tileart.generators.polyomino.options import PolyominoOptions
from tileart.generators.spec import check_and_outline
from tileart.geometry.arrays import Ints
from tileart.geometry.symmetry import all_moves, images_of
from tileart.model.packing import Packing, Placed
from tileart.studio.tasks.base import stamp_of

_SEEDS_TRIED = 12


@dataclass(frozen=True)
class Solution:
    """A packing, and how a config can give it again."""

    packing: Packing
    is_seeded: bool
    """Whether the packing's seed gives it. If not, a config needs pins to show it."""


def mark_of(packing: Packing) -> str:
    """A packing's mark, which does not depend on the order of its pieces. The page keeps these between visits."""
    pieces = sorted((piece.name, sorted(piece.cells)) for piece in packing.pieces)
    return stamp_of(repr(pieces).encode())


def first_unseen(request: GridRequest, options: PolyominoOptions, seen: Collection[str]) -> Solution | None:
    """The first solution whose mark is not among those `seen`. None proves that there is no other."""
    for solution in _all_solutions(request, options):
        is_empty_board = not solution.packing.pieces  # the rules may allow it, but it is no solution to a player
        if not is_empty_board and mark_of(solution.packing) not in seen:
            check_and_outline(solution.packing, request)
            return solution
    return None


def _all_solutions(request: GridRequest, options: PolyominoOptions) -> Iterator[Solution]:
    """Every solution, some more than once."""
    seeds = range(request.seed, request.seed + _SEEDS_TRIED)
    for seed in seeds:
        yield Solution(pack.generate(replace(request, seed=seed), options), is_seeded=True)
    for packing in pack.solutions(replace(request, seed=seeds[-1]), options):
        for image in _symmetric_images(packing):
            yield Solution(image, is_seeded=False)


def _symmetric_images(packing: Packing) -> Iterator[Packing]:
    """The packing after each turn or flip that the rules allow and that leaves the region as it is."""
    lattice = packing.geometry
    pivot = complex(lattice.centres[packing.inside].mean())
    is_inside = np.append(packing.inside, False)  # the extra entry is the one that -1 picks
    for move in all_moves(lattice.kind, packing.rules.rotate, packing.rules.reflect):
        destinations = images_of(lattice, move, pivot).reshape(packing.inside.shape)
        keeps_the_region = is_inside[destinations[packing.inside]].all()
        if keeps_the_region:
            pieces = [_move_piece(piece, destinations) for piece in packing.pieces]
            pieces.sort(key=lambda piece: piece.cells)
            yield replace(packing, pieces=tuple(pieces))


def _move_piece(piece: Placed, destinations: Ints) -> Placed:
    """A piece in its new cells. `destinations` has, for each row and column, the number of the cell that it goes to."""
    _, columns = destinations.shape
    cells = [divmod(int(destinations[cell]), columns) for cell in piece.cells]
    return Placed(piece.name, tuple(sorted(cells)))
