"""A style with its options and colours settled, ready to draw tiles and tilings.

A tiling is drawn as a `TileGrid`: a few pictures, and for each cell an index into them. So the look first finds which
cells are drawn alike, and then has the style draw one picture for each *case* that occurs. A tile that is not laid is
never drawn. A colouring splits the cases further, by their colours.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry.arrays import Cell, Ints, Points
from tileart.geometry.fields import Field
from tileart.geometry.paths import Point
from tileart.geometry.shapes import SQUARE, STILL, CellShape, Move
from tileart.model.grid import EdgeKind
from tileart.model.tiles import Tile
from tileart.model.tiling import Layout, Tiling
from tileart.runtime.errors import ConfigError
from tileart.runtime.randomness import Rng
from tileart.styles.base import Corridor, DrawContext, Style, StyleOptions, Vary
from tileart.styles.bridges import bridge_on, shown_turns
from tileart.styles.colouring import Tints, tints_by_colouring, tints_by_field, with_underlay
from tileart.styles.palettes import Palette
from tileart.styles.symmetry import Copies, copies_in, move_picture

_SMALL_TILE = 9.0
"""In millimetres."""
_VARIANT_STREAM = 0x76617269616E74  # "variant" in ASCII
_FEWEST_STEPS, _MOST_STEPS = 24, 128
_MOST_SEGMENTS = 150_000
"""Each step of colour is a copy of every picture. So a busy style, in which steps show less, gets fewer."""
_MOST_KEYS_TO_COUNT = 1 << 20
"""Up to this many possible keys, counting them is quicker than sorting them."""


class _Case(NamedTuple):
    """All that a cell's picture depends on, except its colour."""

    tile: int
    turns: int
    shape: int
    variant: int
    surroundings: int
    at_edges: tuple[int, ...]
    move: Move
    """What is done to the drawing, in a cell that copies another."""
    shape_of_copy: int


