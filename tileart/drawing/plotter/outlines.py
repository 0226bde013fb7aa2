"""The lines of a drawing apart from its fills: borders between inks, and thin strokes. None is drawn twice.

Pens are numbered from the faintest, so where two pens could draw a line, the higher number does.
"""

import numpy as np
import shapely

from tileart.drawing.polylines import (
    NOTHING,
    Lines,
    Numbers,
    concatenate,
    lines_in,
    node_lines,
    segments_of,
    straight_lines,
)
from tileart.drawing.visible.inking import BARE
from tileart.drawing.visible.scene import Scene

_BESIDE_A_BORDER = 0.005
"""In millimetres: how far to each side of a border its inks are read."""
_BESIDE_A_HAIRLINE = 0.55
"""The same for a hairline of bare paper, in widths of the pen. It is just past the widest such line."""
_HAIR = 0.012
"""In millimetres: more than rounding moves a line, and far less than any pen can show."""
_WIDEST_SLANT = 0.1
"""The sine of the widest angle at which two segments run along each other."""


def outlines_by_pen(scene: Scene, pen_width: float) -> dict[int, Lines]:
    """Share out the scene's borders and centre lines among the pens."""
    borders = scene.borders()
    border_pens = _pens_of_borders(scene, borders)
    centre_lines = _centre_lines_by_pen(scene, pen_width)
    pens = {*np.unique(border_pens[border_pens > BARE]).tolist(), *centre_lines}
    outlines = {}
    for pen in sorted(pens):
        lines = concatenate([borders[border_pens == pen], centre_lines.get(pen, NOTHING)])
        outlines[pen] = _remove_retracing(lines)
    return outlines


def _pens_of_borders(scene: Scene, borders: Lines) -> Numbers:
    """For each border, the stronger of the pens beside it. It is `BARE` if they are alike, or if one is a line."""
    starts, ends, owners = segments_of(borders)
    # The inks are read beside the middle of each border's longest segment.
    by_border_and_length = np.lexsort((np.abs(ends - starts), owners))
    longest = by_border_and_length[np.cumsum(np.bincount(owners)) - 1]
    middles = (starts[longest] + ends[longest]) / 2
    sideways = 1j * np.sign(ends[longest] - starts[longest]) * _BESIDE_A_BORDER
    left = scene.ink_at(middles + sideways)
    right = scene.ink_at(middles - sideways)
    is_drawn = (left != right) & (np.minimum(left, right) >= BARE)
    return np.where(is_drawn, np.maximum(left, right), BARE)


def _centre_lines_by_pen(scene: Scene, pen_width: float) -> dict[int, Lines]:
    """The scene's thin strokes, less those that a stronger pen draws too."""
    lines_by_ink = scene.centre_lines()
    if BARE in lines_by_ink:
        hairlines, pens = _pens_of_hairlines(scene, lines_by_ink.pop(BARE), pen_width)
        for pen in np.unique(pens[pens > BARE]).tolist():
            lines_by_ink[pen] = concatenate([lines_by_ink.get(pen, NOTHING), hairlines[pens == pen]])
    drawn: dict[int, Lines] = {}
    for pen in sorted(lines_by_ink, reverse=True):
        lines = node_lines(lines_by_ink[pen])
        if drawn and len(lines):
            by_stronger_pens = shapely.MultiLineString(concatenate(list(drawn.values())).tolist())
            lines = lines_in(shapely.MultiLineString(lines.tolist()).difference(by_stronger_pens))
        drawn[pen] = lines
    return drawn


def _pens_of_hairlines(scene: Scene, hairlines: Lines, pen_width: float) -> tuple[Lines, Numbers]:
    """The segments of thin strokes of bare paper, and for each the stronger of the pens that it parts."""
    starts, ends, _ = segments_of(node_lines(hairlines))
    middles = (starts + ends) / 2
    sideways = 1j * np.sign(ends - starts) * _BESIDE_A_HAIRLINE * pen_width
    pens = np.maximum(scene.ink_at(middles + sideways), scene.ink_at(middles - sideways))
    return straight_lines(starts, ends), pens


def _remove_retracing(lines: Lines) -> Lines:
    """Take from each line the stretches that run a hair from an earlier one, as a maze's rim does from its walls."""
    later, earlier = _pairs_side_by_side(lines)
    kept = lines.copy()
    for line in np.unique(later).tolist():
        inked = shapely.buffer(kept[earlier[later == line]], _HAIR, cap_style="flat", join_style="bevel")
        kept[line] = shapely.difference(kept[line], shapely.union_all(inked))
    return lines_in(kept)


def _pairs_side_by_side(lines: Lines) -> tuple[Numbers, Numbers]:
    """The indices of the later and of the earlier line, in each pair that shares a stretch."""
    segments = segments_of(lines)
    # Curves are many short segments, which rarely coincide for long.
    is_long = np.abs(segments.ends - segments.starts) > 10 * _HAIR
    starts, ends, owners = (column[is_long] for column in segments)

    lefts, rights = np.sort([starts.real, ends.real], axis=0)
    tops, bottoms = np.sort([starts.imag, ends.imag], axis=0)
    boxes = shapely.box(lefts, tops, rights + _HAIR, bottoms + _HAIR)
    pairs = shapely.STRtree(boxes).query(boxes)
    later, earlier = pairs[:, owners[pairs[0]] > owners[pairs[1]]]

    # Turn each pair until the earlier segment runs from 0 to its length along the x axis.
    steps = ends[earlier] - starts[earlier]
    lengths = np.abs(steps)
    turned_starts = (starts[later] - starts[earlier]) / np.sign(steps)
    turned_ends = (ends[later] - starts[earlier]) / np.sign(steps)
    shared_lengths = np.abs(turned_ends.real.clip(0, lengths) - turned_starts.real.clip(0, lengths))
    slants = np.abs(np.sign(turned_ends - turned_starts).imag)
    runs_along = (shared_lengths > 5 * _HAIR) & (slants < _WIDEST_SLANT)
    later = later[runs_along]
    earlier = earlier[runs_along]

    later_segments = straight_lines(starts[later], ends[later])
    earlier_segments = straight_lines(starts[earlier], ends[earlier])
    is_near = shapely.dwithin(later_segments, earlier_segments, _HAIR)
    later_lines, earlier_lines = np.unique([owners[later[is_near]], owners[earlier[is_near]]], axis=1)
    return later_lines, earlier_lines
