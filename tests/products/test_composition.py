"""Fields, swelling lines, several scales, layers and repeats, judged from the finished files."""

import numpy as np
import pytest
import shapely
from PIL import Image, ImageFilter
from typer.testing import CliRunner

import tileart
from tests.support import ROOT, file_of, files_of, job_of, pdf_pixels, pdf_texts, png_pixels, share_unlike, svg_pixels
from tileart.artwork import read_thumbnail
from tileart.cli.app import application
from tileart.styles.palettes import PALETTES

FACE = ROOT / "configs" / "assets" / "face.svg"
PLAIN = ["white", "black"]
BARE = {"size": [90, 120], "margin": 0}


def darkness(pixels, size=(12, 16)):
    return (
        1 - np.asarray(Image.fromarray(pixels.astype(np.uint8)).convert("L").resize(size, Image.Resampling.BOX)) / 255
    )


def swelling(field, name="truchet", **config):
    style = {"name": name, "palette": PLAIN, "vary": {"width": field}}
    return png_pixels(file_of("png", **{"grid": {"columns": 24, "rows": 32}, "page": BARE, "style": style} | config))


@pytest.mark.parametrize(
    "config",
    [
        {},
        {"name": "walls", "generator": "maze", "product": {"arrows": False}},
        {"name": "pipes", "generator": {"connected": True}},
    ],
)
@pytest.mark.slow
def test_a_face_is_plain(config):
    def blurred(image):
        return np.asarray(image.convert("L").resize((96, 128)).filter(ImageFilter.GaussianBlur(4))).ravel()

    shown = Image.fromarray(swelling(FACE, **config).astype(np.uint8))
    assert np.corrcoef(blurred(shown), blurred(read_thumbnail(FACE, 400)))[0, 1] > 0.9


@pytest.mark.parametrize(
    ("field", "dark", "light"),
    [
        ("radial", (8, 6), (1, 1)),
        ("linear", (14, 6), (1, 6)),
        ({"linear": {"angle": 180}}, (8, 1), (8, 10)),
        ({"kind": "radial", "invert": True}, (1, 1), (8, 6)),
        ({"kind": "radial", "crop": [0.5, 0.5, 1, 1]}, (1, 1), (14, 10)),
        ("heart", (7, 6), (14, 1)),
        ({"text": "I"}, (8, 6), (8, 1)),
        (["linear", {"kind": "linear", "angle": 0}], (14, 10), (14, 1)),
        (np.array([[1.0, 0], [0, 0]]), (2, 1), (13, 10)),
    ],
)
def test_each_field_is_dark_where_it_should_be(field, dark, light):
    tones = darkness(swelling(field))
    assert tones[dark] > tones[light] + 0.3


def test_nothing_is_stretched_unasked():
    pale = np.tile(np.linspace(0.1, 0.2, 30), (40, 1))
    assert np.ptp(darkness(swelling(pale))[1:-1, 1:-1]) < 0.15
    assert np.ptp(darkness(swelling({"image": pale, "levels": "auto"}))[1:-1, 1:-1]) > 0.35


def test_lines_take_a_photograph_s_colours():
    photo = Image.new("RGB", (30, 40), "red")
    photo.paste("blue", (0, 20, 30, 40))
    pixels = png_pixels(file_of("png", page=BARE, grid=12, style={"name": "pipes", "vary": {"colour": photo}}))
    assert [
        (half == colour).all(axis=2).mean() > 0.2
        for half, colour in zip(np.array_split(pixels, 2), ([255, 0, 0], [0, 0, 255]), strict=True)
    ] == [True] * 2


COMPOSED = {
    "swelling": {"style": {"name": "truchet", "vary": {"width": "radial", "colour": "linear"}}, "grid": 8},
    "winged": {"grid": {"columns": 2, "scales": 3}},
    "regions": {"grid": {"columns": 2, "scales": 3}, "style": {"colouring": "gradient"}},
    "fans": {"grid": {"columns": 2, "scales": 2}, "style": "ribbons"},
    "layers": {"layers": [{"style": "wedges", "grid": 6}, {"style": "truchet", "grid": 5, "size": "50%"}]},
}


