"""A layout as a picture on a page: `fit` places it in a box, and `draw` draws it with all that goes over a maze."""

from tileart.products.figure.drawing import draw
from tileart.products.figure.end_marks import arrow_reach, space_round, spots_at_openings
from tileart.products.figure.fitted import (
    FittedLayout,
    arrow_room,
    centre_in,
    extent,
    fill_box,
    openings_of,
    picture_room,
    rim_width,
)
from tileart.products.figure.fitting import fit, fit_with_room_all_round, with_rounded_arrows

__all__ = [
    "FittedLayout",
    "arrow_reach",
    "arrow_room",
    "centre_in",
    "draw",
    "extent",
    "fill_box",
    "fit",
    "fit_with_room_all_round",
    "openings_of",
    "picture_room",
    "rim_width",
    "space_round",
    "spots_at_openings",
    "with_rounded_arrows",
]
