"""How a style or a tileset names the layout that suits it, for a config that names no method.

It has a function that is told what the config has `Asked` for, and lists `UsualLayout`s, the best first:

    def usual_layouts(asked: Asked) -> Iterator[UsualLayout]:
        if not asked.has_pins:
            yield UsualLayout("random", {"connected": True, "symmetry": "both"}, border="closed")
        yield UsualLayout("random", border="closed")

The first that goes with the rest of the config is used, and the user's own keys, border and mask go over it. One
gives way to the next if a condition or the generator's `check` would refuse it, or if its symmetry would change the
mask. So the function need only leave out what is a matter of taste, or what would take a search to refuse.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from tileart.geometry.lattices.base import LatticeKind
from tileart.geometry.named_shapes import ShapeName
from tileart.geometry.symmetry import Symmetry
from tileart.model.grid import Border


@dataclass(frozen=True)
class Asked:
    """What a config says of its layout."""

    lattice: LatticeKind
    border: Border | None
    has_mask: bool
    shape: ShapeName | None
    """The mask's name, if it is a named shape."""
    has_pins: bool
    is_real: bool
    """Whether the tiles will be made one by one."""
    keys: frozenset[str]
    """The keys of its `generator` section."""
    has_size: bool = False
    names_cells: bool = False
    """Whether it names a lattice or a tileset."""
    style_keys: Mapping[str, object] = field(default_factory=dict)
    """The style's options as they were written."""


@dataclass(frozen=True)
class UsualLayout:
    """A method, and the settings that go with it."""

    method: str
    keys: Mapping[str, object] = field(default_factory=dict)
    """The method's options, as a config would write them."""
    border: Border | None = None
    tileset: str | None = None
    """A built-in set in place of the style's own. Its kin serves on another lattice."""
    lattice: str | None = None
    mask: ShapeName | None = None
    """A lattice and a named shape, for a config that has none."""
    outline_symmetry: Symmetry | None = None
    """A symmetry to which a grid with no mask is trimmed, though the layout itself may have less."""


UsualLayouts = Callable[[Asked], Iterable[UsualLayout]]


def no_layouts(asked: Asked) -> Iterable[UsualLayout]:
    """Leave the layout to the tileset's method."""
    return ()


def random_fill(asked: Asked) -> Iterable[UsualLayout]:
    """A plain random fill, for a style that shows no paths to follow."""
    return (UsualLayout("random"),)
