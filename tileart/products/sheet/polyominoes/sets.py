"""What a polyomino set is made of, and where each part lies on the sheets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tileart.colours import WHITE, Colour, mix
from tileart.drawing import paths
from tileart.drawing.model import Paint, Picture, Shape
from tileart.drawing.paths import Path, Point
from tileart.drawing.polyominoes import extent, placed_outline
from tileart.errors import ConfigError, about
from tileart.options import pick
from tileart.packing import Cells, Packing
from tileart.products.base import Paper, require_few_pages
from tileart.products.parts import Part
from tileart.products.pieces.figure import region_of
from tileart.products.pieces.nesting import Footprint, TooLarge, nest
from tileart.products.sheet import imposition
from tileart.products.sheet.options import SheetOptions
from tileart.styles.palettes import Palette
from tileart.styles.pieces.colouring import by_kind
from tileart.units import Box, show_mm

TRAY = "tray"
_MOST_PIECES = 10_000


@dataclass(frozen=True)
class Kind:
    """A kind of piece or, with a rim, the tray, whose cells are its opening."""

    name: str
    cells: Cells
    colour: Colour
    needed: int
    spare: int = 0
    turns: bool = True
    rim: float = 0

    @property
    def total(self) -> int:
        return self.needed + self.spare

    @property
    def part(self) -> Part:
        """Its entry in a parts list."""
        columns, rows = extent(self.cells)
        cell = 0.84 / max(columns, rows, 5)
        outline = placed_outline(self.cells, (0.5 - columns * cell / 2, 0.5 - rows * cell / 2), cell)
        return Part(self.name, Picture(WHITE, details=(Shape(outline, Paint(self.colour)),)), self.needed, self.spare)


@dataclass(frozen=True)
class Cutout:
    """One piece or tray on a sheet. Lengths are millimetres."""

    kind: Kind
    cells: Cells
    at: Point
    size: float

    @property
    def box(self) -> Box:
        columns, rows = extent(self.cells)
        return Box(*self.at, columns * self.size, rows * self.size).inset(-self.kind.rim)

    def outline(self, inset: float = 0, radius: float = 0) -> Path:
        """Round its cells."""
        return placed_outline(self.cells, self.at, self.size, inset / self.size, radius / self.size)

    def edge(self, inset: float = 0, radius: float = 0) -> Path:
        """Round the whole of it, which for a tray is round its rim."""
        if not self.kind.rim:
            return self.outline(inset, radius)
        return paths.rectangle(self.box.inset(inset), max(self.kind.rim / 2 - inset, 0))


def kinds_of(options: SheetOptions, packing: Packing, palette: Palette) -> list[Kind]:
    """The pieces that the packing uses, and then the tray."""
    sets = options.copies if isinstance(options.copies, int) else 1
    used = Counter(piece.name for piece in packing.pieces)
    counts = {kind.name: used[kind.name] * sets for kind in packing.kinds}
    tray = TRAY if TRAY not in counts else f"the {TRAY}"
    counts |= {} if options.process == "ceramic" else {tray: sets}
    for name, count in options.copies.items() if isinstance(options.copies, dict) else ():
        with about("product", "copies", name):
            counts[name if name in counts else pick(name, counts, "piece")] = count
    colours, turns = by_kind(packing, palette), packing.rules.rotate
    kinds = [
        Kind(kind.name, kind.cells, colours[kind.name], count, options.spares.of(count), turns)
        for kind in packing.kinds
        if (count := counts[kind.name])
    ]
    if counts.get(tray):
        rim, colour = min(max(options.size / 2, 6.0), 15.0), mix(palette.paper, palette.text, 0.2)
        kinds.append(Kind(tray, region_of(packing), colour, counts[tray], turns=turns, rim=rim))
    if not 0 < (total := sum(kind.total for kind in kinds)) <= _MOST_PIECES:
        cause = f"this comes to {total:,} pieces"
        raise ConfigError(cause, f"Ask for 1 to {_MOST_PIECES:,}.", setting=("product", "copies"))
    return kinds


def on_sheets(kinds: Sequence[Kind], size: float, gap: float, area: Box, paper: Paper) -> list[list[Cutout]]:
    every = [kind for kind in kinds for _ in range(kind.total)]
    try:
        sheets = nest([Footprint(kind.cells, kind.turns, kind.rim) for kind in every], size, gap, area)
    except TooLarge as fault:
        kind = every[fault.number]
        box = Cutout(kind, kind.cells, (0, 0), size).box
        what = "the tray" if kind.rim else f"piece {kind.name}"
        raise imposition.too_large(f"{what}, at {show_mm(box.width, box.height)},", area, paper) from None
    require_few_pages(len(sheets))
    return [[Cutout(every[one.number], one.cells, one.at, size) for one in sheet] for sheet in sheets]


def require_under(share: float, size: float, **lengths: float) -> None:
    """An outline that moved by half a cell would close the narrowest notch."""
    for key, length in lengths.items():
        if length > share * size:
            cause = f"{show_mm(length)} is too much for cells of {show_mm(size)}"
            remedy = f"Use at most {show_mm(share * size)}, or a larger tile_size."
            raise ConfigError(cause, remedy, setting=("product", key))
