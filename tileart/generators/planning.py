"""From what a config says of the grid to a `Grid`: its size where that is left out, its shape and its pins.

A size that is left out follows from a *scale*: how many cells there are to a pixel of the mask or, with no mask, to a
millimetre of the room. The scale gives about the wanted number of cells, unless a pencil or a picture needs another.
Stored configs depend on every rounding here (`tests/compatibility/grid_sizes.txt`).
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from tileart.generators.lesson_sizes import cells_for, height_left_by, least_cell_for
from tileart.generators.maze.levels import cells_of_level, crowding_of
from tileart.generators.shapes import setting_that_leaves_out
from tileart.generators.symmetry import symmetric_part
from tileart.geometry.arrays import MAX_SIDE, bounding_slices, show_cell
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES, cell_shape, lattice_of, laying_of
from tileart.geometry.lattices.base import LatticeKind
from tileart.geometry.masks import Mask
from tileart.geometry.named_shapes import ShapeName, is_exact, largest_exact
from tileart.geometry.room import Room
from tileart.geometry.shapes import HEXAGON
from tileart.geometry.symmetry import Symmetry, moves_of
from tileart.model.arrangements import Drop, Scales
from tileart.model.grid import Border, EdgeKind, Grid, PiecePin, Pin, require_size, require_wrapping
from tileart.model.lessons import Lesson, Spelling
from tileart.model.levels import Level
from tileart.runtime.conditions import as_clash, clash
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.pupils import Pupil, has_name_slot
from tileart.text.direction import without_isolates
from tileart.text.names import with_name

_CELLS_ACROSS_A_PICTURE = 26
_CELLS_ROUND_A_PICTURE = 5
"""The two margins of a hidden picture, together."""
_FEWEST_CELLS_ACROSS = 4.01
"""It is a little over, since sides are rounded down."""
_FEWEST_CUT_CELLS = 42
"""With fewer, a silhouette is mostly scraps, and holds no maze."""
_COARSER_WHEN_CUT = 0.6
"""Letters whose true outline is drawn stay legible with this share of the cells across."""
_MOST_LINES_DROPPED = 100
_FEWEST_REPEATS = 2
_NEARLY_SQUARE = 0.01
_RAGGED_BORDERS = 2
"""About how many tiles' widths a floor that never repeats loses when it is cut straight on both sides."""
_MOST_CELLS_TO_MEASURE_CUT = 1000
"""In a larger grid, what is cut off its border hardly changes its proportions."""
_Size = tuple[int, int]
"""Columns and rows."""


