"""Where a poster's layouts lie on its page, so that fields can be dragged there and cells clicked.

Lengths are in millimetres from the top left of the previewed picture, which includes any bleed.
"""

from collections.abc import Sequence

import numpy as np

from tileart.config.job import Job
from tileart.geometry.arrays import Cell, as_rows, cells_of
from tileart.model.packing import Packing
from tileart.model.tiling import Layout
from tileart.products.figure import FittedLayout
from tileart.products.poster.art import figure_of
from tileart.products.poster.options import PosterOptions
from tileart.studio.tasks.base import Json

_MOST_CELLS = 12_000
"""The cells of a larger layout are not described, and so cannot be clicked."""


def describe_figures(job: Job, layouts: Sequence[Layout], with_cells: bool) -> list[Json]:
    """For each layer of a poster, its `box` and perhaps its `cells`. One that is split or repeated has none."""
    options = job.options
    if not isinstance(options, PosterOptions) or options.split or options.repeat:
        return []
    picture = job.paper.media
    figures = []
    for layer, layout in zip(job.children or (job,), layouts, strict=False):
        assert isinstance(layer.options, PosterOptions)
        fitted = figure_of(layer.options, layer, layout)
        box = {
            "left": fitted.box.left - picture.left,
            "top": fitted.box.top - picture.top,
            "width": fitted.box.width,
            "height": fitted.box.height,
        }
        cells = None
        if with_cells and layout.inside.sum() <= _MOST_CELLS:
            cells = _describe_cells(fitted, complex(picture.left, picture.top))
        figures.append({"box": box, "bleed": job.paper.bleed, "cells": cells})
    return figures


def _describe_cells(fitted: FittedLayout, picture_corner: complex) -> list[Json]:
    """Each cell's outline, and the pin that would keep what lies there."""
    layout = fitted.layout
    rows, columns = np.nonzero(layout.inside)
    corners = fitted.outlines(rows, columns) - picture_corner
    outlines = as_rows(corners).round(2).tolist()
    return [
        {"cell": cell, "outline": outline, "pin": _pin_for(layout, cell)}
        for cell, outline in zip(cells_of(layout.inside), outlines, strict=True)
    ]


def _pin_for(layout: Layout, cell: Cell) -> Json | None:
    """What lies in a cell, as an item of `grid.pins`. None for a cell that a packing leaves empty."""
    if isinstance(layout, Packing):
        owner = layout.owners[cell]
        if owner < 0:
            return None
        piece = layout.pieces[owner]
        return {"piece": piece.name, "cells": [[int(row), int(column)] for row, column in piece.cells]}
    number = int(layout.tiles[cell])
    pin: Json = {"cell": cell, "tile": layout.tileset.tiles[number].id}
    if layout.tileset.may_turn(number):
        pin["turns"] = int(layout.turns[cell])
    return pin
