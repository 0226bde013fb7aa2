"""The bitboard on which the searches lay pieces: a bit for each cell, set if it is covered or is wall.

The board may be of any size, so its bits are kept in *blocks* of 32. Two blocks side by side then fit one number, and
any short run of bits can be read or flipped with a shift, even where it crosses from one block to the next.

The question that is asked most is which shapes fit at the first empty cell, and no shape is tested by itself. All the
cells that any shape reaches lie in a few bytes of the board ahead of the anchor, which are called *probes*. For each
probe and each of its 256 values, a table has the set of shapes that it leaves room for. The intersection of those few
sets is the answer.
"""

import math
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, helper
from tileart.solvers.bit_sets import as_words, group_sets
from tileart.solvers.cover.problem import SPARE, PackingProblem

PUT_DOWN = 1
TAKE_UP = -1
PROBE_BITS = 8
PROBE_VALUES = 1 << PROBE_BITS
PROBE_MASK = PROBE_VALUES - 1

_BLOCK_SHIFT = 5
_BLOCK_BITS = 1 << _BLOCK_SHIFT
_WITHIN_BLOCK = _BLOCK_BITS - 1
_FULL_BLOCK = (1 << _BLOCK_BITS) - 1
_STAMP_BITS = 31
"""The longest run of a stamp. Shifted to any place in a block, it still stops short of the sign bit."""
_UNLIMITED = 1 << 40
"""The stock of a kind that has no count."""
_LARGEST_POCKET = 24
"""An empty space with this many cells is taken to be open, and is not measured further."""
_MOST_SIDES = 6


class ShapeTables(NamedTuple):
    """What never changes during a search."""

    words: int
    """The length of a set of shapes."""
    shape_count: int
    row_step: int
    """What to add to a cell's number for the next row."""
    column_step: int
    """What to add for the next column, which is more than 1 if the lines run diagonally."""
    end: int
    """A number past the region's last cell."""
    spare_shape: int
    """The shape that leaves a cell empty, or -1."""
    size_divisor: int
    """The greatest common divisor of the real pieces' sizes."""
    smallest: int
    """The size of the smallest real piece."""
    largest: int
    """The size of the largest, and so the length of a shape's row of `offsets`."""
    fits: Buffer
    """For each anchor, the shapes that fit there on the empty board."""
    probe_offsets: Buffer
    """For each probe, how far past the anchor it starts."""
    room: Buffer
    """For each probe and each value that it may have, the shapes that still fit."""
    stamp_starts: Buffer
    """For each shape, where its *stamp* starts in the next two. A stamp is its cells, as a few runs of bits."""
    stamp_offsets: Buffer
    stamp_bits: Buffer
    kind_of: Buffer
    """For each shape, its kind."""
    kind_shapes: Buffer
    """For each kind, the set of its shapes."""
    sizes: Buffer
    """For each kind, its number of cells."""
    slack_costs: Buffer
    """For each kind, the slack that one piece uses: its size if it is unlimited, and otherwise 0."""
    offsets: Buffer
    sides: int
    neighbours: Buffer


class Bitboard(NamedTuple):
    """A partly filled region, and the pieces that are not on it."""

    blocks: Buffer
    stock: Buffer
    """For each kind, how many pieces are left."""
    in_hand: Buffer
    """The shapes of the kinds that have some left."""
    slack: Buffer
    """One number: the cells that unlimited pieces and spare cells may still take."""
    flood_marks: Buffer
    """For each cell, the number of the last flood fill that reached it. One more entry counts the fills."""
    flood_queue: Buffer


def bit_runs(offsets: list[int], width: int) -> dict[int, int]:
    """Cover the offsets with as few runs of this width as possible. Give each run's bits by where it starts."""
    runs: dict[int, int] = {}
    start = -width
    for offset in sorted(offsets):
        if offset >= start + width:
            start = offset
            runs[start] = 0
        runs[start] |= 1 << (offset - start)
    return runs


