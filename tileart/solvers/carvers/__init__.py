"""Ways to carve a perfect maze: a spanning tree of the cells."""

from collections.abc import Callable
from typing import Literal

from tileart.geometry.arrays import Bools as Bools
from tileart.geometry.arrays import Ints
from tileart.model.grid import Grid
from tileart.runtime.randomness import Rng
from tileart.solvers.carvers import division, growth, hunt_and_kill, rows, walks
from tileart.solvers.spanning import kruskal

Algorithm = Literal[
    "backtracker", "wilson", "kruskal", "prim", "growing-tree", "hunt-and-kill", "eller", "sidewinder", "division"
]
"""Maze codes number these in order, so a new one goes last."""

CARVERS: dict[Algorithm, Callable[[Grid, Rng], Ints]] = {
    "backtracker": walks.backtracker,
    "wilson": walks.wilson,
    "kruskal": kruskal,
    "prim": growth.prim,
    "growing-tree": growth.growing_tree,
    "hunt-and-kill": hunt_and_kill.carve,
    "eller": rows.eller,
    "sidewinder": rows.sidewinder,
    "division": division.carve,
}
"""Each takes a shape that is in one piece, and gives the sides that paths leave each cell by."""
