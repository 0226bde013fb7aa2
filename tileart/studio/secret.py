"""The secret in the studio's address, which keeps out other users of the computer.

It is the first part of the path, so a tab or a bookmark holds it. A cookie would not do, since browsers send cookies to
every port, and so to other users' servers.
"""

import html
import os
import re
import secrets
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from tileart.runtime.feedback import warn
from tileart.runtime.locks import folder_lock

_SECRET_BYTES = 16
_SECRET = re.compile(rb"[0-9a-f]{%d}" % (2 * _SECRET_BYTES))


def users_secret() -> str:
    """This user's secret. It is made once and kept, so that a tab carries on after a restart."""
    path = platformdirs.user_state_path("tileart", appauthor=False) / "studio-secret"
    secret = secrets.token_hex(_SECRET_BYTES)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with folder_lock(path.parent):
            if kept_secret := _read_private(path):
                return kept_secret
            _write_private(path, secret)
            if _read_private(path):
                return secret
            path.unlink()  # this disk cannot keep a file private
    warn(f"cannot keep a private file at {path}, so the studio's address will change when it is started again")
    return secret


def _read_private(path: Path) -> str | None:
    """The secret in this file, unless it is missing or damaged, or another user could know it."""
    if not path.is_file():
        return None
    status = path.stat()
    # On Windows, the folder's own permissions keep others out.
    if sys.platform != "win32":
        is_anothers = status.st_uid != os.getuid()
        is_open_to_others = status.st_mode & (stat.S_IRWXG | stat.S_IRWXO)
        if is_anothers or is_open_to_others:
            return None
    secret = path.read_bytes().strip()
    return secret.decode() if _SECRET.fullmatch(secret) else None


def _write_private(path: Path, text: str) -> None:
    """Make a new file that no other user can read at any moment."""
    path.unlink(missing_ok=True)
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode=0o600)
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(text)


@contextmanager
def forwarding_page(address: str) -> Iterator[Path]:
    """A private file that sends a browser on to the address, for as long as the block lasts.

    The browser is started with this file, since every user can read a program's arguments.
    """
    # A browser from a snap, as on Ubuntu, sees neither the temporary folder nor hidden ones at home.
    home = Path.home()
    parent = home if (home / "snap").is_dir() else None
    link = html.escape(address)
    with tempfile.TemporaryDirectory(prefix="tileart-studio-", dir=parent) as folder:
        page = Path(folder, "open.html")
        _write_private(
            page,
            f'<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="0; url={link}">'
            f'<title>tileart studio</title><a href="{link}">Open the studio</a>',
        )
        yield page
