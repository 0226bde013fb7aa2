"""The commands, gathered under one name."""

from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

COMMANDS = {
    "render": "render",
    "maze": "maze",
    "solve": "solve",
    "tilesets": "catalogue",
    "new": "catalogue",
    "check": "render",
    "schema": "catalogue",
    "studio": "studio",
}
"""The module that holds each command."""


def application(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    """The `tileart` program. Loading a command takes time, so a run asks only for the one that it needs."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for name in commands:
        module = import_module(f"tileart.cli.{COMMANDS[name]}")
        app.command()(getattr(module, name))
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
