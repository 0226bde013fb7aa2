"""The ways to make parts, by the name that `process` gives. `base.py` says what a process is."""

from typing import Any

from tileart.processes.base import Process
from tileart.runtime.registry import Registry

PROCESSES: Registry[str, Process[Any]] = Registry(
    __name__,
    "PROCESS",
    {
        "home": "home",
        "shop": "shop",
        "laser": "laser",
        "ceramic": "ceramic",
        "print3d": "print3d",
    },
)
