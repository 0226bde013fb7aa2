"""A book's chapters, its answers, and any pages for notes."""

import math
from dataclasses import replace

import numpy as np

from tileart.drawing.colours import BLACK
from tileart.drawing.fonts import BOLD, HEAVY, REGULAR
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.products.book.listing import Row, listing
from tileart.products.book.plan import Book, Leaf, PlannedChapter
from tileart.products.book.setting import GREY, HEAD, RULE, furniture, how_many, ornament
from tileart.products.handout.captions import Caption, CaptionStyle
from tileart.products.handout.pages import Entry, filled, slots
from tileart.runtime.errors import about
from tileart.runtime.feedback import progress
from tileart.typeset.lines import block


def pages(book: Book) -> dict[int, list[Item]]:
    """What is on each page, by its number."""
    found = {book.answers: _answers_opener(book)}
    for number, chapter in enumerate(book.chapters, start=1):
        progress("laying out the book", number / len(book.chapters))
        found[chapter.opener] = _opener(book, chapter, number)
        found |= {leaf.number: _leaf(book, chapter, leaf, keys=False) for leaf in chapter.puzzles}
        found |= {leaf.number: _leaf(book, chapter, leaf, keys=True) for leaf in chapter.keys}
    spare = range(max(found) + 1, book.pages + 1)
    return found | {number: _notes(book, number) for number in spare if len(spare) > 1}


def levels_of(chapter: PlannedChapter) -> str:
    """Such as `Level 2 – 5`, or nothing."""
    first, last = (chapter.series.puzzles[end].level for end in (0, -1))
    return first if first == last else f"{first} – {last.split()[-1] if last[-1:].isdigit() else last}"


def _opening(book: Book, page: int, above: str, title: str) -> tuple[list[Item], Box]:
    """A part's title, and the room under it."""
    area = book.area(page)
    unit = book.unit
    small, top = block(above, area.less(top=0.09 * area.height), book.style(unit, REGULAR, GREY, True, 0.16))
    room = Box(area.left, top + 1.4 * unit, area.width, 0.14 * area.height)
    large, top = block(title, room, book.style(3 * unit, HEAVY, centred=True), 1.15, spare=0.1 * area.height)
    rule = Shape(
        paths.polyline(*((area.centre[0] + way * 2.5 * unit, top + 2.2 * unit) for way in (-1, 1))), Paint(BLACK, 0.9)
    )
    return [*small, *large, rule], area.less(top=top + 4.2 * unit - area.top)


def _opener(book: Book, chapter: PlannedChapter, number: int) -> list[Item]:
    """The page that opens a chapter. Its ornament has the room that the words leave."""
    unit, title = book.unit, chapter.job.label
    above = f"{book.options.words.chapter} {number}".strip()
    facts = "   ·   ".join(filter(None, (" ".join(how_many(book, chapter.layouts)), levels_of(chapter))))
    instructions = chapter.series.instructions(range(len(chapter.layouts)))
    with about("product", "chapters", number - 1):
        items, room = _opening(book, chapter.opener, "" if title == above else above, title)
        room = room.less(left=0.08 * room.width, right=0.08 * room.width)
        lines, top = block(facts, replace(room, height=unit), book.style(unit, BOLD, centred=True), spare=3 * unit)
        # Long rules rise from their place at the foot.
        foot = Box(room.left, room.bottom - 0.17 * room.height, room.width, 0.15 * room.height)
        rules, last = block(instructions, foot, book.style(0.92 * unit, REGULAR, GREY, True), spare=room.height / 2)
        rise = max(last - foot.bottom, 0)
        rules_top = foot.top - rise
        box = Box(room.left, top + 1.5 * unit, room.width, 0.18 * room.height)
        text, top = block(chapter.text, box, book.style(unit, centred=True), spare=rules_top - unit - box.bottom)
    picture = Box(room.left, top + 2.5 * unit, room.width, rules_top - top - 5 * unit)
    rules = [line.moved(down=-rise) for line in rules]
    return [*items, *lines, *text, *ornament(chapter, chapter.layouts[0], picture), *rules]


def _answers_opener(book: Book) -> list[Item]:
    with about("product", "words", "answers"):
        items, room = _opening(book, book.answers, "", book.options.words.answers)
    rows = [Row(chapter.job.label, "", chapter.keys[0].number) for chapter in book.chapters]
    box = room.less(top=2 * book.unit, left=0.1 * room.width, right=0.1 * room.width)
    return [*items, *listing(book, rows, box)]


def _leaf(book: Book, chapter: PlannedChapter, leaf: Leaf, keys: bool) -> list[Item]:
    words, entries = book.options.words, []
    for place in leaf.places:
        puzzle, name = chapter.series.puzzles[place], f"{chapter.series.noun} {chapter.first + place}".strip()
        other = next(one.number for one in (chapter.puzzles if keys else chapter.keys) if place in one.places)
        if keys:
            entries.append(Entry(Caption(name, "", f"{words.page} {other}".strip()), puzzle.draw_key))
        else:
            entries.append(
                Entry(
                    Caption(name, puzzle.level, f"{words.answer_on} {other}".strip(), f"{words.page} {other}".strip()),
                    puzzle.draw,
                )
            )
    head = f"{words.answers}  ·  {chapter.job.label}" if keys else chapter.job.label
    boxes = slots(book.area(leaf.number), HEAD, leaf.slots, book.paper)
    style = CaptionStyle(book.style(book.unit), book.options.bold, book.reads_from_right)
    return [*furniture(book, leaf.number, head), *filled(entries, boxes, style, 34 if keys else math.inf)]


def _notes(book: Book, page: int) -> list[Item]:
    area = book.area(page)
    heading, top = block(book.options.words.notes, area.less(top=HEAD + 3), book.style(1.8 * book.unit, BOLD))
    lines = (paths.polyline((area.left, y), (area.right, y)) for y in np.arange(top + 12, area.bottom - 10, 9).tolist())
    return [*furniture(book, page, book.options.words.notes), *heading, *(Shape(line, RULE) for line in lines)]
