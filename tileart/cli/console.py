"""What the command line says on standard error: notes, errors, and a progress bar once work has run for a while."""

import errno
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TextIO, TypeVar

import typer

from tileart.runtime.errors import TileartError
from tileart.runtime.feedback import Listener, report_to

_QUIET_SECONDS = 0.7
_SECONDS_BETWEEN_LINES = 5.0
_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_A_SHARE_STAYS = 1.0
"""How far a job has come says more than the name of one of its many short steps."""
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)
"""How a write fails once the reader has gone. Windows can give the second."""
_Item = TypeVar("_Item")


class Console(Listener):
    def __init__(self) -> None:
        self._said: set[str] = set()
        self._next_report = time.monotonic() + (_QUIET_SECONDS if sys.stderr.isatty() else 2.0)
        self._bar: Any = None
        self._task = ""
        self._measured, self._measured_until = ("", 0.0), 0.0
        self._showing = threading.RLock()

    def note(self, text: str) -> None:
        self.say(f"note: {text}")

    def warn(self, text: str) -> None:
        self.say(f"warning: {text}")

    def say(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            with self._showing:
                self.clear()
                _print(text, sys.stderr)

    def progress(self, task: str, share: float | None) -> None:
        self._task = task if share is None else ""
        if share is not None:
            self._measured, self._measured_until = (task, share), time.monotonic() + _SECONDS_A_SHARE_STAYS
        self._show_if_due()

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Inside, a long step shows even if it reported only once, and too early to be shown then."""

        def watch() -> None:
            while not is_over.wait(_SECONDS_BETWEEN_LOOKS):
                self._show_if_due()

        is_over, watcher = threading.Event(), threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            is_over.set()
            watcher.join()

    def _show_if_due(self) -> None:
        with self._showing:
            if (now := time.monotonic()) < self._next_report:
                return
            if self._task and now >= self._measured_until:
                self._show(self._task, None)
            elif self._measured_until:
                self._show(*self._measured)

    def _show(self, task: str, share: float | None) -> None:
        if not sys.stderr.isatty():
            self._next_report = time.monotonic() + _SECONDS_BETWEEN_LINES
            _print(f"{task}… {'' if share is None else f'{share:.0%}'}".rstrip(), sys.stderr)
            return
        if not self._bar:
            from rich.console import Console as Terminal
            from rich.progress import Progress

            self._bar = Progress(console=Terminal(stderr=True), transient=True, redirect_stdout=False)
            self._bar.start()
        if [shown.description for shown in self._bar.tasks] != [task]:
            for number in self._bar.task_ids:
                self._bar.remove_task(number)
            self._bar.add_task(task, total=None if share is None else 1)
        self._bar.update(self._bar.task_ids[0], completed=share)

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


@contextmanager
def reporting(watched: bool = False) -> Iterator[list[TileartError]]:
    """Show notes and progress, and end with an error's message and exit status. The list then holds the error."""
    console, failures = Console(), list[TileartError]()
    try:
        with report_to(console), console.watched() if watched else nullcontext():
            yield failures
    except TileartError as error:
        failures.append(error)
        console.say(f"error: {error}")
        raise typer.Exit(error.exit_status) from None
    except MemoryError:
        console.say("error: the computer ran out of memory. Use a smaller grid or a lower dpi.")
        raise typer.Exit(1) from None
    finally:
        console.clear()


def for_each(items: Iterable[_Item], work: Callable[[_Item], Iterable[object]]) -> None:
    """Do the work and print its results. One failure does not stop the rest, and the first sets the exit status."""
    status = 0
    for item in items:
        try:
            with reporting(watched=True):
                results = list(work(item))
        except typer.Exit as failure:
            status, results = status or failure.exit_code, []
        except Exception:
            traceback.print_exc()
            print("error: this is a fault in tileart. Please report it with the config.", file=sys.stderr)
            status, results = status or 1, []
        for result in results:
            _print(result, sys.stdout)
    raise typer.Exit(status)


def _print(line: object, stream: TextIO) -> None:
    """If the reader has seen enough and gone, the files are still wanted."""
    try:
        print(line, file=stream, flush=True)
    except OSError as error:
        if error.errno not in CLOSED_PIPE:
            raise
        discard(stream)


def discard(stream: TextIO) -> None:
    """Send the rest of the stream nowhere, with what is waiting in its buffer."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
