"""A draft of a job: all its entries are chosen, and its page and its grid are still to be planned."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tileart.config.choices import LayoutChoice, ProductChoice, StyleChoice
from tileart.config.layouts import choose_border, method_gives_way, style_picks_tiles
from tileart.config.looks import choose_palette, choose_style
from tileart.config.sections import Sections
from tileart.formats import any_holds_layout
from tileart.generators import GENERATORS
from tileart.geometry.lattices import cell_shape
from tileart.model.situation import Situation
from tileart.products.base import Defaults
from tileart.runtime.conditions import Verdict
from tileart.runtime.menus import obey_in_section, verdicts_of_entry
from tileart.runtime.options import Options
from tileart.styles import STYLES


@dataclass(frozen=True)
class JobDraft:
    """The chosen entries with the sections as written. Obeying a condition gives a draft with a setting fewer."""

    sections: Sections
    product: ProductChoice
    layout: LayoutChoice
    style: StyleChoice

    @cached_property
    def defaults(self) -> Defaults:
        return self.product.entry.defaults(self.product.options, cell_shape(self.layout.lattice))

    @cached_property
    def situation(self) -> Situation:
        situation = _situation(self.sections, self.product, self.layout, self.defaults)
        palette = choose_palette(self.style, situation, self.defaults.palette)
        return replace(situation, has_one_ink=palette.has_one_ink)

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
            *verdicts_of_entry(self.product.entry, self.product.options, self.situation),
            *self._verdicts_of_generator(),
            *verdicts_of_entry(STYLES[self.style.name], self.style.options, self.situation),
        ]

    def _verdicts_of_generator(self) -> list[Verdict]:
        """What the generator's conditions say.

        If no layout will be made, those on the generator's own section are dropped. `Job.with_one_layout` tries them.
        """
        verdicts = verdicts_of_entry(GENERATORS[self.layout.method], self.layout.options, self.situation)
        if self.situation.shows_layout or any_holds_layout(self.situation.formats):
            return verdicts
        return [verdict for verdict in verdicts if verdict.section != "generator"]

    def obey(self, verdict: Verdict) -> "JobDraft":
        """The draft without the verdict's setting. It is the very same draft if the config does not give that."""
        section = verdict.section
        options = self._options_in(section)
        obeyed = obey_in_section(options, section, verdict, self.names)
        return self if obeyed is options else self._with_options(section, obeyed)

    def _options_in(self, section: str) -> Options:
        """The options of a section or, with an empty name, of the top level."""
        return {
            "": self.sections.top_level,
            "tileset": self.sections.tileset,
            "grid": self.layout.grid,
            "generator": self.layout.options,
            "style": self.style.options,
            "product": self.product.options,
            "page": self.sections.page,
            "output": self.sections.output,
        }[section]

    def _with_options(self, section: str, options: Any) -> "JobDraft":
        match section:
            case "grid":
                return replace(self, layout=replace(self.layout, grid=options))
            case "generator":
                return replace(self, layout=replace(self.layout, options=options))
            case "style":
                return replace(self, style=replace(self.style, options=options))
            case "product":
                return replace(self, product=replace(self.product, options=options))
        field = section or "top_level"
        return replace(self, sections=replace(self.sections, **{field: options}))


def first_draft(sections: Sections, product: ProductChoice, layout: LayoutChoice) -> JobDraft:
    """The draft for this product and layout, which has yet to obey any condition of its entries."""
    defaults = product.entry.defaults(product.options, cell_shape(layout.lattice))
    situation = _situation(sections, product, layout, defaults)
    usual_style = defaults.style or GENERATORS[layout.method].style
    return JobDraft(sections, product, layout, choose_style(sections, situation, usual_style))


def _situation(sections: Sections, product: ProductChoice, layout: LayoutChoice, defaults: Defaults) -> Situation:
    """The facts that these choices settle."""
    order = product.order
    stored = product.stored_tilings
    needs_mazes = order.mazes and product.subject != "pieces"
    has_stored_maze = any(tiling.maze for tiling in stored)
    return Situation(
        subject=product.subject,
        lattice=layout.lattice,
        tileset=layout.tileset,
        stored_tilesets=tuple(tiling.tileset for tiling in stored),
        formats=sections.output.formats_for(defaults),
        margin=sections.page.margin,
        border=stored[0].border if stored else choose_border(layout),
        is_stored=bool(product.stored),
        shows_layout=bool(product.stored or order.count),
        is_maze=needs_mazes or layout.method == "maze" or has_stored_maze,
        has_ends=needs_mazes or layout.options.has_ends or has_stored_maze,
        picks_freely=layout.options.picks_freely,
        draws_one_line=layout.options.draws_one_line or any(tiling.line is not None for tiling in stored),
        weaves=layout.options.weaves or any(tiling.weave for tiling in stored),
        has_scales=bool(layout.grid.scales) or any(tiling.spans is not None for tiling in stored),
        has_drop=bool(product.options.drop),
        has_pins=bool(layout.grid.pins),
        has_mask=bool(layout.grid.mask),
        has_children=False,
        is_real=product.entry.real_tiles,
        is_for_pencil=order.is_for_pencil,
        method_gives_way=method_gives_way(sections, product),
        style_gives_way=not sections.style.name,
        style_picks_tiles=style_picks_tiles(sections, product),
        style_keys=sections.style.keys,
    )
