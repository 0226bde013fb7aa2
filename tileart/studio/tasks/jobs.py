"""From the text in the page's editor to a job, as the command line would make it from that text saved."""

import os
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from tileart.config import examples
from tileart.config.job import Job
from tileart.config.reading import job_from
from tileart.config.source import parse_yaml
from tileart.runtime.errors import TileartError
from tileart.runtime.options import Folder, Options, normalise_name
from tileart.studio.tasks.base import Workspace
from tileart.studio.tasks.folder import config_path


class Draft(Options):
    """A config as it is in the page's editor, saved or not."""

    text: str = Field(max_length=2**20)
    path: str = Field("untitled.yaml", max_length=500)
    """Where it is, or will be, saved."""


class _FolderWithExamples(Folder):
    """A config's folder, which falls back on the examples' files. Until an example is saved, its files are there."""

    def find(self, name: object) -> Path:
        file_name = str(name).strip()
        example_file = examples.assets_named(str(name)).get(file_name)
        if example_file and not os.path.lexists(self.path / file_name):
            return super().find(example_file)
        return super().find(name)


def job_of(workspace: Workspace, draft: Draft, seed: int | None = None, named: list[Path] | None = None) -> Job:
    """The draft's job. A `seed` overrides its own. The files that it names are added to `named`, even if it fails."""
    path = config_path(workspace, draft.path)
    data, source = parse_yaml(draft.text.replace("\r\n", "\n"), path.name)
    folder = _FolderWithExamples(path.parent, [] if named is None else named)
    return job_from(data, source, path.stem, folder, seed, {})


def job_with_spare_seed(workspace: Workspace, draft: Draft, spare_seed: int) -> Job:
    """The draft's job, with its own seed if it names one, and otherwise with the spare one."""
    data, _ = parse_yaml(draft.text, config_path(workspace, draft.path).name)
    has_seed = isinstance(data, dict) and any(normalise_name(key) == "seed" and data[key] is not None for key in data)
    return job_of(workspace, draft, None if has_seed else spare_seed)


def files_named(workspace: Workspace, draft: Draft) -> list[Path]:
    """The files that the draft names, and those that they name, as far as it can be read."""
    named: list[Path] = []
    with suppress(TileartError):
        job_of(workspace, draft, named=named)
    return list(dict.fromkeys(named))


def written_children(job: Job) -> list[Job]:
    """The child jobs that are written out in the config: chapters and layers, but not a contact sheet's thumbnails."""
    return [child for child in job.children if child.source is not job.source]
