"""The flow, which turns a template and a list of blocks into pages.

It has two steps. `paginate` settles what goes where. That only measures, so counting pages is cheap. `draw_pages` then
makes the pages. `flow` does both.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tileart.drawing.pages import Item, Page
from tileart.runtime.feedback import progress
from tileart.typeset.blocks import Figure, Together
from tileart.typeset.frames import Block, Fit, Frame, NoRoom
from tileart.typeset.paper import MAX_PAGES, too_many_pages
from tileart.typeset.template import Template

_MOST_PASSES = 10


@dataclass(frozen=True)
class NewPage:
    """A page break. It leaves no page empty, except to reach a right-hand one."""

    template: Template | None = None
    """The template from here on. None keeps the one in use."""
    right_hand: bool = False
    """Whether the next page must be an odd one. As a story's last entry, it pads the pages to an even number."""


Story = Iterable[Block | NewPage]
"""A document's blocks and page breaks, in reading order."""


class PlannedPage:
    """A page that is measured but not yet drawn."""

    def __init__(self, template: Template, number: int) -> None:
        self.template = template
        self.placed: list[tuple[Fit, Frame]] = []
        """Each fit with its place. The footer is measured first, and painted last."""
        self.room = template.area(number)
        """The frame that is left."""

        footer = Together(template.footer).fit(self.room)
        self.placed.append((footer, self.room.row(self.room.height - footer.height, footer.height)))
        self.room = self.room.less(bottom=footer.height)
        self.add(Together(template.header))
        self.room = replace(self.room, is_fresh_page=True)

    def add(self, block: Block) -> Block | None:
        """Place as much of the block as fits, and return the rest of it."""
        fit = block.fit(self.room)
        self.placed.append((fit, self.room.row(0, fit.height)))
        self.room = self.room.less(top=fit.height)
        return fit.rest

    def draw(self) -> Page:
        footer, *others = self.placed
        items = tuple(item for fit, place in (*others, footer) for item in fit.draw(place))
        template = self.template
        paper = template.paper
        return Page(
            paper.width,
            paper.height,
            items,
            template.background,
            paper.bleed,
            trim=template.trim,
            cmyk=template.cmyk,
            name=template.name,
        )


def flow(template: Template, story: Story, most_pages: int = MAX_PAGES) -> tuple[Page, ...]:
    """Lay the story out on as many pages as it takes. Past `most_pages`, the job is refused before any is drawn."""
    return draw_pages(paginate(template, story, most_pages))


def single_page(template: Template, items: Iterable[Item]) -> Page:
    """One page with these items, which are in their places already, as on a poster or a machine's bed."""
    (page,) = flow(template, [Figure(lambda frame: items)])
    return page


def paginate(template: Template, story: Story, most_pages: int = MAX_PAGES) -> list[PlannedPage]:
    """Settle which page each block goes on, and where."""
    pages: list[PlannedPage] = []
    page = None  # the one being filled

    def start_page(its_template: Template) -> PlannedPage:
        if len(pages) >= most_pages:
            raise too_many_pages(f"more than {most_pages:,}", most_pages)
        pages.append(PlannedPage(its_template, len(pages) + 1))
        return pages[-1]

    for entry in story:
        if isinstance(entry, NewPage):
            if entry.right_hand and len(pages) % 2:
                start_page(replace(template, header=(), footer=()))
            template = entry.template or template
            page = None
            continue

        rest: Block | None = _add_if_it_fits(page, entry) if page else entry
        while rest:
            page = start_page(template)
            rest = page.add(rest)
    return pages


def _add_if_it_fits(page: PlannedPage, block: Block) -> Block | None:
    """Add a block to a page that is in use. Return what is left for the next page, which may be all of it."""
    try:
        return page.add(block)
    except NoRoom:
        return block


def draw_pages(planned: Sequence[PlannedPage]) -> tuple[Page, ...]:
    """Draw the pages that `paginate` planned, and report progress if there are several."""
    pages = []
    for done, page in enumerate(planned):
        if len(planned) > 1:
            progress("laying out pages", done / len(planned))
        pages.append(page.draw())
    return tuple(pages)


@dataclass(frozen=True)
class References:
    """What a document may need to know of its own pages."""

    page_count: int = 1
    anchors: Mapping[Hashable, int] = field(default_factory=dict)
    """The number of the page for each name that a block gave in `Fit.anchors`."""

    @classmethod
    def of(cls, pages: Sequence[PlannedPage]) -> "References":
        anchors: dict[Hashable, int] = {}
        for number, page in enumerate(pages, start=1):
            for fit, _ in page.placed:
                anchors.update(dict.fromkeys(fit.anchors, number))
        return cls(len(pages), anchors)

    def page_of(self, anchor: Hashable) -> int:
        """The number of the page that has this anchor, or 0 while that is not known."""
        return self.anchors.get(anchor, 0)


class Manuscript(NamedTuple):
    """A story, and the template that it starts in."""

    template: Template
    story: Story


def paginate_with_references(
    write: Callable[[References], Manuscript], most_pages: int = MAX_PAGES
) -> list[PlannedPage]:
    """Paginate a document that depends on its own pages, as a book's contents and its gutter do.

    As in TeX, it is written again with what the last pass found, until nothing moves.
    """
    references = References()
    for _ in range(_MOST_PASSES):
        pages = paginate(*write(references), most_pages)
        found = References.of(pages)
        if found == references:
            return pages
        references = found
    raise RuntimeError("the page numbers do not settle")
