"""Where a ball can go among some walls, worked out from their outlines alone, and how to read a laser's files."""

import io
from functools import reduce

import ezdxf
import shapely
from ezdxf.path import make_path


def reach_from(point, walls, diameter):
    """Every place that the middle of a ball can roll to from here. It is empty if the ball does not fit."""
    table = walls.envelope.buffer(3 * diameter)
    places = shapely.get_parts(table.difference(walls.buffer(diameter / 2)))
    return next((place for place in places if place.contains(point)), shapely.Polygon())


def require_a_true_maze(walls, start, goal, ball, wall_width):
    """The ball gets from the start to the goal, has no second way, and cannot leave. Gives all that it can reach."""
    reach = reach_from(start, walls, ball + 0.9)
    assert reach.contains(goal)
    reach = reach_from(start, walls, ball)
    assert shapely.Polygon(walls.exterior).contains(reach)
    assert not reach.interiors
    # Were any wall too thin, this would part it from the rim, or take a visible bite out of it.
    stout = walls.buffer(-0.42 * wall_width)
    assert stout.geom_type == "Polygon"
    assert stout.buffer(wall_width).covers(walls)
    return reach


def lines_of(dxf, layer):
    """The closed lines on one layer of a DXF file."""
    entities = ezdxf.read(io.StringIO(dxf.decode())).modelspace().query(f'LWPOLYLINE[layer=="{layer}"]')
    assert all(line.closed for line in entities)
    return [shapely.LinearRing([point.vec2 for point in make_path(line).flattening(0.003)]) for line in entities]


def pieces_cut(dxf, kerf):
    """What is left of the parts on a sheet, once the beam has passed and the waste has fallen out."""
    between_cuts = reduce(shapely.symmetric_difference, shapely.make_valid(shapely.polygons(lines_of(dxf, "CUT"))))
    return list(shapely.get_parts(between_cuts.buffer(-kerf / 2, join_style="mitre")))


def at_origin(area):
    """The area with the lower left of its box at (0, 0)."""
    corner = area.bounds[:2]
    return shapely.transform(area, lambda points: points - corner)
