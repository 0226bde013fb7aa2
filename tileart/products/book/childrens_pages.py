"""The title page, the headings, the contents and the chapters' openers of a children's book."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from tileart.artwork.end_pictures import PAIRS, Pair
from tileart.drawing.colours import WHITE, Colour
from tileart.drawing.fonts import BOLD, HEAVY, MEDIUM
from tileart.drawing.pages import Item
from tileart.geometry.boxes import Box
from tileart.geometry.illustrations import ILLUSTRATIONS
from tileart.model.lessons import Multiples, Succession
from tileart.products.book import cartoons
from tileart.products.book.book import Book, Chapter
from tileart.products.book.contents import Contents, Entry
from tileart.products.book.even_lines import centred
from tileart.products.book.ornaments import draw_maze, ornament, star_maze
from tileart.products.book.summaries import CentredSummary, summary_of
from tileart.products.handout.lesson_blocks import task_of
from tileart.products.handout.mazes import MazeOnPage
from tileart.runtime.errors import Setting
from tileart.typeset.arrangements import AtFoot, Indented
from tileart.typeset.blocks import Figure, Space, Together
from tileart.typeset.frames import Block, Drawing, Fit, Frame
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import BODY, DISPLAY, HEADING, TITLE

_BOOK_TITLE = replace(DISPLAY, ratio=5, colour=cartoons.NAVY)
BIG_HEADING = replace(DISPLAY, ratio=3.6, colour=cartoons.NAVY, shrinks_to=0.8)
_BANNER = replace(TITLE, weight=HEAVY, colour=cartoons.NAVY)
_OVER_TITLE = replace(HEADING, ratio=1.6, colour=cartoons.NAVY)
LARGE_TEXT = replace(BODY, ratio=1.45, weight=MEDIUM, leading=1.3)
_SUMMARY = replace(BODY, ratio=1.35, weight=BOLD)
_LARGER_CONTENTS = 1.3
_PADDING = 0.06
"""Within a panel, as a share of its width."""
_LEAST_PICTURE = 10.0
_MOST_DRAWINGS = 4
_GENTLE_CHAPTERS = 4


@dataclass(frozen=True)
class Enlarged:
    """A block in larger type."""

    block: Block
    factor: float

    def fit(self, frame: Frame) -> Fit:
        scale = replace(frame.scale, body=self.factor * frame.scale.body)
        fit = self.block.fit(replace(frame, scale=scale))
        rest = replace(self, block=fit.rest) if fit.rest else None
        return fit._replace(draw=lambda place: fit.draw(replace(place, scale=scale)), rest=rest)


@dataclass(frozen=True)
class Banner:
    """A block with a page's heading on a band of colour, between two stars."""

    words: str
    setting: Setting

    def fit(self, frame: Frame) -> Fit:
        em = frame.scale.body
        heading = Heading(self.words, _BANNER, "centre", self.setting)
        words = Indented(Together([Space(ems=0.65), heading, Space(ems=0.45)]), 4 * em, 4 * em).fit(frame)

        def draw(place: Frame) -> list[Item]:
            box = place.box
            items: list[Item] = [cartoons.panel(box, cartoons.tint(0), 1.8 * em)]
            for x in (box.left + 2.2 * em, box.right - 2.2 * em):
                items += cartoons.star((x, box.centre[1]), min(1.2 * em, 0.4 * box.height))
            return [*items, *words.draw(place)]

        return Fit(words.height, draw)


@dataclass(frozen=True)
class OnPanel:
    """Blocks on a panel of colour that fills the page."""

    blocks: Sequence[Block]
    colour: Colour

    def fit(self, frame: Frame) -> Fit:
        padding = _PADDING * frame.width
        inner = Together(self.blocks).fit(frame.less(padding, padding, padding, padding))

        def draw(place: Frame) -> list[Item]:
            within = place.less(padding, padding, padding, padding).row(0, inner.height)
            return [cartoons.panel(place.box, self.colour, padding), *inner.draw(within)]

        return Fit(frame.height, draw)


def picture_block(draw: Drawing, height: float | None = None) -> Figure:
    """A picture that is left out if words leave it too little room."""
    return Figure(lambda frame: draw(frame) if min(frame.width, frame.height) >= _LEAST_PICTURE else [], height, 0)


def title_page(book: Book) -> Block:
    """The title over the maze from the cover, and the author."""
    options = book.options
    page = book.display_template.frame()
    title = centred(options.name, _BOOK_TITLE, 0.24 * page.height, ("product", "title"))
    subtitle = centred(options.subtitle or "", LARGE_TEXT, 0.1 * page.height, ("product", "subtitle"))
    author = centred(options.author or "", _OVER_TITLE, 0.08 * page.height, ("product", "author"))
    picture: Block = ornament(book.chapters[0], book.layouts[0])
    if maze := star_maze(book):
        picture = picture_block(lambda frame: draw_maze(maze, frame.box))
    foot = AtFoot([Space(ems=2), author, Space(0.03 * page.height)], above=picture)
    return Together([Space(0.05 * page.height), title, Space(ems=0.7), subtitle, Space(ems=2), foot])


