"""The settings of `kind: handout`."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from tileart.artwork.end_pictures import PAIRS, PICTURES, Pair, PairsValue
from tileart.geometry.illustrations import ILLUSTRATIONS, illustration
from tileart.geometry.named_shapes import ShapeName
from tileart.geometry.units import PageSize, Size
from tileart.model.lessons import Lesson
from tileart.model.levels import Level, Levels, LevelsValue
from tileart.model.situation import Situation
from tileart.model.tiling import Hints
from tileart.products.base import ProductOptions
from tileart.products.handout.ages import Years, age_of
from tileart.products.handout.class_list import GroupLevels, ListedPupil, PupilsValue
from tileart.products.handout.lessons import LESSON, LessonOptions, Lessons, as_words
from tileart.products.handout.words import (
    KIT_WORDS,
    MAZE_WORDS,
    PACKING_WORDS,
    RULE_WORDS,
    TASK_WORDS,
    TITLE_WORDS,
    Words,
    settings_of_words,
)
from tileart.products.kdp import INK, Ink, Stock, refused_margin, refused_on_cream
from tileart.runtime.conditions import Condition, ModelConditions, always, refused, unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import (
    Lines,
    Name,
    Names,
    Options,
    as_list,
    describe,
    normalise_name,
    pick,
    shown_as,
    switch,
)
from tileart.runtime.pupils import has_name_slot
from tileart.text.options import FontList, childrens_font
from tileart.typeset.tasks import TASKS, Tasks

_Layout = TypeVar("_Layout")
MOST_PUZZLES = 5000
MOST_PAGES = 2 * MOST_PUZZLES
"""A page for each puzzle and one for its key. These pages are light, so there may be more than other products have."""
SLOTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}
"""Columns and rows on an upright page, by how many it holds."""


def _per_page(count: int) -> int:
    if count not in SLOTS:
        raise ConfigError(f"{count} do not make an even page", f"Choose from: {', '.join(map(str, SLOTS))}.")
    return count


PerPage = Annotated[int, AfterValidator(_per_page), shown_as("integer", enum=[*SLOTS])]


_MOST_EACH = 100
_MAY_BE_HIDDEN = ("levels", "codes")
_WRITES = 6
"""The least age at which a lesson has practice, unless its config says."""
_MAZE_SETTINGS = [
    f"product.{key}" for key in ("difficulty", "levels", "codes", "age", "pictures", "lesson", "groups", "days", "hide")
]

_USUAL_TRIMS = ("5x8in", "5.5x8.5in", "6x9in", "7x10in", "8x10in", "8.5x8.5in", "8.5x11in", "A5", "A4")
SHOWN_AS_TRIM = shown_as("string", "array", examples=[*_USUAL_TRIMS], between=" × ")


class InteriorOptions(Options):
    """The settings of a handout's `book`."""

    bare_word = True
    trim: Annotated[PageSize, SHOWN_AS_TRIM] | None = Field(
        None, description="The finished size, such as `6x9in` or `A5`. Default: the page's."
    )
    pages: int | None = Field(
        None, ge=1, description="The whole book's page count, if you will add pages. It sets the gutter."
    )
    paper: Stock = Field("white", description="The stock, which sets the most pages. Cream takes only black ink.")
    ink: Ink | None = Field(None, description=INK)


def as_trim(value: object) -> object:
    """Read a size with no unit, such as `6x9`, as inches."""
    if isinstance(value, str) and re.fullmatch(r"\d(\.\d+)?\s*[x×]\s*\d\d?(\.\d+)?", value.strip()):
        return value + "in"  # trim sizes go by their inches, and no book is 6 × 9 mm
    if isinstance(value, dict):
        return {key: as_trim(entry) if normalise_name(key) == "trim" else entry for key, entry in value.items()}
    return value


def _hints(value: object) -> Hints:
    if re.fullmatch(r"\d{1,6}", str(value).strip()):
        return int(str(value))
    if normalise_name(value) != "unique":
        raise ConfigError(f"found '{value}'", "Write a number of pieces, or unique.")
    return "unique"


HintsValue = Annotated[Hints, PlainValidator(_hints), switch("unique", 0), shown_as("integer", "string", "boolean")]


