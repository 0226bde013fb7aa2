"""A polyomino set for a laser: the pieces, and a tray made of a frame to glue on a base plate."""

from collections.abc import Sequence
from dataclasses import replace

from tileart.drawing import paths
from tileart.drawing.model import Document, Page
from tileart.drawing.paths import Path
from tileart.drawing.polyominoes import cell_lines
from tileart.errors import ConfigError
from tileart.products.base import Setup
from tileart.products.sheet import laser
from tileart.products.sheet.options import SheetOptions
from tileart.products.sheet.polyominoes.printed import name_on_face, title_on_rim
from tileart.products.sheet.polyominoes.sets import Cutout, Kind, on_sheets, require_under


def lay_out(options: SheetOptions, setup: Setup, kinds: Sequence[Kind]) -> tuple[Document, ...]:
    paper, kerf, gap, radius = setup.paper, options.kerf, options.gap_or(2.0), options.corner_radius
    require_under(0.25, options.size, kerf=kerf, clearance=options.clearance)
    require_under(0.5, min(kind.rim or options.size for kind in kinds), clearance=options.clearance)
    if not gap:
        raise ConfigError("polyominoes cannot share cuts", "Give them a gap, such as 2mm.", setting=("product", "gap"))
    bases = [replace(kind, name=f"base of {kind.name}") for kind in kinds if kind.rim]
    pages = []
    for sheet in on_sheets([*kinds, *bases], options.size, gap + kerf, paper.area.inset(kerf / 2), paper):
        engraved, scored, cuts = list[Path](), list[Path](), list[Path]()
        # A piece may be nested in the hole of an earlier one, and must be cut before that hole drops out.
        for cutout in reversed(sheet):
            rings = cutout.edge(-kerf / 2, radius)
            if not cutout.kind.rim:
                scored.append(_grid(cutout))
                engraved += [laser.lettering(name_on_face(cutout, options))] if options.labels == "face" else []
            elif cutout.kind in bases:
                # The outline shows where to glue the frame, and any islands that are not joined to it.
                scored += [_grid(cutout), cutout.outline(-options.clearance, radius)]
            else:
                # The beam runs on the waste side, which for an opening is within it.
                rings += cutout.outline(kerf / 2 - options.clearance, radius)
                engraved += [laser.lettering(title_on_rim(cutout, options))] if options.title else []
            cuts += sorted(paths.subpaths(rings), key=_spread)
        pages.append(Page(paper.width, paper.height, laser.layers(options, engraved, scored, cuts)))
    return Document(tuple(pages), options.title or "Polyominoes"), *laser.kerf_test(options)


def _grid(cutout: Cutout) -> Path:
    return paths.placed(cell_lines(cutout.cells), cutout.at, cutout.size)


def _spread(ring: Path) -> float:
    """A ring within another is the smaller, and is cut first, while the stock still holds it in place."""
    box = paths.bounds(ring)
    return box.width + box.height
