"""What other programs expect of each format."""

import io

import ezdxf
import pytest
from PIL import Image

from tests.support import files_of, pdf_pages


def test_a_pdf_declares_the_version_of_the_keys_that_it_uses():
    assert files_of(grid=2, output="pdf")[".pdf"].startswith(b"%PDF-1.6")


def test_a_long_page_stays_within_pdfs_units():
    (page,) = pdf_pages(files_of(grid={"columns": 12, "rows": 2}, page=[6000, 1000], output="pdf")[".pdf"])
    assert page.mediabox.width <= 14_400
    assert page.mediabox.width * page.user_unit / 72 * 25.4 == pytest.approx(6000, abs=0.01)


def test_a_png_says_that_it_is_srgb():
    assert "srgb" in Image.open(io.BytesIO(files_of(grid=2, output={"formats": "png", "dpi": 10})[".png"])).info


def test_a_dxf_has_the_extents_of_its_lines():
    text = files_of(tileset="vine4", product={"kind": "sheet", "process": "laser"}, output="dxf")[".dxf"].decode()
    document = ezdxf.read(io.StringIO(text))
    xs, ys = zip(*(point for line in document.modelspace() for point in line.get_points("xy")), strict=True)
    assert (*document.header["$EXTMIN"][:2], *document.header["$EXTMAX"][:2]) == (min(xs), min(ys), max(xs), max(ys))


def test_a_die_line_never_marks_every_plate(caplog):
    pdf = files_of(tileset="vine4", product={"kind": "sheet", "process": "shop", "die_line": "All"})[".pdf"]
    assert list(pdf_pages(pdf)[0]["/Resources"]["/ColorSpace"]) == ["/CutContour"]
    assert "would mark every plate" in caplog.text
