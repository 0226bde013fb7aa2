"""The `tileset` section, which may name a file of its own."""

from pathlib import Path

from tileart.config.sections import VERSION, Outline, Version, require_known_version
from tileart.config.source import read_yaml
from tileart.errors import ConfigError
from tileart.options import Folder, squash, validate
from tileart.tiles import TileSet
from tileart.tilesets.options import TilesetOptions, build_tileset, narrowed


class TilesetFile(TilesetOptions):
    bare_word = False
    version: Version = VERSION


def names_a_file(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml", ".txt", ".json")) or "/" in name or "\\" in name


def is_tileset_file(path: Path) -> bool:
    """Whether the file lists tiles at its top level, which no config does."""
    data, _ = read_yaml(path)
    return isinstance(data, dict) and "tiles" in map(squash, data) and "format" not in data


def read_tileset(path: Path, folder: Folder) -> TileSet:
    data, source = read_yaml(path)
    with source.locating():
        require_known_version(data)
        keys = set(map(squash, data)) if isinstance(data, dict) else set()
        if "tiles" not in keys and keys & Outline.model_fields.keys() - {"version"}:
            raise ConfigError("this is a config, not a tileset file", "Name a file that has `tiles` at its top level.")
        options = validate(TilesetFile, data or {}, Folder(path.parent, folder.named))
        if not options.tiles:
            raise ConfigError("this tileset file has no `tiles`", "List them, each with an id and four edges.")
        return build_tileset(options.model_copy(update={"name": options.name or path.stem}))


def resolve_tileset(options: TilesetOptions, default: str, folder: Folder) -> TileSet:
    if options.name and options.tiles and options.name.lower().endswith((".yaml", ".yml")):
        raise ConfigError("there are both a tileset file and `tiles`", "Remove one of the two.", setting=("tiles",))
    if options.name and not options.tiles and names_a_file(options.name):
        return narrowed(read_tileset(folder.find(options.name), folder), options)
    return build_tileset(options, default)
