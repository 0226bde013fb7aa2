"""The `tileset` section: a built-in set or the user's own tiles, narrowed and weighted."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo

from tileart.artwork import as_url, read_art
from tileart.errors import ConfigError, about
from tileart.options import Folder, Name, Names, Options, as_list, describe, shown_as, squash
from tileart.tiles import Art, Tile, TileSet, edge_as_data
from tileart.tilesets import TILESETS, built_in
from tileart.units import plain_number

MAX_TILES = 1024


def _edges(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(r"[01]{4}|[01]{8}", value):
        each = len(value) // 4
        return [list(value[first : first + each]) for first in range(0, len(value), each)]
    value = as_list(value) if isinstance(value, str) and re.search("[ ,]", value) else value
    if not isinstance(value, list | tuple) or len(value) != 4:
        raise ConfigError(f"expected four edges, but found {describe(value)}", "Write [north, east, south, west].")
    return [edge if isinstance(edge, list | tuple) else [edge] for edge in value]


def _art(value: object, info: ValidationInfo) -> Path | str:
    if not isinstance(value, str | Path) or not str(value).strip():
        raise ConfigError(f"expected a file name, but found {describe(value)}", "Name an SVG, PNG or JPEG file.")
    if "://" in str(value)[:12]:
        raise ConfigError("artwork is never fetched from the web", "Save it beside this file, and give its name.")
    return str(value) if str(value).startswith("data:") else (info.context or Folder()).find(value)


Weight = Annotated[float, Field(ge=0, le=1_000_000), BeforeValidator(lambda value: plain_number(value))]
_Edge = Annotated[tuple[Name, ...], Field(min_length=1, max_length=16)]


class TileOptions(Options):
    id: Name = Field(description="The tile's name.")
    edges: Annotated[tuple[_Edge, ...], BeforeValidator(_edges), shown_as("array", minItems=4, maxItems=4)] = Field(
        description="North, east, south and west. Each is one label, or a list of labels read clockwise."
    )
    weight: Weight = Field(1.0, description="How often it is picked, against the others.")
    count: int = Field(1, ge=1, le=10_000, description="How many of it make up one set.")
    art: Annotated[Path | str, PlainValidator(_art), shown_as("string", format="path")] | None = Field(
        None, description="Its artwork: a square SVG, PNG or JPEG file."
    )


class TilesetOptions(Options):
    bare_word = True
    name: Annotated[str, shown_as("string", examples=[*TILESETS])] | None = Field(
        None, description="A built-in set, or a YAML file that holds `tiles`."
    )
    include: Names | None = Field(None, description="Keep only these tiles.")
    exclude: Names = Field((), description="Leave these tiles out.")
    weights: dict[Name, Weight] = Field({}, description="How often each tile is picked. Others have 1; 0 is never.")
    tiles: tuple[TileOptions, ...] | None = Field(
        None, min_length=1, max_length=MAX_TILES, description="Your own tiles, in place of a built-in set."
    )
    rotate: bool | None = Field(None, description="Whether tiles may turn. Your own tiles do not unless you say so.")

    @property
    def narrows(self) -> bool:
        return self.include is not None or bool(self.exclude or self.weights) or self.rotate is not None


def _one_spelling(tiles: tuple[TileOptions, ...]) -> dict[str, str]:
    """What each label stands for: `01` is `1`, and `Road` is `road`. Letters such as `A` and `a` stay apart."""
    labels = dict.fromkeys(label for tile in tiles for edge in tile.edges for label in edge)
    numbers = {label: label.lstrip("0") or "0" for label in labels if label.isdecimal()}
    if len(set(map(len, numbers))) == 1 and set(numbers.values()) - {"0", "1"}:
        numbers = {}  # codes of one width, such as 00, 01 and 10, are kept as they are written
    first: dict[str, str] = {}
    words = {
        label: first.setdefault(squash(label), label) for label in labels if re.fullmatch(r"[^\W\d_]{3}.*(?<!-)", label)
    }
    return {label: label for label in labels} | numbers | words


def own_tileset(name: str, tiles: tuple[TileOptions, ...]) -> TileSet:
    seen: set[str] = set()
    arts: dict[Path | str | None, Art | None] = {None: None}
    for place, tile in enumerate(tiles):
        if tile.id in seen:
            raise ConfigError(f"two tiles have the id '{tile.id}'", "Rename one.", setting=("tiles", place, "id"))
        seen.add(tile.id)
        if tile.art and tile.art not in arts:
            with about("tiles", place, "art"):
                arts[tile.art] = read_art(tile.art, tile.id)
    labels = _one_spelling(tiles)
    edges = {tile.id: tuple(tuple(labels[label] for label in edge) for edge in tile.edges) for tile in tiles}
    made = (Tile(tile.id, edges[tile.id], tile.weight, tile.count, arts[tile.art]) for tile in tiles)
    return TileSet(unicodedata.normalize("NFC", name), tuple(made))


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
    return replace(tileset, tiles=tiles, rotate=tileset.rotate if options.rotate is None else options.rotate)


def build_tileset(options: TilesetOptions, default: str = "wang16") -> TileSet:
    if options.tiles:
        return narrowed(own_tileset(options.name or "custom", options.tiles), options)
    with about("name"):
        tileset = built_in(options.name or default)
    return narrowed(tileset, options)


def tileset_as_data(tileset: TileSet) -> dict[str, object]:
    """The set as `TilesetOptions` would read it."""
    tiles = [
        {"id": tile.id, "edges": [*map(edge_as_data, tile.edges)], "weight": tile.weight, "count": tile.count}
        | ({"art": as_url(tile.art)} if tile.art else {})
        for tile in tileset.tiles
    ]
    return {"name": tileset.name, "rotate": tileset.rotate, "tiles": tiles}
