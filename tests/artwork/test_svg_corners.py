"""The rarer corners of SVG are drawn as a browser draws them, or a warning says that they may not be."""

import pytest

from tests.artwork.test_editors_files import BLACK, PAGE, WHITE, one_tile, shown, svg
from tests.support import job_of
from tileart.artwork.safe_svg import clean_svg

GREEN = (0, 128, 0)
SHADOW = '<filter id="f"><feDropShadow dx="9"/></filter>'
FILTERED = PAGE % 'filter="url(#f)"'


def on_page(size_and_fit, body):
    return svg(body).replace(b"<svg ", f"<svg {size_and_fit} ".encode())


WIDE_BOX = svg('<rect width="100%" height="100%"/>').replace(b"0 0 100 100", b"10 0 200 100")
DRAWINGS = {
    "a sheet that is not CSS": (svg('<style type="text/x">rect{fill:red}</style>' + PAGE % ""), {(50, 50): BLACK}),
    "too much saturation": (svg(PAGE % 'fill="hsl(120, 200%, 25%)"'), {(50, 50): GREEN}),
    "a curve that ends in a hook": (
        svg('<path d="M20 80C20.05 80 80 20 80.05 20" fill="none" stroke="#000" stroke-width="20"/>'),
        {(17, 71): BLACK, (29, 82): BLACK, (22, 89): WHITE},
    ),
    "a wide viewBox on a square page": (
        WIDE_BOX.replace(b"<svg ", b'<svg width="5cm" height="50mm" '),
        {(50, 20): WHITE, (50, 30): BLACK, (50, 80): WHITE, (92, 50): BLACK, (98, 50): WHITE},
    ),
    "a viewBox at one end of its page": (
        on_page('width="200" height="100" preserveAspectRatio="xMaxYMid"', PAGE % ""),
        {(45, 50): WHITE, (55, 50): BLACK},
    ),
    "a viewBox cut by its page": (
        on_page('width="200" height="100" preserveAspectRatio="xMinYMin slice"', '<rect width="100" height="25%"/>'),
        {(50, 45): BLACK, (50, 55): WHITE},
    ),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_it_is_drawn_as_in_a_browser(name, tmp_path):
    data, colours = DRAWINGS[name]
    pixels = shown(tmp_path, data)
    assert [pixels[y, x].tolist() for x, y in colours] == [pytest.approx(rgb, abs=8) for rgb in colours.values()]


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_stored_drawing_is_read_back_unchanged(name):
    stored = clean_svg(DRAWINGS[name][0], name)
    assert clean_svg(stored[0], name) == stored


def test_a_page_size_that_was_rounded_leaves_no_gap():
    assert clean_svg(on_page('width="26.4mm" height="26.5mm"', PAGE % ""), "art") == clean_svg(svg(PAGE % ""), "art")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<filter id="f"><feConvolveMatrix kernelMatrix="1"/></filter>' + FILTERED, "a convolution filter"),
        ('<filter id="f"><feDiffuseLighting/></filter>' + FILTERED, "a lighting filter"),
        ('<filter id="f"><feTurbulence stitchTiles="stitch"/></filter>' + FILTERED, "stitched noise"),
        (f'{SHADOW}<g transform="rotate(30)">{FILTERED}</g>', "a filter on a turned or skewed shape"),
        (f'{SHADOW}<g id="g">{FILTERED}</g><use href="#g" transform="skewX(9)"/>', "a filter on a turned"),
        (PAGE % 'mix-blend-mode="multiply"', "sets a blend by an attribute"),
        ('<g isolation="isolate">' + PAGE % 'style="mix-blend-mode:screen"' + "</g>", "sets a blend by an attribute"),
        ("<odd>" + PAGE % 'id="r"' + '</odd><use href="#r"/>', "is drawn without the part 'r'"),
    ],
)
def test_what_may_look_different_is_warned_of(body, words, tmp_path, heard):
    job_of(**one_tile(tmp_path, svg(body)))
    (warning,) = heard.warnings
    assert words in warning


@pytest.mark.parametrize(
    "body",
    [
        f'{SHADOW}<g transform="translate(5) scale(2)">{FILTERED}</g>',
        f'<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><g transform="rotate(30)">{FILTERED}</g>',
        '<g style="isolation:isolate">' + PAGE % 'style="mix-blend-mode:screen"' + "</g>",
        "<metadata>" + PAGE % 'id="unused"' + "</metadata>",
    ],
)
def test_what_is_drawn_right_is_not_warned_of(body, tmp_path, heard):
    job_of(**one_tile(tmp_path, svg(body)))
    assert heard.warnings == []
