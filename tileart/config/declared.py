"""Every condition that is declared anywhere, for the reference."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tileart.artwork.fields import FieldOptions
from tileart.config import conditions
from tileart.config.formats import ON_THE_FORMATS
from tileart.config.sections import GENERATOR, PLAIN_SECTIONS, PRODUCT, STYLE
from tileart.products.base import Product
from tileart.runtime.conditions import Condition, conditions_of
from tileart.runtime.menus import Menu, OptionsWithMenu

_GENERAL: tuple[Sequence[Condition[...]], ...] = (
    conditions.ON_THE_PRODUCT,
    conditions.ON_THE_DRAFT,
    conditions.ON_THE_PLAN,
    ON_THE_FORMATS,
)


class Declared(NamedTuple):
    """A condition and the entry that brings it. One that always stands has no entry."""

    condition: Condition[...]
    section: str = ""
    entries: tuple[str, ...] = ()
    """The way to the entry through the section's menus, such as `sheet` and then `laser`."""

    @property
    def entry(self) -> str:
        return self.entries[-1] if self.entries else ""


def declared_conditions() -> Iterator[Declared]:
    """The general conditions, and then those of each section and entry."""
    for general in _GENERAL:
        yield from map(Declared, general)
    for model in PLAIN_SECTIONS.values():
        yield from map(Declared, conditions_of(model))
    yield from map(Declared, conditions_of(FieldOptions))
    for menu in (PRODUCT, GENERATOR, STYLE):
        yield from _declared_in_menu(menu, ())


def _declared_in_menu(menu: Menu, outer_entries: tuple[str, ...]) -> Iterator[Declared]:
    for name, entry in menu.entries.items():
        way = (*outer_entries, name)
        for condition in _conditions_of_entry(entry):
            yield Declared(condition, menu.section, way)
        if issubclass(entry.options, OptionsWithMenu):
            yield from _declared_in_menu(entry.options.menu, way)


def _conditions_of_entry(entry: Any) -> Iterator[Condition[...]]:
    """An entry's own conditions, its model's, and those of any variants that stand in for it."""
    variants = entry.variants.values() if isinstance(entry, Product) else ()
    for variant in (entry, *variants):
        yield from variant.conditions
        yield from conditions_of(variant.options)
