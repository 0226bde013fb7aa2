"""The example configs that come with tileart."""

import re
from pathlib import Path


def examples() -> dict[str, Path]:
    package = Path(__file__).parent.parent
    # A wheel holds them inside the package; a checkout keeps them where people will look.
    folder = package / "examples" if (package / "examples").is_dir() else package.parent / "configs"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def summary(example: Path) -> str:
    """An example's first comment line."""
    return example.read_text(encoding="utf-8").splitlines()[0].lstrip("# ")


def companions(example: Path) -> list[Path]:
    """The files that an example names, and those that they name, which all lie under `assets/` beside it."""
    named = dict.fromkeys(re.findall(r"assets/[\w.-]*\w", example.read_text(encoding="utf-8")))
    found = [example.parent / name for name in named]
    for tileset in [path for path in found if path.suffix == ".yaml"]:
        found += [tileset.parent / name for name in re.findall(r"art: ([\w.-]+)", tileset.read_text(encoding="utf-8"))]
    return list(dict.fromkeys(found))
