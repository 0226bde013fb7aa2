"""A wall's cutting list. A straight cut needs only its measure, and pieces of any other shape share templates."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tileart.geometry.arrays import Points, as_points
from tileart.geometry.boxes import box_around
from tileart.geometry.lattices.base import NUDGE
from tileart.products.plan.dimensions import show_length
from tileart.products.plan.templates import template_pages
from tileart.products.plan.wall import TiledWall
from tileart.typeset.blocks import Space
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block
from tileart.typeset.paper import require_few_pages
from tileart.typeset.paragraphs import Heading
from tileart.typeset.scale import HEADING
from tileart.typeset.tables import Table
from tileart.typeset.template import Template

if TYPE_CHECKING:
    from tileart.geometry.setting_out import CutPiece

_HEADINGS = ("Place", "Tile", "Turn", "Cut, as it lies on the wall (mm)")
_COLUMN_SHARES = (0.2, 0.2, 0.12, 0.48)
_PANEL_WIDTH = 110.0
_EXACT = 1e-4
_SHORTEST_GUIDE = 0.2
"""As a share of a tile's size: the least edge by which it can be squared up on a cutter."""


class CuttingList(NamedTuple):
    """How a wall's pieces are cut."""

    instructions: list[tuple["CutPiece", str]]
    """Each piece with its measure or its template's number, in the order of laying."""
    templates: list[list["CutPiece"]]
    """The pieces that share each template."""


def cutting_list_of(tiled: TiledWall) -> CuttingList:
    """Give each of a wall's cut pieces a measure or else a template."""
    references = tiled.laying.references
    instructions = []
    templates: dict[Hashable, list[CutPiece]] = {}
    numbers: dict[Hashable, int] = {}
    for piece in sorted(tiled.setting_out.cuts, key=lambda piece: references.numbers_of(piece.cell)):
        instruction = _measure_of(tiled, piece)
        if not instruction:
            shape = _shape_key(tiled, piece)
            templates.setdefault(shape, []).append(piece)
            number = numbers.setdefault(shape, len(templates))
            instruction = f"Template {number}"
        instructions.append((piece, instruction))
    return CuttingList(instructions, [*templates.values()])


def csv_table(tiled: TiledWall, cutting_list: CuttingList) -> tuple[tuple[str | int | float, ...], ...]:
    """The cutting list for a spreadsheet. A piece's size is that of its box as it lies on the wall.

    A regular tile's turn is counted in sides. Any other's is in degrees, since its cell may lie at any angle.
    """
    laying = tiled.laying
    is_regular = bool(laying.tiling.geometry.kind.tile_shape)
    turns = laying.tiling.turns if is_regular else laying.degrees
    table: list[tuple[str | int | float, ...]] = [
        ("row", "column", "tile", "turns" if is_regular else "degrees", "width_mm", "height_mm", "notched", "cut")
    ]
    for piece, instruction in cutting_list.instructions:
        cell = piece.cell
        size = round(piece.box.width, 1), round(piece.box.height, 1)
        notched = "yes" if piece.is_notched else "no"
        place = laying.references.numbers_of(cell)
        table.append((*place, laying.id_at(cell), int(turns[cell]), *size, notched, instruction))
    return tuple(table)


def cutting_pages(template: Template, tiled: TiledWall, cutting_list: CuttingList) -> Iterator[Block | NewPage]:
    """The cutting list, and then the templates. A wall of whole tiles has neither."""
    instructions, templates = cutting_list
    if not instructions:
        return
    require_few_pages(len(templates))
    laying = tiled.laying
    rows = [
        (laying.references.name_of(piece.cell), laying.id_at(piece.cell), f"{laying.degrees[piece.cell]}°", instruction)
        for piece, instruction in instructions
    ]
    yield NewPage(replace(template, header=[Heading("Cutting list", HEADING), Space(4)]))
    yield Table(rows, _HEADINGS, _COLUMN_SHARES, _PANEL_WIDTH, "Use a larger page, or give the tiles shorter ids.")
    for number, pieces in enumerate(templates, start=1):
        yield from template_pages(template, tiled, number, pieces)


def _measure_of(tiled: TiledWall, piece: "CutPiece") -> str | None:
    """Words such as "Keep the left 54.5", if they say all that there is to say.

    Each length runs from the tile's outermost edge or corner to a cut.
    """
    tile = tiled.setting_out.corners_at(piece.cell)
    if piece.is_notched or not _can_be_squared_up(tile, tiled.setting_out.size):
        return None
    whole = box_around(tile)
    kept = piece.box
    corners = _corners_of(piece)
    # A side of the piece's box is a cut if it lies within the tile, and an edge of the piece runs along it.
    sides = {
        "left": (corners.real, kept.left, whole.left),
        "right": (corners.real, kept.right, whole.right),
        "top": (corners.imag, kept.top, whole.top),
        "bottom": (corners.imag, kept.bottom, whole.bottom),
    }
    is_cut = {
        side: abs(at - uncut) > _EXACT and (np.abs(places - at) < _EXACT).sum() > 1
        for side, (places, at, uncut) in sides.items()
    }
    if (is_cut["left"] and is_cut["right"]) or (is_cut["top"] and is_cut["bottom"]):
        return None
    measures = {
        "right": f"left {show_length(kept.right - whole.left)}",
        "left": f"right {show_length(whole.right - kept.left)}",
        "top": f"bottom {show_length(whole.bottom - kept.top)}",
        "bottom": f"top {show_length(kept.bottom - whole.top)}",
    }
    return "Keep the " + " and the ".join(words for side, words in measures.items() if is_cut[side])


def _corners_of(piece: "CutPiece") -> Points:
    import shapely

    return np.unique(as_points(shapely.get_coordinates(piece.area.simplify(_EXACT))))


def _can_be_squared_up(tile: Points, size: float) -> bool:
    """Whether a tile is convex and has a level or upright edge, to measure from or to hold against a cutter's fence."""
    edges = np.roll(tile, -1) - tile
    is_convex = ((np.roll(edges, -1) / edges).imag > -_EXACT).all()
    is_square_on = np.minimum(np.abs(edges.real), np.abs(edges.imag)) < _EXACT
    return bool(is_convex and (is_square_on & (np.abs(edges) > _SHORTEST_GUIDE * size)).any())


def _shape_key(tiled: TiledWall, piece: "CutPiece") -> Hashable:
    """What is equal for pieces that are cut alike from tiles that lie alike, whichever corner each starts from."""
    tile = tiled.setting_out.corners_at(piece.cell)
    # The nudge keeps round numbers off a rounding step, and adding 0 makes -0 equal to 0.
    origin = tile.mean() + NUDGE * (1 + 1j)
    return tuple(frozenset((np.round(corners - origin, 1) + 0).tolist()) for corners in (tile, _corners_of(piece)))
