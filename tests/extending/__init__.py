"""A copy of tileart with a toy process, product, format and lattice, each added as one module and one registry line."""

import shutil
from pathlib import Path

from tests.support import ROOT

_TOYS = {"processes": "fretsaw", "products": "postcards", "formats": "ps", "geometry/lattices": "houses"}


def copy_with_toys(folder):
    """Put the copy in this folder, from which `python -m tileart` then runs it."""
    shutil.copytree(ROOT / "tileart", folder / "tileart")
    shutil.copytree(ROOT / "configs", folder / "configs")
    for package, toy in _TOYS.items():
        home = folder / "tileart" / package
        shutil.copy(Path(__file__).with_name(f"{toy}.py"), home)
        before, closing, after = (home / "__init__.py").read_text().partition("    },\n)")
        assert closing, f"the registry of {package} was not found"
        (home / "__init__.py").write_text(f'{before}        "{toy}": "{toy}",\n{closing}{after}')
    return folder
