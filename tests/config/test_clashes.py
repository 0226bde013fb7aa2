"""What a config alone rules out is refused by `build_job`, which names both settings."""

import subprocess
import sys

import pytest

import tileart
from tests.support import ROOT, job_of
from tileart.generators.maze import codes
from tileart.generators.planning import GridPlan
from tileart.runtime.errors import Clash

PICTURE = str(ROOT / "configs" / "assets" / "heart.png")
PIN = [{"cell": [9, 0], "tile": "0"}]
HEX = {"lattice": "hex"}
TRIANGLES = {"lattice": "triangle"}
CLASHES = [
    ("product.tile_size", "page", {"product": {"process": "laser", "tile_size": 900}}),
    ("product.tile_size", "page", {"product": {"process": "laser", "tray": "30x30"}}),
    ("product.tile_size", "page", {"product": {"process": "home", "tray": "30x30"}}),
    ("product.tile_size", "product.labels", {"product": {"process": "home", "labels": "face", "tile_size": 3}}),
    ("output.formats", "product.process", {"product": "sheet", "output": "stl"}),
    ("generator.weave", "grid.lattice", {"grid": TRIANGLES, "generator": {"weave": True}}),
    ("generator.weave", "tileset.name", {"tileset": "reduced10", "generator": {"method": "maze", "weave": True}}),
    ("generator.weave", "style.name", {"generator": {"weave": True}, "style": "wedges"}),
    ("generator.reveal", "tileset.name", {"tileset": "reduced10", "generator": {"reveal": "heart"}}),
    ("generator.method", "tileset.name", {"tileset": "labyrinth6", "generator": "maze"}),
    ("generator.method", "grid.lattice", {"grid": {"lattice": "triangle"}, "generator": "seeded"}),
    ("generator.connected", "tileset.name", {"tileset": "truchet2", "generator": {"connected": True}}),
    ("generator.symmetry", "generator.picture", {"generator": {"picture": PICTURE, "symmetry": "both"}}),
    ("generator.symmetry", "grid.lattice", {"generator": {"symmetry": "third-turn"}}),
    ("generator.symmetry", "grid.rows", {"grid": {"columns": 4, "rows": 6}, "generator": {"symmetry": "all"}}),
    ("generator.start", "grid.rows", {"grid": {"lattice": "penrose", "rows": 6}, "generator": {"start": [50, 0]}}),
    ("generator.start", "grid.mask", {"grid": {"columns": 12, "mask": "heart"}, "generator": {"start": [0, 0]}}),
    ("generator.challenge", "grid.columns", {"tileset": "segment70", "generator": {"challenge": "x"}}),
    (
        "grid.mask",
        "generator.symmetry",
        {"grid": {**HEX, "columns": 12, "rows": 12, "mask": "heart"}, "generator": {"symmetry": "third-turn"}},
    ),
    ("grid.pins", "grid.rows", {"grid": {"columns": 4, "rows": 4, "pins": PIN}}),
    ("grid.pins", "generator.method", {"grid": {"pins": PIN}, "generator": "seeded"}),
    ("grid.border", "grid.rows", {"grid": {**HEX, "columns": 4, "rows": 5, "border": "wrap"}}),
    ("grid.scales", "tileset.name", {"tileset": "wang16", "grid": {"scales": 2}}),
    ("grid.scales", "generator.method", {"grid": {"scales": 2}, "generator": "polyomino"}),
    (
        "page.bleed",
        "product.repeat",
        {
            "grid": {"columns": 12, "rows": 2, "border": "wrap"},
            "product": {"repeat": {"width": 60}},
            "page": {"bleed": 20},
        },
    ),
    ("style.vary.width", "grid.scales", {"grid": {"scales": 2}, "style": {"vary": {"width": "radial"}}}),
    ("style.name", "generator.method", {"style": "pipes", "generator": "polyomino"}),
    ("style.name", "product.kind", {"style": "truchet", "product": "handout"}),
    ("style.name", "grid.lattice", {"style": "segments", "grid": {"lattice": "round"}}),
    ("product.solution", "tileset.name", {"tileset": "truchet2", "product": {"solution": True}}),
    ("product.over", "generator.method", {"product": {"kind": "contact", "over": "solutions"}}),
    ("product.hints", "grid.columns", {"generator": "puzzle", "product": {"kind": "handout", "hints": 64}}),
    ("output.formats", "grid.lattice", {"grid": {"lattice": "triangle"}, "output": "tmx"}),
    ("output.formats", "product.kind", {"output": "csv"}),
    ("output.formats", "product.process", {"product": {"process": "laser"}, "output": "stl"}),
]


@pytest.mark.parametrize(("setting", "beside", "config"), CLASHES, ids=[f"{a},{b}" for a, b, _ in CLASHES])
def test_a_clash_names_both_settings(setting, beside, config):
    with pytest.raises(Clash) as refusal:
        job_of(**config)
    assert str(refusal.value).startswith(setting)
    assert f"`{beside}" in refusal.value.cause
    assert refusal.value.remedy


@pytest.mark.parametrize(
    ("setting", "free", "idle"),
    [
        ("grid.pins", {}, {"generator": "seeded"}),
        ("grid.pins", {"generator": {"time_limit": 5}}, {"generator": {"top": "01"}}),
        ("grid.scales", {}, {"generator": "maze"}),
        ("grid.scales", {"tileset": "truchet2"}, {"tileset": "wang16"}),
        ("grid.scales", {"style": "ribbons"}, {"style": "pipes"}),
        ("generator.weave", {}, {"grid": TRIANGLES}),
    ],
)
def test_a_setting_is_idle_only_if_no_default_would_give_way(setting, free, idle):
    assert setting not in job_of(**free).idle
    assert setting in job_of(**idle).idle


def test_a_setting_that_is_switched_off_is_not_refused():
    assert not tileart.generate(job_of(grid={**TRIANGLES, "columns": 4}, generator={"weave": False})).weave


def test_a_generator_with_no_layout_to_make_is_refused_only_when_asked_for_one():
    job = job_of(grid=TRIANGLES, generator={"weave": True}, product="sheet")
    with pytest.raises(Clash, match="four sides"):
        tileart.generate(job)


def test_an_end_may_lie_on_a_causeway():
    job = job_of(grid={"mask": "##.##/##.##"}, generator={"start": [1, 2]})
    assert tileart.generate(job).maze.start.cell == (1, 2)


def test_a_code_for_an_impossible_weave_is_refused():
    recipe = codes.Recipe(1, None, 6, 6, ("maze", "triangle8"), tweaks=codes.Tweaks(weave=0.5))
    job = job_of(product={"kind": "handout", "codes": [codes.encode(recipe)]})
    with pytest.raises(tileart.ConfigError, match="asks for a weave"):
        tileart.generate(job)


def test_one_grid_serves_the_checks_the_limits_and_every_seed(monkeypatch):
    sizes = []
    build = GridPlan.grid
    monkeypatch.setattr(GridPlan, "grid", lambda plan, *size: sizes.append(size) or build(plan, *size))
    tileart.lay_out(job_of(grid={"columns": 4, "rows": 5}, product={"kind": "contact", "count": 3}))
    assert sizes == [(4, 5)]


@pytest.mark.slow
def test_checking_a_large_grid_starts_no_compiler():
    config = {"seed": 1, "grid": {"columns": 1000, "mask": "circle"}, "generator": {"start": [500, 500]}}
    program = f"import sys, tileart; tileart.build_job({config}); assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True, cwd=ROOT)
