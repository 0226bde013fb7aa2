"""The shapes that a mask may name. Where one follows a lattice's own lines, it is made of whole cells exactly."""

import math
from typing import Literal

import numpy as np

from tileart.geometry.arrays import Bools, Points, as_rows, occupied
from tileart.geometry.lattices import LATTICES
from tileart.geometry.shapes import HEXAGON, ROOT3, TRIANGLE

ShapeName = Literal[
    "circle", "hexagon", "triangle", "diamond", "heart", "star", "ring", "octagon", "cross", "moon", "flower"
]
"""Maze codes number these in order, so a new one goes last."""
_PIXELS = 900
_ANGLES = np.linspace(0, 2 * np.pi, 720, endpoint=False)


def _polar(radii: list[float], times: int, first: float = 0) -> Points:
    return np.asarray(
        np.tile(radii, times) * -1j * np.exp(2j * np.pi * (np.arange(times * len(radii)) / times / len(radii) + first))
    )


def outlines_of(name: str) -> list[Points]:
    """The shape's outline, and then any that are cut out of it."""
    circle, t = np.exp(1j * _ANGLES), _ANGLES
    heart = 16 * np.sin(t) ** 3 - 1j * (13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t))
    return {
        "circle": [circle],
        "hexagon": [_polar([1], 6, 1 / 12)],
        "triangle": [_polar([1], 3)],
        "diamond": [_polar([1], 4)],
        "heart": [heart],
        "star": [_polar([1, 0.52], 5)],
        "ring": [circle, 0.45 * circle],
        "octagon": [_polar([1], 8, 1 / 16)],
        "cross": [np.outer(1j ** np.arange(4), [-1 - 2.6j, 1 - 2.6j, 1 - 1j]).ravel()],
        "moon": [circle, 0.8 * circle + 0.62 - 0.2j],
        "flower": [circle * (0.7 + 0.3 * np.abs(np.sin(3 * t)) ** 0.7)],
    }[name]


def as_pixels(name: str) -> Bools:
    """The shape, filling an array of its own proportions."""
    from PIL import Image, ImageDraw

    outlines = outlines_of(name)
    image, scale = Image.new("1", (_PIXELS + 2,) * 2), _PIXELS / 2 / np.abs(outlines[0]).max()
    for number, ring in enumerate(outlines):
        points = ring * scale + (_PIXELS / 2 + 0.5) * (1 + 1j)
        ImageDraw.Draw(image).polygon(as_rows(points).ravel().tolist(), fill=number == 0)
    pixels = np.asarray(image)
    return pixels[occupied(pixels)]


def is_exact(name: str, lattice: str) -> bool:
    """Whether the shape can follow this lattice's own lines."""
    return name in ("hexagon", "triangle", "diamond") and LATTICES[lattice].tile_shape in (HEXAGON, TRIANGLE)


def exact(name: str, lattice: str, side: int, other_side: int = 0) -> Bools:
    """A hexagon, a triangle, a diamond or a parallelogram with so many cells along its sides."""
    kind = LATTICES[lattice]
    plane = kind.make(kind, 2 * side + 2, 5 * (side + other_side) + 6)
    # A region of hexagons is measured between centres, and one of triangles between corners.
    by_centres, top = plane.sides == kind.turns, (np.array([0]), np.array([2 * side]))
    start = plane.centres_of(*top)[0] if by_centres else plane.corners_of(*top)[0, 0]
    right, left = 0.5 + 0.5j * ROOT3, -0.5 + 0.5j * ROOT3
    steps = {
        "hexagon": [1, right, left, -1, -right, -left],
        "triangle": [right, -1, -left],
        "diamond": [right, left, -right, -left],
        "parallelogram": [1, left, -1, -left],
    }[name]
    inside = np.ones((plane.rows, plane.columns), dtype=bool)
    for step in steps:
        inside &= ((plane.centres - start) / step).imag > -1e-6
        start += step * ((other_side if other_side and step in (1, -1) else side) - by_centres)
    rows, columns = occupied(inside)
    # Triangles take turns to point up, so only an even number of columns can be dropped.
    return inside[rows, columns.start - (0 if by_centres else columns.start % 2) : columns.stop]


def largest_exact(name: str, lattice: str, columns: float, rows: float, cells: float) -> Bools:
    """The largest exact shape within all three limits, or else the smallest that there is."""
    low, high = 1, 1 + int(min(columns, rows, 2 * math.sqrt(cells), 1000))
    while high - low > 1:
        found = exact(name, lattice, side := (low + high) // 2)
        fits = found.shape[1] <= columns and len(found) <= rows and found.sum() <= cells
        low, high = (side, high) if fits else (low, side)
    return exact(name, lattice, low)


def board_of(cells: int, lattice: str) -> Bools | None:
    """The most compact board of exactly so many hexagons or triangles, if there is one."""
    for name in ("hexagon", "diamond"):
        if (board := largest_exact(name, lattice, math.inf, math.inf, cells)).sum() == cells:
            return board
    pairs, odd = divmod(cells, int(exact("parallelogram", lattice, 1, 1).sum()))
    side = max(n for n in range(1, math.isqrt(max(pairs, 1)) + 1) if pairs % n == 0)
    return None if odd else exact("parallelogram", lattice, side, pairs // side)
