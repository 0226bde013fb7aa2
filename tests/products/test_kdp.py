"""Books keep KDP's rules, as read back from their PDFs."""

import io
from functools import cache

import numpy as np
import pypdfium2
import pytest
from pypdf.generic import ContentStream

import tileart
from tests.products.lettering import faults
from tests.support import Heard, files_of, job_of, pdf_pages, pdf_pixels
from tileart.runtime.feedback import report_to

LONG = "Jumpy Quagmires (Große Ärger), or Ångström's Very Big Book of Wrong Turns and Dead Ends for Clever Kids"
MAZES = {"count": 2, "grid": 5}
PIECES = {"count": 4, "per_page": 4, "generator": {"pieces": {"tetrominoes": 2}}, "hints": 1}
EDGES = {"count": 1, "generator": "puzzle", "tileset": "wang16", "hints": 2, "grid": {"border": "wrap"}}
COLOURED = MAZES | {"style": {"name": "pipes", "palette": "lagoon"}}
QUARTER_INCH = {"margin": "0.25in"}


def book(*chapters, page=None, **product):
    return files_of(product={"kind": "book", "chapters": list(chapters), **product}, page=page)


def handout(interior, **config):
    product = {"kind": "handout", "count": 2, "book": {"trim": "6x9in", **interior}}
    return files_of(product=product, grid=5, **config)[".pdf"]


@cache
def crowded_book():
    first = {"title": LONG, "text": LONG, "count": 6, "per_page": 6, "grid": 5}
    words = {"title": LONG, "subtitle": LONG, "author": "Peggy Åjax", "blurb": LONG * 4}
    return book(first, PIECES, EDGES, COLOURED, trim="4x6in", ink="black", page=QUARTER_INCH, **words)


def paints(data):
    """The greys that a PDF's pages paint with, from 0 for black to 1 for white, and their other colours."""
    greys, colours = set(), set()
    for page in pdf_pages(data):
        forms = (form.get_object() for form in page["/Resources"].get("/XObject", {}).values())
        for stream in (page.get_contents(), *(ContentStream(form, page.pdf) for form in forms)):
            for operands, operator in stream.operations:
                if operator in (b"g", b"G"):
                    greys.add(float(operands[0]))
                elif operator in (b"rg", b"RG"):
                    colours.add(tuple(map(float, operands)))
    return greys, colours


def ink_in_margins(data):
    """The pages that have ink within 0.25 in of an outer edge, or 0.375 in of the fold."""
    inked = []
    with pypdfium2.PdfDocument(io.BytesIO(data)) as document:
        for number, page in enumerate(document, start=1):
            pixels = page.render(scale=200 / 72, grayscale=True).to_numpy().squeeze().copy()
            left, right = (75, 50) if number % 2 else (50, 75)
            pixels[50:-50, left:-right] = 255
            if pixels.min() < 240:
                inked.append(number)
    return inked


def spine_in_inches(made):
    (cover,) = pdf_pages(made["-cover.pdf"])
    return cover.mediabox.width / 72 - 12.25


@pytest.mark.slow
def test_type_is_at_least_7_pt_and_no_ink_is_in_the_margins():
    made = crowded_book()
    assert faults(made[".pdf"], margin=6.35, least_points=7) == []
    assert faults(made["-cover.pdf"], margin=6.35, least_points=7, on_artwork=True) == []
    assert ink_in_margins(made[".pdf"]) == []


def test_black_ink_has_only_greys_of_at_least_a_tenth():
    greys, colours = paints(crowded_book()[".pdf"])
    assert not colours
    assert 0.85 < max(greys - {1}) <= 0.9


def test_a_handout_s_pages_keep_the_rules_too():
    product = {"kind": "handout", "book": "5x8in", "title": LONG, "count": 2, "per_page": 6, "hints": 1}
    data = files_of(product=product, generator=PIECES["generator"], page=QUARTER_INCH)[".pdf"]
    assert faults(data, margin=6.35, least_points=7) == []
    assert ink_in_margins(data) == []
    assert max(paints(data)[0] - {1}) <= 0.9


def test_a_coloured_page_leaves_its_margins_bare():
    data = handout({}, style={"name": "pipes", "palette": "midnight"})
    assert ink_in_margins(data) == []
    assert pdf_pixels(data, 20)[12, 100].max() < 80


def test_black_ink_leaves_a_tinted_background_bare():
    data = handout({"ink": "black"}, style=COLOURED["style"])
    assert not paints(data)[1]
    assert np.median(pdf_pixels(data, 20)[60:120, 30:100]) != pytest.approx(229, abs=12)


@pytest.mark.parametrize(
    ("chapter", "settings", "pages", "leaf", "has_colour"),
    [
        (MAZES, {}, 24, 0.002252, False),
        (COLOURED, {}, 24, 0.002347, True),
        (COLOURED, {"ink": "Standard Color"}, 72, 0.002252, True),
        (COLOURED, {"paper": "cream"}, 24, 0.0025, False),
    ],
)
def test_the_ink_settles_the_colours_the_pages_and_the_spine(chapter, settings, pages, leaf, has_colour):
    made = book(chapter, **settings)
    assert len(pdf_pages(made[".pdf"])) == pages
    assert spine_in_inches(made) == pytest.approx(pages * leaf, abs=2e-4)
    assert bool(paints(made[".pdf"])[1]) == has_colour


def test_colours_lost_to_cream_paper_are_warned_of():
    with report_to(heard := Heard()):
        handout({"paper": "cream"}, style=COLOURED["style"])
    assert any("only black ink on cream" in warning for warning in heard.warnings)


@pytest.mark.parametrize(
    ("settings", "most"),
    [
        ({"trim": "A4", "paper": "cream"}, 730),
        ({"trim": "8.25x6in", "paper": "cream"}, 750),
        ({"trim": "8.25x8.25in", "paper": "cream"}, 750),
        ({"ink": "standard-colour"}, 600),
    ],
)
def test_too_many_pages_are_refused(settings, most):
    with pytest.raises(tileart.ConfigError, match=f"product.chapters: .* limit is {most}"):
        job_of(product={"kind": "book", "chapters": [{"count": 690}], **settings})
    handout(settings | {"pages": most})
    with pytest.raises(tileart.ConfigError, match=f"product.book: .* limit is {most}"):
        handout(settings | {"pages": most + 2})


def test_colour_on_cream_is_refused():
    with pytest.raises(tileart.ConfigError, match=r"product.ink: .* only on white paper"):
        job_of(product={"kind": "book", "ink": "premium-colour", "paper": "cream"})


@pytest.mark.slow
@pytest.mark.parametrize(("count", "pages", "is_lettered"), [(83, 100, False), (85, 102, True)])
def test_the_spine_is_lettered_once_7_pt_fits(count, pages, is_lettered):
    made = book({"count": count, "grid": 5}, title="Wrong Turns", author="Mara Quill")
    assert len(pdf_pages(made[".pdf"])) == pages
    (cover,) = pdf_pages(made["-cover.pdf"])
    assert cover.extract_text().replace(" ", "").count("MaraQuill") == 1 + is_lettered
    assert faults(made["-cover.pdf"], margin=6.35, least_points=7, on_artwork=True) == []


@pytest.mark.slow
def test_forty_chapters_fit_the_contents():
    assert faults(book(*[{"count": 1, "grid": 4}] * 40)[".pdf"], margin=12.7, least_points=7) == []
