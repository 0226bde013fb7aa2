"""The kernel that counts an edge puzzle's solutions, by filling its cells in a fixed order.

A position is the step, the edges that the tiles laid so far show to empty cells, and the tiles left.
"""

from typing import NamedTuple

import numpy as np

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
from tileart.solvers.edge_puzzle.blank_guide import guide_for
from tileart.solvers.edge_puzzle.board import Board
from tileart.solvers.edge_puzzle.steps import Steps


class _Tables(NamedTuple):
    size: int
    poses: int
    codes: int
    code_mask: int
    front_words: int
    stock_words: int
    allowed: Buffer
    overdue: Buffer
    """For each step, the counters of the tiles that must be laid and fit nowhere from there on."""
    copies: Buffer
    sketches: int
    sketch_of: Buffer
    guided: Buffer
    """For each position of the guide, the poses that may come next."""
    leads_to: Buffer
    counter_words: Buffer
    """For each pose: the word, unit and mask of its tile's counter, and its tile's poses."""
    counter_units: Buffer
    counter_masks: Buffer
    kin: Buffer
    matching: Buffer
    """For each side and code, the poses that have it there."""
    offers: Buffer
    lasting: Buffer
    """For each step, the bits of the front that it leaves as they are."""
    first_read: Buffer
    reads: Buffer
    """For each joint that a step closes: its word and shift in the front, and its side's first row of `matching`."""
    first_write: Buffer
    writes: Buffer
    """For each joint that a step opens: its word and shift in the front, and where its offers start."""


