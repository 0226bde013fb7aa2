"""Saving a job's files so that no other file is lost.

Each output folder has a record of who wrote each file, and of its digest. A job simply replaces its own unchanged
files. Two other kinds of file are moved to `earlier/`:

- *Obstacles* have a name that the job is about to write, but are someone else's or have been changed.
- *Leftovers* are the job's own, in a format that it is writing again, but are no part of this run.

The record can be missing, damaged or out of date. At worst, a file is then moved that could have been replaced.
"""

import hashlib
import json
import os
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tileart.runtime.errors import FileError, TileartError
from tileart.runtime.feedback import note
from tileart.runtime.files import (
    Writer,
    explain_write_errors,
    file_identities,
    move_into_place,
    read_bytes,
    rehearse_all,
    stage_files,
)
from tileart.runtime.locks import folder_lock
from tileart.runtime.signals import defer_signals

RECORD = ".tileart-record"
EARLIER = "earlier"
_RECORD_VERSION = 1
_MOST_RECORD_MEGABYTES = 64
_MOST_NAMES_IN_A_NOTE = 6


class Output(NamedTuple):
    """A file to be written."""

    name: str
    format: str
    """The format that asked for it. A Tiled map's sprite sheet is a PNG file, but belongs to `tmx`."""
    write: Writer


class _RecordEntry(NamedTuple):
    """What the record knows of one file."""

    owner: str
    format: str
    sha256: str


class _Survey(NamedTuple):
    """What a job finds in the folder."""

    record: dict[str, _RecordEntry]
    """The entries that will still hold once the job is saved, by file name."""
    obstacles: list[Path]
    leftovers: list[Path]


def owner_id(folder: Path, config: Path | None, job_name: str) -> str:
    """The id by which the folder's record knows a job: a hash of its name and of the path to its config, if any.

    The path is relative, so that a project can be moved. It is hashed, since the folder may be handed to others.
    """
    config_path = ""
    if config:
        config_path = os.path.realpath(config)
        with suppress(ValueError):  # on Windows, there is no relative path from one drive to another
            config_path = Path(os.path.relpath(config_path, os.path.realpath(folder))).as_posix()
    return hashlib.sha256(json.dumps([config_path, job_name]).encode()).hexdigest()[:16]


def save_outputs(folder: Path, outputs: Sequence[Output], owner: str, keep: Sequence[Path]) -> list[Path]:
    """Write the outputs, move aside what they displace and update the record, all or nothing.

    Files in `keep` are neither replaced nor moved.
    """
    if not outputs:
        return []
    # The folder is looked at only once the slow drawing is over, so that an edit made meanwhile is noticed.
    with stage_files(_writers(folder, outputs), keep) as staged, folder_lock(folder):
        survey = _survey(folder, outputs, owner, keep)
        record = dict(survey.record)
        for output in outputs:
            path = folder / output.name
            with explain_write_errors(path):
                record[output.name] = _RecordEntry(owner, output.format, _sha256(staged[path]))
        set_aside = _places_in_earlier(folder, [*survey.obstacles, *survey.leftovers])
        with stage_files([(folder / RECORD, _record_writer(record))]) as staged_record, defer_signals():
            move_into_place(staged | staged_record, set_aside)
            _note_moves("moved", survey, set_aside)
    return list(staged)


def rehearse_outputs(folder: Path, outputs: Sequence[Output], owner: str, keep: Sequence[Path]) -> list[Path]:
    """Meet the refusals of `save_outputs` and say what it would move, but change nothing."""
    paths = rehearse_all(_writers(folder, outputs), keep)
    if outputs and folder.is_dir():
        survey = _survey(folder, outputs, owner, keep)
        set_aside = _places_in_earlier(folder, [*survey.obstacles, *survey.leftovers])
        _note_moves("rendering would move", survey, set_aside)
    return paths


def _writers(folder: Path, outputs: Sequence[Output]) -> list[tuple[Path, Writer]]:
    return [(folder / output.name, output.write) for output in outputs]


