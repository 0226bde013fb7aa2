"""The teacher's page before the keys, which says what each day's sheets teach, and to which group."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from tileart.drawing.fonts import BOLD
from tileart.model.lessons import Lesson
from tileart.model.levels import as_grade
from tileart.products.handout import lesson_blocks, timetable
from tileart.products.handout.options import HandoutOptions
from tileart.products.handout.words import Words
from tileart.runtime.options import normalise_name
from tileart.text.direction import isolate_name
from tileart.typeset.blocks import Space
from tileart.typeset.frames import Block
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import BODY

_DAY = replace(BODY, ratio=1.4, weight=BOLD)
_SHEET = replace(BODY, weight=BOLD)
_BETWEEN_GROUPS = "   ·   "
_SETTING = ("product", "days")


def blocks(options: HandoutOptions) -> Iterator[Block]:
    """Who is in each group, and then each day's name over its sheets."""
    groups = _groups(options)
    for group, numbers in groups.items():
        if group:
            names = (isolate_name(options.names[number].name, options.words.overview) for number in numbers)
            yield Paragraph(f"{group}: {', '.join(names)}", BODY, setting=_SETTING)
    first_places = {group: numbers[0] * options.puzzles_each for group, numbers in groups.items()}
    sheets = range(options.puzzles_each if options.names else options.total)
    for day, sheets_of_day in groupby(sheets, lambda sheet: timetable.day_at(options, sheet)):
        yield Space(ems=1.4)
        yield Heading(day, _DAY, setting=_SETTING)
        for sheet in sheets_of_day:
            lessons = {group: timetable.lesson_at(options, first + sheet) for group, first in first_places.items()}
            yield Space(ems=0.6)
            yield from _sheet(sheet + 1, lessons, options.words)


def _groups(options: HandoutOptions) -> dict[str, list[int]]:
    """Where each group's pupils are in the class list, lowest level first. With no `groups`, one stands for all."""
    if not options.groups:
        return {"": [0]}
    spellings: dict[str, str] = {}
    groups: dict[str, list[int]] = {}
    for number, pupil in sorted(enumerate(options.names), key=lambda listed: as_grade(listed[1].level)):
        name = spellings.setdefault(normalise_name(pupil.group), pupil.group)
        groups.setdefault(name, []).append(number)
    return groups


def _sheet(number: int, lessons: dict[str, Lesson], words: Words) -> Iterator[Block]:
    """A sheet's number and title, and then what it teaches each group."""
    titles = dict.fromkeys(lesson_blocks.title_of(lesson, words) for lesson in lessons.values())
    yield Heading(f"{number}  {' / '.join(titles)}", _SHEET, setting=_SETTING)
    if len(set(lessons.values())) == 1:
        lessons = {"": next(iter(lessons.values()))}
    summaries = []
    for group, lesson in lessons.items():
        summary = isolate_name(lesson_blocks.summary_of(lesson), words.overview)
        summaries.append(f"{group}: {summary}" if group else summary)
    yield Paragraph(_BETWEEN_GROUPS.join(summaries), BODY, setting=_SETTING)
