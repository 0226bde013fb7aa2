"""A poster's layers. Each is resolved as a poster of its own, on the same page."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import Field

from tileart.config.job import Job
from tileart.config.members import inherited, source_within
from tileart.config.sections import MAX_SEED, Outline
from tileart.config.source import Source
from tileart.products.poster.options import PosterOptions
from tileart.products.poster.placing import ExtentValue, PlaceValue
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Options, validate
from tileart.runtime.randomness import Rng
from tileart.typeset.paper import Paper

_SEED_STREAM = 0x6C61796572


class Layer(Options):
    tileset: Any = Field(None, description="In place of the config's own section.")
    grid: Any = Field(None, description="The same.")
    generator: Any = Field(None, description="The same.")
    style: Any = Field(None, description="The same. With no palette, it has the first layer's.")
    at: PlaceValue | None = Field(None, description="As for a poster.")
    size: ExtentValue | None = Field(None, description="As for a poster.")
    backing: bool | None = Field(None, description="Hide the layers under it. Default: only if it has a mask.")
    seed: int | None = Field(None, ge=0, le=MAX_SEED, description="Default: one that follows from the config's.")


class Layers(Options):
    layers: tuple[Layer, ...] = Field(
        min_length=1, max_length=32, description="Several tilings on one poster, from the bottom up."
    )


def members(
    poster: PosterOptions, outline: Outline, paper: Paper, source: Source, resolve: Callable[..., Job]
) -> list[tuple[str, Job]]:
    """A label and a job for each layer, from the bottom up."""
    if poster.repeat:
        raise ConfigError("a repeat has one layer", "Remove one of the two.", setting=("layers",))
    margin = None if poster.full_bleed and not (poster.title or poster.subtitle) else paper.margin or None
    page = {"size": [paper.width, paper.height], "margin": margin, "bleed": paper.bleed}
    shared = {"kind": "poster", "title": poster.title, "subtitle": poster.subtitle}
    shared |= {key: getattr(poster, key) for key in poster.model_fields_set & {"title_size", "title_at"}}
    rng, found = Rng((outline.seed or 0) ^ _SEED_STREAM), list[tuple[str, Job]]()
    for number, layer in enumerate(validate(Layers, {"layers": outline.layers}).layers):
        derived = rng.below(2**20) if number else outline.seed
        own = inherited(layer, outline)
        box = {key: place for key in ("at", "size") if (place := getattr(layer, key) or getattr(poster, key))}
        product = shared | (box or {"full_bleed": poster.full_bleed})
        seed = derived if layer.seed is None else layer.seed
        config = outline.model_copy(update={**own, "product": product, "page": page, "layers": None, "seed": seed})
        with (within := source_within(source, "layers", number)).locating():
            job = resolve(config, source=within)
        look = job.setup.look
        if found and not look.options.palette:
            look = look.with_context(palette=found[0][1].setup.look.palette)
        backing = bool(job.spec.plan.mask) if layer.backing is None else layer.backing
        # Only the layer itself knows whether it is a maze, so it gets these when it has been resolved.
        ends = {"arrows": poster.arrows, "pictures": poster.pictures} if job.has_ends else {}
        setup = replace(job.setup, look=look, paper=paper, backing=backing)
        job = replace(job, setup=setup, product_options=job.product_options.model_copy(update=ends))
        found.append((f"layer {number + 1}", job))
    return found
