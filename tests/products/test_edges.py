"""Finished edges, judged from the areas that finally show on the page."""

import subprocess
import sys

import numpy as np
import pytest
import shapely
from PIL import Image
from shapely import affinity

import tileart
from tests.support import file_of, files_of, job_of, mostly_slow, png_pixels
from tileart.geometry.outlines import area_within
from tileart.geometry.warp import warp_through

PAGE = {"size": [200, 200], "margin": 20}
SOLID_FLOOR = {"name": "floor", "joint": 0, "palette": ["white", "black", "navy"], "edge": "frameless"}
LATTICES = ["square", "hex", "triangle", "round", "penrose", "spectre-curved", "4.8.8", "cairo"]
NO_ARROWS = {"arrows": False}


def page_of(**config):
    return tileart.lay_out(job_of(**{"page": PAGE, **config})).pages[0]


def ink_of(**config):
    """All that is inked, with the hairs between abutting colours closed."""
    return shapely.union_all([area.buffer(0.02) for area in page_of(**config).areas().values()]).buffer(-0.02)


def parts_of(area):
    return [part for part in shapely.get_parts(area) if part.area > 0.05]


def radii_of(ring, centre=(100, 100)):
    return np.hypot(*(shapely.get_coordinates(ring.segmentize(1)) - centre).T)


# Cut


@pytest.mark.parametrize("lattice", mostly_slow([name for name in LATTICES if name != "round"], 3))
def test_a_floor_covers_a_rectangle_and_nothing_else(lattice):
    ink = ink_of(style=SOLID_FLOOR, grid={"lattice": lattice, "columns": 9})
    assert ink.envelope.difference(ink).area < 1
    assert max(ink.bounds[2] - ink.bounds[0], ink.bounds[3] - ink.bounds[1]) == pytest.approx(160, abs=0.1)


@pytest.mark.parametrize("lattice", mostly_slow(LATTICES, 3))
def test_a_ring_of_few_tiles_is_truly_round(lattice):
    [ring] = parts_of(ink_of(style=SOLID_FLOOR, grid={"lattice": lattice, "mask": "ring", "rows": 8}))
    [hole] = [hole for hole in ring.interiors if shapely.Polygon(hole).area > 0.05]
    assert radii_of(ring.exterior) == pytest.approx(80, abs=0.1)
    assert radii_of(hole) == pytest.approx(36, abs=0.1)


def test_a_letter_has_straight_sides():
    letter = ink_of(style=SOLID_FLOOR, grid={"lattice": "hex", "mask": {"text": "V"}})
    assert len(letter.simplify(0.1).exterior.coords) <= 11


def test_a_picture_is_traced_smoothly():
    y, x = np.mgrid[-200:200, -200:200] + 0.5
    disc = ink_of(style=SOLID_FLOOR, grid={"lattice": "square", "mask": {"image": np.hypot(x, y) < 190}, "columns": 8})
    assert radii_of(disc.exterior) == pytest.approx(80, abs=0.3)


def test_a_mask_that_is_drawn_is_its_cells():
    ink = ink_of(style=SOLID_FLOOR, grid={"lattice": "square", "mask": "#./##"})
    assert ink.area == pytest.approx(3 * 80**2, rel=1e-3)


def test_the_frame_is_a_band_and_a_line_within_the_margins():
    style = SOLID_FLOOR | {"edge": "finished"}
    parts = parts_of(ink_of(style=style, grid={"mask": "circle", "columns": 8}))
    outer_radii = sorted(radii_of(part.exterior).mean() for part in parts)
    assert len(parts) == 3
    assert outer_radii[-1] == pytest.approx(80, abs=0.1)


def test_whole_tiles_are_left_ragged():
    ink = ink_of(style=SOLID_FLOOR | {"edge": "whole"}, grid={"columns": 8})
    assert ink.area < 0.9 * ink.envelope.area


def test_a_pen_stays_within_the_outline():
    style = {"name": "floor", "arcs": True, "edge": "frameless"}
    strokes = page_of(style=style, grid={"mask": "circle", "columns": 6}).strokes()
    points = np.concatenate([line for lines in strokes.values() for line in lines])
    assert 79 < np.hypot(*(points - 100).T).max() < 80.05


