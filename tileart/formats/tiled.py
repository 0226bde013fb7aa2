"""For the Tiled editor: a sprite sheet with its tileset (`tsx`), and a map (`tmx`).

A *sprite* is one tile at one turn. The tileset file names the sheet, says which tile each sprite shows, and lists the
sprites' edges as a *Wang set*, with which Tiled's terrain brush lays matching tiles. A map gives each cell a *gid*:
its sprite's number counted from 1, or 0 for no tile.
"""

import math
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np

from tileart.drawing.colours import Colour, mix
from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import Picture, TileGrid
from tileart.formats.base import Artwork, Files, Format, Settings, Sprites
from tileart.formats.limits import require_few_pixels
from tileart.formats.png import write_png
from tileart.geometry.arrays import Ints
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.geometry.shapes import EAST, HEXAGON, NORTH, SQUARE, TRIANGLE, CellShape
from tileart.geometry.units import INCH
from tileart.model.tiles import FLIPPED, UPSIDE_DOWN, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError

_SETTING = ("output", "formats")
_SHEET_ENDING = "-tiles.png"
_VERSION = "1.8"
_USUAL_SPRITE_WIDTH = 128
_MOST_WANG_COLOURS = 254
_GREY = "#808080"
_FADE = 0.7
"""When the palette's colours run out, they are used again at this share of their strength."""
_FLIP_ACROSS = 1 << 31
_FLIP_DOWN = 1 << 30
_FLIP_DIAGONAL = 1 << 29
"""The bits of a gid by which a map flips a tile. The diagonal flip is done first."""


class _Pose(NamedTuple):
    """What one sprite shows."""

    tile: int
    """A place in the tileset."""
    turns: int


class _SpriteSheet(NamedTuple):
    tileset: TileSet
    shape: CellShape
    poses: list[_Pose]
    """The unturned tiles come first, in their order."""
    pictures: tuple[Picture, ...]
    sprite_width: int
    sprite_height: int

    @property
    def columns(self) -> int:
        return math.ceil(math.sqrt(len(self.poses)))

    @property
    def rows(self) -> int:
        return math.ceil(len(self.poses) / self.columns)

    @property
    def width(self) -> int:
        return self.columns * self.sprite_width

    @property
    def height(self) -> int:
        return self.rows * self.sprite_height


class _WangSet(NamedTuple):
    kind: str
    """Where its colours lie: `edge`, `corner` or `mixed`."""
    colour_names: list[str]
    sprites: list[list[str | None]]
    """For each sprite, the colour of each side and then of the corner after it, clockwise from the north."""


def tsx(artwork: Artwork, settings: Settings) -> Files:
    """The sprite sheet and its tileset."""
    sprites = _sprites_in(settings)
    return _tileset_files(_make_sheet(artwork, sprites), sprites)


def tmx(artwork: Artwork, settings: Settings) -> Files:
    """A map of each tiling. The sprite sheet and its tileset come too, unless the maps can use the user's own."""
    sprites = _sprites_in(settings)
    sheet = _make_sheet(artwork, sprites)
    tilings = [layout for layout in artwork.layouts if isinstance(layout, Tiling)]
    if sheet.shape == TRIANGLE or any(tiling.spans is not None for tiling in tilings):
        cause = "a Tiled map holds squares or hexagons of one size"
        raise ConfigError(cause, "Use `tsx` for the sprite sheet alone, or another format.", setting=_SETTING)
    source = _path_to_users_tileset(sheet, sprites)
    if source:
        gids = _gids_in_users_tileset(sheet.tileset)
    else:
        source = Path(sprites.name).name + ".tsx"
        gids = _gids_in_sheet(sheet)
        yield from _tileset_files(sheet, sprites)
    for number, tiling in enumerate(tilings, start=1):
        ending = f"-{number:02}.tmx" if len(tilings) > 1 else ".tmx"
        yield ending, partial(_write_xml, _map_element(tiling, sheet, source, gids))


# The sprite sheet


def _not_one_tileset() -> ConfigError:
    return ConfigError("a Tiled file holds the tiles of one tileset", "Use another format.", setting=_SETTING)


def _sprites_in(settings: Settings) -> Sprites:
    if not settings.sprites:
        raise _not_one_tileset()
    return settings.sprites


