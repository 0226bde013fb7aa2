"""An edge-matching puzzle to print and cut out: the rules and the board, the tiles, and the solution."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Document, Item, Page, Text, no_room_for
from tileart.drawing.pictures import Paint, Shape
from tileart.generators.orders import Extent, HintedPuzzles, Order
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import CellShape
from tileart.geometry.units import show_mm
from tileart.model.tiling import Tiling
from tileart.parts import imposition
from tileart.parts.part import OUTLINE
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.handout import kit_board, pages
from tileart.products.handout.documents import documents
from tileart.products.handout.options import FOR_MAZES, HandoutOptions, settled
from tileart.products.handout.pages import Puzzle, Series
from tileart.products.interior import in_black_ink
from tileart.runtime.errors import about
from tileart.runtime.feedback import warn
from tileart.text.direction import isolated
from tileart.typeset.lines import depth, mirror_image, shrink_or_wrap
from tileart.typeset.paper import Paper, require_few_pages, roomy
from tileart.typeset.tasks import task_pages

_WORDS = {"puzzle", "cut", "scale"}
_FOOTER = 11.0
_GAP = 3.0
_LARGEST_TILE = 40.0
_FIDDLY_TILE = 12.0
_BAR = 50
_SMALL = 2.6


def order(options: HandoutOptions) -> Order:
    return HintedPuzzles(options.total, options.hints)


def rules_for(tiling: Tiling, verb: str = "Cut out") -> str:
    puzzle, turning, cell = kit_board.puzzle_of(tiling), tiling.tileset.turning, tiling.geometry.shapes[0].name
    rules = {
        f"{verb} the tiles and lay one on each empty {cell}, so that all touching edges match.": True,
        "You may turn the tiles.": turning.all(),
        "You may turn the tiles, but a small arrow must point up.": turning.any() and not turning.all(),
        "Do not turn the tiles: each small arrow points up.": not turning.any(),
        "Every outer edge must match the frame.": tiling.border == "closed",
        "Outer edges with the same number must match too, as if they touched.": tiling.border == "wrap",
        "All along the marked line, the colours on its two sides must differ.": puzzle.challenges,
        f"The printed {'tile stays where it is' if len(puzzle.given) == 1 else 'tiles stay where they are'}.": (
            puzzle.given
        ),
    }
    return " ".join(rule for rule, applies in rules.items() if applies)


def lay_out(options: HandoutOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    if options.book:
        return documents(options, setup, series(options, setup, options.for_every_pupil(tilings)))
    kits: list[list[Item]] = []
    keys: list[list[Item]] = []
    for number, tiling in enumerate(options.for_every_pupil(tilings), start=1):
        owner = options.pupils[number - 1] if options.names else None
        pupil = owner.name if owner else ""
        named = isolated(pupil, options.words.tasks + options.words.answers + options.words.cut)
        name = named or (f"{options.words.puzzle} {number}".strip() if len(tilings) > 1 else "")
        rules = rules_for(tiling) if options.instructions is None else options.instructions
        title = pages.titled(options, _title(options), owner)
        heading, room = _heading(options, setup.paper, title if pupil else _joined(title, name), rules, pupil)
        size = _tile_size(options, setup.paper, tiling, room)
        board = _board(options, setup, tiling, size, room, solved=False)
        kits += [[*heading, *board, *_scale_bar(options, setup.paper)], *_sheets(options, setup, tiling, size, name)]
        if options.tasks:
            heading, room = _heading(options, setup.paper, _joined(options.words.tasks, name), pupil=pupil)
            kits += ([*heading, *page] for page in task_pages(options.tasks, room, options.face(), options.bold, BLACK))
        require_few_pages(len(kits) + number)
        heading, room = _heading(options, setup.paper, _joined(options.words.answers, name))
        size = min(size, _largest_size(options, tiling, room))
        keys.append([*heading, *_board(options, setup, tiling, size, room, solved=True)])
    title = pages.titled(options, _title(options), None)
    main = Document(_numbered(options, setup.paper, kits + keys * (options.answers == "end")), title)
    if options.answers != "separate":
        return (main,)
    return main, Document(_numbered(options, setup.paper, keys), _joined(title, options.words.answers), "-answers")


def series(options: HandoutOptions, setup: Setup, tilings: Sequence[Tiling]) -> Series:
    """As a book has them, with each board and its tiles together."""

    def draw(tiling: Tiling, key: bool, box: Box) -> tuple[list[Item], Box]:
        tiles = [] if key else kit_board.loose_tiles(tiling, setup.look)
        numbers = pages.plain_type(options, BLACK)
        size = min(_largest_size(options, tiling, box), _LARGEST_TILE)
        while True:
            board = replace(box.centred(*kit_board.extent(tiling, size, numbers)), top=box.top + 2 * (not key))
            rest = box.less(top=board.height + 10)
            if size < 1 or not tiles or len(imposition.tile_places(tiling.lattice, size, _GAP, rest)) >= len(tiles):
                break
            size *= 0.97
        items = kit_board.board(tiling, setup.look, numbers, board, size, solved=key)
        for sheet in imposition.impose(tiles, size, _GAP, rest, setup.paper) if tiles else ():
            items += [
                *(tile.showing(tile.part.picture) for tile in sheet),
                *(Shape(tile.edge(0, 0), Paint(BLACK, 0.3)) for tile in sheet),
            ]
            items += kit_board.up_marks([tile for tile in sheet if not tile.part.turns])
        return [in_black_ink(item) if isinstance(item, Shape) else item for item in items], board if key else box

    def instructions(places: range) -> str:
        return rules_for(tilings[places[0]], "Trace") if options.instructions is None else options.instructions

    puzzles = [
        Puzzle(partial(draw, one, False), partial(draw, one, True), cells_across=3 * one.columns) for one in tilings
    ]
    return Series(_title(options), options.words.puzzle, instructions, puzzles)


def _title(options: HandoutOptions) -> str:
    return "Match the edges" if options.title is None else options.title


def _defaults(options: HandoutOptions, shape: CellShape) -> Defaults:
    usual = pages.page_defaults(options)
    return replace(usual, palette="slate") if options.book else replace(usual, turns_page=True)


def _settled(options: HandoutOptions) -> HandoutOptions:
    unused = FOR_MAZES if options.book else (*FOR_MAZES, "per_page", "answers_per_page")
    return settled(options, "a puzzle kit", unused, _WORDS)


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _heading(
    options: HandoutOptions, paper: Paper, title: str, rules: str = "", pupil: str | None = None
) -> tuple[list[Item], Box]:
    """The top of a page, and the room that is left under it."""
    items, height = pages.heading(options, title, rules, paper.area, BLACK, pupil)
    return items, roomy(paper.area.less(top=height + 2, bottom=_FOOTER), paper, least=20)


def _largest_size(options: HandoutOptions, tiling: Tiling, room: Box) -> float:
    return kit_board.largest_size(tiling, room, pages.plain_type(options, BLACK))


def _tile_size(options: HandoutOptions, paper: Paper, tiling: Tiling, room: Box) -> float:
    largest = _largest_size(options, tiling, room)
    if options.tile_size:
        if options.tile_size > largest + 1e-9:
            board = show_mm(*kit_board.extent(tiling, options.tile_size, pages.plain_type(options, BLACK)))
            raise imposition.too_large(f"a board of {board}", room, paper)
        return options.tile_size
    if largest < _FIDDLY_TILE:
        warn(f"the tiles are under {_FIDDLY_TILE:g} mm wide, which is small to cut and handle; use a larger page")
    _, sheet = _heading(options, paper, options.words.cut)
    loose = int(tiling.inside.sum()) - len(kit_board.puzzle_of(tiling).given)

    def sheets_at(size: int) -> int:
        return math.ceil(loose / max(len(imposition.tile_places(tiling.lattice, size, _GAP, sheet)), 1))

    # Whole millimetres are easy to check with a ruler, and slightly smaller tiles often save a sheet.
    most = math.floor(min(largest, _LARGEST_TILE))
    return min(range(most, int(most * 0.8), -1), key=sheets_at, default=largest)


def _board(options: HandoutOptions, setup: Setup, tiling: Tiling, size: float, room: Box, solved: bool) -> list[Item]:
    """The board, a little above the middle of its room."""
    numbers = pages.plain_type(options, BLACK)
    width, height = kit_board.extent(tiling, size, numbers)
    box = Box(room.centre[0] - width / 2, room.top + (room.height - height) / 3, width, height)
    return kit_board.board(tiling, setup.look, numbers, box, size, solved)


def _sheets(options: HandoutOptions, setup: Setup, tiling: Tiling, size: float, name: str) -> list[list[Item]]:
    """The tiles carry no labels. Gaps part them, since tiles that touched would run together into one picture."""
    paper, tiles = setup.paper, kit_board.loose_tiles(tiling, setup.look)
    heading, room = _heading(options, paper, _joined(options.words.cut, name))
    sheets: list[list[Item]] = []
    for sheet in imposition.impose(tiles, size, _GAP, room, paper):
        sheets.append(
            [
                *heading,
                *(tile.showing(tile.part.picture) for tile in sheet),
                *kit_board.up_marks([tile for tile in sheet if not tile.part.turns]),
                Shape(imposition.knife_lines(sheet), OUTLINE),
                *_scale_bar(options, paper),
            ]
        )
    return sheets


def _scale_bar(options: HandoutOptions, paper: Paper) -> list[Item]:
    """The board and the tiles are on different pages, and fit only if the printer scales neither."""
    area = paper.area
    if not options.words.scale or area.width < _BAR:
        return []
    advice = Text(options.words.scale, (area.left, 0), _SMALL, BLACK, options.face())
    width = 0.75 * area.width  # the rest is for the page's number
    with about("product", "words", "scale"):
        lines = shrink_or_wrap(advice, width)
        if len(lines) > 2:
            raise no_room_for(advice, width)
    last_baseline = area.bottom - max(0.8, lines[-1].ink.bottom - lines[-1].at[1])
    lines = [line.moved(down=last_baseline - depth(lines)) for line in lines]
    level = min(lines[0].at[1] - 3.6, lines[0].ink.top - 0.5)
    bar = paths.polyline((area.left, level), (area.left + _BAR, level))
    for step in range(0, _BAR + 1, 10):
        bar += paths.polyline((area.left + step, level), (area.left + step, level - (1.2 if step % _BAR else 2)))
    if pages.reads_from_right(options.words, options.title, options.instructions):
        bar = paths.placed(bar, (area.width - _BAR, 0))
        lines = [mirror_image(line, area) for line in lines]
    return [Shape(bar, Paint(BLACK, 0.2)), *lines]


def _numbered(options: HandoutOptions, paper: Paper, contents: Sequence[list[Item]]) -> tuple[Page, ...]:
    area, made = paper.area, []
    from_right = pages.reads_from_right(options.words, options.title, options.instructions)
    for number, items in enumerate(contents, start=1):
        words = f"{options.words.page} {number}".strip()
        with about("product", "words", "page"):
            folio = Text(words, (area.right, area.bottom - 0.8), _SMALL, BLACK, options.face(), "right")
            folio = folio.within(0.23 * area.width).inside(area)
        folio = mirror_image(folio, area) if from_right else folio
        made.append(Page(paper.width, paper.height, (*items, folio), bleed=paper.bleed))
    return tuple(made)


def forecast(options: HandoutOptions, setup: Setup, extent: Extent) -> Forecast:
    """Each puzzle has a board, at least one page of tiles, and perhaps a key."""
    return Forecast(options.total * (2 + (options.answers != "none")), setup.paper.media)


PRODUCT = Product(
    "An edge-matching puzzle to cut out",
    HandoutOptions,
    lay_out,
    _defaults,
    order,
    forecast=forecast,
    real_tiles=True,
    settled=_settled,
)
