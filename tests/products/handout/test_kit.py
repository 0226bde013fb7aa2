import re
from collections import Counter

import numpy as np
import pytest

import tileart
from tests.support import file_of, files_of, job_of, pdf_pixels, pdf_texts
from tileart.runtime.errors import ConfigError


def kit(tileset="segment36", grid=None, challenge=(), **product):
    generator = {"method": "puzzle", "challenge": challenge}
    return {"tileset": tileset, "grid": grid or {}, "generator": generator, "product": {"kind": "handout", **product}}


def test_the_rules_say_what_is_in_force():
    board, tiles, answer = (" ".join(t.split()) for t in pdf_texts(file_of("pdf", **kit(challenge="x", hints=2))))
    assert all(rule in board for rule in ("may turn", "marked line", "printed tiles stay"))
    assert "Tiles to cut out" in tiles
    assert "Answers" in answer
    wrapped = " ".join(pdf_texts(file_of("pdf", **kit("wang16", {"border": "wrap"})))[0].split())
    assert all(rule in wrapped for rule in ("Do not turn", "same number"))
    assert "marked line" not in wrapped


def test_the_printed_tiles_are_the_missing_ones_at_the_size_of_the_board():
    config = kit(hints=3, tile_size=20) | {"style": {"palette": ["#ffffff", "#000000"]}}
    job = job_of(**config)
    tiling = tileart.generate(job)
    board, sheet, _ = tileart.lay_out(job).documents[0].pages
    squares = [item for item in sheet.items if hasattr(item, "cells")]
    assert {item.size for item in (*board.items, *squares) if hasattr(item, "cells")} == {20}

    pixels, read = pdf_pixels(file_of("pdf", **config), dpi=127, page=1), []
    angles = np.radians(np.arange(8) * 45 - 112.5)
    for square in squares:
        across, down = (np.array(square.box.centre)[:, None] + 6 * np.array([np.cos(angles), np.sin(angles)])) * 5
        dark = pixels[down.astype(int), across.astype(int), 0] < 128
        read.append(tiling.tileset.find("".join(str(n + 1) for n in np.flatnonzero(dark))))
    missing = [tiling.tiles[cell] for cell in np.ndindex(6, 6) if cell not in tiling.puzzle.given]
    assert len(missing) == 33
    assert Counter(tile for tile, _ in read) == Counter(missing)
    assert [tile for tile, _ in read] not in (missing, sorted(missing))
    assert {turns for _, turns in read} == {0, 1, 2, 3}


def test_every_word_can_be_replaced():
    words = dict.fromkeys(("name", "date", "page", "answers", "puzzle", "cut", "scale"), "Ж")
    texts = pdf_texts(file_of("pdf", **kit(count=2, title="Ж", instructions="Ж", words=words)))
    assert len(texts) == 6
    assert not re.search("[A-Za-z]", "".join(texts))


@pytest.mark.parametrize(("answers", "pages"), [("none", [2]), ("separate", [2, 1])])
def test_answers_go_where_they_are_asked_to(answers, pages):
    files = files_of(**kit("wang16", {"border": "closed"}, answers=answers))
    assert [len(pdf_texts(data)) for data in files.values()] == pages


@pytest.mark.parametrize(
    ("product", "reason"),
    [
        ({"tile_size": 40}, "never scaled"),
        ({"hints": 36}, "nothing to solve"),
    ],
)
def test_refusals(product, reason):
    with pytest.raises(ConfigError, match=reason):
        files_of(**kit(**product))
