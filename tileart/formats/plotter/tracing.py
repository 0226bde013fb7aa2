"""What each pen draws within one window of the page."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tileart.formats.base import Plotter
from tileart.formats.plotter.bands import Areas, areas_within, faces_of
from tileart.formats.plotter.centres import centre_lines
from tileart.formats.plotter.hatching import hatched
from tileart.formats.plotter.lines import NO_LINES, Lines, Numbers, clipped, noded, segments_of
from tileart.formats.plotter.pens import BARE
from tileart.formats.plotter.repeats import once
from tileart.formats.plotter.route import Joined, joined_within
from tileart.formats.plotter.scene import Scene
from tileart.geometry.boxes import Box

_BESIDE = 0.005


class Traced(NamedTuple):
    lines: Joined
    rules: Lines = NO_LINES
    """Hatching for all of the areas. Which of them are filled along their length is known only once they are whole."""
    areas: Areas = Areas()


def traced(scene: Scene, window: Box, plotter: Plotter) -> Iterator[tuple[int, Traced]]:
    """Each pen that may draw here, and its work. The scene reaches a little past the window."""
    borders = noded(scene.borders)
    outlined, centres = _outlining_pens(scene, borders), centre_lines(scene, plotter.pen)
    filled = {ink for ink in scene.filled if ink > BARE and plotter.hatch}
    segments, faces = segments_of(borders)[:2], faces_of(scene, borders) if filled else None
    for pen in sorted({*np.unique(outlined[outlined > BARE]).tolist(), *centres, *filled}):
        lines = once(np.concatenate([borders[outlined == pen], centres.get(pen, NO_LINES)]))
        joined = joined_within(window, clipped(lines, window), plotter)
        if faces and pen in filled:
            rules = clipped(hatched(scene, segments, pen, plotter), window)
            yield pen, Traced(joined, rules, areas_within(window, faces[0][faces[1] == pen]))
        else:
            yield pen, Traced(joined)


def _outlining_pens(scene: Scene, borders: Lines) -> Numbers:
    """Each border is drawn once, by the stronger of the pens beside it, and not at all if both sides are alike."""
    starts, ends, owners = segments_of(borders)
    lengths = np.abs(ends - starts)
    longest = np.lexsort((lengths, owners))[np.cumsum(np.bincount(owners)) - 1]
    middles, aside = (starts + ends)[longest] / 2, (ends - starts)[longest] / lengths[longest] * 1j * _BESIDE
    left, right = scene.ink_at(middles + aside), scene.ink_at(middles - aside)
    return np.where((left != right) & (np.minimum(left, right) >= BARE), np.maximum(left, right), BARE)
