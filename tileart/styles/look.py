"""A style with its options and colours settled, ready to draw tiles and tilings."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from tileart.drawing.model import Picture, TileGrid
from tileart.drawing.paths import Point
from tileart.errors import ConfigError
from tileart.grid import Bools, Ints
from tileart.randomness import Rng
from tileart.styles.base import Brief, Corridor, Style, StyleOptions
from tileart.styles.palettes import Palette
from tileart.tiles import Tile
from tileart.tiling import CROSSING, Tiling

_VARIANT_STREAM = 0x76617269616E74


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

    def briefed(self, **changes: Any) -> "Look":
        return replace(self, brief=replace(self.brief, **changes))

    def suited_to(self, tiling: Tiling) -> "Look":
        if tiling.weave and not self.style.bridges:
            raise ConfigError("this style cannot draw a weave's bridges", "Use walls or pipes.", setting=("style",))
        return self.briefed(bridges=tiling.weave)

    def as_made(self) -> "Look":
        """The look of real tiles, of which all of a kind are alike."""
        return replace(self, options=self.options.model_copy(update={"variants": False}))

    def picture(self, tile: Tile, turns: int = 0) -> Picture:
        return _picture(self, tile, turns)

    def grid(self, tiling: Tiling, at: Point, size: float) -> TileGrid:
        count = self.style.variants if self.options.variants else 1
        poses = tiling.tiles.astype(np.int32) * 4 + shown_turns(tiling)
        keys = np.where(tiling.inside, poses * count + _variants(tiling, count) if count > 1 else poses, -1)
        used = np.flatnonzero(np.bincount(keys[tiling.inside]))
        places = np.full(used[-1] + 2, -1, dtype=np.int16)
        places[used] = np.arange(len(used))
        pictures = tuple(
            self.briefed(variant=variant).picture(tiling.tileset.tiles[pose // 4], pose % 4)
            for pose, variant in (divmod(key, count) for key in used.tolist())
        )
        return TileGrid(pictures, places[keys], at, size)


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
