"""The settings of `kind: book`."""

import math
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter, ValidationInfo, model_validator

from tileart.artwork.end_pictures import PairsValue
from tileart.geometry.units import INCH, PageSize
from tileart.model.levels import LevelsValue
from tileart.products.base import ProductOptions
from tileart.products.book import usual_chapters
from tileart.products.book.ages import AgeRangeValue
from tileart.products.book.own_pictures import OwnPicture, OwnPictureValue, read_own_picture
from tileart.products.book.words import BookWords, ChapterTitles
from tileart.products.children import OwnSections
from tileart.products.handout.ages import Years
from tileart.products.handout.lessons import LessonOptions
from tileart.products.handout.options import MOST_PUZZLES, SHOWN_AS_TRIM, HintsValue, PerPage, as_trim
from tileart.products.kdp import INK, Ink, Printing, Stock, refused_margin, refused_on_cream
from tileart.runtime.conditions import always, unused
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Line, Lines, Options, shown_as, validate
from tileart.styles.base import PaletteValue
from tileart.styles.palettes import PALETTES, Palette
from tileart.text.options import FontList, childrens_font

_FRONT_PAGES = 4
"""The title, the copyright, the contents and how to play."""
KEYS_PER_PAGE = (9, 6, 4, 2)
"""The numbers of keys that a page tries, unless their chapter says."""
_USUAL_CHAPTERS = usual_chapters.for_any_age(ChapterTitles())
_TRIM_WITH_AN_AGE = (8.5 * INCH, 11 * INCH)


class ChapterOptions(OwnSections):
    """One entry of `chapters`."""

    title: Line | None = Field(None, description="Default: its number.")
    count: int = Field(10, ge=1, le=MOST_PUZZLES, description="How many puzzles.")
    difficulty: LevelsValue | None = Field(None, description="As for a handout.")
    text: Lines | None = Field(None, description="A few words for its opening page.")
    instructions: Lines | None = Field(
        None, description="Its rules, on that page and, in a children's book, over each puzzle."
    )
    per_page: PerPage = Field(1, description="How many puzzles to a page.")
    answers_per_page: PerPage | None = Field(None, description="Default: as many as stay easy to read.")
    hints: HintsValue | None = Field(None, description="For puzzles with pieces. Default: `unique`.")
    age: Years | None = Field(None, description="As for a handout. Default: one of the book's ages.")
    pictures: PairsValue | None = Field(None, description="As for a handout.")
    lesson: LessonOptions | None = Field(None, description="As for a handout.")

    @model_validator(mode="after")
    def _mark_count_as_set(self) -> Self:
        """A chapter passes on only what is set, and its count must be."""
        return self.model_copy(update={"count": self.count})


