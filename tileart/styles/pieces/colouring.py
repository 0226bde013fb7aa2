"""Which colour each piece of a packing takes."""

import heapq
import math
from itertools import combinations

import numpy as np

from tileart.drawing.colours import Colour, contrast, mix, rgb
from tileart.geometry.arrays import Ints
from tileart.model.packing import Packing
from tileart.styles.palettes import Palette

_ENOUGH = 6
"""Any map has a piece with at most five neighbours, so in the right order one of six colours is always free."""
_CLEAN_CHROMA = 0.55
"""The least share of its inks' chroma that a blend may have."""
_SCATTER = 0x9E3779B1
"""Knuth's multiplier for hashing."""


def _inks(palette: Palette) -> list[Colour]:
    return [ink for ink in dict.fromkeys(palette.colours[1:]) if ink != palette.paper] or [palette.text]


def _chroma(colour: Colour) -> int:
    return max(rgb(colour)) - min(rgb(colour))


def _blend_cleanly(ink: Colour, other: Colour) -> bool:
    """Whether two inks keep their colour when they are mixed. Those of opposite hues turn to mud."""
    return _chroma(mix(ink, other, 0.5)) >= _CLEAN_CHROMA * (_chroma(ink) + _chroma(other)) / 2


def _most_distinct(palette: Palette, count: int) -> list[Colour]:
    """The inks, and then whichever blend or tint of them is least like the paper and the colours so far."""
    chosen = _inks(palette)
    blends = [mix(ink, other, 0.5) for ink, other in combinations(chosen, 2) if _blend_cleanly(ink, other)]
    candidates = [*blends, *(mix(colour, palette.paper, 0.45) for colour in (*chosen, *blends))]
    if count > len({*chosen, *candidates}):
        return _inks_and_tints(palette, count)

    def distance(colour: Colour) -> float:
        return min(math.dist(rgb(colour), rgb(other)) for other in (palette.paper, *chosen))

    while len(chosen) < count:
        chosen.append(max(candidates, key=distance))
    return chosen


def _inks_and_tints(palette: Palette, least: int) -> list[Colour]:
    """The palette's inks, with as many tints of them as make up the number."""
    inks = _inks(palette)
    levels = math.ceil(least / len(inks))
    # An ink that is close to the paper would vanish into it, so it is deepened instead.
    towards = {ink: palette.paper if contrast(ink, palette.paper) > 1.5 else palette.text for ink in inks}
    mixed = [mix(ink, towards[ink], 0.9 * level / levels) for level in range(levels) for ink in inks]
    return mixed[: max(least, len(inks))]


def by_kind(packing: Packing, palette: Palette) -> dict[str, Colour]:
    """A colour of its own for each kind of piece, by its name."""
    colours = _most_distinct(palette, len(packing.kinds))
    return {kind.name: colour for kind, colour in zip(packing.kinds, colours, strict=False)}


def by_neighbours(packing: Packing, palette: Palette) -> list[Colour]:
    """A colour for each piece. Those that share a side always differ, and those that share a corner do where they can.

    Of the colours that a piece may take, it takes the one that covers least so far, so that areas come out even.
    """
    colours = _inks_and_tints(palette, _ENOUGH)
    lattice = packing.geometry
    count = len(packing.pieces)
    beside = [lattice.beyond(packing.owners, side, -1) for side in range(lattice.sides)]
    at_sides = _pieces_that_meet(count, [(packing.owners, beside[side]) for side in lattice.kind.forward_sides])
    at_corners = _pieces_that_meet(count, [(beside[side - 1], beside[side]) for side in range(lattice.sides)])
    chosen = [-1] * count
    areas = [0] * len(colours)
    for piece in _most_crowded_first(at_sides):
        barred = {chosen[other] for other in at_sides[piece]}
        unwelcome = {chosen[other] for other in at_corners[piece]}
        free = (colour for colour in range(len(colours)) if colour not in barred)
        chosen[piece] = min(free, key=lambda colour: (colour in unwelcome, areas[colour]))
        areas[chosen[piece]] += len(packing.pieces[piece].cells)
    return [colours[colour] for colour in chosen]


def _pieces_that_meet(count: int, grid_pairs: list[tuple[Ints, Ints]]) -> list[set[int]]:
    """For each of so many pieces, the others that lie at the same place in one of these pairs of grids."""
    others: list[set[int]] = [set() for _ in range(count)]
    for here, there in grid_pairs:
        meet = (here != there) & (np.minimum(here, there) >= 0)
        for piece, other in zip(here[meet].tolist(), there[meet].tolist(), strict=True):
            others[piece].add(other)
            others[other].add(piece)
    return others


def _most_crowded_first(neighbours: list[set[int]]) -> list[int]:
    """An order in which to colour the pieces, after Matula and Beck.

    It is the reverse of taking away, again and again, the piece with the fewest neighbours left.
    """
    pieces = range(len(neighbours))
    neighbours_left = [len(others) for others in neighbours]
    # Ties are scattered, since taking them in reading order would lay the colours in stripes.
    tie_breaks = [piece * _SCATTER % 2**32 for piece in pieces]
    queue = sorted(zip(neighbours_left, tie_breaks, pieces, strict=True))
    taken: dict[int, None] = {}
    while queue:
        _, _, piece = heapq.heappop(queue)
        if piece in taken:
            continue
        taken[piece] = None
        for other in neighbours[piece]:
            if other not in taken:
                neighbours_left[other] -= 1
                heapq.heappush(queue, (neighbours_left[other], tie_breaks[other], other))
    return list(reversed(taken))
