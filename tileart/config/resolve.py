"""From a config's outline to a job.

1. The product is chosen.
2. If it has children, each of their configs is resolved in turn, and the job is done.
3. Otherwise the tiles, the generator and the style are chosen, which makes a draft.
4. The draft obeys the conditions of all its entries.
5. Its page and its grid are planned, and the product and the generator check what can be measured.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from tileart.config import conditions
from tileart.config.choices import ProductChoice, choose_product
from tileart.config.draft import Draft, first_draft
from tileart.config.formats import ON_THE_FORMATS
from tileart.config.job import Job
from tileart.config.looks import make_look
from tileart.config.papers import choose_paper
from tileart.config.planning import plan_page_and_grid
from tileart.config.sections import Outline, OutputOptions, Sections, read_sections
from tileart.config.stored import require_count
from tileart.config.texts import blaming_the_text
from tileart.formats.base import Settings, Sprites
from tileart.formats.press import read_press
from tileart.geometry.lattices import LATTICES
from tileart.geometry.shapes import SQUARE
from tileart.geometry.symmetry import has_mirror
from tileart.products.base import Setup
from tileart.products.children import INHERITED, Parent
from tileart.runtime.conditions import Verdict, obey, settle, verdicts
from tileart.runtime.errors import Setting, about
from tileart.runtime.feedback import warn
from tileart.runtime.menus import obey_in_section, verdicts_of_model, verdicts_on
from tileart.runtime.options import Folder, without_unused
from tileart.runtime.source import Source
from tileart.styles import STYLES

_RANDOM_SEEDS = 1_000_000
"""A seed that is picked for the user is below this, so that it is easy to copy."""


def resolve(outline: Outline, source: Source, name: str, folder: Folder) -> Job:
    """Check every section, and fill in every default to suit the rest. With no seed, one is picked."""
    if outline.seed is not None:
        return _resolve(outline, outline.seed, source, name, folder, from_parent=())
    seed = int.from_bytes(os.urandom(4)) % _RANDOM_SEEDS
    job = _resolve(outline, seed, source, f"{name}-seed{seed}", folder, from_parent=())
    if job.order.is_shared and not job.stored:
        warn(
            "with no seed, every run makes another layout, so a sheet's tiles will not match their plan. "
            f"Put `seed: {seed}` in both configs to keep this one."
        )
    return job


def _resolve(
    outline: Outline, seed: int, source: Source, name: str, folder: Folder, from_parent: Sequence[Verdict]
) -> Job:
    """`from_parent` is what a parent's conditions say of the sections that this config inherits."""
    sections = read_sections(outline, folder)
    product = choose_product(sections)
    in_force = verdicts(conditions.ON_THE_PRODUCT, product) + verdicts_of_model(product.options)
    for verdict in in_force:
        if verdict.beside:
            obey(outline, "", verdict, product.names)
    with blaming_the_text((product.options, source)):
        found = _with_children(sections, product, seed, source, name)
        setup, of_the_entries = found or _on_its_own(sections, product, seed, source, from_parent)
        setup.product.check(setup.options, setup)

    formats = setup.situation.formats
    of_the_formats = verdicts(ON_THE_FORMATS, setup)
    for verdict in of_the_formats:
        obey(sections.output, "output", verdict, {**product.names, "grid.lattice": setup.situation.lattice})
    of_the_sections = verdicts_of_model(sections.tiles) + verdicts_of_model(sections.output)
    job = Job(
        **vars(setup),
        name=name,
        formats=formats,
        settings=_file_settings(sections.output, setup, name),
        idle=_reasons((*in_force, *of_the_entries, *of_the_formats, *of_the_sections)),
        inputs=tuple(dict.fromkeys(folder.named)),
    )
    if not job.children and not job.stored:
        with blaming_the_text((job.options, source)):
            job.order_for_files.check(job.spec)
    return job


def _reasons(in_force: Iterable[Verdict]) -> dict[str, str]:
    """Why each setting is idle, whatever its value."""
    reasons: dict[str, str] = {}
    for verdict in in_force:
        if not verdict.only:
            reasons.setdefault(verdict.setting, verdict.because)
    return reasons


def _on_its_own(
    sections: Sections, product: ProductChoice, seed: int, source: Source, from_parent: Sequence[Verdict]
) -> tuple[Setup, list[Verdict]]:
    """A job that generates its own layouts, and the verdicts that are in force on it."""

    def judge(draft: Draft) -> list[Verdict]:
        return [*from_parent, *verdicts(conditions.ON_THE_DRAFT, draft), *draft.verdicts_of_entries()]

    draft = settle(first_draft(sections, product), judge, Draft.obey)
    product = draft.product
    if product.stored:
        require_count(product.stored, product.options.layouts_asked)
    look = make_look(draft.style, draft.situation, draft.defaults.palette)
    old_reasons = product.entry.unused_style(product.options, look)
    look = replace(look, options=without_unused(look.options, ("style",), old_reasons))
    paper, spec = plan_page_and_grid(draft, look)
    setup = Setup(
        kind=product.kind,
        options=product.options,
        situation=draft.situation,
        seed=seed,
        spec=spec,
        order=product.order,
        stored=product.stored,
        look=look,
        paper=paper,
        source=source,
    )
    of_the_plan = verdicts(conditions.ON_THE_PLAN, draft, setup)
    for verdict in of_the_plan:
        draft.obey(verdict)
    _warn_of_lopsided_art(setup)
    return setup, judge(draft) + of_the_plan


