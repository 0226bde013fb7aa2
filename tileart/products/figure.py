"""A layout fitted into a box, and drawn with what goes over a maze: its route, and the marks at its ends."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tileart.artwork import end_pictures
from tileart.artwork.end_pictures import Pair
from tileart.drawing.colours import Colour, contrast, mix
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Cell, Ints, Points
from tileart.geometry.boxes import Box, box_around, enclosing
from tileart.geometry.paths import Point
from tileart.geometry.shapes import turn, xy
from tileart.model.tiling import End, Layout, Maze, Tiling
from tileart.products import signs
from tileart.products.edges import edge_of
from tileart.products.edges.whole import WholeEdge
from tileart.products.free_space import FreeSpace, all_of
from tileart.styles.look import Look

_ARROW = paths.polygon((-0.5, -0.11), (0.02, -0.11), (0.02, -0.34), (0.5, 0), (0.02, 0.34), (0.02, 0.11), (-0.5, 0.11))
_STAR = paths.polygon(*(xy(-1j * radius * turn(36 * number)) for number, radius in enumerate((0.5, 0.22) * 5)))
"""Each is 1 long, about the origin. The arrow points east."""
_ROUNDED_ARROW = paths.polyline((-0.5, 0), (0.5, 0)) + paths.polyline((0.04, -0.46), (0.5, 0), (0.04, 0.46))
"""The same for an arrow that is drawn as a line with round ends."""
_ROUTE_RED = "#d1342f"
_DISTINCT = 1.35
"""The least contrast at which a mark shows on its ground."""
_BOLDEST_ROUTE = 2.6
"""In millimetres."""
_THINNEST_ROUTE, _ROUTE_AMONG_SIGNS, _WIDEST_PLAIN_ROUTE = 0.05, 0.17, 0.3
"""In tiles."""
_SHORTEST_ARROW, _LONGEST_ARROW = 0.45, 0.78
_ARROW_TO_A_PICTURE = 0.85
_ARROW_AND_GAP = 1.2
"""All are shares of `arrow_room`. The last is about what lies between a maze and a picture at its end."""
_SHORTEST_ROUNDED_ARROW, _LONGEST_ROUNDED_ARROW = 0.7, 1.6
"""As shares of `arrow_room` too."""
_ROUNDED_ARROW_GAP = 0.35
_LIGHTEST_ARROW, _HEAVIEST_ARROW = 0.12, 0.22
"""As shares of a rounded arrow's length: the room between it and its path, and the limits of its line's width."""
_ARROW_WEIGHT = 0.4
"""Its line's width, as a share of the corridor's."""
_TO_A_PICTURE = 1.45
_TO_ARROWS_MIDDLE = 0.74
"""Both are distances from an opening, in lengths of its arrow."""
_REVEALING_ROUTE, _BOLD_ROUTE, _PLAIN_ROUTE = 0.8, 0.55, 0.5
"""A route's width, as a share of the corridor's."""
_HALO = 0.14
"""The width of the line of paper round a dot or a star on a patterned floor, as a share of its size."""
_TIP = 0.2
"""In tiles."""
_BISECTIONS = 12
_CORNER_PROBES = 12
_SMALLEST_TILE = 0.01
_ROUND_A_PICTURE = 0.04
_PICTURE_IN_A_CELL = 0.66
"""As shares of a picture's box, and of a cell."""
_DOT_PITCH, _DOT_RADIUS = 0.5, 0.085
"""Those of the trail from a picture to its arrow, in lengths of the arrow."""
_TRAIL_PROBES = 60
_SHADING = 0.55
"""How far towards the paper the shaded cells of a hidden picture are from the route's colour."""
_OPENING_PATCH_REACH = 0.04


@dataclass(frozen=True)
class FittedLayout:
    """Where a tiling or a packing lies on the page."""

    edge: WholeEdge
    """The layout, and how its border is finished."""
    at: Point
    """The lattice's origin."""
    size: float
    """The width of a tile."""
    arrow: float = 0
    """The length of the arrows at a maze's openings."""
    pictures: Pair | None = None
    """The pictures at a maze's start and finish."""
    picture_boxes: tuple[Box, ...] = ()
    has_rounded_arrows: bool = False

    @property
    def layout(self) -> Layout:
        return self.edge.layout

    def outlines(self, rows: Ints, columns: Ints) -> Points:
        """A row of corners for each of these cells, on the page. A short row is filled up with repeats."""
        return np.asarray(complex(*self.at) + self.edge.corners(rows, columns) * self.size)

    def point(self, place: complex) -> Point:
        """Where a place on the lattice comes on the page."""
        return xy(complex(*self.at) + place * self.size)

    def covers(self, points: Points) -> Bools:
        """Whether the layout covers each of these points of the page."""
        return self.edge.covers((points - complex(*self.at)) / self.size)

    @property
    def box(self) -> Box:
        """What the layout's cells cover."""
        return self.edge.box.place(self.at, self.size)


