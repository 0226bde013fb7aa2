"""A packing's pieces and their tray as parts, and what is written on them."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tileart.drawing.colours import BLACK, WHITE, Colour, mix
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import polyforms
from tileart.geometry.arrays import Bools, Cells, cells_of
from tileart.geometry.lattices import lattice_of
from tileart.geometry.named_shapes import board_of, is_exact
from tileart.geometry.polyforms import at_origin, placed_outline
from tileart.geometry.shapes import CENTRE, xy
from tileart.model.packing import Packing, Piece
from tileart.model.tiling import Tiling
from tileart.parts import imposition
from tileart.parts.cutouts import Cutout
from tileart.parts.part import Part
from tileart.products.sheet.options import CommonOptions, HomeOptions, ShopOptions
from tileart.products.sheet.process import PartSet
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import pick
from tileart.styles.palettes import Palette
from tileart.styles.pieces.colouring import by_kind
from tileart.typeset.lines import stacked

TRAY = "tray"
_MOST_PIECES = 10_000


def parts_of_packings(options: CommonOptions, packings: Sequence[Packing], size: float, palette: Palette) -> list[Part]:
    """The pieces that the packings use, and then the tray."""
    packing, sets = packings[0], options.copies if isinstance(options.copies, int) else 1
    if any(_contents(other) != _contents(packing) for other in packings[1:]):
        cause = "the file's packings need different pieces or trays"
        raise ConfigError(cause, "Pick one with `layout`.", setting=("generator",))
    region, _, used = _contents(packing)
    counts = {kind.name: used[kind.name] * sets for kind in packing.kinds}
    tray = TRAY if TRAY not in counts else f"the {TRAY}"
    counts |= {} if options.process == "ceramic" else {tray: sets}
    for name, count in options.copies.items() if isinstance(options.copies, dict) else ():
        with about("product", "copies", name):
            counts[name if name in counts else pick(name, counts, "piece")] = count

    def part(name: str, cells: Cells, colour: Colour, spare: int) -> Part:
        picture = _thumbnail(cells, packing.lattice, colour)
        turns, label = packing.rules.rotate, packing.labels[name]
        return Part(name, picture, counts[name], spare, packing.lattice, cells, colour, turns, label=label)

    colours, kinds = by_kind(packing, palette), (kind for kind in packing.kinds if counts[kind.name])
    parts = [part(kind.name, kind.cells, colours[kind.name], options.spares.of(counts[kind.name])) for kind in kinds]
    if counts.get(tray):
        parts.append(
            replace(
                _tray(region, packing.lattice, size, palette), id=tray, needed=counts[tray], turns=packing.rules.rotate
            )
        )
    if not 0 < (total := sum(one.total for one in parts)) <= _MOST_PIECES:
        raise ConfigError(
            f"this comes to {total:,} pieces", f"Ask for 1 to {_MOST_PIECES:,}.", setting=("product", "copies")
        )
    return parts


def _tray(cells: Cells, lattice: str, size: float, palette: Palette, reach: float = 0) -> Part:
    colour, rim = mix(palette.paper, palette.text, 0.2), min(max(size / 2, 6.0), 15.0) + reach
    return Part(TRAY, _thumbnail(cells, lattice, colour), 1, 0, lattice, cells, colour, rim=rim)


def tray_for(tiles: PartSet, asked: tuple[int, int] | bool, tilings: Sequence[Tiling], reach: float) -> Part:
    """Of the size asked for, or of the layout's if there are tiles enough to fill that, or else to hold them all."""
    count, lattice = sum(part.needed for part in tiles.parts), tiles.parts[0].lattice
    if isinstance(asked, tuple):
        inside = np.ones(asked[::-1], dtype=bool)
    elif tilings and tilings[0].inside.sum() <= count:
        inside = tilings[0].inside
    elif is_exact("hexagon", lattice):
        inside = next(
            board
            for n in itertools.count(count)
            if (board := board_of(n, lattice)) is not None and _is_compact(board, lattice)
        )
    else:
        columns = next(
            (n for n in range(math.isqrt(count), int((count / 2) ** 0.5), -1) if count % n == 0), math.isqrt(count)
        )
        inside = np.ones((columns, math.ceil(count / columns)), dtype=bool)
    return _tray(at_origin(cells_of(inside), lattice), lattice, tiles.size, tiles.palette, reach)


def _is_compact(board: Bools, lattice: str) -> bool:
    box = lattice_of(lattice, board.shape).bounds(board)
    return max(box.width, box.height) < 1.6 * min(box.width, box.height)


def _contents(packing: Packing) -> tuple[Cells, tuple[Piece, ...], Counter[str]]:
    region = at_origin(cells_of(packing.inside), packing.lattice)
    return region, packing.kinds, Counter(piece.name for piece in packing.pieces)


def _thumbnail(cells: Cells, lattice: str, colour: Colour) -> Picture:
    box = polyforms.bounds(cells, lattice)
    cell = 0.84 / max(box.width, box.height, 5)
    outline = placed_outline(cells, lattice, xy(CENTRE - complex(*box.centre) * cell), cell)
    return Picture(WHITE, details=(Shape(outline, Paint(colour)),))


def title_on_rim(tray: Cutout, options: CommonOptions, colour: Colour = BLACK) -> list[Text]:
    box, rim = tray.box, tray.part.rim
    with about("product", "title"):
        title = Text(options.title or "", (0, 0), 0.42 * rim, colour, options.face(), "centre", 0.08)
        lines = stacked(title, box.width - 2 * rim, 0.35 * rim, "Shorten it, or make the tray or its rim larger.")
    middle = (lines[0].at[1] - 0.72 * lines[0].size + lines[-1].at[1]) / 2
    return [replace(line, at=(box.centre[0], box.bottom - rim / 2 + line.at[1] - middle)) for line in lines]


def name_on_face(piece: Cutout, options: CommonOptions, colour: Colour = BLACK) -> Text:
    label = piece.part.label or piece.part.id
    return piece.label(Text(label, (0, 0), min(0.3 * piece.size, 6), colour, options.face()))


def printed(cutout: Cutout, options: HomeOptions | ShopOptions, palette: Palette, bleed: float = 0) -> list[Item]:
    """What is printed on any part. A tile's picture has its bleed already, and a tray is a board to lay pieces on."""
    if not (colour := cutout.part.colour):
        label = imposition.label_on_face(cutout.part.id, cutout, options.face()) if options.labels == "face" else ()
        return [cutout.grown(bleed).showing(cutout.part.picture), *label]
    radius, lines, ink = options.corner_radius, cutout.cell_lines(), palette.strongest_on(colour)
    items: list[Item] = [Shape(cutout.edge(-bleed, radius), Paint(colour))]
    if cutout.part.rim:
        opening = cutout.outline(0, radius)
        items += [Shape(opening, Paint(WHITE)), Shape(lines, Paint(colour, 0.3)), Shape(opening, Paint(ink, 0.5))]
        items += title_on_rim(cutout, options, ink) if options.title else []
    else:
        items += [*cutout.drawing(), Shape(lines, Paint(mix(colour, ink, 0.25), 0.25))]
        items += [name_on_face(cutout, options, ink)] if options.labels == "face" else []
    return [item for item in items if not isinstance(item, Shape) or item.path]
