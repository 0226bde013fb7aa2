"""Truchet tiles: Cyril Stanley Smith's square in two tones, its hexagonal and triangular kin, and Carlson's."""

from itertools import pairwise

from tileart.model.tiles import PATH, THIRDS, Tile, TileSet, TilesetDefaults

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


def _hexagon(pairing: str, weight: int) -> Tile:
    """The tile that joins its sides in these pairs, as in `01-23-45`."""
    links = tuple((int(pair[0]), int(pair[1])) for pair in pairing.split("-"))
    return Tile(pairing, ((PATH,),) * 6, weight, links=links)


HEX_TRUCHET = TileSet(
    "hex-truchet",
    tuple(_hexagon(pairing, weight) for pairing, weight in _PAIRINGS.items()),
    rotate=True,
    summary="Every pairing of a hexagon's sides, with crossings",
    defaults=TilesetDefaults("random", "truchet"),
    lattice="hex",
)

# The tiles with an arc weigh most, since a tile of one tone is plain.
_CORNER_TONES = {"000": 1, "100": 6, "011": 6, "111": 1}


def _triangle(tones: str, weight: int) -> Tile:
    """The tile whose corners have these tones. Each edge names those at its two ends."""
    return Tile(tones, tuple(pairwise(tones + tones[0])), weight)


TRIANGLE_TRUCHET = TileSet(
    "triangle-truchet",
    tuple(_triangle(tones, weight) for tones, weight in _CORNER_TONES.items()),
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
