"""The games on offer: ready-made ones, the examples, and the configs in the studio's folder."""

from functools import cache

from tileart.config import examples
from tileart.config.job import Job
from tileart.config.reading import load_job
from tileart.config.source import MAX_MEGABYTES
from tileart.formats.svg import page_as_svg
from tileart.runtime.errors import TileartError
from tileart.runtime.files import read_text
from tileart.runtime.options import Options
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.folder import config_names, config_path
from tileart.studio.tasks.jobs import Draft, job_of
from tileart.studio.tasks.play.choices import SOLVABLE, GameChoice, job_for, title_of
from tileart.studio.tasks.play.drawings import draw_board, draw_maze
from tileart.studio.tasks.play.games import first_of_series, game_of, games_in, generate_layout
from tileart.studio.tasks.play.ready_games import LESSONS, MAZES, PUZZLES


def menu(workspace: Workspace, request: Options) -> Json:
    """The ready-made games. `boards` has the challenges that each 8-segment board can take."""
    segment_puzzles = [GameChoice(size=size) for size in SOLVABLE]
    other_puzzles = [GameChoice(puzzle=name) for name in PUZZLES]
    return {
        "boards": [{"size": size, "challenges": list(mixes)} for size, mixes in SOLVABLE.items()],
        "puzzles": [_menu_entry(choice) for choice in segment_puzzles + other_puzzles],
        "mazes": [_menu_entry(GameChoice(maze=name)) for name in MAZES if name not in LESSONS],
        "lessons": [_menu_entry(GameChoice(maze=name)) for name in LESSONS],
    }


def _menu_entry(choice: GameChoice) -> Json:
    return {"title": title_of(choice), "choice": choice.model_dump(exclude_unset=True)}


def example_games(workspace: Workspace, request: Options) -> Json:
    """The examples that are worth playing."""
    return {"configs": _example_configs()}


@cache
def _example_configs() -> list[Json]:
    return [
        {"path": path.name, "text": path.read_text(encoding="utf-8")}
        for path in examples.examples().values()
        if _is_about_a_game(load_job(path))
    ]


def _is_about_a_game(job: Job) -> bool:
    """Whether a job has a puzzle, or has a maze as its subject.

    Examples that use a maze only as a layer, or to show how tiles are made, would crowd out the real ones.
    """
    shows_whole_mazes = job.kind in ("book", "board") or (job.kind in ("poster", "handout") and not job.children)
    return any(game.kind == "puzzle" or shows_whole_mazes for game in games_in(job))


def folder_games(workspace: Workspace, request: Options) -> Json:
    """Every config in the folder, with its `text`, or with the `fault` that keeps it from being played."""
    configs: list[Json] = []
    for name in config_names(workspace):
        try:
            text = read_text(config_path(workspace, name), MAX_MEGABYTES)
            draft = Draft.model_construct(text=text, path=name)  # the limits on what the page may send do not apply
            game_of(job_of(workspace, draft))
        except TileartError as error:
            configs.append({"path": name, "fault": {"cause": error.cause, "remedy": error.remedy}})
        else:
            configs.append({"path": name, "text": text})
    return {"configs": configs}


def thumbnail(workspace: Workspace, choice: GameChoice) -> Json:
    """A picture for the menu: the first maze, or the puzzle as it is when solved."""
    game = first_of_series(game_of(job_for(workspace, choice)))
    tiling = generate_layout(game)
    if game.kind == "maze":
        page = draw_maze(game, tiling).page
    else:
        page = draw_board(tiling, game.job.look, with_tiles=True).page
    return {"picture": page_as_svg(page)}
