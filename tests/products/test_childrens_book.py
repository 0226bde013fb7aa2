"""A book for children, and the author's own pages and cover, read back from the PDFs."""

import re
from functools import cache

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import tileart
from tests.products.lettering import faults, lines_of
from tests.products.test_kdp import LONG, ink_in_margins, paints
from tests.support import files_of, job_of, pdf_pages, pdf_pixels, pdf_texts
from tileart.geometry.illustrations import ILLUSTRATIONS
from tileart.products.book.words import BookWords

CHAPTERS = [
    {"title": "Trails", "count": 2},
    {"title": "Pets", "count": 1, "grid": {"mask": "cat"}, "style": "walls"},
    {"title": "Letters", "count": 1, "lesson": {"spell": "sun"}},
]
SMALL = {"kind": "book", "title": "Turns", "age": "4-6", "chapters": CHAPTERS}
PLAIN = {"kind": "book", "chapters": [{"count": 1, "grid": 4}]}


@cache
def small_book():
    return files_of(product=SMALL)


def texts_of(data):
    return [" ".join(text.split()) for text in pdf_texts(data)]


def puzzle_pages(texts):
    return [number for number, text in enumerate(texts, 1) if "Answer on page" in text]


def has_colour(pixels, colour):
    return np.abs(pixels.astype(int) - colour).max(axis=2) < 12


@pytest.mark.slow
def test_an_age_alone_makes_a_whole_book(heard):
    made = files_of(product={"kind": "book", "title": "Turns", "author": "tileart", "age": "4-8"})
    texts = texts_of(made[".pdf"])
    assert 96 <= len(texts) <= 110
    assert sum(not text for text in texts) <= 1
    assert pdf_pages(made[".pdf"])[0].mediabox[2:] == pytest.approx([612, 792])
    for number in puzzle_pages(texts):
        assert re.search("Level.*(Help the|Move along|Collect|Answer each)", texts[number - 1])
    assert heard.warnings == []
    assert faults(made[".pdf"], margin=12.6, least_points=7, on_artwork=True) == []
    assert faults(made["-cover.pdf"], margin=6.35, least_points=7, on_artwork=True) == []


@pytest.mark.slow
def test_the_usual_chapters_rise_and_show_each_drawing_once():
    mazes = tileart.generate_all(job_of(product={"kind": "book", "age": "4-8"}))
    assert sorted(maze.silhouette for maze in mazes if maze.silhouette in ILLUSTRATIONS) == sorted(ILLUSTRATIONS)
    grades = [maze.maze.level for maze in mazes]
    assert grades == sorted(grades)
    assert grades[0] < grades[-1]


def test_each_puzzle_says_its_level_and_what_to_do():
    texts = texts_of(small_book()[".pdf"])
    pages = [texts[number - 1] for number in puzzle_pages(texts)]
    assert len(pages) == 4
    assert all("Level" in page for page in pages)
    assert "Help the mouse find the way to the cheese." in pages[0]
    assert "Collect the letters" in pages[3]
    assert not re.search(r"Level \d", " ".join(texts[:5]))


def test_how_to_play_fills_its_page_with_only_what_the_book_has():
    data = small_book()[".pdf"]
    headings = {line.words for line in lines_of(data, 4)}
    assert headings >= {"How to play", "Start and finish", "Paths", "Walls", "Words", "Levels", "Stuck?"}
    assert not headings & {"Bridges", "Questions", "Stepping stones", "Times tables", "Pieces", "Tiles"}
    inked_rows = (pdf_pixels(data, 20, 4).min(axis=2) < 245).any(axis=1)
    assert inked_rows[10:-15].mean() > 0.8


def test_the_back_shows_the_mazes_as_they_are_inside():
    made = small_book()
    texts = texts_of(made[".pdf"])
    cats_page = pdf_pixels(made[".pdf"], 40, puzzle_pages(texts)[2] - 1)
    colours, counts = np.unique(cats_page[cats_page.min(axis=2) < 245], axis=0, return_counts=True)
    cats_fur = colours[counts.argmax()]
    back = pdf_pixels(made["-cover.pdf"], 40)[:, :340]
    assert has_colour(back, cats_fur).sum() > 300
    assert "4–6" in pdf_texts(made["-cover.pdf"])[0]


def test_the_badge_of_a_plain_cover_is_clear_of_the_maze():
    palette = ["#000000", "#ffffff", "#ff0000", "#00ff00"]
    made = files_of(product=PLAIN | {"cover": palette, "author": "tileart", "chapters": [{"count": 1}]})
    front = pdf_pixels(made["-cover.pdf"], 60)[:, 375:]
    parts, _ = ndimage.label(front.max(axis=2) > 100)
    badge = parts == np.bincount(parts[has_colour(front, (255, 0, 0))]).argmax()
    # A maze that ran under the badge would be cut off at its rim, which is 1.6 mm wide.
    round_it = ndimage.binary_dilation(badge, iterations=5) & ~ndimage.binary_fill_holes(badge)
    assert badge.sum() > 2000
    assert not parts[round_it].any()


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"ink": "black"}, {"paper": "cream"}])
def test_black_ink_keeps_the_cover_in_colour(settings):
    made = files_of(product=SMALL | settings)
    greys, colours = paints(made[".pdf"])
    assert not colours
    assert max(greys - {1}) <= 0.9
    assert paints(made["-cover.pdf"])[1]


