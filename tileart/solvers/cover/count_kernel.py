"""The kernel that counts packings. Read `solvers/counting/` first.

It always covers the first empty cell, so every cell before that one is full, and every cell beyond the reach of a piece
is empty. Only the *window* between them needs storing, as a small bitboard that slides along. For most puzzles it is
one machine word. Each level of the walk has a frame of these numbers:

    first empty cell | window | stock | slack | shapes in hand

The stock is the counted pieces that are left, as packed counters. The first three parts are the position's key in the
memo, and the other two follow from them. A move writes the next frame from this one, so nothing is ever undone.

A move is dropped at once if no shape fits the next cell, if a piece in hand fits nowhere further on, or if it shuts in
one or two cells. Fitting shapes are found by probes, as in `bitboard.py`.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.solvers.bit_sets import WORD_BITS, PackedCounters, as_words, pack_counters
from tileart.solvers.counting.memo import Memo, close_level, is_worth_asking, recall
from tileart.solvers.counting.running import CountingTask
from tileart.solvers.counting.walk import (
    DEPTH,
    OVERFLOWED,
    STEPS,
    Walk,
    add_solutions,
    next_choice,
    open_level,
    start_walk,
)
from tileart.solvers.cover.bitboard import PROBE_BITS, PROBE_MASK, PROBE_VALUES, bit_runs, room_table
from tileart.solvers.cover.problem import PackingProblem

_FULL_WORD = (1 << WORD_BITS) - 1
_WINDOW = 1
"""Where the window starts in a frame."""


@dataclass(frozen=True, eq=False)
class WeightedCover:
    """The cells to cover and the shapes to do it with, numbered as in a `PackingProblem`. The region may be folded."""

    in_region: Bools
    offsets: Ints
    kind_of: Ints
    copies: Ints
    """For each shape, how many pieces it takes."""
    weights: Ints
    """For each anchor and shape, how many ways it stands for. That is 0 where it does not fit."""
    neighbours: Ints | None = None
    """Each cell's neighbours, if a shape's cells are always joined through them. In a folded region they are not."""


class _CoverTables(NamedTuple):
    """What never changes during a count."""

    shape_count: int
    end: int
    """A number past the region's last cell."""
    window_words: int
    stock_words: int
    walls: Buffer
    """For each cell, a word of bits that says which cells from there on are wall."""
    fits: Buffer
    """For each anchor, the shapes that fit there on the empty board."""
    overdue: Buffer
    """For each cell, a mask of the counters of the kinds that fit nowhere from there on."""
    smallest: int
    """The size of the smallest piece."""
    pocket_mask: int
    """The window's cells that are checked for pockets: those whose neighbours' neighbours are in its first word."""
    neighbour_gaps: Buffer
    """Each distance by which a cell's neighbour may be ahead of it."""
    has_neighbour: Buffer
    """For each cell and gap, a word that says which cells from there on have a neighbour that far ahead."""
    probe_words: Buffer
    """For each probe, its word in the window."""
    probe_shifts: Buffer
    """For each probe, its first bit in that word."""
    room: Buffer
    """For each probe and each value that it may have, the shapes that still fit."""
    shape_cells: Buffer
    """For each shape, its cells as a window."""
    counter_words: Buffer
    """For each shape, the word of the stock that has its kind's counter."""
    counter_masks: Buffer
    """For each shape, that counter's bits."""
    stock_costs: Buffer
    """For each shape, what it takes from that word. This is 0 if its kind is unlimited."""
    slack_costs: Buffer
    """For each shape, the slack that it uses. This is 0 if its kind is counted."""
    same_kind: Buffer
    """For each shape of a counted kind, the set of all that kind's shapes."""


