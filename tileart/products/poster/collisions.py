"""Warnings of art that was placed where it runs off the page, or into other art or the title."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Item
from tileart.geometry.boxes import Box
from tileart.products.poster.options import PosterOptions
from tileart.products.poster.placing import USUAL_PAGE, box_at, has_lengths
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note, warn
from tileart.typeset.paper import Paper

_SLACK = 0.5
"""In millimetres. Art that reaches no further than this past something does not count as doing so."""
_SCALE_IT = (
    "If its lengths were meant for another page, name that as `product.designed_for`, such as A3, and they are scaled "
    "to suit. If this is what you want, name this page there."
)


class PlacedArt(NamedTuple):
    """The art of a poster, or one of its layers, where it has been drawn."""

    name: str
    options: PosterOptions
    box: Box


def warn_of_collisions(poster: PosterOptions, paper: Paper, arts: Sequence[PlacedArt], words: Sequence[Item]) -> None:
    """Tell of what goes wrong with those of these arts that have a place or a size of their own."""
    placed = [art for art in arts if art.options.is_placed]
    page = Box(0, 0, paper.width, paper.height)
    texts = [] if poster.is_titled_over_art or poster.full_bleed else Inventory(words).texts
    for art in placed:
        box = art.box.inset(_SLACK)
        if not page.holds(box):
            if _depends_on_the_page(poster, art):
                warn(f"{art.name} runs off the page. {_SCALE_IT}")
            else:
                note(f"{art.name} runs off the page")
        if any(box.overlaps(text.ink) for text in texts):
            warn(f"{art.name} runs into the title. Move it, or place the title with `title_at: [x, y]`.")
    for lower, upper in combinations(placed, 2):
        may_have_moved = _depends_on_the_page(poster, lower) or _depends_on_the_page(poster, upper)
        if may_have_moved and lower.box.inset(_SLACK).overlaps(upper.box) and _are_apart_on_usual_page(lower, upper):
            warn(f"{upper.name} runs into {lower.name}, which it would not on A3. {_SCALE_IT}")


def _depends_on_the_page(poster: PosterOptions, art: PlacedArt) -> bool:
    """Whether the art has lengths that stay the same while the page changes round them."""
    return not poster.designed_for and has_lengths(art.options.at, art.options.size)


def _are_apart_on_usual_page(*arts: PlacedArt) -> bool:
    try:
        first, second = (box_at(art.options.at, art.options.size, USUAL_PAGE, USUAL_PAGE.area) for art in arts)
    except ConfigError:  # one of them would be off that page altogether
        return False
    return not first.overlaps(second)
