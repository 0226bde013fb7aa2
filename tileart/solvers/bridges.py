"""The bridges of a weave, which are built before the rest of its tree is spanned.

A bridge is a cell with four paths. One *deck* joins the first of them to the third, and the other joins the second to
the fourth. Those four sides are its *crossing*, and the cells beyond them are its *ramps*. Any cell with four sides or
more can be a bridge, and its crossing is one whose decks run as straight as its shape allows.

Four paths always mean a bridge, so other cells have room for three. Where large cells lie among small ones, as in
3.12.12, three are too few to reach them all. A large cell that walls others in then becomes a *hub*, with five or more.
"""

from functools import cache
from itertools import combinations

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import CellShape
from tileart.model.tiling import PATHS_OF_A_BRIDGE
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import (
    DEGREE,
    Links,
    count_sides,
    dilate,
    follow_path,
    links_as_views,
    links_of,
    root,
    side_of,
    sides_in,
    unite,
)

PATHS_OF_A_FORK = PATHS_OF_A_BRIDGE - 1
FEWEST_PATHS_OF_A_HUB = PATHS_OF_A_BRIDGE + 1
_AS_GOOD = 0.05
"""A crossing whose flaws are within this of the best one's serves as well."""


@cache
def _crossings_of(shape: CellShape) -> list[tuple[int, int]]:
    """The best crossings of a shape, each as the sides of its two decks."""

    def flaws(sides: tuple[int, ...]) -> float:
        """How far the decks bend and, which matters less, how far they are from crossing squarely."""
        first, second, third, fourth = map(shape.outward, sides)
        bends = abs(first + third) + abs(second + fourth)
        across = (shape.middle(sides[0]) - shape.middle(sides[2])) / (shape.middle(sides[1]) - shape.middle(sides[3]))
        return bends + abs(across.real / abs(across)) / 2

    flaws_of = {sides: flaws(sides) for sides in combinations(shape.real_sides, PATHS_OF_A_BRIDGE)}
    least = min(flaws_of.values(), default=0)
    best = [sides for sides, flaw in flaws_of.items() if flaw < least + _AS_GOOD]
    return [(1 << first | 1 << third, 1 << second | 1 << fourth) for first, second, third, fourth in best]


def _choose_crossings(draft: Ints, passable: Ints, lattice: Lattice) -> tuple[Ints, Ints]:
    """For each cell, the crossing that has most of the draft's paths, and that crossing's first deck. 0 is none."""
    crossings = np.zeros_like(passable)
    first_decks = np.zeros_like(passable)
    best_merit = np.full(lattice.size, -1)
    shape_numbers = lattice.shapes_of(*lattice.cells)
    for shape_number, shape in enumerate(lattice.shapes):
        choices = _crossings_of(shape)
        for choice, (first_deck, second_deck) in enumerate(choices):
            crossing = first_deck | second_deck
            cells = np.flatnonzero((shape_numbers == shape_number) & (passable & crossing == crossing))
            # Equal crossings take turns from cell to cell, so that bridges do not all lie one way.
            merit = DEGREE[draft[cells] & crossing] + (cells + choice) % len(choices) / len(choices)
            merit = (merit * len(choices)).round()
            is_better = merit > best_merit[cells]
            cells = cells[is_better]
            best_merit[cells] = merit[is_better]
            crossings[cells] = crossing
            first_decks[cells] = first_deck
    return crossings, first_decks


