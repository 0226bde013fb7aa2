"""From a config's top level, its `TopLevel`, to a job.

1. The seed is picked if there is none, and the product is chosen.
2. If the product has children, `parents.py` resolves each of their configs by these same steps.
3. Otherwise the tiles, the generator and the style are chosen, which makes a draft. The draft obeys the conditions of
   all its entries, and then its page and its grid are planned.
4. Either way, the product checks what can be measured, and the formats' conditions are obeyed.
5. A job that generates its own layouts has its grid built, and checked by its generator.

If the config names no method, steps 3 to 5 are tried with each layout that suits its style or its tiles, until one
passes.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tileart.config import conditions
from tileart.config.choices import ProductChoice, choose_product
from tileart.config.draft import JobDraft, first_draft
from tileart.config.formats import ON_THE_FORMATS, file_settings
from tileart.config.job import Job
from tileart.config.layouts import choose_layout, choose_tileset, require_fit, usual_layouts
from tileart.config.looks import make_look
from tileart.config.parents import resolve_parent
from tileart.config.planning import plan_page_and_grid
from tileart.config.sections import Sections, TopLevel, read_sections
from tileart.config.stored import require_count
from tileart.config.texts import blame_unprintable_text
from tileart.geometry.lattices import LATTICES
from tileart.geometry.symmetry import has_mirror
from tileart.model.usual_layouts import UsualLayout
from tileart.products.base import Setup
from tileart.runtime.conditions import Verdict, obey, settle, verdicts
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import report_on_success, warn
from tileart.runtime.menus import verdicts_of_model
from tileart.runtime.options import Folder
from tileart.runtime.source import ConfigSource

_RANDOM_SEEDS = 1_000_000
"""A seed that is picked for the user is below this, so that it is easy to copy."""


def resolve(top_level: TopLevel, source: ConfigSource, name: str, folder: Folder) -> Job:
    """Check every section, and fill in every default to suit the rest. With no seed, one is picked."""
    if top_level.seed is not None:
        return _resolve(name, folder, top_level, source)
    seed = int.from_bytes(os.urandom(4)) % _RANDOM_SEEDS
    job = _resolve(f"{name}-seed{seed}", folder, top_level.model_copy(update={"seed": seed}), source)
    if job.order.is_shared and not job.stored:
        warn(
            "with no seed, every run makes another layout, so the tiles that you make will not match their map. "
            f"Put `seed: {seed}` in both configs to keep this one."
        )
    return job


def _resolve(
    name: str, folder: Folder, top_level: TopLevel, source: ConfigSource, from_parent: Sequence[Verdict] = ()
) -> Job:
    """The job of a config that has its seed. `from_parent` is what a parent's conditions say of its sections."""
    sections = read_sections(top_level, folder)
    product = choose_product(sections)
    if product.entry.style and not sections.style.name:
        sections = replace(sections, style=sections.style._replace(name=product.entry.style))
    for verdict in _verdicts_on(product):
        if verdict.is_refusal:
            obey(top_level, "", verdict, product.names)

    with blame_unprintable_text((product.options, source)):
        if parent := resolve_parent(sections, product, source, partial(_resolve, name, folder)):
            return _finish(name, sections, product, *parent)
        tileset = choose_tileset(sections, product)

        def job_with(usual: UsualLayout | None) -> Job:
            draft = first_draft(sections, product, choose_layout(sections, product, tileset, usual))
            return _finish(name, sections, product, *_resolve_alone(draft, source, from_parent))

        for usual in usual_layouts(sections, product, tileset):
            # A default never clashes with what the user has set: it gives way to the next.
            with suppress(ConfigError), report_on_success():
                job = job_with(usual)
                require_fit(usual, sections, job.spec)
                return job
        return job_with(None)


def _finish(name: str, sections: Sections, product: ProductChoice, setup: Setup, entry_verdicts: list[Verdict]) -> Job:
    """The job, once its product, its formats and its generator have checked it."""
    setup.product.check(setup.options, setup)
    format_verdicts = verdicts(ON_THE_FORMATS, setup)
    for verdict in format_verdicts:  # this only warns or refuses: it is too late to leave a setting out
        obey(sections.output, "output", verdict, {**product.names, "grid.lattice": setup.situation.lattice})
    section_verdicts = verdicts_of_model(sections.tileset) + verdicts_of_model(sections.output)
    job = Job(
        **vars(setup),
        name=name,
        formats=setup.situation.formats,
        settings=file_settings(sections.output, setup, name),
        idle=_reasons((*entry_verdicts, *_verdicts_on(product), *format_verdicts, *section_verdicts)),
        inputs=tuple(dict.fromkeys(sections.folder.named)),
    )
    if not job.children and not job.stored:
        job.order_for_files.check(job.spec)
    return job


def _verdicts_on(product: ProductChoice) -> list[Verdict]:
    return verdicts(conditions.ON_THE_PRODUCT, product) + verdicts_of_model(product.options)


def _reasons(in_force: Iterable[Verdict]) -> dict[str, str]:
    """Why each setting is idle, whatever its value."""
    reasons: dict[str, str] = {}
    for verdict in in_force:
        if not verdict.only:
            reasons.setdefault(verdict.setting, verdict.because)
    return reasons


def _resolve_alone(
    first: JobDraft, source: ConfigSource, from_parent: Sequence[Verdict]
) -> tuple[Setup, list[Verdict]]:
    """A job that has no children, and the verdicts that are in force on it."""

    def judge(draft: JobDraft) -> list[Verdict]:
        return [*from_parent, *verdicts(conditions.ON_THE_DRAFT, draft), *draft.verdicts_of_entries()]

    draft = settle(first, judge, JobDraft.obey)
    product = draft.product
    if product.stored:
        require_count(product.stored, product.options.layouts_asked)
    look = make_look(draft.style, draft.situation, draft.defaults.palette)
    paper, spec = plan_page_and_grid(draft, look)
    setup = Setup(
        kind=product.kind,
        options=product.options,
        situation=draft.situation,
        seed=first.sections.seed,
        spec=spec,
        order=product.order,
        stored=product.stored,
        look=look,
        paper=paper,
        source=source,
    )
    plan_verdicts = verdicts(conditions.ON_THE_PLAN, draft, setup)
    for verdict in plan_verdicts:  # this only warns or refuses: it is too late to leave a setting out
        draft.obey(verdict)
    _warn_if_art_breaks_symmetry(setup)
    return setup, judge(draft) + plan_verdicts


def _warn_if_art_breaks_symmetry(setup: Setup) -> None:
    """Warn if only the tiles' edges will be symmetric.

    A user's artwork may have a right way round, so it is not mirrored, nor turned against its set's rule.
    """
    symmetry, tileset = setup.spec.options.wanted_symmetry, setup.spec.tileset
    if not symmetry or not tileset or not tileset.has_art:
        return
    if has_mirror(symmetry, LATTICES[tileset.lattice]):
        warn("generator.symmetry: your artwork is never mirrored, so only the tiles' edges are symmetric")
    elif not tileset.turning.all():
        warn("generator.symmetry: only the edges of tiles that may not turn are symmetric; set `tileset.rotate: true`")
