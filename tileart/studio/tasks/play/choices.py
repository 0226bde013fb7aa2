"""What the player has chosen, as a config. The ready-made games are configs too, so all take the same route."""

from typing import NamedTuple

from pydantic import Field

from tileart.config.job import Job
from tileart.model.tiling import Challenge
from tileart.runtime.options import Options, pick
from tileart.studio.tasks.base import Workspace
from tileart.studio.tasks.jobs import Draft, job_of, seeded_job

SEGMENT_SETS = {6: "segment36", 8: "segment64"}
_ON_BOTH: tuple[tuple[Challenge, ...], ...] = ((), ("diagonal",), ("x",), ("diamond",), ("diagonal", "diamond"))
_WITH_BORDER: tuple[tuple[Challenge, ...], ...] = tuple((*lines, "border") for lines in _ON_BOTH)
SOLVABLE = {
    size: {" and ".join(lines) or "none": lines for lines in sorted(offered, key=len)}
    for size, offered in ((6, _ON_BOTH), (8, _ON_BOTH + _WITH_BORDER))
}
"""Every mix of challenges that has a solution, by the side of the 8-segment board and by name."""


class Ready(NamedTuple):
    title: str
    settings: str
    """For a maze, the generator's section comes last, so that a difficulty can follow."""


_FOURTEEN_HEXAGONS = "".join(f"    {row}\n" for row in (".##.", "###.", "####", "###.", ".##."))
PUZZLES = {
    "sixteen": Ready("Sixteen pipes", "tileset: wang16\nstyle: pipes\ngrid:\n  border: closed\n"),
    "macmahon-squares": Ready("MacMahon’s squares", "tileset: macmahon-squares\n"),
    "macmahon-triangles": Ready("MacMahon’s triangles", "tileset: macmahon-triangles\n"),
    "hexagons": Ready("Fourteen hexagons", f"tileset: hex14\ngrid:\n  mask: |\n{_FOURTEEN_HEXAGONS}"),
}
_WALLS = "style: walls\ngrid:\n  lattice: {}\ngenerator:\n  method: maze\n"
MAZES = {
    "square": Ready("Square maze", _WALLS.format("square")),
    "hex": Ready("Hexagon maze", _WALLS.format("hex")),
    "triangle": Ready("Triangle maze", _WALLS.format("triangle")),
    "round": Ready("Round maze", _WALLS.format("round")),
    "weave": Ready("Weave maze", _WALLS.format("square") + "  weave: true\n"),
    "penrose": Ready("Penrose maze", _WALLS.format("penrose")),
    "spectre": Ready("Spectre maze", _WALLS.format("spectre")),
}


class Chosen(Options):
    """A `config`, or else a ready-made `maze` or `puzzle`, or else the 8-segment puzzle of this `size`."""

    config: Draft | None = None
    number: int = Field(0, ge=0, le=100_000)
    """Which of a config's games, where it has several."""
    own_seed: bool = False
    """Whether a config's own seed, if it has one, comes before `seed`."""
    maze: str | None = Field(None, max_length=100)
    difficulty: int = Field(4, ge=1, le=10)
    puzzle: str | None = Field(None, max_length=100)
    size: int = 6
    challenge: str = Field("none", max_length=100)
    seed: int = Field(0, ge=0, lt=2**31)

    @property
    def is_segments(self) -> bool:
        return self.config is None and self.maze is None and self.puzzle is None


def draft_for(chosen: Chosen) -> Draft:
    if chosen.config:
        return chosen.config
    if chosen.maze is not None:
        name = pick(chosen.maze, MAZES, "maze")
        text = f"{MAZES[name].settings}  difficulty: {chosen.difficulty}\npage:\n  size: [210mm, 210mm]\n"
        return Draft(text=f"seed: {chosen.seed}\n{text}", path=f"{name}-maze-{chosen.seed}.yaml")
    if chosen.puzzle is not None:
        name = pick(chosen.puzzle, PUZZLES, "puzzle")
        return _kit(name, "A puzzle", PUZZLES[name].settings, (), chosen.seed)
    size = int(pick(chosen.size, map(str, SOLVABLE), "board size"))
    lines = SOLVABLE[size][pick(chosen.challenge, SOLVABLE[size], "challenge")]
    return _kit(f"{size}x{size}", f"The {size} × {size} puzzle", f"tileset: {SEGMENT_SETS[size]}\n", lines, chosen.seed)


def _kit(name: str, subject: str, settings: str, lines: tuple[Challenge, ...], seed: int) -> Draft:
    challenge = f"  challenge: [{', '.join(lines)}]\n" if lines else ""
    text = (
        f"# {subject} to print and cut out: the board, the tiles and a solution.\n"
        f"seed: {seed}\n{settings}generator:\n  method: puzzle\n{challenge}product:\n  kind: handout\n"
    )
    return Draft(text=text, path=f"puzzle-kit-{name}-{seed}.yaml")


def title_of(chosen: Chosen) -> str:
    if chosen.config:
        return chosen.config.path
    if chosen.maze is not None:
        return MAZES[pick(chosen.maze, MAZES, "maze")].title
    if chosen.puzzle is not None:
        return PUZZLES[pick(chosen.puzzle, PUZZLES, "puzzle")].title
    return f"Eight segments, {chosen.size} × {chosen.size}"


def job_for(workspace: Workspace, chosen: Chosen) -> Job:
    return (seeded_job if chosen.own_seed else job_of)(workspace, draft_for(chosen), chosen.seed)
