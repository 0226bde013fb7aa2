"""Over and under by turns: which bridges of a weave must swap their decks for that."""

import numpy as np

from tileart.geometry.arrays import Bools
from tileart.model.tiling import Tiling
from tileart.runtime.kernels import Buffer, kernel
from tileart.solvers.graph import count_sides
from tileart.styles.bridges import upper_sides


def bridges_out_of_turn(tiling: Tiling) -> Bools:
    """The bridges whose decks must change places for every path to go over and under by turns.

    That is possible if no path forks or ends. The regions between the paths can then be shaded like a chessboard, and
    a deck is on top if it leaves its cell with a dark region on its left.
    """
    lattice = tiling.geometry
    sides = tiling.path_sides
    if not tiling.weave or tiling.maze or (np.bitwise_count(sides) % 2).any():
        return np.zeros(sides.shape, dtype=bool)
    shades = np.full(sides.size, -1, dtype=np.int8)
    neighbours = lattice.neighbours(tiling.border == "wrap").ravel()
    _shade_regions(shades, np.empty(sides.size, dtype=np.int32), sides.ravel(), neighbours, lattice.back.flatten())
    first_side = sides & -sides.astype(np.int32)
    first_deck_is_upper = upper_sides(tiling) & first_side > 0
    return np.asarray(tiling.bridges & (first_deck_is_upper != (shades.reshape(sides.shape) == 1)))


@kernel
def _shade_regions(shades: Buffer, queue: Buffer, sides: Buffer, neighbours: Buffer, back: Buffer) -> None:
    """Give each cell the shade, 0 or 1, of the region at its first corner. The search follows the paths."""
    count = len(neighbours) // len(sides)
    for source in range(len(sides)):
        if shades[source] >= 0:
            continue
        shades[source] = 0
        queue[0] = source
        head = 0
        tail = 1
        while head < tail:
            cell = queue[head]
            head += 1
            for side in range(count):
                beyond = neighbours[count * cell + side]
                if sides[cell] >> side & 1 and beyond >= 0 and shades[beyond] < 0:
                    # The corner at which this side starts is the one at which the neighbour's ends.
                    paths_to_corner = count_sides(sides[cell] & ((1 << side) - 1))
                    paths_from_corner = count_sides(sides[beyond] & ((2 << back[count * cell + side]) - 1))
                    shades[beyond] = (shades[cell] + paths_to_corner + paths_from_corner) % 2
                    queue[tail] = beyond
                    tail += 1
