"""The kernel that counts an edge puzzle's solutions. Read `solvers/counting/` and `steps.py` first.

It takes the steps in their fixed order, one to each level of the walk. What can follow a step depends only on the tiles
that are left, and on the *front*: the codes that laid tiles show to empty cells. Each level has a frame of these:

    step | front | stock | position in the guide | poses in hand

The front and the stock are packed into bit fields. The first three parts are the position's key in the memo, and the
other two follow from them. A move writes the next frame from this one, so nothing is ever undone.

The choices for a cell are an intersection of bit sets: the poses that are in hand, that the cell allows, that the guide
allows, and that match at each joint with an earlier cell.
"""

from typing import NamedTuple

import numpy as np

from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.solvers.bit_sets import WORD_BITS, PackedCounters, as_words, group_sets, pack_counters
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
from tileart.solvers.edge_puzzle.blank_guide import BlankGuide, blank_guide
from tileart.solvers.edge_puzzle.board import PuzzleBoard
from tileart.solvers.edge_puzzle.steps import Steps

_FRONT = 1
"""Where the front starts in a frame."""
# A joint is a row of three numbers: its word in the front, its shift in that word, and where to look it up.
_WORD, _SHIFT, _LOOK_UP = range(3)
_JOINT_LENGTH = 3


class _PuzzleTables(NamedTuple):
    """What never changes during a count."""

    step_count: int
    pose_count: int
    code_mask: int
    front_words: int
    stock_words: int
    allowed: Buffer
    """For each step, the set of poses that it may take."""
    overdue: Buffer
    """For each step, a mask of the counters of the tiles that must be laid and fit nowhere from there on."""
    copies: Buffer
    """For each step, how many of its tile it takes."""
    sketch_count: int
    sketch_of: Buffer
    guided: Buffer
    """For each position of the guide, the set of poses that may come next."""
    leads_to: Buffer
    """For each position of the guide and each sketch, the next position."""
    counter_words: Buffer
    """For each pose, the word of the stock that has its tile's counter. The next two are its unit and its mask."""
    counter_units: Buffer
    counter_masks: Buffer
    same_tile: Buffer
    """For each pose, the set of all its tile's poses."""
    matching: Buffer
    """For each side and code, the set of poses that have it there."""
    demands: Buffer
    front_kept: Buffer
    """For each step, the bits of the front that it leaves as they are."""
    first_closed: Buffer
    """For each step, its first row of `closed_joints`."""
    closed_joints: Buffer
    """The joints by their later steps. Each is looked up at its side's first row of `matching`."""
    first_opened: Buffer
    """For each step, its first row of `opened_joints`."""
    opened_joints: Buffer
    """The joints by their earlier steps. Each is looked up at the start of its row of `demands`."""


def counting_task(board: PuzzleBoard, steps: Steps) -> CountingTask | None:
    """The task of counting the ways to take these steps, or None if it is plain already that there are none."""
    allowed = steps.weights > 0
    if not allowed.any(axis=1).all():
        return None
    guide = blank_guide(board, steps)
    first_choices = allowed[0] & guide.may_follow[0, guide.sketch_of]
    if not first_choices.any():
        return None
    stock = pack_counters(board.stock.tolist())
    tables = _puzzle_tables(board, steps, guide, stock)

    empty_front = [0] * tables.front_words
    key = [0, *empty_front, *stock.words]
    in_hand = as_words(board.stock[board.poses.tiles] > 0)
    frame = [*key, 0, *in_hand]
    walk = start_walk(first_choices, tables.step_count, steps.weights, frame)
    return CountingTask(_count_tilings, tables, walk, len(key))


