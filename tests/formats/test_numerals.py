import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tileart.formats.numerals import format_rows, format_steps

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
