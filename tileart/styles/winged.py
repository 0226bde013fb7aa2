"""Christopher Carlson's winged Truchet tiles (Bridges 2018), whose curves run on unbroken from size to size.

A band crosses the middle third of each side. The wings are discs at the corners in the ground's tone, and at the middle
of the sides in the band's. A tile of half the size has its tones swapped, and is painted later.
"""

from collections.abc import Sequence

from tileart.drawing.pictures import UNIT_SQUARE, Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.model.tiles import Tile
from tileart.styles.base import DrawContext

WING = 1 / 3
"""The radius of the discs at the corners, and the width of a band."""
_MIDPOINTS = ((0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5))
_CORNERS = ((1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0))


def _bend(corner: int) -> Path:
    """The band from the north side to the east, turned."""
    band = paths.join(paths.arc((1, 0), 2 / 3, 180, 90), paths.arc((1, 0), 1 / 3, 90, 180))
    return paths.clockwise(paths.rotate_in_tile((*band, paths.CLOSE), corner))


def _bar(turns: int) -> Path:
    return paths.rotate_in_tile(paths.rectangle(Box(1 / 3, 0, 1 / 3, 1)), turns)


def _web(corners: Sequence[int], *rest: Point) -> Path:
    """What lies between the discs at these corners, closed by way of any further points."""
    rims = [paths.rotate_in_tile(paths.arc((1, 0), 1 / 3, 180, 90), corner) for corner in corners]
    if rest:
        rims.append(paths.polyline(*rest))
    return paths.clockwise((*paths.join(*rims), paths.CLOSE))


def motif(tile: Tile) -> Path:
    """The band's tone within the tile. A tile of two arcs, or one that is not named for a motif, has arcs."""
    motifs = {
        "bar": _bar(0),
        "dots": (),
        "web": _web(range(4)),
        "cross": _bar(0) + _bar(1),
        "frown": _bend(0),
        "tee": _web((3, 0), (1, 2 / 3), (0, 2 / 3)),
        "1": _bend(1) + _bend(3),
    }
    return motifs.get(tile.id, _bend(0) + _bend(2))


def band_centres(tile: Tile) -> Path:
    """The lines along the middles of the bands of `motif`. Where bands merge, each keeps its own line."""
    bends = [paths.rotate_in_tile(paths.arc((1, 0), 1 / 2, 180, 90), corner) for corner in range(4)]
    down = paths.polyline((0.5, 0), (0.5, 1))
    across = paths.polyline((0, 0.5), (1, 0.5))
    motifs = {
        "bar": down,
        "dots": (),
        "web": bends[0] + bends[1] + bends[2] + bends[3],
        "cross": down + across,
        "frown": bends[0],
        "tee": bends[3] + bends[0] + across,
        "1": bends[1] + bends[3],
    }
    return motifs.get(tile.id, bends[0] + bends[2])


def webs(tile: Tile) -> list[Path]:
    """The outline of the space that the lines of `band_centres` enclose, if they enclose any."""
    corners = {"web": range(4), "tee": (3, 0)}.get(tile.id, ())
    bends = [paths.rotate_in_tile(paths.arc((1, 0), 1 / 2, 180, 90), corner) for corner in corners]
    return [(*paths.join(*bends), paths.CLOSE)] if bends else []


def draw(tile: Tile, context: DrawContext) -> Picture:
    """The picture of one tile, with its wings."""
    ground, band = context.palette.paper, context.palette.ink
    if context.cell.swaps_tones:
        ground, band = band, ground
    corners = paths.rectangle(UNIT_SQUARE) + sum((paths.circle(corner, WING) for corner in _CORNERS), ())
    bands = motif(tile) + sum((paths.circle(middle, WING / 2) for middle in _MIDPOINTS), ())
    # The largest tiles' ground is the paper itself.
    is_bare = not context.cell.span and ground == context.palette.paper
    ground_layer = () if is_bare else (Shape(corners, Paint(ground)),)
    band_layer = (Shape(bands, Paint(band)),)
    return Picture(context.palette.paper, (ground_layer, band_layer), overhang=WING)
