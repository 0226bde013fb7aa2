"""Items that hold other items: a clipped group, a shading and an overprint.

None needs transparency, so every format paints them alike, and so does a press.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point

if TYPE_CHECKING:
    from tileart.drawing.canvas import Canvas
    from tileart.drawing.pages import Item

    _Items = tuple[Item, ...]


def _place_all(items: Iterable["Item"], at: Point, scale: float) -> "_Items":
    return tuple(item.place(at, scale) for item in items)


def _parts_in(items: Iterable["Item"], window: Box) -> "_Items":
    parts = (item.part_in(window) for item in items)
    return tuple(part for part in parts if part)


@dataclass(frozen=True, eq=False)
class Clipped:
    """Items that show only within an outline."""

    outline: Path = field(repr=False)
    items: "_Items" = field(repr=False)

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_clipped(self)

    def place(self, at: Point, scale: float = 1) -> "Clipped":
        """The group scaled about the page's origin, which then moves to `at`."""
        return Clipped(paths.place(self.outline, at, scale), _place_all(self.items, at, scale))

    def part_in(self, window: Box) -> "Clipped | None":
        """The group with only what reaches into the window, if anything does."""
        items = _parts_in(self.items, window)
        return replace(self, items=items) if items else None


@dataclass(frozen=True, eq=False)
class Shading:
    """A drawing whose colour changes smoothly, with a second version in steps of flat colour.

    A printer paints the smooth one. A pen, a blade or a screen has only flat colours, and takes the steps.
    """

    smooth: "_Items" = field(repr=False)
    draw_steps: Callable[[], Iterable["Item"]] = field(repr=False)
    """It is called only if the steps are needed."""

    @cached_property
    def steps(self) -> "_Items":
        return tuple(self.draw_steps())

    def __getstate__(self) -> dict[str, object]:
        """`draw_steps` may be a local function, so a pickled shading keeps what it draws."""
        return {"smooth": self.smooth, "draw_steps": partial(tuple, self.steps)}

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_shading(self)

    def map_items(self, change: Callable[["_Items"], Iterable["Item"]]) -> "Shading":
        """The shading with this done to the items of each version."""
        return Shading(tuple(change(self.smooth)), lambda: change(self.steps))

    def place(self, at: Point, scale: float = 1) -> "Shading":
        """The shading scaled about the page's origin, which then moves to `at`."""
        return self.map_items(partial(_place_all, at=at, scale=scale))

    def part_in(self, window: Box) -> "Shading | None":
        """The shading with only what reaches into the window, if anything does."""
        part = self.map_items(partial(_parts_in, window=window))
        return part if part.smooth else None


@dataclass(frozen=True, eq=False)
class Overprint:
    """Items whose inks go on top of the earlier ones without hiding them. `overprinting.py` makes it."""

    items: "_Items" = field(repr=False)
    """In their own inks, as a plate or a pen has them."""
    mixed: "_Items" = field(repr=False)
    """How they look: opaque shapes, with the colour of both inks wherever two overlap."""

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_overprint(self)

    def place(self, at: Point, scale: float = 1) -> "Overprint":
        """The overprint scaled about the page's origin, which then moves to `at`."""
        return Overprint(_place_all(self.items, at, scale), _place_all(self.mixed, at, scale))

    def part_in(self, window: Box) -> "Overprint | None":
        """The overprint with only what reaches into the window, if anything does."""
        mixed = _parts_in(self.mixed, window)
        return Overprint(_parts_in(self.items, window), mixed) if mixed else None
