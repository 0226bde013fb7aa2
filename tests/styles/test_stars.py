"""Star patterns, read back from the areas and the pen strokes of their pages."""

import numpy as np
import pytest
import shapely

from tests.support import file_of, job_of, mostly_slow, png_pixels
from tileart import ConfigError, generate, lay_out
from tileart.geometry.arrays import as_points
from tileart.geometry.lattices import LATTICES
from tileart.products.poster.art import figure_of

BLACK = "#000000"
PERIODIC = [name for name, kind in LATTICES.items() if kind.wrap_step]
ROSETTES = {"4.8.8": 8, "decagon-bowtie": 10, "3.12.12": 12, "hex": 6}


def stars(lattice, columns=6, **style):
    grid = {"lattice": lattice} | ({"rows": 4} if lattice == "round" else {"columns": columns})
    style = {"name": "stars", "palette": ["white", "black"], "edge": "whole", **style}
    return job_of(grid=grid, style=style, page={"size": [300, 300], "margin": 5})


def page_of(job):
    return lay_out(job).pages[0]


def cells_on_the_page(job):
    """The corners of each cell, in millimetres."""
    tiling = generate(job)
    figure = figure_of(job.options, job, tiling)
    outlines = (as_points(tiling.outline(cell)) for cell in np.argwhere(tiling.inside))
    return [complex(*figure.at) + outline * figure.size for outline in outlines]


def middle_of_the_page(job):
    """The part of the pattern that is well clear of its border."""
    cells = [shapely.Polygon(np.c_[cell.real, cell.imag]).buffer(0.01) for cell in cells_on_the_page(job)]
    return shapely.union_all(cells).buffer(-35)


def plotted_segments(job):
    lines = [as_points(line) for line in page_of(job).strokes(pen=0.1)[BLACK]]
    return np.concatenate([line[:-1] for line in lines]), np.concatenate([line[1:] for line in lines])


def headings_at(point, starts, ends):
    """The direction of each segment that passes through a point or ends there."""
    shares = ((point - starts) / (ends - starts)).real.clip(0, 1)
    is_near = np.abs(starts + shares * (ends - starts) - point) < 0.02
    return (ends - starts)[is_near]


def angles_at_contacts(job):
    """The middle of each inner edge, and the angles at which plotted lines pass through it."""
    starts, ends = plotted_segments(job)
    inner = middle_of_the_page(job)
    for cell in cells_on_the_page(job):
        for corner, next_corner in zip(cell, np.roll(cell, -1), strict=True):
            middle = (corner + next_corner) / 2
            if shapely.contains_xy(inner, middle.real, middle.imag):
                angles = np.angle(headings_at(middle, starts, ends) / (next_corner - corner), deg=True) % 180
                yield middle, angles


@pytest.mark.parametrize("angle", [25, 54, 75])
@pytest.mark.parametrize("lattice", mostly_slow([*PERIODIC, "penrose", "spectre"], quick=3))
def test_two_lines_cross_the_middle_of_each_edge_at_the_contact_angle(lattice, angle):
    contacts = list(angles_at_contacts(stars(lattice, finish="lines", angle=angle)))
    assert len(contacts) > 10
    for _, angles in contacts:
        is_forward = np.abs(angles - angle) < 0.5
        is_backward = np.abs(180 - angles - angle) < 0.5
        assert is_forward.any()
        assert is_backward.any()
        assert (is_forward | is_backward).all()


@pytest.mark.parametrize("lattice", ["square", "4.8.8", "decagon-bowtie"])
def test_a_field_steers_the_angle_and_the_lines_still_run_straight_on(lattice):
    job = stars(lattice, 8, finish="lines", angle=50, swing=20, vary={"angle": {"kind": "linear", "angle": 0}})
    across, measured = [], []
    for middle, angles in angles_at_contacts(job):
        acute = np.minimum(angles, 180 - angles)
        assert np.ptp(acute) < 0.5
        across.append(middle.real)
        measured.append(acute[0])
    assert np.corrcoef(across, measured)[0, 1] > 0.99
    assert 29.5 < min(measured) < 40
    assert 60 < max(measured) < 70.5


