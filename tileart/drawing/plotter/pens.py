"""Which pen draws which colour.

The palette's inks draw their own tints and blends. Colours that are hard to tell apart share a pen, and so do the
nearest when there are too few pens. Distances between colours are measured in steps of RGB, out of 255.
"""

import math
from collections import Counter

import numpy as np

from tileart.drawing.colours import WHITE, Colour, contrast, rgb
from tileart.drawing.pages import Page
from tileart.drawing.plotter import Plotter
from tileart.drawing.visible.inking import InkRules, count_colours

_ALIKE = 24
"""Colours that are no further apart than this are hard to tell apart."""
_PALEST_TINT = 0.15
"""A fainter tint of an ink is left as paper."""
_WEIGHT_OF_USE = 0.25
"""The power to which a colour's uses are raised when pens are chosen. It is low, so that a rare accent gets a pen."""


def choose_pens(page: Page, plotter: Plotter) -> tuple[list[Colour], InkRules]:
    """The pens' colours, and an inking that numbers them from 1, the faintest first so that strong ones go on top."""
    paper = page.background or WHITE
    ink_for = {}
    uses = Counter[Colour]()
    for colour, count in count_colours(page).items():
        ink = _ink_for(colour, paper, plotter)
        if _distance(ink, paper) > _ALIKE:
            ink_for[colour] = ink
            uses[ink] += count
    pens = _most_distinct(uses, paper, plotter.pens)
    pens.sort(key=lambda colour: contrast(colour, paper))
    numbers = {colour: 1 + pens.index(_nearest(pens, ink)) for colour, ink in ink_for.items()}
    return pens, InkRules(numbers, plotter.pen)


def _most_distinct(uses: Counter[Colour], paper: Colour, most: int) -> list[Colour]:
    """Choose colours one by one, each time the one that is furthest from the paper and from those chosen so far."""
    chosen: list[Colour] = []
    gaps = {ink: _distance(ink, paper) for ink in uses}
    while len(chosen) < most:
        candidates = [ink for ink in uses if gaps[ink] > _ALIKE]
        if not candidates:
            break
        best = max(candidates, key=lambda ink: gaps[ink] * uses[ink] ** _WEIGHT_OF_USE)
        chosen.append(best)
        for ink in candidates:
            gaps[ink] = min(gaps[ink], _distance(ink, best))
    return chosen


def _ink_for(colour: Colour, paper: Colour, plotter: Plotter) -> Colour:
    """The palette's ink that draws a tint or a blend, or the paper if it is very pale. Other colours are their own."""
    inks = [ink for ink in plotter.inks if ink != paper]
    if not inks or colour in (paper, *inks):
        return colour
    # A tint lies on the line from the paper to the solid colour that it was thinned from.
    solids = inks + [blend for blend in plotter.blends if blend != paper]
    solids_from_paper = np.subtract([rgb(solid) for solid in solids], rgb(paper))
    colour_from_paper = np.subtract(rgb(colour), rgb(paper))
    strengths = (solids_from_paper @ colour_from_paper / (solids_from_paper**2).sum(axis=1)).clip(0, 1)
    errors = np.linalg.norm(solids_from_paper * strengths[:, None] - colour_from_paper, axis=1)
    errors[: len(inks)] -= 1  # rounding must not make a blend a better match than an ink
    best = int(errors.argmin())
    if errors[best] > _ALIKE / 2:
        return colour
    if strengths[best] < _PALEST_TINT:
        return paper
    return _nearest(inks, solids[best])


def _nearest(choices: list[Colour], colour: Colour) -> Colour:
    return min(choices, key=lambda choice: _distance(choice, colour))


def _distance(first: Colour, second: Colour) -> float:
    return math.dist(rgb(first), rgb(second))
