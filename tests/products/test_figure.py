"""Mazes are solved from their pixels alone, which proves the drawing as well as the data."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import tileart
from tests.support import file_of, job_of, pdf_pixels, png_pixels
from tileart.drawing.colours import contrast
from tileart.drawing.pictures import Shape, TileGrid
from tileart.geometry.lattices.regular import STEPS
from tileart.styles.palettes import PALETTES

DPI = 60
PALETTE = ["white", "black", "red"]
STYLES = {
    "walls": ({"name": "walls"}, "light"),
    "hollow": ({"name": "pipes", "finish": "hollow"}, "light"),
    "solid": ({"name": "pipes", "finish": "solid"}, "dark"),
}
MAZES = {
    "perfect": {},
    "one row": {"grid": {"columns": 5, "rows": 1}},
    "two by two": {"grid": {"columns": 2, "rows": 2}},
    "braid": {"generator": {"method": "maze", "braid": 0.6}},
    "reduced10": {"tileset": "reduced10"},
    "vine4": {"tileset": "vine4"},
    "labyrinth6": {"tileset": "labyrinth6", "generator": "labyrinth"},
    "ring": {"grid": {"mask": "#####\n#####\n##.##\n#####\n####."}},
}


class Picture:
    def __init__(self, config, extension="png"):
        artwork = tileart.lay_out(job_of(**config))
        self.tiling = artwork.layouts[0]
        self.grid = next(item for item in artwork.pages[0].items if isinstance(item, TileGrid))
        data = file_of(extension, DPI, **config)
        self.pixels = png_pixels(data) if extension == "png" else pdf_pixels(data, DPI)

    def at(self, row, column):
        """The pixel, as (y, x), at the centre of a cell."""
        left, top = self.grid.at
        millimetres = top + (row + 0.5) * self.grid.size, left + (column + 0.5) * self.grid.size
        return tuple(int(length * DPI / 25.4) for length in millimetres)

    def on_path(self, row, column):
        """A pixel on the cell's path, which in a bend misses the centre."""
        ways = [STEPS[side] for side in range(4) if self.tiling.path_sides[row, column] >> side & 1]
        down, right = np.sum(ways, axis=0) * 0.14 if len(ways) == 2 else (0, 0)
        return self.at(row + down, column + right)

    def flooded(self, floor):
        """The floor that can be reached from the start without leaving the grid's rectangle."""
        walkable = (self.pixels[..., 1] > 127) == (floor == "light")
        (top, left), (bottom, right) = self.at(-0.5, -0.5), self.at(self.tiling.rows - 0.5, self.tiling.columns - 0.5)
        within = np.zeros_like(walkable)
        within[top + 2 : bottom - 1, left + 2 : right - 1] = True
        image = Image.fromarray((walkable & within).astype(np.uint8)).copy()
        ImageDraw.floodfill(image, self.on_path(*self.tiling.maze.start.cell)[::-1], 2)
        return walkable & (np.asarray(image) == 2)


def config_for(style, maze, solution=False):
    base = {"generator": "maze", "grid": {"columns": 6, "rows": 8}, "page": "A6", "product": {"solution": solution}}
    return base | maze | {"style": STYLES[style][0] | {"palette": PALETTE}}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("maze", MAZES)
def test_the_picture_has_the_layouts_ways_and_no_others(style, maze):
    picture = Picture(config_for(style, MAZES[maze]), "pdf" if maze == "perfect" else "png")
    tiling, reached = picture.tiling, picture.flooded(STYLES[style][1])
    for row, column in np.argwhere(tiling.inside):
        assert reached[picture.on_path(row, column)]
        for side, (down, right) in enumerate(STEPS):
            near_edge = 0.46 if style == "walls" else 0.48
            point = picture.at(row + down * near_edge, column + right * near_edge)
            is_open = bool(tiling.path_sides[row, column] >> side & 1)
            if (row, column) not in (tiling.maze.start.cell, tiling.maze.finish.cell):
                assert reached[point] == is_open
    for end in (tiling.maze.start, tiling.maze.finish):
        down, right = STEPS[end.opening]
        assert reached[picture.at(end.cell[0] + down * 0.4, end.cell[1] + right * 0.4)]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("maze", [{}, MAZES["braid"], {"generator": {"weave": 1}}], ids=["perfect", "braid", "weave"])
def test_the_route_follows_the_solution_and_stays_in_the_corridors(style, maze):
    plain, key = (Picture(config_for(style, maze, solution)) for solution in (False, True))
    route = np.abs(key.pixels - plain.pixels).max(axis=2) > 127
    assert ((plain.pixels[route][:, 1] > 127) == (STYLES[style][1] == "light")).all()
    cells = set(map(tuple, key.tiling.maze.solution.tolist()))
    for row, column in np.ndindex(key.tiling.tiles.shape):
        (top, left), (bottom, right) = key.at(row - 0.3, column - 0.3), key.at(row + 0.3, column + 0.3)
        may_be_under_a_bridge = key.tiling.weave and key.tiling.path_sides[row, column] == 15
        assert may_be_under_a_bridge or route[top:bottom, left:right].any() == ((row, column) in cells)


def test_hollow_paths_show_no_cracks_or_bars_in_a_pdf():
    picture = Picture(config_for("hollow", {"grid": {"columns": 3, "rows": 4}}), "pdf")
    for row, column in np.ndindex(4, 3):
        for side, (down, right) in enumerate(STEPS):
            if picture.tiling.path_sides[row, column] >> side & 1:
                for aside in (-0.2, 0, 0.2):
                    y, x = picture.at(row + down / 2 + right * aside, column + right / 2 + down * aside)
                    assert picture.pixels[y - 1 : y + 2, x - 1 : x + 2, 0].min() > 245


@pytest.mark.parametrize("style", ["walls", "pipes"])
@pytest.mark.parametrize("palette", [*PALETTES, ["white", "black"], ["white", "red"]], ids=str)
def test_the_route_shows_in_every_palette(style, palette):
    job = job_of(grid=3, style={"name": style, "palette": palette}, product={"solution": True})
    *_, route, _, _ = (item for item in tileart.lay_out(job).pages[0].items if isinstance(item, Shape))
    assert contrast(route.paint.colour, job.look.corridor.floor) >= 1.35
