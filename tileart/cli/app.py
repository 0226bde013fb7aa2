"""The commands, gathered under one name."""

from typing import Annotated

import typer

from tileart.cli import catalogue, maze, render, solve, studio

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for _command in (
    render.render,
    maze.maze,
    solve.solve,
    catalogue.tilesets,
    catalogue.new,
    render.check,
    catalogue.schema,
    studio.studio,
):
    app.command()(_command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tileart {version('tileart')}")
        raise typer.Exit


@app.callback()
def _tileart(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Generative tile art, mazes and tile sheets, true to size and ready to print."""
