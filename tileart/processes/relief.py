"""Solid tiles whose pattern stands up or is cut in: 3D-printed tiles, and stamps for clay."""

from typing import Literal

from pydantic import Field

from tileart.drawing.pictures import Picture
from tileart.drawing.solids import Pocket, Solid
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.units import Size, show_mm
from tileart.processes.options import THICKNESS
from tileart.runtime.conditions import clash
from tileart.runtime.options import Options

WELD = 0.004
"""Shapes that touch at a point would share one edge of the mesh, which is not watertight. They grow by this much."""
_OVERSHOOT = 1.0
"""How far a pocket runs on past the tile, since faces that coincide leave slivers."""


class ReliefOptions(Options):
    """The options of a process that makes solid tiles."""

    thickness: Size = Field(4.0, description=THICKNESS)
    relief: Literal["raised", "sunk"] = Field(
        "raised", description="Whether the pattern stands up or is cut in. With a mould, that is on the tile."
    )
    depth: Size = Field(1.0, description="How far the pattern is raised or sunk.")


def relief(
    name: str, picture: Picture, size: float, outline: Path, options: ReliefOptions, tab_reach: float = 0
) -> Solid:
    """A tile of `size` with the dark parts of its picture in relief. `outline` is from the picture's origin."""
    from tileart.drawing import areas, cropping

    shape = picture.shape
    margin = _OVERSHOOT + tab_reach
    larger = size * shape.scale_to_grow_by(margin / size)
    pocket = areas.dark_area(cropping.bleed_or_crop(picture, margin, size), larger)
    pocket = pocket.buffer(WELD, join_style="bevel").simplify(WELD / 4)
    if options.relief == "raised":
        # What is cut away is then all but the pattern, out to halfway through the overshoot.
        surround = paths.scale_in_tile(shape.outline, shape.scale_to_grow_by(-_OVERSHOOT / 2 / larger))
        pocket = areas.fill_area(paths.place(surround, (0, 0), larger)).difference(pocket)

    left, top = shift_to_origin(outline)
    recentring = (size - larger) / 2
    pocket_path = paths.place(areas.as_path(pocket), (recentring + left, recentring + top))
    return _with_pocket(name, paths.place(outline, (left, top)), pocket_path, options)


def relief_of_pattern(name: str, pattern: Path, edge: Path, options: ReliefOptions) -> Solid:
    """A tile of any outline, with this pattern in relief. Both are in millimetres from one origin."""
    from tileart.drawing.areas import Area, as_path, fill_area

    # The pattern grows a little, so that where it meets the edge it goes right through.
    pocket: Area = fill_area(pattern).buffer(10 * WELD, join_style="bevel")
    if options.relief == "raised":
        pocket = fill_area(edge).buffer(_OVERSHOOT, join_style="bevel").difference(pocket)
    shift = shift_to_origin(edge)
    return _with_pocket(name, paths.place(edge, shift), paths.place(as_path(pocket), shift), options)


def _with_pocket(name: str, outline: Path, pocket: Path, options: ReliefOptions) -> Solid:
    """A tile whose pattern is this pocket or, if it is raised, what the pocket leaves standing."""
    thickness, depth = options.thickness, options.depth
    if options.relief == "sunk":
        return Solid(name, outline, thickness, inlay=Pocket(pocket, thickness - depth))
    return Solid(name, outline, thickness + depth, (Pocket(pocket, thickness),), second_colour_above=thickness)


def shift_to_origin(outline: Path) -> tuple[float, float]:
    """The move that brings the top left corner of an outline's box to (0, 0), where a solid has it."""
    box = paths.bounds(outline)
    return -box.left, -box.top


def require_floor(depth: float, thickness: float) -> None:
    """Refuse a pattern that is sunk right through its solid."""
    if depth >= thickness:
        because = f"a pattern sunk by {show_mm(depth)} would go right through {show_mm(thickness)}"
        remedy = "Make it shallower, or the tile thicker."
        raise clash("product.depth", beside="product.thickness", because=because, remedy=remedy)
