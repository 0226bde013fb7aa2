"""What the command line says on standard error: notes, errors, and a progress bar once work has run for a while."""

import errno
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, NoReturn, TextIO

import typer

from tileart.runtime.errors import TileartError
from tileart.runtime.feedback import Listener, report_to

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.7
_QUIET_SECONDS_IN_A_LOG = 2.0
"""How long work may run before any progress is shown: in a terminal, and where standard error is redirected."""
_SECONDS_BETWEEN_LINES = 5.0
_SECONDS_BETWEEN_CHECKS = 0.5
_SECONDS_A_SHARE_STAYS = 1.0
"""How far a job has come says more than the name of one of its many short steps."""
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)
"""How a write fails once the reader has gone. Windows can give the second."""


class Console(Listener):
    """Shows a job's notes, warnings and progress: as a bar in a terminal, and otherwise as a line now and then."""

    def __init__(self) -> None:
        self._said: set[str] = set()
        quiet_seconds = _QUIET_SECONDS if sys.stderr.isatty() else _QUIET_SECONDS_IN_A_LOG
        self._quiet_until = time.monotonic() + quiet_seconds
        self._bar: Progress | None = None
        self._unmeasured_task = ""
        """The task in hand, if it did not say how far it has come."""
        self._measured: tuple[str, float] | None = None
        """The last task that did say, and its share."""
        self._measured_until = 0.0
        self._lock = threading.RLock()

    def note(self, text: str) -> None:
        self.say(f"note: {text}")

    def warn(self, text: str) -> None:
        self.say(f"warning: {text}")

    def say(self, text: str) -> None:
        """Print a line, unless it has been printed already."""
        if text in self._said:
            return
        self._said.add(text)
        with self._lock:
            self.remove_bar()
            _print(text, sys.stderr)

    def progress(self, task: str, share: float | None) -> None:
        if share is None:
            self._unmeasured_task = task
        else:
            self._unmeasured_task = ""
            self._measured = (task, share)
            self._measured_until = time.monotonic() + _SECONDS_A_SHARE_STAYS
        self._show_if_due()

    @contextmanager
    def refresh_in_background(self) -> Iterator[None]:
        """Show progress from a thread too, so that a long step shows even if it reported only once, and too early."""
        is_over = threading.Event()

        def refresh() -> None:
            while not is_over.wait(_SECONDS_BETWEEN_CHECKS):
                self._show_if_due()

        thread = threading.Thread(target=refresh, daemon=True)
        thread.start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()

    def _show_if_due(self) -> None:
        with self._lock:
            now = time.monotonic()
            if now < self._quiet_until:
                return
            show = self._show_bar if sys.stderr.isatty() else self._show_line
            if self._unmeasured_task and now >= self._measured_until:
                show(self._unmeasured_task, None)
            elif self._measured:
                show(*self._measured)

    def _show_line(self, task: str, share: float | None) -> None:
        self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_LINES
        line = f"{task}…" if share is None else f"{task}… {share:.0%}"
        _print(line, sys.stderr)

    def _show_bar(self, task: str, share: float | None) -> None:
        if self._bar is None:
            from rich.console import Console as Terminal
            from rich.progress import Progress

            self._bar = Progress(console=Terminal(stderr=True), transient=True, redirect_stdout=False)
            self._bar.start()
        tasks_shown = [shown.description for shown in self._bar.tasks]
        if tasks_shown != [task]:
            for task_id in self._bar.task_ids:
                self._bar.remove_task(task_id)
            self._bar.add_task(task, total=None if share is None else 1)
        self._bar.update(self._bar.task_ids[0], completed=share)

    def remove_bar(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


@contextmanager
def reporting(watched: bool = False) -> Iterator[list[TileartError]]:
    """Show notes and progress, and end with an error's message and exit status. The list then holds the error.

    With `watched`, progress is also shown between the work's own reports.
    """
    console = Console()
    failures: list[TileartError] = []
    watcher = console.refresh_in_background() if watched else nullcontext()
    try:
        with report_to(console), watcher:
            yield failures
    except TileartError as error:
        failures.append(error)
        console.say(f"error: {error}")
        raise typer.Exit(error.exit_status) from None
    except MemoryError:
        console.say("error: the computer ran out of memory. Use a smaller grid or a lower dpi.")
        raise typer.Exit(1) from None
    finally:
        console.remove_bar()


def run_tasks(tasks: Iterable[Callable[[], Iterable[object]]]) -> NoReturn:
    """Run each task, print its results, and exit. A failure does not stop the rest, and the first sets the status."""
    status = 0
    for task in tasks:
        results = []
        try:
            with reporting(watched=True):
                results = list(task())
        except typer.Exit as failure:
            status = status or failure.exit_code
        except Exception:
            traceback.print_exc()
            print("error: this is a fault in tileart. Please report it with the config.", file=sys.stderr)
            status = status or 1
        for result in results:
            _print(result, sys.stdout)
    raise typer.Exit(status)


def _print(line: object, stream: TextIO) -> None:
    """Print a line. If the stream's reader has seen enough and gone, carry on, since the files are still wanted."""
    try:
        print(line, file=stream, flush=True)
    except OSError as error:
        if error.errno not in CLOSED_PIPE:
            raise
        discard(stream)


def discard(stream: TextIO) -> None:
    """Send the rest of the stream nowhere, with what is waiting in its buffer."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
