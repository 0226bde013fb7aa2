"""Files for a laser cutter. Each page is one sheet of material on the machine's bed."""

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Document, Text
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Path
from tileart.parts import labels
from tileart.parts.faces import TileFace
from tileart.parts.imposition import common_polygon, require_room
from tileart.parts.part import Part
from tileart.parts.trays import TRAY_PLAY
from tileart.processes import joints
from tileart.processes.base import Process, ProcessDefaults, WorkOrder, require_rims_left, require_small
from tileart.processes.laser.beds import Batch, pages_of
from tileart.processes.laser.options import CONDITIONS, SHEET_MARGIN, USUAL_SHEET, LaserOptions
from tileart.processes.laser.toolpaths import Toolpaths, lettering
from tileart.processes.one_tone import warn_of_lost_tones
from tileart.runtime.feedback import warn_unused
from tileart.typeset.flow import single_page
from tileart.typeset.paper import Paper
from tileart.typeset.template import Template

_TEST_PIECES = 10
_TEST_PITCH = 10.0
_TEST_TYPE = 3.2
"""The size of the words that are scored on the kerf test, to suit its pieces."""


def make(options: LaserOptions, order: WorkOrder) -> list[Document]:
    """A document of the parts together with any tray and box, and one for any kerf test."""
    warn_of_lost_tones(order.parts)
    small = _batch_of_parts(options, order)
    plates = [_batch_of_tray(options, order, order.tray)] if order.tray else []
    if order.box:
        plates.append(Batch(options.model_copy(update={"corner_radius": 0}), order.only(*order.box)))
    if "pattern" in options.model_fields_set and not any(face.engrave or face.score for face in small.faces.values()):
        warn_unused(("product", "pattern"), "the tiles are plain")
    if order.scale.font and not any(batch.has_words for batch in (small, *plates)):
        warn_unused(("product", "font"), "nothing is written on these parts")
    documents = [Document(pages_of(small, plates), order.title)]
    return [*documents, _kerf_test(options, order)] if options.kerf_test else documents


def check(options: LaserOptions, order: WorkOrder) -> None:
    """Refuse lengths that are too much for the parts, and parts that are too large for the material."""
    require_small("corner_radius", options.corner_radius, 0.1 if options.jigsaw else 0.5, order.narrowest)
    face = order.parts[0].face
    if options.jigsaw and isinstance(face, TileFace):
        joints.joints_by_edge(face.tileset)  # which refuses a set with too many
    small = _batch_of_parts(options, order)
    if not common_polygon(order.parts):
        _require_room_to_move(small)
    _require_room_on_sheet(small)
    if order.tray:
        tray = _batch_of_tray(options, order, order.tray)
        _require_room_to_move(tray)
        if options.has_stated_tray:
            _require_room_on_sheet(tray)
    if options.labels == "face":
        labels.require_room_on_faces(order.parts, order.font)


def _require_room_on_sheet(batch: Batch) -> None:
    paper = batch.order.paper
    require_room(batch.order.parts, batch.spacing, batch.room_in(paper.area), paper)


def _require_room_to_move(batch: Batch) -> None:
    """Refuse a kerf or a clearance that would close up the hollows of an outline, or break through a rim."""
    options, order = batch.options, batch.order
    require_small("kerf", max(options.kerf), 0.25, order.outline)
    require_small("clearance", options.clearance, 0.25, order.narrowest)
    require_rims_left(options.clearance, 0.5, order.parts)


def _batch_of_parts(options: LaserOptions, order: WorkOrder) -> Batch:
    return Batch(options.model_copy(update={"clearance": options.clearance_or(order.play)}), order)


def _batch_of_tray(options: LaserOptions, order: WorkOrder, tray: Part) -> Batch:
    """The order's tray, whose opening has room for any tabs that stand out from the border."""
    clearance = options.clearance_or(TRAY_PLAY) + options.reach_past_border(order.outline, order.has_blank_border)
    return Batch(options.model_copy(update={"clearance": clearance, "gap": None}), order.only(tray))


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
