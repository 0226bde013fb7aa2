"""Placing parts on sheets at their true size, and the lines that part them. Nothing here ever scales."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.fonts import Font
from tileart.drawing.pages import LEAST_TYPE, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import as_points
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.lattices import LATTICES, lattice_of, plane_of
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import SQUARE, xy
from tileart.geometry.units import show_mm
from tileart.parts.cutouts import Cutout, tile_about
from tileart.parts.nesting import Footprint, TooLarge, nest
from tileart.parts.part import Part
from tileart.runtime.errors import ConfigError, about
from tileart.typeset.paper import Paper, require_few_pages

LEAST_GAP_FOR_LABELS = 3.0
ROOM_FOR_LABELS = "Use a larger tile_size or shorter ids, or set `labels: none`."
_MOST_A_SIDE = 1000


def too_large(what: str, area: Box, paper: Paper) -> ConfigError:
    return ConfigError(
        f"{what} does not fit the {show_mm(max(area.width, 0), max(area.height, 0))} that is free on a page of "
        f"{show_mm(paper.width, paper.height)}, and tiles are never scaled to fit",
        "Use a larger page, a smaller margin or a smaller tile_size.",
        setting=("product", "tile_size"),
    )


def impose(parts: Sequence[Part], size: float, gap: float, area: Box, paper: Paper) -> list[list[Cutout]]:
    """Every copy of each part, sheet by sheet. Tiles lie in rows, as they would be laid, and other parts are nested."""
    every = [part for part in parts for _ in range(part.total)]
    if not every:
        return []
    if every[0].face:
        return _boxed(every, size, gap, area, paper)
    if every[0].colour:
        return _nested(every, size, gap, area, paper)
    if not (places := tile_places(every[0].lattice, size, gap, area)):
        raise too_large(f"a tile that takes {show_mm(size)}", area, paper)
    require_few_pages(math.ceil(len(every) / len(places)))
    return [
        [
            tile_about(part, centre, size, inverted)
            for part, (centre, inverted) in zip(every[first : first + len(places)], places, strict=False)
        ]
        for first in range(0, len(every), len(places))
    ]


def edge_lines(boxes: Sequence[Box], upright: bool) -> list[tuple[float, float, float]]:
    """Each line on which edges of the boxes lie, once: its place, and where its first edge starts and its last ends."""
    spans: dict[float, list[float]] = {}
    for box in boxes:
        for place in (box.left, box.right) if upright else (box.top, box.bottom):
            spans.setdefault(round(place, 6), []).extend((box.top, box.bottom) if upright else (box.left, box.right))
    return [(place, min(ends), max(ends)) for place, ends in sorted(spans.items())]


def line(upright: bool, place: float, start: float, end: float) -> Path:
    return paths.polyline((place, start), (place, end)) if upright else paths.polyline((start, place), (end, place))


def marks(boxes: Sequence[Box], offset: float, length: float) -> Path:
    """Short lines that point at every cut from outside the whole block."""
    block, found = enclosing(boxes), list[paths.Segment]()
    for upright, (near, far) in ((True, (block.top, block.bottom)), (False, (block.left, block.right))):
        for place, _, _ in edge_lines(boxes, upright):
            found += line(upright, place, near - offset - length, near - offset)
            found += line(upright, place, far + offset, far + offset + length)
    return tuple(found)


def _length_for_label(tile: Cutout) -> float:
    start, end = tile.plane.shapes[0].ends(0)
    side = abs(end - start) * tile.size
    return side - min(1, side / 4)


def fits_below(words: str, tile: Cutout, font: Font) -> bool:
    """Whether `label_below` has room for these words."""
    return Text(words, (0, 0), LEAST_TYPE, font=font).fits(_length_for_label(tile))


def label_below(words: str, tile: Cutout, room: float, font: Font, remedy: str = ROOM_FOR_LABELS) -> Text:
    """On the waste, along the tile's lowest side."""
    doors = (tile.plane.door(tile.cells[0], side) for side in range(tile.plane.sides))
    middle, way = max(doors, key=lambda door: (round(door[1].imag, 6), door[1].real))
    size = max(min(0.62 * room, 3.0), LEAST_TYPE)
    at = complex(*tile.at) + middle * tile.size + way * (min(room / 2, 2.4) + 0.36 * size)
    text = Text(words, xy(at), size, BLACK, font, "centre", degrees=math.degrees(cmath.phase(way / 1j)))
    with about("product", "tile_size"):
        return text.within(_length_for_label(tile), remedy)


def label_on_face(words: str, tile: Cutout, font: Font) -> tuple[Shape, Text]:
    """Near the foot of the tile, on a patch that shows on any artwork. On a small tile it moves to the middle."""
    shape = tile.plane.shapes[0]
    box = tile.box
    x, y = tile.middle
    size = max(min(tile.size / 12, 3.0), LEAST_TYPE)
    reach = shape.width * tile.size
    if shape == SQUARE:
        text = Text(words, (box.left + 1.5 * size, box.bottom - 1.5 * size), size, BLACK, font)
    else:
        text = Text(words, (x, y + 0.33 * reach), size, BLACK, font, "centre")
    if text.fits(reach / 2) and reach >= 5 * size:
        text = text.within(reach / 2)
    else:
        with about("product", "tile_size"):
            text = replace(text, at=(x, y + 0.36 * size), align="centre").within(0.9 * reach - size, ROOM_FOR_LABELS)
    patch = text.ink.inset(-0.3 * size)
    return Shape(paths.rectangle(patch, 0.3 * size), Paint(WHITE)), text


