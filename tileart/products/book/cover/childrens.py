"""The cover of a children's book: a sky with sunbeams, a meadow, a bold title, and one of the book's mazes.

Its palette's five colours are the sky, the title, the badge of ages, the meadow and the badge with the count.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tileart.drawing.colours import BLACK, WHITE, Colour, contrast, mix
from tileart.drawing.fonts import BOLD, HEAVY, MEDIUM
from tileart.drawing.groups import Clipped
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.illustrations import ILLUSTRATIONS
from tileart.geometry.shapes import turn, xy
from tileart.products import figure
from tileart.products.book import cartoons
from tileart.products.book.book import Book
from tileart.products.book.cartoons import NAVY, SUNNY
from tileart.products.book.cover.samples import samples
from tileart.products.book.cover.spine import spine_words
from tileart.products.book.cover.wrap import SAFE, Wrap
from tileart.products.book.even_lines import centred
from tileart.products.book.ornaments import draw_fitted_maze, fit_maze, ornament, star_maze
from tileart.products.handout.mazes import MazeOnPage
from tileart.runtime.errors import Setting, about
from tileart.styles.palettes import Palette
from tileart.typeset.blocks import Space, draw_in
from tileart.typeset.frames import Block, Frame
from tileart.typeset.scale import BODY, DISPLAY, TextStyle

PALETTE = Palette(("#27b0f0", SUNNY, "#e8354f", "#62c243", "#7b45d1"))
_EMS_ACROSS = 32
"""How many ems of body text go across the front or the back, within the margins."""
_MEADOW = 0.15
"""Its height, as a share of the cover's."""
_BEAMS = 16
_BADGE = 7.0
"""Its width, in ems."""
_SHRINK_STEP = 0.03
_LEAST_MAZE = 30.0
_FRIENDS = ("rabbit", "dog", "cat", "penguin", "monkey", "mouse")
"""Those who stand in the meadow."""

_TITLE = replace(DISPLAY, ratio=6.2, leading=1.08, shrinks_to=0.8)
_SUBTITLE = replace(BODY, ratio=1.2, weight=BOLD, leading=1.25, colour=NAVY, shrinks_to=0.85)
_AUTHOR = replace(BODY, ratio=1.3, weight=BOLD, leading=1.2, shrinks_to=0.7)
_BACK_HEADING = replace(DISPLAY, ratio=2.6, shrinks_to=0.75)
_BLURB = replace(BODY, ratio=0.95, weight=MEDIUM, leading=1.35, colour=NAVY)
_BADGE_WORD = replace(BODY, weight=BOLD)
_BADGE_NUMBER = replace(BODY, weight=HEAVY)


def _frame(book: Book, side: Box) -> Frame:
    """The frame for one side of the cover. On a squat trim, the height sets the size of its type."""
    box = side.inset(SAFE)
    scale = replace(book.template.scale, body=min(box.width, 0.78 * box.height) / _EMS_ACROSS)
    return Frame(box, scale, book.template.from_right)


def _readable_on(ground: Colour) -> Colour:
    return max((NAVY, WHITE), key=lambda colour: contrast(colour, ground))


def ground(book: Book, wrap: Wrap, palette: Palette) -> list[Item]:
    """Sunbeams that spread from the middle of the front, and a meadow that rolls across the whole cover."""
    media = wrap.media
    sun = complex(wrap.front.centre[0], 0.58 * wrap.front.height)
    reach = media.width + media.height
    step = 360 / _BEAMS
    beams = (
        paths.polygon(xy(sun), xy(sun + reach * turn(degrees - step / 4)), xy(sun + reach * turn(degrees + step / 4)))
        for degrees in np.arange(0, 360, step).tolist()
    )
    sunlight = Shape(sum(beams, ()), Paint(mix(palette.paper, WHITE, 0.16)))
    height = _MEADOW * media.height
    return [
        Clipped(paths.rectangle(media), (sunlight,)),
        _hills(media, 1.25 * height, 2.0, mix(palette.second, WHITE, 0.35)),
        _hills(media, height, 5.0, palette.second),
    ]


def _hills(media: Box, height: float, phase: float, colour: Colour) -> Shape:
    across = np.linspace(0, 1, 160)
    levels = media.bottom - height * (1 + 0.14 * np.sin(6 * np.pi * across + phase))
    skyline = zip((media.left + across * media.width).tolist(), levels.tolist(), strict=True)
    return Shape(paths.polygon(*skyline, (media.right, media.bottom), (media.left, media.bottom)), Paint(colour))


