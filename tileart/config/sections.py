"""The sections of a config that belong to no one generator, style or product."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from tileart.artwork.fields import FieldValue
from tileart.artwork.masks import MaskValue
from tileart.config.scanner import NO_KEY
from tileart.config.source import LONE_LINE
from tileart.formats import FORMATS
from tileart.formats.base import Plotter
from tileart.generators import GENERATORS
from tileart.geometry.arrays import MAX_SIDE
from tileart.geometry.lattices import LATTICES, pick_lattice
from tileart.geometry.units import Length, PageSize, Size
from tileart.model.grid import Border
from tileart.products import PRODUCTS
from tileart.products.base import Defaults
from tileart.products.children import MAX_SEED
from tileart.runtime.conditions import unused
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.menus import Choice, Menu, settle_section
from tileart.runtime.options import (
    CellValue,
    Folder,
    InputFile,
    Name,
    Options,
    a_file,
    as_list,
    normalise_name,
    pick,
    plain_number,
    shown_as,
    switch,
    validate,
)
from tileart.runtime.source import ConfigSource
from tileart.styles import STYLES
from tileart.styles.colouring.ramps import ramp
from tileart.styles.look import Look
from tileart.tilesets.options import TilesetOptions

VERSION = 1
_BLENDS = 64
"""Steps through a palette, enough that any colour of a colouring is near one."""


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
        if normalise_name(key) == "version" and (number := re.match(r"\d{1,9}", str(version))):
            with about(key):
                _known_version(int(number[0]))


class TopLevel(Options):
    """The top level of a config."""

    version: Version = Field(VERSION, description="The version of the config format.")
    seed: int | None = Field(
        None, ge=0, le=MAX_SEED, description="The same seed gives the same layout. If left out, each run picks one."
    )
    tileset: Any = Field(None, description="Which tiles to use.")
    grid: Any = Field(None, description="The cells to fill.")
    generator: Any = Field(None, description="How to fill them.")
    style: Any = Field(None, description="How each tile is drawn.")
    layers: Any = Field(None, description="Several tilings on one page, from the bottom up.")
    product: Any = Field(None, description="What goes on the pages.")
    page: Any = Field(None, description="The paper, or the stock.")
    output: Any = Field(None, description="The files to write.")


class PinOptions(Options):
    cell: CellValue | None = Field(None, description="[row, column], counting from 0 at the top left.")
    tile: Name | None = Field(None, description="The tile to put there.")
    piece: Name | None = Field(None, description="Or the polyomino that must cover it.")
    cells: tuple[CellValue, ...] = Field((), description="Some or all of the cells that it must cover.")
    turns: int | None = Field(
        None, ge=0, le=5, description="Clockwise turns, each by one side. If left out, any that fit."
    )


class ScalesOptions(Options):
    bare_word = True

    levels: int = Field(4, ge=1, le=8, description="How many sizes there are. `columns` counts the largest.")
    by: FieldValue | None = Field(None, description="A field: tiles divide where it is dark. Default: at random.")


class GridOptions(Options):
    bare_word = True
    columns: int | None = Field(None, ge=1, le=MAX_SIDE, description="Cells across. If left out, what suits the page.")
    rows: int | None = Field(
        None, ge=1, le=MAX_SIDE, description="Cells down, or a round grid's rings. If left out, what suits the page."
    )
    lattice: Annotated[str, PlainValidator(pick_lattice), shown_as("string", enum=[*LATTICES])] | None = Field(
        None, description="The shape of the cells. If left out, that of the tileset's tiles."
    )
    border: Border | None = Field(
        None, description="`open`: any outer edge. `closed`: every outer edge is label 0. `wrap`: opposite sides match."
    )
    mask: MaskValue | None = Field(
        None, description="A shape: a name such as `hexagon`, an image file, `{text: …}`, or lines of `#` and `.`."
    )
    scales: Annotated[ScalesOptions | None, switch({}, None)] = Field(
        None, description="Truchet tiles of several sizes."
    )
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
    return tuple(
        dict.fromkeys(pick(re.sub("(?i)^tif$", "tiff", str(name).lstrip(".")), FORMATS, "format") for name in names)
    )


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
    speed: float = Field(
        25, gt=0, le=2000, description="Millimetres a second with the pen down, for the estimate of time."
    )
    preview: bool = Field(False, description="Let the PNG show the pen's strokes.")

    @model_validator(mode="after")
    def _drawable(self) -> Self:
        if self.hatch and self.hatch < self.pen / 2:
            remedy = "Use at least half the pen's width, or 0 for no hatching."
            raise ConfigError("hatching this close would draw over itself", remedy, setting=("hatch",))
        return self

    def for_looks(self, looks: Sequence[Look]) -> Plotter:
        """The plotter for pages that are drawn with these looks."""
        hatch = 3 * self.pen if self.hatch is None else self.hatch
        painted = [look for look in looks if look.keeps_to_its_palette]
        inks = (ink for look in painted for ink in look.palette.colours[1:])
        blends = (blend for look in painted for blend in ramp(look.palette, _BLENDS))
        return Plotter(self.pen, hatch, self.pens, self.speed, self.preview, tuple(inks), tuple(blends))


class OutputOptions(Options):
    bare_word = True
    formats: (
        Annotated[tuple[str, ...], BeforeValidator(_formats), shown_as("array", "string", items={"enum": [*FORMATS]})]
        | None
    ) = Field(None, description=f"Any of {', '.join(FORMATS)}. If left out, what suits the product.")
    dpi: Annotated[float, Field(ge=1, le=10_000), BeforeValidator(_dpi)] = Field(
        300.0, description="Pixels to the inch, for PNG, TIFF and artwork that has to become pixels."
    )
    sprite_size: int | None = Field(
        None, ge=4, le=1024, description="Pixels across a tile, for `tsx` and `tmx`. Default: pixel art's own, or 128."
    )
    transparent: bool = Field(False, description="Leave out the page's background colour.")
    profile: Annotated[InputFile, a_file("profile")] | None = Field(
        None, description="The print shop's ICC file. PDF becomes PDF/X-4, and TIFF CMYK."
    )
    separations: bool = Field(
        False, description="Also write a plate for each of the palette's inks, with registration marks."
    )
    plotter: Annotated[PlotterOptions | None, switch({}, None)] = Field(
        None, description="Write the SVG as strokes for a pen plotter: `true`, the pen's width, or options."
    )

    conditions = (
        unused(
            "output.plotter",
            when=lambda output: output.formats and not {*output.formats} & {"svg", *output.plotted_formats},
            because="it changes only the SVG",
            remedy="Add svg to the formats.",
            only=bool,
        ),
    )

    @property
    def plotted_formats(self) -> tuple[str, ...]:
        """The formats that show the plotter's strokes."""
        if not self.plotter:
            return ()
        return ("svg", "png") if self.plotter.preview else ("svg",)

    def formats_for(self, defaults: Defaults) -> tuple[str, ...]:
        """The formats to write for a product that has these defaults."""
        asked = self.formats or self.plotted_formats or defaults.formats
        return tuple(dict.fromkeys((*asked, *defaults.always)))