class BridgeBuilder:
    """Builds a weave's bridges and hubs for each attempt at its tree, and learns from the attempts that fail."""

    def __init__(self, draft: Ints, passable: Ints, room: Ints, lattice: Lattice, wanted: int, rng: Rng) -> None:
        self._lattice = lattice
        self._wanted = wanted
        self._draft = draft.ravel()
        self._passable = passable.ravel()
        self._hubs: list[int] = []
        self._crossings, first_decks = _choose_crossings(self._draft, self._passable, lattice)

        has_room = room.ravel() >= PATHS_OF_A_FORK
        self._may_be_hub = has_room & (DEGREE[self._passable] >= FEWEST_PATHS_OF_A_HUB)
        is_site = has_room & (self._crossings > 0)
        # A corridor that is a deck already takes a bridge with the least change to the draft.
        is_deck = (self._draft == first_decks) | (self._draft == self._crossings ^ first_decks)
        groups = np.flatnonzero(is_site & is_deck), np.flatnonzero(is_site & ~is_deck)
        self._sites = np.concatenate([group[rng.order(len(group))] for group in groups])
        self._spare_sites = self._sites.copy()

    def build(self, sides: Ints, parent: Ints, room: Ints) -> None:
        """Open the paths of the hubs and the bridges, in place. Later attempts use only the sites built on."""
        links = links_as_views(self._lattice)
        for hub in self._hubs:
            self._build_hub(hub, sides.data, parent.data, room.data, links)
        built = _build_bridges(sides, parent, room, self._sites, self._crossings, self._wanted, links_of(self._lattice))
        self._sites = self._sites[:built]

    def _build_hub(self, hub: int, sides: Buffer, parent: Buffer, room: Buffer, links: Links) -> None:
        """Give this cell five paths and room for more, if five can be had without a loop."""
        beyond = {side: hub + links.steps[links.stride * hub + side] for side in sides_in(int(self._passable[hub]))}

        def urgency(side: int) -> tuple[int, bool]:
            """Small neighbours come first, since they have few other ways in."""
            return count_sides(self._passable[beyond[side]]), not self._draft[hub] >> side & 1

        side_to_piece: dict[int, int] = {}
        for side in sorted(beyond, key=urgency):
            piece = root(parent, beyond[side])
            if piece != root(parent, hub) and count_sides(sides[beyond[side]]) < room[beyond[side]]:
                side_to_piece.setdefault(piece, side)
        lacking = FEWEST_PATHS_OF_A_HUB - count_sides(sides[hub])
        if len(side_to_piece) < lacking:
            return
        room[hub] = links.sides
        for side in list(side_to_piece.values())[: max(lacking, 0)]:
            _open_side(sides, links, hub, side)
            unite(parent, hub, beyond[side])

    def make_way_at(self, cells: Ints, sides: Ints) -> None:
        """Of these cells, which are at blocked edges, give up the bridges and make hubs of the full ones."""
        is_full = (DEGREE[sides] == PATHS_OF_A_FORK) & self._may_be_hub
        new_hubs = np.unique(cells[is_full[cells]]).tolist()
        bridges = cells[DEGREE[sides[cells]] == PATHS_OF_A_BRIDGE]
        if set(new_hubs) <= set(self._hubs):
            # Those cells cannot be hubs, but one beside them may take over some of their paths.
            beside = np.setdiff1d(self._lattice.neighbours()[cells], [-1])
            new_hubs += beside[is_full[beside]].tolist()
        if not new_hubs and not len(bridges):
            return
        self._hubs = list(dict.fromkeys(new_hubs + self._hubs))
        # Other sites stand in for the bridges that this costs.
        self._spare_sites = self._spare_sites[~np.isin(self._spare_sites, bridges)]
        kept_sites = self._sites[~np.isin(self._sites, bridges)]
        self._sites = np.concatenate([kept_sites, self._spare_sites])

    def give_up_sites_near(self, cells: Ints, steps: int) -> None:
        """Build no more bridges within so many steps of these cells."""
        trouble = np.zeros((self._lattice.rows, self._lattice.columns), dtype=bool)
        trouble.flat[cells] = True
        is_near = dilate(trouble, steps, self._lattice).ravel()
        self._sites = self._sites[~is_near[self._sites]]


@helper
def _open_side(sides: Buffer, links: Links, cell: int, side: int) -> None:
    link = links.stride * cell + side
    sides[cell] |= 1 << side
    sides[cell + links.steps[link]] |= 1 << links.back[link]


@helper
def _ramp(links: Links, site: int, crossing: int, number: int) -> int:
    """The cell beyond one of a crossing's four sides, counting from 0."""
    ways = crossing & 0xFFFF  # the mask makes it a signed number when compiled
    for _ in range(number):
        ways &= ways - 1
    ramp: int = site + links.steps[links.stride * site + side_of(ways & -ways)]
    return ramp


@kernel
def _build_bridges(
    sides: Buffer, parent: Buffer, room: Buffer, sites: Buffer, crossings: Buffer, wanted: int, links: Links
) -> int:
    """Build on the sites that allow it, move those to the front, and count them."""
    built = 0
    for site in sites:
        if built == wanted:
            break
        crossing = crossings[site]
        is_free = sides[site] == 0
        for number in range(PATHS_OF_A_BRIDGE):
            ramp = _ramp(links, site, crossing, number)
            is_free = is_free and count_sides(sides[ramp]) < room[ramp]
        if not is_free:
            continue

        # Each deck must join two pieces, and not the same two, or there would be a loop.
        first = root(parent, _ramp(links, site, crossing, 0))
        second = root(parent, _ramp(links, site, crossing, 1))
        third = root(parent, _ramp(links, site, crossing, 2))
        fourth = root(parent, _ramp(links, site, crossing, 3))
        join_the_same = (first == second and third == fourth) or (first == fourth and third == second)
        if first == third or second == fourth or join_the_same:
            continue

        unite(parent, first, third)
        unite(parent, second, fourth)
        unite(parent, site, first)
        for side in range(links.sides):
            if crossing >> side & 1:
                _open_side(sides, links, site, side)
        sites[built] = site
        built += 1
    return built


def pieces_of_weave(sides: Ints, lattice: Lattice) -> Ints:
    """For each cell, the lowest number of any that a weave's paths join it to. A bridge goes with its first deck."""
    parent = np.arange(sides.size, dtype=np.int32)
    _unite_weave(parent, sides.ravel(), links_of(lattice))
    return parent.reshape(sides.shape)


@kernel
def _unite_weave(parent: Buffer, sides: Buffer, links: Links) -> None:
    for cell in range(len(parent)):
        for side in range(links.sides):
            if sides[cell] >> side & 1:
                ahead, _, _ = follow_path(sides, links, cell, side)
                unite(parent, cell, ahead)
                if count_sides(sides[cell]) == PATHS_OF_A_BRIDGE:
                    break
    for cell in range(len(parent)):
        parent[cell] = parent[parent[cell]]