def census_of(board: Board, steps: Steps) -> Census | None:
    """None if it is plain already that there is no solution."""
    allowed, tiles, codes = steps.weights > 0, board.poses.tiles, len(board.poses.edges)
    if not allowed.any(axis=1).all():
        return None
    guide, (size, poses) = guide_for(board, steps), allowed.shape
    guided = guide.is_open @ as_words(np.arange(guide.is_open.shape[1])[:, None] == guide.sketch_of)
    if not (first := allowed[0] & guide.is_open[0, guide.sketch_of]).any():
        return None
    stock, counter_words, units, masks = counters(board.stock.tolist())
    overdue = np.zeros((size + 1, len(stock)), dtype=np.int64)
    if not board.spare:
        ends = np.maximum.reduceat((size - allowed[::-1].argmax(axis=0)) * allowed.any(axis=0), board.pose_of[:, 0])
        np.bitwise_or.at(overdue, (ends, counter_words), masks)
    earlier, rows, later, sides = steps.joints.T
    bits = codes.bit_length()
    words, places = np.divmod(steps.slots, WORD // bits)
    lasting = np.full((size, words.max(initial=0) + 1), -1, dtype=np.int64)
    np.bitwise_and.at(lasting, (later, words), ~((1 << bits) - 1 << places * bits))
    by_earlier = np.argsort(earlier)
    tables = _Tables(
        size=size,
        poses=poses,
        codes=codes,
        code_mask=(1 << bits) - 1,
        front_words=lasting.shape[1],
        stock_words=len(stock),
        allowed=as_words(allowed).ravel(),
        overdue=np.bitwise_or.accumulate(overdue).ravel(),
        copies=steps.copies,
        sketches=guide.is_open.shape[1],
        sketch_of=guide.sketch_of,
        guided=guided.ravel(),
        leads_to=guide.leads_to.ravel(),
        counter_words=counter_words[tiles],
        counter_units=units[tiles],
        counter_masks=masks[tiles],
        kin=as_words(np.arange(len(masks))[:, None] == tiles)[tiles].ravel(),
        matching=np.concatenate([as_words(np.arange(codes)[:, None] == own) for own in board.poses.codes.T]).ravel(),
        offers=steps.offers.ravel(),
        lasting=lasting.ravel(),
        first_read=np.searchsorted(later, np.arange(size + 1)),
        reads=np.column_stack([words, places * bits, sides * codes]).ravel(),
        first_write=np.searchsorted(earlier[by_earlier], np.arange(size + 1)),
        writes=np.column_stack([words, places * bits, rows * poses])[by_earlier].ravel(),
    )
    key = [0, *[0] * tables.front_words, *stock]
    frame = [*key, 0, *as_words(board.stock[tiles] > 0)]
    frames = np.zeros((size + 2, len(frame)), dtype=np.int64)
    frames[1] = frame
    return Census(_advance, tables, first_walk(first, size, steps.weights, frames), len(key))


@kernel
def _advance(tables: _Tables, walk: Walk, memo: Memo, steps: int) -> None:
    """Each level has a frame in `walk.state`: the step, front and stock, the guide's position and the poses in hand."""
    frames, level, clock = walk.state, walk.marks[DEPTH], walk.marks[CLOCK]
    words, digits, stock = walk.words, walk.digits, 1 + tables.front_words
    key_length = guide = stock + tables.stock_words
    hand = guide + 1
    frame_length, limit = hand + words, clock + steps
    while level and clock < limit and not walk.marks[OVERFLOWED]:
        here, pose = level * frame_length, next_choice(walk, level, words)
        if pose < 0:
            close(memo, walk, level, clock, frames, here, key_length, digits)
            level -= 1
            continue
        clock += 1
        ahead, step, counter = here + frame_length, level - 1, stock + tables.counter_words[pose]
        fall = tables.copies[step] * tables.counter_units[pose]
        left = (frames[here + counter] & tables.counter_masks[pose]) - fall
        if left < 0:
            continue
        walk.moves[level] = step * tables.poses + pose
        if level == tables.size:
            add_solutions(walk, level, 1, digits)
            continue
        late, frames[ahead] = 0, level
        for word in range(tables.stock_words):
            frames[ahead + stock + word] = frames[here + stock + word] - fall * (stock + word == counter)
            late |= frames[ahead + stock + word] & tables.overdue[level * tables.stock_words + word]
        _move_front(tables, frames, here + 1, ahead + 1, step, pose)
        position = tables.leads_to[frames[here + guide] * tables.sketches + tables.sketch_of[pose]]
        frames[ahead + guide] = position
        options, some = (level + 1) * words, 0
        for word in range(words):
            frames[ahead + hand + word] = frames[here + hand + word] & ~(tables.kin[pose * words + word] * (left == 0))
            allowed = tables.allowed[level * words + word] & tables.guided[position * words + word]
            walk.options[options + word] = frames[ahead + hand + word] & allowed
        for read in range(3 * tables.first_read[level], 3 * tables.first_read[level + 1], 3):
            code = frames[ahead + 1 + tables.reads[read]] >> tables.reads[read + 1] & tables.code_mask
            for word in range(words):
                walk.options[options + word] &= tables.matching[(tables.reads[read + 2] + code) * words + word]
        for word in range(words):
            some |= walk.options[options + word]
        if late or not some:
            continue
        if level + 1 == tables.size and tables.copies[level] == 1:
            add_solutions(walk, level, _last_moves(tables, walk, options), digits)
            continue
        if is_worth_asking(walk, level) and recall(memo, walk, level, frames, ahead, key_length, digits):
            continue
        level += 1
        begin(walk, level, clock, words, digits)
    walk.marks[DEPTH], walk.marks[CLOCK] = level, clock


@helper
def _last_moves(tables: _Tables, walk: Walk, options: int) -> int:
    """Each option for the last cell ends a solution, so none of them needs to be laid."""
    found = 0
    for word in range(walk.words):
        poses, first_move = walk.options[options + word], (tables.size - 1) * tables.poses + word * WORD
        while poses:
            found += walk.weights[first_move + lowest_bit(poses)]
            poses &= poses - 1
    return found


@helper
def _move_front(tables: _Tables, frames: Buffer, old: int, new: int, step: int, pose: int) -> None:
    for word in range(tables.front_words):
        frames[new + word] = frames[old + word] & tables.lasting[step * tables.front_words + word]
    for write in range(3 * tables.first_write[step], 3 * tables.first_write[step + 1], 3):
        frames[new + tables.writes[write]] |= tables.offers[tables.writes[write + 2] + pose] << tables.writes[write + 1]
