"""A layout file in place of a generator, and what it then settles for the job."""

from collections.abc import Mapping

from tileart.config.sections import GENERATOR, GridOptions
from tileart.generators import GENERATORS
from tileart.model.packing import Packing
from tileart.model.tiles import TileSet
from tileart.model.tiling import Layout, Subject, Tiling
from tileart.runtime.errors import Clash, ConfigError, about
from tileart.runtime.options import Folder

_FILE = "generator.file"


def read_stored(method: str, keys: Mapping[str, object], folder: Folder) -> tuple[Layout, ...]:
    """The layouts that this method reads, or none if it generates its own."""
    read = GENERATORS[method].stored
    if not read:
        return ()
    options = GENERATOR.read_options(method, keys, folder)
    with about("generator"):
        stored = read(options)
        if len({type(layout) for layout in stored}) > 1:
            raise ConfigError("the file holds both tilings and packings", "Pick one with `layout`.")
    return stored


def subject_of(method: str, stored: tuple[Layout, ...]) -> Subject:
    """What a job is about: tiles, an edge puzzle or polyominoes."""
    if not stored:
        puzzles = GENERATORS[method].puzzles
        return puzzles.subject if puzzles else "tiles"
    if isinstance(stored[0], Packing):
        return "pieces"
    are_puzzles = all(isinstance(layout, Tiling) and layout.puzzle for layout in stored)
    return "puzzle" if are_puzzles else "tiles"


def require_count(stored: tuple[Layout, ...], count: int | None) -> None:
    """Refuse a product that asks for more or fewer layouts than the file gives."""
    if count not in (None, len(stored)):
        cause = f"the layout file in `{_FILE}` gives {len(stored)} to show, not {count}"
        remedy = "Remove this, or pick one with `generator.layout`."
        raise Clash(cause, remedy, setting=("product", "count"), beside=_FILE)


def require_agreement(stored: Layout, tileset: TileSet | None, grid: GridOptions) -> None:
    """Refuse a tileset or a grid that contradicts the layout file. A config may repeat what the file says."""
    in_file: dict[str, object] = {"columns": stored.columns, "rows": stored.rows, "lattice": stored.lattice}
    if isinstance(stored, Tiling):
        in_file["border"] = stored.border
        if tileset and tileset.tiles != stored.tileset.tiles:
            cause = f"the layout file in `{_FILE}` has its own tiles ({stored.tileset.name})"
            raise Clash(cause, "Remove this section.", setting=("tileset",), beside=_FILE)
    if any(getattr(grid, key) != in_file.get(key) for key in grid.model_fields_set):
        cause = f"the layout file in `{_FILE}` has its own grid"
        raise Clash(cause, "Remove this section.", setting=("grid",), beside=_FILE)
