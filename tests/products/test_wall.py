import csv
import io
import re

import numpy as np
import pytest
import shapely

import tileart
from tests.support import ROOT, files_of, job_of, mostly_slow, pdf_texts
from tileart.drawing.inventory import Inventory
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.lattices import LATTICES
from tileart.parts.walls import Wall
from tileart.products.plan.dimensions import LINE
from tileart.products.plan.references import references_of

SOCKET = {"size": "1560 x 600", "cutouts": [{"at": [620, 250], "size": [146, 86]}]}
WALL = Wall.model_validate(SOCKET)


def pieces(found):
    whole = found.inside.copy()
    for piece in found.cuts:
        whole[piece.cell] = False
    rings = found.corners(whole)
    return [*shapely.polygons(np.stack([rings.real, rings.imag], axis=-1)), *(piece.area for piece in found.cuts)]


@pytest.mark.parametrize("lattice", ["square", "hex", "triangle"])
@pytest.mark.parametrize(("size", "grout"), [(100, 3), (73, 0), (150, 2)])
def test_the_pieces_cover_the_wall_and_nothing_else(lattice, size, grout):
    laid = pieces(WALL.set_out(lattice, size, grout))
    surface, union = shapely.box(3, 3, 1557, 597) - shapely.box(620, 250, 766, 336), shapely.union_all(laid)
    assert sum(piece.area for piece in laid) == pytest.approx(union.area)
    assert surface.buffer(0.45).contains(union)
    assert (surface - union).buffer(-2.6 - grout).is_empty


@pytest.mark.parametrize("width", range(410, 640, 13))
def test_squares_are_balanced_with_no_sliver(width):
    wall = Wall.model_validate({"size": [width, 977 - width]})
    boxes = shapely.bounds(pieces(wall.set_out("square", 100, 3)))
    assert (boxes[:, 2:] - boxes[:, :2]).min() >= 100 / 3
    assert sorted(boxes[:, 0]) == pytest.approx(sorted(width - boxes[:, 2]))
    assert 3 <= boxes[:, 0].min() < 6.2


def test_a_size_is_found_that_needs_no_cuts():
    found = Wall.model_validate({"size": [1043, 523], "tile_sizes": "90..110"}).set_out("square", 100, 3)
    assert (found.size, found.cuts, found.inside.shape) == (101, (), (5, 10))


def plan_of(wall, **config):
    """The text of each page, and the rows of the cutting list."""
    files = files_of(
        **{"tileset": "vine4"} | config, product={"kind": "plan", "tile_size": 100, "grout": 3, "wall": wall}
    )
    return pdf_texts(files[".pdf"]), list(csv.DictReader(io.StringIO(files["-cuts.csv"].decode("utf-8-sig"))))


def heights_from_the_foot(wall, lattice="square"):
    """The level of each row's foot above the wall's, and its height."""
    boxes = shapely.bounds(pieces(Wall.model_validate(wall).set_out(lattice, 100, 3)))
    return sorted({(round(wall["size"][1] - bottom, 1), round(bottom - top, 1)) for _, top, _, bottom in boxes})


def test_whole_tiles_rise_from_the_worktop_and_only_the_top_row_is_cut():
    assert heights_from_the_foot({"size": [1830, 610]}) == [*((3 + 103 * row, 100) for row in range(5)), (518, 89)]


def test_two_rows_are_cut_only_to_avoid_a_sliver_or_on_a_floor():
    for wall in ({"size": [1830, 540]}, {"size": [1830, 610], "start": "Middle"}):
        (_, lowest), *_, (_, highest) = heights_from_the_foot(wall)
        assert 50 < lowest == highest < 100


def test_a_socket_that_leaves_a_sliver_does_not_lift_the_first_row():
    assert heights_from_the_foot({"size": [1830, 610], "cutouts": [{"at": [600, 210], "size": [300, 86]}]})[0] == (
        3,
        100,
    )


@pytest.mark.parametrize("lattice", ["triangle", "4.8.8", "3.6.3.6"])
def test_other_tiles_with_a_flat_foot_stand_on_the_worktop_too(lattice):
    found = Wall.model_validate({"size": [1200, 600]}).set_out(lattice, 100, 0)
    whole = found.inside.copy()
    for piece in found.cuts:
        whole[piece.cell] = False
    assert found.slivers or found.corners(whole).imag.max() == pytest.approx(597)


