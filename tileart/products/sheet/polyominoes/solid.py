"""A polyomino set for a 3D printer: a solid for each kind of piece, and one for the tray."""

from collections.abc import Sequence

from tileart.drawing import paths
from tileart.drawing.model import Document, Solid
from tileart.products.base import Setup
from tileart.products.sheet import solids
from tileart.products.sheet.options import SheetOptions
from tileart.products.sheet.polyominoes.sets import Cutout, Kind, require_under
from tileart.units import show_mm

_FLOOR = 2.0
_SUNK = 0.7
"""The share of a piece that lies within the tray. The rest stands proud, to be picked up by."""
_LEAST_MOVE = 0.005
"""Cells that meet at a corner would share one edge of the mesh, which is not watertight, so they never quite do."""


def lay_out(options: SheetOptions, setup: Setup, kinds: Sequence[Kind]) -> tuple[Document, ...]:
    require_under(0.25, options.size, clearance=options.clearance)
    require_under(1, min(kind.rim or options.size for kind in kinds), clearance=options.clearance)
    title = options.title or "Polyominoes"
    details = (
        f"Cells of {show_mm(options.size)}, pieces {show_mm(options.thickness)} thick, "
        f"with {show_mm(options.clearance)} of play"
    )
    pages = solids.checklist(options, setup, [kind.part for kind in kinds], title, details)
    return (Document(tuple(pages), title, solids=tuple(_solid(kind, options) for kind in kinds)),)


def _solid(kind: Kind, options: SheetOptions) -> Solid:
    move, radius = max(options.clearance / 2, _LEAST_MOVE), options.corner_radius
    if not kind.rim:
        outline = Cutout(kind, kind.cells, (0, 0), options.size).outline(move, radius)
        return Solid(kind.name, paths.placed(outline, (-move, -move)), options.thickness, (), 0)
    tray, depth = Cutout(kind, kind.cells, (kind.rim, kind.rim), options.size), _SUNK * options.thickness
    return Solid(kind.name, tray.edge(), _FLOOR + depth, tray.outline(-move, radius), depth)
