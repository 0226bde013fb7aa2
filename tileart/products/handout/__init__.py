"""Handouts and puzzle books: numbered puzzles, a few to a page, with their answer keys."""

from collections.abc import Sequence

from tileart.colours import BLACK
from tileart.drawing.model import Document
from tileart.errors import ConfigError
from tileart.generators.planning import Room
from tileart.products import figure
from tileart.products.base import Defaults, Paper, Product, Setup, Wants
from tileart.products.handout import mazes, pages
from tileart.products.handout.options import HandoutOptions
from tileart.registry import Registry
from tileart.tiling import Tiling
from tileart.units import INCH

_LEAST_CELL = 5.0
"""Room for a pencil between the walls, even in a weave."""


def lay_out(options: HandoutOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    puzzles = [mazes.as_puzzle(options, setup.look, tiling) for tiling in tilings]
    wording = mazes.wording(options, mazes.instructions_for(setup.look, tilings))
    return pages.documents(options, setup, wording, puzzles)


def defaults(options: HandoutOptions) -> Defaults:
    trim = options.book and options.book.trim
    margin = 0.5 * INCH if options.book else 15.0
    return Defaults(
        trim or "A4", ("pdf",), margin, "walls", "print", tiles=500, turns_page=True, page_is_set=bool(trim)
    )


def wants(options: HandoutOptions) -> Wants:
    for key in sorted(options.model_fields_set & {"hints", "tile_size"}):
        raise ConfigError(f"'{key}' is for puzzles, not mazes", "Remove it.", setting=("product", key))
    if options.codes and (options.count or options.difficulty):
        cause = "codes say which mazes to make, so count and difficulty would have no effect"
        raise ConfigError(cause, "Remove them, or the codes.", setting=("product", "codes"))
    return Wants(options.total, mazes=True, graded=True, levels=options.difficulty, codes=options.codes)


def room(options: HandoutOptions, paper: Paper) -> Room:
    area = pages.page_area(options, paper, 1, options.total)
    _, heading = pages.heading(options, mazes.wording(options), area, BLACK, blanks=not options.book)
    box = pages.below_caption(pages.slots(area, heading, options.per_page, paper)[0])
    arrows = 2 * figure.arrow_room(box)
    if box.height - arrows >= box.width:
        return Room(box.width, box.height - arrows, _LEAST_CELL)
    return Room(box.width - arrows, min(box.height, box.width - arrows) * 0.98, _LEAST_CELL)


PRODUCT = Product(
    "Puzzles to solve with a pencil, with answer keys",
    HandoutOptions,
    lay_out,
    defaults,
    wants,
    room,
    pages.forecast,
    variants=Registry(__name__, "PRODUCT", {"puzzle": "kit", "pieces": "packings"}),
)
