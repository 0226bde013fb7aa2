"""A printed circuit board, whose paths are buses of copper traces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.drawing.colours import Colour, contrast, mix
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.lattices import plane_of
from tileart.geometry.shapes import SIDES, SQUARE
from tileart.model.situation import Situation
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.model.usual_layouts import Asked, UsualLayout
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.runtime.randomness import Rng
from tileart.styles.base import (
    PATHS,
    Abilities,
    Corridor,
    DrawContext,
    Edge,
    Inking,
    Style,
    StyleDefaults,
    StyleOptions,
    Variety,
    WholeDrawing,
)
from tileart.styles.bridges import distances_to
from tileart.styles.circuit import any_cell, board, packages, squares
from tileart.styles.circuit.parts import CLEARING, PITCH, Circuit, Mounted, materials_from
from tileart.styles.courses import BEND, OVERSHOOT, open_sides, room_in, separate_paths
from tileart.styles.palettes import Palette

CHOICES = 8
"""How many circuits a kind of tile may have."""
_UNLETTERED = 16
"""Added to a cell's covered corners in a symmetric layout, where a package's lettering might be mirrored."""
_LEGIBLE = 3
"""The least contrast that copper has against its board."""


class CircuitOptions(StyleOptions):
    """The settings for a circuit board."""

    width: Annotated[Share, Field(ge=0.02, le=0.08)] = Field(
        0.046, description="A trace's width as a share of the tile, from 0.02 to 0.08."
    )
    scatter: bool = Field(True, description="Scatter vias and small components between the paths.")


def draw(tile: Tile, options: CircuitOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    if context.cell.surroundings:
        return _draw_part_of_a_package(tile, options, context)
    shape = context.shape
    materials = materials_from(context.palette)
    choice = context.cell.variant
    rng = Rng(context.cell.variant * 16 + tile.path_sides())
    turns = 0
    strands = separate_paths(tile, context)
    circuits: Sequence[Circuit]
    if shape == SQUARE and not tile.links:
        turns = next(turns for turns in SIDES if tile.path_sides(-turns) in squares.DESIGNS)
        design = squares.DESIGNS[tile.path_sides(-turns)](materials, choice)
        circuits = squares.bridge(materials) if strands else [design.circuit]
        spare_parts = squares.scatter(design.spare_corners, materials, rng)
    elif strands:
        circuits = any_cell.separate_buses(shape, [sides for sides, _ in strands], materials)
        spare_parts = ()
    else:
        circuits = [any_cell.lay_out(shape, open_sides(tile, shape), materials, choice)]
        spare_parts = any_cell.scatter(shape, circuits[0], materials, rng)
    if not options.scatter or context.medium.is_for_pencil:
        spare_parts = ()
    coppers = [strand.palette.ink for _, strand in strands] or [context.palette.ink]
    picture = _draw_circuits(circuits, coppers, spare_parts, options, context)
    return picture.rotate(turns) if turns else picture


def _draw_part_of_a_package(tile: Tile, options: CircuitOptions, context: DrawContext) -> Picture:
    materials = materials_from(context.palette)
    is_unlettered, corners = divmod(context.cell.surroundings, _UNLETTERED)
    circuit = packages.wire_up(corners, open_sides(tile), materials)
    markings = () if is_unlettered else packages.markings(corners, context.cell.variant, materials)
    picture = _draw_circuits([circuit], [context.palette.ink], markings, options, context)
    clearing, copper = picture.layers or ((), ())
    clearing += (Shape(packages.clearing_of(corners), Paint(materials.board)),)
    body = Shape(packages.body_of(corners), Paint(materials.body))
    return replace(picture, layers=(clearing, copper, (body,)))


def _packages_in(tiling: Tiling, options: CircuitOptions) -> Ints | None:
    """For each square, its corners that lie under a large package. One would hide a maze's ways, or a bridge."""
    if not tiling.geometry.is_rectangular or tiling.maze or tiling.weave or tiling.tileset.has_links:
        return None
    corners = packages.covered_corners(tiling)
    return corners + _UNLETTERED * (corners > 0) if tiling.symmetry else corners


