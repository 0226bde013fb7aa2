"""How the mazes of version 2 codes are made. Printed codes depend on all of this, so none of it may change.

Version 2 differs from today's mazes in these ways:

- A mask takes the cells that it mostly covers, whole.
- A picture's shape is whatever stands out from its background, shadows too, and an outline is not filled in.
- An easy maze is not made to wind.
- A route that draws a picture passes through its marks, such as the dot of an i.
"""

from dataclasses import replace

from tileart.artwork.masks import PictureMask
from tileart.generators.maze.options import MazeOptions, UnwoundMazeOptions
from tileart.generators.spec import GeneratorSpec
from tileart.geometry.masks import Mask
from tileart.model.levels import Level


class Version2Options(UnwoundMazeOptions):
    """A maze's settings, as version 2 takes them."""

    @property
    def avoids_marks(self) -> bool:
        return False


def as_version2(spec: GeneratorSpec) -> GeneratorSpec:
    """The spec that makes mazes as version 2 does."""
    plan = spec.plan
    plan = replace(plan, mask=_version2_mask(plan.mask), hidden=_version2_mask(plan.hidden), cuts_cells=False)
    options = spec.options
    if isinstance(options, MazeOptions):
        options = Version2Options.model_construct(options.model_fields_set, **dict(options))
    return replace(spec, plan=plan, options=options)


def suits_version2(spec: GeneratorSpec, level: Level | None) -> bool:
    """Whether version 2 is sure to make the same mazes of this spec and level as today's rules do."""
    plan = spec.plan
    is_traced = plan.mask and not plan.mask.drawn
    if isinstance(plan.mask, PictureMask) or plan.hidden or plan.lessons or (is_traced and plan.cuts_cells):
        return False
    if not isinstance(spec.options, MazeOptions):
        return True
    return not spec.options.model_copy(update={"difficulty": level}).carving.winds


def _version2_mask(mask: Mask | None) -> Mask | None:
    return mask.by_contrast_alone() if isinstance(mask, PictureMask) else mask
