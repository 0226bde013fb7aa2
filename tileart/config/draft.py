"""A draft of a job: all its entries are chosen, and its page and its grid are still to be planned."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tileart.config.choices import LayoutChoice, ProductChoice, StyleChoice, situation_of
from tileart.config.defaults import cell_shape
from tileart.config.sections import Sections
from tileart.generators import GENERATORS
from tileart.model.situation import Situation
from tileart.products.base import Defaults
from tileart.runtime.conditions import Verdict
from tileart.runtime.menus import obey_in_section, verdicts_on
from tileart.runtime.options import Options
from tileart.styles import STYLES


@dataclass(frozen=True)
class Draft:
    sections: Sections
    product: ProductChoice
    layout: LayoutChoice
    style: StyleChoice

    @cached_property
    def defaults(self) -> Defaults:
        return self.product.entry.defaults(self.product.options, cell_shape(self.layout.lattice))

    @cached_property
    def situation(self) -> Situation:
        return situation_of(self.product, self.layout, self.sections.output.formats_for(self.defaults))

    @cached_property
    def names(self) -> Mapping[str, str]:
        """The entries in use, by the settings that choose them."""
        names = {"grid.lattice": self.layout.lattice, "generator.method": self.layout.method}
        if self.layout.tileset:
            names["tileset.name"] = self.layout.tileset.name
        return {**names, "style.name": self.style.name, **self.product.names}

    def verdicts_of_entries(self) -> list[Verdict]:
        """What the conditions of its product, its generator and its style say."""
        return [
            *verdicts_on(self.product.entry, self.product.options, self.situation),
            *verdicts_on(GENERATORS[self.layout.method], self.layout.options, self.situation),
            *verdicts_on(STYLES[self.style.name], self.style.options, self.situation),
        ]

    def obey(self, verdict: Verdict) -> "Draft":
        """The draft without the verdict's setting. It is the very same draft if the config does not give that."""
        section = verdict.setting.partition(".")[0] if "." in verdict.setting else ""
        options = self._options_in(section)
        obeyed = obey_in_section(options, section, verdict, self.names)
        return self if obeyed is options else self._with_options(section, obeyed)

    def _options_in(self, section: str) -> Options:
        """The options of a section or, with an empty name, of the top level."""
        return {
            "": self.sections.outline,
            "tileset": self.sections.tiles,
            "grid": self.layout.grid,
            "generator": self.layout.options,
            "style": self.style.options,
            "product": self.product.options,
            "page": self.sections.page,
            "output": self.sections.output,
        }[section]

    def _with_options(self, section: str, options: Any) -> "Draft":
        match section:
            case "grid":
                return replace(self, layout=replace(self.layout, grid=options))
            case "generator":
                return replace(self, layout=replace(self.layout, options=options))
            case "style":
                return replace(self, style=replace(self.style, options=options))
            case "product":
                return replace(self, product=replace(self.product, options=options))
        field = {"": "outline", "tileset": "tiles"}.get(section, section)
        return replace(self, sections=replace(self.sections, **{field: options}))
