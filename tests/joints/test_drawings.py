"""Mazes, repeats and symmetric patterns are drawn right in every style on every lattice, and at the extremes."""

from itertools import product

import pytest

from tests.joints.drawings import drawing_faults
from tests.joints.features import FEATURES, Feature, case_name, settings_of
from tests.joints.outcomes import run
from tests.support import mostly_slow


def _named(*names):
    return [feature for feature in FEATURES if feature.group in names or str(feature) in names]


def _widths(*widths):
    return [Feature("width", "style.width", width, str(width)) for width in widths]


_LATTICES, _STYLES, _MAZE = _named("lattice"), _named("style"), _named("method=maze")
_REGULAR = _named("lattice=square", "lattice=hex", "lattice=triangle")
_PLAIN = _named("style=walls", "style=pipes")
_SWELLING, _WEAVE = _named("style.vary.width"), _named("weave")
_BY_PATH = _named("colouring=path", "colouring=distance")
CASES = [
    *product(_LATTICES, _STYLES, _MAZE),
    *product(_LATTICES, _PLAIN, _MAZE, [*_widths(0.12, 0.7), *_SWELLING, *_named("mask=shape")]),
    *product(_LATTICES, _PLAIN, _MAZE, _widths(0.7), [*_SWELLING, *_named("mask=shape")]),
    *product(_PLAIN, _WEAVE, [*_widths(0.12, 0.7), *_SWELLING, *_BY_PATH]),
    *product(_PLAIN, _WEAVE, _widths(0.7), _SWELLING),
    *product(_REGULAR, _STYLES, _named("repeat=plain", "repeat=half")),
    *product(_REGULAR, _named("colouring"), _named("repeat")),
    *product(_named("scales"), _named("style=truchet", "style=ribbons"), _named("colouring"), _named("repeat=plain")),
    *product(_REGULAR, _named("symmetry"), _named("repeat=plain")),
    *product(_REGULAR[1:], _STYLES, _named("symmetry=left-right", "symmetry=sixth-turn")),
    *product(_named("lattice=hex"), _named("style=truchet"), _BY_PATH, _named("symmetry=both", "symmetry=third-turn")),
    *product(_REGULAR, _BY_PATH, _named("symmetry=all", "symmetry=half-turn")),
]


@pytest.mark.parametrize("features", mostly_slow(CASES, 6, case_name))
def test_it_is_refused_or_drawn_right(features):
    assert faults_of(features) == [], settings_of(*features)


def faults_of(features):
    settings = settings_of(*features)
    return [] if run(settings).refusal else drawing_faults(settings)
