"""The `tileset` section, which may name a file of its own."""

import os
from collections.abc import Mapping
from pathlib import Path

from tileart.config.sections import VERSION, TopLevel, Version, require_known_version
from tileart.config.source import read_yaml
from tileart.model.tiles import TileSet
from tileart.runtime.conditions import clash
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.files import read_text
from tileart.runtime.options import Folder, normalise_name, validate
from tileart.runtime.plugins import load_plugin
from tileart.tilesets import TILESETS
from tileart.tilesets.options import IMAGE_ENDINGS, TILED_ENDINGS, TilesetOptions, build_tileset, narrow_tileset


class TilesetFile(TilesetOptions):
    """The top level of a YAML file that holds tiles."""

    bare_word = False
    version: Version = VERSION


_FILE_ENDINGS = (".yaml", ".yml", ".txt", ".json", *TILED_ENDINGS, *IMAGE_ENDINGS)


def _is_tiled(path: Path) -> bool:
    """Whether a file is the Tiled editor's. JSON may be ours too, so its content decides."""
    ending = path.suffix.lower()
    if ending == ".json":
        return '"tilewidth"' in read_text(path, most_megabytes=256)
    return ending in TILED_ENDINGS


def is_tileset_file(path: Path) -> bool:
    """Whether the file holds tiles and is no config."""
    if _is_tiled(path) or path.suffix.lower() in IMAGE_ENDINGS:
        return True
    data, _ = read_yaml(path)
    return isinstance(data, dict) and "tiles" in map(normalise_name, data) and "format" not in data


def read_tileset(path: Path, folder: Folder, options: TilesetOptions | None = None) -> TileSet:
    """The tiles in a file of any kind, or in a folder."""
    options = options or TilesetOptions()
    is_folder = os.path.isdir(path)  # noqa: PTH112
    if not is_folder and _is_tiled(path):
        from tileart.tilesets.tiled import read_tiled

        return read_tiled(path, options.wangset, folder)
    if is_folder or path.suffix.lower() in IMAGE_ENDINGS:
        from tileart.tilesets.unlabelled import read_unlabelled

        return read_unlabelled(path, options, folder)
    return _read_yaml_tileset(path, folder)


def _read_yaml_tileset(path: Path, folder: Folder) -> TileSet:
    data, source = read_yaml(path)
    with source.locate_errors():
        require_known_version(data)
        keys = set(map(normalise_name, data)) if isinstance(data, dict) else set()
        keys_of_a_config = TopLevel.model_fields.keys() - {"version"}
        if "tiles" not in keys and keys & keys_of_a_config:
            raise ConfigError("this is a config, not a tileset file", "Name a file that has `tiles` at its top level.")
        options = validate(TilesetFile, data or {}, Folder(path.parent, folder.named))
        if not options.tiles:
            raise ConfigError("this tileset file has no `tiles`", "List them, each with an id and its edges.")
        return build_tileset(options.model_copy(update={"name": options.name or path.stem}))


def resolve_tileset(options: TilesetOptions, default: str, folder: Folder) -> TileSet:
    """The set that these options list or name, be it built in, in a file or another package's, or else the default."""
    name = options.name
    if name and options.tiles and name.lower().endswith((".yaml", ".yml")):
        because = "there are then both a tileset file and a list of tiles"
        raise clash("tiles", beside="tileset.name", because=because, remedy="Remove one of the two.")
    if not name or options.tiles or options.built_in:
        return build_tileset(options, default)
    if _is_path(name, folder):
        tileset = read_tileset(folder.find(name), folder, options)
    else:
        with about("name"):
            name, offered = load_plugin(name, TILESETS, "tileset")
        plugin_options = validate(TilesetOptions, _plugin_as_section(name, offered), folder)
        tileset = resolve_tileset(plugin_options, default, folder)
    return narrow_tileset(tileset, options)


def _is_path(name: str, folder: Folder) -> bool:
    """Whether a tileset's name is that of a file or a folder."""
    has_separator = "/" in name or "\\" in name
    return name.lower().endswith(_FILE_ENDINGS) or has_separator or os.path.isdir(folder.path / name)  # noqa: PTH112


def _plugin_as_section(name: str, offered: object) -> object:
    """Another package's tileset as a `tileset` section. It may offer keys, a file, or a function that gives either."""
    if callable(offered):
        offered = offered()
    if isinstance(offered, Mapping) and "tiles" in offered:
        return {"name": name, **offered}
    return str(offered) if isinstance(offered, Path) else offered
