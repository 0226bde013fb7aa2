"""The example configs that come with tileart."""

import re
from pathlib import Path

_ASSET_PATH = re.compile(r"(?<![\w/])assets/[\w./-]*\w")
_ART_PATH = re.compile(r"\bart: ([\w./-]+)")


def folder() -> Path:
    """Where the examples are."""
    package = Path(__file__).parent.parent
    # A wheel holds them inside the package; a checkout keeps them where people will look.
    return package / "examples" if (package / "examples").is_dir() else package.parent / "configs"


def examples() -> dict[str, Path]:
    """Each example's file, by its name."""
    return {path.stem: path for path in sorted(folder().glob("*.yaml"))}


def summary(example: Path) -> str:
    """An example's first comment line."""
    return example.read_text(encoding="utf-8").splitlines()[0].lstrip("# ")


def assets_named(config: str) -> dict[str, Path]:
    """The examples' own files that a config names, and those that they name, each by its path from the config."""
    assets = {path.relative_to(folder()).as_posix(): path for path in folder().glob("assets/**/*") if path.is_file()}
    named = [name for name in _ASSET_PATH.findall(config) if name in assets]
    tileset_files = [assets[name] for name in named if name.endswith(".yaml")]
    for tileset in tileset_files:
        named += [f"assets/{art}" for art in _ART_PATH.findall(tileset.read_text(encoding="utf-8"))]
    return {name: assets[name] for name in named}


def companions(example: Path) -> list[Path]:
    """The files that an example needs beside it."""
    return list(assets_named(example.read_text(encoding="utf-8")).values())
