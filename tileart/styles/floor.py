"""Plain tiles in flat colours, with joints between them and, if wanted, arcs across them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from tileart.drawing.colours import Colour, contrast, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.lattices.of_polygons import PolygonLattice
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, Marking, turn, xy
from tileart.model.situation import Situation
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles.base import (
    Band,
    DrawContext,
    Edge,
    Inking,
    Needs,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    Variety,
    band_and_line,
)
from tileart.styles.courses import TRUE_ARC, Ends, course, each_with_next, overshoot_in, room_in, smooth_join
from tileart.styles.symmetry import least_of_images

_PALE = 1.25
"""A tile with less contrast than this against the paper needs a joint that is darker than the paper."""
_FADE, _MOST_FADE = 0.28, 0.8
"""When the inks run out they come round again, each time so much nearer to the paper."""
_ARC_WIDTH = 0.11
"""As a share of `room_in`."""
_GROUT_OVER_THE_CUT = 0.06
"""As a share of the frame's weight."""


class FloorOptions(StyleOptions):
    """The settings for a floor."""

    colour_by: Literal["kind", "turn", "supertile", "neighbours", "none"] | None = Field(
        None,
        description="What gives a tile its colour. Default: the first of `kind`, `turn` and `neighbours` that tells "
        "tiles apart, and `none` with arcs.",
    )
    joint: Annotated[Share, Field(le=0.2)] = Field(0.035, description="The line between tiles, as a share of a tile.")
    arcs: bool = Field(False, description="Draw lines that run on from tile to tile.")

    @property
    def has_one_colour(self) -> bool:
        """Whether all tiles are left pale."""
        return self.colour_by == "none" or (self.arcs and not self.colour_by)


def _colour_numbers(tiling: Tiling, options: FloorOptions) -> Ints | None:
    """For each cell, which of the inks it takes, counting from 1."""
    if options.has_one_colour:
        return None
    lattice = tiling.geometry
    colour_by = options.colour_by or _usual_colour_by(lattice)
    if colour_by == "kind":
        numbers = _kinds(lattice)
    elif colour_by == "turn":
        numbers = _ranks_of_turns(lattice)
    elif colour_by == "supertile" and isinstance(lattice, PolygonLattice):
        numbers = _unlike_neighbours(lattice.supertiles.ravel(), tiling)
    else:
        numbers = _unlike_neighbours(np.arange(lattice.size), tiling)
    if tiling.symmetry:
        by_side = np.repeat(numbers.reshape(-1, 1), lattice.sides, axis=1)
        numbers = least_of_images(tiling, by_side)[:, 0]
    return np.asarray(1 + numbers.reshape(tiling.tiles.shape))


def _usual_colour_by(lattice: Lattice) -> str:
    if lattice.kind.is_aperiodic or _kinds(lattice).any():
        return "kind"
    lies_in_several_ways = lattice.classes.any() and not lattice.kind.is_radial
    return "turn" if lies_in_several_ways else "neighbours"


def _kinds(lattice: Lattice) -> Ints:
    return lattice.roles if isinstance(lattice, PolygonLattice) else np.zeros(lattice.size, dtype=np.int8)


def _ranks_of_turns(lattice: Lattice) -> Ints:
    """For each cell, how common its way of lying is. The commonest is 0, and so takes the strongest colour."""
    turns = lattice.turns_of(*lattice.cells)
    if turns is None:
        return np.zeros(lattice.size, dtype=np.int8)
    periods = np.array([_least_turn_onto_itself(shape) for shape in lattice.shapes])
    degrees = np.rint(np.angle(turns, deg=True)).astype(int) % periods[lattice.shapes_of(*lattice.cells)]
    commonest_first = np.argsort(-np.bincount(degrees), kind="stable")
    return np.asarray(np.argsort(commonest_first)[degrees])


@cache
def _least_turn_onto_itself(shape: CellShape) -> int:
    """The fewest whole degrees by which a shape can turn and look the same."""
    corners = np.array(shape.mould or shape.corners) - CENTRE
    for steps in range(1, len(corners)):
        degrees = round(360 * steps / len(corners))
        if np.allclose(corners * turn(degrees), np.roll(corners, -steps)):
            return degrees
    return 360


def _unlike_neighbours(groups: Ints, tiling: Tiling) -> Ints:
    """For each cell, a number for its group. Each group in turn takes the least that none of its neighbours has."""
    neighbours = tiling.geometry.neighbours(tiling.border == "wrap")
    groups_beside = np.where(neighbours >= 0, groups[neighbours], -1)
    touching: dict[int, set[int]] = {}
    for group, beside in zip(groups.tolist(), groups_beside.tolist(), strict=True):
        touching.setdefault(group, set()).update(beside)
    numbers: dict[int, int] = {}
    for group, others in touching.items():
        taken = {numbers[other] for other in others if other in numbers}
        numbers[group] = min(set(range(len(taken) + 1)) - taken)
    return np.array([numbers[group] for group in groups.tolist()])


