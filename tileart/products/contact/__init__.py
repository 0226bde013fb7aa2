"""A contact sheet: labelled thumbnails to compare and choose from."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tileart.drawing.pages import Document, Item
from tileart.drawing.pictures import Paint, Shape
from tileart.generators.orders import Extent, Solutions
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.model.tiling import Layout
from tileart.products import figure
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.contact.arranging import ThumbnailArrangement, Thumbnails
from tileart.products.contact.options import ContactOptions, Series
from tileart.products.contact.series import thumbnails
from tileart.runtime.conditions import clash
from tileart.runtime.errors import Clash
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES
from tileart.typeset.arrangements import Indented
from tileart.typeset.blocks import Space, Together
from tileart.typeset.flow import flow
from tileart.typeset.frames import TOLERANCE, Block, Frame
from tileart.typeset.galleries import Exhibit, Gallery
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import BODY, NOTE, SMALL, TITLE, TextStyle, TypeScale
from tileart.typeset.template import Template

_EMS_TO_A_PAGE = 80
"""The type is in proportion to the page, and the gaps are in proportion to the type."""
_LEAST_ROOM = 4
_GAP = 2.0
_CROWDED_GAP = 0.9
"""These three are in ems."""
_CROWD = 48
"""More patterns than this stand closer together, and have smaller labels."""
_LABEL = replace(BODY, shrinks_to=0)
_CROWDED_LABEL = replace(NOTE, leading=BODY.leading)
_ABOVE_LABEL = 0.2
"""In the label's ems."""

_LEAST_TILE = 2.5
_LEAST_THUMBNAIL = 22.0
"""On the longer side. Rather than go below either, the sheet runs on to more pages."""
_LEAST_PATTERN_TILE = 0.5
_LEAST_PATTERN = 19.0
"""The same for patterns, which are judged by their look and not read cell by cell."""
_OWN_PAPER = ("styles", "palettes")
"""In these series each thumbnail is on its own paper, as its poster would be, and the sheet is plain."""
_PAPER_MARGIN = 0.06
"""As a share of the thumbnail."""


def lay_out(options: ContactOptions, setup: Setup, layouts: Sequence[Layout]) -> tuple[Document, ...]:
    """A gallery of labelled thumbnails, over as many pages as it takes."""
    series = _series(options, setup)
    if setup.children:
        labels_and_looks = [(child.label, child.look) for child in setup.children]
        template = _template(options, setup, _recipe(series, layouts))
    else:  # a puzzle's solutions
        labels_and_looks = [(str(number), setup.look) for number in range(1, len(layouts) + 1)]
        template = _template(options, setup)
    labels = [label for label, _ in labels_and_looks]
    frame = template.frame()
    extent = figure.extent(layouts[0])
    arrangement = _arrange(frame, setup, labels, extent.width, extent.height)

    exhibits = []
    for layout, (label, look) in zip(layouts, labels_and_looks, strict=False):
        draw = partial(_draw_thumbnail, layout, look, arrangement, series in _OWN_PAPER)
        exhibits.append(Exhibit(draw, _label(label, _label_style(setup), template.scale)))
    gallery = Gallery(
        exhibits,
        arrangement.columns,
        row_height=arrangement.slot_height,
        column_gap=arrangement.column_gap,
        row_gap=arrangement.row_gap,
        captions="below",
    )
    indent = (frame.width - arrangement.width) / 2
    template = _with_title_in_line(template, options.title or "", arrangement)
    return (Document(flow(template, [Indented(gallery, indent, indent)]), options.title or ""),)


def _series(options: ContactOptions, setup: Setup) -> Series:
    return options.series(setup.subject, setup.situation.is_stored)


def _recipe(series: Series, layouts: Sequence[Layout]) -> str:
    """What the thumbnails share, and a config needs besides a label to give the same layout on any page."""
    first = layouts[0]
    settings = []
    if series == "minimum-sets":
        settings.append("generator: seeded")
    if series != "seeds":
        settings.append(f"seed: {first.seed}")
    if all((layout.columns, layout.rows) == (first.columns, first.rows) for layout in layouts):
        settings.append(f"grid: {{columns: {first.columns}, rows: {first.rows}}}")
    return "   ·   ".join(settings)


def _template(options: ContactOptions, setup: Setup, recipe: str = "") -> Template:
    """The page, with the title at its top and the recipe at its foot."""
    paper = setup.paper
    palette = PALETTES["print"] if _series(options, setup) in _OWN_PAPER else setup.look.palette
    scale = TypeScale(math.sqrt(paper.width * paper.height) / _EMS_TO_A_PAGE, options.font, palette.text)
    header: list[Block] = [Heading(options.title, setting=("product", "title")), Space(ems=2)] if options.title else []
    footer: list[Block] = [Space(ems=1.3), Paragraph(recipe, SMALL, "centre")] if recipe else []
    return Template(paper, scale, background=palette.paper, header=header, footer=footer)


