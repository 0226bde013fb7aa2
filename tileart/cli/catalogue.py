"""`tileart tilesets`, `tileart new` and `tileart schema`: what there is to choose from."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tileart.cli.console import reporting
from tileart.cli.terminal import show_tileset, table
from tileart.config import examples
from tileart.config.tilesets import resolve_tileset
from tileart.runtime.errors import FileError
from tileart.runtime.files import write_all
from tileart.runtime.options import Folder, pick, validate
from tileart.runtime.plugins import installed_plugins
from tileart.tilesets import TILESETS
from tileart.tilesets.options import TilesetOptions, tileset_as_data


def tilesets(
    name: Annotated[str | None, typer.Argument(help="A built-in set, or a tileset file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the tilesets, or show one."""
    with reporting():
        if name:
            tileset = resolve_tileset(validate(TilesetOptions, name), name, Folder())
            print(json.dumps(tileset_as_data(tileset))) if as_json else show_tileset(tileset)
            return
        sets = [
            resolve_tileset(TilesetOptions(name=one), one, Folder())
            for one in (*TILESETS, *installed_plugins("tileset"))
        ]
    if as_json:
        print(
            json.dumps(
                [{"name": s.name, "tiles": len(s.tiles), "rotate": s.rotate, "summary": s.summary} for s in sets]
            )
        )
    else:
        print(table([(s.name, f"{len(s.tiles):3} tile{'s' * (len(s.tiles) > 1)}", s.summary) for s in sets]))


def new(
    example: Annotated[str | None, typer.Argument(metavar="NAME", help="An example, or a built-in tileset.")] = None,
) -> None:
    """Write a config to start from, or list the examples."""
    known = examples.examples()
    if example is None:
        print(table([(name, examples.summary(path)) for name, path in known.items()]))
        return
    with reporting():
        name = pick(example.removesuffix(".yaml"), [*known, *TILESETS], "example")
        files = _example_files(known[name]) if name in known else {Path(f"{name}.yaml"): _tileset_config(name)}
        for path, data in files.items():
            if path.exists() and (path.name == f"{name}.yaml" or not path.is_file() or path.read_bytes() != data):
                raise FileError(f"{path} is here already", "Rename or remove it first.")
        written = write_all((path, lambda file, data=data: file.write(data)) for path, data in files.items())
    print(*written, sep="\n")


def _example_files(config: Path) -> dict[Path, bytes]:
    return {path.relative_to(config.parent): path.read_bytes() for path in (config, *examples.companions(config))}


def _tileset_config(name: str) -> bytes:
    """For a set that has no example of its own."""
    return f"# The {name} tiles, with every other setting at its default.\nseed: 1\ntileset: {name}\n".encode()


def schema() -> None:
    """Print the JSON Schema of a config, for editors."""
    from tileart.config.schema import config_schema

    print(json.dumps(config_schema(), indent=2))
