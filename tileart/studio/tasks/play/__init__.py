"""The Play view's tasks. The page moves tiles and traces about, and all that it knows of the rules comes from here."""

from typing import Any

from tileart.runtime.options import Options
from tileart.studio.tasks.base import Task
from tileart.studio.tasks.play import library
from tileart.studio.tasks.play.choices import Chosen
from tileart.studio.tasks.play.dealing import deal
from tileart.studio.tasks.play.games import playable as playable
from tileart.studio.tasks.play.hints import Asking, hint
from tileart.studio.tasks.play.position import Dealt, Position
from tileart.studio.tasks.play.table import review

TASKS: dict[str, Task[Any]] = {
    "menu": Task(Options, library.menu, quick=True),
    "examples": Task(Options, library.example_games),
    "folder": Task(Options, library.folder_games),
    "thumbnail": Task(Chosen, library.thumbnail),
    "deal": Task(Dealt, deal),
    "review": Task(Position, review, quick=True),
    "hint": Task(Asking, hint),
}
