"""The `tileset` section: a built-in set or the user's own tiles, narrowed and weighted."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo, model_validator

from tileart.artwork import as_url, read_art
from tileart.geometry.lattices import LATTICES, REGULAR_LATTICES
from tileart.geometry.shapes import STILL
from tileart.model.tiles import FLIPPED, PATH, Art, Edge, Tile, TileSet, TilesetDefaults, edge_as_data, with_corners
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
_BIT_FOR_EACH_SIDE = re.compile(r"[01]{3,4}|[01]{6}")
_EIGHT_SEGMENTS = re.compile(r"[01]{8}")
_WORD = re.compile(r"[^\W\d_]{3}.*(?<!-)")
"""A label that starts with three letters, and does not end in a minus sign."""


def _parse_edges(value: object) -> object:
    """Read a tile's edges as lists of labels, from a list, from words, or from bits such as `0110`."""
    if isinstance(value, str):
        if _BIT_FOR_EACH_SIDE.fullmatch(value):
            return [[bit] for bit in value]
        if _EIGHT_SEGMENTS.fullmatch(value):
            return [list(value[first : first + 2]) for first in range(0, 8, 2)]
        if " " in value or "," in value:
            value = as_list(value)
    if not isinstance(value, list | tuple) or len(value) not in _LATTICE_BY_SIDES:
        remedy = "Write [north, east, south, west], or three or six edges clockwise from the top right."
        raise ConfigError(f"expected four edges, or three or six, but found {describe(value)}", remedy)
    return [edge if isinstance(edge, list | tuple) else [edge] for edge in value]


def _parse_corners(value: object) -> object:
    """Read a tile's corners as labels, from a list, from words, or from bits."""
    if isinstance(value, str) and _BIT_FOR_EACH_SIDE.fullmatch(value):
        return list(value)
    labels = as_list(value)
    if not isinstance(labels, list | tuple) or len(labels) not in _LATTICE_BY_SIDES:
        cause = f"expected four corners, or three or six, but found {describe(labels)}"
        raise ConfigError(cause, "Write their labels clockwise from the top right.")
    return labels


def _find_art(value: object, info: ValidationInfo) -> Path | str:
    """The file that `art` names, or the data: URL that it holds."""
    if not isinstance(value, str | Path) or not str(value).strip():
        raise ConfigError(f"expected a file name, but found {describe(value)}", "Name an SVG, PNG or JPEG file.")
    text = str(value)
    if "://" in text[:12]:
        raise ConfigError("artwork is never fetched from the web", "Save it beside this file, and give its name.")
    if text.startswith("data:"):
        return text
    folder: Folder = info.context or Folder()
    return folder.find(value)


def _without_pixel_unit(value: object) -> object:
    return re.sub(r"(?i) *(px|pixels)$", "", value) if isinstance(value, str) else value


Weight = Annotated[float, Field(ge=0, le=1_000_000), BeforeValidator(lambda value: plain_number(value))]
_Pixels = BeforeValidator(_without_pixel_unit)
_ROUND_A_TILE = shown_as("array", minItems=3, maxItems=6, control="labels")
_Edge = Annotated[tuple[Name, ...], Field(min_length=1, max_length=16)]