def _survey(folder: Path, outputs: Sequence[Output], owner: str, keep: Sequence[Path]) -> _Survey:
    """Sort the folder's files into those to move aside and those to keep on record."""
    obstacles: list[Path] = []
    record = _read_record(folder)
    if record is None:
        obstacles.append(folder / RECORD)
        record = {}
    owners_names = {_fold_name(name): name for name, entry in record.items() if entry.owner == owner}

    for output in outputs:
        path = folder / output.name
        entry = record.pop(output.name, None)
        # Where the disk ignores case, this file may be on record under another spelling.
        other_spelling = owners_names.get(_fold_name(output.name))
        if other_spelling in record and file_identities([folder / other_spelling]) == file_identities([path]):
            entry = record.pop(other_spelling)
        is_replaceable = entry is not None and entry.owner == owner and _is_unchanged(path, entry)
        if os.path.lexists(path) and not is_replaceable:
            obstacles.append(path)

    leftovers: list[Path] = []
    formats = {output.format for output in outputs}
    inputs = file_identities(keep)
    for name, entry in sorted(record.items()):
        if entry.owner == owner and entry.format in formats:
            path = folder / name
            if _is_plain_file(path) and not file_identities([path]) & inputs:
                leftovers.append(path)
                del record[name]
    return _Survey(record, obstacles, leftovers)


def _read_record(folder: Path) -> dict[str, _RecordEntry] | None:
    """The entries whose files are still in the folder, or None if what has the record's name cannot be read as one."""
    path = folder / RECORD
    if not os.path.lexists(path):
        return {}
    if not _is_plain_file(path):
        return None
    try:
        stored = json.loads(read_bytes(path, _MOST_RECORD_MEGABYTES))["files"]
        record = {}
        for name, entry in stored.items():
            record[name] = _RecordEntry(str(entry["owner"]), str(entry["format"]), str(entry["sha256"]))
        # Only names that the folder itself lists are believed, so no entry can lead out of it.
        present = {_fold_name(name) for name in os.listdir(folder)}  # noqa: PTH208
    except (TileartError, OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return {name: entry for name, entry in record.items() if _fold_name(name) in present}


def _record_writer(record: Mapping[str, _RecordEntry]) -> Writer:
    files = {name: entry._asdict() for name, entry in sorted(record.items())}
    text = json.dumps({"format": "tileart-record", "version": _RECORD_VERSION, "files": files})
    return lambda file: file.write(f"{text}\n".encode())


def _fold_name(name: str) -> str:
    """A file's name, less the differences of case and of accents' storage that some disks ignore."""
    return unicodedata.normalize("NFC", name).casefold()


def _is_plain_file(path: Path) -> bool:
    """Whether this is a file and no link. We write no links, so a link is the user's, whatever it leads to."""
    return not path.is_symlink() and path.is_file()


def _is_unchanged(path: Path, entry: _RecordEntry) -> bool:
    try:
        return _is_plain_file(path) and _sha256(path) == entry.sha256
    except OSError:
        return False


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _places_in_earlier(folder: Path, paths: Sequence[Path]) -> dict[Path, Path]:
    """A free place in `earlier/` for each file: under its own name, or else as `name (2).png` and so on."""
    earlier = folder / EARLIER
    if paths and os.path.lexists(earlier) and (earlier.is_symlink() or not earlier.is_dir()):
        cause = f"cannot move {paths[0]} out of the way: {earlier} is a file or a link, and not a folder"
        raise FileError(cause, "Rename it, or write to another folder.")
    places: dict[Path, Path] = {}
    promised: set[str] = set()
    for path in paths:
        for number in count(1):
            name = path.name if number == 1 else f"{path.stem} ({number}){path.suffix}"
            if _fold_name(name) not in promised and not os.path.lexists(earlier / name):
                break
        places[path] = earlier / name
        promised.add(_fold_name(name))
    return places


def _note_moves(verb: str, survey: _Survey, set_aside: Mapping[Path, Path]) -> None:
    """Tell the user which files go to `earlier/`, and why."""
    for paths, why in (
        (survey.obstacles, "in the way, and edited or not on record as this config's"),
        (survey.leftovers, "left from an earlier run, and no part of this one"),
    ):
        if paths:
            names = [_describe_move(path, set_aside[path]) for path in paths[:_MOST_NAMES_IN_A_NOTE]]
            more = f" and {len(paths) - len(names)} more" if len(paths) > len(names) else ""
            note(f"{verb} {', '.join(names)}{more} to {set_aside[paths[0]].parent}{os.sep}: {why}")


def _describe_move(path: Path, place: Path) -> str:
    return path.name if place.name == path.name else f"{path.name} as '{place.name}'"
