"""Configs, tilesets, masks and layouts as editors, word processors and cameras save them."""

import json
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tileart
from tileart.artwork.masks import MaskOptions, read_mask

pytestmark = pytest.mark.usefixtures("here")
LAYOUT = """{"format": "tileart-layout", "version": 1, "layouts": [
 {"tileset": "reduced10", "code": "é", "border": "closed",
  "tiles": [["6", "14", "12"], ["3", "11", "9"]], "turns": [[0, 0, 0], [0, 0, 0]]}]}"""
LOAD = "generator: {method: load, file: layout.json}\n"
ELL = np.array([[0, 0, 0, 0], [0, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]], dtype=bool)


def load(text, **files):
    for name, content in {"job_yaml": text, **files}.items():
        Path(name.replace("_", ".")).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tileart.load_job("job.yaml")


def refusal(text, **files):
    with pytest.raises(tileart.TileartError) as caught:
        tileart.lay_out(load(text, **files))
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "page: {margin: 12,5 mm}",
        "page: {margin: 12,5, size: A4}",
        "page:\n  margin:\t1,25 centimetres\t# all round",
        "page:\u00a0{margin:\u00a012,5\u202fmm}",
        "\u200bpage: {margin: “12½ mm”}",
        '{\n\t"page": {"margin": 12.5}\n}',
        "```yaml\npage: {margin: 012.5}\n```\n",
        "page: {margin: 12.5}".encode("utf-32"),
        "page: #bad\n  margin: 12.5 # was: #fff\n####\n",
    ],
)
def test_the_same_margin(text):
    assert load(text).paper.margin == 12.5


@pytest.mark.parametrize("question", ["Can you escape?", "Why? Say how", "¿Qué? ¿Cómo?", "?", "?!", "a?b"])
def test_a_question_mark_within_brackets_is_text(question):
    options = load(f"product: {{kind: handout, title: {question}, tasks: [{question}]}}").options
    assert (options.title, [task.text for task in options.tasks]) == (question, [question])


@pytest.mark.parametrize("size", ["US Letter", "8½ x 11”", "8-1/2x11 in.", "ｌｅｔｔｅｒ"])
def test_the_same_paper(size):
    paper = load(f"page: {size}").paper
    assert (paper.width, paper.height) == pytest.approx((215.9, 279.4))


def test_numbers():
    job = load("seed: 007\noutput: {dpi: 150 dpi}\ntileset: {include: 03,05, weights: {3: 0,5,5: 2}}")
    assert (job.seed, job.settings.dpi) == (7, 150)
    assert [(tile.id, tile.weight) for tile in job.spec.tileset.tiles] == [("3", 0.5), ("5", 2)]


def test_colours():
    job = load("style: {palette: [“#fff”, rgb(1, 2, 3), Dark-Red]}")
    assert job.look.palette.colours == ("#ffffff", "#010203", "#8b0000")


@pytest.mark.parametrize(
    ("typed", "title", "warnings"),
    [
        ("“Maze #3”", "Maze #3", 1),
        ("'“Maze”'", "“Maze”", 0),
        ("“Tom” and “Jo”", "“Tom” and “Jo”", 0),
        ("Maze # the heading", "Maze", 0),
        ("|\n    colour: #fff", "colour: #fff", 0),
    ],
)
def test_titles(heard, typed, title, warnings):
    assert load(f"product:\n  title: {typed}").options.title == title
    assert len(heard.warnings) == warnings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("product:\n  title: Maze #3", "job.yaml:2: Maze #3 is not in quotes"),
        ("seed: #7", "not in quotes"),
        ("style:\n  palette: #ffffff80", "not in quotes"),
        ("style:\n  palette: [white, navy, #112233\n  ]", "not in quotes"),
        ("grid:\n  mask: [.##, ###]", "job.yaml:2: ### is not in quotes"),
        ("grid:\n  mask: # a ring\n    ###\n    #.#", "not in quotes"),
        ("grid:\n  mask:\n    ## ##\n    #####", "not in quotes"),
        ("grid:\n  mask: ##/#.", "not in quotes"),
        ("grid:\n  mask: |\n    ###\n  ###", "too far left"),
        ("product: {title: Hello, subtitle}", "in quotes"),
        ("product:\n  title: [Draft] maze", "whole value in quotes"),
        ("grid: {columns: 1.000}", "1000 or 1"),
        ("output:\n  dpi: 1.200", "1200 or 1.2"),
        ("page: [30, 40cm]", "has a unit"),
        ("page: A4 landscape", "orientation: landscape"),
        ("grid:\ncolumns: 3", "under `grid:`"),
        ("novelty: 1\nversion: 2", "Upgrade"),
        ("product: {kind: plan, tile_size: [200, 100]}", "expected one length, but found a list of 2"),
        ("tiles: []", "a tileset, not a config"),
        ("rotate: true\ntiles: []", "a tileset, not a config"),
        ("tileset: job.yaml", "a config, not a tileset"),
        ("tileset: {name: a.yaml, tiles: [{id: a, edges: 0000}]}", "both"),
        (LAYOUT, "a layout file, not a config"),
        ("grid: {mask: ~nobody-here/a.png}", "no such file"),
        ("product: {font: gone.ttf}", "product.font: cannot read"),
        ("tileset: {tiles: [{id: \U000fabcd, edges: 0000}]}\nproduct: sheet", "`font`"),
        ("grid: {mask: {text: \U000fabcd}}", "`font`"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    "drawing", ["|\n      #\n     ###\n    #####", "|\n    ..#…\n    .###\n    #####", "'..#/.###/#####'"]
)
def test_ragged_drawings(drawing):
    shape = load(f"grid:\n  mask: {drawing}\n######\nseed: 1").spec.plan.mask.shape
    assert shape[:, :5].astype(int).tolist() == [[0, 0, 1, 0, 0], [0, 1, 1, 1, 0], [1, 1, 1, 1, 1]]


