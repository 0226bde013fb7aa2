import io
import re

import numpy as np
import pypdf
import pypdfium2
import pytest
from scipy import ndimage

import tileart
from tests.products.lettering import faults
from tests.support import file_of, files_of, job_of, mostly_slow, pdf_pages, pdf_pixels, pdf_texts
from tileart.drawing.pages import Text
from tileart.drawing.pictures import TileGrid
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.geometry.units import INCH, POINT
from tileart.products import figure
from tileart.products.handout.words import Words


def handout(**options):
    return {"kind": "handout", **options}


def inked_margins(pixels, dpi):
    """The clear space at the left, right, top and bottom, in millimetres."""
    rows, columns = np.nonzero(pixels.min(axis=2) < 200)
    height, width, _ = pixels.shape
    return np.array([columns.min(), width - 1 - columns.max(), rows.min(), height - 1 - rows.max()]) * INCH / dpi


@pytest.mark.parametrize(("per_page", "pages"), [(1, 7), (2, 4), (4, 2), (6, 2)])
def test_every_maze_has_its_place_and_its_key(per_page, pages):
    texts = pdf_texts(file_of("pdf", grid=5, product=handout(count=7, per_page=per_page)))
    assert ["Answers" in text for text in texts] == [False] * pages + [True] * 2
    assert all(f"Page {number}" in text for number, text in enumerate(texts, start=1))
    for number in range(7):
        assert f"Maze {number + 1}" in texts[number // per_page]
        assert f"Maze {number + 1}" in texts[pages + number // 6]


@pytest.mark.parametrize(
    ("answers", "pages"), [("end", {".pdf": 2}), ("separate", {".pdf": 1, "-answers.pdf": 1}), ("none", {".pdf": 1})]
)
def test_where_the_keys_go(answers, pages):
    files = files_of(grid=5, product=handout(answers=answers))
    assert {name: len(pdf_pages(data)) for name, data in files.items()} == pages


@pytest.mark.parametrize(
    "config",
    [
        {"product": {"difficulty": "easy", "tasks": ["?"]}},
        {"product": {"difficulty": 3}, "generator": {"weave": True, "finish": "centre"}, "style": "pipes"},
        {"product": {"age": 6}, "generator": {"reveal": "heart"}},
        {"product": {"lesson": {"spell": "Я", "multiples": 3, "sequence": [1, 2, 3], "quiz": [["?", "11111", "2"]]}}},
    ],
    ids=["plain", "weave", "young", "lessons"],
)
def test_every_word_can_be_replaced(config):
    words = dict.fromkeys(Words.model_fields, "Ж") | {"letters": "Ж" * 8, "help": "{start}, {finish}"}
    words["pictures"] = {"mouse": "Ω", "cheese": "Λ"}
    text = "".join(pdf_texts(file_of("pdf", **config | {"product": handout(words=words, **config["product"])})))
    assert "Ж" in text
    assert ("Ω, Λ" in text) == ("age" in config["product"])
    assert not re.search("[A-Za-z]", re.sub(r"\w{4}(-\w{1,4})+", "", text))  # less the codes


@pytest.mark.parametrize("grade", [1, 4, 7.2, 10])
def test_a_level_is_shown_as_pips(grade):
    data = file_of("pdf", grid=12, product=handout(difficulty=grade, answers="none"))
    assert str(grade) not in pdf_texts(data)[0].partition("Level")[2].split()[:1]
    word = box_of_word(data, "Level")
    is_dark = pdf_pixels(data, dpi=720).max(axis=2) < 128
    row = is_dark[round(10 * word.top) - 10 : round(10 * word.bottom) + 10, round(10 * word.right) + 10 :]
    rings, count = ndimage.label(row)
    assert count == 5
    filled = [(rings == ring).sum() / ndimage.binary_fill_holes(rings == ring).sum() for ring in range(1, 6)]
    assert sum(2 if share > 0.9 else share > 0.55 for share in filled) == round(grade)


def box_of_word(data, word):
    """In points from the first page's top left."""
    with pypdfium2.PdfDocument(data) as document:
        page = document[0]
        text = page.get_textpage()
        text.count_rects(*text.search(word, match_case=True).get_next())
        left, bottom, right, top = text.get_rect(0)
        return Box(left, page.get_height() - top, right - left, top - bottom)


@pytest.mark.parametrize("product", [{}, {"age": 5}, {"per_page": 4}], ids=str)
def test_a_page_has_one_left_edge_names_its_ends_and_has_its_codes_at_the_foot(product):
    data = file_of("pdf", product=handout(**product))
    lefts = [box_of_word(data, word).left for word in ("Name", "Find", "Maze")]
    assert max(lefts) - min(lefts) < 1.5
    assert box_of_word(data, "Start").top < box_of_word(data, "Finish").top < box_of_word(data, "Code").top
    assert box_of_word(data, "Code").top > 770


@pytest.mark.parametrize("config", [{}, {"grid": {"mask": "cat"}}], ids=["plain", "cat"])
def test_a_maze_is_one_size_wherever_its_pictures_fall(config):
    sizes = set()
    for start, finish in (("top", "bottom"), ("left", "right"), ("left", "bottom")):
        job = job_of(generator={"start": start, "finish": finish}, product=handout(age=5), **config)
        look = job.look.with_medium(is_for_pencil=True)
        fitted = figure.fit(tileart.generate(job), Box(0, 0, 180, 220), look, pictures=("mouse", "cheese"))
        sizes.add(round(fitted.size, 3))
        for box in fitted.picture_boxes:
            assert Box(0, 0, 180, 220).holds(box)
            probes = np.add.outer(np.linspace(box.left, box.right, 9), 1j * np.linspace(box.top, box.bottom, 9))
            assert not fitted.covers(probes).any()
    assert len(sizes) == 1


@pytest.mark.parametrize("product", [{"age": 4}, {"age": 6}, {"difficulty": 1}], ids=str)
def test_an_easy_route_winds(product):
    for tiling in tileart.generate_all(job_of(product=handout(count=8, **product))):
        route = tiling.maze.solution
        assert len(route) >= 1.6 * (np.abs(route[0] - route[-1]).sum() + 1)
        assert tiling.maze.difficulty.decisions >= 2


def test_the_gaps_between_outlined_paths_are_tinted():
    pixels = pdf_pixels(file_of("pdf", product=handout(age=5, pictures=False)), dpi=50)
    maze = pixels[200:400, 120:300, 0]
    assert 0.1 < ((maze > 200) & (maze < 235)).mean() < 0.4


@pytest.mark.parametrize(
    ("config", "word"), [({}, "wall"), ({"style": "pipes"}, "paths"), ({"generator": {"weave": True}}, "bridges")]
)
def test_the_instructions_suit_the_picture(config, word):
    assert word in pdf_texts(file_of("pdf", grid=6, product="handout", **config))[0]


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize("page", ["A4", {"size": "letter", "orientation": "landscape"}], ids=["A4", "wide letter"])
@pytest.mark.parametrize("generator", [{}, {"weave": True}], ids=["plain", "weave"])
def test_levels_fit_a_pencil_and_the_margins_with_little_ink(per_page, page, generator, heard):
    product = handout(per_page=per_page, difficulty="expert", answers="none")
    pixels = pdf_pixels(file_of("pdf", page=page, generator=generator, product=product), dpi=50)
    assert heard.warnings == []
    assert inked_margins(pixels, 50).min() > 14
    assert pixels.mean() > 0.78 * 255


def test_narrow_corridors_get_a_warning(heard):
    tileart.lay_out(job_of(grid=70, product="handout"))
    assert "pencil" in heard.warnings[0]


def test_a_low_maze_stays_with_its_caption():
    job = job_of(grid={"columns": 12, "rows": 3}, page={"orientation": "portrait"}, product="handout")
    for page in tileart.lay_out(job).pages:
        caption = next(item for item in page.items if isinstance(item, Text) and item.text == "Maze 1")
        grid = next(item for item in page.items if isinstance(item, TileGrid))
        assert 0 < grid.box.top - caption.at[1] < 12


def test_a_range_rises():
    mazes = [tiling.maze for tiling in tileart.generate_all(job_of(product=handout(count=6, difficulty="easy..hard")))]
    assert [maze.level for maze in mazes] == ["easy"] * 2 + ["medium"] * 2 + ["hard"] * 2
    assert [maze.difficulty.score for maze in mazes] == sorted(maze.difficulty.score for maze in mazes)


@pytest.mark.parametrize(("pages", "gutter"), [(150, 0.375), (151, 0.5), (500, 0.625), (700, 0.75), (828, 0.875)])
def test_a_books_margins_are_mirrored(pages, gutter, heard):
    pdf = file_of("pdf", grid=9, product=handout(count=2, book={"trim": "6x9", "pages": pages}))
    odd, even = (inked_margins(pdf_pixels(pdf, 50, page), 50) for page in (0, 1))
    inner, outer = (0.5 + gutter) * INCH, 0.5 * INCH
    assert odd[0] == pytest.approx(inner, abs=1)
    assert even[0] == pytest.approx(outer, abs=1)
    assert odd[1] > outer - 1
    assert even[1] > inner - 1
    assert heard.warnings == []


def test_a_book_keeps_kdps_rules(heard):
    pdf = file_of("pdf", grid=5, product=handout(count=2, book="6x9in"))
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    assert len(reader.pages) == 4
    assert not reader.outline
    for page in reader.pages:
        assert [side * POINT / INCH for side in page.mediabox] == pytest.approx([0, 0, 6, 9])
        assert "/Annots" not in page
        assert "/ExtGState" not in page["/Resources"]
    assert "Name" not in pdf_texts(pdf)[0]
    assert [warning.split(", ")[-1] for warning in heard.warnings] == ["and KDP asks for at least 24"]


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"product": handout(book={"pages": 829})}, "limit of 828"),
        ({"product": handout(book=True), "page": {"margin": 5}}, "0.25 in"),
        ({"product": handout(book="A5"), "page": "A4"}, "size already"),
    ],
)
def test_books_that_break_the_rules(config, words):
    with pytest.raises(tileart.ConfigError, match=words):
        tileart.lay_out(job_of(**config))


