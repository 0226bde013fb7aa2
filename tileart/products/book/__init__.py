"""A paperback of puzzles: its interior, and a cover that wraps round it.

The interior is one list of blocks, `front_matter` and then `body`. Pages refer to each other by anchors, so a page can
be added anywhere in that list, and the contents, the folios, the gutter and the spine all follow.
"""

from collections.abc import Sequence

from tileart.drawing.pages import Document
from tileart.geometry.shapes import CellShape
from tileart.geometry.units import INCH
from tileart.model.tiling import Layout
from tileart.products import interior, kdp
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.book import body, cover, front
from tileart.products.book.book import Book, gather_chapters
from tileart.products.book.chapters import chapters
from tileart.products.book.options import BookOptions
from tileart.runtime.feedback import note
from tileart.typeset.flow import Manuscript, References, draw_pages, paginate_with_references


def lay_out(options: BookOptions, setup: Setup, layouts: Sequence[Layout]) -> tuple[Document, ...]:
    """The interior, and then its cover."""
    paper = setup.paper
    book_chapters = gather_chapters(options, setup, layouts)

    def write(references: References) -> Manuscript:
        kdp.require_printable(paper, references.page_count, options.printing)
        book = Book(options, paper, book_chapters, references)
        return Manuscript(book.template, [*front.front_matter(book), *body.body(book)])

    planned = paginate_with_references(write)
    book = Book(options, paper, book_chapters, References.of(planned))
    body.warn_of_notes(book)
    pages = draw_pages(planned)

    palettes = [child.look.palette for child in setup.children]
    printing = interior.printing_for(pages, options.settled_ink, options.paper, palettes)
    if options.is_for_children and not options.ink and printing.ink != "black":
        note(f"the book is made for printing {printing}; `ink: black` is cheaper, and turns its colours into greys")
    kdp.require_printable(paper, len(pages), printing)  # again, since colour may hold fewer pages
    inside = interior.for_press(Document(pages, options.name), printing, book.template, palettes)
    return inside, Document((cover.page(book, printing),), options.name, "-cover", least_dpi=kdp.LEAST_DPI)


def defaults(options: BookOptions, shape: CellShape) -> Defaults:
    """The trim is the page."""
    page_set_by = "product.trim" if "trim" in options.model_fields_set else None
    return Defaults(options.page_size, ("pdf",), 0.5 * INCH, page_set_by=page_set_by)


PRODUCT = Product(
    "A paperback of puzzles, with its cover",
    BookOptions,
    lay_out,
    defaults,
    children=chapters,
    shows_packings=True,
    forecast=lambda options, setup, extent: Forecast(options.least_pages, setup.paper.media),
)
