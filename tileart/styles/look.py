"""A style with its options and colours settled, ready to draw tiles and tilings."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from tileart.colours import Colour
from tileart.drawing.model import Picture, TileGrid
from tileart.drawing.paths import Point
from tileart.errors import ConfigError
from tileart.grid import Bools, Ints
from tileart.randomness import Rng
from tileart.styles.base import COLOURINGS, Brief, Corridor, Style, StyleOptions
from tileart.styles.colouring import tints
from tileart.styles.colouring.pictures import crossed, underlaid
from tileart.styles.palettes import Palette
from tileart.tiles import Tile
from tileart.tiling import CROSSING, Tiling

_VARIANT_STREAM = 0x76617269616E74
_FEWEST_STEPS, _MOST_STEPS = 24, 128
_MOST_SEGMENTS = 150_000
"""Each step of colour is a copy of every picture. So a busy style, in which steps show less, gets fewer."""


@dataclass(frozen=True)
class Look:
    style: Style[Any]
    options: StyleOptions
    brief: Brief

    @property
    def palette(self) -> Palette:
        return self.brief.palette

    @property
    def corridor(self) -> Corridor:
        return self.style.corridor(self.options, self.brief)

    @property
    def is_coloured(self) -> bool:
        """Whether a tile's colour depends on where it lies."""
        return self.options.colouring in COLOURINGS

    def briefed(self, **changes: Any) -> "Look":
        return replace(self, brief=replace(self.brief, **changes))

    def suited_to(self, tiling: Tiling) -> "Look":
        if tiling.weave and not self.style.bridges:
            raise ConfigError(
                "this style cannot draw a weave's bridges",
                "Use one that can, such as walls or pipes.",
                setting=("style",),
            )
        return self.briefed(bridges=tiling.weave)

    def as_made(self) -> "Look":
        """The look of real tiles, of which all of a kind are alike."""
        self._require_tiles_alike()
        return replace(self, options=self.options.model_copy(update={"variants": False}))

    def _require_tiles_alike(self) -> None:
        if self.is_coloured:
            cause = f"real tiles of one kind are all alike, so they cannot be coloured by {self.options.colouring}"
            raise ConfigError(cause, "Remove this, or make a poster.", setting=("style", "colouring"))

    def picture(self, tile: Tile, turns: int = 0) -> Picture:
        """A tile on its own, as it is made."""
        self._require_tiles_alike()
        return _picture(self, tile, turns)

    def grid(self, tiling: Tiling, at: Point, size: float) -> TileGrid:
        count = self.style.variants if self.options.variants else 1
        poses = tiling.tiles.astype(np.int32) * 4 + shown_turns(tiling)
        keys = np.where(tiling.inside, poses * count + _variants(tiling, count) if count > 1 else poses, -1)
        if self.is_coloured:
            return TileGrid(*self._coloured(tiling, keys, count), at, size)
        used = np.flatnonzero(np.bincount(keys[tiling.inside]))
        places = np.full(used[-1] + 2, -1, dtype=np.int16)
        places[used] = np.arange(len(used))
        return TileGrid(tuple(self._keyed(tiling, key, count) for key in used.tolist()), places[keys], at, size)

    def _keyed(self, tiling: Tiling, key: int, variants: int) -> Picture:
        pose, variant = divmod(key, variants)
        return _picture(self.briefed(variant=variant), tiling.tileset.tiles[pose // 4], pose % 4)

    def _coloured(self, tiling: Tiling, keys: Ints, variants: int) -> tuple[tuple[Picture, ...], Ints]:
        plain = (self._keyed(tiling, key, variants) for key in np.unique(keys[tiling.inside]).tolist())
        segments = sum(len(shape.path) for picture in plain for shape in picture.shapes())
        steps = max(_FEWEST_STEPS, min(_MOST_STEPS, _MOST_SEGMENTS // segments))
        found = tints(str(self.options.colouring), tiling, self.palette, steps)

        @cache
        def look(colour: Colour) -> Look:
            return replace(self, brief=self.style.tinted(self.brief, colour))

        def drawn(key: int, north_south: Colour, east_west: Colour) -> Picture:
            picture = look(north_south)._keyed(tiling, key, variants)
            return (
                picture if north_south == east_west else crossed(picture, look(east_west)._keyed(tiling, key, variants))
            )

        shape = (int(keys.max()) + 1, len(found.colours), len(found.colours))
        wanted = np.ravel_multi_index((keys[tiling.inside], *found.cells[:, tiling.inside]), shape)
        used, places = np.unique(wanted, return_inverse=True)
        pictures = []
        for key, first, second in np.transpose(np.unravel_index(used, shape)).tolist():
            picture = drawn(key, found.colours[first], found.colours[second])
            if found.smooth:
                picture = underlaid(picture, drawn(key, found.beneath(first), found.beneath(second)))
            pictures.append(picture)
        cells = np.full(keys.shape, -1, dtype=np.int16 if len(used) < 2**15 else np.int32)
        cells[tiling.inside] = places
        return tuple(pictures), cells


def _variants(tiling: Tiling, count: int) -> Ints:
    """A drawing for each cell, from a stream of its own so that the layout does not depend on it."""
    words = Rng(tiling.seed ^ _VARIANT_STREAM).words(tiling.tiles.size)
    return (words * count >> 32).astype(np.int32).reshape(tiling.tiles.shape)


@lru_cache(maxsize=4096)
def _picture(look: Look, tile: Tile, turns: int) -> Picture:
    """Cached, so that formats see one object for one picture and store it once."""
    return _picture(look, tile, 0).turned(turns) if turns else look.style.draw(tile, look.options, look.brief)


def east_west_bridges(tiling: Tiling) -> Bools:
    """The bridges whose east-west path is the upper one. Alternating them makes a weave look woven."""
    chequer = np.add.outer(np.arange(tiling.rows), np.arange(tiling.columns)) % 2 == 1
    found: Bools = (tiling.path_sides == CROSSING) & chequer
    return found


def shown_turns(tiling: Tiling) -> Ints:
    if not tiling.weave:
        return tiling.turns
    return np.where(tiling.path_sides == CROSSING, east_west_bridges(tiling), tiling.turns)
