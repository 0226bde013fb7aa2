"""Lines that lie a hair apart, as where a maze's rim is drawn over its outer walls. A pen would draw those twice."""

import numpy as np
import shapely

from tileart.formats.plotter.lines import Lines, Numbers, lines_in, segments_of, straight

_HAIR = 0.012
"""In millimetres: more than rounding moves a line, and far less than any pen can show."""
_SLANT = 0.1
"""The sine of the widest angle at which two segments run along each other."""


def once(lines: Lines) -> Lines:
    """The lines, each less the stretches that run along an earlier one."""
    later, earlier = _side_by_side(lines)
    kept = lines.copy()
    for line in np.unique(later).tolist():
        inked = shapely.buffer(kept[earlier[later == line]], _HAIR, cap_style="flat", join_style="bevel")
        kept[line] = shapely.difference(kept[line], shapely.union_all(inked))
    return lines_in(kept)


def _side_by_side(lines: Lines) -> tuple[Numbers, Numbers]:
    """The places of the later and of the earlier line, in each pair that shares a stretch."""
    starts, ends, owners = segments_of(lines)
    # Curves are many short segments, which rarely coincide for long.
    long = np.abs(ends - starts) > 10 * _HAIR
    starts, ends, owners = starts[long], ends[long], owners[long]
    lows, highs = ([pick(part(starts), part(ends)) for part in (np.real, np.imag)] for pick in (np.minimum, np.maximum))
    boxes = shapely.box(lows[0], lows[1], highs[0] + _HAIR, highs[1] + _HAIR)
    one, other = shapely.STRtree(boxes).query(boxes)
    one, other = one[owners[one] > owners[other]], other[owners[one] > owners[other]]
    # Seen so, the other segment runs from 0 to `length` along the x axis.
    length, heading = np.abs(ends - starts)[other], np.sign(ends - starts)[other]
    first, last = ((points[one] - starts[other]) / heading for points in (starts, ends))
    shared = np.abs(last.real.clip(0, length) - first.real.clip(0, length))
    along = (shared > 5 * _HAIR) & (np.abs(np.sign(last - first).imag) < _SLANT)
    one, other = one[along], other[along]
    near = shapely.dwithin(straight(starts[one], ends[one]), straight(starts[other], ends[other]), _HAIR)
    later, earlier = np.unique(np.stack([owners[one[near]], owners[other[near]]]), axis=1)
    return later, earlier
