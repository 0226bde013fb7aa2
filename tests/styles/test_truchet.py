import numpy as np
import pytest

from tests.support import file_of, job_of, png_pixels
from tileart.runtime.errors import ConfigError

BARE = {"name": "truchet", "width": 0, "rounded": False, "palette": ["white", "black"]}
SQUARE = {"grid": {"columns": 8, "rows": 8}, "page": {"size": [80, 80], "margin": 0}}


def assert_tones_meet(dark):
    for across in dark, dark.T:
        assert (across[:, 39:-1:40] != across[:, 40::40]).mean() < 0.03


def test_the_two_tones_agree_across_every_edge_and_both_run_through_tiles():
    dark = png_pixels(file_of("png", 254, style=BARE, **SQUARE))[::5, ::5, 0].repeat(2, 0).repeat(2, 1) < 128
    assert_tones_meet(dark)
    assert 0.25 < dark[20::40, 20::40].mean() < 0.75
    assert len(np.unique(dark[::40, ::40] ^ (np.indices((8, 8)).sum(axis=0) % 2 == 1))) == 1


def test_any_set_of_corner_tones_is_drawn():
    corners = [[number >> bit & 1 for bit in range(4)] for number in range(16)]
    tiles = [{"id": f"t{n}", "edges": [[c[side - 1], c[side]] for side in range(4)]} for n, c in enumerate(corners)]
    pixels = png_pixels(file_of("png", 254, style=BARE, tileset={"tiles": tiles}, **SQUARE))
    assert_tones_meet(pixels[::5, ::5, 0].repeat(2, 0).repeat(2, 1) < 128)


def test_other_tilesets_are_refused():
    with pytest.raises(ConfigError, match="truchet2"):
        job_of(style="truchet", tileset="wang16")
