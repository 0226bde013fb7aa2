"""Mazes as a handout's puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

from tileart.artwork.end_pictures import Pair
from tileart.drawing.colours import grey, mix
from tileart.drawing.pages import Item
from tileart.geometry.boxes import Box
from tileart.model.levels import Level
from tileart.model.tiling import Tiling, fills_a_rectangle
from tileart.products import figure
from tileart.products.base import Setup
from tileart.products.handout.options import HandoutOptions
from tileart.products.handout.series import PrintedPuzzle, Series
from tileart.products.interior import in_black_ink
from tileart.products.kdp import FINE_LINE
from tileart.runtime.feedback import warn
from tileart.styles.look import Look
from tileart.styles.palettes import Palette
from tileart.typeset.frames import Frame

PENCIL = 3.0
"""The narrowest corridor, in millimetres, that a pencil can follow without touching the walls."""
_TITLE = "Find the way through"
_KEY_WALLS = 0.56
"""How far a key's walls fade towards the paper, so that its route stands out even in black and white."""
_WALL_SHARE = 0.075
_MOST_FOR_WALL = 0.3
"""The usual thickness of a wall and the greatest, as shares of a cell."""
_THINNEST_WALL = 0.35
_THICKEST_WALL = 0.8
_THICKEST_WALL_FOR_CHILDREN = 1.5
"""These three are in millimetres."""
_SLOT_ASPECT = 1.45
"""An upright slot is about this many times as tall as it is wide."""


def has_bridges(tiling: Tiling) -> bool:
    """Whether any path passes over another. A small weave may have none that does."""
    return bool(tiling.bridges.any())


def series(options: HandoutOptions, setup: Setup, tilings: Sequence[Tiling]) -> Series:
    """The mazes as puzzles, each with its level and the pictures at its ends."""
    pairs: list[Pair | None] = list(islice(cycle(options.pairs or [None]), len(tilings)))

    def instructions(places: range) -> str:
        if options.instructions is not None:
            return options.instructions
        return _instructions(setup.look, [tilings[place] for place in places], {pairs[place] for place in places})

    stated_levels = set(options.stated_levels)
    puzzles = []
    for tiling, pair in zip(tilings, pairs, strict=True):
        level = tiling.maze.level if tiling.maze else None
        # A level that only the age chose is not printed.
        is_by_age = level == options.age_grade and level not in stated_levels
        puzzles.append(_puzzle(options, setup.look, tiling, pair, "" if is_by_age else _level_in_words(options, level)))
    return Series(_TITLE if options.title is None else options.title, options.words.maze, instructions, puzzles)


def _instructions(look: Look, tilings: Sequence[Tiling], pairs: set[Pair | None]) -> str:
    """What to do on a page with these mazes, and these pictures at their ends."""
    bridges = any(map(has_bridges, tilings))
    pair = next(iter(pairs)) if len(pairs) == 1 else None
    if pair and isinstance(pair[0], str) and isinstance(pair[1], str):
        task = f"Help the {pair[0]} find the way to the {pair[1]}{', over and under the bridges' if bridges else ''}."
    elif bridges:
        task = "Draw a line from the start to the finish, over and under the bridges."
    elif look.suited_to(tilings[0]).corridor.wall:
        task = "Draw a line from the start to the finish without crossing a wall."
    else:
        task = "Follow the paths from the start to the finish."
    reveals = any(tiling.maze and tiling.maze.reveals for tiling in tilings)
    return f"{task} Then colour in your route to see what it hides." if reveals else task


def _level_in_words(options: HandoutOptions, level: Level | None) -> str:
    if isinstance(level, str):
        return str(getattr(options.words, level))
    return f"{options.words.level} {level}".strip() if level else ""


def _puzzle(options: HandoutOptions, look: Look, tiling: Tiling, pair: Pair | None, level: str) -> PrintedPuzzle:
    extent = figure.extent(tiling)
    across = max(extent.width, extent.height / _SLOT_ASPECT)
    return PrintedPuzzle(
        draw=partial(_draw_maze, options, tiling, look, pair),
        draw_key=partial(_draw_key, options, tiling, look),
        level=level,
        code=(tiling.maze and tiling.maze.code) or "",
        cells_across=across / tiling.geometry.typical_shape.passage,
    )


def _draw_maze(
    options: HandoutOptions, tiling: Tiling, look: Look, pair: Pair | None, frame: Frame
) -> tuple[list[Item], Box]:
    """Draw a maze as large as the frame holds, and say which part of the frame it used."""
    box = frame.box
    cell = _cell_size(tiling, look, pair, box)
    thickest = _THICKEST_WALL_FOR_CHILDREN if options.age else _THICKEST_WALL
    look = _with_walls(look, min(max(_WALL_SHARE * cell, _THINNEST_WALL), thickest), cell)
    placed = figure.fit(tiling, box, look, pictures=pair)

    # A shape that has a page to itself stays in the middle of it, and so does any such maze in a book.
    stays_in_middle = options.per_page == 1 and (options.book or not fills_a_rectangle(tiling))
    if not (pair or stays_in_middle):
        placed = _move_to_top(placed, look, box)
    if look.suited_to(tiling).corridor.width * placed.size < PENCIL:
        warn(
            f"some corridors are under {PENCIL:g} mm wide, which is narrow for a pencil; "
            "use fewer cells, fewer mazes to a page, or a larger page"
        )
    return _draw(options, placed, look, solution=False), placed.box


def _draw_key(options: HandoutOptions, tiling: Tiling, look: Look, frame: Frame) -> tuple[list[Item], Box]:
    """The same for its key, which has thin pale walls and the route."""
    box = frame.box
    look = _with_walls(look, FINE_LINE, _cell_size(tiling, look, None, box))
    paper, ink, *others = look.palette.colours
    look = look.with_context(palette=Palette((paper, mix(ink, paper, _KEY_WALLS), *(others or [ink]))))
    placed = _move_to_top(figure.fit(tiling, box, look), look, box)
    return _draw(options, placed, look, solution=True), placed.box


def _cell_size(tiling: Tiling, look: Look, pair: Pair | None, box: Box) -> float:
    """About how large the cells will be. The walls' thickness follows from this, and then changes it a little."""
    return figure.fit(tiling, box, look.with_medium(wall_width=0.1), pictures=pair).size


def _with_walls(look: Look, thickness: float, cell: float) -> Look:
    return look.with_medium(is_for_pencil=True, wall_width=min(thickness / cell, _MOST_FOR_WALL))


def _move_to_top(placed: figure.FittedLayout, look: Look, box: Box) -> figure.FittedLayout:
    """Move a maze that is shorter than its box up, so that it stays with its caption."""
    slack = placed.box.top - figure.rim_width(placed, look) - figure.arrow_room(box) - box.top
    x, y = placed.at
    return replace(placed, at=(x, y - max(slack, 0)))


def _draw(options: HandoutOptions, placed: figure.FittedLayout, look: Look, solution: bool) -> list[Item]:
    items = figure.draw(placed, look, solution=solution, bold=True)
    is_grey = all(grey(colour) == colour for colour in look.palette.colours)
    if options.book and is_grey:
        # The marks at the ends and the route must not make it a book in colour.
        return [in_black_ink(item) for item in items]
    return items
