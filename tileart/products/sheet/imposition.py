"""Placing things on sheets at their true size, and the lines that part them. Nothing here ever scales."""

import math
from collections.abc import Sequence
from typing import TypeVar

from tileart.colours import BLACK, WHITE
from tileart.drawing import paths
from tileart.drawing.model import Paint, Shape, Text
from tileart.drawing.paths import Path
from tileart.errors import ConfigError
from tileart.products.base import Paper, require_few_pages
from tileart.products.parts import Part
from tileart.products.sheet.options import SheetOptions
from tileart.units import Box, show_mm

LEAST_GAP_FOR_LABELS = 3.0
_Thing = TypeVar("_Thing")


def every_copy(parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts for _ in range(part.total)]


def too_large(what: str, area: Box, paper: Paper) -> ConfigError:
    return ConfigError(
        f"{what} does not fit the {show_mm(max(area.width, 0), max(area.height, 0))} that is free on a page of "
        f"{show_mm(paper.width, paper.height)}, and tiles are never scaled to fit",
        "Use a larger page, a smaller margin or a smaller tile_size.",
        setting=("product", "tile_size"),
    )


def impose(
    things: Sequence[_Thing], size: float, gap: float, area: Box, paper: Paper
) -> list[list[tuple[_Thing, Box]]]:
    """For each sheet, its things and their squares: in rows from the top, centred across the area."""
    columns, rows = (math.floor((length + gap) / (size + gap) + 1e-9) for length in (area.width, area.height))
    if min(columns, rows) < 1:
        raise too_large(f"a tile that takes {show_mm(size)}", area, paper)
    require_few_pages(math.ceil(len(things) / (columns * rows)))
    left = area.centre[0] - (columns * (size + gap) - gap) / 2
    return [
        [
            (thing, Box(left + place % columns * (size + gap), area.top + place // columns * (size + gap), size, size))
            for place, thing in enumerate(things[first : first + columns * rows])
        ]
        for first in range(0, len(things), columns * rows)
    ]


def around(boxes: Sequence[Box]) -> Box:
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    return Box(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)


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
    block, found = around(boxes), list[paths.Segment]()
    for upright, (near, far) in ((True, (block.top, block.bottom)), (False, (block.left, block.right))):
        for place, _, _ in edge_lines(boxes, upright):
            found += line(upright, place, near - offset - length, near - offset)
            found += line(upright, place, far + offset, far + offset + length)
    return tuple(found)


def label_below(words: str, box: Box, room: float, options: SheetOptions) -> Text:
    size = min(0.62 * room, 3.0)
    at = box.centre[0], box.bottom + min(room / 2, 2.4) + 0.36 * size
    return Text(words, at, size, BLACK, options.face(), "centre").within(box.width - min(1, box.width / 4))


def label_on_face(words: str, box: Box, options: SheetOptions) -> tuple[Shape, Text]:
    """In a corner, on a patch that shows on any artwork."""
    size = min(box.width / 12, 3.0)
    text = Text(words, (box.left + 1.5 * size, box.bottom - 1.5 * size), size, BLACK, options.face()).within(
        box.width / 2
    )
    patch = Box(text.at[0], text.at[1] - 0.72 * text.size, text.width, 0.72 * text.size).inset(-0.3 * size)
    return Shape(paths.rectangle(patch, 0.3 * size), Paint(WHITE)), text


def require_radius_fits(options: SheetOptions, size: float) -> None:
    if options.corner_radius > size / 2:
        cause = f"the corners' radius is more than half of the tile's {show_mm(size)}"
        raise ConfigError(cause, "Make it smaller.", setting=("product", "corner_radius"))
