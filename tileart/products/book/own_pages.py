"""The author's own pages: a dedication, "This book belongs to", a certificate, or any words and a picture."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tileart.artwork.end_pictures import PAIRS
from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.fonts import HEAVY
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.products.book import cartoons
from tileart.products.book.book import Book
from tileart.products.book.childrens_pages import BIG_HEADING, LARGE_TEXT, OnPanel, picture_block
from tileart.products.book.even_lines import centred
from tileart.products.book.options import OwnPage
from tileart.runtime.errors import Setting
from tileart.typeset.arrangements import AtFoot, Indented
from tileart.typeset.blocks import Figure, Space, Together
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block, Frame
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import BODY, TITLE, TextStyle

_HEADING = replace(TITLE, weight=HEAVY)
_DEDICATION = replace(BODY, ratio=1.2)
_LINE = Paint(BLACK, 0.4)
_NAME_ROOM = 0.13
"""The height of the place to write a name, as a share of the page."""
_FRIENDS = ("rabbit", "dog", "cat", "penguin")
"""The pictures under a child's name."""


def own_pages(book: Book, at_back: bool) -> Iterator[Block | NewPage]:
    """Those of the author's pages that go at one end of the book. Like a title page, they have no folio."""
    for place, page in enumerate(book.options.own_pages):
        if page.is_at_back != at_back:
            continue
        setting = ("product", "pages", place)
        yield NewPage(book.display_template)
        if page.kind in ("belongs-to", "certificate"):
            yield _page_for_a_name(book, page, setting)
        elif page.kind == "dedication" or page.picture:
            yield _centred_page(book, page, setting)
        else:
            yield from _prose(book, page, setting)


def _styles(book: Book) -> tuple[TextStyle, TextStyle]:
    """The type for a heading, and for a few words under it."""
    return (BIG_HEADING, LARGE_TEXT) if book.options.is_for_children else (_HEADING, _DEDICATION)


def _prose(book: Book, page: OwnPage, setting: Setting) -> list[Block]:
    """A heading and paragraphs, which may run on to more pages."""
    style = _DEDICATION if book.options.is_for_children else BODY
    blocks: list[Block] = [Space(0.04 * book.display_template.frame().height)]
    if page.title:
        blocks += [Heading(page.title, _HEADING, setting=(*setting, "title")), Space(ems=1.5)]
    for paragraph in page.text:
        blocks += [Paragraph(paragraph, style, setting=(*setting, "text")), Space(ems=0.8)]
    return blocks


def _centred_page(book: Book, page: OwnPage, setting: Setting) -> Block:
    """A few words a third of the way down or, with a picture, over and under it."""
    frame = book.display_template.frame()
    heading_style, text_style = _styles(book)
    heading = centred(page.title or "", heading_style, 0.15 * frame.height, (*setting, "title"))
    text = centred("\n\n".join(page.text), text_style, 0.45 * frame.height, (*setting, "text"))
    words = Indented(text, 0.08 * frame.width, 0.08 * frame.width)
    if not page.picture:
        return Together([Space(0.28 * frame.height), heading, Space(ems=1), words])
    over: list[Block] = [heading, Space(ems=1.5)] if page.title else []
    under: list[Block] = [Space(ems=1.5), words] if page.text else []
    return Together([*over, AtFoot(under, above=_own_picture(page))])


def _own_picture(page: OwnPage) -> Block:
    picture = page.picture
    return picture_block(lambda frame: [picture.within(frame.box)]) if picture else Space()


def _page_for_a_name(book: Book, page: OwnPage, setting: Setting) -> Block:
    """The page that says whose the book is, or the certificate: a picture, a few words, and a line to write on."""
    words = book.options.words
    frame = book.display_template.frame()
    is_certificate = page.kind == "certificate"
    usual_title, usual_text = (words.well_done, words.finished) if is_certificate else (words.belongs_to, "")
    title = usual_title if page.title is None else page.title
    text = "\n\n".join(page.text) if page.text else usual_text
    heading_style, text_style = _styles(book)
    name_height = _NAME_ROOM * frame.height
    middle: list[Block] = [
        Space(ems=1.5),
        centred(title, heading_style, 0.17 * frame.height, (*setting, "title")),
        Space(ems=0.8),
        centred(text, text_style, 0.15 * frame.height, (*setting, "text")),
        Space(ems=1),
        Figure(_draw_name_line, name_height),
    ]
    if not book.options.is_for_children:
        return AtFoot([*middle, Space(0.35 * frame.height)], above=_own_picture(page))

    colour = cartoons.tint(1 if is_certificate else 2)
    picture = picture_block(_draw_stars if is_certificate else _draw_mascot)
    friends = picture_block(partial(_draw_friends, is_certificate), 0.14 * frame.height)
    above = _own_picture(page) if page.picture else picture
    return OnPanel([AtFoot([*middle, Space(ems=2.5), friends], above=above)], colour)


def _draw_name_line(frame: Frame) -> list[Item]:
    box = frame.box
    level = box.bottom - 0.22 * box.height
    line = paths.polyline((box.left + 0.06 * box.width, level), (box.right - 0.06 * box.width, level))
    return [cartoons.panel(box, WHITE), Shape(line, _LINE)]


def _draw_mascot(frame: Frame) -> list[Item]:
    return cartoons.drawing("elephant", frame.box.inset(0.05 * frame.height))


def _draw_stars(frame: Frame) -> list[Item]:
    """A large star between two small ones."""
    x, y = frame.box.centre
    radius = min(0.27 * frame.width, 0.5 * frame.height)
    items = cartoons.star((x, y + 0.08 * radius), radius)
    for side in (-1, 1):
        items += cartoons.star((x + side * 1.42 * radius, y + 0.4 * radius), 0.4 * radius)
    return items


def _draw_friends(have_finished: bool, frame: Frame) -> list[Item]:
    """A row of the pictures that start a maze. Once they have finished, each has what it was looking for."""
    names = [name for friend in _FRIENDS[:2] for name in (friend, PAIRS[friend])] if have_finished else _FRIENDS
    return cartoons.row_of(names, frame.box)
