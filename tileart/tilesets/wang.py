"""Two-edge Wang tiles, numbered as Guy Walker does (cr31.co.uk), and our four vine tiles."""

from collections.abc import Iterable

from tileart.grid import SIDES
from tileart.tiles import BLANK, PATH, Suits, Tile, TileSet


def _tile(name: int, sides: int) -> Tile:
    return Tile(str(name), tuple((PATH if sides >> side & 1 else BLANK,) for side in SIDES))


def _wang(name: str, numbers: Iterable[int], summary: str, suits: Suits) -> TileSet:
    return TileSet(name, tuple(_tile(number, number) for number in numbers), summary=summary, suits=suits)


WANG16 = _wang("wang16", range(16), "Every way that paths can leave a square", Suits("maze", "walls"))
REDUCED10 = _wang(
    "reduced10",
    (3, 5, 6, 7, 9, 10, 11, 12, 13, 14),
    "No blank, dead end or crossroads",
    Suits("maze", "pipes", "lagoon"),
)
LABYRINTH6 = _wang("labyrinth6", (3, 5, 6, 9, 10, 12), "Straights and bends", Suits("labyrinth", "pipes", "midnight"))
MINIMAL4 = _wang("minimal4", (6, 7, 14, 9), "Four tiles that fill any grid", Suits("seeded", "pipes", "terracotta"))
VINE4 = TileSet(
    "vine4",
    # Numbered so that, unturned, id = north + 2 × west, which makes them a minimum set.
    tuple(_tile(name, sides) for name, sides in enumerate((6, 5, 8, 11))),
    rotate=True,
    summary="Bend, straight, tip and fork: four moulds make any vine",
    suits=Suits("random", "vine", "garden", one_piece=True),
)
