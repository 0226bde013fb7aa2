"""HEIC and AVIF, as phones save them, open wherever an image does."""

import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image

import tileart
from tests.support import file_of, files_of, job_of, png_pixels
from tileart.studio.tasks.inputs import ENDINGS

ORIENTATION = 0x0112
TURNED_CLOCKWISE = 6
both_kinds = pytest.mark.parametrize("ending", [".heic", ".avif"])


def save_photo(path, orientation=1):
    """A white square with a black bar down its left half."""
    image = Image.new("RGB", (64, 64), "white")
    image.paste("black", (8, 8, 32, 56))
    image.getexif()[ORIENTATION] = orientation
    exif = image.getexif().tobytes()
    if path.suffix == ".heic":
        # Saved without Pillow's plugin, which it is for tileart to load.
        pillow_heif.encode("RGB", image.size, image.tobytes(), file := io.BytesIO(), exif=exif, quality=90)
        path.write_bytes(file.getvalue())
    else:
        image.save(path, exif=exif, quality=90)
    return path


def one_tile(art):
    tileset = {"tiles": [{"id": "photo", "edges": [0] * 4, "art": art}]}
    return {"tileset": tileset, "grid": {"columns": 1, "rows": 1}, "page": {"size": [25.4, 25.4], "margin": 0}}


def dark_quarters(png):
    """Whether the top left, top right, bottom left and bottom right are dark."""
    return (png_pixels(png)[np.ix_([30, 70], [30, 70])][..., 0] < 128).ravel().tolist()


@both_kinds
def test_a_photo_is_a_tiles_art_the_right_way_up_and_survives_a_layout_file(tmp_path, ending):
    config = one_tile(save_photo(tmp_path / f"photo{ending}", TURNED_CLOCKWISE))
    files = files_of(**config, output={"formats": ["png", "json"], "dpi": 100})
    assert dark_quarters(files[".png"]) == [True, True, False, False]
    (tmp_path / "kept.json").write_bytes(files[".json"])
    loaded = file_of("png", generator={"method": "load", "file": tmp_path / "kept.json"}, page=config["page"])
    assert dark_quarters(loaded) == [True, True, False, False]


@both_kinds
def test_a_photo_is_the_same_mask_as_its_png(tmp_path, ending):
    def inside(path):
        return tileart.generate(job_of(generator="random", grid={"mask": str(save_photo(path)), "columns": 8})).inside

    assert np.array_equal(inside(tmp_path / f"photo{ending}"), inside(tmp_path / "photo.png"))


@both_kinds
def test_a_folder_of_photos_is_a_tileset_and_the_studio_offers_them(tmp_path, ending):
    save_photo(tmp_path / f"photo{ending}")
    assert [tile.id for tile in job_of(tileset=str(tmp_path)).spec.tileset.tiles] == ["photo"]
    assert ending in set(ENDINGS["picture"]) & set(ENDINGS["tileset"])


@both_kinds
def test_a_photo_that_is_cut_short_is_named(tmp_path, ending):
    path = save_photo(tmp_path / f"photo{ending}")
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(tileart.ConfigError, match=rf"photo\{ending} (holds an image that is damaged|is not an image)"):
        job_of(**one_tile(path))