def _make_sheet(artwork: Artwork, sprites: Sprites) -> _SpriteSheet:
    """Draw each tile of the layouts' tileset, or else of the job's, at each turn that it may take."""
    tileset, look = sprites.tileset, sprites.look
    tilings = [layout for layout in artwork.layouts if isinstance(layout, Tiling)]
    if tilings:
        tileset = tilings[0].tileset
        look = look.suited_to(tilings[0])
    has_packings = len(tilings) < len(artwork.layouts)
    if not look.style.draw or has_packings or any(tiling.tileset != tileset for tiling in tilings):
        raise _not_one_tileset()
    shape = LATTICES[tileset.lattice].tile_shape
    if not shape:
        cause = f"the cells of a {tileset.lattice} grid differ, so they make no sprite sheet"
        raise ConfigError(cause, "Use another format.", setting=_SETTING)

    tiles = range(len(tileset.tiles))
    poses = [_Pose(tile, 0) for tile in tiles]
    for turns in range(1, shape.sides):
        poses += [_Pose(tile, turns) for tile in tiles if tileset.may_turn(tile)]
    pictures = tuple(look.picture(tileset.tiles[tile], turns) for tile, turns in poses)
    width = sprites.side or max(picture.pixel_art for picture in pictures) or _USUAL_SPRITE_WIDTH
    # Tiled needs a hexagon's height to divide by four.
    height = width if shape == SQUARE else 4 * math.ceil(width * shape.box.height / 4)
    return _SpriteSheet(tileset, shape, poses, pictures, width, height)


def _sheet_as_page(sheet: _SpriteSheet) -> Page:
    """The sheet as a page on which a millimetre stands for a pixel."""
    items: list[Item] = []
    if sheet.shape == SQUARE:
        cells = np.arange(sheet.rows * sheet.columns).reshape(sheet.rows, sheet.columns)
        cells[cells >= len(sheet.poses)] = -1
        items.append(TileGrid(sheet.pictures, cells, (0, 0), sheet.sprite_width, matched=False))
    else:
        width, height = sheet.sprite_width, sheet.sprite_height
        for sprite, picture in enumerate(sheet.pictures):
            row, column = divmod(sprite, sheet.columns)
            items.append(picture.at(Box(column * width, row * height, width, height)))
    return Page(sheet.width, sheet.height, tuple(items), transparent=True)


# The tileset


def _tileset_files(sheet: _SpriteSheet, sprites: Sprites) -> Files:
    page = _sheet_as_page(sheet)
    require_few_pixels([page.media], INCH)
    yield _SHEET_ENDING, partial(write_png, Settings(dpi=INCH), page, "")
    image_name = Path(sprites.name).name + _SHEET_ENDING
    yield ".tsx", partial(_write_xml, _tileset_element(sheet, sprites.look.palette.colours, image_name))


def _tileset_element(sheet: _SpriteSheet, colours: Sequence[Colour], image_name: str) -> Element:
    tileset = sheet.tileset
    root = Element("tileset", version=_VERSION, name=tileset.name)
    _set(root, tilewidth=sheet.sprite_width, tileheight=sheet.sprite_height)
    _set(root, tilecount=len(sheet.poses), columns=sheet.columns)
    _add(root, "image", source=image_name, width=sheet.width, height=sheet.height)
    for sprite, pose in enumerate(sheet.poses):
        tile = tileset.tiles[pose.tile]
        sprites_of_tile = tileset.sides if tileset.may_turn(pose.tile) else 1
        element = _add(root, "tile", id=sprite, probability=f"{tile.weight / sprites_of_tile:g}")
        properties = _add(element, "properties")
        _add(properties, "property", name="tile", value=tile.id)
        _add(properties, "property", name="turns", type="int", value=pose.turns)
    if sheet.shape == SQUARE:  # Tiled's Wang sets have four sides
        wang_set = _wang_set_of(sheet)
        if 0 < len(wang_set.colour_names) <= _MOST_WANG_COLOURS:
            _add_wang_set(root, tileset.name, wang_set, colours)
    return root


def _wang_set_of(sheet: _SpriteSheet) -> _WangSet:
    """The sprites' edge labels as Wang colours.

    Labels that belong to corners, with perhaps one between them, map straight on to Tiled's. Any other run of labels
    along a side becomes one edge colour.
    """
    tileset = sheet.tileset
    sprite_edges = [tileset.tiles[tile].edges_after_turns(turns) for tile, turns in sheet.poses]
    labels_on_a_side = {len(edge) for edges in sprite_edges for edge in edges}
    if tileset.has_corners and labels_on_a_side in ({2}, {3}):
        kind = "corner" if labels_on_a_side == {2} else "mixed"
        return _WangSet(kind, list(tileset.labels), [_corner_colours(edges) for edges in sprite_edges])
    sprites = [_edge_colours(edges) for edges in sprite_edges]
    used = {name for colours in sprites for name in colours if name}
    single_labels = [label for label in tileset.labels if label in used]
    runs_of_labels = sorted(used - set(tileset.labels))
    return _WangSet("edge", single_labels + runs_of_labels, sprites)


