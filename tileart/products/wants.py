"""The layouts that a product asks for. Each kind says how many they are, and whether they must be mazes."""

from dataclasses import dataclass
from typing import ClassVar

from tileart.model.levels import Level
from tileart.model.tiling import Hints
from tileart.runtime.pupils import Pupil


@dataclass(frozen=True)
class Plain:
    """What the generator makes from the seed, or with a count of 0, nothing."""

    count: int = 1
    mazes: bool = False
    is_shared: bool = False
    """Whether another config must make the same layout, as a plan must for its sheet. That takes a stated seed."""


@dataclass(frozen=True)
class GradedMazes:
    """Distinct mazes with codes: one of each of these levels, and perhaps for each of these pupils."""

    levels: tuple[Level | None, ...]
    pupils: tuple[Pupil, ...] = ()
    age_grade: float | None = None
    """The grade that suits the solver's age, for each maze that has no level."""
    mazes: ClassVar[bool] = True

    @property
    def count(self) -> int:
        return len(self.levels)


@dataclass(frozen=True)
class CodedMazes:
    """The mazes that these printed codes stand for."""

    codes: tuple[str, ...]
    pupils: tuple[Pupil, ...] = ()
    """Those whose names the mazes may be made of."""
    mazes: ClassVar[bool] = True

    @property
    def count(self) -> int:
        return len(self.codes)


@dataclass(frozen=True)
class Solutions:
    """A puzzle's first distinct solutions."""

    count: int
    mazes: ClassVar[bool] = False


@dataclass(frozen=True)
class HintedPuzzles:
    """Different puzzles, each with these hints."""

    count: int
    hints: Hints
    mazes: ClassVar[bool] = False


Wants = Plain | GradedMazes | CodedMazes | Solutions | HintedPuzzles
