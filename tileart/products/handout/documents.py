"""A handout's files: its puzzles a few to a page, any tasks, and the keys."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tileart.drawing.pages import Document
from tileart.products import interior, kdp
from tileart.products.base import Setup
from tileart.products.handout import overview, timetable
from tileart.products.handout.captions import Caption
from tileart.products.handout.options import MOST_PAGES, HandoutOptions, InteriorOptions
from tileart.products.handout.series import Series, puzzle_gallery
from tileart.products.handout.template import handout_template, title_for, with_codes, with_header
from tileart.runtime.errors import about
from tileart.runtime.feedback import warn
from tileart.runtime.pupils import Pupil
from tileart.text.direction import isolate_name
from tileart.typeset.flow import Manuscript, NewPage, References, draw_pages, flow, paginate_with_references
from tileart.typeset.frames import Block
from tileart.typeset.galleries import Exhibit
from tileart.typeset.lines import left_to_right_after
from tileart.typeset.tasks import task_blocks
from tileart.typeset.template import Template


def documents(options: HandoutOptions, setup: Setup, series: Series) -> tuple[Document, ...]:
    """The handout, and after it the keys if they have a file of their own."""
    palette = setup.look.palette

    def template_for(page_count: int) -> Template:
        template = handout_template(options, setup.paper, page_count, palette.text)
        return replace(template, background=palette.paper)

    def write(references: References) -> Manuscript:
        template = template_for(references.page_count)
        return Manuscript(template, _story(options, template, series))

    if options.book:  # whose gutter follows its page count
        pages = draw_pages(paginate_with_references(write, MOST_PAGES))
    else:
        pages = flow(*write(References()), MOST_PAGES)
    template = template_for(len(pages))
    title = title_for(options, series.title, None)
    files = [Document(pages, title)]
    if options.answers == "separate":
        keys = flow(template, _keys(options, template, series), MOST_PAGES)
        files.append(Document(keys, f"{title}: {options.words.answers}".strip(": "), "-answers"))
    if options.book:
        return _for_press(options.book, setup, template, files)
    return tuple(files)


def _story(options: HandoutOptions, template: Template, series: Series) -> Iterator[Block | NewPage]:
    """The main file. Each copy of the tasks is placed so that the pile is easy to hand out."""
    pupils = options.pupils
    for places in timetable.puzzle_pages(options, len(series.puzzles)):
        yield from _puzzles(options, template, series, places)
        for place in places:
            if pupils and options.collate and (place + 1) % options.puzzles_each == 0:
                yield from _tasks(options, template, pupils[place].name)
    if not pupils:
        yield from _tasks(options, template, "")
    elif not options.collate:
        for pupil in options.names:
            yield from _tasks(options, template, pupil.name)
    if options.answers == "end":
        yield from _keys(options, template, series)
    if options.book:
        yield NewPage(right_hand=True)


def _puzzles(
    options: HandoutOptions, template: Template, series: Series, places: Sequence[int]
) -> Iterator[Block | NewPage]:
    """One page of puzzles. If several pupils share it, each name goes over its puzzle."""
    pupils = [timetable.pupil_at(options, place) for place in places]
    is_shared = len(set(pupils)) > 1
    owner = None if is_shared else pupils[0]
    name: str | None = owner.name if owner else ""
    if options.book or is_shared:
        name = None
    title = _with_day(options, places, title_for(options, series.title_over(places), owner))
    template = with_header(template, options, title, series.instructions(places), name)
    yield NewPage(template if "codes" in options.hide else with_codes(template, _codes(options, series, places)))

    exhibits = []
    for place, pupil in zip(places, pupils, strict=True):
        caption = _caption(options, series, place, pupil if is_shared else None)
        caption = _with_own_day(options, places, place, caption)
        if "levels" in options.hide:
            caption = Caption(caption.name)
        exhibits.append(Exhibit(series.puzzles[place].draw, caption))
    yield puzzle_gallery(exhibits, options.per_page, template.paper)


def _codes(options: HandoutOptions, series: Series, places: Sequence[int]) -> list[str]:
    """The codes of the mazes on one page. If it has several, each has its maze's number, and its pupil if need be."""
    numbers_repeat = len({timetable.number_at(options, place) for place in places}) < len(places)
    codes = []
    for place in places:
        label = options.words.code
        if numbers_repeat:
            label = f"{_caption(options, series, place, timetable.pupil_at(options, place)).name}: {label}"
        elif len(places) > 1:
            label = f"{timetable.number_at(options, place)}: {label}"
        if code := series.puzzles[place].code:
            codes.append(left_to_right_after(label.strip(), code))
    return codes


