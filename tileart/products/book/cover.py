"""The cover: back, spine and front on one page, made of the book's own puzzles."""

from dataclasses import replace

from tileart.drawing.colours import WHITE, Colour, contrast, mix
from tileart.drawing.fonts import HEAVY
from tileart.drawing.pages import Item, Page, Text
from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.geometry.units import INCH
from tileart.model.tiling import Layout
from tileart.products import figure, kdp
from tileart.products.book.plan import Book
from tileart.products.book.setting import art, art_look, how_many, showpiece
from tileart.products.typesetting import block, face
from tileart.runtime.errors import about
from tileart.styles import STYLES
from tileart.styles.base import DrawContext
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES, Palette

_SAFE = 0.5 * INCH
"""Words keep this far from the edges and the folds."""


def page(book: Book) -> Page:
    paper, palette = book.paper, book.options.cover or PALETTES["aurora"]
    spine = Box(paper.width, 0, kdp.spine(book.pages, book.options.paper), paper.height)
    back, front = (Box(left, 0, paper.width, paper.height) for left in (0, spine.right))
    whole = Box(0, 0, front.right, paper.height)
    with about("product"):
        items = (
            *_ground(book, whole.inset(-kdp.BLEED), palette),
            *_back(book, back, palette),
            *_spine(book, spine, palette),
            *_front(book, front.inset(_SAFE), palette),
        )
    return Page(whole.width, whole.height, items, palette.paper, kdp.BLEED)


def _plain(palette: Palette) -> Colour:
    """The colour for small words."""
    return WHITE if contrast(WHITE, palette.paper) >= 4.5 else palette.text


def _ground(book: Book, media: Box, palette: Palette) -> list[Item]:
    """The middle of the largest maze that fills its grid, tone on tone, running off every edge."""
    whole = [
        (one, layout)
        for one in book.chapters
        for layout in one.layouts
        if one.member.subject == "tiles" and layout.inside.all()
    ]
    if not whole:
        return []
    chapter, layout = max(whole, key=lambda entry: min(entry[1].inside.size, 2000))
    look = art_look(chapter, layout, Palette((palette.paper, mix(palette.paper, palette.second, 0.11))))
    own = figure.extent(layout)
    size = max(media.width / max(own.width - 2, 1), media.height / max(own.height - 2, 1))
    box = media.centred(own.width * size, own.height * size)
    return [seen for item in art(layout, look, box) if isinstance(item, TileGrid) and (seen := item.within(media))]


def _front(book: Book, area: Box, palette: Palette) -> list[Item]:
    options, unit = book.options, area.width / 30
    room = Box(area.left, area.top + unit, area.width, 0.22 * area.height)
    title, top = block(options.name, room, face(5.2 * unit, options.face(HEAVY), palette.text, True), 1.04)
    light = _plain(palette)
    room = Box(area.left, top + 1.8 * unit, area.width, 0.06 * area.height)
    subtitle, top = block(options.subtitle or "", room, face(1.25 * unit, options.face(), light, True), 1.3)
    foot = Box(area.left, area.bottom - 1.6 * unit, area.width, 1.2 * unit)
    author, _ = block(options.author or "", foot, face(1.45 * unit, options.bold, light, True, 0.08))
    picture = Box(area.left, top + 1.8 * unit, area.width, foot.top - top - 3.6 * unit)
    chapter, layout = showpiece(book, 600)
    own = figure.extent(layout)
    size = min(picture.width / own.width, picture.height / own.height)
    picture = picture.centred(own.width * size, own.height * size)
    drawn = art(layout, art_look(chapter, layout, palette, "distance"), picture)
    # The ground must not show through the maze.
    placed = figure.centred(layout, picture, size)
    backing = Shape(_silhouette(layout), Paint(palette.paper)).placed(placed.at, size)
    badge = _badge(book, (area.right - 3.7 * unit, picture.bottom - 3.4 * unit), 3.7 * unit, palette)
    return [*title, *subtitle, backing, *drawn, *badge, *author]


