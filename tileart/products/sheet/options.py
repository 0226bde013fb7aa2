"""The settings of `kind: sheet`."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tileart.errors import ConfigError
from tileart.options import ColourValue, Length, Options, Share, Size, as_list, pick, shown_as, switch
from tileart.products.base import Paper, ProductOptions
from tileart.products.parts import Copies, Spares, SparesValue
from tileart.units import POINT

ProcessName = Literal["home", "shop", "laser", "ceramic", "print3d"]
CERAMIC_PARTS = ("template", "stencil", "stamp")


class Pen(Options):
    bare_word = True
    colour: ColourValue | None = Field(None, description="The colour that your machine knows this operation by.")
    width: Size = Field(round(0.1 * POINT, 4), description="The width of the line. The default is 0.1 pt.")


class Pens(Options):
    cut: Pen = Field(default_factory=Pen, description="Red by default.")
    score: Pen = Field(default_factory=Pen, description="Blue by default.")
    engrave: Pen = Field(default_factory=Pen, description="Black by default. It is a fill, so it has no width.")


def _percent(value: object) -> object:
    """Potters speak of shrinkage in per cent, and no clay shrinks by more than its whole size."""
    text = str(value).strip().replace(",", ".")
    return f"{text}%" if re.fullmatch(r"\d+(\.\d+)?", text) and float(text) > 1 else value


def _ceramic_parts(value: object) -> tuple[str, ...]:
    names = as_list(value)
    if not isinstance(names, list | tuple) or not names:
        raise ConfigError("no part is named", f"List some of: {', '.join(CERAMIC_PARTS)}.")
    return tuple(dict.fromkeys(pick(str(name).removesuffix("s"), CERAMIC_PARTS, "part") for name in names))


def _spot_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9 _-]{0,30}", name):
        raise ConfigError(
            f"'{name}' cannot name a spot colour", "Use up to 31 plain letters, digits, spaces or dashes."
        )
    return name


class SheetOptions(ProductOptions):
    process: ProcessName = Field("home", description="How the tiles will be made.")
    tile_size: Size | None = Field(
        None,
        description="The finished side of a tile (default: 40 mm, or 100 for ceramic), or of a polyomino's cell (20).",
    )
    copies: Copies = Field(
        1,
        description="A number of sets; `{id: number}` for some tiles; or `layout` for what the generated layout needs.",
    )
    spares: SparesValue = Field(
        default_factory=Spares, description="Extra tiles of each kind: a number, or a share such as `10%`."
    )
    gap: Length | None = Field(None, description="The space between tiles on the sheet. With 0 they share cut lines.")
    labels: Annotated[
        str,
        AfterValidator(lambda word: pick(word, ("beside", "face", "none"), "place for labels")),
        switch("beside", "none"),
        shown_as("string", "boolean", examples=["beside", "face", "none"]),
    ] = Field("beside", description="Each tile's id: `beside` it on the waste, on its `face`, or `none`.")
    backs: bool = Field(False, description="Follow each page with the tiles' backs, for two-sided printing.")
    duplex: Literal["long-edge", "short-edge"] = Field("long-edge", description="The edge on which the printer flips.")
    bleed: Length = Field(3.0, description="How far each tile's artwork runs on past its edge.")
    cmyk: bool = Field(False, description="Write the PDF's colours as CMYK.")
    die_line: Annotated[
        str, AfterValidator(_spot_name), switch("CutContour", "none"), shown_as("string", "boolean")
    ] = Field("CutContour", description="The spot colour's name for the die lines, or `none`.")
    corner_radius: Length = Field(0.0, description="Rounds the tiles' corners.")
    kerf: Annotated[Length, Field(le=5)] = Field(0.15, description="The width that the beam burns away.")
    kerf_test: bool = Field(False, description="Also write a piece with which to measure the kerf.")
    pattern: Literal["engrave", "score"] = Field("engrave", description="Fill the pattern, or only draw round it.")
    layers: Pens = Field(default_factory=Pens, description="The colour and width for each operation.")
    shrinkage: Annotated[Share, Field(le=0.5), BeforeValidator(_percent)] = Field(
        0.0, description="How much the clay shrinks from wet to fired, such as `12%`."
    )
    grout: Length = Field(0.0, description="The joint between laid tiles. The pattern is drawn to run on across it.")
    parts: Annotated[tuple[str, ...], BeforeValidator(_ceramic_parts), shown_as("array", "string")] = Field(
        CERAMIC_PARTS, description="Any of template, stencil and stamp."
    )
    ties: Length = Field(0.0, description="The width of ties that hold a stencil's islands in place.")
    thickness: Size = Field(4.0, description="The solid's height, without a raised pattern.")
    relief: Literal["raised", "sunk"] = Field("raised", description="Whether the pattern stands up or is cut in.")
    depth: Size = Field(1.0, description="How far the pattern is raised or sunk.")
    clearance: Length = Field(
        0.0,
        description="The play between neighbours. Each tile is this much under `tile_size`. "
        "Polyominoes have 0.3 mm by default, also between them and their tray.",
    )

    @property
    def size(self) -> float:
        return self.tile_size or (100.0 if self.process == "ceramic" else 40.0)

    def gap_or(self, default: float) -> float:
        return default if self.gap is None else self.gap


def require_effect(options: SheetOptions, settings: Mapping[ProcessName, set[str]]) -> None:
    """`settings` holds those that only some processes use."""
    for key in sorted(options.model_fields_set - settings[options.process]):
        if users := [name for name, keys in settings.items() if key in keys]:
            cause = f"'{key}' has no effect with process: {options.process}"
            raise ConfigError(cause, f"Remove it, or use process: {' or '.join(users)}.", setting=("product", key))


def require_no_page_bleed(paper: Paper) -> None:
    if paper.bleed:
        cause = "a sheet's tiles bleed one by one, not as a page"
        raise ConfigError(cause, "Use `process: shop` with its own `bleed`.", setting=("page", "bleed"))
