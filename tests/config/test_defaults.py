from dataclasses import replace

import pytest

import tileart
from tests.support import job_of
from tileart.model.usual_layouts import UsualLayout
from tileart.styles import STYLES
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


@pytest.fixture
def choosy_style(monkeypatch):
    """Gives `pipes` a taste for closed and symmetric layouts."""

    def layouts(asked):
        for symmetry in ("both", "left-right"):
            yield UsualLayout("random", {"connected": True, "symmetry": symmetry}, border="closed")
        yield UsualLayout("random", border="closed", tileset="labyrinth6")

    pipes = STYLES["pipes"]
    monkeypatch.setitem(vars(pipes), "defaults", replace(pipes.defaults, layouts=layouts))


@pytest.mark.parametrize(
    ("config", "method", "symmetry", "border"),
    [
        ({}, "random", "both", "closed"),
        ({"tileset": "reduced10"}, "random", "both", "closed"),
        ({"grid": {"border": "wrap"}}, "random", "both", "wrap"),
        ({"generator": {"Symmetry": "half-turn"}}, "random", "half-turn", "closed"),
        ({"grid": {"mask": "heart"}}, "random", "left-right", "closed"),
        ({"grid": {"mask": "###/#../##."}}, "random", None, "closed"),
        ({"grid": {"lattice": "penrose"}}, "random", None, "closed"),
        ({"generator": "random"}, "random", None, "open"),
        ({"generator": "maze"}, "maze", None, "closed"),
        ({"generator": {"difficulty": 3}}, "maze", None, "closed"),
        ({"product": "handout"}, "maze", None, "closed"),
        ({"tileset": "labyrinth6"}, "labyrinth", None, "closed"),
    ],
)
def test_a_styles_layout_gives_way_to_the_config(choosy_style, caplog, config, method, symmetry, border):
    spec = job_of(style="pipes", **config).spec
    assert (spec.method, spec.options.wanted_symmetry, spec.plan.border) == (method, symmetry, border)
    assert not caplog.messages


def test_a_styles_layout_brings_its_tiles_and_warns_once(choosy_style, caplog):
    job = job_of(style={"name": "pipes", "stitches": 3}, grid={"mask": "###/#../##."})
    assert job.spec.tileset.name == "labyrinth6"
    assert len(caplog.messages) == 1
