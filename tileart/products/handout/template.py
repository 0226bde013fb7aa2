"""A handout's page: its template, its header, and the room that they leave for a puzzle."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.pages import Item, Text
from tileart.generators.orders import Extent
from tileart.geometry.units import INCH, show_mm
from tileart.products import kdp
from tileart.products.base import Defaults, Forecast, Setup
from tileart.products.handout import name_line, timetable
from tileart.products.handout.captions import LEAST_PUZZLE
from tileart.products.handout.name_line import NameAndDate
from tileart.products.handout.options import MOST_PAGES, HandoutOptions
from tileart.products.handout.series import puzzle_size
from tileart.products.handout.words import Words
from tileart.runtime.conditions import clash
from tileart.runtime.errors import about
from tileart.runtime.pupils import Pupil, without_name
from tileart.text.direction import starts_at_right
from tileart.text.names import with_name
from tileart.typeset.blocks import Space
from tileart.typeset.frames import TOLERANCE, Block, Fit, Frame
from tileart.typeset.furniture import FOLIO_BASELINE, Folio
from tileart.typeset.lines import shrink_or_wrap
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import BODY, BODY_SIZE, NOTE, TITLE, TextStyle, TypeScale
from tileart.typeset.template import Template

_MARGIN = 15.0
_BELOW_HEADER = 4.0
_TITLE_LINE = 18
"""A line holds at least this many ems of the title, so a narrow page has a smaller one."""
_INSTRUCTIONS_LENGTH = 27.47
"""The length of instructions that a default grid leaves room for, in ems. That is one ordinary sentence."""
_FOR_THE_YOUNG = 1.55
"""How much larger their instructions are, which makes them about 16 pt."""
_YOUNG_LINE = 26
"""A line holds at least this many ems of those."""
_SHARE_FOR_CODES = 0.8
_BETWEEN_CODES = 2
"""In ems."""
_MOST_FOR_INSTRUCTIONS = 0.25
"""The share of the page that they take before their type shrinks."""


def page_defaults(options: HandoutOptions) -> Defaults:
    """The page that every kind of handout starts from, which for a book is its trim."""
    if not options.book:
        return Defaults("A4", ("pdf",), _MARGIN)
    trim = options.book.trim
    return Defaults(trim or "A4", ("pdf",), 0.5 * INCH, page_set_by="product.book" if trim else None)


def fewest_pages(options: HandoutOptions) -> int:
    """The pages of the main file, as far as they are known before any puzzle is made. Long tasks may add to them."""
    pages = math.ceil(options.total / options.per_page)
    if options.tasks:
        pages += max(len(options.pupils) // options.puzzles_each, 1)
    if options.answers == "end":
        pages += options.has_overview + len(timetable.key_pages(options, options.total))
    if options.book:
        pages = max(pages + pages % 2, options.book.pages or 0)
    return pages


def forecast(options: HandoutOptions, setup: Setup, extent: Extent) -> Forecast:
    """The fewest pages that a handout of mazes or packings will take."""
    return Forecast(fewest_pages(options), setup.paper.media, MOST_PAGES)


def require_bindable(options: HandoutOptions, paper: Paper) -> None:
    """With `book`, refuse more pages than KDP binds."""
    if book := options.book:
        printing = kdp.Printing(book.ink or "black", book.paper)
        printing.require_few_pages(paper, fewest_pages(options), ("product", "book"))


def reads_from_right(words: Words, *texts: str | None) -> bool:
    """Whether pages with these words, and such texts as a title, are read from the right. Pupils' names have no say."""
    own_texts = (without_name(text or "") for text in texts)
    return any(map(starts_at_right, (*words.texts, *own_texts)))


def handout_template(options: HandoutOptions, paper: Paper, page_count: int = 1, colour: Colour = BLACK) -> Template:
    """The template of a handout's pages, with no header yet. With `book`, the page count sets its gutter."""
    scale = TypeScale(font=options.fonts, colour=colour)
    from_right = reads_from_right(options.words, options.title, options.instructions)
    folio = Folio(options.words.page, "end", setting=("product", "words", "page"))
    if options.book:
        return kdp.book_template(paper, max(page_count, options.book.pages or 0), scale, from_right, folio)
    return Template(paper, scale, from_right, footer=[folio])


def with_header(
    template: Template, options: HandoutOptions, title: str, instructions: str = "", pupil: str | None = None
) -> Template:
    """The template with a header. Unless `pupil` is None, it has a line for the name, which may be left empty."""
    words = options.words
    header: list[Block] = []
    if pupil is not None:
        has_name_line = bool(words.name) or pupil not in title
        if has_name_line or words.date:
            header.append(NameAndDate(words.name, words.date, pupil, has_name_line))
    if title:
        header.append(Heading(title, _title_style(template), setting=("product", "title")))
    if instructions.strip():
        max_height = _MOST_FOR_INSTRUCTIONS * template.area().height
        style = instruction_style(options, template.area().width)
        header.append(Paragraph(instructions, style, max_height=max_height, setting=("product", "instructions")))
    if header:
        header.append(Space(_BELOW_HEADER))
    return replace(template, header=header)


