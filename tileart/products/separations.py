"""Separations: one plate for each ink, in black on white, for screen printing and the risograph."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

import numpy as np

from tileart.drawing.colours import BLACK, WHITE, Colour, mix, rgb
from tileart.drawing.inventory import colours_on
from tileart.drawing.pages import Document, Item, Layer, Page, Text
from tileart.drawing.pictures import Paint, Picture, Pixels, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.parts.cut_lines import crop_marks
from tileart.typeset.flow import single_page
from tileart.typeset.lines import shrink_or_wrap
from tileart.typeset.paper import Paper
from tileart.typeset.scale import SMALL, TypeScale
from tileart.typeset.template import Template

_SLUG = 14.0
"""The strip round the bleed that holds a plate's marks and label."""
_MARK = Paint(BLACK, 0.2)
_TARGET_RADIUS = 2.2
_TARGET_ARM = 4.0
_FAINTEST = 0.03
"""A fainter tint is left out."""
_COST_OF_AN_INK = 4
"""A mix of two inks is used only if it comes so much nearer than one ink does, in steps of RGB."""


def separate(documents: Sequence[Document], paper: Colour, palette: Iterable[Colour]) -> list[Document]:
    """For each document and each ink that it uses, make a document of plates. `paper` is the colour that needs none."""
    inks = tuple(colour for colour in dict.fromkeys(palette) if colour != paper)
    plates = []
    for document in documents:
        used = _inks_used(document, paper, inks)
        for number, ink in enumerate(used, start=1):
            label = f"Ink {number} of {len(used)}: {ink}"
            pages = tuple(_plate(page, _Separator(paper, inks, ink, page.background), label) for page in document.pages)
            suffix = f"{document.suffix}-ink{number}-{ink.removeprefix('#')}"
            plates.append(Document(pages, f"{document.title}: {label}", suffix))
    return plates


def _is_bare_paper(colour: Colour, background: Colour | None) -> bool:
    """Whether the colour is the white that blanks things out on a page with no background."""
    return colour == WHITE and not background


def _inks_used(document: Document, paper: Colour, inks: tuple[Colour, ...]) -> list[Colour]:
    colours = {
        colour for page in document.pages for colour in colours_on(page) if not _is_bare_paper(colour, page.background)
    }
    recipes = [_tints(colour, paper, inks) for colour in colours]
    return [ink for place, ink in enumerate(inks) if any(tints[place] for tints in recipes)]


@lru_cache(maxsize=8192)
def _tints(colour: Colour, paper: Colour, inks: tuple[Colour, ...]) -> tuple[float, ...]:
    """How much of each ink makes a colour, from 0 to 1. One that is no ink's is the nearest mix of one or two."""
    if colour in inks or colour == paper:
        return tuple(float(colour == ink) for ink in inks)
    # Each colour is measured by how it differs from the paper, so that tints add up.
    wanted = np.subtract(rgb(colour), rgb(paper))
    solids = np.subtract([rgb(ink) for ink in inks], rgb(paper))
    choices = [list(places) for count in (1, 2) for places in combinations(range(len(inks)), count)]
    best = np.zeros(len(inks))
    least_cost = math.inf
    for chosen in choices:
        tints = np.zeros(len(inks))
        tints[chosen] = np.linalg.lstsq(solids[chosen].T, wanted, rcond=None)[0].clip(0)
        tints /= max(tints.sum(), 1)
        cost = float(np.linalg.norm(tints @ solids - wanted)) + _COST_OF_AN_INK * len(chosen)
        if cost < least_cost:
            best, least_cost = tints, cost
    return tuple(np.where(best < _FAINTEST, 0, best).tolist())


@dataclass(frozen=True)
class _Separator:
    """Turns the colours of a page with this background into the greys of one ink's plate."""

    paper: Colour
    inks: tuple[Colour, ...]
    ink: Colour
    background: Colour | None

    def grey(self, colour: Colour) -> Colour:
        if _is_bare_paper(colour, self.background):
            return WHITE
        return mix(WHITE, BLACK, _tints(colour, self.paper, self.inks)[self.inks.index(self.ink)])

    def item(self, item: Item) -> Item:
        if isinstance(item, TileGrid):
            pictures = tuple(map(self._picture, item.pictures))
            return replace(item, pictures=pictures, clear=item.clear and self.grey(item.clear))
        if isinstance(item, Layer):  # it is for a machine, and takes no ink
            return replace(item, shapes=())
        if isinstance(item, Text):
            return replace(item, colour=self.grey(item.colour))
        return replace(item, paint=replace(item.paint, colour=self.grey(item.paint.colour)))

    def _picture(self, picture: Picture) -> Picture:
        shapes = replace(picture, image=None).map_colours(self.grey)
        if picture.image is None:
            return shapes
        return replace(shapes, image=self._pixels(picture.image), redraw=None)

    def _pixels(self, image: Pixels) -> Pixels:
        # One hexadecimal digit for each channel is enough to tell the inks apart.
        short_colours = image[..., :3] // 16 @ np.array([0x100, 0x10, 0x1])
        distinct, places = np.unique(short_colours, return_inverse=True)
        colours = ("#" + "".join(2 * digit for digit in f"{short:03x}") for short in distinct.tolist())
        greys = np.array([rgb(self.grey(colour)) for colour in colours], dtype=np.uint8)
        return np.dstack([greys[places.reshape(image.shape[:2])], image[..., 3:]])


def _plate(page: Page, separator: _Separator, label: str) -> Page:
    paper = Paper(page.width, page.height, margin=0, bleed=page.bleed + _SLUG)
    template = Template(paper, name=page.name)
    return single_page(template, [*map(separator.item, page.items), *_slug(page, label, template.scale)])


def _slug(page: Page, label: str, scale: TypeScale) -> list[Item]:
    """Draw the label, crop marks, and a target beside the middle of each side. They are alike on every plate."""
    lines = crop_marks([Box(0, 0, page.width, page.height)], page.bleed + 2, 6)
    middle_of_slug = page.media.inset(-_SLUG / 2)
    x, y = middle_of_slug.centre
    lines += _target(x, middle_of_slug.top) + _target(x, middle_of_slug.bottom)
    lines += _target(middle_of_slug.left, y) + _target(middle_of_slug.right, y)
    # The label lies between a crop mark and the target at the foot.
    text = scale.text(label, SMALL).moved(3, middle_of_slug.bottom)
    return [
        Shape(paths.frame(page.media.inset(-_SLUG), page.media), Paint(WHITE)),
        Shape(lines, _MARK),
        *shrink_or_wrap(text, max(page.width / 2 - 9, 5)),
    ]


def _target(x: float, y: float) -> Path:
    """A registration target: a cross on a circle."""
    across = paths.polyline((x - _TARGET_ARM, y), (x + _TARGET_ARM, y))
    down = paths.polyline((x, y - _TARGET_ARM), (x, y + _TARGET_ARM))
    return paths.circle((x, y), _TARGET_RADIUS) + across + down
