"""Tools for clay, enlarged so that the fired tile comes out at `tile_size`.

A *tool* is used many times, so there is one of each kind for a part, and its label says how many to make with it.
Any part can have a template (`tools.py`, `mould_tools.py`), a press mould and a cutter (`forms.py`). A tile with a
pattern can also have a stencil and a stamp.
"""

from collections.abc import Mapping
from functools import partial

from tileart.drawing.pages import Document, Item, Layer
from tileart.drawing.pictures import Shape
from tileart.drawing.solids import Solid
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.units import show_mm
from tileart.parts.cut_lines import CUT_LINE
from tileart.parts.imposition import Sheet, common_polygon, impose, require_room
from tileart.parts.walls import WALL_TILE
from tileart.processes.base import Process, ProcessDefaults, WorkOrder, require_small
from tileart.processes.ceramic.mould_tools import MouldStamp, MouldStencil, MouldTemplate, patterned_parts
from tileart.processes.ceramic.options import CONDITIONS, CeramicOptions, lean_over
from tileart.processes.ceramic.tools import ClayStamp, OutlineTemplate, Stencil, TemplateTool, TileTemplate, Tool
from tileart.processes.one_tone import warn_of_lost_tones
from tileart.processes.relief import require_floor
from tileart.runtime.conditions import clash
from tileart.runtime.feedback import note, warn_unused
from tileart.typeset.blocks import Figure
from tileart.typeset.flow import NewPage, flow
from tileart.typeset.frames import Block, Frame
from tileart.typeset.furniture import SheetFooter
from tileart.typeset.template import Template

_TILE_TOOLS: Mapping[str, type[Tool]] = {"stencil": Stencil, "stamp": ClayStamp}
_MOULD_TOOLS: Mapping[str, type[Tool]] = {"stencil": MouldStencil, "stamp": MouldStamp}
_MOST_LEAN = 0.25
"""As a share of the narrowest tile: how much of it a mould's draft may take from each side."""


def make(options: CeramicOptions, order: WorkOrder) -> list[Document]:
    """One document, with the pages of each kind of tool in turn and the solids of those that are 3D printed."""
    warn_of_lost_tones(order.parts)
    if "shrinkage" not in options.model_fields_set:
        note("no shrinkage is given, so nothing is enlarged: right for bisque tiles, but not for wet clay")
    story: list[Block | NewPage] = []
    solids: list[Solid] = []
    for tool in _tools(options, order):
        sheets = impose(tool.blanks(), tool.gap, _room_for(tool), order.paper)
        story.append(NewPage(_page_template(tool)))
        story += [Figure(partial(_draw_sheet, tool, sheet)) for sheet in sheets]
        solids += tool.solids()
    if options.has_forms:
        from tileart.processes.ceramic.forms import forms_for, guide_to_forms

        template = _template_tool(options, order)
        story += guide_to_forms(options, order, template)
        solids += forms_for(options, order, template)
    return [Document(flow(Template(order.paper), story), order.title, solids=tuple(solids))]


def check(options: CeramicOptions, order: WorkOrder) -> None:
    """Refuse lengths that are too much for the parts, and tools that are too large for the page."""
    require_small("corner_radius", options.corner_radius, 0.5, order.outline)
    if not order.is_of_moulds:
        require_small("grout", order.grout, 0.25, order.outline)
    if options.relief == "sunk" and "stamp" in options.parts:
        require_floor(options.depth, options.thickness)
    if "mould" in options.parts:
        _require_mouldable(options, order)
    if "template" in options.parts or options.asks_for_pattern:
        _require_room_on_paper(options, order)


def _require_room_on_paper(options: CeramicOptions, order: WorkOrder) -> None:
    # Which moulds have a pattern is not known until they are drawn, and all need room for a template.
    tools = [MouldTemplate(options, order)] if order.is_of_moulds else _tools(options, order)
    for tool in tools:
        require_room(tool.blanks(), tool.gap, _room_for(tool), order.paper)


def _require_mouldable(options: CeramicOptions, order: WorkOrder) -> None:
    if options.relief == "sunk":
        require_floor(options.depth, options.tile_thickness)
    if lean_over(options.tile_thickness) > _MOST_LEAN * order.narrowest.cell_width:
        because = f"a tile {show_mm(options.tile_thickness)} thick would lose too much of its face to the mould's draft"
        remedy = "Make it thinner, or larger."
        raise clash("product.thickness", beside="product.tile_size", because=because, remedy=remedy)


def _tools(options: CeramicOptions, order: WorkOrder) -> list[Tool]:
    """The tools on paper that `parts` asks for and that these parts have a use for, or else a template."""
    template = _template_tool(options, order)
    tools: dict[str, Tool] = {"template": template}
    if common_polygon(order.parts):
        tools |= {name: tool(options, order) for name, tool in _TILE_TOOLS.items()}
    elif order.is_of_moulds and (patterned := patterned_parts(options, order)):
        tools |= {name: tool(options, order.only(*patterned)) for name, tool in _MOULD_TOOLS.items()}
    elif order.is_of_moulds:
        _warn_of_pattern_settings(options)
    wanted = [tools[name] for name in options.parts if name in tools]
    return wanted if wanted or options.has_forms else [template]


def _template_tool(options: CeramicOptions, order: WorkOrder) -> TemplateTool:
    if common_polygon(order.parts):
        return TileTemplate(options, order)
    return MouldTemplate(options, order) if order.is_of_moulds else OutlineTemplate(options, order)


def _warn_of_pattern_settings(options: CeramicOptions) -> None:
    idle = ["ties", "relief", "depth"]
    if not options.has_forms:
        idle.append("thickness")
    if options.asks_for_pattern:
        idle.insert(0, "parts")
    for key in idle:
        if key in options.model_fields_set:
            warn_unused(("product", key), "these tiles are plain, so they need no stencil or stamp, and have no relief")


def _page_template(tool: Tool) -> Template:
    order = tool.order
    footer = SheetFooter(f"{order.title} · {tool.heading}", tool.details)
    return Template(order.paper, order.scale, footer=[footer])


def _room_for(tool: Tool) -> Box:
    return _page_template(tool).frame().box.less(bottom=tool.room_below)


def _draw_sheet(tool: Tool, sheet: Sheet, frame: Frame) -> list[Item]:
    items: list[Item] = []
    cuts: list[Path] = []
    for cutout in sheet.cutouts:
        drawing = tool.draw(cutout)
        items += drawing.items
        cuts += drawing.cuts
    return [*items, Layer("CUT", "cut", tuple(Shape(cut, CUT_LINE) for cut in cuts))]


PROCESS = Process(
    "Templates, stencils, stamps, press moulds and cutters for clay",
    CeramicOptions,
    make,
    CONDITIONS,
    check,
    defaults=lambda options, tile: ProcessDefaults(formats=("pdf", "stl") if options.has_forms else ("pdf",)),
    other_formats=("stl", "3mf"),
    tile_size=WALL_TILE,
    allows_for_grout=True,
)
