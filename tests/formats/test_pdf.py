import io

import pytest
from pypdf import PdfReader

from tests.support import DRAWINGS, SMALL, file_of, pdf_pages, pdf_pixels, pdf_texts
from tileart.geometry.units import POINT


def test_true_to_size_with_bleed():
    (page,) = pdf_pages(file_of("pdf", grid=3, page={"size": "A4", "bleed": 3}))
    assert [side * POINT for side in page.mediabox] == pytest.approx([0, 0, 216, 303], abs=0.01)
    assert [side * POINT for side in page.trimbox] == pytest.approx([3, 3, 213, 300], abs=0.01)


@pytest.mark.parametrize("name", DRAWINGS)
def test_same_bytes_twice(name):
    assert file_of("pdf", **SMALL | DRAWINGS[name]) == file_of("pdf", **SMALL | DRAWINGS[name])


def test_each_document_has_its_own_identity():
    configs = ({"seed": 1}, {"seed": 2}, {"seed": 1, "style": {"palette": "plum"}})
    readers = [PdfReader(io.BytesIO(file_of("pdf", **SMALL, **config)), strict=True) for config in configs]
    assert len({reader.trailer["/ID"][0].original_bytes for reader in readers}) == len(configs)


@pytest.mark.parametrize("title", ["Λαβύρινθος Лабиринт Žluť", r") Tj \ ( %%EOF <b>"])
def test_text_stays_text_in_embedded_fonts(title):
    pdf = file_of("pdf", **SMALL, product={"title": title})
    assert pdf_texts(pdf)[0].strip() == title
    fonts = pdf_pages(pdf)[0]["/Resources"]["/Font"].values()
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_a_page_in_several_streams_looks_as_it_does_in_one(monkeypatch):
    config = {
        "grid": {"lattice": "hex", "columns": 60},
        "style": "pipes",
        "generator": "maze",
        "page": "A5",
        "product": {"title": "Pipes"},
    }
    whole = file_of("pdf", **config)
    monkeypatch.setattr("tileart.formats.pdf.document._LONGEST_STREAM", 1000)
    parted = file_of("pdf", **config)
    assert len(pdf_pages(parted)[0]["/Contents"]) > 1
    assert (pdf_pixels(parted, 96) == pdf_pixels(whole, 96)).all()
