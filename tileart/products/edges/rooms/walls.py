"""A maze's rooms, drawn as walls on a floor. Lengths are in tiles."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from tileart.drawing.areas import as_path, lines_as_path
from tileart.drawing.colours import mix
from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry.rooms import Rooms
from tileart.model.tiling import Tiling
from tileart.products.edges.rooms.scenery import Scenery
from tileart.styles.look import Look

_WALLS_PER_SHAPE = 1000
_FLOOR_FADES = 0.55
"""How far towards the paper an illustration's floor is from its body's colour, so that a pencil shows on it."""
_SEAM_COVER = 0.04


def draw(tiling: Tiling, rooms: Rooms, scenery: Scenery, look: Look) -> Iterator[Shape]:
    """The floors, the walls between the rooms, and then the outline."""
    wall = look.corridor.wall
    assert wall
    area = rooms.pieces.area
    if scenery.colour:
        yield Shape(as_path(scenery.body), Paint(scenery.colour))
        yield Shape(as_path(area), Paint(mix(scenery.colour, look.palette.paper, _FLOOR_FADES)))
    elif shapely.get_num_geometries(scenery.body) > 1:  # a tint tells letters from the causeways between them
        yield Shape(as_path(scenery.body), Paint(look.context.tint))
    if look.is_coloured or look.context.floor:
        yield from _coloured_floors(look.grid(tiling, (0, 0), 1), rooms)

    for first in range(0, len(rooms.walls), _WALLS_PER_SHAPE):
        yield Shape(lines_as_path(rooms.walls[first : first + _WALLS_PER_SHAPE]), wall)
    outer_wall = scenery.outer_wall(wall)
    if scenery.colour:
        round_islands = area.boundary.intersection(scenery.body.buffer(-wall.width / 2))
        yield Shape(lines_as_path(shapely.line_merge(round_islands)), wall)
        area = area.union(scenery.body)
    yield Shape(lines_as_path(rooms.less_gaps(area.boundary)), outer_wall)


def _coloured_floors(grid: TileGrid, rooms: Rooms) -> Iterator[Shape]:
    """Each room in the colour of its tile's floor. A line round it hides the seams."""
    picture_of_piece = np.append(grid.cells, -1)[rooms.owners]
    floors = [
        [shape.paint for shape in picture.shapes() if shape.path == picture.shape.outline][-1]
        for picture in grid.pictures
    ]
    for paint in dict.fromkeys(floors):
        pictures = [number for number, floor in enumerate(floors) if floor == paint]
        outlines = as_path(shapely.GeometryCollection([*rooms.pieces.polygons[np.isin(picture_of_piece, pictures)]]))
        yield Shape(outlines, paint)
        yield Shape(outlines, replace(paint, width=_SEAM_COVER))
