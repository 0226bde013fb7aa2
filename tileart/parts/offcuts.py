"""Sharing sheets between large plates and small parts.

The plates are placed first, and what they leave is kept as rectangles, the *offcuts*. One is the waste within a tray's
frame. Small parts are then imposed on each offcut as they would be on a sheet.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.spacing import has_slanting_sides
from tileart.parts.imposition import Sheet, copies_of, impose_copies, part_too_large, require_room
from tileart.parts.outlines import FreeOutline, Outline
from tileart.parts.part import Cutout, Part
from tileart.runtime.errors import Clash
from tileart.typeset.paper import Paper, require_few_pages

_NARROWEST_OFFCUT = 5.0
_MOST_ON_AN_OFFCUT = 500
"""No more are tried, since the rest would be imposed only to be thrown away."""


class Offcut(NamedTuple):
    """A rectangle that is free on one of the sheets."""

    sheet: int
    box: Box


def place_plates(
    plates: Sequence[Part], gap: float, area: Box, paper: Paper
) -> tuple[list[list[Cutout]], list[Offcut]]:
    """Each sheet's plates, and the offcuts, which are `gap` clear of them and of one another.

    The largest plates go first, each as high and then as far left as it can. Until they are all placed, the free
    rectangles are as large as can be, and so overlap.
    """
    sheets: list[list[Cutout]] = []
    free: list[Offcut] = []
    for part in sorted(copies_of(plates), key=lambda part: _area_of(part.outline.box), reverse=True):
        places = _places_for(part.outline, free) or _places_for(_quarter_turn_of(part), free)
        if not places:
            new_sheet = [Offcut(len(sheets), area)]
            places = _places_for(part.outline, new_sheet) or _places_for(_quarter_turn_of(part), new_sheet)
            if not places:
                raise part_too_large(part, area, paper)
            free += new_sheet
            sheets.append([])
            require_few_pages(len(sheets))
        sheet, outline = places[0]
        cutout = Cutout(part, outline)
        sheets[sheet].append(cutout)
        free = _free_beside(free, Offcut(sheet, cutout.outline.box), gap)

    offcuts = []
    while free:
        offcuts.append(max(free, key=lambda offcut: _area_of(offcut.box)))
        free = _free_beside(free, offcuts[-1], gap)
    return sheets, offcuts


def _area_of(box: Box) -> float:
    return box.width * box.height


def _places_for(outline: Outline, free: Sequence[Offcut]) -> list[tuple[int, Outline]]:
    """Each sheet and place where an outline fits: the earliest sheet first, and then the highest and the leftmost."""
    box = outline.box
    with_room = (offcut for offcut in free if box.width <= offcut.box.width and box.height <= offcut.box.height)
    corners = sorted((sheet, room.top, room.left) for sheet, room in with_room)
    return [(sheet, outline.moved_to((left, top))) for sheet, top, left in corners]


def _quarter_turn_of(part: Part) -> Outline:
    """A plain panel's outline after a quarter turn. Any other part stays as it is."""
    outline = part.outline
    if isinstance(outline, FreeOutline) and part.may_turn and not part.marks:
        return replace(outline, edge=paths.place(outline.edge, (0, 0), degrees=90))
    return outline


def _free_beside(free: Sequence[Offcut], taken: Offcut, gap: float) -> list[Offcut]:
    """What is free once a rectangle is taken. Each that it overlaps leaves what is to its four sides."""
    blocked = taken.box.inset(-gap)
    still_free = []
    for sheet, room in free:
        sides = [room]
        if sheet == taken.sheet and room.overlaps(blocked):
            sides = [
                room.less(right=room.right - blocked.left),
                room.less(left=blocked.right - room.left),
                room.less(bottom=room.bottom - blocked.top),
                room.less(top=blocked.bottom - room.top),
            ]
        still_free += [Offcut(sheet, side) for side in sides if min(side.width, side.height) > _NARROWEST_OFFCUT]
    return list(dict.fromkeys(still_free))


def waste_within(frame: Cutout, gap: float) -> Iterator[Box]:
    """The rectangles that drop out of a part when its recesses are cut right through, less `gap` all round."""
    for recess in frame.outline.recesses:
        box = recess.box
        is_rectangle = recess.cell_count == round(box.width * box.height / recess.size**2)
        if is_rectangle and not has_slanting_sides(recess.plane):
            yield box.inset(gap)


def fill_offcuts(
    copies: Sequence[Part], gap: float, offcuts: Sequence[Offcut], paper: Paper
) -> tuple[list[tuple[int, Sheet]], list[Part]]:
    """Impose these copies of parts on the offcuts. Gives each sheet's number with what lies on it, and what is left."""
    unplaced = list(copies)
    patches = []
    for offcut in sorted(offcuts, key=lambda offcut: (offcut.sheet, -_area_of(offcut.box))):
        by_outline = {part.outline: part for part in unplaced}
        outlines_that_fit = {outline for outline, part in by_outline.items() if _fits(part, gap, offcut.box, paper)}
        candidates = [part for part in unplaced if part.outline in outlines_that_fit][:_MOST_ON_AN_OFFCUT]
        if candidates:
            patch, *_ = impose_copies(candidates, gap, offcut.box, paper)
            patches.append((offcut.sheet, patch))
            for cutout in patch.cutouts:
                unplaced.remove(cutout.part)
    return patches, unplaced


def _fits(part: Part, gap: float, area: Box, paper: Paper) -> bool:
    try:
        require_room([part], gap, area, paper)
    except Clash:
        return False
    return True
