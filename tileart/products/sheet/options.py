"""The settings of `kind: sheet`."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationInfo, model_validator

from tileart.artwork import read_art
from tileart.drawing.colours import ColourValue
from tileart.geometry.arrays import Bools
from tileart.geometry.units import POINT, Length, Size, parse_length
from tileart.model.tiles import Art
from tileart.parts.counts import Copies, Spares, SparesValue
from tileart.parts.walls import WALL, WALL_TILE, TwoSizes, Wall, with_found_size
from tileart.products.base import ProductOptions
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn
from tileart.runtime.options import Folder, Options, Share, as_list, describe, pick, shown_as, squash, switch
from tileart.typeset.tasks import TASKS, Tasks

ProcessName = Literal["home", "shop", "laser", "ceramic", "print3d"]
CERAMIC_PARTS = ("template", "stencil", "stamp")
_TIES = 1.5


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
    if name.lower() == "all":
        warn("product.die_line: 'All' would mark every plate, so CutContour is used. Choose another name.")
        return "CutContour"
    return name


class CommonOptions(ProductOptions):
    """What every process reads."""

    process: ProcessName = Field("home", description="How the tiles will be made.")
    tile_size: Size | None = Field(
        None,
        description="A tile's finished side, or a hexagon's width across the flats (default: 40 mm, or 100 for "
        "ceramic or a `wall`). For a puzzle's pieces, that of one cell (20).",
    )
    copies: Copies = Field(
        1,
        description="A number of sets; `{id: number}` for some tiles; or `layout` for what the generated layout needs.",
    )
    spares: SparesValue = Field(
        default_factory=Spares, description="Extra tiles of each kind: a number, or a share such as `10%`."
    )
    wall: Wall | None = Field(None, description=f"{WALL} The sheet then has what its plan needs.")
    grout: Length = Field(
        0.0, description="The joint between laid tiles. For clay, the pattern is drawn to run on across it."
    )

    _finds_size = model_validator(mode="before")(with_found_size)


def _tray(value: object) -> object:
    found = re.fullmatch(r"(\d{1,4})\s*[x×]\s*(\d{1,4})", str(value).strip())
    return (found[1], found[2]) if found else value


_Count = Annotated[int, Field(ge=1, le=200)]
_Thickness = Annotated[
    Size,
    Field(description="A solid's height without its pattern; for a box, that of the stock (3 mm, or 0.35 for card)."),
]


class _WithTray(CommonOptions):
    tray: Annotated[tuple[_Count, _Count] | bool, BeforeValidator(_tray), shown_as("boolean", "array", "string")] = (
        Field(
            False, description="Add a tray for the tiles: `true`, or its [columns, rows]. Polyominoes always have one."
        )
    )


class _Boxed(_WithTray):
    box: bool = Field(False, description="Add a box: finger-jointed with a lid on a laser, and a tuck box on paper.")
    thickness: _Thickness = 4.0

    def stock_or(self, usual: float) -> float:
        return self.thickness if "thickness" in self.model_fields_set else usual


def _backs(value: object, info: ValidationInfo) -> Art | str | bool:
    words: dict[str, str | bool] = (
        {"pattern": "pattern"}
        | dict.fromkeys(("true", "yes", "on"), True)
        | dict.fromkeys(("false", "no", "off", "none"), False)
    )
    if squash(value) in words:
        return words[squash(value)]
    if not isinstance(value, str | Path) or "." not in str(value):
        raise ConfigError(f"found {describe(value)}", "Write true, pattern, or the name of an artwork file.")
    return read_art((info.context or Folder()).find(value), "back", must_be_square=False)


class _Backed(_Boxed):
    backs: Annotated[
        Any, PlainValidator(_backs), shown_as("boolean", "string", examples=["true", "pattern"], files="picture")
    ] = Field(
        False,
        description="The tiles' backs: an artwork file, or a generated `pattern`. At home, `true` prints their ids.",
    )
    duplex: Literal["long-edge", "short-edge"] = Field("long-edge", description="The edge on which the printer flips.")


class _Spaced(CommonOptions):
    gap: Length | None = Field(None, description="The space between tiles on the sheet. With 0 they share cut lines.")

    def gap_or(self, default: float) -> float:
        return default if self.gap is None else self.gap


class _Labelled(_Spaced):
    labels: Annotated[
        str,
        AfterValidator(lambda word: pick(word, ("beside", "face", "none"), "place for labels")),
        switch("beside", "none"),
        shown_as("string", "boolean", examples=["beside", "face", "none"]),
    ] = Field("beside", description="Each tile's id: `beside` it on the waste, on its `face`, or `none`.")


class _Rounded(CommonOptions):
    corner_radius: Length = Field(0.0, description="Rounds the tiles' corners.")


class _Fitted(_Rounded):
    clearance: Length = Field(
        0.0,
        description="The play between neighbours. Each tile is this much under `tile_size`. "
        "Polyominoes have 0.3 mm by default, also between them and their tray.",
    )


class ReliefOptions(CommonOptions):
    thickness: _Thickness = 4.0
    relief: Literal["raised", "sunk"] = Field("raised", description="Whether the pattern stands up or is cut in.")
    depth: Size = Field(1.0, description="How far the pattern is raised or sunk.")


_Shift = Annotated[
    float, BeforeValidator(parse_length), Field(ge=-20, le=20), shown_as("number", "string", format="length")
]


class HomeOptions(_Backed, _Labelled, _Rounded):
    tasks: Tasks = Field((), description=TASKS)
    duplex_offset: tuple[_Shift, _Shift] = Field(
        (0, 0), description="Moves the backs [right, down], to suit your printer."
    )


class ShopOptions(_Backed, _Labelled, _Rounded):
    marks: bool = Field(
        True,
        description="With `false`, each tile is one image of just its trim and bleed, named by its id. "
        "Any die lines go in a PDF of their own.",
    )
    bleed: Length = Field(3.0, description="How far each tile's artwork runs on past its edge.")
    cmyk: bool = Field(False, description="Write the PDF's colours as CMYK.")
    die_line: Annotated[
        str, AfterValidator(_spot_name), switch("CutContour", "none"), shown_as("string", "boolean")
    ] = Field("CutContour", description="The spot colour's name for the die lines, or `none`.")


class LaserOptions(_Boxed, _Labelled, _Fitted):
    kerf: Annotated[
        tuple[Annotated[Length, Field(le=5)], Annotated[Length, Field(le=5)]],
        BeforeValidator(lambda value: value if isinstance(value, list | tuple) else (value, value)),
        shown_as("number", "string", "array", format="length", default=0.15),
    ] = Field((0.15, 0.15), description="The width that the beam burns away, or [across, down] if those differ.")
    jigsaw: bool = Field(False, description="Shape each edge by its label, so that only matching tiles fit together.")
    kerf_test: bool = Field(False, description="Also write a piece with which to measure the kerf.")
    pattern: Literal["engrave", "score"] = Field("engrave", description="Fill the pattern, or only draw round it.")
    layers: Pens = Field(default_factory=Pens, description="The colour and width for each operation.")


class CeramicOptions(ReliefOptions, _Spaced, _Rounded):
    shrinkage: Annotated[Share, Field(le=0.5), BeforeValidator(_percent)] = Field(
        0.0, description="How much the clay shrinks from wet to fired, such as `12%`."
    )
    parts: Annotated[tuple[str, ...], BeforeValidator(_ceramic_parts), shown_as("array", "string")] = Field(
        CERAMIC_PARTS, description="Any of template, stencil and stamp."
    )
    ties: Annotated[Length, switch(_TIES, 0.0)] = Field(
        _TIES, description="The width of the ties that hold a stencil's islands in place, or 0 for none."
    )


def _connectors(value: object) -> str | None:
    word = {"true": "tabs", "yes": "tabs", "tab": "tabs", "magnet": "magnets"}.get(squash(value), value)
    return None if squash(value) in ("false", "no", "none") else pick(word, ("tabs", "magnets"), "connector")


class SolidOptions(ReliefOptions, _WithTray, _Fitted):
    connectors: Annotated[
        Literal["tabs", "magnets"] | None,
        BeforeValidator(_connectors),
        shown_as("string", "boolean", examples=["tabs", "magnets"]),
    ] = Field(
        None,
        description="Hold tiles together in any turn, by `tabs` or by pockets for `magnets`. It adds a test piece.",
    )
    magnet: TwoSizes = Field((5.0, 2.0), description="A disc magnet's [diameter, thickness].")
    marble: Annotated[Size | None, switch(16.0, None)] = Field(
        None, description="Cut the paths as round grooves for a marble of this diameter."
    )


class SheetOptions(SolidOptions, CeramicOptions, LaserOptions, ShopOptions, HomeOptions):
    """All that a config may say, since one often serves several processes."""

    def cells_on(self, lattice: str) -> Bools | None:
        return self.wall.set_out(lattice, self.size, self.grout).inside if self.wall else None

    def size_on(self, lattice: str) -> float:
        """That of a tile, which a wall may find for itself."""
        return self.wall.set_out(lattice, self.size, self.grout).size if self.wall else self.size

    @property
    def size(self) -> float:
        """That of a tile, unless a wall finds its own."""
        return self.tile_size or (WALL_TILE if self.process == "ceramic" or self.wall else 40.0)
