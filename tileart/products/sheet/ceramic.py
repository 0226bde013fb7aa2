"""Templates, stencils and stamps for clay, enlarged so that the fired tile comes out at `tile_size`."""

from collections.abc import Sequence
from dataclasses import replace

from tileart.colours import BLACK
from tileart.drawing import paths
from tileart.drawing.model import Document, Item, Layer, Page, Paint, Picture, Shape
from tileart.drawing.paths import Path
from tileart.errors import ConfigError
from tileart.feedback import note, warn
from tileart.products.base import Setup
from tileart.products.parts import Part
from tileart.products.sheet import footer, imposition, solids
from tileart.products.sheet.options import SheetOptions
from tileart.units import Box, show_mm

_STENCIL_FRAME = 10.0
_LABEL = 6.0
_LINE = Paint(BLACK, 0.2)
_HEADINGS = {
    "template": "Template",
    "stencil": "Stencil: cut out the grey",
    "stamp": "Stamp, mirrored: black presses in",
}


def note_if_not_enlarged(options: SheetOptions) -> None:
    if "shrinkage" not in options.model_fields_set:
        note("no shrinkage is given, so nothing is enlarged: right for bisque tiles, but not for wet clay")


def lay_out(options: SheetOptions, setup: Setup, parts: Sequence[Part], plain: Sequence[Part]) -> tuple[Document, ...]:
    """`plain` is the same parts in black and white. One of each kind will do, since all three are used many times."""
    from tileart.drawing import geometry

    if options.grout > options.size / 4:
        raise ConfigError(
            "the grout is too wide for the tile", "Most joints are 2 to 5 mm.", setting=("product", "grout")
        )
    note_if_not_enlarged(options)
    wet = options.size / (1 - options.shrinkage)

    def cropped(part: Part) -> Picture:
        """The pattern spans the pitch, and the grout takes its edges, so that lines run on straight across a joint."""
        return geometry.reframed(part.picture, -options.grout / 2, options.size + options.grout)

    stamps = [_mirrored(cropped(part)) for part in plain] if "stamp" in options.parts else []
    square = Box(0, 0, wet, wet)
    pages = []
    for kind in options.parts:
        if kind == "template":
            drawings: Sequence[Picture | Path] = [cropped(part) for part in parts]
        elif kind == "stencil":
            drawings = _stencils(options, {part.id: cropped(part) for part in plain}, wet)
        else:
            drawings = [geometry.as_path(geometry.pattern(picture, wet)) for picture in stamps]
        pages += _pages(options, setup, kind, list(zip(parts, drawings, strict=True)), wet)
    outline = paths.rectangle(square)
    blocks = (solids.relief(f"stamp-{p.id}", s, wet, outline, options) for p, s in zip(plain, stamps, strict=False))
    return (Document(tuple(pages), options.title or setup.tileset.name, solids=tuple(blocks)),)


def _mirrored(picture: Picture) -> Picture:
    def flip(shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
        return tuple(replace(shape, path=paths.mapped(shape.path, lambda p: (1 - p[0], p[1]))) for shape in shapes)

    image = None if picture.image is None else picture.image[:, ::-1]
    return Picture(picture.ground, tuple(map(flip, picture.layers)), flip(picture.details), image)


def _stencils(options: SheetOptions, pictures: dict[str, Picture], wet: float) -> list[Path]:
    from tileart.drawing import geometry
    from tileart.products.sheet import stencils

    openings = {name: geometry.pattern(picture, wet) for name, picture in pictures.items()}
    if options.ties:
        openings = {name: stencils.tied(area, wet, options.ties) for name, area in openings.items()}
    if loose := [f"{name} ({len(found)})" for name, area in openings.items() if (found := stencils.islands(area, wet))]:
        warn(
            f"islands would fall out of the stencils of tiles {', '.join(loose[:12])}{', …' * (len(loose) > 12)}; "
            "set `ties: 1.5mm` to hold them, or use adhesive film"
        )
    return [geometry.as_path(area) for area in openings.values()]


def _pages(
    options: SheetOptions, setup: Setup, kind: str, drawings: Sequence[tuple[Part, Picture | Path]], wet: float
) -> list[Page]:
    paper, frame = setup.paper, _STENCIL_FRAME * (kind == "stencil")
    area, gap = paper.area.less(bottom=footer.HEIGHT + _LABEL), options.gap_or(2 if frame else _LABEL)
    details = f"{show_mm(wet)} wet, {show_mm(options.size)} fired ({options.shrinkage * 100:g}% shrinkage)"
    details += f", pitch {show_mm(options.size + options.grout)}" * bool(options.grout)
    heading = f"{options.title or setup.tileset.name} · {_HEADINGS[kind]}"
    if kind == "stamp" and options.relief == "sunk":
        heading = heading.replace("presses in", "is cut away")
    pages = []
    for sheet in imposition.impose(drawings, wet + 2 * frame, gap, area, paper):
        items: list[Item] = []
        cuts = []
        for (part, drawing), outer in sheet:
            box = outer.inset(frame)
            if isinstance(drawing, Picture):
                items.append(drawing.at(box))
            else:
                placed = paths.placed(drawing, (box.left, box.top))
                items.append(Shape(placed, Paint("#c8c8c8" if frame else BLACK)))
                cuts += [Shape(placed, _LINE)] * bool(frame and placed)
            if frame:
                items.append(Shape(imposition.marks([box], 1.5, 5), Paint(BLACK, 0.15)))
            cuts.append(Shape(paths.rectangle(outer), _LINE))
            if frame or gap >= imposition.LEAST_GAP_FOR_LABELS:
                items.append(imposition.label_below(f"{part.id} · make {part.total}", box, frame or gap, options))
        foot = footer.footer(paper.area, heading, details, options)
        pages.append(Page(paper.width, paper.height, (*items, Layer("CUT", "cut", tuple(cuts)), *foot)))
    return pages
