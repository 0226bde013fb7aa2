"""Who gets each puzzle of a handout, on which day and with which lesson, and the order in which they are printed.

A puzzle is known by its *place* in the series, which has all of the first pupil's puzzles, then all of the next one's.
"""

from collections.abc import Sequence

from tileart.model.lessons import Lesson
from tileart.products.handout.class_list import ListedPupil
from tileart.products.handout.options import HandoutOptions

_FILLS_A_PAGE_OF_KEYS = 4


def pupil_at(options: HandoutOptions, place: int) -> ListedPupil | None:
    """Whose the puzzle at this place is, if there are names."""
    if not options.names or options.codes:
        return None
    return options.names[place // options.puzzles_each]


def number_at(options: HandoutOptions, place: int) -> int:
    """The number that is printed on it. A pupil who has several has them from 1."""
    return place % options.puzzles_each + 1 if options.puzzles_each > 1 else place + 1


def day_at(options: HandoutOptions, place: int) -> str:
    """The day that it is for, if there are days."""
    return options.days[_turn_at(options, place) % len(options.days)] if options.days else ""


def lesson_at(options: HandoutOptions, place: int) -> Lesson:
    """What it teaches, in a handout that has lessons."""
    pupil = pupil_at(options, place)
    lessons = options.lessons_of(pupil.group if pupil else "")
    return lessons[_turn_at(options, place) % len(lessons)]


def lessons_in_turn(options: HandoutOptions) -> tuple[Lesson, ...]:
    """The lesson at each place, until they come round again."""
    if not options.lessons or not (options.days or options.groups):
        return options.lessons
    return tuple(lesson_at(options, place) for place in range(options.total))


def _turn_at(options: HandoutOptions, place: int) -> int:
    """Which turn the puzzle at this place takes. Turns are dealt to the days like cards, and printed by day."""
    if not options.days:
        return place
    puzzles = options.puzzles_each if options.names else options.total
    place_in_week = place % puzzles
    for day in range(len(options.days)):
        turns = range(day, puzzles, len(options.days))
        if place_in_week < len(turns):
            break
        place_in_week -= len(turns)
    return turns[place_in_week]


def printing_order(options: HandoutOptions, total: int) -> list[int]:
    """The places of so many puzzles, in the order of their pages."""
    places = list(range(total))
    return places if options.collate else sorted(places, key=lambda place: number_at(options, place))


def puzzle_pages(options: HandoutOptions, total: int) -> list[Sequence[int]]:
    """The places of the puzzles on each page."""
    return _in_runs(printing_order(options, total), options.per_page)


def key_pages(options: HandoutOptions, total: int) -> list[Sequence[int]]:
    """The same for the keys. Those of a pile that is marked together have pages apart, if they can fill one."""
    piles = _in_runs(printing_order(options, total), _keys_in_a_pile(options, total))
    return [page for pile in piles for page in _in_runs(pile, keys_per_page(options, total))]


def keys_per_page(options: HandoutOptions, total: int) -> int:
    """How many keys a page has room for, if there are so many in all."""
    pile = _keys_in_a_pile(options, total)
    return options.answers_per_page or next((count for count in (1, 2, 4) if pile <= count), 6)


def _keys_in_a_pile(options: HandoutOptions, total: int) -> int:
    pile = options.puzzles_each if options.collate else len(options.names)
    return pile if pile >= _FILLS_A_PAGE_OF_KEYS else max(total, 1)


def _in_runs(places: Sequence[int], length: int) -> list[Sequence[int]]:
    return [places[first : first + length] for first in range(0, len(places), length)]
