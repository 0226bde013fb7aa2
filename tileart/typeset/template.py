"""A page template: what a run of pages has in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tileart.drawing.colours import Colour
from tileart.geometry.boxes import Box
from tileart.typeset.blocks import Together
from tileart.typeset.frames import Block, Frame
from tileart.typeset.paper import Paper, roomy
from tileart.typeset.scale import TypeScale


@dataclass(frozen=True)
class Template:
    """The paper, type and furniture of a run of pages. With only paper it is bare: one frame, within the margins."""

    paper: Paper
    scale: TypeScale = field(default_factory=TypeScale)
    from_right: bool = False
    """Whether the pages are read from the right."""
    gutter: float = 0
    """Extra margin for the binding: on the left of an odd page, and on the right of an even one."""
    background: Colour | None = None
    """None leaves the paper bare."""
    header: Sequence[Block] = ()
    """The blocks at the top of every page."""
    footer: Sequence[Block] = ()
    """The blocks at the foot of every page."""

    # These three are for the printer, and pass on to each `Page`, which explains them.
    trim: tuple[Box, Box] | None = None
    cmyk: bool = False
    name: str | None = None

    def area(self, page: int = 1) -> Frame:
        """All that lies within the margins and the gutter of the page with this number."""
        paper = self.paper
        box = paper.area if paper.margin else Box(0, 0, paper.width, paper.height)
        if self.gutter:
            box = roomy(box.less(left=self.gutter) if page % 2 else box.less(right=self.gutter), paper)
        return Frame(box, self.scale, self.from_right, page)

    def frame(self, page: int = 1) -> Frame:
        """The room for blocks on the page with this number, between its header and its footer."""
        area = self.area(page)
        footer = Together(self.footer).fit(area)
        header = Together(self.header).fit(area.less(bottom=footer.height))
        return area.less(top=header.height, bottom=footer.height)
