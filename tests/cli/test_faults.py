"""What is left in the output folder when things go wrong, or when jobs meet."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from tileart import pipeline
from tileart.cli.app import application
from tileart.drawing.fonts import REGULAR

pytestmark = pytest.mark.usefixtures("here")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits or links")
TINY = "seed: 1\ngrid: {columns: 4, rows: 4}\npage: A6\n"
PAGES = TINY + "output: {formats: [svg, png], dpi: 20}\nproduct: {answers: none, count: %d}"


def render(*words, status=0, **configs):
    for name, text in configs.items():
        Path(f"{name}.yaml").write_text(text)
    result = CliRunner().invoke(
        application(), ["render", *(f"{name}.yaml" for name in configs), *words], catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result.stderr


def outputs():
    """Every file in the output folder and below it, but for the record."""
    paths = sorted(path for path in Path("outputs").rglob("*") if path.is_file() and path.name != ".tileart-record")
    return {path.relative_to("outputs").as_posix(): path.read_bytes() for path in paths}


def in_a_process(before, *words, **streams):
    command = [sys.executable, "-B", "-c", f"import os, signal\n{before}\nimport tileart.__main__", *words]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **streams)


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -signal.SIGTERM)])
def test_a_signal_while_writing(name, status):
    render(a=PAGES % 2)
    earlier = outputs()
    before = f"""signal.signal(signal.SIGINT, signal.default_int_handler)
from tileart.formats import png
png.write_bands = lambda file, *_: (file.write(b"half"), signal.raise_signal(signal.{name}))"""
    result = in_a_process(before, "render", "a.yaml", "--seed", "2")
    assert (result.returncode, result.stderr.strip(), outputs()) == (status, "", earlier)


@posix
def test_ctrl_c_while_files_are_moved_waits_until_all_are():
    render(a=PAGES % 2)
    earlier = outputs()
    before = """signal.signal(signal.SIGINT, signal.default_int_handler)
from pathlib import Path
Path.replace = lambda *paths, move=Path.replace: (move(*paths), signal.raise_signal(signal.SIGINT))[0]"""
    assert in_a_process(before, "render", "a.yaml", "--seed", "2").returncode == 130
    assert outputs().keys() == earlier.keys()
    assert not outputs().items() & earlier.items()


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -signal.SIGTERM)])
def test_a_signal_while_the_solids_library_starts(name, status):
    Path("a.yaml").write_text("seed: 1\ntileset: minimal4\nproduct: {process: print3d}\noutput: stl")
    # The library calls Python to make its enumerations, and that is when a signal's handler would run.
    before = f"""import enum, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def make(kind, *given, made=enum.EnumType.__new__, **more):
    if given[0] == "Error":
        signal.raise_signal(signal.{name})
    return made(kind, *given, **more)
