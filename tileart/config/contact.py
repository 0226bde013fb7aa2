"""The configs that a contact sheet compares. Each is resolved as a poster, so a thumbnail is what its label gives."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from tileart.config.job import Job
from tileart.config.sections import GENERATOR, STYLE, GridOptions, Outline
from tileart.generators.seeded import minimum_sets
from tileart.model.tiling import Subject, Tiling
from tileart.products.contact import MOST_THUMBNAILS, ContactOptions
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import warn_unused
from tileart.styles import STYLES
from tileart.styles.palettes import PALETTES

_Resolve = Callable[[Outline], Job]
_Choices = Iterator[tuple[str, Job]]
_SMALL_GRID = {"columns": 16, "rows": 16}


def settled(options: ContactOptions, subject: Subject, is_stored: bool) -> ContactOptions:
    """The options with what to compare, if they leave that out."""
    usual = "palettes" if is_stored else "seeds" if subject == "tiles" else "solutions"
    return options.model_copy(update={"over": options.over or usual})


def choices(options: ContactOptions, outline: Outline, grid: GridOptions, resolve: _Resolve) -> list[tuple[str, Job]]:
    """Each thumbnail's label and job. Solutions all come from one job, so they have none."""
    if options.over == "solutions":
        return []
    poster = outline.model_copy(update={"product": {"kind": "poster", "title": options.title}})
    if options.over == "minimum-sets" and not (grid.columns or grid.rows or grid.mask):
        poster = poster.model_copy(update={"grid": grid.model_copy(update=_SMALL_GRID)})
    return list(islice(_SERIES[str(options.over)](poster, resolve, options), options.count))


def _refusal(cause: str, remedy: str) -> ConfigError:
    return ConfigError(cause, remedy, setting=("product", "over"))


def _seeds(poster: Outline, resolve: _Resolve, options: ContactOptions) -> _Choices:
    job = resolve(poster)
    if job.stored:
        raise _refusal("a layout file is the same with every seed", "Use styles or palettes.")
    for seed in range(job.seed, job.seed + options.total):
        yield f"seed: {seed % 2**63}", replace(job, seed=seed % 2**63)


def _styles(poster: Outline, resolve: _Resolve, options: ContactOptions) -> _Choices:
    job, keys = resolve(poster), STYLE.split(poster.style)[1]
    if job.subject == "pieces":
        raise _refusal("polyominoes have only one style", "Use solutions, seeds or palettes.")
    woven = job.spec.options.weaves or any(isinstance(t, Tiling) and t.weave for t in job.stored)
    for name, style in STYLES.items():
        if not style.fault_with(job.spec.tileset) and (style.bridges or not woven):
            kept = {key: value for key, value in keys.items() if name in STYLE.owners(key)}
            own = kept if style is job.setup.look.style else {k: v for k, v in kept.items() if k == "palette"}
            label = f"name: {name}" if own else f"style: {name}"
            yield label, resolve(poster.model_copy(update={"style": {"name": name, **own}}))


def _palettes(poster: Outline, resolve: _Resolve, options: ContactOptions) -> _Choices:
    style, keys = STYLE.split(poster.style)
    resolve(poster)  # the config's own palette is not shown, but a fault in it is still a fault
    for name in PALETTES:
        section = {"name": style, **keys, "palette": name}
        yield f"palette: {name}", resolve(poster.model_copy(update={"style": section}))


def _minimum_sets(poster: Outline, resolve: _Resolve, options: ContactOptions) -> _Choices:
    method, keys = GENERATOR.split(poster.generator)
    if method not in (None, "seeded"):
        raise _refusal(f"method: {method} uses no minimum set", "Use method: seeded, or over: seeds.")
    job = resolve(poster.model_copy(update={"generator": {"method": "seeded", **keys}}))
    if job.spec.options.has_own_tiles:
        warn_unused(("generator", "tiles"), "the sheet shows every minimum set", "Remove it, or use over: seeds.")
    with about("tileset"):
        found = list(islice(minimum_sets(job.spec.tileset), MOST_THUMBNAILS + 1))
    if len(found) > MOST_THUMBNAILS and not options.count:
        cause = f"{job.spec.tileset.name} has more than {MOST_THUMBNAILS:,} minimum sets"
        raise _refusal(cause, "Give a count, or narrow the set with `include`.")
    for tiles in found:
        spec = replace(job.spec, options=job.spec.options.model_copy(update={"tiles": tiles}))
        yield f"tiles: [{', '.join(tiles)}]", replace(job, spec=spec)


_SERIES = {"seeds": _seeds, "styles": _styles, "palettes": _palettes, "minimum-sets": _minimum_sets}
