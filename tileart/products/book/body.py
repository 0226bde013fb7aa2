"""A book's chapters, its answers, and any pages for notes."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tileart.drawing.colours import BLACK
from tileart.drawing.fonts import HEAVY
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.products.book.plan import Book, Leaf, PlannedChapter
from tileart.products.book.setting import GREY, HEAD, RULE, furniture, how_many, ornament
from tileart.products.handout.pages import Caption, Entry, filled, slots
from tileart.products.typesetting import block, face
from tileart.runtime.errors import about
from tileart.runtime.feedback import progress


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
    area, unit, options = book.area(page), book.unit, book.options
    small, top = block(above, area.less(top=0.09 * area.height), face(unit, options.face(), GREY, True, 0.16))
    room = Box(area.left, top + 1.4 * unit, area.width, 0.14 * area.height)
    large, top = block(title, room, face(3 * unit, options.face(HEAVY), centred=True), 1.15)
    rule = Shape(
        paths.polyline(*((area.centre[0] + way * 2.5 * unit, top + 2.2 * unit) for way in (-1, 1))), Paint(BLACK, 0.9)
    )
    return [*small, *large, rule], area.less(top=top + 4.2 * unit - area.top)


def _opener(book: Book, chapter: PlannedChapter, number: int) -> list[Item]:
    unit, font, above = book.unit, book.options.face(), f"{book.options.words.chapter} {number}".strip()
    with about("product", "chapters", number - 1):
        items, room = _opening(
            book, chapter.opener, "" if chapter.member.label == above else above, chapter.member.label
        )
        room = room.less(left=0.08 * room.width, right=0.08 * room.width)
        facts = "   ·   ".join(filter(None, (" ".join(how_many(book, chapter.layouts)), levels_of(chapter))))
        lines, top = block(facts, replace(room, height=unit), face(unit, book.options.bold, centred=True))
        text, top = block(
            chapter.text,
            Box(room.left, top + 1.5 * unit, room.width, 0.18 * room.height),
            face(unit, font, centred=True),
        )
        foot = Box(room.left, room.bottom - 0.17 * room.height, room.width, 0.15 * room.height)
        rules, _ = block(
            chapter.series.instructions(range(len(chapter.layouts))), foot, face(0.92 * unit, font, GREY, True)
        )
    picture = Box(room.left, top + 2.5 * unit, room.width, foot.top - top - 5 * unit)
    return [*items, *lines, *text, *ornament(chapter, chapter.layouts[0], picture), *rules]


def _answers_opener(book: Book) -> list[Item]:
    items, room = _opening(book, book.answers, "", book.options.words.answers)
    rows = [(chapter.member.label, "", chapter.keys[0].number) for chapter in book.chapters]
    return [*items, *listing(book, rows, room.less(top=2 * book.unit, left=0.1 * room.width, right=0.1 * room.width))]


def listing(book: Book, rows: Sequence[tuple[str, str, int]], box: Box) -> list[Item]:
    """Titles, each with any details under it, and dots that lead to its page number."""
    has_details = any(details for _, details, _ in rows)
    pitch = min((3.9 if has_details else 2.5) * book.unit, box.height / len(rows))
    size, items = min(1.15 * book.unit, pitch / (2.6 if has_details else 1.4)), list[Item]()
    for place, (title, details, page) in enumerate(rows):
        level = box.top + place * pitch + size
        name = Text(title, (box.left, level), size, BLACK, book.options.bold if has_details else book.options.face())
        name, number = (
            name.within(0.8 * box.width),
            Text(str(page), (box.right, level), size, BLACK, book.options.face(), "right"),
        )
        stops = np.arange(box.right - 2.4 * size, box.left + name.width + 1.5, -1.8).tolist()
        dots = tuple(step for x in stops for step in paths.circle((x, level - 0.25), 0.22))
        under = Text(details, (box.left, level + 1.15 * size), 0.76 * size, GREY, book.options.face()).within(box.width)
        items += [name, Shape(dots, Paint(GREY)), number, *([under] if details else [])]
    return items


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
    head = f"{words.answers}  ·  {chapter.member.label}" if keys else chapter.member.label
    boxes = slots(book.area(leaf.number), HEAD, leaf.slots, book.paper)
    return [*furniture(book, leaf.number, head), *filled(book.options, entries, boxes, BLACK, 34 if keys else math.inf)]


def _notes(book: Book, page: int) -> list[Item]:
    area = book.area(page)
    heading, top = block(book.options.words.notes, area.less(top=HEAD + 3), face(1.8 * book.unit, book.options.bold))
    lines = (paths.polyline((area.left, y), (area.right, y)) for y in np.arange(top + 12, area.bottom - 10, 9).tolist())
    return [*furniture(book, page, book.options.words.notes), *heading, *(Shape(line, RULE) for line in lines)]
