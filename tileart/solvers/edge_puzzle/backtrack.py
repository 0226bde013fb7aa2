"""Backtracking through the cells in a fixed order. It can pause after any number of steps and go on again."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.kernels import Buffer, compile_kernel, kernel
from tileart.solvers.edge_puzzle.board import Board

PAUSED, FOUND, EXHAUSTED = range(3)
_DEPTH, _STEPS, _DEEPEST = range(3)
_BUCKETS = 521
_SLICE = 200_000
_COMPILE_AFTER = 600_000
"""Steps that take plain Python about as long as numba takes to start."""


@dataclass
class Effort:
    """The steps that the searches of one job have taken between them."""

    deadline: Deadline
    task: str
    steps: int = 0


@dataclass(frozen=True, eq=False)
class Route:
    """An order of the cells. Cells with the same poses and the same sides already met share a candidate list."""

    board: Board
    cells: Ints

    @cached_property
    def earlier(self) -> Ints:
        """For each step and side, the step that filled the neighbour there, or -1 if none has yet."""
        steps = np.append(np.argsort(self.cells), self.board.size)[self.board.neighbours[self.cells]]
        return np.where(steps < np.arange(self.board.size)[:, None], steps, -1)

    @cached_property
    def candidates(self) -> tuple[Ints, Ints, Ints]:
        """Each step's list. Then for every entry of every list: its pose, and its list and key as one row."""
        rows = np.concatenate([self.earlier >= 0, self.board.allowed[self.cells]], axis=1)
        numbers: dict[bytes, int] = {}
        list_of = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])
        rows = rows[np.unique(list_of, return_index=True)[1]]
        lists, poses = np.nonzero(rows[:, self.board.tileset.sides :])
        keys = (rows[lists, : self.board.tileset.sides] * _digits(self.board)[poses]).sum(axis=1)
        return list_of, poses, np.stack([lists, keys])


def _digits(board: Board) -> Ints:
    """Each edge as one digit of a key, so that the edges that a cell must match add up to one number."""
    return board.poses.codes.astype(np.int64) * len(board.poses.edges) ** np.arange(board.tileset.sides, dtype=np.int64)


def route(board: Board, eagerness: int = 1, square: bool = False) -> Route:
    """Always the cell that is likely to have the fewest choices next. `eagerness` draws restricted cells forward."""
    kinds, choices = max(len(board.poses.edges), 2), board.allowed.sum(axis=1).tolist()
    scores = [count**eagerness * kinds**board.tileset.sides * (count > 1) for count in choices]
    # Ties sweep along the short side, which keeps the open front short, or else grow a square from the corner.
    rows, columns = np.nonzero(board.grid.inside)
    sweep = columns if board.grid.columns > board.grid.rows else rows
    ties = (np.maximum(rows, columns) if square else sweep).tolist()
    waiting, neighbours = sorted(zip(scores, ties, range(board.size), strict=True)), board.neighbours.tolist()
    cells: dict[int, None] = {}
    while waiting:
        if (cell := heapq.heappop(waiting)[2]) not in cells:
            cells[cell] = None
            for other in neighbours[cell]:
                if other >= 0 and other not in cells:
                    scores[other] //= kinds
                    heapq.heappush(waiting, (scores[other], ties[other], other))
    return Route(board, np.array(list(cells)))


def shortest_route(board: Board) -> Route:
    """The order for a search that has to go through everything."""
    return min(route(board), route(board, square=True), key=_likely_steps)


def _likely_steps(way: Route) -> float:
    """The size of the search tree if edges matched by chance. It only multiplies and divides, as all machines agree."""
    board, level, total = way.board, 1.0, 0.0
    choices, met = board.allowed.sum(axis=1)[way.cells].tolist(), (way.earlier >= 0).sum(axis=1).tolist()
    tiles = board.size + board.spare
    for laid, (count, sides) in enumerate(zip(choices, met, strict=True)):
        level *= count * (tiles - laid) / tiles / len(board.poses.edges) ** sides
        total += level
    return total


