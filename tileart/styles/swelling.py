"""Lines that swell and thin with a field. Strokes are joined across tiles and then outlined, so no joint shows."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.batches import places, placings
from tileart.drawing.colours import Colour, lightness
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, TileGrid, VariableWidthLines
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.fields import Field
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.geometry.strands import Strands, joined, sampled
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import progress
from tileart.styles.colouring import colours_at
from tileart.styles.palettes import Palette

MAX_SWELLING_POINTS = 2_500_000
"""Each takes over a kilobyte as part of an outline."""
_THINNEST = 0.05
"""A line's width where the field is 0, as a share of its greatest."""
_BAND = 5
"""Each shape holds the lines in so many rows of tiles, so that a PNG's band need draw only a few of them."""


def strands_of(grid: TileGrid, per_tile: float, most_points: float = math.inf) -> tuple[Strands, list[Paint]]:
    """The strokes of a grid's pictures, measured in tiles. Each point's tag is a place among the paints."""
    paints: dict[Paint, int] = {}
    pieces, total = [], 0
    for picture, cells in places(grid):
        origins, turns = (column[:, None] for column in placings(grid, cells))
        for shape in (shape for layer in picture.layers for shape in layer):
            for points, headings in (sampled(part, per_tile) for part in paths.subpaths(shape.path)):
                if (total := total + len(origins) * len(points)) > most_points:
                    raise ConfigError(
                        f"the swelling lines would have more points than the limit of {most_points:,}",
                        "Use fewer cells, or fewer lines in each.",
                        setting=("style", "vary", "width"),
                    )
                pieces.append((origins + points * turns, headings * turns, paints.setdefault(shape.paint, len(paints))))
    return joined(pieces), [*paints]


def outline_swelling_lines(
    grid: TileGrid, tiling: Tiling, width: Field, colour: Field | None, palette: Palette
) -> list[Item]:
    """The grid's strokes, each at most as wide as its paint."""
    progress("swelling the lines")
    per_tile = min(max(260 / max(tiling.frame.width, tiling.frame.height), 2.5), 9)
    strands, paints = strands_of(grid, per_tile, MAX_SWELLING_POINTS)
    if not paints:
        return []
    values = width.at(strands.points, tiling.frame, tiling.seed, max(1.3 / per_tile, 0.4))
    # With light ink on dark paper, it is the light parts of a photograph that need the most.
    if width.is_photograph and lightness(palette.ink) > lightness(palette.paper):
        values = 1 - values
    halves = np.array([paint.width for paint in paints])[strands.tags] / 2 * (_THINNEST + (1 - _THINNEST) * values)
    if colour:
        colours, tints = colours_at(colour, strands.points, tiling, palette, 96, 0.6)
    else:
        colours = tuple(dict.fromkeys(paint.colour for paint in paints))
        tints = np.array([colours.index(paint.colour) for paint in paints])[strands.tags]
    is_round = np.array([paint.cap == "round" for paint in paints])[strands.tags]
    if tiling.weave:
        is_round &= ~_on_bridges(strands.points, tiling)  # a round end would reach across the gap beside the upper path
    on_page = strands._replace(points=complex(*grid.at) + strands.points * grid.size)
    bands = (strands.points.imag // _BAND).astype(np.int64)
    return [*_outlined(on_page, halves * grid.size, (bands - bands.min()) * len(colours) + tints, colours, is_round)]


def _on_bridges(points: Points, tiling: Tiling) -> Bools:
    """Which of the points lie in a bridge's cell or on its edge."""
    is_bridge = np.append(tiling.bridges, False)
    nudged = (points + nudge for nudge in (0.01, -0.01, 0.01j, -0.01j))
    return np.asarray(np.any([is_bridge[tiling.geometry.numbers_at(near)] for near in nudged], axis=0))


def _outlined(
    strands: Strands, halves: NDArray[Any], groups: Ints, colours: Sequence[Colour], is_round: Bools
) -> Iterator[VariableWidthLines]:
    """A shape for each group of points. Its stretches run on a little under the next group's, to hide the seam."""
    points, headings, lines, _ = strands
    starts, ends = np.append(True, np.diff(lines) != 0), np.append(np.diff(lines) != 0, True)
    before, after = np.arange(len(points)) - ~starts, np.arange(len(points)) + ~ends
    # On the inside of a bend, a side that went past the bend's centre would turn back on itself.
    bend = np.angle(headings[after] / headings[before]) / np.maximum(np.abs(points[after] - points[before]), 1e-9)
    left, right = (
        points + way * 1j * headings * np.minimum(halves, 0.98 / np.maximum(way * bend, 1e-9)) for way in (-1, 1)
    )

    def curves(side: Points, backwards: bool) -> list[paths.Segment]:
        """From each point to the next or, backwards, from the next to it."""
        handles = (side[after] - side[before]) / (3 * np.maximum(after - before, 1))
        rows = np.stack([side, side + handles, (side - handles)[after], side[after]], axis=1)[
            :, :: -1 if backwards else 1
        ]
        own = [*zip(rows[:, 1:].real.ravel().tolist(), rows[:, 1:].imag.ravel().tolist(), strict=True)]
        return [("C", three) for three in zip(own[::3], own[1::3], own[2::3], strict=True)]

    there, back = curves(left, False), curves(right, True)
    firsts = np.flatnonzero(starts | np.append(True, np.diff(groups) != 0))
    lasts = after[np.append(firsts[1:], len(points)) - 1]
    order = np.argsort(groups[firsts], kind="stable")
    for runs in np.split(order, np.flatnonzero(np.diff(groups[firsts][order])) + 1):
        outline: list[paths.Segment] = []
        for first, last in zip(firsts[runs].tolist(), lasts[runs].tolist(), strict=True):
            reach = int(after[last])
            if first < reach:
                outline += [
                    ("M", (xy(left[first]),)),
                    *there[first:reach],
                    ("L", (xy(right[reach]),)),
                    *back[first:reach][::-1],
                    paths.CLOSE,
                ]
            for tip in (
                tip for tip, is_tip in ((first, starts[first]), (last, ends[last])) if is_tip and is_round[tip]
            ):
                outline += _disc(complex(points[tip]), float(halves[tip]))
        counts = lasts[runs] - firsts[runs] + 1
        own = np.repeat(firsts[runs] - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        paint = Paint(colours[groups[firsts[runs[0]]] % len(colours)])
        yield VariableWidthLines(
            tuple(outline),
            paint,
            points[own],
            -1j * headings[own] * halves[own],
            np.repeat(np.arange(len(runs)), counts),
        )


def _disc(centre: complex, radius: float) -> Path:
    """`paths.circle`, without its trigonometry, since a maze has a great many."""
    x, y, r, k = centre.real, centre.imag, radius, 0.5523 * radius
    return (
        ("M", ((x + r, y),)),
        ("C", ((x + r, y + k), (x + k, y + r), (x, y + r))),
        ("C", ((x - k, y + r), (x - r, y + k), (x - r, y))),
        ("C", ((x - r, y - k), (x - k, y - r), (x, y - r))),
        ("C", ((x + k, y - r), (x + r, y - k), (x + r, y))),
        paths.CLOSE,
    )