@pytest.mark.parametrize("name", COMPOSED)
def test_the_formats_agree_and_stay_vector(name):
    files = files_of(**COMPOSED[name], page="A6", output={"formats": ["png", "svg", "pdf"], "dpi": 150})
    png = png_pixels(files[".png"])
    assert share_unlike(png, pdf_pixels(files[".pdf"], 150)) < 0.004
    assert share_unlike(png, svg_pixels(files[".svg"], 150)) < 0.004
    assert files[".svg"].count(b"<image") == files[".svg"].count(b"<clipPath")  # a wash shows only through outlines


@pytest.mark.parametrize("tileset", ["wang16", "truchet2", "hex64"])
def test_density_runs_down_to_bare_paper_whatever_the_look(tileset):
    def made(style):
        field = {"kind": "linear", "levels": [0.25, 1]}
        return tileart.generate(
            job_of(tileset=tileset, grid={"columns": 20, "rows": 32}, generator={"density": field}, style=style)
        )

    tiling = made({"palette": "ink"})
    full = np.bitwise_count(tiling.path_sides) / tiling.tileset.sides if tiling.tileset.has_paths else tiling.inside
    assert full[:6, 1:-1][1:].sum() == 0
    assert full[-3:].mean() > 0.8
    assert all(made({"palette": name}).ids == tiling.ids for name in ("midnight", "print"))


def test_tiles_divide_where_the_field_is_dark_and_cover_the_grid(here):
    job = job_of(grid={"columns": 3, "rows": 5, "scales": {"levels": 4, "by": "linear"}}, output="json")
    tiling = tileart.generate(job)
    tiles = [shapely.Polygon(tiling.outline(tuple(cell))) for cell in np.argwhere(tiling.inside)]
    assert shapely.union_all(tiles).area == shapely.area(tiles).sum() == 24 * 40
    assert {tile.area for tile in tiles} == {1, 4, 16, 64}
    assert min(tile.area for tile in tiles if tile.bounds[1] == 0) > max(
        tile.area for tile in tiles if tile.bounds[3] == 40
    )
    again = tileart.generate(job_of(generator={"method": "load", "file": tileart.render(job, here)[0]}))
    assert (again.spans == tiling.spans).all()


@pytest.mark.parametrize("style", ["truchet", {"name": "ribbons", "lines": 2}])
def test_curves_run_on_from_size_to_size(style):
    """Just either side of every line on which tiles meet, the colour is the same."""
    config = {"grid": {"columns": 3, "rows": 3, "scales": 3, "border": "wrap"}, "product": {"repeat": 101.6}}
    pixels = png_pixels(file_of("png", 300, style=style, **config))
    for view in (pixels, pixels.transpose(1, 0, 2)):
        before, after = (view[np.arange(0, 1200, 100) + side] for side in (-1, 0))
        assert (np.abs(before - after).max(axis=2) > 100).mean() < 0.03


def test_a_layer_keeps_to_its_box_and_a_mask_can_keep_its_margins():
    def inked(**config):
        rows, columns = np.nonzero(
            png_pixels(file_of("png", 25.4, page={"size": [200, 200], "margin": 0}, **config)).min(axis=2) < 128
        )
        return columns.min(), rows.min(), columns.max(), rows.max()

    solid = {"style": {"name": "segments", "palette": ["white", "black", "black", "navy"]}, "generator": "random"}
    solid["style"]["edge"] = "frameless"
    assert inked(layers=[{**solid, "grid": 5, "at": [20, "50%"], "size": 60}]) == pytest.approx(
        (20, 100, 79, 159), abs=1
    )
    assert inked(**solid, grid={"mask": {"cells": "..../..##/..##/....", "crop": False}}) == pytest.approx(
        (100, 50, 199, 149), abs=1
    )


def test_a_title_is_set_as_asked():
    page = tileart.lay_out(job_of(grid=4, product={"title": "T", "title_size": 20, "title_at": "top-right"})).pages[0]
    (title,) = (item for item in page.items if getattr(item, "text", "") == "T")
    assert (title.size, title.align, title.at[1] < 50, title.at[0] > 270) == (20, "right", True, True)


def test_an_edition_is_numbered_over_its_seeds(here):
    (here / "print.yaml").write_text("grid: 4\nproduct: {edition: true}\noutput: pdf")
    assert CliRunner().invoke(application(), ["render", "print.yaml", "--seed", "11..13"]).exit_code == 0
    assert pdf_texts((here / "outputs" / "print-seed12.pdf").read_bytes())[0].replace(" ", "").strip() == "2/3"


