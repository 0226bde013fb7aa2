"""The assembly map: each cell's tile and turn, with row and column numbers, over as many pages as it takes."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np

from tileart.drawing.colours import BLACK, WHITE, mix
from tileart.drawing.pages import LEAST_TYPE, Item, Page, Text
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.generators.orders import Extent
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Cell, cells_of, occupied
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.polyforms import around, as_lines, bounds
from tileart.geometry.shapes import CENTRE, xy
from tileart.model.tiling import Tiling
from tileart.parts import aperiodic
from tileart.products.base import ProductOptions, Setup
from tileart.products.figure import Figure
from tileart.runtime.errors import about
from tileart.styles.look import shown_turns
from tileart.typeset.lines import depth, shrink_or_wrap
from tileart.typeset.paper import require_few_pages, roomy

_LEAST_CELL = 11.0
_LARGEST_CELL = 28.0
_FOR_ID, _FOR_IRREGULAR_ID = 0.7, 0.55
"""The share of a cell's width that its tile's id may take, clear of the mark of its top."""
_ROOM_FOR_IDS = "Give the tile a shorter id, or use a larger page."
_ROUND_LABELS = 0.4
_HEADING = 11.0
_NUMBERS = 7.0
_TOP_MARK = paths.polygon((0.5, 0.02), (0.58, 0.14), (0.42, 0.14))


@dataclass(frozen=True)
class Section:
    """The cells that one page of the map shows."""

    rows: range
    columns: range

    def cells(self, tiling: Tiling) -> Bools:
        """Its whole block of the grid, with any cells that are outside the shape."""
        block = np.zeros(tiling.tiles.shape, dtype=bool)
        block[np.ix_(self.rows, self.columns)] = True
        return block


def _body(setup: Setup, key: Sequence[Text] = ()) -> Box:
    """The room for the cells, under the heading and these lines of the key."""
    top = _HEADING + depth(key) + _NUMBERS
    return roomy(setup.paper.area.less(top=top, left=_NUMBERS), setup.paper, least=_LEAST_CELL)


def _key(options: ProductOptions, tiling: Tiling, area: Box) -> list[Text]:
    """The words under a map's heading, which say how a tile's turn is shown."""
    lattice = tiling.geometry
    if lattice.is_aperiodic:
        words = "The angle is the tile's clockwise turn from the way that the parts list shows it."
    elif _has_turned_tiles(tiling):
        top = "edge" if lattice.is_rectangular else "corner"
        words = f"The angle is the tile's clockwise turn. The small triangle marks the {top} that was its top."
    else:
        return []
    return shrink_or_wrap(Text(words, (area.left, area.top + 9.5), 2.8, BLACK, options.face()), area.width, 2.4)


def _has_turned_tiles(tiling: Tiling) -> bool:
    return bool(shown_turns(tiling).any() or tiling.geometry.classes.any())


def _least_cell(options: ProductOptions, tiling: Tiling) -> float:
    """The smallest cell that is easy to read, and has room for the longest id."""
    lattice = tiling.geometry
    if lattice.is_aperiodic:
        ids = _irregular_ids(tiling)
        cell_width = max(lattice.shapes[0].width, 0.7)
        room = _FOR_IRREGULAR_ID
    else:
        ids = {tiling.tileset.tiles[number].id for number in np.unique(tiling.tiles[tiling.inside]).tolist()}
        cell_width = lattice.shapes[0].width
        room = _FOR_ID * cell_width
    longest = max(Text(name, (0, 0), LEAST_TYPE, font=options.bold).span for name in ids)
    return max(_LEAST_CELL / cell_width, longest / room)


def count_sections(extent: Extent, setup: Setup) -> int:
    body = _body(setup)
    down, across = extent.height / (body.height // _LEAST_CELL), extent.width / (body.width // _LEAST_CELL)
    return math.ceil(down) * math.ceil(across)


def sections(options: ProductOptions, tiling: Tiling, setup: Setup) -> list[Section]:
    """The blocks of cells that the map's pages show, as few as keep each cell legible."""

    def shares(span: slice, room: float) -> list[range]:
        count = span.stop - span.start
        each = math.ceil(count / math.ceil(count / max(int(room), 1)))
        return [range(first, min(first + each, span.stop)) for first in range(span.start, span.stop, each)]

    body = _body(setup, _key(options, tiling, setup.paper.area))
    least = _least_cell(options, tiling)
    rows, columns = occupied(tiling.inside)
    wide, tall = tiling.geometry.covering(body.width / least, body.height / least)
    down, across = shares(rows, tall), shares(columns, wide)
    require_few_pages(len(down) * len(across))
    return [Section(r, c) for r in down for c in across if tiling.inside[np.ix_(r, c)].any()]