def crossings_of(job):
    """The points at which four arms of plotted line meet."""
    starts, ends = plotted_segments(job)
    segments = np.stack([np.c_[starts.real, starts.imag], np.c_[ends.real, ends.imag]], axis=1)
    network = shapely.line_merge(shapely.union_all(shapely.linestrings(segments), grid_size=0.01))
    arms = [line for line in network.geoms if line.length > 0.5]
    ends = shapely.points([line.coords[0] for line in arms] + [line.coords[-1] for line in arms])
    nodes = shapely.get_parts(shapely.multipoints(ends).buffer(0.1))
    return [node.centroid for node in nodes if node.contains(ends).sum() == 4]


@pytest.mark.parametrize("lattice", mostly_slow([name for name in LATTICES if name != "spectre-curved"], quick=4))
def test_straps_go_over_and_under_by_turns(lattice):
    """Each piece of ink runs from under one strap to under another, so it must pass over exactly one between."""
    lines = stars(lattice, 9, finish="lines")
    crossings = shapely.STRtree(crossings_of(lines))
    inner = middle_of_the_page(lines)
    ink = page_of(stars(lattice, 9, width=0.03)).areas()[BLACK].buffer(0.005)
    pieces = [piece for piece in ink.geoms if inner.contains(piece)]
    assert len(pieces) > 5
    assert {len(crossings.query(piece, "contains")) for piece in pieces} == {1}


@pytest.mark.parametrize("lattice", ROSETTES)
def test_a_large_tile_has_a_petal_for_each_edge_round_a_star(lattice):
    job = stars(lattice, finish="mosaic", palette=["white", "navy", "red", "#008080", "#ffd700"])
    areas = page_of(job).areas()
    inner = middle_of_the_page(job)
    tiles = [shapely.Polygon(np.c_[cell.real, cell.imag]) for cell in cells_on_the_page(job)]
    largest = [tile for tile in tiles if len(tile.exterior.coords) == ROSETTES[lattice] + 1 and inner.contains(tile)]
    assert largest
    for tile in largest:
        assert sum(tile.contains(petal.centroid) for petal in areas["#008080"].geoms) == ROSETTES[lattice]
        (star,) = (face for face in areas["#ffd700"].geoms if tile.contains(face))
        assert len(star.simplify(0.05).exterior.coords) == 2 * ROSETTES[lattice] + 1


@pytest.mark.parametrize("lattice", mostly_slow(LATTICES, quick=2))
def test_any_angle_leaves_no_loose_end(lattice):
    for angle in (10, 18, 30, 45, 47.5, 60, 72, 85):
        job = stars(lattice, 4, finish="lines", angle=angle)
        tiling = generate(job)
        for picture in job.look.suited_to(tiling).grid(tiling, (0, 0), 1).pictures:
            _, (lines,) = picture.layers
            starts = [points[0] for command, points in lines.path if command == "M"]
            ends = [lines.path[number - 1][1][0] for number, (command, _) in enumerate(lines.path) if command == "M"]
            assert sorted(starts) == sorted(ends)
        page_of(stars(lattice, 4, angle=angle, palette="zellige"))


@pytest.mark.parametrize("lattice", mostly_slow(PERIODIC, quick=2))
def test_a_repeat_has_no_seam(lattice):
    config = {"style": "stars", "grid": {"lattice": lattice, "border": "wrap"}}
    pixels = png_pixels(file_of("png", dpi=150, product={"repeat": "100mm"}, **config))
    for lines in (pixels, pixels.transpose(1, 0, 2)):
        steps = np.abs(lines - np.roll(lines, 1, axis=0)).mean(axis=(1, 2))
        assert steps[0] <= 1.2 * steps[1:].max()


def test_a_plot_draws_each_line_once_right_up_to_the_frame():
    job = stars("decagon-bowtie", 8, finish="lines", edge="finished")
    lines = [shapely.LineString(line) for line in page_of(job).strokes()[BLACK]]
    drawn = shapely.union_all(shapely.buffer(lines, 0.05))
    assert drawn.area / 0.1 == pytest.approx(sum(shapely.length(lines)), rel=0.03)
    printed = page_of(job).areas()[BLACK]
    assert drawn.buffer(3).contains(printed)
    assert printed.intersection(drawn).area > 0.97 * drawn.area


def test_another_style_refuses_a_field_of_angles():
    with pytest.raises(ConfigError, match="no contact angle"):
        job_of(style={"name": "pipes", "vary": {"angle": "radial"}})


def test_a_field_of_angles_on_too_many_tiles_is_refused():
    with pytest.raises(ConfigError, match="each tile is then drawn by itself"):
        page_of(stars("square", 200, vary={"angle": "noise"}))