def _as_days(value: object) -> object:
    if isinstance(value, int):
        raise ConfigError(f"found {describe(value)}", "Name each day, as in [Monday, Tuesday].")
    return as_words(value)


_Days = Annotated[tuple[Name, ...], BeforeValidator(_as_days), shown_as("array", "string")]


def _hidden(value: object) -> tuple[str, ...]:
    words = as_list(value)
    if not isinstance(words, list | tuple):
        raise ConfigError(f"found {describe(value)}", "Write levels, codes, or [levels, codes].")
    plurals = (normalise_name(word).removesuffix("s") + "s" for word in words if normalise_name(word) != "and")
    return tuple(pick(word, _MAY_BE_HIDDEN, "thing to hide") for word in plurals)


WITH_A_LAYOUT_FILE: Condition[[Any, Situation]] = unused(
    "product.difficulty",
    "product.codes",
    "product.hints",
    "product.lesson",
    "product.groups",
    "product.days",
    when=lambda options, situation: situation.is_stored,
    because="a layout file says what to show",
)


class HandoutOptions(ProductOptions):
    """The settings that every kind of handout shares."""

    count: int | None = Field(None, ge=1, le=MOST_PUZZLES, description="How many puzzles. Default: one page of them.")
    per_page: PerPage = Field(1, description="How many to a page.")
    difficulty: LevelsValue = Field(
        default_factory=Levels,
        description="A grade from 1 to 10; easy (3), medium (5), hard (7) or expert (9); a range such as `2..9`; "
        "or a list.",
    )
    age: Years | None = Field(
        None, description="The solver's age, which chooses the look and, with no `difficulty`, the size and the grade."
    )
    pictures: PairsValue | None = Field(None, description=PICTURES)
    lesson: LessonOptions | None = Field(None, description=LESSON)
    # Before `names`, whose reader looks the groups up in it.
    levels: GroupLevels = Field(
        default_factory=dict, description="With `names`, a level for each group of pupils, such as `{Red: 3, Blue: 6}`."
    )
    names: PupilsValue = Field(
        (),
        description="The pupils, each of whom gets a puzzle: a list, a spreadsheet, CSV or text file, "
        "or `{file, sheet, name, level}` with its columns' headings.",
    )
    groups: dict[Name, Lessons] = Field(
        default_factory=dict,
        description="A group's own lessons, in place of those of the same kind, such as `{Red: {spell: [said, was]}}`.",
    )
    days: _Days = Field(
        (), max_length=_MOST_EACH, description="The days among which the mazes and their lessons are dealt."
    )
    each: int | None = Field(
        None,
        ge=1,
        le=_MOST_EACH,
        description="With `names`, how many puzzles each pupil gets. Default: one or, with `days`, every lesson.",
    )
    collate: bool = Field(
        True,
        description="Whether each pupil's puzzles come together. If not, everyone's first comes before any second.",
    )
    hide: Annotated[
        tuple[str, ...], PlainValidator(_hidden), shown_as("array", "string", items={"enum": [*_MAY_BE_HIDDEN]})
    ] = Field((), description="What to show on the keys only: `levels`, `codes` or both.")
    tasks: Tasks = Field((), description=TASKS)
    answers: Literal["end", "separate", "none"] = Field(
        "end", description="Answer keys after the puzzles, in a file of their own, or not at all."
    )
    answers_per_page: PerPage | None = Field(None, description="How many keys to a page. Default: up to 6.")
    instructions: Lines | None = Field(None, description="The text under the title.")
    words: Words = Field(default_factory=Words, description="Your own words for those on the page.")
    book: Annotated[
        InteriorOptions | None,
        switch({}, None),
        BeforeValidator(as_trim, json_schema_input_type=InteriorOptions | str | bool),
    ] = Field(None, description="Lay the pages out as a book's interior: `true`, or a trim size.")
    hints: HintsValue = Field(
        0, description="For a puzzle: how many pieces to show in place, or `unique` for enough to leave one solution."
    )
    tile_size: Size | None = Field(None, description="For a puzzle: the side of one cell. Default: what fits the page.")
    codes: Names = Field((), max_length=MOST_PUZZLES, description="Printed maze codes, to make those mazes again.")

    conditions: ClassVar[ModelConditions] = (
        unused(
            "product.count",
            "product.difficulty",
            "product.each",
            "product.days",
            when=lambda handout: handout.codes,
            because="the codes say which mazes to make",
        ),
        unused(
            "product.each",
            "product.levels",
            "product.groups",
            when=lambda handout: not handout.names,
            because="there are no `names`",
        ),
        refused(
            "product.groups",
            beside="product.lesson",
            when=lambda handout: handout.groups and not handout.lessons,
            because="a group's lessons take the place of the class's, and it has none",
            remedy="Give the class a `lesson`.",
        ),
        refused(
            "product.groups",
            beside="product.names",
            when=lambda handout: handout.empty_groups,
            because="a group has no pupils",
            remedy=lambda handout: f"Put someone in '{handout.empty_groups[0]}', or remove it.",
        ),
        unused(
            "product.collate",
            when=lambda handout: handout.puzzles_each == 1,
            because="it orders the puzzles of pupils who have several `each`",
        ),
        unused(
            "product.count",
            when=lambda handout: handout.names and handout.count != handout.total,
            because="there is a puzzle for each name, or as many as `each` says",
        ),
        unused(
            "product.levels",
            when=lambda handout: handout.levels and not handout.has_graded_pupils,
            because="no pupil in `names` is in any of these groups",
        ),
        *(
            refused(
                setting,
                beside="product.names",
                when=lambda handout: handout.total > MOST_PUZZLES,
                because=f"together they are past the limit of {MOST_PUZZLES:,} puzzles",
                remedy="Ask for fewer.",
            )
            for setting in ("product.each", "product.days")
        ),
        unused(
            *RULE_WORDS,
            *TASK_WORDS,
            when=lambda handout: handout.instructions is not None,
            because="`instructions` takes its place",
        ),
        unused(*TITLE_WORDS, when=lambda handout: handout.title is not None, because="`title` takes its place"),
        unused(
            "product.answers_per_page",
            "product.words.answers",
            when=lambda handout: handout.answers == "none",
            because="there are no answer pages",
        ),
        unused(
            "product.words.overview",
            when=lambda handout: not handout.has_overview,
            because="only `days` with a `lesson` have that page, before their keys",
        ),
        unused(
            *settings_of_words("name", "date"),
            when=lambda handout: handout.book,
            because="a book has no line for a name or a date",
        ),
        refused(
            "product.lesson.spell",
            beside="product.names",
            when=lambda handout: not handout.names,
            because="there are no names to spell",
            remedy="Give `names`, or spell a word.",
            only=lambda words: isinstance(words, tuple) and any(map(has_name_slot, words)),
        ),
        refused_margin(beside="product.book", when=lambda handout: handout.book),
        refused_on_cream("product.book", when=lambda handout: handout.book and handout.book.paper == "cream"),
    )

    @property
    def layouts_asked(self) -> int | None:
        return self.total if self.names else self.count

    @property
    def total(self) -> int:
        one_of_each = max(self.per_page, len(self.difficulty), len(self.lessons), len(self.days))
        return len(self.codes) or len(self.pupils) or self.count or one_of_each

    @property
    def puzzles_each(self) -> int:
        """How many puzzles each pupil gets."""
        if self.each or not (self.names and self.days):
            return self.each or 1
        return max(len(self.days), *(len(self.lessons_of(group)) for group in ("", *self.groups)))

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        """Those of the whole class."""
        return self.lessons_of("")

    def lessons_of(self, group: str) -> tuple[Lesson, ...]:
        """The class's lessons, with any kinds that this group has of its own in their place."""
        by_kind = dict(self.lesson.by_kind) if self.lesson else {}
        for own in self._own_lessons(group):
            by_kind |= {kind: lessons for kind, lessons in own.by_kind.items() if lessons}
        return sum(by_kind.values(), ())

    def _own_lessons(self, group: str) -> list[Lessons]:
        return [own for name, own in self.groups.items() if normalise_name(name) == normalise_name(group)]

    @property
    def every_lesson(self) -> tuple[Lesson, ...]:
        """Those of the class and of its groups, each once."""
        return tuple(dict.fromkeys(lesson for group in ("", *self.groups) for lesson in self.lessons_of(group)))

    @property
    def empty_groups(self) -> list[str]:
        """The `groups` that no pupil is in."""
        filled = {normalise_name(pupil.group) for pupil in self.names}
        return [group for group in self.groups if normalise_name(group) not in filled]

    def clue_to(self, lesson: Lesson, pupil: ListedPupil | None) -> str:
        """The clue to a lesson's word: that of the pupil's group, or else the class's. With no pupil, any will do."""
        sources = [*self._own_lessons(pupil.group), self.lesson] if pupil else [self.lesson, *self.groups.values()]
        clues = (lessons.clue_to(lesson) for lessons in sources if lessons)
        return next(filter(None, clues), "")

    @property
    def has_overview(self) -> bool:
        """Whether a page before the keys says what each day teaches."""
        return bool(self.days and self.lessons) and self.answers != "none"

    @property
    def has_practice(self) -> bool:
        """Whether written work follows each lesson's maze."""
        if self.lesson and self.lesson.practice is not None:
            return self.lesson.practice
        can_write = self.age is None or self.age >= _WRITES
        return can_write and self.per_page == 1 and not self.book

    @property
    def pupils(self) -> tuple[ListedPupil, ...]:
        """Whose each puzzle is, if there are names. With codes, the names only help to find each maze's shape."""
        if self.codes:
            return ()
        return tuple(pupil for pupil in self.names for _ in range(self.puzzles_each))

    @property
    def has_name_label(self) -> bool:
        """Whether a page has a labelled line for its pupil's name. If not, the name goes in its title."""
        return bool(self.words.name) and not self.book

    @property
    def has_graded_pupils(self) -> bool:
        """Whether any pupil has the level of a group in `levels`."""
        return any(pupil.level in self.levels.values() for pupil in self.names)

    def for_every_pupil(self, layouts: Sequence[_Layout]) -> Sequence[_Layout]:
        """The layouts, repeated if a puzzle has fewer than there are pupils."""
        return [layouts[place % len(layouts)] for place in range(len(self.pupils))] or layouts

    @property
    def stated_levels(self) -> tuple[Level | None, ...]:
        """Each maze's level: its pupil's own, or else from `difficulty`. A pupil with several has a whole range."""
        if self.puzzles_each > 1:
            levels = self.difficulty.spread(self.puzzles_each) * len(self.names)
        else:
            levels = self.difficulty.spread(self.total)
        if not self.pupils:
            return levels
        return tuple(pupil.level or level for pupil, level in zip(self.pupils, levels, strict=True))

    @property
    def age_grade(self) -> float | None:
        return age_of(self.age).grade if self.age else None

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """The pictures for the mazes' ends, which take turns."""
        if self.pictures is not None:
            return self.pictures
        return tuple(PAIRS.items()) if self.is_for_the_young else ()

    def pair_for(self, place: int, shape: ShapeName | None) -> Pair | None:
        """The pictures for the maze at this place. If they take turns, an illustration has the pair that suits it."""
        if len(self.pairs) > 1 and shape in ILLUSTRATIONS:
            start = illustration(shape).start_picture
            return start, PAIRS[start]
        return self.pairs[place % len(self.pairs)] if self.pairs else None

    @property
    def is_for_the_young(self) -> bool:
        """Whether its solvers are still learning to read."""
        return self.age is not None and age_of(self.age).is_young

    @property
    def fonts(self) -> FontList | None:
        """The user's own fonts or else, for the young, the children's face."""
        return self.font or (childrens_font() if self.is_for_the_young else None)


class KitOptions(HandoutOptions):
    """A handout of edge-matching puzzles."""

    conditions: ClassVar[ModelConditions] = (
        unused(*_MAZE_SETTINGS, when=always, because="a puzzle kit has no use for it"),
        unused(*MAZE_WORDS, *PACKING_WORDS, when=always, because="a puzzle kit does not print it"),
        unused(
            "product.per_page",
            "product.answers_per_page",
            when=lambda kit: not kit.book,
            because="a puzzle kit that is not in a `book` has pages of its own",
        ),
    )


class PackingsOptions(HandoutOptions):
    """A handout of regions to pack with polyominoes."""

    conditions: ClassVar[ModelConditions] = (
        unused(*_MAZE_SETTINGS, when=always, because="a page of polyominoes has no use for it"),
        unused(*MAZE_WORDS, *KIT_WORDS, when=always, because="a page of polyominoes does not print it"),
    )
