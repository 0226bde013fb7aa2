"""A book, read back from its two PDFs."""

import re
from functools import cache

import numpy as np
import pytest

import tileart
from tests.support import files_of, job_of, pdf_pages, pdf_pixels, pdf_texts
from tileart.checker import check
from tileart.products.book.topic_pictures import example

CHAPTERS = [
    {"title": "Plain", "count": 12, "difficulty": "1..3"},
    {"title": "Rings", "count": 3, "difficulty": 3, "grid": {"lattice": "round"}, "per_page": 2},
    {"title": "Woven", "count": 2, "difficulty": 3, "generator": {"weave": 1}},
    {"title": "Pieces", "count": 1, "generator": "polyomino", "hints": 2},
    {"title": "Edges", "count": 1, "generator": "puzzle", "tileset": "wang16", "hints": 2},
]
BOOK = {"kind": "book", "title": "Turns", "author": "tileart", "chapters": CHAPTERS}


@cache
def files():
    return files_of(product=BOOK)


def texts():
    return [" ".join(text.split()) for text in pdf_texts(files()[".pdf"])]


def test_puzzles_and_answers_name_each_other_s_pages():
    found = [
        (page, *match)
        for page, text in enumerate(texts(), 1)
        for match in re.findall(r"(?:Maze|Puzzle) (\d+)\b.*?(Answer on page|Page) (\d+)", text)
    ]
    puzzles, keys = (
        {number: (page, int(other)) for page, number, kind, other in found if kind == words}
        for words in ("Answer on page", "Page")
    )
    assert [*puzzles] == [str(number) for number in range(1, 20)]
    assert puzzles == {number: pages[::-1] for number, pages in keys.items()}


def test_the_contents_lead_to_openers_on_the_right():
    pages = texts()
    assert "Copyright" in pages[1]
    for title in (*(chapter["title"] for chapter in CHAPTERS), "Answers"):
        page = int(re.search(rf"{title} (\d+)", pages[2])[1])
        assert page % 2
        assert title in pages[page - 1]


def test_every_page_keeps_its_margins_and_gutter():
    data = files()[".pdf"]
    pages = pdf_pages(data)
    assert len(pages) % 2 == 0
    for number, page in enumerate(pages):
        assert (page.mediabox.width, page.mediabox.height) == pytest.approx((432, 648))
        rows, columns = np.nonzero(pdf_pixels(data, 50, number).min(axis=2) < 200)
        left, right = (0.5, 0.875) if number % 2 else (0.875, 0.5)
        assert not len(rows) or (
            columns.min() >= 50 * left - 2
            and columns.max() <= 50 * (6 - right) + 1
            and 23 <= rows.min() <= rows.max() <= 426
        )


def test_bridges_are_mentioned_only_where_there_are_some():
    assert ["Woven" in text or "How to play" in text for text in texts() if "bridge" in text.lower()] == [True, True]
    plain = files_of(product=BOOK | {"chapters": CHAPTERS[1:2]})[".pdf"]
    assert "bridge" not in "".join(pdf_texts(plain)).lower()
    assert len(pdf_pages(plain)) == 24


@pytest.mark.parametrize(("paper", "leaf", "count"), [("white", 0.002252, 4), ("cream", 0.0025, 76)])
def test_the_cover_fits_the_book(paper, leaf, count):
    made = files_of(product=BOOK | {"paper": paper, "chapters": [{"count": count, "difficulty": "easy", "grid": 6}]})
    pages, (cover,) = len(pdf_pages(made[".pdf"])), pdf_pages(made["-cover.pdf"])
    assert (cover.mediabox.width / 72, cover.mediabox.height / 72) == pytest.approx(
        (12.25 + pages * leaf, 9.25), abs=1e-3
    )
    assert cover.extract_text().replace(" ", "").count("tileart") == 1 + (pages >= {"white": 102, "cream": 92}[paper])
    assert pdf_pixels(made["-cover.pdf"], 40)[308:354, 156:234].min() == 255


def test_ends_vary():
    mazes = tileart.generate_all(job_of(product=BOOK | {"chapters": CHAPTERS[:1]}))
    assert len({maze.maze.start.opening for maze in mazes}) >= 3


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"trim": "9x12in"}, "no paperback of 9 × 12"),
        ({"trim": "8.5x11", "chapters": [{"count": 600}]}, "limit is 590"),
        ({"paper": "cream", "chapters": [{"count": 720}]}, "limit is 776"),
    ],
)
def test_what_kdp_does_not_make_is_refused(change, words):
    with pytest.raises(tileart.ConfigError, match=words):
        tileart.lay_out(job_of(product=BOOK | change))


def test_a_fault_in_a_chapter_names_its_line(here):
    (here / "book.yaml").write_text(
        "product:\n  kind: book\n  chapters:\n    - count: 2\n    - count: 2\n      style: wals\n"
    )
    with pytest.raises(tileart.ConfigError, match=r"book.yaml:6.*walls"):
        tileart.load_job(here / "book.yaml")


@pytest.mark.parametrize("name", ["walls", "bridges"])
def test_the_examples_of_the_rules_are_solved_rightly(name):
    assert check(example(name)) is None
