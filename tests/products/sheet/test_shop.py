import numpy as np
import pypdf
import pytest

from tests.products.sheet.reading import MM, make, operations, painted, pixels
from tests.support import png_pixels
from tileart.formats.cmyk import as_cmyk
from tileart.geometry.lattices import LATTICES
from tileart.styles import STYLES
from tileart.tilesets import TILESETS, built_in

TILE_STYLES = [
    name
    for name, style in STYLES.items()
    if style.abilities.cells.test(LATTICES["square"]) and any(style.needs.test(built_in(one)) for one in TILESETS)
]


def corners(box):
    return np.array([float(value) * MM for value in box])


def test_boxes_nest_and_marks_stay_outside_the_bleed(tmp_path):
    (pdf,) = make(tmp_path, {"process": "shop", "tile_size": "2in", "bleed": "1/8in", "die_line": "none"})
    pages = pypdf.PdfReader(pdf).pages
    trim, bleed, media = (corners(box) for box in (pages[0].trimbox, pages[0].bleedbox, pages[0].mediabox))
    assert len(pages) == 16
    assert trim[2:] - trim[:2] == pytest.approx(50.8, abs=0.01)
    assert (bleed - trim) * (-1, -1, 1, 1) == pytest.approx(3.175, abs=0.01)
    assert ((media - bleed) * (-1, -1, 1, 1) > 5).all()
    marks = [part for operator, parts in painted(pdf) if operator == "S" for part in parts]
    assert len(marks) == 8
    assert all(((mark < bleed[0]) | (mark > bleed[2])).any(axis=1).all() for mark in marks)


@pytest.mark.parametrize("style", TILE_STYLES)
def test_bleed_continues_the_edge_on_all_four_sides(tmp_path, style):
    own = {
        "segments": {"name": "segment70", "include": ["1236", "135"]},
        "truchet": "truchet2",
        "islands": {"name": "corner16", "include": [1, 3]},
        "floor": "plain-square",
        "stars": "plain-square",
    }
    tileset = own.get(style, "minimal4")
    (pdf,) = make(tmp_path, {"process": "shop", "tile_size": 50, "die_line": "none"}, tileset=tileset, style=style)
    for page in range(len(pypdf.PdfReader(pdf).pages[:2])):
        picture = pixels(pdf, page, per_mm=10)
        edge = round(corners(pypdf.PdfReader(pdf).pages[page].trimbox)[0] * 10)
        for turns in range(4):
            inside, on, outside = (np.rot90(picture, turns)[edge + rows, edge : edge + 500] for rows in (1, 0, -27))
            assert (np.abs(inside - outside).max(axis=1) > 40).mean() < 0.04
            assert outside.min(axis=1).max() < 250, "bare paper in the bleed"
            # No hairline at the trim, where the bleed begins.
            assert ((np.abs(inside - outside).max(axis=1) < 3) & (np.abs(on - inside).max(axis=1) > 12)).mean() < 0.02


def test_cmyk_has_no_rgb_and_keeps_black_pure(tmp_path):
    style = {"name": "vine", "palette": ["#ffffff", "#000000", "#c5423f"]}
    (pdf,) = make(tmp_path, {"process": "shop", "cmyk": True}, tileset="vine4", style=style)
    page = pypdf.PdfReader(pdf).pages[2]
    forms = [pypdf.generic.ContentStream(form.get_object(), None) for form in page["/Resources"]["/XObject"].values()]
    used = operations(pdf, 2) + [
        (operator.decode(), operands) for form in forms for operands, operator in form.operations
    ]
    assert not {"rg", "RG", "g", "G"} & {operator for operator, _ in used}
    inks = {tuple(map(float, operands)) for operator, operands in used if operator in ("k", "K")}
    assert (0, 0, 0, 1) in inks
    assert any(magenta > 0.6 and cyan < 0.3 for cyan, magenta, _, _ in inks)


def test_solid_inks_come_back_as_themselves():
    assert [as_cmyk(colour) for colour in ("#00aeef", "#ed1c24", "#ffffff")] == [
        (1, 0, 0, 0),
        (0, 1, 1, 0),
        (0, 0, 0, 0),
    ]


def test_die_lines_overprint_in_their_spot_colour_and_fonts_are_embedded(tmp_path):
    product = {"process": "shop", "tile_size": 60, "die_line": "Thru-cut", "corner_radius": 5}
    (pdf,) = make(tmp_path, product, tileset="labyrinth6", page="A3")
    resources = pypdf.PdfReader(pdf).pages[0]["/Resources"]
    assert [space.get_object()[:2] for space in resources["/ColorSpace"].values()] == [["/Separation", "/Thru-cut"]]
    assert any(state.get("/OP") for state in resources["/ExtGState"].values())
    assert all("/FontFile2" in font.get_object()["/FontDescriptor"] for font in resources["/Font"].values())
    dies = [parts[0] for operator, parts in painted(pdf) if operator == "S" and len(parts) == 1]
    assert np.array([np.ptp(die, axis=0) for die in dies]) == pytest.approx(np.full((6, 2), 60), abs=0.01)
    assert all(np.linalg.norm(die - die.min(axis=0), axis=1).min() == pytest.approx(5, abs=0.01) for die in dies)


@pytest.mark.parametrize("cut", [{"corner_radius": 5}, {"die_line": "Thru-cut"}, {"box": True}, {"tray": True}])
def test_with_no_marks_the_die_lines_have_a_file_of_their_own(tmp_path, cut):
    product = {"process": "shop", "marks": False, "tile_size": 30, **cut}
    sections = {"tileset": {"include": [3, 5]}, "style": {"name": "pipes", "palette": ["white", "black"]}}
    files = make(tmp_path, product, output={"formats": "png,pdf", "dpi": 150}, **sections)
    images = [png_pixels(file.read_bytes()) for file in files if file.suffix == ".png"]
    assert len(images) >= 2
    assert all(np.ptp(image, axis=2).max() < 10 for image in images), "a coloured line on grey artwork"
    pages = {file.name: pypdf.PdfReader(file).pages for file in files if file.suffix == ".pdf"}
    (die,) = (name for name, own in pages.items() if any(page["/Resources"].get("/ColorSpace") for page in own))
    assert die.endswith("-die.pdf")
    assert [page.trimbox for page in pages[die]] == [pages[die.replace("-die", "")][0].trimbox]


def test_a_triangle_s_back_is_trimmed_like_its_front(tmp_path):
    tileset = {"name": "triangle4"}
    (pdf,) = make(tmp_path, {"process": "shop", "backs": "pattern"}, tileset=tileset)
    front, *_, back = pypdf.PdfReader(pdf).pages
    assert [*map(float, back.trimbox)] == pytest.approx([*map(float, front.trimbox)], abs=0.01)
