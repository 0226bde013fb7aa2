import csv
import io

import numpy as np
import pytest
import shapely

import tileart
from tests.support import files_of, job_of, pdf_texts
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.setting_out import set_out
from tileart.parts.walls import Wall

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
    surface, union = shapely.box(0, 0, 1560, 600) - shapely.box(620, 250, 766, 336), shapely.union_all(laid)
    assert sum(piece.area for piece in laid) == pytest.approx(union.area)
    assert surface.buffer(0.45).contains(union)
    assert (surface - union).buffer(-2.6 - grout).is_empty


@pytest.mark.parametrize("width", range(410, 640, 13))
def test_squares_are_balanced_with_no_sliver(width):
    wall = Wall.model_validate({"size": [width, 977 - width]})
    boxes = shapely.bounds(pieces(set_out("square", wall.box, (), (100, 100), 3)))
    assert (boxes[:, 2:] - boxes[:, :2]).min() >= 100 / 3
    assert sorted(boxes[:, 0]) == pytest.approx(sorted(width - boxes[:, 2]))


def test_a_size_is_found_that_needs_no_cuts():
    found = Wall.model_validate({"size": [1037, 517], "tile_sizes": "90..110"}).set_out("square", 100, 3)
    assert (found.size, found.cuts, found.inside.shape) == (101, (), (5, 10))


def test_the_plan_lists_every_cut_and_has_a_template_for_each_notch():
    files = files_of(tileset="vine4", product={"kind": "plan", "tile_size": 100, "grout": 3, "wall": SOCKET})
    cuts = list(csv.DictReader(io.StringIO(files["-cuts.csv"].decode("utf-8-sig"))))
    assert len(cuts) == 2 * 16 + 2 * 5 + 2
    assert (cuts[0]["width_mm"], cuts[0]["height_mm"]) == ("57.5", "41.0")
    assert [(cut["row"], cut["column"]) for cut in cuts if cut["notched"] == "yes"] == [("4", "7"), ("4", "8")]
    first, second = (text for text in pdf_texts(files[".pdf"]) if text.startswith("Template"))
    assert all(length in first for length in ("44.5", "55.5", "86"))
    assert all(length in second for length in ("87.5", "12.5"))


@pytest.mark.parametrize(("page", "is_split"), [("A4", False), ("A6", True)])
def test_a_template_is_true_to_size(page, is_split):
    job = job_of(tileset="vine4", page=page, product={"kind": "plan", "tile_size": 100, "grout": 3, "wall": SOCKET})
    shapes = [item for page in tileart.lay_out(job).pages for item in page.items if isinstance(item, Shape)]
    uncut = [paths.bounds(shape.path) for shape in shapes if shape.paint == Paint("#d9d9d9")]
    full_size = [box for box in uncut if (box.width, box.height) == pytest.approx((100, 100))]
    # A split template is on each of its sheets, and small on their map.
    assert len(uncut) - len(full_size) == (2 if is_split else 0)
    assert len(full_size) > 2 if is_split else len(full_size) == 2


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
