"""Laying parts out on sheets of material, and what the beam does on each.

A *batch* is some parts that are cut with the same settings: the tiles, their tray, or the panels of their box.
A *bed* is one sheet of material, and becomes one page. It holds *patches*: each is some of one batch, imposed as a
`Sheet` on an offcut or on the whole bed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Page
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.spacing import pitch_of
from tileart.parts import labels
from tileart.parts.cut_lines import shared_cuts
from tileart.parts.imposition import Rows, Sheet, common_polygon, copies_of, impose_copies
from tileart.parts.offcuts import Offcut, fill_offcuts, place_plates, waste_within
from tileart.parts.outlines import RegularPolygon
from tileart.parts.part import Cutout, Part, RegularCutout
from tileart.processes.base import WorkOrder
from tileart.processes.laser.kerf import Kerf
from tileart.processes.laser.options import LaserOptions
from tileart.processes.laser.toolpaths import (
    FaceWork,
    Toolpaths,
    face_work_of,
    lettering,
    toolpaths_of,
    toolpaths_of_base,
)
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import progress
from tileart.typeset.flow import single_page
from tileart.typeset.paper import Paper, require_few_pages
from tileart.typeset.template import Template

MAX_POINTS = 10_000_000
_GAP_BETWEEN_TILES = labels.LEAST_GAP_FOR_LABELS
_GAP_IN_NESTS = 2.0
_GAP_ROUND_PLATES = 3.0


@dataclass(frozen=True, eq=False)
class Batch:
    """An order's parts, and the settings with which they are cut."""

    options: LaserOptions
    order: WorkOrder

    @cached_property
    def bases(self) -> list[Part]:
        """The plates that its parts with recesses are glued to."""
        return [replace(part, id=f"base of {part.id}") for part in self.order.parts if part.outline.recesses]

    @property
    def parts(self) -> list[Part]:
        return [*self.order.parts, *self.bases]

    @cached_property
    def faces(self) -> dict[Part, FaceWork]:
        return {part: face_work_of(self.options, part, self.order.font) for part in self.order.parts}

    @property
    def gap(self) -> float:
        """The waste that the beam leaves between two parts."""
        are_tiles = common_polygon(self.order.parts) or self.order.is_of_moulds
        return self.options.gap_or(_GAP_BETWEEN_TILES if are_tiles else _GAP_IN_NESTS)

    @property
    def spacing(self) -> float:
        """The distance between two parts' outlines. The beam runs half a kerf outside each, and round its tabs."""
        return self.gap + max(self.options.kerf) + 2 * self.options.tab_reach(self.order.outline)

    def room_in(self, area: Box) -> Box:
        """Where its parts' outlines may lie, for the beam to keep within an area."""
        outline = self.order.outline
        return area.inset(outline.corner_reach(max(self.options.kerf) / 2 + self.options.tab_reach(outline)))

    @property
    def has_words(self) -> bool:
        """Whether there may be anything to write: an id, a title, or the figures of a kerf test."""
        options, order = self.options, self.order
        has_room_beside = order.is_of_moulds or isinstance(order.outline, RegularPolygon)
        has_ids = options.labels == "face" or (options.labels == "beside" and has_room_beside)
        marks = Inventory([item for part in order.parts for mark in part.marks for item in mark.draw(part.outline)])
        return bool(has_ids or options.kerf_test or marks.texts)


_Bed = list[tuple[Batch, Sheet]]
"""Its patches, in the order of cutting."""


def pages_of(small: Batch, plates: Sequence[Batch]) -> tuple[Page, ...]:
    """A page for each sheet of material. The small parts fill what any plates leave, and then sheets of their own."""
    _require_few_points(small.faces)
    paper = small.order.paper
    beds, offcuts = _beds_of_plates(plates, max(small.gap, _GAP_ROUND_PLATES), paper)
    offcuts = [offcut._replace(box=small.room_in(offcut.box)) for offcut in offcuts]
    patches, unplaced = fill_offcuts(copies_of(small.parts), small.spacing, offcuts, paper)
    for number, patch in patches:
        # A part may lie within a tray's frame, and must be cut before that waste drops out.
        beds[number].insert(0, (small, patch))
    beds += ([(small, sheet)] for sheet in impose_copies(unplaced, small.spacing, small.room_in(paper.area), paper))
    require_few_pages(len(beds))

    pages = []
    for done, bed in enumerate(beds):
        progress("laying out sheets", done / len(beds))
        work = Toolpaths()
        for batch, sheet in bed:
            work.extend(_toolpaths_on(batch, sheet))
        pages.append(single_page(Template(paper), work.layers(small.options.layers)))
    return tuple(pages)


