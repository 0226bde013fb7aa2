"""The text of a PDF as PDFium reads it, and what is wrong with its size and place. Lengths are millimetres."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

MM = 25.4 / 72
_PIXELS_PER_MM = 8
_TOLERANCE = 0.03


class Line(NamedTuple):
    words: str
    points: float
    left: float
    top: float
    right: float
    bottom: float


def lines_on(page):
    """Each run of text on a page, with its size and the box round its ink."""
    text_page, height = page.get_textpage(), page.get_height()
    lines = []
    for run in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], textpage=text_page):
        if words := run.extract().strip():
            matrix, (left, bottom, right, top) = run.get_matrix(), run.get_bounds()
            points = run.get_font_size() * math.hypot(matrix.a, matrix.b)
            lines.append(Line(words, points, left * MM, (height - top) * MM, right * MM, (height - bottom) * MM))
    return lines


def lines_of(data, page=0):
    with pypdfium2.PdfDocument(data) as document:
        return lines_on(document[page])


def _without_text(page):
    """The page in greys, with its text taken off."""
    for run in list(page.get_objects([raw.FPDF_PAGEOBJ_TEXT])):
        page.remove_obj(run)
        run.close()
    return page.render(scale=_PIXELS_PER_MM * MM, grayscale=True).to_numpy().squeeze().astype(int)


def _overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    # The runs of one line abut, and may be kerned into each other.
    return across > 0.15 * one.points * MM and down > _TOLERANCE


def _lies_on_other_ink(line, bare_page):
    left, top, right, bottom = (round(side * _PIXELS_PER_MM) for side in line[2:])
    under = bare_page[max(top + 1, 0) : bottom - 1, max(left + 1, 0) : right - 1]
    return under.size > 0 and np.ptp(under) > 60


def faults(data, margin, least_points=6, on_artwork=False):
    """What is wrong with a PDF's text. With `on_artwork`, text is meant to lie over pictures."""
    found = []
    with pypdfium2.PdfDocument(data) as document:
        for number, page in enumerate(document, start=1):
            width, height = (side * MM for side in page.get_size())
            lines = lines_on(page)
            bare_page = None if on_artwork else _without_text(page)
            for line in lines:
                name = f"page {number}: '{line.words}'"
                if line.points < least_points:
                    found.append(f"{name} is {line.points:.2f} pt")
                clear = min(line.left, line.top, width - line.right, height - line.bottom)
                if clear < margin - _TOLERANCE:
                    found.append(f"{name} is {clear:.2f} mm from the edge")
                if bare_page is not None and _lies_on_other_ink(line, bare_page):
                    found.append(f"{name} lies on other ink")
            touching = (pair for pair in combinations(lines, 2) if _overlap(*pair))
            found += (f"page {number}: '{one.words}' touches '{other.words}'" for one, other in touching)
    return found
