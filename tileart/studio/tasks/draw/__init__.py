"""The Draw view's tasks: the standard pieces, a drawing's config, and its solutions."""

from typing import Any

from tileart.generators.polyomino.catalogue import FAMILIES, family, one_sided_family
from tileart.geometry.arrays import Cells
from tileart.products.handout.kit_board import extent as extent
from tileart.runtime.options import Options
from tileart.studio.tasks.base import Json, Task, Workspace
from tileart.studio.tasks.draw import solving
from tileart.studio.tasks.draw.configs import Drawing, Export, maze_config, packing_config


def _shape(cells: Cells) -> str:
    rows, columns = (max(line) + 1 for line in zip(*cells, strict=True))
    return "/".join("".join(".#"[(row, column) in cells] for column in range(columns)) for row in range(rows))


def catalogue(workspace: Workspace, arguments: Options) -> Json:
    families = {
        plural: [
            {"name": name, "shape": _shape(cells), "mirror": name not in family(size)}
            for name, cells in one_sided_family(size).items()
        ]
        for plural, size in FAMILIES.items()
    }
    return {"families": families}


def config(workspace: Workspace, export: Export) -> Json:
    if export.product == "maze":
        return {"text": maze_config(export)}
    return {"text": packing_config(export, export.seed, export.product)}


TASKS: dict[str, Task[Any]] = {
    "catalogue": Task(Options, catalogue, quick=True),
    "config": Task(Export, config, quick=True),
    "solve": Task(solving.Search, solving.solve),
    "count": Task(Drawing, solving.count),
}
