"""Percy MacMahon's puzzles (New Mathematical Pastimes, 1921), whose border must be all of one colour."""

from itertools import product

from tileart.geometry.lattices import LATTICES
from tileart.model.tiles import Tile, TileSet, TilesetDefaults


def macmahon(lattice: str, colours: int, board: tuple[int, int] | None = None) -> TileSet:
    """Every way to colour the sides of the lattice's tile, up to turning. An id lists a tile's colours."""
    words = ("".join(word) for word in product("0123"[:colours], repeat=LATTICES[lattice].sides))
    ids = sorted({min(word[n:] + word[:n] for n in range(len(word))) for word in words})
    tiles = tuple(Tile(name, tuple((colour,) for colour in name)) for name in ids)
    summary = f"MacMahon's {len(tiles)} {lattice}s of {colours} colours"
    defaults = TilesetDefaults("puzzle", "wedges", border="closed", board=board)
    return TileSet(f"macmahon-{lattice}s", tiles, True, summary, defaults, lattice=lattice)
