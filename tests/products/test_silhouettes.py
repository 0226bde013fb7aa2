"""Mazes whose cells are cut to a true outline, read back from what is drawn."""

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFilter

import tileart
from tests.support import job_of
from tileart.artwork.masks import MaskOptions, read_mask
from tileart.drawing.pictures import Shape
from tileart.geometry import paths
from tileart.geometry.arrays import cells_of
from tileart.geometry.boxes import Box
from tileart.geometry.illustrations import ILLUSTRATIONS, illustration
from tileart.geometry.outlines import area_within
from tileart.products import figure

BOX = Box(0, 0, 200, 200)
BLACK = "#000000"


def drawn(job, tiling):
    """The maze for a pencil: where it lies, its shapes, and those of its route."""
    look = job.look.with_medium(is_for_pencil=True, wall_width=0.06)
    fitted = figure.fit(tiling, BOX, look)
    plain = figure.draw(fitted, look, marks=False)
    return fitted, plain, figure.draw(fitted, look, solution=True, marks=False)[len(plain) :]


def lines_of(shapes):
    parts = [part for shape in shapes for part in paths.subpaths(shape.path)]
    lines = [paths.flatten(part, 0.02) for part in parts]
    return shapely.MultiLineString(
        [line + line[:1] if part[-1] == paths.CLOSE else line for part, line in zip(parts, lines, strict=True)]
    )


def black_strokes(items):
    return [item for item in items if isinstance(item, Shape) and item.paint.width and item.paint.colour == BLACK]


def maze_job(mask, lattice="square", seed=1, style="walls", **product):
    grid = {"lattice": lattice, "mask": mask}
    return job_of(seed=seed, grid=grid, style=style, product={"kind": "handout", **(product or {"difficulty": 4})})


def faults_of(job):
    """What is wrong with a drawn maze. Its floor must reach every room, by just one way."""
    tiling = tileart.generate(job)
    fitted, plain, route = drawn(job, tiling)
    if not fitted.edge.follows_outline:
        return ["its wall is stepped"]
    ink = shapely.union_all([lines_of([stroke]).buffer(stroke.paint.width / 2, 2) for stroke in black_strokes(plain)])
    route_line = lines_of(route)
    faults = ["the route touches a wall"] if ink.intersects(route_line) else []
    free = shapely.get_parts(shapely.box(-50, -50, 250, 250).difference(ink))
    floor = max(free, key=lambda part: part.intersection(route_line).length)
    for cell in cells_of(tiling.inside):
        side = next(side for side in range(12) if tiling.path_sides[cell] >> side & 1)
        door = fitted.edge.line_across(cell, side, None, None)[0]
        if not shapely.contains_xy(floor, *fitted.point(door)):
            return [*faults, f"cell {cell} is shut off"]
    # The two walls to either side of the route hold all the others, so there is no second way.
    inner = shapely.MultiPoint([fitted.point(hub) for hub in fitted.edge.centres(*np.nonzero(tiling.inside))])
    walls = [ring for ring in floor.interiors if ring.distance(inner) < 0.6 * fitted.size]
    if len(walls) > (1 if tiling.maze.finish.opening is None else 2):
        faults.append(f"there are {len(walls)} separate walls")
    return faults


@pytest.mark.parametrize("style", ["walls", "pipes"])
@pytest.mark.parametrize(
    ("mask", "lattice"),
    [
        *((mask, "square") for mask in ("heart", "star", "ring", "moon", "cat", "castle", {"text": "Bo"})),
        *(("flower", lattice) for lattice in ("hex", "triangle", "round", "penrose", "4.8.8", "cairo")),
    ],
    ids=str,
)
def test_the_drawing_is_the_maze(mask, lattice, style):
    assert faults_of(maze_job(mask, lattice, style=style)) == []


def test_cells_with_bays_are_cut_to_an_outline_too():
    assert faults_of(maze_job("flower", "spectre")) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ILLUSTRATIONS)
def test_every_illustration_holds_a_maze_for_any_age(name):
    for age, style in ((3, "pipes"), (5, "pipes"), (7, "walls"), (11, "walls")):
        assert faults_of(maze_job(name, style=style, age=age)) == []


def test_the_outer_wall_of_a_star_for_a_child_is_a_star():
    job = maze_job("star", age=5)
    _, plain, _ = drawn(job, tileart.generate(job))
    hull = lines_of(black_strokes(plain)).convex_hull
    body = shapely.concave_hull(lines_of(black_strokes(plain)).segmentize(1), 0.05)
    assert shapely.get_num_coordinates(hull.simplify(4)) - 1 in (5, 6)
    assert body.area / hull.area == pytest.approx(0.66, abs=0.06)  # its inner corners are at 0.52 of its radius


