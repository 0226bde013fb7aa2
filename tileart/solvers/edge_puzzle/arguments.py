"""Counting arguments. They prove at once what a search would take exponential time to find."""

from collections import Counter

import numpy as np

from tileart.geometry.arrays import Bools, cells_of, show_cell
from tileart.model.tiles import BLANK, Edge
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import Deadline
from tileart.solvers.edge_puzzle.board import Board


def refute_by_counting(board: Board, deadline: Deadline) -> None:
    _require_enough_that_fit(board, deadline)
    _require_edges_to_pair(board)


def _require_enough_that_fit(board: Board, deadline: Deadline) -> None:
    """Hall's condition: any group of cells needs as many tiles that can lie in them."""
    fits = np.logical_or.reduceat(board.allowed, board.pose_of[:, 0], axis=1)
    held, left = np.full(board.size, -1), board.stock.copy()
    for cell in np.argsort(fits.sum(axis=1), kind="stable").tolist():
        deadline.check("counting tiles")
        # Look for a spare tile, or for a chain of cells that can pass their tiles on and end at one.
        wanted_by, cells = np.full(len(left), -1), [cell]
        for asking in cells:
            reached = fits[asking] & (wanted_by < 0)
            wanted_by[reached] = asking
            if (spare := reached & (left > 0)).any():
                break
            cells.extend(np.flatnonzero(reached[held] & (held >= 0)).tolist())
        else:
            raise _too_few(board, fits, wanted_by >= 0)
        tile = int(spare.argmax())
        left[tile] -= 1
        while tile >= 0:
            taker = wanted_by[tile]
            held[taker], tile = tile, int(held[taker])


def _too_few(board: Board, fits: Bools, scarce: Bools) -> Impossible:
    cells = np.flatnonzero(~fits[:, ~scarce].any(axis=1))
    rules = {"the closed border": board.grid.border == "closed", "the challenge": board.challenges}
    rules["the pins"] = bool(board.grid.pins)
    given = " and ".join(rule for rule, applies in rules.items() if applies) or "the edges that must meet"
    return Impossible(
        f"there are too few tiles for {given}: {len(cells):,} cells, the first of them "
        f"{show_cell(cells_of(board.grid.inside)[cells[0]])}, have only {board.stock[scarce].sum():,} "
        "that can lie in them",
        "Use more tiles or a smaller board, or relax a rule.",
    )


def _require_edges_to_pair(board: Board) -> None:
    """Every edge meets its mirror image, unless it lies on the outside or its tile is left over."""
    turning, border = bool(board.tileset.turning.any()), board.grid.border
    every = board.tileset.sides
    # Unturned tiles meet only on opposite sides, which triangles do not have.
    turning = turning or every % 2 == 1
    for sides in (tuple(range(every)),) if turning else [(side, side + every // 2) for side in range(every // 2)]:
        have: Counter[tuple[int, Edge]] = Counter()
        for tile, count in zip(board.tileset.tiles, board.stock.tolist(), strict=True):
            for side in sides:
                have[-1 if turning else side, tile.edges[side]] += count
        outer = int((board.neighbours[:, sides] < 0).sum())
        unpaired = {}
        for (side, edge), count in have.items():
            partner = (side if turning else sum(sides) - side), edge[::-1]
            if (surplus := count % 2 if partner == (side, edge) else count - have[partner]) > 0:
                unpaired[side, edge] = surplus
        if border == "closed":  # the outside takes blank edges only
            unpaired, outer = {key: count for key, count in unpaired.items() if set(key[1]) != {BLANK}}, 0
        if (total := sum(unpaired.values())) > (room := outer + board.spare * len(sides)):
            side, edge = max(unpaired, key=unpaired.__getitem__)
            raise Impossible(
                f"the edges cannot pair up: {total:,} would have no partner, such as '{' '.join(edge)}', which the "
                f"set has {have[side, edge]:,} of{'' if turning else ' on one side'}, and this "
                f"{'wrapped' if border == 'wrap' else border} board can leave {f'only {room:,}' if room else 'none'} "
                "unpaired",
                "Change the tiles or use a smaller board."
                if border == "open"
                else "Open the border, or change the tiles.",
            )
