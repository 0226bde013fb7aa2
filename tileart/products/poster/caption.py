"""A poster's title and subtitle."""

import math
from dataclasses import replace

from tileart.drawing import paths
from tileart.drawing.fonts import LIGHT
from tileart.drawing.model import Item, Paint, Shape, Text
from tileart.errors import about
from tileart.products.base import Paper, Setup, roomy
from tileart.products.poster.options import PosterOptions
from tileart.units import Box

_LEAST_MARGIN_SHARE = 0.04


def _type_size(paper: Paper) -> float:
    return math.sqrt(paper.width * paper.height) / 30


def height(options: PosterOptions, paper: Paper) -> float:
    lines = 0.75 * bool(options.title) + 0.85 * bool(options.subtitle)
    return _type_size(paper) * (lines + 1.25) if lines else 0.0


def below(options: PosterOptions, setup: Setup, top: float) -> list[Text]:
    return _lines(options, setup, top + 1.25 * _type_size(setup.paper), setup.paper.area)


def on_panel(options: PosterOptions, setup: Setup) -> list[Item]:
    """At the foot of the page, on a panel of the paper's colour, so that it reads over any tiles."""
    if not (options.title or options.subtitle):
        return []
    paper, size = setup.paper, _type_size(setup.paper)
    area = replace(paper, margin=max(paper.margin, _LEAST_MARGIN_SHARE * min(paper.width, paper.height))).area
    tall = size * (0.75 + 0.85 * bool(options.subtitle) if options.title else 0.4)
    padding = min(0.8 * size, area.width / 8)
    lines = _lines(options, setup, area.bottom - padding - tall, roomy(area.less(0, padding, 0, padding), paper))
    wide = max(line.width for line in lines) + 2 * padding
    panel = Box(area.centre[0] - wide / 2, area.bottom - tall - 2 * padding, wide, tall + 2 * padding)
    return [Shape(paths.rectangle(panel), Paint(setup.look.palette.paper)), *lines]


def _lines(options: PosterOptions, setup: Setup, top: float, area: Box) -> list[Text]:
    size, colour = _type_size(setup.paper), setup.look.palette.text
    lines: list[Text] = []
    baseline = top
    if options.title:
        baseline += 0.75 * size
        title = Text(options.title, (area.centre[0], baseline), size, colour, options.face(LIGHT), "centre", 0.09)
        with about("product", "title"):
            lines.append(title.within(area.width))
    if options.subtitle:
        at = area.centre[0], baseline + 0.85 * size * (1 if options.title else 0.4)
        with about("product", "subtitle"):
            lines.append(
                Text(options.subtitle, at, 0.34 * size, colour, options.face(), "centre", 0.1).within(area.width)
            )
    return lines
