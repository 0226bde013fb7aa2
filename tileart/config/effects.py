"""Settings that are sound in themselves, but that the rest of the config leaves with nothing to do."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from tileart.config.sections import GENERATOR, Outline, PageOptions
from tileart.errors import ConfigError, Setting
from tileart.feedback import warn
from tileart.generators import GENERATORS
from tileart.generators.base import Subject
from tileart.grid import NORTH, WEST
from tileart.options import squash

if TYPE_CHECKING:
    from tileart.config.job import Job

_Idle = Iterator[tuple[Setting, str, str]]
_RULE_WORDS = {"fill", "fit", "turning", "no_turning", "flipping", "no_flipping"}
_PUZZLE_WORDS = {"puzzle", "cut", "scale", "pieces", *_RULE_WORDS}


def warn_of_idle_settings(job: "Job", outline: Outline, page: PageOptions, kind: str, subject: Subject) -> None:
    """These are only warnings, because one config often serves several products in turn."""
    words = _handout(job, subject) if kind == "handout" else ()
    for setting, why, remedy in (*_layout(job, outline), *_weights(job, outline), *_page(job, page, kind), *words):
        place = job.source.place(setting)
        warn(str(ConfigError(f"this has no effect, because {why}", remedy, setting=setting, place=place)))


def _layout(job: "Job", outline: Outline) -> _Idle:
    if job.wants.count or "json" in job.formats:
        return
    why, remedy = (
        "the sheet holds whole sets of tiles and no layout",
        "Remove it, or add `copies: layout` to the product.",
    )
    if outline.grid is not None:
        yield ("grid",), why, remedy
    picks_tiles = outline.tileset is None and GENERATORS[job.order.method].tileset
    if outline.generator is not None and not job.stored and (GENERATOR.split(outline.generator)[1] or not picks_tiles):
        yield ("generator",), why, remedy


def _weights(job: "Job", outline: Outline) -> _Idle:
    """Only those in the config: a tileset file's own weights serve other configs too."""
    if not isinstance(outline.tileset, Mapping) or "weights" not in map(squash, outline.tileset) or job.compared:
        return
    poses, setting = job.order.tileset.poses, ("tileset", "weights")
    if not poses.weights.all() or (poses.weights == poses.weights[0]).all():
        return
    if job.order.method == "puzzle":
        yield setting, "a puzzle uses every tile of its set", "Remove it."
    elif job.order.method == "seeded":
        pairs = {(codes[NORTH], codes[WEST]) for codes in poses.codes.tolist()}
        if len(pairs) == len(poses) or getattr(job.order.options, "tiles", None):
            yield setting, "a minimum set has only one tile for each place", "Remove it, or use method: random."


def _page(job: "Job", page: PageOptions, kind: str) -> _Idle:
    options = job.product_options
    if page.bleed and kind == "plan":
        yield ("page", "bleed"), "a plan has no background to run past the edges", "Remove it."
    if (
        page.margin
        and getattr(options, "full_bleed", False)
        and not (options.title or getattr(options, "subtitle", ""))
    ):
        yield ("page", "margin"), "full_bleed runs the tiles off the page", "Remove one of the two."


def _handout(job: "Job", subject: Subject) -> _Idle:
    given = dict(job.product_options)
    unprinted = dict.fromkeys(_PUZZLE_WORDS if subject == "tiles" else (), "a page of mazes does not print it")
    if given["instructions"] is not None:
        unprinted = dict.fromkeys(_RULE_WORDS, "`instructions` takes its place") | unprinted
    if given["book"]:
        unprinted |= dict.fromkeys(("name", "date"), "a book has no line for a name or a date")
    if given["answers"] == "none":
        unprinted["answers"] = "there are no answer pages"
        if given["answers_per_page"]:
            yield ("product", "answers_per_page"), unprinted["answers"], "Remove it."
    for word in sorted(given["words"].model_fields_set & unprinted.keys()):
        yield ("product", "words", word), unprinted[word], "Remove it."
