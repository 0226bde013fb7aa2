"""All text is legible, within the margins and clear of other ink, however long it is and however small the page."""

import pytest

import tileart
from tests.products.lettering import faults, lines_of
from tests.support import Heard, files_of, job_of, pdf_texts
from tests.test_text import needs
from tileart.runtime.feedback import report_to

NAME = "Åsa Alexandria Montgomery-Fitzgerald of Jyväskylä"
TITLES = {
    "long": "Ångström's jolly Big Book of Wrong Turns and Dead Ends for Clever Kids, with ÅÄÖ and gjpqy on every page",
    "overhanging": "jÅ Égypte f",
    "stacked": "gypsy\nÅÄÖ",
}
LONG_IDS = {
    "rotate": True,
    "tiles": [{"id": "corner-grass-north-east", "edges": [0, 1, 1, 0]}, {"id": "blank", "edges": [0, 0, 0, 0]}],
}
PIECES = {"pieces": {"tetrominoes": 2}}
WRAPPED_PUZZLE = {"tileset": "wang16", "generator": "puzzle", "grid": {"border": "wrap"}}
WALL = {"size": [540, 240], "cutouts": [{"at": [20, 30], "size": [40, 25]}, {"at": [300, 60], "size": [86, 30]}]}

PRODUCTS = {
    "poster": ({"subtitle": NAME, "edition": 3}, {"grid": 5, "generator": "maze"}),
    "poster titled above": ({"subtitle": NAME, "title_at": "top-left"}, {"grid": 5}),
    "poster with full bleed": ({"subtitle": NAME, "full_bleed": True, "edition": 3}, {"grid": 5}),
    "handout": ({"kind": "handout", "names": [NAME], "tasks": [TITLES["long"], "Åj"]}, {"grid": 5}),
    "shared handout": ({"kind": "handout", "names": [NAME, "Al"], "per_page": 4}, {"grid": 5}),
    "packings": ({"kind": "handout", "per_page": 6, "count": 2, "hints": 2}, {"generator": PIECES}),
    "kit": ({"kind": "handout", "names": [NAME]}, WRAPPED_PUZZLE),
    "contact sheet": ({"kind": "contact", "over": "seeds", "count": 6}, {"grid": 4}),
    "plan": ({"kind": "plan", "spares": 2}, {"grid": 4, "tileset": "truchet2"}),
    "wall": ({"kind": "plan", "tile_size": 60, "grout": 3, "wall": WALL}, {"tileset": "truchet2"}),
    "sheet": ({"kind": "sheet", "tile_size": 25, "backs": True, "tasks": ["Åj"]}, {"tileset": "truchet2"}),
    "sheet with no gaps": ({"kind": "sheet", "tile_size": 10, "gap": 0}, {}),
    "sheet with long ids": ({"kind": "sheet", "tile_size": 10}, {"tileset": LONG_IDS, "style": "wedges"}),
    "box": ({"kind": "sheet", "tile_size": 25, "box": True}, {"tileset": "truchet2"}),
    "ceramic": ({"kind": "sheet", "process": "ceramic", "tile_size": 10}, {"tileset": "truchet2"}),
    "checklist": ({"kind": "sheet", "process": "print3d"}, {"tileset": "truchet2"}),
}
QUICK = ("A6", 8, "long")
SWEEP = [
    pytest.param(size, margin, title, marks=() if (size, margin, title) == QUICK else pytest.mark.slow)
    for size, margin in (("A6", 8), ("A5", 15))
    for title in TITLES
]


def pdfs_of(**config):
    return {ending: data for ending, data in files_of(output="pdf", **config).items() if ending.endswith(".pdf")}


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("name", PRODUCTS)
@pytest.mark.parametrize(("size", "margin", "title"), SWEEP)
def test_text_is_legible_inside_and_clear(name, size, margin, title):
    product, config = PRODUCTS[name]
    made = pdfs_of(product=product | {"title": TITLES[title]}, page={"size": size, "margin": margin}, **config)
    assert [fault for data in made.values() for fault in faults(data, margin)] == []
    assert squeezed(TITLES[title]) in squeezed("".join(pdf_texts(made[".pdf"])))


@pytest.mark.parametrize(
    ("product", "config"),
    [
        ({"split": "A6"}, {"page": "A4", "grid": 4}),
        ({"kind": "sheet", "process": "shop"}, {"tileset": "truchet2"}),
    ],
)
def test_text_stays_on_pages_that_have_no_margin_of_their_own(product, config):
    made = pdfs_of(product=product | {"title": TITLES["long"]}, **config)
    assert faults(made[".pdf"], margin=0) == []


