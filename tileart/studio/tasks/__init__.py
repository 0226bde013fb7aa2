"""The tasks, by the two parts of their address: `api/files/save`."""

from collections.abc import Mapping
from typing import Any

from tileart.runtime.registry import Registry
from tileart.studio.tasks.base import Task

GROUPS: Registry[str, Mapping[str, Task[Any]]] = Registry(
    __name__,
    "TASKS",
    {
        "files": "files",
        "design": "design",
        "draw": "draw",
        "play": "play",
    },
)