def room_table(offsets: Ints, probe_offsets: Ints) -> Ints:
    """For each probe and each value that it may have, the set of shapes that need none of its covered cells."""
    shapes = np.arange(len(offsets))
    needs_cell = np.zeros((offsets.max() + 1 + PROBE_BITS, len(shapes)), dtype=bool)
    needs_cell[offsets, shapes[:, None]] = True
    avoids_bit = as_words(~needs_cell[probe_offsets[:, None] + np.arange(PROBE_BITS)])

    # The value 0 has room for every shape. Each further bit doubles the values that are known.
    room = np.full((len(probe_offsets), PROBE_VALUES, avoids_bit.shape[-1]), -1, dtype=np.int64)
    for bit in range(PROBE_BITS):
        known = 1 << bit
        room[:, known : 2 * known] = room[:, :known] & avoids_bit[:, bit, None]
    return room


def shape_tables(problem: PackingProblem) -> ShapeTables:
    """Work out the tables for a problem."""
    # The anchor itself needs no probe, since it is known to be empty.
    reached = set(problem.offsets.ravel().tolist()) - {0}
    probe_offsets = np.array(list(bit_runs(list(reached), PROBE_BITS)), dtype=np.int64)
    room = room_table(problem.offsets, probe_offsets)
    stamps = [bit_runs(offsets, _STAMP_BITS) for offsets in problem.offsets.tolist()]
    real_sizes = [len(kind.cells) for kind in problem.kinds if kind is not SPARE] or [1]
    is_unlimited = [kind.count is None for kind in problem.kinds]
    return ShapeTables(
        words=room.shape[-1],
        shape_count=problem.shape_count,
        row_step=problem.stride,
        column_step=1 + problem.skew * problem.stride,
        end=len(problem.fits),
        spare_shape=-1 if problem.rules.exact else problem.shape_count - 1,
        size_divisor=math.gcd(*real_sizes),
        smallest=min(real_sizes),
        largest=problem.offsets.shape[1],
        fits=as_words(problem.fits).ravel(),
        probe_offsets=probe_offsets,
        room=room.ravel(),
        stamp_starts=np.cumsum([0, *map(len, stamps)], dtype=np.int64),
        stamp_offsets=np.array([offset for stamp in stamps for offset in stamp], dtype=np.int64),
        stamp_bits=np.array([bits for stamp in stamps for bits in stamp.values()], dtype=np.int64),
        kind_of=problem.kind_of,
        kind_shapes=group_sets(problem.kind_of, len(problem.kinds)).ravel(),
        sizes=problem.sizes,
        slack_costs=np.where(is_unlimited, problem.sizes, 0),
        offsets=problem.offsets.ravel(),
        sides=problem.lattice.sides,
        neighbours=problem.neighbours.ravel(),
    )


