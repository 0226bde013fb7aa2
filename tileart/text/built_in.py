"""Where the typefaces lie that are installed with tileart: Roboto, EB Garamond for display, and Lexend for children."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

GARAMOND = "EB Garamond"
LEXEND = "Lexend"


@cache
def roboto_folder() -> Path:
    """The folder that has a file for each of Roboto's weights. `hatch_build.py` puts it beside the package."""
    package = find_spec("tileart_roboto")
    folders = package.submodule_search_locations if package else None
    return Path(next(iter(folders or ["tileart_roboto"])))


@cache
def variable_font_file(family: str) -> Path:
    """The one file that has all the weights of `GARAMOND` or of `LEXEND`."""
    import fontpkg

    return Path(fontpkg.path(family))


def font_folders() -> tuple[Path, ...]:
    """The folders of all three typefaces."""
    return roboto_folder(), variable_font_file(GARAMOND).parent, variable_font_file(LEXEND).parent
