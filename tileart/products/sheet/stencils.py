"""The parts of a stencil that would fall out, and the ties that hold them in."""

import shapely
from shapely import Polygon

from tileart.drawing.geometry import Area, polygons

_SPECK = 2.0
"""An island under this many square millimetres is too small to tie, and is cut away with its opening."""


def _sheet(openings: Area, size: float) -> tuple[Area, list[Polygon]]:
    """What the frame holds, and the islands. A piece that hangs by a point is not held."""
    pieces = polygons(shapely.box(-1, -1, size + 1, size + 1).difference(openings.buffer(1e-3, join_style="bevel")))
    return min(pieces, key=lambda piece: piece.bounds[0]), [piece for piece in pieces if piece.bounds[0] > -0.5]


def islands(openings: Area, size: float) -> list[Polygon]:
    """The pieces of the sheet that the openings cut off from its frame."""
    return _sheet(openings, size)[1]


def tied(openings: Area, size: float, width: float) -> Area:
    """The openings less a tie from each island to the nearest part of the sheet that is held."""
    frame, found = _sheet(openings, size)
    specks = [piece.buffer(0.01) for piece in found if piece.area < _SPECK]
    held, ties = frame.simplify(0.02), []
    # Each island waits with the shortest tie that it has been offered.
    waiting = {
        piece: shapely.shortest_line(piece, held) for piece in (p.simplify(0.02) for p in found if p.area >= _SPECK)
    }
    while waiting:
        nearest = min(waiting, key=lambda piece: waiting[piece].length)
        ties.append(waiting.pop(nearest).buffer(max(width, 0.2) / 2))
        for piece, tie in waiting.items():
            waiting[piece] = min(tie, shapely.shortest_line(piece, nearest), key=lambda line: line.length)
    cut = shapely.union_all([openings, *specks]).difference(shapely.union_all(ties))
    # A tie can pinch off a crumb of opening beside it, which no knife would cut.
    return shapely.union_all([piece for piece in polygons(cut) if piece.area > 0.05])
