"""A puzzle as a row of *steps* for counting, each of which chooses one pose.

To count all solutions, a step fills one cell. In a solution that a symmetry leaves unchanged, one cell's pose decides
those of its whole orbit. A step then fills the orbit, by choosing the pose of its first cell, the *leader*.

Steps are tied together by joints. The earlier step *opens* a joint, and demands a code there. The later one *closes*
it, and must have that code.
"""

import heapq
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.solvers.edge_puzzle.board import PuzzleBoard


@dataclass(frozen=True, eq=False)
class Steps:
    """The choices that make a solution, in the order in which they are taken."""

    weights: Ints
    """For each step and pose, how many ways it stands for. That is 0 where it is not allowed."""
    copies: Ints
    """For each step, how many of the tile it takes."""
    joints: Ints
    """Rows of an earlier step, its row of `demands`, a later step and its side, in the order of the later steps."""
    demands: Ints
    """For each row, and each pose of a joint's earlier step, the code that the later one must have."""

    @cached_property
    def slots(self) -> Ints:
        """Each joint's slot in the front, which holds the open joints. A slot serves again once its joint closes."""
        opened_at, _, closed_at, _ = self.joints.T
        slots = np.zeros(len(self.joints), dtype=np.int64)
        slots_by_closing: list[tuple[int, int]] = []  # a heap
        for joint in np.argsort(opened_at).tolist():
            if slots_by_closing and slots_by_closing[0][0] <= opened_at[joint]:
                _, slots[joint] = heapq.heappop(slots_by_closing)
            else:
                slots[joint] = len(slots_by_closing)
            heapq.heappush(slots_by_closing, (closed_at[joint], slots[joint]))
        return slots


def plan_steps(board: PuzzleBoard, cell_order: Ints, cell_image: Ints, pose_images: Ints) -> Steps:
    """The steps for the solutions that one symmetry leaves unchanged. With the identity, those are all solutions."""
    poses = board.poses
    classes = board.classes
    every_pose: Ints = np.arange(len(poses))
    step_of: dict[int, int] = {}
    pose_given_leader: dict[int, Ints] = {}  # for each cell, its pose for each pose of its leader
    leaders: list[int] = []
    copies = []
    allowed = []
    for leader in cell_order.tolist():
        if leader in step_of:
            continue
        cell = leader
        moved_poses = every_pose
        orbit_size = 0
        while cell not in step_of:
            step_of[cell] = len(leaders)
            pose_given_leader[cell] = moved_poses
            moved_poses = pose_images[classes[cell], moved_poses]
            cell = int(cell_image[cell])
            orbit_size += 1
        leaders.append(leader)
        copies.append(orbit_size)
        comes_back_unchanged = moved_poses == every_pose
        has_enough_copies = board.stock[poses.tiles] >= orbit_size
        allowed.append(board.allowed[leader] & comes_back_unchanged & has_enough_copies)

    # By symmetry, if a leader matches its neighbours, so does the rest of its orbit.
    joints = []
    demand_rows: dict[bytes, int] = {}
    for step, leader in enumerate(leaders):
        for side in np.flatnonzero(board.neighbours[leader] >= 0).tolist():
            neighbour = board.neighbours[leader, side]
            demands = poses.facing[pose_given_leader[neighbour], board.back[leader, side]].astype(np.int64)
            if step_of[neighbour] == step:  # the tile meets a copy of itself
                allowed[step] &= poses.codes[:, side] == demands
            elif step_of[neighbour] < step:
                row = demand_rows.setdefault(demands.tobytes(), len(demand_rows))
                joints.append((step_of[neighbour], row, step, side))
    return Steps(
        weights=np.array(allowed, dtype=np.int16),
        copies=np.array(copies, dtype=np.int64),
        joints=np.array(joints, dtype=np.int64).reshape(-1, 4),
        demands=np.frombuffer(b"".join(demand_rows), dtype=np.int64).reshape(-1, len(poses)).copy(),
    )
