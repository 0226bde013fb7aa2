"""Percy MacMahon's puzzles (New Mathematical Pastimes, 1921), whose border must be all of one colour."""

from itertools import product
from string import digits

from tileart.geometry.lattices import LATTICES
from tileart.model.tiles import Tile, TileSet, TilesetDefaults


def macmahon(lattice: str, colours: int, board: tuple[int, int] | None = None) -> TileSet:
    """Every way to colour the sides of the lattice's tile, up to turning. An id lists a tile's colours."""
    colourings = map("".join, product(digits[:colours], repeat=LATTICES[lattice].sides))
    ids = sorted({_least_rotation(colouring) for colouring in colourings})
    tiles = tuple(Tile(tile_id, edges=tuple((colour,) for colour in tile_id)) for tile_id in ids)
    return TileSet(
        f"macmahon-{lattice}s",
        tiles,
        rotate=True,
        summary=f"MacMahon's {len(tiles)} {lattice}s of {colours} colours",
        defaults=TilesetDefaults("puzzle", "wedges", border="closed", board=board),
        lattice=lattice,
    )


def _least_rotation(colouring: str) -> str:
    return min(colouring[first:] + colouring[:first] for first in range(len(colouring)))
