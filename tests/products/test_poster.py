import io
from dataclasses import replace

import numpy as np
import pytest

import tileart
from tests.support import file_of, job_of, pdf_pages, pdf_pixels, pdf_texts, png_pixels, share_unlike
from tileart.drawing.pictures import TileGrid
from tileart.pipeline import plan_files
from tileart.runtime.errors import ConfigError

TWO_PER_MM = 50.8
WRAPPED = {"tileset": "segment70", "generator": "random", "grid": {"columns": 4, "rows": 3, "border": "wrap"}}


@pytest.mark.parametrize("subject", [{"generator": "maze", "grid": 12}, {"generator": "polyomino"}])
def test_split_pages_glue_together_into_the_poster(subject):
    whole = pdf_pixels(file_of("pdf", **subject, page="A3", product={"title": "Whole"}), TWO_PER_MM)
    pdf = file_of("pdf", **subject, page="A3", product={"title": "Whole", "split": True})
    *labels, map_page = pdf_texts(pdf)
    assert len(labels) == 4
    assert "2 across, 2 down" in map_page
    assert "row 1, column 2 · left: 1 · below: 4" in labels[1]
    glued = np.zeros((1200, 1200, 3), dtype=int)
    for number in range(5):
        page = pdf_pixels(pdf, TWO_PER_MM, number)
        assert (page == 255).sum() - (page[12:-12, 12:-12] == 255).sum() == page.size - page[12:-12, 12:-12].size
        if number < 4:
            top, left = number // 2 * 530, number % 2 * 356
            glued[top : top + 550, left : left + 376] = page[22:572, 22:398]
    assert share_unlike(glued[:840, :594], whole[:840, :594]) < 0.001


def test_split_pages_turn_if_that_takes_fewer_and_hold_only_their_own_cells():
    *pages, _ = tileart.lay_out(job_of(grid={"columns": 40, "rows": 56}, page="A2", product={"split": "A4"})).pages
    assert [(page.width, page.height) for page in pages] == [(297, 210)] * 8
    assert sum(item.cells.size for page in pages for item in page.items if isinstance(item, TileGrid)) < 1.4 * 40 * 56


@pytest.mark.parametrize("subject", [WRAPPED, {"generator": "polyomino"}])
def test_full_bleed_reaches_every_edge_of_the_bleed(subject):
    config = {**subject, "page": {"size": "A6", "bleed": 3}, "product": {"full_bleed": True, "title": "Edge"}}
    pixels = png_pixels(file_of("png", **config))
    paper = list(bytes.fromhex(job_of(**config).look.palette.paper[1:]))
    for edge in (pixels[3], pixels[-4], pixels[:, 3], pixels[:, -4]):
        assert (edge != paper).any(axis=1).mean() > 0.5
    assert "Edge" in pdf_texts(file_of("pdf", **config))[0].replace(" ", "")


@pytest.mark.parametrize("style", ["wedges", "walls"])
def test_a_repeat_tiles_like_the_doubled_layout(style):
    config = {**WRAPPED, "tileset": "wang16", "style": style, "product": {"repeat": {"tile_size": "0.5in"}}}
    job = job_of(**config, output={"formats": "png", "dpi": 100})

    def pixels(tiling):
        plan_files(job, tileart.lay_out(job, tiling))[0][1](file := io.BytesIO())
        return png_pixels(file.getvalue())

    one = tileart.generate(job)
    doubled = replace(one, tiles=np.tile(one.tiles, (2, 2)), turns=np.tile(one.turns, (2, 2)))
    assert pixels(one).shape == (150, 200, 3)
    assert np.array_equal(np.tile(pixels(one), (2, 2, 1)), pixels(doubled))


@pytest.mark.parametrize(
    ("config", "size"),
    [
        ({"product": {"repeat": "20cm"}}, (200, 150)),
        ({"product": {"repeat": {"height": 60}}}, (80, 60)),
        ({"page": {"size": [100, 100], "margin": 0}}, (100, 75)),
    ],
)
def test_the_page_is_one_repeat(config, size):
    box = pdf_pages(file_of("pdf", **WRAPPED, **config))[0].mediabox
    assert (box.width * 25.4 / 72, box.height * 25.4 / 72) == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"product": {"repeat": True}, "grid": 4}, "border"),
        ({**WRAPPED, "product": {"repeat": 90}, "page": "A4"}, "size already"),
        ({"product": {"repeat": {"width": 9, "height": 9}}}, "other two"),
        ({"product": {"split": {"overlap": 150}}}, "over half"),
        ({"product": {"split": {"margin": 90}}}, "split.margin.*split.size.*too little"),
        ({"product": {"split": {"size": [62, 62], "margin": 0}}}, "split.margin.*split.size.*no room for the map"),
        ({"product": {"repeat": True}, "tileset": "penrose16"}, "repeat.*grid.lattice"),
        ({**WRAPPED, "product": {"repeat": {"tile_size": "9m"}}}, "repeat.*grid.*would be"),
        ({**WRAPPED, "product": {"repeat": 10}, "page": {"bleed": 12}}, "bleed.*product.repeat"),
        ({"product": {"at": [400, 10]}}, "product.at.*page.size"),
    ],
)
def test_settings_that_cannot_work_are_refused_before_generating(config, words):
    with pytest.raises(ConfigError, match=words):
        job_of(**config)


def test_a_layout_that_does_not_wrap_is_no_repeat():
    closed = tileart.generate(job_of(**WRAPPED | {"grid": 4}))
    with pytest.raises(ConfigError, match="opposite sides"):
        tileart.lay_out(job_of(**WRAPPED, product={"repeat": True}), closed)


@pytest.mark.parametrize("title_at", ["bottom", "top"])
def test_the_default_grid_follows_whether_there_are_words_and_not_what_they_are(title_at):
    def grid(**words):
        product = {"title_size": 20, "title_at": title_at, **words}
        return job_of(page="A4", product=product).spec.plan.size()

    wordings = ["A", "Åj", "Two\nlines", "A title that is much too long for one line of this page " * 3]
    (titled,) = {grid(title=words) for words in wordings}
    (both,) = {grid(title=title, subtitle=subtitle) for title in wordings for subtitle in wordings}
    assert both != titled != job_of(page="A4").spec.plan.size()
