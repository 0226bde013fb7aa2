"""Templates, stencils and stamps for clay, enlarged so that the fired tile comes out at `tile_size`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tileart.drawing.colours import BLACK, WHITE, mix
from tileart.drawing.pages import Document, Item, Layer, Page, Text
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape, xy
from tileart.geometry.units import show_mm
from tileart.parts import imposition
from tileart.parts.cutouts import Cutout
from tileart.parts.part import CUT_LINE, Part
from tileart.products.base import Defaults
from tileart.products.sheet import footer, solids
from tileart.products.sheet.options import CeramicOptions
from tileart.products.sheet.process import PartSet, Process
from tileart.runtime.feedback import note, warn, warn_unused
from tileart.typeset.paper import Paper

_STENCIL_FRAME = 10.0
_LABEL = 6.0
_ROOM_FOR_LABELS = "Use a larger tile_size, or shorter ids."
_HEADINGS = {
    "template": "Template",
    "stencil": "Stencil: cut out the grey",
    "stamp": "Stamp, mirrored: black presses in",
}


def lay_out(options: CeramicOptions, paper: Paper, made: PartSet) -> tuple[Document, ...]:
    """One of each kind will do, since templates, stencils and stamps are all used many times."""
    from tileart.drawing import areas

    made.require_under(0.25, grout=options.grout)
    if "shrinkage" not in options.model_fields_set:
        note("no shrinkage is given, so nothing is enlarged: right for bisque tiles, but not for wet clay")
    title, wet, pitch = options.title or made.name, made.size / (1 - options.shrinkage), _pitch(options, made)
    if not made.are_tiles:
        return (Document(tuple(_piece_templates(options, paper, made)), title),)

    def cropped(parts: Sequence[Part]) -> dict[str, Picture]:
        """The pattern spans the pitch, and the grout takes its edges, so that lines run on straight across a joint."""
        return {part.id: areas.reframed(part.picture, -options.grout / 2, pitch) for part in parts}

    stamps = (
        {name: one.mirrored() for name, one in cropped(made.in_one_tone).items()} if "stamp" in options.parts else {}
    )
    pages = []
    for kind in options.parts:
        if kind == "template":
            drawings: Mapping[str, Picture | Path] = cropped(made.parts)
        elif kind == "stencil":
            drawings = _stencils(options, cropped(made.in_one_tone), made.shape, wet)
        else:
            drawings = {name: areas.as_path(areas.pattern(picture, wet)) for name, picture in stamps.items()}
        pages += _pages(options, paper, made, kind, drawings)
    outline = paths.placed(made.shape.outline, (0, 0), wet)
    blocks = (solids.relief(f"stamp-{name}", picture, wet, outline, options) for name, picture in stamps.items())
    return (Document(tuple(pages), title, solids=tuple(blocks)),)


def _stencils(options: CeramicOptions, pictures: dict[str, Picture], shape: CellShape, wet: float) -> dict[str, Path]:
    from tileart.drawing import areas
    from tileart.products.sheet import stencils

    face = shape.box.placed((0, 0), wet)
    openings = {name: areas.pattern(picture, wet) for name, picture in pictures.items()}
    islands = stencils.count_islands(openings, face)
    if not islands and "ties" in options.model_fields_set:
        warn_unused(("product", "ties"), "these stencils have no islands")
    if options.ties:
        tied = {name: stencils.tied(openings[name], face, options.ties) for name in islands}
        openings |= tied
        islands = stencils.count_islands(tied, face)
    if islands:
        counts = [f"{name} ({count})" for name, count in islands.items()]
        listed = ", ".join(counts[:12]) + (", …" if counts[12:] else "")
        warn(f"islands would fall out of the stencils of tiles {listed}; use adhesive film, or wider `ties`")
    return {name: areas.as_path(area) for name, area in openings.items()}


def _pages(
    options: CeramicOptions, paper: Paper, made: PartSet, kind: str, drawings: Mapping[str, Picture | Path]
) -> list[Page]:
    wet, frame = made.size / (1 - options.shrinkage), _STENCIL_FRAME * (kind == "stencil")
    gap = options.gap_or(2 if frame else _LABEL)
    details = f"{show_mm(wet)} wet, {show_mm(made.size)} fired ({options.shrinkage * 100:g}% shrinkage)"
    details += f", pitch {show_mm(_pitch(options, made))}" * bool(options.grout)
    heading, totals = f"{options.title or made.name} · {_HEADINGS[kind]}", {part.id: part.total for part in made.parts}
    if kind == "stamp" and options.relief == "sunk":
        heading = heading.replace("presses in", "is cut away")
    foot = footer.footer(paper.area, heading, details, options)
    area = paper.area.less(bottom=foot.height + _LABEL)
    pages = []
    for sheet in imposition.impose(_once_each(made), wet * made.shape.grown(frame / wet), gap, area, paper):
        items: list[Item] = []
        cuts = []
        for outer in sheet:
            tile, name = outer.grown(-frame), outer.part.id
            if isinstance(drawing := drawings[name], Picture):
                items.append(tile.showing(drawing))
            elif placed := tile.on_face(drawing):
                items.append(Shape(placed, Paint("#c8c8c8" if frame else BLACK)))
                cuts += [Shape(placed, CUT_LINE)] if frame else []
            if frame:
                items.append(Shape(_corner_marks(tile), Paint(BLACK, 0.15)))
            cuts.append(Shape(outer.outline(), CUT_LINE))
            if frame or gap >= imposition.LEAST_GAP_FOR_LABELS:
                words = f"{name} · make {totals[name]}"
                if not imposition.fits_below(words, tile, options.face()):
                    words = f"{name} ×{totals[name]}"
                items.append(imposition.label_below(words, tile, frame or gap, options.face(), _ROOM_FOR_LABELS))
        pages.append(Page(paper.width, paper.height, (*items, Layer("CUT", "cut", tuple(cuts)), *foot.items)))
    return pages


def _pitch(options: CeramicOptions, made: PartSet) -> float:
    """The size of a fired tile with its share of the grout."""
    return made.size * (made.shape.grown(options.grout / 2 / made.size) if made.shape.is_regular else 1)


def _once_each(made: PartSet) -> list[Part]:
    return [replace(part, needed=1, spare=0) for part in made.parts]


def _corner_marks(tile: Cutout) -> Path:
    """Each side carried on past both of its corners, to line the stencil up on the tile."""
    shape, marks = tile.plane.shapes[0], list[paths.Segment]()
    for ends in map(shape.ends, range(shape.sides)):
        for start, end in (ends, ends[::-1]):
            marks += paths.polyline(
                *(xy(end * tile.size + (end - start) / abs(end - start) * far) for far in (1.5, 6.5))
            )
    return tile.on_face(tuple(marks))


def _pale(shape: Shape) -> Shape:
    return replace(shape, paint=Paint(mix(shape.paint.colour, WHITE, 0.6)))


def _piece_templates(options: CeramicOptions, paper: Paper, made: PartSet) -> Iterator[Page]:
    """The pitch includes the grout, which comes off each piece's outline."""
    wet, totals = 1 / (1 - options.shrinkage), {part.id: part.total for part in made.parts}
    details = f"A {made.unit} is {show_mm(made.nominal * wet)} wet, {show_mm(made.nominal)} fired"
    if options.grout:
        details += f", pitch {show_mm(_pitch(options, made))}" if made.shape.is_regular else ", less the grout"
    foot = footer.footer(paper.area, f"{options.title or made.name} · Templates", details, options)
    area = paper.area.less(bottom=foot.height + 2)
    for sheet in imposition.impose(_once_each(made), _pitch(options, made) * wet, options.gap_or(4.0), area, paper):
        outlines = [piece.outline(options.grout * wet / 2, options.corner_radius * wet) for piece in sheet]
        items: list[Item] = []
        for piece, outline in zip(sheet, outlines, strict=True):
            words = Text(f"{piece.part.id} · make {totals[piece.part.id]}", (0, 0), 3.5, BLACK, options.face())
            if not words.fits(piece.label_width):
                words = replace(words, text=f"{piece.part.id} ×{totals[piece.part.id]}")
            items += [
                Shape(outline, Paint(mix(piece.part.colour or WHITE, WHITE, 0.7))),
                *map(_pale, piece.drawing()),
                piece.label(words, _ROOM_FOR_LABELS),
            ]
        cuts = Layer("CUT", "cut", tuple(Shape(outline, CUT_LINE) for outline in outlines))
        yield Page(paper.width, paper.height, (*items, cuts, *foot.items))


PROCESS = Process(
    CeramicOptions,
    lay_out,
    Defaults("A4", ("pdf",), 10),
    only_for_tiles=("parts", "ties", "thickness", "relief", "depth"),
    only_for_pieces=("corner_radius",),
    needs_one_tone=True,
)
