"""The assembly map: each cell's tile and turn, with its row and column, over as many pages as it takes.

`regular_map.py` draws squares, hexagons and triangles, and `mould_map.py` draws the other lattices.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Protocol

from tileart.drawing.pages import Item
from tileart.generators.orders import Extent
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.products.plan.laying import Laying, MouldLaying
from tileart.products.plan.mould_map import MouldMap
from tileart.products.plan.regular_map import RegularMap
from tileart.products.plan.sections import LEAST_CELL, NAME_STRIP, Section, divide
from tileart.typeset.blocks import Figure, Space, room_below
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block, Frame
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import HEADING, SMALL, TypeScale
from tileart.typeset.template import Template

_LARGEST_CELL = 28.0


class AssemblyMap(Protocol):
    """A way to draw a layout for whoever lays it. A *size* is the length on the page of one unit of the lattice."""

    @property
    def laying(self) -> Laying: ...

    @property
    def key(self) -> str:
        """The words that say how to read it."""

    def least_size(self, scale: TypeScale) -> float:
        """The smallest size at which it is easy to read, and has room for every label."""

    def most_in(self, width: float, height: float) -> tuple[float, float]:
        """How many rows and columns fit a box, which is measured in units of the lattice."""

    def bounds(self, section: Section) -> Box:
        """What the drawing of a section covers on the lattice."""

    def outline(self, section: Section) -> Path:
        """The line round a section on the lattice."""

    def draw(self, section: Section, room: Box, size: float, scale: TypeScale) -> list[Item]:
        """Draw a section in the top left of the room, with the names of its rows and columns outside that."""


def map_of(laying: Laying) -> AssemblyMap:
    """The map that suits a layout's lattice."""
    return MouldMap(laying) if isinstance(laying, MouldLaying) else RegularMap(laying)


def fewest_maps(extent: Extent, template: Template) -> int:
    """How many pages the map of a layout of this size takes at the least."""
    room = _room_for_cells(template, key="")
    down = extent.height / (room.height // LEAST_CELL)
    across = extent.width / (room.width // LEAST_CELL)
    return math.ceil(down) * math.ceil(across)


def sections_of(assembly_map: AssemblyMap, template: Template) -> list[Section]:
    """The sections that the map's pages show, as few as keep each cell legible."""
    room = _room_for_cells(template, assembly_map.key)
    least = assembly_map.least_size(template.scale)
    return divide(assembly_map.laying, *assembly_map.most_in(room.width / least, room.height / least))


def map_pages(template: Template, assembly_map: AssemblyMap, sections: Sequence[Section]) -> Iterator[Block | NewPage]:
    """A page for each section. Their cells are all of one size."""
    room = _room_for_cells(template, assembly_map.key)
    size = max(_LARGEST_CELL, assembly_map.least_size(template.scale))
    for box in map(assembly_map.bounds, sections):
        size = min(size, room.width / box.width, room.height / box.height)

    def draw(section: Section, frame: Frame) -> list[Item]:
        return assembly_map.draw(section, frame.box.less(top=NAME_STRIP, left=NAME_STRIP), size, frame.scale)

    for number, section in enumerate(sections, start=1):
        yield NewPage(template)
        yield from _head(f"Map {number} of {len(sections)}: {section.describe()}", assembly_map.key, template.scale)
        yield Figure(partial(draw, section))


def _head(heading: str, key: str, scale: TypeScale) -> list[Block]:
    """The words over a map. The heading keeps to the room of one line, so that all maps have the same room."""
    one_line = Paragraph(heading, HEADING, max_height=scale.line_height(HEADING))
    return [one_line, Paragraph(key, SMALL) if key else Space(ems=1)]


def _room_for_cells(template: Template, key: str) -> Box:
    room = room_below(template.frame(), _head("Map", key, template.scale)).less(top=NAME_STRIP, start=NAME_STRIP)
    room.require(height=LEAST_CELL, width=LEAST_CELL)
    return room.box
