"""The pages before the first chapter: the title, the copyright, the author's own, the contents and how to play."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from tileart.drawing.fonts import HEAVY, REGULAR
from tileart.products.book import childrens_pages
from tileart.products.book.book import ANSWERS, GREY, HOW_TO_PLAY, Book
from tileart.products.book.contents import Contents, Entry
from tileart.products.book.how_to_play import how_to_play
from tileart.products.book.ornaments import ornament, showpiece
from tileart.products.book.own_pages import own_pages
from tileart.products.book.summaries import Summary, summary_of
from tileart.typeset.arrangements import AtFoot, Indented
from tileart.typeset.blocks import Anchor, Space, Together
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import BODY, DISPLAY, HEADING, SMALL, TITLE

_SUBTITLE = replace(HEADING, weight=REGULAR, leading=1.4, shrinks_to=1, colour=GREY)
_AUTHOR = replace(BODY, ratio=1.4, spacing=0.08)
_COPYRIGHT = replace(SMALL, shrinks_to=1)
_PAGE_HEADING = replace(TITLE, weight=HEAVY)
_ORNAMENT_CELLS = 300


def front_matter(book: Book) -> Iterator[Block | NewPage]:
    """The first four pages and the author's own, or more if the contents or the rules run on."""
    words = book.options.words
    yield NewPage(book.display_template)
    yield childrens_pages.title_page(book) if book.options.is_for_children else _title_page(book)
    yield NewPage()
    yield _copyright_page(book)
    yield from own_pages(book, at_back=False)
    yield NewPage(book.template)
    yield from _heading(book, words.contents)
    yield _contents(book)
    yield NewPage()
    yield Anchor(HOW_TO_PLAY)
    yield from _heading(book, words.how_to_play)
    yield how_to_play(book)


def _title_page(book: Book) -> Block:
    options = book.options
    page = book.display_template.frame()
    title = Paragraph(options.name, DISPLAY, "centre", 0.24 * page.height, ("product", "title"))
    subtitle = Paragraph(options.subtitle or "", _SUBTITLE, "centre", 0.1 * page.height, ("product", "subtitle"))
    author = Paragraph(options.author or "", _AUTHOR, "centre", 0.08 * page.height, ("product", "author"))
    picture = ornament(*showpiece(book, _ORNAMENT_CELLS))
    return Together(
        [
            Space(0.1 * page.height),
            title,
            Space(ems=0.7),
            Indented(subtitle, 0.08 * page.width, 0.08 * page.width),
            Space(ems=3.5),
            AtFoot(
                [Space(ems=3.5), author, Space(0.07 * page.height)],
                above=Indented(picture, 0.14 * page.width, 0.14 * page.width),
            ),
        ]
    )


def _copyright_page(book: Book) -> Block:
    options = book.options
    notice = options.copyright
    if notice is None:
        notice = f"{options.words.copyright} © {date.today().year} {options.author or ''}".strip()
        notice = f"{notice}\n{options.words.rights}".strip()
    isbn = options.isbn
    if isbn and not isbn.upper().startswith("ISBN"):
        isbn = f"ISBN {isbn}"
    title = " ".join(options.name.split())
    words = "\n\n".join(filter(None, (title, notice, isbn)))
    page = book.display_template.frame()
    return AtFoot([Paragraph(words, _COPYRIGHT, max_height=page.height, setting=("product", "copyright")), Space(1)])


def _heading(book: Book, words: str) -> list[Block]:
    if book.options.is_for_children:
        return [childrens_pages.Banner(words, ("product", "words")), Space(ems=1.5)]
    drop = 0.04 * book.template.frame().height
    return [Space(drop), Heading(words, _PAGE_HEADING, setting=("product", "words")), Space(ems=2.2)]


def _contents(book: Book) -> Block:
    words = book.options.words
    page_of = book.references.page_of
    entries = [Entry(words.how_to_play, page_of(HOW_TO_PLAY), Summary())]
    for chapter in book.chapters:
        entries.append(Entry(chapter.title, page_of(chapter.anchor), summary_of(book, chapter)))
    entries.append(Entry(words.answers, page_of(ANSWERS), Summary()))
    if not book.options.is_for_children:
        return Contents(entries)
    return childrens_pages.contents(book, entries)
