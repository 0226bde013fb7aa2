"""Placing every copy of some parts on sheets, at their true size. Nothing here ever scales.

The parts' outlines decide how. Equal regular polygons lie in *rows*, as they would be laid, and so can share their
cuts. Outlines on one lattice are *nested*. Any others go on *shelves*, each in a rectangle of its own.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES, lattice_of
from tileart.geometry.paths import Point
from tileart.geometry.spacing import has_slanting_sides, pitch_of, spaced_corners
from tileart.geometry.units import show_mm
from tileart.parts.nesting import TooLarge, nest
from tileart.parts.outlines import CellOutline, RegularPolygon
from tileart.parts.part import Cutout, Part, RegularCutout
from tileart.runtime.conditions import clash
from tileart.runtime.errors import ConfigError
from tileart.typeset.paper import Paper, require_few_pages

_MOST_TILES_A_SIDE = 1000
_OPEN_SHELVES = 8
"""How many of the latest shelves are searched for room."""


@dataclass(frozen=True)
class Sheet:
    """The cutouts on one sheet."""

    cutouts: tuple[Cutout, ...]

    @property
    def boxes(self) -> list[Box]:
        return [cutout.outline.box for cutout in self.cutouts]

    @property
    def is_in_columns(self) -> bool:
        """Whether straight cuts right across the sheet part everything on it."""
        return False

    @property
    def cutting_order(self) -> Sequence[Cutout]:
        return self.cutouts


@dataclass(frozen=True)
class Rows(Sheet):
    """A sheet of equal regular polygons, in reading order."""

    cutouts: tuple[RegularCutout, ...]

    @property
    def is_in_columns(self) -> bool:
        return not has_slanting_sides(self.cutouts[0].outline.plane)


class Nest(Sheet):
    """A sheet of outlines that reach into one another's hollows, with the largest first."""

    @property
    def cutting_order(self) -> Sequence[Cutout]:
        """A piece may lie in the hole of a larger one, and must be cut before that hole drops out."""
        return self.cutouts[::-1]


def impose(parts: Sequence[Part], gap: float, area: Box, paper: Paper) -> list[Sheet]:
    """Every copy of each part, `gap` apart, within this area of as many sheets of the paper as they need."""
    return impose_copies(copies_of(parts), gap, area, paper)


def copies_of(parts: Sequence[Part]) -> list[Part]:
    """Each part, as many times as it is to be made."""
    return [part for part in parts for _ in range(part.total)]


def impose_copies(copies: Sequence[Part], gap: float, area: Box, paper: Paper) -> list[Sheet]:
    """`impose`, for a list that has an entry for each copy."""
    if not copies:
        return []
    if polygon := common_polygon(copies):
        return _in_rows(copies, polygon, gap, area, paper)
    on_cells = [part.outline for part in copies if isinstance(part.outline, CellOutline)]
    lattices = {(outline.lattice, outline.size) for outline in on_cells}
    if len(on_cells) == len(copies) and len(lattices) == 1:
        return _in_nests(copies, on_cells, gap, area, paper)
    return _on_shelves(copies, gap, area, paper)


def require_room(parts: Sequence[Part], gap: float, area: Box, paper: Paper) -> None:
    """Refuse the parts if any of them is too large for this area of a sheet."""
    by_outline = {part.outline: part for part in reversed(parts)}
    impose([replace(part, needed=1, spare=0) for part in by_outline.values()], gap, area, paper)


def common_polygon(parts: Sequence[Part]) -> RegularPolygon | None:
    """The regular polygon that is the outline of all these parts, if there is one. They then lie in rows."""
    first = parts[0].outline
    if isinstance(first, RegularPolygon) and all(part.outline == first for part in parts):
        return first
    return None


def too_large(what: str, area: Box, paper: Paper) -> ConfigError:
    """The refusal of something that does not fit a sheet."""
    free = show_mm(max(area.width, 0), max(area.height, 0))
    page = show_mm(paper.width, paper.height)
    return clash(
        "product.tile_size",
        beside="page",
        because=f"{what} does not fit the {free} that is free on a page of {page}, and tiles are never scaled to fit",
        remedy="Use a larger page, a smaller margin or a smaller tile_size.",
    )


def part_too_large(part: Part, area: Box, paper: Paper) -> ConfigError:
    """The refusal of a part that does not fit a sheet."""
    box = part.outline.box
    return too_large(f"the part '{part.id}', at {show_mm(box.width, box.height)},", area, paper)


