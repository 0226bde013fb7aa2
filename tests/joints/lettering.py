"""Judges a PDF's text by where PDFium finds each letter's ink."""

import math
from dataclasses import dataclass

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
import shapely

POINT = 25.4 / 72
_SLACK = 0.05
"""In points: what rounding in the file may add to a letter's box, or take from its size."""
_PIXELS_A_POINT = 2
_MOST_PIXELS = 2400
_OTHER_INK = 90
"""By how much of 255 a pixel differs from the ground beneath a letter, to count as ink."""


@dataclass(frozen=True)
class Letter:
    character: str
    box: tuple
    """Left, bottom, right and top of its ink, in points from the page's bottom left."""
    size: float
    line: int
    """A number that the letters of one piece of text share."""


def letters_on(page):
    text, letters = page.get_textpage(), []
    for index in range(text.count_chars()):
        character = chr(pdfium.FPDFText_GetUnicode(text, index))
        if character.isspace() or pdfium.FPDFText_IsGenerated(text, index):
            continue
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(text, index, matrix)
        size = pdfium.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)
        line = bytes(pdfium.FPDFText_GetTextObject(text, index))
        letters.append(Letter(character, text.get_charbox(index), size, int.from_bytes(line)))
    return letters


def _quoted(letters, faulty):
    """The first piece of text that holds one of the faulty letters."""
    return repr("".join(letter.character for letter in letters if letter.line == faulty[0].line))


def _outside(letters, box):
    left, bottom, right, top = box
    area = shapely.box(left - _SLACK, bottom - _SLACK, right + _SLACK, top + _SLACK)
    return [letter for letter in letters if not area.contains(shapely.box(*letter.box))]


def _on_other_text(letters):
    boxes = shapely.buffer([shapely.box(*letter.box) for letter in letters], -_SLACK)
    pairs = shapely.STRtree(boxes).query(boxes, "intersects").T
    return [letters[first] for first, second in pairs if letters[first].line != letters[second].line]


def _on_other_ink(page, letters):
    """The letters that have more than one plain ground beneath them. This takes the text off the page."""
    for text in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
        pdfium.FPDFTextObj_SetTextRenderMode(text, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
    page_left, _, _, page_top = page.get_mediabox()
    scale = min(_PIXELS_A_POINT, _MOST_PIXELS / max(page.get_size()))
    pixels = page.render(scale=scale).to_numpy()
    struck = []
    for letter in letters:
        left, bottom, right, top = letter.box
        rows = slice(math.ceil((page_top - top) * scale), math.floor((page_top - bottom) * scale))
        columns = slice(math.ceil((left - page_left) * scale), math.floor((right - page_left) * scale))
        ground = pixels[rows, columns]
        if ground.size and np.ptp(ground, axis=(0, 1)).max() > _OTHER_INK:
            struck.append(letter)
    return struck


def text_faults(pdf, margin, least_size):
    """What is wrong with the text, given the margin in millimetres and the least size in points."""
    faults = []
    with pypdfium2.PdfDocument(pdf) as document:
        for number, page in enumerate(document, start=1):
            if not (letters := letters_on(page)):
                continue
            left, bottom, right, top = page.get_mediabox()
            clear = margin / POINT
            found = {
                "is in the margin": _outside(letters, (left + clear, bottom + clear, right - clear, top - clear)),
                f"is under {least_size} pt": [letter for letter in letters if letter.size < least_size - _SLACK],
                "runs into other text": _on_other_text(letters),
                "is struck by other ink": _on_other_ink(page, letters),
            }
            faults += [f"page {number}: {_quoted(letters, bad)} {fault}" for fault, bad in found.items() if bad]
    return faults
