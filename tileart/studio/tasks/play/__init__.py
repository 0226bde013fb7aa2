"""The Play view's tasks. The page moves tiles and traces about, and all that it knows of the rules comes from here.

A *game* is one edge puzzle or one maze. The player picks it from the `library`, and the choice becomes a config
(`choices`), whose job holds one or more `games`. To *deal* a game is to send the page all that it needs to show it
(`dealing`). A maze needs nothing more, since the page walks its `passages` by itself. A puzzle's `position` comes back
after every move, to be reviewed or to get `hints`. The server remembers no game: each request says it all again.
"""

from typing import Any

from tileart.runtime.options import Options
from tileart.studio.tasks.base import Task
from tileart.studio.tasks.play import library
from tileart.studio.tasks.play.choices import Deal, GameChoice
from tileart.studio.tasks.play.dealing import deal_game
from tileart.studio.tasks.play.hints import HintRequest, hint
from tileart.studio.tasks.play.position import Position
from tileart.studio.tasks.play.puzzle_view import review

TASKS: dict[str, Task[Any]] = {
    "menu": Task(Options, library.menu, quick=True),
    "examples": Task(Options, library.example_games),
    "folder": Task(Options, library.folder_games),
    "thumbnail": Task(GameChoice, library.thumbnail),
    "deal": Task(Deal, deal_game),
    "review": Task(Position, review, quick=True),
    "hint": Task(HintRequest, hint),
}