def contents(book: Book, entries: Sequence[Entry]) -> Block:
    """The contents in large type, each with a picture. The first entry is How to play, and the last the answers."""
    pictures: list[Drawing] = [_draw_star, *(partial(_draw_emblem, chapter) for chapter in book.chapters), _draw_star]
    illustrated = [replace(entry, picture=picture) for entry, picture in zip(entries, pictures, strict=True)]
    indent = 0.03 * book.template.frame().width
    return Indented(Enlarged(Contents(illustrated), _LARGER_CONTENTS), indent, indent)


def _draw_star(frame: Frame) -> list[Item]:
    return cartoons.star(frame.box.centre, 0.4 * frame.width)


def _draw_emblem(chapter: Chapter, frame: Frame) -> list[Item]:
    """A chapter's first drawing or, if it has none, the picture that starts its opener's road."""
    if drawings := _drawings_in(chapter):
        return cartoons.drawing(drawings[0], frame.box)
    if pair := _pair_of(chapter):
        return cartoons.character(pair[0], frame.box)
    return _draw_star(frame)


def _drawings_in(chapter: Chapter) -> list[str]:
    shapes = dict.fromkeys(maze.tiling.silhouette for maze in chapter.mazes)
    return [shape for shape in shapes if shape and shape in ILLUSTRATIONS]


def _pair_of(chapter: Chapter) -> Pair | None:
    """One of a chapter's pairs of pictures. If they take turns, each chapter has another."""
    pairs = chapter.handout.pairs
    if len({maze.pair for maze in chapter.mazes}) == 1:
        return chapter.mazes[0].pair  # which the opener's instructions name
    if len(pairs) == len(PAIRS):
        pairs = tuple(PAIRS.items())  # in their usual order, wherever the chapter begins
    return pairs[(chapter.number - 1) % len(pairs)] if pairs else None


def chapter_opener(book: Book, chapter: Chapter) -> Block:
    """A panel with the chapter's title and level, a picture of what is in it, and what to do."""
    page = book.display_template.frame()
    setting = ("product", "chapters", chapter.number - 1)
    numbered = f"{book.options.words.chapter} {chapter.number}".strip()
    colour = cartoons.tint(chapter.number - 1)
    task = centred(_task_of(book, chapter), LARGE_TEXT, 0.14 * page.height, setting)
    blocks: list[Block] = [
        Space(0.02 * page.height),
        Paragraph("" if chapter.title == numbered else numbered, _OVER_TITLE, "centre", setting=setting),
        Space(ems=0.5),
        centred(chapter.title, BIG_HEADING, 0.17 * page.height, setting),
        Space(ems=0.6),
        CentredSummary(summary_of(book, chapter), _SUMMARY),
        Space(ems=0.8),
        centred(chapter.text, LARGE_TEXT, 0.15 * page.height, setting),
        Space(ems=1),
        AtFoot([Space(ems=1.5), task], above=_opening_picture(chapter, colour)),
    ]
    return OnPanel(blocks, colour)


def _task_of(book: Book, chapter: Chapter) -> str:
    """What to do in a chapter. If its lessons differ, that is without their numbers."""
    lessons = chapter.handout.lessons
    if not lessons or chapter.handout.instructions is not None:
        return chapter.series.instructions(range(len(chapter.layouts)))
    tasks = {task_of(lesson, book.options.words) for lesson in lessons}
    if len(tasks) == 1:
        return tasks.pop()
    kinds = {type(lesson) for lesson in lessons}
    topics = book.options.words.topics.for_the_young()
    topic_of: dict[type, str] = {Succession: topics.sequence, Multiples: topics.multiples}
    topic = topic_of.get(kinds.pop(), "") if len(kinds) == 1 else ""
    return topic.rpartition("\n")[2]  # without its heading


def _opening_picture(chapter: Chapter, paper: Colour) -> Block:
    if drawings := _drawings_in(chapter):
        return picture_block(partial(_draw_drawings, drawings[:_MOST_DRAWINGS]))
    if pair := _pair_of(chapter):
        return picture_block(partial(_draw_warm_up, pair, chapter.number, paper))
    if chapter.mazes:
        return picture_block(partial(_draw_on_card, chapter.mazes[0]))
    return ornament(chapter, chapter.layouts[0])


def _draw_on_card(maze: MazeOnPage, frame: Frame) -> list[Item]:
    padding = 0.05 * min(frame.width, frame.height)
    return [cartoons.panel(frame.box, maze.look.palette.paper, padding), *draw_maze(maze, frame.box.inset(padding))]


def _draw_drawings(names: Sequence[str], frame: Frame) -> list[Item]:
    """The drawings on a white card, two to a row. One that is left over has the last row to itself."""
    rows = [names[first : first + 2] for first in range(0, len(names), 2)]
    room = frame.box.inset(0.03 * min(frame.width, frame.height))
    height = room.height / len(rows)
    items: list[Item] = [cartoons.panel(frame.box, WHITE, 0.05 * frame.width)]
    for row_number, row in enumerate(rows):
        width = room.width / len(row)
        for place, name in enumerate(row):
            box = Box(room.left + place * width, room.top + row_number * height, width, height)
            items += cartoons.drawing(name, box.inset(0.05 * min(width, height)))
    return items


def _draw_warm_up(pair: Pair, number: int, paper: Colour, frame: Frame) -> list[Item]:
    """A road to trace from one large picture to the other. It winds more in later chapters."""
    return cartoons.road(pair, frame.box, paper, bends=2 if number <= _GENTLE_CHAPTERS else 4)
