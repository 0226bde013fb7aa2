"""The words that name a maze's start and its finish. Lengths are in millimetres."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from tileart.drawing.pages import Item, Text
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import xy
from tileart.model.tiling import End, Maze
from tileart.products.figure.end_marks import arrow_box, less_marks, mark_of_end
from tileart.products.figure.fitted import FittedLayout, rim_width
from tileart.products.figure.free_space import FreeSpace, all_of
from tileart.styles.look import Look
from tileart.typeset.lines import CAPITAL

_GAP = 0.35
_GAP_ABOVE = 0.15
_FURTHEST = 2.5
"""In ems: the room beside a name, that above and below it, and how far it may be from the place that it names."""
_STEPS_ALONG = 100
_MARK = 1.3
"""The size of the dot or the star in a key to the ends, in ems."""


def name_ends(fitted: FittedLayout, maze: Maze, look: Look, box: Box, names: tuple[Text, Text]) -> list[Item]:
    """Each end's name beside its picture or its arrow, within the box. A name that has no room is left out.

    An end within the maze has its name outside, after a copy of its mark.
    """
    taken: list[Box] = []
    items: list[Item] = []
    for is_finish, (end, name) in enumerate(zip((maze.start, maze.finish), names, strict=True)):
        if not name.text:
            continue
        if end.opening is None:
            spot = _name_by_a_mark(fitted, look, _space_in(box, fitted, look, taken), name, bool(is_finish))
        else:
            # Only the end's surroundings are searched, so that the search is fine enough to find a narrow place.
            mark = _box_of_end(fitted, end, bool(is_finish))
            nearby = _overlap(mark.inset(-name.span - _FURTHEST * name.size), box)
            spot = _name_beside(mark, _space_in(nearby, fitted, look, taken), name, box)
        if spot:
            place, words = spot
            taken.append(place)
            items += words
    return items


def _overlap(one: Box, other: Box) -> Box:
    left = max(one.left, other.left)
    top = max(one.top, other.top)
    return Box(left, top, min(one.right, other.right) - left, min(one.bottom, other.bottom) - top)


def _space_in(box: Box, fitted: FittedLayout, look: Look, taken: Sequence[Box]) -> FreeSpace:
    """What is free of a box: clear of the maze and its rim, its marks, and the names that are placed."""
    space = all_of(box, _STEPS_ALONG).less(fitted.covers).with_margin(rim_width(fitted, look))
    return reduce(FreeSpace.less_box, taken, less_marks(space, fitted))


def _box_of_end(fitted: FittedLayout, end: End, is_finish: bool) -> Box:
    return fitted.picture_boxes[is_finish] if fitted.picture_boxes else arrow_box(fitted, end)


def _name_beside(mark: Box, space: FreeSpace, name: Text, box: Box) -> tuple[Box, list[Item]] | None:
    """The name as near to a mark as it fits: level if it can be, or else running along the maze's side."""
    length = name.span + 2 * _GAP * name.size
    depth = (CAPITAL + 2 * _GAP_ABOVE) * name.size
    x, y = mark.centre
    inwards = 1 if x < box.centre[0] else -1
    aside = inwards * (mark.width + length) / 2
    below = (mark.height + depth) / 2
    level = [(x + aside, y), (x - aside, y), (x, y + below), (x, y - below)]
    upright = [(x, y + way * (mark.height + length) / 2) for way in (1, -1)]
    for centres, size, degrees in ((level, (length, depth), 0), (upright, (depth, length), -90 * inwards)):
        spots = []
        for centre in centres:
            wanted = Box(*centre, 0, 0).with_size(*size)
            if found := space.nearest(wanted):
                spots.append((round(abs(complex(*found.centre) - complex(*centre)) / name.size), found))
        ems_away, found = min(spots, key=lambda spot: spot[0], default=(0, None))
        if found and ems_away <= _FURTHEST:
            return found, [_centre_in(found, replace(name, degrees=degrees))]
    return None


def _centre_in(box: Box, text: Text) -> Text:
    centred = replace(text, at=(0, 0), align="centre")
    down = 1j * CAPITAL * text.size / 2 * (1j ** (text.degrees / 90))
    return centred.translate(*xy(complex(*box.centre) + down))


def _name_by_a_mark(
    fitted: FittedLayout, look: Look, space: FreeSpace, name: Text, is_finish: bool
) -> tuple[Box, list[Item]] | None:
    side = _MARK * name.size
    maze = fitted.box
    top = maze.bottom + _GAP * name.size if is_finish else maze.top - side - _GAP * name.size
    found = space.nearest(Box(maze.left, top, side + name.span + 2 * _GAP * name.size, side))
    if not found:
        return None
    mark = mark_of_end(fitted, look, replace(found, width=side), is_finish)
    return found, [*mark, _centre_in(found.less(left=side), name)]
