import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tileart.formats.numerals import decimal, format_path, format_rows, format_steps

NUMBERS = st.integers(-(10**13), 10**13) | st.sampled_from([0, 9_999, 10_000, -10_000, 10**8, 10**8 + 7])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=6))
def test_numbers_are_spelled_as_python_spells_them(rows):
    x, y = np.array(rows).T
    assert format_rows(b"M", x, b" ", y, b"h1") == "".join(f"M{a} {b}h1" for a, b in rows).encode()


def test_each_step_gets_its_own_words():
    words = ((b"M", b" "), (b"C", b" ", b","), (b"Z",))
    steps, numbers = np.array([0, 1, 2, 0, 2]), np.array([0, -1, 20_000, 3, 4, 5, 6])
    assert format_steps(steps, numbers, words, words_first=True) == b"M0 -1C20000 3,4ZM5 6Z"
    assert format_steps(steps, numbers, words, words_first=False) == b"0M-1 20000C3 4,Z5M6 Z"


@pytest.mark.parametrize("places", [1, 3, 4])
@pytest.mark.parametrize("copies", [1, 2000])
@pytest.mark.parametrize("words_first", [True, False])
def test_a_short_path_and_a_long_one_are_spelled_as_each_number_is(places, copies, words_first):
    numbers = [-0.00001, 0, -0.4, 10, 12345.67891, -100.02, 0.001, 0.99999]
    points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    path = (("M", points[:1]), ("C", points[1:]), ("Z", ())) * copies
    words = ((b"M", b" "), (b"L", b" "), (b"C", *[b" "] * 5), (b"Z",))
    pairs = zip("M C     ", (decimal(number, places) for number in numbers), strict=True)
    wanted = "".join(word + text if words_first else text + word for word, text in pairs) + "Z"
    assert format_path(path, words, words_first, places) == wanted * copies