@pytest.mark.parametrize("per_page", [6, 12])
def test_an_easy_maze_in_a_small_slot_is_still_a_maze(per_page):
    job = job_of(product={"kind": "handout", "per_page": per_page, "difficulty": 1}, page="A5")
    assert all(maze.columns >= 4 and maze.rows >= 3 for maze in tileart.generate_all(job))


@pytest.mark.parametrize(
    ("config", "settings"),
    [
        ({"product": handout(per_page=12), "page": [80, 100]}, "product.per_page: .*`page`"),
        ({"product": handout(per_page=12), "page": [80, 100], "generator": "polyomino"}, "product.per_page: .*`page`"),
        ({"product": handout(tile_size=60), "tileset": "wang16", "generator": "puzzle"}, "product.tile_size: .*`page`"),
        ({"product": handout(tile_size=60), "generator": "polyomino"}, "product.tile_size: .*`page`"),
        ({"product": handout(names=[f"P{n}" for n in range(51)], each=100)}, "product.each: .*`product.names`"),
        ({"product": handout(book=True), "page": {"margin": 0}}, "page.margin: .*`product.book`"),
        ({"product": "book", "page": {"margin": 5}}, "page.margin: .*`product.kind: book`"),
        ({"product": handout(book={"ink": "premium-colour", "paper": "cream"})}, "book.ink: .*`product.book.paper`"),
    ],
)
def test_settings_that_clash_are_both_named_before_anything_is_made(config, settings):
    with pytest.raises(tileart.ConfigError, match=settings):
        job_of(**config)


