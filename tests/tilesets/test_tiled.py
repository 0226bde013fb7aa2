"""Tiled's files, both ways, and sheets with no labels. Maps are drawn again by the format's documented rules."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import tileart
from tests.support import file_of, job_of, png_pixels
from tileart.tilesets import TILESETS, built_in

SIDE = 12
COLOURS = np.array([(40, 90, 200), (60, 170, 70), (230, 210, 120)], dtype=np.uint8)
CORNERS = [[n >> place & 1 for place in range(4)] for n in range(16)]


def sprite(corners=(0, 0, 0, 0), edges=(0, 0, 0, 0), mark=0):
    """Quarters for corners and stubs for edges, with a mark that shows any turn or flip."""
    pixels = np.zeros((SIDE, SIDE, 3), dtype=np.uint8)
    for corner in corners:
        pixels[:6, 6:] = COLOURS[corner]
        pixels = np.rot90(pixels)
    for edge in edges:
        pixels[:6, 4:8] = COLOURS[2] if edge else pixels[:6, 4:8]
        pixels = np.rot90(pixels)
    pixels = pixels.copy()
    pixels[2, 3], pixels[3, 2] = (255, 0, mark), (0, 0, 0)
    return pixels


def save_sheet(sprites, name="sheet.png", columns=4, margin=0, spacing=0):
    rows = -(-len(sprites) // columns)
    sheet = Image.new("RGBA", [2 * margin + count * (SIDE + spacing) - spacing for count in (columns, rows)])
    for number, pixels in enumerate(sprites):
        sheet.paste(Image.fromarray(pixels), [margin + n * (SIDE + spacing) for n in divmod(number, columns)[::-1]])
    sheet.save(name)


def wangset(name, kind, ids, chances=(1, 1)):
    colours = "".join(
        f'<wangcolor name="c{n}" color="#ff0000" tile="-1" probability="{p}"/>' for n, p in enumerate(chances)
    )
    tiles = "".join(f'<wangtile tileid="{n}" wangid="{",".join(map(str, own))}"/>' for n, own in ids.items())
    return f'<wangset name="{name}" type="{kind}" tile="-1">{colours}{tiles}</wangset>'


def corner_ids(corners):
    return {n: [colour for corner in own for colour in (0, corner + 1)] for n, own in enumerate(corners)}


def save_tsx(*sets, more="", margin=0, spacing=0, image='<image source="sheet.png"/>'):
    head = f'name="t" tilewidth="{SIDE}" tileheight="{SIDE}" margin="{margin}" spacing="{spacing}" columns="4"'
    Path("terrain.tsx").write_text(
        f'<?xml version="1.0"?><tileset {head}>{image}{more}<wangsets>{"".join(sets)}</wangsets></tileset>'
    )


def poster(tileset, cells=6, scale=1, **config):
    """With `scale` pixels to each of the artist's."""
    page = {"size": [cells * SIDE] * 2, "margin": 0}
    return {"tileset": tileset, "grid": {"columns": cells, "rows": cells}, "page": page, "dpi": 25.4 * scale, **config}


def assert_seamless(pixels):
    assert (pixels[SIDE - 1 : -1 : SIDE] == pixels[SIDE::SIDE]).all()
    assert (pixels[:, SIDE - 1 : -1 : SIDE] == pixels[:, SIDE::SIDE]).all()


def drawn_map(path):
    root = ElementTree.parse(path).getroot()
    source = Path(path).parent / root.find("tileset").get("source")
    tileset = ElementTree.parse(source).getroot()
    sheet = np.asarray(Image.open(source.parent / tileset.find("image").get("source")).convert("RGB"))
    side, columns = int(tileset.get("tilewidth")), int(tileset.get("columns"))

    def cell(gid):
        row, column = divmod((gid & 0x0FFFFFFF) - 1, columns)
        pixels = sheet[row * side :, column * side :][:side, :side]
        pixels = pixels.transpose(1, 0, 2) if gid & 0x20000000 else pixels
        return pixels[:: -1 if gid & 0x40000000 else 1, :: -1 if gid & 0x80000000 else 1]

    rows = root.find("layer/data").text.split()
    return np.vstack([np.hstack([cell(int(gid)) for gid in row.strip(",").split(",")]) for row in rows]).astype(int)


@pytest.fixture(autouse=True)
def _in_a_folder(here):
    save_sheet([sprite(own, mark=n) for n, own in enumerate(CORNERS)])


