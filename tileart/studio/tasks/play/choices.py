"""What the player has chosen, as a config. The ready-made games are configs too, so all take the same route."""

from typing import Annotated

from pydantic import Field

from tileart.config.job import Job
from tileart.model.tiling import Challenge
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Options, pick
from tileart.solvers.edge_puzzle.board import MOST_CELLS
from tileart.studio.tasks.base import Workspace
from tileart.studio.tasks.jobs import Draft, job_of, job_with_spare_seed
from tileart.studio.tasks.play.ready_games import MAZES, PUZZLES

_Challenges = tuple[Challenge, ...]


def _by_name(mixes: list[_Challenges]) -> dict[str, _Challenges]:
    """Mixes of challenges under the names that the menu shows, with the simplest first."""
    return {" and ".join(mix) or "none": mix for mix in sorted(mixes, key=len)}


_SEGMENT_SETS = {6: "segment36", 8: "segment64"}
"""The 8-segment puzzle's tileset, by the side of its board."""
_WITHOUT_BORDER: list[_Challenges] = [(), ("diagonal",), ("x",), ("diamond",), ("diagonal", "diamond")]
_WITH_BORDER: list[_Challenges] = [(*mix, "border") for mix in _WITHOUT_BORDER]
SOLVABLE = {6: _by_name(_WITHOUT_BORDER), 8: _by_name(_WITHOUT_BORDER + _WITH_BORDER)}
"""Every mix of challenges that has a solution, by the side of the 8-segment board and by name."""


class GameChoice(Options):
    """The game to play: a `config`, or else a ready-made `maze` or `puzzle`, or else the 8-segment puzzle."""

    config: Draft | None = None
    number: int = Field(0, ge=0, le=100_000)
    """Which of a config's games, where it has several."""
    own_seed: bool = False
    """Whether a config's own seed, if it has one, comes before `seed`."""
    maze: str | None = Field(None, max_length=100)
    difficulty: int = Field(4, ge=1, le=10)
    puzzle: str | None = Field(None, max_length=100)
    size: int = 6
    """The side of the 8-segment puzzle's board."""
    challenge: str = Field("none", max_length=100)
    """The name of its mix of challenges."""
    seed: int = Field(0, ge=0, lt=2**31)

    @property
    def is_eight_segments(self) -> bool:
        """Whether it is the 8-segment puzzle."""
        return self.config is None and self.maze is None and self.puzzle is None


class Deal(GameChoice):
    """A choice of game and, once it has begun, what the first deal said of it."""

    pieces: tuple[Annotated[int, Field(ge=0)], ...] = Field((), max_length=MOST_CELLS)
    """Each piece's place in the tileset. With none, there is one of every tile."""
    stamp: str | None = Field(None, max_length=100)
    """The game's stamp, to notice a change in the files that the config names."""


def damaged_game(cause: str) -> ConfigError:
    """The error for a kept game that cannot go on."""
    return ConfigError(cause, "Start a new game.")


def require_unchanged(deal: Deal, stamp: str) -> None:
    """Refuse to go on with a game that began with another stamp."""
    if deal.stamp not in (None, stamp):
        raise damaged_game("a file that this game's config names has changed since the game began")


def draft_for(choice: GameChoice) -> Draft:
    """The config of the chosen game."""
    if choice.config:
        return choice.config
    if choice.maze is not None:
        name = pick(choice.maze, MAZES, "maze")
        return _maze_draft(name, choice.difficulty, choice.seed)
    if choice.puzzle is not None:
        name = pick(choice.puzzle, PUZZLES, "puzzle")
        return _kit_draft(name, "A puzzle", PUZZLES[name].settings, (), choice.seed)
    size = int(pick(choice.size, map(str, SOLVABLE), "board size"))
    mix = pick(choice.challenge, SOLVABLE[size], "challenge")
    settings = f"tileset: {_SEGMENT_SETS[size]}\n"
    return _kit_draft(f"{size}x{size}", f"The {size} × {size} puzzle", settings, SOLVABLE[size][mix], choice.seed)


def _maze_draft(name: str, difficulty: int, seed: int) -> Draft:
    text = f"seed: {seed}\n"
    text += MAZES[name].settings_for(seed, difficulty)
    return Draft(text=text, path=f"{name}-maze-{seed}.yaml")


def _kit_draft(name: str, subject: str, settings: str, challenges: _Challenges, seed: int) -> Draft:
    text = f"# {subject} to print and cut out: the board, the tiles and a solution.\n"
    text += f"seed: {seed}\n"
    text += settings
    text += "generator:\n  method: puzzle\n"
    if challenges:
        text += f"  challenge: [{', '.join(challenges)}]\n"
    text += "product:\n  kind: handout\n"
    return Draft(text=text, path=f"puzzle-kit-{name}-{seed}.yaml")


def title_of(choice: GameChoice) -> str:
    """What the page calls the chosen game."""
    if choice.config:
        return choice.config.path
    if choice.maze is not None:
        return MAZES[pick(choice.maze, MAZES, "maze")].title
    if choice.puzzle is not None:
        return PUZZLES[pick(choice.puzzle, PUZZLES, "puzzle")].title
    return f"Eight segments, {choice.size} × {choice.size}"


def job_for(workspace: Workspace, choice: GameChoice) -> Job:
    """The job of the chosen game's config."""
    draft = draft_for(choice)
    if choice.own_seed:
        return job_with_spare_seed(workspace, draft, choice.seed)
    return job_of(workspace, draft, choice.seed)