def _tasks(options: HandoutOptions, template: Template, pupil: str) -> Iterator[Block | NewPage]:
    """One copy of the tasks, for this pupil or, with an empty name, for anyone."""
    if not options.tasks:
        return
    title = options.words.tasks
    if pupil and not options.has_name_label:
        title = ": ".join(filter(None, (isolate_name(pupil, title), title)))
    yield NewPage(with_header(template, options, title, pupil=None if options.book else pupil))
    yield from task_blocks(options.tasks)


def _keys(options: HandoutOptions, template: Template, series: Series) -> Iterator[Block | NewPage]:
    """The answer pages, after any overview."""
    if options.has_overview:
        yield NewPage(with_header(template, options, options.words.overview))
        yield from overview.blocks(options)
    total = len(series.puzzles)
    for places in timetable.key_pages(options, total):
        exhibits = []
        for place in places:
            caption = _with_own_day(options, places, place, _caption_of_key(options, series, place))
            exhibits.append(Exhibit(series.puzzles[place].draw_key, caption))
        yield NewPage(with_header(template, options, _with_day(options, places, options.words.answers)))
        yield puzzle_gallery(exhibits, timetable.keys_per_page(options, total), template.paper)


def _caption_of_key(options: HandoutOptions, series: Series, place: int) -> Caption:
    """It has the pupil's name, and the code if the puzzle hides that."""
    caption = _caption(options, series, place, timetable.pupil_at(options, place))
    code = series.puzzles[place].code
    if "codes" in options.hide and code:
        return replace(caption, note=left_to_right_after(options.words.code, code), short_note=code)
    return caption


def _day_of_page(options: HandoutOptions, places: Sequence[int]) -> str:
    """The day that the puzzles at these places share, if they do."""
    days = {timetable.day_at(options, place) for place in places}
    return days.pop() if len(days) == 1 else ""


def _with_day(options: HandoutOptions, places: Sequence[int], title: str) -> str:
    return ": ".join(filter(None, (_day_of_page(options, places), title)))


def _with_own_day(options: HandoutOptions, places: Sequence[int], place: int, caption: Caption) -> Caption:
    """The caption of one puzzle on a page. If that has several days, its title cannot name them."""
    day = timetable.day_at(options, place)
    return caption if day == _day_of_page(options, places) else replace(caption, name=f"{day}: {caption.name}")


def _caption(options: HandoutOptions, series: Series, place: int, pupil: Pupil | None) -> Caption:
    puzzle = series.puzzles[place]
    number = timetable.number_at(options, place)
    name = f"{number}  {isolate_name(pupil.name, series.noun)}" if pupil else f"{series.noun} {number}".strip()
    return Caption(name, puzzle.level, puzzle.grade)


def _for_press(
    book: InteriorOptions, setup: Setup, template: Template, files: Sequence[Document]
) -> tuple[Document, ...]:
    """The files by KDP's rules. The first is the book, or a part of it, and any other is its keys."""
    pages = files[0].pages
    total = max(len(pages), book.pages or 0)
    palettes = [setup.look.palette]
    with about("product", "book", "ink"):
        printing = interior.printing_for(pages, book.ink, book.paper, palettes)
    printing.require_few_pages(setup.paper, total, ("product", "book"))
    # These pages may be for another printer, or have others added, so the rest is only warned of.
    if fault := kdp.fault_of_trim(setup.paper):
        warn(str(fault))
    if total < printing.fewest_pages:
        warn(f"the book has {total} pages, and KDP asks for at least {printing.fewest_pages}")
    return tuple(interior.for_press(file, printing, template, palettes) for file in files)
