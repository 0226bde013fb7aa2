"""The *islands* of a stencil, which its openings cut off from its frame, and the ties that hold them in."""

from collections.abc import Mapping, Sequence

import shapely
from shapely import Polygon

from tileart.drawing.areas import Area, area_of_box, as_path, polygons
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.processes.ceramic.options import CeramicOptions
from tileart.runtime.feedback import warn, warn_unused

_NARROWEST_TIE = 0.2
_LENGTHS_FOR_MORE_TIES = (7.0, 21.0)
"""An island gets one more tie for each of these lengths that it exceeds."""
_SPECK = 2.0
"""An island under this many square millimetres is too small to tie, and is cut away with its opening."""
_CRUMB = 0.05
"""An opening under this many square millimetres, which no knife would cut."""
_MOST_NAMED = 12


def openings_of(patterns: Mapping[str, tuple[Area, Box]], options: CeramicOptions) -> dict[str, Path]:
    """The openings of a stencil for each pattern, with ties. A warning names those that still have islands.

    Each pattern comes with the box round its tile.
    """
    openings = {}
    has_islands = False
    loose = []
    for name, (area, face) in patterns.items():
        _, islands = _split_sheet(area, face)
        has_islands = has_islands or bool(islands)
        if islands and options.ties:
            area = _with_ties(area, face, max(options.ties, _NARROWEST_TIE))
            _, islands = _split_sheet(area, face)
        if islands:
            loose.append(f"{name} ({len(islands)})")
        openings[name] = as_path(area)

    if not has_islands and "ties" in options.model_fields_set:
        warn_unused(("product", "ties"), "these stencils have no islands")
    if loose:
        named = loose if len(loose) <= _MOST_NAMED else [*loose[:_MOST_NAMED], "…"]
        warn(f"islands would fall out of the stencils of tiles {', '.join(named)}; use adhesive film, or wider `ties`")
    return openings


def _split_sheet(openings: Area, face: Box) -> tuple[Area, list[Polygon]]:
    """What the frame holds, and the islands. A piece that hangs by a point is not held."""
    sheet = area_of_box(face.inset(-1))
    pieces = polygons(sheet.difference(openings.buffer(1e-3, join_style="bevel")))
    held = min(pieces, key=lambda piece: piece.bounds[0])
    islands = [piece for piece in pieces if piece.bounds[0] > face.left - 0.5]
    return held, islands


def _with_ties(openings: Area, face: Box, width: float) -> Area:
    """The openings less a tie from each island to the nearest part of the sheet that is held."""
    held, islands = _split_sheet(openings, face)
    held = held.simplify(0.02)
    specks = [island.buffer(0.01) for island in islands if island.area < _SPECK]
    islands = [island for island in islands if island.area >= _SPECK]
    ties = _first_ties(islands, held, width)
    ties += _further_ties(islands, held, ties, width)
    cut = shapely.union_all([openings, *specks]).difference(shapely.union_all(ties))
    # A tie can pinch off a crumb of opening beside it.
    return shapely.union_all([piece for piece in polygons(cut) if piece.area > _CRUMB])


def _first_ties(islands: Sequence[Polygon], held: Area, width: float) -> list[Polygon]:
    """The shortest ties that join every island to the frame, directly or through others, by Prim's algorithm."""
    simplified = [island.simplify(0.02) for island in islands]
    # Each island waits with the shortest tie that it has been offered.
    waiting = {island: shapely.shortest_line(island, held) for island in simplified}
    ties = []
    while waiting:
        nearest = min(waiting, key=lambda island: waiting[island].length)
        ties.append(waiting.pop(nearest).buffer(width / 2))
        for island, tie in waiting.items():
            waiting[island] = min(tie, shapely.shortest_line(island, nearest), key=lambda line: line.length)
    return ties


def _further_ties(islands: Sequence[Polygon], held: Area, first_ties: Sequence[Polygon], width: float) -> list[Polygon]:
    """A large island would swing about a single tie, so it gets others, each far from those that it has."""
    added: list[Polygon] = []
    for island in islands:
        anchors = shapely.union_all([held, *(other for other in islands if other.area > island.area)])
        length = 2 * float(shapely.minimum_bounding_radius(island))
        for _ in range(sum(length > least for least in _LENGTHS_FOR_MORE_TIES)):
            its_ties = shapely.union_all([tie for tie in (*first_ties, *added) if tie.intersects(island)])
            far_shore = island.exterior.difference(its_ties.buffer(0.55 * length - width))
            if not far_shore.is_empty:
                added.append(shapely.shortest_line(far_shore, anchors).buffer(width / 2))
    return added
