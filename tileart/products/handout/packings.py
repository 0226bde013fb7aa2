"""Packings as a handout's puzzles: the region with the pieces that are given, and beside it those still to place."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from tileart.drawing.pages import Document, Item
from tileart.generators.orders import HintedPuzzles, Order
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.geometry.units import show_mm
from tileart.model.packing import Packing, Rules
from tileart.parts.nesting import Footprint
from tileart.products.base import Defaults, Product, Setup
from tileart.products.handout.arranging import PieceArrangement, arrangement
from tileart.products.handout.documents import documents
from tileart.products.handout.mazes import PENCIL
from tileart.products.handout.options import WITH_A_LAYOUT_FILE, HandoutOptions, PackingsOptions
from tileart.products.handout.packing_board import (
    BELOW,
    counts_to_place,
    draw_key,
    draw_puzzle,
    holds_count,
    loose_pieces,
    size_in_cells,
)
from tileart.products.handout.series import PrintedPuzzle, Series
from tileart.products.handout.template import (
    forecast,
    page_defaults,
    require_bindable,
    require_room_for_cells,
    room_for_puzzle,
)
from tileart.products.handout.words import Words
from tileart.runtime.conditions import unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn
from tileart.typeset.frames import Frame
from tileart.typeset.paper import Paper
from tileart.typeset.scale import TypeScale

_SMALL_PIECES = 0.55
"""The scale of loose pieces that are only to be looked at, and not cut out."""
_WIDTH_WITH_PIECES = 1.6
"""A puzzle with its loose pieces counts as this many times as wide as its region."""


def series(options: HandoutOptions, setup: Setup, packings: Sequence[Packing]) -> Series:
    """The packings as puzzles."""
    instructions = _instructions(options, packings)
    # The puzzles are arranged all at once, and only again for a frame of another size.
    arrange = cache(partial(_arrange, options, packings))

    def draw(place: int, frame: Frame) -> list[Item]:
        arrangements, every_copy = arrange(frame.scale, round(frame.width, 6), round(frame.height - BELOW, 6))
        return draw_puzzle(packings[place], setup.look, arrangements[place], every_copy, options.words.pieces, frame)

    puzzles = []
    for place, packing in enumerate(packings):
        columns, _ = size_in_cells(packing)
        key = partial(draw_key, packing, setup.look)
        puzzles.append(PrintedPuzzle(partial(draw, place), key, cells_across=_WIDTH_WITH_PIECES * columns))
    title = "Fit the pieces" if options.title is None else options.title
    return Series(title, options.words.puzzle, lambda places: instructions, puzzles)


def _piece_scale(options: HandoutOptions) -> float:
    """Loose pieces are full size, to be cut out, if they have a page to themselves or a stated size."""
    return 1 if options.tile_size or options.per_page == 1 else _SMALL_PIECES


def _arrange(
    options: HandoutOptions, packings: Sequence[Packing], scale: TypeScale, width: float, height: float
) -> tuple[list[PieceArrangement], bool]:
    """Each packing's arrangement, and whether they show every copy of a piece.

    Pieces that are only to be looked at are shown once with their count, unless they are too small to hold it.
    """
    if _piece_scale(options) < 1:
        arrangements = _arrange_at_one_size(options, packings, width, height, every_copy=False)
        most = max((count for packing in packings for count in counts_to_place(packing).values()), default=1)
        if most == 1 or holds_count(packings[0], arrangements[0].size * _SMALL_PIECES, most, scale):
            return arrangements, False
    return _arrange_at_one_size(options, packings, width, height, every_copy=True), True


def _arrange_at_one_size(
    options: HandoutOptions, packings: Sequence[Packing], width: float, height: float, every_copy: bool
) -> list[PieceArrangement]:
    """Arrange all with cells of one size, so that the pieces cut from one page serve for the others."""
    arrangements = [_arrange_one(options, packing, width, height, every_copy) for packing in packings]
    size = min(arranged.size for arranged in arrangements)
    if options.tile_size and size < options.tile_size:
        cause = f"the region and its pieces do not fit their place with cells of {show_mm(options.tile_size)}"
        remedy = f"Use at most {show_mm(math.floor(size * 10) / 10)}, a larger page, or fewer puzzles to a page."
        raise ConfigError(cause, remedy, setting=("product", "tile_size"))
    size = options.tile_size or size
    if size < PENCIL:
        warn(f"the cells are under {PENCIL:g} mm wide, which is small for a pencil; use fewer, or a larger page")
    return [replace(arranged, size=size) for arranged in arrangements]


def _arrange_one(
    options: HandoutOptions, packing: Packing, width: float, height: float, every_copy: bool
) -> PieceArrangement:
    """Arrange a packing at the size that is asked for or, failing that, at the largest that fits."""
    kinds = loose_pieces(packing, every_copy)
    pieces = tuple(Footprint(kind.cells, packing.lattice, packing.rules.rotate) for kind in kinds)
    at_size = partial(arrangement, size_in_cells(packing), pieces, width, height, _piece_scale(options))
    if options.tile_size and (as_asked := at_size(options.tile_size)):
        return as_asked
    if largest := at_size(None):
        return largest
    cause = f"the region and its pieces do not fit {show_mm(width, height)}"
    remedy = "Use a larger page, fewer puzzles to a page, or a smaller region."
    raise ConfigError(cause, remedy, setting=("product", "per_page"))


def _instructions(options: HandoutOptions, packings: Sequence[Packing]) -> str:
    if options.instructions is not None:
        return options.instructions
    if len({packing.rules for packing in packings}) > 1:
        cause = "the file's packings have different rules, and a page states only one set"
        raise ConfigError(cause, "Pick one with `layout`, or write your own `instructions`.", setting=("generator",))
    return instructions_for(options.words, packings[0].rules)


def instructions_for(words: Words, rules: Rules) -> str:
    """The rules of a packing, in these words."""
    sentences = (
        words.fill if rules.exact else words.fit,
        words.turning if rules.rotate else words.no_turning,
        words.flipping if rules.reflect else words.no_flipping,
    )
    return " ".join(filter(None, sentences))


def lay_out(options: HandoutOptions, setup: Setup, packings: Sequence[Packing]) -> tuple[Document, ...]:
    """Put the packings on pages."""
    return documents(options, setup, series(options, setup, options.for_every_pupil(packings)))


def defaults(options: HandoutOptions, shape: CellShape) -> Defaults:
    """One ink, and a region of about 48 cells."""
    return replace(page_defaults(options), palette="print", tiles=48)


def order(options: HandoutOptions) -> Order:
    """Different packings, each with its hints."""
    return HintedPuzzles(options.total, options.hints)


def room(options: HandoutOptions, paper: Paper) -> Room:
    """The proportions of a default region. It is wider than it is tall, since the pieces go below."""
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
    conditions=(
        WITH_A_LAYOUT_FILE,
        unused("style.colouring", when=lambda options, job: job.has_one_ink, because="the page has one ink"),
    ),
    check=check,
)
