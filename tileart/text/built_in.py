"""Where the typefaces lie that are installed with tileart: Roboto, EB Garamond for display, and Lexend for children."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

GARAMOND = "EB Garamond"
LEXEND = "Lexend"


@cache
def roboto_folder() -> Path:
    """The folder that has a file for each of Roboto's weights."""
    package = find_spec("font_roboto")
    folder = Path(package.origin).parent if package and package.origin else Path("font_roboto")
    return folder / "files"


@cache
def variable_font_file(family: str) -> Path:
    """The one file that has all the weights of `GARAMOND` or of `LEXEND`."""
    import fontpkg

    return Path(fontpkg.path(family))


def font_folders() -> tuple[Path, ...]:
    """The folders of all three typefaces."""
    return roboto_folder(), variable_font_file(GARAMOND).parent, variable_font_file(LEXEND).parent
