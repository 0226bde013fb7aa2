"""An edge-matching puzzle to print and cut out: the rules and the board, the tiles, and the solution."""

import math
from collections.abc import Sequence

from tileart.colours import BLACK
from tileart.drawing import paths
from tileart.drawing.model import Document, Item, Page, Paint, Shape, Text
from tileart.errors import ConfigError, about
from tileart.feedback import warn
from tileart.products.base import Defaults, Extent, Forecast, Paper, Product, Setup, Wants, require_few_pages, roomy
from tileart.products.handout import kit_board, pages
from tileart.products.handout.options import HandoutOptions
from tileart.products.handout.pages import Wording
from tileart.products.parts import OUTLINE
from tileart.products.sheet import imposition
from tileart.tiling import Tiling
from tileart.units import Box, show_mm

_UNUSED = {"per_page", "answers_per_page", "difficulty", "book", "codes"}
_WORDS = {"name", "date", "page", "answers", "puzzle", "cut", "scale"}
_FOOTER = 11.0
_GAP = 3.0
_LARGEST_TILE = 40.0
_FIDDLY_TILE = 12.0
_BAR = 50


def wants(options: HandoutOptions) -> Wants:
    unused = [(key,) for key in options.model_fields_set & _UNUSED]
    for keys in sorted([*unused, *(("words", key) for key in options.words.model_fields_set - _WORDS)]):
        raise ConfigError(f"'{keys[-1]}' has no effect on a puzzle kit", "Remove it.", setting=("product", *keys))
    return Wants(options.count or 1, hints=options.hints)


def rules_for(tiling: Tiling) -> str:
    puzzle = kit_board.puzzle_of(tiling)
    rules = {
        "Cut out the tiles and lay one on each empty square, so that all touching edges match.": True,
        "You may turn the tiles.": tiling.tileset.rotate,
        "Do not turn the tiles: each small arrow points up.": not tiling.tileset.rotate,
        "Every outer edge must match the frame.": tiling.border == "closed",
        "Outer edges with the same number must match too, as if they touched.": tiling.border == "wrap",
        "All along the marked line, the colours on its two sides must differ.": puzzle.challenges,
        f"The printed {'tile stays where it is' if len(puzzle.given) == 1 else 'tiles stay where they are'}.": (
            puzzle.given
        ),
    }
    return " ".join(rule for rule, applies in rules.items() if applies)


