"""The steps from a job to its files: generate, lay out, save."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tileart.config.job import Job
from tileart.config.limits import require_few_cells, require_within_limits
from tileart.config.texts import blame_unprintable_text
from tileart.drawing.colours import WHITE, Colour
from tileart.drawing.inventory import Inventory, colours_on
from tileart.drawing.pages import Document, Page
from tileart.drawing.resolution import at_resolution
from tileart.formats import FORMATS, any_is_picture, any_takes_profile
from tileart.formats.base import Artwork
from tileart.formats.press import warn_of_gamut
from tileart.generators.by_hand import with_tiles
from tileart.generators.maze.best_route import as_maze
from tileart.geometry.boxes import Box
from tileart.model.packing import Packing
from tileart.model.tiling import Layout, Tiling, Tools
from tileart.runtime.errors import ConfigError, GaveUp
from tileart.runtime.feedback import progress
from tileart.runtime.files import Writer
from tileart.runtime.output_folder import Output, owner_id, rehearse_outputs, save_outputs
from tileart.styles.base import StyleOptions
from tileart.styles.look import Look
from tileart.text import stand_ins

_PREVIEW_SIZE = 140.0
"""The longer side of a layout's picture in a notebook, in millimetres."""
_PREVIEW_MARGIN = 3.0


def generate(job: Job) -> Layout:
    """The job's tiling, checked. For a job that makes several, the first."""
    shows_one = job if job.count else job.with_one_layout()
    return generate_all(shows_one)[0]


def generate_all(job: Job) -> tuple[Layout, ...]:
    """Every layout that the job's product shows, which may be none."""
    require_few_cells(job)
    return _make_layouts(job)


def _make_layouts(job: Job) -> tuple[Layout, ...]:
    if job.children:
        return tuple(_layouts_of_children(job))
    with job.source.locate_errors(), blame_unprintable_text((job.options, job.source)):
        layouts = _as_ordered(job, job.stored) or job.order_for_files.make(job.spec, job.seed)
    return tuple(_with_tools(job, layout) for layout in layouts)


def _layouts_of_children(job: Job) -> Iterator[Layout]:
    for done, child in enumerate(job.children):
        progress(f"making the {job.kind}", done / len(job.children))
        layouts = _make_layouts(child)
        if len(layouts) < child.count:
            cause = f"'{child.label}' has only {len(layouts)} different puzzles, not {child.count}"
            raise GaveUp(cause, "Ask for fewer, or use a larger puzzle or more `hints`.", place=child.source.name)
        yield from layouts


def _as_ordered(job: Job, layouts: tuple[Layout, ...]) -> tuple[Layout, ...]:
    """Layouts from a file or a program, with ends and a route if the job orders mazes."""
    return tuple(map(as_maze, layouts)) if job.order.mazes and not job.children else layouts


def lay_out(job: Job, layouts: Layout | Sequence[Layout] | None = None) -> Artwork:
    """The job's pages, for these layouts or else for its own."""
    products = [(shown.options, shown.source) for shown in (job, *job.children)]
    with (
        stand_ins.collect_families(job.stand_ins) as families,
        job.source.locate_errors(),
        blame_unprintable_text(*products),
    ):
        if layouts is None:
            require_within_limits(job)
            layouts = _make_layouts(job)
        layouts = tuple(layouts) if isinstance(layouts, Sequence) else (layouts,)
        _require_fit_for(job, layouts)
        layouts = _as_ordered(job, layouts)
        progress("laying out")
        artwork = Artwork(job.product.lay_out(job.options, job, layouts), layouts)
        _shape_all_text(artwork)
    stand_ins.note_families(families)
    return artwork


def _shape_all_text(artwork: Artwork) -> None:
    """Find a font for every character, since a line that no product measured would first meet one in a writer."""
    for page in artwork.pages:
        for text in Inventory(page.items).texts:
            if not text.text.isascii():
                text.font.clusters(text.text, text.spacing)


def _require_fit_for(job: Job, layouts: Sequence[object]) -> None:
    """Refuse layouts that the job cannot show. A program may hand over those that some other job made."""
    if not job.count:
        return
    if not layouts:
        raise ConfigError("there is nothing to lay out", "Give at least one tiling.")
    owners = [child for child in job.children for _ in range(child.count)]
    for layout, owner in zip(layouts, owners or repeat(job), strict=False):
        _require_drawable(owner, layout)
    if owners and len(layouts) != len(owners):
        cause = f"this {job.kind} shows {len(owners)} layouts, not {len(layouts)}"
        raise ConfigError(cause, "Give it one for each of its pictures, as `generate_all` does.")


def _require_drawable(job: Job, layout: object) -> None:
    style = job.look.style
    kind = Packing if job.subject == "pieces" else Tiling
    remedy = "Lay it out with a job like the one that made it."
    if not isinstance(layout, kind):
        raise ConfigError(f"this job lays out a {kind.__name__}, not a {type(layout).__name__}", remedy)
    if isinstance(layout, Tiling) and (fault := style.fault_with(layout.tileset)):
        raise ConfigError(f"this job's style {fault}", remedy)
    if job.product.real_tiles and isinstance(layout, Tiling) and layout.lattice != job.situation.lattice:
        raise ConfigError(f"this job makes {job.situation.lattice} tiles, not {layout.lattice} ones", remedy)


