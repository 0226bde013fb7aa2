"""The Design view's tasks."""

from typing import Any

from tileart.runtime.options import Options
from tileart.studio.tasks.base import Task
from tileart.studio.tasks.design import changes, describing, rendering, trying
from tileart.studio.tasks.jobs import Draft

TASKS: dict[str, Task[Any]] = {
    "catalogue": Task(Options, describing.catalogue, quick=True),
    "settings": Task(Draft, describing.settings, quick=True),
    "survey": Task(Draft, describing.survey),
    "inputs": Task(Draft, describing.inputs),
    "change": Task(changes.Change, changes.change, quick=True),
    "tile": Task(changes.TileChange, changes.change_tile, quick=True),
    "try": Task(trying.Trial, trying.tried),
    "preview": Task(rendering.Viewing, rendering.preview),
    "thumbnail": Task(rendering.Example, rendering.thumbnail),
    "download": Task(rendering.Wanted, rendering.download),
}
