"""Listing, opening and saving the configs in the studio's folder.

A file's *stamp* is a hash of its contents. The page gets it on opening the file and sends it back on saving, so that
it never writes over a change that another editor has made meanwhile.
"""

import os
from pathlib import Path
from typing import Any

from pydantic import Field

from tileart.config import examples
from tileart.config.source import MAX_MEGABYTES
from tileart.runtime.files import Writer, read_bytes, read_text, write_all
from tileart.runtime.options import Options
from tileart.studio.tasks import inputs
from tileart.studio.tasks.base import Json, Task, Workspace, stamp_of
from tileart.studio.tasks.folder import config_names, config_path


class ReadRequest(Options):
    """The config to open."""

    path: str = Field(max_length=500)


class SaveRequest(ReadRequest):
    """A config, and its new text."""

    text: str
    stamp: str | None = None
    """The stamp that the file had when it was opened, or None if it is meant to be new."""


def list_configs(workspace: Workspace, request: Options) -> Json:
    """The studio's `folder`, the `config` to open first, and the `paths` of them all."""
    return {"folder": str(workspace.root), "config": workspace.config, "paths": config_names(workspace)}


def read_config(workspace: Workspace, request: ReadRequest) -> Json:
    """A config's stamp and its text."""
    path = config_path(workspace, request.path)
    return {"stamp": _stamp_of_file(path), "text": read_text(path, MAX_MEGABYTES)}


def save_config(workspace: Workspace, request: SaveRequest) -> Json:
    """Save a config, unless the file has changed since it was opened. Either way, give the stamp that it now has."""
    path = config_path(workspace, request.path)
    stamp = _stamp_of_file(path)
    if stamp is not None and stamp != request.stamp:
        return {"saved": False, "stamp": stamp}

    text = request.text.replace("\r\n", "\n")
    has_windows_newlines = stamp is not None and b"\r\n" in read_bytes(path, MAX_MEGABYTES)
    if has_windows_newlines:
        text = text.replace("\n", "\r\n")
    files = {path: text.encode(errors="replace")}
    # An example's pictures and tiles come along, so that the saved config works from the command line.
    for name, source in examples.assets_named(request.text).items():
        copy = path.parent / name
        if not os.path.lexists(copy) and copy.resolve().is_relative_to(workspace.root):
            files[copy] = source.read_bytes()
    write_all((target, _writer_of(data)) for target, data in files.items())
    return {"saved": True, "stamp": _stamp_of_file(path)}


def _writer_of(data: bytes) -> Writer:
    return lambda file: file.write(data)


def _stamp_of_file(path: Path) -> str | None:
    """A file's stamp, or None if there is no such file."""
    if not os.path.isfile(path):  # noqa: PTH113 (`Path.is_file` raises if the name is too long)
        return None
    return stamp_of(read_bytes(path, MAX_MEGABYTES))


TASKS: dict[str, Task[Any]] = {
    "list": Task(Options, list_configs, quick=True),
    "read": Task(ReadRequest, read_config, quick=True),
    "save": Task(SaveRequest, save_config, quick=True),
    "offered": Task(inputs.ForConfig, inputs.list_inputs, quick=True),
    "add": Task(inputs.Upload, inputs.add_input, quick=True),
    "changes": Task(inputs.WatchList, inputs.times_of_change, quick=True),
}
