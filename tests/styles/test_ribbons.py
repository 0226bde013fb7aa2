import pytest

from tests.styles.path_tiles import draw, inked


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