def test_a_cupboard_is_an_edge_and_a_pipe_has_a_round_hole():
    cutouts = [{"at": [0, 0], "size": [400, 300]}, {"at": [754, 444], "diameter": "28mm"}]
    wall = {"size": [1200, 600], "gap": 4, "cutouts": cutouts}
    laid = shapely.union_all(pieces(Wall.model_validate(wall).set_out("square", 100, 3)))
    assert laid.distance(shapely.box(0, 0, 400, 300)) == pytest.approx(4)
    assert laid.distance(shapely.Point(754, 444)) == pytest.approx(14, abs=0.02)
    assert laid.contains(shapely.Point(754 + 11, 444 + 11))
    pages, _ = plan_of(wall)
    assert "B 754 156 Ø 28 centre" in pages[1]
    assert any(page.startswith("Template") and "Ø 28" in page for page in pages)


def test_a_straight_cut_has_its_measure_and_a_notch_its_template():
    pages, cuts = plan_of(SOCKET)
    by_place = {(int(cut["row"]), int(cut["column"])): cut["cut"] for cut in cuts}
    assert len(cuts) == 16 + 2 * 5 + 4
    assert [by_place[place] for place in ((1, 1), (6, 2), (6, 16))] == [
        "Keep the right 54.5",
        "Keep the bottom 79",
        "Keep the left 54.5 and the bottom 79",
    ]
    notched = [place for place, cut in by_place.items() if cut.startswith("Template")]
    assert notched == [(3, 7), (3, 8), (4, 7), (4, 8)]
    templates = [page for page in pages if page.startswith("Template")]
    assert len(templates) == 4
    assert all(words in templates[0] for words in ("R3 C7", "44.5", "55.5", "45", "55"))


def test_cuts_that_are_alike_share_one_template():
    sockets = [{"at": [140 + 309 * number, 240], "size": [40, 40]} for number in range(4)]
    pages, cuts = plan_of({"size": [1548, 600], "cutouts": sockets})
    assert [cut["cut"] for cut in cuts if cut["notched"] == "yes"] == ["Template 1"] * 4
    assert sum(page.startswith("Template") for page in pages) == 1


@pytest.mark.parametrize("lattice", mostly_slow([name for name in LATTICES if name != "round"], quick=3))
@pytest.mark.parametrize("height", [500, 585])
def test_on_any_lattice_the_measures_give_the_piece_and_the_numbers_start_at_1(lattice, height):
    wall = {"size": [900, height], "cutouts": [{"at": [0, 0], "size": [300, 200]}, {"at": [600, 300], "diameter": 30}]}
    product = {"kind": "plan", "tile_size": 100, "grout": 3, "wall": wall}
    job = job_of(grid={"lattice": lattice}, product=product)
    artwork = tileart.lay_out(job)
    found = Wall.model_validate(wall).set_out(lattice, 100, 3, seed=1)
    references = references_of(found.lattice, found.inside, rises=True)
    numbers = [references.numbers_of(tuple(cell)) for cell in np.argwhere(found.inside)]
    assert np.min(numbers, axis=0).tolist() == [1, 1]
    assert len(set(numbers)) == len(numbers)

    cuts = {(row, column): cut for row, column, *_, cut in artwork.documents[1].table[1:]}
    for piece in found.cuts:
        if measures := re.findall(r"(left|right|top|bottom) ([\d.]+)", cuts[references.numbers_of(piece.cell)]):
            corners = found.corners_at(piece.cell)
            tile = shapely.Polygon(np.column_stack([corners.real, corners.imag]))
            assert cut_by_measure(tile, measures).symmetric_difference(piece.area).area < 0.06 * tile.length

    for page in artwork.pages:
        shown = Inventory(page.items)
        lines = [
            shapely.LineString(paths.flatten(line, 0.1))
            for shape in shown.shapes
            if shape.paint == LINE
            for line in paths.subpaths(shape.path)
        ]
        # A split template runs on under its sheet's footer, where it is hidden.
        for text in (text for text in shown.texts if lines and not text.text.startswith("Page")):
            ink = shapely.box(text.ink.left, text.ink.top, text.ink.right, text.ink.bottom)
            assert not shapely.intersects(ink, lines).any(), text.text


def cut_by_measure(tile, measures):
    left, top, right, bottom = tile.bounds
    for side, length in measures:
        length = float(length)
        kept = {
            "left": (left, top, left + length, bottom),
            "right": (right - length, top, right, bottom),
            "top": (left, top, right, top + length),
            "bottom": (left, bottom - length, right, bottom),
        }
        tile = tile.intersection(shapely.box(*kept[side]))
    return tile


def test_a_door_may_part_the_wall_and_the_sheet_still_holds_what_the_plan_lays():
    wall = {"size": [1200, 600], "cutouts": [{"at": [400, 0], "size": [400, 600]}]}
    plan, sheet = (
        files_of(tileset="vine4", product={"kind": kind, "wall": wall}, output="csv")[".csv"]
        for kind in ("plan", "sheet")
    )
    assert plan == sheet
    assert sum(int(row["count"]) for row in csv.DictReader(io.StringIO(plan.decode("utf-8-sig")))) == 2 * 4 * 6


