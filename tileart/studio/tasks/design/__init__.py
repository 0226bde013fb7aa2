"""The Design view's tasks.

The config's text is all that the page holds of a design, and every task is given it. `describing` says what the
controls should show, `changes` turns a control's new value into new text, `trying` pictures or refuses a choice before
it is made, and `rendering` makes the preview and the downloads.
"""

from typing import Any

from tileart.runtime.options import Options
from tileart.studio.tasks.base import Task
from tileart.studio.tasks.design import changes, describing, rendering, trying
from tileart.studio.tasks.jobs import Draft

TASKS: dict[str, Task[Any]] = {
    "catalogue": Task(Options, describing.catalogue, quick=True),
    "settings": Task(Draft, describing.written_settings, quick=True),
    "survey": Task(Draft, describing.survey),
    "inputs": Task(Draft, describing.input_files),
    "change": Task(changes.Change, changes.change_setting, quick=True),
    "tile": Task(changes.TileChange, changes.change_tile, quick=True),
    "try": Task(trying.Trial, trying.try_choice),
    "refusals": Task(trying.MenuTrial, trying.find_refusals),
    "preview": Task(rendering.PreviewRequest, rendering.preview),
    "thumbnail": Task(rendering.ThumbnailRequest, rendering.thumbnail),
    "download": Task(rendering.DownloadRequest, rendering.download),
}
