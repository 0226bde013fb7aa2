"""Walls that are drawn as whole strokes are those of the maze, each once."""

from collections import Counter

import numpy as np
import pytest

import tileart
from tileart.drawing import batches
from tileart.drawing.pictures import TileGrid


def middle(start, end):
    return round((start[0] + end[0]) / 2 + 0.001, 2), round((start[1] + end[1]) / 2 + 0.001, 2)


@pytest.mark.parametrize("lattice", ["square", "hex", "triangle", "3.12.12", "decagon-bowtie"])
@pytest.mark.parametrize("mask", [None, "###.###\n#######\n##...##\n#######\n.######\n"])
def test_every_wall_is_drawn_once(lattice, mask, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_POINTS", 20)
    grid = {"lattice": lattice, **({"mask": mask} if mask else {"columns": 7, "rows": 6})}
    artwork = tileart.lay_out(tileart.build_job({"seed": 2, "grid": grid, "generator": "maze", "style": "walls"}))
    [tiling], wanted = artwork.layouts, set()
    for cell in map(tuple, np.argwhere(tiling.inside)):
        shape = tiling.geometry.shape_at(cell)
        for side in shape.real_sides:
            if not tiling.path_sides[cell] >> side & 1:
                corners = [points[0] for _, points in tiling.geometry.path_at(cell, shape.side_path(side))]
                wanted |= set(map(middle, corners, corners[1:]))

    drawn = Counter()
    [tiles] = (item for item in artwork.pages[0].items if isinstance(item, TileGrid))
    found = list(batches.batches(tiles, artwork.pages[0].background))
    for copies in (copies for batch in found for copies in batch.copies):
        ends = [place for place, (command, _) in enumerate(copies.path) if command == "L"]
        for points in copies.coordinates().reshape(len(copies.origins), -1, 2) / found[0].units:
            for start, end in ((points[place - 1], points[place]) for place in ends):
                posts = np.linspace(start, end, max(round(np.hypot(*(end - start))), 1) + 1)
                drawn.update(map(middle, posts, posts[1:]))
    assert len(found) > 1
    assert drawn == dict.fromkeys(wanted, 1)
