"""Backtracking through the cells in a fixed order. It can pause after any number of steps and go on again.

Since the order is fixed, it is known beforehand which sides of each cell will have a neighbour when its turn comes.
The codes on those sides, read as the digits of one number, are a *key*. Each cell's poses are put in a hash table by
their keys, so a step works out the key that the neighbours demand, and looks only at the poses in that bucket.
"""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.kernels import Buffer, compile_kernel, kernel
from tileart.solvers.edge_puzzle.board import PuzzleBoard

PAUSED, FOUND, EXHAUSTED = range(3)
# The entries of `_SearchState.status`:
_DEPTH, _STEPS, _DEEPEST = range(3)
_BUCKETS = 521
_SLICE = 200_000
"""The steps between looks at the deadline."""
_COMPILE_AFTER = 600_000
"""Steps that take plain Python about as long as numba takes to start."""
_NO_LIMIT = 2**62
_ENTRIES_A_STEP = 8
"""Scanning or copying this many entries counts as one more step, so that steps stay a fair measure of time."""


@dataclass
class Effort:
    """The steps that the searches of one job have taken between them, and the deadline that they share."""

    deadline: Deadline
    task: str
    steps: int = 0


class _Candidates(NamedTuple):
    """The poses to try. Cells that allow the same poses, and have neighbours on the same sides, share a list."""

    list_at_depth: Ints
    lists: Ints
    """For each entry of all the lists, which list it is in. The next two have its pose and its key."""
    poses: Ints
    keys: Ints


@dataclass(frozen=True, eq=False)
class CellOrder:
    """The order in which a search fills the cells. A cell's place in it is its *depth*."""

    board: PuzzleBoard
    cells: Ints

    @cached_property
    def earlier_neighbours(self) -> Ints:
        """For each depth and side, the depth of the neighbour there, or -1 if there is none or it comes later."""
        size = self.board.size
        depth_of = np.append(np.argsort(self.cells), size)  # the extra entry is for -1, which is no neighbour
        depths = depth_of[self.board.neighbours[self.cells]]
        return np.where(depths < np.arange(size)[:, None], depths, -1)

    @cached_property
    def candidates(self) -> _Candidates:
        """The lists of poses with their keys, which all searches in this order share."""
        board = self.board
        has_neighbour = self.earlier_neighbours >= 0
        allowed = board.allowed[self.cells]
        list_numbers: dict[bytes, int] = {}
        situations = np.concatenate([has_neighbour, allowed], axis=1)
        list_at_depth = np.array([list_numbers.setdefault(row.tobytes(), len(list_numbers)) for row in situations])
        _, sample_depths = np.unique(list_at_depth, return_index=True)
        lists, poses = np.nonzero(allowed[sample_depths])

        place_values = len(board.poses.edges) ** np.arange(board.tileset.sides, dtype=np.int64)
        digits = board.poses.codes.astype(np.int64) * place_values
        keys = (has_neighbour[sample_depths][lists] * digits[poses]).sum(axis=1)
        return _Candidates(list_at_depth, lists, poses, keys)


def most_constrained_order(board: PuzzleBoard, eagerness: int = 1, grow_square: bool = False) -> CellOrder:
    """An order that always takes next the cell that is likely to have the fewest choices.

    A higher `eagerness` draws forward the cells that allow few poses. Ties sweep along the short side, which keeps the
    front short, or with `grow_square` they grow a square from the corner.
    """
    code_count = max(len(board.poses.edges), 2)
    # Each filled neighbour divides the likely choices by the number of codes. This scale keeps them whole numbers.
    scale = code_count**board.tileset.sides
    pose_counts = board.allowed.sum(axis=1).tolist()
    scores = [count**eagerness * scale if count > 1 else 0 for count in pose_counts]
    rows, columns = np.nonzero(board.grid.inside)
    sweep = columns if board.grid.columns > board.grid.rows else rows
    tie_breaks = (np.maximum(rows, columns) if grow_square else sweep).tolist()

    neighbours = board.neighbours.tolist()
    heap = sorted(zip(scores, tie_breaks, range(board.size), strict=True))
    ordered: dict[int, None] = {}
    while heap:
        _, _, cell = heapq.heappop(heap)
        if cell in ordered:
            continue
        ordered[cell] = None
        for neighbour in neighbours[cell]:
            if neighbour >= 0 and neighbour not in ordered:
                scores[neighbour] //= code_count
                heapq.heappush(heap, (scores[neighbour], tie_breaks[neighbour], neighbour))
    return CellOrder(board, np.array(list(ordered)))


