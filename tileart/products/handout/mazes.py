"""Mazes as a handout's puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tileart.artwork.end_pictures import Pair
from tileart.drawing.colours import grey, mix
from tileart.drawing.pages import Item
from tileart.geometry.boxes import Box
from tileart.model.levels import Level
from tileart.model.tiling import CROSSING, Tiling
from tileart.products import figure
from tileart.products.base import Setup
from tileart.products.handout.options import HandoutOptions
from tileart.products.handout.series import Puzzle, Series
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


def has_bridges(tiling: Tiling) -> bool:
    return tiling.weave and bool((tiling.path_sides == CROSSING).any())


def series(options: HandoutOptions, setup: Setup, tilings: Sequence[Tiling]) -> Series:
    pairs = [options.pairs[n % len(options.pairs)] if options.pairs else None for n in range(len(tilings))]

    def instructions(places: range) -> str:
        if options.instructions is not None:
            return options.instructions
        return _instructions(setup.look, [tilings[place] for place in places], {pairs[place] for place in places})

    stated_levels = set(options.stated_levels)
    puzzles = []
    for tiling, pair in zip(tilings, pairs, strict=True):
        level = tiling.maze.level if tiling.maze else None
        is_by_age = level == options.age_grade and level not in stated_levels
        puzzles.append(_puzzle(options, setup.look, tiling, pair, "" if is_by_age else _label(options, level)))
    return Series(_TITLE if options.title is None else options.title, options.words.maze, instructions, puzzles)


def _instructions(look: Look, tilings: Sequence[Tiling], pairs: set[Pair | None]) -> str:
    """What to do on a page with these mazes, and these pictures at their ends."""
    bridges = any(map(has_bridges, tilings))
    pair = next(iter(pairs)) if len(pairs) == 1 else None
    if pair and isinstance(pair[0], str) and isinstance(pair[1], str):
        task = f"Help the {pair[0]} find the way to the {pair[1]}{', over and under the bridges' if bridges else ''}."
    elif bridges:
        task = "Draw a line from the start to the finish, over and under the bridges."
    elif look.suited_to(tilings[0]).corridor.rim:
        task = "Draw a line from the start to the finish without crossing a wall."
    else:
        task = "Follow the paths from the start to the finish."
    reveals = any(tiling.maze and tiling.maze.reveals for tiling in tilings)
    return f"{task} Then colour in your route to see what it hides." if reveals else task


def _label(options: HandoutOptions, level: Level | None) -> str:
    if isinstance(level, str):
        return str(getattr(options.words, level))
    return f"{options.words.level} {level}".strip() if level else ""


def _puzzle(options: HandoutOptions, look: Look, tiling: Tiling, pair: Pair | None, label: str) -> Puzzle:
    code = tiling.maze.code if tiling.maze else None
    own, draw = figure.extent(tiling), partial(_draw, options, tiling, look)
    across = max(own.width, own.height / 1.45) / tiling.geometry.shapes[-1].passage
    return Puzzle(partial(draw, pair, False), partial(draw, None, True), label, code or "", across)


def _draw(
    options: HandoutOptions, tiling: Tiling, look: Look, pair: Pair | None, key: bool, frame: Frame
) -> tuple[list[Item], Box]:
    """Draw a maze or its key as large as the frame holds, and say which part of the frame it used."""
    box = frame.box
    size = figure.fit(tiling, box, look.with_context(line=0.1), pictures=pair).size
    wall = FINE_LINE if key else min(max(0.075 * size, 0.35), 1.5 if options.age else 0.8)
    look = look.with_context(pencil=True, line=min(wall / size, 0.3))
    if key:
        paper, ink, *others = look.palette.colours
        look = look.with_context(palette=Palette((paper, mix(ink, paper, _KEY_WALLS), *(others or [ink]))))
    placed = figure.fit(tiling, box, look, pictures=pair)
    # A maze that is shorter than its slot moves up, to stay with its caption. A shape stays in the middle of its page.
    if not pair and (key or options.per_page > 1 or (tiling.inside.all() and not options.book)):
        slack = placed.box.top - figure.rim_width(placed, look) - figure.arrow_room(box) - box.top
        placed = replace(placed, at=(placed.at[0], placed.at[1] - max(slack, 0)))
    if not key and look.suited_to(tiling).corridor.width * placed.size < PENCIL:
        warn(
            f"some corridors are under {PENCIL:g} mm wide, which is narrow for a pencil; "
            "use fewer cells, fewer mazes to a page, or a larger page"
        )
    items = figure.draw(placed, look, solution=key, bold=True)
    is_grey = options.book and all(grey(colour) == colour for colour in look.palette.colours)
    return [*map(in_black_ink, items)] if is_grey else items, placed.box
