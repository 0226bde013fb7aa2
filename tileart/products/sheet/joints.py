"""Tabs and sockets on a tile's sides. A side has one of each, so that it mates with its like in any turn."""

from collections.abc import Sequence

import numpy as np
import shapely

from tileart.drawing.areas import Area
from tileart.geometry.shapes import CellShape, xy
from tileart.model.tiles import BLANK, Edge, TileSet
from tileart.runtime.errors import ConfigError

_KNOB, _NECK, _CENTRE = 0.062, 0.036, 0.078
"""As shares of a side: a tab's radius, half its neck's width, and how far out its centre is."""
MOST_EDGES = 8


def _scale(shape: CellShape, size: float) -> float:
    """A triangle's sockets must be smaller, to keep clear of each other in its sharp corners."""
    return abs(shape.corners[1] - shape.corners[0]) * size * {3: 0.62, 4: 0.8}.get(shape.sides, 1.1)


def reach(shape: CellShape, size: float) -> float:
    return (_CENTRE + _KNOB) * _scale(shape, size)


def knob(at: complex, way: complex, shape: CellShape, size: float) -> Area:
    """A tab that stands out in this direction from a place on a side. It starts a hair behind the side."""
    step = way * _scale(shape, size)
    neck = [
        at + step * corner
        for corner in (-0.002 - 1j * _NECK, _CENTRE - 1j * _NECK, _CENTRE + 1j * _NECK, -0.002 + 1j * _NECK)
    ]
    rim = at + step * (_CENTRE + _KNOB * np.exp(2j * np.pi * np.arange(96) / 96))
    return shapely.Polygon(map(xy, neck)).union(shapely.Polygon(map(xy, rim.tolist())))


def jointed(shape: CellShape, size: float, places: Sequence[tuple[float, float] | None], radius: float = 0) -> Area:
    """A tile from its picture's origin. Each side has a tab and a socket at these shares of its way, or is straight."""
    body = shapely.Polygon([xy(corner * size) for corner in shape.corners]).buffer(-radius).buffer(radius, quad_segs=24)
    tabs, sockets = [], []
    for side, own in enumerate(places):
        if own:
            (start, end), out = shape.ends(side), shape.outward(side)
            tabs.append(knob((start + (end - start) * own[0]) * size, out, shape, size))
            sockets.append(knob((start + (end - start) * own[1]) * size, -out, shape, size))
    return shapely.union_all([body, *tabs]).difference(shapely.union_all(sockets))


def plain_places(shape: CellShape) -> list[tuple[float, float] | None]:
    """The same on every side, and clear of a path down its middle."""
    share = 0.3 if shape.sides == 3 else 0.17 if shape.sides == 4 else 0.2
    return [(share, 1 - share)] * shape.sides


def places_by_label(tileset: TileSet) -> dict[Edge, tuple[float, float] | None]:
    """Where each edge has its tab, and its socket for the matching edge's tab. A blank edge is straight."""
    found = {way for tile in tileset.tiles for edge in tile.edges for way in (edge, edge[::-1])}
    # An edge and its match come one after the other, so that their tabs are in the same half of the side.
    edges = sorted((edge for edge in found if set(edge) != {BLANK}), key=lambda e: (e == e[::-1], min(e, e[::-1]), e))
    if len(edges) > MOST_EDGES:
        cause = f"{tileset.name} has {len(edges)} different edges, and only {MOST_EDGES} shapes can be told apart"
        raise ConfigError(cause, "Use fewer labels, or remove this.", setting=("product", "jigsaw"))
    low, high = (0.26, 0.42) if tileset.sides == 3 else (0.2, 0.395)
    half = np.linspace(low, high, 4)[[0, 2, 1, 3]].tolist()
    tabs = dict(
        zip(
            edges,
            [*half[:2], *(1 - np.array(half[:2])).tolist(), *half[2:], *(1 - np.array(half[2:])).tolist()],
            strict=False,
        )
    )
    return {edge: (tabs[edge], 1 - tabs[edge[::-1]]) if edge in tabs else None for edge in found}
