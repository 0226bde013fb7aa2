"""`tileart check` and `tileart render` end alike and say the same, whichever step finds the fault."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from tileart.cli.app import application
from tileart.formats import FORMATS

pytestmark = pytest.mark.usefixtures("here")


def ending(*words):
    result = CliRunner().invoke(application(), words, catch_exceptions=False)
    said = [line for line in result.stderr.splitlines() if line.startswith(("error", "warning"))]
    return result.exit_code, [line for line in said if "never be placed" not in line]


def agreed_status(*words):
    before = set(Path().rglob("*"))
    checked = ending("check", *words)
    assert set(Path().rglob("*")) == before
    assert checked == ending("render", *words)
    return checked[0]


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("product", ["poster", "handout", "plan", "{process: laser}", "{process: print3d}"])
def test_every_format_of_every_product(product, extension):
    Path("a.yaml").write_text(f"tileset: minimal4\ngrid: 4\nproduct: {product}\noutput: {{dpi: 10}}")
    assert agreed_status("a.yaml", "--seed", "1", "--format", extension) in (0, 2)


@pytest.mark.slow
def test_a_limit_that_is_met_only_while_drawing(monkeypatch):
    monkeypatch.setattr("tileart.drawing.plotter.MAX_PLOTTED_POINTS", 100)
    Path("a.yaml").write_text("seed: 1\ntileset: vine4\ngrid: {columns: 3, rows: 3}\noutput: {plotter: true}")
    assert agreed_status("a.yaml") == 2


def test_a_grid_that_nothing_uses():
    Path("a.yaml").write_text("seed: 1\ngenerator: random\ngrid: {columns: 20000, rows: 20000}\nproduct: sheet")
    assert agreed_status("a.yaml") == 0


def test_an_output_that_cannot_take_its_place():
    Path("outputs/a.json").mkdir(parents=True)
    Path("a.yaml").write_text("seed: 1\ngrid: 4\noutput: json")
    Path("b.json").write_text("seed: 1\ngrid: 4\noutput: json")
    assert (agreed_status("a.yaml"), agreed_status("b.json", "-o", ".")) == (1, 2)
