"""The Draw view's tasks: the standard pieces, a drawing's config, and its solutions.

A *drawing* is a region, the pieces to pack it with, and the rules for them (`drawing`). It is always written as a
config first (`configs`), and that config is what is solved (`solving`). So what the page shows is what the user gets.
"""

from typing import Any

from tileart.studio.tasks.base import Task
from tileart.studio.tasks.draw import configs, pieces, solving
from tileart.studio.tasks.draw.drawing import OnLattice

TASKS: dict[str, Task[Any]] = {
    "catalogue": Task(OnLattice, pieces.catalogue, quick=True),
    "config": Task(configs.Export, configs.export_config, quick=True),
    "solve": Task(solving.SolveRequest, solving.solve),
    "count": Task(solving.Question, solving.count),
    "picture": Task(solving.SolvedDrawing, solving.picture, quick=True),
}
