"""Previews, thumbnails and downloads, all written by the command line's own formats."""

import base64
import io
import os
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from tileart import pipeline
from tileart.config import examples
from tileart.config.job import Job
from tileart.config.reading import load_job
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Document, Page
from tileart.formats import FORMATS
from tileart.formats.base import Artwork
from tileart.products.children import MAX_SEED
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import progress
from tileart.runtime.files import Writer, read_bytes
from tileart.runtime.options import Options, pick
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.figures import figures
from tileart.studio.tasks.folder import config_path
from tileart.studio.tasks.jobs import Draft, files_named, job_of, job_with_spare_seed

_MOST_SVG_CELLS = 4000
_MOST_SVG_BYTES = 1_500_000
_PREVIEW_PIXELS, _THUMBNAIL_PIXELS = 2800, 440
_MOST_DOWNLOAD_MEGABYTES = 250


class Viewing(Draft):
    seed: int = Field(1, ge=0, le=MAX_SEED)
    """For a config that has none."""
    page: int = Field(0, ge=0, le=100_000)
    cells: bool = False
    """Say where each cell is, too."""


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
    settings = replace(job.settings, dpi=dpi, separations=False)
    job = replace(job, formats=("png" if pixels else "svg",), settings=settings)
    return _bytes(pipeline.plan_files(job, Artwork((Document((page,)),), ()))[0][1])


def png_address(job: Job, page: Page, pixels: int) -> str:
    """The page as an image's address, with this many pixels on its longer side."""
    return _address("png", _drawn(job, page, pixels))


def preview(workspace: Workspace, asked: Viewing) -> Json:
    """One page's picture, and where its layouts lie."""
    job = job_with_spare_seed(workspace, asked, asked.seed)
    artwork = pipeline.lay_out(job)
    pipeline.plan_files(job, artwork)  # for the errors that the command line would give
    number = min(asked.page, len(artwork.pages) - 1)
    page = artwork.pages[number]
    cells = sum(grid.cells.size for grid in Inventory(page.items).grids)
    vector = _drawn(job, page) if cells <= _MOST_SVG_CELLS else b""
    light = 0 < len(vector) <= _MOST_SVG_BYTES
    return {
        "picture": _address("svg+xml", vector) if light else png_address(job, page, _PREVIEW_PIXELS),
        "page": number,
        "pages": len(artwork.pages),
        "width": page.media.width,
        "height": page.media.height,
        "figures": figures(job, artwork.layouts, asked.cells),
    }


def most_telling(artwork: Artwork) -> Page:
    """A book's cover, or else the first page."""
    return next((one for one in artwork.documents if one.suffix == "-cover"), artwork.documents[0]).pages[0]


def thumbnail(workspace: Workspace, asked: Example) -> Json:
    known = examples.examples()
    job = load_job(known[pick(asked.name, known, "example")])
    return {"picture": png_address(job, most_telling(pipeline.lay_out(job)), _THUMBNAIL_PIXELS)}


def _require_small(files: Iterable[bytes], remedy: str) -> None:
    if sum(map(len, files)) > _MOST_DOWNLOAD_MEGABYTES * 2**20:
        raise ConfigError(f"the files come to more than {_MOST_DOWNLOAD_MEGABYTES} MB", remedy)


def _made(job: Job, name: str | None) -> dict[str, bytes]:
    job = replace(job, formats=(pick(name, FORMATS, "format"),)) if name else job
    planned, files = pipeline.plan_files(job, pipeline.lay_out(job)), dict[str, bytes]()
    for ending, write in planned:
        progress("writing files", len(files) / len(planned))
        with job.source.locate_errors():
            files[job.name + ending] = _bytes(write)
        _require_small(files.values(), "Save the config, and make them with tileart render.")
    if not files:
        raise ConfigError(f"this design has nothing to write as {name}", "Choose another format.")
    return files


def _with_its_files(workspace: Workspace, draft: Draft, config: Path) -> dict[str, bytes]:
    """The config and every file that it needs, placed among each other as they are on the disk."""
    files = {config: draft.text.encode(errors="replace")}
    for source in filter(os.path.isfile, files_named(workspace, draft)):
        place = Path(os.path.normpath(source))
        if place.is_relative_to(examples.folder()) and not config.is_relative_to(examples.folder()):
            place = config.parent / place.relative_to(examples.folder())
        files.setdefault(place, read_bytes(source, _MOST_DOWNLOAD_MEGABYTES))
        _require_small(files.values(), "Save the config, and copy its folder.")
    top = os.path.commonpath([place.parent for place in files])
    return {place.relative_to(top).as_posix(): data for place, data in files.items()}


def download(workspace: Workspace, asked: Wanted) -> Json:
    """The files that were asked for, zipped if there are several."""
    path = config_path(workspace, asked.path)
    if asked.format == "yaml":
        files = _with_its_files(workspace, asked, path)
    else:
        files = _made(job_of(workspace, asked), asked.format)
    if len(files) > 1:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        files = {f"{path.stem}.zip": packed.getvalue()}
    [(name, data)] = files.items()
    return {"name": name, "data": base64.b64encode(data).decode()}
