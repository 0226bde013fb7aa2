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
from tileart.geometry.units import INCH
from tileart.products.children import MAX_SEED
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note, progress
from tileart.runtime.files import Writer, read_bytes
from tileart.runtime.options import Options, pick
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.figures import describe_figures
from tileart.studio.tasks.folder import config_path
from tileart.studio.tasks.jobs import Draft, files_named, job_of, job_with_spare_seed

# A browser is slow to pan and zoom an SVG past either of these, so the preview is then a PNG.
_MOST_SVG_CELLS = 4000
_MOST_SVG_BYTES = 1_500_000

_PREVIEW_PIXELS = 2800
_THUMBNAIL_PIXELS = 440
_MOST_DOWNLOAD_MEGABYTES = 250


class PreviewRequest(Draft):
    """A draft, and which of its pages to show."""

    seed: int = Field(1, ge=0, le=MAX_SEED)
    """For a config that has none."""
    page: int = Field(0, ge=0, le=100_000)
    cells: bool = False
    """Whether to say where each cell is, too."""
    format: str | None = Field(None, max_length=10)
    """The format that is to be downloaded, as in `DownloadRequest`."""


class ThumbnailRequest(Options):
    """The example to picture."""

    name: str = Field(max_length=100)


class DownloadRequest(Draft):
    """A draft, and what to download of it."""

    format: str | None = Field(None, max_length=10)
    """`yaml` for the config itself, or None for all the formats that it names."""


# Pictures


def preview(workspace: Workspace, request: PreviewRequest) -> Json:
    """One page's picture, and where its layouts lie."""
    job = job_with_spare_seed(workspace, request, request.seed)
    artwork = pipeline.lay_out(job)
    pipeline.plan_files(job, artwork)  # for the errors that the command line would give
    number = min(request.page, len(artwork.pages) - 1)
    page = artwork.pages[number]
    return {
        "picture": _preview_url(_as_downloaded(job, request.format), page),
        "page": number,
        "pages": len(artwork.pages),
        "documents": _describe_documents(artwork),
        "width": page.media.width,
        "height": page.media.height,
        "figures": describe_figures(job, artwork.layouts, with_cells=request.cells),
    }


def _describe_documents(artwork: Artwork) -> list[Json]:
    """Each document that has pages, such as a book's cover: its `name`, and its first `page` among them all."""
    documents = []
    first_page = 0
    for document in artwork.documents:
        if document.pages:
            name = document.suffix.replace("-", " ").strip() or "pages"
            documents.append({"name": name, "page": first_page})
        first_page += len(document.pages)
    return documents


def _as_downloaded(job: Job, format_name: str | None) -> Job:
    """The job to picture. A plotter's strokes are in only some formats, and are shown only if the download has one."""
    plotter = job.settings.plotter
    if not plotter:
        return job
    formats = (format_name,) if format_name and format_name in FORMATS else job.formats
    plotted_formats = ("svg", "dxf", "png") if plotter.preview else ("svg", "dxf")
    unplotted = [name.upper() for name in formats if FORMATS[name].is_picture and name not in plotted_formats]
    if unplotted:
        note(f"the plotter's strokes are in SVG and DXF, and {' and '.join(unplotted)} will have the plain picture")
    shows_strokes = not unplotted or any(name in plotted_formats for name in formats)
    # A heavy page is previewed as a PNG, which has the strokes only if it is asked to.
    shown_plotter = replace(plotter, preview=True) if shows_strokes else None
    return replace(job, settings=replace(job.settings, plotter=shown_plotter))


def thumbnail(workspace: Workspace, request: ThumbnailRequest) -> Json:
    """A small picture of an example."""
    paths = examples.examples()
    job = load_job(paths[pick(request.name, paths, "example")])
    page = front_page(pipeline.lay_out(job))
    return {"picture": png_url(job, page, _THUMBNAIL_PIXELS)}


