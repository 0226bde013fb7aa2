"""The `tileset` section: a built-in set or the user's own tiles, narrowed and weighted."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo, model_validator

from tileart.artwork import as_url, read_art
from tileart.geometry.lattices import LATTICES, REGULAR_LATTICES
from tileart.geometry.shapes import STILL
from tileart.model.tiles import PATH, Art, Edge, Tile, TileSet, TilesetDefaults, edge_as_data, with_corners
from tileart.runtime.conditions import unused
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import (
    Folder,
    Name,
    Names,
    Options,
    a_file,
    as_list,
    describe,
    normalise_name,
    plain_number,
    shown_as,
)
from tileart.tilesets import TILESETS, built_in

MAX_TILES = 1024
IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".heic", ".heif", ".avif")
TILED_ENDINGS = (".tsx", ".tsj", ".xml", ".tmx", ".tmj")
_LATTICE_BY_SIDES = {LATTICES[name].sides: name for name in REGULAR_LATTICES}


def _edges(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(r"[01]{3,4}|[01]{6}|[01]{8}", value):
        each = 2 if len(value) == 8 else 1
        return [list(value[first : first + each]) for first in range(0, len(value), each)]
    value = as_list(value) if isinstance(value, str) and re.search("[ ,]", value) else value
    if not isinstance(value, list | tuple) or len(value) not in _LATTICE_BY_SIDES:
        remedy = "Write [north, east, south, west], or three or six edges clockwise from the top right."
        raise ConfigError(f"expected four edges, or three or six, but found {describe(value)}", remedy)
    return [edge if isinstance(edge, list | tuple) else [edge] for edge in value]


def _corners(value: object) -> object:
    is_bits = isinstance(value, str) and re.fullmatch(r"[01]{3,4}|[01]{6}", value)
    value = list(str(value)) if is_bits else as_list(value)
    if not isinstance(value, list | tuple) or len(value) not in _LATTICE_BY_SIDES:
        cause = f"expected four corners, or three or six, but found {describe(value)}"
        raise ConfigError(cause, "Write their labels clockwise from the top right.")
    return value


def _art(value: object, info: ValidationInfo) -> Path | str:
    if not isinstance(value, str | Path) or not str(value).strip():
        raise ConfigError(f"expected a file name, but found {describe(value)}", "Name an SVG, PNG or JPEG file.")
    if "://" in str(value)[:12]:
        raise ConfigError("artwork is never fetched from the web", "Save it beside this file, and give its name.")
    return str(value) if str(value).startswith("data:") else (info.context or Folder()).find(value)


Weight = Annotated[float, Field(ge=0, le=1_000_000), BeforeValidator(lambda value: plain_number(value))]
_Pixels = BeforeValidator(lambda value: re.sub(r"(?i) *(px|pixels)$", "", value) if isinstance(value, str) else value)
_ROUND_A_TILE = shown_as("array", minItems=3, maxItems=6, control="labels")
_Edge = Annotated[tuple[Name, ...], Field(min_length=1, max_length=16)]


class TileOptions(Options):
    id: Name = Field(description="The tile's name.")
    edges: Annotated[tuple[_Edge, ...], BeforeValidator(_edges), _ROUND_A_TILE] = Field(
        (),
        description="Four for a square from the north, or three or six from the top right, clockwise. "
        "Each is one label, or a list of labels read clockwise.",
    )
    corners: Annotated[tuple[Name, ...], BeforeValidator(_corners), _ROUND_A_TILE] = Field(
        (), description="In place of `edges`, or beside them: a label for each corner, clockwise from the top right."
    )
    weight: Weight = Field(1.0, description="How often it is picked, against the others.")
    count: int = Field(1, ge=1, le=10_000, description="How many of it make up one set.")
    art: Annotated[Path | str, PlainValidator(_art), a_file("picture")] | None = Field(
        None, description="Its artwork: an SVG, PNG or JPEG file."
    )
    rotate: bool | None = Field(None, description="Whether this tile may turn. If left out, as the set says.")
    flip: bool | None = Field(
        None, description="Whether its mirror image may be laid too. If left out, as the set says."
    )
    mirrored: bool = Field(False, description="Show its `art` in a mirror. Its `edges` are those that then show.")
    links: tuple[tuple[int, int], ...] = Field(
        (), description="Pairs of sides, counting from 0, each joined by a path of its own. Otherwise all paths meet."
    )

    @property
    def whole_edges(self) -> tuple[Edge, ...]:
        return with_corners(self.corners, self.edges) if self.corners else self.edges

    @model_validator(mode="after")
    def _is_labelled(self) -> Self:
        if not (self.edges or self.corners):
            raise ConfigError("this is required", "Add it, or `corners`.", setting=("edges",))
        if self.edges and self.corners and len(self.edges) != len(self.corners):
            cause = f"this tile has {len(self.edges)} edges and {len(self.corners)} corners"
            raise ConfigError(cause, "Give as many of each.", setting=("corners",))
        return self

    @model_validator(mode="after")
    def _links_pair_the_paths(self) -> Self:
        ends = [side for side, edge in enumerate(self.whole_edges) if edge == (PATH,)]
        if self.links and sorted(side for link in self.links for side in link) != ends:
            cause = "the links must pair up the sides whose edge is 1, each once"
            raise ConfigError(cause, f"Those sides are {ends}.", setting=("links",))
        return self


class TilesetOptions(Options):
    bare_word = True
    name: Annotated[str, shown_as("string", examples=[*TILESETS], files="tileset")] | None = Field(
        None,
        description="A built-in set, a YAML file that holds `tiles`, a Tiled `.tsx` or `.tsj` file, a sprite sheet, "
        "or a folder of images.",
    )
    include: Names | None = Field(None, description="Keep only these tiles.")
    exclude: Names = Field((), description="Leave these tiles out.")
    weights: dict[Name, Weight] = Field({}, description="How often each tile is picked. Others have 1; 0 is never.")
    tiles: tuple[TileOptions, ...] | None = Field(
        None, min_length=1, max_length=MAX_TILES, description="Your own tiles, in place of a built-in set."
    )
    rotate: bool | None = Field(None, description="Whether tiles may turn. Your own tiles do not unless you say so.")
    flip: bool = Field(False, description="Add each tile's mirror image, as a tile named `ID flipped`.")
    wangset: Name | None = Field(None, description="Which of a Tiled file's Wang sets to use. Default: the first.")
    tile_size: Annotated[int, Field(ge=1, le=10_000), _Pixels] | None = Field(
        None, description="The pixels to a side of a sprite sheet's tiles. If left out, it is found."
    )
    margin: Annotated[int, Field(ge=0), _Pixels] = Field(0, description="The pixels round a sprite sheet's tiles.")
    spacing: Annotated[int, Field(ge=0), _Pixels] = Field(0, description="The pixels between them.")

    conditions = (
        unused(
            "tileset.tile_size",
            "tileset.margin",
            "tileset.spacing",
            when=lambda tileset: not tileset.names_file(*IMAGE_ENDINGS),
            because="the tileset is no sprite sheet",
        ),
        unused(
            "tileset.wangset",
            when=lambda tileset: not tileset.names_file(*TILED_ENDINGS, ".json"),
            because="the tileset is no Tiled file",
        ),
    )

    def names_file(self, *endings: str) -> bool:
        """Whether the tiles come from a file with one of these endings."""
        return not self.tiles and (self.name or "").lower().endswith(endings)

    @property
    def built_in(self) -> str | None:
        """The built-in set that these options name, if they name one."""
        return next(
            (name for name in TILESETS if normalise_name(name) == normalise_name(self.name) and not self.tiles), None
        )

    @property
    def narrows(self) -> bool:
        return self.include is not None or bool(self.exclude or self.weights or self.flip) or self.rotate is not None


def require_few_tiles(count: int) -> None:
    if count > MAX_TILES:
        raise ConfigError(f"there are {count:,} tiles, and the limit is {MAX_TILES:,}", "Use a smaller set.")


def _one_spelling(tiles: tuple[TileOptions, ...]) -> dict[str, str]:
    """What each label stands for: `01` is `1`, and `Road` is `road`. Letters such as `A` and `a` stay apart."""
    labels = dict.fromkeys(label for tile in tiles for edge in tile.whole_edges for label in edge)
    numbers = {label: label.lstrip("0") or "0" for label in labels if label.isdecimal()}
    if len(set(map(len, numbers))) == 1 and set(numbers.values()) - {"0", "1"}:
        numbers = {}  # codes of one width, such as 00, 01 and 10, are kept as they are written
    first: dict[str, str] = {}
    words = {
        label: first.setdefault(normalise_name(label), label)
        for label in labels
        if re.fullmatch(r"[^\W\d_]{3}.*(?<!-)", label)
    }
    return {label: label for label in labels} | numbers | words


def own_tileset(name: str, tiles: tuple[TileOptions, ...], flip: bool) -> TileSet:
    seen: set[str] = set()
    arts: dict[Path | str | None, Art | None] = {None: None}
    for place, tile in enumerate(tiles):
        if tile.id in seen:
            raise ConfigError(f"two tiles have the id '{tile.id}'", "Rename one.", setting=("tiles", place, "id"))
        seen.add(tile.id)
        if len(tile.whole_edges) != len(tiles[0].whole_edges):
            cause = f"this tile has {len(tile.whole_edges)} edges, and the first has {len(tiles[0].whole_edges)}"
            raise ConfigError(cause, "Give all tiles the same shape.", setting=("tiles", place, "edges"))
        if bool(tile.corners) != bool(tiles[0].corners):
            cause = "only some of the tiles have `corners`"
            raise ConfigError(cause, "Give them to every tile, or to none.", setting=("tiles", place))
        if tile.art and tile.art not in arts:
            with about("tiles", place, "art"):
                arts[tile.art] = read_art(tile.art, tile.id, must_be_square=len(tile.whole_edges) == 4)
    labels = _one_spelling(tiles)
    edges = {tile.id: tuple(tuple(labels[label] for label in edge) for edge in tile.whole_edges) for tile in tiles}
    made = (
        Tile(
            tile.id, edges[tile.id], tile.weight, tile.count, arts[tile.art], tile.rotate, tile.mirrored, tile.links
        ).moved(STILL)
        for tile in tiles
    )
    flipping = {tile.id for tile in tiles if (flip if tile.flip is None else tile.flip)}
    lattice = _LATTICE_BY_SIDES[len(tiles[0].whole_edges)]
    defaults = TilesetDefaults(style="islands" if tiles[0].corners else None)
    return _with_images(
        TileSet(unicodedata.normalize("NFC", name), tuple(made), defaults=defaults, lattice=lattice), flipping
    )


def _with_images(tileset: TileSet, ids: Collection[str]) -> TileSet:
    """The set with the mirror images of these tiles, each of which takes half of its tile's weight."""
    tiles: list[Tile] = []
    for tile in tileset.tiles:
        if tile.id not in ids:
            tiles.append(tile)
        elif (image := tile.flipped()).id in tileset.numbers:
            raise ConfigError(
                f"'{image.id}' is the id of a tile and of a mirror image", "Rename the tile.", setting=("flip",)
            )
        else:
            tiles += (replace(one, weight=tile.weight / 2) for one in (tile, image))
    return replace(tileset, tiles=tuple(tiles))


