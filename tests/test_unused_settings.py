"""A setting that has no effect gets one warning, and the files are as they are without it."""

import copy

import pytest

import tileart
from tests.support import ROOT, files_of, variants_of

KIT = {"tileset": "segment36", "generator": "puzzle"}
PIECES = {"generator": {"method": "polyomino", "pieces": {"tetrominoes": 2}}}
WRAPPED = {"grid": {"columns": 3, "border": "wrap"}}
HANDOUT, SHEET = {"product": {"kind": "handout"}}, {"product": {"kind": "sheet"}}
LASER = {"product": {"kind": "sheet", "process": "laser"}}
CASES = [
    ({"generator": {"method": "random"}}, "generator.braid", 1),
    ({"generator": {"method": "labyrinth", "loop": True}, "grid": {"columns": 4, "rows": 4}}, "generator.start", "top"),
    ({"style": {"name": "walls"}}, "style.finish", "solid"),
    ({"style": {"name": "wedges"}}, "style.colouring", "path"),
    ({"style": {"name": "truchet"}}, "style.colouring", "distance"),
    ({"tileset": "assets/countryside.yaml", "grid": 2}, "style.colouring", "gradient"),
    ({"style": {"name": "pipes"}}, "style.variants", False),
    (SHEET, "style.colouring", "path"),
    ({"product": {"kind": "plan"}}, "style.colouring", "path"),
    ({"product": {"kind": "plan"}}, "page.bleed", 3),
    (LASER, "style.palette", "plum"),
    (LASER, "product.title", "Tiles"),
    (SHEET, "product.kerf", 0.2),
    (SHEET, "product.duplex", "short-edge"),
    (SHEET, "page.bleed", 3),
    ({"product": {"kind": "sheet", "process": "shop"}}, "page.margin", 0),
    (HANDOUT, "product.hints", 2),
    (HANDOUT, "product.words.cut", "Snip"),
    (KIT | HANDOUT, "product.per_page", 2),
    (KIT | HANDOUT, "product.difficulty", "hard"),
    (KIT | HANDOUT, "product.words.maze", "Labyrinth"),
    (PIECES, "tileset", "vine4"),
    (PIECES, "product.solution", True),
    (PIECES, "product.repeat", True),
    (PIECES | HANDOUT, "product.difficulty", "easy"),
    (PIECES | HANDOUT, "style.colouring", "kind"),
    (PIECES | SHEET, "product.backs", True),
    (PIECES | SHEET, "style.rounding", 1),
    (WRAPPED | {"product": {"repeat": True}}, "product.title", "A"),
    (WRAPPED | {"product": {"repeat": True}}, "page.margin", 5),
    ({"generator": "random", "product": {"full_bleed": True}}, "product.solution", True),
    ({"product": {"split": True}}, "page.bleed", 3),
    ({"output": {"formats": "pdf"}}, "output.plotter", True),
    ({"output": {"formats": "json"}}, "output.dpi", 600),
]


@pytest.mark.parametrize(("config", "key", "value"), CASES, ids=[key for _, key, _ in CASES])
def test_it_warns_and_changes_nothing(config, key, value, caplog, monkeypatch):
    monkeypatch.chdir(ROOT / "configs")
    config = {"output": {"formats": "pdf"}, **config}
    plain, changed = files_of(**config), copy.deepcopy(config)
    assert "no effect" not in caplog.text
    *sections, last = key.split(".")
    inner = changed
    for section in sections:
        inner = inner.setdefault(section, {})
    inner[last] = value
    assert files_of(**changed) == plain
    assert caplog.text.count(f"{key}: this has no effect, because") == 1


def test_the_warning_names_the_line(tmp_path, caplog):
    (tmp_path / "job.yaml").write_text("product:\n  kind: sheet\n  duplex: short-edge\n")
    tileart.load_job(tmp_path / "job.yaml")
    assert "job.yaml:3: product.duplex: this has no effect" in caplog.text


def test_the_reference_offers_no_colouring_that_a_style_cannot_take():
    styles = variants_of("style")
    assert "colouring" not in styles["art"]
    assert "colouring" not in styles["wedges"]
