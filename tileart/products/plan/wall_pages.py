"""A wall's own pages: how it will look, a dimensioned drawing, the cutting list and full-size templates."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.fonts import Font
from tileart.drawing.pages import LEAST_TYPE, Item, Page, Text
from tileart.drawing.pictures import Bare, Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Ints, Points, occupied
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import turn, xy
from tileart.geometry.units import show_mm
from tileart.model.tiling import Tiling
from tileart.parts.walls import Wall
from tileart.products.base import ProductOptions, Setup
from tileart.products.poster.options import SplitOptions
from tileart.products.poster.split import split
from tileart.products.sheet import footer
from tileart.runtime.errors import ConfigError
from tileart.styles.look import shown_turns
from tileart.typeset.lines import depth, shrink_or_wrap
from tileart.typeset.paper import Paper, require_few_pages, roomy

if TYPE_CHECKING:
    from tileart.geometry.setting_out import Piece, SettingOut

_THIN, _DIMENSION = Paint(BLACK, 0.12), Paint("#1f4e9c", 0.2)
_CUT, _NOTCHED, _WASTE = "#fbe3b8", "#f3b3a3", "#d9d9d9"
_ROW = 5.6
_STEPS_ASIDE = (0, 1, 2, -1.4, 3, -2.4, 4, -3.4, 5, 6)
"""The places that a crowded label tries, in lines above its own."""
_HEADINGS = ("Row", "Column", "Tile", "Turn", "Size as laid, mm", "Cut")
_COLUMN_SHARES = (0.09, 0.13, 0.16, 0.1, 0.23, 0.29)
_BETWEEN_COLUMNS = 1.2


@dataclass(frozen=True)
class TiledWall:
    wall: Wall
    found: "SettingOut"
    tiling: Tiling
    setup: Setup
    options: ProductOptions

    def placing(self, box: Box) -> tuple[Point, float]:
        """The corner and the scale at which the wall fills a box."""
        scale = min(box.width / self.wall.size[0], box.height / self.wall.size[1])
        own = box.centred(self.wall.size[0] * scale, self.wall.size[1] * scale)
        return (own.left, own.top), scale

    @cached_property
    def _turns(self) -> Ints:
        return shown_turns(self.tiling)

    def degrees(self, cell: Cell) -> int:
        spin = self.tiling.geometry.turns_of(*np.array([cell]).T)
        own = 0 if spin is None else math.degrees(cmath.phase(spin[0]))
        return round(own + int(self._turns[cell]) * 360 / self.tiling.tileset.sides) % 360

    def tile_id(self, cell: Cell) -> str:
        return str(self.tiling.tileset.tiles[self.tiling.tiles[cell]].id)


def _outlines(corners: Points) -> Path:
    return tuple(step for ring in corners.tolist() for step in paths.polygon(*map(xy, ring)))


def finished(job: TiledWall, box: Box) -> list[Item]:
    """The pattern runs on under the grout, as it does on tiles that are made for that joint."""
    (at, scale), found = job.placing(box.inset(2)), job.found
    grid = (
        job.setup.look.as_made()
        .suited_to(job.tiling)
        .grid(job.tiling, xy(complex(*at) + found.at * scale), found.pitch * scale)
    )
    cells = _outlines(found.at + found.lattice.corners_of(*np.nonzero(found.inside)) * found.pitch)
    holes = [
        Box(
            hole.left,
            hole.top,
            min(hole.right, job.wall.size[0]) - hole.left,
            min(hole.bottom, job.wall.size[1]) - hole.top,
        )
        for hole in job.wall.holes
    ]
    over = [
        *([Shape(cells, Paint(job.wall.grout_colour, found.grout))] if found.grout else []),
        Bare(paths.frame(job.wall.box.inset(-1.3 * found.pitch), job.wall.box), Paint(WHITE)),
        *(
            Shape(paths.rectangle(hole), paint)
            for hole in holes
            for paint in (Paint("#f2f2f2"), Paint("#777777", 0.2 / scale))
        ),
        Shape(paths.rectangle(job.wall.box), Paint("#777777", 0.2 / scale)),
    ]
    ground = Shape(paths.rectangle(job.wall.box), Paint(job.wall.grout_colour))
    bare = Shape(cells, Paint(job.setup.look.palette.paper))
    return [ground.placed(at, scale), bare.placed(at, scale), grid, *(shape.placed(at, scale) for shape in over)]


def _dimension(first: complex, last: complex, aside: complex, words: str, font: Font, size: float = 2.8) -> list[Item]:
    """A line with a tick at each end, set `aside` from the two points that it measures."""
    start, end, way = first + aside, last + aside, (last - first) / max(abs(last - first), 1e-9)
    lines = paths.polyline(xy(start), xy(end))
    for point, own in ((start, first), (end, last)):
        lines += paths.polyline(xy(point - way * (0.7 + 0.7j)), xy(point + way * (0.7 + 0.7j)))
        lines += paths.polyline(xy(own + aside * 0.15), xy(point + aside / abs(aside))) if aside else ()
    way = -way if way.imag > 0.5 else way
    label = Text(
        words,
        xy((start + end) / 2 - 1j * way * 0.9),
        size,
        _DIMENSION.colour,
        font,
        "centre",
        degrees=math.degrees(cmath.phase(way)),
    )
    return [Shape(lines, _DIMENSION), label] if abs(last - first) > 1e-6 else []


def _with_clear_labels(items: Sequence[Item], area: Box) -> list[Item]:
    """A drawing with its words on top, each on a white patch that hides the lines under it.

    A label that would lie on an earlier one, as those of two short dimensions do, steps away from its line.
    """
    labels: list[Text] = []
    for label in (item.inside(area) for item in items if isinstance(item, Text)):
        up = -1j * turn(label.degrees) * 1.1 * label.size
        places = (label.moved(*xy(steps * up)).inside(area) for steps in _STEPS_ASIDE)
        free = (place for place in places if not any(_patch(place).overlaps(other.ink) for other in labels))
        labels.append(next(free, label))
    patches = [Shape(paths.rectangle(_patch(label)), Paint(WHITE)) for label in labels]
    return [*(item for item in items if not isinstance(item, Text)), *patches, *labels]


def _patch(label: Text) -> Box:
    return label.ink.inset(-0.35)


def _mm(length: float) -> str:
    return f"{round(length, 1):g}"


def _drawing(job: TiledWall) -> list[Item]:
    from tileart.drawing.areas import as_path

    area, found, font, (width, height) = job.setup.paper.area, job.found, job.options.face(), job.wall.size
    # The key's height is needed before the scale is known, so it is measured with a long number.
    top = 32 + depth(_key(area, font, 1 / 1000))
    at, scale = job.placing(roomy(area.less(top=top, left=22, right=9, bottom=9), job.setup.paper))
    whole, corner = found.inside.copy(), complex(*at)
    shapes = []
    for piece in found.cuts:
        whole[piece.cell] = False
        shapes += [
            Shape(as_path(piece.area), Paint(_NOTCHED if piece.is_notched else _CUT)),
            Shape(as_path(piece.area), replace(_THIN, width=0.12 / scale)),
        ]
    shapes += [Shape(_outlines(found.corners(whole)), replace(_THIN, width=0.12 / scale))]
    shapes += (Shape(paths.rectangle(box), Paint(BLACK, 0.4 / scale)) for box in (job.wall.box, *job.wall.holes))
    items: list[Item] = [
        Text("Setting out", (area.left, area.top + 4.5), 5, BLACK, job.options.bold),
        *_key(area, font, scale),
        *(shape.placed(at, scale) for shape in shapes if shape.path),
        *_dimension(corner, corner + width * scale, -14j, _mm(width), font),
        *_dimension(corner, corner + 1j * height * scale, -14, _mm(height), font),
        *_numbers(job, corner, scale),
    ]
    if whole.any():
        # The first whole tile fixes all the rest.
        first = found.corners(whole)[0]
        x, y = float(first.real.min()), float(first.imag.min())
        items.append(
            Shape(
                paths.circle(xy(corner + first.mean() * scale), min(1.2, found.size * scale / 5)),
                Paint(_DIMENSION.colour),
            )
        )
        items += _dimension(corner, corner + x * scale, -6j, _mm(x), font) + _dimension(
            corner, corner + 1j * y * scale, -6, _mm(y), font
        )
    for hole in job.wall.holes:
        own = hole.placed(at, scale)
        items += _dimension(complex(at[0], own.centre[1]), complex(own.left, own.centre[1]), 0, _mm(hole.left), font)
        items += _dimension(complex(own.centre[0], at[1]), complex(own.centre[0], own.top), 0, _mm(hole.top), font)
        words = Text(
            f"{_mm(hole.width)} × {_mm(hole.height)}",
            (own.centre[0], own.centre[1] + 0.9),
            2.6,
            _DIMENSION.colour,
            font,
            "centre",
        )
        items.append(words.sized(words.size * (own.width - 1) / words.span) if words.span > own.width - 1 else words)
    return _with_clear_labels(items, area)


def _key(area: Box, font: Font, scale: float) -> list[Text]:
    words = f"Millimetres, at about 1 : {1 / scale:.0f}. Yellow tiles are cut, and red ones are notched. "
    words += "Lay the dotted tile first."
    return shrink_or_wrap(Text(words, (area.left, area.top + 10), 2.8, BLACK, font), area.width, 2.4)


def _numbers(job: TiledWall, corner: complex, scale: float) -> Iterator[Text]:
    """The rows' and the columns', from 1, on the sides that have no dimensions."""
    centres, (width, height) = job.found.at + job.found.lattice.centres * job.found.pitch, job.wall.size
    text, step = (
        Text("", (0, 0), 2.4, "#555555", job.options.face(), "centre"),
        math.ceil(4.5 / (job.found.pitch * scale * job.found.lattice.cell_area)),
    )
    rows, columns = occupied(job.found.inside)
    for column in range(columns.start, columns.stop, step):
        yield replace(
            text,
            text=str(column + 1),
            at=xy(corner + complex(centres[rows.start, column].real.clip(0, width), height) * scale + 4j),
        )
    for row in range(rows.start, rows.stop, step):
        yield replace(
            text,
            text=str(row + 1),
            at=xy(corner + complex(width, centres[row, :2].imag.mean().clip(0, height)) * scale + 4 + 0.8j),
        )


def cuts_table(job: TiledWall) -> tuple[tuple[str | int | float, ...], ...]:
    """A piece's size is that of its box as it lies on the wall."""
    rows = (
        (
            cell[0] + 1,
            cell[1] + 1,
            job.tile_id(cell),
            int(job.tiling.turns[cell]),
            round(piece.box.width, 1),
            round(piece.box.height, 1),
            "yes" if piece.is_notched else "no",
        )
        for piece in job.found.cuts
        for cell in [piece.cell]
    )
    return ("row", "column", "tile", "turns", "width_mm", "height_mm", "notched"), *rows