@cache
def _faded(picture: Picture) -> Picture:
    return picture.recoloured(lambda colour: mix(colour, WHITE, 0.68))


def map_pages(options: ProductOptions, setup: Setup, tiling: Tiling, parts: list[Section]) -> list[Page]:
    area, lattice = setup.paper.area, tiling.geometry
    key = _key(options, tiling, area)
    body = _body(setup, key)
    largest = max(_LARGEST_CELL, _least_cell(options, tiling))
    frames = [lattice.bounds(part.cells(tiling)) for part in parts]
    size = min(*(min(body.width / box.width, body.height / box.height) for box in frames), largest)
    whole, turns = setup.look.as_made().suited_to(tiling).grid(tiling, (0, 0), size), shown_turns(tiling)
    turned = _has_turned_tiles(tiling)
    pages = []
    for number, (part, frame) in enumerate(zip(parts, frames, strict=True), start=1):
        placed = Figure(tiling, (body.left - frame.left * size, body.top - frame.top * size), size)
        span = f"rows {part.rows[0] + 1}–{part.rows[-1] + 1}, columns {part.columns[0] + 1}–{part.columns[-1] + 1}"
        heading = Text(f"Map {number} of {len(parts)}: {span}", (area.left, area.top + 4.5), 5, BLACK, options.bold)
        items: list[Item] = [heading.within(area.width), *key]
        cells = np.where(part.cells(tiling), whole.cells, -1)
        faded = replace(whole, pictures=tuple(map(_faded, whole.pictures)), cells=cells, at=placed.at)
        if lattice.is_aperiodic:
            items += [faded, *_irregular_tiles(options, tiling, cells_of(cells >= 0), placed)]
            pages.append(Page(setup.paper.width, setup.paper.height, tuple(items)))
            continue
        items += [*filter(None, [faded.within(body)]), *_ruling(part, placed), *_numbers(options, part, placed, body)]
        for cell in cells_of(cells >= 0):
            name = tiling.tileset.tiles[tiling.tiles[cell]].id
            items += _cell(options, name, int(turns[cell]) if turned else None, cell, placed)
        pages.append(Page(setup.paper.width, setup.paper.height, tuple(items)))
    return pages