def motif(here, **style):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle cx="10" cy="5" r="3" fill="#c00"/></svg>'
    (here / "dot.svg").write_text(svg)
    tiles = [{"id": "dot", "edges": [0] * 4, "art": "dot.svg"}]
    config = {
        "tileset": {"tiles": tiles},
        "grid": {"columns": 2, "rows": 2, "border": "wrap"},
        "product": {"repeat": 50},
    }
    return files_of(**config, style={"name": "art", **style}, output={"formats": ["png", "pdf"], "dpi": 100})


def test_a_motif_overhangs_round_a_repeat_and_takes_the_palette(here, heard):
    cut, whole = motif(here), motif(here, overhang=True, recolour=True, palette=["white", "blue"])
    assert [("overhang" in text) for text in heard.notes] == [True]
    assert (png_pixels(cut[".png"])[..., 1] < 128).mean() == pytest.approx(np.pi * 0.045, abs=0.01)
    for pixels in (png_pixels(whole[".png"]), pdf_pixels(whole[".pdf"])):
        assert (np.abs(pixels - [0, 0, 255]).max(axis=2) < 128).mean() == pytest.approx(np.pi * 0.09, abs=0.015)


def test_pixels_overhang_too(here):
    Image.new("RGBA", (40, 40), (0, 0, 255, 128)).save(here / "veil.png")
    tiles = [{"id": "veil", "edges": [0] * 4, "art": "veil.png"}]
    files = files_of(
        tileset={"tiles": tiles},
        grid={"columns": 2, "rows": 1},
        style={"overhang": 0.25},
        page="A6",
        output=["png", "pdf"],
    )
    for pixels in (png_pixels(files[".png"]), pdf_pixels(files[".pdf"])):
        middle = pixels[len(pixels) // 2, :, 0]
        assert (middle[len(middle) // 2], middle[len(middle) // 4]) == pytest.approx((64, 127), abs=4)


@pytest.mark.parametrize("tileset", ["vine4", "hex14"])
@pytest.mark.parametrize("drop", ["half-drop", "brick"])
def test_a_shifted_repeat_is_its_own_neighbour(drop, tileset):
    config = {"tileset": tileset, "generator": "random", "grid": {"columns": 4, "rows": 4, "border": "wrap"}}
    files = files_of(
        **config, product={"repeat": {"width": 101.6, "drop": drop}}, output={"formats": "png", "dpi": 100}
    )
    unit, whole = png_pixels(files[".png"]), png_pixels(files["-whole.png"])
    axis = int(drop == "half-drop")
    assert (
        share_unlike(whole, np.concatenate([unit, np.roll(unit, unit.shape[1 - axis] // 2, axis=1 - axis)], axis=axis))
        < 0.002
    )


def strokes(**config):
    svg = file_of("svg", **config) if "output" not in config else files_of(**config)[".svg"]
    return svg.count(b"M")


def test_a_plot_follows_its_lines(heard):
    ribbons = {"grid": {"columns": 18, "border": "closed"}, "generator": "random", "page": "A4"}
    style = {"name": "ribbons", "palette": ["white", "#111111", "#d22222"], "lines": 5}
    assert strokes(**ribbons, style=style, output={"plotter": {"pen": 0.4}}) < 1000
    assert strokes(grid=8, page="A4", style="pipes", output={"plotter": True}) < 150
    assert "m of line" in heard.notes[-1]


def test_the_png_can_show_the_pen():
    config = {"grid": 6, "page": "A6", "style": {"name": "pipes", "palette": PLAIN}}
    files = files_of(**config, output={"plotter": {"preview": True}, "dpi": 200})
    assert (
        share_unlike(
            png_pixels(files[".png"]),
            svg_pixels(files[".svg"].replace(b"<defs />", b'<rect width="999" height="999" fill="white"/>'), 200),
        )
        < 0.002
    )


def test_ribbons_show_every_colour_given():
    colours = ["#ffffff", *PALETTES["bauhaus"].colours[1:], "#ff00ff", "#00ff00"]
    svg = file_of("svg", grid=4, style={"name": "ribbons", "palette": colours}).decode()
    assert [colour for colour in colours if colour not in svg] == []


@pytest.mark.slow
def test_a_picture_that_joining_spoils_is_warned_of(heard):
    tileart.generate(job_of(grid=30, generator={"picture": FACE, "connected": True}, style="pipes"))
    assert "vary.width" in heard.warnings[0]
