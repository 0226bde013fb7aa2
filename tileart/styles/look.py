"""A style with its options and colours settled, ready to draw tiles and tilings."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Picture, TileGrid
from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.paths import Point
from tileart.geometry.shapes import SQUARE, STILL, CellShape, Move
from tileart.geometry.symmetry import has_mirror
from tileart.model.tiles import Tile
from tileart.model.tiling import CROSSING, Layout, Tiling
from tileart.runtime.errors import ConfigError
from tileart.runtime.randomness import Rng
from tileart.styles.base import Corridor, DrawContext, Style, StyleOptions
from tileart.styles.colouring import field_tints, tints
from tileart.styles.colouring.pictures import crossed, underlaid
from tileart.styles.palettes import Palette
from tileart.styles.symmetry import Copies, copies_in, moved_picture

_SMALL_TILE = 9.0
"""In millimetres."""
_VARIANT_STREAM = 0x76617269616E74
_FEWEST_STEPS, _MOST_STEPS = 24, 128
_MOST_SEGMENTS = 150_000
"""Each step of colour is a copy of every picture. So a busy style, in which steps show less, gets fewer."""


class _Kind(NamedTuple):
    """All that a cell's picture depends on, but for its colour."""

    tile: int
    turns: int
    shape: int
    variant: int
    surroundings: int
    move: Move
    """What is done to the drawing, in a cell that copies another."""


