"""8-segment tiles, from Frank Nichols's puzzle Izzi: eight light or dark triangles, clockwise from the top left.

A *pattern* is a string of eight bits, with 1 for dark. Its *name* lists its dark segments, counting from 1, so
`11000001` is `128`. Patterns that differ only by turning are one tile, whose id is the first of their names.
"""

from collections.abc import Iterable
from functools import cache

from tileart.model.tiles import Tile, TileSet, TilesetDefaults

_SIDES = 4
_SEGMENTS = 8
_SEGMENTS_PER_SIDE = 2
_NOT_IN_THE_GAME = "0 12345678 1357 2468 1256 1458"
# As listed at visiontherapy.github.io.
_SIX_BY_SIX = """1 12 123 1234 123456 123458 123468 12347 12348 1235 12356 12357 1236 12367 12368 12456 124568 12457
    12458 1246 1257 1267 127 128 13 135 1358 1368 138 14 145 168 18 2 246 26"""


def segment70() -> TileSet:
    """Every pattern, up to turning."""
    return _tileset("segment70", _patterns(), "Every pattern of eight triangles, up to turning", "bauhaus")


def segment64() -> TileSet:
    """The tiles of the game as it is sold."""
    ids = _patterns().keys() - _ids_of(_NOT_IN_THE_GAME)
    return _tileset("segment64", ids, "The 64 tiles of the published game", "ink")


def segment36() -> TileSet:
    """Enough tiles for a 6 × 6 board."""
    return _tileset("segment36", _ids_of(_SIX_BY_SIX), "A subset for a 6 × 6 board", "terracotta")


def _tileset(name: str, ids: Iterable[str], summary: str, palette: str) -> TileSet:
    return TileSet(
        name,
        tuple(_tile(tile_id) for tile_id in sorted(ids)),
        rotate=True,
        summary=summary,
        defaults=TilesetDefaults("random", "segments", palette),
        spellings=_spellings(),
    )


def _tile(tile_id: str) -> Tile:
    pattern = _patterns()[tile_id]
    first_segments = range(0, _SEGMENTS, _SEGMENTS_PER_SIDE)
    return Tile(tile_id, edges=tuple(tuple(pattern[first : first + _SEGMENTS_PER_SIDE]) for first in first_segments))


def _name_of(pattern: str) -> str:
    return "".join(str(segment) for segment, bit in enumerate(pattern, start=1) if bit == "1") or "0"


def _turn(pattern: str, turns: int) -> str:
    """Turn a pattern clockwise by so many quarters."""
    first = _SEGMENTS - _SEGMENTS_PER_SIDE * turns
    return pattern[first:] + pattern[:first]


@cache
def _patterns() -> dict[str, str]:
    """Each tile's pattern, by its id and in that order."""
    patterns = {}
    for number in range(2**_SEGMENTS):
        turned = [_turn(f"{number:08b}", turns) for turns in range(_SIDES)]
        pattern = min(turned, key=_name_of)
        patterns[_name_of(pattern)] = pattern
    return dict(sorted(patterns.items()))


@cache
def _spellings() -> dict[str, tuple[str, int]]:
    """Every way to write a pattern, with the id of its tile and the turns that make it."""
    spellings: dict[str, tuple[str, int]] = {}
    for tile_id, pattern in _patterns().items():
        for turns in range(_SIDES):
            turned = _turn(pattern, turns)
            name = _name_of(turned)
            # People list the segments clockwise from wherever a dark run starts: 812 as well as 128.
            rotations = [name[first:] + name[:first] for first in range(len(name))]
            for spelling in (*rotations, turned):
                spellings.setdefault(spelling, (tile_id, turns))
    return spellings


def _ids_of(names: str) -> set[str]:
    """The ids of the tiles in a list of names, however each is turned."""
    return {_spellings()[name][0] for name in names.split()}
