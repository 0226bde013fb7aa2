"""`tileart studio`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tileart.cli.console import reporting


def studio(
    config: Annotated[Path | None, typer.Argument(help="A config in this folder or below it.", readable=False)] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Design, draw and play in your browser. It reads and writes only in this folder."""
    import threading
    import webbrowser

    from tileart.studio.server import serve
    from tileart.studio.tasks import files, folder
    from tileart.studio.tasks.base import Workspace

    def announce(address: str) -> None:
        print(address, flush=True)
        print("The studio is running. Press Ctrl-C to stop it.", file=sys.stderr)
        if browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with reporting(), suppress(KeyboardInterrupt):
        workspace = Workspace(Path.cwd().resolve())
        if config:
            name = folder.config_path(workspace, str(config)).relative_to(workspace.root).as_posix()
            files.read(workspace, files.Named(path=name))
            workspace = Workspace(workspace.root, name)
        serve(workspace, port, announce)
