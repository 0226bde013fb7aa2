"""What a process is: a function from the parts to make to the pages and solids that make them.

A process takes any parts. Where it treats them differently, it asks their outlines, and never what they came from.
The least of processes draws each outline on as many sheets as it takes:

    def make(options: Options, order: WorkOrder) -> list[Document]:
        pages = []
        for sheet in impose(order.parts, 2, order.paper.area, order.paper):
            lines = [Shape(cutout.outline.path(), CUT_LINE) for cutout in sheet.cutouts]
            pages.append(single_page(Template(order.paper), lines))
        return [Document(tuple(pages), order.title)]

    PROCESS = Process("Outlines to saw round", Options, make)

A process is given a tray or a box only if its options are built on `TrayOptions` or `BoxOptions`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from tileart.drawing.fonts import REGULAR, Font
from tileart.drawing.pages import Document
from tileart.geometry.units import show_mm
from tileart.model.situation import Situation
from tileart.model.tiling import Tiling
from tileart.parts.outlines import Mould, Outline, RecessedPlate, RegularPolygon
from tileart.parts.part import Part
from tileart.runtime.conditions import Condition, clash
from tileart.runtime.options import Options
from tileart.styles.palettes import Palette
from tileart.typeset.paper import Paper
from tileart.typeset.scale import TypeScale


@dataclass(frozen=True, kw_only=True)
class WorkOrder:
    """All that a process is asked to make."""

    title: str
    set_name: str
    """What the parts are a set of, such as `wang16` or `Polyominoes`."""
    parts: tuple[Part, ...]
    paper: Paper
    """The pages, or a machine's sheets of material."""
    scale: TypeScale
    palette: Palette
    tray: Part | None = None
    """A tray for tiles. One for a puzzle's pieces is among the parts, since it nests as they do."""
    has_blank_border: bool = False
    """Whether the tray is for a layout whose outer edges are all blank."""
    box: tuple[Part, ...] = ()
    play: float = 0
    """The clearance that the parts need, where the config gives none."""
    grout: float = 0
    """The joint between the parts once they are laid."""
    layouts: tuple[Tiling, ...] = ()
    """The layouts that the parts were counted from, if they are not whole sets."""

    @property
    def font(self) -> Font:
        """The font for labels."""
        return REGULAR.as_fallback_for(self.scale.font)

    @property
    def outline(self) -> Outline:
        """The first part's outline, whose lattice and size stand for them all."""
        return self.parts[0].outline

    @property
    def narrowest(self) -> Outline:
        """The outline that has the least room for a rounded corner or a clearance."""
        return min((part.outline for part in self.parts), key=lambda outline: outline.cell_width)

    @property
    def is_of_moulds(self) -> bool:
        """Whether its parts are the tiles of a lattice that is made from polygons."""
        return all(isinstance(part.outline, Mould) for part in self.parts)

    def only(self, *parts: Part) -> "WorkOrder":
        """The order for just these parts, such as its tray."""
        return replace(self, parts=parts, tray=None, box=())


@dataclass(frozen=True)
class ProcessDefaults:
    """What suits a process when the config does not say."""

    page: str | tuple[float, float] = "A4"
    margin: float = 10
    formats: tuple[str, ...] = ("pdf",)


_Options = TypeVar("_Options", bound=Options)


@dataclass(frozen=True)
class Process(Generic[_Options]):
    """One way to make parts."""

    summary: str
    options: type[_Options]
    make: Callable[[_Options, WorkOrder], Sequence[Document]]
    """Its first document is that of the order's parts, and gets their list unless it has one."""
    conditions: Sequence[Condition[[_Options, Situation]]] = ()
    """When settings have no effect with it, or are refused."""
    check: Callable[[_Options, WorkOrder], None] = lambda options, order: None
    """Refuses what can be measured without a layout. It is given a sample order, whose parts have the right size."""
    defaults: Callable[[_Options, RegularPolygon | None], ProcessDefaults] = lambda options, tile: ProcessDefaults()
    """Given the parts' outline, if that is a regular polygon."""
    other_formats: tuple[str, ...] = ()
    """Which of stl and 3mf it can write if asked, besides its usual formats."""
    tile_size: float = 40
    """The size of a regular tile, unless the config gives one."""
    allows_for_grout: bool = False
    """Whether the joints between laid tiles change what it makes."""


def require_small(key: str, length: float, share: float, outline: Outline) -> None:
    """Refuse the setting `key` if its length is more than this share of the width of the outline's cells."""
    what = f"{outline.unit}s of {show_mm(outline.nominal_size)}"
    _require_at_most(key, length, share * outline.cell_width, what)


def require_rims_left(clearance: float, share: float, parts: Sequence[Part]) -> None:
    """Refuse a clearance that takes more than this share of any part's rim, or less where its corners are sharp."""
    for part in parts:
        if isinstance(plate := part.outline, RecessedPlate):
            most = share * plate.rim * plate.cell.width
            _require_at_most("clearance", clearance, most, f"a rim of {show_mm(plate.rim)}")


def _require_at_most(key: str, length: float, most: float, what: str) -> None:
    if length > most + 1e-9:
        because = f"{show_mm(length)} is too much for {what}"
        remedy = f"Use at most {show_mm(most)}, or a larger tile_size."
        raise clash(f"product.{key}", beside="product.tile_size", because=because, remedy=remedy)
