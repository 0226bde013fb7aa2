"""The shapes that a mask may name. Where one follows a lattice's own lines, it is made of whole cells exactly."""

import math
from typing import Literal

import numpy as np

from tileart.geometry.arrays import Bools, Points, as_rows, bounding_slices
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.illustrations import ILLUSTRATIONS, IllustrationName, illustration
from tileart.geometry.lattices import LATTICES
from tileart.geometry.shapes import HEXAGON, ROOT3, TRIANGLE

_PlainShapeName = Literal[
    "circle", "hexagon", "triangle", "diamond", "heart", "star", "ring", "octagon", "cross", "moon", "flower", "frame"
]
ShapeName = Literal[_PlainShapeName, IllustrationName]
"""Maze codes number these in order, so a new one goes last."""
FRAME_DEPTH = 0.17
"""How wide a frame's band is, as a share of its shorter side."""
_PIXELS = 900
_POINTS_ON_A_CURVE = 720
_LONGEST_SIDE = 1000
_DOWN_RIGHT = 0.5 + 0.5j * ROOT3
_DOWN_LEFT = -0.5 + 0.5j * ROOT3
_HEADINGS = {
    "hexagon": [1, _DOWN_RIGHT, _DOWN_LEFT, -1, -_DOWN_RIGHT, -_DOWN_LEFT],
    "triangle": [_DOWN_RIGHT, -1, -_DOWN_LEFT],
    "diamond": [_DOWN_RIGHT, _DOWN_LEFT, -_DOWN_RIGHT, -_DOWN_LEFT],
    "parallelogram": [1, _DOWN_LEFT, -1, -_DOWN_LEFT],
}
"""Of the sides of each exact shape, clockwise from its top."""


def _star_polygon(radii: list[float], times: int, first: float = 0) -> Points:
    """Corners at these radii in turn, so many times round. The first is `first` of a turn from twelve o'clock."""
    shares_of_a_turn = np.arange(times * len(radii)) / times / len(radii) + first
    return np.asarray(np.tile(radii, times) * -1j * np.exp(2j * np.pi * shares_of_a_turn))


def outlines_of(name: str) -> list[Points]:
    """The shape's outline, and then any that are cut out of it."""
    if name in ILLUSTRATIONS:
        body = illustration(name).body
        return [body - complex(*box_around(body).centre)]
    angles = np.linspace(0, 2 * np.pi, _POINTS_ON_A_CURVE, endpoint=False)
    circle = np.exp(1j * angles)
    heart_x = 16 * np.sin(angles) ** 3
    heart_y = 13 * np.cos(angles) - 5 * np.cos(2 * angles) - 2 * np.cos(3 * angles) - np.cos(4 * angles)
    arm_of_a_cross = [-1 - 2.6j, 1 - 2.6j, 1 - 1j]
    petals = np.abs(np.sin(3 * angles)) ** 0.7
    return {
        "circle": [circle],
        "hexagon": [_star_polygon([1], 6, 1 / 12)],
        "triangle": [_star_polygon([1], 3)],
        "diamond": [_star_polygon([1], 4)],
        "heart": [heart_x - 1j * heart_y],
        "star": [_star_polygon([1, 0.52], 5)],
        "ring": [circle, 0.45 * circle],
        "octagon": [_star_polygon([1], 8, 1 / 16)],
        "cross": [np.outer(1j ** np.arange(4), arm_of_a_cross).ravel()],
        "moon": [circle, 0.8 * circle + 0.62 - 0.2j],
        "flower": [circle * (0.7 + 0.3 * petals)],
        "frame": outlines_of_frame(Box(-1, -1, 2, 2)),
    }[name]


def outlines_of_frame(box: Box) -> list[Points]:
    """The outline and the opening of the frame that fills a box. It alone among the shapes takes any proportions."""
    opening = box.inset(FRAME_DEPTH * min(box.width, box.height))
    return [
        complex(side.left, side.top) + np.array([0, side.width, complex(side.width, side.height), side.height * 1j])
        for side in (box, opening)
    ]


def as_pixels(name: str) -> Bools:
    """The shape, filling an array of its own proportions."""
    from PIL import Image, ImageDraw

    outlines = outlines_of(name)
    scale = _PIXELS / 2 / np.abs(outlines[0]).max()
    image = Image.new("1", (_PIXELS + 2, _PIXELS + 2))
    for number, outline in enumerate(outlines):
        points = outline * scale + (_PIXELS / 2 + 0.5) * (1 + 1j)
        ImageDraw.Draw(image).polygon(as_rows(points).ravel().tolist(), fill=number == 0)
    pixels = np.asarray(image)
    return pixels[bounding_slices(pixels)]


def is_exact(name: str, lattice: str) -> bool:
    """Whether the shape can follow this lattice's own lines."""
    return name in ("hexagon", "triangle", "diamond") and LATTICES[lattice].tile_shape in (HEXAGON, TRIANGLE)


def exact_cells(name: str, lattice: str, side: int, level_side: int = 0) -> Bools:
    """A hexagon, a triangle, a diamond or a parallelogram with so many cells along its sides.

    `level_side` is the number along the sides that run level, if that differs.
    """
    kind = LATTICES[lattice]
    plane = kind.make(kind, 2 * side + 2, 5 * (side + level_side) + 6)
    # A region of hexagons is measured between centres, and one of triangles between corners.
    is_between_centres = kind.tile_shape == HEXAGON
    top_cell = np.array([0]), np.array([2 * side])
    corner = plane.centres_of(*top_cell)[0] if is_between_centres else plane.corners_of(*top_cell)[0, 0]
    inside = np.ones((plane.rows, plane.columns), dtype=bool)
    for heading in _HEADINGS[name]:
        is_to_the_right = ((plane.centres - corner) / heading).imag > -1e-6
        inside &= is_to_the_right
        cells_along = level_side if level_side and heading in (1, -1) else side
        corner += heading * (cells_along - 1 if is_between_centres else cells_along)
    rows, columns = bounding_slices(inside)
    # Triangles take turns to point up, so only an even number of columns can be dropped.
    left = columns.start if is_between_centres else columns.start - columns.start % 2
    return inside[rows, left : columns.stop]


def largest_exact(name: str, lattice: str, columns: float, rows: float, cells: float) -> Bools:
    """The largest exact shape within all three limits, or else the smallest that there is."""
    side = 1
    too_long = 1 + int(min(columns, rows, 2 * math.sqrt(cells), _LONGEST_SIDE))
    while too_long - side > 1:
        halfway = (side + too_long) // 2
        inside = exact_cells(name, lattice, halfway)
        if inside.shape[1] <= columns and len(inside) <= rows and inside.sum() <= cells:
            side = halfway
        else:
            too_long = halfway
    return exact_cells(name, lattice, side)


def board_of(cells: int, lattice: str) -> Bools | None:
    """The most compact board of exactly so many hexagons or triangles, if there is one."""
    for name in ("hexagon", "diamond"):
        board = largest_exact(name, lattice, math.inf, math.inf, cells)
        if board.sum() == cells:
            return board
    cells_in_a_unit = int(exact_cells("parallelogram", lattice, 1, 1).sum())
    units, left_over = divmod(cells, cells_in_a_unit)
    if left_over:
        return None
    side = max(side for side in range(1, math.isqrt(max(units, 1)) + 1) if units % side == 0)
    return exact_cells("parallelogram", lattice, side, units // side)
