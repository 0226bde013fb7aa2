"""Where tilesets come from. Each source gives the same plain data, a `TileSet`.

    TILESETS      the built-in sets, from `wang`, `corners`, `truchet`, `segments` and `macmahon`
    options       a config's `tileset` section: the user's own tiles, and the narrowing of any set
    tiled         a tileset file of the Tiled editor
    unlabelled    a sprite sheet or a folder of images, whose labels `sides` finds from the pixels

`unplaceable` says which tiles of a set can never be laid, for `tileart check`.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from tileart.geometry.lattices import LATTICES, REGULAR_LATTICES
from tileart.model.tiles import TileSet
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import pick
from tileart.tilesets import corners, segments, truchet, wang
from tileart.tilesets.macmahon import macmahon

TILESETS: dict[str, Callable[[], TileSet]] = {
    "wang16": lambda: wang.WANG16,
    "reduced10": lambda: wang.REDUCED10,
    "labyrinth6": lambda: wang.LABYRINTH6,
    "minimal4": lambda: wang.MINIMAL4,
    "vine4": lambda: wang.VINE4,
    "corner16": corners.corner16,
    "blob47": corners.blob47,
    "truchet2": lambda: truchet.TRUCHET2,
    "carlson": lambda: truchet.CARLSON,
    "segment70": segments.segment70,
    "segment64": segments.segment64,
    "segment36": segments.segment36,
    "macmahon-squares": lambda: macmahon("square", 3, board=(4, 6)),
    "hex64": lambda: wang.every_path("hex"),
    "hex14": lambda: wang.one_of_each_family("hex", "lagoon"),
    "hex-path": lambda: wang.one_path("hex", "labyrinth"),
    "hex-truchet": lambda: truchet.HEX_TRUCHET,
    "triangle8": lambda: wang.every_path("triangle"),
    "triangle4": lambda: wang.one_of_each_family("triangle", "terracotta"),
    "triangle-path": lambda: wang.one_path("triangle", "random"),
    "triangle-truchet": lambda: truchet.TRIANGLE_TRUCHET,
    "macmahon-triangles": lambda: macmahon("triangle", 4),
    "round": lambda: wang.every_path("round"),
    "penrose": lambda: wang.plain("penrose"),
    "penrose16": lambda: wang.every_path("penrose"),
    "spectre": lambda: wang.plain("spectre"),
    "spectre128": lambda: wang.every_path("spectre"),
}
# Every other lattice has two sets that follow from its name: plain tiles, and every path.
_PATTERNS = [lattice for lattice in LATTICES if lattice not in wang.NUMBERED_PATH_SETS]
for _pattern in _PATTERNS:
    TILESETS[_pattern] = partial(wang.plain, _pattern)
    TILESETS[wang.name_of_every_path(_pattern)] = partial(wang.every_path, _pattern)
_PLAIN_SETS = {lattice: f"plain-{lattice}" for lattice in (*REGULAR_LATTICES, "round")}
for _lattice, _name in _PLAIN_SETS.items():
    TILESETS[_name] = partial(wang.plain, _lattice, _name)


@cache
def built_in(name: str) -> TileSet:
    """The built-in tileset of this name."""
    return TILESETS[pick(name, TILESETS, "tileset")]()


_FLOORS = {"penrose": "penrose", "spectre": "spectre", "spectre-curved": "spectre"} | {name: name for name in _PATTERNS}
_COUNTERPARTS = {
    "labyrinth6": {"hex": "hex-path", "triangle": "triangle-path"},
    "vine4": {"hex": "hex14", "triangle": "triangle4"},
    "truchet2": {"hex": "hex-truchet", "triangle": "triangle-truchet", "round": "plain-round", **_FLOORS},
    **dict.fromkeys(("penrose", *_PATTERNS), _FLOORS | _PLAIN_SETS),
    "segment64": {"hex": "hex14", "triangle": "macmahon-triangles"},
}
"""For a built-in set, its like on other lattices. Where none is listed, that is the lattice's set of every path."""


def kin_of(name: str, lattice: str) -> str:
    """The built-in set that is to this lattice what the named one is to squares."""
    if built_in(name).lattice == lattice:
        return name
    return _COUNTERPARTS.get(name, {}).get(lattice, wang.name_of_every_path(lattice))


def on_lattice(tileset: TileSet, lattice: str | None) -> TileSet:
    """The set, if its tiles form this lattice. Irregular cells take the paths of any set with as many sides."""
    if lattice is None or lattice == tileset.lattice:
        return tileset
    kind = LATTICES[lattice]
    has_only_paths = tileset.has_paths and not tileset.has_art and not tileset.has_links
    if not kind.tile_shape and kind.sides == tileset.sides and has_only_paths:
        return replace(tileset, lattice=kind.name)
    suitable = ", ".join(name for name in TILESETS if built_in(name).lattice == lattice)
    cause = f"the tiles of {tileset.name} form the {tileset.lattice} lattice, not the {lattice} one"
    raise ConfigError(cause, f"Remove one of the two, or use one of: {suitable}.")