def _draw_circuits(
    circuits: Sequence[Circuit],
    coppers: list[Colour],
    spare_parts: Mounted,
    options: CircuitOptions,
    context: DrawContext,
) -> Picture:
    """The pour, the bare board that is cleared in it, the copper and the parts. Each circuit has a copper."""
    materials = materials_from(context.palette)
    room = room_in(context.shape)
    mounted = spare_parts + sum((circuit.mounted for circuit in circuits), ())
    traces = [trace for circuit in circuits for trace in circuit.traces]
    if not traces:
        return Picture(materials.pour, (), mounted)

    clearing = []
    if materials.pour != materials.board:
        ends = sorted({points[-1] for trace in traces for _, points in (trace[0], trace[-1])})
        from_edge = distances_to(np.array([complex(*end) for end in ends]), context.shape.outline, 1e-3)
        for end, distance in zip(ends, from_edge.tolist(), strict=True):
            if distance > 2 * OVERSHOOT:
                clearing.append(Shape(paths.circle(end, CLEARING * room / 2), Paint(materials.board)))
        clearing.append(Shape(sum(traces, ()), Paint(materials.board, CLEARING * room)))
    copper = tuple(
        Shape(sum(circuit.traces, ()), Paint(colour, options.width * room))
        for circuit, colour in zip(circuits, coppers, strict=True)
        if circuit.traces
    )
    return Picture(materials.pour, (tuple(clearing), copper), mounted)


def _with_copper(context: DrawContext, colour: Colour) -> DrawContext:
    """The context with copper of this colour. The board is left alone."""
    paper, _, *others = context.palette.colours
    copper = colour if contrast(colour, paper) >= _LEGIBLE else mix(colour, context.palette.text, 0.45)
    return replace(context, palette=Palette((paper, copper, *others)))


def _corridor(options: CircuitOptions, context: DrawContext) -> Corridor:
    width = (2 * PITCH + options.width) * room_in(context.shape)
    return Corridor(width, bend=0.3 if context.shape == SQUARE else BEND, floor=context.palette.paper)


def _is_too_crowded(situation: Situation) -> bool:
    """Whether no tile has room for a spare part."""
    if all(tile.links for tile in situation.tiles.tiles):
        return True
    shapes = plane_of(situation.lattice).shapes
    return not any(shape == SQUARE or any_cell.has_room_to_scatter(shape) for shape in shapes)


_CONDITIONS: Sequence[Condition[[CircuitOptions, Situation]]] = (
    unused(
        "style.scatter",
        when=lambda circuit, situation: situation.is_for_pencil,
        because="a board to draw on is left clear",
    ),
    unused(
        "style.scatter",
        when=lambda circuit, situation: _is_too_crowded(situation),
        because="these tiles have no room between their paths",
    ),
)


def _has_an_edge(tiling: Tiling, options: CircuitOptions) -> bool:
    return options.edge != "whole" and tiling.border != "wrap"


def _draw_board(tiling: Tiling, grid: TileGrid, options: CircuitOptions, context: DrawContext) -> list[Shape]:
    return board.draw_board(tiling, materials_from(context.palette)) if _has_an_edge(tiling, options) else []


def _reach(tiling: Tiling, options: CircuitOptions) -> float:
    return board.reach(tiling) if _has_an_edge(tiling, options) else 0


def _usual_layouts(asked: Asked) -> Iterator[UsualLayout]:
    yield UsualLayout("wiring")
    yield UsualLayout("random")


STYLE = Style(
    "A circuit board with traces, vias and components",
    CircuitOptions,
    draw,
    PATHS,
    StyleDefaults("circuit", tiles_per_page=200, layouts=_usual_layouts),
    Abilities(bridges=True, links=True),
    Variety(variants=CHOICES, surroundings=_packages_in),
    Inking(tint=_with_copper),
    WholeDrawing(border=_draw_board, reach=_reach),
    corridor=_corridor,
    own_conditions=_CONDITIONS,
    edge=Edge("bent", lead_out=None, needs_bending=lambda tiling, options: False),
)
