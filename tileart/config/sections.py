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
from tileart.drawing.plotter import MAX_PENS, USUAL_HATCH, Plotter
from tileart.formats import FORMATS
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


def _check_version(version: int) -> int:
    if version > VERSION:
        raise ConfigError(
            f"this is a version {version} file, and this tileart reads version {VERSION}", "Upgrade tileart."
        )
    return version


Version = Annotated[int, Field(ge=1), AfterValidator(_check_version)]


def require_known_version(data: object) -> None:
    """Refuse a file of a later version. This comes first, since such a file's new keys are not the fault to name."""
    if not isinstance(data, Mapping):
        return
    for key, version in data.items():
        if normalise_name(key) == "version" and (number := re.match(r"\d{1,9}", str(version))):
            with about(key):
                _check_version(int(number[0]))


class TopLevel(Options):
    """The top level of a config, whose sections are still unread."""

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
    """A tile or a polyomino that the user places."""

    cell: CellValue | None = Field(None, description="[row, column], counting from 0 at the top left.")
    tile: Name | None = Field(None, description="The tile to put there.")
    piece: Name | None = Field(None, description="Or the polyomino that must cover it.")
    cells: tuple[CellValue, ...] = Field((), description="Some or all of the cells that it must cover.")
    turns: int | None = Field(
        None, ge=0, le=5, description="Clockwise turns, each by one side. If left out, any that fit."
    )


class ScalesOptions(Options):
    """Truchet tiles of several sizes."""

    bare_word = True

    levels: int = Field(4, ge=1, le=8, description="How many sizes there are. `columns` counts the largest.")
    by: FieldValue | None = Field(None, description="A field: tiles divide where it is dark. Default: at random.")


class GridOptions(Options):
    """The `grid` section: the cells to fill."""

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
    """The `page` section: the paper, or the stock."""

    bare_word = True
    size: PageSize | None = Field(None, description="A0 to A6, letter, legal, tabloid, or [width, height].")
    orientation: Literal["portrait", "landscape"] | None = Field(None, description="If left out, what suits the grid.")
    margin: Length | None = Field(None, description="The clear space at each edge.")
    bleed: Length = Field(0.0, description="How far the background runs on past the edges, to be trimmed off.")


def _parse_formats(value: object) -> object:
    """Read a list of formats, which may be written as files' endings. Each counts once."""
    names = as_list(value)
    if not isinstance(names, list | tuple) or not names:
        raise ConfigError("no format is named", f"List some of: {', '.join(FORMATS)}.")
    formats = []
    for name in names:
        ending = str(name).lstrip(".")
        formats.append(pick("tiff" if ending.lower() == "tif" else ending, FORMATS, "format"))
    return tuple(dict.fromkeys(formats))


def _parse_dpi(value: object) -> object:
    """Read `300` or `300 dpi`. It is taken as a whole number, since nobody means 1.2 by 1.200 dpi."""
    if not isinstance(value, str):
        return value
    return plain_number(re.sub(r"(?i)[dp]pi$", "", value), whole=True)


class PlotterOptions(Options):
    """How a pen plotter is to draw the pages."""

    bare_word = True
    pen: Size = Field(0.35, description="The width of the pen's line.")
    hatch: Annotated[Length | None, switch(None, 0)] = Field(
        None, description="The spacing of the lines that fill areas, or 0 for none. If left out, three pen widths."
    )
    pens: int = Field(8, ge=1, le=MAX_PENS, description="The most pens to use. Beyond that, similar colours share one.")
    speed: float = Field(
        25, gt=0, le=2000, description="Millimetres a second with the pen down, for the estimate of time."
    )
    preview: bool = Field(False, description="Let the PNG show the pen's strokes.")

    @model_validator(mode="after")
    def _hatch_lines_stay_apart(self) -> Self:
        if self.hatch and self.hatch < self.pen / 2:
            remedy = "Use at least half the pen's width, or 0 for no hatching."
            raise ConfigError("hatching this close would draw over itself", remedy, setting=("hatch",))
        return self

    def for_looks(self, looks: Sequence[Look]) -> Plotter:
        """The plotter for pages that are drawn with these looks."""
        hatch = USUAL_HATCH * self.pen if self.hatch is None else self.hatch
        painted = [look for look in looks if look.keeps_to_its_palette]
        inks = (ink for look in painted for ink in look.palette.colours[1:])
        blends = (blend for look in painted for blend in ramp(look.palette, _BLENDS))
        return Plotter(self.pen, hatch, self.pens, self.speed, self.preview, tuple(inks), tuple(blends))


