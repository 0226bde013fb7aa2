"""The sections of a config that belong to no one generator, style or product."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tileart.errors import ConfigError, about
from tileart.formats import FORMATS
from tileart.formats.base import Plotter
from tileart.generators import GENERATORS
from tileart.grid import MAX_SIDE, Border
from tileart.masks import MaskValue
from tileart.options import (
    CellValue,
    Folder,
    Length,
    Name,
    Options,
    PageSize,
    Size,
    as_list,
    pick,
    shown_as,
    squash,
    switch,
    validate,
)
from tileart.products import PRODUCTS
from tileart.styles import STYLES
from tileart.tilesets.options import TilesetOptions
from tileart.units import plain_number

VERSION = 1
MAX_SEED = 2**63 - 1


def _known_version(version: int) -> int:
    if version > VERSION:
        raise ConfigError(
            f"this is a version {version} file, and this tileart reads version {VERSION}", "Upgrade tileart."
        )
    return version


Version = Annotated[int, Field(ge=1), AfterValidator(_known_version)]


def require_known_version(data: object) -> None:
    """Comes before all else, since a newer file's new keys are not the fault to name."""
    for key, version in data.items() if isinstance(data, Mapping) else ():
        if squash(key) == "version" and (number := re.match(r"\d{1,9}", str(version))):
            with about(key):
                _known_version(int(number[0]))


class Outline(Options):
    """The top level of a config."""

    version: Version = Field(VERSION, description="The version of the config format.")
    seed: int | None = Field(
        None, ge=0, le=MAX_SEED, description="The same seed gives the same layout. If left out, each run picks one."
    )
    tileset: Any = Field(None, description="Which tiles to use.")
    grid: Any = Field(None, description="The cells to fill.")
    generator: Any = Field(None, description="How to fill them.")
    style: Any = Field(None, description="How each tile is drawn.")
    product: Any = Field(None, description="What goes on the pages.")
    page: Any = Field(None, description="The paper, or the stock.")
    output: Any = Field(None, description="The files to write.")


class PinOptions(Options):
    cell: CellValue | None = Field(None, description="[row, column], counting from 0 at the top left.")
    tile: Name | None = Field(None, description="The tile to put there.")
    piece: Name | None = Field(None, description="Or the polyomino that must cover it.")
    cells: tuple[CellValue, ...] = Field((), description="Some or all of the cells that it must cover.")
    turns: int | None = Field(None, ge=0, le=3, description="Clockwise quarter turns. If left out, any that fit.")


class GridOptions(Options):
    bare_word = True
    columns: int | None = Field(None, ge=1, le=MAX_SIDE, description="Cells across. If left out, what suits the page.")
    rows: int | None = Field(None, ge=1, le=MAX_SIDE, description="Cells down. If left out, what suits the page.")
    border: Border | None = Field(
        None, description="`open`: any outer edge. `closed`: every outer edge is label 0. `wrap`: opposite sides match."
    )
    mask: MaskValue | None = Field(None, description="A shape: an image file, `{text: …}`, or lines of `#` and `.`.")
    pins: tuple[PinOptions, ...] = Field((), description="Tiles that you place yourself.")


class PageOptions(Options):
    bare_word = True
    size: PageSize | None = Field(None, description="A0 to A6, letter, legal, tabloid, or [width, height].")
    orientation: Literal["portrait", "landscape"] | None = Field(None, description="If left out, what suits the grid.")
    margin: Length | None = Field(None, description="The clear space at each edge.")
    bleed: Length = Field(0.0, description="How far the background runs on past the edges, to be trimmed off.")


def _formats(value: object) -> object:
    names = as_list(value)
    if not isinstance(names, list | tuple) or not names:
        raise ConfigError("no format is named", f"List some of: {', '.join(FORMATS)}.")
    return tuple(dict.fromkeys(pick(str(name).lstrip("."), FORMATS, "format") for name in names))


def _dpi(value: object) -> object:
    """Nobody means 1.2 by 1.200 dpi."""
    return plain_number(re.sub(r"(?i)[dp]pi$", "", value), whole=True) if isinstance(value, str) else value


class PlotterOptions(Options):
    bare_word = True
    pen: Size = Field(0.35, description="The width of the pen's line.")
    hatch: Annotated[Length | None, switch(None, 0)] = Field(
        None, description="The spacing of the lines that fill areas, or 0 for none. If left out, three pen widths."
    )
    pens: int = Field(8, ge=1, le=100, description="The most pens to use. Beyond that, similar colours share one.")

    @model_validator(mode="after")
    def _drawable(self) -> Self:
        if self.hatch and self.hatch < self.pen / 2:
            remedy = "Use at least half the pen's width, or 0 for no hatching."
            raise ConfigError("hatching this close would draw over itself", remedy, setting=("hatch",))
        return self

    @property
    def settled(self) -> Plotter:
        return Plotter(self.pen, 3 * self.pen if self.hatch is None else self.hatch, self.pens)


