"""Files for a laser cutter. Each page is one sheet of material on the machine's bed."""

from collections.abc import Mapping
from dataclasses import replace

from tileart.drawing.colours import BLACK
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Document, Page, Text
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Path
from tileart.geometry.spacing import pitch_of
from tileart.parts import labels
from tileart.parts.cut_lines import shared_cuts
from tileart.parts.faces import TileFace
from tileart.parts.imposition import Rows, common_polygon, impose, require_room
from tileart.parts.outlines import RegularPolygon
from tileart.parts.part import Cutout, Part, RegularCutout
from tileart.parts.trays import TRAY_PLAY
from tileart.processes import joints
from tileart.processes.base import Process, ProcessDefaults, WorkOrder, require_rims_left, require_small
from tileart.processes.laser.kerf import Kerf
from tileart.processes.laser.options import CONDITIONS, SHEET_MARGIN, USUAL_SHEET, LaserOptions
from tileart.processes.laser.toolpaths import (
    FaceWork,
    Toolpaths,
    face_work_of,
    lettering,
    toolpaths_of,
    toolpaths_of_base,
)
from tileart.processes.one_tone import warn_of_lost_tones
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import progress, warn_unused
from tileart.typeset.flow import single_page
from tileart.typeset.paper import Paper
from tileart.typeset.template import Template

MAX_POINTS = 10_000_000
_GAP_BETWEEN_TILES = labels.LEAST_GAP_FOR_LABELS
_GAP_IN_NESTS = 2.0
_GAP_IN_BOX = 3.0
_TEST_PIECES = 10
_TEST_PITCH = 10.0
_TEST_TYPE = 3.2
"""The size of the words that are scored on the kerf test, to suit its pieces."""


def make(options: LaserOptions, order: WorkOrder) -> list[Document]:
    """A document of the parts, and one each for any kerf test, tray and box."""
    warn_of_lost_tones(order.parts)
    documents = [Document(_beds(_for_parts(options, order), order), order.title)]
    if options.kerf_test:
        documents.append(_kerf_test(options, order))
    if order.tray:
        documents.append(Document(_beds(_for_tray(options, order), order.only(order.tray)), order.title, "-tray"))
    if order.box:
        square_cornered = options.model_copy(update={"gap": _GAP_IN_BOX, "corner_radius": 0})
        documents.append(Document(_beds(square_cornered, order.only(*order.box)), order.title, "-box"))
    return documents


def check(options: LaserOptions, order: WorkOrder) -> None:
    """Refuse lengths that are too much for the parts, and parts that are too large for the material."""
    require_small("corner_radius", options.corner_radius, 0.1 if options.jigsaw else 0.5, order.narrowest)
    face = order.parts[0].face
    if options.jigsaw and isinstance(face, TileFace):
        joints.joints_by_edge(face.tileset)  # which refuses a set with too many
    if not common_polygon(order.parts):
        _require_room_to_move(_for_parts(options, order), order)
    if order.tray:
        _require_room_to_move(_for_tray(options, order), order.only(order.tray))
    require_room(order.parts, _spacing(options, order), _room_for_parts(options, order), order.paper)
    if order.tray and options.has_stated_tray:
        for_tray = _for_tray(options, order)
        tray = order.only(order.tray)
        require_room(tray.parts, _spacing(for_tray, tray), _room_for_parts(for_tray, tray), order.paper)
    if options.labels == "face":
        labels.require_room_on_faces(order.parts, order.font)


def _require_room_to_move(options: LaserOptions, order: WorkOrder) -> None:
    """Refuse a kerf or a clearance that would close up the hollows of an outline, or break through a rim."""
    require_small("kerf", max(options.kerf), 0.25, order.outline)
    require_small("clearance", options.clearance, 0.25, order.narrowest)
    require_rims_left(options.clearance, 0.5, order.parts)


def _for_parts(options: LaserOptions, order: WorkOrder) -> LaserOptions:
    return options.model_copy(update={"clearance": options.clearance_or(order.play)})


def _for_tray(options: LaserOptions, order: WorkOrder) -> LaserOptions:
    """The options for the order's tray, whose opening has room for the tiles' tabs."""
    clearance = options.clearance_or(TRAY_PLAY) + options.tab_reach(order.outline)
    return options.model_copy(update={"clearance": clearance, "gap": None})


