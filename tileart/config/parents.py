"""Resolving a job whose product has children. `products/children.py` says what those are."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tileart.config.choices import ProductChoice
from tileart.config.job import Job
from tileart.config.papers import choose_paper
from tileart.config.sections import Sections, TopLevel
from tileart.geometry.shapes import SQUARE
from tileart.model.situation import Situation
from tileart.products.base import ProductOptions, Setup
from tileart.products.children import INHERITED, Parent
from tileart.runtime.conditions import Verdict, obey, settle, verdicts
from tileart.runtime.errors import Setting
from tileart.runtime.menus import obey_in_section, verdicts_of_entry, verdicts_of_model
from tileart.runtime.source import ConfigSource
from tileart.typeset.paper import Paper

Resolve = Callable[[TopLevel, ConfigSource, Sequence[Verdict]], Job]
"""Resolves a child's config, given what its parent's conditions say of the sections that it inherits."""


class _Family(NamedTuple):
    paper: Paper
    children: tuple[Setup, ...]
    situation: Situation
    """The parent's, which is that of its first child in all that only a child can say."""


def resolve_parent(
    sections: Sections, product: ProductChoice, source: ConfigSource, resolve: Resolve
) -> tuple[Setup, list[Verdict]] | None:
    """The job that shows its children's layouts, and the verdicts that are in force on it. None if it has none."""
    entry = product.entry
    awaits_layers = entry.layers and sections.top_level.layers is None
    if not entry.children or awaits_layers:
        return None

    of_the_model = verdicts_of_model(product.options)
    family = _family(sections, product, source, resolve, of_the_model)
    if not family:
        return None
    # The entry's own conditions can be tested only now. If they bear on the page or the children, those are made again.
    of_the_entry = verdicts(entry.conditions, product.options, family.situation)
    if any(verdict.section in ("page", *INHERITED) for verdict in of_the_entry):
        family = _family(sections, product, source, resolve, of_the_model + of_the_entry) or family
    paper, children, situation = family

    first = children[0]
    options = _settle_options(product, situation)
    in_force = verdicts_of_entry(entry, options, situation)
    for verdict in in_force:
        obey(sections.output, "output", verdict, product.names)
    setup = Setup(
        kind=product.kind,
        options=options,
        situation=situation,
        seed=sections.seed,
        spec=first.spec,
        order=entry.order(options),
        stored=(),
        look=first.look,
        paper=paper,
        source=source,
        children=children,
    )
    return setup, in_force


def _family(
    sections: Sections, product: ProductChoice, source: ConfigSource, resolve: Resolve, in_force: Sequence[Verdict]
) -> _Family | None:
    """The parent's page and its children, both of which obey these verdicts. None if the product gives no children."""
    entry = product.entry
    assert entry.children
    # The children's cells may differ, so the page cannot follow them.
    defaults = entry.defaults(product.options, SQUARE)
    page = sections.page
    for verdict in in_force:
        page = obey(page, "page", verdict, product.names)
    paper = choose_paper(page, defaults, wide=False)

    inherited = [verdict for verdict in in_force if verdict.section in INHERITED]
    parent = Parent(
        seed=sections.seed,
        paper=paper,
        subject=product.subject,
        is_stored=bool(product.stored),
        generator=sections.generator,
        style=sections.style,
        layers=sections.top_level.layers,
        child=partial(_resolve_child, resolve, sections.top_level, source, inherited),
    )
    children = tuple(entry.children(product.options, parent))
    if not children:
        return None
    situation = replace(
        children[0].situation,
        subject=product.subject,
        formats=sections.output.formats_for(defaults),
        has_ends=any(child.situation.has_ends for child in children),
        has_children=True,
    )
    return _Family(paper, children, situation)


def _settle_options(product: ProductChoice, situation: Situation) -> ProductOptions:
    """The product's options, once they have obeyed its conditions."""
    return settle(
        product.options,
        judge=lambda options: verdicts_of_entry(product.entry, options, situation),
        obey_one=lambda options, verdict: obey_in_section(options, "product", verdict, product.names),
    )


def _resolve_child(
    resolve: Resolve,
    parent: TopLevel,
    source: ConfigSource,
    inherited: Sequence[Verdict],
    own_sections: Mapping[str, object],
    written_at: Setting,
) -> Job:
    """The parent's config with a child's sections in place of its own. A child has no layers, and writes no files."""
    top_level = parent.model_copy(update={"layers": None, "output": None, **own_sections})
    if written_at:
        source = _source_within(source, written_at)
    with source.locate_errors():
        return resolve(top_level, source, inherited)


def _source_within(source: ConfigSource, written_at: Setting) -> ConfigSource:
    """The places of a child's keys, as if they stood where a whole config has them."""
    root = tuple(map(str, written_at))
    places = {setting: place for setting, place in source.places.items() if setting[:1] != root[:1]}
    for setting, place in source.places.items():
        keys = setting[len(root) :]
        if setting[: len(root)] == root and keys:
            is_top_level = keys[0] in (*INHERITED, "seed")
            places[keys if is_top_level else ("product", *keys)] = place
    return ConfigSource(source.place(written_at), places)
