from collections import Counter, defaultdict

import pytest

from tests.styles.path_tiles import draw
from tests.support import job_of
from tileart import lay_out
from tileart.geometry import paths
from tileart.styles import STYLES


def strand_ends(picture, at=0j):
    """Both ends of each painted stretch of strand: the crossing it points at, its heading, and whether it is over.

    A stretch is over if its paint reaches the crossing, as a stroke or, on the tile's edge, as a fill.
    """
    top = picture.layers[-1]
    fills = [[complex(*p) + at for _, points in s.path for p in points] for s in top if not s.paint.width]
    filled = set()
    for corners in fills:
        for middle in ((corners[n - 1] + corners[n]) / 2 for n in range(4)):
            way = middle - sum(corners) / 4
            filled.add((key(middle), key(way / abs(way), 1)))
    for shape in (shape for shape in top if shape.paint.width):
        line = [complex(*point) + at for point in paths.flattened(shape.path, 0.01)]
        ends = []
        for end, before in (line[0], line[1]), (line[-1], line[-2]):
            heading = (end - before) / abs(end - before)
            crossing = complex(round(end.real * 4), round(end.imag * 4)) / 4
            short = (crossing - end) / heading
            assert short.imag == pytest.approx(0, abs=1e-6)
            place = key(crossing), key(heading, 1)
            ends.append((*place, short.real <= 0 or place in filled))
        yield ends


def key(point, scale=10000):
    return round(point.real * scale), round(point.imag * scale)


@pytest.mark.parametrize(
    ("tileset", "finish"),
    [("wang16", "painted"), ("reduced10", "solid"), ("labyrinth6", "outlined"), ("vine4", "painted")],
)
def test_every_strand_of_a_tiling_goes_over_and_under_by_turns(tileset, finish):
    grid = {"columns": 8, "rows": 8, "border": "closed"}
    job = job_of(tileset=tileset, style={"name": "knot", "finish": finish}, grid=grid, generator="random")
    tiling = lay_out(job).layouts[0]
    drawn = job.look.grid(tiling, (0, 0), 1)
    far_end, over = {}, {}
    for row, cells in enumerate(drawn.cells):
        for column, cell in enumerate(cells):
            for first, last in strand_ends(drawn.pictures[cell], complex(column, row)):
                far_end[first[:2]], far_end[last[:2]] = last[:2], first[:2]
                over[first[:2]], over[last[:2]] = first[2], last[2]
    crossings = defaultdict(Counter)
    for (crossing, (x, y)), is_over in over.items():
        crossings[crossing][is_over] += 1
        straight_on = crossing, (-x, -y)
        assert over[straight_on] == is_over
        assert over[far_end[straight_on]] != is_over
    assert len(crossings) > 250
    assert all(count == {True: 2, False: 2} for count in crossings.values())


def test_any_tile_in_any_turn_alternates_and_meets_its_neighbours_the_same_way():
    at_the_north_edge = set()
    for sides in range(16):
        for variant in range(STYLES["knot"].variety.variants):
            picture = draw("knot", sides, variant=variant, finish="solid")
            for turns in range(4):
                for first, last in strand_ends(picture.turned(turns)):
                    assert first[2] != last[2]
                    at_the_north_edge |= {(at[0], way[0], over) for at, way, over in (first, last) if at[1] == 0}
    # Half a turn maps this onto itself, so a strand that is over in one tile is over in the next.
    assert at_the_north_edge == {(x, way, way < 0) for x in (2500, 7500) for way in (-1, 1)}