def lay_out(options: HandoutOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    title = "Match the edges" if options.title is None else options.title
    kits: list[list[Item]] = []
    keys: list[list[Item]] = []
    for number, tiling in enumerate(tilings, start=1):
        name = f"{options.words.puzzle} {number}".strip() if len(tilings) > 1 else ""
        rules = rules_for(tiling) if options.instructions is None else options.instructions
        heading, room = _heading(options, setup.paper, _joined(title, name), rules, blanks=True)
        size = _tile_size(options, setup.paper, tiling, room)
        board = kit_board.board(tiling, setup.look, options.face(), _box_for(tiling, size, room), solved=False)
        kits += [[*heading, *board, *_scale_bar(options, setup.paper)], *_sheets(options, setup, tiling, size, name)]
        require_few_pages(len(kits) + number)
        heading, room = _heading(options, setup.paper, _joined(options.words.answers, name))
        box = _box_for(tiling, min(size, _largest_size(tiling, room)), room)
        keys.append([*heading, *kit_board.board(tiling, setup.look, options.face(), box, solved=True)])
    main = Document(_numbered(options, setup.paper, kits + keys * (options.answers == "end")), title)
    if options.answers != "separate":
        return (main,)
    return main, Document(_numbered(options, setup.paper, keys), _joined(title, options.words.answers), "-answers")


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _heading(
    options: HandoutOptions, paper: Paper, title: str, rules: str = "", blanks: bool = False
) -> tuple[list[Item], Box]:
    """The top of a page, and the room that is left under it."""
    items, height = pages.heading(options, Wording(title, rules, ""), paper.area, BLACK, blanks)
    return items, roomy(paper.area.less(top=height + 2, bottom=_FOOTER), paper, least=20)


def _largest_size(tiling: Tiling, room: Box) -> float:
    across, down = kit_board.extent(tiling)
    return min(room.width / across, room.height / down)


def _tile_size(options: HandoutOptions, paper: Paper, tiling: Tiling, room: Box) -> float:
    largest = _largest_size(tiling, room)
    if options.tile_size:
        if options.tile_size > largest + 1e-9:
            board = show_mm(*(cells * options.tile_size for cells in kit_board.extent(tiling)))
            raise imposition.too_large(f"a board of {board}", room, paper)
        return options.tile_size
    if largest < _FIDDLY_TILE:
        warn(f"the tiles are under {_FIDDLY_TILE:g} mm wide, which is small to cut and handle; use a larger page")
    _, sheet = _heading(options, paper, options.words.cut)
    loose = int(tiling.inside.sum()) - len(kit_board.puzzle_of(tiling).given)

    def sheets_at(size: int) -> int:
        columns, rows = (int((length + _GAP) // (size + _GAP)) for length in (sheet.width, sheet.height))
        return math.ceil(loose / max(columns * rows, 1))

    # Whole millimetres are easy to check with a ruler, and slightly smaller tiles often save a sheet.
    most = math.floor(min(largest, _LARGEST_TILE))
    return min(range(most, int(most * 0.8), -1), key=sheets_at, default=largest)


def _box_for(tiling: Tiling, size: float, room: Box) -> Box:
    width, height = (cells * size for cells in kit_board.extent(tiling))
    return Box(room.centre[0] - width / 2, room.top + (room.height - height) / 3, width, height)


def _sheets(options: HandoutOptions, setup: Setup, tiling: Tiling, size: float, name: str) -> list[list[Item]]:
    """The tiles carry no labels. Gaps part them, since tiles that touched would run together into one picture."""
    paper, pictures = setup.paper, kit_board.loose_tiles(tiling, setup.look)
    heading, room = _heading(options, paper, _joined(options.words.cut, name))
    sheets: list[list[Item]] = []
    for sheet in imposition.impose(pictures, size, _GAP, room, paper):
        boxes = [box for _, box in sheet]
        cuts = (imposition.line(up, *span) for up in (True, False) for span in imposition.edge_lines(boxes, up))
        sheets.append(
            [
                *heading,
                *(picture.at(box) for picture, box in sheet),
                *([] if tiling.tileset.rotate else kit_board.up_marks(boxes)),
                Shape(tuple(segment for cut in cuts for segment in cut), OUTLINE),
                *_scale_bar(options, paper),
            ]
        )
    return sheets


def _scale_bar(options: HandoutOptions, paper: Paper) -> list[Item]:
    """The board and the tiles are on different pages, and fit only if the printer scales neither."""
    area = paper.area
    if not options.words.scale or area.width < _BAR:
        return []
    level = area.bottom - 4.4
    bar = paths.polyline((area.left, level), (area.left + _BAR, level))
    for step in range(0, _BAR + 1, 10):
        bar += paths.polyline((area.left + step, level), (area.left + step, level - (1.2 if step % _BAR else 2)))
    with about("product", "words", "scale"):
        advice = Text(options.words.scale, (area.left, area.bottom - 0.8), 2.6, BLACK, options.face())
        return [Shape(bar, Paint(BLACK, 0.2)), advice.within(area.width * 0.75)]


def _numbered(options: HandoutOptions, paper: Paper, contents: Sequence[list[Item]]) -> tuple[Page, ...]:
    area, made = paper.area, []
    for number, items in enumerate(contents, start=1):
        words = f"{options.words.page} {number}".strip()
        with about("product", "words", "page"):
            folio = Text(words, (area.right, area.bottom - 0.8), 2.6, BLACK, options.face(), "right")
            made.append(Page(paper.width, paper.height, (*items, folio.within(area.width / 5)), bleed=paper.bleed))
    return tuple(made)


def forecast(options: HandoutOptions, setup: Setup, extent: Extent) -> Forecast:
    """Each puzzle has a board, at least one page of tiles, and perhaps a key."""
    return Forecast(options.total * (2 + (options.answers != "none")), setup.paper.media)


PRODUCT = Product(
    "An edge-matching puzzle to cut out",
    HandoutOptions,
    lay_out,
    lambda options: Defaults("A4", ("pdf",), 15.0, turns_page=True),
    wants,
    forecast=forecast,
)
