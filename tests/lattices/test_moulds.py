"""Real tiles of the lattices that are made from polygons, read back from a maker's files and laid by the plan."""

import csv
import io
from collections import Counter

import ezdxf
import ezdxf.path
import numpy as np
import pytest
import shapely
import trimesh
from shapely import affinity

import tileart
from tests.support import files_of, job_of, mostly_slow, pdf_texts, png_pixels, share_unlike
from tileart.drawing.pages import Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import as_rows, cells_of
from tileart.geometry.lattices import LATTICES
from tileart.parts.counts import Spares
from tileart.parts.kinds import Kinds
from tileart.parts.tiles import TileMeasures, parts_of_set
from tileart.parts.walls import Wall
from tileart.processes import PROCESSES
from tileart.products.plan.references import references_of
from tileart.runtime.errors import ConfigError
from tileart.tilesets import built_in

REPEATING = [name for name, kind in LATTICES.items() if kind.is_of_polygons and kind.wrap_step]
SIZE, GROUT = 120, 3
MEASURES = {"tile_size": SIZE, "grout": GROUT}


def maze_on(lattice):
    rows, columns = LATTICES[lattice].wrap_step
    grid = {"lattice": lattice, "columns": 3 * columns, "rows": 3 * rows}
    return {"grid": grid, "generator": "maze", "style": "pipes"}


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def cut_tiles(config):
    """For each id, the outline and the engraving of every copy that a laser makes."""
    product = {"process": "laser", "copies": "layout", "kerf": 0, "labels": "none", **MEASURES}
    files = files_of(**config, product=product, page={"size": [4000, 4000]}, output="dxf csv")
    drawing = ezdxf.read(io.StringIO(files[".dxf"].decode())).modelspace()

    def areas(layer):
        lines = (ezdxf.path.make_path(line) for line in drawing.query(f'LWPOLYLINE[layer=="{layer}"]'))
        # A DXF's y points up.
        return [shapely.Polygon([(point.x, -point.y) for point in line.flattening(0.01)]) for line in lines]

    ids = [row["id"] for row in rows_of(files[".csv"]) for _ in range(int(row["total"]))]
    engravings = areas("ENGRAVE")
    tiles = {}
    for name, outline in zip(ids, areas("CUT"), strict=True):
        on_it = [area.buffer(0) for area in engravings if outline.contains(area.representative_point())]
        tiles.setdefault(name, []).append((outline, shapely.union_all(on_it)))
    return tiles


def read_plan(config):
    """The plan's first words, and the outline, number and angle of each place on its map."""
    pages = tileart.lay_out(job_of(**config, product={"kind": "plan", **MEASURES}, page="A2")).pages
    words = [item.text for item in pages[0].items if isinstance(item, Text)]
    items = pages[-1].items
    (joints,) = (item.path for item in items if isinstance(item, Shape) and item.paint == Paint("#000000", 0.2))
    places = []
    for ring in paths.subpaths(joints):
        outline = shapely.Polygon(paths.flatten(ring, 0.01))
        number, angle = (
            item.text for item in items if isinstance(item, Text) and outline.contains(shapely.Point(item.ink.centre))
        )
        places.append((outline, number, int(angle.removesuffix("°"))))
    return words, places


def with_grout(tile):
    return tile.buffer(GROUT / 2, join_style="mitre")


