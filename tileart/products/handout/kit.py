"""An edge-matching puzzle to print and cut out: the rules and the board, the tiles, and the solution."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tileart.drawing.colours import BLACK
from tileart.drawing.inventory import rewrite
from tileart.drawing.pages import Document, Item
from tileart.drawing.pictures import Paint, Shape
from tileart.generators.orders import Extent, HintedPuzzles, Order
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import CellShape
from tileart.geometry.units import show_mm
from tileart.model.tiling import Tiling
from tileart.parts import imposition
from tileart.parts.cut_lines import HAIRLINE, knife_lines
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.handout import kit_board, timetable
from tileart.products.handout.documents import documents
from tileart.products.handout.options import WITH_A_LAYOUT_FILE, HandoutOptions, KitOptions
from tileart.products.handout.series import PrintedPuzzle, Series
from tileart.products.handout.template import (
    handout_template,
    page_defaults,
    require_bindable,
    require_room_for_cells,
    room_for_puzzle,
    title_for,
    with_header,
)
from tileart.products.interior import in_black_ink
from tileart.runtime.feedback import warn
from tileart.text.direction import isolate_name
from tileart.typeset.arrangements import SideBySide
from tileart.typeset.blocks import Figure, Space
from tileart.typeset.flow import NewPage, flow
from tileart.typeset.frames import Block, Frame
from tileart.typeset.furniture import Folio, ScaleBar
from tileart.typeset.paper import Paper
from tileart.typeset.scale import NOTE
from tileart.typeset.tasks import task_blocks
from tileart.typeset.template import Template

_GAP = 3.0
"""Between loose tiles, which would run together into one picture if they touched."""
_LARGEST_TILE = 40.0
_FIDDLY_TILE = 12.0
_LEAST_ROOM = 20.0
_BELOW_HEADER = 2.0
_ABOVE_FOOTER = 4.0
_BAR = 50
"""The scale bar's length, which `words.scale` states."""
_BAR_SHARE = 0.75
_FOLIO_SHARE = 0.23
_ABOVE_BOARD = 2.0
_ABOVE_TILES = 10.0
"""These two are for a book, which has a board and its tiles on one page."""


@dataclass(frozen=True)
class _Kit:
    """One puzzle, and whose it is."""

    tiling: Tiling
    name: str
    """What tells its pages from those of other kits: the pupil's name, or else its number."""
    pupil: str
    board_template: Template
    tile_size: float


