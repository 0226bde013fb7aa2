"""The layouts that suit a knot, for a config that names no method."""

from collections.abc import Iterator
from dataclasses import replace

from tileart.geometry.named_shapes import ShapeName
from tileart.model.usual_layouts import Asked, UsualLayout
from tileart.runtime.options import normalise_name


def _for_shape(knot: UsualLayout, asked: Asked) -> Iterator[UsualLayout]:
    """The knot on cells whose rows follow a named shape, if any do so better than squares."""
    if asked.shape in ("circle", "ring"):
        yield replace(knot, lattice="round")
    elif asked.shape in ("triangle", "hexagon"):
        yield replace(knot, lattice="hex")


def knot_layouts(asked: Asked) -> Iterator[UsualLayout]:
    """A designed knot if the tiles can make one, or else a closed pattern in one piece."""
    is_kolam = normalise_name(asked.style_keys.get("finish")) == "kolam"
    # A kolam's line goes round every dot on its own, and uncrossed doors would put two dots in one eye.
    knot = UsualLayout("knot", {"long_curves": False} if is_kolam else {})
    if is_kolam and asked.lattice.is_rectangular and asked.border != "wrap":
        mask: ShapeName | None = None if asked.has_mask or asked.has_size else "diamond"
        if "cords" not in asked.keys and asked.shape in (None, "diamond", "cross"):
            yield UsualLayout("knot", {**knot.keys, "symmetry": "all"}, mask=mask)
        if mask:
            yield replace(knot, mask=mask)
    if asked.shape and not asked.names_cells and not asked.has_size and asked.border != "wrap":
        yield from _for_shape(knot, asked)
    if not asked.has_mask and asked.border != "wrap":
        if asked.lattice.is_aperiodic:  # such a floor has a ragged edge
            yield replace(knot, mask="circle")
        elif not asked.lattice.is_rectangular and not asked.has_size:
            yield replace(knot, outline_symmetry="sixth-turn" if asked.lattice.turns == 6 else "both")
    yield knot
    if not asked.has_pins and asked.border in (None, "closed") and not asked.keys:
        yield UsualLayout("random", {"connected": True, "symmetry": "both"}, border="closed")
        yield UsualLayout("random", {"connected": True}, border="closed")
    yield UsualLayout("random", border="closed")
