"""Cyril Stanley Smith's form of the Truchet tile, in two tones."""

from tileart.model.tiles import THIRDS, Tile, TileSet, TilesetDefaults

# Each edge names the tones of its two corners, so matching edges keeps the tones consistent over a whole tiling.
_EDGES = (("0", "1"), ("1", "0"), ("0", "1"), ("1", "0"))

TRUCHET2 = TileSet(
    "truchet2",
    (Tile("0", _EDGES), Tile("1", _EDGES)),
    rotate=True,
    summary="Two arcs, with the light or the dark tone running between them",
    defaults=TilesetDefaults("random", "truchet"),
)


# The 15 ways to pair six sides are these five, turned. Each weighs as many as it stands for.
_PAIRINGS = {"01-23-45": 2, "03-12-45": 3, "01-24-35": 6, "03-15-24": 3, "03-14-25": 1}
HEX_TRUCHET = TileSet(
    "hex-truchet",
    tuple(
        Tile(name, (("1",),) * 6, weight, links=tuple((int(pair[0]), int(pair[1])) for pair in name.split("-")))
        for name, weight in _PAIRINGS.items()
    ),
    rotate=True,
    summary="Every pairing of a hexagon's sides, with crossings",
    defaults=TilesetDefaults("random", "truchet"),
    lattice="hex",
)
TRIANGLE_TRUCHET = TileSet(
    "triangle-truchet",
    tuple(
        Tile(tones, tuple(zip(tones, tones[1:] + tones[0], strict=True)), weight)
        for tones, weight in (("000", 1), ("100", 6), ("011", 6), ("111", 1))
    ),
    rotate=True,
    summary="An arc round the corner whose tone differs from the other two",
    defaults=TilesetDefaults("random", "truchet"),
    lattice="triangle",
)

# Christopher Carlson's fifteen motifs are these seven, turned. The arcs weigh most, since they make the long curves.
_MOTIFS = {"arcs": 12, "bar": 2, "dots": 0.5, "web": 1, "cross": 1, "frown": 3, "tee": 2}
CARLSON = TileSet(
    "carlson",
    tuple(Tile(name, (THIRDS,) * 4, weight) for name, weight in _MOTIFS.items()),
    rotate=True,
    summary="Winged Truchet tiles, which meet at any size",
    defaults=TilesetDefaults("random", "truchet", "ink"),
)
