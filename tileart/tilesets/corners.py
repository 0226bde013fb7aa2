"""The two-corner set and the blob set, numbered as Guy Walker does (cr31.co.uk). Label 1 is land."""

from collections.abc import Iterator

from tileart.model.tiles import Tile, TileSet, TilesetDefaults, with_corners
from tileart.model.usual_layouts import Asked, UsualLayout

_LAND = "1"
_HILLS = {"kind": "noise", "size": 0.2, "range": (0.22, 1)}
_AWAY_FROM_THE_BORDER = {"kind": "radial", "gamma": 0.3}


def _archipelago(asked: Asked) -> Iterator[UsualLayout]:
    """Labels that gather into land and sea, with sea all round unless the grid wraps."""
    if not asked.keys:
        fields = (_HILLS,) if asked.border == "wrap" else (_HILLS, _AWAY_FROM_THE_BORDER)
        yield UsualLayout("random", {"density": fields})


_DEFAULTS = TilesetDefaults("random", "islands", layouts=_archipelago)


def _bits(number: int, count: int) -> list[str]:
    """A number's lowest bits as labels, the least significant first."""
    return [str(number >> place & 1) for place in range(count)]


def corner16() -> TileSet:
    """Land or sea at each corner. In an id, north-east counts 1, south-east 2, south-west 4 and north-west 8."""
    tiles = tuple(Tile(str(number), with_corners(_bits(number, 4))) for number in range(16))
    return TileSet("corner16", tiles, summary="Land or sea at each corner", defaults=_DEFAULTS)


def blob47() -> TileSet:
    """Land or sea at each side and corner, where a corner is land only if both of its sides are.

    In an id, north counts 1, north-east 2, and so on clockwise.
    """
    tiles = []
    for number in range(256):
        labels = _bits(number, 8)
        sides = labels[::2]
        corners = labels[1::2]  # each after the side with its index
        land_corners = [index for index, corner in enumerate(corners) if corner == _LAND]
        if all(sides[index] == sides[(index + 1) % 4] == _LAND for index in land_corners):
            tiles.append(Tile(str(number), with_corners(corners, [(side,) for side in sides])))
    return TileSet("blob47", tuple(tiles), summary="Land or sea at each side and corner", defaults=_DEFAULTS)
