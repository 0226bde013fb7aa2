"""The right values where two features meet, for results that the sweeps' judges would let pass."""

import json
import re

import numpy as np
import pytest

import tileart
from tests.joints import patterns
from tests.joints.outcomes import must_run, pixels_of, run

_SEEDED = {"seed": 1, "output.formats": "pdf"}


@pytest.mark.parametrize("lattice", ["hex", "triangle"])
@pytest.mark.parametrize("symmetry", ["left-right", "top-bottom", "both", "half-turn"])
def test_a_symmetric_repeat_fills_its_grid_and_is_symmetric(lattice, symmetry):
    grid = {"grid.lattice": lattice, "grid.columns": 8, "grid.rows": 8, "grid.border": "wrap"}
    outcome = must_run(_SEEDED | grid | {"generator.symmetry": symmetry, "product.repeat": True})
    assert outcome.made[0].inside.all()
    # On an endless picture, a half turn is both mirrors at once, and needs no square.
    pixels = pixels_of(outcome.files[".pdf"], width=400)
    axes = {"left-right": [1], "top-bottom": [0], "both": [0, 1], "half-turn": [(0, 1)]}[symmetry]
    for axis in axes:
        assert patterns.unlike_once_shifted(pixels, np.flip(pixels, axis)).mean() < 0.002


def test_a_repeat_cannot_turn_by_sixths_unless_it_has_a_mask():
    settings = _SEEDED | {"grid.lattice": "hex", "grid.border": "wrap", "generator.symmetry": "sixth-turn"}
    assert "half-turn" in run(settings).refusal.remedy
    assert must_run(settings | {"grid.mask": "hexagon", "grid.columns": 7, "grid.rows": 8}).made[0].symmetry


def test_a_stored_layout_is_drawn_as_symmetric_as_it_was_until_it_is_edited(tmp_path):
    look = {"style.name": "vine", "output.formats": ["pdf", "json"], "seed": 1}
    pattern = {"tileset": "wang16", "generator.method": "random", "generator.symmetry": "half-turn"}
    made = must_run(look | pattern | {"grid.columns": 4, "grid.rows": 4})
    (file := tmp_path / "layout.json").write_bytes(made.files[".json"])
    loaded = must_run(look | {"generator.method": "load", "generator.file": str(file)})
    assert (pixels_of(loaded.files[".pdf"], width=200) == pixels_of(made.files[".pdf"], width=200)).all()

    data = json.loads(made.files[".json"])
    data["layouts"][0]["tiles"][0][0] = None
    file.write_text(json.dumps(data))
    assert tileart.generate(tileart.build_job({"generator": {"method": "load", "file": file}})).symmetry is None


def test_walls_that_are_too_thick_for_hexagons_are_thinned_with_a_warning():
    maze = _SEEDED | {"grid.lattice": "hex", "grid.columns": 5, "style.name": "walls"}
    thick, thickest = (must_run(maze | {"style.width": width}) for width in (0.6, 0.4))
    assert thick.files == thickest.files
    assert (thick.warns_of("style.width"), thickest.warns_of("style.width")) == (True, False)


def test_overpasses_do_not_cut_a_mazes_crossroads():
    maze = _SEEDED | {"grid.columns": 8, "generator.method": "maze", "generator.algorithm": "kruskal"}
    plain, asked = (must_run(maze | {"style.name": "ribbons", "style.overpasses": on}) for on in (False, True))
    assert "15" in np.ravel(plain.made[0].ids)
    assert asked.files == plain.files
    assert asked.warns_of("style.overpasses")


def test_pictures_go_on_the_layers_that_are_mazes():
    poster = _SEEDED | {"grid.columns": 5, "product.pictures": "bee"}
    pattern = {"generator": "random"}
    with_maze = poster | {"layers": [pattern, {"generator": "maze", "size": "50%"}]}
    pixels = pixels_of(must_run(with_maze).files[".pdf"])
    is_yellow = (pixels[..., 0] > 230) & (pixels[..., 1] > 180) & (pixels[..., 2] < 110)
    assert is_yellow.sum() > 100
    assert must_run(poster | {"layers": [pattern, pattern]}).warns_of("product.pictures")


@pytest.mark.parametrize("lattice", ["round", "penrose", "spectre"])
def test_a_repeat_that_cannot_wrap_names_the_lattices_that_can(lattice):
    refusal = run(_SEEDED | {"grid.lattice": lattice, "grid.rows": 4, "product.repeat": True}).refusal
    assert (refusal.setting, "square, hex or 4.8.8" in refusal.remedy) == (("product", "repeat"), True)


def _plot(style, pens):
    settings = {"tileset": "labyrinth6", "grid.columns": 6, "grid.rows": 6, "grid.border": "closed", "page": "A6"}
    plot = {"seed": 4, "generator": "random", "output.formats": "svg", "output.plotter.pens": pens}
    svg = must_run(settings | plot | {"style": style | {"palette": ["white", "navy", "red"]}}).files[".svg"].decode()
    return re.findall(r'label="\d+ (#\w+)"', svg)


@pytest.mark.parametrize("pens", [2, 8])
@pytest.mark.parametrize("colouring", ["path", "distance", "gradient"])
@pytest.mark.parametrize("style", ["ribbons", "pipes"])
def test_a_plot_uses_the_palettes_own_pens(style, colouring, pens):
    assert _plot({"name": style, "colouring": colouring}, pens) == ["#ff0000", "#000080"]


def test_a_ribbon_is_plotted_with_one_pen():
    loop = {"seed": 1, "generator.method": "labyrinth", "generator.loop": True, "grid.columns": 4, "grid.rows": 4}
    style = {"style": {"name": "ribbons", "colouring": "path", "palette": ["white", "navy", "red", "teal", "gold"]}}
    svg = must_run(loop | style | {"page": "A6", "output.formats": "svg", "output.plotter": True}).files[".svg"]
    assert re.findall(rb'label="\d+ (#\w+)"', svg) == [b"#000080"]