# Fitting


def extent(layout: Layout) -> Box:
    """What a layout's cells cover, measured in tiles."""
    return WholeEdge(layout).box


def centre_in(layout: Layout, box: Box, size: float) -> FittedLayout:
    """The layout in the middle of the box, with tiles of this size."""
    at = complex(*box.centre) - complex(*extent(layout).centre) * size
    return FittedLayout(WholeEdge(layout), xy(at), size)


def fill_box(layout: Layout, box: Box) -> FittedLayout:
    """The layout in the middle of the box, with its cells as large as the box holds."""
    cells = extent(layout)
    return centre_in(layout, box, min(box.width / cells.width, box.height / cells.height))


def arrow_room(box: Box) -> float:
    """What arrows need outside a maze in a box of this size."""
    return math.sqrt(min(box.width, box.height)) / 2


def _picture_size(box: Box) -> float:
    """About a sixth of the box. In a small one it is 10 mm, as long as that leaves room for the maze."""
    shorter_side = min(box.width, box.height)
    return min(max(0.17 * shorter_side, 10), 0.3 * shorter_side)


def picture_room(box: Box) -> float:
    """What a picture at one end needs, with its arrow."""
    return _picture_size(box) + _ARROW_AND_GAP * arrow_room(box)


def fit(
    layout: Layout, box: Box, look: Look, room_for_arrows: bool = True, pictures: Pair | None = None
) -> FittedLayout:
    """The layout as large as the box holds it, with its outer walls, its arrows and any pictures at its ends."""
    ends: tuple[End, ...] = ()
    if isinstance(layout, Tiling) and layout.maze:
        ends = layout.maze.start, layout.maze.finish
    in_tiles = FittedLayout(edge_of(layout, look), (0, 0), 1)
    drawn_bounds = _drawn_bounds(in_tiles.edge, look)
    room = arrow_room(box)
    if ends and pictures:
        fitted = replace(_fit_clear_of_corners(in_tiles, drawn_bounds, box), arrow=_ARROW_TO_A_PICTURE * room)
        return replace(fitted, pictures=pictures, picture_boxes=_place_pictures(fitted, ends, box))

    fitted = _fit_within(in_tiles, drawn_bounds, box, room if room_for_arrows else 0)
    # An arrow is a little longer than a tile, within what its room allows.
    return replace(fitted, arrow=min(max(1.1 * fitted.size, _SHORTEST_ARROW * room), _LONGEST_ARROW * room))


def _drawn_bounds(edge: WholeEdge, look: Look) -> Box:
    """What is drawn of a layout, but for the marks at its ends, measured in tiles."""
    under, over = edge.adornments(look)
    return enclosing([edge.box.inset(-edge.reach(look)), *(shape.box for shape in (*under, *over))])


def fit_with_room_all_round(layout: Layout, box: Box, look: Look) -> FittedLayout:
    """The layout as `fit` places it, but with room for arrows on every side, wherever its ends are."""
    room = min(arrow_room(box), min(box.width, box.height) / 4)
    return fit(layout, box.inset(room), look, room_for_arrows=False)


def with_rounded_arrows(fitted: FittedLayout, box: Box, look: Look) -> FittedLayout:
    """A maze of rounded paths, fitted again so that arrows to match them lie within the box. Others are left alone."""
    if not _openings_of(fitted.layout) or not (fitted.edge.has_lead_outs or look.swells):
        return fitted
    if fitted.pictures:  # which have made room for the arrows already
        return replace(fitted, has_rounded_arrows=True)
    room = arrow_room(box)
    arrow = min(max(fitted.size, _SHORTEST_ROUNDED_ARROW * room), _LONGEST_ROUNDED_ARROW * room)
    rounded = replace(fitted, arrow=arrow, has_rounded_arrows=True)
    return _fit_within(rounded, _drawn_bounds(fitted.edge, look), box, arrow_reach(rounded))


def arrow_reach(fitted: FittedLayout) -> float:
    """How far a maze's arrows reach from its openings, in millimetres."""
    return (_to_arrows_middle(fitted) + 0.5) * fitted.arrow


