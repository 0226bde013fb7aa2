"""Hatching, ruled across the whole page so that it runs on from tile to tile."""

import numpy as np
import shapely

from tileart.formats.base import Plotter
from tileart.formats.plotter.lines import Lines, straight
from tileart.formats.plotter.scene import Scene
from tileart.geometry.arrays import Points

# Each pen has its own slope. None is level, upright or diagonal, as tiles' own lines are, so none retraces an outline.
_DEGREES = (-55, 35, -20, 70, 55, -35, 20, -70)


def hatched(scene: Scene, borders: tuple[Points, Points], pen: int, plotter: Plotter) -> Lines:
    """`borders` are the starts and ends of all segments where the ink may change."""
    # In these units, the rules are the lines on which y is whole.
    unit = plotter.hatch * np.exp(1j * np.radians(_DEGREES[(pen - 1) % len(_DEGREES)]))
    starts, ends = (points / unit for points in borders)
    first = np.ceil(np.minimum(starts.imag, ends.imag)).astype(int)
    counts = np.ceil(np.maximum(starts.imag, ends.imag)).astype(int) - first
    rules = np.repeat(first - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
    starts, steps = np.repeat(starts, counts), np.repeat(ends - starts, counts)
    along = starts.real + steps.real * (rules - starts.imag) / steps.imag
    crossings = (along + 1j * rules)[np.lexsort((along, rules))]
    crossings = crossings[np.append(True, np.abs(np.diff(crossings)) * plotter.hatch > 0.005)]
    inked = (np.diff(crossings.imag) == 0) & (scene.ink_at((crossings[1:] + crossings[:-1]) / 2 * unit) == pen)
    begin, finish = crossings[np.flatnonzero(np.diff(inked, prepend=False, append=False))].reshape(-1, 2).T
    # Rules stop short, so that the pen stays within the outline. One that would be a mere dot is left out.
    short = plotter.pen / 2 / plotter.hatch
    long_enough = (finish - begin).real > 4 * short
    return straight((begin[long_enough] + short) * unit, (finish[long_enough] - short) * unit)


def outside(areas: Lines, rules: Lines) -> Lines:
    """The rules that are in none of these areas."""
    covered = shapely.STRtree(shapely.centroid(rules)).query(areas, predicate="intersects")[1]
    return np.delete(rules, covered)
