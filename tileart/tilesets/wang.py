"""Two-edge Wang tiles, numbered as Guy Walker does (cr31.co.uk), their kin on other lattices, and our vine tiles.

A tile's number is the sum of the sides that its paths leave by, which count 1, 2, 4 and so on clockwise.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from tileart.geometry.lattices import LATTICES
from tileart.model.tiles import BLANK, PATH, Tile, TileSet, TilesetDefaults
from tileart.model.usual_layouts import Asked, UsualLayout

NUMBERED_PATH_SETS = {
    "square": "wang16",
    "hex": "hex64",
    "triangle": "triangle8",
    "round": "round",
    "penrose": "penrose16",
    "spectre": "spectre128",
    "spectre-curved": "spectre128",
}
"""What these lattices call their sets of every path. Any other lattice's is its own name and `-paths`."""
_EDGES = (BLANK,), (PATH,)


def _tile(name: int, path_sides: int, sides: int = 4) -> Tile:
    return Tile(str(name), tuple([_EDGES[path_sides >> side & 1] for side in range(sides)]))


def _wang(name: str, numbers: Iterable[int], summary: str, defaults: TilesetDefaults) -> TileSet:
    return TileSet(name, tuple(_tile(number, number) for number in numbers), summary=summary, defaults=defaults)


def _in_one_piece(asked: Asked) -> Iterator[UsualLayout]:
    """All the paths joined within a closed border, unless pins or other options might leave no way to join them."""
    if not asked.has_pins and not asked.keys:
        yield UsualLayout("random", {"connected": True}, border="closed")


WANG16 = _wang("wang16", range(16), "Every way that paths can leave a square", TilesetDefaults("maze", "walls"))
REDUCED10 = _wang(
    "reduced10",
    (3, 5, 6, 7, 9, 10, 11, 12, 13, 14),
    "No blank, dead end or crossroads",
    TilesetDefaults("maze", "pipes", "lagoon"),
)
LABYRINTH6 = _wang(
    "labyrinth6", (3, 5, 6, 9, 10, 12), "Straights and bends", TilesetDefaults("labyrinth", "pipes", "midnight")
)
MINIMAL4 = _wang(
    "minimal4", (6, 7, 14, 9), "Four tiles that fill any grid", TilesetDefaults("seeded", "pipes", "terracotta")
)
VINE4 = TileSet(
    "vine4",
    # Numbered so that, unturned, id = north + 2 × west, which makes them a minimum set.
    tuple(_tile(name, sides) for name, sides in enumerate((6, 5, 8, 11))),
    rotate=True,
    summary="Bend, straight, tip and fork: four moulds make any vine",
    defaults=TilesetDefaults("random", "vine", "garden", layouts=_in_one_piece),
)


def name_of_every_path(lattice: str) -> str:
    """The name of the lattice's `every_path` set, without the cost of making it."""
    return NUMBERED_PATH_SETS.get(lattice, f"{lattice}-paths")


@cache
def every_path(lattice: str) -> TileSet:
    """The set that has a tile for each choice of sides, in the order of their numbers."""
    if lattice == WANG16.lattice:
        return WANG16
    kind = LATTICES[lattice]
    tiles = tuple(_tile(number, number, kind.sides) for number in range(2**kind.sides))
    cell = "tile"
    if kind.tile_shape:
        cell = kind.tile_shape.name
    elif kind.is_radial:
        cell = "ring's cell"
    summary = f"Every way that paths can leave a {cell}"
    return TileSet(name_of_every_path(lattice), tiles, summary=summary, defaults=WANG16.defaults, lattice=lattice)


def plain(lattice: str, name: str | None = None) -> TileSet:
    """One blank tile, for a floor whose pattern is its tiles' own shapes. It is usually named for its lattice."""
    tiles = (_tile(0, 0, LATTICES[lattice].sides),)
    return TileSet(
        name or lattice, tiles, summary="Plain tiles", defaults=TilesetDefaults("random", "floor"), lattice=lattice
    )


def _up_to_turning(lattice: str) -> list[Tile]:
    """Of each family of `every_path` that turning makes alike, the tile with the lowest number."""
    tileset = every_path(lattice)
    return [tile for tile, turned in zip(tileset.tiles, tileset.path_sides, strict=True) if turned[0] == turned.min()]


def one_of_each_family(lattice: str, palette: str) -> TileSet:
    """One tile of `every_path` from each family that turning makes alike."""
    tiles = tuple(_up_to_turning(lattice))
    defaults = TilesetDefaults("maze", "pipes", palette)
    summary = "The same, up to turning"
    return TileSet(f"{lattice}{len(tiles)}", tiles, rotate=True, summary=summary, defaults=defaults, lattice=lattice)


def one_path(lattice: str, generator: str) -> TileSet:
    """The tiles that one path runs through, up to turning."""
    tiles = tuple(tile for tile in _up_to_turning(lattice) if tile.path_sides().bit_count() == 2)
    defaults = TilesetDefaults(generator, "pipes", "midnight")
    summary = "One path through each tile"
    return TileSet(f"{lattice}-path", tiles, rotate=True, summary=summary, defaults=defaults, lattice=lattice)


MEETING_PATHS = "tiles whose edges are each 0 (no path) or 1 (a path), with paths that meet"
"""What `TileSet.has_meeting_paths` asks, for messages."""


def use_paths(lattice: str) -> str:
    """The remedy for tiles that have no such paths."""
    return f"Use {name_of_every_path(lattice)}, or another set of paths from `tileart tilesets`."
