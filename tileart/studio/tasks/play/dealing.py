"""Dealing: all that the page needs to begin a game, or to take one up again."""

from dataclasses import replace

from tileart.config.job import Job
from tileart.formats.svg import page_as_svg
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError
from tileart.runtime.randomness import Rng
from tileart.studio.tasks.base import Json, Workspace, stamp_of
from tileart.studio.tasks.editing.settings import with_setting
from tileart.studio.tasks.jobs import Draft
from tileart.studio.tasks.play.choices import Deal, draft_for, job_for, require_unchanged, title_of
from tileart.studio.tasks.play.drawings import draw_maze
from tileart.studio.tasks.play.games import Game, game_of, games_in, generate_layout
from tileart.studio.tasks.play.passages import describe_passages
from tileart.studio.tasks.play.puzzle import LaidPiece, Puzzle, as_laid, empty_puzzle, pins_in, with_pieces
from tileart.studio.tasks.play.puzzle_view import describe_puzzle


def deal_game(workspace: Workspace, deal: Deal) -> Json:
    """Deal a maze or a puzzle. `games` counts its config's games, and `kit` is the config that prints this very one."""
    job = job_for(workspace, deal)
    game = game_of(job, deal.number)
    about = {
        "kind": game.kind,
        "title": title_of(deal),
        "games": len(games_in(job)),
        "kit": _with_seed_of(job, draft_for(deal)).model_dump(),
    }
    if game.kind == "maze":
        return about | _deal_maze(game, deal)
    return about | _deal_puzzle(game, deal)


def _with_seed_of(job: Job, draft: Draft) -> Draft:
    """The draft with the job's seed written into it."""
    try:
        text = with_setting(draft.text, ("seed",), str(job.seed))
    except ConfigError:
        return draft  # a config that is written so that its seed cannot be changed still opens, as it is
    return draft.model_copy(update={"text": text})


def _deal_puzzle(game: Game, deal: Deal) -> Json:
    """The puzzle, with the order of its pieces in the `tray`, their `turns` there, and any solution as the `plan`."""
    puzzle = empty_puzzle(game)
    stamp = puzzle.stamp
    require_unchanged(deal, stamp)
    given: list[LaidPiece] = []
    plan: list[LaidPiece] = []
    # Only a new game needs a solution, to know its pieces. The 8-segment boards take every tile, and can be solved.
    if deal.pieces or deal.is_eight_segments:
        puzzle = with_pieces(puzzle, deal.pieces)
    else:
        puzzle, given, plan = _deal_from_solution(puzzle, generate_layout(game))

    rng = Rng(~game.job.seed)  # not the numbers that laid the solution
    tileset = puzzle.tileset
    tray = rng.order(len(puzzle.pieces)).tolist()
    turns = [rng.below(tileset.sides) if tileset.may_turn(tile) else 0 for tile in puzzle.pieces]
    state = {"stamp": stamp, "pieces": puzzle.pieces, "given": given, "plan": plan, "tray": tray, "turns": turns}
    return describe_puzzle(puzzle, game.job.look) | state


def _deal_from_solution(puzzle: Puzzle, solution: Tiling) -> tuple[Puzzle, list[LaidPiece], list[LaidPiece]]:
    """The puzzle with the pieces of its printed kit, where the given ones lie, and where the others belong.

    The given pieces are numbered last, and the page keeps them out of the tray.
    """
    given_cells = solution.puzzle.given if solution.puzzle else frozenset()
    given_pins = pins_in(solution, sorted(given_cells))
    loose_pins = pins_in(solution, [cell for cell in puzzle.cells if cell not in given_cells])
    if not loose_pins:
        raise ConfigError("every tile of this puzzle is pinned, so there is nothing to lay", "Remove some pins.")
    loose_tiles = sorted(pin.tile for pin in loose_pins)
    given_tiles = [pin.tile for pin in given_pins]
    puzzle = replace(puzzle, pieces=(*loose_tiles, *given_tiles))
    given = as_laid(puzzle, given_pins)
    return puzzle, given, as_laid(puzzle, loose_pins, taken=given)


def _deal_maze(game: Game, deal: Deal) -> Json:
    """The maze's passages and its picture. `cell` and `corridor` are widths in the picture's own units."""
    tiling = generate_layout(game)
    stamp = _maze_stamp(tiling)
    require_unchanged(deal, stamp)
    page, figure, look = draw_maze(game, tiling)
    assert tiling.maze
    return describe_passages(tiling, figure, look.corridor) | {
        "stamp": stamp,
        "picture": page_as_svg(page),
        "width": page.width,
        "height": page.height,
        "cell": figure.size * tiling.geometry.shapes[-1].passage,
        "corridor": figure.size * look.corridor.width,
        "has_signs": bool(tiling.maze.signs),
        "has_rule": tiling.maze.has_rule,
    }


def _maze_stamp(tiling: Tiling) -> str:
    """The stamp of a maze's paths, ends and signs. Kept games hold it, so the way it is made must not change."""
    assert tiling.maze
    facts = tiling.path_sides.tolist(), tiling.maze.start.cell, tiling.maze.finish.cell
    signs = repr(tiling.maze.signs) if tiling.maze.signs else ""
    return stamp_of((repr(facts) + signs).encode())
