"""Tile sets painted for the tests, each with the true kind of every side."""

from itertools import product

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

GRASS, LAWN, SEA, EARTH = (60, 150, 40), (90, 185, 70), (35, 80, 190), (140, 90, 40)
PAPER, INK = (240, 235, 220), (30, 30, 30)


def _smooth_noise(rng, side, blur):
    noise = gaussian_filter(rng.normal(size=(side, side)), blur, mode="wrap")
    return noise / noise.std()


def _textured(rng, colours, grain, specks, repeats):
    """Flat colours made lighter and darker by `grain`, with a share of dark `specks`.

    A texture that `repeats` is the same on every tile.
    """
    side = len(colours)
    rng = np.random.default_rng(0) if repeats else rng
    light = 1 + grain * _smooth_noise(rng, side, side / 64)
    light[rng.random((side, side)) < specks] *= 0.6
    return Image.fromarray((colours * light[..., None]).clip(0, 255).astype(np.uint8))


def coast(seed, side=48, lands=(GRASS, SEA), shore=EARTH, wobble=0.0, grain=0.0, specks=0.0, repeats=False):
    """Every tile with one of two lands at each corner. A side's kind is the lands at its ends, read clockwise."""
    rng = np.random.default_rng(seed)
    down, across = (np.indices((side, side)) + 0.5) / side
    nearness = [(1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down]
    images, kinds = [], []
    for corners in product((0, 1), repeat=4):
        height = np.tensordot(corners, nearness, 1) + wobble * _smooth_noise(rng, side, side / 12)
        colours = np.array(lands)[(height > 0.5).astype(int)]
        if shore:
            colours[abs(height - 0.5) < 0.11] = shore
        images.append(_textured(rng, colours, grain, specks, repeats))
        kinds.append([(corners[n], corners[(n + 1) % 4]) for n in range(4)])
    return images, kinds


def roads(seed, sorts, side=48, ground=GRASS, wobble=0.0, grain=0.0, specks=0.0, repeats=False):
    """Every tile with one of these sorts of road at each side. A sort lists its lines' places, widths and colours."""
    rng = np.random.default_rng(seed)
    images, kinds = [], []
    for chosen in product(sorts, repeat=4):
        colours = np.full((side, side, 3), ground)
        for number, lines in enumerate(chosen):
            facing_up = np.rot90(colours, number)
            for place, width, colour in lines:
                pixels = max(round(width * side), 1)
                left = round((place + wobble * rng.uniform(-1, 1)) * side - pixels / 2)
                facing_up[: side // 2, left : left + pixels] = colour
        images.append(_textured(rng, colours, grain, specks, repeats))
        kinds.append(list(chosen))
    return images, kinds


def save_as_sheet(images, path):
    side, columns = images[0].width, round(len(images) ** 0.5)
    sheet = Image.new("RGB", (columns * side, len(images) // columns * side))
    for number, image in enumerate(images):
        sheet.paste(image, (number % columns * side, number // columns * side))
    sheet.save(path, quality=75)


def grouping(kinds):
    """For each side of each tile, the first side of its kind: alike for two lists that differ only in their names."""
    sides = [kind for tile in kinds for kind in tile]
    return [sides.index(kind) for kind in sides]
