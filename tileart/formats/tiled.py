"""For the Tiled editor: a sprite sheet with its tileset (`tsx`), and a map (`tmx`)."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np

from tileart.drawing.colours import mix
from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import Picture, TileGrid
from tileart.formats.base import Artwork, Files, Format, Settings, Sprites
from tileart.formats.limits import require_few_pixels
from tileart.formats.png import write_png
from tileart.geometry.arrays import Ints
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.geometry.units import INCH
from tileart.model.tiles import FLIPPED, UPSIDE_DOWN, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError
from tileart.styles.look import Look

_SETTING = ("output", "formats")
_SHEET = "-tiles.png"
_USUAL_SIDE, _MOST_COLOURS = 128, 254
_ACROSS, _DOWN, _DIAGONAL = 1 << 31, 1 << 30, 1 << 29
"""The bits by which a map flips a tile. The diagonal flip comes first."""


class _Sheet(NamedTuple):
    tileset: TileSet
    poses: list[tuple[int, int]]
    """A tile's place and its turns for each sprite. The unturned tiles come first, in their order."""
    pictures: tuple[Picture, ...]
    width: int
    height: int

    @property
    def columns(self) -> int:
        return math.ceil(math.sqrt(len(self.poses)))

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * self.width, math.ceil(len(self.poses) / self.columns) * self.height


def _sprites(settings: Settings) -> Sprites:
    if not settings.sprites:
        raise ConfigError("a Tiled file holds the tiles of one tileset", "Use another format.", setting=_SETTING)
    return settings.sprites


def _sheet(artwork: Artwork, sprites: Sprites) -> _Sheet:
    first = next(iter(artwork.layouts), None)
    tileset, look = (first.tileset, sprites.look.suited_to(first)) if isinstance(first, Tiling) else sprites[:2]
    if not look.style.draw or any(not isinstance(one, Tiling) or one.tileset != tileset for one in artwork.layouts):
        raise ConfigError("a Tiled file holds the tiles of one tileset", "Use another format.", setting=_SETTING)
    if not (shape := LATTICES[tileset.lattice].tile_shape):
        cause = f"the cells of a {tileset.lattice} grid differ, so they make no sprite sheet"
        raise ConfigError(cause, "Use another format.", setting=_SETTING)
    poses = [
        (n, turns)
        for turns in range(shape.sides)
        for n in range(len(tileset.tiles))
        if tileset.may_turn(n) or not turns
    ]
    pictures = tuple(look.picture(tileset.tiles[n], turns) for n, turns in poses)
    width = sprites.side or max(picture.pixel_art for picture in pictures) or _USUAL_SIDE
    # Tiled needs a hexagon's height to divide by four.
    height = width if shape.sides == 4 else 4 * math.ceil(width * shape.box.height / 4)
    return _Sheet(tileset, poses, pictures, width, height)


