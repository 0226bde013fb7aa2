from contextlib import suppress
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


TILES = {"grid": 4, "page": "A5"}
PIECES = {"generator": {"method": "polyomino", "pieces": "P5 U5 F5"}, "grid": {"columns": 5, "rows": 3}}
PUZZLE = {"generator": "puzzle", "tileset": "segment36"}


@pytest.mark.parametrize("product", ["poster", "handout", {"kind": "contact", "count": 1}, {"copies": "layout"}])
def test_another_jobs_layout_is_drawn_or_refused(product):
    configs = [TILES, {**TILES, "tileset": "segment70"}, PUZZLE, PIECES]
    layouts = [tileart.generate(job_of(**config)) for config in configs]
    for config, own in zip(configs, layouts, strict=True):
        if product == "handout" and config.get("tileset") == "segment70":
            with pytest.raises(tileart.ConfigError, match="a maze needs"):
                job_of(**config, product=product)
            continue
        job = job_of(**config, product=product)
        for layout in (*layouts, "maze.json"):
            if type(layout) is type(own):
                with suppress(tileart.TileartError):
                    assert tileart.lay_out(job, layout).pages
            else:
                with pytest.raises(tileart.ConfigError, match=f"lays out a {type(own).__name__}"):
                    tileart.lay_out(job, layout)


@pytest.mark.parametrize(("hints", "pages", "warning"), [(0, 4, "only 1 puzzle,"), (1, 3, "only 3 different")])
def test_one_puzzle_does_not_pass_for_four(heard, hints, pages, warning):
    assert len(tileart.generate_all(job_of(**PIECES, product={"kind": "handout", "count": 4, "hints": hints}))) == pages
    assert [warning in text for text in heard.warnings] == [True]
