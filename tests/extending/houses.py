"""A toy lattice: rows of squares between rows of triangles, which is the Archimedean tiling 3.3.3.4.4."""

from tileart.geometry.lattices.periodic import Laid, periodic_lattice, regular_polygon
from tileart.geometry.shapes import ROOT3

LATTICE = periodic_lattice(
    "houses",
    moulds={"square": regular_polygon(4), "triangle": regular_polygon(3)},
    tiles=[
        Laid("square", 0),
        Laid("triangle", (0.5 + 0.5 / ROOT3) * 1j),
        Laid("triangle", 0.5 + (0.5 + 1 / ROOT3) * 1j, 180),
    ],
    steps=(1, 0.5 + (1 + ROOT3 / 2) * 1j),
    columns=1,
    turns=2,
)
