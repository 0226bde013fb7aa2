"""The pages that open a chapter and the answers, in a book that is not for children."""

from dataclasses import replace

from tileart.drawing.colours import BLACK
from tileart.drawing.fonts import BOLD
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.products.book.book import GREY, Book, Chapter
from tileart.products.book.contents import Contents, Entry
from tileart.products.book.ornaments import ornament
from tileart.products.book.summaries import CentredSummary, summary_of
from tileart.runtime.errors import Setting
from tileart.typeset.arrangements import AtFoot, Indented
from tileart.typeset.blocks import Figure, Space, Together
from tileart.typeset.frames import Block, Frame
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import BODY, PART_TITLE

_OVER_TITLE = replace(BODY, colour=GREY, spacing=0.16)
_SUMMARY = replace(BODY, weight=BOLD, shrinks_to=0)
_INSTRUCTIONS = replace(BODY, ratio=0.92, colour=GREY)
_DASH = Paint(BLACK, 0.9)
_DASH_LENGTH = 5
"""In ems."""


def _part_title(book: Book, over_title: str, title: str, setting: Setting) -> list[Block]:
    """The top of an opener: a few small words, the title, and a dash."""
    page = book.display_template.frame()
    return [
        Space(0.085 * page.height),
        Paragraph(over_title, _OVER_TITLE, "centre", setting=setting),
        Space(ems=0.8),
        Paragraph(title, PART_TITLE, "centre", 0.17 * page.height, setting),
        Figure(_draw_dash, height=2.3 * page.scale.body),
    ]


def _draw_dash(frame: Frame) -> list[Item]:
    dash = frame.box.with_size(_DASH_LENGTH * frame.scale.body, 0)
    return [Shape(paths.polyline((dash.left, dash.top), (dash.right, dash.top)), _DASH)]


def chapter_opener(book: Book, chapter: Chapter) -> Block:
    """The page that opens a chapter. Its ornament has the room that the words leave."""
    page = book.display_template.frame()
    setting = ("product", "chapters", chapter.number - 1)
    numbered = f"{book.options.words.chapter} {chapter.number}".strip()
    title = _part_title(book, "" if chapter.title == numbered else numbered, chapter.title, setting)

    instructions = chapter.series.instructions(range(len(chapter.layouts)))
    foot: list[Block] = [
        Space(ems=2.2),
        Paragraph(instructions, _INSTRUCTIONS, "centre", 0.12 * page.height, setting),
        Space(0.07 * page.height),
    ]
    below_title = Together(
        [
            Space(ems=0.5),
            CentredSummary(summary_of(book, chapter), _SUMMARY),
            Space(ems=0.8),
            Paragraph(chapter.text, BODY, "centre", 0.15 * page.height, setting),
            Space(ems=2.2),
            AtFoot(foot, above=ornament(chapter, chapter.layouts[0])),
        ]
    )
    indent = 0.08 * page.width
    return Together([*title, Indented(below_title, indent, indent)])


def answers_opener(book: Book) -> list[Block]:
    """The page that says where each chapter's keys begin."""
    title = _part_title(book, "", book.options.words.answers, ("product", "words", "answers"))
    entries = [Entry(chapter.title, book.references.page_of(chapter.key_anchor(0))) for chapter in book.chapters]
    indent = 0.1 * book.display_template.frame().width
    return [*title, Space(ems=2.8), Indented(Contents(entries), indent, indent)]
