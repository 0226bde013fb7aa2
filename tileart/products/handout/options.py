"""The settings of `kind: handout`."""

import re
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from tileart.errors import ConfigError
from tileart.generators.base import Hints
from tileart.options import Line, Names, Options, PageSize, Size, pick, shown_as, squash, switch
from tileart.products.base import ProductOptions
from tileart.tiling import Level

SLOTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}
"""Columns and rows on an upright page, by how many it holds."""


def parse_levels(value: object) -> tuple[Level, ...]:
    """One level, a range such as `easy..hard`, or a list."""
    names: tuple[Level, ...] = get_args(Level)
    listed = value if isinstance(value, list | tuple) else str(value).split(",")
    if not listed:
        raise ConfigError("no level is named", f"List some of: {', '.join(names)}.")
    chosen: set[int] = set()
    for entry in listed:
        ends = [names.index(pick(end, names, "level")) for end in re.split(r"\.{2,3}|[-–…]|\bto\b", str(entry))]
        if ends != sorted(ends):
            raise ConfigError(f"'{entry}' runs from harder to easier", "Put the easier level first.")
        chosen.update(range(ends[0], ends[-1] + 1))
    return tuple(names[place] for place in sorted(chosen))


def _per_page(count: int) -> int:
    if count not in SLOTS:
        raise ConfigError(f"{count} do not make an even page", f"Choose from: {', '.join(map(str, SLOTS))}.")
    return count


PerPage = Annotated[int, AfterValidator(_per_page), shown_as("integer", enum=[*SLOTS])]


class Words(Options):
    """Every word that a handout prints by itself. An empty one is left out."""

    name: Line = Field("Name", description="Before the line for the solver's name.")
    date: Line = Field("Date", description="Before the line for the date.")
    maze: Line = Field("Maze", description="Before each puzzle's number.")
    puzzle: Line = Field("Puzzle", description="Before the number of a puzzle that is not a maze.")
    cut: Line = Field("Tiles to cut out", description="The heading of a kit's tiles.")
    scale: Line = Field("Print at 100%: this bar is 50 mm long.", description="Under a kit's scale bar.")
    page: Line = Field("Page", description="Before the page number.")
    code: Line = Field("Code", description="Before each maze's code.")
    answers: Line = Field("Answers", description="The heading of the answer pages.")
    easy: Line = Field("Easy", description="A level's name.")
    medium: Line = Field("Medium", description="A level's name.")
    hard: Line = Field("Hard", description="A level's name.")
    expert: Line = Field("Expert", description="A level's name.")
    pieces: Line = Field("Pieces", description="Over the polyominoes that are still to be placed.")
    fill: Line = Field(
        "Fill the shape with the pieces.", description="The task, where polyominoes must cover every cell."
    )
    fit: Line = Field(
        "Fit all the pieces into the shape. Some squares may stay empty.", description="The task, where they need not."
    )
    turning: Line = Field("You may turn them.", description="The rule for polyominoes that may rotate.")
    no_turning: Line = Field("Do not turn them.", description="The rule for those that may not.")
    flipping: Line = Field("You may flip them over.", description="The rule for polyominoes that may be reflected.")
    no_flipping: Line = Field("Do not flip them over.", description="The rule for those that may not.")


class BookOptions(Options):
    bare_word = True
    trim: PageSize | None = Field(None, description="The finished size, such as `6x9in` or `A5`. Default: the page's.")
    pages: int | None = Field(
        None, ge=1, description="The whole book's page count, if you will add pages. It sets the gutter."
    )


def _book(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(r"\d(\.\d+)?\s*[x×]\s*\d\d?(\.\d+)?", value.strip()):
        return value + "in"  # trim sizes go by their inches, and no book is 6 × 9 mm
    if isinstance(value, dict):
        return {key: _book(entry) if squash(key) == "trim" else entry for key, entry in value.items()}
    return value


def _hints(value: object) -> Hints:
    if re.fullmatch(r"\d{1,6}", str(value).strip()):
        return int(str(value))
    if squash(value) != "unique":
        raise ConfigError(f"found '{value}'", "Write a number of pieces, or unique.")
    return "unique"


class HandoutOptions(ProductOptions):
    count: int | None = Field(None, ge=1, le=5000, description="How many puzzles. Default: one page of them.")
    per_page: PerPage = Field(1, description="How many to a page.")
    difficulty: Annotated[tuple[Level, ...], PlainValidator(parse_levels), shown_as("string", "array")] = Field(
        (), description="A level (easy, medium, hard, expert), or a range such as `easy..hard`."
    )
    answers: Literal["end", "separate", "none"] = Field(
        "end", description="Answer keys after the puzzles, in a file of their own, or not at all."
    )
    answers_per_page: PerPage | None = Field(None, description="How many keys to a page. Default: up to 6.")
    instructions: Line | None = Field(None, description="The line under the title.")
    words: Words = Field(default_factory=Words, description="Your own words for those on the page.")
    book: Annotated[
        BookOptions | None, switch({}, None), BeforeValidator(_book, json_schema_input_type=BookOptions | str | bool)
    ] = Field(None, description="Lay the pages out as a book's interior: `true`, or a trim size.")
    hints: Annotated[Hints, PlainValidator(_hints), switch("unique", 0), shown_as("integer", "string", "boolean")] = (
        Field(
            0,
            description="For a puzzle: how many pieces to show in place, or `unique` for enough to leave one solution.",
        )
    )
    tile_size: Size | None = Field(None, description="For a puzzle: the side of one cell. Default: what fits the page.")
    codes: Names = Field((), description="Printed maze codes, to make those mazes again.")

    @property
    def total(self) -> int:
        return len(self.codes) or self.count or max(self.per_page, len(self.difficulty))
