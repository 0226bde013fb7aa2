"""The marks at a maze's ends: arrows, pictures and their trails, and the dot and the star."""

import cmath
import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from tileart.artwork import end_pictures
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Cell
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.paths import Point
from tileart.geometry.shapes import turn, xy
from tileart.model.tiling import End, Tiling
from tileart.products.figure.colours import colour_of_arrows, colour_on_floor
from tileart.products.figure.fitted import FittedLayout, openings_of, picture_size
from tileart.products.figure.free_space import FreeSpace, all_of
from tileart.styles.look import Look

_ARROW = paths.polygon((-0.5, -0.11), (0.02, -0.11), (0.02, -0.34), (0.5, 0), (0.02, 0.34), (0.02, 0.11), (-0.5, 0.11))
_STAR = paths.polygon(*(xy(-1j * radius * turn(36 * number)) for number, radius in enumerate((0.5, 0.22) * 5)))
"""Each is 1 long, about the origin. The arrow points east."""
_ROUNDED_ARROW = paths.polyline((-0.5, 0), (0.5, 0)) + paths.polyline((0.04, -0.46), (0.5, 0), (0.04, 0.46))
"""The same for an arrow that is drawn as a line with round ends."""
_ROUNDED_ARROW_GAP = 0.35
_LIGHTEST_ARROW, _HEAVIEST_ARROW = 0.12, 0.22
"""As shares of a rounded arrow's length: the room between it and its path, and the limits of its line's width."""
_ARROW_WEIGHT = 0.4
"""Its line's width, as a share of the corridor's."""
_TO_A_PICTURE = 1.45
_TO_ARROWS_MIDDLE = 0.74
"""Both are distances from an opening, in lengths of its arrow."""
_HALO = 0.14
"""The width of the line of paper round a dot or a star on a patterned floor, as a share of its size."""
_TIP = 0.2
"""In tiles."""
_ROUND_A_PICTURE = 0.04
_PICTURE_IN_A_CELL = 0.66
"""As shares of a picture's box, and of a cell."""
_BADGE, _BADGE_RISE = 0.5, 0.47
"""The size of a mark on a stepping stone, and its height above the middle, as shares of a cell."""
_DOT_PITCH, _DOT_RADIUS = 0.5, 0.085
"""Those of the trail from a picture to its arrow, in lengths of the arrow."""
_TRAIL_PROBES = 60


def draw_end(fitted: FittedLayout, end: End, look: Look, is_finish: bool) -> list[Item]:
    """An arrow at an opening, and the end's picture if it has one. An end inside has a picture, or a dot or a star."""
    items: list[Item] = []
    if end.opening is not None:
        items.append(_arrow(fitted, end.cell, end.opening, look, is_finish))
    elif not fitted.pictures:
        items += _dot_or_star(fitted, end.cell, look, is_finish)
    if fitted.pictures:
        picture_box = fitted.picture_boxes[is_finish]
        for dot in _trail(fitted, end, picture_box):
            items.append(Shape(paths.circle(xy(dot), _DOT_RADIUS * fitted.arrow), Paint(colour_of_arrows(look))))
        items += end_pictures.draw(fitted.pictures[is_finish], picture_box, look.palette.paper)
    return items


def mark_of_end(fitted: FittedLayout, look: Look, box: Box, is_finish: bool) -> list[Item]:
    """A copy in this box of what marks an end within the maze."""
    if fitted.pictures:
        return end_pictures.draw(fitted.pictures[is_finish], box, look.palette.paper)
    return [Shape(_outline_of_mark(box.centre, box.width, is_finish), Paint(colour_on_floor(look)))]


def _dot_or_star(fitted: FittedLayout, cell: Cell, look: Look, is_finish: bool) -> list[Shape]:
    if badge := _badge_on_stone(fitted, cell):
        outline = _outline_of_mark(badge.centre, badge.width, is_finish)
        halo = Paint(look.palette.paper, _HALO * badge.width, "round")
        return [Shape(outline, halo), Shape(outline, Paint(colour_on_floor(look)))]
    centre = fitted.point(fitted.edge.centre(cell))
    cell_width = fitted.edge.room_at(cell)
    # It fills the corridor, or else a good part of its cell, and grows with a large one such as a round maze's centre.
    width = max(look.corridor.width, 0.45 * min(cell_width, 1))
    width *= fitted.size * max(cell_width, 1) ** 0.8
    outline = _outline_of_mark(centre, width, is_finish)
    mark = Shape(outline, Paint(colour_on_floor(look)))
    if look.corridor.is_patterned:
        return [Shape(outline, Paint(look.palette.paper, _HALO * width, "round")), mark]
    return [mark]