def test_a_toe_is_cut_off_and_what_cannot_be_helped_is_warned_of(heard):
    _, cuts = plan_of({"size": [1200, 600], "cutouts": [{"at": [0, 0], "size": [300, 387]}]})
    assert {cut["notched"] for cut in cuts} == {"no"}
    assert "beside 3 tiles the gap is wider" in heard.warnings[-1]
    plan_of({"size": [1200, 600], "cutouts": [{"at": [700, 199], "size": [86, 86]}]})
    assert "narrow arm at R4 C8" in heard.warnings[-1]


def test_an_upstand_with_no_whole_tile_still_has_a_first_one():
    pages, _ = plan_of({"size": [3000, 100]})
    assert "Lay the dotted tile, R1 C15, first" in pages[1]


def test_a_large_tile_s_template_turns_the_page_and_its_lengths_add_up():
    wall = {"size": [1500, 600], "cutouts": [{"at": [680, 530], "diameter": 28}]}
    pages = tileart.lay_out(job_of(product={"wall": wall, "tile_size": 146.5, "grout": 3})).pages
    assert [page.width for page in pages] == [297, 297, 297, 210, 297]
    figures = (text.text for text in Inventory(pages[3].items).texts if text.colour == LINE.colour)
    lengths = [float(words) for words in figures if "Ø" not in words]
    assert sum(lengths) == pytest.approx(2 * 146.5)


def test_a_layout_that_was_stored_for_a_wall_still_fits_it():
    stored = {"method": "load", "file": str(ROOT / "tests" / "compatibility" / "wall.json")}
    pages, cuts = plan_of(SOCKET, generator=stored)
    assert "16 columns × 7 rows" in pages[0]
    assert (cuts[0]["width_mm"], cuts[0]["height_mm"]) == ("57.5", "41.0")


@pytest.mark.parametrize(
    ("wall", "words"),
    [
        ({"size": "5 x 600"}, "leaves nothing"),
        ({"size": "900 x 600", "cutouts": [{"at": [5, 5]}]}, "either a `size` or a `diameter`"),
        ({"size": "900 x 600", "cutouts": [{"at": [950, 5], "diameter": 20}]}, "off the wall"),
    ],
)
def test_a_wall_that_makes_no_sense_is_refused(wall, words):
    with pytest.raises(tileart.ConfigError, match=words):
        job_of(product={"wall": wall})


@pytest.mark.parametrize(("page", "is_split"), [("A4", False), ("A6", True)])
def test_a_template_is_true_to_size(page, is_split):
    job = job_of(tileset="vine4", page=page, product={"kind": "plan", "tile_size": 100, "grout": 3, "wall": SOCKET})
    shapes = [item for page in tileart.lay_out(job).pages for item in page.items if isinstance(item, Shape)]
    uncut = [paths.bounds(shape.path) for shape in shapes if shape.paint == Paint("#d9d9d9")]
    full_size = [box for box in uncut if (box.width, box.height) == pytest.approx((100, 100))]
    # A split template is on each of its sheets, and small on their map.
    assert len(uncut) - len(full_size) == (4 if is_split else 0)
    assert len(full_size) > 4 if is_split else len(full_size) == 4


def test_a_sheet_for_the_wall_holds_what_its_plan_needs():
    both = {"tile_size": 100, "grout": 3, "wall": SOCKET}
    plan, sheet = (
        files_of(tileset="vine4", product={"kind": kind, **both}, output={"formats": "csv"})[".csv"]
        for kind in ("plan", "sheet")
    )
    assert plan == sheet


@pytest.mark.parametrize("process", ["home", "shop", "laser", "ceramic", "print3d"])
@pytest.mark.parametrize("size", [{}, {"tile_size": 60, "grout": 3}])
def test_every_process_sets_out_a_wall_as_its_plan_does(process, size):
    plan, sheet = (
        tileart.generate(job_of(tileset="vine4", product={**product, "wall": "500 x 300", **size}))
        for product in ({"kind": "plan"}, {"kind": "sheet", "process": process})
    )
    assert plan.ids == sheet.ids


@pytest.mark.parametrize(
    ("product", "is_needed"),
    [
        ({"kind": "plan", "wall": SOCKET}, True),
        ({"kind": "sheet", "wall": SOCKET}, True),
        ({"kind": "plan"}, True),
        ({"kind": "sheet", "copies": "layout"}, True),
        ({"kind": "sheet", "tray": True}, False),
        ({"kind": "poster"}, False),
    ],
)
def test_a_sheet_and_a_plan_say_that_they_need_a_seed(heard, product, is_needed):
    job_of(product=product)
    assert heard.warnings == []
    job = tileart.build_job({"product": product})
    assert [f"`seed: {job.seed}`" in text for text in heard.warnings] == ([True] if is_needed else [])