class TileOptions(Options):
    """One of the user's own tiles."""

    id: Name = Field(description="The tile's name.")
    edges: Annotated[tuple[_Edge, ...], BeforeValidator(_parse_edges), _ROUND_A_TILE] = Field(
        (),
        description="Four for a square from the north, or three or six from the top right, clockwise. "
        "Each is one label, or a list of labels read clockwise.",
    )
    corners: Annotated[tuple[Name, ...], BeforeValidator(_parse_corners), _ROUND_A_TILE] = Field(
        (), description="In place of `edges`, or beside them: a label for each corner, clockwise from the top right."
    )
    weight: Weight = Field(1.0, description="How often it is picked, against the others.")
    count: int = Field(1, ge=1, le=10_000, description="How many of it make up one set.")
    art: Annotated[Path | str, PlainValidator(_find_art), a_file("picture")] | None = Field(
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
        """Its edges, with the labels of its corners at their ends."""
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
    """Where the tiles come from, and which of them are used."""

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
        if self.tiles:
            return None
        return next((name for name in TILESETS if normalise_name(name) == normalise_name(self.name)), None)

    @property
    def narrows(self) -> bool:
        """Whether `narrow_tileset` has anything to do."""
        return self.include is not None or bool(self.exclude or self.weights or self.flip) or self.rotate is not None


def require_few_tiles(count: int) -> None:
    """Refuse a user's set that has too many tiles."""
    if count > MAX_TILES:
        raise ConfigError(f"there are {count:,} tiles, and the limit is {MAX_TILES:,}", "Use a smaller set.")


def build_tileset(options: TilesetOptions, default: str = "wang16") -> TileSet:
    """Make the set from the options' own `tiles`, or from the built-in set that they name."""
    if options.tiles:
        tileset = _tileset_of_tiles(options.name or "custom", options.tiles, options.flip)
        # Each of these tiles may say whether it flips, so that is done already.
        return narrow_tileset(tileset, options.model_copy(update={"flip": False}))
    with about("name"):
        tileset = built_in(options.name or default)
    return narrow_tileset(tileset, options)


def _tileset_of_tiles(name: str, entries: tuple[TileOptions, ...], flip_by_default: bool) -> TileSet:
    """Make a set of the user's own tiles."""
    first = entries[0]
    spelling_of = _standard_spellings(entries)
    art_by_source: dict[Path | str, Art] = {}
    tiles: dict[str, Tile] = {}
    for place, entry in enumerate(entries):
        if entry.id in tiles:
            raise ConfigError(f"two tiles have the id '{entry.id}'", "Rename one.", setting=("tiles", place, "id"))
        _require_same_shape(entry, first, place)
        if entry.art and entry.art not in art_by_source:
            with about("tiles", place, "art"):
                art_by_source[entry.art] = read_art(entry.art, entry.id, must_be_square=len(entry.whole_edges) == 4)
        tile = Tile(
            entry.id,
            edges=tuple(tuple(spelling_of[label] for label in edge) for edge in entry.whole_edges),
            weight=entry.weight,
            count=entry.count,
            art=art_by_source[entry.art] if entry.art else None,
            rotate=entry.rotate,
            mirrored=entry.mirrored,
            links=entry.links,
        )
        tiles[entry.id] = tile.after_move(STILL)  # which puts its links in order

    tileset = TileSet(
        unicodedata.normalize("NFC", name),
        tuple(tiles.values()),
        defaults=TilesetDefaults(style="islands" if first.corners else None),
        lattice=_LATTICE_BY_SIDES[len(first.whole_edges)],
    )
    ids_to_flip = {entry.id for entry in entries if entry.flip or (entry.flip is None and flip_by_default)}
    return _add_mirror_images(tileset, ids_to_flip)


def _require_same_shape(entry: TileOptions, first: TileOptions, place: int) -> None:
    if len(entry.whole_edges) != len(first.whole_edges):
        cause = f"this tile has {len(entry.whole_edges)} edges, and the first has {len(first.whole_edges)}"
        raise ConfigError(cause, "Give all tiles the same shape.", setting=("tiles", place, "edges"))
    if bool(entry.corners) != bool(first.corners):
        cause = "only some of the tiles have `corners`"
        raise ConfigError(cause, "Give them to every tile, or to none.", setting=("tiles", place))


def _standard_spellings(entries: tuple[TileOptions, ...]) -> dict[str, str]:
    """What each label stands for: `01` is `1`, and `Road` is `road`. Letters such as `A` and `a` stay apart."""
    labels = [label for entry in entries for edge in entry.whole_edges for label in edge]
    spellings = {label: label for label in labels}

    numbers = {label: label.lstrip("0") or "0" for label in labels if label.isdecimal()}
    have_one_width = len({len(label) for label in numbers}) == 1
    are_codes = have_one_width and not set(numbers.values()) <= {"0", "1"}  # such as 00, 01 and 10
    if not are_codes:
        spellings |= numbers

    first_spellings: dict[str, str] = {}
    for label in spellings:
        if _WORD.fullmatch(label):
            spellings[label] = first_spellings.setdefault(normalise_name(label), label)
    return spellings


def _add_mirror_images(tileset: TileSet, ids: Collection[str]) -> TileSet:
    """Add the mirror images of these tiles, each of which takes half of its tile's weight."""
    tiles: list[Tile] = []
    for tile in tileset.tiles:
        if tile.id not in ids:
            tiles.append(tile)
            continue
        half = replace(tile, weight=tile.weight / 2)
        mirror_image = half.mirror_image()
        if mirror_image.id in tileset.numbers:
            cause = f"'{mirror_image.id}' is the id of a tile and of a mirror image"
            raise ConfigError(cause, "Rename the tile.", setting=("flip",))
        tiles += [half, mirror_image]
    return replace(tileset, tiles=tuple(tiles))


def narrow_tileset(tileset: TileSet, options: TilesetOptions) -> TileSet:
    """Apply `include`, `exclude`, `weights`, `rotate` and `flip` to a set."""
    kept = set(range(len(tileset.tiles)))
    if options.include is not None:
        kept = _numbers_of(tileset, options.include, "include")
    kept -= _numbers_of(tileset, options.exclude, "exclude")
    weights = _weights_by_number(tileset, options.weights, kept)

    tiles = list(tileset.tiles)
    for number, weight in weights.items():
        tiles[number] = replace(tiles[number], weight=weight)
    tiles = [tiles[number] for number in sorted(kept)]
    if not any(tile.weight for tile in tiles):
        raise ConfigError("no tile is left to use", "Include at least one tile with a weight above 0.")

    rotate = tileset.rotate if options.rotate is None else options.rotate
    tileset = replace(tileset, tiles=tuple(tiles), rotate=rotate)
    if not options.flip:
        return tileset
    unpaired = {tile.id for tile in tiles if not tile.mirrored and tile.id + FLIPPED not in tileset.numbers}
    return _add_mirror_images(tileset, unpaired)


def _numbers_of(tileset: TileSet, names: Iterable[str], key: str) -> set[int]:
    """The numbers of the tiles that the setting `key` lists."""
    numbers = set()
    for place, name in enumerate(names):
        with about(key, place):
            number, _turns = tileset.find(name)
        numbers.add(number)
    return numbers


def _weights_by_number(tileset: TileSet, weights: Mapping[str, float], kept: Collection[int]) -> dict[int, float]:
    by_number: dict[int, float] = {}
    for name, weight in weights.items():
        with about("weights", name):
            number, _turns = tileset.find(name)
            if number in by_number:
                raise ConfigError(f"tile '{name}' has a weight already, under another spelling", "Remove this weight.")
            if number not in kept:
                raise ConfigError(f"tile '{name}' is left out of the set", "Remove this weight.")
        by_number[number] = weight
    return by_number


def tileset_as_data(tileset: TileSet) -> dict[str, object]:
    """The set as `TilesetOptions` would read it."""
    return {"name": tileset.name, "rotate": tileset.rotate, "tiles": [_tile_as_data(tile) for tile in tileset.tiles]}


def _tile_as_data(tile: Tile) -> dict[str, object]:
    edges = [edge_as_data(edge) for edge in tile.edges]
    data: dict[str, object] = {"id": tile.id, "edges": edges, "weight": tile.weight, "count": tile.count}
    if tile.art:
        data["art"] = as_url(tile.art)
    if tile.rotate is not None:
        data["rotate"] = tile.rotate
    if tile.mirrored:
        data["mirrored"] = True
    if tile.links:
        data["links"] = tile.links
    return data
