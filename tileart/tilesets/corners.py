"""The two-corner set and the blob set, numbered as Guy Walker does (cr31.co.uk). Label 1 is land."""

from tileart.model.tiles import Tile, TileSet, TilesetDefaults, with_corners

_DEFAULTS = TilesetDefaults("random", "islands", landscape=True)


def _bits(number: int, count: int) -> list[str]:
    return [str(number >> place & 1) for place in range(count)]


def corner16() -> TileSet:
    """North-east counts 1, south-east 2, south-west 4 and north-west 8."""
    tiles = tuple(Tile(str(number), with_corners(_bits(number, 4))) for number in range(16))
    return TileSet("corner16", tiles, summary="Land or sea at each corner", defaults=_DEFAULTS)


def blob47() -> TileSet:
    """North counts 1, north-east 2, and so on clockwise. A corner is land only if both of its sides are."""
    tiles = []
    for number in range(256):
        sides, corners = _bits(number, 8)[::2], _bits(number, 8)[1::2]
        if all(corner <= min(sides[n], sides[n - 3]) for n, corner in enumerate(corners)):
            tiles.append(Tile(str(number), with_corners(corners, [(side,) for side in sides])))
    return TileSet("blob47", tuple(tiles), summary="Land or sea at each side and corner", defaults=_DEFAULTS)
