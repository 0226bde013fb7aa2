"""Where the parts of a cover lie."""

from dataclasses import dataclass, replace

from tileart.geometry.boxes import Box
from tileart.geometry.units import INCH
from tileart.products import kdp
from tileart.typeset.paper import Paper

SAFE = 0.5 * INCH
"""Words keep this far from the edges and the folds."""


@dataclass(frozen=True)
class Wrap:
    """The sheet that wraps round a book: its back, its spine and its front, from left to right."""

    trim: Paper
    spine_width: float

    @property
    def back(self) -> Box:
        return Box(0, 0, self.trim.width, self.trim.height)

    @property
    def spine(self) -> Box:
        return Box(self.back.right, 0, self.spine_width, self.trim.height)

    @property
    def front(self) -> Box:
        return replace(self.back, left=self.spine.right)

    @property
    def front_with_bleed(self) -> Box:
        return self.front.less(top=-kdp.BLEED, right=-kdp.BLEED, bottom=-kdp.BLEED)

    @property
    def sheet(self) -> Paper:
        return Paper(self.front.right, self.trim.height, margin=0, bleed=kdp.BLEED)

    @property
    def media(self) -> Box:
        """All of it, with its bleed."""
        return self.sheet.media

    @property
    def barcode(self) -> Box:
        """The blank on the back that KDP fills."""
        width, height = kdp.BARCODE
        corner = self.back.inset(kdp.CLEAR_OF_BARCODE)
        return Box(corner.right - width, corner.bottom - height, width, height)