@dataclass(frozen=True)
class Look:
    """A style, its options, and the context that all its tiles share."""

    style: Style[Any]
    options: StyleOptions
    context: DrawContext
    is_smooth: bool = False
    """Whether a colouring changes within each tile too, as a poster's does. See `smoothing.py`."""

    @property
    def palette(self) -> Palette:
        """The colours that it draws in."""
        return self.context.palette

    @property
    def corridor(self) -> Corridor:
        """The way through its tiles."""
        return self.style.corridor(self.options, self.with_medium(is_skeleton=self.swells).context)

    @property
    def is_coloured(self) -> bool:
        """Whether a tile's colour depends on where it lies."""
        return self.options.is_coloured

    @property
    def keeps_to_its_palette(self) -> bool:
        """Whether its colours all come from the palette, and not from a user's artwork or photograph."""
        field = self.options.vary and self.options.vary.colour
        return self.style.inking.keeps_to_palette(self.options) and not (field and field.colours)

    @property
    def swells(self) -> bool:
        """Whether a field sets the width of its lines."""
        return self.options.swells

    @property
    def edge_kind(self) -> EdgeKind:
        """What is done to a tiling's outer tiles."""
        if self.options.edge == "whole" or self.context.medium.is_real:
            return "whole"
        return self.style.edge.kind_on(self.context.shape)

    def with_context(self, **changes: Any) -> "Look":
        """The look with other values for some fields of its `DrawContext`."""
        return replace(self, context=replace(self.context, **changes))

    def with_medium(self, **changes: Any) -> "Look":
        """The look with other values for some fields of its `Medium`."""
        return self.with_context(medium=replace(self.context.medium, **changes))

    def _with_cell(self, **changes: Any) -> "Look":
        return self.with_context(cell=replace(self.context.cell, **changes))

    def _with_options(self, **changes: Any) -> "Look":
        return replace(self, options=self.options.model_copy(update=changes))

    def _without_colouring(self) -> "Look":
        vary = self.options.vary
        return self._with_options(colouring=None, vary=vary and vary.model_copy(update={"colour": None, "width": None}))

    def coloured_by(self, field: Field | None) -> "Look":
        """The look with this field, or none, in place of its colouring."""
        vary = (self.options.vary or Vary()).model_copy(update={"colour": field})
        return self._with_options(colouring=None, vary=vary)

    def in_tint(self, colour: Colour) -> "Look":
        """The look as it would be if its colouring gave every cell this colour."""
        return replace(self.coloured_by(None), context=self.style.inking.tint(self.context, colour))

    def suited_to(self, tiling: Tiling) -> "Look":
        """The look for this tiling's lattice and, if it is a weave, for its bridges."""
        if tiling.weave and not self.style.abilities.bridges:
            cause = "this style cannot draw a weave's bridges"
            raise ConfigError(cause, "Use one that can, such as walls or pipes.", setting=("style",))
        return self.with_context(shape=tiling.geometry.typical_shape)._with_cell(is_in_weave=tiling.weave)

    def with_whole_tiles(self) -> "Look":
        """The look with no tile cut or bent at the edge."""
        return self._with_options(edge="whole")

    def as_made(self) -> "Look":
        """The look of real tiles, of which all of a kind are alike."""
        return self._with_options(variants=False).with_medium(is_real=True)

    def draws_line_of(self, tiling: Tiling) -> bool:
        """Whether it draws a smooth line that the tiling has, and not its tiles."""
        return tiling.line is not None and self.style.abilities.free_line and not self.swells

    def wall_of(self, layout: Layout) -> Paint | None:
        """The stroke of a layout's walls, if it is drawn with any."""
        return self.suited_to(layout).corridor.wall if isinstance(layout, Tiling) else None

    def reach(self, layout: Layout) -> float:
        """How far the drawing goes past a layout's outer cells, in tiles."""
        if wall := self.wall_of(layout):
            return wall.width / 2
        return self.style.whole.reach(layout, self.options) if isinstance(layout, Tiling) else 0

    def picture(self, tile: Tile, turns: int = 0) -> Picture:
        """A real tile on its own, whose strokes stop at its edge."""
        return _draw_real_tile(self, tile, turns)

    def picture_among_others(self, tile: Tile) -> Picture:
        """A tile as it is drawn in a tiling, where its strokes may run on into its neighbours."""
        return _draw_tile(self, tile, 0)

    def draw(self, layout: Layout, at: Point, size: float) -> list[Item]:
        """A layout of either kind, with its lattice's origin at `at` and tiles `size` wide."""
        if isinstance(layout, Tiling):
            return self.draw_with(lambda look: look.draw_flat(layout, at, size), layout, at, size)
        draw_packing = self.style.whole.packing
        return [*draw_packing(layout, self.options, self.palette, at, size)] if draw_packing else []

    def draw_with(
        self,
        draw: Callable[["Look"], list[Item]],
        tiling: Tiling,
        at: Point,
        size: float,
        bend: Callable[[Points], Points] | None = None,
    ) -> list[Item]:
        """A tiling as a function draws it in flat colours, which are then smoothed if the look is smooth.

        If the function moves the cells, `bend` says where each point goes.
        """
        look = replace(self, is_smooth=False).suited_to(tiling).with_medium(is_small=size < _SMALL_TILE)
        if not (self.is_smooth and self.is_coloured):
            return draw(look)
        from tileart.styles.smoothing import Smoother

        return Smoother(tiling, at, size, draw, bend).draw(look)

    def draw_flat(self, tiling: Tiling, at: Point, size: float) -> list[Item]:
        """A tiling in flat colours, by a look that `draw_with` has suited to it and to its size on the page."""
        vary = self.options.vary
        if vary and vary.width and tiling.spans is None:
            from tileart.styles.swelling import outline_swelling_lines

            # A field of colour is read all along the lines, and not cell by cell.
            look = self._without_colouring() if vary.colour else self
            skeleton = look.with_medium(is_skeleton=True).grid(tiling, at, size)
            return outline_swelling_lines(skeleton, tiling, vary.width, vary.colour, self.palette)

        def plain_grids() -> list[TileGrid]:
            return self._without_colouring()._grids_by_size(tiling, at, size)

        if shapes := self.style.whole.tiling(tiling, plain_grids, self.options, self.palette):
            return [shape.place(at, size) for shape in shapes]
        if shapes := self._draw_whole_cells(tiling):
            return [shape.place(at, size) for shape in shapes]
        grids = self._grids_by_size(tiling, at, size)
        border = self.style.whole.border(tiling, grids[0], self.options, self.context) if tiling.spans is None else []
        return [*(shape.place(at, size) for shape in border), *grids]

    def _draw_whole_cells(self, tiling: Tiling) -> list[Shape]:
        """The shapes of a style that draws each cell in its place, layer by layer, or nothing if it draws tiles."""
        if self.context.medium.is_real:
            return []
        tints = cache(lambda: self._tints(tiling, _MOST_STEPS))

        def context_at(cell: Cell) -> DrawContext:
            if not self.is_coloured:
                return self.context
            colours = (tints().colours[grid[cell]] for grid in tints().cells)
            strands = tuple(self.style.inking.tint(self.context, colour) for colour in colours)
            return replace(strands[0], strands=strands)

        cells = self.style.whole.cells(tiling, self.options, context_at) or []
        return [shape for layer in zip(*cells, strict=True) for shapes in layer for shape in shapes]

    def _grids_by_size(self, tiling: Tiling, at: Point, size: float) -> list[TileGrid]:
        """A grid for each size of tile, the largest first."""
        return [self._for_span(span, tiling).grid(part, at, size * span) for span, part in tiling.by_size()]

    def _for_span(self, span: int, tiling: Tiling) -> "Look":
        """The look for a tiling's tiles of one size."""
        if tiling.spans is None:
            return self
        halvings = round(math.log2(tiling.largest_span // span))
        return self._with_cell(span=span, swaps_tones=halvings % 2 == 1)

    def tinted_drawings(self, tiling: Tiling) -> Iterator[Callable[[Colour], Picture]]:
        """For each case that the tiling has, a function that draws it in any tint."""
        tinted = cache(self.with_medium(is_skeleton=self.swells).in_tint)

        def draw(span: int, part: Tiling, case: _Case, colour: Colour) -> Picture:
            return tinted(colour)._for_span(span, tiling)._draw_case(part, case)

        for span, part in tiling.by_size():
            for case in self.coloured_by(None)._find_cases(part)[0]:
                yield partial(draw, span, part, case)

    def grid_in_tints(self, tiling: Tiling, tints: Tints) -> TileGrid:
        """The tiling's pictures with these colours for its strands, and tiles 1 wide."""
        pictures, cells = self._draw_in_colours(tiling, *self._find_cases(tiling), tints)
        return TileGrid(pictures, cells, (0, 0), 1, lattice=tiling.lattice, laying=tiling.laying)

    def grid(self, tiling: Tiling, at: Point, size: float) -> TileGrid:
        """The tiling's pictures in their cells, with nothing under or over them."""
        cases, cells = self._find_cases(tiling)
        pictures = tuple(self._draw_case(tiling, case) for case in cases)
        if self.is_coloured:
            tints = self._tints(tiling, _colour_steps_for(pictures))
            pictures, cells = self._draw_in_colours(tiling, cases, cells, tints)
        return TileGrid(pictures, cells, at, size, lattice=tiling.lattice, laying=tiling.laying)

    def _find_cases(self, tiling: Tiling) -> tuple[list[_Case], Ints]:
        """The different drawings that a tiling needs, and for each cell an index into them or -1."""
        lattice = tiling.geometry
        shapes = lattice.shapes_of(*np.indices(tiling.tiles.shape)) if len(lattice.shapes) > 1 else None
        surroundings = self.style.variety.surroundings(tiling, self.options) if self.options.variants else None
        edge_rows, edge_numbers = self._number_edge_rows(tiling)
        # The facts are in the order of a `_Case`'s fields. In a symmetric tiling, a cell takes those of its *leader*,
        # the cell that it is a copy of.
        facts = [tiling.tiles, shown_turns(tiling), shapes, self._choose_variants(tiling), surroundings, edge_numbers]
        moves = [STILL]
        if copies := self._copies(tiling):
            moves = copies.own_moves
            leaders = copies.leaders.reshape(tiling.tiles.shape)
            facts = [None if fact is None else fact.ravel()[leaders] for fact in facts]
            facts += [copies.moves.reshape(leaders.shape), shapes]
        else:
            facts += [None, None]
        rows, cells = _distinct_rows(facts, tiling)
        cases = [
            _Case._make((*drawing, edge_rows[edges], moves[move], shape_of_copy))
            for *drawing, edges, move, shape_of_copy in rows
        ]
        return cases, cells

    def _number_edge_rows(self, tiling: Tiling) -> tuple[list[tuple[int, ...]], Ints | None]:
        """The different rows that `Variety.at_edges` gives, and for each cell an index into them."""
        at_edges = self.style.variety.at_edges(tiling, self.options)
        if at_edges is None:
            return [()], None
        distinct, numbers = np.unique(at_edges, axis=0, return_inverse=True)
        return [*map(tuple, distinct.tolist())], numbers.reshape(tiling.tiles.shape)

    def _copies(self, tiling: Tiling) -> Copies | None:
        """Which cells copy another's drawing, where the tiling is symmetric and a tile's own drawing need not be."""
        variety = self.style.variety
        if not tiling.symmetry or self.context.medium.is_real:
            return None
        has_crossings = self.style.abilities.links and tiling.tileset.has_links
        if variety.variants_for(tiling.tileset) == 1 and not has_crossings:
            return None
        return copies_in(tiling)

    def _choose_variants(self, tiling: Tiling) -> Ints | None:
        """Which of the style's drawings each cell has, or None if all have the first."""
        variety = self.style.variety
        if variety.variants_for(tiling.tileset) == 1 or not self.options.variants:
            return None
        # The stream is their own, so that the layout does not depend on them.
        rng = Rng(tiling.seed ^ _VARIANT_STREAM)
        variants: Ints = rng.many_below(tiling.tiles.size, variety.variants).astype(np.int32)
        if tiling.symmetry:
            variants[copies_in(tiling).is_own_image] = 0
        return variants.reshape(tiling.tiles.shape)

    def _draw_case(self, tiling: Tiling, case: _Case) -> Picture:
        shapes = tiling.geometry.shapes
        look = _for_cell(self, case.variant, shapes[case.shape], case.surroundings, case.at_edges)
        picture = _draw_tile(look, tiling.tileset.tiles[case.tile], case.turns)
        if not case.move.mirror and not case.move.turns:
            return picture
        return _move_picture(picture, case.move, shapes[case.shape_of_copy])

    def _tints(self, tiling: Tiling, steps: int) -> Tints:
        """The colour of each strand of each cell."""
        if field := self.options.vary and self.options.vary.colour:
            return tints_by_field(field, tiling, self.palette, steps)
        tints = tints_by_colouring(str(self.options.colouring), tiling, self.palette, steps)
        copies = self._copies(tiling)
        if not copies or self.options.colouring == "gradient":
            return tints
        # A copy's strands are listed in its leader's order, and have the same colours.
        rows, columns = np.divmod(copies.leaders.reshape(tiling.tiles.shape), tiling.columns)
        return replace(tints, cells=tints.cells[:, rows, columns])

    def _draw_in_colours(
        self, tiling: Tiling, cases: list[_Case], cells: Ints, tints: Tints
    ) -> tuple[tuple[Picture, ...], Ints]:
        """A picture for each case in each set of colours that it has, and for each cell an index into them."""

        @cache
        def look_in(colour: Colour) -> Look:
            return replace(self, context=self.style.inking.tint(self.context, colour))

        def draw(case: _Case, colours: list[Colour]) -> Picture:
            look = look_in(colours[0])
            if len(set(colours)) > 1:
                look = look.with_context(strands=tuple(look_in(colour).context for colour in colours))
            return look._draw_case(tiling, case)

        rows, cells = _distinct_rows([cells, *tints.cells], tiling)
        pictures = []
        for case_number, *places in rows:
            case = cases[case_number]
            picture = draw(case, [tints.colours[place] for place in places])
            if tints.is_smooth and not self.context.medium.is_skeleton:
                picture = with_underlay(picture, draw(case, [tints.beneath(place) for place in places]))
            pictures.append(picture)
        return tuple(pictures), cells


def _distinct_rows(facts: list[Ints | None], tiling: Tiling) -> tuple[list[list[int]], Ints]:
    """The different rows of facts that a tiling's cells have, in order, and for each cell an index into them or -1.

    Each fact is a grid of small numbers, or None for 0 throughout. A cell's facts are the digits of one key.
    """
    inside = tiling.inside
    counts = [1 if fact is None else max(int(fact.max()), 0) + 1 for fact in facts]
    possible_keys = math.prod(counts)
    keys: Ints = np.zeros(inside.shape, dtype=np.int32 if possible_keys < 2**31 else np.int64)
    for fact, count in zip(facts, counts, strict=True):
        if fact is not None and count > 1:
            keys *= count
            keys += fact.astype(keys.dtype, copy=False)
    keys_inside = keys[inside]
    if possible_keys <= _MOST_KEYS_TO_COUNT:
        is_used = np.bincount(keys_inside) > 0
        used = np.flatnonzero(is_used)
        places = (is_used.cumsum(dtype=np.int32) - 1)[keys_inside]
    else:
        used, places = np.unique(keys_inside, return_inverse=True)
    cells = np.full(inside.shape, -1, dtype=np.int16 if len(used) < 2**15 else np.int32)
    cells[inside] = places
    return np.transpose(np.unravel_index(used, counts)).tolist(), cells


def _colour_steps_for(pictures: tuple[Picture, ...]) -> int:
    """How many steps of colour these pictures can afford."""
    segments = sum(len(shape.path) for picture in pictures for shape in picture.shapes())
    return max(_FEWEST_STEPS, min(_MOST_STEPS, _MOST_SEGMENTS // max(segments, 1)))


_move_picture = lru_cache(maxsize=4096)(move_picture)


@lru_cache(maxsize=256)
def _for_cell(look: Look, variant: int, shape: CellShape, surroundings: int, at_edges: tuple[int, ...]) -> Look:
    """The look for one kind of cell. Most of a tiling's cases share one, and so do the tilings of a series."""
    return look.with_context(shape=shape)._with_cell(variant=variant, surroundings=surroundings, at_edges=at_edges)


@lru_cache(maxsize=4096)
def _draw_tile(look: Look, tile: Tile, turns: int) -> Picture:
    """The picture of a turned tile. It is cached, so that formats see one object for one picture and store it once."""
    draw = look.style.draw
    if not draw:
        raise ConfigError("this style draws packings, not tiles", "Use another.", setting=("style",))
    context = look.context
    if turns and context.shape.is_regular and not (context.cell.surroundings or context.cell.at_edges):
        return _draw_tile(look, tile, 0).rotate(turns)
    if context.cell.is_in_weave:
        context = replace(context, cell=replace(context.cell, bridge=bridge_on(tile, turns)))
    # Neither an irregular cell nor what lies round a cell can be turned, so the tile's paths are.
    picture = draw(tile.after_move(Move(False, turns)), look.options, context)
    picture = replace(picture, shape=context.shape)
    if picture.overhang and context.medium.is_real:
        from tileart.drawing.cropping import cut_to_tile

        return cut_to_tile(picture)
    return picture


@lru_cache(maxsize=4096)
def _draw_real_tile(look: Look, tile: Tile, turns: int) -> Picture:
    """The picture of a tile that has no neighbour to run on into."""
    picture = _draw_tile(look.with_medium(is_real=True), tile, turns)
    if picture.shape == SQUARE:  # its strokes have no overshoot to cut off
        return picture
    from tileart.drawing.cropping import cut_to_tile

    return cut_to_tile(picture)
