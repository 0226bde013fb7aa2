"""Design and Play on lattices whose cells have many sides and several shapes, and on weaves that are not square."""

import base64
import io
import json

import numpy as np
import pypdfium2
import pytest
import shapely
from cairosvg import svg2pdf
from PIL import Image

from tileart import pipeline
from tileart.config.reading import load_job
from tileart.studio.running import run_task
from tileart.studio.tasks.base import Workspace

LATTICES = ["4.8.8", "3.6.3.6", "3.4.6.4", "3.12.12", "4.6.12", "cairo", "decagon-bowtie"]
ROUNDING = 0.03
"""The tasks give millimetres to two places."""


@pytest.fixture
def ask(tmp_path):
    """Runs a task, and gives its result as the page would get it."""

    def run(task, **arguments):
        answer = run_task(Workspace(tmp_path), *task.split("/"), arguments, lambda _: None)
        assert "error" not in answer
        return json.loads(json.dumps(answer["result"]))

    return run


def points_of(line):
    return np.array(line.removeprefix("M").split(), dtype=float).reshape(-1, 2)


@pytest.mark.parametrize("lattice", LATTICES)
def test_a_lattice_can_be_chosen_and_its_swatch_fills_its_square(ask, lattice):
    change = {"text": "tileset: wang16\n", "setting": ["grid", "lattice"], "value": lattice}
    text = ask("design/change", **change)["text"]
    assert ask("design/survey", text=text)["chosen"]["grid"] == lattice

    _, data = ask("design/try", **change)["picture"].split(",")
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB"))
    is_drawn = (pixels != pixels[0, 0]).any(axis=2)
    assert min(is_drawn.any(axis=0).mean(), is_drawn.any(axis=1).mean()) > 0.6


@pytest.mark.parametrize("lattice", [*LATTICES, "spectre"])
def test_the_cells_to_click_are_the_cells_and_their_pins_keep_them(ask, lattice):
    text = f"grid: {{lattice: {lattice}, columns: 6}}\ngenerator: maze\n"
    [figure] = ask("design/preview", text=text, cells=True)["figures"]
    outlines = [shapely.Polygon(cell["outline"]) for cell in figure["cells"]]
    box = figure["box"]
    whole = shapely.union_all(outlines)
    assert whole.area == pytest.approx(sum(outline.area for outline in outlines), rel=1e-3)
    expected_bounds = box["left"], box["top"], box["left"] + box["width"], box["top"] + box["height"]
    assert whole.bounds == pytest.approx(expected_bounds, abs=ROUNDING)

    pins = [cell["pin"] for cell in figure["cells"]]
    text = f"grid: {{lattice: {lattice}, columns: 6}}\ngenerator: random\nstyle: pipes\n"
    text = ask("design/change", text=text, setting=["grid", "pins"], value=pins)["text"]
    [figure] = ask("design/preview", text=text, cells=True, seed=2)["figures"]
    assert [cell["pin"] for cell in figure["cells"]] == pins


def test_design_and_play_outline_cells_as_a_smooth_shape_bends_them(ask):
    text = "seed: 1\ngrid: {lattice: cairo, columns: 16, mask: heart}\ngenerator: maze\nstyle: walls\n"
    [figure] = ask("design/preview", text=text, cells=True)["figures"]
    stops = ask("play/deal", config={"text": text})["stops"]
    for cells in (figure["cells"], stops):
        areas = [shapely.Polygon(cell["outline"]).area for cell in cells]
        assert max(areas) > 1.1 * min(areas)  # unbent, the pentagons are all alike
    assert all(shapely.Polygon(stop["outline"]).contains(shapely.Point(stop["at"])) for stop in stops)


@pytest.mark.parametrize("lattice", [*LATTICES, "hex"])
def test_a_weave_can_be_walked_and_its_lines_meet(ask, tmp_path, lattice):
    text = f"seed: 1\ngrid: {{lattice: {lattice}, columns: 12}}\ngenerator: {{method: maze, weave: true}}\n"
    (tmp_path / "maze.yaml").write_text(text)
    tiling = pipeline.generate(load_job(tmp_path / "maze.yaml"))
    maze = ask("play/deal", config={"text": text}, own_seed=True)
    stops = maze["stops"]
    assert sum(stop["under"] for stop in stops) == tiling.bridges.sum() > 0

    doors = {}
    for number, stop in enumerate(stops):
        for way in stop["ways"]:
            points = points_of(way["line"])
            assert points[-1] == pytest.approx(stop["at"], abs=ROUNDING)
            if way["to"] is not None:
                doors.setdefault((number, way["to"]), points[0])
    for (here, there), door in doors.items():
        assert door == pytest.approx(doors[there, here], abs=0.05 * maze["cell"] + ROUNDING)

    reached = {maze["start"]["stop"]}
    for _ in tiling.maze.solution[1:]:
        assert maze["finish"]["stop"] not in reached
        reached |= {there for here, there in doors if here in reached}
    assert maze["finish"]["stop"] in reached


def is_ink_at(maze, points):
    """Which points of a maze's picture differ from its paper, as PDFium draws it."""
    page = pypdfium2.PdfDocument(svg2pdf(maze["picture"].encode()))[0]
    pixels = np.array(page.render(scale=3).to_pil().convert("L"), dtype=int)
    columns, rows = (points * pixels.shape[1] / maze["width"]).astype(int).T
    return abs(pixels[rows, columns] - pixels[2, 2]) > 60


def points_along(maze):
    """Points on every line that a trace can follow, but not at its ends, one of which may be the maze's mouth."""
    lines = [way["line"] for stop in maze["stops"] for way in stop["ways"]]
    lines += [line for stop in maze["stops"] for line in stop["through"].values()]
    curves = np.array([shapely.LineString(points_of(line)) for line in lines])
    points = shapely.line_interpolate_point(curves[:, None], np.linspace(0.15, 0.99, 8), normalized=True)
    return shapely.get_coordinates(points)


@pytest.mark.parametrize("lattice", LATTICES)
def test_a_trace_stays_on_the_pipes(ask, lattice):
    text = f"grid: {{lattice: {lattice}, columns: 12}}\ngenerator: maze\nstyle: pipes\n"
    maze = ask("play/deal", config={"text": text})
    assert is_ink_at(maze, points_along(maze)).all()


@pytest.mark.parametrize("lattice", ["4.8.8", "decagon-bowtie"])
def test_a_trace_keeps_off_the_walls_of_a_smooth_shape(ask, lattice):
    text = f"grid: {{lattice: {lattice}, columns: 16, mask: heart}}\ngenerator: maze\nstyle: walls\n"
    maze = ask("play/deal", config={"text": text})
    assert not is_ink_at(maze, points_along(maze)).any()