@dataclass(frozen=True)
class Look:
    style: Style[Any]
    options: StyleOptions
    context: DrawContext

    @property
    def palette(self) -> Palette:
        return self.context.palette

    @property
    def corridor(self) -> Corridor:
        return self.style.corridor(self.options, replace(self.context, skeleton=self.swells))

    @property
    def is_coloured(self) -> bool:
        return self.options.is_coloured

    @property
    def keeps_to_its_palette(self) -> bool:
        """Whether its colours all come from the palette, and not from a user's artwork or photograph."""
        field = self.options.vary and self.options.vary.colour
        return self.style.keeps_to_palette(self.options) and not (field and field.colours)

    @property
    def swells(self) -> bool:
        return self.options.swells

    def plain(self) -> "Look":
        """The look with no colour that depends on a place."""
        return replace(self, options=self.options.model_copy(update={"colouring": None, "vary": None}))

    def reach(self, layout: Layout) -> float:
        """How far the drawing goes past a layout's outer cells, in tiles."""
        rim = self.rim_of(layout)
        return rim.width / 2 if rim else self.style.reach(layout, self.options) if isinstance(layout, Tiling) else 0

    def with_context(self, **changes: Any) -> "Look":
        return replace(self, context=replace(self.context, **changes))

    def suited_to(self, tiling: Tiling) -> "Look":
        if tiling.weave and not self.style.bridges:
            raise ConfigError(
                "this style cannot draw a weave's bridges",
                "Use one that can, such as walls or pipes.",
                setting=("style",),
            )
        return self.with_context(bridges=tiling.weave, shape=tiling.geometry.shapes[-1])

    def rim_of(self, layout: Layout) -> Paint | None:
        """The line that finishes a layout's outer walls, if it has any."""
        return self.suited_to(layout).corridor.rim if isinstance(layout, Tiling) else None

    def as_made(self) -> "Look":
        """The look of real tiles, of which all of a kind are alike."""
        return replace(self, options=self.options.model_copy(update={"variants": False})).with_context(is_real=True)

    def picture(self, tile: Tile, turns: int = 0) -> Picture:
        """A tile on its own, as it is made."""
        return _made(self, tile, turns)

    def laid(self, tile: Tile) -> Picture:
        """A tile as it is drawn among others, into which its strokes may run on."""
        return _picture(self, tile, 0)

    def draw(self, layout: Layout, at: Point, size: float) -> list[Item]:
        """A layout of either kind, with its lattice's origin at `at` and tiles `size` wide."""
        if isinstance(layout, Tiling):
            return self.suited_to(layout).with_context(is_small=size < _SMALL_TILE)._tiles(layout, at, size)
        return (
            [*self.style.draw_packing(layout, self.options, self.palette, at, size)] if self.style.draw_packing else []
        )

    def _tiles(self, tiling: Tiling, at: Point, size: float) -> list[Item]:
        vary, sizes = self.options.vary, tiling.by_size()
        if vary and vary.width and tiling.spans is None:
            from tileart.styles.swelling import swollen

            skeleton = (self.plain() if vary.colour else self).with_context(skeleton=True).grid(tiling, at, size)
            return swollen(skeleton, tiling, vary.width, vary.colour, self.palette)

        def grids(look: Look) -> list[TileGrid]:
            if tiling.spans is None:
                return [look.grid(tiling, at, size)]
            swapped = ((span, own, (sizes[0][0] // span).bit_length() % 2 == 0) for span, own in sizes)
            return [
                look.with_context(span=span, is_swapped=swap).grid(own, at, size * span) for span, own, swap in swapped
            ]

        if whole := self.style.merged(tiling, lambda: grids(self.plain()), self.options, self.palette):
            return [shape.placed(at, size) for shape in whole]
        drawn = grids(self)
        under = self.style.finish(tiling, drawn[0], self.options) if tiling.spans is None else []
        return [*(shape.placed(at, size) for shape in under), *drawn]

    def grid(self, tiling: Tiling, at: Point, size: float) -> TileGrid:
        kinds, keys = self._kinds(tiling)
        if self.is_coloured:
            return TileGrid(*self._coloured(tiling, kinds, keys), at, size, lattice=tiling.lattice)
        return TileGrid(tuple(self._drawn(tiling, kind) for kind in kinds), keys, at, size, lattice=tiling.lattice)

    def _kinds(self, tiling: Tiling) -> tuple[list[_Kind], Ints]:
        """The different drawings that a tiling needs, and for each cell a place among them or -1."""
        lattice, shape = tiling.geometry, tiling.tiles.shape
        around = self.style.surroundings(tiling, self.options) if self.options.variants else None
        variants = self._variants(tiling)
        facts: list[tuple[Ints | int, int]] = [
            (shown_turns(tiling), tiling.tileset.sides),
            (lattice.shapes_of(*np.indices(shape)), len(lattice.shapes)) if lattice.shapes[1:] else (0, 1),
            (0, 1) if variants is None else (variants, self.style.variants),
            (0, 1) if around is None else (around, int(around.max()) + 1),
        ]
        keys: Ints = tiling.tiles.astype(np.int32)
        for values, count in (fact for fact in facts if fact[1] > 1):
            keys = keys * count + values
        moves = [STILL]
        if copies := self._copies(tiling):
            moves = copies.own_moves
            keys = (keys.ravel()[copies.leaders] * len(moves) + copies.moves).reshape(shape)
        keys = np.where(tiling.inside, keys, -1)
        used = np.flatnonzero(np.bincount(keys[tiling.inside]))
        places = np.full(used[-1] + 2, -1, dtype=np.int16 if len(used) < 2**15 else np.int32)
        places[used] = np.arange(len(used))
        counts = len(tiling.tileset.tiles), *(count for _, count in facts), len(moves)
        kinds = np.transpose(np.unravel_index(used, counts)).tolist()
        return [_Kind._make((*kind, moves[move])) for *kind, move in kinds], places[keys]

    def _copies(self, tiling: Tiling) -> Copies | None:
        """Which cells copy another's drawing, where the tiling is symmetric and a tile's own drawing need not be."""
        has_choices = self.style.variants > 1 or (self.style.draws_links and tiling.tileset.has_links)
        if not tiling.symmetry or not has_choices or self.context.is_real:
            return None
        return copies_in(tiling, with_mirrors=not self.style.is_handed)

    def _variants(self, tiling: Tiling) -> Ints | None:
        """Which of the style's drawings each cell has, or None if all have the first."""
        if self.style.variants == 1 or not self.options.variants:
            return None
        if self.style.is_handed and tiling.symmetry and has_mirror(tiling.symmetry, tiling.geometry.kind):
            return None
        # The stream is their own, so that the layout does not depend on them.
        words = Rng(tiling.seed ^ _VARIANT_STREAM).words(tiling.tiles.size)
        variants: Ints = (words * self.style.variants >> 32).astype(np.int32)
        if tiling.symmetry:
            variants[copies_in(tiling, with_mirrors=True).is_own_image] = 0
        return variants.reshape(tiling.tiles.shape)

    def _drawn(self, tiling: Tiling, kind: _Kind) -> Picture:
        shape = tiling.geometry.shapes[kind.shape]
        look = _for_cell(self, kind.variant, shape, kind.surroundings)
        return _moved(_picture(look, tiling.tileset.tiles[kind.tile], kind.turns), kind.move)

    def _coloured(self, tiling: Tiling, kinds: list[_Kind], keys: Ints) -> tuple[tuple[Picture, ...], Ints]:
        segments = sum(len(shape.path) for kind in kinds for shape in self._drawn(tiling, kind).shapes())
        steps = max(_FEWEST_STEPS, min(_MOST_STEPS, _MOST_SEGMENTS // max(segments, 1)))
        field = self.options.vary and self.options.vary.colour
        found = (
            field_tints(field, tiling, self.palette, steps)
            if field
            else tints(str(self.options.colouring), tiling, self.palette, steps)
        )

        if (copies := self._copies(tiling)) and not field and self.options.colouring != "gradient":
            # A copy's strands are listed in its leader's order, and have the same colours.
            rows, columns = np.divmod(copies.leaders.reshape(keys.shape), tiling.columns)
            found = replace(found, cells=found.cells[:, rows, columns])

        @cache
        def look(colour: Colour) -> Look:
            return replace(self, context=self.style.tinted(self.context, colour))

        def drawn(key: int, colours: list[Colour]) -> Picture:
            first = look(colours[0])
            if len(set(colours)) == 1:
                return first._drawn(tiling, kinds[key])
            if tiling.tileset.has_links or self.style.bridges_by_strands:
                # A bridge that is turned has its east-west path on top.
                colours = colours[::-1] if tiling.weave and kinds[key].turns % 2 else colours
                return first.with_context(strands=tuple(look(one).context for one in colours))._drawn(
                    tiling, kinds[key]
                )
            return crossed(*(look(colour)._drawn(tiling, kinds[key]) for colour in colours))

        shape = (int(keys.max()) + 1, *[len(found.colours)] * len(found.cells))
        wanted = np.ravel_multi_index((keys[tiling.inside], *found.cells[:, tiling.inside]), shape)
        used, places = np.unique(wanted, return_inverse=True)
        pictures = []
        for key, *tones in np.transpose(np.unravel_index(used, shape)).tolist():
            picture = drawn(key, [found.colours[tone] for tone in tones])
            if found.smooth and not self.context.skeleton:
                picture = underlaid(picture, drawn(key, [found.beneath(tone) for tone in tones]))
            pictures.append(picture)
        cells = np.full(keys.shape, -1, dtype=np.int16 if len(used) < 2**15 else np.int32)
        cells[tiling.inside] = places
        return tuple(pictures), cells


_moved = lru_cache(maxsize=4096)(moved_picture)


@lru_cache(maxsize=256)
def _for_cell(look: Look, variant: int, shape: CellShape, surroundings: int) -> Look:
    """The look for one kind of cell. Most of a tiling's kinds share one, and so do the tilings of a series."""
    return look.with_context(variant=variant, shape=shape, surroundings=surroundings)


@lru_cache(maxsize=4096)
def _picture(look: Look, tile: Tile, turns: int) -> Picture:
    """Cached, so that formats see one object for one picture and store it once."""
    if not (draw := look.style.draw):
        raise ConfigError("this style draws packings, not tiles", "Use another.", setting=("style",))
    if turns and look.context.shape.is_regular and not look.context.surroundings:
        return _picture(look, tile, 0).turned(turns)
    # Neither a ring's cell nor what lies round a cell can be turned, so the tile's paths are.
    picture = replace(draw(tile.moved(Move(False, turns)), look.options, look.context), shape=look.context.shape)
    if picture.overhang and look.context.is_real:
        from tileart.drawing.cropping import cut_to_tile

        return cut_to_tile(picture)
    return picture


@lru_cache(maxsize=4096)
def _made(look: Look, tile: Tile, turns: int) -> Picture:
    """A real tile has no neighbour to run on into."""
    picture = _picture(look.with_context(is_real=True), tile, turns)
    if picture.shape == SQUARE:
        return picture
    from tileart.drawing.cropping import cut_to_tile

    return cut_to_tile(picture)


def east_west_bridges(tiling: Tiling) -> Bools:
    """The bridges whose east-west path is the upper one. Alternating them makes a weave look woven."""
    chequer = np.add.outer(np.arange(tiling.rows), np.arange(tiling.columns)) % 2 == 1
    found: Bools = (tiling.path_sides == CROSSING) & chequer
    return found


def shown_turns(tiling: Tiling) -> Ints:
    if not tiling.weave:
        return tiling.turns
    return np.where(tiling.path_sides == CROSSING, east_west_bridges(tiling), tiling.turns)
