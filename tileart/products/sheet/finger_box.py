"""A finger-jointed box with a lift-off lid, as flat panels at their finished size."""

from itertools import pairwise

import numpy as np
import shapely

from tileart.drawing.areas import Area

_PLAY = 0.4
"""All round the plate that is glued under the lid to hold it in place."""


def _gaps(length: float, stock: float, at_far_end: bool, keeps_first: bool) -> list[tuple[float, float]]:
    """What one of two panels gives up along their joint, which stops a thickness short of each corner.

    They take turns, in an odd number of fingers. The panel that keeps the first also keeps the corners.
    """
    end = length - stock * at_far_end
    count = 2 * max(round((end - stock) / max(4 * stock, 10) / 2 - 0.5), 1) + 1
    stops = np.linspace(stock, end, count + 1).tolist()
    return list(pairwise(stops))[keeps_first::2]


def box_panels(inner: tuple[float, float, float], stock: float) -> list[tuple[str, Area]]:
    """Each wall has its foot at the top of its drawing."""
    wide, long, tall = inner[0] + 2 * stock, inner[1] + 2 * stock, inner[2] + stock

    def wall(width: float, is_front: bool) -> Area:
        cuts = [shapely.box(first, 0, last, stock) for first, last in _gaps(width, stock, True, True)]
        upright = [*_gaps(tall, stock, False, is_front), *([] if is_front else [(0, stock)])]
        cuts += [shapely.box(x, first, x + stock, last) for first, last in upright for x in (0, width - stock)]
        return shapely.box(0, 0, width, tall).difference(shapely.union_all(cuts)).simplify(1e-6)

    cuts = [shapely.box(x, y, x + stock, y + stock) for x in (0, wide - stock) for y in (0, long - stock)]
    cuts += [
        shapely.box(first, y, last, y + stock)
        for first, last in _gaps(wide, stock, True, False)
        for y in (0, long - stock)
    ]
    cuts += [
        shapely.box(x, first, x + stock, last)
        for first, last in _gaps(long, stock, True, False)
        for x in (0, wide - stock)
    ]
    floor = shapely.box(0, 0, wide, long).difference(shapely.union_all(cuts)).simplify(1e-6)
    plate = shapely.box(0, 0, inner[0] - 2 * _PLAY, inner[1] - 2 * _PLAY)
    fronts, sides = [("front", wall(wide, True))] * 2, [("side", wall(long, False))] * 2
    return [("lid", shapely.box(0, 0, wide, long)), ("floor", floor), ("under lid", plate), *fronts, *sides]
