"""Class lists, a sheet for each pupil, and tasks."""

import re
from itertools import groupby

import pytest

import tileart
from tests.support import file_of, job_of, pdf_texts

CLASS = [("Ada Lovelace", None), ("Zoë Ng", None), ("Bo Li", None)]
LEVELS = [("Ada Lovelace", 3), ("Zoë Ng", "hard"), ("Bo Li", None)]


def pupils(text, here, encoding="utf-8"):
    (here / "class.csv").write_bytes(text.encode(encoding))
    return [(one.name, one.level) for one in job_of(product={"names": "class.csv"}).options.names]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada Lovelace\nZoë Ng\nBo Li", CLASS),
        ("Class 4B\r\n\r\nAda Lovelace\r\n\r\n Zoë  Ng \r\nBo Li\r\n", CLASS),
        ("1. Ada Lovelace\n2. Zoë Ng\n3. Bo Li", CLASS),
        ("Ada Lovelace, Zoë Ng, Bo Li", CLASS),
        ("NAME\nLovelace, Ada\nNg, Zoë\nLi, Bo", CLASS),
        ('Student ID,Student Name,Grade\n17,"Lovelace, Ada",4\n18,"Ng, Zoë",4\n19,"Li, Bo",4\nTotal,3,', CLASS),
        ("Ada,Lovelace\nZoë,Ng\nBo,Li", CLASS),
        ("Our pupils\n1\tAda\tLovelace\n2\tZoë\tNg\n3\tBo\tLi", CLASS),
        ("sep=;\nName;Vorname\nLovelace;Ada\nNg;Zoë\n;\nLi;Bo", CLASS),
        ("Pupils,,\n,,\nSurname,first_name,LEVEL\nLovelace,Ada,3\nNg,Zoë,Hard\n,,\nLi,Bo,", LEVELS),
        (
            "Spring term, 2026\nFirst name;Last name;Email;Difficulty\nAda;Lovelace;a@x;3,0\nZoë;Ng;z@x;hard\nBo;Li",
            LEVELS,
        ),
        ("Ada Lovelace|3\nZoë Ng|hard\nBo Li", LEVELS),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_lists_as_they_are_saved(text, expected, encoding, here):
    assert pupils(text, here, encoding) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,Level\nAda,3\nBo,impossible", r"class.csv:3.*unknown level"),
        ("Ada,Lovelace,Red\nBo,Li,Blue", "no headings"),
        ("Name\n\n", "no names"),
    ],
)
def test_a_fault_is_named(text, words, here):
    with pytest.raises(tileart.ConfigError, match=words):
        pupils(text, here)


def test_each_pupil_has_a_sheet_and_the_key_lists_them():
    product = {"names": {"Ada": 8, "Bo": "easy", "Cy": 8}, "title": "For {name}", "hide": "levels and codes"}
    *sheets, key = pdf_texts(file_of("pdf", product=product))
    mazes = tileart.generate_all(job_of(product=product))
    assert [maze.maze.level for maze in mazes] == [8, "easy", 8]
    assert mazes[0].ids != mazes[2].ids
    for sheet, name, maze in zip(sheets, product["names"], mazes, strict=True):
        assert f"For {name}" in sheet
        assert not any(word in sheet for word in ("Level", "Easy", "Code"))
        assert name in key
        assert maze.maze.code in key


def test_a_name_is_the_shape():
    config = {"grid": {"mask": {"text": "{name}"}}, "product": {"names": {"Ivy": 5, "Bo": 2}}}
    for (name, level), maze in zip(
        config["product"]["names"].items(), tileart.generate_all(job_of(**config)), strict=True
    ):
        alone = job_of(
            grid={"mask": {"text": name}},
            product={"kind": "handout", "difficulty": level},
            page={"orientation": "landscape"},
        )
        assert (tileart.generate(alone).inside == maze.inside).all()


@pytest.mark.parametrize(
    "config",
    [
        {"product": {"kind": "handout"}},
        {"product": {"kind": "sheet"}},
        {"product": {"kind": "handout"}, "generator": "puzzle", "tileset": "wang16"},
        {"product": {"kind": "handout"}, "generator": "polyomino"},
    ],
)
def test_tasks_are_numbered_and_run_on(config):
    tasks = [f"Question {letter}" for letter in "ABCDEFGHIJ"]
    pages = [
        text
        for text in pdf_texts(file_of("pdf", **config | {"product": config["product"] | {"tasks": tasks}}))
        if "Question" in text
    ]
    assert len(pages) == 2
    assert all(f"{number}. {task}" in " ".join(" ".join(pages).split()) for number, task in enumerate(tasks, start=1))