def ids_in_words(tiles: Sequence[Cutout]) -> str:
    """The tiles' ids in order, such as `a, b × 3`."""
    runs = ((name, len(list(same))) for name, same in groupby(tile.part.id for tile in tiles))
    return ", ".join(name if count == 1 else f"{name} × {count}" for name, count in runs)


def tile_places(lattice: str, size: float, gap: float, area: Box) -> list[tuple[complex, bool]]:
    """The centre of each tile that fits, and whether it is inverted: in rows from the top, centred across the area."""
    pitch = plane_of(lattice).pitch(size, gap)
    across, down = LATTICES[lattice].covering(area.width / pitch, area.height / pitch)
    # A lone tile needs less room than the first of a row.
    for shape in (tuple(min(max(int(count) + 2, 1), _MOST_A_SIDE) for count in (down, across)), (1, 1)):
        plane = lattice_of(lattice, shape)
        corners = plane.spaced(plane.present, size, gap)
        corners = corners - complex(corners.real.min(), corners.imag.min())
        fits = (corners.real.max(axis=1) <= area.width + 1e-7) & (corners.imag.max(axis=1) <= area.height + 1e-7)
        if fits.any():
            start = complex(area.centre[0] - corners[fits].real.max() / 2, area.top)
            return list(
                zip((corners[fits].mean(axis=1) + start).tolist(), (plane.classes[fits] > 0).tolist(), strict=True)
            )
    return []


def _nested(every: Sequence[Part], size: float, gap: float, area: Box, paper: Paper) -> list[list[Cutout]]:
    try:
        sheets = nest([Footprint(part.cells, part.lattice, part.turns, part.rim) for part in every], size, gap, area)
    except TooLarge as fault:
        part = every[fault.number]
        box, what = Cutout(part, part.cells, (0, 0), size).box, "the tray" if part.rim else f"piece {part.id}"
        raise too_large(f"{what}, at {show_mm(box.width, box.height)},", area, paper) from None
    require_few_pages(len(sheets))
    return [[Cutout(every[one.number], one.cells, one.at, size) for one in sheet] for sheet in sheets]


def is_in_columns(sheet: Sequence[Cutout]) -> bool:
    """Whether straight cuts right across the sheet part everything on it."""
    return sheet[0].plane.is_rectangular and not sheet[0].part.colour


def shared_cuts(tiles: Sequence[Cutout]) -> list[Path]:
    """The lines between tiles that touch, each once, and last of all the outline that frees them from the stock."""
    first = tiles[0]
    rows, columns = first.plane.cells_at(as_points(np.array([tile.middle for tile in tiles]) - first.at) / first.size)
    block = replace(first, cells=tuple(zip(rows.tolist(), columns.tolist(), strict=True)))
    return [*paths.subpaths(block.cell_lines()), *sorted(paths.subpaths(block.outline()), key=spread)]


def spread(ring: Path) -> float:
    """A ring within another is the smaller, and is cut first, while the stock still holds it in place."""
    box = paths.bounds(ring)
    return box.width + box.height


def knife_lines(sheet: Sequence[Cutout]) -> Path:
    """Lines to cut along by hand. Where they can, they run the whole length of a ruler's cut."""
    if not is_in_columns(sheet):
        return tuple(segment for cutout in sheet for segment in cutout.edge())
    boxes = [cutout.box for cutout in sheet]
    return tuple(segment for up in (True, False) for span in edge_lines(boxes, up) for segment in line(up, *span))


def shelved(sizes: Sequence[tuple[float, float]], area: Box, gap: float) -> list[tuple[int, Point]]:
    """The sheet and the corner for each rectangle, in rows that later ones may still join."""
    rows: list[tuple[int, Box]] = []
    places = []
    for width, height in sizes:
        own = next(
            (n for n, (_, free) in [*enumerate(rows)][-8:] if free.width >= width and free.height >= height), len(rows)
        )
        if own == len(rows):
            sheet, top = (rows[-1][0], rows[-1][1].bottom + gap) if rows else (0, area.top)
            sheet, top = (sheet, top) if top + height <= area.bottom else (sheet + 1, area.top)
            rows.append((sheet, Box(area.left, top, area.width, height)))
        sheet, free = rows[own]
        places.append((sheet, (free.left, free.top)))
        rows[own] = sheet, free.less(left=width + gap)
    return places


def _boxed(every: Sequence[Part], size: float, gap: float, area: Box, paper: Paper) -> list[list[Cutout]]:
    """Irregular tiles, each in a box of its own."""
    boxes = [Cutout(part, part.cells, (0, 0), size).box for part in every]
    for part, box in zip(every, boxes, strict=True):
        if box.width > area.width or box.height > area.height:
            raise too_large(f"tile {part.id}, at {show_mm(box.width, box.height)},", area, paper)
    places = shelved([(box.width, box.height) for box in boxes], area, gap)
    require_few_pages(count := max(number for number, _ in places) + 1)
    sheets: list[list[Cutout]] = [[] for _ in range(count)]
    for part, box, (number, (x, y)) in zip(every, boxes, places, strict=True):
        sheets[number].append(Cutout(part, part.cells, (x - box.left, y - box.top), size))
    return sheets