def counting_task(problem: PackingProblem, cover: WeightedCover) -> CountingTask | None:
    """The task of counting the cover's solutions, or None if nothing fits its first cell."""
    first_cell = int(cover.in_region.argmax())
    first_choices = cover.weights[first_cell] > 0
    if not first_choices.any():
        return None
    counts = [kind.count or 0 for kind in problem.kinds]
    stock = pack_counters(counts)
    tables = _cover_tables(problem, cover, stock)

    empty_window = [0] * tables.window_words
    key = [first_cell, *empty_window, *stock.words]
    all_shapes = as_words(np.ones(tables.shape_count, dtype=bool))
    frame = [*key, problem.slack, *all_shapes]
    most_pieces = min(int(cover.in_region.sum()), sum(counts) + problem.slack // tables.smallest)
    # One more piece may be tried than can be laid.
    walk = start_walk(first_choices, most_pieces + 1, cover.weights, frame)
    return CountingTask(_count_packings, tables, walk, len(key))


def _cover_tables(problem: PackingProblem, cover: WeightedCover, stock: PackedCounters) -> _CoverTables:
    kind_of = cover.kind_of
    shape_count = len(kind_of)
    fits = cover.weights > 0
    end = len(fits)
    is_counted = stock.masks[kind_of] > 0
    is_of_kind = np.arange(len(problem.kinds))[:, None] == kind_of

    # A kind is overdue from just past the last anchor of any of its shapes.
    shape_ends = np.where(fits.any(axis=0), end - fits[::-1].argmax(axis=0), 0)
    kind_ends = np.where(is_of_kind, shape_ends, 0).max(axis=1)
    newly_overdue = np.zeros((end + 1, len(stock.words)), dtype=np.int64)
    np.bitwise_or.at(newly_overdue, (kind_ends, stock.word_of), stock.masks)

    covers = np.zeros((shape_count, cover.offsets.max() + 1), dtype=bool)
    covers[np.arange(shape_count)[:, None], cover.offsets] = True
    shape_cells = as_words(covers)
    window_words = shape_cells.shape[1]

    # The anchor needs no probe, and each probe must lie within one word.
    reached = np.flatnonzero(covers.any(axis=0))[1:]
    probe_starts: list[int] = []
    for word in range(window_words):
        probe_starts += bit_runs(reached[reached // WORD_BITS == word].tolist(), PROBE_BITS)
    probe_offsets = np.array(probe_starts, dtype=np.int64)

    smallest = int(problem.sizes.min())
    neighbour_gaps, has_neighbour = _neighbour_tables(cover)
    can_have_pockets = len(neighbour_gaps) > 0 and smallest > 1
    # After a word of wall come empty cells, which stop the window on a full board.
    is_wall = np.append(~cover.in_region[:end], np.ones(WORD_BITS, dtype=bool))
    return _CoverTables(
        shape_count=shape_count,
        end=end,
        window_words=window_words,
        stock_words=len(stock.words),
        walls=_word_from_each(is_wall),
        fits=as_words(fits).ravel(),
        overdue=np.bitwise_or.accumulate(newly_overdue).ravel(),
        smallest=smallest,
        pocket_mask=_FULL_WORD >> (2 * int(neighbour_gaps.max())) if can_have_pockets else 0,
        neighbour_gaps=neighbour_gaps,
        has_neighbour=has_neighbour.ravel(),
        probe_words=probe_offsets // WORD_BITS,
        probe_shifts=probe_offsets % WORD_BITS,
        room=room_table(cover.offsets, probe_offsets).ravel(),
        shape_cells=shape_cells.ravel(),
        counter_words=stock.word_of[kind_of],
        counter_masks=stock.masks[kind_of],
        stock_costs=np.where(is_counted, stock.units[kind_of] * cover.copies, 0),
        slack_costs=np.where(is_counted, 0, problem.sizes[kind_of] * cover.copies),
        same_kind=as_words(is_of_kind & is_counted)[kind_of].ravel(),
    )


def _word_from_each(bits: Bools) -> Ints:
    """For each place, and for a word's length past the last, a word of the bits from there on."""
    padded = np.append(bits, np.zeros(2 * WORD_BITS, dtype=bool))
    return as_words(np.lib.stride_tricks.sliding_window_view(padded, WORD_BITS)).ravel()


def _neighbour_tables(cover: WeightedCover) -> tuple[Ints, Ints]:
    """The tables `neighbour_gaps` and `has_neighbour`, which are empty for a folded region."""
    if cover.neighbours is None:
        return np.zeros(0, dtype=np.int64), np.zeros(0, dtype=np.int64)
    gap_by_side = cover.neighbours - np.arange(len(cover.neighbours), dtype=np.int64)[:, None]
    gaps = np.unique(gap_by_side[gap_by_side > 0])
    has_neighbour = [_word_from_each((gap_by_side == gap).any(axis=1)) for gap in gaps]
    return gaps, np.array(has_neighbour, dtype=np.int64).T


@kernel
def _count_packings(tables: _CoverTables, walk: Walk, memo: Memo, steps: int) -> None:
    """Move the walk on by at most this many steps."""
    # The usual case gets its own copy of the loop. With the lengths as constants, the compiler drops the inner loops.
    if walk.words == walk.digits == tables.window_words == tables.stock_words == 1:
        _advance(tables, walk, memo, steps, 1, 1, 1, 1)
    else:
        _advance(tables, walk, memo, steps, walk.words, walk.digits, tables.window_words, tables.stock_words)


@helper
def _advance(
    tables: _CoverTables,
    walk: Walk,
    memo: Memo,
    steps: int,
    words: int,
    digits: int,
    window_words: int,
    stock_words: int,
) -> None:
    # Where the other parts of a frame start:
    stock = _WINDOW + window_words
    slack = stock + stock_words
    hand = slack + 1
    frame_length = hand + words
    key_length = slack

    frames = walk.frames
    level = walk.status[DEPTH]
    step = walk.status[STEPS]
    last_step = step + steps
    while level and step < last_step and not walk.status[OVERFLOWED]:
        frame = level * frame_length
        shape = next_choice(walk, level, words)
        if shape < 0:
            close_level(memo, walk, level, step, frame, key_length, digits)
            level -= 1
            continue
        step += 1

        # Can the stock and the slack pay for this shape? One test of the sign bit serves both.
        next_frame = frame + frame_length
        counter_word = tables.counter_words[shape]
        kind_left = (frames[frame + stock + counter_word] & tables.counter_masks[shape]) - tables.stock_costs[shape]
        slack_left = frames[frame + slack] - tables.slack_costs[shape]
        frames[next_frame + slack] = slack_left
        if (kind_left | slack_left) < 0:
            continue

        # Lay it, and slide on to the next empty cell.
        walk.moves[level] = frames[frame] * tables.shape_count + shape
        for word in range(window_words):
            shape_cells = tables.shape_cells[shape * window_words + word]
            frames[next_frame + _WINDOW + word] = frames[frame + _WINDOW + word] | shape_cells
        cell = _slide_window(tables, frames, next_frame + _WINDOW, frames[frame], window_words)
        frames[next_frame] = cell
        if cell >= tables.end:
            add_solutions(walk, level, 1, digits)
            continue

        # Take it from the stock.
        any_overdue = 0
        for word in range(stock_words):
            cost = tables.stock_costs[shape] if word == counter_word else 0
            counters = frames[frame + stock + word] - cost
            frames[next_frame + stock + word] = counters
            any_overdue |= counters & tables.overdue[cell * stock_words + word]

        # List the next level's choices.
        any_fitting = 0
        for word in range(words):
            same_kind = tables.same_kind[shape * words + word]
            used_up = same_kind if kind_left == 0 else 0
            in_hand = frames[frame + hand + word] & ~used_up
            frames[next_frame + hand + word] = in_hand
            fitting = tables.fits[cell * words + word] & in_hand
            for probe in range(len(tables.probe_shifts)):
                probe_word = tables.probe_words[probe] if window_words > 1 else 0
                value = (frames[next_frame + _WINDOW + probe_word] >> tables.probe_shifts[probe]) & PROBE_MASK
                fitting &= tables.room[(probe * PROBE_VALUES + value) * words + word]
            walk.choices[(level + 1) * words + word] = fitting
            any_fitting |= fitting

        if any_overdue or not any_fitting:
            continue
        if tables.pocket_mask and _has_pocket(tables, frames[next_frame + _WINDOW], cell):
            continue
        if is_worth_asking(walk, level) and recall(memo, walk, level, next_frame, key_length, digits):
            continue
        level += 1
        open_level(walk, level, step, words, digits)
    walk.status[DEPTH] = level
    walk.status[STEPS] = step


@helper
def _slide_window(tables: _CoverTables, frames: Buffer, first_word: int, cell: int, window_words: int) -> int:
    """Slide the window that starts at this cell on to the first empty cell, and return that cell."""
    last_word = first_word + window_words - 1
    distance = WORD_BITS
    while distance == WORD_BITS:  # a whole word was full, so the next may be too
        distance = lowest_bit(~(frames[first_word] | tables.walls[cell]))
        for word in range(first_word, last_word):
            carried_in = frames[word + 1] << (WORD_BITS - distance)
            frames[word] = ((frames[word] >> distance) | carried_in) & _FULL_WORD
        frames[last_word] >>= distance
        cell += distance
    return cell


@helper
def _has_pocket(tables: _CoverTables, window: int, cell: int) -> bool:
    """Whether one or two empty cells are shut in, and are too few for any piece.

    Each variable is a set of the window's cells, so all cells have their empty neighbours counted at once.
    """
    gap_count = len(tables.neighbour_gaps)
    empty = ~(window | tables.walls[cell]) & _FULL_WORD
    one_or_more = 0
    two_or_more = 0
    for index in range(gap_count):
        gap = tables.neighbour_gaps[index]
        # The two ends of each pair of empty neighbours that are this far apart:
        lower = empty & (empty >> gap) & tables.has_neighbour[cell * gap_count + index]
        upper = lower << gap
        two_or_more |= (one_or_more & lower) | ((one_or_more | lower) & upper)
        one_or_more |= lower | upper

    shut_in = empty & ~one_or_more
    if tables.smallest > 2:
        # Two neighbours that have only each other are shut in together.
        dead_ends = one_or_more & ~two_or_more
        for index in range(gap_count):
            gap = tables.neighbour_gaps[index]
            shut_in |= dead_ends & (dead_ends >> gap) & tables.has_neighbour[cell * gap_count + index]
    return bool(shut_in & tables.pocket_mask)
