"""All that the page needs to begin a game, or to take one up again."""

from contextlib import suppress
from dataclasses import replace

from tileart.config.job import Job
from tileart.formats.svg import page_as_svg
from tileart.runtime.errors import ConfigError
from tileart.runtime.randomness import Rng
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.play.choices import draft_for, job_for, title_of
from tileart.studio.tasks.play.drawings import drawn_maze
from tileart.studio.tasks.play.games import Game, game_of, games_in, solved
from tileart.studio.tasks.play.passages import passages
from tileart.studio.tasks.play.position import (
    Dealt,
    as_laid,
    pins_in,
    require_unchanged,
    rules_of,
    stamp_of,
    with_pieces,
)
from tileart.studio.tasks.play.table import table


def deal(workspace: Workspace, dealt: Dealt) -> Json:
    """`kit` is the config that prints this very game."""
    job = job_for(workspace, dealt)
    game = game_of(job, dealt.number)
    about = {"kind": game.kind, "title": title_of(dealt), "games": len(games_in(job)), "kit": _kit(dealt, job)}
    return about | (_maze if game.kind == "maze" else _puzzle)(game, dealt)


def _kit(dealt: Dealt, job: Job) -> Json:
    # Design imports this package, to know what can be played.
    from tileart.studio.tasks.design.editing import edited

    draft = draft_for(dealt)
    # A config that is written so that its seed cannot be changed still opens, as it is.
    with suppress(ConfigError):
        draft = draft.model_copy(update={"text": edited(draft.text, ("seed",), str(job.seed))})
    return draft.model_dump()


def _puzzle(game: Game, dealt: Dealt) -> Json:
    """The pieces are the kit's. The given ones come last, and the page keeps them out of the tray."""
    rules = rules_of(game)
    require_unchanged(dealt, rules.stamp)
    # Only a new game needs a solution, to know its pieces. The 8-segment boards take every tile, and can be solved.
    if dealt.pieces or dealt.is_segments:
        puzzle, given, plan = with_pieces(rules, dealt.pieces), [], []
    else:
        tiling = solved(game)
        shown = tiling.puzzle.given if tiling.puzzle else frozenset()
        fixed, loose = pins_in(tiling, sorted(shown)), pins_in(tiling, [c for c in rules.cells if c not in shown])
        if not loose:
            raise ConfigError("every tile of this puzzle is pinned, so there is nothing to lay", "Remove some pins.")
        puzzle = replace(rules, pieces=(*sorted(pin.tile for pin in loose), *(pin.tile for pin in fixed)))
        given = as_laid(puzzle, fixed)
        plan = as_laid(puzzle, loose, tuple(given))
    rng, tileset = Rng(~game.job.seed), puzzle.tileset
    return table(puzzle, game.job.look) | {
        "stamp": rules.stamp,
        "pieces": puzzle.pieces,
        "given": given,
        "plan": plan,
        "tray": rng.order(len(puzzle.pieces)).tolist(),
        "turns": [rng.below(tileset.sides) if tileset.may_turn(tile) else 0 for tile in puzzle.pieces],
    }


def _maze(game: Game, dealt: Dealt) -> Json:
    """`cell` and `corridor` are widths in the picture's own units."""
    tiling = solved(game)
    assert tiling.maze
    stamp = stamp_of(tiling.path_sides.tolist(), tiling.maze.start.cell, tiling.maze.finish.cell)
    require_unchanged(dealt, stamp)
    drawing = drawn_maze(game, tiling)
    corridor, size = drawing.look.corridor, drawing.figure.size
    return passages(tiling, drawing.figure, corridor.bend) | {
        "stamp": stamp,
        "picture": page_as_svg(drawing.page),
        "width": drawing.page.width,
        "height": drawing.page.height,
        "cell": size * tiling.geometry.shapes[-1].passage,
        "corridor": size * corridor.width,
    }
