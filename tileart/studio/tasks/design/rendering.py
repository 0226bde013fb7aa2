"""Previews, thumbnails and downloads, all written by the command line's own formats."""

import base64
import io
import zipfile
from dataclasses import replace

from pydantic import Field

from tileart import pipeline
from tileart.config import examples
from tileart.config.job import Job
from tileart.config.reading import load_job
from tileart.config.sections import MAX_SEED
from tileart.drawing.pages import Document, Page
from tileart.drawing.pictures import TileGrid
from tileart.formats import FORMATS
from tileart.formats.base import Artwork
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import progress
from tileart.runtime.files import Writer
from tileart.runtime.options import Options, pick
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.editing import setting, settings_in
from tileart.studio.tasks.files import config_path
from tileart.studio.tasks.jobs import Draft, job_of

_MOST_SVG_CELLS = 4000
_MOST_SVG_BYTES = 1_500_000
_PREVIEW_PIXELS, _THUMBNAIL_PIXELS = 2800, 440
_MOST_DOWNLOAD_MEGABYTES = 250


class Viewing(Draft):
    seed: int = Field(1, ge=0, le=MAX_SEED)
    """For a config that has none."""
    page: int = Field(0, ge=0, le=100_000)


class Example(Options):
    name: str = Field(max_length=100)


class Wanted(Draft):
    format: str | None = Field(None, max_length=10)
    """`yaml` for the config itself, or None for all that it names."""


def _bytes(write: Writer) -> bytes:
    write(file := io.BytesIO())
    return file.getvalue()


def _address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _drawn(job: Job, page: Page, pixels: int | None = None) -> bytes:
    """The page as SVG, or as a PNG with this many pixels on its longer side."""
    dpi = 25.4 * pixels / max(page.media.width, page.media.height) if pixels else job.settings.dpi
    job = replace(job, formats=("png" if pixels else "svg",), settings=replace(job.settings, dpi=dpi))
    return _bytes(pipeline.plan_files(job, Artwork((Document((page,)),), ()))[0][1])


def preview(workspace: Workspace, asked: Viewing) -> Json:
    seedless = setting(settings_in(asked.text, config_path(workspace, asked.path).name), "seed") is None
    job = job_of(workspace, asked, asked.seed if seedless else None)
    artwork = pipeline.lay_out(job)
    pipeline.plan_files(job, artwork)  # for the errors that the command line would give
    number = min(asked.page, len(artwork.pages) - 1)
    page = artwork.pages[number]
    cells = sum(item.cells.size for item in page.items if isinstance(item, TileGrid))
    vector = _drawn(job, page) if cells <= _MOST_SVG_CELLS else b""
    light = 0 < len(vector) <= _MOST_SVG_BYTES
    return {
        "picture": _address("svg+xml", vector) if light else _address("png", _drawn(job, page, _PREVIEW_PIXELS)),
        "page": number,
        "pages": len(artwork.pages),
        "width": page.media.width,
        "height": page.media.height,
    }


def thumbnail(workspace: Workspace, asked: Example) -> Json:
    known = examples.examples()
    job = load_job(known[pick(asked.name, known, "example")])
    return {"picture": _address("png", _drawn(job, pipeline.lay_out(job).pages[0], _THUMBNAIL_PIXELS))}


def _made(job: Job, name: str | None) -> dict[str, bytes]:
    job = replace(job, formats=(pick(name, FORMATS, "format"),)) if name else job
    planned, files = pipeline.plan_files(job, pipeline.lay_out(job)), dict[str, bytes]()
    for ending, write in planned:
        progress("writing files", len(files) / len(planned))
        with job.source.locating():
            files[job.name + ending] = _bytes(write)
        if sum(map(len, files.values())) > _MOST_DOWNLOAD_MEGABYTES * 2**20:
            cause = f"the files come to more than {_MOST_DOWNLOAD_MEGABYTES} MB"
            raise ConfigError(cause, "Save the config, and make them with tileart render.")
    if not files:
        raise ConfigError(f"this design has nothing to write as {name}", "Choose another format.")
    return files


def download(workspace: Workspace, asked: Wanted) -> Json:
    path = config_path(workspace, asked.path)
    if asked.format == "yaml":
        assets = examples.assets_named(asked.text)
        files = {path.name: asked.text.encode(errors="replace")}
        files |= {name: own.read_bytes() for name, own in assets.items() if not (path.parent / name).exists()}
    else:
        files = _made(job_of(workspace, asked), asked.format)
    if len(files) > 1:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        files = {f"{path.stem}.zip": packed.getvalue()}
    [(name, data)] = files.items()
    return {"name": name, "data": base64.b64encode(data).decode()}
