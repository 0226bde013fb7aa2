"""The board as bits, in words of 32, however large it is.

No shape is tested by itself. A few bytes of the board ahead of a cell index tables that say, as bits, which shapes
they leave room for.
"""

import math
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, helper
from tileart.solvers.bit_sets import as_words
from tileart.solvers.cover.problem import SPARE, Problem

UNLIMITED = 1 << 40
_LARGEST_POCKET = 24


class Tables(NamedTuple):
    """What never changes during a search. A set of shapes takes `words` numbers."""

    words: int
    shapes: int
    stride: int
    across: int
    """The step to the next column, as `stride` is to the next row."""
    end: int
    spare: int
    """The shape that leaves a cell empty, or -1."""
    grain: int
    """What divides the size of every real piece."""
    smallest: int
    fits: Buffer
    windows: Buffer
    room: Buffer
    """For each window and each byte that it may hold, the shapes that still fit."""
    stamp_starts: Buffer
    stamp_offsets: Buffer
    stamp_bits: Buffer
    kind_of: Buffer
    kind_shapes: Buffer
    sizes: Buffer
    costs: Buffer
    """For each kind, the slack that one piece of it uses."""
    offsets: Buffer
    sides: int
    around: Buffer


class Board(NamedTuple):
    filled: Buffer
    left: Buffer
    """For each kind, how many pieces are not on the board."""
    in_hand: Buffer
    """The shapes of those kinds."""
    slack: Buffer
    seen: Buffer
    queue: Buffer


def runs_of(offsets: list[int], width: int) -> dict[int, int]:
    """The offsets as few runs of bits, each by where it starts."""
    runs: dict[int, int] = {}
    start = -width
    for offset in sorted(offsets):
        start = start if offset < start + width else offset
        runs[start] = runs.get(start, 0) | 1 << offset - start
    return runs


def room_for(offsets: Ints, windows: Ints) -> Ints:
    """For the byte at each of these offsets, and each value that it may hold, the shapes that still fit."""
    uses = np.zeros((offsets.max() + 9, len(offsets)), dtype=bool)
    uses[offsets, np.arange(len(offsets))[:, None]] = True
    clear = as_words(~uses[windows[:, None] + np.arange(8)])
    room = np.full((len(windows), 256, clear.shape[-1]), -1, dtype=np.int64)
    for bit in range(8):
        room[:, 1 << bit : 2 << bit] = room[:, : 1 << bit] & clear[:, bit, None]
    return room


def tables_for(problem: Problem) -> Tables:
    windows = np.array(list(runs_of(list(set(problem.offsets.ravel().tolist()) - {0}), 8)), dtype=np.int64)
    room = room_for(problem.offsets, windows)
    stamps = [runs_of(offsets, 31) for offsets in problem.offsets.tolist()]
    real = [len(kind.cells) for kind in problem.kinds if kind is not SPARE] or [1]
    return Tables(
        words=room.shape[-1],
        shapes=len(stamps),
        stride=problem.stride,
        across=1 + problem.skew * problem.stride,
        end=len(problem.fits),
        spare=-1 if problem.rules.exact else len(stamps) - 1,
        grain=math.gcd(*real),
        smallest=min(real),
        fits=as_words(problem.fits).ravel(),
        windows=windows,
        room=room.ravel(),
        stamp_starts=np.cumsum([0, *map(len, stamps)], dtype=np.int64),
        stamp_offsets=np.array([offset for stamp in stamps for offset in stamp], dtype=np.int64),
        stamp_bits=np.array([bits for stamp in stamps for bits in stamp.values()], dtype=np.int64),
        kind_of=problem.kind_of,
        kind_shapes=as_words(np.arange(len(problem.kinds))[:, None] == problem.kind_of).ravel(),
        sizes=problem.sizes,
        costs=problem.sizes * [kind.count is None for kind in problem.kinds],
        offsets=problem.offsets.ravel(),
        sides=problem.lattice.sides,
        around=problem.around.ravel(),
    )


