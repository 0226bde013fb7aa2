"""Templates, stencils and stamps for clay, enlarged so that the fired tile comes out at `tile_size`.

These *tools* are used many times, so there is one of each for a part, and its label says how many to make with it.
A tile can have all three (`tools.py`, `mould_tools.py`). Any other part gets a template.
"""

from collections.abc import Mapping
from functools import partial

from tileart.drawing.pages import Document, Item, Layer
from tileart.drawing.pictures import Shape
from tileart.drawing.solids import Solid
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.parts.cut_lines import CUT_LINE
from tileart.parts.imposition import Sheet, common_polygon, impose, require_room
from tileart.parts.walls import WALL_TILE
from tileart.processes.base import Process, WorkOrder, require_small
from tileart.processes.ceramic.mould_tools import MouldTemplate, tools_for_moulds
from tileart.processes.ceramic.options import CONDITIONS, CeramicOptions
from tileart.processes.ceramic.tools import ClayStamp, OutlineTemplate, Stencil, TileTemplate, TileTool, Tool
from tileart.processes.one_tone import warn_of_lost_tones
from tileart.processes.relief import require_floor
from tileart.runtime.feedback import note
from tileart.typeset.blocks import Figure
from tileart.typeset.flow import NewPage, flow
from tileart.typeset.frames import Block, Frame
from tileart.typeset.furniture import SheetFooter
from tileart.typeset.template import Template

_TILE_TOOLS: Mapping[str, type[TileTool]] = {"template": TileTemplate, "stencil": Stencil, "stamp": ClayStamp}


def make(options: CeramicOptions, order: WorkOrder) -> list[Document]:
    """One document, with the pages of each kind of tool in turn and the blocks of any stamps."""
    warn_of_lost_tones(order.parts)
    if "shrinkage" not in options.model_fields_set:
        note("no shrinkage is given, so nothing is enlarged: right for bisque tiles, but not for wet clay")
    story: list[Block | NewPage] = []
    solids: list[Solid] = []
    for tool in _tools(options, order):
        sheets = impose(tool.blanks(), tool.gap, _room_for(tool), order.paper)
        story.append(NewPage(_template(tool)))
        story += [Figure(partial(_draw_sheet, tool, sheet)) for sheet in sheets]
        solids += tool.solids()
    return [Document(flow(Template(order.paper), story), order.title, solids=tuple(solids))]


def check(options: CeramicOptions, order: WorkOrder) -> None:
    """Refuse lengths that are too much for the parts, and tools that are too large for the page."""
    require_small("corner_radius", options.corner_radius, 0.5, order.outline)
    if not order.is_of_moulds:
        require_small("grout", order.grout, 0.25, order.outline)
    if options.relief == "sunk":
        require_floor(options.depth, options.thickness)
    # Which moulds have a pattern is not known until they are drawn, and all need room for a template.
    tools = [MouldTemplate(options, order)] if order.is_of_moulds else _tools(options, order)
    for tool in tools:
        require_room(tool.blanks(), tool.gap, _room_for(tool), order.paper)


def _tools(options: CeramicOptions, order: WorkOrder) -> list[Tool]:
    if common_polygon(order.parts):
        return [_TILE_TOOLS[name](options, order) for name in options.parts]
    if order.is_of_moulds:
        return tools_for_moulds(options, order)
    return [OutlineTemplate(options, order)]


def _template(tool: Tool) -> Template:
    order = tool.order
    footer = SheetFooter(f"{order.title} · {tool.heading}", tool.details)
    return Template(order.paper, order.scale, footer=[footer])


def _room_for(tool: Tool) -> Box:
    return _template(tool).frame().box.less(bottom=tool.room_below)


def _draw_sheet(tool: Tool, sheet: Sheet, frame: Frame) -> list[Item]:
    items: list[Item] = []
    cuts: list[Path] = []
    for cutout in sheet.cutouts:
        drawing = tool.draw(cutout)
        items += drawing.items
        cuts += drawing.cuts
    return [*items, Layer("CUT", "cut", tuple(Shape(cut, CUT_LINE) for cut in cuts))]


PROCESS = Process(
    "Templates, stencils and stamps for clay",
    CeramicOptions,
    make,
    CONDITIONS,
    check,
    other_formats=("stl", "3mf"),
    tile_size=WALL_TILE,
    allows_for_grout=True,
)