def cheapest_order(board: PuzzleBoard) -> CellOrder:
    """The order for a search that has to go through everything."""
    return min(most_constrained_order(board), most_constrained_order(board, grow_square=True), key=_likely_tree_size)


def _likely_tree_size(order: CellOrder) -> float:
    """The search tree's size if edges matched by chance. It uses only arithmetic on which all machines agree."""
    board = order.board
    pose_counts = board.allowed.sum(axis=1)[order.cells].tolist()
    neighbour_counts = (order.earlier_neighbours >= 0).sum(axis=1).tolist()
    tiles = board.size + board.spare
    nodes_at_depth = 1.0
    total = 0.0
    for depth, (pose_count, neighbour_count) in enumerate(zip(pose_counts, neighbour_counts, strict=True)):
        poses_in_hand = pose_count * (tiles - depth) / tiles
        nodes_at_depth *= poses_in_hand / len(board.poses.edges) ** neighbour_count
        total += nodes_at_depth
    return total


class _SearchTables(NamedTuple):
    """What never changes during a search. An *entry* is one pose in one bucket."""

    earlier_neighbours: Buffer
    back: Buffer
    """For each depth and side, the neighbour's side that faces it."""
    facing: Buffer
    """For each pose and side, the code that it demands of a neighbour."""
    first_bucket: Buffer
    """For each depth, where its hash table starts."""
    bucket_starts: Buffer
    """For each bucket, its first entry."""
    entry_poses: Buffer
    entry_tiles: Buffer
    entry_keys: Buffer


class _SearchState(NamedTuple):
    """What a search keeps between slices."""

    status: Buffer
    stock: Buffer
    laid: Buffer
    """For each depth, the pose that lies there."""
    deepest_laid: Buffer
    """The same, when the search was at its deepest."""
    entries: Buffer
    """For each depth, the entry being tried, or -1 if it has not begun."""
    bucket_ends: Buffer
    """For each depth, the end of the bucket being tried."""
    keys: Buffer
    """For each depth, the key that its neighbours demand."""


