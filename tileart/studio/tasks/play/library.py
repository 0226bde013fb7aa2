"""The games on offer: ready-made ones, the examples, and the configs in the studio's folder."""

from functools import cache

from tileart.config import examples
from tileart.config.reading import load_job
from tileart.config.source import MAX_MEGABYTES
from tileart.formats.svg import page_as_svg
from tileart.runtime.errors import TileartError
from tileart.runtime.files import read_text
from tileart.runtime.options import Options
from tileart.studio.tasks import files
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.folder import config_path
from tileart.studio.tasks.jobs import Draft, job_of
from tileart.studio.tasks.play.choices import MAZES, PUZZLES, SOLVABLE, Chosen, job_for, title_of
from tileart.studio.tasks.play.drawings import drawn_board, drawn_maze
from tileart.studio.tasks.play.games import first_only, game_of, games_in, solved

_SHOWN_WHOLE = ("poster", "handout")


def menu(workspace: Workspace, arguments: Options) -> Json:
    puzzles = [Chosen(size=size) for size in SOLVABLE] + [Chosen(puzzle=name) for name in PUZZLES]
    return {
        "boards": [{"size": size, "challenges": list(names)} for size, names in SOLVABLE.items()],
        "puzzles": [_offer(chosen) for chosen in puzzles],
        "mazes": [_offer(Chosen(maze=name)) for name in MAZES],
    }


def _offer(chosen: Chosen) -> Json:
    return {"title": title_of(chosen), "choice": chosen.model_dump(exclude_unset=True)}


def example_games(workspace: Workspace, arguments: Options) -> Json:
    return {"configs": _example_games()}


@cache
def _example_games() -> list[Json]:
    """Examples that use a maze only as a layer, or to show how tiles are made, would crowd out the real ones."""
    found = []
    for path in examples.examples().values():
        job = load_job(path)
        is_the_subject = job.kind == "book" or (job.kind in _SHOWN_WHOLE and not job.children)
        if any(game.kind == "puzzle" or is_the_subject for game in games_in(job)):
            found.append({"path": path.name, "text": path.read_text(encoding="utf-8")})
    return found


def folder_games(workspace: Workspace, arguments: Options) -> Json:
    """Every config in the folder, and for one that cannot be played, the `fault`."""
    found = []
    for name in files.listing(workspace, arguments)["paths"]:
        try:
            text = read_text(config_path(workspace, name), MAX_MEGABYTES)
            game_of(job_of(workspace, Draft.model_construct(text=text, path=name)))
            found.append({"path": name, "text": text})
        except TileartError as error:
            found.append({"path": name, "fault": {"cause": error.cause, "remedy": error.remedy}})
    return {"configs": found}


def thumbnail(workspace: Workspace, chosen: Chosen) -> Json:
    game = first_only(game_of(job_for(workspace, chosen)))
    tiling = solved(game)
    if game.kind == "maze":
        return {"picture": page_as_svg(drawn_maze(game, tiling).page)}
    return {"picture": page_as_svg(drawn_board(tiling, game.job.look, solved=True)[0])}
