"""What a task is: one thing that the page can ask for."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from tileart.runtime.options import Options

Json = dict[str, Any]


@dataclass(frozen=True)
class Workspace:
    root: Path
    """The folder that the studio was started in. Nothing outside it is read or written."""
    config: str | None = None
    """The config to open first, from the root."""


_Arguments = TypeVar("_Arguments", bound=Options)


@dataclass(frozen=True)
class Task(Generic[_Arguments]):
    arguments: type[_Arguments]
    run: Callable[[Workspace, _Arguments], Json]
    quick: bool = False
    """It takes no time to speak of, so it needs no process of its own and cannot be cancelled."""
