"""Judges a maze as it is drawn, from a picture of it, a picture of it with its key, and its layout file.

In a perfect maze of walls or pipes, the judge counts patches of ink and paper: a sealed room or a false opening changes
the count. In any other, it reads each side of each cell.
"""

from collections import Counter

import numpy as np
import shapely
from scipy import ndimage

from tileart.products.poster.art import figure_of

DARK_INKS = ["white", "#202020", "#102878", "#701020"]
"""A palette in which every ink is dark, and the tint of a coloured floor is light."""
_DARK = 100
_SPECK = 6
"""The most pixels in a patch that is only antialiasing."""
_WITH_CORNERS = np.ones((3, 3))


def _count_patches(mask, least, structure=None):
    numbers, _ = ndimage.label(mask, structure)
    return int((np.bincount(numbers.ravel())[1:] > least).sum())


def _outlines(tiling):
    """Each cell's polygon, by its row and column. A tile is 1 wide."""
    return {(row, column): shapely.Polygon(tiling.outline((row, column))) for row, column in np.argwhere(tiling.inside)}


def _count_holes(tiling):
    shape = shapely.union_all(shapely.buffer([*_outlines(tiling).values()], 0.01))
    return sum(len(part.interiors) for part in shapely.get_parts(shape))


def _count_bridges(layout):
    """In a weave, each tile with four paths is a bridge."""
    if not layout.get("weave"):
        return 0
    return sum(_count_paths(layout, tile) == 4 for row in layout["tiles"] for tile in row if tile)


def _count_blanks(layout):
    """A labyrinth may leave some cells out, which are then walled in."""
    return sum(_count_paths(layout, tile) == 0 for row in layout["tiles"] for tile in row if tile)


def key_in(plain, solved):
    """The pixels of the key, less its antialiased rim."""
    return ndimage.binary_erosion(np.abs(solved - plain).max(axis=2) > 16)


def _middle_of(line):
    """The pixels along the middle of a thick line."""
    depth = ndimage.distance_transform_edt(line)
    return line & (depth > depth.max() - 1.5)


def floor_faults(plain, solved, outcome):
    """What is wrong with a maze of walls or pipes."""
    layout, tiling = outcome.layouts[0], outcome.made[0]
    is_dark, key = plain.mean(axis=2) < _DARK, key_in(plain, solved)
    if not key.any():
        return ["the key does not show"]
    middle = _middle_of(key)
    runs_on_ink = is_dark[middle].mean() > 0.5
    floor, bridges = is_dark == runs_on_ink, _count_bridges(layout)
    faults = []
    # A key may be wider than a thin path that it covers, but may not touch a wall.
    strays = middle & ~ndimage.binary_dilation(floor, iterations=2) if runs_on_ink else key & ~floor
    if strays.sum() > _SPECK:
        faults.append(f"{strays.sum()} pixels of the key are off the floor")
    # Thin lines that part at a fork leave an eye of paper between them, which is no way through.
    eye = 0.15 * np.prod(is_dark.shape) / tiling.inside.sum() if runs_on_ink else _SPECK
    inks, papers = _count_patches(is_dark, _SPECK, _WITH_CORNERS), _count_patches(~is_dark, eye)
    doors = sum(side is not None for side in layout["openings"])
    if runs_on_ink:
        # A path is cut once at each bridge, and never encloses any paper.
        found, expected = (inks, papers), (1 + bridges, 1)
    elif bridges:
        # The outlines cut the paper between the corridors into patches too, so only those under the key are counted.
        numbers, _ = ndimage.label(floor)
        pieces, count = ndimage.label(key, _WITH_CORNERS)
        floors = [np.bincount(numbers[pieces == piece]).argmax() for piece in range(1, count + 1)]
        # The first and last pieces may share the paper round the maze.
        found, expected = max(len(set(floors) - {0}), 1) >= count - 1, True
    else:
        # The doors cut the walls apart, and the floor runs out through them.
        found, expected = (
            (inks, papers),
            (max(doors, 1), 1 + _count_holes(tiling) + _count_blanks(layout) + (doors == 0)),
        )
    if found != expected:
        faults.append(f"the patches of ink and paper number {found}, not {expected}")
    return faults


