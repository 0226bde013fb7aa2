"""The cover: back, spine and front on one page, made of the book's own puzzles."""

from dataclasses import replace
from functools import partial

from tileart.drawing.colours import WHITE, Colour, contrast, mix
from tileart.drawing.fonts import HEAVY
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Item, Page, Text, cull
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.geometry.units import INCH
from tileart.model.tiling import Layout, fills_a_rectangle
from tileart.products import figure, kdp
from tileart.products.book.book import Book, Chapter
from tileart.products.book.ornaments import art, art_look, showpiece
from tileart.runtime.errors import about
from tileart.runtime.feedback import warn
from tileart.styles import STYLES
from tileart.styles.base import DrawContext, Medium
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES, Palette
from tileart.typeset.arrangements import AtFoot
from tileart.typeset.blocks import Figure, Space, draw_in
from tileart.typeset.flow import single_page
from tileart.typeset.frames import Block, Frame
from tileart.typeset.galleries import Exhibit, Gallery
from tileart.typeset.lines import cut_short
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import BODY, DISPLAY, LABEL, TITLE
from tileart.typeset.template import Template

_SAFE = 0.5 * INCH
"""Words keep this far from the edges and the folds."""
_FRONT_EMS = 23
_BACK_EMS = 33
"""How many ems of body text go across the front and across the back, within their margins."""
_BADGE = 2.85
"""Its radius, in ems of the front."""
_ENOUGH_FOR_GROUND = 2000
"""A maze of more cells than this makes no better a background."""
_SAMPLES_ACROSS = 3
_LEAST_SAMPLE = 15.0
_LARGEST_SPINE_TYPE = 9.0
_LINE_HEIGHT = 1.05
"""From the tops of a line's letters to the tips of their tails, in ems."""

_FRONT_TITLE = replace(DISPLAY, leading=1.04, shrinks_to=0.95)
_SUBTITLE = replace(BODY, leading=1.3)
_AUTHOR = replace(LABEL, ratio=1.1, spacing=0.08)
_BACK_HEADING = replace(TITLE, weight=HEAVY, leading=1.2, shrinks_to=1)
_BLURB = replace(BODY, leading=1.45)
_SPINE_TITLE = replace(BODY, weight=HEAVY, spacing=0.04)
_SPINE_AUTHOR = replace(BODY, spacing=0.04)


def page(book: Book, printing: kdp.Printing) -> Page:
    """The whole cover, with a spine as wide as this ink and paper make it."""
    paper = book.paper
    palette = book.options.cover or PALETTES["aurora"]
    back = Box(0, 0, paper.width, paper.height)
    spine = Box(back.right, 0, printing.spine_width(book.references.page_count), paper.height)
    front = replace(back, left=spine.right)
    sheet = Paper(front.right, paper.height, margin=0, bleed=kdp.BLEED)
    items = (
        *_ground(book, sheet.media, palette),
        *_back(book, back, palette),
        *_spine(book, spine, palette),
        *_front(book, front, palette),
    )
    return single_page(Template(sheet, background=palette.paper), items)


def _frame(book: Book, box: Box, ems: float, palette: Palette) -> Frame:
    """A frame for the words on one side of the cover, in type of which so many ems go across it."""
    scale = replace(book.template.scale, body=box.width / ems, colour=_plain(palette))
    return Frame(box, scale, book.template.from_right)


def _plain(palette: Palette) -> Colour:
    """The colour for small words."""
    return WHITE if contrast(WHITE, palette.paper) >= 4.5 else palette.text


def _maze_chapters(book: Book) -> list[Chapter]:
    return [chapter for chapter in book.chapters if chapter.job.subject == "tiles"]


def _ground(book: Book, media: Box, palette: Palette) -> list[Item]:
    """The middle of the largest maze that fills its grid, tone on tone, running off every edge."""
    mazes = [(chapter, layout) for chapter in _maze_chapters(book) for layout in chapter.layouts]
    unshaped = [(chapter, layout) for chapter, layout in mazes if fills_a_rectangle(layout)]
    if not unshaped:
        return []
    chapter, layout = max(unshaped, key=lambda entry: min(entry[1].inside.size, _ENOUGH_FOR_GROUND))
    look = art_look(chapter, layout, Palette((palette.paper, mix(palette.paper, palette.second, 0.11))))
    extent = figure.extent(layout)
    size = max(media.width / max(extent.width - 2, 1), media.height / max(extent.height - 2, 1))
    box = media.with_size(extent.width * size, extent.height * size)
    return cull(Inventory(art(layout, look, box)).grids, media)


