"""Boards for a 3D printer. Each claim is proved on the mesh, with no knowledge of how that was made."""

import pytest
import shapely

import tileart
from tests.meshes import holes_in, levels_of, material_at, mesh_of, overhang_of
from tests.products.board.rolling import at_origin, pieces_cut, reach_from, require_a_true_maze
from tests.support import files_of, job_of, mostly_slow, pdf_texts
from tileart import ConfigError
from tileart.geometry.illustrations import ILLUSTRATIONS
from tileart.geometry.lattices import LATTICES

KERF = 0.15
MASKS = ["heart", "star", "ring", "hexagon", {"text": "Mia"}, "####/#..#/#..#/####/##../##..", *ILLUSTRATIONS]


def board_files(product=None, **config):
    return files_of(product={"kind": "board", **(product or {})}, output={"formats": "stl"}, **config)


def cups_of(mesh):
    """The middles of the shallow cup and the deep one, and the height of the floor."""
    floor = levels_of(mesh)[0]
    cups = holes_in(material_at(mesh, floor - 0.2))
    goal, start = (cup for cup in cups if not material_at(mesh, 0.1).disjoint(cup.centroid))
    return start.centroid, goal.centroid, floor


def require_that_it_works(files, ball=6, lid=2):
    mesh = mesh_of(files[".stl"])
    # With no overhang and a flat floor, whatever stops a ball is there at the height of its middle.
    assert overhang_of(mesh) < 1e-3
    start, goal, floor = cups_of(mesh)
    reach = require_a_true_maze(material_at(mesh, floor + ball / 2), start, goal, ball, wall_width=1.6)
    assert material_at(mesh, 0.8).covers(reach.buffer(ball / 2))

    # The lid lies on walls that are taller than the ball, and covers every place that it can reach.
    top = mesh.bounds[1, 2]
    seat = top - lid
    assert seat - floor == pytest.approx(ball + 0.6, abs=0.01)
    assert reach_from(start, material_at(mesh, seat - 0.05), ball).area == pytest.approx(reach.area, rel=1e-3)
    lips = material_at(mesh, top - 0.7)
    recess = next(part for part in shapely.get_parts(holes_in(lips)[0].difference(lips)) if part.contains(start))
    (cut,) = pieces_cut(files["-lid.dxf"], KERF)
    in_place = shapely.transform(at_origin(cut), lambda points: points + recess.buffer(-0.2).bounds[:2])
    assert recess.buffer(-0.15).covers(in_place)
    assert in_place.covers(recess.buffer(-0.25))
    assert in_place.covers(reach.buffer(ball / 2 + 1.5))
    return mesh


@pytest.mark.parametrize("lattice", mostly_slow(LATTICES, quick=3))
@pytest.mark.parametrize("size", [None, (150, 110)])
def test_the_ball_rolls_from_start_to_goal_and_cannot_leave_on_any_lattice(lattice, size):
    mesh = require_that_it_works(board_files({"size": size} if size else {}, grid={"lattice": lattice}))
    if size:
        assert mesh.extents[:2] == pytest.approx((110, 110) if lattice == "round" else size, abs=0.05)


@pytest.mark.parametrize("mask", mostly_slow(MASKS, quick=3))
def test_it_works_in_any_silhouette_and_is_as_large_as_fits(mask):
    mesh = require_that_it_works(board_files({"size": 240}, grid={"mask": mask}))
    assert mesh.extents.max() == pytest.approx(240, abs=0.1)


@pytest.mark.parametrize("lattice", mostly_slow(LATTICES, quick=1))
@pytest.mark.parametrize("mask", ["heart", "owl"])
def test_silhouettes_work_on_any_lattice(lattice, mask):
    require_that_it_works(board_files(grid={"lattice": lattice, "mask": mask}))