def _shared_sides(outlines):
    """The line along which each pair of cells touches."""
    cells, polygons = [*outlines], [*outlines.values()]
    sides = {}
    for first, second in shapely.STRtree(polygons).query(polygons, "dwithin", 0.01).T.tolist():
        if first < second:
            touching = polygons[first].exterior.intersection(polygons[second].buffer(0.006))
            side = max(shapely.get_parts(shapely.line_merge(touching)), key=lambda line: line.length, default=None)
            if side and side.length > 0.1:
                sides[cells[first], cells[second]] = side
    return sides


def _probes(side):
    """Rows of points: along all of a side, along its middle part, and a little to the left and right of that."""

    def along(corner):
        clear = corner * min(side.length, 1)
        distances = np.linspace(clear, side.length - clear, 60)
        return shapely.get_coordinates(shapely.line_interpolate_point(side, distances))

    middle = along(0.22)
    heading = np.gradient(middle, axis=0)
    across = 0.2 * heading[:, ::-1] * (1, -1) / np.linalg.norm(heading, axis=1, keepdims=True)
    return along(0.05), middle, middle + across, middle - across


def _count_paths(layout, tile):
    """The vine's tiles are a bend, a straight, a tip and a fork. Another's id is the sum of its open sides."""
    return (2, 2, 1, 3)[int(tile)] if layout["tileset"] == "vine4" else int(tile).bit_count()


def _ways_out(layout):
    """How many neighbours each cell is open to."""
    ways = Counter()
    for row, ids in enumerate(layout["tiles"]):
        ways.update({(row, column): _count_paths(layout, tile) for column, tile in enumerate(ids) if tile})
    for end, side in zip(("start", "finish"), layout["openings"], strict=True):
        ways[tuple(layout[end])] -= side is not None
    return +ways


def is_perfect(layout):
    """Whether the maze has no loops. A bridge is two cells in one."""
    ways = _ways_out(layout)
    return ways.total() // 2 == len(ways) + _count_bridges(layout) - 1


def side_faults(plain, solved, outcome):
    """What is wrong with a maze in any style."""
    job, layout, tiling = outcome.job, outcome.layouts[0], outcome.made[0]
    fitted = figure_of(job.options, job, tiling)

    def to_pixels(points):
        """A finished edge moves the cells, so the poster is asked where they have gone."""
        moved = fitted.edge.move(points[..., 0].ravel() + 1j * points[..., 1].ravel()).reshape(points.shape[:-1])
        on_page = complex(*fitted.at) + moved * fitted.size
        return np.stack([on_page.real, on_page.imag], axis=-1) * plain.shape[1] / job.paper.media.width

    outlines, ways = _outlines(tiling), _ways_out(layout)
    sides = _shared_sides(outlines)
    pairs, points = [*sides], np.stack([_probes(side) for side in sides.values()], axis=1)
    darkness = 255 - plain.min(axis=2).astype(float)
    x, y = np.moveaxis(to_pixels(points) - 0.5, -1, 0)
    whole, middle, *beside = ndimage.map_coordinates(darkness, [y, x], order=1)
    # An open side is crossed by a path or its outline, or has stitches to both sides, or is a gap in a wall.
    for openness in (middle.max(axis=1), whole.max(axis=1), np.minimum(*beside).max(axis=1), -middle.min(axis=1)):
        ranked = np.argsort(-openness)
        opened, closed = np.split(ranked, [ways.total() // 2])
        is_distinct = not len(closed) or openness[opened].min() > openness[closed].max()
        if is_distinct and Counter(cell for side in opened for cell in pairs[side]) == ways:
            return _route_faults(key_in(plain, solved), layout, outlines, to_pixels)
    return ["its open sides cannot be told from its closed ones"]


def _route_faults(key, layout, outlines, to_pixels):
    route = shapely.union_all([outlines[row, column] for row, column in layout["solution"]])
    all_cells = shapely.union_all(shapely.buffer([*outlines.values()], 0.01))
    elsewhere = all_cells.difference(route.buffer(0.03))
    # The key runs on out of the doors, along their lead-outs.
    doors = [outlines[tuple(layout[end])].buffer(1) for end in ("start", "finish")]
    allowed = shapely.union_all([route.buffer(0.03), *doors]).difference(elsewhere).segmentize(0.05)
    y, x = np.nonzero(key)
    on_route = shapely.contains_xy(shapely.transform(allowed, to_pixels).buffer(0), x + 0.5, y + 0.5)
    if not key.any():
        return ["the key does not show"]
    return [] if on_route.all() else [f"{(~on_route).sum()} pixels of the key are off the route"]
