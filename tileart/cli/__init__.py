"""The `tileart` command.

`app.py` gathers the commands, which are in `render`, `maze`, `solve`, `catalogue` and `studio`. A command's docstring
is its help. They share `console.py` for errors and progress, `terminal.py` for drawing in text, and `batch.py` for
naming the files of several configs.
"""

import errno
import gc
import io
import os
import sys

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def main() -> None:
    """Run the command that `sys.argv` names."""
    _replace_unprintable_characters()
    _speed_up_imports()
    from tileart.cli.console import CLOSED_PIPE, discard

    try:
        _run_command()
    except OSError as error:
        if error.errno in CLOSED_PIPE:
            discard(sys.stdout)
            sys.exit(1)
        if error.errno == errno.ENOSPC:
            discard(sys.stdout)
            sys.exit("error: cannot write to standard output: the disk is full.")
        raise
    finally:
        gc.freeze()  # so that Python has nothing to collect as it exits


def _replace_unprintable_characters() -> None:
    """Have a console that cannot show a character show a stand-in, and not a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            stream.reconfigure(errors="replace")


def _speed_up_imports() -> None:
    """Starting up is most of a small job, so spare it the search for plugins, the threads and the collections.

    We use no pydantic plugins and no linear algebra, and what is imported is never garbage.
    """
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def _run_command() -> None:
    from tileart.cli.app import COMMANDS, application

    try:
        named = [word for word in sys.argv[1:] if word in COMMANDS]
        app = application(loaded=named[:1])
        gc.freeze()  # the command's modules are loaded, so no later collection has to go through them
        app(prog_name="tileart")
    finally:
        # Left until Python exits, a failure here could not be caught.
        if sys.stdout:
            sys.stdout.flush()
