"""A `Job`: a config with every section checked and every default filled in to suit the rest."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tileart.config.layout_kinds import product_for
from tileart.config.source import Source
from tileart.formats.base import Settings
from tileart.generators.spec import GeneratorSpec
from tileart.model.tiling import Layout, Subject, Tiling
from tileart.products.base import Product, ProductOptions, Setup
from tileart.products.wants import Wants


@dataclass(frozen=True, eq=False, repr=False)
class Job:
    """A validated config with its seed. Only `name`, `seed` and `formats` are public."""

    name: str
    """What the output files are called."""
    seed: int
    formats: tuple[str, ...]
    spec: GeneratorSpec
    stored: tuple[Layout, ...]
    """Layouts that were read instead of generated."""
    kind: str
    subject: Subject
    product_options: ProductOptions
    wants: Wants
    setup: Setup
    settings: Settings
    source: Source = field(default_factory=Source)
    config: Path | None = None
    """The file that it was read from, by which an output folder tells its files from another config's."""
    inputs: tuple[Path, ...] = ()
    members: tuple["Job", ...] = ()
    """The jobs whose layouts it shows in place of its own: a book's chapters, or a contact sheet's posters."""
    stand_ins: frozenset[str] = frozenset()
    """The installed font families that stood in while the config was read, as they may in a mask."""

    @property
    def count(self) -> int:
        """How many layouts it shows, at most."""
        return sum(member.count for member in self.members) or len(self.stored) or self.wants.count

    @property
    def has_ends(self) -> bool:
        """Whether its own layouts are mazes, with a start and a finish."""
        is_stored_maze = any(isinstance(layout, Tiling) and layout.maze for layout in self.stored)
        return self.wants.mazes or self.spec.options.has_ends or is_stored_maze

    @property
    def product(self) -> Product[Any]:
        return product_for(self.kind, self.subject)

    def __repr__(self) -> str:
        return f"<Job {self.name}: {self.spec.method} on {self.spec.tileset.name}, seed {self.seed}>"
