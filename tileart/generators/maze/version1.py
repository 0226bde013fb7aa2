"""How the mazes of version 1 codes are made. Printed codes depend on every figure here, so none may change.

Version 1 differs from today's mazes in these ways:

- A level's name has a carver of its own, and keeps one of six untuned drafts by its score.
- A grade neither tunes a maze that hides a picture, nor chooses among drafts of a braided one.
- A picture that is used as a mask keeps its blank margins.
- A mask's text has a variable font's file at its default weight, and does not isolate a pupil's name.
"""

from dataclasses import replace

from tileart.generators.maze.levels import RANKS, UNGRADED, Carving, carving_of
from tileart.generators.maze.options import MazeOptions
from tileart.generators.spec import GeneratorSpec
from tileart.geometry.masks import Mask
from tileart.model.levels import Level, LevelName

_NAMED: dict[LevelName, Carving] = {
    "easy": Carving("prim", winding=0.14, rank=0, drafts=RANKS),
    "medium": Carving("kruskal", winding=0.22, rank=2, drafts=RANKS),
    "hard": Carving("growing-tree", winding=0.32, rank=3, drafts=RANKS),
    "expert": Carving("backtracker", winding=0.42, rank=5, drafts=RANKS),
}


class _Version1Options(MazeOptions):
    @property
    def carving(self) -> Carving:
        if self.reveal or not self.difficulty:
            return UNGRADED
        if isinstance(self.difficulty, str):
            return _NAMED[self.difficulty]
        return carving_of(self.difficulty)


def as_version1(spec: GeneratorSpec) -> GeneratorSpec:
    """The spec that makes mazes as version 1 does."""
    plan = replace(spec.plan, mask=_version1_mask(spec.plan.mask), hidden=_version1_mask(spec.plan.hidden))
    options = _version1_options(spec.options) if isinstance(spec.options, MazeOptions) else spec.options
    return replace(spec, plan=plan, options=options)


def suits_version1(spec: GeneratorSpec, level: Level | None) -> bool:
    """Whether version 1 makes the same mazes of this spec and level as today's rules do."""
    if any(mask and (mask.crops or mask.in_version1) for mask in (spec.plan.mask, spec.plan.hidden)):
        return False
    if not isinstance(spec.options, MazeOptions):
        return True
    options = spec.options.model_copy(update={"difficulty": level})
    return options.carving == _version1_options(options).carving


def _version1_options(options: MazeOptions) -> MazeOptions:
    return _Version1Options.model_construct(options.model_fields_set, **dict(options))


def _version1_mask(mask: Mask | None) -> Mask | None:
    if mask and mask.in_version1:
        return mask.in_version1()
    return mask and replace(mask, crops=False)