def _ruling(part: Section, placed: Figure) -> list[Item]:
    """The grid's lines. Those after every fifth row and column are heavier."""
    lattice, cells = placed.layout.geometry, list(product(part.rows, part.columns))
    lines: dict[bool, list[tuple[complex, complex]]] = {False: [], True: []}
    for cell, corners in zip(cells, lattice.corners_of(*np.array(cells).T).round(7).tolist(), strict=True):
        for side, other in enumerate(around(cell, lattice.name)):
            if other > cell or other[0] not in part.rows or other[1] not in part.columns:
                is_heavy = (cell[0] // 5, cell[1] // 5) != (other[0] // 5, other[1] // 5)
                first, last = sorted((corners[side], corners[side + 1 - lattice.sides]), key=xy)
                lines[is_heavy].append((first, last))
    paints = {False: Paint("#707070", 0.12), True: Paint(BLACK, 0.35)}
    drawn = {
        is_heavy: paths.placed(as_lines(sides, lattice.name), placed.at, placed.size)
        for is_heavy, sides in lines.items()
    }
    return [Shape(line, paints[is_heavy]) for is_heavy, line in drawn.items() if line]


def _numbers(options: ProductOptions, part: Section, placed: Figure, body: Box) -> Iterator[Text]:
    """They count from 1, as people do."""
    lattice, text = placed.layout.geometry, Text("", (0, 0), 3.1, BLACK, options.face(), "centre")
    for column in part.columns:
        x = placed.point(lattice.centres[part.rows[0], column])[0]
        yield replace(text, text=str(column + 1), at=(x, body.top - 2)).within(_NUMBERS - 1)
    for row in part.rows:
        y = placed.point(1j * bounds(((row, 0),), lattice.name).centre[1])[1]
        yield replace(text, text=str(row + 1), at=(body.left - _NUMBERS / 2 - 0.5, y + 1.1)).within(_NUMBERS - 1)


def _cell(options: ProductOptions, name: str, turns: int | None, cell: Cell, placed: Figure) -> list[Item]:
    lattice = placed.layout.geometry
    shape, (x, y) = lattice.shapes[0], placed.point(lattice.centres[cell])
    width = shape.width * placed.size
    size = min(width * 0.33, 5.5)
    baseline = y + (0.36 * size if turns is None else 0)
    with about("tileset"):
        label = Text(name, (x, baseline), size, BLACK, options.bold, "centre")
        labels = [label.within(_FOR_ID * width, _ROOM_FOR_IDS)]
    marks = []
    if turns is not None:
        mark = paths.placed(
            _TOP_MARK,
            (0.5 - shape.width / 2, shape.box.top + 0.4 * (0.5 - shape.box.top - shape.width / 2)),
            shape.width,
        )
        mark = lattice.path_at(cell, paths.turned(mark, turns, shape.sides))
        angle = cmath.phase((complex(*mark[0][1][0]) - lattice.centres[cell]) * 1j)
        degrees = round(math.degrees(angle)) % 360
        turn = Text(f"{degrees}°", (x, y + 0.8 * size), 0.66 * size, BLACK, options.face(), "centre")
        labels.append(turn.within(_FOR_ID * width))
        marks.append(Shape(mark, Paint(BLACK)).placed(placed.at, placed.size))
    return [*_on_patch(labels), *marks]


def _on_patch(labels: Sequence[Text]) -> list[Item]:
    """A cell's labels on one white patch, which keeps the tile's pattern from running through them."""
    patch = enclosing([label.ink for label in labels]).inset(-_ROUND_LABELS)
    return [Shape(paths.rectangle(patch, 2 * _ROUND_LABELS), Paint(WHITE)), *labels]


def _irregular_ids(tiling: Tiling) -> set[str]:
    return {aperiodic.name_of(tiling.tileset, *aperiodic.laid_at(tiling, cell)) for cell in cells_of(tiling.inside)}


def _irregular_tiles(options: ProductOptions, tiling: Tiling, cells: Sequence[Cell], placed: Figure) -> list[Item]:
    """The outlines of these cells, and on top of them their labels. If all tiles are alike, only turns are shown."""
    lattice = tiling.geometry
    are_alike = len(_irregular_ids(tiling)) == 1
    size = max(min(0.17 * placed.size, 4), LEAST_TYPE)
    outlines: list[Item] = []
    labels: list[Item] = []
    for cell in cells:
        tile, shape = aperiodic.laid_at(tiling, cell)
        outline = paths.placed(lattice.path_at(cell, shape.outline), placed.at, placed.size)
        outlines.append(Shape(outline, Paint(BLACK, 0.2)))
        start = lattice.corners_of(*np.array([cell]).T)[0, 0] - lattice.centres[cell]
        degrees = round(math.degrees(cmath.phase(start / (shape.corners[0] - CENTRE)))) % 360
        x, y = placed.point(lattice.centres[cell])
        turn = Text(f"{degrees}°", (x, y + size), size, BLACK, options.face(), "centre")
        if are_alike:
            labels += _on_patch([turn.moved(down=-0.64 * size)])
        else:
            name = replace(turn, text=aperiodic.name_of(tiling.tileset, tile, shape), font=options.bold)
            name = name.moved(down=-1.1 * size).within(_FOR_IRREGULAR_ID * placed.size, _ROOM_FOR_IDS)
            labels += _on_patch([name, turn])
    return outlines + labels