def _front(book: Book, front: Box, palette: Palette) -> list[Item]:
    """The title and the subtitle, the author at the foot, and a maze in the room that they leave."""
    options = book.options
    frame = _frame(book, front.inset(_SAFE), _FRONT_EMS, palette)
    title_style = replace(_FRONT_TITLE, colour=palette.text)
    title = Paragraph(options.name, title_style, "centre", 0.26 * frame.height, ("product", "title"))
    subtitle = Paragraph(options.subtitle or "", _SUBTITLE, "centre", 0.08 * frame.height, ("product", "subtitle"))
    author = Paragraph(options.author or "", _AUTHOR, "centre", 0.04 * frame.height, ("product", "author"))
    picture = Figure(partial(_draw_showpiece, book, palette), least=0)

    heading, below = draw_in(frame, [Space(ems=0.8), title, Space(ems=0.35), subtitle, Space(ems=0.8)])
    picture_and_author, _ = draw_in(below, [AtFoot([Space(ems=1.3), author], above=picture)])
    # The words go on last, since a coarse maze's backing may reach them.
    return [*picture_and_author, *heading]


def _draw_showpiece(book: Book, palette: Palette, frame: Frame) -> list[Item]:
    """The book's best maze, with a badge at its corner. Long words may have left no room for it."""
    em = frame.scale.body
    if frame.height < 2 * _BADGE * em:
        return []
    chapter, layout = showpiece(book, 600)
    extent = figure.extent(layout)
    size = min(frame.width / extent.width, frame.height / extent.height)
    box = frame.box.with_size(extent.width * size, extent.height * size)
    maze = art(layout, art_look(chapter, layout, palette, "distance"), box)
    # The ground must not show through the maze.
    backing = Shape(_silhouette(layout), Paint(palette.paper)).place(figure.centre_in(layout, box, size).at, size)
    badge = _badge(book, (frame.box.right, box.bottom + 0.23 * em), _BADGE * em, palette)
    return [backing, *maze, *badge]


def _silhouette(layout: Layout) -> Path:
    """A rounded outline a little larger than the layout, in cells."""
    import shapely

    from tileart.drawing.areas import as_path

    centres = layout.geometry.centres[layout.inside]
    discs = shapely.buffer(shapely.points(centres.real, centres.imag), 1.5, quad_segs=3)
    return as_path(shapely.union_all(discs).buffer(2).buffer(-2.5))


def _badge(book: Book, corner: Point, radius: float, palette: Palette) -> list[Item]:
    """A disc with the number of puzzles, above and left of this corner. It grows if a long word needs it to."""
    count, word = book.how_many(book.layouts)
    scale = replace(book.template.scale, colour=palette.strongest_on(palette.accent))
    noun = replace(scale.text(word, LABEL), align="centre").at_size(0.34 * radius)
    radius = min(max(radius, noun.at_size(noun.least).span / 1.3), 2 * radius)
    x = corner[0] - radius
    y = corner[1] - radius
    number = replace(scale.text(count, DISPLAY), at=(x, y + 0.12 * radius), align="centre").at_size(0.8 * radius)
    with about("product", "words"):
        noun = noun.translate(x, y + 0.52 * radius).within(1.3 * radius, "Use a shorter word.")
    return [
        Shape(paths.circle((x, y), 1.09 * radius), Paint(palette.paper)),
        Shape(paths.circle((x, y), radius), Paint(palette.accent)),
        number.within(1.5 * radius),
        noun,
    ]


