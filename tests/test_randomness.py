from collections import Counter

import numpy as np

from tileart.runtime.randomness import Rng, draw


def splitmix64(state):
    while True:
        state = word = (state + 0x9E3779B97F4A7C15) % 2**64
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        yield word ^ word >> 31


def test_the_stream_is_splitmix64_however_it_is_drawn():
    assert next(splitmix64(0)) == 0xE220A8397B1DCDAF
    for seed in (0, 7, 2**63 - 1):
        rng, reference = Rng(seed), splitmix64(seed)
        assert [*rng.words(3), *rng.words(0), *rng.words(5)] == [next(reference) >> 32 for _ in range(8)]


def test_shuffles_are_even():
    rng = Rng(1)
    counts = Counter(tuple(rng.order(3).tolist()) for _ in range(1800))
    assert len(counts) == 6
    assert all(240 < count < 360 for count in counts.values())


def test_weighted_picks_follow_the_weights():
    counts = np.bincount(Rng(1).weighted_choices(np.tile([0, 1, 3, 0], (8000, 1))), minlength=4)
    assert (counts[0], counts[3]) == (0, 0)
    assert 1850 < counts[1] < 2150


def test_draws_in_kernels_are_even():
    state = Rng(1).for_kernel().data
    counts = Counter((draw(state, 3), draw(state, 3)) for _ in range(4500))
    assert len(counts) == 9
    assert all(420 < count < 580 for count in counts.values())
