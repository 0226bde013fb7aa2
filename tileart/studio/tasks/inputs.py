"""The pictures, fonts and other files that configs name: listing them, taking them in, and noticing their changes."""

import os
import re
import unicodedata
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import Base64Bytes, Field

from tileart.runtime.errors import ConfigError
from tileart.runtime.files import read_bytes, write_all
from tileart.runtime.options import Options
from tileart.runtime.tables import SPREADSHEET_ENDINGS
from tileart.studio.guard import MAX_FILE_MEGABYTES
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.folder import config_path, walked
from tileart.tilesets.options import IMAGE_ENDINGS

ENDINGS = {
    "picture": (*IMAGE_ENDINGS, ".svg"),
    "font": (".ttf", ".otf", ".ttc", ".otc"),
    "names": (".csv", ".tsv", ".txt", *SPREADSHEET_ENDINGS),
    "profile": (".icc", ".icm"),
    "layout": (".json",),
    "tileset": (".yaml", ".yml", ".tsx", ".tsj", *IMAGE_ENDINGS),
}
"""The kinds of file, as a setting's schema names them under `files`."""
_ANY_ENDING = tuple(dict.fromkeys(ending for endings in ENDINGS.values() for ending in endings))
_MOST_LISTED = 2000


class Beside(Options):
    path: str = Field(max_length=500)
    """The config that will name the files."""


class Arrival(Beside):
    name: str = Field(max_length=255)
    data: Base64Bytes


class Watched(Options):
    paths: tuple[Annotated[str, Field(max_length=4096)], ...] = Field(max_length=4096)


def offered(workspace: Workspace, asked: Beside) -> Json:
    """The folder's files, each as the config would name it."""
    home = config_path(workspace, asked.path).parent
    names = [Path(os.path.relpath(path, home)).as_posix() for path in walked(workspace, _ANY_ENDING)]
    return {"names": sorted(names, key=lambda name: (name.count("/"), name.casefold()))[:_MOST_LISTED]}


def add(workspace: Workspace, asked: Arrival) -> Json:
    """Copy a file to beside the config, under a name that no other file has."""
    given = PurePosixPath(unicodedata.normalize("NFC", asked.name).replace("\\", "/"))
    if given.suffix.lower() not in _ANY_ENDING:
        raise ConfigError(f"tileart cannot use {given.name}", f"Give one of: {' '.join(_ANY_ENDING)}")
    if len(asked.data) > MAX_FILE_MEGABYTES * 2**20:
        cause = f"{given.name} is larger than the limit of {MAX_FILE_MEGABYTES} MB"
        raise ConfigError(cause, "Check that it is the right file.")
    stem = re.sub(r"""[\x00-\x1f\ud800-\udfff<>:"|?*#,~]""", "_", given.stem)[:60].strip(". ") or "file"
    home = config_path(workspace, asked.path).parent
    for number in count(1):
        path = home / (f"{stem}{given.suffix}" if number == 1 else f"{stem}-{number}{given.suffix}")
        if not os.path.lexists(path):
            write_all([(path, lambda file: file.write(asked.data))])
            break
        is_alike = path.is_file() and not path.is_symlink() and path.stat().st_size == len(asked.data)
        if is_alike and read_bytes(path, MAX_FILE_MEGABYTES) == asked.data:
            break
    return {"name": path.name}


def changes(workspace: Workspace, asked: Watched) -> Json:
    """When each file was last changed, in milliseconds, or None if it is missing or not in the folder."""
    return {"times": {name: _changed_at(workspace, name) for name in asked.paths}}


def _changed_at(workspace: Workspace, name: str) -> float | None:
    try:
        path = (workspace.root / name).resolve()
        status = path.stat() if path.is_relative_to(workspace.root) else None
    except (OSError, ValueError, RuntimeError):
        return None
    # A file that is moved into place keeps its old time of modification.
    return status and max(status.st_mtime_ns, status.st_ctime_ns) / 1e6
