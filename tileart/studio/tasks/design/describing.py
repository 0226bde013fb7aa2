"""What the controls are built from, and what they show."""

from importlib.metadata import version
from pathlib import Path

from tileart.artwork.fields import KEYS_BY_KIND, FieldOptions
from tileart.config import examples
from tileart.config.job import Job
from tileart.config.schema import config_schema, model_schema
from tileart.config.sections import FIRST_KEYS, GENERATOR, PRODUCT
from tileart.formats import FORMATS
from tileart.generators import GENERATORS
from tileart.geometry.lattices import cell_shape
from tileart.model.levels import AS_GRADES
from tileart.products.children import INHERITED
from tileart.runtime.options import Options
from tileart.studio.guard import MAX_FILE_MEGABYTES
from tileart.studio.tasks.base import Json, Workspace, stamp_of
from tileart.studio.tasks.design.tiles import describe_tiles, job_with_every_tile, shows_tiles
from tileart.studio.tasks.design.usual import usual_values
from tileart.studio.tasks.editing.settings import settings_in, value_at
from tileart.studio.tasks.folder import config_path
from tileart.studio.tasks.inputs import ENDINGS
from tileart.studio.tasks.jobs import Draft, files_named, job_of, written_children
from tileart.studio.tasks.play.games import is_playable
from tileart.styles import STYLES
from tileart.styles.palettes import PALETTES


def catalogue(workspace: Workspace, request: Options) -> Json:
    """All that the page needs to know of tileart itself."""
    release = version("tileart")
    return {
        "schema": config_schema(),
        "first_keys": FIRST_KEYS,
        "field": model_schema(FieldOptions) | {"own_keys": KEYS_BY_KIND},
        "palettes": {name: palette.colours for name, palette in PALETTES.items()},
        "grades": AS_GRADES,
        "endings": ENDINGS,
        "most_megabytes": MAX_FILE_MEGABYTES,
        "formats": list(FORMATS),
        "examples": [_describe_example(name, path, release) for name, path in examples.examples().items()],
    }


def _describe_example(name: str, path: Path, release: str) -> Json:
    """An example for the gallery. Its `stamp` changes whenever its picture may have."""
    text = path.read_text(encoding="utf-8")
    return {
        "name": name,
        "summary": examples.summary(path),
        "purpose": _purpose_of(text),
        "text": text,
        "stamp": stamp_of((release + text).encode()),
    }


def _purpose_of(text: str) -> str:
    """Which of the opening screen's five things a config makes."""
    config = settings_in(text)
    kind, product_keys = PRODUCT.split(value_at(config, "product"))
    kind = kind or PRODUCT.implied_entry(product_keys, "poster")
    method = GENERATOR.split(value_at(config, "generator")).name
    if kind == "book" or "book" in product_keys:
        return "book"
    if kind in ("sheet", "plan"):
        return "tiles"
    if kind == "board":
        return "puzzle"
    if method and GENERATORS[method].puzzles:
        return "puzzle"
    return "mazes" if kind == "handout" else "print"


def written_settings(workspace: Workspace, draft: Draft) -> Json:
    """The config as it is written, with no defaults filled in."""
    file_name = config_path(workspace, draft.path).name
    return {"settings": settings_in(draft.text, file_name)}


def survey(workspace: Workspace, draft: Draft) -> Json:
    """What the controls show that only the job can say: the choices and values in force, idle settings, tiles."""
    job = job_of(workspace, draft)
    tiles = describe_tiles(job, job_with_every_tile(workspace, draft)) if shows_tiles(job) else []
    return {
        "chosen": _choices_in_force(job),
        "idle": _idle_settings(job),
        "usual": usual_values(job),
        "children": [
            {"chosen": _choices_in_force(child), "idle": child.idle, "usual": usual_values(child)}
            for child in written_children(job)
        ],
        "formats": _formats_to_offer(job),
        "tiles": tiles,
        "inputs": [str(path) for path in job.inputs],
        "playable": is_playable(job),
    }


def _choices_in_force(job: Job) -> Json:
    """The entry that is in force in each section, whether or not the config names it."""
    return {
        "tileset": job.spec.tileset.name if job.spec.tileset else None,
        "grid": job.situation.lattice,
        "generator": job.spec.method,
        "style": next(name for name, style in STYLES.items() if style is job.look.style),
        "product": job.kind,
    }


def _idle_settings(job: Job) -> dict[str, str]:
    """The settings that have no effect on the job, and why. One that children inherit must be idle in them all."""
    idle = dict(job.idle)
    if setting := job.product.defaults(job.options, cell_shape(job.situation.lattice)).page_set_by:
        idle["page.size"] = f"`{setting}` sets the page's size"
    if not job.children:
        return idle
    for setting, reason in job.children[0].idle.items():
        section, _, _ = setting.partition(".")
        if section in INHERITED and all(setting in child.idle for child in job.children):
            idle.setdefault(setting, reason)
    return idle


def _formats_to_offer(job: Job) -> list[str]:
    """Every picture format and DXF, those that the config names, and the layout file if there is a layout."""
    extras = {*job.formats, "dxf"}
    if job.count:
        extras.add("json")
    return [name for name in FORMATS if name in extras or FORMATS[name].is_picture]


def input_files(workspace: Workspace, draft: Draft) -> Json:
    """The files that the preview depends on, even those that are missing."""
    return {"paths": [str(path) for path in files_named(workspace, draft)]}
