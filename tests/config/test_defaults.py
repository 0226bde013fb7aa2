import pytest

import tileart
from tests.support import job_of
from tileart.tilesets import TILESETS


@pytest.mark.parametrize("name", TILESETS)
def test_a_tileset_alone_makes_a_poster(name):
    artwork = tileart.lay_out(job_of(tileset=name))
    assert (len(artwork.pages), artwork.layouts[0].tileset.name) == (1, name)


def test_a_style_without_paths_gets_no_maze_unasked():
    assert tileart.generate(job_of(style="wedges", grid=4)).maze is None
    assert tileart.generate(job_of(style="wedges", grid=4, generator="maze")).maze


def test_a_wide_grid_turns_the_page():
    paper = job_of(grid={"columns": 20, "rows": 8}).paper
    assert paper.width > paper.height