def tile_places(lattice: str, size: float, gap: float, area: Box) -> list[tuple[complex, bool]]:
    """The centre of each tile that fits, and whether it is inverted: in rows from the top, centred across the area."""
    pitch = pitch_of(LATTICES[lattice], size, gap)
    across, down = LATTICES[lattice].covering(area.width / pitch, area.height / pitch)
    more_than_fit = tuple(min(max(int(count) + 2, 1), _MOST_TILES_A_SIDE) for count in (down, across))
    # A lone tile needs less room than the first of a row.
    for rows_and_columns in (more_than_fit, (1, 1)):
        grid = lattice_of(lattice, rows_and_columns)
        corners = spaced_corners(grid, grid.present, size, gap)
        corners = corners - complex(corners.real.min(), corners.imag.min())
        fits_across = corners.real.max(axis=1) <= area.width + 1e-7
        fits_down = corners.imag.max(axis=1) <= area.height + 1e-7
        fits = fits_across & fits_down
        if fits.any():
            start = complex(area.centre[0] - corners[fits].real.max() / 2, area.top)
            centres = corners[fits].mean(axis=1) + start
            are_inverted = grid.classes[fits] > 0
            return list(zip(centres.tolist(), are_inverted.tolist(), strict=True))
    return []


def _in_rows(copies: Sequence[Part], polygon: RegularPolygon, gap: float, area: Box, paper: Paper) -> list[Sheet]:
    places = tile_places(polygon.lattice, polygon.size, gap, area)
    if not places:
        raise too_large(f"a tile that takes {show_mm(polygon.size)}", area, paper)
    require_few_pages(math.ceil(len(copies) / len(places)))
    outlines = [polygon.centred_on(centre, inverted) for centre, inverted in places[: len(copies)]]
    sheets: list[Sheet] = []
    for first in range(0, len(copies), len(outlines)):
        on_this_sheet = copies[first : first + len(outlines)]
        sheets.append(Rows(tuple(map(RegularCutout, on_this_sheet, outlines))))
    return sheets


def _in_nests(
    copies: Sequence[Part], outlines: Sequence[CellOutline], gap: float, area: Box, paper: Paper
) -> list[Sheet]:
    footprints = [outline.footprint(part.may_turn) for part, outline in zip(copies, outlines, strict=True)]
    try:
        nests = nest(footprints, outlines[0].size, gap, area)
    except TooLarge as fault:
        raise part_too_large(copies[fault.number], area, paper) from None
    require_few_pages(len(nests))
    sheets: list[Sheet] = []
    for places in nests:
        cutouts = []
        for place in places:
            outline = replace(outlines[place.number], cells=place.cells, at=place.at)
            cutouts.append(Cutout(copies[place.number], outline))
        sheets.append(Nest(tuple(cutouts)))
    return sheets


@dataclass
class _Shelf:
    sheet: int
    free: Box

    def take(self, width: float, gap: float) -> Point:
        """Use up the room for something this wide, and give its top left corner."""
        corner = self.free.left, self.free.top
        self.free = self.free.less(left=width + gap)
        return corner


def _on_shelves(copies: Sequence[Part], gap: float, area: Box, paper: Paper) -> list[Sheet]:
    """Each part goes on the first shelf that has room, or else starts a new one as tall as itself."""
    shelves: list[_Shelf] = []
    sheets: dict[int, list[Cutout]] = {}
    for part in copies:
        box = part.outline.box
        if box.width > area.width or box.height > area.height:
            raise part_too_large(part, area, paper)
        for shelf in shelves[-_OPEN_SHELVES:]:
            if shelf.free.width >= box.width and shelf.free.height >= box.height:
                break
        else:
            shelf = _next_shelf(shelves, box.height, gap, area)
            shelves.append(shelf)
        cutout = Cutout(part, part.outline.moved_to(shelf.take(box.width, gap)))
        sheets.setdefault(shelf.sheet, []).append(cutout)
    require_few_pages(len(sheets))
    return [Sheet(tuple(cutouts)) for cutouts in sheets.values()]


def _next_shelf(shelves: Sequence[_Shelf], height: float, gap: float, area: Box) -> _Shelf:
    """An empty shelf under the last one, or at the top of a new sheet."""
    at_top = replace(area, height=height)
    if not shelves:
        return _Shelf(0, at_top)
    last = shelves[-1]
    under_last = replace(at_top, top=last.free.bottom + gap)
    if under_last.bottom <= area.bottom:
        return _Shelf(last.sheet, under_last)
    return _Shelf(last.sheet + 1, at_top)