def empty_board(problem: Problem) -> Board:
    # Past the walls at the end come empty bits, which stop the look for the first empty cell.
    bits = np.zeros(32 * (len(problem.free) // 32 + 3), dtype=bool)
    bits[: len(problem.free)] = ~problem.free
    left = np.array([UNLIMITED if kind.count is None else kind.count for kind in problem.kinds], dtype=np.int64)
    return Board(
        filled=np.packbits(bits, bitorder="little").view("<u4").astype(np.int64),
        left=left,
        in_hand=as_words(left[problem.kind_of] > 0).ravel(),
        slack=np.array([problem.slack], dtype=np.int64),
        seen=np.zeros(len(problem.free) + 1, dtype=np.int64),
        queue=np.zeros(_LARGEST_POCKET + 6, dtype=np.int64),
    )


@helper
def first_empty(tables: Tables, board: Board, since: int) -> int:
    """All cells before `since` are full. On a full board the result is past `tables.end`."""
    word = since >> 5
    while board.filled[word] == 0xFFFFFFFF:
        word += 1
    return 32 * word + lowest_bit(board.filled[word] + 1)


@helper
def list_fitting(tables: Tables, board: Board, cell: int, found: Buffer, at: int) -> int:
    """Write the shapes in hand that fit at this cell into `found`. The result is 0 if there are none."""
    some = 0
    for word in range(tables.words):
        shapes = tables.fits[cell * tables.words + word] & board.in_hand[word]
        for window in range(len(tables.windows)):
            bit = cell + tables.windows[window]
            byte = (board.filled[bit >> 5] | board.filled[(bit >> 5) + 1] << 32) >> (bit & 31) & 255
            shapes &= tables.room[(window * 256 + byte) * tables.words + word]
        found[at + word] = shapes
        some |= shapes
    return some


@helper
def shift(tables: Tables, board: Board, cell: int, shape: int, change: int) -> None:
    """Put a piece down (`change` 1) or take it up (-1)."""
    for run in range(tables.stamp_starts[shape], tables.stamp_starts[shape + 1]):
        bit = cell + tables.stamp_offsets[run]
        bits = tables.stamp_bits[run] << (bit & 31)
        board.filled[bit >> 5] ^= bits & 0xFFFFFFFF
        board.filled[(bit >> 5) + 1] ^= bits >> 32
    kind = tables.kind_of[shape]
    board.slack[0] -= change * tables.costs[kind]
    board.left[kind] -= change
    if board.left[kind] == (change < 0):
        for word in range(tables.words):
            board.in_hand[word] ^= tables.kind_shapes[kind * tables.words + word]


@helper
def is_full(board: Board, cell: int) -> int:
    full: int = board.filled[cell >> 5] >> (cell & 31) & 1
    return full


@helper
def leaves_pocket(tables: Tables, board: Board, cell: int, shape: int, waste: int) -> bool:
    """Whether the piece just put down has shut in a few cells, of which more than `waste` could not be covered."""
    if tables.smallest == 1:
        return False
    most, begun = len(tables.offsets) // tables.shapes, board.seen[-1]
    for part in range(tables.sides * tables.sizes[tables.kind_of[shape]]):
        start = tables.around[
            tables.sides * (cell + tables.offsets[shape * most + part // tables.sides]) + part % tables.sides
        ]
        if is_full(board, start) or board.seen[start] > begun:
            continue
        mark = board.seen[-1] = board.seen[-1] + 1
        board.seen[start], board.queue[0], head, tail = mark, start, 0, 1
        while head < tail < _LARGEST_POCKET:
            for side in range(tables.sides):
                other = tables.around[tables.sides * board.queue[head] + side]
                if not is_full(board, other) and board.seen[other] != mark:
                    if board.seen[other] > begun:  # it joins a space that was found to be large
                        tail = _LARGEST_POCKET
                        break
                    board.seen[other], board.queue[tail] = mark, other
                    tail += 1
            head += 1
        if tail < _LARGEST_POCKET and (tail if tail < tables.smallest else tail % tables.grain) > waste:
            return True
    return False