def empty_board(problem: PackingProblem) -> Bitboard:
    """The region with no piece on it."""
    cell_count = len(problem.in_region)
    # Past the wall at the end come empty blocks, which stop the look for the first empty cell.
    bits = np.zeros(_BLOCK_BITS * (cell_count // _BLOCK_BITS + 3), dtype=bool)
    bits[:cell_count] = ~problem.in_region
    stock = np.array([_UNLIMITED if kind.count is None else kind.count for kind in problem.kinds], dtype=np.int64)
    return Bitboard(
        blocks=np.packbits(bits, bitorder="little").view("<u4").astype(np.int64),
        stock=stock,
        in_hand=as_words(stock[problem.kind_of] > 0).ravel(),
        slack=np.array([problem.slack], dtype=np.int64),
        flood_marks=np.zeros(cell_count + 1, dtype=np.int64),
        flood_queue=np.zeros(_LARGEST_POCKET + _MOST_SIDES, dtype=np.int64),
    )


@helper
def first_empty(board: Bitboard, full_up_to: int) -> int:
    """The lowest empty cell, given that none is below `full_up_to`. On a full board, it is past `tables.end`."""
    block = full_up_to >> _BLOCK_SHIFT
    while board.blocks[block] == _FULL_BLOCK:
        block += 1
    # Adding 1 carries up to the lowest clear bit, and sets it.
    return _BLOCK_BITS * block + lowest_bit(board.blocks[block] + 1)


@helper
def list_fitting(tables: ShapeTables, board: Bitboard, cell: int, sets: Buffer, start: int) -> int:
    """Write the set of shapes in hand that fit at this cell into `sets`, from `start`. Return 0 if it is empty."""
    any_fitting = 0
    for word in range(tables.words):
        shapes = tables.fits[cell * tables.words + word] & board.in_hand[word]
        for probe in range(len(tables.probe_offsets)):
            bit = cell + tables.probe_offsets[probe]
            block = bit >> _BLOCK_SHIFT
            two_blocks = board.blocks[block] | (board.blocks[block + 1] << _BLOCK_BITS)
            value = (two_blocks >> (bit & _WITHIN_BLOCK)) & PROBE_MASK
            shapes &= tables.room[(probe * PROBE_VALUES + value) * tables.words + word]
        sets[start + word] = shapes
        any_fitting |= shapes
    return any_fitting


@helper
def move_piece(tables: ShapeTables, board: Bitboard, anchor: int, shape: int, change: int) -> None:
    """Put a piece down or take it up, as `change` is `PUT_DOWN` or `TAKE_UP`."""
    for run in range(tables.stamp_starts[shape], tables.stamp_starts[shape + 1]):
        bit = anchor + tables.stamp_offsets[run]
        block = bit >> _BLOCK_SHIFT
        bits = tables.stamp_bits[run] << (bit & _WITHIN_BLOCK)
        board.blocks[block] ^= bits & _FULL_BLOCK
        board.blocks[block + 1] ^= bits >> _BLOCK_BITS

    kind = tables.kind_of[shape]
    board.slack[0] -= change * tables.slack_costs[kind]
    board.stock[kind] -= change
    # A kind's shapes leave the hand with its last piece, and come back with the first.
    stock_at_change = 0 if change == PUT_DOWN else 1
    if board.stock[kind] == stock_at_change:
        for word in range(tables.words):
            board.in_hand[word] ^= tables.kind_shapes[kind * tables.words + word]


@helper
def _is_full(board: Bitboard, cell: int) -> int:
    bit: int = (board.blocks[cell >> _BLOCK_SHIFT] >> (cell & _WITHIN_BLOCK)) & 1
    return bit


@helper
def leaves_pocket(tables: ShapeTables, board: Bitboard, anchor: int, shape: int, may_waste: int) -> bool:
    """Whether the piece just put down has shut in a *pocket*: a small space that pieces cannot fill.

    It measures each empty space beside the piece. Up to `may_waste` cells of one may stay uncovered.
    """
    if tables.smallest == 1:
        return False
    last_old_mark = board.flood_marks[-1]
    for part in range(tables.sizes[tables.kind_of[shape]]):
        cell = anchor + tables.offsets[shape * tables.largest + part]
        for side in range(tables.sides):
            start = tables.neighbours[tables.sides * cell + side]
            if _is_full(board, start) or board.flood_marks[start] > last_old_mark:
                continue
            area = _flood_fill(tables, board, start, last_old_mark)
            if area < _LARGEST_POCKET:
                wasted = area if area < tables.smallest else area % tables.size_divisor
                if wasted > may_waste:
                    return True
    return False


@helper
def _flood_fill(tables: ShapeTables, board: Bitboard, start: int, last_old_mark: int) -> int:
    """The area of the empty space round `start`, or at least `_LARGEST_POCKET` if it is large.

    Each fill has a new mark, so that the marks never need clearing. Those above `last_old_mark` are for this piece.
    """
    mark = board.flood_marks[-1] + 1
    board.flood_marks[-1] = mark
    board.flood_marks[start] = mark
    board.flood_queue[0] = start
    visited = 0
    area = 1
    while visited < area < _LARGEST_POCKET:
        cell = board.flood_queue[visited]
        visited += 1
        for side in range(tables.sides):
            neighbour = tables.neighbours[tables.sides * cell + side]
            if _is_full(board, neighbour) or board.flood_marks[neighbour] == mark:
                continue
            if board.flood_marks[neighbour] > last_old_mark:  # an earlier fill stopped here, so the space is large
                return _LARGEST_POCKET
            board.flood_marks[neighbour] = mark
            board.flood_queue[area] = neighbour
            area += 1
    return area