def _page(sheet: _Sheet) -> Page:
    """With a pixel to each millimetre."""
    items: list[Item] = []
    if sheet.tileset.sides == 4:
        cells = np.arange(sheet.size[1] // sheet.height * sheet.columns).reshape(-1, sheet.columns)
        items.append(
            TileGrid(sheet.pictures, np.where(cells < len(sheet.poses), cells, -1), (0, 0), sheet.width, False)
        )
    else:
        for number, picture in enumerate(sheet.pictures):
            row, column = divmod(number, sheet.columns)
            items.append(picture.at(Box(column * sheet.width, row * sheet.height, sheet.width, sheet.height)))
    return Page(*sheet.size, tuple(items), transparent=True)


def _child(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def _wang_ids(sheet: _Sheet) -> tuple[str, list[str], list[list[int]]]:
    """The kind of Wang set, the names of its colours, and each sprite's eight colours."""
    tileset = sheet.tileset
    laid = [tileset.tiles[number].turned(turns) for number, turns in sheet.poses]
    lengths = {len(edge) for edges in laid for edge in edges}
    if tileset.has_corners and lengths in ({2}, {3}):
        kind, names = "corner" if lengths == {2} else "mixed", [*tileset.labels]
        rows = [[name for e in edges for name in (e[1] if len(e) == 3 else None, e[-1])] for edges in laid]
    else:
        # Tiled's colours have no direction, so both of two sides that meet are read from the top or the left.
        rows = [
            [name for n, e in enumerate(edges) for name in (" ".join(e if n < 2 else e[::-1]), None)] for edges in laid
        ]
        used = dict.fromkeys(name for row in rows for name in row if name)
        kind, names = (
            "edge",
            [*(label for label in tileset.labels if label in used), *sorted(used.keys() - {*tileset.labels})],
        )
    return kind, names, [[names.index(name) + 1 if name else 0 for name in row] for row in rows]


def _tileset(sheet: _Sheet, look: Look, image: str) -> Element:
    root, tiles = Element("tileset", version="1.8", name=sheet.tileset.name), sheet.tileset.tiles
    sizes = {
        "tilewidth": sheet.width,
        "tileheight": sheet.height,
        "tilecount": len(sheet.poses),
        "columns": sheet.columns,
    }
    root.attrib |= {key: str(value) for key, value in sizes.items()}
    _child(root, "image", source=image, width=sheet.size[0], height=sheet.size[1])
    for sprite, (number, turns) in enumerate(sheet.poses):
        weight = tiles[number].weight / (sheet.tileset.sides if sheet.tileset.may_turn(number) else 1)
        properties = _child(_child(root, "tile", id=sprite, probability=f"{weight:g}"), "properties")
        _child(properties, "property", name="tile", value=tiles[number].id)
        _child(properties, "property", name="turns", type="int", value=turns)
    # Tiled's Wang sets have four sides.
    kind, names, ids = _wang_ids(sheet) if sheet.tileset.sides == 4 else ("", [], [])
    if 0 < len(names) <= _MOST_COLOURS:
        wangset, inks = (
            _child(_child(root, "wangsets"), "wangset", name=sheet.tileset.name, type=kind, tile=-1),
            look.palette.colours,
        )
        for number, name in enumerate(names):
            colour = mix(inks[number % len(inks)], "#808080", 1 - 0.7 ** (number // len(inks)))
            _child(wangset, "wangcolor", name=name, color=colour, tile=-1, probability=1)
        for sprite, own in enumerate(ids):
            _child(wangset, "wangtile", tileid=sprite, wangid=",".join(map(str, own)))
    return root


def _write(root: Element, file: BinaryIO) -> None:
    indent(root, " ")
    ElementTree(root).write(file, "UTF-8", xml_declaration=True)


def _sheet_files(sheet: _Sheet, sprites: Sprites) -> Files:
    page = _page(sheet)
    require_few_pixels([page.media], INCH)
    yield _SHEET, partial(write_png, Settings(dpi=INCH), page, "")
    yield ".tsx", partial(_write, _tileset(sheet, sprites.look, Path(sprites.name).name + _SHEET))


def tsx(artwork: Artwork, settings: Settings) -> Files:
    sprites = _sprites(settings)
    return _sheet_files(_sheet(artwork, sprites), sprites)


def _flipped_ids(tileset: TileSet) -> Iterator[list[int]]:
    """For each tile of a set that came from Tiled, and each turn, its id there with the bits that lay it so."""
    for tile in tileset.tiles:
        across, down, diagonal, ids = FLIPPED in tile.id, UPSIDE_DOWN in tile.id, False, []
        for _ in range(4):
            ids.append(int(tile.id.split()[0]) + 1 + _ACROSS * across + _DOWN * down + _DIAGONAL * diagonal)
            across, down, diagonal = not down, across, not diagonal
        yield ids


def _own_tileset(sheet: _Sheet, sprites: Sprites) -> str | None:
    """The way from the map to the user's own Tiled tileset, if the map shows its tiles as they are."""
    if sheet.tileset.tiled_file and sprites.folder and sprites.shows_art and not sprites.side:
        with suppress(ValueError):  # on Windows, there is no way from one drive to another
            folder = (sprites.folder / sprites.name).parent.resolve()
            return Path(os.path.relpath(sheet.tileset.tiled_file.resolve(), folder)).as_posix()
    return None


def _map(tiling: Tiling, sheet: _Sheet, source: str, ids: Ints) -> Element:
    size = {"width": str(tiling.columns), "height": str(tiling.rows)}
    root = Element("map", size, version="1.8", orientation="orthogonal", renderorder="right-down", infinite="0")
    root.attrib |= {
        "tilewidth": str(sheet.width),
        "tileheight": str(sheet.height),
        "nextlayerid": "2",
        "nextobjectid": "1",
    }
    if tiling.tileset.sides == 6:
        root.attrib |= {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd"}
        root.set("hexsidelength", str(sheet.height // 2))
    _child(root, "tileset", firstgid=1, source=source)
    rows = (",".join(map(str, row)) for row in (ids[tiling.tiles, tiling.turns] * tiling.inside).tolist())
    _child(_child(root, "layer", id=1, name="Tiles", **size), "data", encoding="csv").text = (
        "\n" + ",\n".join(rows) + "\n"
    )
    return root


def tmx(artwork: Artwork, settings: Settings) -> Files:
    sprites = _sprites(settings)
    sheet, tilings = _sheet(artwork, sprites), [one for one in artwork.layouts if isinstance(one, Tiling)]
    if sheet.tileset.sides == 3 or any(tiling.spans is not None for tiling in tilings):
        cause = "a Tiled map holds squares or hexagons of one size"
        raise ConfigError(cause, "Use `tsx` for the sprite sheet alone, or another format.", setting=_SETTING)
    if source := _own_tileset(sheet, sprites):
        ids = np.array([*_flipped_ids(sheet.tileset)], dtype=np.int64)
    else:
        source, ids = Path(sprites.name).name + ".tsx", np.zeros((len(sheet.tileset.tiles), 6), dtype=np.int64)
        ids[tuple(np.transpose(sheet.poses))] = 1 + np.arange(len(sheet.poses))
        yield from _sheet_files(sheet, sprites)
    for number, tiling in enumerate(tilings, start=1):
        yield f"-{number:02}.tmx" if tilings[1:] else ".tmx", partial(_write, _map(tiling, sheet, source, ids))


TSX = Format(tsx)
TMX = Format(tmx, holds_layout=True)
