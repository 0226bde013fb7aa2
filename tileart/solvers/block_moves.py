"""Small changes to a fill of squares with paths, which keep every edge matched.

A *block* is 2 × 2 cells, and is known by its top left one. It has four inner edges, which are named by the pair of
cells that they lie between. *Flipping* a block toggles them all, which turns two paths that run side by side into two
that run the other way. `ring_moves.py` does the same for any lattice.
"""

from typing import NamedTuple

from tileart.geometry.shapes import EAST, NORTH, SOUTH, WEST
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.runtime.randomness import draw
from tileart.solvers.graph import root, unite

_TOP, _RIGHT, _BOTTOM, _LEFT = range(4)
_EVERY_EDGE = 0b1111


class BlockTables(NamedTuple):
    """What the moves must know of each cell."""

    allowed: Buffer
    """The Wang ids that it may take, as bits."""
    neighbours: Buffer
    """Four entries to a cell."""


@helper
def _toggle(sides: Buffer, tables: BlockTables, top_left: int, edges: int) -> bool:
    """Toggle these inner edges of a block, which are given as bits, if tiles allow."""
    allowed, neighbours = tables
    top_right = neighbours[4 * top_left + EAST]
    bottom_left = neighbours[4 * top_left + SOUTH]
    if top_right < 0 or bottom_left < 0 or top_left in (top_right, bottom_left):
        return False
    bottom_right = neighbours[4 * top_right + SOUTH]
    if bottom_right < 0:
        return False

    top = edges >> _TOP & 1
    right = edges >> _RIGHT & 1
    bottom = edges >> _BOTTOM & 1
    left = edges >> _LEFT & 1
    new_top_left = sides[top_left] ^ (top << EAST | left << SOUTH)
    new_top_right = sides[top_right] ^ (top << WEST | right << SOUTH)
    new_bottom_left = sides[bottom_left] ^ (bottom << EAST | left << NORTH)
    new_bottom_right = sides[bottom_right] ^ (bottom << WEST | right << NORTH)
    top_fits = allowed[top_left] >> new_top_left & allowed[top_right] >> new_top_right
    bottom_fits = allowed[bottom_left] >> new_bottom_left & allowed[bottom_right] >> new_bottom_right
    if not top_fits & bottom_fits & 1:
        return False

    sides[top_left] = new_top_left
    sides[top_right] = new_top_right
    sides[bottom_left] = new_bottom_left
    sides[bottom_right] = new_bottom_right
    return True


@helper
def _join(sides: Buffer, tables: BlockTables, cell: int, side: int) -> bool:
    """Open this east or south edge, if tiles allow. Two paths that run side by side can instead be crossed over."""
    neighbour = tables.neighbours[4 * cell + side]
    opposite = side ^ 2
    here = sides[cell] | 1 << side
    there = sides[neighbour] | 1 << opposite
    if tables.allowed[cell] >> here & tables.allowed[neighbour] >> there & 1:
        sides[cell] = here
        sides[neighbour] = there
        return True
    across = EAST + SOUTH - side
    run_side_by_side = (sides[cell] & sides[neighbour]) >> across & 1 == 1
    return run_side_by_side and _toggle(sides, tables, cell, _EVERY_EDGE)


@kernel
def merge(sides: Buffer, tables: BlockTables, cells: Buffer, parent: Buffer) -> int:
    """Join each of these cells to any other piece to its east or south, and count the merges."""
    merges = 0
    for cell in cells:
        for side in range(EAST, SOUTH + 1):
            neighbour = tables.neighbours[4 * cell + side]
            is_other_piece = neighbour >= 0 and root(parent, cell) != root(parent, neighbour)
            if is_other_piece and _join(sides, tables, cell, side):
                merges += unite(parent, cell, neighbour)
    return merges


@kernel
def merge_small(
    sides: Buffer,
    tables: BlockTables,
    cells: Buffer,
    parent: Buffer,
    sizes: Buffer,
    special: int,
    most_there: int,
    most_elsewhere: int,
) -> None:
    """Like `merge`, but the piece at the `special` cell grows only to one size, and the others only to another."""
    for cell in cells:
        for side in range(EAST, SOUTH + 1):
            neighbour = tables.neighbours[4 * cell + side]
            if neighbour < 0:
                continue
            first = root(parent, cell)
            second = root(parent, neighbour)
            size = sizes[first] + sizes[second]
            special_piece = root(parent, special)
            is_special = first == special_piece or second == special_piece  # numba has no `in` for mixed types
            most = most_there if is_special else most_elsewhere
            if first != second and size <= most and _join(sides, tables, cell, side):
                unite(parent, first, second)
                sizes[first] = sizes[second] = size


@kernel
def flip(sides: Buffer, tables: BlockTables, blocks: Buffer, state: Buffer) -> None:
    """Flip about half of these blocks, of those in which tiles allow it."""
    for block in blocks:
        has_one_inner_path = (sides[block] >> EAST ^ sides[block] >> SOUTH) & 1
        if has_one_inner_path and draw(state, 2):
            _toggle(sides, tables, block, _EVERY_EDGE)


@kernel
def stir(sides: Buffer, tables: BlockTables, blocks: Buffer, state: Buffer) -> None:
    """In about half of these blocks, toggle some edges at random or, if tiles do not allow that, all four."""
    for block in blocks:
        if not draw(state, 2):
            continue
        some_edges = 1 + draw(state, _EVERY_EDGE - 1)
        if not _toggle(sides, tables, block, some_edges):
            _toggle(sides, tables, block, _EVERY_EDGE)