class Backtracker:
    """One pass through every solution. `ranks` numbers the poses in the order in which they are tried."""

    def __init__(self, order: CellOrder, ranks: Ints | None = None) -> None:
        board = order.board
        list_at_depth, lists, poses, keys = order.candidates
        buckets = lists * _BUCKETS + keys % _BUCKETS
        entry_ranks = poses if ranks is None else ranks[poses]
        entry_order = np.argsort(buckets * len(board.poses) + entry_ranks)
        bucket_sizes = np.bincount(buckets, minlength=(list_at_depth.max() + 1) * _BUCKETS)
        self._tables = _SearchTables(
            earlier_neighbours=_flat(order.earlier_neighbours),
            back=_flat(board.back[order.cells]),
            facing=_flat(board.poses.facing),
            first_bucket=_flat(list_at_depth * _BUCKETS),
            bucket_starts=_flat(np.append(0, bucket_sizes.cumsum())),
            entry_poses=_flat(poses[entry_order]),
            entry_tiles=_flat(board.poses.tiles[poses[entry_order]]),
            entry_keys=_flat(keys[entry_order]),
        )
        self._state = _SearchState(
            status=np.zeros(_DEEPEST + 1, dtype=np.int64),
            stock=_flat(board.stock.copy()),
            laid=np.zeros(board.size, dtype=np.int64),
            deepest_laid=np.zeros(board.size, dtype=np.int64),
            entries=np.full(board.size, -1, dtype=np.int64),
            bucket_ends=np.zeros(board.size, dtype=np.int64),
            keys=np.zeros(board.size, dtype=np.int64),
        )
        self._depth_of = np.argsort(order.cells)
        self._code_count = len(board.poses.edges)

    def run(self, effort: Effort, steps: int | None = None) -> int:
        """Go on to the next solution or the end, or else for about this many steps, and say which it was."""
        status = self._state.status
        step_limit = int(status[_STEPS]) + (_NO_LIMIT if steps is None else steps)
        while (steps_before := int(status[_STEPS])) < step_limit:
            effort.deadline.check(effort.task)
            advance: Callable[..., int] = compile_kernel(_backtrack) if effort.steps > _COMPILE_AFTER else _backtrack
            outcome = advance(self._state, self._tables, self._code_count, min(step_limit, steps_before + _SLICE))
            effort.steps += int(status[_STEPS]) - steps_before
            if outcome != PAUSED:
                return outcome
        return PAUSED

    @property
    def solution(self) -> Ints:
        """Each cell's pose, once `run` has returned `FOUND`."""
        poses: Ints = self._state.laid[self._depth_of]
        return poses

    @property
    def deepest_poses(self) -> Ints:
        """The poses that were down when the search was deepest."""
        poses: Ints = self._state.deepest_laid[: self._state.status[_DEEPEST]]
        return poses


def _flat(array: Ints) -> Ints:
    """The array in the one type that the kernel is compiled for."""
    return np.ascontiguousarray(array, dtype=np.int64).ravel()


@kernel
def _backtrack(state: _SearchState, tables: _SearchTables, code_count: int, step_limit: int) -> int:
    """Search on until the count of steps reaches the limit, and say why it stopped."""
    # Small puzzles run as plain Python, where local names are quicker than fields.
    status, stock, laid, deepest_laid, entries, bucket_ends, keys = state
    earlier_neighbours, back, facing, first_bucket, bucket_starts, entry_poses, entry_tiles, entry_keys = tables
    size = len(laid)
    sides = len(earlier_neighbours) // size
    depth = status[_DEPTH]
    steps = status[_STEPS]
    deepest = status[_DEEPEST]
    outcome = PAUSED
    while depth >= 0 and steps < step_limit:
        entry = entries[depth]
        if entry < 0:  # a new cell: find its bucket
            key = 0
            for edge in range(sides * depth + sides - 1, sides * depth - 1, -1):  # from the highest digit
                key *= code_count
                neighbour = earlier_neighbours[edge]
                if neighbour >= 0:
                    key += facing[sides * laid[neighbour] + back[edge]]
            bucket = first_bucket[depth] + key % _BUCKETS
            entry = bucket_starts[bucket]
            end = bucket_starts[bucket + 1]
            keys[depth] = key
            bucket_ends[depth] = end
        else:  # back at a cell: take its tile up
            stock[entry_tiles[entry]] += 1
            entry += 1
            end = bucket_ends[depth]
            key = keys[depth]

        first_scanned = entry
        while entry < end and (stock[entry_tiles[entry]] == 0 or entry_keys[entry] != key):
            entry += 1
        steps += 1 + (entry - first_scanned) // _ENTRIES_A_STEP
        if entry == end:
            entries[depth] = -1
            depth -= 1
            continue

        entries[depth] = entry
        laid[depth] = entry_poses[entry]
        stock[entry_tiles[entry]] -= 1
        if depth == size - 1:
            outcome = FOUND
            break
        depth += 1
        if depth > deepest:
            deepest = depth
            for shallower in range(depth):
                deepest_laid[shallower] = laid[shallower]
            steps += depth // _ENTRIES_A_STEP
    status[_DEPTH] = depth
    status[_STEPS] = steps
    status[_DEEPEST] = deepest
    return EXHAUSTED if depth < 0 else outcome
