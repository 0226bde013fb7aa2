"""`tileart tilesets`, `tileart new` and `tileart schema`: what there is to choose from."""

import json
from operator import methodcaller
from pathlib import Path
from typing import Annotated

import typer

from tileart.cli.console import reporting
from tileart.cli.terminal import show_tileset, table
from tileart.config import examples
from tileart.config.tilesets import resolve_tileset
from tileart.model.tiles import TileSet
from tileart.runtime.errors import FileError
from tileart.runtime.files import write_all
from tileart.runtime.options import Folder, pick, validate
from tileart.runtime.plugins import installed_plugins
from tileart.tilesets import TILESETS, built_in
from tileart.tilesets.options import TilesetOptions, tileset_as_data


def tilesets(
    name: Annotated[str | None, typer.Argument(help="A built-in set, or a tileset file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the tilesets, or show one."""
    with reporting():
        if name:
            _show_one(name, as_json)
            return
        available = [built_in(set_name) for set_name in TILESETS]
        available += [_find_tileset(set_name) for set_name in installed_plugins("tileset")]
    if as_json:
        print(json.dumps([_summary_as_data(tileset) for tileset in available]))
    else:
        print(table([_summary_as_row(tileset) for tileset in available]))


def _find_tileset(name: str) -> TileSet:
    return resolve_tileset(validate(TilesetOptions, name), name, Folder())


def _show_one(name: str, as_json: bool) -> None:
    tileset = _find_tileset(name)
    if as_json:
        print(json.dumps(tileset_as_data(tileset)))
    else:
        show_tileset(tileset)


def _summary_as_data(tileset: TileSet) -> dict[str, object]:
    return {"name": tileset.name, "tiles": len(tileset.tiles), "rotate": tileset.rotate, "summary": tileset.summary}


def _summary_as_row(tileset: TileSet) -> tuple[str, str, str]:
    count = len(tileset.tiles)
    noun = "tile" if count == 1 else "tiles"
    return tileset.name, f"{count:4} {noun}", tileset.summary


def new(
    example: Annotated[str | None, typer.Argument(metavar="NAME", help="An example, or a built-in tileset.")] = None,
) -> None:
    """Write a config to start from, or list the examples."""
    example_paths = examples.examples()
    if example is None:
        print(table([(name, examples.summary(path)) for name, path in example_paths.items()]))
        return
    with reporting():
        name = pick(example.removesuffix(".yaml"), [*example_paths, *TILESETS], "example")
        config = Path(f"{name}.yaml")
        contents = _example_files(example_paths[name]) if name in example_paths else {config: _tileset_config(name)}
        for path, data in contents.items():
            if path.exists():
                # Examples share their assets, so one that is here already and unchanged is no obstacle.
                is_same_asset = path != config and path.is_file() and path.read_bytes() == data
                if not is_same_asset:
                    raise FileError(f"{path} is here already", "Rename or remove it first.")
        written = write_all((path, methodcaller("write", data)) for path, data in contents.items())
    print(*written, sep="\n")


def _example_files(config: Path) -> dict[Path, bytes]:
    """The contents of an example and of the files that it needs, each by its path from the example's folder."""
    return {path.relative_to(config.parent): path.read_bytes() for path in (config, *examples.companions(config))}


def _tileset_config(name: str) -> bytes:
    """A config for a set that has no example of its own."""
    return f"# The {name} tiles, with every other setting at its default.\nseed: 1\ntileset: {name}\n".encode()


def schema() -> None:
    """Print the JSON Schema of a config, for editors."""
    from tileart.config.schema import config_schema

    print(json.dumps(config_schema(), indent=2))