def _tile_colour(options: FloorOptions, context: DrawContext) -> Colour:
    palette = context.palette
    if context.floor:
        return context.floor
    if options.has_one_colour or len(palette.colours) < 3:
        return mix(palette.paper, palette.ink, 0.07)
    # A real tile has no surroundings, so its shape alone gives its colour.
    number = context.cell.surroundings - 1 if context.cell.surroundings else context.shape.mould_number
    inks = [*dict.fromkeys(palette.colours[1:])]
    rounds, place = divmod(number, len(inks))
    return mix(inks[place], palette.paper, min(_FADE * rounds, _MOST_FADE))


def _marked_line(shape: CellShape, marking: Marking, overshoot: float) -> Path:
    """One of the lines that a floor's tiles are marked with by tradition. It meets both its edges squarely."""

    def point_and_way_in(place: float) -> tuple[complex, complex]:
        edge = int(place)
        start = shape.mould[edge]
        end = shape.mould[(edge + 1) % len(shape.mould)]
        return start + (end - start) * (place - edge), 1j * (end - start) / abs(end - start)

    start, heading = point_and_way_in(marking.start)
    end, way_in = point_and_way_in(marking.end)
    curve = smooth_join(Ends(start, heading, end, -way_in))
    return paths.join(
        paths.polyline(xy(start - heading * overshoot)), curve, paths.polyline(xy(end - way_in * overshoot))
    )


def _arcs(shape: CellShape, inks: tuple[Colour, Colour], run_on: bool) -> tuple[Shape, ...]:
    """The shape's markings or, if it has none, an arc round each corner. Those join up into a ring at each vertex."""
    if shape.markings:
        overshoot = overshoot_in(shape) if run_on else 0
        return tuple(
            Shape(_marked_line(shape, marking, overshoot), Paint(inks[marking.family], marking.width))
            for marking in shape.markings
        )
    paint = Paint(inks[0], _ARC_WIDTH * room_in(shape))
    corners = each_with_next(shape.real_sides)
    return tuple(Shape(course(shape, *sides, run_on=run_on, bend=TRUE_ARC), paint) for sides in corners)


def draw(tile: Tile, options: FloorOptions, context: DrawContext) -> Picture:
    """The picture of one tile, whatever its edges."""
    palette = context.palette
    medium = context.medium
    colour = _tile_colour(options, context)
    if contrast(colour, palette.paper) < _PALE:
        joint = Paint(mix(palette.paper, palette.text, 0.3), 0.4 * options.joint, "round")
        inks = palette.ink, palette.accent
    else:
        joint = Paint(palette.paper, options.joint, "round")
        ink = palette.strongest_on(colour)
        inks = ink, ink
    has_joints = options.joint and not medium.is_real and not medium.is_skeleton
    joints = (Shape(context.shape.outline, joint),) if has_joints else ()
    arcs = _arcs(context.shape, inks, run_on=not medium.is_skeleton) if options.arcs else ()
    return Picture(colour, (joints, arcs))


def _frame(options: FloorOptions, context: DrawContext, weight: float) -> Sequence[Band]:
    """The usual frame, with grout over the cut. Where a joint and its tile end together, the tile shows as a hair."""
    reach = _GROUT_OVER_THE_CUT * weight
    return Band(context.palette.paper, -reach, reach), *band_and_line(options, context, weight)


_CONDITIONS: Sequence[Condition[[FloorOptions, Situation]]] = (
    unused(
        "style.colour_by",
        when=lambda floor, situation: floor.is_coloured and not situation.is_real,
        because="the colouring takes its place",
    ),
    unused(
        "style.joint",
        when=lambda floor, situation: situation.is_real,
        because="real tiles have `product.grout` between them",
    ),
    unused(
        "style.colour_by",
        when=lambda floor, situation: situation.is_real,
        because="real tiles of one kind are all alike",
        only=lambda colour_by: colour_by not in ("kind", "none"),
    ),
)
STYLE = Style(
    "Plain tiles in flat colours",
    FloorOptions,
    draw,
    Needs(lambda tileset: not tileset.has_some_path, "tiles with no paths, which it would hide"),
    StyleDefaults("lagoon", tiles_per_page=500, tileset="penrose", title=TitleType("medium", is_display=True)),
    variety=Variety(surroundings=_colour_numbers),
    inking=Inking(colourings=("gradient",), tint=lambda context, colour: replace(context, floor=colour)),
    own_conditions=_CONDITIONS,
    edge=Edge("cut", frame=_frame),
)
