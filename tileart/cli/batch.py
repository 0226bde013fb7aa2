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


class Batch:
    def __init__(self, configs: Sequence[Path], overrides: Mapping[str, object], folder: Path) -> None:
        self.names = _distinct_names(configs)
        self._folder = folder
        self._written: dict[str, Path] = {}
        self._inputs = set(self.names)
        for config in self.names if len(self.names) > 1 else ():
            _add_files_named([_contents(config), overrides], config.parent, self._inputs)

    def save(self, job: Job, artwork: Artwork, save: Callable[[Job, Artwork, Path], list[Path]]) -> list[Path]:
        """Hand the job to `save`, under a name that no earlier config's files have."""
        name = job.name
        endings = [ending for ending, _ in pipeline.plan_files(job, artwork)]
        while any(f"{name}{ending}".casefold() in self._written for ending in endings):
            name += "-again"
        if name != job.name:
            warn(f"another config has just written a file that {job.name} would replace, so its files are named {name}")
        near = (path for known, path in self._written.items() if known.startswith(name.casefold()))
        written = save(replace(job, name=name, inputs=(*job.inputs, *self._inputs, *near)), artwork, self._folder)
        self._written |= {path.name.casefold(): path for path in written}
        return written


def _distinct_names(configs: Sequence[Path]) -> dict[Path, str]:
    """Each config's own name or, where two share one, its name and its folder's."""
    unique = {Path(os.path.realpath(path)): path for path in configs}
    uses = Counter(path.stem.casefold() for path in unique.values())
    names: dict[Path, str] = {}
    for real, path in unique.items():
        name = path.stem
        if uses[name.casefold()] > 1:
            name = f"{name}-{real.parent.name}"
            while name.casefold() in uses or name.casefold() in map(str.casefold, names.values()):
                name += "-again"
        names[path] = name
    return names


def _add_files_named(data: object, folder: Path, found: set[Path]) -> None:
    """Any value that names a file counts, so that even a config with a fault in it keeps its inputs."""
    for value in set(_texts(data)):
        with suppress(OSError, RuntimeError, TileartError):
            if (path := Folder(folder).find(value)).is_file() and (real := path.resolve()) not in found:
                found.add(real)
                if path.suffix.lower() in (".yaml", ".yml"):
                    _add_files_named(_contents(path), path.parent, found)


def _contents(path: Path) -> object:
    """A fault is reported when the config's own turn comes. A pipe can be read only once, so it is left for then."""
    with suppress(OSError, TileartError), report_to(Listener()):
        return read_yaml(path)[0] if path.is_file() else None
    return None


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, Mapping | list | tuple):
        for value in data.values() if isinstance(data, Mapping) else data:
            yield from _texts(value)
