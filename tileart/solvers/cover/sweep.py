"""The kernel that counts packings, by always covering the first empty cell.

A position is that cell, the window of cells after it that pieces reach into, and the pieces left. For most puzzles
each of those is one machine word.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.solvers.bit_sets import WORD, as_words, counters
from tileart.solvers.counting.memo import Memo, close, is_worth_asking, recall
from tileart.solvers.counting.running import Census
from tileart.solvers.counting.walk import (
    CLOCK,
    DEPTH,
    OVERFLOWED,
    Walk,
    add_solutions,
    begin,
    first_walk,
    next_choice,
)
from tileart.solvers.cover.bitboard import room_for, runs_of
from tileart.solvers.cover.problem import Problem

_FULL = (1 << WORD) - 1


@dataclass(frozen=True, eq=False)
class Cover:
    """The cells to cover and the shapes to do it with, numbered as in a `Problem`."""

    free: Bools
    offsets: Ints
    kind_of: Ints
    copies: Ints
    """For each shape, how many pieces it takes."""
    weights: Ints
    """For each anchor and shape, how many ways it stands for. That is 0 where it does not fit."""
    around: Ints | None = None
    """Each cell's neighbours, if a shape's cells are always joined through them."""


class _Tables(NamedTuple):
    shapes: int
    end: int
    window_words: int
    stock_words: int
    walls: Buffer
    """For each cell, which of the next cells are outside the region."""
    fits: Buffer
    overdue: Buffer
    """For each cell, the counters of the kinds that fit nowhere from there on."""
    smallest: int
    watched: int
    """The cells of the window whose neighbours' neighbours are in its first word too."""
    strides: Buffer
    """How far ahead a cell's neighbours may be."""
    links: Buffer
    """For each cell and stride, which of the next cells have a neighbour that far ahead."""
    byte_words: Buffer
    byte_shifts: Buffer
    room: Buffer
    masks: Buffer
    """For each shape, its cells."""
    counter_words: Buffer
    """For each shape, where its kind's counter is in the stock, and by how much it falls."""
    counter_masks: Buffer
    falls: Buffer
    costs: Buffer
    """For each shape, the slack that it uses."""
    kin: Buffer
    """For each shape of a counted kind, all the shapes of that kind."""


