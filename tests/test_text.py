"""Text in every script, and the fonts that it is set in."""

import io
import shutil
import subprocess

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTCollection, TTFont

from tests.support import files_of, job_of, pdf_pages, pdf_pixels, png_pixels
from tileart.runtime.errors import ConfigError
from tileart.text import installed

SCRIPTS = {
    "Noto Sans Arabic": "متاهة السلام",
    "Noto Sans Hebrew": "מבוך גדול",
    "Noto Sans Devanagari": "हिन्दी भूलभुलैया",
    "Noto Sans Tamil": "புதிர் கோடு",
}


def needs(family):
    try:
        installed.family_named(family)
    except ConfigError:
        pytest.skip(f"{family} is not installed")


def poster(dpi=150, **product):
    return files_of(grid=4, page="A6", product=product, output={"formats": ["pdf", "png"], "dpi": dpi})


def clusters(family, text):
    needs(family)
    return job_of(product={"font": family}).options.face().clusters(text)


@pytest.mark.parametrize("selector", ["\ufe0e", "\u180b", "\U000e0100"])
def test_a_variation_selector_needs_no_glyph(selector):
    font = job_of().options.face()
    assert sum(cluster.advance for cluster in font.clusters(f"a{selector}")) == font.clusters("a")[0].advance


def test_the_sign_that_ends_an_arabic_verse_is_printed():
    [sign] = clusters("Noto Sans Arabic", "\u06dd")
    assert sign.advance > 0


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")
@pytest.mark.parametrize("family", SCRIPTS)
def test_a_title_can_be_searched_for_and_is_the_same_in_png(family):
    needs(family)
    # PDFium moves small letters to whole pixels, so these are drawn large.
    files = poster(450, title=SCRIPTS[family], font=family)
    found = subprocess.run(["pdftotext", "-", "-"], input=files[".pdf"], capture_output=True, check=True).stdout
    assert SCRIPTS[family] in found.decode()
    one, other = pdf_pixels(files[".pdf"], 450), png_pixels(files[".png"])
    title = np.s_[2310:2610, :1830, 0]
    assert (np.abs(one[title] - other[title]) > 160).mean() < 0.002


def test_arabic_letters_join():
    assert len({cluster.glyphs[-1][0] for cluster in clusters("Noto Sans Arabic", "ههه ه") if cluster.text != " "}) == 4


def test_right_to_left_words_run_backwards_and_their_numbers_do_not():
    assert "".join(cluster.text for cluster in clusters("Noto Sans Hebrew", "אב 12 ג")) == "ג 12 בא"


def test_a_vowel_sign_joins_its_consonant():
    (cluster,), (alone,) = (clusters("Noto Sans Devanagari", text) for text in ("कि", "क"))
    assert cluster.glyphs[1][0] == alone.glyphs[0][0]


def block_font(letter, height):
    """A font with PostScript outlines, whose one letter is a block. All such fonts have one name."""
    pen = T2CharStringPen(1000, None)
    pen.moveTo((0, 0))
    for corner in ((900, 0), (900, height), (0, height)):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap({ord(letter): "block"})
    builder.setupCFF("Block", {}, dict.fromkeys((".notdef", "block"), pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys((".notdef", "block"), (1000, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Block", "styleName": "Regular", "psName": "Block"})
    builder.save(file := io.BytesIO())
    return file.getvalue()


def test_fonts_of_one_name_are_tried_in_order_from_otf_and_ttc(tmp_path):
    (tmp_path / "tall.otf").write_bytes(block_font("A", 700))
    collection = TTCollection()
    collection.fonts = [TTFont(io.BytesIO(block_font(letter, 200))) for letter in "AB"]
    collection.save(tmp_path / "low.ttc")
    pdf = poster(title="ABC", font=[tmp_path / "tall.otf", f"{tmp_path}/low.ttc#1"])[".pdf"]
    assert pdf_pages(pdf)[0].extract_text().replace(" ", "") == "ABC"
    ink = (pdf_pixels(pdf, 300)[1560:, :, 0] < 100).sum(axis=0)
    columns = np.flatnonzero(ink)
    assert ink[columns[20]] / ink[columns[65]] == pytest.approx(3.5, abs=0.4)


@pytest.mark.parametrize(("kind", "key"), [("poster", "title"), ("handout", "title"), ("handout", "instructions")])
def test_line_breaks_are_kept(kind, key):
    pdf = files_of(grid=6, product={"kind": kind, key: "First line\nSecond line"}, output="pdf")[".pdf"]
    assert "First line\nSecond line" in pdf_pages(pdf)[0].extract_text()
