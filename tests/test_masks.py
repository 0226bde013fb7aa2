import numpy as np
import pytest
from PIL import Image, ImageOps

import tileart
from tests.support import job_of

SHAPE = np.array([[cell == "#" for cell in row] for row in ["......", ".####.", ".#.#..", ".###..", "......"]])
DARK = Image.fromarray(np.where(SHAPE, 0, 255).astype(np.uint8).repeat(16, axis=0).repeat(16, axis=1))
LIGHT = ImageOps.invert(DARK)


def inside(mask, **grid):
    return tileart.generate(job_of(generator="random", grid={"mask": mask, **grid})).inside


def cut_out(colour):
    image = Image.new("RGBA", DARK.size, colour)
    image.putalpha(LIGHT)
    return image


def turned_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return DARK.rotate(90, expand=True), {"exif": exif}


IMAGES = {
    "dark.png": (DARK, {}),
    "light.png": (LIGHT, {}),
    "bits.bmp": (DARK.convert("1"), {}),
    "black-on-clear.png": (cut_out("black"), {}),
    "white-on-clear.png": (cut_out("white"), {}),
    "palette.png": (ImageOps.colorize(DARK, "red", "green").quantize(2), {}),
    "palette-clear.gif": (DARK.convert("P"), {"transparency": 255}),
    "deep.png": (Image.fromarray(np.asarray(DARK).astype(np.uint16) * 200 + 1000), {}),
    "dark.jpg": (DARK, {"quality": 30}),
    "light.jpg": (LIGHT, {"quality": 30}),
    "cmyk.jpg": (DARK.convert("CMYK"), {}),
    "turned.jpg": turned_by_exif(),
}


@pytest.mark.parametrize("name", IMAGES)
def test_every_kind_of_image_gives_the_same_shape(name, tmp_path):
    image, options = IMAGES[name]
    image.save(tmp_path / name, **options)
    assert inside({"image": str(tmp_path / name), "crop": False}, columns=6, rows=5).tolist() == SHAPE.tolist()
    assert inside(str(tmp_path / name), columns=4).tolist() == SHAPE[1:4, 1:5].tolist()


@pytest.mark.parametrize("mask", ["##\n#\n", "##\n#.", ["##", "#."], {"cells": "..\n.#", "invert": True}])
def test_drawn_masks(mask):
    assert inside(mask).tolist() == [[True, True], [True, False]]


def test_a_letter_keeps_its_hole():
    letter = inside({"text": "O"})
    middle = letter[len(letter) // 2]
    assert np.diff(middle, prepend=False, append=False).sum() == 4


def test_a_maze_bridges_separate_letters(heard):
    job = job_of(generator={"start": "left", "finish": "right"}, grid={"mask": {"text": "II"}})
    assert tileart.generate(job).inside.any(axis=0).all()
    assert "bridges" in heard.notes[0]


@pytest.mark.parametrize(
    ("mask", "words"),
    [
        ("..\n..", "empty"),
        ("#x\n##", "row 1"),
        ({"text": " "}, "empty"),
        ({"text": ""}, "empty"),
        ({"text": "\U000fabcd"}, "`font`"),
        ({"text": "A", "cells": "#"}, "exactly one"),
        ("plain.png", "one colour"),
        ("words.png", "not an image"),
    ],
)
def test_bad_masks(here, mask, words):
    Image.new("L", (9, 9)).save("plain.png")
    (here / "words.png").write_text("words")
    with pytest.raises(tileart.ConfigError, match=words):
        inside(mask)