def narrowed(tileset: TileSet, options: TilesetOptions) -> TileSet:
    """The set after `include`, `exclude`, `weights` and `rotate`."""

    def numbers(key: str, names: Iterable[str]) -> list[int]:
        found = []
        for place, name in enumerate(names):
            with about(key, name if key == "weights" else place):
                found.append(tileset.find(name)[0])
        return found

    kept = set(range(len(tileset.tiles)) if options.include is None else numbers("include", options.include))
    kept -= set(numbers("exclude", options.exclude))
    weights: dict[int, float] = {}
    for number, (name, weight) in zip(numbers("weights", options.weights), options.weights.items(), strict=True):
        if number not in kept or number in weights:
            fault = "has a weight already, under another spelling" if number in weights else "is left out of the set"
            raise ConfigError(f"tile '{name}' {fault}", "Remove this weight.", setting=("weights", name))
        weights[number] = weight
    tiles = tuple(replace(t, weight=weights.get(n, t.weight)) for n, t in enumerate(tileset.tiles) if n in kept)
    if not any(tile.weight for tile in tiles):
        raise ConfigError("no tile is left to use", "Include at least one tile with a weight above 0.")
    tileset = replace(tileset, tiles=tiles, rotate=tileset.rotate if options.rotate is None else options.rotate)
    lone = [tile.id for tile in tiles if not tile.mirrored and tile.flipped().id not in tileset.numbers]
    return _with_images(tileset, lone if options.flip else ())


def build_tileset(options: TilesetOptions, default: str = "wang16") -> TileSet:
    if options.tiles:
        return narrowed(
            own_tileset(options.name or "custom", options.tiles, options.flip),
            options.model_copy(update={"flip": False}),
        )
    with about("name"):
        tileset = built_in(options.name or default)
    return narrowed(tileset, options)


def tileset_as_data(tileset: TileSet) -> dict[str, object]:
    """The set as `TilesetOptions` would read it."""
    tiles = [
        {"id": tile.id, "edges": [*map(edge_as_data, tile.edges)], "weight": tile.weight, "count": tile.count}
        | ({"art": as_url(tile.art)} if tile.art else {})
        | ({} if tile.rotate is None else {"rotate": tile.rotate})
        | ({"mirrored": True} if tile.mirrored else {})
        | ({"links": tile.links} if tile.links else {})
        for tile in tileset.tiles
    ]
    return {"name": tileset.name, "rotate": tileset.rotate, "tiles": tiles}
