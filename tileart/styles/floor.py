"""Plain tiles of a floor that never repeats, with joints between them and, if wanted, arcs across them."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from tileart.drawing.colours import Colour, contrast, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.of_polygons import PolygonLattice
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape, xy
from tileart.model.situation import Situation
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles.base import ANY_EDGES, DrawContext, Inking, Style, StyleDefaults, StyleOptions, Variety
from tileart.styles.courses import OVERSHOOT

_RADII = {"thick": (0.75, 0.25), "thin": (0.25, 0.25)}
"""Of the arcs about a rhomb's top and foot. They meet only if the rhombs are laid by Penrose's rules."""
_PAIRS = ((1, 2), (5, 6), (11, 12), (13, 0), (8, 9), (4, 7), (3, 10))
"""A spectre's lines join the middles of these edges. Every edge has one, so they run on however tiles meet."""


class FloorOptions(StyleOptions):
    colour_by: Literal["kind", "turn", "supertile", "none"] | None = Field(
        None, description="What gives a tile its colour: `kind` by default, and `none` with arcs."
    )
    joint: Annotated[Share, Field(le=0.2)] = Field(0.035, description="The line between tiles, as a share of a tile.")
    arcs: bool = Field(False, description="Draw lines that run on from tile to tile.")

    @property
    def coloured_by(self) -> str:
        return self.colour_by or ("none" if self.arcs else "kind")


def _colour_numbers(tiling: Tiling, options: FloorOptions) -> Ints | None:
    """Counting from 1."""
    lattice, by = tiling.geometry, options.coloured_by
    assert isinstance(lattice, PolygonLattice)
    if by == "turn":
        turns = lattice.turns_of(*np.indices(tiling.tiles.shape))
        degrees = np.rint(np.angle(1 if turns is None else turns, deg=True)).astype(int) % (
            180 if lattice.shapes[0].sides == 4 else 360
        )
        # The commonest turns take the strongest colours.
        return np.asarray(1 + np.argsort(np.argsort(-np.bincount(degrees.ravel()), kind="stable"))[degrees])
    if by == "supertile":
        groups, others = lattice.supertiles.ravel(), lattice.neighbours()
        touching: dict[int, set[int]] = {}
        for group, beside in zip(groups.tolist(), np.where(others >= 0, groups[others], -1).tolist(), strict=True):
            touching.setdefault(group, set()).update(beside)
        numbers: dict[int, int] = {}
        for group, near in touching.items():
            numbers[group] = min({*range(1, len(near) + 2)} - {numbers.get(other, 0) for other in near})
        return np.array([numbers[group] for group in groups.tolist()]).reshape(tiling.tiles.shape)
    return 1 + lattice.roles if by == "kind" else None


def arcs(shape: CellShape, run_on: float) -> tuple[Path, Path]:
    """The lines of two families, which go `run_on` past the tile's edge."""
    ring = shape.mould
    if shape.name in _RADII:
        found = []
        for corner, radius in zip((0, 2), _RADII[shape.name], strict=True):
            first = math.degrees(cmath.phase(ring[corner + 1] - ring[corner]))
            sweep, past = (
                math.degrees(cmath.phase((ring[corner - 1] - ring[corner]) / (ring[corner + 1] - ring[corner]))),
                math.degrees(run_on / radius),
            )
            found.append(paths.arc(xy(ring[corner]), radius, first - past, first + sweep + past))
        return found[0], found[1]
    lines: Path = ()
    for pair in _PAIRS:
        (start, heading), (end, back) = (
            ((ring[n] + ring[n - 13]) / 2, 1j * (ring[n - 13] - ring[n]) / abs(ring[n - 13] - ring[n])) for n in pair
        )
        handle = 0.42 * abs(end - start)
        lines += (
            *paths.polyline(xy(start - heading * run_on), xy(start)),
            ("C", (xy(start + heading * handle), xy(end + back * handle), xy(end))),
            ("L", (xy(end - back * run_on),)),
        )
    return lines, ()


def _colour(options: FloorOptions, context: DrawContext) -> Colour:
    palette, number = context.palette, context.cell.surroundings or 1 + (context.shape.name == "thin")
    if context.floor or options.coloured_by == "none" or len(palette.colours) < 3:
        return context.floor or mix(palette.paper, palette.ink, 0.07)
    inks = [*dict.fromkeys(palette.colours[1:])]
    # When the inks run out they come round again, paler.
    return mix(inks[(number - 1) % len(inks)], palette.paper, min(0.28 * ((number - 1) // len(inks)), 0.8))


def draw(tile: Tile, options: FloorOptions, context: DrawContext) -> Picture:
    palette, shape, colour = context.palette, context.shape, _colour(options, context)
    is_pale = contrast(colour, palette.paper) < 1.25
    joint = Paint(
        mix(palette.paper, palette.ink, 0.3) if is_pale else palette.paper,
        options.joint * (0.4 if is_pale else 1),
        "round",
    )
    inks = (palette.ink, palette.accent) if is_pale else (palette.strongest_on(colour),) * 2
    width = 0.15 if shape.name in _RADII else 0.085
    lines = (
        Shape(line, Paint(ink, width))
        for line, ink in zip(arcs(shape, 0 if context.medium.is_skeleton else OVERSHOOT), inks, strict=True)
        if line and options.arcs
    )
    joints = (Shape(shape.outline, joint),) if options.joint and not context.medium.is_real else ()
    return Picture(colour, (() if context.medium.is_skeleton else joints, tuple(lines)))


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
        only=lambda colour_by: colour_by in ("turn", "supertile"),
    ),
)
STYLE = Style(
    "Plain tiles for Penrose and spectre floors",
    FloorOptions,
    draw,
    ANY_EDGES,
    StyleDefaults("lagoon", tiles_per_page=500, tileset="penrose"),
    variety=Variety(surroundings=_colour_numbers),
    inking=Inking(colourings=("gradient",), tint=lambda context, colour: replace(context, floor=colour)),
    own_conditions=_CONDITIONS,
)
