"""Notes, progress and time limits: how long work talks to whoever started it."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from tileart.runtime.errors import ConfigError, GaveUp, Setting


class Listener:
    """Sends notes to the `tileart` logger and drops progress. The command line has its own."""

    def note(self, text: str) -> None:
        logging.getLogger("tileart").info(text)

    def warn(self, text: str) -> None:
        logging.getLogger("tileart").warning(text)

    def progress(self, task: str, share: float | None) -> None:
        """`share` runs from 0 to 1, or is None when the end is not known."""


_LOGGING = Listener()
_listener: ContextVar[Listener] = ContextVar("listener")
_place_of: ContextVar[Callable[[Setting], str]] = ContextVar("place_of")


@contextmanager
def report_to(listener: Listener) -> Iterator[None]:
    """Send the notes, warnings and progress from inside the block to this listener."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


class _Holder(Listener):
    """Keeps notes and warnings for another listener, and passes progress straight on."""

    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self.held: list[tuple[Callable[[str], None], str]] = []

    def note(self, text: str) -> None:
        self.held.append((self.listener.note, text))

    def warn(self, text: str) -> None:
        self.held.append((self.listener.warn, text))

    def progress(self, task: str, share: float | None) -> None:
        self.listener.progress(task, share)


@contextmanager
def report_on_success() -> Iterator[None]:
    """Hold back the block's notes and warnings until it ends, and drop them if it raises."""
    holder = _Holder(_listener.get(_LOGGING))
    with report_to(holder):
        yield
    for report, text in holder.held:
        report(text)


def note(text: str) -> None:
    """Tell the user of something that was done for them."""
    _listener.get(_LOGGING).note(text)


def warn(text: str) -> None:
    """Tell the user of something that they may want to mend. The job goes on."""
    _listener.get(_LOGGING).warn(text)


@contextmanager
def locate_warnings(place_of: Callable[[Setting], str]) -> Iterator[None]:
    """Have warnings from inside the block name a setting's file and line, which `place_of` gives."""
    token = _place_of.set(place_of)
    try:
        yield
    finally:
        _place_of.reset(token)


def warn_unused(setting: Setting, why: str, remedy: str = "Remove it.") -> None:
    """Say that a setting has no effect. That is never an error, since one config often serves several products."""
    place = _place_of.get(lambda setting: "")(setting)
    warn(str(ConfigError(f"this has no effect, because {why}", remedy, setting=setting, place=place)))


def progress(task: str, share: float | None = None) -> None:
    """Say what is being done, and what share of it is over, if that is known."""
    _listener.get(_LOGGING).progress(task, share)


@dataclass(frozen=True)
class Deadline:
    """A time limit. It can stop a search but never steer one, or seeds would not repeat."""

    seconds: float
    started: float = field(default_factory=time.monotonic)

    @property
    def has_passed(self) -> bool:
        return time.monotonic() - self.started > self.seconds

    def check(self, task: str) -> None:
        """Report this task as in progress, and raise `GaveUp` if the time is over."""
        progress(task)
        if self.has_passed:
            raise GaveUp(
                f"gave up after {self.seconds:g} s while {task}; there may still be a solution",
                "Raise time_limit, try another seed, or use a smaller grid.",
                setting=("generator", "time_limit"),
            )
