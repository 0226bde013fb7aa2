import numpy as np
import pytest
from PIL import Image

import tileart
from tests.support import ROOT, file_of, job_of, png_pixels
from tileart.runtime.errors import ConfigError

MOON = str(ROOT / "configs" / "assets" / "moon.png")


def coarse(image):
    return np.asarray(image.convert("L").resize((18, 24), Image.Resampling.BOX)).ravel()


@pytest.mark.parametrize(
    ("tileset", "palette", "border", "connected"),
    [
        ("wang16", "ink", "open", False),
        ("wang16", "midnight", "closed", True),
        ("reduced10", "ink", "wrap", False),
        ("segment70", "midnight", "closed", False),
    ],
)
def test_the_printed_page_correlates_with_the_picture(tileset, palette, border, connected):
    page = file_of(
        "png",
        tileset=tileset,
        grid={"columns": 36, "border": border},
        generator={"picture": MOON, "connected": connected},
        style={"palette": palette},
        page={"size": [90, 120], "margin": 0},
    )
    shown = coarse(Image.fromarray(png_pixels(page).astype(np.uint8)))
    with Image.open(MOON) as picture:
        assert np.corrcoef(shown, coarse(picture))[0, 1] > (0.75 if connected else 0.85)


def test_the_grid_follows_the_picture_and_is_fine():
    columns, rows = job_of(generator={"picture": MOON}).spec.plan.size()
    assert columns >= 80
    assert rows == columns * 4 // 3


def test_masks_and_pins_are_kept():
    grid = {
        "mask": "\n".join(["." + "#" * 8] + ["#" * 9] * 10),
        "border": "wrap",
        "pins": [{"cell": [5, 4], "tile": 5}],
    }
    tiling = tileart.generate(job_of(grid=grid, generator={"picture": MOON}))
    assert (tiling.ids[0][0], tiling.ids[5][4]) == (None, "5")


def test_tiles_that_leave_no_choice_get_a_warning(heard):
    tileart.generate(job_of(tileset="minimal4", grid={"columns": 40}, style="pipes", generator={"picture": MOON}))
    assert any("hardly shows" in warning for warning in heard.warnings)


def test_a_blank_picture_is_refused(tmp_path):
    Image.new("L", (9, 9), 80).save(tmp_path / "grey.png")
    with pytest.raises(ConfigError, match="one tone"):
        job_of(generator={"picture": str(tmp_path / "grey.png")})
