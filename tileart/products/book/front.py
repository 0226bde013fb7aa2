"""The pages before the first chapter: the title, the copyright, the contents and how to play."""

import math
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np

from tileart.drawing.fonts import BOLD, HEAVY, REGULAR
from tileart.drawing.pages import Item
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import NORTH, SOUTH
from tileart.model.tiling import Difficulty, End, Maze, Tiling, tiling_of_poses
from tileart.products import figure
from tileart.products.book.body import levels_of
from tileart.products.book.listing import Row, listing
from tileart.products.book.plan import Book
from tileart.products.book.setting import GREY, furniture, how_many, ornament, showpiece
from tileart.products.handout.mazes import has_bridges
from tileart.products.interior import in_black_ink
from tileart.runtime.errors import ConfigError, about
from tileart.styles import STYLES
from tileart.styles.base import DrawContext
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES
from tileart.tilesets import built_in
from tileart.typeset.lines import block, smaller_sizes

_EXAMPLES = {
    "walls": (
        [[5, 6, 10, 12, 4], [7, 9, 4, 7, 9], [3, 8, 3, 11, 12]],
        [(0, 0), (1, 0), (1, 1), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (2, 4)],
    ),
    "bridges": (
        [[3, 10, 12, 2, 12], [6, 10, 15, 10, 13], [3, 10, 11, 8, 5]],
        [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (2, 4)],
    ),
}
"""Two tiny mazes, as Wang ids and the route, that show the rules and give no real puzzle away."""


class _Rule(NamedTuple):
    heading: str
    text: str
    example: str = ""


def pages(book: Book) -> dict[int, list[Item]]:
    """What is on each page, by its number."""
    return {1: _title(book), 2: _copyright(book), 3: _contents(book), 4: _how_to_play(book)}


def _title(book: Book) -> list[Item]:
    area, unit, options = book.area(1), book.unit, book.options
    room = Box(area.left, area.top + 0.1 * area.height, area.width, 0.2 * area.height)
    spare = 0.2 * area.height  # which the ornament gives up
    with about("product", "title"):
        title, top = block(options.name, room, book.style(4 * unit, HEAVY, centred=True), 1.12, spare)
    room = Box(area.left + 0.08 * area.width, top + 2.2 * unit, 0.84 * area.width, 0.08 * area.height)
    with about("product", "subtitle"):
        subtitle, top = block(options.subtitle or "", room, book.style(1.35 * unit, REGULAR, GREY, True), spare=spare)
    foot = area.less(top=0.9 * area.height, bottom=0.04 * area.height)
    with about("product", "author"):
        author, _ = block(options.author or "", foot, book.style(1.4 * unit, centred=True, spacing=0.08))
    picture = Box(area.left + 0.14 * area.width, top + 4 * unit, 0.72 * area.width, foot.top - top - 8 * unit)
    return [*title, *subtitle, *ornament(*showpiece(book, 300), picture), *author]


def _copyright(book: Book) -> list[Item]:
    area, options = book.area(2), book.options
    usual = f"Copyright © {date.today().year} {options.author or ''}".strip() + "\nAll rights reserved."
    isbn = options.isbn and (options.isbn if options.isbn.upper().startswith("ISBN") else f"ISBN {options.isbn}")
    parts = (" ".join(options.name.split()), usual if options.copyright is None else options.copyright, isbn)
    with about("product", "copyright"):
        lines, foot = block("\n\n".join(filter(None, parts)), area.less(bottom=2), book.style(0.82 * book.unit))
    return [line.moved(down=area.bottom - 2 - foot) for line in lines]


def _heading(book: Book, page: int, words: str) -> tuple[list[Item], Box]:
    area = book.area(page).less(bottom=8)
    room = Box(area.left, area.top + 0.04 * area.height, area.width, 3 * book.unit)
    with about("product", "words"):
        lines, top = block(words, room, book.style(2.3 * book.unit, HEAVY))
    return [*lines, *furniture(book, page, "")], area.less(top=top - area.top + 3 * book.unit)