def _beds_of_plates(batches: Sequence[Batch], gap: float, paper: Paper) -> tuple[list[_Bed], list[Offcut]]:
    """The sheets that these batches take, and their offcuts."""
    if not batches:
        return [], []
    batch_of = {part: batch for batch in batches for part in batch.parts}
    kerf = max(batches[0].options.kerf)
    sheets, offcuts = place_plates([*batch_of], gap + kerf, paper.area.inset(kerf / 2), paper)
    for number, cutouts in enumerate(sheets):
        frames = (cutout for cutout in cutouts if cutout.part not in batch_of[cutout.part].bases)
        offcuts += (Offcut(number, box) for frame in frames for box in waste_within(frame, gap + kerf))
    return [[(batch_of[cutout.part], Sheet((cutout,))) for cutout in cutouts] for cutouts in sheets], offcuts


def _toolpaths_on(batch: Batch, sheet: Sheet) -> Toolpaths:
    options, order = batch.options, batch.order
    work = Toolpaths()
    for cutout in sheet.cutting_order:
        if cutout.part in batch.bases:
            work.extend(toolpaths_of_base(options, cutout))
        else:
            work.extend(toolpaths_of(options, cutout, batch.faces[cutout.part], order.font))
        if options.labels == "beside":
            work.score.append(_id_on_waste(options, order, cutout))
    if isinstance(sheet, Rows) and options.gap == 0:
        return _with_shared_cuts(work, sheet, Kerf(*options.kerf))
    return work


def _require_few_points(faces: dict[Part, FaceWork]) -> None:
    points = sum(part.total * (len(face.engrave) + len(face.score)) for part, face in faces.items())
    if points > MAX_POINTS:
        cause = f"the tiles' patterns have {points:,} points, and the limit is {MAX_POINTS:,}"
        raise ConfigError(cause, "Make one sheet's worth, and run it again.", setting=("product", "copies"))


def _id_on_waste(options: LaserOptions, order: WorkOrder, cutout: Cutout) -> Path:
    """A tile's id below it. It has none if the gap is too narrow, or if the id would be off the sheet."""
    gap = options.gap_or(_GAP_BETWEEN_TILES)
    part, outline = cutout.part, cutout.outline
    half_kerf = max(options.kerf) / 2
    label = None
    if isinstance(cutout, RegularCutout) and gap >= labels.LEAST_GAP_FOR_LABELS:
        outside_tabs = cutout.outline.grow(options.tab_reach(outline))
        label = labels.label_below(part.label, outside_tabs.grow(half_kerf), gap, order.font)
    elif order.is_of_moulds:
        label = labels.label_below_box((part.id, part.label), outline.box.inset(-half_kerf), gap, order.font)
    if not label or label.at[1] >= order.paper.height - 0.5:
        return ()
    # At the origin, all the copies of a tile share one cached lettering.
    return paths.place(lettering(replace(label, at=(0, 0))), label.at)


def _with_shared_cuts(work: Toolpaths, sheet: Rows, kerf: Kerf) -> Toolpaths:
    """The work on tiles that are one kerf apart, with each line between them cut once."""
    tiles = [cutout.outline for cutout in sheet.cutouts]
    work = replace(work, cut=shared_cuts([tile.grow(kerf.widest / 2) for tile in tiles]))
    if kerf.across == kerf.down:
        return work
    # The tiles were spaced for the widest kerf, so the whole sheet closes up the other way.
    plane, size = tiles[0].plane, tiles[0].size
    pitch = pitch_of(plane.kind, size, kerf.widest)
    return work.stretch(pitch_of(plane.kind, size, kerf.across) / pitch, pitch_of(plane.kind, size, kerf.down) / pitch)