@pytest.mark.parametrize(("margin", "spacing"), [(0, 0), (2, 1)])
def test_a_corner_set_is_laid_without_a_seam(margin, spacing):
    save_sheet([sprite(own, mark=n) for n, own in enumerate(CORNERS)], margin=margin, spacing=spacing)
    save_tsx(wangset("Land", "corner", corner_ids(CORNERS)), margin=margin, spacing=spacing)
    pixels = png_pixels(file_of("png", **poster("terrain.tsx")))
    assert_seamless(pixels)
    config = poster("terrain.tsx")
    del config["dpi"]
    assert pixels[2::SIDE, 3::SIDE, 2].astype(str).tolist() == tileart.generate(job_of(**config)).ids


def test_pixel_art_gains_no_colours():
    save_tsx(wangset("Land", "corner", corner_ids(CORNERS)))
    own = {*map(tuple, np.asarray(Image.open("sheet.png").convert("RGB")).reshape(-1, 3))}
    assert {*map(tuple, png_pixels(file_of("png", **poster("terrain.tsx", 3, 7.3))).reshape(-1, 3))} <= own


def test_json_old_files_and_collections_give_the_same_tiles():
    save_tsx(wangset("Land", "corner", ids := corner_ids(CORNERS)))
    expected = job_of(tileset="terrain.tsx").spec.tileset.tiles
    sets = [{"name": "Land", "type": "corner", "wangtiles": [{"tileid": n, "wangid": own} for n, own in ids.items()]}]
    Path("t.tsj").write_text(
        json.dumps({"tilewidth": SIDE, "tileheight": SIDE, "image": "sheet.png", "wangsets": sets}, indent="\t")
    )
    assert job_of(tileset="t.tsj").spec.tileset.tiles == expected
    save_tsx(more="".join(f'<tile id="{n}" terrain="{d},{a},{c},{b}"/>' for n, (a, b, c, d) in enumerate(CORNERS)))
    assert job_of(tileset="terrain.tsx").spec.tileset.tiles == expected
    save_tsx(wangset("Land", "corner", {n: ["0x" + "".join(map(str, own[::-1]))] for n, own in ids.items()}))
    assert job_of(tileset="terrain.tsx").spec.tileset.tiles == expected
    for n, own in enumerate(CORNERS):
        Image.fromarray(sprite(own)).save(f"{n}.png")
    save_tsx(
        wangset("Land", "corner", ids),
        image="",
        more="".join(f'<tile id="{n}"><image source="{n}.png"/></tile>' for n in ids),
    )
    assert_seamless(png_pixels(file_of("png", **poster("terrain.tsx"))))


def test_one_of_several_sets_is_chosen_and_probabilities_multiply(heard):
    roads = {n: [colour for edge in own for colour in (edge, 0)] for n, own in enumerate(CORNERS) if n}
    save_tsx(
        wangset("Land", "corner", corner_ids(CORNERS), (1, 0.5)),
        wangset("Roads", "edge", roads),
        more='<tile id="3" probability="0.2"/>',
    )
    weights = [tile.weight for tile in job_of(tileset="terrain.tsx").spec.tileset.tiles]
    assert weights[:4] == pytest.approx([1, 0.5, 0.5, 0.05])
    assert "Land, Roads" in heard.notes[0]
    chosen = job_of(tileset={"name": "terrain.tsx", "wangset": "roads"}).spec.tileset
    assert [(tile.id, tile.path_sides()) for tile in chosen.tiles] == [(str(n), n) for n in range(1, 16)]


@pytest.mark.parametrize(
    "allowed", ["", 'rotate="1"', 'hflip="1"', 'vflip="1"', 'hflip="1" vflip="1"', 'vflip="1" rotate="1"']
)
def test_a_map_shows_what_the_poster_does(allowed):
    save_tsx(wangset("Land", "corner", corner_ids(CORNERS)), more=f"<transformations {allowed}/>")
    config = poster("terrain.tsx", 10)
    written = tileart.render(job_of(output={"formats": "png tmx", "dpi": config.pop("dpi")}, **config), "out")
    assert [path.name for path in written] == ["job.png", "job.tmx"]
    assert_seamless(pixels := png_pixels(written[0].read_bytes()))
    assert (drawn_map(written[1]) == pixels).all()
    flags = {int(gid) >> 29 for gid in ElementTree.parse(written[1]).find("layer/data").text.split(",")}
    assert len(flags) == 2 ** allowed.count("flip") * (4 if "rotate" in allowed else 1)
    if shutil.which("tmxrasterizer"):
        subprocess.run(
            ["tmxrasterizer", written[1], "tiled.png"], check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        )
        assert (png_pixels(Path("tiled.png").read_bytes()) == pixels).all()