def _gap(options: LaserOptions, order: WorkOrder) -> float:
    """The waste that the beam leaves between two parts."""
    return options.gap_or(_GAP_BETWEEN_TILES if common_polygon(order.parts) or order.is_of_moulds else _GAP_IN_NESTS)


def _spacing(options: LaserOptions, order: WorkOrder) -> float:
    """The distance between two parts' outlines. The beam runs half a kerf outside each, and round its tabs."""
    return _gap(options, order) + max(options.kerf) + 2 * options.tab_reach(order.outline)


def _room_for_parts(options: LaserOptions, order: WorkOrder) -> Box:
    overhang = max(options.kerf) / 2 + options.tab_reach(order.outline)
    return order.paper.area.inset(order.outline.corner_reach(overhang))


def _beds(options: LaserOptions, order: WorkOrder) -> tuple[Page, ...]:
    """A page for each sheet of material that the order's parts take, with their base plates."""
    bases = [replace(part, id=f"base of {part.id}") for part in order.parts if part.outline.recesses]
    faces = {part: face_work_of(options, part, order.font) for part in order.parts}
    _require_few_points(faces)
    if "pattern" in options.model_fields_set and not any(face.engrave or face.score for face in faces.values()):
        warn_unused(("product", "pattern"), "the tiles are plain")
    if order.scale.font and not _has_words(options, order):
        warn_unused(("product", "font"), "nothing is written on these parts")
    sheets = impose([*order.parts, *bases], _spacing(options, order), _room_for_parts(options, order), order.paper)

    pages = []
    for done, sheet in enumerate(sheets):
        progress("laying out sheets", done / len(sheets))
        work = Toolpaths()
        for cutout in sheet.cutting_order:
            if cutout.part in bases:
                work.extend(toolpaths_of_base(options, cutout))
            else:
                work.extend(toolpaths_of(options, cutout, faces[cutout.part], order.font))
            if options.labels == "beside":
                work.score.append(_id_on_waste(options, order, cutout))
        if isinstance(sheet, Rows) and options.gap == 0:
            work = _with_shared_cuts(work, sheet, Kerf(*options.kerf))
        pages.append(single_page(Template(order.paper), work.layers(options.layers)))
    return tuple(pages)


def _has_words(options: LaserOptions, order: WorkOrder) -> bool:
    """Whether there may be anything to write: an id, a title, or the figures of a kerf test."""
    has_room_beside = order.is_of_moulds or isinstance(order.outline, RegularPolygon)
    has_ids = options.labels == "face" or (options.labels == "beside" and has_room_beside)
    marks = Inventory([item for part in order.parts for mark in part.marks for item in mark.draw(part.outline)])
    return bool(has_ids or options.kerf_test or marks.texts)


def _require_few_points(faces: Mapping[Part, FaceWork]) -> None:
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


def _kerf_test(options: LaserOptions, order: WorkOrder) -> Document:
    """A row of pieces cut with no allowance. Each loses one kerf, and ten together lose enough to measure."""
    paper = Paper(120, 45, margin=5)
    pieces = [Box(10 + place * _TEST_PITCH, 10, _TEST_PITCH, 15) for place in range(_TEST_PIECES)]

    def words(text: str, x: float, baseline: float) -> Path:
        return lettering(Text(text, (x, baseline), _TEST_TYPE, BLACK, order.font, "centre"))

    length = _TEST_PIECES * _TEST_PITCH
    work = Toolpaths()
    work.score = [words(str(number), piece.centre[0], 18.7) for number, piece in enumerate(pieces, start=1)]
    work.score.append(words(f"Push the {_TEST_PIECES} pieces together and measure them.", paper.width / 2, 31))
    work.score.append(words(f"kerf = ({length:g} mm − their length) ÷ {_TEST_PIECES}", paper.width / 2, 36))
    work.cut = [paths.polyline((piece.left, piece.top), (piece.left, piece.bottom)) for piece in pieces[1:]]
    work.cut += [paths.rectangle(enclosing(pieces)), paths.rectangle(paper.area, 2)]
    page = single_page(Template(paper), work.layers(options.layers))
    return Document((page,), "Kerf test", "-kerf-test")


PROCESS = Process(
    "Files for a laser cutter, which allow for its kerf",
    LaserOptions,
    make,
    CONDITIONS,
    check,
    defaults=lambda options, tile: ProcessDefaults(USUAL_SHEET, SHEET_MARGIN, formats=("svg", "dxf")),
)
