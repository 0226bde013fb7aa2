"""PDF, with every font embedded and the same bytes on every run.

`canvas.py` turns items into a page's operators, and `document.py` gathers the pages into a file. pydyf writes the
objects. `fonts.py` embeds the glyphs that are used, and `pdf_x.py` adds what a print shop's PDF/X needs.
"""

from collections.abc import Sequence
from functools import partial
from typing import BinaryIO

from tileart.drawing.pages import Page
from tileart.formats.base import Artwork, Files, Format, Settings
from tileart.formats.cmyk import inks_for
from tileart.formats.limits import points_on, require_few_points
from tileart.formats.pdf.canvas import PdfCanvas
from tileart.formats.pdf.document import PdfFile
from tileart.formats.pdf.pdf_x import add_metadata, add_output_intent
from tileart.formats.press import Press
from tileart.runtime.feedback import progress


def files(artwork: Artwork, settings: Settings) -> Files:
    """A file for each document."""
    require_few_points(points_on(artwork.pages))
    for document in artwork.documents:
        if document.pages:
            yield f"{document.suffix}.pdf", partial(write_pdf, document.pages, document.title, press=settings.press)


def write_pdf(pages: Sequence[Page], title: str, file: BinaryIO, press: Press | None = None) -> None:
    """Write these pages as one file. With a `press`, it is PDF/X in that press's inks."""
    pdf = PdfFile(title)
    for number, page in enumerate(pages):
        share_done = number / len(pages) if len(pages) > 1 else None
        report_progress = partial(progress, "writing PDF", share_done)
        report_progress()
        trim, bleed = page.trim or (page.media.inset(page.bleed), page.media)
        with pdf.new_page(page.media, trim, bleed) as content:
            page.draw(PdfCanvas(pdf, content, inks_for(page, press), report_progress))
    if press:
        add_output_intent(pdf, press)
    identity = pdf.finish()
    if press:
        add_metadata(pdf, title or "tileart", identity)
    pdf.write(file, identity)


FORMAT = Format(files, paints="paths", takes_profile=True)