def save(job: Job, artwork: Artwork, folder: str | os.PathLike[str] = "outputs") -> list[Path]:
    """Write every format, all or nothing, and give the paths. Other files in the way move to `earlier/`."""
    home, outputs, owner = _destination(job, artwork, Path(folder))
    with job.source.locate_errors():
        return save_outputs(home, outputs, owner, keep=job.inputs)


def rehearse(job: Job, artwork: Artwork, folder: str | os.PathLike[str]) -> list[Path]:
    """Make every file as `save` does, and keep none. Some limits are met only while a file is drawn."""
    home, outputs, owner = _destination(job, artwork, Path(folder))
    with job.source.locate_errors():
        return rehearse_outputs(home, outputs, owner, keep=job.inputs)


def _destination(job: Job, artwork: Artwork, folder: Path) -> tuple[Path, list[Output], str]:
    """The folder that will hold the job's files, those files, and how that folder's record knows the job."""
    subfolder, name = os.path.split(job.name)  # a program may name a job `posters/blue`
    home = folder / subfolder
    planned = _files_by_ending(job, artwork, folder)
    outputs = [Output(name + ending, format_name, write) for ending, (format_name, write) in planned.items()]
    return home, outputs, owner_id(home, job.config, name)


def render(job: Job, folder: str | os.PathLike[str] = "outputs") -> list[Path]:
    """Generate, lay out and save."""
    return save(job, lay_out(job), folder)


def plan_files(job: Job, artwork: Artwork, folder: Path | None = None) -> list[tuple[str, Writer]]:
    """What follows the job's name in each file's own, and its writer. Nothing is drawn yet."""
    return [(ending, write) for ending, (_, write) in _files_by_ending(job, artwork, folder).items()]


def _files_by_ending(job: Job, artwork: Artwork, folder: Path | None) -> dict[str, tuple[str, Writer]]:
    """Each file's format and writer. A file that two formats share, such as a sprite sheet, is there once."""
    settings = job.settings
    if settings.sprites:
        settings = replace(settings, sprites=settings.sprites._replace(name=job.name, folder=folder))
    files: dict[str, tuple[str, Writer]] = {}
    with job.source.locate_errors():
        for format_name, documents in _documents_by_format(job, artwork).items():
            shown = replace(artwork, documents=tuple(documents))
            for ending, write in FORMATS[format_name].files(shown, settings):
                files[ending] = format_name, write
    return files


def _documents_by_format(job: Job, artwork: Artwork) -> dict[str, list[Document]]:
    """What each format is to write. A document gets the formats that it is `only_as`, even if the job does not ask."""
    settings = job.settings
    documents = artwork.documents
    if settings.transparent:
        documents = tuple(map(_without_background, documents))
    if any_is_picture(job.formats) and not settings.plotter:
        documents = at_resolution(documents, settings.dpi)
    if settings.press and any_takes_profile(job.formats):
        warn_of_gamut(settings.press, _colours_printed(artwork))

    by_format: dict[str, list[Document]] = {name: [] for name in job.formats}
    format_names = list(by_format)
    for document in documents:
        for name in document.only_as or format_names:
            by_format.setdefault(name, []).append(document)
    if settings.separations:
        plates = _plates(job, documents)
        for name in format_names:
            if FORMATS[name].is_picture:
                by_format[name] += plates
    return by_format


def _without_background(document: Document) -> Document:
    pages = tuple(replace(page, transparent=True) for page in document.pages)
    return replace(document, pages=pages)


def _colours_printed(artwork: Artwork) -> Iterator[Colour]:
    for page in artwork.pages:
        yield page.background or WHITE
        yield from colours_on(page)


def _plates(job: Job, documents: Sequence[Document]) -> list[Document]:
    """The colour separations: a document for each ink."""
    from tileart.products.separations import separate

    palettes = [shown.look.palette for shown in (job, *job.children)]
    colours = [colour for palette in palettes for colour in (*palette.colours, palette.text)]
    return separate(documents, palettes[0].paper, colours, is_plotted=bool(job.settings.plotter))


def _with_tools(job: Job, layout: Layout) -> Layout:
    """The layout with what a program may ask of it, which only the layers above the model can supply."""
    if isinstance(layout, Tiling):
        layout = replace(layout, tools=Tools(with_tiles, _strands, partial(_cords, job.look.options)))
    return replace(layout, preview=partial(_preview, job.look))


def _strands(tiling: Tiling) -> list[NDArray[np.float64]]:
    from tileart.styles.centre_lines import centre_lines

    return centre_lines(tiling)


def _cords(options: StyleOptions, tiling: Tiling) -> list[NDArray[np.float64]]:
    from tileart.styles.knot.tracing import cords_as_drawn

    return cords_as_drawn(tiling, options)


def _preview(look: Look, layout: Layout) -> str:
    """The layout as an SVG element, which a notebook shows."""
    from tileart.formats.svg import page_as_svg
    from tileart.products import figure

    extent = figure.extent(layout)
    scale = _PREVIEW_SIZE / max(extent.width, extent.height)
    shortest_side = _PREVIEW_SIZE / 4
    width = max(extent.width * scale, shortest_side)
    height = max(extent.height * scale, shortest_side)
    room = Box(0, 0, width, height).inset(_PREVIEW_MARGIN)
    items = figure.draw(figure.fit(layout, room, look), look)
    svg = page_as_svg(Page(width, height, tuple(items), look.palette.paper))
    _xml_declaration, element = svg.split("\n", 1)
    return element
