"""Counting arguments. They prove at once what a search would take exponential time to find."""

from collections import Counter

import numpy as np

from tileart.geometry.arrays import Bools, cells_of, show_cell
from tileart.model.tiles import BLANK, Edge
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import Deadline
from tileart.solvers.edge_puzzle.board import PuzzleBoard

_ANY_SIDE = -1


def refute_by_counting(board: PuzzleBoard, deadline: Deadline) -> None:
    """Raise `Impossible` if there are too few tiles for some cells, or too many edges with no partner."""
    _require_enough_that_fit(board, deadline)
    _require_edges_to_pair(board)


def _require_enough_that_fit(board: PuzzleBoard, deadline: Deadline) -> None:
    """Check Hall's condition: any group of cells needs as many tiles that can lie in them.

    This builds a bipartite matching of cells to tiles, by augmenting paths. If some cell can get no tile, the tiles
    that its search reached are the ones that are too few.
    """
    fits = np.logical_or.reduceat(board.allowed, board.first_poses, axis=1)  # for each cell and tile
    tile_of = np.full(board.size, -1)
    stock = board.stock.copy()
    for new_cell in np.argsort(fits.sum(axis=1), kind="stable").tolist():
        deadline.check("counting tiles")
        # Search breadth first for a spare tile, through the cells that could give theirs up and take another.
        wanted_by = np.full(len(stock), -1)
        queue = [new_cell]
        for cell in queue:
            is_reached = fits[cell] & (wanted_by < 0)
            wanted_by[is_reached] = cell
            is_spare = is_reached & (stock > 0)
            if is_spare.any():
                break
            queue.extend(np.flatnonzero(is_reached[tile_of] & (tile_of >= 0)).tolist())
        else:
            raise _too_few(board, fits, scarce=wanted_by >= 0)

        # Pass the tiles back along the path, as far as the new cell, which has none to give up.
        tile = int(is_spare.argmax())
        stock[tile] -= 1
        while tile >= 0:
            cell = wanted_by[tile]
            given_up = int(tile_of[cell])
            tile_of[cell] = tile
            tile = given_up


def _too_few(board: PuzzleBoard, fits: Bools, scarce: Bools) -> Impossible:
    """The error for the cells that only the `scarce` tiles fit."""
    cells = np.flatnonzero(~fits[:, ~scarce].any(axis=1))
    rules = {
        "the closed border": board.grid.border == "closed",
        "the challenge": bool(board.challenges),
        "the pins": bool(board.grid.pins),
    }
    given = " and ".join(rule for rule, applies in rules.items() if applies) or "the edges that must meet"
    return Impossible(
        f"there are too few tiles for {given}: {len(cells):,} cells, the first of them "
        f"{show_cell(cells_of(board.grid.inside)[cells[0]])}, have only {board.stock[scarce].sum():,} "
        "that can lie in them",
        "Use more tiles or a smaller board, or relax a rule.",
    )


def _require_edges_to_pair(board: PuzzleBoard) -> None:
    """Check that each edge can meet its mirror image, unless it lies on the outside or its tile is left over."""
    side_count = board.tileset.sides
    # Unturned tiles meet only on opposite sides, which triangles do not have.
    if board.tileset.turning.any() or side_count % 2 == 1:
        _require_pairs_among(board, tuple(range(side_count)), are_pooled=True)
    else:
        for side in range(side_count // 2):
            _require_pairs_among(board, (side, side + side_count // 2), are_pooled=False)


def _require_pairs_among(board: PuzzleBoard, sides: tuple[int, ...], are_pooled: bool) -> None:
    """Check the edges on these sides. If pooled, any may meet any. If not, they are two that meet only each other."""
    counts: Counter[tuple[int, Edge]] = Counter()
    for tile, count in zip(board.tileset.tiles, board.stock.tolist(), strict=True):
        for side in sides:
            counts[_ANY_SIDE if are_pooled else side, tile.edges[side]] += count

    border = board.grid.border
    unpaired = {}
    for (side, edge), count in counts.items():
        if border == "closed" and set(edge) == {BLANK}:  # the outside takes these, and no others
            continue
        partner_side = side if are_pooled else sum(sides) - side
        partner = (partner_side, edge[::-1])
        surplus = count % 2 if partner == (side, edge) else count - counts[partner]
        if surplus > 0:
            unpaired[side, edge] = surplus

    outer_edges = 0 if border == "closed" else int((board.neighbours[:, sides] < 0).sum())
    room = outer_edges + board.spare * len(sides)
    total = sum(unpaired.values())
    if total <= room:
        return
    side, edge = max(unpaired, key=unpaired.__getitem__)
    where = "" if are_pooled else " on one side"
    board_kind = "wrapped" if border == "wrap" else border
    can_leave = f"only {room:,}" if room else "none"
    raise Impossible(
        f"the edges cannot pair up: {total:,} would have no partner, such as '{' '.join(edge)}', which the "
        f"set has {counts[side, edge]:,} of{where}, and this {board_kind} board can leave {can_leave} unpaired",
        "Change the tiles or use a smaller board." if border == "open" else "Open the border, or change the tiles.",
    )
