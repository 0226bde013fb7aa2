"""Cyril Stanley Smith's form of the Truchet tile, in two tones."""

from tileart.tiles import Suits, Tile, TileSet

# Each edge names the tones of its two corners, so matching edges keeps the tones consistent over a whole tiling.
_EDGES = (("0", "1"), ("1", "0"), ("0", "1"), ("1", "0"))

TRUCHET2 = TileSet(
    "truchet2",
    (Tile("0", _EDGES), Tile("1", _EDGES)),
    rotate=True,
    summary="Two arcs, with the light or the dark tone running between them",
    suits=Suits("random", "truchet"),
)
