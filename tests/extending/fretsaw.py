"""A toy process: outlines to stick on wood and saw round."""

from pydantic import Field

from tileart.drawing.pages import Document
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.units import Size
from tileart.parts.imposition import impose
from tileart.processes.base import Process, WorkOrder
from tileart.runtime.conditions import unused
from tileart.runtime.options import Options
from tileart.typeset.flow import single_page
from tileart.typeset.template import Template

_GAP = 4.0


class FretsawOptions(Options):
    blade: Size = Field(0.5, description="The width of the line that the blade removes.")
    lines: bool = Field(True, description="Draw the lines.")

    conditions = (unused("product.blade", when=lambda saw: not saw.lines, because="there are no lines"),)


def make(options: FretsawOptions, order: WorkOrder) -> list[Document]:
    pages = []
    for sheet in impose(order.parts, _GAP, order.paper.area, order.paper):
        outlines = [Shape(cutout.outline.path(), Paint("#123456", options.blade)) for cutout in sheet.cutouts]
        pages.append(single_page(Template(order.paper), outlines if options.lines else []))
    return [Document(tuple(pages), order.title)]


PROCESS = Process("Outlines to saw round", FretsawOptions, make)