def _puzzle_tables(board: PuzzleBoard, steps: Steps, guide: BlankGuide, stock: PackedCounters) -> _PuzzleTables:
    allowed = steps.weights > 0
    step_count, pose_count = allowed.shape
    tiles = board.poses.tiles
    code_count = len(board.poses.edges)

    # If every tile must be laid, one is overdue from just past the last step that allows any of its poses.
    newly_overdue = np.zeros((step_count + 1, len(stock.words)), dtype=np.int64)
    if not board.spare:
        pose_ends = np.where(allowed.any(axis=0), step_count - allowed[::-1].argmax(axis=0), 0)
        tile_ends = np.maximum.reduceat(pose_ends, board.first_poses)
        np.bitwise_or.at(newly_overdue, (tile_ends, stock.word_of), stock.masks)

    # Each slot of the front is a bit field that holds one code.
    earlier_steps, demand_rows, later_steps, sides = steps.joints.T
    code_bits = code_count.bit_length()
    code_mask = (1 << code_bits) - 1
    joint_words, fields = np.divmod(steps.slots, WORD_BITS // code_bits)
    joint_shifts = fields * code_bits
    front_words = int(joint_words.max(initial=0)) + 1
    front_kept = np.full((step_count, front_words), -1, dtype=np.int64)
    np.bitwise_and.at(front_kept, (later_steps, joint_words), ~(code_mask << joint_shifts))
    by_earlier_step = np.argsort(earlier_steps)

    sketch_count = guide.may_follow.shape[1]
    # No pose has two sketches, so the sum in this product is a union of sets.
    guided = guide.may_follow @ group_sets(guide.sketch_of, sketch_count)
    return _PuzzleTables(
        step_count=step_count,
        pose_count=pose_count,
        code_mask=code_mask,
        front_words=front_words,
        stock_words=len(stock.words),
        allowed=as_words(allowed).ravel(),
        overdue=np.bitwise_or.accumulate(newly_overdue).ravel(),
        copies=steps.copies,
        sketch_count=sketch_count,
        sketch_of=guide.sketch_of,
        guided=guided.ravel(),
        leads_to=guide.leads_to.ravel(),
        counter_words=stock.word_of[tiles],
        counter_units=stock.units[tiles],
        counter_masks=stock.masks[tiles],
        same_tile=group_sets(tiles, len(board.stock))[tiles].ravel(),
        matching=np.concatenate([group_sets(side_codes, code_count) for side_codes in board.poses.codes.T]).ravel(),
        demands=steps.demands.ravel(),
        front_kept=front_kept.ravel(),
        first_closed=np.searchsorted(later_steps, np.arange(step_count + 1)),
        closed_joints=np.column_stack([joint_words, joint_shifts, sides * code_count]).ravel(),
        first_opened=np.searchsorted(earlier_steps[by_earlier_step], np.arange(step_count + 1)),
        opened_joints=np.column_stack([joint_words, joint_shifts, demand_rows * pose_count])[by_earlier_step].ravel(),
    )


@kernel
def _count_tilings(tables: _PuzzleTables, walk: Walk, memo: Memo, move_budget: int) -> None:
    """Move the walk on by at most this many moves."""
    words = walk.words
    digits = walk.digits
    # Where the other parts of a frame start:
    stock = _FRONT + tables.front_words
    guide = stock + tables.stock_words
    hand = guide + 1
    frame_length = hand + words
    key_length = guide

    frames = walk.frames
    level = walk.status[DEPTH]
    moves_tried = walk.status[STEPS]
    move_limit = moves_tried + move_budget
    while level and moves_tried < move_limit and not walk.status[OVERFLOWED]:
        frame = level * frame_length
        pose = next_choice(walk, level, words)
        if pose < 0:
            close_level(memo, walk, level, moves_tried, frame, key_length, digits)
            level -= 1
            continue
        moves_tried += 1

        step = level - 1
        counter_word = tables.counter_words[pose]
        cost = tables.copies[step] * tables.counter_units[pose]
        tile_left = (frames[frame + stock + counter_word] & tables.counter_masks[pose]) - cost
        if tile_left < 0:
            continue
        walk.moves[level] = step * tables.pose_count + pose
        next_step = level
        if next_step == tables.step_count:
            add_solutions(walk, level, 1, digits)
            continue

        # Lay the tile, by writing the next frame.
        next_frame = frame + frame_length
        frames[next_frame] = next_step
        any_overdue = 0
        for word in range(tables.stock_words):
            counters = frames[frame + stock + word] - (cost if word == counter_word else 0)
            frames[next_frame + stock + word] = counters
            any_overdue |= counters & tables.overdue[next_step * tables.stock_words + word]
        _update_front(tables, frames, frame + _FRONT, next_frame + _FRONT, step, pose)
        position = tables.leads_to[frames[frame + guide] * tables.sketch_count + tables.sketch_of[pose]]
        frames[next_frame + guide] = position

        # List the next level's choices.
        choices = (level + 1) * words
        for word in range(words):
            same_tile = tables.same_tile[pose * words + word]
            used_up = same_tile if tile_left == 0 else 0
            in_hand = frames[frame + hand + word] & ~used_up
            frames[next_frame + hand + word] = in_hand
            allowed = tables.allowed[next_step * words + word] & tables.guided[position * words + word]
            walk.choices[choices + word] = in_hand & allowed
        _keep_matching(tables, walk, choices, next_frame + _FRONT, next_step)
        any_choice = 0
        for word in range(words):
            any_choice |= walk.choices[choices + word]

        if any_overdue or not any_choice:
            continue
        if next_step == tables.step_count - 1 and tables.copies[next_step] == 1:
            add_solutions(walk, level, _count_last_moves(tables, walk, choices), digits)
            continue
        if is_worth_asking(walk, level) and recall(memo, walk, level, next_frame, key_length, digits):
            continue
        level += 1
        open_level(walk, level, moves_tried, words, digits)
    walk.status[DEPTH] = level
    walk.status[STEPS] = moves_tried


@helper
def _update_front(tables: _PuzzleTables, frames: Buffer, old_front: int, new_front: int, step: int, pose: int) -> None:
    """Copy the front, without the joints that this step closes and with those that it opens."""
    for word in range(tables.front_words):
        frames[new_front + word] = frames[old_front + word] & tables.front_kept[step * tables.front_words + word]
    joints = tables.opened_joints
    for row in range(tables.first_opened[step], tables.first_opened[step + 1]):
        joint = row * _JOINT_LENGTH
        code = tables.demands[joints[joint + _LOOK_UP] + pose]
        frames[new_front + joints[joint + _WORD]] |= code << joints[joint + _SHIFT]


@helper
def _keep_matching(tables: _PuzzleTables, walk: Walk, choices: int, front: int, step: int) -> None:
    """Narrow a step's choices to the poses that match the front at each joint that the step closes."""
    joints = tables.closed_joints
    for row in range(tables.first_closed[step], tables.first_closed[step + 1]):
        joint = row * _JOINT_LENGTH
        code = (walk.frames[front + joints[joint + _WORD]] >> joints[joint + _SHIFT]) & tables.code_mask
        matching = (joints[joint + _LOOK_UP] + code) * walk.words
        for word in range(walk.words):
            walk.choices[choices + word] &= tables.matching[matching + word]


@helper
def _count_last_moves(tables: _PuzzleTables, walk: Walk, choices: int) -> int:
    """Add up the weights of the last step's choices. Each ends a solution, so none needs to be laid."""
    solutions = 0
    for word in range(walk.words):
        poses = walk.choices[choices + word]
        first_move = (tables.step_count - 1) * tables.pose_count + word * WORD_BITS
        while poses:
            solutions += walk.weights[first_move + lowest_bit(poses)]
            poses &= poses - 1
    return solutions
