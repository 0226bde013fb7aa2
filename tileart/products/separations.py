"""One plate for each ink, in black on white, for screen printing and the risograph."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations

import numpy as np

from tileart.drawing.colours import BLACK, WHITE, Colour, mix, rgb
from tileart.drawing.pages import Document, Item, Layer, Page, Text, colours_on
from tileart.drawing.pictures import Paint, Picture, Pixels, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.parts.imposition import marks
from tileart.typeset.lines import shrink_or_wrap

_SLUG = 14.0
_FAINTEST = 0.03
_MARK = Paint(BLACK, 0.2)


@lru_cache(maxsize=8192)
def _cover(colour: Colour, paper: Colour, inks: tuple[Colour, ...]) -> tuple[float, ...]:
    """How much of each ink it takes. A colour that is no ink's is the nearest mix of tints of two."""
    if colour in inks or colour == paper:
        return tuple(float(colour == ink) for ink in inks)
    wanted, ways = np.subtract(rgb(colour), rgb(paper)), np.subtract([rgb(ink) for ink in inks], rgb(paper))
    best, least = np.zeros(len(inks)), math.inf
    for some in map(list, (*combinations(range(len(inks)), 1), *combinations(range(len(inks)), 2))):
        shares = np.zeros(len(inks))
        shares[some] = np.linalg.lstsq(ways[some].T, wanted, rcond=None)[0].clip(0)
        shares /= max(shares.sum(), 1)
        if (error := float(np.linalg.norm(shares @ ways - wanted)) + 4 * len(some)) < least:
            best, least = shares, error
    return tuple(np.where(best < _FAINTEST, 0, best).tolist())


def _as_plate(item: Item, tone: Callable[[Colour], Colour]) -> Item:
    def pixels(image: Pixels) -> Pixels:
        # Sixteen steps a channel are enough to tell the inks apart.
        keys, places = np.unique(image[..., :3] // 16 @ np.array([256, 16, 1]), return_inverse=True)
        table = np.array(
            [rgb(tone("#" + "".join(2 * digit for digit in f"{key:03x}"))) for key in keys.tolist()], dtype=np.uint8
        )
        return np.dstack([table[places.reshape(image.shape[:2])], image[..., 3:]])

    def picture(one: Picture) -> Picture:
        flat = replace(one, image=None).recoloured(tone)
        return flat if one.image is None else replace(flat, image=pixels(one.image), redraw=None)

    if isinstance(item, TileGrid):
        return replace(item, pictures=tuple(map(picture, item.pictures)), clear=item.clear and tone(item.clear))
    if isinstance(item, Layer):
        return replace(item, shapes=())
    if isinstance(item, Text):
        return replace(item, colour=tone(item.colour))
    return replace(item, paint=replace(item.paint, colour=tone(item.paint.colour)))


def _marks(page: Page, label: str) -> list[Item]:
    """Crop marks, and a target beside the middle of each side. All are in the same place on every plate."""
    media, whole, trim = page.media, page.media.inset(-_SLUG), Box(0, 0, page.width, page.height)
    lines, ring = marks([trim], page.bleed + 2, 6), media.inset(-_SLUG / 2)
    for x, y in (
        (ring.centre[0], ring.top),
        (ring.centre[0], ring.bottom),
        (ring.left, ring.centre[1]),
        (ring.right, ring.centre[1]),
    ):
        lines += (
            paths.circle((x, y), 2.2) + paths.polyline((x - 4, y), (x + 4, y)) + paths.polyline((x, y - 4), (x, y + 4))
        )
    return [
        Shape(paths.frame(whole, media), Paint(WHITE)),
        Shape(lines, _MARK),
        *shrink_or_wrap(Text(label, (3, ring.bottom), 3), max(page.width / 2 - 9, 5)),
    ]


def separated(documents: Sequence[Document], paper: Colour, palette: Iterable[Colour]) -> list[Document]:
    """For each document and each ink that it uses, a document of its own. The background stands for the paper."""
    inks, found = tuple(colour for colour in dict.fromkeys(palette) if colour != paper), []
    for document in documents:
        covers = [
            _cover(colour, paper, inks)
            for page in document.pages
            for colour in colours_on(page)
            if colour != WHITE or page.background
        ]
        used = [place for place in range(len(inks)) if any(cover[place] for cover in covers)]
        for number, place in enumerate(used, start=1):
            tone = partial(_tone, paper, inks, place)
            label = f"Ink {number} of {len(used)}: {inks[place]}"
            pages = (
                Page(
                    page.width,
                    page.height,
                    (
                        *(_as_plate(item, partial(tone, not page.background)) for item in page.items),
                        *_marks(page, label),
                    ),
                    bleed=page.bleed + _SLUG,
                    name=page.name,
                )
                for page in document.pages
            )
            found.append(
                Document(tuple(pages), f"{document.title}: {label}", f"{document.suffix}-ink{number}-{inks[place][1:]}")
            )
    return found


def _tone(paper: Colour, inks: tuple[Colour, ...], place: int, is_white_bare: bool, colour: Colour) -> Colour:
    return WHITE if is_white_bare and colour == WHITE else mix(WHITE, BLACK, _cover(colour, paper, inks)[place])