GENERATOR = Menu("generator", "method", GENERATORS, takes_functions=True)
STYLE = Menu("style", "name", STYLES, takes_functions=True)
PRODUCT = Menu("product", "kind", PRODUCTS)
PLAIN_SECTIONS: dict[str, type[Options]] = {
    "tileset": TilesetOptions,
    "grid": GridOptions,
    "page": PageOptions,
    "output": OutputOptions,
}
FIRST_KEYS = {"tileset": "name", "grid": "columns", "page": "size", "output": "formats"} | {
    menu.section: menu.key for menu in (GENERATOR, STYLE, PRODUCT)
}
"""What a bare word stands for in each section."""


@dataclass(frozen=True)
class Sections:
    """The config as it was written. The options of an entry that is yet to be chosen are still unread."""

    top_level: TopLevel
    folder: Folder
    tiles: TilesetOptions
    grid: GridOptions
    page: PageOptions
    output: OutputOptions
    generator: Choice
    style: Choice
    product: Choice

    @property
    def seed(self) -> int:
        """The config's seed, which has been picked by now if it had none."""
        assert self.top_level.seed is not None
        return self.top_level.seed


def read_sections(top_level: TopLevel, folder: Folder) -> Sections:
    """Read the sections that have one model each, and find which entry each of the others names."""

    def read(section: str) -> Any:
        given = getattr(top_level, section)
        with about(section):
            options = validate(PLAIN_SECTIONS[section], {} if given is None else given, folder)
        return settle_section(options, section)

    return Sections(
        top_level,
        folder,
        tiles=read("tileset"),
        grid=read("grid"),
        page=read("page"),
        output=read("output"),
        generator=GENERATOR.split(top_level.generator),
        style=STYLE.split(top_level.style),
        product=PRODUCT.split(top_level.product),
    )


def _sections_with(key: str) -> list[str]:
    """The sections that have this key."""
    homes = [
        name for name, model in PLAIN_SECTIONS.items() if normalise_name(key) in map(normalise_name, model.model_fields)
    ]
    return homes + [
        menu.section for menu in (GENERATOR, STYLE, PRODUCT) if normalise_name(key) == menu.key or menu.owners(key)
    ]


def refuse_strays(data: Mapping[str, object]) -> None:
    """A key at the top level that belongs to a section has most often lost its indentation."""
    for key in (key for key in data if normalise_name(key) not in TopLevel.model_fields):
        if normalise_name(key) == "tiles":
            remedy = "Name it in a config, as `tileset: FILE`, or indent `tiles` under `tileset:`."
            raise ConfigError("this is a tileset, not a config", remedy, setting=(key,))
        if homes := _sections_with(key):
            remedy = f"Indent it under {' or '.join(f'`{home}:`' for home in homes)}."
            raise ConfigError(f"'{key}' is not a top-level key", remedy, setting=(key,))


def refuse_lost_colons(data: Mapping[str, object], source: ConfigSource) -> None:
    """A section's only line, such as `method maze`, would otherwise pass for a bare word."""
    for section, value in data.items():
        if isinstance(value, str) and (word := LONE_LINE.match(value)):
            place = source.places.get((normalise_name(section), normalise_name(word[1])))
            if place and normalise_name(section) in _sections_with(word[1]):
                raise ConfigError(*NO_KEY, place=place)
