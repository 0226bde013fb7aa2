"""A poster's title and subtitle."""

import math
from dataclasses import replace

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.fonts import LIGHT
from tileart.drawing.pages import LEAST_TYPE, SHARE_BEFORE, Align, Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Point
from tileart.geometry.units import POINT
from tileart.products.base import Setup
from tileart.products.poster.options import PosterOptions
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import warn
from tileart.typeset.lines import further_room, stacked, under
from tileart.typeset.paper import Paper, roomy

_LEAST_MARGIN_SHARE = 0.04
_SMALL = 0.34
"""The size of the subtitle, as a share of the title's."""
_GAP = 1.25
"""Between the picture and the caption, in ems of the title."""
_EDITION_LINE = 2.0
"""The height that a print's number takes, in ems."""


def _type_size(options: PosterOptions, paper: Paper) -> float:
    return options.title_size or math.sqrt(paper.width * paper.height) / 30


def nominal_height(options: PosterOptions, paper: Paper) -> float:
    """The height that a default grid allows for. Seeds depend on it, so line breaks do not change it."""
    if options.title_at and not (options.title_at.is_named and options.title_at.y.share != 0.5):
        return 0.0  # it lies over the picture
    lines = 0.75 * bool(options.title) + 0.85 * bool(options.subtitle)
    return _type_size(options, paper) * (lines + _GAP) if lines else 0.0


def picture_room(options: PosterOptions, paper: Paper, nominal: bool = False) -> Box:
    """What the caption and the print's number leave within the margins. A default grid goes by the nominal room."""
    area = paper.area if nominal else _above_edition(options, paper, paper.area)
    height = nominal_height(options, paper)
    if height and not nominal:
        lines = _lines(options, paper, BLACK, 0, paper.area)
        # A title at the top has a gap under it, which takes its tails. At the foot they need room of their own.
        tails = 0 if options.is_titled_above else lines[-1].ink.bottom - lines[-1].at[1]
        height = max(height, _GAP * _type_size(options, paper) + lines[-1].at[1] + tails)
    return roomy(area.less(top=height) if options.is_titled_above else area.less(bottom=height), paper)


def beside(options: PosterOptions, setup: Setup, picture: Box) -> list[Text]:
    """Under the picture, unless it is asked for elsewhere. Lines that are not centred line up with its side."""
    paper, at, size = setup.paper, options.title_at, _type_size(options, setup.paper)
    if not (options.title or options.subtitle):
        return []
    if size < LEAST_TYPE and options.title_size:
        warn(f"a `title_size` of {size / POINT:.1f} pt is too small to read, so the title is set in 6 pt")
    colour = setup.look.palette.text
    if at and not at.is_named:
        return _at_point(options, paper, colour, (at.x.of(paper.width), at.y.of(paper.height)))
    area = paper.area
    if _align(options) != "centre" and picture.width >= area.width / 2:
        over_picture = area.less(left=max(picture.left - area.left, 0), right=max(area.right - picture.right, 0))
        # The height was settled for the page's whole width, so a narrower place must not make the caption taller.
        if enclosing([line.ink for line in _lines(options, paper, colour, 0, area)]).width < over_picture.width:
            area = over_picture
    if at and at.y.share == 0.5:
        top = paper.height / 2 - 0.6 * size
    else:
        top = paper.area.top if options.is_titled_above else picture.bottom + _GAP * size
    return _kept_inside(_lines(options, paper, colour, top, area), _above_edition(options, paper, paper.area))


def _at_point(options: PosterOptions, paper: Paper, colour: Colour, point: Point) -> list[Text]:
    """The caption hung from a point, and aligned on it. It moves in from there if it would cross a margin."""
    x, top = point
    align = options.align or "left"
    to_left = x - paper.area.left
    to_right = paper.area.right - x
    width = {"left": to_right, "right": to_left, "centre": 2 * min(to_left, to_right)}[align]
    width = max(width, paper.area.width / 4)
    area = Box(x - width * SHARE_BEFORE[align], 0, width, paper.height)
    lines = _lines(options.model_copy(update={"align": align}), paper, colour, top, area)
    return _kept_inside(lines, _above_edition(options, paper, paper.area))


def _kept_inside(lines: list[Text], area: Box) -> list[Text]:
    """The lines, moved together by the least that brings their ink into the area."""
    ink = enclosing([line.ink for line in lines])
    if ink.height > area.height:
        cause = "the title and the subtitle are taller than the page"
        raise ConfigError(cause, "Shorten them, or use a smaller title_size.", setting=("product", "title"))
    return [line.moved(*ink.shift_into(area)) for line in lines]