def _to_arrows_middle(fitted: FittedLayout) -> float:
    return _ROUNDED_ARROW_GAP + 0.5 if fitted.has_rounded_arrows else _TO_ARROWS_MIDDLE


def _openings_of(layout: Layout) -> list[tuple[Cell, int]]:
    """The cell and the side of each of a maze's ends that is on the outside."""
    maze = layout.maze if isinstance(layout, Tiling) else None
    ends = (maze.start, maze.finish) if maze else ()
    return [(end.cell, end.opening) for end in ends if end.opening is not None]


def _fit_within(fitted: FittedLayout, drawn_bounds: Box, box: Box, room: float) -> FittedLayout:
    """The layout in the middle of the box, as large as leaves this room beyond its openings and opposite them."""
    ways_out = [fitted.edge.door(*opening)[1] for opening in _openings_of(fitted.layout)]
    width = box.width - 2 * room * max((abs(way.real) for way in ways_out), default=0)
    height = box.height - 2 * room * max((abs(way.imag) for way in ways_out), default=0)
    size = min(max(width, 1) / drawn_bounds.width, max(height, 1) / drawn_bounds.height)
    at = complex(*box.centre) - complex(*drawn_bounds.centre) * size
    return replace(fitted, at=xy(at), size=size)


def _fit_clear_of_corners(in_tiles: FittedLayout, drawn_bounds: Box, box: Box) -> FittedLayout:
    """The largest maze that leaves room for arrows all round, and for a picture in each corner of the box.

    So its size does not depend on where its ends are. It is found by bisection.
    """
    within = box.inset(_ARROW_AND_GAP * arrow_room(box))
    steps = np.linspace(0, picture_room(box), _CORNER_PROBES)
    across = np.concatenate([box.left + steps, box.right - steps])
    down = np.concatenate([box.top + steps, box.bottom - steps])
    corners = np.add.outer(across, 1j * down)

    def at_size(size: float) -> FittedLayout:
        return replace(in_tiles, at=xy(complex(*box.centre) - complex(*drawn_bounds.centre) * size), size=size)

    largest = max(min(within.width / drawn_bounds.width, within.height / drawn_bounds.height), _SMALLEST_TILE)
    largest_fitting = _SMALLEST_TILE
    too_large = largest
    size = largest
    for _ in range(_BISECTIONS):
        if at_size(size).covers(corners).any():
            too_large = size
        else:
            largest_fitting = size
        size = (largest_fitting + too_large) / 2
    return at_size(largest_fitting)


def space_round(fitted: FittedLayout, box: Box) -> FreeSpace:
    """What a maze, its arrows, and any pictures and their trails leave free of a box."""
    space = all_of(box).less(fitted.covers)
    if fitted.edge.follows_outline:
        space = space.with_margin()
    arrows = (arrow_box(fitted, End(*opening)) for opening in _openings_of(fitted.layout))
    maze = fitted.layout.maze if isinstance(fitted.layout, Tiling) else None
    trails = map(partial(_trail, fitted), (maze.start, maze.finish) if maze else (), fitted.picture_boxes)
    dots = (Box(*xy(dot), 0, 0).inset(-space.step) for trail in trails for dot in trail)
    for taken in (*arrows, *fitted.picture_boxes, *dots):
        space = space.less_box(taken)
    return space


def _place_pictures(fitted: FittedLayout, ends: Sequence[End], box: Box) -> tuple[Box, ...]:
    """Where each end's picture goes: as near beyond its arrow as there is room or, for an end inside, in its cell."""
    space = space_round(fitted, box)
    side = _picture_size(box)
    margin = _ROUND_A_PICTURE * side
    boxes = []
    for end in ends:
        if end.opening is None:
            in_cell = _PICTURE_IN_A_CELL * fitted.edge.room_at(end.cell) * fitted.size
            boxes.append(Box(*fitted.point(fitted.edge.centre(end.cell)), 0, 0).with_size(in_cell, in_cell))
            continue
        door, way_out = fitted.edge.door(end.cell, end.opening)
        centre = complex(*fitted.point(door)) + way_out * (_TO_A_PICTURE * fitted.arrow + side / 2)
        wanted = Box(*xy(centre), 0, 0).with_size(side, side)
        found = space.nearest(wanted) or wanted.place(wanted.shift_into(box))
        space = space.less_box(found)
        boxes.append(found.inset(margin))
    return tuple(boxes)


def rim_width(fitted: FittedLayout, look: Look) -> float:
    """How far the outer walls, or anything else that is drawn, stand out beyond the cells."""
    return fitted.edge.reach(look) * fitted.size


