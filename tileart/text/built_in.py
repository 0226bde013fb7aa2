"""Where the two typefaces lie that are installed with tileart: Roboto, and EB Garamond for display."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def roboto_folder() -> Path:
    """The folder that has a file for each of Roboto's weights."""
    package = find_spec("font_roboto")
    folder = Path(package.origin).parent if package and package.origin else Path("font_roboto")
    return folder / "files"


@cache
def garamond_file() -> Path:
    """The one variable font that has all of EB Garamond's weights."""
    import fontpkg

    return Path(fontpkg.path("EB Garamond"))


def font_folders() -> tuple[Path, ...]:
    """The folders of both typefaces."""
    return roboto_folder(), garamond_file().parent
