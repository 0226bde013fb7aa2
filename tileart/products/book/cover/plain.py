"""The cover of a book that is not for children, made of its own puzzles."""

from dataclasses import replace
from functools import partial

import numpy as np

from tileart.drawing.colours import WHITE, Colour, contrast, mix
from tileart.drawing.fonts import HEAVY
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Item, cull
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.model.tiling import Layout, fills_a_rectangle
from tileart.products import figure, kdp
from tileart.products.book.book import Book, Chapter
from tileart.products.book.cover.samples import samples
from tileart.products.book.cover.spine import spine_words
from tileart.products.book.cover.wrap import SAFE, Wrap
from tileart.products.book.ornaments import art, art_look, showpiece
from tileart.runtime.errors import about
from tileart.styles.palettes import PALETTES, Palette
from tileart.typeset.arrangements import AtFoot
from tileart.typeset.blocks import Figure, Space, draw_in
from tileart.typeset.frames import Block, Frame
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import BODY, DISPLAY, LABEL, TITLE

PALETTE = PALETTES["aurora"]
_FRONT_EMS = 23
_BACK_EMS = 33
"""How many ems of body text go across the front and across the back, within their margins."""
_BADGE = 2.85
"""Its radius, in ems of the front."""
_BADGE_RIM = 1.09
"""As a share of that radius."""
_SHRINK_STEP = 0.98
_ENOUGH_FOR_GROUND = 2000
"""A maze of more cells than this makes no better a background."""

_FRONT_TITLE = replace(DISPLAY, leading=1.04, shrinks_to=0.95)
_SUBTITLE = replace(BODY, leading=1.3)
_AUTHOR = replace(LABEL, ratio=1.1, spacing=0.08)
_BACK_HEADING = replace(TITLE, weight=HEAVY, leading=1.2, shrinks_to=1)
_BLURB = replace(BODY, leading=1.45)


def _frame(book: Book, box: Box, ems: float, palette: Palette) -> Frame:
    """A frame for the words on one side of the cover, in type of which so many ems go across it."""
    scale = replace(book.template.scale, body=box.width / ems, colour=_plain(palette))
    return Frame(box, scale, book.template.from_right)


def _plain(palette: Palette) -> Colour:
    """The colour for small words."""
    return WHITE if contrast(WHITE, palette.paper) >= 4.5 else palette.text


def _maze_chapters(book: Book) -> list[Chapter]:
    return [chapter for chapter in book.chapters if chapter.job.subject == "tiles"]


def ground(book: Book, wrap: Wrap, palette: Palette) -> list[Item]:
    """The middle of the largest maze that fills its grid, tone on tone, running off every edge."""
    media = wrap.media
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


def front(book: Book, wrap: Wrap, palette: Palette) -> list[Item]:
    """The title and the subtitle, the author at the foot, and a maze in the room that they leave."""
    options = book.options
    frame = _frame(book, wrap.front.inset(SAFE), _FRONT_EMS, palette)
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
    """The book's best maze, with a badge in the corner beside it. Long words may have left no room for it."""
    em = frame.scale.body
    if frame.height < 2 * _BADGE_RIM * _BADGE * em:
        return []
    chapter, layout = showpiece(book, 600)
    badge, radius = _badge(book, frame.box, _BADGE * em, palette)
    centre = complex(frame.box.right - radius, frame.box.bottom - radius)
    placed = _clear_of_disc(layout, frame.box, centre, radius)
    if not placed:
        return badge
    box = placed.box
    maze = art(layout, art_look(chapter, layout, palette, "distance"), box)
    # The ground must not show through the maze.
    backing = Shape(_silhouette(layout), Paint(palette.paper)).place(placed.at, placed.size)
    return [backing, *maze, *badge]


def _clear_of_disc(layout: Layout, room: Box, centre: complex, radius: float) -> figure.FittedLayout | None:
    """The layout in the room, raised and then shrunk until none of its cells reaches a disc near the foot."""
    rows, columns = np.nonzero(layout.inside)
    box = room
    while box.height > radius:
        placed = figure.fill_box(layout, box)
        nearest = np.abs(placed.outlines(rows, columns) - centre).min()
        if nearest > radius + placed.size / 2 and not placed.covers(np.array([centre])).any():
            return placed
        box = replace(box, height=_SHRINK_STEP * box.height)
    return None


def _silhouette(layout: Layout) -> Path:
    """A rounded outline a little larger than the layout, in cells."""
    import shapely

    from tileart.drawing.areas import as_path

    centres = layout.geometry.centres[layout.inside]
    discs = shapely.buffer(shapely.points(centres.real, centres.imag), 1.5, quad_segs=3)
    return as_path(shapely.union_all(discs).buffer(2).buffer(-2.5))


def _badge(book: Book, room: Box, radius: float, palette: Palette) -> tuple[list[Item], float]:
    """A disc with the number of puzzles in the room's bottom right, and its whole radius. A long word enlarges it."""
    count, word = book.how_many(book.layouts)
    scale = replace(book.template.scale, colour=palette.strongest_on(palette.accent))
    noun = replace(scale.text(word, LABEL), align="centre").at_size(0.34 * radius)
    radius = min(max(radius, noun.at_size(noun.least).span / 1.3), 2 * radius)
    x = room.right - _BADGE_RIM * radius
    y = room.bottom - _BADGE_RIM * radius
    number = replace(scale.text(count, DISPLAY), at=(x, y + 0.12 * radius), align="centre").at_size(0.8 * radius)
    with about("product", "words"):
        noun = noun.translate(x, y + 0.52 * radius).within(1.3 * radius, "Use a shorter word.")
    items: list[Item] = [
        Shape(paths.circle((x, y), _BADGE_RIM * radius), Paint(palette.paper)),
        Shape(paths.circle((x, y), radius), Paint(palette.accent)),
        number.within(1.5 * radius),
        noun,
    ]
    return items, _BADGE_RIM * radius


def back(book: Book, wrap: Wrap, palette: Palette) -> list[Item]:
    """A heading and the blurb, and sample mazes in the room that they leave above the barcode."""
    options = book.options
    area = wrap.back.inset(1.3 * SAFE)
    frame = _frame(book, replace(area, height=wrap.barcode.top - area.top), _BACK_EMS, palette)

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
    return [*words, *samples(book, below.less(top=2.2 * em, bottom=1.4 * em))]


def spine(book: Book, wrap: Wrap, palette: Palette) -> list[Item]:
    """The spine's words, on a band that hides the ground."""
    words = spine_words(book, wrap.spine, palette.text)
    band = Shape(paths.rectangle(wrap.spine.less(top=-kdp.BLEED, bottom=-kdp.BLEED)), Paint(palette.paper))
    return [band, *words] if words else []