def instruction_style(options: HandoutOptions, width: float) -> TextStyle:
    """The type for what a solver is to do, in a column of this width. For the young it is larger."""
    if not options.is_for_the_young:
        return BODY
    ratio = min(_FOR_THE_YOUNG, max(width / _YOUNG_LINE / BODY_SIZE, 1))
    return replace(BODY, ratio=ratio, leading=1.3)


def with_codes(template: Template, codes: Sequence[str]) -> Template:
    """The template with these codes in its footer, opposite the folio."""
    (folio,) = template.footer
    assert isinstance(folio, Folio)
    return replace(template, footer=[_CodesAndFolio(codes, folio)]) if codes else template


@dataclass(frozen=True)
class _CodesAndFolio:
    """A footer with codes opposite its folio. They are never broken, and take as many lines as they need."""

    codes: Sequence[str]
    folio: Folio

    def fit(self, frame: Frame) -> Fit:
        scale = frame.scale
        width = _SHARE_FOR_CODES * frame.width
        lines: list[list[Text]] = []
        for code in self.codes:
            text = scale.text(code, NOTE)
            start = lines[-1][-1].ink.right + _BETWEEN_CODES * text.size if lines else width
            if start + text.span <= width:
                lines[-1].append(text.translate(right=start))
            else:
                with about("product", "words", "code"):
                    lines += ([line.translate(down=-line.at[1])] for line in shrink_or_wrap(text, width))
        folio = self.folio.fit(frame)
        pitch = scale.line_height(NOTE)
        height = folio.height + pitch * (len(lines) - 1)
        frame.require(height=height)
        last_baseline = height - max(FOLIO_BASELINE, *(text.ink.bottom for text in lines[-1]))
        texts = [
            text.translate(down=last_baseline - pitch * up) for up, line in enumerate(lines[::-1]) for text in line
        ]

        def draw(place: Frame) -> list[Item]:
            shift = place.width - max(text.ink.right for text in texts) if self.folio.is_at_start(place) else 0
            codes = place.put(text.translate(right=shift) for text in texts)
            return [*codes, *folio.draw(place.less(top=height - folio.height))]

        return Fit(height, draw)


def _title_style(template: Template) -> TextStyle:
    largest = template.area().width / _TITLE_LINE
    return replace(TITLE, ratio=min(TITLE.ratio, largest / template.scale.body))


def title_for(options: HandoutOptions, title: str, pupil: Pupil | None) -> str:
    """A page's title for one pupil or, with none, for the whole class."""
    if not pupil:
        return without_name(title) if options.names else title
    needs_name = options.title is None and not options.has_name_label
    return with_name(f"{{name}}: {title}" if needs_name else title, pupil)


def room_for_puzzle(options: HandoutOptions, paper: Paper) -> tuple[float, float]:
    """The width and height that the template has for each puzzle, from which a default grid takes its size.

    No words are measured, so rewording a page never changes its puzzles. A longer header only draws them smaller.
    """
    template = handout_template(options, paper, fewest_pages(options))
    frame = template.frame().less(top=_usual_header_height(options, template))
    width, height = puzzle_size(frame, options.per_page, paper)
    if min(width, height) < LEAST_PUZZLE:
        raise clash(
            "product.per_page",
            beside="page",
            because=f"under its heading, {_describe(paper)} has no room for {options.per_page}",
            remedy="Put fewer on a page, or use a smaller margin or a larger page.",
        )
    return width, height


def require_room_for_cells(tile_size: float, setup: Setup) -> None:
    """Refuse cells of a size at which the grid alone would cross the margins."""
    if setup.stored:
        return  # its size is not the grid's, and is measured as it is laid out
    area = setup.paper.area
    for extent in setup.order.extents(setup.spec):
        width = extent.width * tile_size
        height = extent.height * tile_size
        if width > area.width + TOLERANCE or height > area.height + TOLERANCE:
            raise clash(
                "product.tile_size",
                beside="page",
                because=f"a board of {show_mm(width, height)} does not fit {_describe(setup.paper)}, "
                "and tiles are never scaled to fit",
                remedy="Use a larger page, a smaller margin or a smaller tile_size.",
            )


def _describe(paper: Paper) -> str:
    return f"a page of {show_mm(paper.width, paper.height)} with a margin of {show_mm(paper.margin)}"


def _usual_header_height(options: HandoutOptions, template: Template) -> float:
    """The height of a header with this one's parts: a title of one line, and instructions of one sentence."""
    scale = template.scale
    height = 0.0
    if (options.words.name or options.words.date) and not options.book:
        height += name_line.HEIGHT
    if options.title != "":
        height += scale.line_height(_title_style(template))
    if options.instructions != "":
        lines = math.ceil(_INSTRUCTIONS_LENGTH * scale.body / template.area().width)
        height += lines * scale.line_height(BODY)
    return height + _BELOW_HEADER if height else 0