@dataclass(frozen=True)
class GridPlan:
    """All that decides a grid, but for its level."""

    columns: int | None
    rows: int | None
    border: Border
    mask: Mask | None
    pins: tuple[Pin, ...]
    room: Room
    cells: int
    """About how many cells to use when neither the config nor a level says."""
    exactly: bool = False
    """Whether `cells` is what a puzzle's pieces cover, so that the board must have just so many."""
    piece_pins: tuple[PiecePin, ...] = ()
    fills: Callable[[int], bool] | None = None
    """Whether a puzzle's unlimited pieces can add up to an area."""
    lattice: str = "square"
    hidden: Mask | None = None
    """The picture that a maze's route is to draw."""
    scales: Scales | None = None
    drop: Drop | None = None
    symmetry: Symmetry | None = None
    has_odd_sides: bool | None = None
    """Whether the sides that it chooses for a grid of squares are to be odd or even, if that matters."""
    edge: EdgeKind = "whole"
    """What will be done to the outer tiles. If they are to be cut, a mask takes every cell that it touches."""
    cuts_cells: bool = False
    """Whether it is for a maze whose cells are cut to the outline of a mask that is traced."""
    seed: int = 0
    """It lays the cells of a seeded lattice."""
    lessons: tuple[Lesson, ...] = ()
    """What its mazes teach, by turns."""
    lesson_growth: float = 1
    """How many times the usual number of cells a lesson is to have, where its shape or its lattice needs more."""

    @property
    def lesson(self) -> Lesson | None:
        """What its first maze teaches."""
        return self.lessons[0] if self.lessons else None

    @property
    def holds_name(self) -> bool:
        """Whether a mask is made of a pupil's name, or a lesson spells it."""
        spells_name = any(isinstance(lesson, Spelling) and has_name_slot(lesson.word) for lesson in self.lessons)
        return spells_name or any(mask and mask.for_pupil for mask in (self.mask, self.hidden))

    def for_pupil(self, pupil: Pupil) -> "GridPlan":
        """The plan with this pupil's name in each mask and lesson that holds one."""

        def in_mask(mask: Mask | None) -> Mask | None:
            return mask.for_pupil(pupil) if mask and mask.for_pupil else mask

        def in_lesson(lesson: Lesson) -> Lesson:
            return Spelling(without_isolates(with_name(lesson.word, pupil))) if isinstance(lesson, Spelling) else lesson

        lessons = tuple(map(in_lesson, self.lessons))
        return replace(self, mask=in_mask(self.mask), hidden=in_mask(self.hidden), lessons=lessons)

    @property
    def turns(self) -> int:
        """After how many mazes its shapes and its lessons come round again."""
        shapes = (len(mask.in_turn) or 1 for mask in (self.mask, self.hidden) if mask)
        return math.lcm(len(self.lessons) or 1, *shapes)

    def for_turn(self, turn: int) -> "GridPlan":
        """The plan for the maze at this place in a series."""

        def in_its_turn(mask: Mask | None) -> Mask | None:
            return mask.in_turn[turn % len(mask.in_turn)]() if mask and mask.in_turn else mask

        lessons = (self.lessons[turn % len(self.lessons)],) if self.lessons else ()
        return replace(self, mask=in_its_turn(self.mask), hidden=in_its_turn(self.hidden), lessons=lessons)

    @property
    def _kind(self) -> LatticeKind:
        return LATTICES[self.lattice]

    @property
    def _repeat(self) -> _Size:
        """The columns and rows after which the lattice repeats."""
        rows, columns = self._kind.wrap_step or (1, 1)
        return columns, rows

    @property
    def _room_for_cells(self) -> tuple[float, float]:
        """The room's width, and the height that any lesson leaves of it."""
        return self.room.width, self.room.height * height_left_by(self.lesson)

    @property
    def _proportions(self) -> tuple[float, float]:
        """The width and the height to be filled, in the mask's pixels or else in millimetres."""
        if not self.mask:
            return self._room_for_cells
        height, width = self.mask.figure.shape
        return width, height

    # Its size

    def size(self, level: Level | None = None) -> _Size:
        """Columns and rows: of the smallest tiles if they have several sizes, and of a shifted repeat's two copies."""
        if self.room.for_age and not level:  # with no level, the solver's age sets the size
            return replace(self, room=self.room.for_age).size()
        # Kept for old sizes: squares are rounded by rules of their own.
        columns, rows = self._size_in_squares(level) if self._kind.is_rectangular else self._size_in_any_cells(level)
        # With a drop, half of the other side must be a whole number of the lattice's own repeats.
        across, down = self._repeat
        if self.drop == "half":
            return 2 * columns, self.rows or _round_up(rows, 2 * down)
        if self.drop == "brick":
            return self.columns or _round_up(columns, 2 * across), 2 * rows
        largest = self.scales.largest if self.scales else 1
        return columns * largest, rows * largest

    def _size_in_squares(self, level: Level | None) -> _Size:
        if self.columns and self.rows:
            return self.columns, self.rows
        if self.exactly and not self.mask:
            return self._shorten_to_fill(*self._board())
        width, height = self._proportions
        to_whole = round if self.mask else math.floor
        if self.columns:
            return self._shorten_to_fill(self.columns, max(1, to_whole(self.columns * height / width)))
        if self.rows:
            return self._shorten_to_fill(max(1, to_whole(self.rows * width / height)), self.rows)
        if self.mask and self.mask.drawn:
            return int(width), int(height)

        scale = self._scale(level)
        if self.has_odd_sides is not None and self.border != "wrap":
            return self._size_of_one_parity(width * scale, height * scale)
        if self.mask:
            return max(2, round(width * scale)), max(2, round(height * scale))
        if self.room.cells or self.scales or self.lesson:
            # A side is rounded up only if it is nearly whole.
            columns, rows = (max(3, math.floor(length * scale + 0.3)) for length in (width, height))
            return self._shorten_to_fill(columns, rows)
        # An even side lets every tileset close its border. For a pencil it is rounded down.
        pairs = math.floor(width * scale / 2 + (0 if self.room.least_cell else 0.5))
        columns = 2 * max(1, pairs)
        return self._shorten_to_fill(columns, max(2, math.floor(columns * height / width)))

    def _size_of_one_parity(self, width: float, height: float) -> _Size:
        """About this size, in odd sides or even ones. A figure such as a heart has odd columns, for its point."""
        is_a_figure = self.mask and self.mask.name != "frame" and abs(width - height) > _NEARLY_SQUARE * width
        remainder = 1 if self.has_odd_sides or is_a_figure else 0

        def nearest(length: float) -> int:
            return 2 * max(round((length - remainder) / 2), 1) + remainder

        columns = nearest(width)
        height *= columns / width
        return columns, math.ceil(height) if is_a_figure else nearest(height)

    def _size_in_any_cells(self, level: Level | None) -> _Size:
        kind, mask = self._kind, self.mask
        width, height = self._proportions
        scale = self._scale(level)
        # Where the cells are to have a certain size, the ragged border that is cut off must come on top.
        is_cut_to_size = self.edge == "cut" and self.room.least_cell and kind.is_aperiodic and not mask
        lost = _RAGGED_BORDERS if is_cut_to_size else 0
        columns, rows = kind.covering(width * scale + lost, height * scale + lost)
        if kind.is_radial:
            if mask:  # the rings must span its longer side
                diameter = max(width, height) * scale
                _, rows = kind.covering(diameter, diameter)
            rings = self.rows or self.columns or int(height if mask and mask.drawn else rows)
            outermost_ring, _ = kind.covering(2 * rings, 2 * rings)
            return (int(outermost_ring) if rings > 1 else 1), rings
        if self.columns and self.rows:
            return self.columns, self.rows
        if mask and mask.name and is_exact(mask.name, self.lattice):
            return self._size_of_exact(mask.name, columns, rows)
        if mask and mask.drawn and not (self.columns or self.rows):
            return int(width), int(height)
        if self.exactly and not mask:
            return self._board()

        if self.columns or self.rows:
            scale = self._scale_of_given_side()
            columns, rows = kind.covering(width * scale, height * scale)
        across, down = self._repeat if self.border == "wrap" else (1, 1)
        to_whole = round if mask else math.floor
        whole_columns = self.columns or max(to_whole(columns / across), _FEWEST_REPEATS) * across
        whole_rows = self.rows or max(to_whole(rows / down), _FEWEST_REPEATS) * down
        if self.border == "wrap":
            whole_columns = self.columns or max(whole_columns, kind.least_wrapped_side)
            whole_rows = self.rows or max(whole_rows, kind.least_wrapped_side)
        has_panel = kind.is_of_polygons and kind.wrap_step and self.border != "wrap"
        if has_panel and whole_columns * whole_rows <= kind.most_cells:
            return self._size_for_panel(whole_columns, whole_rows, scale)
        return self._shorten_to_fill(whole_columns, whole_rows)

    def _scale(self, level: Level | None) -> float:
        """Cells' widths to a pixel of the mask, or to a millimetre of the room."""
        kind, mask, room = self._kind, self.mask, self.room
        if mask:
            height, width = mask.figure[bounding_slices(mask.figure)].shape
            area = float(mask.figure.sum())
        else:
            width, height = self._room_for_cells
            area = math.pi / 4 * min(width, height) ** 2 if kind.is_radial else width * height
        cells = room.cells or (cells_of_level(level) if level else self.cells)
        if self.border == "wrap":
            cells = max(cells, kind.usual_wrapped_cells)
        scale = math.sqrt(cells * kind.cell_area / area)
        if room.least_cell:
            scale = min(scale, self._finest_scale_for_a_pencil(width, height, level))
        if self.lesson:
            scale = self._scale_for_lesson(self.lesson, scale, width, height, area)
        if mask and self.cuts_cells:
            scale = max(scale, math.sqrt(_FEWEST_CUT_CELLS * kind.cell_area / area))
        if self.hidden:
            scale = max(scale, _scale_to_hide(self.hidden, width, height))
        if mask:
            smallest_tiles_to_a_cell = self.scales.largest if self.scales else 1
            least_scale = mask.least_scale * (_COARSER_WHEN_CUT if self.cuts_cells else 1)
            scale = max(scale, least_scale * math.sqrt(kind.cell_area) / smallest_tiles_to_a_cell)
        return scale

    def _scale_for_lesson(self, lesson: Lesson, plain: float, width: float, height: float, area: float) -> float:
        """The scale that suits a lesson in a shape of this size and area, given the one for a plain maze."""
        cells_at_1 = area / self._kind.cell_area
        least_cell = least_cell_for(lesson, self.room.least_cell)
        for_signs = replace(self, room=replace(self.room, least_cell=least_cell))
        finest = for_signs._finest_scale_for_a_pencil(width, height, level=None)
        cells = cells_for(lesson, plain**2 * cells_at_1, finest**2 * cells_at_1)
        return math.sqrt(self.lesson_growth * cells / cells_at_1)

    def _finest_scale_for_a_pencil(self, width: float, height: float, level: Level | None) -> float:
        room = self.room
        # Kept for old sizes: on a lattice that does not repeat, a corridor counts as a whole cell wide.
        passage = cell_shape(self.lattice).passage if self._kind.wrap_step else 1.0
        room_width, room_height = self._room_for_cells
        millimetres_to_a_unit = min(room_width / width, room_height / height)
        finest = millimetres_to_a_unit / (room.least_cell / passage)
        # An easy maze has wider corridors than a pencil needs, unless that would leave it no maze at all.
        share_of_cells_used = crowding_of(level) if level and not room.cells else 1
        coarsest = min(_FEWEST_CELLS_ACROSS / min(width, height), finest)
        return max(finest * math.sqrt(share_of_cells_used), coarsest)

    def _scale_of_given_side(self) -> float:
        """The scale at which the lattice has the columns or the rows that the config gives."""
        axis = 0 if self.columns else 1
        at_nothing = self._kind.covering(0, 0)[axis]
        at_one = self._kind.covering(*self._proportions)[axis]
        return ((self.columns or self.rows or 0) - at_nothing) / (at_one - at_nothing)

    def _size_of_exact(self, name: ShapeName, columns: float, rows: float) -> _Size:
        """The size of a shape that the lattice's cells make exactly, for a grid of about so many columns and rows."""
        if self.columns or self.rows:
            cells = largest_exact(name, self.lattice, self.columns or math.inf, self.rows or math.inf, math.inf)
        elif self.exactly:
            cells = largest_exact(name, self.lattice, math.inf, math.inf, self.cells)
        else:
            # Exact shapes come in few sizes, so one may be a little larger than was asked.
            cells = largest_exact(name, self.lattice, columns + 2, rows + 1, math.inf)
        return int(cells.shape[1]), int(cells.shape[0])

    def _size_for_panel(self, columns: int, rows: int, scale: float) -> _Size:
        """Adjust a size so that its *panel*, the cells left once ragged edges are trimmed, has the wanted measures.

        The columns are settled first, and then the rows. Whichever is settled or given sets the scale for the other.
        """
        width, height = self._proportions
        across, down = self._repeat
        columns = self.columns or max(columns, _FEWEST_REPEATS * across)
        rows = self.rows or max(rows, _FEWEST_REPEATS * down)

        def box_at(columns: int, rows: int) -> Box:
            if self.edge == "cut" and not self.mask and columns * rows <= _MOST_CELLS_TO_MEASURE_CUT:
                return _cut_box(self.lattice, columns, rows)
            return _filled_box(self.lattice, columns, rows, bool(self.mask))

        def misfit(length: float, wanted: float) -> tuple[bool, float]:
            is_too_fine_for_a_pencil = bool(self.room.least_cell) and length > wanted
            return is_too_fine_for_a_pencil, round(abs(length - wanted), 6)

        if self.rows:
            scale = box_at(columns, rows).height / height
        if not self.columns:
            choices = range(columns, columns + 2 * across + 1)
            columns = min(choices, key=lambda choice: misfit(box_at(choice, rows).width, width * scale))
        if self.columns or not self.room.least_cell:
            scale = box_at(columns, rows).width / width
        if not self.rows:
            choices = range(max(rows - down, _FEWEST_REPEATS * down), rows + 2 * down + 1)
            rows = min(choices, key=lambda choice: misfit(box_at(columns, choice).height, height * scale))
        return columns, rows

    def _board(self) -> _Size:
        """The squarest rectangle of `cells`, upright, or the one that has the side given."""
        if self.columns:
            return self.columns, math.ceil(self.cells / self.columns)
        if self.rows:
            return math.ceil(self.cells / self.rows), self.rows
        columns = max(side for side in range(1, math.isqrt(self.cells) + 1) if self.cells % side == 0)
        return columns, self.cells // columns

    def _shorten_to_fill(self, columns: int, rows: int) -> _Size:
        """This size or, for a puzzle whose pieces cannot add up to it, the nearest shorter one that they can."""
        if self.mask or not self.fills:
            return columns, rows
        for dropped in range(min(columns, rows, _MOST_LINES_DROPPED)):
            size = (columns - dropped, rows) if self.rows else (columns, rows - dropped)
            if self.fills(math.prod(size)):
                return size
        return columns, rows

    # Its cells

    def grid(self, columns: int, rows: int) -> Grid:
        """The grid at this size. A mask that leaves no cell is refused, and so is a pin outside it."""
        if (columns, rows) not in self._grids:
            self._grids[columns, rows] = self._make_grid(columns, rows)
        return self._grids[columns, rows]

    @cached_property
    def _grids(self) -> dict[tuple[int, int], Grid]:
        """Those that have been made. Cutting one to its outline is slow, and several specs may share a plan."""
        return {}

    def _make_grid(self, columns: int, rows: int) -> Grid:
        self._require_size(columns, rows)
        laying = laying_of(self.lattice, (rows, columns), self.seed, wraps=self.border == "wrap")
        lattice = lattice_of(self.lattice, (rows, columns), laying)
        unmasked = lattice.present if self.border == "wrap" else lattice.panel
        grid = Grid(unmasked, self.border, self.pins, piece_pins=self.piece_pins, lattice=self.lattice, laying=laying)
        if self.mask:
            inside, is_traced = self.mask.fit_to(lattice)
            silhouette = self.mask.name if is_traced else None
            grid = replace(grid, inside=inside, traced=is_traced, silhouette=silhouette, framed=self.mask.framed)
            is_its_cells = self.mask.drawn or not (is_traced or self.mask.name)
            if self.cuts_cells and _has_an_outline_to_cut_to(grid, self.mask):
                from tileart.generators.maze.cutting import cut_to_outline

                grid = cut_to_outline(grid, self.mask)
            if self.edge != "whole" and not (is_its_cells or grid.contours):
                grid = self._with_true_outline(grid, self.mask)
            _require_some_cell(grid, "grid.mask", "nothing is left of the mask", "Use more columns, or a bolder shape.")
        elif self.symmetry and not grid.wraps and not lattice.is_rectangular:  # kept for old seeds: squares stay whole
            grid = symmetric_part(grid, self.symmetry)
            _require_some_cell(grid, "generator.symmetry", "no part of the grid is symmetric", "Use a larger grid.")
            if self.edge == "cut":
                grid = _with_tilers_outline(grid, self.symmetry)
        if self.edge == "cut" and self._kind.is_aperiodic and not (self.mask or (self.columns and self.rows)):
            grid = self._with_outline_of_room(grid)
        _require_pins_inside(grid)
        return grid

    def _with_outline_of_room(self, grid: Grid) -> Grid:
        """The grid with a rectangle of about the room's proportions to be cut to, since no repeat says where to cut."""
        from tileart.geometry import outlines

        covered = outlines.covered_box(grid.geometry, grid.inside)
        if not covered:
            return grid
        scale = min(covered.width / self.room.width, covered.height / self.room.height)
        box = covered.with_size(self.room.width * scale, self.room.height * scale)
        box = outlines.best_cut_within(box, grid.geometry, grid.inside)
        return replace(grid, contours=outlines.contours_of_box(box))

    def _with_true_outline(self, grid: Grid, mask: Mask) -> Grid:
        """The grid with its mask's contours and, if it is to be cut to them, with the cells that cover them."""
        if self.edge == "bent" and mask.name:  # its name says enough
            return grid
        from tileart.geometry import outlines

        lattice = grid.geometry
        if self.edge == "bent":
            return replace(grid, contours=outlines.contours_of(outlines.area_of_mask(mask, mask.box_on(lattice))))
        if mask.name and is_exact(mask.name, self.lattice):
            is_ragged = lattice.kind.tile_shape == HEXAGON
            return replace(grid, contours=outlines.hull_of_centres(lattice, grid.inside)) if is_ragged else grid
        inside, contours = outlines.cover_with_cells(mask, lattice)
        return replace(grid, inside=inside, traced=True, contours=contours)

    def _require_size(self, columns: int, rows: int) -> None:
        most_cells = self._kind.most_cells
        if columns * rows > most_cells or max(columns, rows) > MAX_SIDE:
            limit = f"{most_cells:,} cells" if columns * rows > most_cells else f"{MAX_SIDE:,} a side"
            cause = f"{columns:,} × {rows:,} cells is past the limit of {limit}"
            raise ConfigError(cause, "Use fewer columns or rows.", setting=("grid",))
        with about("grid"):
            require_size(self.lattice, columns, rows)
        if self.border == "wrap":
            _, down = self._repeat
            with as_clash("grid.border", beside="grid.rows" if rows % down else "grid.columns"):
                require_wrapping(self.lattice, columns, rows)


