"""The manual's examples run, its links lead somewhere, and its reference is the schema's."""

import re
import runpy
import shlex
import shutil

import openpyxl
import pytest
from typer.testing import CliRunner

import tileart
from tests.support import ROOT
from tileart.cli.app import application

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.M | re.S)
    found = ((page, pattern.findall(page.read_text(encoding="utf-8"))) for page in PAGES)
    return [pytest.param(text, id=f"{page.stem}-{n}") for page, texts in found for n, text in enumerate(texts)]


def run(*arguments):
    result = CliRunner().invoke(application(), arguments)
    assert result.exit_code == 0, result.output


@pytest.fixture
def class_files(here):
    """The spreadsheets that the manual's examples name."""
    for file, sheet, headings in (
        ("class.xlsx", "Pupils", ["Name", "Notes"]),
        ("school.xlsx", "4B", ["Known as", "Table"]),
    ):
        book = openpyxl.Workbook()
        book.active.title = sheet
        for row in (headings, ["Ada Quill", "Red"], ["Otto Fenn", "Blue"]):
            book.active.append(row)
        book.save(here / file)


@pytest.mark.slow
@pytest.mark.parametrize("text", blocks("yaml"))
def test_a_config_works(text, here, class_files):
    shutil.copytree(ROOT / "configs" / "assets", here / "assets")
    (here / "example.yaml").write_text(text, encoding="utf-8")
    run("check", "example.yaml")


@pytest.mark.parametrize("text", blocks("json"))
def test_a_layout_file_loads(text, here):
    (here / "layout.json").write_text(text)
    assert tileart.generate(tileart.build_job({"generator": {"method": "load", "file": "layout.json"}})).inside.all()


@pytest.mark.parametrize("text", blocks("python"))
def test_a_program_runs(text, here, capsys):
    exec(text, {})
    assert capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("text", [block for block in blocks("sh") if re.match("tileart (?!studio)", block.values[0])])
def test_commands_run(text, class_files):
    for line in text.splitlines():
        run(*shlex.split(line, comments=True)[1:])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text("utf-8")] == []


def test_the_reference_is_up_to_date():
    made = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))["reference"]()
    assert (ROOT / "docs" / "reference.md").read_text(encoding="utf-8") == made, "run python docs/make_reference.py"


def test_the_python_page_names_the_whole_public_api():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert [name for name in tileart.__all__ if f"`{name}" not in page] == []
