"""Upright rectangles."""

from collections.abc import Sequence
from dataclasses import dataclass

from tileart.geometry.arrays import Points


@dataclass(frozen=True)
class Box:
    """An upright rectangle, measured from the top left of the page."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, margin: float) -> "Box":
        """The box less this margin all round. A negative margin enlarges it."""
        return self.less(margin, margin, margin, margin)

    def less(self, top: float = 0, right: float = 0, bottom: float = 0, left: float = 0) -> "Box":
        """The box less these margins."""
        return Box(self.left + left, self.top + top, self.width - left - right, self.height - top - bottom)

    def with_size(self, width: float, height: float) -> "Box":
        """A box of this size with the same centre."""
        return Box(self.centre[0] - width / 2, self.centre[1] - height / 2, width, height)

    def shift_into(self, area: "Box") -> tuple[float, float]:
        """The least move to the right and down that brings the box into the area."""
        right = max(area.left - self.left, 0) - max(self.right - area.right, 0)
        down = max(area.top - self.top, 0) - max(self.bottom - area.bottom, 0)
        return right, down

    def holds(self, other: "Box") -> bool:
        """Whether the other box lies wholly within this one."""
        holds_across = self.left <= other.left and other.right <= self.right
        return holds_across and self.top <= other.top and other.bottom <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        """Whether the two boxes share any area."""
        overlaps_across = self.left < other.right and other.left < self.right
        return overlaps_across and self.top < other.bottom and other.top < self.bottom

    def place(self, at: tuple[float, float], scale: float = 1) -> "Box":
        """The box scaled about the origin, which then moves to `at`."""
        return Box(at[0] + self.left * scale, at[1] + self.top * scale, self.width * scale, self.height * scale)


def enclosing(boxes: Sequence[Box]) -> Box:
    """The smallest box that holds all of these."""
    left = min(box.left for box in boxes)
    top = min(box.top for box in boxes)
    return Box(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)


def box_around(points: Points) -> Box:
    """The smallest box that holds these points."""
    left = float(points.real.min())
    top = float(points.imag.min())
    return Box(left, top, float(points.real.max()) - left, float(points.imag.max()) - top)
