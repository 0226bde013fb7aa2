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


def _inks(palette: Palette) -> list[Colour]:
    return [ink for ink in dict.fromkeys(palette.colours[1:]) if ink != palette.paper] or [palette.text]


def _most_distinct(palette: Palette, count: int) -> list[Colour]:
    """The inks, and then whichever blend or tint of them is least like the paper and the colours so far."""
    chosen = _inks(palette)
    blends = [mix(one, other, 0.5) for one, other in combinations(chosen, 2)]
    candidates = [*blends, *(mix(colour, palette.paper, 0.45) for colour in (*chosen, *blends))]
    if count > len({*chosen, *candidates}):
        return shades(palette, count)

    def distance(colour: Colour) -> float:
        return min(math.dist(rgb(colour), rgb(other)) for other in (palette.paper, *chosen))

    while len(chosen) < count:
        chosen.append(max(candidates, key=distance))
    return chosen


def shades(palette: Palette, least: int) -> list[Colour]:
    """The palette's inks, with as many tints of them as make up the number."""
    inks = _inks(palette)
    levels = math.ceil(least / len(inks))
    # An ink that is close to the paper would vanish into it, so it is deepened instead.
    towards = {ink: palette.paper if contrast(ink, palette.paper) > 1.5 else palette.text for ink in inks}
    mixed = [mix(ink, towards[ink], 0.9 * level / levels) for level in range(levels) for ink in inks]
    return mixed[: max(least, len(inks))]


def by_kind(packing: Packing, palette: Palette) -> dict[str, Colour]:
    colours = _most_distinct(palette, len(packing.kinds))
    return {kind.name: colour for kind, colour in zip(packing.kinds, colours, strict=False)}


def by_neighbours(packing: Packing, palette: Palette) -> list[Colour]:
    """Pieces that share a side always differ, and those that share a corner where they can. Areas come out even."""
    colours, owners, count = shades(palette, _ENOUGH), packing.owners, len(packing.pieces)
    lattice, every = packing.geometry, range(packing.geometry.sides)
    beside = [lattice.beyond(owners, side, -1) for side in every]
    sides = _touching(count, *((owners, beside[side]) for side in lattice.kind.forward_sides))
    corners = _touching(count, *((beside[side - 1], beside[side]) for side in every))
    chosen, areas = [-1] * count, [0] * len(colours)
    for piece in _most_crowded_first(sides):
        barred, unwelcome = ({chosen[other] for other in others[piece]} for others in (sides, corners))
        free = (colour for colour in range(len(colours)) if colour not in barred)
        chosen[piece] = min(free, key=lambda colour: (colour in unwelcome, areas[colour]))
        areas[chosen[piece]] += len(packing.pieces[piece].cells)
    return [colours[colour] for colour in chosen]


def _touching(count: int, *shifts: tuple[Ints, Ints]) -> list[set[int]]:
    found: list[set[int]] = [set() for _ in range(count)]
    for here, there in shifts:
        meet = (here != there) & (np.minimum(here, there) >= 0)
        for one, other in zip(here[meet].tolist(), there[meet].tolist(), strict=True):
            found[one].add(other)
            found[other].add(one)
    return found


def _most_crowded_first(neighbours: list[set[int]]) -> list[int]:
    """The reverse of taking away, again and again, the piece with the fewest neighbours left (Matula and Beck)."""
    left = [len(others) for others in neighbours]
    # Ties are scattered, since taking them in reading order would lay the colours in stripes.
    scatter = [piece * 0x9E3779B1 % 2**32 for piece in range(len(left))]
    queue = sorted(zip(left, scatter, range(len(left)), strict=True))
    taken: dict[int, None] = {}
    while queue:
        piece = heapq.heappop(queue)[2]
        if piece not in taken:
            taken[piece] = None
            for other in neighbours[piece]:
                if other not in taken:
                    left[other] -= 1
                    heapq.heappush(queue, (left[other], scatter[other], other))
    return list(reversed(taken))
