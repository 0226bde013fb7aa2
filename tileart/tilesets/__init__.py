"""The built-in tilesets."""

from collections.abc import Callable
from functools import cache

from tileart.options import pick
from tileart.tiles import TileSet
from tileart.tilesets import segments, truchet, wang

TILESETS: dict[str, Callable[[], TileSet]] = {
    "wang16": lambda: wang.WANG16,
    "reduced10": lambda: wang.REDUCED10,
    "labyrinth6": lambda: wang.LABYRINTH6,
    "minimal4": lambda: wang.MINIMAL4,
    "vine4": lambda: wang.VINE4,
    "truchet2": lambda: truchet.TRUCHET2,
    "segment70": segments.segment70,
    "segment64": segments.segment64,
    "segment36": segments.segment36,
}


@cache
def built_in(name: str) -> TileSet:
    """The built-in tileset of this name."""
    return TILESETS[pick(name, TILESETS, "tileset")]()
