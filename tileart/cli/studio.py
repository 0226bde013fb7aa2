"""`tileart studio`."""

import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from tileart.cli.console import reporting
from tileart.runtime.feedback import warn
from tileart.runtime.signals import tidy_exit


def studio(
    config: Annotated[Path | None, typer.Argument(help="A config in this folder or below it.", readable=False)] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Design, draw and play in your browser. It reads and writes only in this folder."""
    from tileart.studio.server import serve
    from tileart.studio.tasks import files, folder
    from tileart.studio.tasks.base import Workspace

    def announce(address: str) -> None:
        print(address, flush=True)
        print(
            "The studio is running at this address, which is for you alone. Press Ctrl-C to stop it.", file=sys.stderr
        )
        if browser:
            _open_in_browser(address, until_stopped)

    with reporting(), suppress(KeyboardInterrupt), tidy_exit(), ExitStack() as until_stopped:
        workspace = Workspace(Path.cwd().resolve())
        if config:
            name = folder.config_path(workspace, str(config)).relative_to(workspace.root).as_posix()
            files.read_config(workspace, files.ReadRequest(path=name))  # so that an unreadable file is refused here
            workspace = Workspace(workspace.root, name)
        serve(workspace, port, announce)


def _open_in_browser(address: str, until_stopped: ExitStack) -> None:
    """Open the studio by way of a private page, since other users could read its address in a command line."""
    import threading
    import webbrowser

    from tileart.studio.secret import forwarding_page

    try:
        page = until_stopped.enter_context(forwarding_page(address))
    except OSError as error:
        warn(f"cannot open a browser ({error.strerror}), so open the address yourself")
        return
    threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
