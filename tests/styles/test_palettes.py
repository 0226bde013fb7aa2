"""The lists of safe palettes hold exactly those that measure as safe."""

from itertools import combinations

import numpy as np
import pytest

from tileart.drawing.colours import contrast, rgb
from tileart.styles.palettes import COLOUR_BLIND_SAFE, GREY_SAFE, PALETTES

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
PROTANOPIA = [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]]
DEUTERANOPIA = [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]]
GREY = [[0.2126, 0.7152, 0.0722]] * 3
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def cielab(colour, vision):
    channels = np.array(rgb(colour)) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    xyz = TO_XYZ @ (vision @ linear).clip(0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def least_difference(name, *visions):
    pairs = list(combinations(set(PALETTES[name].colours), 2))
    return min(np.linalg.norm(cielab(a, vision) - cielab(b, vision)) for vision in visions for a, b in pairs)


def test_colour_blind_safe_palettes():
    assert set(COLOUR_BLIND_SAFE) == {n for n in PALETTES if least_difference(n, PROTANOPIA, DEUTERANOPIA) >= 20}


def test_grey_safe_palettes():
    assert set(GREY_SAFE) == {name for name in PALETTES if least_difference(name, GREY) >= 12}


@pytest.mark.parametrize("name", PALETTES)
def test_the_ink_can_be_read_on_the_background(name):
    assert contrast(PALETTES[name].ink, PALETTES[name].paper) >= 4.5
