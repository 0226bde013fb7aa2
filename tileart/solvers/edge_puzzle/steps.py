"""A puzzle as a row of choices, each of one pose, for counting."""

import heapq
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.solvers.edge_puzzle.board import Board


@dataclass(frozen=True, eq=False)
class Steps:
    weights: Ints
    """For each step and pose, how many ways it stands for. That is 0 where it is not allowed."""
    copies: Ints
    """For each step, how many of the tile it takes."""
    joints: Ints
    """Rows of an earlier step, its row of `offers`, a later step and its side, in the order of the later steps."""
    offers: Ints
    """For each row, and each pose of a joint's earlier step, the code that the later one must have."""

    @cached_property
    def slots(self) -> Ints:
        """Each joint's place in the front, which holds the open joints. A place serves again once its joint closes."""
        earlier, later = self.joints[:, 0], self.joints[:, 2]
        slots, closing = np.zeros(len(earlier), dtype=np.int64), list[tuple[int, int]]()
        for joint in np.argsort(earlier).tolist():
            slots[joint] = heapq.heappop(closing)[1] if closing and closing[0][0] <= earlier[joint] else len(closing)
            heapq.heappush(closing, (later[joint], slots[joint]))
        return slots


def steps_for(board: Board, order: Ints, goals: Ints, images: Ints) -> Steps:
    """For the solutions that a symmetry keeps. One step fills a cell and all those to which the symmetry takes it."""
    poses, classes = board.poses, board.classes
    same: Ints = np.arange(len(poses))
    follows: dict[int, tuple[int, Ints]] = {}
    leaders, copies, allowed = list[int](), [], []
    for leader in order.tolist():
        if leader not in follows:
            cell, turned, before = leader, same, len(follows)
            while cell not in follows:
                follows[cell] = len(leaders), turned
                cell, turned = int(goals[cell]), images[classes[cell], turned]
            leaders.append(leader)
            copies.append(len(follows) - before)
            allowed.append(board.allowed[leader] & (turned == same) & (board.stock[poses.tiles] >= copies[-1]))
    joints, offers = [], dict[bytes, int]()
    for step, leader in enumerate(leaders):
        for side in np.flatnonzero(board.neighbours[leader] >= 0).tolist():
            other, turned = follows[board.neighbours[leader, side]]
            offered = poses.facing[turned, board.back[leader, side]].astype(np.int64)
            if other == step:
                allowed[step] &= poses.codes[:, side] == offered
            elif other < step:
                joints.append((other, offers.setdefault(offered.tobytes(), len(offers)), step, side))
    return Steps(
        weights=np.array(allowed, dtype=np.int16),
        copies=np.array(copies, dtype=np.int64),
        joints=np.array(joints, dtype=np.int64).reshape(-1, 4),
        offers=np.frombuffer(b"".join(offers), dtype=np.int64).reshape(-1, len(poses)).copy(),
    )
