"""What a task is: one thing that the page can ask for."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from tileart.runtime.options import Options

Json = dict[str, Any]
STAMP_LENGTH = 16


@dataclass(frozen=True)
class Workspace:
    """Where the studio works."""

    root: Path
    """The folder that the studio was started in. Nothing outside it is read or written."""
    config: str | None = None
    """The config to open first, from the root."""


_Arguments = TypeVar("_Arguments", bound=Options)


@dataclass(frozen=True)
class Task(Generic[_Arguments]):
    """A function that the page can call."""

    arguments: type[_Arguments]
    """The model that the page's JSON is checked against. Its fields are the keys that the page sends."""
    run: Callable[[Workspace, _Arguments], Json]
    quick: bool = False
    """Whether it takes no time to speak of. Then it needs no process of its own, and cannot be cancelled."""


def stamp_of(data: bytes) -> str:
    """A short hash. The page keeps it and sends it back, so that a change in the data can be noticed."""
    return hashlib.sha256(data).hexdigest()[:STAMP_LENGTH]
