"""The settings of `kind: book`."""

import math
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from tileart.artwork.end_pictures import PairsValue
from tileart.geometry.units import INCH, PageSize
from tileart.model.levels import LevelsValue
from tileart.products.base import ProductOptions
from tileart.products.children import OwnSections
from tileart.products.handout.ages import Years
from tileart.products.handout.lessons import LessonOptions
from tileart.products.handout.options import MOST_PUZZLES, HintsValue, PerPage, as_trim
from tileart.products.handout.words import Words
from tileart.products.kdp import INK, Ink, Printing, Stock, refused_margin, refused_on_cream
from tileart.runtime.conditions import always, unused
from tileart.runtime.options import Line, Lines, validate
from tileart.styles.base import PaletteValue

FRONT_PAGES = 4
"""The title, the copyright, the contents and how to play."""
KEYS_PER_PAGE = (9, 6, 4, 2)
"""The numbers of keys that a page tries, unless their chapter says."""


class BookWords(Words):
    """The words that a book prints by itself, besides a handout's."""

    contents: Line = Field("Contents", description="A heading.")
    how_to_play: Line = Field("How to play", description="A heading.")
    chapter: Line = Field("Chapter", description="Before a chapter's number.")
    notes: Line = Field("Notes", description="The heading of pages that make up the least that KDP binds.")
    answer_on: Line = Field("Answer on page", description="Over a puzzle, before its key's page.")
    mazes: Line = Field("mazes", description="After their number.")
    puzzles: Line = Field("puzzles", description="The same, where some are not mazes.")


class ChapterOptions(OwnSections):
    """One entry of `chapters`."""

    title: Line | None = Field(None, description="Default: its number.")
    count: int = Field(10, ge=1, le=MOST_PUZZLES, description="How many puzzles.")
    difficulty: LevelsValue | None = Field(None, description="As for a handout.")
    text: Lines | None = Field(None, description="A few words for its opening page.")
    instructions: Lines | None = Field(None, description="Its rules, on that page.")
    per_page: PerPage = Field(1, description="How many puzzles to a page.")
    answers_per_page: PerPage | None = Field(None, description="Default: as many as stay easy to read.")
    hints: HintsValue | None = Field(None, description="For puzzles with pieces. Default: `unique`.")
    age: Years | None = Field(None, description="As for a handout.")
    pictures: PairsValue | None = Field(None, description="As for a handout.")
    lesson: LessonOptions | None = Field(None, description="As for a handout.")

    @model_validator(mode="after")
    def _mark_count_as_set(self) -> Self:
        """A chapter passes on only what is set, and its count must be."""
        return self.model_copy(update={"count": self.count})


_USUAL_CHAPTERS: list[JsonValue] = [
    {"title": title, "count": 11, "difficulty": grades}
    for title, grades in {"Warming up": "1..3", "Finding your way": "4..6", "Properly lost": "7..9"}.items()
]


class BookOptions(ProductOptions):
    """The settings of a whole book."""

    subtitle: Lines | None = Field(None, description="Under the title.")
    author: Line | None = Field(None, description="On the cover, the title page and the copyright page.")
    trim: Annotated[PageSize, BeforeValidator(as_trim)] = Field(
        (6 * INCH, 9 * INCH), description="The finished size, such as `6x9in`, `8.5x11in` or `A4`."
    )
    paper: Stock = Field("white", description="The stock, which sets the spine's width and the most pages.")
    ink: Ink | None = Field(None, description=INK)
    chapters: tuple[ChapterOptions, ...] = Field(
        default_factory=lambda: tuple(validate(ChapterOptions, chapter) for chapter in _USUAL_CHAPTERS),
        json_schema_extra={"usual": _USUAL_CHAPTERS},
        min_length=1,
        max_length=40,
        description="Each is a run of puzzles of one kind.",
    )
    blurb: Lines | None = Field(None, description="The text on the back cover.")
    cover: PaletteValue | None = Field(None, description="The cover's palette. Default: `aurora`.")
    copyright: Lines | None = Field(None, description="The copyright page's text. Default: this year and the author.")
    isbn: Line | None = Field(None, description="For the copyright page.")
    how_to_play: Lines | None = Field(None, description="Your own text for that page.")
    words: BookWords = Field(default_factory=BookWords, description="Your own words for those on the pages.")

    conditions = (
        unused("page.bleed", when=always, because="nothing inside the book runs off the page"),
        unused("page.orientation", when=always, because="the trim says it"),
        refused_margin(beside="product.kind", when=always),
        refused_on_cream("product", when=lambda book: book.paper == "cream"),
    )

    @property
    def name(self) -> str:
        return "Mazes" if self.title is None else self.title

    @property
    def printing(self) -> Printing:
        """The ink and the paper, as far as they are known before the pages are drawn."""
        return Printing(self.ink or "black", self.paper)

    @property
    def least_pages(self) -> int:
        """Known before any puzzle is made. Large keys and blank pages may add to it."""
        pages = FRONT_PAGES + 1  # and the page that opens the answers
        for chapter in self.chapters:
            puzzle_pages = math.ceil(chapter.count / chapter.per_page)
            key_pages = math.ceil(chapter.count / (chapter.answers_per_page or KEYS_PER_PAGE[0]))
            pages += 1 + puzzle_pages + key_pages
        return pages
