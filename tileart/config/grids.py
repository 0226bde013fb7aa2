"""From the `grid` section to a plan for the grid, in the room that the product gives it."""

import math
from dataclasses import replace
from functools import partial

from tileart.config.draft import JobDraft
from tileart.config.fields import cells_for_fields, cells_for_one_line
from tileart.config.pins import read_piece_pins, read_tile_pins
from tileart.generators import GENERATORS
from tileart.generators.base import Puzzles
from tileart.generators.planning import GridPlan
from tileart.generators.symmetry import needs_square
from tileart.geometry.lattices import LATTICES
from tileart.geometry.masks import Mask, frame_mask
from tileart.geometry.named_shapes import board_of, is_exact
from tileart.geometry.room import Room
from tileart.model.arrangements import Scales
from tileart.model.grid import EdgeKind
from tileart.model.tiles import TileSet
from tileart.runtime.errors import about
from tileart.styles.look import Look

_FEWEST_CELLS_FOR_A_PICTURE = 9000
_USUAL_COUNT_OF_LARGEST_TILES = 30
"""With tiles of several sizes, about how many of the largest would fill the grid."""
_PATHS_IN_A_LINKED_TILE = 4


def plan_grid(
    draft: JobDraft, look: Look, mask: Mask | None, room: Room, proportions: tuple[int, ...] | None
) -> GridPlan:
    """The plan for the draft's grid. `proportions` are the width and height of a picture that it is to follow."""
    layout = draft.layout
    grid = layout.grid
    symmetry = layout.outline_symmetry
    room_in_millimetres = room
    if proportions:
        room = _with_proportions(room, *proportions)
    elif symmetry and needs_square(symmetry):
        room = _with_proportions(room, 1, 1)
    if mask and mask.name == "frame":
        mask = replace(frame_mask(room.width, room.height), framed=mask.framed)
    plan = GridPlan(
        columns=grid.columns,
        rows=grid.rows,
        border=draft.situation.border,
        mask=mask,
        pins=read_tile_pins(grid.pins, layout.tileset) if layout.tileset else (),
        piece_pins=() if layout.tileset else read_piece_pins(grid.pins),
        room=room,
        cells=_usual_cells(draft, look, mask, room_in_millimetres),
        lattice=layout.lattice,
        scales=Scales(grid.scales.levels, grid.scales.by) if grid.scales else None,
        drop=draft.product.options.drop,
        symmetry=symmetry,
        has_odd_sides=layout.options.prefers_odd_sides,
        edge=_edge_kind(draft, look),
        cuts_cells=bool(layout.tileset and layout.options.cuts_cells(layout.tileset) and not grid.pins),
        seed=draft.sections.seed,
    )
    puzzles = GENERATORS[layout.method].puzzles
    return _for_a_puzzle(plan, puzzles, draft) if puzzles else plan


def _edge_kind(draft: JobDraft, look: Look) -> EdgeKind:
    """What will be done to the outer tiles. A maze's cells do not depend on its style, and so nor does its code."""
    situation = draft.situation
    if situation.is_for_pencil and look.edge_kind == "bent":  # its walls follow the outline
        return "bent"
    if situation.keeps_whole_tiles or (look.edge_kind == "cut" and situation.has_ends):
        return "whole"
    return look.edge_kind


def _with_proportions(room: Room, width: int, height: int) -> Room:
    """The same room with these proportions.

    It is measured in their units and not in millimetres, so that its sides are whole numbers and exactly in proportion.
    """
    millimetres_to_a_unit = min(room.width / width, room.height / height)
    for_age = _with_proportions(room.for_age, width, height) if room.for_age else None
    return Room(width, height, room.least_cell / millimetres_to_a_unit, room.cells, for_age)


def _usual_cells(draft: JobDraft, look: Look, mask: Mask | None, room: Room) -> int:
    """About how many cells suit the job, for when neither the config nor a level gives a size."""
    layout = draft.layout
    if layout.grid.scales:
        return _USUAL_COUNT_OF_LARGEST_TILES
    if layout.options.draws_one_line and layout.options.density_field and not draft.defaults.tiles:
        return cells_for_one_line(layout.options.density_field, look, room)
    # A tile with links holds several paths, so fewer will fill a page.
    paths_in_a_tile = _PATHS_IN_A_LINKED_TILE if layout.tileset and layout.tileset.has_links else 1
    for_the_style = look.style.defaults.tiles_on(LATTICES[layout.lattice]) // paths_in_a_tile
    for_the_method = GENERATORS[layout.method].usual_cells
    usual = for_the_method(LATTICES[layout.lattice], mask.name if mask else None) if for_the_method else for_the_style
    cells = cells_for_fields(layout.options, look, layout.lattice) or draft.defaults.tiles or usual
    return max(cells, _FEWEST_CELLS_FOR_A_PICTURE) if layout.options.picture_file else cells


def _for_a_puzzle(plan: GridPlan, puzzles: Puzzles, draft: JobDraft) -> GridPlan:
    """The plan with an area that the puzzle's pieces can cover."""
    options = draft.layout.options
    if puzzles.fills:
        plan = replace(plan, fills=partial(puzzles.fills, plan.lattice, options))
    with about("generator"):
        covered = puzzles.cells(draft.situation, options)
    return _with_board_for(covered, plan, draft.layout.tileset) if covered else plan


def _with_board_for(cells: int, plan: GridPlan, tileset: TileSet | None) -> GridPlan:
    """The plan for a puzzle whose pieces cover so many cells. If the config gives no board, it gets one that fits."""
    plan = replace(plan, cells=cells, exactly=True)
    if plan.mask or plan.columns or plan.rows:
        return plan
    usual_board = tileset.defaults.board if tileset else None
    if usual_board and math.prod(usual_board) == cells:
        plan = replace(plan, columns=usual_board[0], rows=usual_board[1])
    takes_a_hexagonal_board = is_exact("hexagon", plan.lattice)
    if takes_a_hexagonal_board and plan.border != "wrap":
        board = board_of(cells, plan.lattice)
        if board is not None:
            plan = replace(plan, mask=Mask(board, drawn=True))
    return plan
