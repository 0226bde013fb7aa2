"""The cover: back, spine and front on one page.

There are two designs, `plain` and `childrens`, each with a `ground`, a `back`, a `front` and a `spine`. The author's
own picture takes the place of the front, or of all but the spine's words. The blank for the barcode goes on last.
"""

import math
from dataclasses import replace

import numpy as np

from tileart.drawing.colours import BLACK, WHITE, Colour, contrast
from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import Bitmap, Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.units import INCH
from tileart.products import kdp
from tileart.products.book.book import Book
from tileart.products.book.cover import childrens, plain
from tileart.products.book.cover.spine import spine_words
from tileart.products.book.cover.wrap import Wrap
from tileart.products.book.own_pictures import OwnPicture
from tileart.runtime.feedback import warn, warn_unused
from tileart.styles.palettes import Palette
from tileart.typeset.flow import single_page
from tileart.typeset.template import Template

_MOST_CROPPED = 0.03
"""A picture that loses a greater share of its width or its height gets a warning."""
_EDGE = 0.04
"""The share of a front picture, along the spine, whose colour the back takes."""


def page(book: Book, printing: kdp.Printing) -> Page:
    """The whole cover, with a spine as wide as this ink and paper make it."""
    wrap = Wrap(book.paper, printing.spine_width(book.references.page_count))
    cover = book.options.cover
    if isinstance(cover, OwnPicture) and _is_a_whole_wrap(cover, wrap):
        background, items = WHITE, _own_wrap(book, wrap, cover)
    else:
        background, items = _designed(book, wrap)
    barcode = Shape(paths.rectangle(wrap.barcode), Paint(WHITE))
    return single_page(Template(wrap.sheet, background=background), [*items, barcode])


def _designed(book: Book, wrap: Wrap) -> tuple[Colour, list[Item]]:
    """The background and the items of one of our designs, whose front may be the author's picture."""
    design = childrens if book.options.is_for_children else plain
    cover = book.options.cover
    palette = cover if isinstance(cover, Palette) else design.PALETTE
    front: list[Item]
    if isinstance(cover, OwnPicture):
        picture = _fill(cover, wrap.front_with_bleed, "front")
        edge = replace(wrap.front, width=_EDGE * wrap.front.width)
        palette = Palette((_colour_at(picture, edge), *palette.colours[1:]))
        front = [picture]
    else:
        front = design.front(book, wrap, palette)
    spine = design.spine(book, wrap, palette)
    return palette.paper, [*design.ground(book, wrap, palette), *design.back(book, wrap, palette), *front, *spine]


def _own_wrap(book: Book, wrap: Wrap, cover: OwnPicture) -> list[Item]:
    """The author's picture over the whole cover, with the spine's words in black or white to suit it."""
    if book.options.blurb is not None:
        warn_unused(("product", "blurb"), "the picture in `cover` fills the back too")
    picture = _fill(cover, wrap.media, "whole cover")
    ground = _colour_at(picture, wrap.spine)
    colour = max((BLACK, WHITE), key=lambda ink: contrast(ink, ground))
    return [picture, *spine_words(book, wrap.spine, colour)]


def _misfit(picture: OwnPicture, box: Box) -> float:
    """The share of a picture that is lost when it is cropped to fill a box."""
    return 1 - math.exp(-abs(math.log(picture.aspect * box.height / box.width)))


def _is_a_whole_wrap(picture: OwnPicture, wrap: Wrap) -> bool:
    return _misfit(picture, wrap.media) < _misfit(picture, wrap.front_with_bleed)


def _fill(picture: OwnPicture, box: Box, part: str) -> Bitmap:
    """The picture cropped to a part of the cover, with a warning if much of it is lost."""
    lost = _misfit(picture, box)
    if lost > _MOST_CROPPED:
        size = f"{box.width / INCH:.3f} × {box.height / INCH:.3f} in"
        warn(f"{lost:.0%} of {picture.file.name} is cropped to fill the {part}; make it {size}, which counts the bleed")
    return picture.filling(box)


def _colour_at(picture: Bitmap, strip: Box) -> Colour:
    """The median colour of a picture within an upright strip."""
    pixels_to_a_millimetre = picture.pixels.shape[1] / picture.frame.width
    first = int((strip.left - picture.frame.left) * pixels_to_a_millimetre)
    last = first + math.ceil(strip.width * pixels_to_a_millimetre)
    median = np.median(picture.pixels[:, first:last], axis=(0, 1))
    return "#" + "".join(f"{round(channel):02x}" for channel in median.tolist())
