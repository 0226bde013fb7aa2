import pytest
import shapely
import shapely.affinity

import tileart
from tests.styles.path_tiles import centre_lines, draw, inked
from tests.support import job_of


@pytest.mark.parametrize("lines", [2, 5, 6, 16])
@pytest.mark.parametrize("sides", [3, 5])
def test_a_ribbon_has_as_many_separate_lines_as_asked(sides, lines):
    assert len(inked(draw("ribbons", sides, "print", lines=lines))) == lines


@pytest.mark.parametrize("sides", [7, 11, 13, 14, 15])
def test_lines_part_round_a_dot_without_touching(sides):
    assert len(inked(draw("ribbons", sides, "print"))) == 3 * sides.bit_count() + 1


def test_lines_turn_back_in_pairs_at_a_dead_end():
    assert len(inked(draw("ribbons", 4, "print", lines=7))) == 4


@pytest.mark.parametrize("how", [{"bridges": True}, {"overpasses": True}])
def test_the_lower_ribbon_stops_short_of_the_upper(how):
    heights = sorted(part.bounds[3] - part.bounds[1] for part in inked(draw("ribbons", 15, "print", **how)))
    assert [height > 9.9 for height in heights] == [False] * 12 + [True] * 6


@pytest.mark.parametrize("tileset", ["truchet2", "carlson"])
@pytest.mark.parametrize(("lines", "border"), [(3, "open"), (4, "wrap")])
def test_every_end_and_dot_among_fans_has_a_full_gap(tileset, lines, border):
    grid = {"columns": 3, "rows": 2, "scales": 3, "border": border}
    job = job_of(tileset=tileset, grid=grid, style={"name": "ribbons", "lines": lines, "palette": ["white", "black"]})
    tiling = tileart.generate(job)
    (shape,) = job.look.draw(tiling, (0, 0), lines)  # so that the lines are 1 apart
    middles = shapely.MultiLineString(centre_lines(shape))
    if border == "wrap":
        middles = middles.union(shapely.affinity.translate(middles, tiling.columns * lines))
    hairlines, almost_touching = (shapely.get_num_geometries(middles.buffer(reach)) for reach in (0.02, 0.48))
    assert almost_touching == hairlines > 20