def _contents(book: Book) -> list[Item]:
    words = book.options.words
    items, room = _heading(book, 3, words.contents)
    rows = [Row(words.how_to_play, "", 4)]
    for chapter in book.chapters:
        details = "  ·  ".join(filter(None, (" ".join(how_many(book, chapter.layouts)), levels_of(chapter))))
        rows.append(Row(chapter.job.label, details, chapter.opener))
    return [*items, *listing(book, [*rows, Row(words.answers, "", book.answers)], room)]


def _rules(book: Book) -> list[_Rule]:
    """Only what this book has."""
    if book.options.how_to_play is not None:
        return [_Rule("", book.options.how_to_play)]
    mazes = [(one, one.maze) for one in book.layouts if isinstance(one, Tiling) and one.maze]
    subjects = {chapter.job.subject for chapter in book.chapters}
    rules = {
        _Rule(
            "Mazes",
            "Go in at one arrow and come out at the other, without crossing a wall. Use a pencil: you will want to "
            "take some turns back.",
            "walls",
        ): mazes,
        _Rule(
            "Bridges",
            "Where one path passes over another, go straight on, above or below. You cannot jump from one to the "
            "other.",
            "bridges",
        ): any(has_bridges(one) for one, _ in mazes),
        _Rule("Goals", "Some mazes finish inside. Find your way in to the star or the picture."): any(
            maze.finish.opening is None for _, maze in mazes
        ),
        _Rule(
            "Hidden pictures", "Some routes draw a picture. When you are through, colour in your route to see it."
        ): any(maze.reveals for _, maze in mazes),
        _Rule(
            "Pieces",
            "Fill the shape with the pieces shown, with no overlaps. Any that are drawn in already stay where they "
            "are.",
        ): "pieces" in subjects,
        _Rule("Tiles", "Put one tile on each empty space, so that all the edges that touch are alike."): "puzzle"
        in subjects,
        _Rule(
            "Levels",
            "Levels run from 1, a gentle start, to 10. In the harder mazes, the turn that points at the exit is "
            "often the wrong one.",
        ): any(isinstance(maze.level, int | float) for _, maze in mazes),
        _Rule("Stuck?", f"Each puzzle names the page of its answer. The answers begin on page {book.answers}."): True,
    }
    return [rule for rule, applies in rules.items() if applies]


def example(name: str) -> Tiling:
    ids, route = _EXAMPLES[name]
    maze = Maze(End(route[0], NORTH), End(route[-1], SOUTH), np.array(route), Difficulty(0, len(route), 0, 0, 0))
    return replace(tiling_of_poses(built_in("wang16"), np.array(ids), "closed", 0), maze=maze, weave=name == "bridges")


def _how_to_play(book: Book) -> list[Item]:
    """The rules on one page. Where they are too long for it at the least size, they do without their examples."""
    heading, room = _heading(book, 4, book.options.words.how_to_play)
    rules = _rules(book)
    for shown in (rules, [rule._replace(example="") for rule in rules]):
        for size in smaller_sizes(book.unit, book.style(0).least):
            with about("product", "how_to_play"):
                items, foot = _set_rules(book, shown, room, size)
            if foot <= room.bottom:
                return [*heading, *items]
    cause, remedy = "the rules do not fit their page, even in type of 7 pt", "Write shorter ones, or use a larger trim."
    raise ConfigError(cause, remedy, setting=("product", "how_to_play"))


def _set_rules(book: Book, rules: list[_Rule], room: Box, size: float) -> tuple[list[Item], float]:
    """The rules from the top of the room in type of this size, and the level at which they end."""
    walls = STYLES["walls"]
    look = Look(walls, walls.options(), DrawContext(PALETTES["print"], (), pencil=True, line=0.08))
    items: list[Item] = []
    top = foot = room.top
    for rule in rules:
        box = Box(room.left, top, room.width * (0.62 if rule.example else 1), math.inf)
        title, foot = block(rule.heading, box, book.style(1.1 * size, BOLD))
        text, foot = block(rule.text, replace(box, top=foot + 0.9 * size), book.style(size))
        items += [*title, *text]
        if rule.example:
            beside = Box(room.right - 0.32 * room.width, top - size, 0.32 * room.width, 7.4 * size)
            drawn = figure.draw(figure.fit(example(rule.example), beside, look), look, solution=True)
            items += map(in_black_ink, drawn)
            foot = max(foot, beside.bottom - size)
        top = foot + 2.1 * size
    return items, foot
