"""Mazes as a handout's puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tileart.drawing.model import Item
from tileart.feedback import warn
from tileart.products import figure
from tileart.products.handout.book import THINNEST_LINE
from tileart.products.handout.options import HandoutOptions
from tileart.products.handout.pages import Puzzle, Wording
from tileart.styles.look import Look
from tileart.tiling import Tiling
from tileart.units import Box

PENCIL = 3.0
"""The narrowest corridor, in millimetres, that a pencil can follow without touching the walls."""
_INSTRUCTIONS = "Draw a line from the start to the finish without crossing a wall."


def instructions_for(look: Look, tilings: Sequence[Tiling]) -> str:
    if any(tiling.weave for tiling in tilings):
        return "Draw a line from the start to the finish, over and under the bridges."
    return _INSTRUCTIONS if look.corridor.rim else "Follow the paths from the start to the finish."


def wording(options: HandoutOptions, asked: str = _INSTRUCTIONS) -> Wording:
    title = "Find the way through" if options.title is None else options.title
    return Wording(title, asked if options.instructions is None else options.instructions, options.words.maze)


def as_puzzle(options: HandoutOptions, look: Look, tiling: Tiling) -> Puzzle:
    level = getattr(options.words, tiling.maze.level) if tiling.maze and tiling.maze.level else ""
    code = tiling.maze and tiling.maze.code
    return Puzzle(partial(_draw, tiling, look, False), partial(_draw, tiling, look, True), level, code or "")


def _draw(tiling: Tiling, look: Look, key: bool, box: Box) -> tuple[list[Item], Box]:
    size = figure.fit(tiling, box, look.briefed(line=0.1)).size
    # A key's walls are as thin as will print, so that its route stands out even in black and white.
    wall = THINNEST_LINE * 1.02 if key else min(max(0.075 * size, 0.35), 0.8)
    look = look.briefed(pencil=True, line=min(wall / size, 0.3))
    placed = figure.fit(tiling, box, look)
    # A maze that is shorter than its slot moves up, to stay with its caption.
    slack = placed.box.top - figure.rim_width(placed, look) - figure.arrow_room(box) - box.top
    placed = replace(placed, at=(placed.at[0], placed.at[1] - max(slack, 0)))
    if not key and look.suited_to(tiling).corridor.width * placed.size < PENCIL:
        warn(
            f"some corridors are under {PENCIL:g} mm wide, which is narrow for a pencil; "
            "use fewer cells, fewer mazes to a page, or a larger page"
        )
    return figure.draw(placed, look, solution=key), placed.box
