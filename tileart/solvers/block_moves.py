"""Small changes to a fill of path tiles that keep every edge matched. `allowed` holds each cell's Wang ids as bits."""

from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.runtime.randomness import draw
from tileart.solvers.graph import root, unite


@helper
def _toggle(sides: Buffer, allowed: Buffer, neighbours: Buffer, a: int, edges: int) -> bool:
    """Toggle some of the edges inside the 2 × 2 block at `a` (top 1, right 2, bottom 4, left 8), if tiles allow."""
    b, c = neighbours[4 * a + 1], neighbours[4 * a + 2]
    if b < 0 or c < 0 or a in (b, c) or neighbours[4 * b + 2] < 0:
        return False
    d = neighbours[4 * b + 2]
    top, right, bottom, left = edges & 1, edges >> 1 & 1, edges >> 2 & 1, edges >> 3
    new_a, new_b = sides[a] ^ (2 * top + 4 * left), sides[b] ^ (8 * top + 4 * right)
    new_c, new_d = sides[c] ^ (2 * bottom + left), sides[d] ^ (8 * bottom + right)
    if not (allowed[a] >> new_a) & (allowed[b] >> new_b) & (allowed[c] >> new_c) & (allowed[d] >> new_d) & 1:
        return False
    sides[a], sides[b], sides[c], sides[d] = new_a, new_b, new_c, new_d
    return True


@helper
def _join(sides: Buffer, allowed: Buffer, neighbours: Buffer, cell: int, side: int) -> bool:
    """Open this east or south edge, if tiles allow. Two paths that run side by side can instead be crossed over."""
    other = neighbours[4 * cell + side]
    here, there = sides[cell] | 1 << side, sides[other] | 1 << (side ^ 2)
    if allowed[cell] >> here & allowed[other] >> there & 1:
        sides[cell], sides[other] = here, there
        return True
    return (sides[cell] & sides[other]) >> (3 - side) & 1 == 1 and _toggle(sides, allowed, neighbours, cell, 15)


@kernel
def merge(sides: Buffer, allowed: Buffer, neighbours: Buffer, cells: Buffer, parent: Buffer) -> int:
    merged = 0
    for cell in cells:
        for side in range(1, 3):
            other = neighbours[4 * cell + side]
            if (
                other >= 0
                and root(parent, cell) != root(parent, other)
                and _join(sides, allowed, neighbours, cell, side)
            ):
                merged += unite(parent, cell, other)
    return merged


@kernel
def merge_small(
    sides: Buffer,
    allowed: Buffer,
    neighbours: Buffer,
    cells: Buffer,
    parent: Buffer,
    sizes: Buffer,
    special: int,
    most_there: int,
    most_elsewhere: int,
) -> None:
    for cell in cells:
        for side in range(1, 3):
            if neighbours[4 * cell + side] >= 0:
                first, second = root(parent, cell), root(parent, neighbours[4 * cell + side])
                size = sizes[first] + sizes[second]
                there = root(parent, special)
                most = most_there if there == first or there == second else most_elsewhere  # noqa: SIM109
                if first != second and size <= most and _join(sides, allowed, neighbours, cell, side):
                    unite(parent, first, second)
                    sizes[first] = sizes[second] = size


@kernel
def flip(sides: Buffer, allowed: Buffer, neighbours: Buffer, cells: Buffer, state: Buffer) -> None:
    for cell in cells:
        if sides[cell] & 6 in (2, 4) and draw(state, 2):
            _toggle(sides, allowed, neighbours, cell, 15)


@kernel
def stir(sides: Buffer, allowed: Buffer, neighbours: Buffer, cells: Buffer, state: Buffer) -> None:
    for cell in cells:
        if draw(state, 2) and not _toggle(sides, allowed, neighbours, cell, 1 + draw(state, 14)):
            _toggle(sides, allowed, neighbours, cell, 15)