def front_page(artwork: Artwork) -> Page:
    """A book's cover, or else the first page."""
    for document in artwork.documents:
        if document.suffix == "-cover":
            return document.pages[0]
    return artwork.documents[0].pages[0]


def _preview_url(job: Job, page: Page) -> str:
    """A page as a data URL: an SVG if that is light enough, and otherwise a PNG."""
    cell_count = sum(grid.cells.size for grid in Inventory(page.items).grids)
    if cell_count <= _MOST_SVG_CELLS:
        svg = _render_page(job, page, "svg", job.settings.dpi)
        if len(svg) <= _MOST_SVG_BYTES:
            return _data_url("image/svg+xml", svg)
    return png_url(job, page, _PREVIEW_PIXELS)


def png_url(job: Job, page: Page, pixels: int) -> str:
    """A page as the data URL of a PNG, with this many pixels on its longer side."""
    dpi = INCH * pixels / max(page.media.width, page.media.height)
    return _data_url("image/png", _render_page(job, page, "png", dpi))


def _render_page(job: Job, page: Page, format_name: str, dpi: float) -> bytes:
    """One page as one file, with all its inks together."""
    settings = replace(job.settings, dpi=dpi, separations=False)
    job = replace(job, formats=(format_name,), settings=settings)
    artwork = Artwork(documents=(Document((page,)),), layouts=())
    _, write = pipeline.plan_files(job, artwork)[0]
    return _write_to_bytes(write)


def _write_to_bytes(write: Writer) -> bytes:
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


# Downloads


def download(workspace: Workspace, request: DownloadRequest) -> Json:
    """The `name` and the `data` of the file that was asked for, or of a zip if there are several."""
    path = config_path(workspace, request.path)
    if request.format == "yaml":
        files = _config_and_inputs(workspace, request, path)
    else:
        files = _render_files(job_of(workspace, request), request.format)
    if len(files) > 1:
        files = {f"{path.stem}.zip": _zip(files)}
    [(name, data)] = files.items()
    return {"name": name, "data": base64.b64encode(data).decode()}


def _render_files(job: Job, format_name: str | None) -> dict[str, bytes]:
    """What `tileart render` would write, by name: in one format or, for None, in all that the job names."""
    if format_name:
        job = replace(job, formats=(pick(format_name, FORMATS, "format"),))
    planned_files = pipeline.plan_files(job, pipeline.lay_out(job))
    if not planned_files:
        raise ConfigError(f"this design has nothing to write as {format_name}", "Choose another format.")
    files: dict[str, bytes] = {}
    for ending, write in planned_files:
        progress("writing files", len(files) / len(planned_files))
        with job.source.locate_errors():
            files[job.name + ending] = _write_to_bytes(write)
        _require_small(files.values(), "Save the config, and make them with tileart render.")
    return files


def _config_and_inputs(workspace: Workspace, draft: Draft, config: Path) -> dict[str, bytes]:
    """The config and every file that it needs, named so that they lie among each other as they do on the disk."""
    files = {config: draft.text.encode(errors="replace")}
    for source in filter(os.path.isfile, files_named(workspace, draft)):
        path = Path(os.path.normpath(source))
        # An unsaved example's files are still among the examples. They go where saving it would put them.
        if path.is_relative_to(examples.folder()) and not config.is_relative_to(examples.folder()):
            path = config.parent / path.relative_to(examples.folder())
        files.setdefault(path, read_bytes(source, _MOST_DOWNLOAD_MEGABYTES))
        _require_small(files.values(), "Save the config, and copy its folder.")
    top_folder = os.path.commonpath([path.parent for path in files])
    return {path.relative_to(top_folder).as_posix(): data for path, data in files.items()}


def _require_small(files: Iterable[bytes], remedy: str) -> None:
    if sum(map(len, files)) > _MOST_DOWNLOAD_MEGABYTES * 2**20:
        raise ConfigError(f"the files come to more than {_MOST_DOWNLOAD_MEGABYTES} MB", remedy)


def _zip(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()
