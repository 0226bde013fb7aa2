"""Drawing a fitted layout, with what goes over a maze: its route, its signs, and the marks at its ends."""

from collections.abc import Iterator
from functools import partial

from tileart.drawing.colours import mix
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.model.tiling import Maze, Tiling
from tileart.products.figure import signs
from tileart.products.figure.colours import colour_on_floor, has_coloured_floor
from tileart.products.figure.end_marks import draw_end
from tileart.products.figure.fitted import FittedLayout
from tileart.styles.look import Look

_BOLDEST_ROUTE = 2.6
"""In millimetres."""
_THINNEST_ROUTE, _ROUTE_AMONG_SIGNS, _WIDEST_PLAIN_ROUTE = 0.05, 0.17, 0.3
"""In tiles."""
_REVEALING_ROUTE, _BOLD_ROUTE, _PLAIN_ROUTE = 0.8, 0.55, 0.5
"""A route's width, as a share of the corridor's."""
_SHADING = 0.55
"""How far towards the paper the shaded cells of a hidden picture are from the route's colour."""
_OPENING_PATCH_REACH = 0.04


def draw(
    fitted: FittedLayout,
    look: Look,
    solution: bool = False,
    bold: bool = False,
    marks: bool = True,
    sign_type: signs.SignType | None = None,
) -> list[Item]:
    """The layout and, for a maze, the `marks` at its ends. With `solution`, its route as well, which may be `bold`."""
    tiling = fitted.layout
    if not isinstance(tiling, Tiling):
        return look.draw(tiling, fitted.at, fitted.size)
    look = look.suited_to(tiling)
    draw_flat = partial(fitted.edge.draw, at=fitted.at, size=fitted.size)
    bend = fitted.edge.move if fitted.edge.follows_outline else None
    items = look.draw_with(draw_flat, tiling, fitted.at, fitted.size, bend)
    maze = tiling.maze
    if not maze:
        return items
    under, over = ([shape.place(fitted.at, fitted.size) for shape in layer] for layer in fitted.edge.adornments(look))
    items = [*under, *items, *over]
    ends_with_its_tiles = not (fitted.edge.has_lead_outs or fitted.edge.follows_outline)
    if look.corridor.is_hollow and ends_with_its_tiles and not has_coloured_floor(look):
        items += _clear_openings(fitted, maze, look)
    if maze.shaded:
        items += _shade_marks(fitted, maze, look, solution)
    items += signs.draw_links(fitted, tiling, maze, look)
    if solution:
        items += _draw_route(fitted, tiling, maze, look, bold)
    if maze.signs:
        route_colour = colour_on_floor(look) if solution else None
        items += signs.draw_signs(fitted, maze, look, sign_type or signs.usual_sign_type(), route_colour)
    if marks:
        items += draw_end(fitted, maze.start, look, is_finish=False)
        items += draw_end(fitted, maze.finish, look, is_finish=True)
    return items


def _draw_route(fitted: FittedLayout, tiling: Tiling, maze: Maze, look: Look, bold: bool) -> list[Shape]:
    corridor = look.corridor
    if maze.reveals:  # it must be wide, to show its picture
        width = _REVEALING_ROUTE * corridor.width
    elif bold and not maze.signs:
        width = min(_BOLD_ROUTE * corridor.width, _BOLDEST_ROUTE / fitted.size)
    else:
        width = min(_PLAIN_ROUTE * corridor.width, _ROUTE_AMONG_SIGNS if maze.signs else _WIDEST_PLAIN_ROUTE)
    paint = Paint(colour_on_floor(look), max(width, _THINNEST_ROUTE))
    shapes = fitted.edge.draw_route(tiling, maze, paint, corridor)
    return [shape.place(fitted.at, fitted.size) for shape in shapes]


def _shade_marks(fitted: FittedLayout, maze: Maze, look: Look, is_solved: bool) -> list[Shape]:
    """A spot in each cell of a hidden picture that the route keeps off. With the route, it is as bold as that."""
    colour = colour_on_floor(look)
    paint = Paint(colour if is_solved else mix(colour, look.palette.paper, _SHADING))
    radius = (0.5 if is_solved else 0.25) * look.corridor.width * fitted.size
    spots = (paths.circle(fitted.point(fitted.edge.centre(cell)), radius) for cell in maze.shaded)
    return [Shape(sum(spots, ()), paint)]


def _clear_openings(fitted: FittedLayout, maze: Maze, look: Look) -> Iterator[Shape]:
    """A patch of floor across each opening.

    A hollow path is its floor painted over its walls. Where both stop, a hairline would seem to bar the way.
    """
    paint = Paint(look.corridor.floor, look.corridor.width * fitted.size)
    for end in (maze.start, maze.finish):
        if end.opening is not None:
            door, way_out = fitted.layout.geometry.door(end.cell, end.opening)
            reach = way_out * _OPENING_PATCH_REACH
            yield Shape(paths.polyline(fitted.point(door - reach), fitted.point(door + reach)), paint)
