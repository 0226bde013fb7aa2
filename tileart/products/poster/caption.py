"""A poster's title and subtitle."""

import math
from dataclasses import replace
from typing import Literal

from tileart.drawing.fonts import LIGHT
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.products.base import Paper, Setup, roomy
from tileart.products.poster.options import PosterOptions
from tileart.products.typesetting import further_room, stacked
from tileart.runtime.errors import ConfigError, about
from tileart.text.shaping import needs_shaping

_LEAST_MARGIN_SHARE = 0.04
_SHARES = {"left": 0.0, "centre": 0.5, "right": 1.0}
_SMALL = 0.34
"""The size of the subtitle, as a share of the title's."""


def _type_size(options: PosterOptions, paper: Paper) -> float:
    return options.title_size or math.sqrt(paper.width * paper.height) / 30


def nominal_height(options: PosterOptions, paper: Paper) -> float:
    """The height that a default grid allows for. Seeds depend on it, so line breaks do not change it."""
    if options.title_at and not (options.title_at.is_named and options.title_at.y.share != 0.5):
        return 0.0  # it lies over the picture
    lines = 0.75 * bool(options.title) + 0.85 * bool(options.subtitle)
    return _type_size(options, paper) * (lines + 1.25) if lines else 0.0


def height(options: PosterOptions, paper: Paper) -> float:
    return (own := nominal_height(options, paper)) and own + sum(_further_room(options, paper))


def _further_room(options: PosterOptions, paper: Paper) -> tuple[float, float]:
    """What the title and the subtitle each take beyond their first line."""
    size = _type_size(options, paper)
    room = Box(0, 0, paper.width, max(paper.height - 2 * paper.margin - nominal_height(options, paper), 0))
    return further_room(options.title or "", size, room), further_room(options.subtitle or "", _SMALL * size, room)


def beside(options: PosterOptions, setup: Setup, picture: Box) -> list[Text]:
    """Under the picture, unless it is asked for elsewhere. Lines that are not centred line up with its side."""
    paper, at, size = setup.paper, options.title_at, _type_size(options, setup.paper)
    if at and not at.is_named:
        x, align = at.x.of(paper.width), options.align or "left"
        room = {"left": paper.area.right - x, "right": x - paper.area.left}.get(align, 2 * min(x, paper.width - x))
        area = Box(x - max(room, 10) * _SHARES[align], 0, max(room, 10), paper.height)
        return _lines(options.model_copy(update={"align": align}), setup, at.y.of(paper.height), area)
    area = paper.area if _align(options) == "centre" or picture.width < paper.area.width / 2 else picture
    area = area.less(left=max(paper.area.left - area.left, 0), right=max(area.right - paper.area.right, 0))
    if at and at.y.share == 0.5:
        return _lines(options, setup, paper.height / 2 - 0.6 * size, area)
    return _lines(options, setup, paper.area.top if options.is_titled_above else picture.bottom + 1.25 * size, area)


def _align(options: PosterOptions) -> Literal["left", "centre", "right"]:
    share = options.title_at.x.share if options.title_at and options.title_at.is_named else 0.5
    return options.align or ("left" if share == 0 else "right" if share == 1 else "centre")


def _clear_of_the_edge(paper: Paper) -> Box:
    """Where words may go, even on a page that has no margin."""
    return replace(paper, margin=max(paper.margin, _LEAST_MARGIN_SHARE * min(paper.width, paper.height))).area


def edition(options: PosterOptions, setup: Setup, seed: int) -> list[Text]:
    """The print's number, small, at the foot on the side that the title leaves free."""
    seeds, paper = (seed,) if options.edition is True else options.edition, setup.paper
    if not seeds:
        return []
    if seed not in seeds:
        cause = f"seed {seed} is not among the edition's, {seeds[0]} to {seeds[-1]}"
        raise ConfigError(cause, f"Render it with --seed {seeds[0]}..{seeds[-1]}.", setting=("product", "edition"))
    size, is_left = math.sqrt(paper.width * paper.height) / 95, _align(options) == "right"
    area = _clear_of_the_edge(paper)
    at = area.left if is_left else area.right, min(area.bottom + 2.2 * size, paper.height - 2 * size)
    return [
        Text(
            f"{seeds.index(seed) + 1}/{len(seeds)}",
            at,
            size,
            setup.look.palette.text,
            options.face(),
            "left" if is_left else "right",
            0.08,
        )
    ]


def on_panel(options: PosterOptions, setup: Setup) -> list[Item]:
    """At the foot of the page, on a panel of the paper's colour, so that it reads over any tiles."""
    if not (options.title or options.subtitle):
        return []
    if options.title_at and not options.title_at.is_named:
        return [*beside(options, setup, setup.paper.area)]
    paper, size = setup.paper, _type_size(options, setup.paper)
    area = _clear_of_the_edge(paper)
    padding = min(0.8 * size, area.width / 8)
    lines = _lines(options, setup, 0, roomy(area.less(0, padding, 0, padding), paper))
    # Arabic and Indic letters hang far below their baseline.
    tall = max(lines[-1].at[1], 0.4 * size) + 0.2 * lines[-1].size * needs_shaping(lines[-1].text)
    top = area.top if options.is_titled_above else area.bottom - tall - 2 * padding
    lines = [replace(line, at=(line.at[0], line.at[1] + top + padding)) for line in lines]
    wide = max(line.width for line in lines) + 2 * padding
    panel = Box(area.left + _SHARES[_align(options)] * (area.width - wide), top, wide, tall + 2 * padding)
    return [Shape(paths.rectangle(panel), Paint(setup.look.palette.paper)), *lines]


def _lines(options: PosterOptions, setup: Setup, top: float, area: Box) -> list[Text]:
    size, colour = _type_size(options, setup.paper), setup.look.palette.text
    for_title, for_subtitle = _further_room(options, setup.paper)
    lines: list[Text] = []
    align = _align(options)
    middle, baseline = area.left + _SHARES[align] * area.width, top + 0.34 * size
    if options.title:
        title = Text(options.title, (middle, top + 0.75 * size), size, colour, options.face(LIGHT), align, 0.09)
        with about("product", "title"):
            lines += stacked(title, area.width, for_title)
        baseline = lines[-1].at[1] + 0.85 * size
    if options.subtitle:
        subtitle = Text(options.subtitle, (middle, baseline), _SMALL * size, colour, options.face(), align, 0.1)
        with about("product", "subtitle"):
            lines += stacked(subtitle, area.width, for_subtitle)
    return lines
