"""Keeping the configs of one command from overwriting each other's files."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tileart import pipeline
from tileart.config.job import Job
from tileart.config.source import read_yaml
from tileart.formats.base import Artwork
from tileart.runtime.errors import TileartError
from tileart.runtime.feedback import Listener, report_to, warn
from tileart.runtime.options import Folder


class ConfigBatch:
    """The configs of one command, and the files that they have written so far.

    Names are compared without regard to case, as some file systems compare them.
    """

    def __init__(self, configs: Sequence[Path], overrides: Mapping[str, object], folder: Path) -> None:
        self.names = _distinct_names(configs)
        """What each config's files are called."""
        self._folder = folder
        self._written: dict[str, Path] = {}
        self._inputs = set(self.names)
        """The files that any of the configs may read, which none may overwrite."""
        if len(self.names) > 1:
            for config in self.names:
                _add_named_files([_read_quietly(config), overrides], config.parent, self._inputs)

    def save(self, job: Job, artwork: Artwork, write: Callable[[Job, Artwork, Path], list[Path]]) -> list[Path]:
        """Hand the job to `write`, under a name that no earlier config's files have."""
        name = job.name
        endings = [ending for ending, _ in pipeline.plan_files(job, artwork)]
        while any(f"{name}{ending}".casefold() in self._written for ending in endings):
            name += "-again"
        if name != job.name:
            warn(f"another config has just written a file that {job.name} would replace, so its files are named {name}")

        # An earlier config's files with a name like this one's must not be taken for its leftovers.
        similar = [path for file_name, path in self._written.items() if file_name.startswith(name.casefold())]
        protected = (*job.inputs, *self._inputs, *similar)
        written = write(replace(job, name=name, inputs=protected), artwork, self._folder)
        self._written |= {path.name.casefold(): path for path in written}
        return written


def _distinct_names(configs: Sequence[Path]) -> dict[Path, str]:
    """Each config's own name or, where two share one, its name and its folder's. A file given twice counts once."""
    by_real_path = {Path(os.path.realpath(path)): path for path in configs}
    stem_counts = Counter(path.stem.casefold() for path in by_real_path.values())
    taken = set(stem_counts)
    names: dict[Path, str] = {}
    for real_path, path in by_real_path.items():
        name = path.stem
        if stem_counts[name.casefold()] > 1:
            name = f"{name}-{real_path.parent.name}"
            while name.casefold() in taken:
                name += "-again"
            taken.add(name.casefold())
        names[path] = name
    return names


def _add_named_files(data: object, folder: Path, files: set[Path]) -> None:
    """Add to `files` each one that the data names, and those that any YAML file among them names.

    Any value counts, whatever its key, so that even a config with a fault in it keeps its inputs.
    """
    for text in set(_texts_in(data)):
        with suppress(OSError, RuntimeError, TileartError):
            path = Folder(folder).find(text)
            if not path.is_file() or path.resolve() in files:
                continue
            files.add(path.resolve())
            if path.suffix.lower() in (".yaml", ".yml"):
                _add_named_files(_read_quietly(path), path.parent, files)


def _read_quietly(path: Path) -> object:
    """A YAML file's data, or None. Any fault or warning is reported when the config's own turn comes."""
    with suppress(OSError, TileartError), report_to(Listener()):
        if path.is_file():  # a pipe can be read only once, so it is left for then
            data, _source = read_yaml(path)
            return data
    return None


def _texts_in(data: object) -> Iterator[str]:
    """Every string among the values of nested mappings and lists."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, Mapping):
        yield from _texts_in(list(data.values()))
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _texts_in(item)
