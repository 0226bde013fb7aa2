"""No pupil is lost or invented, whether the list is typed, exported or kept in a spreadsheet."""

import zipfile

import openpyxl
import pytest

import tileart
from tests.support import job_of

GROUPS = [["Pupil", "Colour", "Age"], ["Ada King", "Red", 8], ["Bo Li", "Blue", 9]]


def listed(names, **product):
    return job_of(product={"kind": "handout", "names": names, **product}).options.names


def saved(text, here):
    (here / "class.csv").write_text(text, "utf-8")
    return "class.csv"


def write_xlsx(path, sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(path)


def write_ods(path, sheets):
    def cell(value):
        kind = 'value-type="string"' if isinstance(value, str) else f'value-type="float" office:value="{value}"'
        return f"<table:table-cell office:{kind}><text:p>{value}</text:p></table:table-cell>"

    def table(name, rows):
        lines = "".join(f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{lines}</table:table>'

    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = f"<office:spreadsheet>{''.join(table(*sheet) for sheet in sheets.items())}</office:spreadsheet>"
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        content = f"<office:document-content {spaces}><office:body>{body}</office:body></office:document-content>"
        file.writestr("content.xml", content)


SPREADSHEETS = pytest.mark.parametrize(("name", "write"), [("class.xlsx", write_xlsx), ("class.ods", write_ods)])


@pytest.mark.parametrize("joiner", ["\n", ", ", None])
@pytest.mark.parametrize(
    "names", [["Ada", "Bruno", "Christian", "Dev"], ["Name", "Student", "Total", "Class 4B", "7B"], ["Ada", "Bo"]]
)
def test_a_typed_list_has_no_headings(names, joiner):
    assert [pupil.name for pupil in listed(joiner.join(names) if joiner else names)] == names


@pytest.mark.parametrize("typed", ["Ada, 3\nBo\n", "Ada, 3, Bo", "Name\tLevel\nAda\t3\nBo\t\n", {"Ada": 3, "Bo": None}])
def test_typed_levels_stay_with_their_names(typed):
    assert [(pupil.name, pupil.level) for pupil in listed(typed)] == [("Ada", 3), ("Bo", None)]


@pytest.mark.parametrize(
    "names",
    [
        ["Ada", "Bruno", "Christian", "Dev"],
        ["Given", "Max", "Count Basie", "Franz List", "Lew Grade"],
        ["Student 1", "Student 2"],
        ["Ada 4A", "Bo 4B"],
    ],
)
def test_a_name_in_a_file_is_not_taken_for_a_heading(names, here):
    assert [pupil.name for pupil in listed(saved("\n".join(names), here))] == names


def test_a_surname_is_not_taken_for_a_heading(here):
    pupils = listed(saved("Cher\nJulia,Child\nJames,Last", here))
    assert [pupil.name for pupil in pupils] == ["Cher", "Julia Child", "James Last"]


@pytest.mark.parametrize(
    ("text", "columns", "skipped"),
    [
        ("Children\nAda King\nBo Li", "column 'Children'", []),
        ("Sunflowers\nName\nAda King\nName\nBo Li\nTotal: 2", "column 'Name'", ["Sunflowers", "row 4", "Total: 2"]),
        (
            'Student,ID,Quiz\n,,By hand\n  Points Possible,,10\n"King, Ada",1,8\n"Li, Bo",2,9\n"Student, Test",9,',
            "column 'Student'",
            ["By hand", "Points Possible", "Student, Test"],
        ),
        (
            "Last Name,First Name,Sums\nDate,,3 May\nPoints,,10\nKing,Ada,8\nLi,Bo,9",
            "columns 'First Name' and 'Last Name'",
            ["Date", "Points"],
        ),
        ("NO,FAMILY_NAME_OF_PUPIL,FIRST_NAME_OF_PUPIL\n1,King,Ada\n2,Li,Bo", "'FIRST_NAME_OF_PUPIL' and", []),
        ("First Name [Required],Last Name [Required]\nAda,King\nBo,Li", "'Last Name [Required]'", []),
        ("Student_Number\tLastFirst\tGrade_Level\n1\tKing, Ada\t4\n2\tLi, Bo\t4", "column 'LastFirst'", []),
        ("Name,Surname\nAda,King\nBo,Li", "columns 'Name' and 'Surname'", []),
        ("Name,Surname\nAda King,King\nBo Li,Li", "columns 'Name' and 'Surname'", []),
        ("Student,Name\n101,Ada King\n102,Bo Li", "column 'Name'", []),
        ("Class 4B\nAda King\nBo Li", "column 1", ["Class 4B"]),
    ],
)
def test_what_was_read_and_what_was_skipped_are_named(text, columns, skipped, here, heard):
    pupils = listed(saved(text, here))
    assert [(pupil.name, pupil.first, pupil.level) for pupil in pupils] == [
        ("Ada King", "Ada", None),
        ("Bo Li", "Bo", None),
    ]
    read, *others = heard.notes
    assert "read 2 pupils" in read
    assert columns in read
    assert all(words in note for words, note in zip(skipped, others, strict=True))
    assert not heard.warnings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Br,Ime\n1,Ada\n2,Bo", "found 'Br', 'Ime'.*name: HEADING"),
        ("Ime,Razina\nAda,3\nBo,4", "found 'Ime', 'Razina'"),
        ("Nickname\nAda\nBo", "found 'Nickname'"),
        ("Group\nRed\nBlue", "found 'Group'"),
        ("Name,Name\nAda,Cy\nBo,Dev", "found 'Name', 'Name'"),
        ("Known as,Surname\nAda,King", "found 'Known as', 'Surname'"),
        ("Ada King,Red\nBo Li,Blue", "no headings"),
        ("Ada\nBo\nStudent\nCy", "looks like a heading, but 'Ada', 'Bo' are above"),
        ('Name\nAda\n"Bo\nCy\nDev', "class.csv:3.*never closed"),
        ("Name,Level\nAda,Red", "class.csv:2.*levels: {Red: 3}"),
        ("", "no names"),
    ],
)
def test_what_is_unclear_is_asked(text, words, here):
    with pytest.raises(tileart.ConfigError, match=f"(?s){words}"):
        listed(saved(text, here))


