"""Handouts and puzzle books: numbered puzzles, a few to a page, with their answer keys.

Each kind of puzzle (`mazes`, `packings`, `kit`) makes a `Series`. `documents` turns a series into blocks, and lets them
flow into the page of `template`. A kit that is not in a book has pages of its own.
"""

from collections.abc import Sequence
from dataclasses import replace

from tileart.drawing.pages import Document
from tileart.generators.orders import CodedMazes, GradedMazes, Order
from tileart.geometry.boxes import Box
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.model.tiling import Tiling
from tileart.products import figure
from tileart.products.base import Defaults, Product, Setup
from tileart.products.handout import mazes, practice, timetable
from tileart.products.handout.ages import age_of
from tileart.products.handout.documents import documents
from tileart.products.handout.options import WITH_A_LAYOUT_FILE, HandoutOptions
from tileart.products.handout.template import forecast, page_defaults, require_bindable, room_for_puzzle
from tileart.products.handout.words import KIT_WORDS, PACKING_WORDS
from tileart.runtime.conditions import always, unused
from tileart.runtime.registry import Registry
from tileart.typeset.paper import Paper

_LEAST_CELL = 5.0
"""Room for a pencil between the walls, even in a weave."""
_UNDER_SQUARE = 0.98
"""A maze whose ends are at its sides must be wider than it is tall."""
_SQUAT_LESSON = 2.45
"""The same for a lesson, which must be so many times as wide. Any taller, and its ends would be above and below."""


def lay_out(options: HandoutOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    """Put the mazes on pages."""
    return documents(options, setup, mazes.series(options, setup, tilings))


def defaults(options: HandoutOptions, shape: CellShape) -> Defaults:
    """Black walls on A4, unless the age or a book asks for something else."""
    style = age_of(options.age).style if options.age else "walls"
    return replace(page_defaults(options), style=style, palette="print", tiles=500, turns_page=True)


def order(options: HandoutOptions) -> Order:
    """The mazes that the codes name, or else a graded series."""
    if options.codes:
        return CodedMazes(options.codes, options.names, options.every_lesson)
    return GradedMazes(options.stated_levels, options.pupils, options.age_grade, timetable.lessons_in_turn(options))


def room(options: HandoutOptions, paper: Paper) -> Room:
    """The room for a maze's cells: that of a puzzle, less what the arrows or the pictures at its ends take."""
    box = Box(0, 0, *room_for_puzzle(options, paper))
    ends = 2 * (figure.picture_room(box) if options.pairs else figure.arrow_room(box))
    # The ends lie above and below a maze whose place is upright, and otherwise at its sides.
    is_upright = box.height > box.width if options.pairs else box.height - ends >= box.width
    if is_upright:
        height = box.height - ends
        width = min(box.width, height)
    else:
        width = box.width - ends
        height = _UNDER_SQUARE * min(box.height, width)
    if options.lessons and options.has_practice:
        height = max(height - practice.HEIGHT, height / 2)
    if options.lessons and not is_upright:
        height = min(height, width / _SQUAT_LESSON)
    age = age_of(options.age) if options.age else None
    for_age = Room(width, height, age.least_cell, age.cells) if age else None
    return Room(width, height, _LEAST_CELL, for_age=for_age)


PRODUCT = Product(
    "Puzzles to solve with a pencil, with answer keys",
    HandoutOptions,
    lay_out,
    defaults,
    order,
    room,
    forecast,
    conditions=(
        WITH_A_LAYOUT_FILE,
        unused("product.hints", "product.tile_size", when=always, because="a page of mazes has no use for it"),
        unused(
            "product.words.puzzle", *KIT_WORDS, *PACKING_WORDS, when=always, because="a page of mazes does not print it"
        ),
    ),
    check=lambda options, setup: require_bindable(options, setup.paper),
    variants=Registry(__name__, "PRODUCT", {"puzzle": "kit", "pieces": "packings"}),
)