def _is_plain(piece: "Piece") -> bool:
    """Whether its width and height say all that there is to say."""
    return not piece.is_notched and math.isclose(piece.area.area, piece.box.width * piece.box.height, rel_tol=1e-6)


def _whole_tile(job: TiledWall, cell: Cell) -> Points:
    lattice, where = job.found.lattice, np.array([cell]).T
    centre = lattice.centres_of(*where)
    return np.asarray(
        job.found.at + centre * job.found.pitch + (lattice.corners_of(*where)[0] - centre) * job.found.size
    )


def _templates(job: TiledWall) -> list[list["Piece"]]:
    """The pieces that need one, with those of one shape together."""
    alike: dict[object, list[Piece]] = {}
    for piece in (piece for piece in job.found.cuts if not _is_plain(piece)):
        tile = _whole_tile(job, piece.cell)
        own = np.round(
            [*(np.array(piece.area.bounds) - xy(tile.mean()) * 2), piece.area.area, *xy(tile[0] - tile.mean())], 2
        )
        alike.setdefault(piece.cell if piece.is_notched else tuple(own), []).append(piece)
    return list(alike.values())


def _kept(job: TiledWall, piece: "Piece") -> str:
    away = complex(*piece.box.centre) - _whole_tile(job, piece.cell).mean()
    sides = (
        ("top", away.imag < -0.1),
        ("bottom", away.imag > 0.1),
        ("left", away.real < -0.1),
        ("right", away.real > 0.1),
    )
    return "Keep the " + (" ".join(side for side, is_kept in sides if is_kept) or "middle")