@pytest.mark.parametrize("lattice", [pytest.param(name, marks=pytest.mark.slow) for name in REPEATING])
def test_cut_tiles_laid_by_the_plan_leave_even_joints_and_join_their_paths(lattice):
    config = maze_on(lattice)
    tiles = cut_tiles(config)
    words, places = read_plan(config)
    largest = max((outline for copies in tiles.values() for outline, _ in copies), key=lambda outline: outline.area)
    scale = (with_grout(largest).area / max(outline.area for outline, _, _ in places)) ** 0.5

    laid, engraved = [], []
    for place, number, degrees in places:
        place = affinity.scale(place, scale, scale, origin=(0, 0))
        (name,) = (
            name
            for name, copies in tiles.items()
            if name.endswith(f"-{number}")
            and copies
            and with_grout(copies[0][0]).area == pytest.approx(place.area, rel=1e-3)
        )
        outline, engraving = tiles[name].pop()
        centre = with_grout(outline).centroid
        shift = place.centroid.x - centre.x, place.centroid.y - centre.y
        laid.append(affinity.translate(affinity.rotate(outline, degrees, centre), *shift))
        engraved.append(affinity.translate(affinity.rotate(engraving, degrees, centre), *shift))
    assert not any(tiles.values()), "tiles are left over"

    for number, tile in enumerate(laid):
        assert shapely.distance(tile, np.delete(laid, number)).min() == pytest.approx(GROUT, abs=0.02)
    # With its share of the grout, each tile just meets its neighbours: there is no overlap, and no crack.
    grouted = [with_grout(tile) for tile in laid]
    floor = shapely.union_all(shapely.buffer(grouted, 0.02, join_style="mitre"))
    assert isinstance(floor, shapely.Polygon)
    assert not floor.interiors
    assert floor.area == pytest.approx(sum(tile.area for tile in grouted), rel=1e-3)
    left, top, right, bottom = shapely.total_bounds(laid)
    (finished,) = (line for line in words if line.startswith("Finished size"))
    width, _, height = finished.split()[2:5]
    assert (float(width), float(height)) == pytest.approx((right - left, bottom - top), abs=0.1)

    # A maze's paths are all one piece, which one tile that was turned wrongly would break.
    assert isinstance(shapely.union_all(shapely.buffer(engraved, 0.6 * GROUT)), shapely.Polygon)

    # The largest tile is `tile_size` across its flats or, for a pentagon, at its widest.
    corners = shapely.get_coordinates(largest)
    widest = np.linalg.norm(corners[:, None] - corners, axis=-1).max()
    assert (widest if lattice == "cairo" else 2 * largest.exterior.distance(largest.centroid)) == pytest.approx(
        SIZE, abs=0.01
    )


@pytest.mark.parametrize(
    ("tileset", "kinds"),
    [
        ("4.6.12", {"dodecagon": 1, "hexagon": 1, "square": 1}),
        # These are the numbers of two-coloured necklaces. A Cairo pentagon has no turn on to itself.
        ("4.8.8-paths", {"octagon": 36, "square": 6}),
        ("cairo-paths", {"pentagon": 32}),
        pytest.param("3.12.12-paths", {"dodecagon": 352, "triangle": 4}, marks=pytest.mark.slow),
    ],
)
def test_a_whole_set_has_one_kind_for_all_the_turns_of_a_pattern(tileset, kinds):
    job = job_of(tileset=tileset, product="sheet")
    parts = parts_of_set(job.tileset, job.look, TileMeasures(SIZE, GROUT), 1, Spares())
    assert Counter(part.id.partition("-")[0] for part in parts) == kinds


@pytest.mark.parametrize(("style", "is_one_kind"), [("pipes", True), ("stitch", False)])
def test_a_decagon_is_turned_by_a_tenth_only_if_its_drawing_allows(style, is_one_kind):
    look = job_of(tileset="decagon-bowtie-paths", style=style, product="sheet").look
    dead_ends = [
        kind
        for kind in Kinds(built_in("decagon-bowtie-paths"), look).of_whole_set()
        if kind.shape.name == "decagon" and kind.tile.path_sides().bit_count() == 1
    ]
    # One kind opens on to a bow tie's waist. Of the others, only those that are opposite are always alike.
    assert len(dead_ends) == (2 if is_one_kind else 4)


@pytest.mark.slow
@pytest.mark.parametrize("process", PROCESSES)
@pytest.mark.parametrize("lattice", ["3.4.6.4", "decagon-bowtie"])
def test_every_process_makes_what_the_plan_lists(process, lattice):
    config = maze_on(lattice)
    measures = {"tile_size": 50, "grout": 1}
    has_solids = process in ("print3d", "ceramic")
    product = {"process": process, "copies": "layout", **measures}
    files = files_of(**config, product=product, output="pdf csv stl" if has_solids else "pdf csv")
    listed = rows_of(files[".csv"])
    assert listed == rows_of(files_of(**config, product={"kind": "plan", **measures}, output="csv")[".csv"])
    assert sum(int(row["count"]) for row in listed) == tileart.generate(job_of(**config)).inside.sum()
    solids = [trimesh.load(io.BytesIO(data), "stl") for name, data in files.items() if name.endswith(".stl")]
    assert len(solids) == (len(listed) if has_solids else 0)
    assert all(solid.is_watertight for solid in solids)