@pytest.mark.parametrize(("ball", "lid"), [(3, 1), (10, 2), (16, 3)])
def test_the_corridors_follow_the_ball(ball, lid):
    files = board_files({"marble": ball, "lid": lid}, grid={"columns": 6, "rows": 5})
    mesh = require_that_it_works(files, ball, lid)
    start, goal, floor = cups_of(mesh)
    walls = material_at(mesh, floor + ball / 2)
    assert not reach_from(start, walls, ball + 1.1).contains(goal)


def test_the_grid_follows_the_size_and_the_ball():
    def columns(size, marble):
        return tileart.generate(job_of(product={"kind": "board", "size": size, "marble": marble})).columns

    # Ten corridors of 7 mm, nine walls of 1.6 and two rims of 3.8 take 92 mm.
    assert (columns(92, 6), columns(91, 6), columns(200, 6), columns(200, 16)) == (10, 8, 22, 10)


def test_the_cups_are_where_the_maze_starts_and_ends():
    config = {"grid": {"columns": 5, "rows": 4}, "generator": {"start": [0, 1], "finish": [2, 4]}}
    start, goal, _ = cups_of(mesh_of(board_files(**config)[".stl"]))
    first = 3.8 + 3.5
    assert (start.x, start.y) == pytest.approx((first + 8.6, first + 3 * 8.6), abs=0.02)
    assert (goal.x, goal.y) == pytest.approx((first + 4 * 8.6, first + 8.6), abs=0.02)


def test_the_proof_fails_for_a_breach_or_a_blockage():
    mesh = mesh_of(board_files(grid={"columns": 5, "rows": 5})[".stl"])
    start, goal, floor = cups_of(mesh)
    walls = material_at(mesh, floor + 3)
    breached = walls.difference(shapely.LineString([start, (start.x, 100)]).buffer(3.5))
    blocked = walls.union(shapely.box(0, 24, walls.bounds[2], 26))
    for spoilt in (breached, blocked):
        with pytest.raises(AssertionError):
            require_a_true_maze(spoilt, start, goal, 6, 1.6)


def test_the_usual_files_and_those_of_a_board_with_no_lid():
    files = files_of(product={"kind": "board", "title": "Tilt"})
    assert set(files) == {".stl", ".3mf", ".pdf", "-lid.svg", "-lid.dxf"}
    assert "Tilt\n109.2 × 109.2 × 10.6 mm, for a ball of 6 mm" in pdf_texts(files[".pdf"])[0]
    (data,) = board_files({"lid": False}).values()
    assert board_files({"lid": "0"}) == {".stl": data}
    assert levels_of(mesh_of(data)) == [2, 8.6]


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"generator": {"weave": True}}, "one level"),
        ({"grid": {"border": "wrap"}}, "cannot roll off"),
        ({"tileset": "truchet2"}, "a ball needs"),
        ({"grid": {"columns": 20, "rows": 10}, "product": {"size": 100}}, "this grid takes 178 × 92 mm"),
        ({"product": {"size": 20}}, "two corridors and a rim"),
        ({"grid": {"columns": 300, "rows": 300}}, "at most 5,000 cells"),
        ({"grid": {"columns": 1, "rows": 1}}, "two cells"),
        ({"product": {"process": "laser"}, "output": "stl"}, "hold solids"),
        ({"product": {"process": "laser", "size": 200}, "page": "A5"}, "the sheet has room for"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_made(config, words):
    with pytest.raises(ConfigError, match=words):
        job_of(**config | {"product": {"kind": "board", **config.get("product", {})}})


def test_a_layout_file_becomes_a_board(tmp_path):
    (tmp_path / "maze.json").write_bytes(
        files_of(grid={"columns": 7, "rows": 4}, generator="maze", output="json")[".json"]
    )
    mesh = require_that_it_works(board_files(generator={"method": "load", "file": str(tmp_path / "maze.json")}))
    assert mesh.extents[:2] == pytest.approx((14.6 + 6 * 8.6, 14.6 + 3 * 8.6), abs=0.02)
