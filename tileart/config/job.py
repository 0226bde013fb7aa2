"""A `Job`: a config with every section checked and every default filled in to suit the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from tileart.formats import any_holds_layout
from tileart.formats.base import Settings
from tileart.generators.orders import OneLayout, Order
from tileart.products.base import Setup
from tileart.runtime.conditions import obey
from tileart.runtime.menus import verdicts_of_entry


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Job(Setup):
    """A validated config with its seed. Only `name`, `seed` and `formats` are public.

    To what its product lays out with, it adds the files to write.
    """

    name: str
    """What the output files are called."""
    formats: tuple[str, ...]
    settings: Settings
    children: tuple["Job", ...] = ()
    idle: Mapping[str, str] = field(default_factory=dict)
    """The settings that would have no effect on it or be refused, each with the reason."""
    config: Path | None = None
    """The file that it was read from, by which an output folder tells its files from another config's."""
    inputs: tuple[Path, ...] = ()
    stand_ins: frozenset[str] = frozenset()
    """The installed font families that stood in while the config was read, as they may in a mask."""

    @property
    def order_for_files(self) -> Order:
        """The layouts to generate: the product's or, if it shows none, one for a format that holds a layout."""
        if not self.order.count and any_holds_layout(self.formats):
            return OneLayout()
        return self.order

    def with_one_layout(self) -> "Job":
        """For a program that asks a job with no layout for one. Only then do its generator's settings have to work."""
        spec = self.spec
        names = {"generator.method": spec.method, "grid.lattice": spec.plan.lattice}
        if spec.tileset:
            names["tileset.name"] = spec.tileset.name
        with self.source.locate_errors():
            for verdict in verdicts_of_entry(spec.generator, spec.options, self.situation):
                obey(spec.options, "generator", verdict, names)
        return replace(self, order=OneLayout())

    def __repr__(self) -> str:
        tiles = self.spec.tileset
        made_of = tiles.name if tiles else f"the {self.spec.plan.lattice} lattice"
        return f"<Job {self.name}: {self.spec.method} on {made_of}, seed {self.seed}>"
