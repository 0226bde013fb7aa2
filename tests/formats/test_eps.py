import re
import sys

import numpy as np
import pytest

import tileart
from tests.support import DRAWINGS, SMALL, eps_pixels, file_of, files_of, mostly_slow, png_pixels, share_unlike

try:
    import cairosvg  # noqa: F401
except OSError:
    pytest.skip("libcairo is not installed", allow_module_level=True)

JOBS = DRAWINGS | {"bleed": {"page": {"size": "A6", "bleed": 3}, "tileset": "hex14", "product": {"full_bleed": True}}}


@pytest.mark.parametrize("name", mostly_slow(JOBS, quick=0))
def test_ghostscript_shows_what_the_png_does(name):
    files = files_of(**SMALL | JOBS[name], output={"formats": ["eps", "png"], "dpi": 100})
    pixels, expected = eps_pixels(files[".eps"]), png_pixels(files[".png"])
    assert np.abs(np.subtract(pixels.shape, expected.shape)).max() <= 1
    assert share_unlike(pixels[: len(expected), : expected.shape[1]], expected) < 0.001
    assert b"/ImageType" not in files[".eps"]


def test_its_bounds_are_the_page_and_its_bleed_whatever_is_drawn():
    config = {"grid": 3, "page": {"size": [100, 50], "bleed": 3}}
    eps = files_of(**config, output={"formats": "eps", "transparent": True})[".eps"].decode()
    assert eps.startswith("%!PS-Adobe-3.0 EPSF-3.0\n")
    assert re.findall(r"BoundingBox: (.*)", eps) == ["0 0 301 159", "0 0 300.4724 158.7402"]
    assert "Date" not in eps


def test_too_intricate_a_page_is_refused(monkeypatch):
    monkeypatch.setattr("tileart.formats.eps.MAX_SEGMENTS", 10)
    with pytest.raises(tileart.ConfigError, match=r"output\.formats: a page of EPS .* past the limit"):
        file_of("eps", **SMALL)


def test_a_machine_without_cairo_is_told_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "cairosvg", None)
    with pytest.raises(tileart.ConfigError, match="Install Cairo"):
        file_of("eps", **SMALL)
