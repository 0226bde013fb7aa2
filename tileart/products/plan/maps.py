"""The assembly map: each cell's tile and turn, with row and column numbers, over as many pages as it takes."""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from tileart.colours import BLACK, WHITE, mix
from tileart.drawing import paths
from tileart.drawing.model import Item, Page, Paint, Picture, Shape, Text
from tileart.grid import occupied
from tileart.products.base import Extent, ProductOptions, Setup, require_few_pages, roomy
from tileart.styles.look import shown_turns
from tileart.tiling import Tiling
from tileart.units import Box

_LEAST_CELL = 11.0
_LARGEST_CELL = 28.0
_HEADING = 11.0
_NUMBERS = 7.0
_TOP_MARK = paths.polygon((0.5, 0.02), (0.58, 0.14), (0.42, 0.14))


@dataclass(frozen=True)
class Section:
    """The cells that one page of the map shows."""

    rows: range
    columns: range


def _body(setup: Setup) -> Box:
    return roomy(setup.paper.area.less(top=_HEADING + _NUMBERS, left=_NUMBERS), setup.paper, least=_LEAST_CELL)


def count_sections(extent: Extent, setup: Setup) -> int:
    body = _body(setup)
    down, across = extent.rows / (body.height // _LEAST_CELL), extent.columns / (body.width // _LEAST_CELL)
    return math.ceil(down) * math.ceil(across)


def sections(tiling: Tiling, setup: Setup) -> list[Section]:
    def shares(span: slice, length: float) -> list[range]:
        count = span.stop - span.start
        each = math.ceil(count / math.ceil(count / (length // _LEAST_CELL)))
        return [range(first, min(first + each, span.stop)) for first in range(span.start, span.stop, each)]

    body, (rows, columns) = _body(setup), occupied(tiling.inside)
    down, across = shares(rows, body.height), shares(columns, body.width)
    require_few_pages(len(down) * len(across))
    return [Section(r, c) for r in down for c in across if tiling.inside[np.ix_(r, c)].any()]


@cache
def _faded(picture: Picture) -> Picture:
    return picture.recoloured(lambda colour: mix(colour, WHITE, 0.68))


def map_pages(options: ProductOptions, setup: Setup, tiling: Tiling, parts: list[Section]) -> list[Page]:
    body, area = _body(setup), setup.paper.area
    most_rows, most_columns = max(len(part.rows) for part in parts), max(len(part.columns) for part in parts)
    size = min(body.width / most_columns, body.height / most_rows, _LARGEST_CELL)
    look = setup.look.as_made().suited_to(tiling)
    whole, turns = look.grid(tiling, (body.left, body.top), size), shown_turns(tiling)
    pages = []
    for number, part in enumerate(parts, start=1):
        window = np.ix_(part.rows, part.columns)
        span = f"rows {part.rows[0] + 1}–{part.rows[-1] + 1}, columns {part.columns[0] + 1}–{part.columns[-1] + 1}"
        heading = Text(f"Map {number} of {len(parts)}: {span}", (area.left, area.top + 4.5), 5, BLACK, options.bold)
        items: list[Item] = [heading.within(area.width)]
        if turned := bool(turns.any()):
            key = "The angle is the tile's clockwise turn. The small triangle marks the edge that was its top."
            items.append(Text(key, (area.left, area.top + 9.5), 2.8, BLACK, options.face()).within(area.width))
        items.append(replace(whole, pictures=tuple(map(_faded, whole.pictures)), cells=whole.cells[window]))
        items += _ruling(options, part, body, size)
        for row, column in np.argwhere(tiling.inside[window]).tolist():
            cell, box = (
                (part.rows[row], part.columns[column]),
                Box(body.left + column * size, body.top + row * size, size, size),
            )
            items += _cell(
                options, tiling.tileset.tiles[tiling.tiles[cell]].id, int(turns[cell]) if turned else None, box
            )
        pages.append(Page(setup.paper.width, setup.paper.height, tuple(items)))
    return pages


def _ruling(options: ProductOptions, part: Section, body: Box, size: float) -> list[Item]:
    """The grid's lines, every fifth one heavier, and its numbers, which count from 1 as people do."""
    right, bottom = body.left + len(part.columns) * size, body.top + len(part.rows) * size
    lines: dict[bool, paths.Path] = {False: (), True: ()}
    numbers = []
    for upright, span in ((True, part.columns), (False, part.rows)):
        for place in range(len(span) + 1):
            x, y = body.left + place * size, body.top + place * size
            ends = ((x, body.top), (x, bottom)) if upright else ((body.left, y), (right, y))
            lines[(span.start + place) % 5 == 0] += paths.polyline(*ends)
            at = (x + size / 2, body.top - 2) if upright else (body.left - _NUMBERS / 2 - 0.5, y + size / 2 + 1.1)
            number = Text(str(span.start + place + 1), at, 3.1, BLACK, options.face(), "centre")
            numbers += [number.within(_NUMBERS - 1)] * (place < len(span))
    return [Shape(lines[False], Paint("#707070", 0.12)), Shape(lines[True], Paint(BLACK, 0.35)), *numbers]


def _cell(options: ProductOptions, name: str, turns: int | None, box: Box) -> list[Item]:
    (x, y), size = box.centre, min(box.width * 0.33, 5.5)
    baseline = y + (0.36 * size if turns is None else 0)
    items: list[Item] = [Text(name, (x, baseline), size, BLACK, options.bold, "centre").within(box.width * 0.7)]
    if turns is not None:
        items.append(Text(f"{90 * turns}°", (x, y + 0.8 * size), 0.66 * size, BLACK, options.face(), "centre"))
        items.append(Shape(paths.turned(_TOP_MARK, turns), Paint(BLACK)).placed((box.left, box.top), box.width))
    return items
