"""The ways to make a board. Each is a function from the board's shape to its files and its instructions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tileart.drawing.pages import Document
from tileart.model.situation import Situation
from tileart.runtime.conditions import Condition
from tileart.runtime.options import Options
from tileart.runtime.registry import Registry
from tileart.typeset.paper import Paper

if TYPE_CHECKING:
    from tileart.parts.boards import Board
    from tileart.products.board.options import BoardOptions

HEADROOM = 0.6
"""The least by which the walls stand higher than the ball, so that a lid clears it."""

_Options = TypeVar("_Options", bound=Options)


@dataclass(frozen=True)
class BoardProcess(Generic[_Options]):
    """One way to make a board."""

    summary: str
    options: type[_Options]
    make: Callable[["BoardOptions", _Options, "Board", Paper], Sequence[Document]]
    usual_wall: float
    rim: float
    is_cut: bool
    """Whether the board is cut from sheets. The `page` is then the material, and not the paper for its guide."""
    conditions: Sequence[Condition[[_Options, Situation]]] = ()


BOARD_PROCESSES: Registry[str, BoardProcess[Any]] = Registry(
    __package__, "PROCESS", {"print3d": "printed", "laser": "layered"}
)
