"""Running one task and reporting on it, in the server's process or in a worker's."""

import logging
import re
import time
from collections.abc import Callable

from tileart.config import examples
from tileart.runtime.errors import TileartError
from tileart.runtime.feedback import Listener, report_to
from tileart.runtime.files import confined_to
from tileart.runtime.options import validate
from tileart.studio.tasks import GROUPS
from tileart.studio.tasks.base import Json, Workspace
from tileart.text.built_in import font_folders

_SECONDS_BETWEEN_REPORTS = 0.2
_STATUS_NAMES = {1: "file", 2: "config", 3: "impossible", 4: "gave_up"}
"""What the page calls each of the command line's exit statuses."""

SendMessage = Callable[[Json], object]


class _TaskListener(Listener):
    """Sends a task's progress on as it comes, and keeps its notes and warnings to go with the result."""

    def __init__(self, send_progress: SendMessage) -> None:
        self.messages: list[Json] = []
        self._send_progress = send_progress
        self._next_report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    def note(self, text: str) -> None:
        self._keep_once({"kind": "note", "text": text})

    def warn(self, text: str) -> None:
        self._keep_once({"kind": "warning", "text": text})

    def _keep_once(self, message: Json) -> None:
        if message not in self.messages:
            self.messages.append(message)

    def progress(self, task: str, share: float | None) -> None:
        if time.monotonic() >= self._next_report_at:
            self._next_report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            self._send_progress({"progress": {"task": task, "share": share}})


def run_task(workspace: Workspace, group: str, name: str, arguments: object, send_progress: SendMessage) -> Json:
    """Run a task on the page's arguments. Return the `result` with its notes and warnings, or the `error`."""
    task = GROUPS[group][name]
    listener = _TaskListener(send_progress)
    try:
        with report_to(listener), confined_to(workspace.root, examples.folder(), *font_folders()):
            result = task.run(workspace, validate(task.arguments, arguments))
    except TileartError as error:
        return _describe_error(error)
    except MemoryError:
        return error_message("the computer ran out of memory", "Use a smaller grid or a lower dpi.")
    except Exception:  # the page must hear something, and the terminal keeps the details
        logging.getLogger("tileart").exception("the task %s/%s failed", group, name)
        return error_message("something went wrong inside tileart", "The terminal shows the details.")
    return {"result": result, "messages": listener.messages}


def error_message(cause: str, remedy: str = "") -> Json:
    """The message that tells the page of a failure which is no fault of the config's."""
    return _describe_error(TileartError(cause, remedy))


def _describe_error(error: TileartError) -> Json:
    """An error in its parts, so that the page can point to the line and the control at fault."""
    file = error.place
    line = None
    if file_and_line := re.fullmatch(r"(.*):(\d+)", error.place):
        file = file_and_line[1]
        line = int(file_and_line[2])
    details = {
        "cause": error.cause,
        "remedy": error.remedy,
        "setting": error.setting,
        "file": file,
        "message": str(error),
        "line": line,
        "status": _STATUS_NAMES[error.exit_status],
    }
    return {"error": details}
