"""Where a poster's layouts lie on its page, so that fields can be dragged there and cells clicked."""

from collections.abc import Sequence

import numpy as np

from tileart.config.job import Job
from tileart.geometry.arrays import as_rows
from tileart.geometry.boxes import Box
from tileart.model.packing import Packing
from tileart.model.tiling import Layout
from tileart.products.figure import FittedLayout
from tileart.products.poster.art import figure_of
from tileart.products.poster.options import PosterOptions
from tileart.studio.tasks.base import Json

MOST_CELLS = 12_000


def figures(job: Job, layouts: Sequence[Layout], with_cells: bool) -> list[Json]:
    """For each layer, its `box` on the previewed page. Only a whole poster has any."""
    options = job.options
    if not isinstance(options, PosterOptions) or options.split or options.repeat:
        return []
    found = []
    for layer, layout in zip(job.children or (job,), layouts, strict=False):
        assert isinstance(layer.options, PosterOptions)
        placed = figure_of(layer.options, layer, layout)
        box, corner = placed.box, job.paper.media
        shift = -complex(corner.left, corner.top)
        cells = _cells(placed, shift) if with_cells and layout.inside.sum() <= MOST_CELLS else None
        found.append({"box": _sides(box, shift), "bleed": job.paper.bleed, "cells": cells})
    return found


def _sides(box: Box, shift: complex) -> Json:
    return {"left": box.left + shift.real, "top": box.top + shift.imag, "width": box.width, "height": box.height}


def _cells(placed: FittedLayout, shift: complex) -> list[Json]:
    """Each cell's outline on the page, and the pin that would keep what lies there."""
    layout = placed.layout
    rows, columns = np.nonzero(layout.inside)
    outlines = as_rows(complex(*placed.at) + shift + layout.geometry.corners_of(rows, columns) * placed.size)
    cells = zip(rows.tolist(), columns.tolist(), strict=True)
    return [
        {"cell": cell, "outline": outline, "pin": _pin(layout, cell)}
        for cell, outline in zip(cells, outlines.round(2).tolist(), strict=True)
    ]


def _pin(layout: Layout, cell: tuple[int, int]) -> Json | None:
    if isinstance(layout, Packing):
        piece = layout.pieces[layout.owners[cell]] if layout.owners[cell] >= 0 else None
        return piece and {"piece": piece.name, "cells": [[*map(int, one)] for one in piece.cells]}
    number = int(layout.tiles[cell])
    turns = {"turns": int(layout.turns[cell])} if layout.tileset.may_turn(number) else {}
    return {"cell": cell, "tile": layout.tileset.tiles[number].id, **turns}
