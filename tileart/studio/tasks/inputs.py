"""The pictures, fonts and other files that configs name: listing them, taking them in, and noticing their changes."""

import os
import re
import unicodedata
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import Base64Bytes, Field

from tileart.runtime.errors import ConfigError
from tileart.runtime.files import read_bytes, write_all
from tileart.runtime.options import Options
from tileart.runtime.tables import SPREADSHEET_ENDINGS
from tileart.studio.guard import MAX_FILE_MEGABYTES
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.folder import config_path, find_files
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
_AWKWARD_IN_A_NAME = re.compile(r"""[\x00-\x1f\ud800-\udfff<>:"|?*#,~]""")
"""The characters that some file system refuses, or that have a meaning of their own in a config."""
_LONGEST_STEM = 60


class ForConfig(Options):
    """A request about the files of one config."""

    path: str = Field(max_length=500)
    """The config that will name the files."""


class Upload(ForConfig):
    """A file that the user has dropped on the page, or chosen."""

    name: str = Field(max_length=255)
    data: Base64Bytes


class WatchList(Options):
    """The files that a preview depends on."""

    paths: tuple[Annotated[str, Field(max_length=4096)], ...] = Field(max_length=4096)


def list_inputs(workspace: Workspace, request: ForConfig) -> Json:
    """The folder's files, each as the config would name it, with the nearest first."""
    config_folder = config_path(workspace, request.path).parent
    names = [Path(os.path.relpath(path, config_folder)).as_posix() for path in find_files(workspace, _ANY_ENDING)]
    names.sort(key=lambda name: (name.count("/"), name.casefold()))
    return {"names": names[:_MOST_LISTED]}


def add_input(workspace: Workspace, upload: Upload) -> Json:
    """Save a file beside the config, and give its name. It replaces no other file, and is not saved twice."""
    given = PurePosixPath(unicodedata.normalize("NFC", upload.name).replace("\\", "/"))
    if given.suffix.lower() not in _ANY_ENDING:
        raise ConfigError(f"tileart cannot use {given.name}", f"Give one of: {' '.join(_ANY_ENDING)}")
    if len(upload.data) > MAX_FILE_MEGABYTES * 2**20:
        cause = f"{given.name} is larger than the limit of {MAX_FILE_MEGABYTES} MB"
        raise ConfigError(cause, "Check that it is the right file.")

    stem = _safe_stem(given.stem)
    config_folder = config_path(workspace, upload.path).parent
    path = config_folder / f"{stem}{given.suffix}"
    number = 1
    while os.path.lexists(path):
        if _holds_exactly(path, upload.data):
            return {"name": path.name}
        number += 1
        path = config_folder / f"{stem}-{number}{given.suffix}"
    write_all([(path, lambda file: file.write(upload.data))])
    return {"name": path.name}


def _safe_stem(stem: str) -> str:
    stem = _AWKWARD_IN_A_NAME.sub("_", stem)
    stem = stem[:_LONGEST_STEM].strip(". ")
    return stem or "file"


def _holds_exactly(path: Path, data: bytes) -> bool:
    """Whether a path is a plain file with these contents."""
    if not path.is_file() or path.is_symlink() or path.stat().st_size != len(data):
        return False
    return read_bytes(path, MAX_FILE_MEGABYTES) == data


def times_of_change(workspace: Workspace, watch_list: WatchList) -> Json:
    """When each file was last changed, in milliseconds, or None if it is missing or not in the folder."""
    return {"times": {name: _time_of_change(workspace, name) for name in watch_list.paths}}


def _time_of_change(workspace: Workspace, name: str) -> float | None:
    try:
        path = (workspace.root / name).resolve()
        if not path.is_relative_to(workspace.root):
            return None
        status = path.stat()
    except (OSError, ValueError, RuntimeError):
        return None
    # A file that is moved into place keeps its old time of modification.
    nanoseconds = max(status.st_mtime_ns, status.st_ctime_ns)
    return nanoseconds / 1e6