def _align(options: PosterOptions) -> Align:
    share = options.title_at.x.share if options.title_at and options.title_at.is_named else 0.5
    return options.align or ("left" if share == 0 else "right" if share == 1 else "centre")


def _clear_of_the_edge(paper: Paper) -> Box:
    """Where words may go, even on a page that has no margin."""
    return replace(paper, margin=max(paper.margin, _LEAST_MARGIN_SHARE * min(paper.width, paper.height))).area


def _edition_size(paper: Paper) -> float:
    return max(math.sqrt(paper.width * paper.height) / 95, LEAST_TYPE)


def _above_edition(options: PosterOptions, paper: Paper, area: Box) -> Box:
    """The area, less any of it that the line for the print's number takes."""
    if not options.edition:
        return area
    top_of_line = _clear_of_the_edge(paper).bottom - _EDITION_LINE * _edition_size(paper)
    return area.less(bottom=max(area.bottom - top_of_line, 0))


def edition(options: PosterOptions, setup: Setup, seed: int) -> list[Item]:
    """The print's number, small, at the foot on the side that the title leaves free."""
    seeds, paper = (seed,) if options.edition is True else options.edition, setup.paper
    if not seeds:
        return []
    if seed not in seeds:
        cause = f"seed {seed} is not among the edition's, {seeds[0]} to {seeds[-1]}"
        raise ConfigError(cause, f"Render it with --seed {seeds[0]}..{seeds[-1]}.", setting=("product", "edition"))
    size = _edition_size(paper)
    area = _clear_of_the_edge(paper)
    palette = setup.look.palette
    align: Align = "left" if _align(options) == "right" else "right"
    corner = area.left + SHARE_BEFORE[align] * area.width, area.bottom
    number = Text(f"{seeds.index(seed) + 1}/{len(seeds)}", corner, size, palette.text, options.face(), align, 0.08)
    number = number.inside(area)
    if not options.full_bleed:
        return [number]
    return [Shape(paths.rectangle(number.ink.inset(-0.5 * size)), Paint(palette.paper)), number]


def on_panel(options: PosterOptions, setup: Setup) -> list[Item]:
    """At the foot of the page, on a panel of the paper's colour, so that it reads over any tiles."""
    if not (options.title or options.subtitle):
        return []
    if options.title_at and not options.title_at.is_named:
        return [*beside(options, setup, setup.paper.area)]
    paper = setup.paper
    palette = setup.look.palette
    size = _type_size(options, setup.paper)
    area = _above_edition(options, paper, _clear_of_the_edge(paper))
    padding = min(0.8 * size, area.width / 8)
    inner = roomy(area.inset(padding), paper)
    lines = _lines(options, paper, palette.text, 0, inner)
    # Arabic and Indic letters hang far below their baseline, and the padding alone would look mean.
    tall = max(lines[-1].at[1], lines[-1].ink.bottom - 0.25 * lines[-1].size, 0.4 * size)
    top = area.top if options.is_titled_above else area.bottom - tall - 2 * padding
    lines = _kept_inside([line.moved(down=top + padding) for line in lines], area)
    wide = max(line.width for line in lines) + 2 * padding
    panel = Box(area.left + SHARE_BEFORE[_align(options)] * (area.width - wide), top, wide, tall + 2 * padding)
    return [Shape(paths.rectangle(panel), Paint(palette.paper)), *lines]


def _lines(options: PosterOptions, paper: Paper, colour: Colour, top: float, area: Box) -> list[Text]:
    """The title's lines and then the subtitle's, from this level down, between the area's sides."""
    size = max(_type_size(options, paper), LEAST_TYPE)
    align = _align(options)
    free_height = max(paper.height - 2 * paper.margin - nominal_height(options, paper), 0)
    room = replace(area, height=free_height)
    x = area.left + SHARE_BEFORE[align] * area.width
    lines: list[Text] = []
    baseline = top + _SMALL * size
    if options.title:
        title = Text(options.title, (x, top + 0.75 * size), size, colour, options.face(LIGHT), align, 0.09)
        with about("product", "title"):
            lines = under(stacked(title, area.width, further_room(title, room)), top)
        baseline = lines[-1].at[1] + 0.85 * size
        top = lines[-1].ink.bottom + 0.1 * size
    if options.subtitle:
        subtitle = Text(options.subtitle, (x, baseline), _SMALL * size, colour, options.face(), align, 0.1)
        with about("product", "subtitle"):
            lines += under(stacked(subtitle, area.width, further_room(subtitle, room)), top)
    return lines
