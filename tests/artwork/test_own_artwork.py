import json

import numpy as np
import pytest
from PIL import Image

from tests.support import file_of, files_of, job_of, pdf_pixels, share_unlike, svg_pixels
from tileart.model.grid import Grid
from tileart.runtime.errors import ConfigError
from tileart.tilesets.unplaceable import describe_unplaceable


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="100mm" viewBox="0 0 10 10">{body}</svg>'


def one_tile(path, text=None):
    if text:
        path.write_text(text)
    return {"tileset": {"tiles": [{"id": "a", "edges": [0] * 4, "art": str(path)}]}, "grid": {"columns": 1, "rows": 1}}


@pytest.mark.parametrize(
    "body",
    [
        '<style>.a{fill:red}</style><path class="a" fill-rule="evenodd" d="M1 1h8v8H1zM3 3h4v4H3z"/>',
        '<circle id="c" r="4"/><g opacity=".5"><use href="#c" x="5" transform="rotate(30)" fill="blue"/></g>',
        '<linearGradient id="g"><stop/><stop offset="1" stop-color="red"/></linearGradient>'
        '<rect width="9" height="7" fill="url(#g)"/>',
    ],
)
def test_it_looks_as_cairo_draws_it(body, tmp_path):
    text = svg(f'<rect width="10" height="10" fill="white"/>{body}')
    expected = svg_pixels(text.encode(), 127)
    pdf = file_of("pdf", **one_tile(tmp_path / "a.svg", text), page={"size": [100, 100], "margin": 0})
    assert share_unlike(expected, pdf_pixels(pdf, 127)) < 0.02


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (svg('<image href="other.png"/>'), "links to"),
        (svg('<style>@import "other.css";</style>'), "links to"),
        (svg('<g id="a"><use href="#a"/></g>'), "uses itself"),
        ('<!DOCTYPE svg [<!ENTITY a "b"><!ENTITY c "&a;&a;">]>' + svg("&c;"), "entities"),
    ],
)
def test_it_must_stand_alone(text, words, tmp_path):
    with pytest.raises(ConfigError, match=words):
        job_of(**one_tile(tmp_path / "a.svg", text))


def test_a_layout_file_holds_the_artwork_without_its_script(tmp_path):
    config = one_tile(tmp_path / "a.svg", svg('<script>alert()</script><circle r="5" onclick="alert()"/>'))
    assert b"alert" not in job_of(**config).spec.tileset.tiles[0].art.data
    (tmp_path / "a.json").write_bytes(layout := file_of("json", **config))
    expected = file_of("svg", **config)
    (tmp_path / "a.svg").unlink()
    assert json.loads(layout)["layouts"][0]["tileset"]["tiles"][0]["art"].startswith("data:")
    assert file_of("svg", generator={"method": "load", "file": str(tmp_path / "a.json")}) == expected


@pytest.mark.parametrize("process", ["shop", "laser", "ceramic", "print3d"])
def test_an_image_reaches_each_process(process, tmp_path):
    made = []
    for width in (20, 40):
        image = Image.new("L", (64, 64), 255)
        image.paste(0, (0, 0, width, 30))
        image.save(tmp_path / "a.png")
        product = {"kind": "sheet", "process": process}
        formats = "stl" if process == "print3d" else "svg"
        made.append(files_of(**one_tile(tmp_path / "a.png"), product=product, output=formats))
    assert made[0] != made[1]


def test_tiles_with_no_place_are_named():
    edges = {"a": "0000", "b": "0x00", "c": "0y0x"}
    tileset = job_of(tileset={"tiles": [{"id": k, "edges": [*v]} for k, v in edges.items()]}).spec.tileset
    assert [*describe_unplaceable(tileset, Grid(np.ones((5, 5), bool), "wrap"))] == [
        "tile 'b' can never be placed: its east side (x) matches only 'c', which cannot lie there",
        "tile 'c' can never be placed: nothing matches its east side (y)",
    ]
