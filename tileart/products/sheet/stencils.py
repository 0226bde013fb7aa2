"""The parts of a stencil that would fall out, and the ties that hold them in."""

from collections.abc import Mapping

import shapely
from shapely import Polygon

from tileart.drawing.areas import Area, area_of_box, polygons
from tileart.geometry.boxes import Box

_LARGE = 7.0
"""The length, in millimetres, from which an island gets a second tie."""
_SPECK = 2.0
"""An island under this many square millimetres is too small to tie, and is cut away with its opening."""


def _sheet(openings: Area, face: Box) -> tuple[Area, list[Polygon]]:
    """What the frame holds, and the islands. A piece that hangs by a point is not held."""
    pieces = polygons(area_of_box(face.inset(-1)).difference(openings.buffer(1e-3, join_style="bevel")))
    return min(pieces, key=lambda piece: piece.bounds[0]), [
        piece for piece in pieces if piece.bounds[0] > face.left - 0.5
    ]


def count_islands(stencils: Mapping[str, Area], face: Box) -> dict[str, int]:
    """For each stencil that has any, how many pieces of the sheet its openings cut off from the frame."""
    counts = {name: len(_sheet(openings, face)[1]) for name, openings in stencils.items()}
    return {name: count for name, count in counts.items() if count}


def tied(openings: Area, face: Box, width: float) -> Area:
    """The openings less a tie from each island to the nearest part of the sheet that is held."""
    frame, found = _sheet(openings, face)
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
    ties += _further_ties([piece for piece in found if piece.area >= _SPECK], held, ties, max(width, 0.2))
    cut = shapely.union_all([openings, *specks]).difference(shapely.union_all(ties))
    # A tie can pinch off a crumb of opening beside it, which no knife would cut.
    return shapely.union_all([piece for piece in polygons(cut) if piece.area > 0.05])


def _further_ties(pieces: list[Polygon], frame: Area, first: list[Polygon], width: float) -> list[Polygon]:
    """A large island would swing about a single tie, so it gets others, each as far from those it has as may be."""
    ties = [*first]
    for piece in pieces:
        others = shapely.union_all(
            [frame, *(other for other in pieces if other is not piece and other.area > piece.area)]
        )
        reach = 2 * float(shapely.minimum_bounding_radius(piece))
        for _ in range((reach > _LARGE) + (reach > 3 * _LARGE)):
            own = shapely.union_all([tie for tie in ties if tie.intersects(piece)])
            if not (far := piece.exterior.difference(own.buffer(0.55 * reach - width))).is_empty:
                ties.append(shapely.shortest_line(far, others).buffer(width / 2))
    return ties[len(first) :]
