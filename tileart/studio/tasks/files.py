"""Listing, opening and saving the configs in the studio's folder."""

import hashlib
import os
from pathlib import Path
from typing import Any

from pydantic import Field

from tileart.config import examples
from tileart.config.source import MAX_MEGABYTES
from tileart.runtime.files import read_bytes, read_text, write_all
from tileart.runtime.options import Options
from tileart.studio.tasks import inputs
from tileart.studio.tasks.base import Json, Task, Workspace
from tileart.studio.tasks.folder import CONFIG_ENDINGS, config_path, walked


class Named(Options):
    path: str = Field(max_length=500)


class Saving(Named):
    text: str
    stamp: str | None = None
    """The stamp that the file had when it was opened, or None if it is meant to be new."""


def _stamp(path: Path) -> str | None:
    return hashlib.sha256(read_bytes(path, MAX_MEGABYTES)).hexdigest()[:16] if os.path.isfile(path) else None  # noqa: PTH113


def listing(workspace: Workspace, arguments: Options) -> Json:
    paths = [path.relative_to(workspace.root).as_posix() for path in walked(workspace, CONFIG_ENDINGS)]
    return {"folder": str(workspace.root), "config": workspace.config, "paths": paths}


def read(workspace: Workspace, arguments: Named) -> Json:
    """The stamp changes whenever the file's contents do."""
    path = config_path(workspace, arguments.path)
    return {"stamp": _stamp(path), "text": read_text(path, MAX_MEGABYTES)}


def save(workspace: Workspace, arguments: Saving) -> Json:
    path = config_path(workspace, arguments.path)
    if (stamp := _stamp(path)) not in (None, arguments.stamp):
        return {"saved": False, "stamp": stamp}
    newline = "\r\n" if stamp and b"\r\n" in read_bytes(path, MAX_MEGABYTES) else "\n"
    files = {path: arguments.text.replace("\r\n", "\n").replace("\n", newline).encode(errors="replace")}
    # An example's pictures and tiles come along, so that the saved config works from the command line.
    for name, source in examples.assets_named(arguments.text).items():
        if not os.path.lexists(copy := path.parent / name) and copy.resolve().is_relative_to(workspace.root):
            files[copy] = source.read_bytes()
    write_all((name, lambda file, data=data: file.write(data)) for name, data in files.items())
    return {"saved": True, "stamp": _stamp(path)}


TASKS: dict[str, Task[Any]] = {
    "list": Task(Options, listing, quick=True),
    "read": Task(Named, read, quick=True),
    "save": Task(Saving, save, quick=True),
    "offered": Task(inputs.Beside, inputs.offered, quick=True),
    "add": Task(inputs.Arrival, inputs.add, quick=True),
    "changes": Task(inputs.Watched, inputs.changes, quick=True),
}
