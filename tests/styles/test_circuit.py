import math
from itertools import pairwise

import pytest

from tests.styles.path_tiles import centre_lines, draw, inked
from tileart.styles.circuit import CHOICES


@pytest.mark.parametrize("sides", range(1, 16))
def test_traces_bend_only_by_45_degrees(sides):
    for variant in range(CHOICES):
        (copper,) = draw("circuit", sides, variant=variant).layers[-1]
        for line in centre_lines(copper):
            eighths = [math.atan2(b[1] - a[1], b[0] - a[0]) * 4 / math.pi for a, b in pairwise(line.coords)]
            assert eighths == pytest.approx([round(heading) for heading in eighths])
            assert all(round(after - before) % 8 in (1, 7) for before, after in pairwise(eighths))


@pytest.mark.parametrize("sides", [0, 1, 3, 5, 7, 15])
def test_each_kind_of_tile_has_several_layouts(sides):
    assert len({draw("circuit", sides, variant=n, scatter=False).shapes() for n in range(CHOICES)}) > 1


def test_a_bridge_keeps_its_two_buses_apart():
    assert len(inked(draw("circuit", 15, "print", bridges=True, scatter=False))) == 9
