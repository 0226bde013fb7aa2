"""What the controls are built from, and what they show."""

import hashlib
from importlib.metadata import version

from tileart.artwork.fields import KEYS_BY_KIND, FieldOptions
from tileart.config import examples
from tileart.config.job import Job
from tileart.config.schema import config_schema, model_schema
from tileart.config.sections import GENERATOR, PRODUCT
from tileart.formats import FORMATS
from tileart.generators import GENERATORS
from tileart.model.levels import AS_GRADES
from tileart.products.children import INHERITED
from tileart.runtime.options import Options
from tileart.studio.guard import MAX_FILE_MEGABYTES
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.tiles import pictures, shows_tiles, with_every_tile
from tileart.studio.tasks.editing.settings import setting, settings_in
from tileart.studio.tasks.folder import config_path
from tileart.studio.tasks.inputs import ENDINGS
from tileart.studio.tasks.jobs import Draft, files_named, job_of, written_children
from tileart.studio.tasks.play.games import is_playable
from tileart.styles import STYLES
from tileart.styles.palettes import PALETTES


def _purpose(text: str) -> str:
    """Which of the opening screen's five things an example makes."""
    data = settings_in(text)
    kind, keys = PRODUCT.split(setting(data, "product"))
    kind, method = kind or PRODUCT.implied_entry(keys, "poster"), GENERATOR.split(setting(data, "generator")).name
    if kind == "book" or "book" in keys:
        return "book"
    if kind in ("sheet", "plan"):
        return "tiles"
    if method and GENERATORS[method].puzzles:
        return "puzzle"
    return "mazes" if kind == "handout" else "print"


def catalogue(workspace: Workspace, arguments: Options) -> Json:
    """All that the page needs to know of tileart itself."""
    listed, release = [], version("tileart")
    for name, path in examples.examples().items():
        text = path.read_text(encoding="utf-8")
        stamp = hashlib.sha256((release + text).encode()).hexdigest()[:16]
        about = {"name": name, "summary": examples.summary(path), "purpose": _purpose(text)}
        listed.append(about | {"text": text, "stamp": stamp})
    return {
        "schema": config_schema(),
        "field": model_schema(FieldOptions) | {"own_keys": KEYS_BY_KIND},
        "palettes": {name: palette.colours for name, palette in PALETTES.items()},
        "grades": AS_GRADES,
        "endings": ENDINGS,
        "most_megabytes": MAX_FILE_MEGABYTES,
        "formats": list(FORMATS),
        "examples": listed,
    }


def settings(workspace: Workspace, draft: Draft) -> Json:
    """The config as it is written."""
    return {"settings": settings_in(draft.text, config_path(workspace, draft.path).name)}


def _chosen(job: Job) -> Json:
    """The entry that is in force in each section, whether or not the config names it."""
    return {
        "tileset": job.spec.tileset.name if job.spec.tileset else None,
        "grid": job.situation.lattice,
        "generator": job.spec.method,
        "style": next(name for name, style in STYLES.items() if style is job.look.style),
        "product": job.kind,
    }


def _idle(job: Job) -> dict[str, str]:
    """The settings that the job can do nothing with, and why. One that children inherit must be idle in them all."""
    idle = dict(job.idle)
    for setting_name, because in job.children[0].idle.items() if job.children else ():
        is_inherited = setting_name.partition(".")[0] in INHERITED
        if is_inherited and all(setting_name in child.idle for child in job.children):
            idle.setdefault(setting_name, because)
    return idle


def survey(workspace: Workspace, draft: Draft) -> Json:
    """The tiles, and the choices that are in force whether or not the config names them."""
    job = job_of(workspace, draft)
    offered_formats = {*job.formats, "dxf", *(["json"] if job.count else [])}
    return {
        "chosen": _chosen(job),
        "idle": _idle(job),
        "children": [{"chosen": _chosen(child), "idle": child.idle} for child in written_children(job)],
        "formats": [name for name in FORMATS if name in offered_formats or FORMATS[name].is_picture],
        "tiles": pictures(job, with_every_tile(workspace, draft)) if shows_tiles(job) else [],
        "inputs": [*map(str, job.inputs)],
        "playable": is_playable(job),
    }


def inputs(workspace: Workspace, draft: Draft) -> Json:
    """The files that the preview depends on, even those that are missing."""
    return {"paths": [*map(str, files_named(workspace, draft))]}
