"""The assembly map: each cell's tile and turn, with row and column numbers, over as many pages as it takes."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product

import numpy as np

from tileart.drawing.colours import BLACK, WHITE, mix
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.generators.orders import Extent
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Cell, Ints, cells_of, occupied
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.paths import Path
from tileart.geometry.polyforms import around, as_lines, bounds
from tileart.geometry.shapes import CENTRE, xy
from tileart.model.tiling import Tiling
from tileart.parts import aperiodic
from tileart.products import figure
from tileart.runtime.errors import about
from tileart.styles.bridges import shown_turns
from tileart.styles.look import Look
from tileart.typeset.blocks import Figure, Space, room_below
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block, Frame
from tileart.typeset.lines import CAPITAL
from tileart.typeset.paper import require_few_pages
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import BODY, HEADING, LABEL, SMALL, TypeScale
from tileart.typeset.template import Template

_LEAST_CELL = 11.0
_LARGEST_CELL = 28.0
_NUMBERS = 7.0
"""The strip above the cells, and that to their left, which hold the numbers of columns and rows."""
_HEAVY_EVERY = 5
_LIGHT_RULE = Paint("#707070", 0.12)
_HEAVY_RULE = Paint(BLACK, 0.35)
_FADE = 0.68
"""How far towards white the tiles are drawn, so that their labels stand out."""

# A cell's lettering is sized to the cell.
_ID_SIZE = 0.33
_IRREGULAR_ID_SIZE = 0.17
"""The size of an id's type, as a share of its cell."""
_LARGEST_ID = 5.5
_LARGEST_IRREGULAR_ID = 4.0
_ID_WIDTH = 0.7
_IRREGULAR_ID_WIDTH = 0.55
"""The share of a cell's width that its tile's id may take, clear of the mark of its top."""
_NARROWEST_IRREGULAR_CELL = 0.7
_PATCH_MARGIN = 0.4
_ROOM_FOR_IDS = "Give the tile a shorter id, or use a larger page."
_TOP_MARK = paths.polygon((0.5, 0.02), (0.58, 0.14), (0.42, 0.14))


@dataclass(frozen=True)
class Section:
    """The rows and columns that one page of the map shows."""

    rows: range
    columns: range

    def cells(self, tiling: Tiling) -> Bools:
        """Its whole block of the grid, with any cells that are outside the shape."""
        block = np.zeros(tiling.tiles.shape, dtype=bool)
        block[np.ix_(self.rows, self.columns)] = True
        return block

    def describe(self) -> str:
        """Its rows and columns, counted from 1 as people do."""
        return f"rows {self.rows.start + 1}–{self.rows.stop}, columns {self.columns.start + 1}–{self.columns.stop}"


