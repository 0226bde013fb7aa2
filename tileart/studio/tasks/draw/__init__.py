"""The Draw view's tasks: the standard pieces, a drawing's config, and its solutions."""

from typing import Any

from tileart.generators.polyomino.catalogue import FAMILIES_ON, family, one_sided_family
from tileart.geometry.arrays import Cells
from tileart.studio.tasks.base import Json, Task, Workspace
from tileart.studio.tasks.draw import solving
from tileart.studio.tasks.draw.configs import Export, maze_config, packing_config
from tileart.studio.tasks.draw.drawing import OnLattice


def _shape(cells: Cells) -> str:
    rows, columns = (max(line) + 1 for line in zip(*cells, strict=True))
    return "/".join("".join(".#"[(row, column) in cells] for column in range(columns)) for row in range(rows))


def catalogue(workspace: Workspace, asked: OnLattice) -> Json:
    families = {
        plural: [
            {"name": name, "shape": _shape(cells), "mirror": name not in family(size, asked.lattice)}
            for name, cells in one_sided_family(size, asked.lattice).items()
        ]
        for plural, size in FAMILIES_ON[asked.lattice].items()
    }
    return {"families": families}


def config(workspace: Workspace, export: Export) -> Json:
    if export.product == "maze":
        return {"text": maze_config(export)}
    # A handout prints pinned pieces as hints, which would give the whole answer away.
    pins = export.pins if export.product == "poster" else ()
    return {"text": packing_config(export, export.product, pins)}


TASKS: dict[str, Task[Any]] = {
    "catalogue": Task(OnLattice, catalogue, quick=True),
    "config": Task(Export, config, quick=True),
    "solve": Task(solving.Search, solving.solve),
    "count": Task(solving.Question, solving.count),
    "picture": Task(solving.Solved, solving.picture, quick=True),
}
