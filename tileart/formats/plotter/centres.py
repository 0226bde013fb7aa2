"""Thin strokes, each as the one line along its middle."""

import numpy as np
import shapely

from tileart.drawing.areas import area_of_box
from tileart.formats.plotter.lines import Lines, lines_in, noded, segments_of, straight
from tileart.formats.plotter.pens import BARE
from tileart.formats.plotter.scene import Scene


def centre_lines(scene: Scene, pen_width: float) -> dict[int, Lines]:
    """What shows of them, by pen. Where two pens would draw one line, the stronger does."""
    found = [(depth, pen, lines) for depth, part in enumerate(scene.parts) for pen, lines in part.centres]
    if not found:
        return {}
    depths, pens = (np.repeat([entry[n] for entry in found], [len(entry[2]) for entry in found]) for n in (0, 1))
    lines = np.concatenate([entry[2] for entry in found])
    tree = shapely.STRtree(lines.copy())
    for depth, part in enumerate(scene.parts):
        if part.hides and (depths < depth).any():
            under = tree.query(part.area, predicate="intersects")
            under = under[depths[under] < depth]
            lines[under] = shapely.difference(lines[under], part.area)
    page = area_of_box(scene.media)
    shapely.prepare(page)
    over = ~shapely.covers(page, lines)
    lines[over] = shapely.intersection(lines[over], page)
    # A hairline of bare paper is drawn by the stronger of the pens that it parts.
    starts, ends, _ = segments_of(noded(lines_in(lines[pens == BARE])))
    middles, aside = (starts + ends) / 2, 0.55j * pen_width * np.exp(1j * np.angle(ends - starts))
    beside = np.maximum(scene.ink_at(middles + aside), scene.ink_at(middles - aside))
    lines, pens = np.concatenate([lines[pens != BARE], straight(starts, ends)]), np.append(pens[pens != BARE], beside)
    shown: dict[int, Lines] = {}
    for pen in np.unique(pens[pens > BARE])[::-1].tolist():
        own = noded(lines_in(lines[pens == pen]))
        if shown and len(own):
            drawn = shapely.MultiLineString(list(np.concatenate(list(shown.values()))))
            own = lines_in(shapely.difference(shapely.MultiLineString(list(own)), drawn))
        shown[pen] = own
    return shown
