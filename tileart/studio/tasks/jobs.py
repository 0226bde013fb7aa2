"""From the text in the page's editor to a job, as the command line would make it from that text saved."""

import os

from pydantic import Field

from tileart.config import examples
from tileart.config.job import Job
from tileart.config.reading import job_from
from tileart.config.source import parse_yaml
from tileart.runtime.options import Folder, Options
from tileart.studio.tasks.base import Workspace
from tileart.studio.tasks.files import config_path


class Draft(Options):
    text: str = Field(max_length=2**20)
    path: str = Field("untitled.yaml", max_length=500)
    """Where it is, or will be, saved."""


def job_of(workspace: Workspace, draft: Draft, seed: int | None = None) -> Job:
    path = config_path(workspace, draft.path)
    data, source = parse_yaml(draft.text.replace("\r\n", "\n"), path.name)
    # Until an example is saved, the files that it names are still among the examples.
    unsaved = any(not os.path.lexists(path.parent / name) for name in examples.assets_named(draft.text))
    return job_from(data, source, path.stem, Folder(examples.folder() if unsaved else path.parent), seed, {})
