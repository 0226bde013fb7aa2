"""What the controls are built from, and what they show."""

import hashlib
from importlib.metadata import version

from tileart.config import examples
from tileart.config.schema import config_schema
from tileart.formats import FORMATS
from tileart.runtime.options import Options
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.editing import settings_in
from tileart.studio.tasks.design.tiles import pictures, with_every_tile
from tileart.studio.tasks.files import config_path
from tileart.studio.tasks.jobs import Draft, job_of
from tileart.styles import STYLES
from tileart.styles.palettes import PALETTES


def catalogue(workspace: Workspace, arguments: Options) -> Json:
    listed, release = [], version("tileart")
    for name, path in examples.examples().items():
        text = path.read_text(encoding="utf-8")
        stamp = hashlib.sha256((release + text).encode()).hexdigest()[:16]
        listed.append({"name": name, "summary": examples.summary(path), "text": text, "stamp": stamp})
    palettes = {name: palette.colours for name, palette in PALETTES.items()}
    return {"schema": config_schema(), "palettes": palettes, "formats": list(FORMATS), "examples": listed}


def settings(workspace: Workspace, draft: Draft) -> Json:
    return {"settings": settings_in(draft.text, config_path(workspace, draft.path).name)}


def survey(workspace: Workspace, draft: Draft) -> Json:
    """The tiles, and the choices that are in force whether or not the config names them."""
    job = job_of(workspace, draft)
    chosen = {
        "tileset": job.spec.tileset.name,
        "generator": job.spec.method,
        "style": next(name for name, style in STYLES.items() if style is job.setup.look.style),
        "product": job.kind,
    }
    return {"chosen": chosen, "tiles": pictures(job, with_every_tile(workspace, draft))}
