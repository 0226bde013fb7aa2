"""The commands, gathered under one name."""

from collections.abc import Container
from importlib import import_module
from typing import Annotated, NamedTuple

import typer


class _Command(NamedTuple):
    module: str
    summary: str


COMMANDS = {
    "render": _Command("render", "Make the files that each config describes."),
    "maze": _Command("maze", "Make a maze handout, ready to print, with no config."),
    "solve": _Command("solve", "Solve a puzzle in the terminal, or count its solutions."),
    "tilesets": _Command("catalogue", "List the tilesets, or show one."),
    "new": _Command("catalogue", "Write a config to start from, or list the examples."),
    "check": _Command("render", "Try each config or tileset file, and write nothing."),
    "schema": _Command("catalogue", "Print the JSON Schema of a config, for editors."),
    "studio": _Command("studio", "Design, draw and play in your browser."),
}


def application(loaded: Container[str] = COMMANDS) -> typer.Typer:
    """The `tileart` program. Loading a command takes time, so those that a run does not need are only listed."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for name, (module, summary) in COMMANDS.items():
        function = getattr(import_module(f"tileart.cli.{module}"), name) if name in loaded else lambda: None
        app.command(name, short_help=summary)(function)
    app.callback()(_tileart)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tileart {version('tileart')}")
        raise typer.Exit


def _tileart(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Generative tile art, mazes and tile sheets, true to size and ready to print."""