@pytest.mark.parametrize("name", ["wang16", "vine4", "corner16", "blob47", "segment36", "truchet2"])
def test_a_built_in_set_goes_to_tiled_and_back(name):
    page, grid = {"size": [80, 80], "margin": 0}, {"columns": 5, "rows": 5}
    job = job_of(
        tileset=name, generator="random", grid=grid, page=page, output={"formats": "tmx tsx", "sprite_size": 16}
    )
    assert sorted(path.name for path in tileart.render(job, ".")) == ["job-tiles.png", "job.tmx", "job.tsx"]
    ours, back = built_in(name), job_of(tileset="job.tsx").spec.tileset
    laid = [tile.edges_after_turns(turns) for turns in range(4 if ours.rotate else 1) for tile in ours.tiles]
    for side in (0, 1):
        fits = [
            [[a[side] == b[side + 2][::-1] for b in own] for a in own] for own in (laid, [t.edges for t in back.tiles])
        ]
        assert fits[0] == fits[1]
    tiling, gids = tileart.generate(job), ElementTree.parse("job.tmx").find("layer/data").text.split(",")
    assert [*map(int, gids)] == (1 + tiling.tiles + tiling.turns.astype(int) * len(ours.tiles)).ravel().tolist()


@pytest.mark.parametrize("name", [name for name in TILESETS if built_in(name).lattice in ("hex", "triangle")])
def test_other_shapes_make_sheets_with_clear_corners(name):
    tileart.render(
        job_of(tileset=name, product={"kind": "sheet", "tile_size": 20}, output={"formats": "tsx", "sprite_size": 24}),
        ".",
    )
    opacity = np.asarray(Image.open("job-tiles.png"))[..., 3]
    assert (opacity[0, 0], opacity[14, 12]) == (0, 255)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<tileset>\n<image", r"terrain.tsx:2: this is not sound XML"),
        ("<map/>", "holds a map, not a tileset"),
        ('<!DOCTYPE x [<!ENTITY a "b">]><tileset name="&a;"/>', "not a tileset as Tiled writes one"),
        ('<tileset tilewidth="x" tileheight="1"/>', "tilewidth: found 'x'"),
        ('<tileset tilewidth="1" tileheight="1"/>', "no tile is marked"),
        (
            '<tileset tilewidth="9" tileheight="9"><image source="sheet.png"/>'
            '<tile id="99" terrain="0,0,0,0"/></tileset>',
            "tile 99 lies outside",
        ),
        (
            '<tileset tilewidth="9" tileheight="9"><image source="gone.png"/>'
            '<tile id="0" terrain="0,0,0,0"/></tileset>',
            "gone.png: there is no such",
        ),
    ],
)
def test_a_faulty_file_is_explained(text, words):
    Path("terrain.tsx").write_text(text)
    with pytest.raises(tileart.TileartError, match=words):
        job_of(tileset="terrain.tsx")


def fitting(tiles):
    return [[[a.edges[side] == b.edges[side + 2][::-1] for b in tiles] for a in tiles] for side in (0, 1)]


@pytest.mark.parametrize("grain", [0, 14])
@pytest.mark.parametrize("name", ["corner16", "wang16"])
@pytest.mark.parametrize("source", ["sheet.png", "tiles"])
def test_labels_are_found_from_pixels(name, source, grain, heard):
    noise = np.random.default_rng(1).integers(-grain, grain + 1, (16, SIDE, SIDE, 3))
    drawn = [sprite(own) if name == "corner16" else sprite(edges=own) for own in CORNERS]
    save_sheet(sprites := (drawn + noise).clip(0, 255).astype(np.uint8))
    Path("tiles").mkdir()
    for number, pixels in enumerate(sprites):
        Image.fromarray(pixels).save(f"tiles/{number}.PNG")
    found = job_of(tileset=source).spec.tileset
    assert [tile.id for tile in found.tiles] == [*map(str, range(16))]
    assert fitting(found.tiles) == fitting(built_in(name).tiles)
    assert found.has_paths == (name == "wang16")
    assert "has 16 tiles" in heard.notes[0]
    assert heard.warnings == []


def test_a_side_like_no_other_is_named(heard):
    sprites = [sprite(own) for own in CORNERS]
    sprites[5][0, 2:10] = 255
    save_sheet(sprites, margin=1, spacing=2)
    job_of(tileset={"name": "sheet.png", "tile_size": "12px", "margin": 1, "spacing": 2})
    assert heard.warnings == ["in sheet.png, these sides are like no other: north of 5"]