@pytest.mark.parametrize("typed", ['"art\\new été 1.png"', '"art\\\\new été 1.png"', "art\\new été 1.png"])
def test_paths(typed):
    Path("art").mkdir()
    Image.fromarray(ELL).save(unicodedata.normalize("NFD", "art/new été\u202f1.png"))
    assert (load(f"grid:\n  mask: {typed}").spec.plan.mask.shape == ELL).all()


@pytest.mark.parametrize("kind", ["rotated", "16-bit", "CMYK"])
def test_images(kind):
    shape = ELL.repeat(16, axis=0).repeat(16, axis=1)
    image, exif = Image.fromarray(~shape).convert("L"), Image.Exif()
    if kind == "rotated":
        exif[0x0112] = 6
        image.rotate(90, expand=True).save("mask", "JPEG", exif=exif)
    elif kind == "CMYK":
        image.convert("CMYK").save("mask", "JPEG")
    else:
        Image.fromarray(np.where(shape, 9000, 60000).astype(np.uint16)).save("mask", "PNG")
    assert (read_mask(MaskOptions(image="mask")).shape == shape).all()


def test_a_tileset_with_several_spellings():
    tiles = "tiles:\n- {id: 01, edges: [00, 01, road, 1]}\n- {id: Été, edges: 0 Road A a}\n- {id: c, edges: 0110}"
    tileset = load("tileset: {name: own.YML, include: [1, été, C]}", own_YML=tiles.encode("utf-16")).spec.tileset
    assert [[edge[0] for edge in tile.edges] for tile in tileset.tiles] == [
        ["0", "1", "road", "1"],
        ["0", "road", "A", "a"],
        ["0", "1", "1", "0"],
    ]


@pytest.mark.parametrize(
    "saved",
    [
        LAYOUT.encode("cp1252"),
        LAYOUT.replace("\n", "\r\n").encode("utf-16"),
        LAYOUT.replace(" ", "\u00a0").encode("utf-8-sig"),
        LAYOUT.replace('"version": 1', '"Version": "1"').replace('"6"', '" 06"'),
        json.dumps(json.loads(LAYOUT.replace('"14"', "14"), parse_int=float)),
    ],
)
def test_the_same_layout(saved):
    assert [list(row) for row in load(LOAD, layout_json=saved).stored[0].ids] == [["6", "14", "12"], ["3", "11", "9"]]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"border"', '"border": "open", "border"', "'border' is repeated"),
        ('"9"]', '"9",]', "comma after the last"),
        ('"14"', "“14”", "straight double quotes"),
        ('"6"', "06", "start with 0"),
        ('"version": 1', '"version": 3', "Upgrade"),
        ('"version": 1', '"seed": 1', "unknown key 'seed'"),
        ('"11"', '"10"', "[1, 1]"),
        (LAYOUT, "", "empty"),
    ],
)
def test_a_hand_edited_layout(old, new, words):
    assert words in refusal(LOAD, layout_json=LAYOUT.replace(old, new))


def test_count_cannot_contradict_a_layout_file():
    assert "product.count: the layout file in `generator.file` gives 1" in refusal(
        LOAD + "product: {kind: handout, count: 5}", layout_json=LAYOUT
    )


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("product: sheet\ngrid: 5\ngenerator: maze", ["grid.columns", "generator"]),
        ("seed: 1\nproduct: {kind: sheet, copies: layout}\ngrid: 5\ngenerator: maze", []),
        ("product: sheet\ngrid: 5\noutput: pdf json", []),
        ("product: {words: {cut: x, maze: y}}", ["product.words.cut"]),
        ("product: {book: true, words: {name: Nom}}", ["product.words.name"]),
        ("product: {answers: none, answers_per_page: 4}", ["product.answers_per_page"]),
        ("tileset: {name: segment36, weights: {1: 9}}\ngenerator: puzzle", ["tileset.weights"]),
        ("tileset: {name: minimal4, weights: {6: 9}}\ngenerator: seeded", ["tileset.weights"]),
        ("tileset: {name: wang16, weights: {6: 9}}\ngenerator: seeded", []),
        ("product: {full_bleed: true}\npage: {margin: 5}", ["page.margin"]),
    ],
)
def test_idle_settings_get_a_warning(heard, text, settings):
    load(text)
    assert [warning.split(": ")[1] for warning in heard.warnings] == settings