def census_of(problem: Problem, cover: Cover) -> Census | None:
    """None if nothing fits the first cell."""
    kind_of, fits, shapes = cover.kind_of, cover.weights > 0, len(cover.kind_of)
    if not fits[first := int(cover.free.argmax())].any():
        return None
    counts = [kind.count or 0 for kind in problem.kinds]
    stock, words, units, masks = counters(counts)
    is_counted, of_kind = masks[kind_of] > 0, np.arange(len(counts))[:, None] == kind_of
    overdue = np.zeros((len(fits) + 1, len(stock)), dtype=np.int64)
    ends = (len(fits) - fits[::-1].argmax(axis=0)) * fits.any(axis=0)
    np.bitwise_or.at(overdue, ((ends * of_kind).max(axis=1), words), masks)
    covered = np.zeros((shapes, cover.offsets.max() + 1), dtype=bool)
    covered[np.arange(shapes)[:, None], cover.offsets] = True
    cells, reached = as_words(covered), np.flatnonzero(covered.any(axis=0))[1:]
    # A byte of the window must lie within one word.
    by_word = (reached[reached // WORD == word].tolist() for word in range(cells.shape[1]))
    starts = [start for offsets in by_word for start in runs_of(offsets, 8)]
    bytes_at, smallest = np.array(starts, dtype=np.int64), int(problem.sizes.min())
    strides, links = _links(cover)
    tables = _Tables(
        shapes=shapes,
        end=len(fits),
        window_words=cells.shape[1],
        stock_words=len(stock),
        # After a word of wall come empty cells, which stop the window on a full board.
        walls=_windows(np.append(~cover.free[: len(fits)], np.ones(WORD, dtype=bool))),
        fits=as_words(fits).ravel(),
        overdue=np.bitwise_or.accumulate(overdue).ravel(),
        smallest=smallest,
        watched=_FULL >> 2 * int(strides.max()) if len(strides) and smallest > 1 else 0,
        strides=strides,
        links=links.ravel(),
        byte_words=bytes_at // WORD,
        byte_shifts=bytes_at % WORD,
        room=room_for(cover.offsets, bytes_at).ravel(),
        masks=cells.ravel(),
        counter_words=words[kind_of],
        counter_masks=masks[kind_of],
        falls=units[kind_of] * cover.copies * is_counted,
        costs=problem.sizes[kind_of] * cover.copies * ~is_counted,
        kin=as_words(of_kind & is_counted)[kind_of].ravel(),
    )
    key = [first, *[0] * cells.shape[1], *stock]
    frame = [*key, problem.slack, *as_words(np.ones(shapes, dtype=bool))]
    # One more piece may be tried than can be laid.
    most = min(int(cover.free.sum()), sum(counts) + problem.slack // smallest) + 1
    frames = np.zeros((most + 2, len(frame)), dtype=np.int64)
    frames[1] = frame
    return Census(_advance, tables, first_walk(fits[first], most, cover.weights, frames), len(key))


def _windows(cells: Bools) -> Ints:
    """For each cell, and for a word's length past the last, the bits of the cells from there on."""
    padded = np.append(cells, np.zeros(2 * WORD, dtype=bool))
    return as_words(np.lib.stride_tricks.sliding_window_view(padded, WORD)).ravel()


def _links(cover: Cover) -> tuple[Ints, Ints]:
    if cover.around is None:
        return np.zeros(0, dtype=np.int64), np.zeros(0, dtype=np.int64)
    ahead = cover.around - np.arange(len(cover.around), dtype=np.int64)[:, None]
    strides = np.unique(ahead[ahead > 0])
    return strides, np.array([_windows((ahead == stride).any(axis=1)) for stride in strides], dtype=np.int64).T


@kernel
def _advance(tables: _Tables, walk: Walk, memo: Memo, steps: int) -> None:
    # With these sizes as constants, the compiler drops all the loops over words.
    if walk.words == walk.digits == tables.window_words == tables.stock_words == 1:
        _sweep(tables, walk, memo, steps, 1, 1, 1, 1)
    else:
        _sweep(tables, walk, memo, steps, walk.words, walk.digits, tables.window_words, tables.stock_words)


@helper
def _sweep(
    tables: _Tables, walk: Walk, memo: Memo, steps: int, words: int, digits: int, window_words: int, stock_words: int
) -> None:
    """Each level has a frame in `walk.state`: the cell, the window, the stock, the slack and the shapes in hand."""
    frames, level, clock = walk.state, walk.marks[DEPTH], walk.marks[CLOCK]
    stock = 1 + window_words
    key_length = slack = stock + stock_words
    hand = slack + 1
    frame_length, limit = hand + words, clock + steps
    while level and clock < limit and not walk.marks[OVERFLOWED]:
        here, shape = level * frame_length, next_choice(walk, level, words)
        if shape < 0:
            close(memo, walk, level, clock, frames, here, key_length, digits)
            level -= 1
            continue
        clock += 1
        ahead, counter = here + frame_length, stock + tables.counter_words[shape]
        left = (frames[here + counter] & tables.counter_masks[shape]) - tables.falls[shape]
        frames[ahead + slack] = frames[here + slack] - tables.costs[shape]
        if left | frames[ahead + slack] < 0:
            continue
        walk.moves[level] = frames[here] * tables.shapes + shape
        for word in range(window_words):
            frames[ahead + 1 + word] = frames[here + 1 + word] | tables.masks[shape * window_words + word]
        cell = frames[ahead] = _slide(tables, frames, ahead + 1, frames[here], window_words)
        if cell >= tables.end:
            add_solutions(walk, level, 1, digits)
            continue
        late = 0
        for word in range(stock_words):
            frames[ahead + stock + word] = frames[here + stock + word] - tables.falls[shape] * (stock + word == counter)
            late |= frames[ahead + stock + word] & tables.overdue[cell * stock_words + word]
        some = 0
        for word in range(words):
            frames[ahead + hand + word] = frames[here + hand + word] & ~(tables.kin[shape * words + word] * (left == 0))
            fitting = tables.fits[cell * words + word] & frames[ahead + hand + word]
            for byte in range(len(tables.byte_shifts)):
                window = frames[ahead + 1 + (tables.byte_words[byte] if window_words > 1 else 0)]
                fitting &= tables.room[(byte * 256 + (window >> tables.byte_shifts[byte] & 255)) * words + word]
            walk.options[(level + 1) * words + word] = fitting
            some |= fitting
        if late or not some or (tables.watched and _has_pocket(tables, frames[ahead + 1], cell)):
            continue
        if is_worth_asking(walk, level) and recall(memo, walk, level, frames, ahead, key_length, digits):
            continue
        level += 1
        begin(walk, level, clock, words, digits)
    walk.marks[DEPTH], walk.marks[CLOCK] = level, clock


@helper
def _slide(tables: _Tables, frames: Buffer, window: int, cell: int, window_words: int) -> int:
    """Move the window on to the first empty cell, which is the result."""
    gap, last = WORD, window + window_words - 1
    while gap == WORD:
        gap = lowest_bit(~(frames[window] | tables.walls[cell]))
        for word in range(window, last):
            frames[word] = (frames[word] >> gap | frames[word + 1] << WORD - gap) & _FULL
        frames[last] >>= gap
        cell += gap
    return cell


@helper
def _has_pocket(tables: _Tables, window: int, cell: int) -> bool:
    """Whether one or two empty cells are shut in, which are too few for any piece."""
    empty, once, twice = ~(window | tables.walls[cell]) & _FULL, 0, 0
    for place in range(len(tables.strides)):
        pairs = empty & empty >> tables.strides[place] & tables.links[cell * len(tables.strides) + place]
        twice |= once & pairs | (once | pairs) & pairs << tables.strides[place]
        once |= pairs | pairs << tables.strides[place]
    shut_in, tips = empty & ~once, once & ~twice
    for place in range(len(tables.strides) if tables.smallest > 2 else 0):
        shut_in |= tips & tips >> tables.strides[place] & tables.links[cell * len(tables.strides) + place]
    return bool(shut_in & tables.watched)
