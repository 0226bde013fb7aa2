"""The `tileart` command."""

import errno
import gc
import io
import os
import sys


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show a character should show a stand-in, not a traceback.
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            stream.reconfigure(errors="replace")
    # Starting up is most of a small job. We use no pydantic plugins and no linear algebra threads, and what is
    # imported is never garbage, so none of the three need be looked for.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    from tileart.cli.app import COMMANDS, application
    from tileart.cli.console import CLOSED_PIPE, discard

    try:
        try:
            run = application(COMMANDS.keys() & sys.argv[1:2] or COMMANDS)
            gc.freeze()  # the command's modules are loaded, so no later collection has to go through them
            run(prog_name="tileart")
        finally:
            # Left until Python exits, a failure here could not be caught.
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if error.errno not in (*CLOSED_PIPE, errno.ENOSPC):
            raise
        discard(sys.stdout)
        sys.exit(1 if error.errno in CLOSED_PIPE else "error: cannot write to standard output: the disk is full.")
    finally:
        gc.freeze()