@pytest.mark.slow
def test_long_words_on_a_small_trim_keep_the_rules():
    words = {"title": LONG, "subtitle": LONG, "author": "Peggy Åjax", "blurb": LONG * 3}
    chapters = [{"title": LONG, "text": LONG, "count": 2}, {"count": 1, "generator": "polyomino", "hints": 2}]
    made = files_of(product=SMALL | words | {"trim": "4x6in", "chapters": chapters}, page={"margin": "0.25in"})
    for data in made.values():
        assert faults(data, margin=6.35, least_points=7, on_artwork=True) == []
    assert ink_in_margins(made[".pdf"]) == []


def in_other_words(model):
    """Every word of a `words` model as one that no English page has."""
    nested = {name: in_other_words(value) for name, value in model if hasattr(value, "model_fields_set")}
    return {name: "Øø" for name, value in model if isinstance(value, str)} | nested


@pytest.mark.parametrize("book", [{"age": "4-6", "chapters": [{"count": 1}]}, PLAIN], ids=["children's", "plain"])
def test_words_translates_everything(book):
    made = files_of(product=book | {"kind": "book", "words": in_other_words(BookWords()) | {"letters": "ÆØÅÆØÅÆØ"}})
    assert [re.findall("[A-Za-z]+", " ".join(pdf_texts(data))) for data in made.values()] == [[], []]


def test_one_sided_puzzles_have_blank_backs():
    product = PLAIN | {"one_sided": True, "chapters": [{"count": 6, "grid": 4}, {"count": 7, "per_page": 2, "grid": 4}]}
    made = files_of(product=product)
    texts = texts_of(made[".pdf"])
    numbers = puzzle_pages(texts)
    assert len(numbers) == 10
    assert all(number % 2 and pdf_pixels(made[".pdf"], 10, number).min() == 255 for number in numbers)
    assert "Chapter 2" in texts[int(re.search(r"Chapter 2 (\d+)", texts[2])[1]) - 1]
    assert len(texts) - 2 <= job_of(product=product).options.least_pages <= len(texts)
    (cover,) = pdf_pages(made["-cover.pdf"])
    assert cover.mediabox.width / 72 == pytest.approx(12.25 + len(texts) * 0.002252, abs=1e-3)


def test_own_pages_go_at_either_end(here, heard):
    Image.new("RGB", (300, 200), "red").save(here / "me.png")
    pages = ["belongs-to", {"kind": "dedication", "text": "For Sam"}, {"picture": "me.png", "text": "Me", "at": "back"}]
    data = files_of(product=PLAIN | {"pages": pages, "ink": "black"})[".pdf"]
    texts = texts_of(data)
    assert texts[2:4] == ["This book belongs to", "For Sam"]
    assert "How to play 6" in texts[4]
    last = texts.index("Me")
    assert "Maze 1 Page" in texts[last - 1]
    assert "Notes" in texts[last + 1]
    assert has_colour(pdf_pixels(data, 20, last), (76, 76, 76)).mean() > 0.2
    assert any("me.png prints at" in warning for warning in heard.warnings)


@pytest.mark.parametrize(("size", "covers_back"), [((245, 370), False), ((492, 370), True)])
def test_a_picture_is_the_front_or_the_whole_cover(size, covers_back, here, heard):
    picture = Image.new("RGB", size, "#0000ff")
    picture.paste("#ff00ff", (0, 0, size[0], 150))
    picture.save(here / "art.png")
    pixels = pdf_pixels(files_of(product=PLAIN | {"cover": "art.png"})["-cover.pdf"], 40)
    is_pink = has_colour(pixels[:145], (255, 0, 255))
    assert is_pink[:, 250:-1].all()
    assert is_pink[:, :240].all() == covers_back
    assert pixels[308:354, 156:234].min() == 255
    assert sum("prints at 40 dpi" in warning for warning in heard.warnings) == 1
    assert not any("cropped" in warning for warning in heard.warnings)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"age": "8-4"}, "product.age: .*younger age first"),
        ({"age": "toddlers"}, "product.age: .*such as 4-8"),
        ({"age": 1}, "product.age: .*from 3"),
        ({"cover": "missing.png"}, "product.cover: .*missing.png"),
        ({"cover": "auroa"}, "product.cover: .*aurora"),
        ({"pages": 100}, "product.pages: .*no page count"),
        ({"pages": ["dedication"]}, "product.pages.*nothing on it"),
        ({"pages": ["belongs"]}, "product.pages.*belongs-to"),
    ],
)
def test_bad_settings_are_explained(change, words):
    with pytest.raises(tileart.ConfigError, match=words):
        job_of(product=PLAIN | change)