def spine(book: Book, wrap: Wrap, palette: Palette) -> list[Item]:
    """The spine's words, straight on the sky, since a band of colour would show any slip of the fold."""
    return [*spine_words(book, wrap.spine, _readable_on(palette.paper))]


def front(book: Book, wrap: Wrap, palette: Palette) -> list[Item]:
    """The title and the subtitle, the author in the meadow, and a maze with two badges in the room that they leave."""
    options = book.options
    frame = _frame(book, wrap.front)
    em = frame.scale.body
    title, below = _lettering(options.name, _TITLE, frame, 0.27 * frame.height, palette, ("product", "title"))
    subtitle: list[Item] = []
    if options.subtitle:
        words = centred(options.subtitle, _SUBTITLE, 0.08 * frame.height, ("product", "subtitle"))
        subtitle, below = _on_white(words, below.less(top=0.3 * em), padding=0.45 * em)

    style = replace(_AUTHOR, colour=_readable_on(palette.second))
    author = centred(options.author or "", style, 0.06 * frame.height, ("product", "author")).fit(below)
    byline = author.draw(below.row(below.height - author.height, author.height))
    stage = below.less(top=0.6 * em, bottom=author.height + 0.6 * em)
    return [*_clouds(wrap.front), *_showpiece(book, stage, palette), *title, *subtitle, *byline]


def _clouds(side: Box) -> list[Item]:
    """Two clouds at the edges of one side of the cover."""
    items: list[Item] = []
    for across, down, width in ((0.12, 0.6, 0.18), (0.89, 0.55, 0.15)):
        items += cartoons.cloud((side.left + across * side.width, down * side.height), width * side.width)
    return items


def _lettering(
    words: str, style: TextStyle, frame: Frame, max_height: float, palette: Palette, setting: Setting
) -> tuple[list[Item], Frame]:
    """Outlined words at the top of the frame, in lines of about one length. Return them and the frame that is left."""
    reach = cartoons.LETTER_REACH * frame.scale.size(style)
    paragraph = centred(words, replace(style, colour=palette.ink), max_height, setting)
    lines, below = draw_in(frame.less(start=reach, end=reach), [paragraph])
    outline = NAVY if contrast(palette.ink, NAVY) > contrast(palette.ink, WHITE) else WHITE
    return cartoons.outlined(lines, outline), frame.less(top=frame.height - below.height)


def _on_white(words: Block, frame: Frame, padding: float, is_snug: bool = True) -> tuple[list[Item], Frame]:
    """Words on a white panel at the top of the frame. Return them and the frame that is left."""
    items, below = draw_in(frame.less(start=2 * padding, end=2 * padding), [Space(padding), words, Space(padding)])
    height = frame.height - below.height
    box = frame.row(0, height).box
    texts = Inventory(items).texts
    if not texts:
        return [], frame
    if is_snug:
        box = box.with_size(enclosing([text.ink for text in texts]).width + 4 * padding, height)
    return [cartoons.panel(box, WHITE, 1.2 * frame.scale.body), *items], frame.less(top=height)


def _showpiece(book: Book, stage: Frame, palette: Palette) -> list[Item]:
    """A maze, and the two badges where they cover none of it. Long words may have left room for only the badges."""
    side = min(_BADGE * stage.scale.body, stage.height)
    room = stage.box
    corners = [Box(room.left, room.top, side, side), Box(room.right - side, room.top, side, side)]
    items: list[Item] = []
    places = corners
    if maze := star_maze(book):
        items, places = _maze_and_places(maze, room, corners)
    elif room.height - side > _LEAST_MAZE:
        card = cartoons.square_in(room.less(top=side))
        puzzle, _ = draw_in(replace(stage, box=card.inset(5)), [ornament(book.chapters[0], book.layouts[0])])
        items = [cartoons.panel(card, WHITE), *puzzle]
    count, noun = book.how_many(book.layouts)
    items += _badge(stage, places[0], palette.third, count, noun, is_word_first=False)
    items += _ages_badge(book, stage, places[1], palette)
    return items


