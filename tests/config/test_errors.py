from pathlib import Path

import pytest

import tileart


def load(text):
    Path("job.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return tileart.load_job("job.yaml")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("tilset: wang16", 1, "Did you mean 'tileset'?"),
        ("tileset: wang61", 1, "Did you mean 'wang16'?"),
        ("grid:\n  rows: 3\n  colums: 4", 3, "Did you mean 'columns'?"),
        ("grid:\n  columns: many", 2, "whole number"),
        ("grid:\n  columns: 0", 2, "at least 1"),
        ("grid:\n  border: closd", 2, "Did you mean 'closed'?"),
        ("grid:\n  mask: {txet: A}", 2, "Did you mean 'text'?"),
        ("grid:\n  mask:\n    ##.\n    .##", 2, "not in quotes"),
        ("grid:\n  pins:\n    - {cell: [0, 0], tile: 3}\n    - {cell: [0, 0], tile: 5}", 4, "pinned twice"),
        ("generator: mase", 1, "Did you mean 'maze'?"),
        ("generator:\n  method: maze\n  algorithm: wilsen", 3, "Did you mean 'wilson'?"),
        ("generator: maze\ngrid:\n  border: wrap", 3, "can promise only border: closed"),
        ("grid: 4\ngenerator:\n  start: [90, 90]", 3, "[90, 90]"),
        ("style:\n  palette: midnite", 2, "Did you mean 'midnight'?"),
        ("style:\n  palette:\n    - white\n    - nayv", 4, "Did you mean 'navy'?"),
        ("style:\n  palette: [#fff, #000]", 2, "not in quotes"),
        ("style:\n  palette: [white]", 2, "two colours"),
        ("tileset: segment70\nstyle: walls", 2, "Use one of"),
        ("page:\n  size: A44", 2, "Did you mean 'A4'?"),
        ("page:\n  margin: 3 feet", 2, "not a unit"),
        ("page:\n  size: A6\n  margin: 60mm", 3, "leaves no room"),
        ("output:\n  formats: [svg, pgn]", 2, "Did you mean 'png'?"),
        ("grid: 3\nproduct:\n  title: \U000fabcd", 3, "`font`"),
        ("grid: 3\nproduct:\n  kind: handout\n  title: \U000fabcd", 4, "`font`"),
        ("page: A6\nproduct: {per_page: 12}", 2, "no room for 12"),
        ("grid: 3\nproduct:\n  words:\n    page: \U000fabcd", 4, "`font`"),
        ("product:\n  per_page: 5", 2, "1, 2, 4, 6"),
        ("product:\n  difficulty: hard..easy", 2, "easier level first"),
        ("product:\n  kind: handout\n  difficulty: []", 3, "no level"),
        ("product:\n  words:\n    naem: Nom", 3, "Did you mean 'name'?"),
        ("grid:\n\tcolumns: 3", 2, "tab"),
        ("seed: 1\nseed: 2", 2, "repeated"),
        ("grid: {columns:3}", 1, "no space"),
        ("grid: {columns: 3\npage: A4", 1, "not closed"),
        ("product:\n  title: a: b", 2, "quotes"),
        ('product:\n  title: "\\UFFFFFFFF"', 2, "names no character"),
        ('product:\n  title: "\\U00110000"', 2, "names no character"),
        ("version: 2", 1, "Upgrade"),
        ("seed: 1\n---\nseed: 2", 2, "second document"),
        ("grid: " + "[" * 99 + "]" * 99, 1, "nested"),
        ("grid: &loop [*loop]", 1, "names nothing"),
    ],
)
def test_a_fault_names_its_file_line_and_cause(here, text, line, words):
    with pytest.raises(tileart.ConfigError) as caught:
        tileart.lay_out(load(text))
    assert str(caught.value).startswith(f"job.yaml:{line}: ")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"), [("", "empty"), ("- a", "a list"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "text file")]
)
def test_a_file_that_is_no_config(here, text, words):
    with pytest.raises(tileart.ConfigError, match=f"job.yaml:.*{words}"):
        load(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings_and_line_endings(here, encoding):
    assert load("product:\r\n  title: Été  \r\n".encode(encoding)).options.title == "Été"


@pytest.mark.parametrize("title", ["no", "0110", "16:9", "1.50"])
def test_yaml_does_not_guess_types(here, title):
    assert load(f"product:\n  title: {title}").options.title == title


def test_names_are_forgiving(here):
    job = load("Tileset: Reduced-10\nPAGE: {size: a4, margin: '12,5 mm'}")
    assert (job.spec.tileset.name, job.paper.width, job.paper.margin) == ("reduced10", 210, 12.5)


@pytest.mark.parametrize("note", ["", " # a note", "\n\n# a note"])
@pytest.mark.parametrize("slip", [" ", ":", " = "])
@pytest.mark.parametrize(
    "text",
    [
        "seed: 7",
        "# A maze\nseed: 7\npage: A4\ngrid: 5",
        "generator:\n  method: maze\npage:\n  size: A4\n  margin: 5\nseed: 7",
        "tileset:\n  tiles:\n    - id: a\n      weight: 2\n      edges: 0000",
    ],
)
def test_a_lost_colon_gets_one_message_on_any_line(here, text, slip, note):
    lines = text.split("\n")
    for number in (number for number, line in enumerate(lines) if ": " in line):
        with pytest.raises(tileart.ConfigError, match=f"^job.yaml:{number + 1}: this line has no key"):
            load("\n".join([*lines[:number], lines[number].replace(": ", slip) + note, *lines[number + 1 :]]))


def test_a_value_on_a_line_of_its_own_is_no_slip(here):
    job = load("page:\n  US Letter\nproduct:\n  title:\n    Find the\n    way\n  subtitle: out")
    assert (round(job.paper.width), job.options.title) == (216, "Find the way")


@pytest.mark.parametrize(
    "config",
    [
        {"tileset": "wang16", "generator": {"weave": 0.4}, "style": {"name": "floor"}},
        {"generator": {"weave": 0.4}, "style": {"name": "art", "width": 0.48}},
        {"grid": {"columns": 6, "lattice": "hex"}, "style": {"name": "wedges", "vary": {"width": "radial"}}},
        {"tileset": "carlson", "grid": {"columns": 2, "scales": 2}, "style": "knot"},
    ],
)
def test_the_styles_that_an_error_recommends_all_work(config):
    config = {"seed": 1, "grid": 6, **config}
    with pytest.raises(tileart.ConfigError, match="Use one of") as refusal:
        tileart.build_job(config)
    keys = config["style"] if isinstance(config["style"], dict) else {}
    for name in refusal.value.remedy.removeprefix("Use one of: ").rstrip(".").split(", "):
        assert tileart.lay_out(tileart.build_job(config | {"style": keys | {"name": name}})).pages