@pytest.mark.parametrize("title", ["Mazes", "מבוכים"])
@pytest.mark.parametrize("per_page", [1, 4])
def test_a_books_codes_keep_clear_of_its_folios_on_both_sides_of_a_spread(title, per_page):
    product = handout(book="6x9", title=title, count=2 * per_page, per_page=per_page)
    assert faults(file_of("pdf", grid=6, product=product), margin=6) == []


@pytest.mark.parametrize("lattice", mostly_slow(list(LATTICES), 3))
@pytest.mark.parametrize("product", [{}, {"per_page": 4}, {"age": 6}], ids=["one", "four", "young"])
def test_both_ends_are_named_on_every_lattice(lattice, product):
    (page,) = pdf_texts(file_of("pdf", grid={"lattice": lattice}, product=handout(answers="none", **product)))
    assert page.count("Start") == page.count("Finish") == product.get("per_page", 1)


@pytest.mark.parametrize(("ink", "is_tinted"), [("black", False), ("premium-colour", True)])
def test_only_a_colour_book_tints_the_floor_between_walls(ink, is_tinted):
    with pypdfium2.PdfDocument(file_of("pdf", product=handout(age=8, book={"trim": "6x9", "ink": ink}))) as document:
        pixels = document[0].render().to_numpy()
    height, width, _ = pixels.shape
    middle = pixels[2 * height // 5 : 3 * height // 5, 2 * width // 5 : 3 * width // 5]
    assert (np.median(middle.min(axis=2)) < 250) == is_tinted