def _maze_and_places(maze: MazeOnPage, room: Box, corners: Sequence[Box]) -> tuple[list[Item], list[Box]]:
    """The maze, as large as leaves a free place near each of these corners, and those places."""
    box = room
    while min(box.width, box.height) > _LEAST_MAZE:
        fitted, look = fit_maze(maze, box)
        backing = _backing(maze, fitted, room)
        space = figure.space_round(fitted, room)
        if maze.tiling.silhouette not in ILLUSTRATIONS:
            space = space.less_box(fitted.box)
        places: list[Box] = []
        for corner in corners:
            place = space.nearest(corner)
            if place and math.dist(place.centre, corner.centre) < corner.width / 3:
                places.append(place)
                space = space.less_box(place)
        if len(places) == len(corners):
            return [backing, *draw_fitted_maze(fitted, look)], places
        step = _SHRINK_STEP * room.height
        box = box.less(top=step, left=step / 4, right=step / 4)
    return [], [*corners]


def _backing(maze: MazeOnPage, fitted: figure.FittedLayout, room: Box) -> Shape:
    """What a maze stands out from the sky on: a pale sun for a drawing, and for any other a card."""
    if maze.tiling.silhouette in ILLUSTRATIONS and not maze.look.palette.has_light_ink:
        _, middle = fitted.box.centre
        wanted = 0.62 * max(fitted.box.width, fitted.box.height)
        radius = min(wanted, room.width / 2, middle - room.top, room.bottom - middle)
        return Shape(cartoons.burst(fitted.box.centre, radius, 28, 0.06), Paint("#fff7d1"))
    return cartoons.panel(fitted.box.inset(-figure.arrow_reach(fitted) - 1), maze.look.palette.paper, 8)


def _ages_badge(book: Book, frame: Frame, box: Box, palette: Palette) -> list[Item]:
    return _badge(frame, box, palette.accent, str(book.options.age), book.options.words.ages, is_word_first=True)


def _badge(frame: Frame, box: Box, colour: Colour, number: str, word: str, is_word_first: bool) -> list[Item]:
    """A rosette that fills a square, with a number and a word over it or under it."""
    x, y = box.centre
    radius = 0.47 * box.width
    ink = WHITE if contrast(WHITE, colour) >= 3 else BLACK
    scale = replace(frame.scale, colour=ink)
    number_drop, word_drop = (0.42, -0.24) if is_word_first else (0.1, 0.48)
    large = replace(scale.text(number, _BADGE_NUMBER), at=(x, y + number_drop * radius), align="centre")
    small = replace(scale.text(word, _BADGE_WORD), at=(x, y + word_drop * radius), align="centre")
    with about("product", "words"):
        texts = [
            large.at_size(0.72 * radius).within(1.35 * radius),
            small.at_size(0.36 * radius).within(1.35 * radius, "Use a shorter word."),
        ]
    outline = cartoons.burst((x, y), radius, 16, 0.11)
    return [Shape(outline, Paint(WHITE, 0.12 * radius, "round")), Shape(outline, Paint(colour)), *texts]


def back(book: Book, wrap: Wrap, palette: Palette) -> list[Item]:
    """A heading, the blurb and sample mazes, and in the meadow the ages and a few friends beside the barcode."""
    options = book.options
    frame = _frame(book, wrap.back)
    em = frame.scale.body
    foot = Box(frame.box.left, wrap.barcode.top, wrap.barcode.left - frame.box.left - em, wrap.barcode.height)
    foot = foot.less(top=-0.5 * em, bottom=SAFE / 4)
    frame = frame.less(bottom=frame.box.bottom - foot.top + 0.8 * em)

    setting = ("product", "subtitle" if options.subtitle else "title")
    words = options.subtitle or " ".join(options.name.split())
    heading, below = _lettering(words, _BACK_HEADING, frame, 0.16 * frame.height, palette, setting)
    blurb = centred(_blurb(book), _BLURB, 0.27 * frame.height, ("product", "blurb"))
    panel, below = _on_white(blurb, below.less(top=0.8 * em), padding=0.8 * em, is_snug=False)
    badge = _ages_badge(book, frame, replace(foot, width=foot.height), palette)
    friends = _friends(foot.less(left=foot.height + em / 2))
    return [*heading, *panel, *samples(book, below.less(top=em)), *badge, *friends]


def _blurb(book: Book) -> str:
    options = book.options
    if options.blurb is not None:
        return options.blurb
    puzzles = " ".join(book.how_many(book.layouts))
    return options.words.blurb.replace("{puzzles}", puzzles).replace("{ages}", str(options.age))


def _friends(box: Box) -> list[Item]:
    """As many characters as stand side by side in the box."""
    count = min(int(box.width / (0.8 * box.height)), len(_FRIENDS))
    return cartoons.row_of(_FRIENDS[:count], box)