def _cutting_list(job: TiledWall, templates: list[list["Piece"]]) -> Iterator[list[Item]]:
    area, numbers = (
        job.setup.paper.area,
        {piece.cell: n for n, group in enumerate(templates, start=1) for piece in group},
    )
    lines = [
        (
            str(cell[0] + 1),
            str(cell[1] + 1),
            job.tile_id(cell),
            f"{job.degrees(cell)}°",
            f"{_mm(piece.box.width)} × {_mm(piece.box.height)}",
            f"Template {numbers[cell]}" if cell in numbers else _kept(job, piece),
        )
        for piece in job.found.cuts
        for cell in [piece.cell]
    ]
    if not lines:
        return
    least_widths = _least_column_widths(job, lines)
    blocks = max(int(area.width // max(125, sum(least_widths) + 8)), 1)
    each = max(int((area.height - 18) // _ROW), 1)
    width = (area.width + 8) / blocks - 8
    widths = _column_widths(least_widths, width)
    for page in range(0, len(lines), each * blocks):
        items: list[Item] = [Text("Cutting list", (area.left, area.top + 4.5), 5, BLACK, job.options.bold)]
        for block, first in enumerate(range(page, min(page + each * blocks, len(lines)), each)):
            left = area.left + block * (width + 8)
            for row, line in enumerate([_HEADINGS, *lines[first : first + each]]):
                level, font = area.top + 14 + row * _ROW, job.options.face() if row else job.options.bold
                for words, start, column in zip(line, accumulate(widths, initial=left), widths, strict=False):
                    items.append(Text(words, (start, level), 3, BLACK, font).within(column - _BETWEEN_COLUMNS))
                rule = paths.polyline((left, level + 1.7), (left + width, level + 1.7))
                items.append(Shape(rule, Paint("#bbbbbb", 0.1)))
        yield items


def _least_column_widths(job: TiledWall, lines: Sequence[Sequence[str]]) -> list[float]:
    """What each column of the cutting list takes in the smallest type."""
    widths = []
    for heading, entries in zip(_HEADINGS, zip(*lines, strict=True), strict=True):
        texts = [Text(words, (0, 0), LEAST_TYPE, font=job.options.face()) for words in set(entries)]
        texts.append(Text(heading, (0, 0), LEAST_TYPE, font=job.options.bold))
        widths.append(max(text.span for text in texts) + _BETWEEN_COLUMNS)
    return widths


def _column_widths(least: Sequence[float], width: float) -> list[float]:
    """The usual shares of the width or, if a column needs more than its share, shares by need."""
    usual = [share * width for share in _COLUMN_SHARES]
    if all(own >= needed for own, needed in zip(usual, least, strict=True)):
        return usual
    if sum(least) > width:
        cause = f"the cutting list needs a width of {show_mm(math.ceil(sum(least)))} within the margins"
        raise ConfigError(cause, "Use a larger page, or give the tiles shorter ids.", setting=("page",))
    return [needed * width / sum(least) for needed in least]


def _template_pages(job: TiledWall, number: int, group: list["Piece"]) -> list[Page]:
    from tileart.drawing.areas import as_path

    paper, piece, font = job.setup.paper, group[0], job.options.face()
    tile = _whole_tile(job, piece.cell)
    own = box_around(tile)
    fits = own.width + 24 <= paper.area.width and own.height + 44 <= paper.area.height
    sheet = paper if fits else Paper(max(own.width + 44, 120), own.height + 64, 10)
    x, y = xy(complex(sheet.area.centre[0] + 4, sheet.area.centre[1] + 2) - complex(*own.centre))
    cells = "; ".join(f"row {one.cell[0] + 1}, column {one.cell[1] + 1}" for one in group[:3]) + (
        f" and {len(group) - 3} more" if group[3:] else ""
    )
    shapes = [
        Shape(_outlines(tile[None]), Paint(_WASTE)),
        Shape(as_path(piece.area), Paint(WHITE)),
        Shape(_outlines(tile[None]), _THIN),
        Shape(as_path(piece.area), Paint(BLACK, 0.3)),
    ]
    heading = Text(f"Template {number}: {cells}", (sheet.area.left, sheet.area.top + 4.5), 5, BLACK, job.options.bold)
    items: list[Item] = [*shrink_or_wrap(heading, sheet.area.width), *(shape.placed((x, y)) for shape in shapes)]
    # Every corner of the cut is measured along the top and down the side.
    points = [point for _, found in as_path(piece.area) for point in found]
    for axis, (low, high), way in ((0, (own.left, own.right), 1 + 0j), (1, (own.top, own.bottom), 1j)):
        stops = np.unique(np.round([low, high, *(point[axis] for point in points)], 1)) - low
        for first, last in pairwise(stops.tolist()):
            start = complex(own.left + x, own.top + y)
            items += (
                _dimension(start + first * way, start + last * way, (-6j, -6)[axis], _mm(last - first), font)
                if last - first > 0.15
                else []
            )
    foot = footer.footer(sheet.area, "Face up, as it lies on the wall", "Cut away the grey.", job.options)
    page = Page(sheet.width, sheet.height, (*_with_clear_labels(items, sheet.area), *foot.items))
    if fits:
        return [page]
    return split([page], SplitOptions.model_construct(size=(paper.width, paper.height), margin=paper.margin), font)


def pages(job: TiledWall) -> list[Page]:
    paper, templates = job.setup.paper, _templates(job)
    require_few_pages(len(templates))
    listed = [
        Page(paper.width, paper.height, tuple(items)) for items in (_drawing(job), *_cutting_list(job, templates))
    ]
    return [
        *listed,
        *(page for number, group in enumerate(templates, start=1) for page in _template_pages(job, number, group)),
    ]