@pytest.mark.parametrize("style", ["walls", "pipes"])
def test_no_way_crosses_a_face(style):
    job = maze_job("cat", style=style, age=5)
    tiling = tileart.generate(job)
    fitted, plain, route = drawn(job, tiling)
    eyes = [item for item in plain if item.paint.colour == "#2b2523" and not item.paint.width]
    assert len(eyes) == 2
    assert 35 <= tiling.inside.sum() <= 70
    assert lines_of(eyes).distance(lines_of(route)) > 0.2 * fitted.size


@pytest.mark.parametrize(("word", "marks"), [("Amelia", 1), ("Zoë", 2), ("jiji", 4), ("I\nM", 0)])
def test_no_path_leads_to_a_dot(word, marks):
    tiling = tileart.generate(maze_job({"text": word}))
    centres = tiling.geometry.centres[tiling.inside]
    parts = shapely.get_parts(area_within(tiling.contours))
    assert sum(not shapely.contains_xy(part.buffer(0.2), centres.real, centres.imag).any() for part in parts) == marks


def test_a_hidden_word_keeps_its_dot_apart():
    maze = tileart.generate(job_of(generator={"reveal": {"text": "said"}}, product="handout")).maze
    assert len(maze.shaded) > 4
    steps_from_route = np.abs(np.array(maze.shaded)[:, None] - maze.solution).sum(axis=2)
    assert steps_from_route.min() > 1


@pytest.mark.parametrize("mask", [["cat", "star", "egg"], "cat, star, egg", {"shape": "Cat,star,egg"}], ids=str)
def test_shapes_take_turns(mask):
    tilings = tileart.generate_all(maze_job(mask, count=4))
    assert [tiling.silhouette for tiling in tilings] == ["cat", "star", "egg", "cat"]
    for tiling in tilings:
        again = tileart.generate(job_of(product={"kind": "handout", "codes": tiling.maze.code}))
        assert again.ids == tiling.ids


def test_mixed_has_every_illustration_before_any_comes_again():
    mask = read_mask(MaskOptions(shapes="mixed"), seed=5)
    assert sorted(make().name for make in mask.in_turn) == sorted(ILLUSTRATIONS)


def test_an_unknown_shape_in_a_list_is_named():
    with pytest.raises(tileart.ConfigError, match="unknown shape 'dgo'"):
        maze_job(["cat", "dgo"])


def photograph(line, has_table):
    """A cat on paper, with the shadow of a hand across it. With no `line`, it is coloured in."""
    image = Image.new("RGB", (900, 1200), (235, 230, 220))
    corners = [(point.real, point.imag) for point in illustration("cat").body * 7.5 + 75 + 225j]
    if line:
        ImageDraw.Draw(image).line(corners + corners[:1], fill=(100, 100, 110), width=line)
    else:
        ImageDraw.Draw(image).polygon(corners, fill=(220, 120, 60))
    if has_table:
        sheet = Image.new("1", image.size)
        ImageDraw.Draw(sheet).polygon([(50, 90), (850, 45), (880, 1140), (25, 1110)], fill=1)
        image = Image.composite(image, Image.new("RGB", image.size, (120, 80, 50)), sheet)
    shadow = Image.new("L", image.size)
    ImageDraw.Draw(shadow).polygon([(900, 450), (410, 750), (375, 1200), (900, 1200)], fill=128)
    light = 1 - np.asarray(shadow.filter(ImageFilter.GaussianBlur(22)))[..., None] / 255
    grain = np.random.default_rng(1).normal(0, 3, (1200, 900, 3))
    return Image.fromarray((np.asarray(image) * light + grain).clip(0, 255).astype(np.uint8)), corners


@pytest.mark.parametrize(("line", "has_table"), [(0, False), (4, False), (7, True)])
def test_a_photograph_of_a_drawing_gives_the_drawing(line, has_table):
    image, corners = photograph(line, has_table)
    shape = read_mask(MaskOptions(image=image)).shape
    y, x = np.indices(shape.shape) * image.width / shape.shape[1]
    is_cat = shapely.contains_xy(shapely.Polygon(corners), x, y)
    assert (shape ^ is_cat).sum() < 0.05 * is_cat.sum()


def test_an_outline_is_filled_in_and_a_ring_is_not():
    def middle_is_filled(width):
        image = Image.new("L", (400, 400), 255)
        ImageDraw.Draw(image).ellipse((40, 40, 360, 360), outline=0, width=width)
        return read_mask(MaskOptions(image=image)).shape[200, 200]

    assert middle_is_filled(4)
    assert not middle_is_filled(50)
