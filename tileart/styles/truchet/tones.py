"""Truchet tiles in two tones. A tile's edges give the tone of each corner, and arcs run between the tones."""

from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.model.tiles import Tile, TileSet
from tileart.styles.courses import course

DARK = "1"
_LIGHT = "0"


def has_two_tones(tileset: TileSet) -> bool:
    """Whether each of its edges names a tone for the corners at its two ends."""
    has_pairs = all(len(edge) == 2 for tile in tileset.tiles for edge in tile.edges)
    return has_pairs and tileset.has_corners and set(tileset.labels) <= {_LIGHT, DARK}


def _dark_runs(tile: Tile) -> list[tuple[int, int]]:
    """For each run of dark corners, the side on which it begins and the side on which it ends, going clockwise."""
    count = len(tile.edges)
    begins = [side for side in range(count) if tile.edges[side] == (_LIGHT, DARK)]
    ends = [side for side in range(count) if tile.edges[side] == (DARK, _LIGHT)]
    if ends and ends[0] < begins[0]:
        ends.append(ends.pop(0))
    return list(zip(begins, ends, strict=True))


def _dark_patches(tile: Tile) -> list[list[tuple[int, int]]]:
    """The runs of dark corners in each separate patch of the dark tone.

    With several runs, the edges cannot say which tone goes through the middle. The tile's id does.
    """
    runs = _dark_runs(tile)
    return [runs] if runs and tile.id == DARK else [[run] for run in runs]


def _arcs_round(patch: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The two sides of each arc that leads from the end of one of a patch's runs to the beginning of the next."""
    next_runs = [*patch[1:], patch[0]]
    return [(end, next_begin) for (_, end), (next_begin, _) in zip(patch, next_runs, strict=True)]


def arc_sides(tile: Tile) -> list[tuple[int, int]]:
    """The two sides that each of a tile's arcs joins."""
    return [sides for patch in _dark_patches(tile) for sides in _arcs_round(patch)]


def dark_region(tile: Tile, bend: float) -> Path:
    """The outline of the dark part of a tile. For `bend`, see `courses.course`."""
    shape = tile.shape
    if all(edge == (DARK, DARK) for edge in tile.edges):
        return shape.outline
    region: Path = ()
    for patch in _dark_patches(tile):
        pieces = []
        for (begin, end), arc in zip(patch, _arcs_round(patch), strict=True):
            corner_count = (end - begin) % shape.sides
            corners = [shape.corners[(begin + 1 + step) % shape.sides] for step in range(corner_count)]
            pieces.append(paths.polyline(*map(xy, corners)))
            pieces.append(course(shape, *arc, run_on=False, bend=bend))
        region += (*paths.join(*pieces), paths.CLOSE)
    return region