def _has_an_outline_to_cut_to(grid: Grid, mask: Mask) -> bool:
    """Whether the mask's outline differs from that of the cells which were traced from it."""
    is_the_lattices_own = grid.geometry.kind.is_radial and mask.name == "circle"
    return grid.traced and not mask.drawn and not is_the_lattices_own


def _round_up(number: int, step: int) -> int:
    return math.ceil(number / step) * step


@lru_cache(maxsize=256)  # a size is asked for many times, and each tries several
def _filled_box(lattice_name: str, columns: int, rows: int, is_masked: bool) -> Box:
    """The box that a grid of this size fills, or that its mask is fitted to."""
    lattice = lattice_of(lattice_name, (rows, columns))
    return lattice.mask_box if is_masked else lattice.bounds(lattice.panel)


@lru_cache(maxsize=256)
def _cut_box(lattice_name: str, columns: int, rows: int) -> Box:
    """The rectangle that a grid of this size is cut to."""
    from tileart.geometry.outlines import tilers_box

    lattice = lattice_of(lattice_name, (rows, columns))
    return tilers_box(lattice, lattice.panel) or lattice.bounds(lattice.panel)


def _with_tilers_outline(grid: Grid, symmetry: Symmetry) -> Grid:
    """A grid that was trimmed to a symmetry, with a rectangle to be cut to, if a rectangle has that symmetry."""
    from tileart.geometry import outlines

    kind = grid.geometry.kind
    keeps_a_rectangle = all(4 * move.turns % kind.turns == 0 for move in moves_of(symmetry, kind))
    box = outlines.tilers_box(grid.geometry, grid.inside) if keeps_a_rectangle and not kind.is_radial else None
    return replace(grid, contours=outlines.contours_of_box(box)) if box else grid


