"""Files for a laser cutter. Engraving comes first and cutting last, since a piece that is cut free can shift."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Document, Layer, Page, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE
from tileart.geometry.units import show_mm
from tileart.parts import imposition
from tileart.parts.aperiodic import marks_of
from tileart.parts.cutouts import Cutout, tile_about
from tileart.parts.part import Part
from tileart.products.base import Defaults
from tileart.products.sheet.kerf import stretched
from tileart.products.sheet.options import LaserOptions
from tileart.products.sheet.pieces import name_on_face, title_on_rim
from tileart.products.sheet.process import PartSet, Process
from tileart.products.sheet.tuck_box import contents_of
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import progress
from tileart.typeset.lines import block, face
from tileart.typeset.paper import Paper

if TYPE_CHECKING:
    from tileart.drawing.areas import Area

_STOCK, _PLAY = 3.0, 1.0
MAX_POINTS = 10_000_000
_TEST_PIECES = 10
_TEST_PITCH = 10.0


def layers(
    options: LaserOptions, engraved: Iterable[Path], scored: Iterable[Path], cut: Iterable[Path]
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


@lru_cache(maxsize=2048)
def lettering(text: Text) -> Path:
    """Outlines with their overlaps merged, so that no line is drawn twice."""
    from tileart.drawing.areas import as_path, filled

    return as_path(filled(text.outline().path))


def lay_out(options: LaserOptions, paper: Paper, made: PartSet) -> tuple[Document, ...]:
    kerf, gap, shape = max(options.kerf), options.gap_or(3.0 if made.are_tiles else 2.0), made.shape
    jigsaws, tabs = _jigsaws(options, made), _reach(options, made)
    narrower = partial(stretched, across=(options.kerf[0] - kerf) / 2, down=(options.kerf[1] - kerf) / 2)
    if not gap and jigsaws:
        raise ConfigError("jigsaw edges cannot share cuts", "Give them a gap, such as 2mm.", setting=("product", "gap"))
    if not gap and (options.corner_radius or not made.are_tiles):
        what = "tiles with rounded corners" if made.are_tiles else "polyominoes"
        raise ConfigError(f"{what} cannot share cuts", "Give them a gap, such as 2mm.", setting=("product", "gap"))
    if not made.are_tiles:
        made.require_under(0.25, kerf=kerf, clearance=options.clearance)
        replace(made, size=min(part.rim or made.size for part in made.parts)).require_under(
            0.5, clearance=options.clearance
        )
    # A tray is a frame to glue on a base plate.
    bases = [replace(part, id=f"base of {part.id}") for part in made.parts if part.rim]
    faces = {
        part.id: _face(options, part, made.size, jigsaws.get(part.id), tabs)
        for part in made.in_one_tone
        if made.are_tiles
    }
    if (points := sum(part.total * sum(map(len, faces.get(part.id, ()))) for part in made.in_one_tone)) > MAX_POINTS:
        cause = f"the tiles' patterns have {points:,} points, and the limit is {MAX_POINTS:,}"
        raise ConfigError(cause, "Make one sheet's worth, and run it again.", setting=("product", "copies"))
    # The beam runs half a kerf outside each finished part, and `gap` is what it leaves between them.
    area = paper.area.inset((kerf / 2 + tabs) * shape.frame.width / shape.width)
    sheets, pages = (
        imposition.impose([*made.parts, *bases], made.size, gap + kerf + 2 * tabs, area, paper),
        list[Page](),
    )
    for sheet in sheets:
        progress("laying out sheets", len(pages) / len(sheets))
        engraved, scored, cuts = list[Path](), list[Path](), list[Path]()
        # A piece may be nested in the hole of an earlier one, and must be cut before that hole drops out.
        for cutout in sheet if made.are_tiles else reversed(sheet):
            part, rings = cutout.part, cutout.edge(-kerf / 2, options.corner_radius)
            rings = narrower(cutout.on_face(_outside(jigsaws[part.id], kerf)) if jigsaws else rings)
            if made.are_tiles:
                engraved.append(cutout.on_face(faces[part.id][0]))
                scored += [cutout.on_face(faces[part.id][1]), _id_beside(options, cutout.grown(tabs), gap, paper)]
            elif not part.rim:
                scored.append(cutout.cell_lines())
                engraved += [paths.placed(marks_of(part.face, made.size), cutout.at)] if part.face else []
                engraved += [lettering(name_on_face(cutout, options))] if options.labels == "face" else []
            elif part in bases:
                # The outline shows where to glue the frame, and any islands that are not joined to it.
                scored += [cutout.cell_lines(), cutout.outline(-options.clearance, options.corner_radius)]
            else:
                # The beam runs on the waste side, which for an opening is within it.
                opening = cutout.outline(kerf / 2 - options.clearance, options.corner_radius)
                rings += stretched(opening, (kerf - options.kerf[0]) / 2, (kerf - options.kerf[1]) / 2)
                engraved += map(lettering, title_on_rim(cutout, options)) if options.title else []
            cuts += sorted(paths.subpaths(rings), key=imposition.spread)
        if not gap:
            # Tiles that share their cuts are a kerf apart, which may differ across and down.
            x, y = (
                sheet[0].plane.pitch(made.size, own) / sheet[0].plane.pitch(made.size, kerf) for own in options.kerf
            )
            cuts = imposition.shared_cuts([tile.grown(kerf / 2) for tile in sheet])
            engraved, scored, cuts = ([_scaled(path, x, y) for path in own] for own in (engraved, scored, cuts))
        pages.append(Page(paper.width, paper.height, layers(options, engraved, scored, cuts)))
    return Document(tuple(pages), options.title or made.name), *kerf_test(options)


def _scaled(path: Path, across: float, down: float) -> Path:
    return path if across == down else paths.mapped(path, lambda point: (point[0] * across, point[1] * down))


@lru_cache(maxsize=1024)
def _outside(area: "Area", kerf: float) -> Path:
    """Where the beam's middle must run to leave this area."""
    from tileart.drawing.areas import as_path

    return as_path(area.buffer(kerf / 2, join_style="mitre").simplify(1e-5))