# Drawing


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
    if look.corridor.is_hollow and ends_with_its_tiles and not _has_coloured_floor(look):
        items += _clear_openings(fitted, maze, look)
    if maze.shaded:
        items += _shade_marks(fitted, maze, look, solution)
    items += signs.draw_links(fitted, tiling, maze, look)
    if solution:
        items += _draw_route(fitted, tiling, maze, look, bold)
    if maze.signs:
        route_colour = _colour_on_floor(look) if solution else None
        items += signs.draw_signs(fitted, maze, look, sign_type or signs.usual_sign_type(), route_colour)
    if marks:
        items += _draw_end(fitted, maze.start, look, is_finish=False)
        items += _draw_end(fitted, maze.finish, look, is_finish=True)
    return items


def _draw_route(fitted: FittedLayout, tiling: Tiling, maze: Maze, look: Look, bold: bool) -> list[Shape]:
    corridor = look.corridor
    if maze.reveals:  # it must be wide, to show its picture
        width = _REVEALING_ROUTE * corridor.width
    elif bold and not maze.signs:
        width = min(_BOLD_ROUTE * corridor.width, _BOLDEST_ROUTE / fitted.size)
    else:
        width = min(_PLAIN_ROUTE * corridor.width, _ROUTE_AMONG_SIGNS if maze.signs else _WIDEST_PLAIN_ROUTE)
    paint = Paint(_colour_on_floor(look), max(width, _THINNEST_ROUTE))
    shapes = fitted.edge.draw_route(tiling, maze, paint, corridor)
    return [shape.place(fitted.at, fitted.size) for shape in shapes]


def _shade_marks(fitted: FittedLayout, maze: Maze, look: Look, is_solved: bool) -> list[Shape]:
    """A spot in each cell of a hidden picture that the route keeps off. With the route, it is as bold as that."""
    colour = _colour_on_floor(look)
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


def _has_coloured_floor(look: Look) -> bool:
    """Whether a colouring changes the colour on which a route is drawn."""
    if not look.is_coloured:
        return False
    tinted = look.style.inking.tint(look.context, look.palette.ink)
    return look.corridor.floor != look.palette.paper or bool(tinted.floor)


def _colour_on_floor(look: Look) -> Colour:
    """A colour that shows in the corridors."""
    palette = look.palette
    floor = look.corridor.floor
    if _has_coloured_floor(look):  # it may be any of the palette's colours, or a fainter tint of one
        return palette.paper if floor == palette.ink else palette.text
    # A palette's third and fifth colours are its accents. A short palette may have neither.
    accents = (*palette.colours[2:3], *palette.colours[4:5])
    for colour in (*accents, _ROUTE_RED, palette.paper):
        if contrast(colour, floor) >= _DISTINCT:
            return colour
    return palette.strongest_on(floor)


def _draw_end(fitted: FittedLayout, end: End, look: Look, is_finish: bool) -> list[Item]:
    """An arrow at an opening, and the end's picture if it has one. An end inside has a picture, or a dot or a star."""
    items: list[Item] = []
    if end.opening is not None:
        items.append(_arrow(fitted, end.cell, end.opening, look, is_finish))
    elif not fitted.pictures:
        items += _dot_or_star(fitted, end.cell, look, is_finish)
    if fitted.pictures:
        picture_box = fitted.picture_boxes[is_finish]
        for dot in _trail(fitted, end, picture_box):
            items.append(Shape(paths.circle(xy(dot), _DOT_RADIUS * fitted.arrow), Paint(_colour_of_arrows(look))))
        items += end_pictures.draw(fitted.pictures[is_finish], picture_box, look.palette.paper)
    return items


def mark_of_end(fitted: FittedLayout, look: Look, box: Box, is_finish: bool) -> list[Item]:
    """A copy in this box of what marks an end within the maze."""
    if fitted.pictures:
        return end_pictures.draw(fitted.pictures[is_finish], box, look.palette.paper)
    return [Shape(_outline_of_mark(box.centre, box.width, is_finish), Paint(_colour_on_floor(look)))]