class OutputOptions(Options):
    bare_word = True
    formats: (
        Annotated[tuple[str, ...], BeforeValidator(_formats), shown_as("array", "string", items={"enum": [*FORMATS]})]
        | None
    ) = Field(None, description=f"Any of {', '.join(FORMATS)}. If left out, what suits the product.")
    dpi: Annotated[float, Field(ge=1, le=10_000), BeforeValidator(_dpi)] = Field(
        300.0, description="Pixels to the inch, for PNG."
    )
    transparent: bool = Field(False, description="Leave out the page's background colour.")
    plotter: Annotated[PlotterOptions | None, switch({}, None)] = Field(
        None, description="Write the SVG as strokes for a pen plotter: `true`, the pen's width, or options."
    )

    @model_validator(mode="after")
    def _plots_svg(self) -> Self:
        if self.plotter and not self.formats:
            return self.model_copy(update={"formats": ("svg",)})
        if self.plotter and "svg" not in (self.formats or ()):
            raise ConfigError("plotter changes only the SVG", "Add svg to the formats.", setting=("plotter",))
        return self


@dataclass(frozen=True)
class Menu:
    """A section whose first key picks an entry of a registry, and whose other keys are that entry's options."""

    section: str
    key: str
    entries: Mapping[str, Any]

    def split(self, given: object) -> tuple[str | None, dict[str, object]]:
        """The entry that the section names, if it names one, and its other keys."""
        rest = dict(given) if isinstance(given, Mapping) else {self.key: given}
        named = [rest.pop(key) for key in list(rest) if squash(key) == self.key]
        with about(self.section, self.key):
            if len(named) > 1:
                raise ConfigError(f"'{self.key}' is given twice", "Remove one of them.")
            what = "style" if self.key == "name" else self.key
            return None if named in ([], [None]) else pick(named[0], self.entries, what), rest

    def owners(self, *keys: object) -> list[str]:
        """The entries that have all of these options."""
        return [name for name in self.entries if self._has(name, *keys)]

    def _has(self, name: str, *keys: object) -> bool:
        return not keys or set(map(squash, keys)) <= set(map(squash, self.entries[name].options.model_fields))

    def implied(self, rest: Mapping[str, object], default: str) -> str:
        """The default entry, unless the options that are given belong to another."""
        return default if self._has(default, *rest) else next(iter(self.owners(*rest)), default)

    def options(self, name: str, rest: Mapping[str, object], folder: Folder) -> Any:
        with about(self.section):
            for key in (key for key in rest if not self._has(name, key)):
                if owners := self.owners(key):
                    cause = f"'{key}' has no effect with {self.key}: {name}"
                    raise ConfigError(cause, f"Remove it, or use {' or '.join(owners)}.", setting=(key,))
                with about(key):
                    pick(key, (self.key, *self.entries[name].options.model_fields), "key")
            return validate(self.entries[name].options, rest, folder)


GENERATOR = Menu("generator", "method", GENERATORS)
STYLE = Menu("style", "name", STYLES)
PRODUCT = Menu("product", "kind", PRODUCTS)
FIRST_KEYS = {"tileset": "name", "grid": "columns", "page": "size", "output": "formats"} | {
    menu.section: menu.key for menu in (GENERATOR, STYLE, PRODUCT)
}
"""What a bare word stands for in each section."""


def refuse_strays(data: Mapping[str, object]) -> None:
    """A key at the top level that belongs to a section has most often lost its indentation."""
    plain: dict[str, type[Options]] = {
        "tileset": TilesetOptions,
        "grid": GridOptions,
        "page": PageOptions,
        "output": OutputOptions,
    }
    for key in (key for key in data if squash(key) not in Outline.model_fields):
        if squash(key) == "tiles":
            remedy = "Name it in a config, as `tileset: FILE`, or indent `tiles` under `tileset:`."
            raise ConfigError("this is a tileset, not a config", remedy, setting=(key,))
        homes = [name for name, model in plain.items() if squash(key) in map(squash, model.model_fields)]
        homes += [menu.section for menu in (GENERATOR, STYLE, PRODUCT) if squash(key) == menu.key or menu.owners(key)]
        if homes:
            remedy = f"Indent it under {' or '.join(f'`{home}:`' for home in homes)}."
            raise ConfigError(f"'{key}' is not a top-level key", remedy, setting=(key,))
