"""8-segment tiles, from Frank Nichols's puzzle Izzi: eight light or dark triangles, clockwise from the top left."""

from collections.abc import Iterable
from functools import cache

from tileart.model.tiles import Tile, TileSet, TilesetDefaults

_NOT_IN_THE_GAME = "0 12345678 1357 2468 1256 1458"
# As listed at visiontherapy.github.io.
_SIX_BY_SIX = """1 12 123 1234 123456 123458 123468 12347 12348 1235 12356 12357 1236 12367 12368 12456 124568 12457
    12458 1246 1257 1267 127 128 13 135 1358 1368 138 14 145 168 18 2 246 26"""


def _digits(bits: str) -> str:
    return "".join(str(segment) for segment, bit in enumerate(bits, start=1) if bit == "1") or "0"


def _turned(bits: str, turns: int) -> str:
    return bits[8 - 2 * turns :] + bits[: 8 - 2 * turns]


@cache
def _catalogue() -> tuple[dict[str, Tile], dict[str, tuple[str, int]]]:
    """Every pattern up to turning, and every spelling of each."""
    patterns = {min((_turned(f"{number:08b}", turns) for turns in range(4)), key=_digits) for number in range(256)}
    tiles: dict[str, Tile] = {}
    spellings: dict[str, tuple[str, int]] = {}
    for bits in sorted(patterns, key=_digits):
        name = _digits(bits)
        tiles[name] = Tile(name, tuple(tuple(bits[first : first + 2]) for first in range(0, 8, 2)))
        for turns in range(4):
            digits = _digits(_turned(bits, turns))
            # People list the segments clockwise from wherever a dark run starts: 812 as well as 128.
            for spelling in (*(digits[n:] + digits[:n] for n in range(len(digits))), _turned(bits, turns)):
                spellings.setdefault(spelling, (name, turns))
    return tiles, spellings


def _ids(names: str) -> set[str]:
    return {_catalogue()[1][name][0] for name in names.split()}


def _segments(name: str, ids: Iterable[str], summary: str, palette: str) -> TileSet:
    tiles, spellings = _catalogue()
    defaults = TilesetDefaults("random", "segments", palette)
    return TileSet(name, tuple(tiles[tile_id] for tile_id in sorted(ids)), True, summary, defaults, spellings)


def segment70() -> TileSet:
    return _segments("segment70", _catalogue()[0], "Every pattern of eight triangles, up to turning", "bauhaus")


def segment64() -> TileSet:
    ids = _catalogue()[0].keys() - _ids(_NOT_IN_THE_GAME)
    return _segments("segment64", ids, "The 64 tiles of the published game", "ink")


def segment36() -> TileSet:
    return _segments("segment36", _ids(_SIX_BY_SIX), "A subset for a 6 × 6 board", "terracotta")