@pytest.mark.parametrize("lattice", mostly_slow([*REPEATING, "penrose", "spectre-curved"], quick=1))
def test_the_pieces_cover_a_floor_and_nothing_else(lattice):
    wall = Wall.model_validate({"size": [900, 700], "cutouts": [{"at": [320, 250], "size": [146, 86]}]})
    setting_out = wall.set_out(lattice, SIZE if lattice in REPEATING else 40, GROUT)
    cuts = {piece.cell: piece.area for piece in setting_out.cuts}
    cells = map(tuple, np.argwhere(setting_out.inside).tolist())
    laid = [cuts.get(cell) or shapely.Polygon(as_rows(setting_out.corners_at(cell))) for cell in cells]
    surface = shapely.box(0, 0, 900, 700) - shapely.box(320, 250, 466, 336)
    union = shapely.union_all(laid)
    assert sum(piece.area for piece in laid) == pytest.approx(union.area)
    assert surface.buffer(0.45).contains(union)
    assert (surface - union).buffer(-2.6 - GROUT).is_empty


def test_a_floor_of_whole_octagons_cuts_only_its_dots():
    wall = {"size": [6 * 153 - 3, 4 * 153 - 3], "gap": 0}
    files = files_of(tileset="4.8.8", product={"kind": "plan", "tile_size": 150, "grout": 3, "wall": wall})
    assert {row["id"]: row["count"] for row in rows_of(files[".csv"])} == {"octagon": "24", "square": "35"}
    cuts = rows_of(files["-cuts.csv"])
    assert Counter(cut["tile"] for cut in cuts) == {"square": 20}
    assert [(cut["row"], cut["column"]) for cut in cuts[:2]] == [("1", "1"), ("1", "3")]
    assert "Square: edges of 60.4 mm" in pdf_texts(files[".pdf"])[0]


@pytest.mark.slow
@pytest.mark.parametrize("lattice", [*REPEATING, "penrose", "spectre"])
def test_no_two_tiles_have_one_row_and_column(lattice):
    tiling = tileart.generate(job_of(grid={"lattice": lattice, "columns": 24, "rows": 24}))
    references = references_of(tiling.geometry, tiling.inside, rises=False)
    assert len({references.numbers_of(cell) for cell in cells_of(tiling.inside)}) == tiling.inside.sum()


@pytest.mark.slow
def test_a_map_has_room_for_the_spectre_s_long_ids():
    files = files_of(tileset="spectre128", grid={"columns": 7}, product="plan", page="A4")
    assert pdf_texts(files[".pdf"])[-1].count("°") == 49


@pytest.mark.parametrize("kind", ["plan", "sheet"])
def test_grout_that_would_cut_a_bow_tie_in_two_is_refused(kind):
    with pytest.raises(ConfigError, match=r"product.grout.*tile_size.*bowtie"):
        job_of(tileset="decagon-bowtie", product={"kind": kind, "tile_size": 40, "grout": 4})


@pytest.mark.parametrize("lattice", mostly_slow(REPEATING, quick=1))
@pytest.mark.parametrize("drop", [None, pytest.param("half", marks=pytest.mark.slow)])
def test_a_repeat_s_bleed_is_the_start_of_the_next_copy(lattice, drop):
    rows, columns = LATTICES[lattice].wrap_step
    grid = {"lattice": lattice, "columns": 2 * columns, "rows": 2 * rows, "border": "wrap"}
    product = {"repeat": {"width": 100, "drop": drop}}
    config = {"grid": grid, "generator": "random", "style": "pipes", "product": product, "page": {"bleed": 20}}
    files = files_of(**config, output={"formats": "png", "dpi": 127})
    pixels = png_pixels(files["-whole.png" if drop else ".png"])
    both_bleeds = 2 * 20 * 5
    assert share_unlike(pixels[:, :both_bleeds], pixels[:, -both_bleeds:]) < 0.002
    assert share_unlike(pixels[:both_bleeds], pixels[-both_bleeds:]) < 0.002
