"""Files for a laser cutter. Engraving comes first and cutting last, since a piece that is cut free can shift."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from tileart.colours import BLACK
from tileart.drawing import paths
from tileart.drawing.model import Document, Layer, Page, Paint, Shape, Text
from tileart.drawing.paths import Path
from tileart.errors import ConfigError
from tileart.feedback import progress
from tileart.products.base import Setup
from tileart.products.parts import Part
from tileart.products.sheet import imposition
from tileart.products.sheet.options import SheetOptions
from tileart.units import Box

MAX_POINTS = 10_000_000
_TEST_PIECES = 10
_TEST_PITCH = 10.0


def layers(
    options: SheetOptions, engraved: Iterable[Path], scored: Iterable[Path], cut: Iterable[Path]
) -> tuple[Layer, ...]:
    pens = options.layers
    engrave = Paint(pens.engrave.colour or BLACK)
    score, through = (
        Paint(pens.score.colour or "#0000ff", pens.score.width),
        Paint(pens.cut.colour or "#ff0000", pens.cut.width),
    )
    if len({engrave.colour, score.colour, through.colour}) < 3:
        cause = "two operations have one colour, so the machine could not tell them apart"
        raise ConfigError(cause, "Give cut, score and engrave a colour each.", setting=("product", "layers"))
    return (
        Layer("ENGRAVE", "engrave", tuple(Shape(path, engrave) for path in engraved if path)),
        Layer("SCORE", "score", tuple(Shape(path, score) for path in scored if path)),
        Layer("CUT", "cut", tuple(Shape(path, through) for path in cut)),
    )


def lettering(text: Text) -> Path:
    """Outlines with their overlaps merged, so that no line is drawn twice."""
    from tileart.drawing.geometry import as_path, filled

    return as_path(filled(text.outline().path))


def lay_out(options: SheetOptions, setup: Setup, parts: Sequence[Part]) -> tuple[Document, ...]:
    paper, kerf, gap = setup.paper, options.kerf, options.gap_or(3.0)
    imposition.require_radius_fits(options, options.size)
    if options.corner_radius and not gap:
        raise ConfigError(
            "tiles with rounded corners cannot share cuts", "Give them a gap.", setting=("product", "gap")
        )
    beside = options.labels == "beside" and gap >= imposition.LEAST_GAP_FOR_LABELS
    artwork = {part.id: _artwork(options, part) for part in parts}
    if (points := sum(part.total * sum(map(len, artwork[part.id])) for part in parts)) > MAX_POINTS:
        cause = f"the tiles' patterns have {points:,} points, and the limit is {MAX_POINTS:,}"
        raise ConfigError(cause, "Make one sheet's worth, and run it again.", setting=("product", "copies"))
    outline_of = cache(lettering)
    # These squares are the beam's path: half a kerf outside the finished tile on every side.
    sheets = imposition.impose(imposition.every_copy(parts), options.size + kerf, gap, paper.area, paper)
    pages: list[Page] = []
    for sheet in sheets:
        progress("laying out sheets", len(pages) / len(sheets))
        boxes = [box for _, box in sheet]
        engraved, scored = (
            [paths.placed(artwork[part.id][n], (box.left + kerf / 2, box.top + kerf / 2)) for part, box in sheet]
            for n in (0, 1)
        )
        labels = (imposition.label_below(part.id, box, gap, options) for part, box in sheet if beside)
        scored += [
            paths.placed(outline_of(replace(label, at=(0, 0))), label.at)
            for label in labels
            if label.at[1] < paper.height - 0.5
        ]
        radius = options.corner_radius and options.corner_radius + kerf / 2
        cuts = [paths.rectangle(box, radius) for box in boxes] if gap else _shared_cuts(boxes)
        pages.append(Page(paper.width, paper.height, layers(options, engraved, scored, cuts)))
    return Document(tuple(pages), options.title or setup.tileset.name), *kerf_test(options)


def _artwork(options: SheetOptions, part: Part) -> tuple[Path, Path]:
    """What to engrave and what to score on one tile, from its top left corner."""
    import shapely

    from tileart.drawing import geometry

    box = Box(0, 0, options.size, options.size)
    face = geometry.filled(paths.rectangle(box, options.corner_radius))
    area = geometry.pattern(part.picture, options.size).intersection(face)
    label: Path = ()
    if options.labels == "face":
        patch, text = imposition.label_on_face(part.id, box, options)
        area, label = area.difference(geometry.filled(patch.path)), lettering(text)
    if options.pattern == "engrave":
        return geometry.as_path(area), label
    # Where the pattern meets the tile's edge, the cut draws that line already.
    lines = shapely.line_merge(
        shapely.union_all([p.boundary for p in geometry.polygons(area)]).intersection(face.buffer(-0.01))
    )
    drawn = (paths.polyline(*line.coords) for line in shapely.get_parts(lines) if line.length)
    return (), (*(segment for line in drawn for segment in line), *label)


def _shared_cuts(boxes: Sequence[Box]) -> list[Path]:
    """The lines between tiles that touch, each once, and last of all the outline that frees them from the stock."""
    block, last = imposition.around(boxes), boxes[-1]
    short_row = last.right < block.right - 1e-6
    cuts = []
    for place, start, end in imposition.edge_lines(boxes, upright=True)[1:-1]:
        cuts.append(imposition.line(True, place, start, last.top if place > last.right - 1e-5 else end))
    for place, start, end in imposition.edge_lines(boxes, upright=False)[1:-1]:
        cuts.append(imposition.line(False, place, start, last.right if place > last.top - 1e-5 else end))
    step = [(block.right, last.top), (last.right, last.top)] * short_row
    corners = (
        (block.left, block.top),
        (block.right, block.top),
        *step,
        (last.right, block.bottom),
        (block.left, block.bottom),
    )
    return [*cuts, paths.polygon(*corners)]


def kerf_test(options: SheetOptions) -> tuple[Document, ...]:
    """A row of pieces cut with no allowance. Each loses one kerf, and ten together lose enough to measure."""
    if not options.kerf_test:
        return ()
    boxes = [Box(10 + place * _TEST_PITCH, 10, _TEST_PITCH, 15) for place in range(_TEST_PIECES)]
    line = Text("", (60, 31), 3.2, BLACK, options.face(), "centre")
    words = [
        replace(line, text=f"Push the {_TEST_PIECES} pieces together and measure them."),
        replace(line, text=f"kerf = ({_TEST_PIECES * _TEST_PITCH:g} mm − their length) ÷ {_TEST_PIECES}", at=(60, 36)),
    ]
    numbers = [replace(line, text=str(n), at=(box.centre[0], 18.7)) for n, box in enumerate(boxes, start=1)]
    cuts = [*_shared_cuts(boxes), paths.rectangle(Box(5, 5, 110, 35), 2)]
    page = Page(120, 45, layers(options, (), map(lettering, (*numbers, *words)), cuts))
    return (Document((page,), "Kerf test", "-kerf-test"),)
