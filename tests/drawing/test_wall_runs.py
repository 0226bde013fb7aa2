"""Walls that are drawn as whole strokes are those of the maze, each once."""

from collections import Counter

import numpy as np
import pytest

import tileart
from tileart.drawing import batches
from tileart.drawing.pictures import TileGrid


def middle(start, end):
    return round((start[0] + end[0]) / 2 + 0.001, 2), round((start[1] + end[1]) / 2 + 0.001, 2)


@pytest.mark.parametrize("lattice", ["square", "hex", "triangle"])
@pytest.mark.parametrize("mask", [None, "###.###\n#######\n##...##\n#######\n.######\n"])
def test_every_wall_is_drawn_once(lattice, mask, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_POINTS", 20)
    grid = {"lattice": lattice, **({"mask": mask} if mask else {"columns": 7, "rows": 6})}
    artwork = tileart.lay_out(tileart.build_job({"seed": 2, "grid": grid, "generator": "maze", "style": "walls"}))
    [tiling], wanted = artwork.layouts, set()
    for cell in map(tuple, np.argwhere(tiling.inside)):
        corners = tiling.outline(cell)
        closed = (side for side in range(len(corners)) if not tiling.path_sides[cell] >> side & 1)
        wanted |= {middle(corners[side], corners[(side + 1) % len(corners)]) for side in closed}

    drawn = Counter()
    [tiles] = (item for item in artwork.pages[0].items if isinstance(item, TileGrid))
    found = list(batches.batches(tiles, 10_000, artwork.pages[0].background))
    for stamp in (stamp for batch in found for stamp in batch.stamps):
        ends = [place for place, (command, _) in enumerate(stamp.path) if command == "L"]
        for points in stamp.points().reshape(len(stamp.origins), -1, 2) / 10_000:
            for start, end in ((points[place - 1], points[place]) for place in ends):
                posts = np.linspace(start, end, max(round(np.hypot(*(end - start))), 1) + 1)
                drawn.update(map(middle, posts, posts[1:]))
    assert len(found) > 1
    assert drawn == dict.fromkeys(wanted, 1)