def _silhouette(layout: Layout) -> Path:
    import shapely

    from tileart.drawing.areas import as_path

    centres = layout.geometry.centres[layout.inside]
    discs = shapely.buffer(shapely.points(centres.real, centres.imag), 1.5, quad_segs=3)
    return as_path(shapely.union_all(discs).buffer(2).buffer(-2.5))


def _badge(book: Book, centre: Point, radius: float, palette: Palette) -> list[Item]:
    (number, noun), (x, y), colour = how_many(book, book.layouts), centre, palette.strongest_on(palette.accent)
    return [
        Shape(paths.circle(centre, 1.09 * radius), Paint(palette.paper)),
        Shape(paths.circle(centre, radius), Paint(palette.accent)),
        Text(number, (x, y + 0.12 * radius), 0.8 * radius, colour, book.options.face(HEAVY), "centre").within(
            1.5 * radius
        ),
        Text(noun, (x, y + 0.52 * radius), 0.34 * radius, colour, book.options.bold, "centre").within(1.3 * radius),
    ]


def _spine(book: Book, spine: Box, palette: Palette) -> list[Item]:
    """It reads from the top down. A thin spine may have no words."""
    band = Shape(paths.rectangle(spine.less(top=-kdp.BLEED, bottom=-kdp.BLEED)), Paint(palette.paper))
    if book.pages < kdp.PAGES_FOR_SPINE_TEXT:
        return []
    # A line of type is about an em from the tops of its letters to the tips of their tails.
    size, length = min((spine.width - 2 * kdp.CLEAR_OF_FOLD) / 1.05, 9), spine.height - 2 * _SAFE
    x, options = spine.centre[0] - 0.27 * size, book.options
    title = Text(
        " ".join(options.name.split()), (x, _SAFE), size, palette.text, options.face(HEAVY), spacing=0.04, degrees=90
    )
    author = replace(title, text=options.author or "", at=(x, _SAFE + length), font=options.face(), align="right")
    return [band, *(text for text in (title.within(0.62 * length), author.within(0.34 * length)) if text.text)]


def _back(book: Book, back: Box, palette: Palette) -> list[Item]:
    options, area, (width, height) = book.options, back.inset(1.3 * _SAFE), kdp.BARCODE
    unit, light = area.width / 28, _plain(palette)
    barcode = Box(back.right - kdp.CLEAR_OF_BARCODE - width, back.bottom - kdp.CLEAR_OF_BARCODE - height, width, height)
    room = Box(area.left, area.top + unit, area.width, 0.1 * area.height)
    heading, top = block(
        options.subtitle or options.name, room, face(1.8 * unit, options.face(HEAVY), palette.text), 1.2
    )
    titles = "  ·  ".join(chapter.member.label for chapter in book.chapters)
    room = Box(area.left, top + 1.8 * unit, area.width, 0.26 * area.height)
    blurb, top = block(
        titles if options.blurb is None else options.blurb, room, face(0.85 * unit, options.face(), light), 1.45
    )
    room = Box(area.left, top + 2.2 * unit, area.width, barcode.top - top - 4.2 * unit)
    return [*heading, *blurb, *_samples(book, room), Shape(paths.rectangle(barcode), Paint(WHITE))]


def _samples(book: Book, room: Box) -> list[Item]:
    """Some of the mazes, each on a white card, from as many chapters as may be."""
    chapters = [one for one in book.chapters if one.member.subject == "tiles"]
    mazes = [one.layouts[n] for n in range(6) for one in chapters if n < len(one.layouts)]
    style = STYLES["walls"]
    look = Look(style, style.options(), DrawContext(PALETTES["print"], (), line=0.13))
    gap = 0.03 * room.width
    width = (room.width - 2 * gap) / 3
    rows = 2 if len(mazes) >= 6 and room.height >= 1.8 * width + gap else 1
    height = min(1.3 * width, (room.height + gap) / rows - gap)
    items: list[Item] = []
    for place, maze in enumerate(mazes[: 3 * rows] if height > 15 else ()):
        card = Box(room.left + place % 3 * (width + gap), room.top + place // 3 * (height + gap), width, height)
        items += [
            Shape(paths.rectangle(card, 0.04 * width), Paint(WHITE)),
            *figure.draw(figure.fit(maze, card.inset(0.04 * width), look), look),
        ]
    return items