@pytest.mark.parametrize(("per_page", "each"), [(1, 1), (1, 2), (2, 1)])
def test_each_pupil_has_their_own_tasks(per_page, each):
    names = ["Ada", "Bo", "Ada"]
    product = {"names": names, "tasks": ["Count the forks."], "per_page": per_page, "each": each, "answers": "none"}
    pages = pdf_texts(file_of("pdf", grid=6, product=product))
    copies = [page for page in pages if "Count the forks." in page]
    assert [[name for name in ("Ada", "Bo") if name in page] for page in copies] == [[name] for name in names]
    assert pages.index(copies[0]) == each


def owners_of(pages):
    return ["+".join(name for name in ("Ada", "Bo") if name in page) for page in pages]


@pytest.mark.parametrize(
    ("collate", "owners", "numbers"), [(True, "Ada Ada Bo Bo", "1 2 1 2"), (False, "Ada Bo Ada Bo", "1 1 2 2")]
)
def test_a_pile_is_collated_by_pupil_or_by_sheet(collate, owners, numbers):
    product = {"names": ["Ada", "Bo"], "each": 2, "collate": collate}
    *sheets, keys = pdf_texts(file_of("pdf", grid=6, product=product))
    assert owners_of(sheets) == owners.split()
    assert [re.search(r"Maze (\d)", sheet)[1] for sheet in sheets] == numbers.split()
    assert re.findall(r"(\d) +(Ada|Bo)", keys) == list(zip(numbers.split(), owners.split(), strict=True))
    assert all(sheet.count(owner) == 1 for sheet, owner in zip(sheets, owners.split(), strict=True))


def test_uncollated_pupils_may_share_a_page_and_their_tasks_come_last():
    product = {"names": ["Ada", "Bo"], "each": 2, "collate": False, "per_page": 2, "tasks": ["Count the forks."]}
    pages = pdf_texts(file_of("pdf", grid=6, product=product | {"answers": "none"}))
    assert owners_of(pages) == ["Ada+Bo", "Ada+Bo", "Ada", "Bo"]
    assert re.findall(r"(\d) +(Ada|Bo): Code", pages[1]) == [("2", "Ada"), ("2", "Bo")]


def test_kits_are_collated_as_mazes_are():
    product = {"kind": "handout", "names": ["Ada", "Bo"], "each": 2, "collate": False, "answers": "none"}
    pages = pdf_texts(
        file_of("pdf", tileset="wang16", generator="puzzle", grid={"columns": 3, "rows": 3}, product=product)
    )
    assert [owner for owner, _ in groupby(owners_of(pages))] == ["Ada", "Bo", "Ada", "Bo"]


def test_the_first_name_has_a_slot_of_its_own(here):
    (here / "class.csv").write_text("First name,Surname\nJo Ann,King\nBo,Li")
    sheets = pdf_texts(file_of("pdf", grid=6, product={"names": "class.csv", "title": "For {first}!"}))
    assert "For Jo Ann!" in sheets[0]
    assert "For Bo!" in sheets[1]


@pytest.mark.parametrize(("section", "key"), [("grid", "mask"), ("generator", "reveal")])
def test_the_first_name_can_be_the_shape(section, key):
    def maze(slot, name):
        return tileart.generate(job_of(**{section: {key: {"text": slot}}}, product={"names": [name]}))

    assert maze({"first": None}, "Bo Lindqvist").ids == maze("{name}", "Bo").ids


def test_a_code_and_the_class_config_give_a_pupil_s_maze_again(heard):
    config = {"grid": {"mask": {"text": "{name}"}}, "product": {"names": ["Al", "Bo Lee"]}}
    mazes = tileart.generate_all(job_of(**config))
    config["product"]["codes"] = [maze.maze.code for maze in reversed(mazes)]
    assert [maze.ids for maze in tileart.generate_all(job_of(**config))] == [maze.ids for maze in reversed(mazes)]
    assert not heard.warnings
    assert len(pdf_texts(file_of("pdf", **config))) == 3