def test_tiles_of_pixels_are_cut_too(tmp_path):
    Image.new("RGB", (20, 20), "red").save(tmp_path / "red.png")
    tileset = {"tiles": [{"id": "a", "edges": [0] * 4, "art": str(tmp_path / "red.png")}]}
    config = {"tileset": tileset, "style": {"edge": "frameless"}, "grid": {"mask": "circle", "columns": 7}}
    is_red = png_pixels(file_of("png", 50.8, page=PAGE, **config))[..., 1] < 128
    y, x = np.indices(is_red.shape) - 199.5
    assert (is_red != (np.hypot(x, y) < 160)).mean() < 0.004


@pytest.mark.parametrize("style", ["wedges", "pipes"])
def test_a_layout_file_keeps_its_outline(style, tmp_path):
    config = {"page": PAGE, "style": style, "output": {"formats": ["json", "png"], "dpi": 40}}
    files = files_of(grid={"mask": {"text": "O"}}, **config)
    (tmp_path / "o.json").write_bytes(files[".json"])
    again = files_of(generator={"method": "load", "file": str(tmp_path / "o.json")}, **config)
    assert np.array_equal(png_pixels(files[".png"]), png_pixels(again[".png"]))


def test_a_rectangle_of_squares_is_finished_without_shapely():
    program = (
        "import sys, tileart\n"
        "for style in ('wedges', 'pipes'): tileart.lay_out(tileart.build_job({'style': style, 'grid': 6}))\n"
        "assert 'shapely' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


# Bent


def test_a_warp_takes_its_pins_to_their_places_and_leaves_the_rest():
    pins = 5 * np.exp(2j * np.pi * np.arange(30) / 30)
    shifts = 0.3 * np.random.default_rng(1).normal(size=30) * np.sign(pins)
    warp = warp_through(pins, shifts, np.zeros(30))
    assert warp.move(pins) == pytest.approx(pins + shifts, abs=1e-5)
    assert warp.move(np.array([0j, 20])) == pytest.approx([0, 20])
    step = 1e-6 * (1 + 2j)
    assert warp.at(pins).carry(step) == pytest.approx(warp.move(pins + step) - warp.move(pins), abs=1e-9)


@pytest.mark.parametrize("columns", [8, 10])
def test_pipes_follow_a_circle_more_closely_than_their_cells(columns):
    def roughness(edge):
        config = {"grid": {"mask": "circle", "columns": columns}}
        config["generator"] = {"method": "labyrinth", "loop": True}
        hull = ink_of(style={"name": "pipes", "edge": edge}, **config).convex_hull
        return np.ptp(radii_of(hull.exterior, hull.centroid.coords[0]))

    assert roughness("finished") < 0.7 * roughness("whole")


BENT_MAZES = [(lattice, mask) for lattice in LATTICES for mask in ("heart", "star", "ring", {"text": "S"})]


@pytest.mark.parametrize("lattice_and_mask", mostly_slow(BENT_MAZES, 3))
def test_bent_pipes_neither_touch_nor_part(lattice_and_mask):
    """A maze is a tree, so its ink is one piece with no holes."""
    lattice, mask = lattice_and_mask
    grid = {"lattice": lattice, "mask": mask, "rows": 14}
    [maze] = parts_of(ink_of(style="pipes", generator="maze", grid=grid, product=NO_ARROWS))
    assert [hole for hole in maze.interiors if shapely.Polygon(hole).area > 1] == []
    assert shapely.box(19, 19, 181, 181).covers(maze)


def test_the_route_stays_in_its_bent_pipes():
    config = {"style": {"name": "pipes", "palette": ["white", "black", "red"]}, "generator": "maze"}
    config["grid"] = {"mask": "heart", "columns": 10}
    pipes = ink_of(product=NO_ARROWS, **config)
    route = page_of(product=NO_ARROWS | {"solution": True}, **config).areas()["#ff0000"]
    assert route.area > 500
    assert pipes.covers(route)


@pytest.mark.parametrize(
    ("lattice", "symmetry", "degrees"), [("square", "quarter-turn", 90), ("square", "half-turn", 180)]
)
@pytest.mark.parametrize("mask", ["ring", "circle"])
def test_a_symmetric_layout_stays_symmetric(lattice, symmetry, degrees, mask):
    border = "open" if mask == "ring" else "closed"
    generator = {"method": "random", "symmetry": symmetry}
    grid = {"lattice": lattice, "mask": mask, "columns": 12, "rows": 12, "border": border}
    ink = ink_of(style="pipes", generator=generator, grid=grid)
    assert ink.symmetric_difference(affinity.rotate(ink, degrees)).area < 0.01 * ink.area


def test_a_word_is_the_outer_wall_of_its_maze():
    walls = ink_of(style="walls", generator="maze", grid={"mask": {"text": "V"}}, product=NO_ARROWS)
    left, top, _, bottom = walls.bounds
    heights = np.linspace(top + 20, bottom - 20, 30)
    lefts = [walls.intersection(shapely.LineString([(left - 1, y), (200, y)])).bounds[0] for y in heights]
    slope_and_start = np.polyfit(heights, lefts, 1)
    assert np.abs(np.polyval(slope_and_start, heights) - lefts).max() < 0.3


def test_bent_and_still_cells_meet_without_a_seam():
    config = {"style": "pipes", "generator": "maze", "grid": {"mask": "circle", "columns": 20}, "page": PAGE}
    assert len(parts_of(page_of(product=NO_ARROWS, **config).areas()["#1b2a41"])) == 1


# Ends


@pytest.mark.parametrize("lattice", ["square", "hex"])
@pytest.mark.parametrize("generator", ["maze", "random"])
def test_no_pipe_is_sawn_off(lattice, generator):
    """A disc nearly as wide as the pipe can reach all of it, as it could not a square corner."""

    def area_out_of_reach(edge):
        style = {"name": "pipes", "edge": edge}
        ink = ink_of(style=style, generator=generator, grid={"lattice": lattice, "columns": 6}, product=NO_ARROWS)
        return ink.difference(ink.buffer(-3).buffer(3.1)).area

    assert area_out_of_reach("finished") < 0.01
    assert area_out_of_reach("whole") > 1


def test_a_hollow_entrance_stays_open():
    ink = ink_of(style={"name": "pipes", "finish": "hollow"}, generator="maze", grid=5, product=NO_ARROWS)
    assert [len(wall.interiors) for wall in parts_of(ink)] == [0, 0]


# Backing


def test_lines_beneath_a_backing_end_on_its_frame():
    lower = {"style": {"name": "truchet", "palette": ["white", "red"]}, "grid": 14}
    upper = {"style": {"name": "pipes", "palette": ["white", "blue"]}, "grid": {"mask": "circle", "columns": 12}}
    upper["generator"] = {"method": "labyrinth", "loop": True}
    areas = page_of(layers=[lower, upper | {"size": "50%"}]).areas()
    frame = max(parts_of(areas["#0000ff"]), key=lambda part: part.envelope.area)
    assert np.ptp(radii_of(frame.exterior, frame.centroid.coords[0])) < 0.3
    assert areas["#ff0000"].intersection(shapely.Polygon(frame.exterior)).area < 0.1
    assert areas["#ff0000"].distance(frame) < 0.01


def test_pieces_alone_give_a_packing():
    assert len(tileart.generate(job_of(style="pieces")).pieces) == 12


@pytest.mark.parametrize("page", [[200, 200], [200, 283], [283, 200]])
def test_a_floor_that_never_repeats_is_cut_with_no_specks(page):
    tiles = shapely.get_parts([*page_of(style={"name": "floor", "edge": "frameless"}, page=page).areas().values()])
    areas = shapely.area(tiles)
    assert areas.min() > 0.01 * np.median(areas)


def test_a_girih_panel_is_cut_through_its_decagons():
    tiling = tileart.generate(job_of(style="stars", grid={"lattice": "girih"}))
    left, top, right, bottom = area_within(tiling.contours).bounds
    cells = [shapely.Polygon(tiling.outline(tuple(cell))) for cell in np.argwhere(tiling.inside)]
    largest = max(shapely.area(cells))
    middles = shapely.get_coordinates([cell.centroid for cell in cells if cell.area > 0.99 * largest])
    for axis, cut in (0, left), (0, right), (1, top), (1, bottom):
        assert np.abs(middles[:, axis] - cut).min() < 1e-3


@pytest.mark.parametrize("margin", [4, 20])
@pytest.mark.parametrize("columns", [4, 30])
def test_the_arrows_of_pipes_keep_within_the_margin_and_off_the_pipes(margin, columns):
    style = {"name": "pipes", "palette": ["white", "black", "red"]}
    areas = page_of(style=style, generator="maze", grid=columns, page={"size": [200, 200], "margin": margin}).areas()
    arrows = areas["#ff0000"]
    assert shapely.get_num_geometries(arrows) == 2
    assert shapely.box(margin, margin, 200 - margin, 200 - margin).buffer(0.05).contains(arrows)
    assert arrows.distance(areas["#000000"]) > 1