def test_a_long_name_is_printed_whole_twelve_to_a_page():
    data = pdfs_of(product={"kind": "handout", "per_page": 12, "names": [NAME, "Al"]}, grid=5)[".pdf"]
    assert faults(data, 15) == []
    assert all(squeezed(NAME) in squeezed(text) for text in pdf_texts(data))


def test_ids_with_no_room_beside_their_tiles_get_a_page():
    product, config = PRODUCTS["sheet with long ids"]
    assert "Sheet 1, row 1: corner-grass-north-east" in pdf_texts(pdfs_of(product=product, **config)[".pdf"])[-1]


def test_labels_that_do_not_fit_a_shop_s_slug_are_warned_of():
    with report_to(heard := Heard()):
        made = pdfs_of(product={"kind": "sheet", "process": "shop", "tile_size": 10}, page="A4", tileset="segment70")
    assert any("between the crop marks" in warning for warning in heard.warnings)
    assert faults(made[".pdf"], margin=0) == []


def test_long_ids_enlarge_the_cells_of_a_map():
    made = pdfs_of(product={"kind": "plan"}, tileset=LONG_IDS, style="pipes", grid={"columns": 14, "rows": 3})
    assert faults(made[".pdf"], 12) == []


def test_pieces_too_small_to_hold_their_count_are_all_drawn():
    product, config = PRODUCTS["packings"]
    assert "×2" in pdf_texts(pdfs_of(product=product, **config)[".pdf"])[0]
    assert "×2" not in pdf_texts(pdfs_of(product=product, page={"size": "A6", "margin": 8}, **config)[".pdf"])[0]


@pytest.mark.parametrize(
    ("product", "config", "message"),
    [
        (
            {"kind": "handout", "per_page": 12, "names": [NAME, "Al"]},
            {"grid": 5, "page": {"size": "A6", "margin": 8}},
            "Åsa Alexandria.* no room .* Put fewer on a page",
        ),
        (
            {"kind": "sheet", "tile_size": 10, "labels": "face"},
            {"tileset": LONG_IDS, "style": "wedges"},
            "product.tile_size: .* 'corner-grass-north-east' does not fit .* 6 pt. Use a larger tile_size",
        ),
    ],
)
def test_text_with_no_room_is_refused(product, config, message):
    with pytest.raises(tileart.ConfigError, match=message):
        pdfs_of(product=product, **config)


@pytest.mark.parametrize("kind", ["poster", "handout"])
def test_a_title_that_wraps_leaves_the_default_grid_alone(kind):
    short, long = (tileart.generate(job_of(product={"kind": kind, "title": one})) for one in ("A", TITLES["long"]))
    assert short.tiles.shape == long.tiles.shape


@pytest.mark.parametrize("product", [{}, {"per_page": 4, "count": 1}, {"book": "5x8in", "difficulty": "easy"}])
def test_rewording_a_handout_leaves_the_default_grid_alone(product):
    wordings = [
        {},
        {"title": "A", "instructions": "Go."},
        {"title": TITLES["stacked"], "instructions": f"{TITLES['long']}\n" * 4, "words": {"maze": NAME}},
    ]
    jobs = [job_of(product={"kind": "handout", **product, **wording}) for wording in wordings]
    assert len({tileart.generate(job).tiles.shape for job in jobs}) == 1


def test_a_handout_that_is_read_from_the_right_is_mirrored():
    needs("Noto Sans Hebrew")
    product = {
        "kind": "handout",
        "per_page": 4,
        "title": "מבוכים",
        "font": "Noto Sans Hebrew",
        "tasks": ["כמה פניות יש בדרך"],
        "words": {"maze": "מבוך", "code": "קוד"},
    }
    job = job_of(product=product, grid=5)
    code = tileart.generate(job).maze.code
    data = pdfs_of(product=product, grid=5)[".pdf"]
    assert faults(data, 15) == []

    lines = lines_of(data)
    (first_code,) = (line for line in lines if code[:4] in line.words)
    first, second = (next(line for line in lines if line.words == number) for number in "12")
    assert second.left < 105 < first_code.left < first.left

    # The number's stop follows it, which is on its left.
    label = next(text for text in tileart.lay_out(job).pages[1].items if "1." in getattr(text, "text", ""))
    assert "".join(cluster.text for cluster in label.font.clusters(label.text)) == ".1"
    assert label.ink.left > 185


def test_one_pupil_s_name_does_not_mirror_the_page():
    needs("Noto Sans Hebrew")
    product = {"kind": "handout", "per_page": 4, "names": ["נועה", "Al"], "font": "Noto Sans Hebrew"}
    lines = lines_of(pdfs_of(product=product, grid=5)[".pdf"])
    number = next(line for line in lines if line.words == "1")
    assert number.left == min(line.left for line in lines if abs(line.bottom - number.bottom) < 1.5)