def fewest_maps(extent: Extent, template: Template) -> int:
    """How many pages the map of a layout of this size takes at the least."""
    room = _room_for_cells(template, key="")
    down = extent.height / (room.height // _LEAST_CELL)
    across = extent.width / (room.width // _LEAST_CELL)
    return math.ceil(down) * math.ceil(across)


def divide(tiling: Tiling, template: Template) -> list[Section]:
    """Divide the layout into the sections that the map's pages show, as few as keep each cell legible."""
    room = _room_for_cells(template, _key(tiling))
    least = _least_cell(tiling, template.scale)
    most_columns, most_rows = tiling.geometry.kind.covering(room.width / least, room.height / least)
    rows, columns = occupied(tiling.inside)
    row_runs = _even_runs(rows, most_rows)
    column_runs = _even_runs(columns, most_columns)
    require_few_pages(len(row_runs) * len(column_runs))
    sections = (Section(*runs) for runs in product(row_runs, column_runs))
    return [section for section in sections if tiling.inside[np.ix_(section.rows, section.columns)].any()]


def _even_runs(span: slice, longest: float) -> list[range]:
    """Cut a span into the fewest runs that are no longer than this, and as even as can be."""
    length = span.stop - span.start
    count = math.ceil(length / max(int(longest), 1))
    step = math.ceil(length / count)
    return [range(first, min(first + step, span.stop)) for first in range(span.start, span.stop, step)]


def map_pages(template: Template, tiling: Tiling, look: Look, sections: Sequence[Section]) -> Iterator[Block | NewPage]:
    """A page for each section. Their cells are all of one size."""
    key = _key(tiling)
    room = _room_for_cells(template, key)
    size = max(_LARGEST_CELL, _least_cell(tiling, template.scale))
    for section in sections:
        box = tiling.geometry.bounds(section.cells(tiling))
        size = min(size, room.width / box.width, room.height / box.height)
    grid = look.as_made().suited_to(tiling).grid(tiling, (0, 0), size)
    faded = replace(grid, pictures=tuple(map(_fade, grid.pictures)))

    if tiling.geometry.kind.is_aperiodic:
        draw = partial(_draw_irregular_map, tiling, faded, len(_irregular_ids(tiling)) > 1)
    else:
        draw = partial(_draw_map, tiling, faded, shown_turns(tiling) if _has_turned_tiles(tiling) else None)
    for number, section in enumerate(sections, start=1):
        yield NewPage(template)
        yield from _head(f"Map {number} of {len(sections)}: {section.describe()}", key, template.scale)
        yield Figure(partial(draw, section))


def _head(heading: str, key: str, scale: TypeScale) -> list[Block]:
    """The words over a map. The heading keeps to the room of one line, so that all maps have the same room."""
    one_line = Paragraph(heading, HEADING, max_height=scale.line_height(HEADING))
    return [one_line, Paragraph(key, SMALL) if key else Space(ems=1)]


def _room_for_cells(template: Template, key: str) -> Box:
    room = room_below(template.frame(), _head("Map", key, template.scale)).less(top=_NUMBERS, start=_NUMBERS)
    room.require(height=_LEAST_CELL, width=_LEAST_CELL)
    return room.box


def _key(tiling: Tiling) -> str:
    """The words that say how a tile's turn is shown, if any is turned."""
    lattice = tiling.geometry
    if lattice.kind.is_aperiodic:
        return "The angle is the tile's clockwise turn from the way that the parts list shows it."
    if not _has_turned_tiles(tiling):
        return ""
    top = "edge" if lattice.is_rectangular else "corner"
    return f"The angle is the tile's clockwise turn. The small triangle marks the {top} that was its top."


def _has_turned_tiles(tiling: Tiling) -> bool:
    return bool(shown_turns(tiling).any() or tiling.geometry.classes.any())


def _irregular_ids(tiling: Tiling) -> set[str]:
    return {aperiodic.name_of(tiling.tileset, *aperiodic.laid_at(tiling, cell)) for cell in cells_of(tiling.inside)}


def _least_cell(tiling: Tiling, scale: TypeScale) -> float:
    """The size of the smallest cell that is easy to read, and has room for the longest id."""
    lattice = tiling.geometry
    if lattice.kind.is_aperiodic:
        ids = _irregular_ids(tiling)
        cell_width = max(lattice.shapes[0].width, _NARROWEST_IRREGULAR_CELL)
        id_width = _IRREGULAR_ID_WIDTH
    else:
        ids = {tiling.tileset.tiles[number].id for number in np.unique(tiling.tiles[tiling.inside]).tolist()}
        cell_width = lattice.shapes[0].width
        id_width = _ID_WIDTH * cell_width
    longest = max(scale.text(name, LABEL).at_size(scale.least).span for name in ids)
    return max(_LEAST_CELL / cell_width, longest / id_width)


@cache
def _fade(picture: Picture) -> Picture:
    return picture.map_colours(lambda colour: mix(colour, WHITE, _FADE))


def _place_section(tiling: Tiling, grid: TileGrid, section: Section, room: Box) -> tuple[TileGrid, figure.FittedLayout]:
    """Put a section in the top left of the room. Return its tiles, and where the whole layout then lies."""
    cells = section.cells(tiling)
    box = tiling.geometry.bounds(cells)
    origin = room.left - box.left * grid.size, room.top - box.top * grid.size
    tiles = replace(grid, cells=np.where(cells, grid.cells, -1), at=origin)
    return tiles, figure.FittedLayout(tiling, origin, grid.size)


def _draw_map(tiling: Tiling, grid: TileGrid, turns: Ints | None, section: Section, frame: Frame) -> list[Item]:
    """Draw one section of a regular lattice. `turns` is None if no tile is turned."""
    room = frame.box.less(top=_NUMBERS, left=_NUMBERS)
    tiles, placed = _place_section(tiling, grid, section, room)
    items: list[Item] = []
    if visible := tiles.part_in(room):
        items.append(visible)
    items += _ruling(section, placed)
    items += _numbers(section, placed, room, frame.scale)
    for cell in cells_of(tiles.cells >= 0):
        name = tiling.tileset.tiles[tiling.tiles[cell]].id
        items += _label_cell(cell, name, None if turns is None else int(turns[cell]), placed, frame.scale)
    return items


def _ruling(section: Section, placed: figure.FittedLayout) -> Iterator[Shape]:
    """The grid's lines. Those after every fifth row and column are heavier."""
    lattice = placed.layout.geometry
    cells = list(product(section.rows, section.columns))
    # Rounding lets sides that run on from each other be joined.
    corners_of_cells = lattice.corners_of(*np.array(cells).T).round(7).tolist()
    sides: dict[Paint, list[tuple[complex, complex]]] = {_LIGHT_RULE: [], _HEAVY_RULE: []}
    for cell, corners in zip(cells, corners_of_cells, strict=True):
        for side, neighbour in enumerate(around(cell, lattice.name)):
            is_shared = neighbour[0] in section.rows and neighbour[1] in section.columns
            if is_shared and neighbour < cell:
                continue  # the neighbour has drawn it
            paint = _LIGHT_RULE if _heavy_block(cell) == _heavy_block(neighbour) else _HEAVY_RULE
            start, end = sorted((corners[side], corners[(side + 1) % lattice.sides]), key=xy)
            sides[paint].append((start, end))
    for paint, segments in sides.items():
        if segments:
            yield Shape(paths.placed(as_lines(segments, lattice.name), placed.at, placed.size), paint)


def _heavy_block(cell: Cell) -> tuple[int, int]:
    """Which of the blocks between heavy lines the cell is in."""
    return cell[0] // _HEAVY_EVERY, cell[1] // _HEAVY_EVERY


def _numbers(section: Section, placed: figure.FittedLayout, room: Box, scale: TypeScale) -> Iterator[Text]:
    """The columns' numbers above the cells, and the rows' to their left."""
    lattice = placed.layout.geometry

    def number(index: int, x: float, baseline: float) -> Text:
        return replace(scale.text(str(index + 1), SMALL), at=(x, baseline), align="centre").within(_NUMBERS - 1)

    for column in section.columns:
        x, _ = placed.point(lattice.centres[section.rows.start, column])
        yield number(column, x, room.top - 2)
    for row in section.rows:
        _, y = placed.point(complex(*bounds(((row, 0),), lattice.name).centre))
        yield number(row, room.left - _NUMBERS / 2 - 0.5, y + CAPITAL / 2 * scale.size(SMALL))


def _label_cell(cell: Cell, name: str, turns: int | None, placed: figure.FittedLayout, scale: TypeScale) -> list[Item]:
    """A cell's id and, unless `turns` is None, its angle and the mark of its top."""
    lattice = placed.layout.geometry
    centre = placed.point(lattice.centres[cell])
    width = lattice.shapes[0].width * placed.size
    size = min(_ID_SIZE * width, _LARGEST_ID)
    with about("tileset"):
        label = replace(scale.text(name, LABEL), at=centre, size=size, align="centre")
        label = label.within(_ID_WIDTH * width, _ROOM_FOR_IDS)
    if turns is None:
        return _on_patch([label.moved(down=CAPITAL / 2 * size)])

    mark = _top_mark(lattice, cell, turns)
    _, (tip,) = mark[0]
    degrees = _whole_degrees((complex(*tip) - lattice.centres[cell]) * 1j)  # straight up is 0°
    angle = replace(scale.text(f"{degrees}°", BODY), at=centre, size=0.66 * size, align="centre")
    angle = angle.moved(down=0.8 * size).within(_ID_WIDTH * width)
    return [*_on_patch([label, angle]), Shape(mark, Paint(BLACK)).placed(placed.at, placed.size)]


def _top_mark(lattice: Lattice, cell: Cell, turns: int) -> Path:
    """The small triangle that points at what was the top of the cell's tile. It starts at its tip."""
    shape = lattice.shapes[0]
    # Under a corner, the mark moves down towards the circle that fits in the cell.
    above_circle = 0.5 - shape.width / 2 - shape.box.top
    upright = paths.placed(_TOP_MARK, (0.5 - shape.width / 2, shape.box.top + 0.4 * above_circle), shape.width)
    return lattice.path_at(cell, paths.turned(upright, turns, shape.sides))


def _whole_degrees(turn: complex) -> int:
    return round(math.degrees(cmath.phase(turn))) % 360


def _on_patch(labels: Sequence[Text]) -> list[Item]:
    """A cell's labels on one white patch, which keeps the tile's pattern from running through them."""
    patch = enclosing([label.ink for label in labels]).inset(-_PATCH_MARGIN)
    return [Shape(paths.rectangle(patch, 2 * _PATCH_MARGIN), Paint(WHITE)), *labels]


def _draw_irregular_map(tiling: Tiling, grid: TileGrid, shows_ids: bool, section: Section, frame: Frame) -> list[Item]:
    """Draw one section of a floor that has no rows to count: its tiles' outlines, and on top of them their labels."""
    lattice = tiling.geometry
    tiles, placed = _place_section(tiling, grid, section, frame.box.less(top=_NUMBERS, left=_NUMBERS))
    outlines: list[Item] = []
    labels: list[Item] = []
    for cell in cells_of(tiles.cells >= 0):
        outline = lattice.path_at(cell, lattice.shape_at(cell).outline)
        outlines.append(Shape(paths.placed(outline, placed.at, placed.size), Paint(BLACK, 0.2)))
        labels += _label_irregular_cell(tiling, cell, shows_ids, placed, frame.scale)
    return [tiles, *outlines, *labels]


def _label_irregular_cell(
    tiling: Tiling, cell: Cell, shows_id: bool, placed: figure.FittedLayout, scale: TypeScale
) -> list[Item]:
    lattice = tiling.geometry
    tile, shape = aperiodic.laid_at(tiling, cell)
    centre = placed.point(lattice.centres[cell])
    size = max(min(_IRREGULAR_ID_SIZE * placed.size, _LARGEST_IRREGULAR_ID), scale.least)

    first_corner_as_laid = lattice.corners_of(*np.array([cell]).T)[0, 0] - lattice.centres[cell]
    degrees = _whole_degrees(first_corner_as_laid / (shape.corners[0] - CENTRE))
    angle = replace(scale.text(f"{degrees}°", BODY), at=centre, size=size, align="centre")
    if not shows_id:
        return _on_patch([angle.moved(down=CAPITAL / 2 * size)])

    name = aperiodic.name_of(tiling.tileset, tile, shape)
    label = replace(scale.text(name, LABEL), at=centre, size=size, align="centre")
    label = label.moved(down=-0.1 * size).within(_IRREGULAR_ID_WIDTH * placed.size, _ROOM_FOR_IDS)
    return _on_patch([label, angle.moved(down=size)])
