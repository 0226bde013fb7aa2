"""Artwork with too few pixels for its printed size is warned of."""

import numpy as np
import pytest
from PIL import Image

from tests.support import Heard, files_of
from tileart.runtime.feedback import report_to

SHEET = {"kind": "sheet", "tile_size": 50}


def warnings_for(folder, pixels, colours=256, **config):
    noise = np.random.default_rng(1).integers(0, colours, (pixels, pixels, 3)) * (255 // (colours - 1))
    Image.fromarray(noise.astype(np.uint8)).save(folder / "art.png")
    tileset = {"tiles": [{"id": "a", "edges": [0, 0, 0, 0], "art": folder / "art.png"}]}
    with report_to(heard := Heard()):
        files_of(**{"tileset": tileset, "output": "pdf", **config})
    return [warning for warning in heard.warnings if "dpi" in warning]


@pytest.mark.parametrize(
    "config",
    [{"product": SHEET}, {"product": SHEET | {"process": "shop"}}, {"grid": 2, "page": "A6"}],
    ids=["home", "shop", "poster"],
)
@pytest.mark.parametrize(("pixels", "is_coarse"), [(64, True), (150, True), (400, False)])
def test_coarse_art_gets_one_warning(tmp_path, config, pixels, is_coarse):
    assert len(warnings_for(tmp_path, pixels, **config)) == is_coarse


def test_the_warning_says_what_would_do(tmp_path):
    (warning,) = warnings_for(tmp_path, 150, product=SHEET)
    assert "150 pixels across is printed 50 mm wide, which is only 76 dpi" in warning
    assert "give it 295 pixels" in warning


def test_pixel_art_is_meant_to_be_coarse(tmp_path):
    assert warnings_for(tmp_path, 16, colours=2, product=SHEET) == []


def test_a_coarse_output_needs_no_finer_art(tmp_path):
    assert warnings_for(tmp_path, 150, product=SHEET, output={"formats": "png", "dpi": 72}) == []
