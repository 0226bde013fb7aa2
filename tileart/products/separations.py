"""Separations: one plate for each ink, in black on white, for screen printing and the risograph.

Every colour is made of *tints* of one or two inks, and a plate shows its ink's tint as a grey. A plate is made from
the page's visible areas, so it holds its own ink's shapes and nothing else. Pixels have no areas, and those of a very
intricate drawing take minutes to find. The plates of such a document are its own items, painted over again in greys.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, combinations
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.colours import BLACK, WHITE, Colour, mix, rgb
from tileart.drawing.inventory import colours_on, grids_on, segments_on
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

if TYPE_CHECKING:
    from tileart.drawing.areas import Area

_GreyFor = Callable[[Colour], Colour]
_SLUG = 14.0
"""The strip round the bleed that holds a plate's marks and label."""
_MARK = Paint(BLACK, 0.2)
_TARGET_RADIUS = 2.2
_TARGET_ARM = 4.0
_FAINTEST = 0.03
"""A fainter tint is left out."""
_COST_OF_AN_INK = 4
"""A mix of two inks is used only if it comes so much nearer than one ink does, in steps of RGB."""
_MOST_SEGMENTS_TO_MERGE = 50_000
"""The areas of a document with so many lines and curves take a few seconds to find."""
_UNDERLAP = 0.15
_LONGEST_OUTLINE = 40_000
"""Both are in millimetres."""


def separate(
    documents: Sequence[Document], paper: Colour, palette: Iterable[Colour], is_plotted: bool
) -> list[Document]:
    """For each document and each ink that it uses, make a document of plates. `paper` is the colour that needs none."""
    inks = tuple(colour for colour in dict.fromkeys(palette) if colour != paper)
    return [plates for document in documents for plates in _separate_document(document, paper, inks, is_plotted)]


def _separate_document(
    document: Document, paper: Colour, inks: tuple[Colour, ...], is_plotted: bool
) -> Iterator[Document]:
    from tileart.drawing.overprinting import impressions  # which imports Shapely

    pages = [replace(page, items=_WithoutLayers().record(page.items)) for page in document.pages]
    # A plotter finds what is visible for itself, and needs thin strokes left as strokes.
    passes = {page: impressions(page) for page in pages}
    has_overprints = any(len(of_page) > 1 for of_page in passes.values())
    uses_areas = (has_overprints or _has_quick_areas(pages)) and not is_plotted
    areas = {page: _whole_areas(passes[page]) for page in pages} if uses_areas else {}
    colours = set()
    for page in pages:
        on_page = areas[page] if uses_areas else chain.from_iterable(map(colours_on, passes[page]))
        colours |= {colour for colour in on_page if not _is_bare_paper(colour, page.background)}
    used = [ink for ink in inks if any(_tints(colour, paper, inks)[ink] for colour in colours)]
    for number, ink in enumerate(used, start=1):
        label = f"Ink {number} of {len(used)}: {ink}"
        plates = []
        for page in pages:
            grey_for = partial(_grey_on_plate, paper, inks, ink, page.background)
            items = _fill_in_greys(areas[page], grey_for) if uses_areas else _InGreys(grey_for).record(page.items)
            plates.append(_plate(page, items, label))
        suffix = f"{document.suffix}-ink{number}-{ink.removeprefix('#')}"
        yield Document(tuple(plates), f"{document.title}: {label}", suffix)


def _whole_areas(impressions: Sequence[Page]) -> dict[Colour, "Area"]:
    """Where each colour is printed, in any of a page's impressions. One that is overprinted is not knocked out."""
    areas: dict[Colour, Area] = {}
    for impression in impressions:
        for colour, area in impression.areas().items():
            areas[colour] = areas[colour].union(area) if colour in areas else area
    return areas


class _WithoutLayers(RecordingCanvas):
    def draw_layer(self, layer: Layer) -> None:
        """A layer is for a machine, and takes no ink."""


def _has_quick_areas(pages: Sequence[Page]) -> bool:
    has_pixels = any(picture.image is not None for grid in grids_on(pages) for picture in grid.pictures)
    return not has_pixels and sum(map(segments_on, pages)) <= _MOST_SEGMENTS_TO_MERGE


def _is_bare_paper(colour: Colour, background: Colour | None) -> bool:
    """Whether the colour is the white that blanks things out on a page with no background."""
    return colour == WHITE and not background


@lru_cache(maxsize=8192)
def _tints(colour: Colour, paper: Colour, inks: tuple[Colour, ...]) -> dict[Colour, float]:
    """How much of each ink makes a colour, from 0 to 1. One that is no ink's is the nearest mix of one or two."""
    if colour in inks or colour == paper:
        return {ink: float(colour == ink) for ink in inks}
    # Each colour is measured by how it differs from the paper, so that tints add up.
    wanted = np.subtract(rgb(colour), rgb(paper))
    solids = np.subtract([rgb(ink) for ink in inks], rgb(paper))
    choices = [list(indices) for count in (1, 2) for indices in combinations(range(len(inks)), count)]
    best = np.zeros(len(inks))
    least_cost = math.inf
    for chosen in choices:
        tints = np.zeros(len(inks))
        tints[chosen] = np.linalg.lstsq(solids[chosen].T, wanted, rcond=None)[0].clip(0)
        tints /= max(tints.sum(), 1)
        cost = float(np.linalg.norm(tints @ solids - wanted)) + _COST_OF_AN_INK * len(chosen)
        if cost < least_cost:
            best, least_cost = tints, cost
    best[best < _FAINTEST] = 0
    return dict(zip(inks, best.tolist(), strict=True))


