"""A process, product, format or lattice of one module and one registry line works from a config and in the schema.

`tests/studio/test_design_toys.py` tries the first two in the studio.
"""

import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import jsonschema
import pypdfium2
import pytest
import yaml

import tileart
from tests.extending import copy_with_toys
from tests.support import png_pixels, share_unlike

SAWN = "product: {kind: sheet, process: fretsaw, blade: 0.8, tile_size: 20}\noutput: [svg, csv]\nseed: 1\n"
CARDS = "product: {kind: postcards, cards: 3, greeting: Hello, sender: Mum}\noutput: [pdf, json]\ngrid: 5\nseed: 7\n"
HOUSES = "seed: 1\ngrid: {lattice: houses, columns: 10, rows: 12}\n"


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    environment = os.environ | {"PYTHONPATH": str(copy_with_toys(tmp_path_factory.mktemp("toys")))}

    def run(*words, folder):
        arguments = [sys.executable, "-m", "tileart", *words]
        return subprocess.run(arguments, cwd=folder, env=environment, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def render(command, tmp_path):
    def run(config):
        (tmp_path / "toy.yaml").write_text(config)
        return command("render", "toy.yaml", "-o", ".", folder=tmp_path)

    return run


@pytest.mark.parametrize(
    ("of_what", "parts"),
    [
        ("tileset: wang16", 16),
        pytest.param("generator: {method: polyomino, pieces: pentominoes}", 12, marks=pytest.mark.slow),
        pytest.param("grid: {lattice: penrose}", 2, marks=pytest.mark.slow),
    ],
)
def test_the_process_makes_any_parts(render, tmp_path, of_what, parts):
    result = render(SAWN + of_what)
    assert (result.returncode, result.stderr) == (0, "")
    drawn = [element for page in tmp_path.glob("*.svg") for element in ElementTree.parse(page).iter()]
    assert [line.get("stroke-width") for line in drawn if line.get("stroke") == "#123456"] == ["0.8"] * parts
    assert len((tmp_path / "toy.csv").read_text().splitlines()) == 1 + parts


def test_the_product_lays_out_its_children(render, tmp_path):
    result = render(CARDS)
    assert (result.returncode, result.stderr) == (0, "")
    with pypdfium2.PdfDocument(tmp_path / "toy.pdf") as cards:
        assert [page.get_textpage().get_text_bounded() for page in cards] == ["Hello Mum"] * 3
    assert [layout["seed"] for layout in json.loads((tmp_path / "toy.json").read_text())["layouts"]] == [7, 8, 9]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("product", "status", "message"),
    [
        ("{process: fretsaw, lines: no, blade: 1}", 0, "toy.yaml:2: product.blade: this has no effect, because there"),
        ("{process: fretsaw, kerf: 1}", 0, "product.kerf: this has no effect, because it is no setting of process: fr"),
        ("{process: home, blade: 1}", 0, "Remove it, or use fretsaw."),
        ("{kind: sheet, process: fretsaw, blades: 1}", 2, "Did you mean 'blade'?"),
        ("{sender: Mum}", 0, "toy.yaml:2: product.sender: this has no effect, because there is no greeting"),
        ("postcards\ngrid: {mask: heart}", 0, "toy.yaml:3: grid.mask: this has no effect, because a picture fills"),
        ("{greeting: Hi, title: Ho}", 2, "toy.yaml:2: product.title: this cannot go with `product.greeting`"),
    ],
)
def test_their_settings_say_when_they_apply(render, product, status, message):
    result = render(f"seed: 1\nproduct: {product}\n")
    assert message in result.stderr
    assert result.returncode == status


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("gs"), reason="Ghostscript is not installed")
@pytest.mark.parametrize(
    "drawing",
    [
        "tileset: vine4\ngrid: 3\nproduct: {title: Vine}",
        "grid: {lattice: 4.8.8, columns: 8}\nstyle: walls\nproduct: {solution: true}",
        "grid: 5\nstyle: {name: truchet, vary: {width: radial}}",
    ],
)
def test_the_format_shows_what_the_png_does(render, tmp_path, drawing):
    result = render(f"seed: 1\npage: [4in, 6in]\noutput: {{formats: [ps, png], dpi: 100}}\n{drawing}")
    assert (result.returncode, result.stderr) == (0, "")
    ghostscript = ["gs", "-q", "-sDEVICE=png16m", "-r100", "-dGraphicsAlphaBits=4", "-o", "-", tmp_path / "toy.ps"]
    shown = png_pixels(subprocess.run(ghostscript, capture_output=True, check=True).stdout)
    assert share_unlike(shown, png_pixels((tmp_path / "toy.png").read_bytes())) < 0.005


@pytest.mark.slow
def test_the_format_gets_the_settings_of_a_picture(render, tmp_path):
    result = render("seed: 1\ngrid: 3\nstyle: pipes\noutput: {formats: ps, separations: true, transparent: true}")
    assert (result.returncode, result.stderr) == (0, "")
    assert list(tmp_path.glob("toy-ink1-*.ps"))


def test_the_lattice_takes_a_graded_maze_whose_code_remakes_it(command, render, tmp_path):
    result = render(f"{HOUSES}generator: {{method: maze, difficulty: 4}}\nproduct: handout\noutput: json")
    assert result.returncode == 0, result.stderr
    [maze] = json.loads((tmp_path / "toy.json").read_text())["layouts"]
    assert maze["level"] == 4
    result = command("maze", maze["code"], "--config", "toy.yaml", "--format", "json", "-o", "again", folder=tmp_path)
    assert result.returncode == 0, result.stderr
    [remade] = json.loads(next((tmp_path / "again").glob("*.json")).read_text())["layouts"]
    assert (remade["lattice"], remade["tiles"]) == ("houses", maze["tiles"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "more",
    [
        "style: pipes\ngenerator: {method: random, symmetry: left-right}",
        "style: knot",
        "style: floor\nproduct: plan",
        "style: pipes\nproduct: {kind: sheet, process: laser, copies: layout}",
    ],
)
def test_the_lattice_takes_the_general_styles_and_real_tiles(render, tmp_path, more):
    result = render(f"{HOUSES}output: {{formats: png, dpi: 40}}\n{more}")
    assert result.returncode == 0, result.stderr
    pages = [png_pixels(path.read_bytes()) for path in tmp_path.glob("toy*.png")]
    assert pages
    assert all(page.min() < page.max() for page in pages)


def test_the_schema_has_them(command, tmp_path):
    schema = json.loads(command("schema", folder=tmp_path).stdout)
    for config in (SAWN, CARDS, HOUSES, "output: {formats: [ps]}"):
        jsonschema.validate(yaml.safe_load(config), schema)
        with pytest.raises(tileart.ConfigError, match=r"unknown (process|kind|format|lattice)"):
            tileart.build_job(yaml.safe_load(config))  # the real package is untouched
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"product": {"kind": "postcards", "cards": 11}}, schema)
