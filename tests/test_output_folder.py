"""No file of the user's is lost: what is replaced, what moves to `earlier/`, and what is left alone."""

import errno
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from typer.testing import CliRunner

import tileart
from tileart.cli.app import application
from tileart.runtime.output_folder import Output, save_outputs

pytestmark = pytest.mark.usefixtures("here")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links")
OUTPUTS, RECORD = Path("outputs"), Path("outputs/.tileart-record")
TINY = "seed: 1\ngrid: {columns: 4, rows: 4}\npage: A6\noutput: {formats: svg, dpi: 20}\n"
PAGES = TINY + "product: {answers: none, count: %d}"


def run(*words, status=0):
    """Run a command, and give its notes and errors."""
    result = CliRunner().invoke(application(), list(words), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr


def render(text, *words, config="a.yaml", status=0):
    Path(config).parent.mkdir(exist_ok=True)
    Path(config).write_text(text)
    return run("render", config, *words, status=status)


def contents(folder=OUTPUTS):
    """Everything below a folder: each file's bytes, or None for a folder."""
    paths = sorted(folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None for path in paths}


def names():
    return [name for name, data in contents().items() if data is not None and name != RECORD.name]


def put(name, data=b"mine"):
    (path := OUTPUTS / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def test_a_config_simply_replaces_its_own_unchanged_files():
    render(TINY)
    first = contents()
    assert render(TINY, "--seed", "2") == ""
    assert names() == ["a.svg"]
    assert contents()["a.svg"] != first["a.svg"]


def test_the_users_file_moves_and_nothing_in_earlier_is_replaced():
    for data in (b"first", b"second", b"third"):
        put("a.svg", data)
        said = render(TINY)
    assert said.startswith(f"note: moved a.svg as 'a (3).svg' to {OUTPUTS / 'earlier'}")
    kept = [contents()[f"earlier/{name}"] for name in ("a.svg", "a (2).svg", "a (3).svg")]
    assert kept == [b"first", b"second", b"third"]
    assert b"<svg" in contents()["a.svg"]


def test_an_edited_map_moves_even_with_its_size_and_time_unchanged():
    render(TINY, "--format", "tmx")
    path = OUTPUTS / "a.tmx"
    status, edited = path.stat(), path.read_bytes().replace(b'"Tiles"', b'"Walls"')
    path.write_bytes(edited)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    render(TINY, "--format", "tmx")
    assert contents(OUTPUTS / "earlier") == {"a.tmx": edited}


def test_a_file_that_is_not_on_record_moves_even_if_it_has_the_same_bytes():
    render(TINY)
    RECORD.unlink()
    render(TINY)
    render(TINY, "--seed", "2")
    assert names() == ["a.svg", "earlier/a.svg"]


def test_two_configs_of_one_name_keep_each_others_files():
    render(PAGES % 3, config="one/a.yaml")
    first = contents()
    render(PAGES % 2, "--seed", "2", config="two/a.yaml")
    assert contents(OUTPUTS / "earlier") == {name: first[name] for name in ("a-01.svg", "a-02.svg")}
    assert contents()["a-03.svg"] == first["a-03.svg"]


def test_leftovers_move_only_in_the_formats_that_are_written_again():
    render(PAGES % 3, "--format", "svg,png")
    put("a-04.svg")
    assert "moved a-03.svg to" in render(PAGES % 2)
    assert names() == ["a-01.png", "a-01.svg", "a-02.png", "a-02.svg", "a-03.png", "a-04.svg", "earlier/a-03.svg"]
    assert "moved a-03.png to" in render(PAGES % 2, "--format", "png")


def test_only_this_runs_solids_stay_in_the_folder():
    config = "seed: 1\ntileset: {name: wang16, include: %s}\nproduct: {process: print3d}\noutput: stl"
    render(config % "[3, 5]")
    render(config % "[5]")
    assert names() == ["a-5.stl", "earlier/a-3.stl"]


def test_a_maps_sprite_sheet_is_no_leftover_of_a_png():
    for formats in ("tmx", "png", "tmx"):
        render(TINY, "--format", formats)
    assert names() == ["a-tiles.png", "a.png", "a.tmx", "a.tsx"]


def test_another_seeds_files_are_no_leftovers():
    for words in (["--seed", "1..2"], ["--seed", "2..3"], []):
        render(TINY, *words)
    render(TINY.replace("seed: 1\n", ""))
    assert len(names()) == 5
    assert not (OUTPUTS / "earlier").exists()


def test_a_project_can_be_moved_and_the_record_names_no_folder(here, monkeypatch):
    render(TINY, "-o", "project/outputs", config="project/a.yaml")
    shutil.move("project", "moved")
    monkeypatch.chdir("moved")
    assert run("render", str(here / "moved/a.yaml"), "--seed", "2") == ""
    assert names() == ["a.svg"]
    assert not any(word in RECORD.read_text() for word in ("/", "\\", "moved", here.name))


def test_a_maze_with_no_config_has_files_of_its_own():
    put("mazes.pdf")
    for seed in "12":
        run("maze", "--seed", seed, "--columns", "4")
    assert contents(OUTPUTS / "earlier") == {"mazes.pdf": b"mine"}


@pytest.mark.parametrize("name", ["a", "posters/a"])
def test_so_has_a_program(name, heard):
    put(f"{name}.json")
    for seed in (1, 2):
        written = tileart.render(tileart.build_job({"seed": seed, "grid": 4, "output": "json"}, name=name))
    assert written == [OUTPUTS / f"{name}.json"]
    assert contents(written[0].parent / "earlier") == {"a.json": b"mine"}
    assert len(heard.notes) == 1


def test_a_program_and_the_command_know_a_config_alike():
    render(TINY)
    tileart.render(tileart.load_job("a.yaml", seed=2))
    assert names() == ["a.svg"]


def test_check_says_what_would_move_and_moves_nothing():
    render(PAGES % 3)
    put("a-01.svg")
    before = contents()
    said = run("check", "a.yaml", "--set", "product.count=2")
    assert "would move a-01.svg to" in said
    assert "would move a-03.svg to" in said
    assert contents() == before


@pytest.mark.parametrize("damage", [b"", b"\xff\x00", b"[]", b'{"files": {"a.svg": 1}}', b'{"files": {"a.svg": {}}}'])
def test_a_damaged_record_loses_nothing(damage):
    render(TINY)
    first = contents()
    RECORD.write_bytes(damage)
    render(TINY, "--seed", "2")
    assert contents(OUTPUTS / "earlier") == {RECORD.name: damage, "a.svg": first["a.svg"]}
    assert render(TINY, "--seed", "3") == ""


def test_a_record_never_leads_out_of_the_folder(here):
    render(TINY)
    Path("thesis.svg").write_bytes(b"mine")
    put("below/b.svg")
    record = json.loads(RECORD.read_text())
    for name in ("../thesis.svg", str(here / "thesis.svg"), "..", "", "below", "below/b.svg", "\0"):
        record["files"][name] = record["files"]["a.svg"]
    RECORD.write_text(json.dumps(record))
    render(TINY)
    assert Path("thesis.svg").read_bytes() == b"mine"
    assert names() == ["a.svg", "below/b.svg"]


@posix
@pytest.mark.parametrize("name", ["a.svg", RECORD.name])
def test_a_link_in_the_way_moves_and_what_it_leads_to_is_untouched(here, name):
    render(TINY)
    target = (OUTPUTS / name).rename(here / "elsewhere")
    before = target.read_bytes()
    (OUTPUTS / name).symlink_to(target)
    render(TINY, "--seed", "2")
    assert (OUTPUTS / "earlier" / name).readlink() == target
    assert target.read_bytes() == before


@pytest.mark.parametrize("command", ["render", "check"])
@pytest.mark.parametrize("kind", ["file", pytest.param("link", marks=posix)])
def test_earlier_must_be_a_real_folder(here, kind, command):
    put("a.svg")
    Path("a.yaml").write_text(TINY)
    if kind == "link":
        (OUTPUTS / "earlier").symlink_to(here)
    else:
        put("earlier")
    assert "is a file or a link" in run(command, "a.yaml", status=1)
    assert sorted(os.listdir(OUTPUTS)) == ["a.svg", "earlier"]  # noqa: PTH208
    assert (OUTPUTS / "a.svg").read_bytes() == b"mine"


def test_a_failure_at_any_move_leaves_the_folder_as_it_was(monkeypatch):
    render(PAGES % 3)
    put("a-01.svg")
    before, replace = contents(), Path.replace
    # Two files move to `earlier/`, one is put aside to be replaced, and two pages and the record move in.
    for failing in range(6):
        moves = iter(range(100))

        def refuse_one(source, target, moves=moves, failing=failing):
            if next(moves) == failing:
                raise PermissionError(errno.EACCES, "Permission denied")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", refuse_one)
        assert "permission denied" in render(PAGES % 2, "--seed", "2", status=1)
        assert contents() == before


def save(owner, name, data):
    save_outputs(OUTPUTS, [Output(name, "txt", lambda file: file.write(data))], owner, keep=())


def test_runs_at_once_lose_no_file_and_no_entry():
    def work(number):
        save(f"config {number}", "shared.txt", b"%d" % number)
        save(f"job {number}", f"{number}.txt", b"")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(24)))
    assert sorted(int(data) for name, data in contents().items() if "shared" in name) == list(range(24))
    assert len(json.loads(RECORD.read_text())["files"]) == 25


def test_a_file_edited_while_the_job_is_drawn_is_kept():
    save("a", "a.txt", b"ours")
    save_outputs(OUTPUTS, [Output("a.txt", "txt", lambda file: put("a.txt"))], "a", keep=())
    assert contents(OUTPUTS / "earlier") == {"a.txt": b"mine"}


def test_a_name_that_changes_case_is_moved_at_most_once():
    save("a", "a-x.txt", b"old")
    ignores_case = (OUTPUTS / "A-X.txt").exists()
    save("a", "a-X.txt", b"new")
    assert names() == (["a-X.txt"] if ignores_case else ["a-X.txt", "earlier/a-x.txt"])
    assert (OUTPUTS / "a-X.txt").read_bytes() == b"new"
