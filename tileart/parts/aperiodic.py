"""The kinds of tile on a floor that never repeats. A kind is a tile of the set on one of the floor's shapes."""

from functools import lru_cache
from string import ascii_lowercase

from tileart.geometry.arrays import Cell
from tileart.geometry.lattices import plane_of
from tileart.geometry.shapes import CellShape
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling

Kind = tuple[Tile, CellShape]


def laid_at(tiling: Tiling, cell: Cell) -> Kind:
    """The kind of tile that lies in this cell."""
    return tiling.tileset.tiles[tiling.tiles[cell]], tiling.geometry.shape_at(cell)


def kinds_in(tileset: TileSet) -> dict[str, Kind]:
    """Each tile on each shape that has sides enough for its paths, by name."""
    kinds = {}
    for tile in tileset.tiles:
        for shape in plane_of(tileset.lattice).shapes:
            sides_used = tile.path_sides().bit_length()
            if sides_used <= len(shape.real_sides):
                kinds[name_of(tileset, tile, shape)] = tile, shape
    return kinds


def name_of(tileset: TileSet, tile: Tile, shape: CellShape) -> str:
    """The id of a kind of tile. In a set of one plain tile, it is just the name of the shape."""
    if len(tileset.tiles) == 1 and not tile.path_sides():
        return shape.name
    return f"{shape.name}-{tile.id}{_letter_of(tileset.lattice, shape)}"


@lru_cache(maxsize=4096)
def _letter_of(lattice: str, shape: CellShape) -> str:
    """A letter that tells apart shapes which have one outline, but which paths leave at different places."""
    namesakes = [other for other in plane_of(lattice).shapes if other.name == shape.name]
    return ascii_lowercase[namesakes.index(shape)] if len(namesakes) > 1 else ""