def _corner_colours(edges: Sequence[Sequence[str]]) -> list[str | None]:
    colours: list[str | None] = []
    for labels in edges:
        middle = labels[1] if len(labels) == 3 else None
        colours += [middle, labels[-1]]
    return colours


def _edge_colours(edges: Sequence[Sequence[str]]) -> list[str | None]:
    colours: list[str | None] = []
    for side, labels in enumerate(edges):
        # Tiled's colours have no direction, so both of two sides that meet are read from the top or the left.
        in_reading_order = labels if side in (NORTH, EAST) else labels[::-1]
        colours += [" ".join(in_reading_order), None]
    return colours


def _add_wang_set(root: Element, name: str, wang_set: _WangSet, palette: Sequence[Colour]) -> None:
    element = _add(_add(root, "wangsets"), "wangset", name=name, type=wang_set.kind, tile=-1)
    for number, colour_name in enumerate(wang_set.colour_names):
        earlier_uses, place = divmod(number, len(palette))
        colour = mix(palette[place], _GREY, 1 - _FADE**earlier_uses)
        _add(element, "wangcolor", name=colour_name, color=colour, tile=-1, probability=1)
    for sprite, colour_names in enumerate(wang_set.sprites):
        numbers = [wang_set.colour_names.index(colour) + 1 if colour else 0 for colour in colour_names]
        _add(element, "wangtile", tileid=sprite, wangid=",".join(map(str, numbers)))


# The map


def _path_to_users_tileset(sheet: _SpriteSheet, sprites: Sprites) -> str | None:
    """The path from the map to the user's own Tiled tileset, if the map shows its tiles as they are."""
    if not (sheet.tileset.tiled_file and sprites.folder and sprites.shows_art) or sprites.side:
        return None
    folder = (sprites.folder / sprites.name).parent.resolve()
    try:
        return Path(os.path.relpath(sheet.tileset.tiled_file.resolve(), folder)).as_posix()
    except ValueError:  # on Windows, no path leads from one drive to another
        return None


def _gids_in_sheet(sheet: _SpriteSheet) -> Ints:
    """For each tile and each turn, the gid of its sprite."""
    gids = np.zeros((len(sheet.tileset.tiles), sheet.shape.sides), dtype=np.int64)
    for gid, pose in enumerate(sheet.poses, start=1):
        gids[pose.tile, pose.turns] = gid
    return gids


def _gids_in_users_tileset(tileset: TileSet) -> Ints:
    """For each tile of a set that came from Tiled, and each turn, its gid there with the flips that lay it so."""
    gids = np.zeros((len(tileset.tiles), SQUARE.sides), dtype=np.int64)
    for place, tile in enumerate(tileset.tiles):
        plain_gid = int(tile.id.split()[0]) + 1
        across = FLIPPED in tile.id
        down = UPSIDE_DOWN in tile.id
        diagonal = False
        for turns in range(SQUARE.sides):
            gids[place, turns] = plain_gid + _FLIP_ACROSS * across + _FLIP_DOWN * down + _FLIP_DIAGONAL * diagonal
            # A quarter turn clockwise, in Tiled's three flips.
            across, down = not down, across
            diagonal = not diagonal
    return gids


def _map_element(tiling: Tiling, sheet: _SpriteSheet, source: str, gids: Ints) -> Element:
    root = Element("map")
    _set(root, width=tiling.columns, height=tiling.rows, version=_VERSION)
    _set(root, orientation="orthogonal", renderorder="right-down", infinite=0)
    _set(root, tilewidth=sheet.sprite_width, tileheight=sheet.sprite_height, nextlayerid=2, nextobjectid=1)
    if sheet.shape == HEXAGON:
        _set(root, orientation="hexagonal", staggeraxis="y", staggerindex="odd")
        _set(root, hexsidelength=sheet.sprite_height // 2)
    _add(root, "tileset", firstgid=1, source=source)
    layer = _add(root, "layer", id=1, name="Tiles", width=tiling.columns, height=tiling.rows)
    cells = np.where(tiling.inside, gids[tiling.tiles, tiling.turns], 0)
    rows = (",".join(map(str, row)) for row in cells.tolist())
    _add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    return root


# XML


def _set(element: Element, **attributes: object) -> None:
    for name, value in attributes.items():
        element.set(name, str(value))


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    child = SubElement(parent, tag)
    _set(child, **attributes)
    return child


def _write_xml(root: Element, file: BinaryIO) -> None:
    indent(root, " ")
    ElementTree(root).write(file, "UTF-8", xml_declaration=True)


TSX = Format(tsx)
TMX = Format(tmx, holds_layout=True)
