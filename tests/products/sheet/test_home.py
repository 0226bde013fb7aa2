import numpy as np
import pypdf
import pypdfium2
import pytest

from tests.products.sheet.reading import MM, make, painted, pixels, squares, text
from tests.support import SQUARE_SETS
from tileart import ConfigError
from tileart.tilesets import built_in


@pytest.mark.parametrize("name", SQUARE_SETS)
def test_every_tile_is_there_once_at_its_size_and_labelled(tmp_path, name):
    (pdf,) = make(tmp_path, {"tile_size": "1.75in"}, tileset=name)
    ids = [tile.id for tile in built_in(name).tiles]
    assert sum(len(squares(pdf, 44.45, page)) for page in range(len(pypdf.PdfReader(pdf).pages))) == len(ids)
    assert set(ids) <= set(text(pdf).split())


@pytest.mark.parametrize(("gap", "page", "count"), [(0, "A4", 24), (0, "letter", 24), (10, "A4", 20)])
def test_tiles_are_packed_at_their_pitch(tmp_path, gap, page, count):
    (pdf,) = make(tmp_path, {"gap": gap, "copies": 3}, page=page)
    corners = np.array(squares(pdf, 40))
    assert len(corners) == count
    for axis in (0, 1):
        assert np.diff(np.unique(corners[:, axis].round(3))) == pytest.approx(40 + gap, abs=0.01)


@pytest.mark.parametrize("gap", [0, 4])
def test_a_line_runs_along_every_side_of_every_tile_once(tmp_path, gap):
    (pdf,) = make(tmp_path, {"gap": gap, "tile_size": 35}, tileset="reduced10", style="wedges")
    lines = [part for operator, parts in painted(pdf) if operator == "S" for part in parts]
    for left, top in squares(pdf, 35):
        for side in ((left + 17, top), (left + 17, top + 35), (left, top + 17), (left + 35, top + 17)):
            assert (
                sum(
                    (line.min(axis=0) - 0.01 <= side).all() and (line.max(axis=0) + 0.01 >= side).all()
                    for line in lines
                )
                == 1
            )


def test_the_ruler_is_true_and_no_ink_nears_the_edge(tmp_path):
    (pdf,) = make(tmp_path, {"gap": 0, "tile_size": 38})
    baseline, *ticks = [parts for operator, parts in painted(pdf) if operator == "S"][-1]
    start, level = baseline[0]
    up, down = ([tick[0, 0] - start for tick in ticks if (tick[1, 1] < level) == way] for way in (True, False))
    assert (max(up), max(down)) == pytest.approx((100, 101.6), abs=0.01)
    ink = np.argwhere(pixels(pdf).min(axis=2) < 250) / 5
    assert ink.min() > 5.5
    assert (ink.max(axis=0) < (297 - 5.5, 210 - 5.5)).all()


@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
@pytest.mark.parametrize("duplex", ["long-edge", "short-edge"])
def test_each_back_lies_behind_its_front_the_same_way_up(tmp_path, duplex, orientation):
    product = {"backs": True, "duplex": duplex, "tile_size": 47}
    (pdf,) = make(tmp_path, product, tileset="reduced10", page={"size": "A4", "orientation": orientation})
    back = pypdfium2.PdfDocument(pdf)[1]
    width, height = (side * MM for side in back.get_size())
    hinge_is_upright = (duplex == "long-edge") == (height > width)
    arrows = [parts[0] for operator, parts in painted(pdf, 1) if operator == "f"]
    for tile, (x, y), arrow in zip(built_in("reduced10").tiles, squares(pdf, 47), arrows, strict=True):
        left, top = (width - x - 47, y) if hinge_is_upright else (x, height - y - 47)
        safe = (left + 4) / MM, (height - top - 43) / MM, (left + 43) / MM, (height - top - 4) / MM
        assert sorted(back.get_textpage().get_text_bounded(*safe).split()) == [tile.id, "reduced10"]
        tip_on_front = (width - arrow[0, 0], arrow[0, 1]) if hinge_is_upright else (arrow[0, 0], height - arrow[0, 1])
        assert tip_on_front[0] == pytest.approx(x + 23.5, abs=0.01)
        assert y < tip_on_front[1] < y + 10


@pytest.mark.parametrize("process", ["home", "shop", "laser", "ceramic"])
def test_a_tile_too_large_is_refused_and_not_scaled(tmp_path, process):
    with pytest.raises(ConfigError, match=r"product\.tile_size: .*never scaled"):
        make(tmp_path, {"process": process, "tile_size": 205}, page="A4")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("product", "message"),
    [
        ({"copies": {"99": 1}}, "has no tile '99'"),
        ({"copies": 0}, "comes to 0 tiles"),
        ({"copies": "lots"}, "number of sets"),
        ({"process": "shop", "gap": 2}, "no room for the bleed"),
        ({"process": "laser", "gap": 0, "corner_radius": 2}, "cannot share cuts"),
        ({"process": "laser", "layers": {"cut": "blue"}}, "one colour"),
        ({"process": "print3d", "relief": "sunk", "depth": 4}, "right through"),
    ],
)
def test_settings_that_cannot_work_are_refused(tmp_path, product, message):
    with pytest.raises(ConfigError, match=message):
        make(tmp_path, product)