class OutputOptions(Options):
    """The `output` section: the files to write."""

    bare_word = True
    formats: (
        Annotated[
            tuple[str, ...], BeforeValidator(_parse_formats), shown_as("array", "string", items={"enum": [*FORMATS]})
        ]
        | None
    ) = Field(None, description=f"Any of {', '.join(FORMATS)}. If left out, what suits the product.")
    dpi: Annotated[float, Field(ge=1, le=10_000), BeforeValidator(_parse_dpi)] = Field(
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
        None, description="Write SVG and DXF as strokes for a pen plotter: `true`, the pen's width, or options."
    )

    conditions = (
        unused(
            "output.plotter",
            when=lambda output: output.formats and not {*output.formats} & {"dxf", *output.plotted_formats},
            because="it changes only SVG and DXF",
            remedy="Add svg or dxf to the formats.",
            only=bool,
        ),
    )

    @property
    def plotted_formats(self) -> tuple[str, ...]:
        """The formats that a plot gets if the config names none."""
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
"""These three sections each name an entry of a registry, which brings its own options."""
PLAIN_SECTIONS: dict[str, type[Options]] = {
    "tileset": TilesetOptions,
    "grid": GridOptions,
    "page": PageOptions,
    "output": OutputOptions,
}
"""The sections that have one model each."""
FIRST_KEYS = {
    "tileset": "name",
    "grid": "columns",
    "page": "size",
    "output": "formats",
    **{menu.section: menu.key for menu in (GENERATOR, STYLE, PRODUCT)},
}
"""What a bare word stands for in each section."""


@dataclass(frozen=True)
class Sections:
    """The config as it was written. The options of an entry that is yet to be chosen are still unread."""

    top_level: TopLevel
    folder: Folder
    tileset: TilesetOptions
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
        tileset=read("tileset"),
        grid=read("grid"),
        page=read("page"),
        output=read("output"),
        generator=GENERATOR.split(top_level.generator),
        style=STYLE.split(top_level.style),
        product=PRODUCT.split(top_level.product),
    )


def _sections_with(key: str) -> list[str]:
    """The sections that have this key."""
    name = normalise_name(key)
    plain = [section for section, model in PLAIN_SECTIONS.items() if name in map(normalise_name, model.model_fields)]
    with_menus = [menu.section for menu in (GENERATOR, STYLE, PRODUCT) if name == menu.key or menu.owners(key)]
    return plain + with_menus


def refuse_stray_keys(data: Mapping[str, object]) -> None:
    """Refuse a key at the top level that belongs to a section. Most often it has lost its indentation."""
    stray_keys = [key for key in data if normalise_name(key) not in TopLevel.model_fields]
    for key in stray_keys:
        if normalise_name(key) == "tiles":
            remedy = "Name it in a config, as `tileset: FILE`, or indent `tiles` under `tileset:`."
            raise ConfigError("this is a tileset, not a config", remedy, setting=(key,))
    for key in stray_keys:
        if sections := _sections_with(key):
            headings = " or ".join(f"`{section}:`" for section in sections)
            raise ConfigError(f"'{key}' is not a top-level key", f"Indent it under {headings}.", setting=(key,))


def refuse_lost_colons(data: Mapping[str, object], source: ConfigSource) -> None:
    """Refuse a section whose only line, such as `method maze`, lacks its colon. It would pass for a bare word."""
    for written_section, value in data.items():
        lone_line = LONE_LINE.match(value) if isinstance(value, str) else None
        if not lone_line:
            continue
        section = normalise_name(written_section)
        key = lone_line[1]
        place = source.places.get((section, normalise_name(key)))
        if place and section in _sections_with(key):
            raise ConfigError(*NO_KEY, place=place)
