"""The judges find the faults that they are there to find, when a sound picture is spoiled."""

import io

import numpy as np
import pytest
from reportlab.pdfgen.canvas import Canvas
from scipy import ndimage

from tests.joints import mazes, patterns
from tests.joints.lettering import text_faults
from tests.joints.outcomes import must_run, pixels_of

_PAGE = {"seed": 1, "page.size": [100, 100], "page.margin": 5, "output.formats": ["pdf", "json"]}
_GRID = {"grid.columns": 6, "grid.rows": 6, "style.palette": mazes.DARK_INKS}
_WIDTH = 600


def _maze(style):
    settings = {"style.name": style, "product.solution": "page", "product.arrows": False}
    outcome = must_run(_PAGE | _GRID | settings)
    plain, solved = (pixels_of(outcome.files[".pdf"], page, _WIDTH) for page in (0, 1))
    return plain, solved, outcome


def _struck_through(pixels, shade):
    """The picture with a line of this grey across the middle of its third row of cells."""
    spoiled = pixels.copy()
    spoiled[250:260, 40:-40] = shade
    return spoiled


@pytest.mark.parametrize("style", ["walls", "pipes"])
@pytest.mark.parametrize("shade", [0, 255])
def test_a_barred_way_or_a_false_opening_is_found(style, shade):
    plain, solved, outcome = _maze(style)
    assert mazes.floor_faults(plain, solved, outcome) == []
    spoiled = np.minimum if shade == 0 else np.maximum
    thick = ndimage.grey_erosion if shade == 0 else ndimage.grey_dilation
    line = thick(_struck_through(np.full_like(plain, 255 - shade), shade), (50, 1, 1))
    assert mazes.floor_faults(spoiled(plain, line), spoiled(solved, line), outcome)


def test_a_key_that_strays_is_found():
    plain, solved, outcome = _maze("walls")
    shifted = np.where(np.roll(mazes.key_in(plain, solved), 35, axis=1)[..., None], [200, 0, 0], plain)
    assert "off the floor" in mazes.floor_faults(plain, shifted, outcome)[0]


def test_a_false_opening_in_a_textured_style_is_found():
    plain, solved, outcome = _maze("ribbons")
    assert mazes.side_faults(plain, solved, outcome) == []
    assert mazes.side_faults(_struck_through(plain, 0), _struck_through(solved, 0), outcome)


def test_a_join_is_found_in_shape_and_in_colour():
    repeat = {"seed": 1, "grid.border": "wrap", "product.repeat": True, "output.formats": "pdf"}
    pixels = pixels_of(must_run(repeat | _GRID).files[".pdf"], width=_WIDTH)
    from_the_middle = np.roll(pixels, (_WIDTH // 2,) * 2, axis=(0, 1))
    assert patterns.join_faults(pixels) + patterns.moved_join_faults(pixels, from_the_middle) == []
    assert patterns.join_faults(pixels[:, 100:])
    recoloured = pixels.copy()
    recoloured[:, np.r_[-20:20], 0] = 255
    assert patterns.moved_join_faults(recoloured, from_the_middle)


@pytest.mark.parametrize("symmetry", ["left-right", "quarter-turn"])
def test_a_lopsided_picture_is_found(symmetry):
    pixels = pixels_of(must_run(_PAGE | _GRID | {"generator.symmetry": symmetry}).files[".pdf"], width=300)
    assert patterns.symmetry_faults(pixels, symmetry) == []
    pixels[40:70, 60:90] = 255 - pixels[40:70, 60:90]
    assert patterns.symmetry_faults(pixels, symmetry)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda page: None, None),
        (lambda page: page.drawString(27, 100, "Edge"), "is in the margin"),
        (lambda page: page.drawString(104, 152, "Over"), "runs into other text"),
        (lambda page: page.line(50, 153, 200, 153), "is struck by other ink"),
        (lambda page: (page.scale(0.45, 0.45), page.drawString(200, 200, "Tiny")), "is under 6 pt"),
    ],
)
def test_bad_lettering_is_found(spoil, fault):
    page = Canvas(file := io.BytesIO(), (300, 300))
    page.drawString(100, 150, "Sound")
    spoil(page)
    page.save()
    faults = text_faults(file.getvalue(), margin=10, least_size=6)
    assert [found.partition("' ")[2] for found in faults] == ([fault] if fault else [])