class Search:
    """One pass through every solution. `ranks` numbers the poses in the order in which they are tried."""

    def __init__(self, way: Route, ranks: Ints | None = None) -> None:
        board, (list_of, poses, (lists, keys)) = way.board, way.candidates
        buckets = lists * _BUCKETS + keys % _BUCKETS
        order = np.argsort(buckets * len(board.poses) + (poses if ranks is None else ranks[poses]))
        starts = np.append(0, np.bincount(buckets, minlength=(list_of.max() + 1) * _BUCKETS).cumsum())
        self._step_of = np.argsort(way.cells)
        self._state, self._laid, self._best = (np.zeros(size, dtype=np.int64) for size in (3, board.size, board.size))
        arrays = (
            self._state,
            self._laid,
            self._best,
            np.full(board.size, -1),
            np.zeros(board.size),
            np.zeros(board.size),
            board.stock.copy(),
            way.earlier,
            board.back[way.cells],
            board.poses.facing,
            list_of * _BUCKETS,
            starts,
            poses[order],
            board.poses.tiles[poses[order]],
            keys[order],
        )
        self._arrays = [np.ascontiguousarray(array, dtype=np.int64).ravel() for array in arrays]
        self._kinds = len(board.poses.edges)

    def run(self, effort: Effort, steps: int | None = None) -> int:
        """Go on to the next solution or the end, or else for about this many steps."""
        limit = self._state[_STEPS] + (2**62 if steps is None else steps)
        while (before := int(self._state[_STEPS])) < limit:
            effort.deadline.check(effort.task)
            advance: Callable[..., int] = compile_kernel(_advance) if effort.steps > _COMPILE_AFTER else _advance
            outcome = advance(*self._arrays, self._kinds, int(min(limit, before + _SLICE)))
            effort.steps += int(self._state[_STEPS]) - before
            if outcome != PAUSED:
                return outcome
        return PAUSED

    @property
    def solution(self) -> Ints:
        return self._laid[self._step_of]

    @property
    def furthest(self) -> Ints:
        """The poses that were down when the search was deepest."""
        return self._best[: self._state[_DEEPEST]]


@kernel
def _advance(
    state: Buffer,
    laid: Buffer,
    best: Buffer,
    tried: Buffer,
    ends: Buffer,
    wanted: Buffer,
    stock: Buffer,
    earlier: Buffer,
    back: Buffer,
    facing: Buffer,
    first_bucket: Buffer,
    starts: Buffer,
    poses: Buffer,
    tiles: Buffer,
    keys: Buffer,
    kinds: int,
    limit: int,
) -> int:
    size, depth, steps, deepest, outcome = len(laid), state[_DEPTH], state[_STEPS], state[_DEEPEST], PAUSED
    sides = len(earlier) // size
    while depth >= 0 and steps < limit:
        entry = tried[depth]
        if entry < 0:
            key = 0
            for edge in range(sides * depth + sides - 1, sides * depth - 1, -1):
                other = earlier[edge]
                key = key * kinds + (facing[sides * laid[other] + back[edge]] if other >= 0 else 0)
            bucket = first_bucket[depth] + key % _BUCKETS
            entry, end = starts[bucket], starts[bucket + 1]
            wanted[depth], ends[depth] = key, end
        else:
            stock[tiles[entry]] += 1
            entry, end, key = entry + 1, ends[depth], wanted[depth]
        begun = entry
        while entry < end and (stock[tiles[entry]] == 0 or keys[entry] != key):
            entry += 1
        steps += 1 + (entry - begun) // 8
        if entry == end:
            tried[depth] = -1
            depth -= 1
            continue
        tried[depth], laid[depth] = entry, poses[entry]
        stock[tiles[entry]] -= 1
        if depth < size - 1:
            depth += 1
            if depth > deepest:
                deepest = depth
                for step in range(depth):
                    best[step] = laid[step]
                steps += depth // 8
        else:
            outcome = FOUND
            break
    state[_DEPTH], state[_STEPS], state[_DEEPEST] = depth, steps, deepest
    return EXHAUSTED if depth < 0 else outcome
