"""Packings as a handout's puzzles: the region with the pieces that are given, and beside it those still to place."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from tileart.colours import Colour, mix
from tileart.drawing import paths
from tileart.drawing.model import Document, Item, Paint, Shape, Text
from tileart.drawing.paths import Point
from tileart.drawing.polyominoes import cell_lines, extent, placed_outline
from tileart.errors import ConfigError, about
from tileart.feedback import warn
from tileart.generators.planning import Room
from tileart.packing import Cells, Packing, Piece, Rules
from tileart.products.base import Defaults, Paper, Product, Setup, Wants
from tileart.products.handout import pages
from tileart.products.handout.arranging import HEADING, LARGEST_CELL, Arrangement, arrangement
from tileart.products.handout.book import THINNEST_LINE
from tileart.products.handout.mazes import PENCIL
from tileart.products.handout.options import HandoutOptions, Words
from tileart.products.pieces.figure import label, origin, region_of, style_of
from tileart.products.pieces.nesting import Footprint
from tileart.styles.look import Look
from tileart.styles.pieces import colours_of
from tileart.units import INCH, Box, show_mm

_THIN = THINNEST_LINE * 1.02
_SMALL_PIECES = 0.55
"""Their scale where they are only to be looked at, and not cut out."""


def _piece(cells: Cells, at: Point, size: float, fill: Colour, look: Look, grid: bool = False) -> list[Item]:
    """Its outline tells it from its neighbours, so the fill can be lost in copying."""
    style, ink = style_of(look), look.palette.text
    rounding = style.rounding if "rounding" in style.model_fields_set else 0
    inset = style.gap / 2 if "gap" in style.model_fields_set else 0
    outline = placed_outline(cells, at, size, inset, rounding / 2)
    lines = paths.placed(cell_lines(cells, inset), at, size) if grid else ()
    inner = [Shape(lines, Paint(mix(fill, ink, 0.3), _THIN))] if lines else []
    return [Shape(outline, Paint(fill)), *inner, Shape(outline, Paint(ink, min(max(0.045 * size, _THIN), 0.6)))]


def _fills(packing: Packing, look: Look) -> list[Colour]:
    """Pale enough to write on. Where there is one ink, the greys are kept for telling given pieces from the rest."""
    palette = look.palette
    if len(set(palette.colours)) <= 2:
        count = len(packing.pieces)
        return [mix(palette.paper, palette.text, 0.32 if n in packing.given else 0.1) for n in range(count)]
    return [mix(colour, palette.paper, 0.5) for colour in colours_of(packing, style_of(look), palette)]


def _board(options: HandoutOptions, packing: Packing, look: Look, corner: Point, size: float, key: bool) -> list[Item]:
    palette, region, at = look.palette, region_of(packing), origin(packing, corner, size)
    columns, rows = extent(region)
    outline, faint = placed_outline(region, corner, size), mix(palette.paper, palette.text, 0.4)
    items: list[Item] = []
    if holes := _holes(region, columns, rows):
        items.append(Shape(placed_outline(holes, corner, size), Paint(palette.text)))
    if lines := cell_lines(region):
        items.append(Shape(paths.placed(lines, corner, size), Paint(faint, _THIN)))
    fills = _fills(packing, look)
    for number in range(len(packing.pieces)) if key else packing.given:
        piece = packing.pieces[number]
        items += _piece(piece.cells, at, size, fills[number], look)
        if size >= 4:
            name = Text(piece.name, at, min(0.45 * size, 4), palette.text, options.face())
            items.append(label(name, piece.cells, at, size))
    return [*items, Shape(outline, Paint(palette.text, min(max(0.08 * size, 0.4), 0.9)))]


def _holes(region: Cells, columns: int, rows: int) -> Cells:
    """The cells that the region shuts in. Left blank, they would look like cells to fill."""
    shut = {(row, column) for row in range(-1, rows + 1) for column in range(-1, columns + 1)} - {*region, (-1, -1)}
    outside = [(-1, -1)]
    for row, column in outside:
        reached = shut & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        shut -= reached
        outside += reached
    return tuple(sorted(shut))


def _draw_key(options: HandoutOptions, packing: Packing, look: Look, box: Box) -> tuple[list[Item], Box]:
    columns, rows = extent(region_of(packing))
    size = min(box.width / columns, (box.height - 2) / rows, LARGEST_CELL)
    used = replace(box.centred(columns * size, rows * size), top=box.top)
    return _board(options, packing, look, (used.left, used.top), size, key=True), used


def _is_to_cut_out(options: HandoutOptions) -> bool:
    return bool(options.tile_size or options.per_page == 1)


def _to_place(options: HandoutOptions, packing: Packing) -> tuple[list[Piece], Counter[str]]:
    """The pieces to draw, which is every copy if they are to be cut out, and how many there are of each kind."""
    given = set(packing.given)
    counts = Counter(piece.name for number, piece in enumerate(packing.pieces) if number not in given)
    most = len(packing.pieces) if _is_to_cut_out(options) else 1
    return [kind for kind in packing.kinds for _ in range(min(counts[kind.name], most))], counts


def _arrangements(
    options: HandoutOptions, packings: Sequence[Packing], width: float, height: float
) -> list[Arrangement]:
    """All have cells of one size, so that the pieces cut from one page serve for the others."""
    found, asked = [], options.tile_size
    for packing in packings:
        pieces = tuple(Footprint(kind.cells, packing.rules.rotate) for kind in _to_place(options, packing)[0])
        scale = 1 if _is_to_cut_out(options) else _SMALL_PIECES
        arranged = partial(arrangement, extent(region_of(packing)), pieces, width, height, scale)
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


def _draw(options: HandoutOptions, packing: Packing, look: Look, found: Arrangement, box: Box) -> list[Item]:
    to_cut_out, (columns, rows) = _is_to_cut_out(options), extent(region_of(packing))
    scale, ink = 1 if to_cut_out else _SMALL_PIECES, look.palette.text
    kinds, counts = _to_place(options, packing)
    size, unit = found.size, found.size * scale
    items = _board(options, packing, look, (box.left, box.top), size, key=False)
    left, top = (
        (box.left + (columns + 0.8) * size, box.top) if found.beside else (box.left, box.top + (rows + 0.6) * size)
    )
    if kinds:
        listed = ", ".join(f"{kind.name} × {counts[kind.name]}" for kind in dict.fromkeys(kinds))
        words = f"{options.words.pieces} ({counts.total()})".strip()
        with about("product", "words", "pieces"):
            heading = Text(words, (left, top + 2.4), 3.2, ink, options.face())
            in_full = replace(heading, text=f"{words}: {listed}")
            repeats = to_cut_out and len(kinds) > len(counts) and in_full.width < 1.3 * (box.right - left)
            items.append((in_full if repeats else heading).within(box.right - left))
    fills = dict(zip((piece.name for piece in packing.pieces), _fills(replace(packing, given=()), look), strict=True))
    for one in found.pieces:
        name, at = kinds[one.number].name, (left + one.at[0] * unit, top + HEADING + one.at[1] * unit)
        items += _piece(one.cells, at, unit, fills[name], look, grid=True)
        if words := (name if unit >= 4 else "") if to_cut_out else f"×{counts[name]}" * (counts[name] > 1):
            text = Text(words, at, min((0.4 if to_cut_out else 0.7) * unit, 4), ink, options.face())
            items.append(label(text, one.cells, at, unit))
    return items


def _instructions(words: Words, rules: Rules) -> str:
    sentences = (
        words.fill if rules.exact else words.fit,
        words.turning if rules.rotate else words.no_turning,
        words.flipping if rules.reflect else words.no_flipping,
    )
    return " ".join(filter(None, sentences))


def _wording(options: HandoutOptions, rules: Rules) -> pages.Wording:
    title = "Fit the pieces" if options.title is None else options.title
    asked = _instructions(options.words, rules) if options.instructions is None else options.instructions
    return pages.Wording(title, asked, options.words.puzzle)


def lay_out(options: HandoutOptions, setup: Setup, packings: Sequence[Packing]) -> tuple[Document, ...]:
    if len({packing.rules for packing in packings}) > 1 and options.instructions is None:
        cause = "the file's packings have different rules, and a page states only one set"
        raise ConfigError(cause, "Pick one with `layout`, or write your own `instructions`.", setting=("generator",))
    if len(set(setup.look.palette.colours)) <= 2 and style_of(setup.look).colouring:
        remedy = "Remove it, or name a palette of more colours."
        raise ConfigError("'colouring' has no effect on a handout in one ink", remedy, setting=("style", "colouring"))
    arrangements = cache(partial(_arrangements, options, packings))

    def draw(number: int, box: Box) -> tuple[list[Item], Box]:
        found = arrangements(round(box.width, 6), round(box.height - 2, 6))[number]
        return _draw(options, packings[number], setup.look, found, box), box

    puzzles = [
        pages.Puzzle(partial(draw, number), partial(_draw_key, options, packing, setup.look))
        for number, packing in enumerate(packings)
    ]
    return pages.documents(options, setup, _wording(options, packings[0].rules), puzzles)


def defaults(options: HandoutOptions) -> Defaults:
    trim, margin = options.book and options.book.trim, 0.5 * INCH if options.book else 15.0
    return Defaults(trim or "A4", ("pdf",), margin, palette="print", tiles=48, page_is_set=bool(trim))


def wants(options: HandoutOptions) -> Wants:
    for key in sorted(options.model_fields_set & {"difficulty", "codes"}):
        remedy = "Remove it. `hints` makes a packing easier."
        raise ConfigError(f"'{key}' is for mazes, not polyominoes", remedy, setting=("product", key))
    for key in sorted(
        options.words.model_fields_set & {"maze", "code", "easy", "medium", "hard", "expert", "cut", "scale"}
    ):
        raise ConfigError(f"'{key}' is not on a page of polyominoes", "Remove it.", setting=("product", "words", key))
    return Wants(options.total, hints=options.hints)


def room(options: HandoutOptions, paper: Paper) -> Room:
    """Wider than it is tall, since the pieces go below."""
    return Room(4, 3)


PRODUCT = Product(
    "Regions to pack with polyominoes, with answer keys", HandoutOptions, lay_out, defaults, wants, room, pages.forecast
)