def _with_title_in_line(template: Template, title: str, arrangement: ThumbnailArrangement) -> Template:
    """Move the title in to the edge of the pictures, unless it would have to shrink there."""
    width = template.area().width
    pictures_width = arrangement.width - arrangement.slot_width + arrangement.picture_width
    if not title or template.scale.text(title, TITLE).span > pictures_width:
        return template
    indent = (width - pictures_width) / 2
    return replace(template, header=[Indented(Together(template.header), indent, indent)])


def _is_crowded(setup: Setup) -> bool:
    return len(setup.children) > _CROWD


def _label_style(setup: Setup) -> TextStyle:
    return _CROWDED_LABEL if _is_crowded(setup) else _LABEL


def _label(words: str, style: TextStyle, scale: TypeScale) -> Block:
    return Together([Space(_ABOVE_LABEL * scale.size(style)), Paragraph(words, style, "centre")])


def _arrange(frame: Frame, setup: Setup, labels: Sequence[str], across: float, down: float) -> ThumbnailArrangement:
    """Arrange a thumbnail of so many tiles across and down for each label, with room under each for the tallest."""
    scale = frame.scale
    style = _label_style(setup)
    if setup.children:
        least_tile = max(_LEAST_PATTERN_TILE, _LEAST_PATTERN / max(across, down))
    else:
        least_tile = max(_LEAST_TILE, _LEAST_THUMBNAIL / max(across, down))
    gap = scale.body * (_CROWDED_GAP if _is_crowded(setup) else _GAP)
    label_height = _ABOVE_LABEL * scale.size(style) + scale.line_height(style)

    # Labels that wrap make the thumbnails narrower, and may then wrap further.
    while True:
        if label_height + 1 >= frame.height or min(frame.width, frame.height) < _LEAST_ROOM * scale.body:
            raise _no_room()
        sheet = Thumbnails(frame.box, across, down, least_tile, gap, label_height)
        arrangement = sheet.arrange_evenly(len(labels)) if setup.children else sheet.arrange(len(labels))
        slot = replace(frame, box=Box(0, 0, arrangement.slot_width, math.inf))
        too_wide = (label for label in labels if not scale.text(label, style).fits(slot.width))
        needed = max((_label(label, style, scale).fit(slot).height for label in too_wide), default=0)
        if needed <= label_height + TOLERANCE:
            return arrangement
        label_height = needed


def _no_room() -> Clash:
    because = "the page has no room for a thumbnail and its label"
    return clash("page.margin", beside="page.size", because=because, remedy="Use a larger page or a smaller margin.")


def _draw_thumbnail(
    layout: Layout, look: Look, arrangement: ThumbnailArrangement, on_own_paper: bool, frame: Frame
) -> list[Item]:
    """Draw a layout at the foot of its frame, next to its label."""
    foot = frame.box.less(top=frame.height - arrangement.picture_height)
    box = foot.with_size(arrangement.picture_width, arrangement.picture_height)
    items: list[Item] = []
    if on_own_paper:
        items.append(Shape(paths.rectangle(box), Paint(look.palette.paper)))
        box = box.inset(_PAPER_MARGIN * min(box.width, box.height))
    items += figure.draw(figure.fit(layout, box, look), look)
    return items


def check(options: ContactOptions, setup: Setup) -> None:
    """Refuse a page that has no room for even one thumbnail."""
    _arrange(_template(options, setup).frame(), setup, ["1"], across=1, down=1)


def forecast(options: ContactOptions, setup: Setup, extent: Extent) -> Forecast:
    """Count the pages that thumbnails of this size take."""
    labels = [child.label for child in setup.children] or ["1"]  # a puzzle may have fewer solutions than were asked for
    arrangement = _arrange(_template(options, setup).frame(), setup, labels, extent.width, extent.height)
    return Forecast(math.ceil(len(labels) / arrangement.per_page), setup.paper.media)


PRODUCT = Product(
    "A labelled sheet of thumbnails",
    ContactOptions,
    lay_out,
    defaults=lambda options, shape: Defaults("A4", ("png", "pdf"), tiles=60),
    order=lambda options: Solutions(options.total),
    forecast=forecast,
    check=check,
    children=thumbnails,
    shows_scales=True,
    shows_packings=True,
)