def _spine(book: Book, spine: Box, palette: Palette) -> list[Item]:
    """The title and the author, read from the top down. A spine that is too thin for the least type has no words."""
    width = spine.width - 2 * kdp.CLEAR_OF_FOLD
    length = spine.height - 2 * _SAFE
    scale = replace(book.template.scale, body=_LARGEST_SPINE_TYPE, colour=palette.text)
    title = replace(scale.text(" ".join(book.options.name.split()), _SPINE_TITLE), degrees=90)
    author = replace(scale.text(book.options.author or "", _SPINE_AUTHOR), degrees=90, align="right")
    if width < _LINE_HEIGHT * scale.least:
        return []
    # Accents and long tails make a line taller than usual.
    highest = min(title.ink_in_ems.top, author.ink_in_ems.top, -0.75)
    lowest = max(title.ink_in_ems.bottom, author.ink_in_ems.bottom, 0.21)
    size = min(width / max(lowest - highest, _LINE_HEIGHT), scale.body)
    if size < scale.least:
        warn("the spine has no words, since their accents and tails would reach its folds even in type of 7 pt")
        return []
    baseline = spine.centre[0] + (highest + lowest) / 2 * size
    title = replace(title, size=size, at=(baseline, _SAFE))
    author = replace(author, size=size, at=(baseline, _SAFE + length))
    band = Shape(paths.rectangle(spine.less(top=-kdp.BLEED, bottom=-kdp.BLEED)), Paint(palette.paper))
    return [band, *_along_spine(title, author, length)]


def _along_spine(title: Text, author: Text, length: float) -> list[Text]:
    """The two, made to share this length. The author gives way to a long title, and a longer one is cut short."""
    gap = 0.04 * length
    least_for_title, least_for_author = (text.at_size(text.least).span for text in (title, author))
    if author.text and least_for_title + gap + least_for_author <= length:
        for_author = min(max(0.34 * length, least_for_author), length - gap - least_for_title)
        texts = title.within(length - gap - for_author), author.within(for_author)
        return [text for text in texts if text.text]
    if author.text or not title.fits(length):
        warn("the spine has room only for the title, or the start of it, even in type of 7 pt")
    return [cut_short(title, length)]


def _back(book: Book, back: Box, palette: Palette) -> list[Item]:
    """A heading and the blurb, and sample mazes in the room that they leave above the barcode."""
    options = book.options
    width, height = kdp.BARCODE
    barcode = Box(back.right - kdp.CLEAR_OF_BARCODE - width, back.bottom - kdp.CLEAR_OF_BARCODE - height, width, height)
    area = back.inset(1.3 * _SAFE)
    frame = _frame(book, replace(area, height=barcode.top - area.top), _BACK_EMS, palette)

    heading_style = replace(_BACK_HEADING, colour=palette.text)
    heading_setting = ("product", "subtitle" if options.subtitle else "title")
    blurb = options.blurb
    if blurb is None:
        blurb = "  ·  ".join(chapter.title for chapter in book.chapters)
    blocks: list[Block] = [
        Space(ems=0.9),
        Paragraph(
            options.subtitle or options.name, heading_style, max_height=0.14 * area.height, setting=heading_setting
        ),
        Space(ems=1),
        Paragraph(blurb, _BLURB, max_height=0.28 * area.height, setting=("product", "blurb")),
    ]
    em = frame.scale.body
    words, below = draw_in(frame.less(bottom=em), blocks)
    samples = _samples(book, below.less(top=2.2 * em, bottom=1.4 * em))
    return [*words, *samples, Shape(paths.rectangle(barcode), Paint(WHITE))]


def _samples(book: Book, frame: Frame) -> list[Item]:
    """One or two rows of mazes, each on a white card, from as many chapters as may be."""
    most = 2 * _SAMPLES_ACROSS
    chapters = _maze_chapters(book)
    mazes = [chapter.layouts[place] for place in range(most) for chapter in chapters if place < len(chapter.layouts)]
    gap = 0.03 * frame.width
    width = (frame.width + gap) / _SAMPLES_ACROSS - gap
    rows = 2 if len(mazes) >= most and frame.height >= 1.8 * width + gap else 1
    height = min(1.3 * width, (frame.height + gap) / rows - gap)
    if height <= _LEAST_SAMPLE:
        return []
    cards = [Exhibit(partial(_draw_sample, maze)) for maze in mazes[: rows * _SAMPLES_ACROSS]]
    items, _ = draw_in(frame, [Gallery(cards, _SAMPLES_ACROSS, row_height=height, column_gap=gap, row_gap=gap)])
    return items


def _draw_sample(maze: Layout, frame: Frame) -> list[Item]:
    style = STYLES["walls"]
    look = Look(style, style.options(), DrawContext(PALETTES["print"], (), medium=Medium(wall_width=0.13)))
    padding = 0.04 * frame.width
    card = Shape(paths.rectangle(frame.box, padding), Paint(WHITE))
    return [card, *figure.draw(figure.fit(maze, frame.box.inset(padding), look), look)]