def _badge_on_stone(fitted: FittedLayout, cell: Cell) -> Box | None:
    """If an end's cell holds a stepping stone, the place for its mark: on the rim, where it leaves the sign clear."""
    tiling = fitted.layout
    if not (isinstance(tiling, Tiling) and tiling.maze and tiling.maze.has_rule):
        return None
    room = min(fitted.edge.room_at(cell), tiling.geometry.typical_shape.width)
    side = _BADGE * room * fitted.size
    return Box(*fitted.point(fitted.edge.centre(cell) - 1j * _BADGE_RISE * room), 0, 0).with_size(side, side)


def _outline_of_mark(centre: Point, width: float, is_finish: bool) -> paths.Path:
    return paths.place(_STAR, centre, 0.85 * width) if is_finish else paths.circle(centre, 0.32 * width)


def space_round(fitted: FittedLayout, box: Box) -> FreeSpace:
    """What a maze, its arrows, and any pictures and their trails leave free of a box."""
    space = all_of(box).less(fitted.covers)
    if fitted.edge.follows_outline:
        space = space.with_margin(space.step)
    return less_marks(space, fitted)


def less_marks(space: FreeSpace, fitted: FittedLayout) -> FreeSpace:
    """The space without a maze's arrows, and any pictures and their trails."""
    arrows = (arrow_box(fitted, End(*opening)) for opening in openings_of(fitted.layout))
    maze = fitted.layout.maze if isinstance(fitted.layout, Tiling) else None
    trails = map(partial(_trail, fitted), (maze.start, maze.finish) if maze else (), fitted.picture_boxes)
    dots = (Box(*xy(dot), 0, 0).inset(-space.step) for trail in trails for dot in trail)
    for taken in (*arrows, *fitted.picture_boxes, *dots):
        space = space.less_box(taken)
    return space


def place_pictures(fitted: FittedLayout, ends: Sequence[End], box: Box) -> tuple[Box, ...]:
    """Where each end's picture goes: as near beyond its arrow as there is room or, for an end inside, in its cell."""
    space = space_round(fitted, box)
    side = picture_size(box)
    margin = _ROUND_A_PICTURE * side
    boxes = []
    for end in ends:
        if end.opening is None:
            in_cell = _PICTURE_IN_A_CELL * fitted.edge.room_at(end.cell) * fitted.size
            middle = Box(*fitted.point(fitted.edge.centre(end.cell)), 0, 0).with_size(in_cell, in_cell)
            boxes.append(_badge_on_stone(fitted, end.cell) or middle)
            continue
        door, way_out = fitted.edge.door(end.cell, end.opening)
        centre = complex(*fitted.point(door)) + way_out * (_TO_A_PICTURE * fitted.arrow + side / 2)
        wanted = Box(*xy(centre), 0, 0).with_size(side, side)
        found = space.nearest(wanted) or wanted.place(wanted.shift_into(box))
        space = space.less_box(found)
        boxes.append(found.inset(margin))
    return tuple(boxes)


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


def arrow_reach(fitted: FittedLayout) -> float:
    """How far a maze's arrows reach from its openings, in millimetres."""
    return (_to_arrows_middle(fitted) + 0.5) * fitted.arrow


def _to_arrows_middle(fitted: FittedLayout) -> float:
    return _ROUNDED_ARROW_GAP + 0.5 if fitted.has_rounded_arrows else _TO_ARROWS_MIDDLE


def spots_at_openings(fitted: FittedLayout, marks: bool) -> list[tuple[complex, float]]:
    """The middle and the length, in tiles, of each of a maze's arrows or, with no `marks`, of its lead-outs' tips."""
    openings = openings_of(fitted.layout)
    if marks:
        return [_arrow_spot(fitted, *opening) for opening in openings]
    return [(fitted.edge.door(*opening)[0], _TIP) for opening in openings if fitted.edge.has_lead_outs]


def arrow_box(fitted: FittedLayout, end: End) -> Box:
    """A square round the arrow of an end that is on the outside."""
    assert end.opening is not None
    middle, length = _arrow_spot(fitted, end.cell, end.opening)
    return Box(*fitted.point(middle), 0, 0).with_size(length * fitted.size, length * fitted.size)


def _arrow_spot(fitted: FittedLayout, cell: Cell, side: int) -> tuple[complex, float]:
    door, way_out = fitted.edge.door(cell, side)
    free_tiles = _free_run(fitted, door, way_out)
    if fitted.edge.follows_outline:
        # The plain cells may stand out past a smooth outline, and then seem to be in the way.
        free_tiles = max(free_tiles, 1.5)
    length = min(fitted.arrow / fitted.size, 0.8 * free_tiles)
    return door + way_out * _to_arrows_middle(fitted) * length, length


def _arrow(fitted: FittedLayout, cell: Cell, side: int, look: Look, is_finish: bool) -> Shape:
    middle, length = _arrow_spot(fitted, cell, side)
    _, way_out = fitted.edge.door(cell, side)
    degrees = math.degrees(cmath.phase(way_out if is_finish else -way_out))
    colour = colour_of_arrows(look)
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
