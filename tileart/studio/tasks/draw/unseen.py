"""Finding a solution that the page has not shown yet."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from tileart.generators.base import GridRequest
from tileart.generators.polyomino import pack
from tileart.generators.polyomino.options import PolyominoOptions
from tileart.generators.spec import checked
from tileart.geometry.symmetry import all_moves, images_of
from tileart.model.packing import Packing, Placed

_SEEDS_TRIED = 12


@dataclass(frozen=True)
class Found:
    packing: Packing
    is_seeded: bool
    """Whether the packing's seed gives it. If not, a config needs pins to show it."""


def mark_of(packing: Packing) -> str:
    placed = sorted((piece.name, sorted(piece.cells)) for piece in packing.pieces)
    return hashlib.sha256(repr(placed).encode()).hexdigest()[:16]


def _turned_and_flipped(packing: Packing) -> Iterator[Packing]:
    """The packing after each move that the rules allow and that leaves the region as it is."""
    lattice = packing.geometry
    pivot = complex(lattice.centres[packing.inside].mean())
    for move in all_moves(lattice.kind, packing.rules.rotate, packing.rules.reflect):
        goes_to = images_of(lattice, move, pivot).reshape(packing.inside.shape)
        if not np.append(packing.inside, False)[goes_to[packing.inside]].all():
            continue
        moved = (
            Placed(piece.name, tuple(sorted(divmod(int(goes_to[cell]), packing.columns) for cell in piece.cells)))
            for piece in packing.pieces
        )
        yield replace(packing, pieces=tuple(sorted(moved, key=lambda piece: piece.cells)))


def _candidates(request: GridRequest, options: PolyominoOptions) -> Iterator[Found]:
    """Seeds come first, since they make the shortest config. They may miss some, so then every solution is listed."""
    for seed in range(request.seed, request.seed + _SEEDS_TRIED):
        yield Found(pack.generate(replace(request, seed=seed), options), is_seeded=True)
    for distinct in pack.solutions(replace(request, seed=seed), options):
        for packing in _turned_and_flipped(distinct):
            yield Found(packing, is_seeded=False)


def first_unseen(request: GridRequest, options: PolyominoOptions, seen: Collection[str]) -> Found | None:
    """None proves that there is no other. An empty board is no solution, though the rules may allow it."""
    for found in _candidates(request, options):
        if found.packing.pieces and mark_of(found.packing) not in seen:
            checked(found.packing, request)
            return found
    return None
