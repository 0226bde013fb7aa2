"""Child jobs: configs within a config, such as a book's chapters, a poster's layers or a contact sheet's thumbnails.

A product that has children says what their configs are, and gets each back as a resolved job. It may then adjust that
job, or copy it with another seed, which no condition checks again. The pipeline generates each child's layouts, and
the product lays them all out.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import Field

from tileart.model.tiling import Layout, Subject
from tileart.runtime.errors import Setting
from tileart.runtime.menus import Choice
from tileart.runtime.options import Options
from tileart.typeset.paper import Paper

if TYPE_CHECKING:
    from tileart.products.base import Setup

MAX_SEED = 2**63 - 1
INHERITED = ("tileset", "grid", "generator", "style")
"""The sections that a child takes from its parent's config, unless it has its own."""


class OwnSections(Options):
    """The sections that a child may have of its own. They stay unread until its job is resolved."""

    tileset: Any = Field(None, description="In place of the config's own section.")
    grid: Any = Field(None, description="The same.")
    generator: Any = Field(None, description="The same.")
    style: Any = Field(None, description="The same.")

    @property
    def sections(self) -> dict[str, object]:
        """Those that it has."""
        return {name: getattr(self, name) for name in INHERITED if getattr(self, name) is not None}


@dataclass(frozen=True)
class Parent:
    """What a product knows of its config when it makes its children."""

    seed: int
    paper: Paper
    subject: Subject
    is_stored: bool
    """Whether the config's generator reads a layout file."""
    generator: Choice
    style: Choice
    layers: object
    """The config's `layers`, unread."""
    child: Callable[[Mapping[str, object], Setting], "Setup"]
    """Resolves the config with these sections in place of its own.

    The setting says where the child's keys were written, for messages. It is empty if they were not.
    """


def layouts_by_child(setup: "Setup", layouts: Sequence[Layout]) -> Iterator[tuple["Setup", Sequence[Layout]]]:
    """Each child with its share of the job's layouts."""
    first = 0
    for child in setup.children:
        yield child, layouts[first : first + child.count]
        first += child.count
