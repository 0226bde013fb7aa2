"""The rules at the front of a book: a card for each topic that its puzzles call for, and for no other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from tileart.drawing.colours import WHITE
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Shape
from tileart.geometry import paths
from tileart.model.lessons import Multiples, Quiz, Spelling, Succession
from tileart.products.book import cartoons
from tileart.products.book.book import ANSWERS, RULE, Book
from tileart.products.book.childrens_pages import LARGE_TEXT
from tileart.products.book.topic_pictures import draw_topic
from tileart.products.handout.mazes import has_bridges
from tileart.products.interior import in_black_ink
from tileart.typeset.arrangements import ShrinkToFit
from tileart.typeset.blocks import Space, Together
from tileart.typeset.frames import Block, Fit, Frame, NoRoom
from tileart.typeset.lines import smaller_sizes
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import BODY, LABEL

_HEADING = replace(LABEL, ratio=1.15, shrinks_to=0.85)
_TEXT = replace(BODY, leading=1.3)
_LARGEST_TYPE = 1.15
_LARGEST_TYPE_FOR_CHILDREN = 1.5
"""Both are multiples of the book's body text."""
_MOST_IN_ONE_COLUMN = 6
_GAP = 0.02
_PADDING = 0.016
"""Between the cards and within each, as shares of the page's width."""
_MOST_FOR_PICTURE = 0.38
"""As a share of a card's width."""
_LEAST_PICTURE = 16.0
"""In a smaller one, the least type would not fit its stones and boxes."""


class _Topic(NamedTuple):
    name: str
    """Its key in `words.topics`."""
    heading: str
    text: str


def how_to_play(book: Book) -> Block:
    """The author's own rules or else the usual ones, on one page if smaller type allows."""
    options = book.options
    if options.how_to_play is not None:
        style = LARGE_TEXT if options.is_for_children else BODY
        return ShrinkToFit([Paragraph(options.how_to_play, style, setting=("product", "how_to_play"))])
    topics = _topics(book)
    return _Cards(book, topics) if topics else Space()


def _topics(book: Book) -> list[_Topic]:
    options = book.options
    words = options.words
    texts = words.topics.for_the_young() if options.age and options.age.has_the_young else words.topics
    slots = {"{start}": words.start, "{finish}": words.finish, "{page}": str(book.references.page_of(ANSWERS))}
    topics = []
    for name, is_needed in _needs(book).items():
        text = getattr(texts, name)
        for slot, filling in slots.items():
            text = text.replace(slot, filling)
        if is_needed and text:
            heading, _, rest = text.partition("\n")
            topics.append(_Topic(name, heading, rest) if rest else _Topic(name, "", heading))
    return topics


def _needs(book: Book) -> dict[str, bool]:
    """Whether the book needs each topic, in the order in which they are printed."""
    mazes = book.mazes
    has_walls = {bool(maze.look.wall_of(maze.tiling)) for maze in mazes if not maze.maze.has_rule}
    lessons = {type(maze.maze.lesson) for maze in mazes}
    subjects = {chapter.job.subject for chapter in book.chapters}
    return {
        "pictures": any(maze.pair for maze in mazes),
        "ends": any(not maze.pair for maze in mazes),
        "paths": False in has_walls,
        "walls": True in has_walls,
        "bridges": any(has_bridges(maze.tiling) for maze in mazes),
        "goals": any(maze.maze.finish.opening is None for maze in mazes),
        "hidden": any(maze.maze.reveals for maze in mazes),
        "sequence": Succession in lessons,
        "multiples": Multiples in lessons,
        "spell": Spelling in lessons,
        "quiz": Quiz in lessons,
        "pieces": "pieces" in subjects,
        "tiles": "puzzle" in subjects,
        "levels": any(puzzle.grade for chapter in book.chapters for puzzle in chapter.series.puzzles),
        "answers": True,
    }


@dataclass(frozen=True)
class _Cards:
    """A block of cards that share the page. If they cannot all be read there, some go on to the next."""

    book: Book
    topics: Sequence[_Topic]

    def fit(self, frame: Frame) -> Fit:
        count = len(self.topics)
        while True:
            try:
                fit = self._fit_on_one_page(self.topics[:count], frame)
            except NoRoom:
                if count == 1:
                    raise
                count = math.ceil(count / 2)
            else:
                later = self.topics[count:]
                return fit._replace(rest=replace(self, topics=later)) if later else fit

    def _fit_on_one_page(self, topics: Sequence[_Topic], frame: Frame) -> Fit:
        """The cards in the largest type that all of them hold."""
        largest = _LARGEST_TYPE_FOR_CHILDREN if self.book.options.is_for_children else _LARGEST_TYPE
        for body in smaller_sizes(largest * frame.scale.body, frame.scale.least):
            scale = replace(frame.scale, body=body)
            cards = _cards_in(replace(frame, scale=scale), len(topics))
            try:
                words = [_fit_words(topic, card) for topic, card in zip(topics, cards, strict=True)]
            except NoRoom:
                continue
            return Fit(frame.height, partial(self._draw, topics, words))
        cause = f"the topic '{topics[0].name}' does not fit a page"
        raise NoRoom(cause, "Shorten it, or use a smaller margin or a larger trim.", setting=("product", "words"))

    def _draw(self, topics: Sequence[_Topic], words: Sequence[Fit], frame: Frame) -> list[Item]:
        is_for_children = self.book.options.is_for_children
        items: list[Item] = []
        for place, card in enumerate(_cards_in(frame, len(topics))):
            if is_for_children:
                items.append(cartoons.panel(card.whole.box, cartoons.tint(place + 1), 4))
                items.append(cartoons.panel(card.picture.box, WHITE, 2.5))
            else:
                items.append(Shape(paths.rectangle(card.whole.box.inset(RULE.width), 2), RULE))
            inset = 0.06 * card.picture.width
            picture = draw_topic(self.book, topics[place].name, card.picture.less(inset, inset, inset, inset))
            items += picture if is_for_children else map(in_black_ink, picture)
            fit = words[place]
            items += fit.draw(card.words.row((card.words.height - fit.height) / 2, fit.height))
        return items


class _Card(NamedTuple):
    whole: Frame
    picture: Frame
    words: Frame


def _cards_in(frame: Frame, count: int) -> list[_Card]:
    """So many cards that fill the frame, in one column or two. An odd one out has the last row to itself."""
    columns = 1 if count <= _MOST_IN_ONE_COLUMN else 2
    rows = math.ceil(count / columns)
    gap = _GAP * frame.width
    padding = _PADDING * frame.width
    width = (frame.width + gap) / columns - gap
    height = (frame.height + gap) / rows - gap
    side = min(height - 2 * padding, _MOST_FOR_PICTURE * width)
    cards = []
    for place in range(count):
        row, column = divmod(place, columns)
        whole = frame.row(row * (height + gap), height)
        if column or place < count - 1:
            whole = whole.column(column * (width + gap), width)
        picture = whole.row((height - side) / 2, side).column(padding, side)
        words = whole.less(padding, padding, start=side + padding + gap, end=padding)
        cards.append(_Card(whole, picture, words))
    return cards


def _fit_words(topic: _Topic, card: _Card) -> Fit:
    card.picture.require(height=_LEAST_PICTURE)
    setting = ("product", "words", "topics", topic.name)
    heading = Paragraph(topic.heading, _HEADING, setting=setting)
    return Together([heading, Space(ems=0.15), Paragraph(topic.text, _TEXT, setting=setting)]).fit(card.words)