def _warn_of_lopsided_art(setup: Setup) -> None:
    """A user's artwork may have a right way round, so it is not mirrored, nor turned against its set's rule."""
    symmetry, tileset = setup.spec.options.wanted_symmetry, setup.spec.tileset
    if not symmetry or not tileset or not tileset.has_art:
        return
    if has_mirror(symmetry, LATTICES[tileset.lattice]):
        warn("generator.symmetry: your artwork is never mirrored, so only the tiles' edges are symmetric")
    elif not tileset.turning.all():
        warn("generator.symmetry: only the edges of tiles that may not turn are symmetric; set `tileset.rotate: true`")


def _with_children(
    sections: Sections, product: ProductChoice, seed: int, source: Source, name: str
) -> tuple[Setup, list[Verdict]] | None:
    """A job that shows its children's layouts, and the verdicts that are in force on it. None if it has no children."""
    entry = product.entry
    if not entry.children or (entry.layers and sections.outline.layers is None):
        return None
    # The children's cells may differ, so the page cannot follow them.
    defaults = entry.defaults(product.options, SQUARE)
    of_the_model = verdicts_of_model(product.options)
    page = without_unused(sections.page, ("page",), entry.unused_page(product.options, sections.page.margin))
    for verdict in of_the_model:
        page = obey(page, "page", verdict, product.names)
    paper = choose_paper(page, defaults, wide=False)

    inherited = [verdict for verdict in of_the_model if verdict.setting.partition(".")[0] in INHERITED]
    child = partial(_child, sections, seed, source, name, inherited)
    layers = sections.outline.layers
    parent = Parent(
        seed, paper, product.subject, bool(product.stored), sections.generator, sections.style, layers, child
    )
    children = tuple(entry.children(product.options, parent))
    if not children:
        return None

    first = children[0]
    situation = replace(
        first.situation,
        subject=product.subject,
        formats=sections.output.formats_for(defaults),
        has_ends=any(child.situation.has_ends for child in children),
        has_children=True,
    )
    judge = partial(verdicts_on, entry, situation=situation)
    options = settle(
        product.options, judge, lambda options, verdict: obey_in_section(options, "product", verdict, product.names)
    )
    setup = Setup(
        kind=product.kind,
        options=options,
        situation=situation,
        seed=seed,
        spec=first.spec,
        order=entry.order(options),
        stored=(),
        look=first.look,
        paper=paper,
        source=source,
        children=children,
    )
    return setup, judge(options)


def _child(
    sections: Sections,
    seed: int,
    source: Source,
    name: str,
    from_parent: Sequence[Verdict],
    own_sections: Mapping[str, object],
    written_at: Setting,
) -> Job:
    """The job of the config with a child's sections in place of its own. A child has no layers, and writes no files."""
    outline = sections.outline.model_copy(update={"seed": seed, "layers": None, "output": None, **own_sections})
    assert outline.seed is not None
    source = _source_within(source, written_at) if written_at else source
    with source.locating():
        return _resolve(outline, outline.seed, source, name, sections.folder, from_parent)


def _source_within(source: Source, written_at: Setting) -> Source:
    """The places of a child's keys, as if they stood where a whole config has them."""
    root = tuple(map(str, written_at))
    places = {setting: place for setting, place in source.places.items() if setting[:1] != root[:1]}
    for setting, place in source.places.items():
        keys = setting[len(root) :]
        if setting[: len(root)] == root and keys:
            is_section = keys[0] in (*INHERITED, "seed")
            places[keys if is_section else ("product", *keys)] = place
    return Source(source.place(written_at), places)


def _file_settings(output: OutputOptions, setup: Setup, name: str) -> Settings:
    """What the formats need to know."""
    with about("output", "profile"):
        press = read_press(output.profile) if output.profile else None
    looks = [child.look for child in setup.children] or [setup.look]
    plotter = output.plotter.for_looks(looks) if output.plotter else None
    sprites = None
    if tileset := setup.spec.tileset:
        look = setup.look
        shows_art = tileset.has_art and look.style is STYLES["art"] and not look.options.model_fields_set
        sprites = Sprites(tileset, look, output.sprite_size, shows_art, name)
    return Settings(output.dpi, output.transparent, plotter, press, output.separations, sprites)
