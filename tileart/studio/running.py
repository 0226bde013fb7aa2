"""Running one task and reporting on it, in whichever process it finds itself."""

import logging
import re
import time
from collections.abc import Callable

from tileart.config import examples
from tileart.drawing.fonts import REGULAR
from tileart.runtime.errors import TileartError
from tileart.runtime.feedback import Listener, report_to
from tileart.runtime.files import confined_to
from tileart.runtime.options import validate
from tileart.studio.tasks import GROUPS
from tileart.studio.tasks.base import Json, Workspace

_SECONDS_BETWEEN_REPORTS = 0.2
_STATUS = {1: "file", 2: "config", 3: "impossible", 4: "gave_up"}


class _Relay(Listener):
    def __init__(self, report: Callable[[Json], object]) -> None:
        self.messages: list[Json] = []
        self._report, self._next = report, time.monotonic() + _SECONDS_BETWEEN_REPORTS

    def note(self, text: str) -> None:
        self._keep({"kind": "note", "text": text})

    def warn(self, text: str) -> None:
        self._keep({"kind": "warning", "text": text})

    def _keep(self, message: Json) -> None:
        if message not in self.messages:
            self.messages.append(message)

    def progress(self, task: str, share: float | None) -> None:
        if time.monotonic() >= self._next:
            self._next = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            self._report({"progress": {"task": task, "share": share}})


def failure(cause: str, remedy: str = "") -> Json:
    return described(TileartError(cause, remedy))


def described(error: TileartError) -> Json:
    file, line = match.groups() if (match := re.fullmatch(r"(.*):(\d+)", error.place)) else (error.place, None)
    details = {"cause": error.cause, "remedy": error.remedy, "setting": error.setting, "file": file}
    return {
        "error": details | {"message": str(error), "line": line and int(line), "status": _STATUS[error.exit_status]}
    }


def run_task(workspace: Workspace, group: str, name: str, arguments: object, report: Callable[[Json], object]) -> Json:
    """The result with its notes and warnings, or the error."""
    task = GROUPS[group][name]
    try:
        with report_to(relay := _Relay(report)), confined_to(workspace.root, examples.folder(), REGULAR.file.parent):
            return {"result": task.run(workspace, validate(task.arguments, arguments)), "messages": relay.messages}
    except TileartError as error:
        return described(error)
    except MemoryError:
        return failure("the computer ran out of memory", "Use a smaller grid or a lower dpi.")
    except Exception:  # the page must hear something, and the terminal keeps the details
        logging.getLogger("tileart").exception("the task %s/%s failed", group, name)
        return failure("something went wrong inside tileart", "The terminal shows the details.")