def lay_out(options: HandoutOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    """Each puzzle's board, tiles and tasks in turn, and then the keys."""
    if options.book:
        return documents(options, setup, series(options, setup, options.for_every_pupil(tilings)))
    kits = list(_kits(options, setup.paper, tilings))
    story = [block for kit in kits for block in _pages_of(options, setup, kit)]
    keys = [block for kit in kits for block in _key_of(options, setup, kit)]
    if options.answers == "end":
        story += keys

    template = handout_template(options, setup.paper)
    title = title_for(options, _title(options), None)
    files = [Document(flow(template, story), title)]
    if options.answers == "separate":
        files.append(Document(flow(template, keys), _with_dots(title, options.words.answers), "-answers"))
    return tuple(files)


def _kits(options: HandoutOptions, paper: Paper, tilings: Sequence[Tiling]) -> Iterator[_Kit]:
    words = options.words
    puzzles = options.for_every_pupil(tilings)
    for place in timetable.printing_order(options, len(puzzles)):
        tiling = puzzles[place]
        owner = timetable.pupil_at(options, place)
        pupil = owner.name if owner else ""
        title = title_for(options, _title(options), owner)
        if pupil:
            name = isolate_name(pupil, words.tasks + words.answers + words.cut)
        else:
            name = f"{words.puzzle} {place + 1}".strip() if len(tilings) > 1 else ""
            title = _with_dots(title, name)
        template = _template(options, paper, title, _instructions(options, tiling, "Cut out"), pupil, has_bar=True)
        yield _Kit(tiling, name, pupil, template, _tile_size(options, tiling, template))


def _pages_of(options: HandoutOptions, setup: Setup, kit: _Kit) -> Iterator[Block | NewPage]:
    """The board, the sheets of tiles, and any tasks."""
    paper = setup.paper
    yield NewPage(kit.board_template)
    yield Figure(partial(_draw_board, setup, kit, False))

    template = _template(options, paper, _with_dots(options.words.cut, kit.name), has_bar=True)
    tiles = kit_board.loose_tiles(kit.tiling, setup.look, kit.tile_size)
    yield NewPage(template)
    for sheet in imposition.impose(tiles, _GAP, template.frame().box, paper):
        yield Figure(partial(_draw_sheet, sheet))

    if options.tasks:
        yield NewPage(_template(options, paper, _with_dots(options.words.tasks, kit.name), pupil=kit.pupil))
        yield from task_blocks(options.tasks)


def _key_of(options: HandoutOptions, setup: Setup, kit: _Kit) -> Iterator[Block | NewPage]:
    yield NewPage(_template(options, setup.paper, _with_dots(options.words.answers, kit.name)))
    yield Figure(partial(_draw_board, setup, kit, True), least=_LEAST_ROOM)


def _template(
    options: HandoutOptions, paper: Paper, title: str, rules: str = "", pupil: str | None = None, has_bar: bool = False
) -> Template:
    """A kit's page. The board and the tiles have a scale bar, since they fit only if the printer scales neither."""
    words = options.words
    template = with_header(handout_template(options, paper), options, title, rules, pupil)
    width = template.area().width
    folio = Folio(words.page, "end", NOTE, setting=("product", "words", "page"))
    bar = ScaleBar(words.scale, _BAR, has_units=False, setting=("product", "words", "scale"))
    footer: list[Block]
    if not (has_bar and words.scale) or width < _BAR:
        footer = [folio]
    elif _BAR_SHARE * width < _BAR:
        footer = [bar, folio]
    else:
        footer = [SideBySide([bar, folio], [_BAR_SHARE, _FOLIO_SHARE], level="foot")]
    return replace(template, header=[*template.header, Space(_BELOW_HEADER)], footer=[Space(_ABOVE_FOOTER), *footer])


def _tile_size(options: HandoutOptions, tiling: Tiling, board_template: Template) -> float:
    """The size that is asked for, or else about the largest at which the board fits its page."""
    paper = board_template.paper
    frame = board_template.frame()
    frame.require(_LEAST_ROOM, _LEAST_ROOM)
    numbers = frame.scale.text("")
    largest = kit_board.largest_size(tiling, frame.box, numbers)
    if options.tile_size:
        if options.tile_size > largest + 1e-9:
            board = show_mm(*kit_board.extent(tiling, options.tile_size, numbers))
            raise imposition.too_large(f"a board of {board}", frame.box, paper)
        return options.tile_size
    if largest < _FIDDLY_TILE:
        warn(f"the tiles are under {_FIDDLY_TILE:g} mm wide, which is small to cut and handle; use a larger page")

    sheet = _template(options, paper, options.words.cut, has_bar=True).frame().box
    loose = int(tiling.inside.sum()) - len(kit_board.puzzle_of(tiling).given)

    def sheets_at(size: int) -> int:
        per_sheet = len(imposition.tile_places(tiling.lattice, size, _GAP, sheet))
        return math.ceil(loose / max(per_sheet, 1))

    # Whole millimetres are easy to check with a ruler, and slightly smaller tiles often save a sheet.
    most = math.floor(min(largest, _LARGEST_TILE))
    return min(range(most, int(most * 0.8), -1), key=sheets_at, default=largest)


def _draw_board(setup: Setup, kit: _Kit, solved: bool, frame: Frame) -> list[Item]:
    """The board, a little above the middle of its frame. A key is smaller than the kit if it has less room."""
    room = frame.box
    numbers = frame.scale.text("")
    size = kit.tile_size
    if solved:
        size = min(size, kit_board.largest_size(kit.tiling, room, numbers))
    width, height = kit_board.extent(kit.tiling, size, numbers)
    box = Box(room.centre[0] - width / 2, room.top + (room.height - height) / 3, width, height)
    return kit_board.board(kit.tiling, setup.look, numbers, box, size, solved)


def _draw_sheet(sheet: imposition.Sheet, frame: Frame) -> list[Item]:
    """Tiles that have their places in the frame already. They carry no labels."""
    return [*_draw_tiles(sheet), Shape(knife_lines(sheet), HAIRLINE)]


def _draw_tiles(sheet: imposition.Sheet) -> list[Item]:
    faces = [item for tile in sheet.cutouts for item in tile.paint_face()]
    return [*faces, *kit_board.up_marks([tile.outline for tile in sheet.cutouts if not tile.part.may_turn])]


def series(options: HandoutOptions, setup: Setup, tilings: Sequence[Tiling]) -> Series:
    """The puzzles as a book has them, with each board and its tiles together."""
    puzzles = []
    for tiling in tilings:
        draw = partial(_draw_in_book, setup, tiling)
        puzzles.append(PrintedPuzzle(partial(draw, False), partial(draw, True), cells_across=3 * tiling.columns))

    def instructions(places: Sequence[int]) -> str:
        return _instructions(options, tilings[places[0]], "Trace")

    return Series(_title(options), options.words.puzzle, instructions, puzzles)


def _draw_in_book(setup: Setup, tiling: Tiling, solved: bool, frame: Frame) -> list[Item]:
    """A board over its loose tiles, at the largest size that leaves room for all of them. A key has no loose tiles."""
    box = frame.box
    tiles = [] if solved else kit_board.loose_tiles(tiling, setup.look, _LARGEST_TILE)
    numbers = replace(frame.scale.text(""), colour=BLACK)
    top = box.top if solved else box.top + _ABOVE_BOARD
    size = min(kit_board.largest_size(tiling, box, numbers), _LARGEST_TILE)
    while True:
        board = replace(box.with_size(*kit_board.extent(tiling, size, numbers)), top=top)
        below = box.less(top=board.height + _ABOVE_TILES)
        if size < 1 or not tiles or len(imposition.tile_places(tiling.lattice, size, _GAP, below)) >= len(tiles):
            break
        size *= 0.97

    items = kit_board.board(tiling, setup.look, numbers, board, size, solved)
    for sheet in imposition.impose([tile.at_size(size) for tile in tiles], _GAP, below, setup.paper):
        items += _draw_tiles(sheet)
        items += (Shape(tile.outline.path(), Paint(BLACK, 0.3)) for tile in sheet.cutouts)
    return rewrite(items, shape=in_black_ink)


def _instructions(options: HandoutOptions, tiling: Tiling, verb: str) -> str:
    return _rules_for(tiling, verb) if options.instructions is None else options.instructions


def _rules_for(tiling: Tiling, verb: str) -> str:
    """The rules that this puzzle has, in words. `verb` says how the solver gets the tiles."""
    puzzle = kit_board.puzzle_of(tiling)
    turning = tiling.tileset.turning
    cell = tiling.geometry.shapes[0].name
    rules = [f"{verb} the tiles and lay one on each empty {cell}, so that all touching edges match."]
    if turning.all():
        rules.append("You may turn the tiles.")
    elif turning.any():
        rules.append("You may turn the tiles, but a small arrow must point up.")
    else:
        rules.append("Do not turn the tiles: each small arrow points up.")
    if tiling.border == "closed":
        rules.append("Every outer edge must match the frame.")
    elif tiling.border == "wrap":
        rules.append("Outer edges with the same number must match too, as if they touched.")
    if puzzle.challenges:
        rules.append("All along the marked line, the colours on its two sides must differ.")
    if len(puzzle.given) == 1:
        rules.append("The printed tile stays where it is.")
    elif puzzle.given:
        rules.append("The printed tiles stay where they are.")
    return " ".join(rules)


def _title(options: HandoutOptions) -> str:
    return "Match the edges" if options.title is None else options.title


def _with_dots(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _defaults(options: HandoutOptions, shape: CellShape) -> Defaults:
    usual = page_defaults(options)
    return replace(usual, palette="slate") if options.book else replace(usual, turns_page=True)


def _order(options: HandoutOptions) -> Order:
    return HintedPuzzles(options.total, options.hints)


def _check(options: HandoutOptions, setup: Setup) -> None:
    """Refuse what cannot fit, whichever puzzles are made."""
    if options.book:
        require_bindable(options, setup.paper)
        room_for_puzzle(options, setup.paper)
    elif options.tile_size:
        require_room_for_cells(options.tile_size, setup)


def _forecast(options: HandoutOptions, setup: Setup, extent: Extent) -> Forecast:
    """Each puzzle has a board, at least one page of tiles, and perhaps a key."""
    pages_each = 2 if options.answers == "none" else 3
    return Forecast(options.total * pages_each, setup.paper.media)


PRODUCT = Product(
    "An edge-matching puzzle to cut out",
    KitOptions,
    lay_out,
    _defaults,
    _order,
    forecast=_forecast,
    conditions=(WITH_A_LAYOUT_FILE,),
    real_tiles=True,
    check=_check,
)
