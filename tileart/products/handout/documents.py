"""A handout's files: its puzzles a few to a page, any tasks, and the keys."""

from collections.abc import Sequence
from dataclasses import replace

from tileart.drawing.pages import Document, Item, Page
from tileart.geometry.boxes import Box
from tileart.products import interior, kdp
from tileart.products.base import Setup
from tileart.products.handout import pages
from tileart.products.handout.captions import Caption
from tileart.products.handout.options import MOST_PAGES, HandoutOptions, InteriorOptions
from tileart.products.handout.pages import Entry, Series
from tileart.runtime.errors import about
from tileart.runtime.feedback import progress, warn
from tileart.text.direction import isolated
from tileart.typeset.lines import left_to_right_after
from tileart.typeset.paper import require_few_pages
from tileart.typeset.tasks import task_pages


def documents(options: HandoutOptions, setup: Setup, series: Series) -> tuple[Document, ...]:
    total, title = len(series.puzzles), pages.titled(options, series.title, None)
    require_few_pages(pages.page_count(options, total), MOST_PAGES)
    made = _puzzle_pages(options, setup, series)
    others = []
    if options.answers == "end":
        made += _key_pages(options, setup, series, len(made) + 1)
    elif options.answers == "separate":
        keys = _key_pages(options, setup, series, 1)
        others.append(Document(tuple(keys), f"{title}: {options.words.answers}".strip(": "), "-answers"))
    if options.book:
        return _as_interior(options.book, setup, [Document(tuple(made), title), *others])
    return Document(tuple(made), title), *others


def _as_interior(book: InteriorOptions, setup: Setup, made: Sequence[Document]) -> tuple[Document, ...]:
    """The documents by KDP's rules. The first is the book, or a part of it, and any other is its keys."""
    main, *others = made
    if len(main.pages) % 2:
        main = replace(main, pages=(*main.pages, replace(main.pages[0], items=())))
    total = max(len(main.pages), book.pages or 0)
    palettes = [setup.look.palette]
    with about("product", "book", "ink"):
        printing = interior.printing_for(main.pages, book.ink, book.paper, palettes)
    printing.require_few_pages(setup.paper, total, ("product", "book"))
    # These pages may be for another printer, or have others added, so the rest is only warned of.
    if fault := kdp.fault_of_trim(setup.paper):
        warn(str(fault))
    if total < printing.fewest_pages:
        warn(f"the book has {total} pages, and KDP asks for at least {printing.fewest_pages}")
    return tuple(interior.for_press(one, printing, setup.paper, total, palettes) for one in (main, *others))


def _caption(options: HandoutOptions, series: Series, place: int, level: bool, code: bool, pupil: bool) -> Caption:
    puzzle = series.puzzles[place]
    if pupil:
        name = f"{place + 1}  {isolated(options.pupils[place].name, series.noun)}"
    else:
        name = f"{series.noun} {place + 1}".strip()
    note = left_to_right_after(options.words.code, puzzle.code) if code and puzzle.code else ""
    return Caption(name, puzzle.level if level else "", note, puzzle.code if note else "")


def _puzzle_pages(options: HandoutOptions, setup: Setup, series: Series) -> list[Page]:
    """The puzzles' pages. A pupil's copy of the tasks follows their last puzzle, so the pile is easy to hand out."""
    total, colour, pupils = len(series.puzzles), setup.look.palette.text, options.pupils
    made: list[Page] = []
    for first in range(0, total, options.per_page):
        number = len(made) + 1
        progress("laying out puzzles", first / total)
        places, area = (
            range(total)[first : first + options.per_page],
            pages.page_area(options, setup.paper, number, total),
        )
        # On a page that is shared, each name goes over its own puzzle.
        is_shared = len(own := set(pupils[first : places.stop])) > 1
        owner = pupils[first] if len(own) == 1 else None
        pupil = owner.name if owner else ""
        title = pages.titled(options, series.title, owner)
        has_blanks = not (options.book or is_shared)
        items, height = pages.heading(
            options, title, series.instructions(places), area, colour, pupil if has_blanks else None
        )
        shown = "levels" not in options.hide, "codes" not in options.hide, is_shared
        entries = [Entry(_caption(options, series, place, *shown), series.puzzles[place].draw) for place in places]
        slots = pages.slots(area, height, options.per_page, setup.paper)
        items += pages.filled(entries, slots, pages.caption_style(options, colour), 62)
        made.append(_page(options, setup, area, number, items))
        for place in places:
            if pupils and (place + 1) % options.each == 0:
                made += _task_pages(options, setup, total, len(made) + 1, pupils[place].name)
        require_few_pages(len(made), MOST_PAGES)
    if not pupils:
        made += _task_pages(options, setup, total, len(made) + 1, "")
    return made


def _task_pages(options: HandoutOptions, setup: Setup, total: int, first_page: int, pupil: str) -> list[Page]:
    """One copy of the tasks, for this pupil or, with an empty name, for anyone."""
    if not options.tasks:
        return []
    # A book's two sides differ, so tasks keep to what both have.
    areas = [pages.page_area(options, setup.paper, number, total) for number in (1, 2)]
    area, colour = areas[0].less(right=areas[0].right - areas[1].right), setup.look.palette.text
    has_name_line = options.words.name and not options.book
    named = isolated(pupil, options.words.tasks)
    title = options.words.tasks if has_name_line else ": ".join(filter(None, (named, options.words.tasks)))
    heading, height = pages.heading(options, title, "", area, colour, None if options.book else pupil)
    found = task_pages(options.tasks, area.less(top=height, bottom=8), options.face(), options.bold, colour)
    return [_page(options, setup, area, number, [*heading, *tasks]) for number, tasks in enumerate(found, first_page)]


def _key_pages(options: HandoutOptions, setup: Setup, series: Series, first_page: int) -> list[Page]:
    total, colour, made = len(series.puzzles), setup.look.palette.text, []
    count, shown = pages.keys_per_page(options, total), (True, "codes" in options.hide, bool(options.pupils))
    for number, first in enumerate(range(0, total, count), start=first_page):
        progress("laying out answers", first / total)
        area = pages.page_area(options, setup.paper, number, total)
        items, height = pages.heading(options, options.words.answers, "", area, colour)
        places = range(total)[first : first + count]
        entries = [Entry(_caption(options, series, place, *shown), series.puzzles[place].draw_key) for place in places]
        slots = pages.slots(area, height, count, setup.paper)
        items += pages.filled(entries, slots, pages.caption_style(options, colour), 80 if any(shown[1:]) else 32)
        made.append(_page(options, setup, area, number, items))
    return made


def _page(options: HandoutOptions, setup: Setup, area: Box, number: int, items: list[Item]) -> Page:
    paper, palette = setup.paper, setup.look.palette
    words = f"{options.words.page} {number}".strip()
    folio = replace(pages.plain_type(options, palette.text, 3), text=words, align="centre")
    with about("product", "words", "page"):
        folio = folio.moved(area.centre[0], area.bottom - 0.8).within(area.width).inside(area)
    return Page(paper.width, paper.height, (*items, folio), palette.paper, paper.bleed)