enum.EnumType.__new__ = make"""
    result = in_a_process(before, "render", "a.yaml")
    assert (result.returncode, result.stderr.strip(), outputs()) == (status, "", {})


@posix
def test_a_disk_that_fills():
    render("--format", "json,pdf", a=TINY)
    earlier = outputs()
    before = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    result = in_a_process(before, "render", "a.yaml", "--seed", "2", "--format", "json,pdf")
    assert (result.returncode, outputs()) == (1, earlier)
    assert "cannot write outputs/a.pdf" in result.stderr


@pytest.mark.parametrize(("method", "refused"), [("open", "xb"), ("replace", Path("outputs/a-02.png"))])
def test_a_read_only_folder_or_a_locked_file(method, refused, monkeypatch):
    render(a=PAGES % 3)
    Path("outputs/a-01.svg").unlink()
    earlier, real, refusals = outputs(), getattr(Path, method), [PermissionError(errno.EACCES, "Permission denied")]

    def refusing(path, *arguments, **options):
        if refused in arguments and refusals:
            raise refusals.pop()
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, method, refusing)
    assert "permission denied" in render("a.yaml", "--seed", "2", status=1)
    assert outputs() == earlier


USES = {
    "mask": "grid: {columns: 6, mask: %s}",
    "picture": "grid: 6\ngenerator: {method: random, picture: %s}",
    "art": "grid: 2\ntileset: {tiles: [{id: a, edges: [0, 0, 0, 0], art: %s}]}",
    "font": "grid: 4\nproduct: {title: A, font: %s}",
    "mask font": "grid: {mask: {text: I, font: %s}}",
}


def an_input(use):
    Path("outputs").mkdir()
    Image.radial_gradient("L").save("outputs/a.png")
    if "font" in use:
        shutil.copy(REGULAR.file, "outputs/a.png")
    return outputs()


@pytest.mark.parametrize("link", [None, pytest.param(os.symlink, marks=posix), os.link])
@pytest.mark.parametrize("use", USES)
def test_an_input_is_never_replaced(use, link):
    earlier = an_input(use)
    if link:
        link("outputs/a.png", "linked.png")
    text = USES[use] % ("linked.png" if link else "outputs/a.png")
    assert "is an input" in render("--seed", "1", a=text, status=2)
    assert outputs() == earlier


@pytest.mark.parametrize("text", [USES["mask"] % "outputs/a.png", "tileset: set.yaml", "typo: {mask: outputs/a.png}"])
def test_nor_is_the_input_of_another_config(text):
    earlier = an_input("mask")
    Path("set.yaml").write_text("tiles: [{id: a, edges: [0, 0, 0, 0], art: outputs/a.png}]")
    assert "is an input" in render(a=TINY, b=text + "\noutput: json", status=2)
    assert outputs()["a.png"] == earlier["a.png"]


def test_nor_is_another_config():
    Path("a-answers.pdf").write_text(TINY + "output: json")
    assert "is an input" in render("a-answers.pdf", "-o", ".", a=TINY + "product: {answers: separate}", status=2)
    assert Path("a-answers.pdf").read_text() == TINY + "output: json"


@pytest.mark.parametrize(
    ("order", "names"), [(1, ["a-01-again", "a-01", "a-02"]), (-1, ["a-01", "a-again-01", "a-again-02"])]
)
def test_pages_and_a_config_named_like_one(order, names):
    assert "-again" in render("--format", "svg", **dict([("a", PAGES % 2), ("a-01", TINY)][::order]))
    assert [*outputs()] == [f"{name}.svg" for name in names]


def test_even_a_fault_of_ours_does_not_stop_a_batch(monkeypatch):
    lay_out = pipeline.lay_out
    monkeypatch.setattr(pipeline, "lay_out", lambda job: lay_out(job) if job.name == "b" else 1 / 0)
    assert "a fault in tileart" in render("--format", "json", a=TINY, b=TINY, status=1)
    assert [*outputs()] == ["b.json"]


def test_a_numbered_page_holds_nothing_but_the_page():
    render("--set", "product.solution=page", "--format", "svg,png", "--set", "output.dpi=20", a=TINY)
    numbered = outputs()
    render("a.yaml", "--format", "svg,png", "--set", "output.dpi=20")
    assert (numbered["a-01.svg"], numbered["a-01.png"]) == (outputs()["a.svg"], outputs()["a.png"])


def test_an_old_page_that_is_now_an_input_is_no_leftover():
    render(a=PAGES % 2)
    render(a="seed: 1\noutput: {formats: png, dpi: 20}\n" + USES["picture"] % "outputs/a-02.png")
    assert [name for name in outputs() if name.endswith(".png")] == ["a-02.png", "a.png", "earlier/a-01.png"]


@posix
@pytest.mark.parametrize("words", [["tilesets"], ["schema"], ["render", "a.yaml", "--seed", "1..2"]])
def test_a_closed_pipe_is_no_fault(words):
    Path("a.yaml").write_text(TINY + "output: json")
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert in_a_process("", *words, stdout=pipe, env={**os.environ, "PYTHONUNBUFFERED": ""}).stderr == ""
    assert "render" not in words or [*outputs()] == ["a-seed1.json", "a-seed2.json"]


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize("words", [["tilesets"], ["render", "a.yaml", "--seed", "1..2"]])
def test_nor_is_one_as_windows_reports_it(stream, words):
    Path("a.yaml").write_text(TINY + "output: json\nproduct: {title: “Quoted”}", encoding="utf-8")
    before = f"""import errno, io, stat, sys
class Closed(io.FileIO):
    def write(self, data):
        if stat.S_ISFIFO(os.fstat(self.fileno()).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")
        return len(data)
sys.{stream} = io.TextIOWrapper(io.BufferedWriter(Closed(os.pipe()[1], "w")))"""
    assert "Error" not in in_a_process(before, *words).stderr
    assert "render" not in words or [*outputs()] == ["a-seed1.json", "a-seed2.json"]


@pytest.mark.parametrize(
    ("ids", "names"),
    [
        (["A+", "A*", "b c"], ["A-asterisk", "A-plus", "b_c"]),
        (["x" * 50 + "1", "x" * 50 + "2"], ["x" * 40 + "-1", "x" * 40 + "-2"]),
    ],
)
def test_solids_can_be_told_apart_by_name(ids, names):
    tiles = ", ".join(f"{{id: '{name}', edges: '{2 * n + 1:04b}'}}" for n, name in enumerate(ids))
    render(a=f"seed: 1\ntileset: {{tiles: [{tiles}]}}\nproduct: {{process: print3d}}\noutput: stl")
    assert [*outputs()] == [f"a-{name}.stl" for name in names]