def _trail(fitted: FittedLayout, end: End, picture_box: Box) -> list[complex]:
    """A curve of dots from an arrow to its picture, if that has had to go some way off."""
    if end.opening is None:
        return []
    _, way_out = fitted.edge.door(end.cell, end.opening)
    first = complex(*arrow_box(fitted, end).centre) + way_out * fitted.arrow / 2
    last = complex(*picture_box.centre)
    # It sets off straight out, but keeps within the box that its two ends span.
    out = first + way_out * max(((last - first) / way_out).real, 0)
    span = box_around(np.array([first, last]))
    control = complex(np.clip(out.real, span.left, span.right), np.clip(out.imag, span.top, span.bottom))
    along = np.linspace(0, 1, _TRAIL_PROBES)
    curve = (1 - along) ** 2 * first + 2 * along * (1 - along) * control + along**2 * last
    distances = np.append(0, np.abs(np.diff(curve)).cumsum())
    pitch = _DOT_PITCH * fitted.arrow
    dots = np.interp(np.arange(pitch, distances[-1], pitch), distances, curve)
    dots = dots[(np.abs(dots - last) > 0.6 * picture_box.width) & ~fitted.covers(dots)]
    return [complex(dot) for dot in dots] if len(dots) > 1 else []


def _outline_of_mark(centre: Point, width: float, is_finish: bool) -> paths.Path:
    return paths.place(_STAR, centre, 0.85 * width) if is_finish else paths.circle(centre, 0.32 * width)


def _dot_or_star(fitted: FittedLayout, cell: Cell, look: Look, is_finish: bool) -> list[Shape]:
    centre = fitted.point(fitted.edge.centre(cell))
    cell_width = fitted.edge.room_at(cell)
    # It fills the corridor, or else a good part of its cell, and grows with a large one such as a round maze's centre.
    width = max(look.corridor.width, 0.45 * min(cell_width, 1))
    width *= fitted.size * max(cell_width, 1) ** 0.8
    outline = _outline_of_mark(centre, width, is_finish)
    mark = Shape(outline, Paint(_colour_on_floor(look)))
    if look.corridor.is_patterned:
        return [Shape(outline, Paint(look.palette.paper, _HALO * width, "round")), mark]
    return [mark]


def spots_at_openings(fitted: FittedLayout, marks: bool) -> list[tuple[complex, float]]:
    """The middle and the length, in tiles, of each of a maze's arrows or, with no `marks`, of its lead-outs' tips."""
    openings = _openings_of(fitted.layout)
    if marks:
        return [_arrow_spot(fitted, *opening) for opening in openings]
    return [(fitted.edge.door(*opening)[0], _TIP) for opening in openings if fitted.edge.has_lead_outs]


def arrow_box(fitted: FittedLayout, end: End) -> Box:
    """A square round the arrow of an end that is on the outside."""
    assert end.opening is not None
    middle, length = _arrow_spot(fitted, end.cell, end.opening)
    return Box(*fitted.point(middle), 0, 0).with_size(length * fitted.size, length * fitted.size)


def _colour_of_arrows(look: Look) -> Colour:
    palette = look.palette
    return palette.accent if contrast(palette.accent, palette.paper) >= _DISTINCT else palette.text


def _arrow_spot(fitted: FittedLayout, cell: Cell, side: int) -> tuple[complex, float]:
    door, way_out = fitted.edge.door(cell, side)
    free_tiles = _free_run(fitted, door, way_out)
    if (
        fitted.edge.follows_outline
    ):  # the plain cells may stand out past a smooth outline, and then seem to be in the way
        free_tiles = max(free_tiles, 1.5)
    length = min(fitted.arrow / fitted.size, 0.8 * free_tiles)
    return door + way_out * _to_arrows_middle(fitted) * length, length


def _arrow(fitted: FittedLayout, cell: Cell, side: int, look: Look, is_finish: bool) -> Shape:
    middle, length = _arrow_spot(fitted, cell, side)
    _, way_out = fitted.edge.door(cell, side)
    degrees = math.degrees(cmath.phase(way_out if is_finish else -way_out))
    colour = _colour_of_arrows(look)
    if not fitted.has_rounded_arrows:
        return Shape(paths.place(_ARROW, fitted.point(middle), length * fitted.size, degrees), Paint(colour))
    weight = min(max(_ARROW_WEIGHT * look.corridor.width, _LIGHTEST_ARROW * length), _HEAVIEST_ARROW * length)
    line = paths.place(_ROUNDED_ARROW, fitted.point(middle), (length - weight) * fitted.size, degrees)
    return Shape(line, Paint(colour, weight * fitted.size, "round"))


def _free_run(fitted: FittedLayout, door: complex, way_out: complex) -> float:
    """How many tiles' widths it is from an opening to the next tile in line with it, as across a hole."""
    step = 0.5
    distances = np.arange(step, 1.3 * fitted.arrow / fitted.size, step)
    is_blocked = fitted.edge.covers(door + way_out * (distances + step / 2))
    return float(distances[is_blocked].min(initial=math.inf))