def _scale_to_hide(picture: Mask, width: float, height: float) -> float:
    """The least scale at which a maze of this width and height has room for a hidden picture."""
    picture_height, picture_width = picture.figure.shape
    cells_to_a_pixel = max(picture.least_scale, _CELLS_ACROSS_A_PICTURE / max(picture_height, picture_width))
    if picture.drawn:
        cells_to_a_pixel = max(cells_to_a_pixel, 2)
    across = cells_to_a_pixel * picture_width + _CELLS_ROUND_A_PICTURE
    down = cells_to_a_pixel * picture_height + _CELLS_ROUND_A_PICTURE
    return float(max(across / width, down / height))


def _require_some_cell(grid: Grid, setting: str, fault: str, remedy: str) -> None:
    if not grid.inside.any():
        because = f"{fault} at {grid.columns} × {grid.rows} cells"
        raise clash(setting, beside="grid.columns", because=because, remedy=remedy)


def _require_pins_inside(grid: Grid) -> None:
    cells_by_pin = [*((pin.cell,) for pin in grid.pins), *(pin.cells for pin in grid.piece_pins)]
    last_cell = show_cell((grid.rows - 1, grid.columns - 1))
    for number, cells in enumerate(cells_by_pin):
        for cell in cells:
            if grid.contains(cell):
                continue
            error = clash(
                "grid.pins",
                beside=setting_that_leaves_out(grid, cell),
                because=f"cell {show_cell(cell)} is outside the {'shape' if grid.spans(cell) else 'grid'}",
                remedy=f"Cells are [row, column], from [0, 0] to {last_cell}.",
            )
            error.setting += (number,)  # for the line of this very pin
            raise error
