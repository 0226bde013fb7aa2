"""The cover: back, spine and front on one page, made of the book's own puzzles."""

from dataclasses import replace

from tileart.drawing.colours import WHITE, Colour, contrast, mix
from tileart.drawing.fonts import BOLD, HEAVY, REGULAR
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
from tileart.runtime.errors import about
from tileart.runtime.feedback import warn
from tileart.styles import STYLES
from tileart.styles.base import DrawContext
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES, Palette
from tileart.typeset.lines import block, cut_short

_SAFE = 0.5 * INCH
"""Words keep this far from the edges and the folds."""
_BADGE = 3.7
"""Its radius, in thirtieths of the front's width."""
_LARGEST_SPINE_TYPE = 9.0
_LINE_HEIGHT = 1.05
"""From the tops of a line's letters to the tips of their tails, in ems."""


def page(book: Book, printing: kdp.Printing) -> Page:
    """The whole cover, with a spine as wide as this ink and paper make it."""
    paper, palette = book.paper, book.options.cover or PALETTES["aurora"]
    spine = Box(paper.width, 0, printing.spine(book.pages), paper.height)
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
        if one.job.subject == "tiles" and layout.inside.all()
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
    light = _plain(palette)
    spare = 0.15 * area.height  # long words take this from the picture
    with about("title"):
        title, top = block(options.name, room, book.style(5.2 * unit, HEAVY, palette.text, True), 1.04, spare)
    room = Box(area.left, top + 1.8 * unit, area.width, 0.06 * area.height)
    with about("subtitle"):
        subtitle, top = block(options.subtitle or "", room, book.style(1.25 * unit, REGULAR, light, True), 1.3, spare)
    foot = Box(area.left, area.bottom - 1.6 * unit, area.width, 1.2 * unit)
    with about("author"):
        author, last = block(options.author or "", foot, book.style(1.45 * unit, BOLD, light, True, 0.08), spare=10)
    rise = max(last - foot.bottom, 0)
    author = [line.moved(down=-rise) for line in author]
    picture = Box(area.left, top + 1.8 * unit, area.width, foot.top - rise - top - 3.6 * unit)
    if picture.height < 2 * _BADGE * unit:
        return [*title, *subtitle, *author]
    chapter, layout = showpiece(book, 600)
    own = figure.extent(layout)
    size = min(picture.width / own.width, picture.height / own.height)
    picture = picture.centred(own.width * size, own.height * size)
    drawn = art(layout, art_look(chapter, layout, palette, "distance"), picture)
    # The ground must not show through the maze. The words go on last, since a coarse maze's backing may reach them.
    placed = figure.centred(layout, picture, size)
    backing = Shape(_silhouette(layout), Paint(palette.paper)).placed(placed.at, size)
    badge = _badge(book, (area.right, picture.bottom + 0.3 * unit), _BADGE * unit, palette)
    return [backing, *drawn, *badge, *title, *subtitle, *author]


def _silhouette(layout: Layout) -> Path:
    import shapely

    from tileart.drawing.areas import as_path

    centres = layout.geometry.centres[layout.inside]
    discs = shapely.buffer(shapely.points(centres.real, centres.imag), 1.5, quad_segs=3)
    return as_path(shapely.union_all(discs).buffer(2).buffer(-2.5))


def _badge(book: Book, corner: Point, radius: float, palette: Palette) -> list[Item]:
    """A disc with the number of puzzles, above and left of this corner. It grows if a long word needs it to."""
    count, word = how_many(book, book.layouts)
    colour = palette.strongest_on(palette.accent)
    noun = replace(book.style(0.34 * radius, BOLD, colour, True), text=word)
    radius = min(max(radius, noun.sized(noun.least).span / 1.3), 2 * radius)
    x = corner[0] - radius
    y = corner[1] - radius
    number = replace(book.style(0.8 * radius, HEAVY, colour, True), text=count, at=(x, y + 0.12 * radius))
    with about("words"):
        noun = noun.moved(x, y + 0.52 * radius).within(1.3 * radius, "Use a shorter word.")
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
    style = replace(book.style(_LARGEST_SPINE_TYPE, HEAVY, palette.text, spacing=0.04), degrees=90)
    title = replace(style, text=" ".join(book.options.name.split()))
    author = replace(style, text=book.options.author or "", font=book.options.face(), align="right")
    if width < _LINE_HEIGHT * style.least:
        return []
    # Accents and long tails make a line taller than usual.
    highest = min(title.ems.top, author.ems.top, -0.75)
    lowest = max(title.ems.bottom, author.ems.bottom, 0.21)
    size = min(width / max(lowest - highest, _LINE_HEIGHT), style.size)
    if size < style.least:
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
    least_for_title, least_for_author = (text.sized(text.least).span for text in (title, author))
    if author.text and least_for_title + gap + least_for_author <= length:
        for_author = min(max(0.34 * length, least_for_author), length - gap - least_for_title)
        texts = title.within(length - gap - for_author), author.within(for_author)
        return [text for text in texts if text.text]
    if author.text or not title.fits(length):
        warn("the spine has room only for the title, or the start of it, even in type of 7 pt")
    return [cut_short(title, length)]


def _back(book: Book, back: Box, palette: Palette) -> list[Item]:
    options, area, (width, height) = book.options, back.inset(1.3 * _SAFE), kdp.BARCODE
    unit, light = area.width / 28, _plain(palette)
    barcode = Box(back.right - kdp.CLEAR_OF_BARCODE - width, back.bottom - kdp.CLEAR_OF_BARCODE - height, width, height)
    room = Box(area.left, area.top + unit, area.width, 0.1 * area.height)
    with about("subtitle" if options.subtitle else "title"):
        style = book.style(1.8 * unit, HEAVY, palette.text)
        heading, top = block(options.subtitle or options.name, room, style, 1.2, spare=0.15 * area.height)
    titles = "  ·  ".join(chapter.job.label for chapter in book.chapters)
    room = Box(area.left, top + 1.8 * unit, area.width, 0.26 * area.height)
    with about("blurb"):
        # A long blurb takes the samples' room, down to the barcode.
        words = titles if options.blurb is None else options.blurb
        spare = barcode.top - unit - room.bottom
        blurb, top = block(words, room, book.style(0.85 * unit, colour=light), 1.45, spare)
    room = Box(area.left, top + 2.2 * unit, area.width, barcode.top - top - 4.2 * unit)
    return [*heading, *blurb, *_samples(book, room), Shape(paths.rectangle(barcode), Paint(WHITE))]


def _samples(book: Book, room: Box) -> list[Item]:
    """Some of the mazes, each on a white card, from as many chapters as may be."""
    chapters = [one for one in book.chapters if one.job.subject == "tiles"]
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
