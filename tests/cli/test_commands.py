import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import tileart
from tests.support import EXAMPLES, ROOT, pdf_texts
from tileart.cli.app import application
from tileart.tilesets import TILESETS

pytestmark = pytest.mark.usefixtures("here")
TINY = "grid: {columns: 4, rows: 4}\noutput: json\n"
HEART = str(ROOT / "configs" / "assets" / "heart.png")


def run(*words, status=0):
    result = CliRunner().invoke(application(), words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def written(*words):
    return [Path(line) for line in run(*words).stdout.splitlines()]


def config(text, name="job.yaml"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def layouts(*words):
    return json.loads(written("maze", "--format", "json", *words)[0].read_text())["layouts"]


def test_file_names():
    seeded, unseeded = config(TINY + "seed: 1"), config(TINY, "free.yaml")
    assert written("render", seeded, "--format", "svg,pdf") == [Path("outputs/job.svg"), Path("outputs/job.pdf")]
    assert [path.name for path in written("render", seeded, "--seed", "2..3")] == ["job-seed2.json", "job-seed3.json"]
    assert written("render", unseeded, "--seed", "5", "-o", "é a") == [Path("é a/free.json")]
    pages = written("render", seeded, "--format", "svg", "--set", "product.solution=page")
    assert [path.name for path in pages] == ["job-01.svg", "job-02.svg"]


def test_a_picked_seed_is_in_the_name_and_repeats():
    (first,) = written("render", config(TINY))
    (again,) = written("render", "job.yaml", "--seed", first.stem.removeprefix("job-seed"))
    assert first.read_bytes() == again.read_bytes()


@pytest.mark.parametrize("command", ["render", "check"])
@pytest.mark.parametrize(
    ("text", "status"),
    [
        (None, 1),
        ("grid: {mask: lost.png}", 1),
        ("grid: {colums: 3}", 2),
        ("tileset: labyrinth6\ngenerator: random\ngrid: {columns: 3, rows: 3, border: closed}", 3),
        ("grid: {columns: 2, rows: 2}\nproduct: {count: 500}", 4),
    ],
)
def test_exit_statuses(command, text, status):
    result = run(command, config(text) if text else "lost.yaml", status=status)
    assert result.stdout == ""
    assert result.stderr.splitlines()[-1].startswith("error: ")
    assert not Path("outputs").exists()


@pytest.mark.parametrize("seed", ["x", "5..2", "1..", "-1"])
def test_bad_seeds(seed):
    assert "not a seed" in run("render", config(TINY), "--seed", seed, status=2).stderr


def test_a_batch_outlives_a_bad_config_and_keeps_namesakes_apart():
    names = config("nonsense: 1"), config(TINY, "a/art.yaml"), config(TINY, "b/art.yaml")
    run("render", *names, "--seed", "1", status=2)
    assert sorted(path.name for path in Path("outputs").glob("*.json")) == ["art-a.json", "art-b.json"]


def test_check_writes_nothing(here):
    assert run("check", config(TINY)).stdout == "job.yaml: ok, 1 page as json\n"
    assert [path.name for path in here.iterdir()] == ["job.yaml"]


@pytest.mark.parametrize("name", TILESETS)
def test_tilesets(name):
    assert name in run("tilesets").stdout
    tiles = json.loads(run("tilesets", name, "--json").stdout)["tiles"]
    shown = run("tilesets", name).stdout
    if len(tiles) < 4096:
        assert {tile["id"] for tile in tiles} <= set(shown.split())
    else:
        assert f"up to {tiles[-1]['id']}. Add --json" in shown
        assert len(shown.splitlines()) < 30


@pytest.mark.parametrize("name", ["cairo-paths", "spectre128", "4.8.8-paths"])
def test_a_tile_of_any_shape_shows_all_its_sides(name):
    tiles = json.loads(run("tilesets", name, "--json").stdout)["tiles"]
    shown = run("tilesets", name).stdout
    assert all(f"[{' '.join(map(str, tile['edges']))}]" in shown for tile in tiles)


def test_new_lists_copies_and_never_replaces():
    assert [line.split()[0] for line in run("new").stdout.splitlines()] == [path.stem for path in EXAMPLES]
    assert written("new", "shaped-maze") == [Path("shaped-maze.yaml"), Path("assets/heart.png")]
    run("check", "shaped-maze.yaml")
    assert "here already" in run("new", "shaped-maze", status=1).stderr
    assert "Did you mean 'book'?" in run("new", "bok", status=2).stderr


@pytest.mark.parametrize("name", TILESETS)
def test_new_writes_a_config_for_every_tileset(name):
    assert written("new", name) == [Path(f"{name}.yaml")]
    assert tileart.generate(tileart.load_job(f"{name}.yaml")).tileset.name == name
    assert "here already" in run("new", name, status=1).stderr


def test_schema_version_and_help():
    assert "tileset" in json.loads(run("schema").stdout)["properties"]
    assert run("--version").stdout.startswith("tileart ")
    assert "--difficulty" in run("maze", "--help").stdout


def test_maze_needs_no_config():
    (path,) = written("maze", "--difficulty", "easy..hard", "--count", "3", "--page", "letter", "--seed", "1")
    assert path == Path("outputs/mazes.pdf")
    assert len(pdf_texts(path.read_bytes())) == 4


@pytest.mark.parametrize(
    ("making", "remaking"),
    [
        (["--difficulty", "easy..medium", "--per-page", "4"], []),
        (["--tileset", "reduced10"], []),
        (["--tileset", "vine4", "--columns", "6"], []),
        (["--tileset", "labyrinth6"], []),
        (["--set", "generator.weave=0.4", "--set", "generator.finish=centre", "--algorithm", "wilson"], []),
        (["--text", "A"], ["--text", "A"]),
        (["--mask", HEART], ["--mask", HEART]),
    ],
)
def test_printed_codes_make_the_same_mazes(making, remaking):
    pdf, layout = written("maze", "--seed", "3", "--format", "pdf,json", *making)
    codes = re.findall(r"Code (\S+)", pdf_texts(pdf.read_bytes())[0])
    mazes = [(maze["tiles"], maze["solution"]) for maze in json.loads(layout.read_text())["layouts"]]
    again = [(maze["tiles"], maze["solution"]) for maze in layouts(*map(str.lower, codes), *remaking)]
    assert again == mazes


def test_a_mistyped_code_is_refused():
    assert "not a maze code" in run("maze", "AAAA-BBBB-CCCC", status=2).stderr


def test_small_jobs_load_no_compiler_and_no_sat_solver():
    script = f"""
import sys
from tileart.cli.app import application
application()(["maze", "--columns", "24", "--count", "3"], standalone_mode=False)
application()(["render", {str(ROOT / "configs" / "maze-poster.yaml")!r}, "--format", "svg"], standalone_mode=False)
print(sorted({{"numba", "pysat"}} & set(sys.modules)))
"""
    lines = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert (len(lines), lines[-1]) == (3, "[]")


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_the_version_and_the_help_load_no_command(flag):
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "tileart", flag], capture_output=True, text=True)
    assert "tileart" in done.stdout
    assert "typer" in done.stderr
    assert "numpy" not in done.stderr
    assert "pydantic" not in done.stderr


def test_a_handout_loads_no_other_product():
    script = """
import sys
from tileart.cli.app import application
application()(["maze"], standalone_mode=False)
print([name for name in ("book", "contact", "poster", "plan", "sheet") if f"tileart.products.{name}" in sys.modules])
"""
    lines = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert (len(lines), lines[-1]) == (2, "[]")


@pytest.mark.parametrize("command", [["render", "job.yaml"], ["maze"]])
def test_a_repeated_format_adds_to_the_first(command):
    config(TINY)
    assert [path.suffix for path in written(*command, "--format", "json", "--format", "pdf")] == [".json", ".pdf"]


def test_so_does_a_repeated_seed():
    paths = written("render", config(TINY), "--seed", "7", "--seed", "2")
    assert [path.name for path in paths] == ["job-seed7.json", "job-seed2.json"]