def test_columns_can_be_named(here):
    file = saved("Razred 4\nBr,Prezime,Ime,Razina\n1,King,Ada Mae,3\n2,Li,Bo,hard", here)
    pupils = listed({"file": file, "name": ["ime", "Prezime"], "level": "Razina"})
    assert [(pupil.name, pupil.first, pupil.level) for pupil in pupils] == [
        ("Ada Mae King", "Ada Mae", 3),
        ("Bo Li", "Bo", "hard"),
    ]
    with pytest.raises(tileart.ConfigError, match=r"(?s)no column is headed 'Imena'.*'Br', 'Prezime', 'Ime'"):
        listed({"file": file, "name": "Imena"})


def test_groups_are_graded_or_noted(here, heard):
    file, levels = saved("Name,Group\nAda,Red\nBo,blue\nCy,", here), {"Red": 3, "Blue": "hard"}
    assert [pupil.level for pupil in listed(file)] == [None] * 3
    assert any("'Group' was not used" in note and "{Red: 3, blue: 6}" in note for note in heard.notes)
    for pupils in (
        listed(file, levels=levels),
        listed({"file": file, "level": "Group"}, levels=levels),
        listed({"file": file, "levels": levels}),
        listed({"Ada": "Red", "Bo": "Blue", "Cy": None}, levels=levels),
        listed("Ada, Red\nBo, Blue\nCy", levels=levels),
    ):
        assert [(pupil.name, pupil.level) for pupil in pupils] == [("Ada", 3), ("Bo", "hard"), ("Cy", None)]
    with pytest.raises(tileart.ConfigError, match=r"class.csv:3.*'blue'"):
        listed(file, levels={"Red": 3})
    with pytest.raises(tileart.ConfigError, match="none of the groups"):
        listed(file, levels={"Green": 3})


def test_levels_that_grade_nobody_are_warned_of(heard):
    listed(["Ada", "Bo"], levels={"Red": 3})
    (warning,) = heard.warnings
    assert "product.levels" in warning


def test_a_name_with_lost_letters_is_warned_of(here, heard):
    assert len(listed(saved("Name\n?ukasz\n??\nZoë", here))) == 3
    (warning,) = heard.warnings
    assert "'?ukasz', '??'" in warning
    assert "UTF-8" in warning


@SPREADSHEETS
def test_a_spreadsheet_is_read(name, write, here):
    write(here / name, {"4B": [["Class 4B"], [], ["Name", "Level"], ["Łucja Ng", 3], ["Bo Li", 7.5]], "Empty": []})
    assert [(pupil.name, pupil.level) for pupil in listed(name)] == [("Łucja Ng", 3), ("Bo Li", 7.5)]


@SPREADSHEETS
def test_one_of_several_sheets_must_be_named(name, write, here):
    write(here / name, {"4A": [["Cy"]], "4B": GROUPS})
    pupils = listed({"file": name, "sheet": "4B", "name": "Pupil", "level": "Colour"}, levels={"Red": 3, "Blue": 6})
    assert [(pupil.name, pupil.level) for pupil in pupils] == [("Ada King", 3), ("Bo Li", 6)]
    for names in (name, {"file": name, "sheet": "4C"}):
        with pytest.raises(tileart.ConfigError, match="'4A', '4B'"):
            listed(names)


@pytest.mark.parametrize("data", [b"", b"Name\nAda\n", b"PK\x03\x04 cut short"])
def test_a_damaged_spreadsheet_is_refused(data, here):
    (here / "class.xlsx").write_bytes(data)
    with pytest.raises(tileart.ConfigError, match=r"class\.xlsx is damaged"):
        listed("class.xlsx")
