from xml.etree import ElementTree

import pytest

from tests.support import DRAWINGS, SMALL, file_of, pdf_pixels, share_unlike, svg_pixels


def test_true_to_size():
    root = ElementTree.fromstring(file_of("svg", grid=3, page="letter"))
    assert [root.get(key) for key in ("width", "height", "viewBox")] == ["215.9mm", "279.4mm", "0 0 215.9 279.4"]


@pytest.mark.parametrize("name", DRAWINGS)
def test_repeatable_and_like_the_pdf(name):
    config = SMALL | DRAWINGS[name]
    svg = file_of("svg", **config)
    assert svg == file_of("svg", **config)
    assert not any(word in svg for word in (b"<text", b"font-family", b"<style", b"clipPath"))
    assert share_unlike(svg_pixels(svg), pdf_pixels(file_of("pdf", **config))) < 0.005


def test_markup_in_a_title_stays_text():
    title = "</title><script>x</script> & \"]]>' Ωж"
    root = ElementTree.fromstring(file_of("svg", **SMALL, product={"title": title}))
    assert root.find("{*}title").text == title
    assert root.find(".//{*}script") is None
