"""The games on the menu, each as part of a config.

A kept game is dealt again from its name and its seed, so what a name and a seed give must not change.
"""

from string import Template
from typing import NamedTuple


class ReadyPuzzle(NamedTuple):
    """An edge puzzle on the menu."""

    title: str
    settings: str


class ReadyMaze(NamedTuple):
    """A kind of maze on the menu."""

    title: str
    settings: str
    """Part of a config, with `$difficulty` in it, and `$subject` if the maze has subjects."""
    subjects: tuple[str, ...] = ("",)
    """What the maze may be about, such as a shape or a word. The seed picks one."""

    def settings_for(self, seed: int, difficulty: int) -> str:
        """The settings of one maze of this kind."""
        subject = self.subjects[seed % len(self.subjects)]
        return Template(self.settings).substitute(subject=subject, difficulty=difficulty)


_FOURTEEN_HEXAGONS = """\
tileset: hex14
grid:
  mask: |
    .##.
    ###.
    ####
    ###.
    .##.
"""
PUZZLES = {
    "sixteen": ReadyPuzzle("Sixteen pipes", "tileset: wang16\nstyle: pipes\ngrid:\n  border: closed\n"),
    "macmahon-squares": ReadyPuzzle("MacMahon’s squares", "tileset: macmahon-squares\n"),
    "macmahon-triangles": ReadyPuzzle("MacMahon’s triangles", "tileset: macmahon-triangles\n"),
    "hexagons": ReadyPuzzle("Fourteen hexagons", _FOURTEEN_HEXAGONS),
}


def _on_lattice(lattice: str, weave: bool = False) -> str:
    """The settings of a maze of walls on a square page."""
    lines = ["style: walls", "grid:", f"  lattice: {lattice}", "generator:", "  method: maze"]
    if weave:
        lines.append("  weave: true")
    lines += ["  difficulty: $difficulty", "page:", "  size: [210mm, 210mm]"]
    return "\n".join(lines) + "\n"


def _in_silhouette(mask: str) -> str:
    """The settings of a handout whose maze has this shape."""
    return f"grid:\n  mask: {mask}\nproduct:\n  kind: handout\n  difficulty: $difficulty\n"


def _with_lesson(kind: str) -> str:
    """The settings of a handout whose maze holds this kind of lesson."""
    return f"product:\n  kind: handout\n  difficulty: $difficulty\n  lesson:\n    {kind}: $subject\n"


_ANIMALS = ("cat", "owl", "dog", "rabbit", "elephant", "duck", "fish", "whale", "turtle", "snail", "dinosaur")
_SHORT_WORDS = ("FUN", "HI", "JOY", "SUN", "SEA", "ZOO", "WOW")
_SPELLINGS = ("[because]", "[friend]", "[people]", "[school]", "[island]", "[answer]", "[castle]", "[enough]")
_TABLES = ("3", "4", "5", "6", "7", "8", "9")
_SEQUENCES = ("[1, 3, 5, ...]", "[2, 4, 6, ...]", "[5, 10, 15, ...]", "[1, 4, 7, ...]", "[10, 20, 30, ...]")
_QUIZZES = (
    "[[7 + 5, 12], [9 + 6, 15], [8 + 9, 17], [6 + 7, 13]]",
    "[[3 × 4, 12], [5 × 6, 30], [4 × 7, 28], [6 × 3, 18]]",
    "[[15 - 7, 8], [12 - 9, 3], [20 - 6, 14], [13 - 8, 5]]",
    "[[6 × 7, 42], [8 × 8, 64], [9 × 6, 54], [7 × 8, 56]]",
)

LESSONS = {
    "spelling": ReadyMaze("Spelling maze", _with_lesson("spell"), _SPELLINGS),
    "multiples": ReadyMaze("Times table maze", _with_lesson("multiples"), _TABLES),
    "sequence": ReadyMaze("Counting maze", _with_lesson("sequence"), _SEQUENCES),
    "quiz": ReadyMaze("Quiz maze", _with_lesson("quiz"), _QUIZZES),
}
MAZES = {
    "square": ReadyMaze("Square maze", _on_lattice("square")),
    "hex": ReadyMaze("Hexagon maze", _on_lattice("hex")),
    "triangle": ReadyMaze("Triangle maze", _on_lattice("triangle")),
    "round": ReadyMaze("Round maze", _on_lattice("round")),
    "weave": ReadyMaze("Weave maze", _on_lattice("square", weave=True)),
    "animal": ReadyMaze("Animal maze", _in_silhouette("$subject"), _ANIMALS),
    "word": ReadyMaze("Word maze", _in_silhouette("{text: $subject}"), _SHORT_WORDS),
    "octagon": ReadyMaze("Octagon maze", _on_lattice("4.8.8")),
    "kagome": ReadyMaze("Kagome maze", _on_lattice("3.6.3.6")),
    "dodecagon": ReadyMaze("Dodecagon maze", _on_lattice("4.6.12")),
    "cairo": ReadyMaze("Cairo maze", _on_lattice("cairo")),
    "girih": ReadyMaze("Girih maze", _on_lattice("girih")),
    "penrose": ReadyMaze("Penrose maze", _on_lattice("penrose")),
    "spectre": ReadyMaze("Spectre maze", _on_lattice("spectre")),
    **LESSONS,
}
