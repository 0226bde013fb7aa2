"""A poster's settings."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field, PlainValidator

from tileart.artwork.end_pictures import PICTURES, Pair, PairsValue
from tileart.drawing.fonts import Weight
from tileart.geometry.units import PAPER_SIZES, Length, PageSize, Size
from tileart.model.arrangements import Drop
from tileart.products.base import ProductOptions
from tileart.products.poster.placing import ExtentValue, PlaceValue, Stage
from tileart.runtime.conditions import ModelConditions, always, refused, unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Lines, Options, describe, normalise_name, pick, shown_as, switch
from tileart.typeset.paper import Paper

USUAL_OVERLAP = 10.0
_ON = ("true", "yes", "on")
_OFF = ("false", "no", "off")


class SplitOptions(Options):
    """The settings of a poster's `split`."""

    bare_word = True
    size: PageSize = Field("A4", description="The printer's paper.")
    overlap: Length = Field(USUAL_OVERLAP, description="How much of the picture neighbouring pages share.")
    margin: Length = Field(6.0, description="The space at each edge of the paper that gets no ink.")

    @property
    def paper(self) -> Paper:
        width, height = PAPER_SIZES[self.size] if isinstance(self.size, str) else self.size
        return Paper(width, height, self.margin)


class DesignedForOptions(Options):
    """The settings of a poster's `designed_for`."""

    bare_word = True
    size: PageSize = Field("A3", description="The page on which the poster's places and sizes were measured.")
    orientation: Literal["portrait", "landscape"] | None = Field(None, description="Which way round that page lies.")

    @property
    def sides(self) -> tuple[float, float]:
        """The page's width and height."""
        width, height = PAPER_SIZES[self.size] if isinstance(self.size, str) else self.size
        if self.orientation:
            width, height = sorted((width, height), reverse=self.orientation == "landscape")
        return width, height


def _read_drop(value: object) -> object:
    """Take the trade's longer names for the two drops as well."""
    return {"halfdrop": "half", "halfbrick": "brick"}.get(normalise_name(value), value)


def _read_repeat(value: object) -> object:
    """Read `repeat: half-drop` as a drop, where any other bare value is a width."""
    if isinstance(value, Mapping):
        return {key: _read_drop(entry) if normalise_name(key) == "drop" else entry for key, entry in value.items()}
    drop = _read_drop(value)
    return {"drop": drop} if normalise_name(drop) in get_args(Drop) else value


def _read_edition(value: object) -> range | bool:
    """Read a switch, or the seeds of the prints: `101..125`, or just `25` for 1 to 25."""
    if normalise_name(value) in _ON + _OFF:
        return normalise_name(value) in _ON
    numbers = re.fullmatch(r"(?:(?P<first>\d{1,18})\s*(?:\.\.|-|–)\s*)?(?P<last>\d{1,18})", str(value).strip())
    seeds = range(int(numbers["first"] or 1), int(numbers["last"]) + 1) if numbers else None
    if not seeds:
        remedy = "Write true, the number of prints, or their seeds, such as 101..125."
        raise ConfigError(f"found {describe(value)}", remedy)
    return seeds


class RepeatOptions(Options):
    """The settings of a poster's `repeat`."""

    bare_word = True
    width: Size | None = Field(
        None, description="The width of the whole repeat.", json_schema_extra={"replaces": ["height", "tile_size"]}
    )
    height: Size | None = Field(
        None, description="Or its height.", json_schema_extra={"replaces": ["width", "tile_size"]}
    )
    tile_size: Size | None = Field(
        None, description="Or the side of one tile.", json_schema_extra={"replaces": ["width", "height"]}
    )
    drop: Drop | None = Field(None, description="Shift each column of copies by `half`, or each row as in `brick`work.")

    @property
    def has_size(self) -> bool:
        return bool(self.width or self.height or self.tile_size)


_ONE_SIZE = "each of width, height and tile_size sets the other two"
_NOT_ON_A_REPEAT = tuple(
    f"product.{key}"
    for key in (
        *("title", "subtitle", "font", "title_size", "title_weight", "title_at", "align", "edition"),
        *("at", "size", "designed_for", "full_bleed", "solution", "arrows", "pictures"),
    )
)


