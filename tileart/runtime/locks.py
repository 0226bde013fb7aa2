"""Taking turns at a folder with other runs of tileart."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Wait until no other run holds the folder, and hold it for the block.

    The system ends the lock with the process, and no lock file stays among the user's files, as a library's would.
    Some network disks have no locks. The block then runs without one.
    """
    with ExitStack() as held:
        with suppress(OSError):
            if sys.platform == "win32":
                import msvcrt

                # Windows cannot lock a folder. It deletes this file once it is closed.
                handle = os.open(folder / ".tileart-lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
                held.callback(os.close, handle)
                msvcrt.locking(handle, msvcrt.LK_LOCK, 1)
            else:
                import fcntl

                handle = os.open(folder, os.O_RDONLY)
                held.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield
