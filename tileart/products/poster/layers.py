"""A poster's layers. Each is a child job: a poster of its own, on the same page."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from tileart.products.base import Setup
from tileart.products.children import MAX_SEED, OwnSections, Parent
from tileart.products.poster.options import PosterOptions
from tileart.products.poster.placing import ExtentValue, PlaceValue
from tileart.runtime.conditions import clash
from tileart.runtime.options import Options, validate
from tileart.runtime.randomness import Rng
from tileart.typeset.paper import Paper

_SEED_STREAM = 0x6C61796572


class LayerOptions(OwnSections):
    """One entry of `layers`."""

    style: Any = Field(None, description="The same. With no palette, it has the first layer's.")
    at: PlaceValue | None = Field(None, description="As for a poster.")
    size: ExtentValue | None = Field(None, description="As for a poster.")
    backing: bool | None = Field(
        None, description="Hide the layers under it, within a line round its outline. Default: only if it has a mask."
    )
    overprint: bool | None = Field(
        None, description="Let its inks multiply with those beneath, as on a press. Default: as the poster says."
    )
    seed: int | None = Field(None, ge=0, le=MAX_SEED, description="Default: one that follows from the config's.")


class Layers(Options):
    """The config's `layers`."""

    layers: tuple[LayerOptions, ...] = Field(
        min_length=1, max_length=32, description="Several tilings on one poster, from the bottom up."
    )


def layers(poster: PosterOptions, parent: Parent) -> list[Setup]:
    """A job for each layer, from the bottom up."""
    rng = Rng(parent.seed ^ _SEED_STREAM)
    children: list[Setup] = []
    for place, layer in enumerate(validate(Layers, {"layers": parent.layers}).layers):
        usual_seed = rng.below(2**20) if place else parent.seed
        sections = layer.sections | {
            "product": _as_poster(layer, poster, parent.paper),
            "page": _shared_page(poster, parent),
            "seed": usual_seed if layer.seed is None else layer.seed,
        }
        child = parent.child(sections, ("layers", place))
        look = child.look
        if children and not look.options.palette:
            look = look.with_context(palette=children[0].look.palette)
        # Only the layer's job knows whether it is a maze, so these could not go in its config.
        if child.situation.has_ends:
            child = child.with_options(arrows=poster.arrows, pictures=poster.pictures)
        child = replace(child, has_layers_beneath=bool(children))
        child = replace(child, spec=replace(child.spec, has_light_ink=look.palette.has_light_ink))
        overprints = bool(children) and (poster.overprint if layer.overprint is None else layer.overprint)
        if overprints:
            _require_flat_inks(layer, place, [*children, child])
            child = child.with_options(overprint=True)
        backing = bool(child.spec.plan.mask) and not overprints if layer.backing is None else layer.backing
        children.append(replace(child, label=f"layer {place + 1}", look=look, paper=parent.paper, backing=backing))
    return children


def _require_flat_inks(layer: LayerOptions, place: int, so_far: list[Setup]) -> None:
    """Refuse to overprint a layer that hides what is beneath, or where it or one beneath has a changing colour."""
    setting = f"layers.{place}.overprint" if layer.overprint else "product.overprint"
    if layer.backing:
        because = "a backing hides the inks that it would mix with"
        raise clash(setting, beside=f"layers.{place}.backing", because=because, remedy="Remove one of the two.")
    for number, child in enumerate(so_far, start=1):
        style = child.look.options
        has_field = style.vary and style.vary.colour
        if has_field or style.colouring in ("gradient", "distance"):
            beside = "style.vary.colour" if has_field else "style.colouring"
            because = f"only flat inks can overprint, and the colour of layer {number} changes from place to place"
            raise clash(setting, beside=beside, because=because, remedy="Remove one of the two.")


def _as_poster(layer: LayerOptions, poster: PosterOptions, paper: Paper) -> dict[str, object]:
    """The `product` section of a layer's config. It has the title, so that its grid leaves room for that."""
    stage = poster.stage_on(paper)
    poster = poster.scaled_to(paper)
    section: dict[str, object] = {"kind": "poster", "title": poster.title, "subtitle": poster.subtitle}
    for key in poster.model_fields_set & {"title_size", "title_at"}:
        section[key] = getattr(poster, key)
    at = (stage.place(layer.at) if stage else layer.at) or poster.at
    size = (stage.size(layer.size) if stage else layer.size) or poster.size
    if at or size:
        return section | {"at": at, "size": size}
    return section | {"full_bleed": poster.full_bleed}


def _shared_page(poster: PosterOptions, parent: Parent) -> dict[str, object]:
    """The `page` section of a layer's config."""
    paper = parent.paper
    has_margin = paper.margin and (poster.has_caption or not poster.full_bleed)
    return {"size": [paper.width, paper.height], "margin": paper.margin if has_margin else None, "bleed": paper.bleed}