def _grey_on_plate(
    paper: Colour, inks: tuple[Colour, ...], ink: Colour, background: Colour | None, colour: Colour
) -> Colour:
    """The grey that a colour on a page with this background has on the plate of one of the inks."""
    if _is_bare_paper(colour, background):
        return WHITE
    return mix(WHITE, BLACK, _tints(colour, paper, inks)[ink])


def _fill_in_greys(areas: Mapping[Colour, "Area"], grey_for: _GreyFor) -> Iterator[Shape]:
    """Fill each area in its grey, the palest first. Each runs on a little under darker ones, so that no seam shows."""
    import shapely

    from tileart.drawing.polylines import concatenate, polygons_in

    by_grey = defaultdict(list)
    for colour, area in areas.items():
        by_grey[grey_for(colour)].append(polygons_in(area))
    by_grey.pop(WHITE, None)
    palest_first = sorted(by_grey, reverse=True)
    for number, grey in enumerate(palest_first, start=1):
        area = shapely.union_all(concatenate(by_grey[grey]))
        darker = concatenate([polygons for later in palest_first[number:] for polygons in by_grey[later]])
        if len(darker):
            grown = area.buffer(_UNDERLAP, join_style="bevel")
            near = shapely.STRtree(darker).query(polygons_in(grown))[1]
            area = area.union(grown.intersection(shapely.union_all(darker[np.unique(near)])))
        yield from (Shape(path, Paint(grey)) for path in _paths_in_strips(area))


def _paths_in_strips(area: "Area") -> Iterator[Path]:
    """The area as paths, in strips that overlap a little. PDFium drops part of a path that is too long."""
    from tileart.drawing.areas import area_of_box, as_path

    left, top, right, bottom = area.bounds
    strips = math.ceil(area.length / _LONGEST_OUTLINE)
    height = (bottom - top) / strips
    for number in range(strips):
        strip = Box(left, top + number * height, right - left, height).inset(-_UNDERLAP)
        yield as_path(area.intersection(area_of_box(strip)))


class _InGreys(RecordingCanvas):
    """Keeps each item, with its colours turned into a plate's greys."""

    def __init__(self, grey_for: _GreyFor) -> None:
        super().__init__()
        self._grey_for = grey_for

    def draw_shape(self, shape: Shape) -> None:
        super().draw_shape(shape.map_colours(self._grey_for))

    def draw_text(self, text: Text) -> None:
        super().draw_text(replace(text, colour=self._grey_for(text.colour)))

    def draw_tiles(self, grid: TileGrid) -> None:
        pictures = tuple(map(self._picture_in_greys, grid.pictures))
        super().draw_tiles(replace(grid, pictures=pictures, clear=grid.clear and self._grey_for(grid.clear)))

    def _picture_in_greys(self, picture: Picture) -> Picture:
        shapes = replace(picture, image=None).map_colours(self._grey_for)
        if picture.image is None:
            return shapes
        return replace(shapes, image=self._pixels_in_greys(picture.image), redraw=None)

    def _pixels_in_greys(self, image: Pixels) -> Pixels:
        # One hexadecimal digit for each channel is enough to tell the inks apart.
        short_colours = image[..., :3] // 16 @ np.array([0x100, 0x10, 0x1])
        distinct, indices = np.unique(short_colours, return_inverse=True)
        colours = ("#" + "".join(2 * digit for digit in f"{short:03x}") for short in distinct.tolist())
        greys = np.array([rgb(self._grey_for(colour)) for colour in colours], dtype=np.uint8)
        return np.dstack([greys[indices.reshape(image.shape[:2])], image[..., 3:]])


def _plate(page: Page, items: Iterable[Item], label: str) -> Page:
    """A page's plate: these items, within a slug."""
    paper = Paper(page.width, page.height, margin=0, bleed=page.bleed + _SLUG)
    template = Template(paper, name=page.name)
    return single_page(template, [*items, *_slug(page, label, template.scale)])


def _slug(page: Page, label: str, scale: TypeScale) -> list[Item]:
    """Draw the label, crop marks, and a target beside the middle of each side. They are alike on every plate."""
    lines = crop_marks([Box(0, 0, page.width, page.height)], page.bleed + 2, 6)
    middle_of_slug = page.media.inset(-_SLUG / 2)
    x, y = middle_of_slug.centre
    lines += _target(x, middle_of_slug.top) + _target(x, middle_of_slug.bottom)
    lines += _target(middle_of_slug.left, y) + _target(middle_of_slug.right, y)
    # The label lies between a crop mark and the target at the foot.
    text = scale.text(label, SMALL).translate(3, middle_of_slug.bottom)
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
