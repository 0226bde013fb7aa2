"""The Play view's tasks. The page moves tiles about, and everything that it knows of the rules comes from here."""

from typing import Any

import numpy as np

from tileart.drawing.pages import Page
from tileart.drawing.pictures import TileGrid
from tileart.formats.svg import page_as_svg
from tileart.geometry.arrays import Cell
from tileart.geometry.shapes import SIDES
from tileart.model.challenges import SPOKE_ENDS
from tileart.model.tiles import BLANK, Tile
from tileart.runtime.options import Options
from tileart.runtime.randomness import Rng
from tileart.studio.tasks.base import Json, Task, Workspace
from tileart.studio.tasks.jobs import Draft, job_of
from tileart.studio.tasks.play.games import playable as playable
from tileart.studio.tasks.play.hints import Asking, hint
from tileart.studio.tasks.play.position import (
    SOLVABLE,
    Chosen,
    Position,
    Puzzle,
    breaks,
    confirm,
    mismatches,
    puzzle_for,
)
from tileart.styles.look import Look

_PICTURE_SIDE = 40.0


def menu(workspace: Workspace, arguments: Options) -> Json:
    return {"boards": [{"size": size, "challenges": list(names)} for size, names in SOLVABLE.items()]}


def deal(workspace: Workspace, chosen: Chosen) -> Json:
    """The tiles as the kit prints them, the line, and a shuffled and turned tray."""
    puzzle, rng = puzzle_for(chosen), Rng(~chosen.seed)
    kit = Draft(text=_kit(puzzle, chosen.seed), path=f"puzzle-kit-{puzzle.size}x{puzzle.size}-{chosen.seed}.yaml")
    look, tiles = job_of(workspace, kit).setup.look, puzzle.tileset.tiles
    return {
        "tiles": [{"picture": _picture(tile, look), "words": [_words(tile, n) for n in SIDES]} for tile in tiles],
        "line": [_spoke(cell, spoke) for cell, crossed in puzzle.line().items() for spoke in sorted(crossed)],
        "tray": rng.order(len(tiles)).tolist(),
        "turns": [rng.below(4) for _ in tiles],
        "kit": kit.model_dump(),
    }


def review(workspace: Workspace, position: Position) -> Json:
    puzzle = puzzle_for(position)
    pins = puzzle.pins(position.laid)
    unmatched, broken = mismatches(puzzle, pins), breaks(puzzle, pins)
    if solved := len(pins) == puzzle.size**2 and not unmatched and not broken:
        confirm(puzzle, pins)
    return {
        "mismatches": [[puzzle.number(cell) for cell in pair] for pair in unmatched],
        "breaks": [{"cell": puzzle.number(cell), "along": _spoke(cell, spoke)} for cell, spoke in broken],
        "solved": solved,
    }


def _kit(puzzle: Puzzle, seed: int) -> str:
    challenge = f"  challenge: [{', '.join(puzzle.challenges)}]\n" if puzzle.challenges else ""
    return (
        f"# The {puzzle.size} × {puzzle.size} puzzle to print and cut out: the board, the tiles and a solution.\n"
        f"seed: {seed}\ntileset: {puzzle.tileset.name}\n"
        f"generator:\n  method: puzzle\n{challenge}product:\n  kind: handout\n"
    )


def _picture(tile: Tile, look: Look) -> str:
    alone = TileGrid((look.picture(tile),), np.zeros((1, 1), dtype=np.int16), (0, 0), _PICTURE_SIDE)
    return page_as_svg(Page(_PICTURE_SIDE, _PICTURE_SIDE, (alone,), look.palette.paper))


def _words(tile: Tile, turns: int) -> str:
    """For a screen reader. Each edge is read rightwards or downwards, so that edges that match sound alike."""
    top, right, bottom, left = (["light" if half == BLANK else "dark" for half in edge] for edge in tile.turned(turns))
    sides = {"top": top, "right": right, "bottom": bottom[::-1], "left": left[::-1]}
    return ", ".join(f"{side} {' '.join(halves)}" for side, halves in sides.items())


def _spoke(cell: Cell, spoke: int) -> list[float]:
    """Its two ends, across and down in cells."""
    (row, column), (x, y) = cell, SPOKE_ENDS[spoke]
    return [column + 0.5, row + 0.5, column + x, row + y]


TASKS: dict[str, Task[Any]] = {
    "menu": Task(Options, menu, quick=True),
    "deal": Task(Chosen, deal, quick=True),
    "review": Task(Position, review, quick=True),
    "hint": Task(Asking, hint),
}
