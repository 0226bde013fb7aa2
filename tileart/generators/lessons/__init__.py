"""Mazes that teach. `model/lessons.py` says what each lesson is.

A spelling is added to a maze that is already carved (`spelling.py`). A rule (`rules.py`) and a quiz (`quiz.py`) lay a
route first, and build their mazes round it (`board.py`). They work in plain Python, since cells that are large enough
for signs are few.
"""

from dataclasses import replace

from tileart.generators import path_tiles
from tileart.generators.base import Request
from tileart.generators.lessons import quiz, rules
from tileart.generators.lessons.board import Board
from tileart.generators.maze.ends import AUTOMATIC, choose_ends, openings
from tileart.generators.maze.grading import solve_maze
from tileart.generators.maze.options import MazeOptions
from tileart.model.lessons import Multiples, Quiz, Rule, Succession
from tileart.model.tiling import Tiling
from tileart.runtime.randomness import Rng


def build_round_lesson(request: Request, options: MazeOptions, lesson: Rule | Quiz, rng: Rng) -> Tiling:
    """A maze whose route is laid first, to suit its lesson."""
    grid = request.grid
    board = Board(grid)
    ends = next(choose_ends(grid, options.start, options.finish, rng))
    match lesson:
        case Multiples():
            posed = rules.pose_multiples(lesson, board, ends, options.carving.grade, rng)
        case Succession():
            finish_is_free = options.finish in (*AUTOMATIC, grid.geometry.kind.goal)
            posed = rules.pose_succession(lesson, board, ends, finish_is_free, options.carving.grade, rng)
        case Quiz():
            posed = quiz.pose_quiz(lesson, board, ends, rng)
    maze = solve_maze(posed.sides, grid.geometry, *posed.ends, lesson=posed.lesson, signs=posed.signs)
    sides = posed.sides.copy()
    for cell, side in openings(*posed.ends):
        sides[cell] |= 1 << side
    return replace(path_tiles.lay_tiles(request, sides, rng), maze=replace(maze, level=options.difficulty))