class PosterOptions(ProductOptions):
    """The settings of `kind: poster`."""

    subtitle: Lines | None = Field(None, description="Smaller text under the title.")
    title_size: Size | None = Field(None, description="The size of the title's type. Default: what suits the page.")
    title_weight: Weight | None = Field(None, description="How bold the title is. Default: what suits the style.")
    title_at: PlaceValue | None = Field(None, description="`top`, `bottom`, a corner such as `bottom-left`, or [x, y].")
    align: Literal["left", "centre", "right"] | None = Field(None, description="How the title's lines are aligned.")
    at: PlaceValue | None = Field(
        None, description="The art's top left corner as [x, y], or a place such as `top-right`."
    )
    size: ExtentValue | None = Field(None, description="The art's [width, height], as lengths or shares of the page.")
    designed_for: DesignedForOptions | None = Field(
        None, description="The page that `at`, `size`, `title_at` and `title_size` suit. They are scaled to any other."
    )
    overprint: bool = Field(False, description="Let every layer's inks multiply with those beneath, as on a press.")
    edition: Annotated[Any, PlainValidator(_read_edition), shown_as("boolean", "integer", "string")] = Field(
        False,
        description="Number each print, as 3/25: `true` for the `--seed` range, 25 for seeds 1 to 25, or a range.",
    )
    solution: Annotated[
        Literal["true", "false", "page"] | bool,
        BeforeValidator(lambda word: pick(word, ("true", "false", "page"), "solution")),
        switch("true", "false"),
        shown_as("boolean", "string", examples=["true", "false", "page"], control="menu"),
    ] = Field(False, description="`true` draws the route on the poster, and `page` on a second page.")
    arrows: bool = Field(True, description="Mark a maze's start and finish.")
    pictures: PairsValue = Field((), description=PICTURES)
    full_bleed: bool = Field(False, description="Run the tiles off all four edges, with the title on a panel.")
    split: Annotated[SplitOptions | None, switch({}, None)] = Field(
        None, description="Spread the poster over smaller pages: `true`, a paper size, or options."
    )
    repeat: Annotated[RepeatOptions | None, switch({}, None), BeforeValidator(_read_repeat)] = Field(
        None, description="Make the page one seamless repeat of a wrapped grid: `true`, a width, or options."
    )

    conditions: ClassVar[ModelConditions] = (
        refused(
            "product.repeat.height",
            "product.repeat.tile_size",
            beside="product.repeat.width",
            when=lambda poster: poster.repeat and poster.repeat.width,
            because=_ONE_SIZE,
        ),
        refused(
            "product.repeat.tile_size",
            beside="product.repeat.height",
            when=lambda poster: poster.repeat and poster.repeat.height,
            because=_ONE_SIZE,
        ),
        refused("layers", beside="product.repeat", when=lambda poster: poster.repeat, because="a repeat has one layer"),
        unused(*_NOT_ON_A_REPEAT, when=lambda poster: poster.repeat, because="a repeat is tiles alone"),
        unused("style.vary", when=lambda poster: poster.repeat, because="a field does not repeat"),
        unused("page.margin", when=lambda poster: poster.repeat, because="it would show between repeats", only=bool),
        unused(
            "product.title_size",
            "product.title_at",
            "product.align",
            when=lambda poster: not poster.has_caption,
            because="there is no title",
        ),
        unused("product.title_weight", when=lambda poster: not poster.title, because="there is no title"),
        unused(
            "product.font",
            when=lambda poster: not (poster.has_caption or poster.edition or poster.split),
            because="there is no title",
        ),
        unused(
            "product.at",
            "product.size",
            when=lambda poster: poster.full_bleed,
            because="full_bleed covers the whole page",
        ),
        unused("product.pictures", when=lambda poster: poster.full_bleed, because="the maze's ends are off the page"),
        unused(
            "product.solution",
            when=lambda poster: poster.full_bleed,
            because="full_bleed would cut off the route",
        ),
        unused(
            "page.margin",
            when=lambda poster: poster.full_bleed and not poster.has_caption,
            because="full_bleed runs the tiles off the page",
            only=bool,
        ),
        unused("page.bleed", when=lambda poster: poster.split, because="a split poster is not trimmed"),
    )

    def stage_on(self, paper: Paper) -> Stage | None:
        """The page that it was designed for, fitted to this one, if it names any."""
        return Stage.on(paper, self.designed_for.sides if self.designed_for else None)

    def scaled_to(self, paper: Paper) -> "PosterOptions":
        """The options with their places and sizes in lengths on this paper, if they were designed for a page."""
        stage = self.stage_on(paper)
        if not stage:
            return self
        scaled = {
            "at": stage.place(self.at),
            "size": stage.size(self.size),
            "title_at": stage.place(self.title_at),
            "title_size": self.title_size and self.title_size * stage.scale,
        }
        this_page = DesignedForOptions.model_construct(size=(paper.width, paper.height))
        given = {key: value for key, value in scaled.items() if value}
        return self.model_copy(update=given | {"designed_for": this_page})

    @property
    def has_caption(self) -> bool:
        return bool(self.title or self.subtitle)

    @property
    def drop(self) -> Drop | None:
        return self.repeat.drop if self.repeat else None

    def pair_for(self, seed: int) -> Pair | None:
        """The pictures at the ends of the maze that has this seed."""
        return self.pictures[seed % len(self.pictures)] if self.pictures else None

    @property
    def is_placed(self) -> bool:
        """Whether the art has a place or a size of its own."""
        return bool(self.at or self.size)

    @property
    def has_measures(self) -> bool:
        """Whether the art or the title has a size, or a place that is not a named one."""
        has_point = any(place and not place.is_named for place in (self.at, self.title_at))
        return bool(has_point or self.size or self.title_size)

    @property
    def is_titled_above(self) -> bool:
        return bool(self.title_at and self.title_at.is_named and self.title_at.y.share == 0)

    @property
    def is_titled_over_art(self) -> bool:
        """Whether the caption is at a point, or across the middle of the page, where no room is left for it."""
        return bool(self.title_at and (not self.title_at.is_named or self.title_at.y.share == 0.5))

    @property
    def solution_by_page(self) -> tuple[bool, ...]:
        """For each page of the poster, whether it shows the route."""
        return (False, True) if self.solution == "page" else (self.shows_route,)

    @property
    def shows_route(self) -> bool:
        return self.solution in ("true", "page")


class PackingPosterOptions(PosterOptions):
    """The settings of a poster of polyominoes."""

    conditions: ClassVar[ModelConditions] = (
        unused("product.solution", when=always, because="a packing has no route to draw"),
        unused("product.repeat", when=always, because="a packing does not wrap"),
        unused("product.pictures", when=always, because="a packing has no ends"),
    )
