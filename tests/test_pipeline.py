from xml.etree import ElementTree

import pytest

import tileart
from tests.support import SMALL, job_of


def test_every_public_name_loads_and_no_other():
    assert all(getattr(tileart, name).__name__ == name for name in tileart.__all__)
    assert not hasattr(tileart, "plan_files")


def test_the_steps_give_what_render_gives(tmp_path):
    job = job_of(**SMALL, output="svg,json")
    stepwise = tileart.save(job, tileart.lay_out(job, tileart.generate(job)), tmp_path / "steps")
    assert [p.read_bytes() for p in stepwise] == [p.read_bytes() for p in tileart.render(job, str(tmp_path))]


def test_a_tiling_shows_itself():
    assert ElementTree.fromstring(tileart.generate(job_of(**SMALL))._repr_svg_()).tag.endswith("svg")


def test_generate_gives_the_first_of_several():
    job = job_of(**SMALL, product={"count": 3})
    mazes = tileart.generate_all(job)
    assert (len(mazes), mazes[0].ids) == (3, tileart.generate(job).ids)


def test_nothing_to_lay_out():
    with pytest.raises(tileart.ConfigError, match="nothing to lay out"):
        tileart.lay_out(job_of(), [])


def test_tiles_that_cannot_make_a_maze_are_told_what_can():
    with pytest.raises(tileart.Impossible, match=r"minimal4 cannot make a maze.*method: seeded"):
        tileart.generate(tileart.build_job({"tileset": "minimal4", "generator": "maze"}))
