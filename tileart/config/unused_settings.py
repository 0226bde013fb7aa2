"""Settings that are sound in themselves, but that the rest of the config leaves with nothing to do."""

from collections.abc import Iterator, Mapping

from tileart.config.job import Job
from tileart.config.sections import GENERATOR, Outline, OutputOptions
from tileart.formats import LAYOUT_FORMATS, PICTURE_FORMATS
from tileart.generators import GENERATORS
from tileart.geometry.lattices import LATTICES
from tileart.geometry.symmetry import has_mirror
from tileart.model.tiling import Tiling
from tileart.products.wants import CodedMazes, GradedMazes
from tileart.runtime.errors import Setting
from tileart.runtime.feedback import warn, warn_unused
from tileart.runtime.options import squash

_Idle = Iterator[tuple[Setting, str, str]]


def warn_of_idle_settings(job: Job, outline: Outline, output: OutputOptions) -> None:
    of_the_layout = *_layout(job, outline), *_weights(job, outline), *_mazes(job)
    of_the_drawing = *_ends(job), *_scales(job), *_output(job, output)
    for setting, why, remedy in (*of_the_layout, *of_the_drawing):
        warn_unused(setting, why, remedy)
    _warn_of_lopsided_art(job)


def _warn_of_lopsided_art(job: Job) -> None:
    """A user's artwork may have a right way round, so it is not mirrored, nor turned against its set's rule."""
    symmetry, tileset = job.spec.options.wanted_symmetry, job.spec.tileset
    if not symmetry or not tileset.has_art or job.members:
        return
    if has_mirror(symmetry, LATTICES[tileset.lattice]):
        warn("generator.symmetry: your artwork is never mirrored, so only the tiles' edges are symmetric")
    elif not tileset.turning.all():
        warn("generator.symmetry: only the edges of tiles that may not turn are symmetric; set `tileset.rotate: true`")


def _layout(job: Job, outline: Outline) -> _Idle:
    if job.wants.count or LAYOUT_FORMATS & {*job.formats}:
        return
    why, remedy = (
        "the sheet holds whole sets of tiles and no layout",
        "Remove it, or add `copies: layout` to the product.",
    )
    picks_lattice = isinstance(outline.grid, Mapping) and [*map(squash, outline.grid)] == ["lattice"]
    if outline.grid is not None and not picks_lattice:
        yield ("grid",), why, remedy
    picks_tiles = outline.tileset is None and GENERATORS[job.spec.method].tileset
    if outline.generator is not None and not job.stored and (GENERATOR.split(outline.generator)[1] or not picks_tiles):
        yield ("generator",), why, remedy


def _weights(job: Job, outline: Outline) -> _Idle:
    """Only those in the config: a tileset file's own weights serve other configs too."""
    if not isinstance(outline.tileset, Mapping) or "weights" not in map(squash, outline.tileset) or job.members:
        return
    poses, setting = job.spec.tileset.poses, ("tileset", "weights")
    if not poses.weights.all() or (poses.weights == poses.weights[0]).all():
        return
    if job.spec.method == "puzzle":
        yield setting, "a puzzle uses every tile of its set", "Remove it."
    elif job.spec.method == "seeded":
        pairs = set(map(tuple, poses.codes[:, LATTICES[job.spec.tileset.lattice].entry_sides].tolist()))
        if len(pairs) == len(poses) or job.spec.options.has_own_tiles:
            yield setting, "a minimum set has only one tile for each place", "Remove it, or use method: random."


def _mazes(job: Job) -> _Idle:
    wants, spec = job.wants, job.spec
    if isinstance(wants, CodedMazes):
        if wants.pupils and not spec.plan.holds_name:
            yield ("product", "names"), "the codes say which mazes to make", "Remove it."
        return
    is_in_product = isinstance(wants, GradedMazes) and any(wants.levels)
    if (spec.level or is_in_product) and not job.stored and not spec.follows_level:
        yield (
            ("product" if is_in_product else "generator", "difficulty"),
            f"with method: {spec.method} a level only chooses the size, which the grid has settled",
            "Remove it, leave out the grid's size, or use method: maze.",
        )


def _ends(job: Job) -> _Idle:
    """A poster's settings for a maze's ends and route. With layers, only the whole job knows whether they act."""
    if job.kind != "poster":
        return
    given = job.product_options.model_fields_set
    if not any(shown.has_ends for shown in job.members or (job,)):
        for key in sorted(given & {"arrows", "pictures", "solution"}):
            yield ("product", key), "there is no maze", "Remove it, or use method: maze."
    elif "arrows" in given and getattr(job.product_options, "full_bleed", False) and not job.members:
        yield ("product", "arrows"), "the maze's ends are off the page", "Remove it."


def _scales(job: Job) -> _Idle:
    if job.spec.plan.scales and job.spec.plan.border == "closed":
        yield ("grid", "border"), "a path crosses every side of these tiles", "Remove it."
    has_sizes = job.spec.plan.scales or any(isinstance(one, Tiling) and one.spans is not None for one in job.stored)
    if has_sizes and job.setup.look.swells and not job.members:
        yield (
            ("style", "vary", "width"),
            "lines cannot swell on tiles of several sizes",
            "Use `grid.scales.by` instead.",
        )


def _output(job: Job, output: OutputOptions) -> _Idle:
    if output.profile and not {"pdf", "tiff"} & {*job.formats}:
        yield ("output", "profile"), "it changes only PDF and TIFF", "Add one of them to the formats."
    if output.sprite_size and not {"tsx", "tmx"} & {*job.formats}:
        yield ("output", "sprite_size"), "it changes only a sprite sheet", "Add tsx or tmx to the formats."
    if getattr(job.product_options, "process", None) == "ceramic" and not {"stl", "3mf"} & {*job.formats}:
        for key in sorted(job.product_options.model_fields_set & {"thickness", "depth"}):
            yield ("product", key), "it changes only a stamp's block", "Add stl to the formats."
    if not PICTURE_FORMATS & {*job.formats}:
        for key in sorted(output.model_fields_set & {"dpi", "transparent", "separations"}):
            yield ("output", key), "none of the formats is a picture", "Remove it."