def _as_paragraphs(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


_Paragraphs = Annotated[
    tuple[Lines, ...], Field(max_length=40), BeforeValidator(_as_paragraphs), shown_as("string", "array")
]


class OwnPage(Options):
    """One entry of `pages`."""

    bare_word = True
    kind: Literal["plain", "dedication", "belongs-to", "certificate"] = Field(
        "plain", description="`belongs-to` and `certificate` have words of their own, and a line for a name."
    )
    title: Lines | None = Field(None, description="Its heading.")
    text: _Paragraphs = Field((), description="Its words: a paragraph, or a list of them.")
    picture: OwnPictureValue | None = Field(None, description="An image or an SVG, in the room that the words leave.")
    at: Literal["front", "back"] | None = Field(
        None, description="Before the contents, or after the answers. Default: `front`, but `back` for a certificate."
    )

    @model_validator(mode="after")
    def _require_something_to_print(self) -> Self:
        if self.kind in ("plain", "dedication") and not (self.title or any(self.text) or self.picture):
            raise ConfigError("this page has nothing on it", "Give it a `text`, a `title` or a `picture`.")
        return self

    @property
    def is_at_back(self) -> bool:
        return self.at == "back" if self.at else self.kind == "certificate"


def _as_pages(value: object) -> object:
    """Let one page stand for a list of it, and `none` for an empty list."""
    if value is False or value == "none":
        return ()
    if isinstance(value, int):
        raise ConfigError(
            "this lists pages of your own, and is no page count", "The `count` of each chapter sets the length."
        )
    return value if isinstance(value, list | tuple) else [value]


def _read_cover(value: object, info: ValidationInfo) -> Palette | OwnPicture:
    """A palette or, if the value is a file's name, a picture."""
    names_a_file = isinstance(value, str | Path) and "." in str(value)
    return read_own_picture(value, info) if names_a_file else _PALETTE.validate_python(value)


_PALETTE: TypeAdapter[Palette] = TypeAdapter(PaletteValue)
_CoverValue = Annotated[
    Palette | OwnPicture,
    PlainValidator(_read_cover),
    shown_as("string", "array", examples=[*PALETTES], control="palette", files="picture"),
]


class BookOptions(ProductOptions):
    """The settings of a whole book."""

    subtitle: Lines | None = Field(None, description="Under the title.")
    author: Line | None = Field(None, description="On the cover, the title page and the copyright page.")
    age: AgeRangeValue | None = Field(
        None,
        description="The solvers' ages, such as `4-8`, through which the chapters rise. "
        "If the first is 12 or under, the book is designed for children, and is in colour on white paper.",
    )
    trim: Annotated[PageSize, BeforeValidator(as_trim), SHOWN_AS_TRIM] = Field(
        (6 * INCH, 9 * INCH),
        description="The finished size, such as `6x9in` or `A4`. With an `age`, the default is `8.5x11in`.",
    )
    paper: Stock = Field("white", description="The stock, which sets the spine's width and the most pages.")
    ink: Ink | None = Field(None, description=INK)
    chapters: tuple[ChapterOptions, ...] = Field(
        default_factory=lambda: tuple(validate(ChapterOptions, chapter) for chapter in _USUAL_CHAPTERS),
        min_length=1,
        max_length=40,
        description="Each is a run of puzzles of one kind. With an `age`, the default is about 100 pages that suit it.",
    )
    pages: Annotated[tuple[OwnPage, ...], BeforeValidator(_as_pages), Field(max_length=40)] = Field(
        (),
        description="Pages of your own, such as a dedication. "
        "In a children's book, the default is `[belongs-to, certificate]`.",
    )
    one_sided: bool = Field(False, description="Put puzzles on right-hand pages only, and leave their backs blank.")
    blurb: Lines | None = Field(None, description="The text on the back cover.")
    cover: _CoverValue | None = Field(
        None, description="The cover's palette, or a picture of your own for its front or for the whole of it."
    )
    copyright: Lines | None = Field(None, description="The copyright page's text. Default: this year and the author.")
    isbn: Line | None = Field(None, description="For the copyright page.")
    how_to_play: Lines | None = Field(None, description="Your own text for that page.")
    words: BookWords = Field(default_factory=BookWords, description="Your own words for those on the pages.")

    conditions = (
        unused("page.bleed", when=always, because="nothing inside the book runs off the page"),
        unused("page.orientation", when=always, because="the trim says it"),
        unused("product.words.title", when=lambda book: book.title is not None, because="`title` takes its place"),
        unused("product.words.blurb", when=lambda book: book.blurb is not None, because="`blurb` takes its place"),
        unused(
            "product.words.topics",
            when=lambda book: book.how_to_play is not None,
            because="`how_to_play` takes its place",
        ),
        unused(
            "product.words.copyright",
            "product.words.rights",
            when=lambda book: book.copyright is not None,
            because="`copyright` takes its place",
        ),
        unused(
            "product.words.ages",
            "product.words.blurb",
            when=lambda book: not book.is_for_children,
            because="there is no `age` that makes it a children's book",
        ),
        unused(
            "product.words.titles",
            when=lambda book: "chapters" in book.model_fields_set,
            because="`chapters` takes the place of the default ones",
        ),
        refused_margin(beside="product.kind", when=always),
        refused_on_cream("product", when=lambda book: book.paper == "cream"),
    )

    @property
    def name(self) -> str:
        return self.words.title if self.title is None else self.title

    @property
    def is_for_children(self) -> bool:
        return self.age is not None and self.age.has_children

    @property
    def fonts(self) -> FontList | None:
        """The author's own fonts or else, in a children's book, the children's face."""
        return self.font or (childrens_font() if self.is_for_children else None)

    @property
    def page_size(self) -> PageSize:
        """The trim, whose default depends on the age."""
        return _TRIM_WITH_AN_AGE if self.age and "trim" not in self.model_fields_set else self.trim

    @property
    def has_chapters_by_age(self) -> bool:
        return self.age is not None and "chapters" not in self.model_fields_set

    @cached_property
    def all_chapters(self) -> tuple[ChapterOptions, ...]:
        """The author's chapters, or else the usual ones, which suit the book's ages if it has any."""
        if "chapters" in self.model_fields_set:
            return self.chapters
        if not self.age:
            return tuple(validate(ChapterOptions, chapter) for chapter in usual_chapters.for_any_age(self.words.titles))
        with about("product", "words", "pictures"):  # whose names are spelt, and are all that can be at fault
            return tuple(validate(ChapterOptions, chapter) for chapter in usual_chapters.for_ages(self.age, self.words))

    @property
    def own_pages(self) -> tuple[OwnPage, ...]:
        """The author's pages, or else the usual ones of a children's book."""
        if self.is_for_children and "pages" not in self.model_fields_set:
            return validate(OwnPage, "belongs-to"), validate(OwnPage, "certificate")
        return self.pages

    @property
    def settled_ink(self) -> Ink | None:
        """The ink, unless it is to follow from the pages. A children's book has the cheapest colour that KDP binds."""
        if self.ink or not self.is_for_children:
            return self.ink
        if self.paper == "cream":
            return "black"
        is_long_enough = self.least_pages >= Printing("standard-colour", "white").fewest_pages
        return "standard-colour" if is_long_enough else "premium-colour"

    @property
    def printing(self) -> Printing:
        """The ink and the paper, as far as they are known before the pages are drawn."""
        return Printing(self.settled_ink or "black", self.paper)

    @property
    def least_pages(self) -> int:
        """Known before any puzzle is made. Large keys and blank pages may add to it."""
        chapters = self.all_chapters
        chapter_pages = sum(1 + math.ceil(chapter.count / chapter.per_page) for chapter in chapters)
        if self.one_sided:
            chapter_pages *= 2
        key_pages = [chapter.count / (chapter.answers_per_page or KEYS_PER_PAGE[0]) for chapter in chapters]
        if self.is_for_children:  # whose keys run on from one chapter to the next
            answer_pages = math.ceil(round(sum(key_pages), 6))
        else:
            answer_pages = 1 + sum(map(math.ceil, key_pages))
        return _FRONT_PAGES + len(self.own_pages) + chapter_pages + answer_pages
