"""Every style, in each finish and with each switch thrown, goes through every process and gives sound files.

The styles come from the schema, so a new one is swept without a word here.
"""

from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import numpy as np
import pytest
import shapely
import trimesh

import tileart
from tests.support import ROOT, choices, mostly_slow, pdf_pages, pdf_pixels, variants_of

SIDE = 30
PATHS = {"tileset": {"name": "wang16", "include": [1, 6, 10, 13, 15]}}
SUBJECTS = {
    "segments": {"tileset": {"name": "segment36", "include": [1, 26, 1358, 12368]}},
    "truchet": {"tileset": "truchet2"},
    "stars": {"tileset": "plain-square"},
    "islands": {"tileset": {"name": "corner16", "include": [1, 3, 5, 7]}},
    "art": {"tileset": {"name": "assets/countryside.yaml", "include": ["bridge", "farm"]}},
    "pieces": {"generator": {"pieces": {"L3": 1, "T4": 1, "dominoes": 1}}, "grid": {"columns": 3, "rows": 3}},
}
"""What to draw in the styles that do not draw paths."""
SETTINGS = {
    "shop": {"corner_radius": 2},
    "ceramic": {"shrinkage": "12%", "grout": 2},
    "print3d": {"clearance": 0.2},
}
FORMATS = {"laser": ["pdf", "dxf"], "ceramic": ["pdf", "stl"], "print3d": ["pdf", "stl"]}


def every_style():
    for name, settings in variants_of("style").items():
        if name == "floor":  # its tiles are no squares, and have tests of their own
            continue
        switches = {
            key: not setting.get("default", True)
            for key, setting in settings.items()
            if "boolean" in str(setting.get("anyOf") or setting.get("type")) and key != "variants"
        }
        for finish in [{"finish": one} for one in choices(settings["finish"])] if "finish" in settings else [{}]:
            yield {"name": name, **finish}
            if switches:
                yield {"name": name, **finish, **switches}


each_style = pytest.mark.parametrize(
    "style", mostly_slow(every_style(), 3, lambda style: "-".join(map(str, style.values())))
)


def render(folder, **config):
    return tileart.render(tileart.build_job({"seed": 1, **config}, folder=ROOT / "configs"), folder)


def assert_sound_pdf(file):
    data = file.read_bytes()
    for page in range(len(pdf_pages(data))):
        assert (pdf_pixels(data, 30, page).min(axis=2) < 235).mean() > 0.003


def assert_sound_dxf(file, patterned):
    layers = {}
    for entity in ezdxf.readfile(file).modelspace():
        line = shapely.LineString([point.vec2.round(6) for point in ezdxf.path.make_path(entity).flattening(0.05)])
        layers.setdefault(entity.dxf.layer, []).append(line)
    assert all(cut.is_ring for cut in layers["CUT"])
    if patterned:
        tiles, engraved = [shapely.Polygon(cut.coords) for cut in layers["CUT"]], layers["ENGRAVE"]
        assert all(outline.is_closed and shapely.covers(tiles, outline).any() for outline in engraved)
        assert all(shapely.covers(tile, engraved).any() for tile in tiles)


def assert_sound_stl(file, patterned):
    mesh = trimesh.load_mesh(file)
    assert mesh.is_volume
    assert mesh.body_count == 1
    if patterned:
        assert len(np.unique(mesh.vertices[:, 2].round(3))) == 3


@each_style
@pytest.mark.parametrize("process", choices(variants_of("product")["sheet"]["process"]))
def test_a_style_can_be_made(style, process, tmp_path):
    patterned = style["name"] != "pieces"
    product = {"kind": "sheet", "process": process, "tile_size": SIDE, **SETTINGS.get(process, {})}
    formats = FORMATS.get(process, ["pdf"])
    if process == "ceramic":
        product, formats = ({**product, "ties": 1}, formats) if patterned else (product, ["pdf"])
    files = render(tmp_path, **SUBJECTS.get(style["name"], PATHS), style=style, product=product, output=formats)
    assert {file.suffix[1:] for file in files} == set(formats)
    for file in files:
        if file.suffix == ".pdf":
            assert_sound_pdf(file)
        else:
            {".dxf": assert_sound_dxf, ".stl": assert_sound_stl}[file.suffix](file, patterned)


@each_style
def test_a_style_can_be_plotted(style, tmp_path):
    subject = {"grid": {"columns": 2, "rows": 2}, **SUBJECTS.get(style["name"], {"generator": "random"})}
    whole_sets = {"art": {"tileset": "assets/countryside.yaml"}, "islands": {"tileset": "corner16"}}
    subject |= whole_sets.get(style["name"], {})
    (file,) = render(tmp_path, **subject, style=style, page=[60, 60], output={"plotter": True})
    paths = [element for element in ElementTree.parse(file).iter() if element.get("d")]
    assert {path.get("fill") for path in paths} == {"none"}


@pytest.mark.slow
def test_an_outline_that_crosses_itself_by_a_hair_still_makes_a_stamp(tmp_path):
    style, product = {"name": "knot", "finish": "solid", "vein": True}, {"kind": "sheet", "process": "ceramic"}
    (file,) = render(tmp_path, style=style, product=product, output="pdf")
    assert len(pdf_pages(file.read_bytes())) >= 3 * 8
    assert_sound_pdf(file)
