"""A poster's settings."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from tileart.artwork.end_pictures import PICTURES, Pair, PairsValue
from tileart.geometry.units import Length, PageSize, Size
from tileart.model.arrangements import Drop
from tileart.products.base import ProductOptions
from tileart.products.poster.placing import ExtentValue, PlaceValue
from tileart.runtime.conditions import ModelConditions, always, refused, unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Lines, Options, describe, pick, shown_as, squash, switch


class SplitOptions(Options):
    bare_word = True
    size: PageSize = Field("A4", description="The printer's paper.")
    overlap: Length = Field(10.0, description="How much of the picture neighbouring pages share.")
    margin: Length = Field(6.0, description="The space at each edge of the paper that gets no ink.")


def _drop(value: object) -> object:
    return {"halfdrop": "half", "halfbrick": "brick"}.get(squash(value), value)


def _repeat(value: object) -> object:
    """`repeat: half-drop` names no size."""
    if isinstance(value, Mapping):
        return {key: _drop(entry) if squash(key) == "drop" else entry for key, entry in value.items()}
    return {"drop": _drop(value)} if squash(_drop(value)) in get_args(Drop) else value


def _edition(value: object) -> range | bool:
    if squash(value) in ("true", "yes", "on", "false", "no", "off"):
        return squash(value) in ("true", "yes", "on")
    if not (found := re.fullmatch(r"(?:(\d{1,18})\s*(?:\.\.|-|–)\s*)?(\d{1,18})", str(value).strip())) or int(
        found[1] or 1
    ) > int(found[2]):
        raise ConfigError(
            f"found {describe(value)}", "Write true, the number of prints, or their seeds, such as 101..125."
        )
    return range(int(found[1] or 1), int(found[2]) + 1)


class RepeatOptions(Options):
    bare_word = True
    width: Size | None = Field(None, description="The width of the whole repeat.")
    height: Size | None = Field(None, description="Or its height.")
    tile_size: Size | None = Field(None, description="Or the side of one tile.")
    drop: Drop | None = Field(None, description="Shift each column of copies by `half`, or each row as in `brick`work.")

    @model_validator(mode="after")
    def _one_size(self) -> Self:
        if len(self.model_fields_set - {"drop"}) > 1:
            raise ConfigError("each of width, height and tile_size sets the other two", "Give only one of them.")
        return self


_NOT_ON_A_REPEAT = tuple(
    f"product.{key}"
    for key in (
        *("title", "subtitle", "font", "title_size", "title_at", "align", "edition"),
        *("at", "size", "full_bleed", "solution", "arrows", "pictures"),
    )
)


class PosterOptions(ProductOptions):
    subtitle: Lines | None = Field(None, description="Smaller text under the title.")
    title_size: Size | None = Field(None, description="The size of the title's type. Default: what suits the page.")
    title_at: PlaceValue | None = Field(None, description="`top`, `bottom`, a corner such as `bottom-left`, or [x, y].")
    align: Literal["left", "centre", "right"] | None = Field(None, description="How the title's lines are aligned.")
    at: PlaceValue | None = Field(
        None, description="The art's top left corner as [x, y], or a place such as `top-right`."
    )
    size: ExtentValue | None = Field(None, description="The art's [width, height], as lengths or shares of the page.")
    edition: Annotated[Any, PlainValidator(_edition), shown_as("boolean", "integer", "string")] = Field(
        False,
        description="Number each print, as 3/25: `true` for the `--seed` range, 25 for seeds 1 to 25, or a range.",
    )
    solution: Annotated[
        Literal["true", "false", "page"] | bool,
        BeforeValidator(lambda word: pick(word, ("true", "false", "page"), "solution")),
        switch("true", "false"),
        shown_as("boolean", "string"),
    ] = Field(False, description="`true` draws the route on the poster, and `page` on a second page.")
    arrows: bool = Field(True, description="Mark a maze's start and finish.")
    pictures: PairsValue = Field((), description=PICTURES)
    full_bleed: bool = Field(False, description="Run the tiles off all four edges, with the title on a panel.")
    split: Annotated[SplitOptions | None, switch({}, None)] = Field(
        None, description="Spread the poster over smaller pages: `true`, a paper size, or options."
    )
    repeat: Annotated[RepeatOptions | None, switch({}, None), BeforeValidator(_repeat)] = Field(
        None, description="Make the page one seamless repeat of a wrapped grid: `true`, a width, or options."
    )

    conditions: ClassVar[ModelConditions] = (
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
    def is_titled_above(self) -> bool:
        return bool(self.title_at and self.title_at.is_named and not self.title_at.y.share)

    @property
    def solved(self) -> bool:
        return self.solution in ("true", "page")


class PackingPosterOptions(PosterOptions):
    conditions: ClassVar[ModelConditions] = (
        unused("product.solution", when=always, because="a packing has no route to draw"),
        unused("product.repeat", when=always, because="a packing does not wrap"),
        unused("product.pictures", when=always, because="a packing has no ends"),
    )
