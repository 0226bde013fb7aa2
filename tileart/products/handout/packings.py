"""Packings as a handout's puzzles: the region with the pieces that are given, and beside it those still to place."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import cast

from tileart.drawing.colours import Colour, mix
from tileart.drawing.pages import Document, Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.generators.orders import HintedPuzzles, Order
from tileart.geometry.arrays import Cells, cells_of
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Point
from tileart.geometry.polyforms import holes, room_for_rounding
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.geometry.units import show_mm
from tileart.model.packing import Packing, Piece, Rules
from tileart.parts.labels import label_in_middle, width_in_middle
from tileart.parts.nesting import Footprint
from tileart.parts.outlines import Polyform
from tileart.products import figure
from tileart.products.base import Defaults, Product, Setup
from tileart.products.handout.arranging import HEADING, LARGEST_CELL, Arrangement, arrangement
from tileart.products.handout.documents import documents
from tileart.products.handout.mazes import PENCIL
from tileart.products.handout.options import HandoutOptions, PackingsOptions, Words
from tileart.products.handout.series import Puzzle, Series
from tileart.products.handout.template import (
    forecast,
    page_defaults,
    require_bindable,
    require_room_for_cells,
    room_for_puzzle,
)
from tileart.products.kdp import FINE_LINE
from tileart.runtime.conditions import unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn
from tileart.styles.look import Look
from tileart.styles.pieces import PiecesOptions, colours_of
from tileart.typeset.blocks import Paragraph, draw_in
from tileart.typeset.frames import Frame
from tileart.typeset.paper import Paper
from tileart.typeset.scale import SMALL, TypeScale

_LEAST_NAMED_CELL = 4.0
"""A piece is known by its shape, so one with smaller cells does without its name."""
_SMALL_PIECES = 0.55
"""Their scale where they are only to be looked at, and not cut out."""
_PIECES_HEADING = replace(SMALL, ratio=0.86, leading=1.1, shrinks_to=0)


def _piece(piece: Polyform, fill: Colour, look: Look, grid: bool = False) -> list[Item]:
    """Its outline tells it from its neighbours, so the fill can be lost in copying."""
    style, ink, size, room = _style(look), look.palette.text, piece.size, room_for_rounding(piece.lattice) / 2
    radius = style.rounding * room if "rounding" in style.model_fields_set else 0
    inset = style.gap * room if "gap" in style.model_fields_set else 0
    outline, lines = piece.path(inset * size, radius * size), piece.cell_lines(inset) if grid else ()
    inner = [Shape(lines, Paint(mix(fill, ink, 0.3), FINE_LINE))] if lines else []
    return [Shape(outline, Paint(fill)), *inner, Shape(outline, Paint(ink, min(max(0.045 * size, FINE_LINE), 0.6)))]


def _fills(packing: Packing, look: Look) -> list[Colour]:
    """Pale enough to write on. Where there is one ink, the greys are kept for telling given pieces from the rest."""
    palette = look.palette
    if palette.has_one_ink:
        count = len(packing.pieces)
        return [mix(palette.paper, palette.text, 0.32 if n in packing.given else 0.1) for n in range(count)]
    return [mix(colour, palette.paper, 0.5) for colour in colours_of(packing, _style(look), palette)]


def _board(scale: TypeScale, packing: Packing, look: Look, corner: Point, size: float, key: bool) -> list[Item]:
    palette, own = look.palette, figure.extent(packing)
    region = _polyform(
        packing, tuple(cells_of(packing.inside)), (corner[0] - own.left * size, corner[1] - own.top * size), size
    )
    items: list[Item] = []
    # Left blank, the cells that the region shuts in would look like cells to fill.
    if shut_in := holes(region.cells, packing.lattice):
        items.append(Shape(replace(region, cells=shut_in).path(), Paint(palette.text)))
    if lines := region.cell_lines():
        items.append(Shape(lines, Paint(mix(palette.paper, palette.text, 0.4), FINE_LINE)))
    fills = _fills(packing, look)
    for number in range(len(packing.pieces)) if key else packing.given:
        piece = replace(region, cells=packing.pieces[number].cells)
        items += _piece(piece, fills[number], look)
        name = replace(scale.text(packing.labels[packing.pieces[number].name]), colour=palette.text)
        if size >= _LEAST_NAMED_CELL and name.fits(width_in_middle(piece)):
            items.append(label_in_middle(name.sized(min(0.45 * size, 4)), piece))
    return [*items, Shape(region.path(), Paint(palette.text, min(max(0.08 * size, 0.4), 0.9)))]


def _draw_key(packing: Packing, look: Look, frame: Frame) -> tuple[list[Item], Box]:
    box = frame.box
    columns, rows = _size_in_cells(packing)
    size = min(box.width / columns, (box.height - 2) / rows, LARGEST_CELL)
    used = replace(box.centred(columns * size, rows * size), top=box.top)
    return _board(frame.scale, packing, look, (used.left, used.top), size, key=True), used


def _is_to_cut_out(options: HandoutOptions) -> bool:
    return bool(options.tile_size or options.per_page == 1)


def _to_place(packing: Packing, every_copy: bool) -> tuple[list[Piece], Counter[str]]:
    """The pieces to draw, which is every copy or else one of each kind; and how many there are of each kind."""
    given = set(packing.given)
    counts = Counter(piece.name for number, piece in enumerate(packing.pieces) if number not in given)
    most = len(packing.pieces) if every_copy else 1
    return [kind for kind in packing.kinds for _ in range(min(counts[kind.name], most))], counts


def _count_label(scale: TypeScale, count: int) -> Text:
    return scale.text(f"×{count}")


def _arrangements(
    options: HandoutOptions, packings: Sequence[Packing], scale: TypeScale, width: float, height: float
) -> tuple[list[Arrangement], bool]:
    """Each packing's arrangement, and whether they show every copy of a piece.

    Pieces that are only to be looked at are shown once with their count, unless they are too small to hold it.
    """
    if not _is_to_cut_out(options):
        found = _in_one_size(options, packings, width, height, every_copy=False)
        most = max(max(_to_place(packing, False)[1].values(), default=1) for packing in packings)
        cell = _polyform(packings[0], ((0, 0),), (0, 0), found[0].size * _SMALL_PIECES)
        if most == 1 or _count_label(scale, most).fits(width_in_middle(cell)):
            return found, False
    return _in_one_size(options, packings, width, height, every_copy=True), True


def _in_one_size(
    options: HandoutOptions, packings: Sequence[Packing], width: float, height: float, every_copy: bool
) -> list[Arrangement]:
    """All have cells of one size, so that the pieces cut from one page serve for the others."""
    found, asked = [], options.tile_size
    for packing in packings:
        kinds, _ = _to_place(packing, every_copy)
        pieces = tuple(Footprint(kind.cells, packing.lattice, packing.rules.rotate) for kind in kinds)
        scale = 1 if _is_to_cut_out(options) else _SMALL_PIECES
        arranged = partial(arrangement, _size_in_cells(packing), pieces, width, height, scale)
        if not (one := (asked and arranged(asked)) or arranged(None)):
            cause = f"the region and its pieces do not fit {show_mm(width, height)}"
            remedy = "Use a larger page, fewer puzzles to a page, or a smaller region."
            raise ConfigError(cause, remedy, setting=("product", "per_page"))
        found.append(one)
    largest = min(one.size for one in found)
    if asked and largest < asked:
        cause = f"the region and its pieces do not fit their place on the page with cells of {show_mm(asked)}"
        remedy = f"Use at most {show_mm(math.floor(largest * 10) / 10)}, a larger page, or fewer puzzles to a page."
        raise ConfigError(cause, remedy, setting=("product", "tile_size"))
    if (size := asked or largest) < PENCIL:
        warn(f"the cells are under {PENCIL:g} mm wide, which is small for a pencil; use fewer, or a larger page")
    return [replace(one, size=size) for one in found]


def _draw(
    options: HandoutOptions, packing: Packing, look: Look, found: Arrangement, every_copy: bool, frame: Frame
) -> list[Item]:
    box = frame.box
    type_scale = replace(frame.scale, colour=look.palette.text)
    to_cut_out, (columns, rows) = _is_to_cut_out(options), _size_in_cells(packing)
    scale = 1 if to_cut_out else _SMALL_PIECES
    kinds, counts = _to_place(packing, every_copy)
    size, unit = found.size, found.size * scale
    items = _board(type_scale, packing, look, (box.left, box.top), size, key=False)
    left, top = (
        (box.left + (columns + 0.8) * size, box.top) if found.beside else (box.left, box.top + (rows + 0.6) * size)
    )
    if kinds:
        above_pieces = Frame(Box(left, top, box.right - left, HEADING), type_scale)
        has_repeats = to_cut_out and len(kinds) > len(counts)
        listed = {kind.name: counts[kind.name] for kind in kinds} if has_repeats else {}
        items += _pieces_heading(options.words.pieces, counts.total(), listed, above_pieces)
    fills = dict(zip((piece.name for piece in packing.pieces), _fills(replace(packing, given=()), look), strict=True))
    for one in found.pieces:
        name, at = kinds[one.number].name, (left + one.at[0] * unit, top + HEADING + one.at[1] * unit)
        piece = _polyform(packing, one.cells, at, unit)
        items += _piece(piece, fills[name], look, grid=True)
        label = type_scale.text(packing.labels[name])
        if to_cut_out and unit >= _LEAST_NAMED_CELL and label.fits(width_in_middle(piece)):
            items.append(label_in_middle(label.sized(min(0.4 * unit, 4)), piece))
        elif not every_copy and counts[name] > 1:
            items.append(label_in_middle(_count_label(type_scale, counts[name]).sized(min(0.7 * unit, 4)), piece))
    return items


def _pieces_heading(word: str, total: int, counts: Mapping[str, int], frame: Frame) -> list[Item]:
    """Such as `Pieces (10)`, followed by the counts of each kind if they fit on the line."""
    words = f"{word} ({total})".strip()
    listed = ", ".join(f"{name} × {count}" for name, count in counts.items())
    in_full = frame.scale.text(f"{words}: {listed}", _PIECES_HEADING)
    if counts and in_full.width < 1.3 * frame.width and in_full.fits(frame.width):
        words = in_full.text
    elif not frame.scale.text(word).fits(frame.width):  # beside a thin column of pieces
        words = f"({total})"
    heading = Paragraph(words, _PIECES_HEADING, max_height=frame.height, setting=("product", "words", "pieces"))
    items, _ = draw_in(frame, [heading])
    return items


def instructions_for(words: Words, rules: Rules) -> str:
    sentences = (
        words.fill if rules.exact else words.fit,
        words.turning if rules.rotate else words.no_turning,
        words.flipping if rules.reflect else words.no_flipping,
    )
    return " ".join(filter(None, sentences))


def series(options: HandoutOptions, setup: Setup, packings: Sequence[Packing]) -> Series:
    if len({packing.rules for packing in packings}) > 1 and options.instructions is None:
        cause = "the file's packings have different rules, and a page states only one set"
        raise ConfigError(cause, "Pick one with `layout`, or write your own `instructions`.", setting=("generator",))
    arrangements = cache(partial(_arrangements, options, packings))

    def draw(number: int, frame: Frame) -> tuple[list[Item], Box]:
        found, every_copy = arrangements(frame.scale, round(frame.width, 6), round(frame.height - 2, 6))
        return _draw(options, packings[number], setup.look, found[number], every_copy, frame), frame.box

    puzzles = [
        Puzzle(
            partial(draw, number),
            partial(_draw_key, packing, setup.look),
            cells_across=_size_in_cells(packing)[0] * 1.6,
        )
        for number, packing in enumerate(packings)
    ]
    asked = instructions_for(options.words, packings[0].rules) if options.instructions is None else options.instructions
    title = "Fit the pieces" if options.title is None else options.title
    return Series(title, options.words.puzzle, lambda places: asked, puzzles)


def lay_out(options: HandoutOptions, setup: Setup, packings: Sequence[Packing]) -> tuple[Document, ...]:
    return documents(options, setup, series(options, setup, options.for_every_pupil(packings)))


def defaults(options: HandoutOptions, shape: CellShape) -> Defaults:
    return replace(page_defaults(options), palette="print", tiles=48)


def order(options: HandoutOptions) -> Order:
    return HintedPuzzles(options.total, options.hints)


def room(options: HandoutOptions, paper: Paper) -> Room:
    """Wider than it is tall, since the pieces go below."""
    return Room(4, 3)


def check(options: HandoutOptions, setup: Setup) -> None:
    """Refuse what cannot fit, whichever packings are made."""
    require_bindable(options, setup.paper)
    room_for_puzzle(options, setup.paper)
    if options.tile_size:
        require_room_for_cells(options.tile_size, setup)


PRODUCT = Product(
    "Regions to pack with polyominoes, with answer keys",
    PackingsOptions,
    lay_out,
    defaults,
    order,
    room,
    forecast,
    conditions=(unused("style.colouring", when=lambda options, job: job.has_one_ink, because="the page has one ink"),),
    check=check,
)


def _style(look: Look) -> PiecesOptions:
    return cast(PiecesOptions, look.options)


def _polyform(packing: Packing, cells: Cells, at: Point, size: float) -> Polyform:
    return Polyform(lattice=packing.lattice, size=size, at=at, cells=cells)


def _size_in_cells(packing: Packing) -> tuple[float, float]:
    own = figure.extent(packing)
    return own.width, own.height
