"""A seed's layout depends on its grid, so a default size moves only with an upgrade step in the changelog."""

import pytest

import tileart
from tests.compatibility.pins import job, table
from tests.support import variants_of

SIZES = table("grid_sizes.txt")
PAGES = [
    *("A0", "A1", "A2", "A3", "A4", "A5", "A6", "letter", "legal", "tabloid"),
    {"size": "A4", "orientation": "landscape"},
    {"size": [300, 300], "margin": 40, "bleed": 3},
]


def size(config, **page):
    layouts = tileart.generate_all(job(config, **page))
    return "/".join(dict.fromkeys(f"{layout.columns}x{layout.rows}" for layout in layouts))


@pytest.mark.parametrize("config", SIZES)
def test_the_default_grid_is_unchanged(config):
    own, *on_pages = SIZES[config]
    assert size(config) == own
    assert [size(config, page=page) for page in PAGES[: len(on_pages)]] == on_pages


def test_every_style_and_product_is_pinned():
    wanted = [*(f"style: {name}" for name in variants_of("style")), *(f"kind: {k}" for k in variants_of("product"))]
    assert [words for words in wanted if not any(words in config for config in SIZES)] == []
