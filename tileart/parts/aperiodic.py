"""The tiles of a floor that never repeats, as things to make."""

from dataclasses import replace
from functools import lru_cache

from tileart.drawing.colours import WHITE
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry.arrays import Cell
from tileart.geometry.lattices import plane_of
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.styles.look import Look


def laid_at(tiling: Tiling, cell: Cell) -> tuple[Tile, CellShape]:
    return tiling.tileset.tiles[tiling.tiles[cell]], tiling.geometry.shape_at(cell)


@lru_cache(maxsize=4096)
def _doors(lattice: str, shape: CellShape) -> str:
    alike = [one for one in plane_of(lattice).shapes if one.name == shape.name]
    return "abcdefghijklmnopqrstuvwxyz"[alike.index(shape)] if alike[1:] else ""


def name_of(tileset: TileSet, tile: Tile, shape: CellShape) -> str:
    """Plain tiles differ only in outline. With paths, a letter tells apart the places where those may leave."""
    if tileset.tiles[1:] or tile.path_sides():
        return f"{shape.name}-{tile.id}{_doors(tileset.lattice, shape)}"
    return shape.name


def face_of(look: Look, tile: Tile, shape: CellShape) -> Picture:
    """The tile's drawing, cut to its outline."""
    from tileart.drawing.areas import area_of, as_path, covered

    picture = look.with_context(shape=shape, is_real=True).laid(tile)
    cut = (
        Shape(as_path(covered(one, 2e-4, False).intersection(area_of(shape))), Paint(one.paint.colour))
        for one in picture.shapes()[1:]
    )
    return replace(picture, layers=(), details=tuple(one for one in cut if one.path))


def thumbnail_of(face: Picture) -> Picture:
    scale = 0.9 / max(face.shape.box.width, face.shape.box.height)
    at, edge = xy(CENTRE - complex(*face.shape.box.centre) * scale), Shape(face.shape.outline, Paint("#808080", 0.015))
    return Picture(WHITE, details=tuple(one.placed(at, scale) for one in (*face.shapes(), edge)))


@lru_cache(maxsize=256)
def outline_of(shape: CellShape, size: float, inset: float, radius: float) -> Path:
    """In millimetres from its picture's origin, with every edge moved in by `inset`."""
    from tileart.drawing.areas import as_path, filled

    area = filled(Shape(shape.outline, Paint(WHITE)).placed((0, 0), size).path).buffer(-inset, join_style="mitre")
    return as_path(area.buffer(-radius).buffer(2 * radius).buffer(-radius) if radius else area)


@lru_cache(maxsize=2048)
def marks_of(face: Picture, size: float) -> Path:
    """The dark parts of a face, measured likewise."""
    from tileart.drawing.areas import as_path, pattern

    return as_path(pattern(face, size))