def _jigsaws(options: LaserOptions, made: PartSet) -> dict[str, "Area"]:
    """Each tile's finished outline, if its edges are shaped."""
    if not (options.jigsaw and made.tileset):
        return {}
    from tileart.products.sheet import joints

    made.require_under(0.1, corner_radius=options.corner_radius)
    places = joints.places_by_label(made.tileset)
    return {
        tile.id: joints.jointed(made.shape, made.size, [places[edge] for edge in tile.edges], options.corner_radius)
        for tile in made.tileset.tiles
    }


def _reach(options: LaserOptions, made: PartSet) -> float:
    if not (options.jigsaw and made.tileset):
        return 0
    from tileart.products.sheet import joints

    return joints.reach(made.shape, made.size)


def _box(options: LaserOptions, paper: Paper, made: PartSet, tray: Part | None) -> Document:
    from tileart.products.sheet.finger_box import box_panels

    stock, kerf, title = options.stock_or(_STOCK), max(options.kerf), options.title or made.name
    width, length, height = contents_of(made, tray, stock, _reach(options, made))
    # The plate under the lid takes one thickness of the inside.
    panels = box_panels((width + 2 * _PLAY, length + 2 * _PLAY, max(height + stock + _PLAY, 4 * stock)), stock)
    sizes = [(area.bounds[2] + kerf, area.bounds[3] + kerf) for _, area in panels]
    if any(w > paper.area.width or h > paper.area.height for w, h in sizes):
        raise imposition.too_large(f"the box's lid, at {show_mm(*sizes[0])},", paper.area, paper)
    lid = Box(0, 0, *sizes[0]).inset(0.14 * min(sizes[0]))
    with about("product", "title"):
        lines, foot = block(
            title, replace(lid, height=lid.height / 2), face(lid.width / 7, options.bold, centred=True), 1.2
        )
    words = [paths.placed(lettering(line), (0, (lid.bottom - foot) / 2)) for line in lines]
    places, pages = imposition.shelved(sizes, paper.area, 3.0), []
    for sheet in range(max(number for number, _ in places) + 1):
        own = [
            (name, area, (x + kerf / 2, y + kerf / 2))
            for (name, area), (number, (x, y)) in zip(panels, places, strict=True)
            if number == sheet
        ]
        cuts = [
            paths.placed(stretched(_outside(area, kerf), *((one - kerf) / 2 for one in options.kerf)), at)
            for _, area, at in own
        ]
        engraved = [paths.placed(path, at) for name, _, at in own if name == "lid" for path in words]
        border = [
            paths.placed(paths.rectangle(lid.inset(-0.07 * min(sizes[0])), 3), at)
            for name, _, at in own
            if name == "lid"
        ]
        pages.append(Page(paper.width, paper.height, layers(options, engraved, border, cuts)))
    return Document(tuple(pages), title, "-box")


