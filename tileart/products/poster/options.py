"""A poster's settings."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from tileart.errors import ConfigError
from tileart.options import Length, Line, Options, PageSize, Size, pick, shown_as, switch
from tileart.products.base import ProductOptions


class SplitOptions(Options):
    bare_word = True
    size: PageSize = Field("A4", description="The printer's paper.")
    overlap: Length = Field(10.0, description="How much of the picture neighbouring pages share.")
    margin: Length = Field(6.0, description="The space at each edge of the paper that gets no ink.")


class RepeatOptions(Options):
    bare_word = True
    width: Size | None = Field(None, description="The width of the whole repeat.")
    height: Size | None = Field(None, description="Or its height.")
    tile_size: Size | None = Field(None, description="Or the side of one tile.")

    @model_validator(mode="after")
    def _one_size(self) -> Self:
        if len(self.model_fields_set) > 1:
            raise ConfigError("each of width, height and tile_size sets the other two", "Give only one of them.")
        return self


class PosterOptions(ProductOptions):
    subtitle: Line | None = Field(None, description="A smaller line under the title.")
    solution: Annotated[
        Literal["true", "false", "page"] | bool,
        BeforeValidator(lambda word: pick(word, ("true", "false", "page"), "solution")),
        switch("true", "false"),
        shown_as("boolean", "string"),
    ] = Field(False, description="`true` draws the route on the poster, and `page` on a second page.")
    full_bleed: bool = Field(False, description="Run the tiles off all four edges, with the title on a panel.")
    split: Annotated[SplitOptions | None, switch({}, None)] = Field(
        None, description="Spread the poster over smaller pages: `true`, a paper size, or options."
    )
    repeat: Annotated[RepeatOptions | None, switch({}, None)] = Field(
        None, description="Make the page one seamless repeat of a wrapped grid: `true`, a width, or options."
    )

    @property
    def solved(self) -> bool:
        return self.solution in ("true", "page")

    @model_validator(mode="after")
    def _agree(self) -> Self:
        given = {"title": self.title, "subtitle": self.subtitle, "solution": self.solved, "full_bleed": self.full_bleed}
        for key, value in given.items():
            if self.repeat and value:
                raise ConfigError(f"a repeat is tiles alone, so {key} has no place", "Remove it.", setting=(key,))
        if self.full_bleed and self.solved:
            raise ConfigError("full_bleed would cut off the route", "Remove one of the two.", setting=("solution",))
        return self