def _face(options: LaserOptions, part: Part, size: float, jigsaw: "Area | None", tabs: float) -> tuple[Path, Path]:
    """What to engrave and what to score on one tile, from its picture's origin."""
    import shapely

    from tileart.drawing import areas

    tile = tile_about(part, CENTRE * size, size)
    top = jigsaw or areas.filled(tile.outline(0, options.corner_radius))
    # The pattern runs on over any tabs, which fill their neighbours' sockets.
    larger = size * part.picture.shape.grown(tabs / size)
    area = areas.pattern(areas.reframed(part.picture, tabs, size), larger)
    area = shapely.transform(area, lambda points: points + (size - larger) / 2).intersection(top)
    label: Path = ()
    if options.labels == "face":
        patch, text = imposition.label_on_face(part.id, tile, options.face())
        area, label = area.difference(areas.filled(patch.path)), lettering(text)
    if options.pattern == "engrave":
        return areas.as_path(area), label
    # Where the pattern meets the tile's edge, the cut draws that line already.
    lines = shapely.line_merge(
        shapely.union_all([p.boundary for p in areas.polygons(area)]).intersection(top.buffer(-0.01))
    )
    drawn = (paths.polyline(*line.coords) for line in shapely.get_parts(lines) if line.length)
    return (), (*(segment for line in drawn for segment in line), *label)


def kerf_test(options: LaserOptions) -> tuple[Document, ...]:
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
    between = (imposition.line(True, box.left, box.top, box.bottom) for box in boxes[1:])
    cuts = [*between, paths.rectangle(enclosing(boxes)), paths.rectangle(Box(5, 5, 110, 35), 2)]
    page = Page(120, 45, layers(options, (), map(lettering, (*numbers, *words)), cuts))
    return (Document((page,), "Kerf test", "-kerf-test"),)


def _id_beside(options: LaserOptions, tile: Cutout, gap: float, paper: Paper) -> Path:
    if options.labels != "beside" or gap < imposition.LEAST_GAP_FOR_LABELS:
        return ()
    label = imposition.label_below(tile.part.id, tile.grown(max(options.kerf) / 2), gap, options.face())
    return paths.placed(lettering(replace(label, at=(0, 0))), label.at) if label.at[1] < paper.height - 0.5 else ()


PROCESS = Process(
    LaserOptions,
    lay_out,
    Defaults((400.0, 300.0), ("svg", "dxf"), 5),
    only_for_tiles=("pattern", "jigsaw"),
    box=_box,
    reach=_reach,
    only_for_pieces=("title", "clearance"),
    has_colours=False,
    needs_one_tone=True,
)
