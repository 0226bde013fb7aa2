"""The flow and its blocks keep every word, in order and within the margins."""

from dataclasses import replace

import pytest

from tileart.drawing.pages import Text
from tileart.runtime.errors import ConfigError
from tileart.typeset.arrangements import AtFoot, ShrinkToFit
from tileart.typeset.blocks import Anchor, Figure, Space, Together
from tileart.typeset.flow import Manuscript, NewPage, draw_pages, flow, paginate, paginate_with_references
from tileart.typeset.furniture import Folio, SheetFooter
from tileart.typeset.galleries import Exhibit, Gallery
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.tables import Table
from tileart.typeset.tasks import WrittenTask, task_blocks
from tileart.typeset.template import Template

A6 = Template(Paper(105, 148, 10))
WORDS = [f"jÅ{number}" for number in range(600)]
CELLS = [Exhibit(lambda frame: ([], frame.box), Paragraph(word)) for word in WORDS[:30]]


def texts(page):
    return [item for item in page.items if isinstance(item, Text)]


def words(*pages):
    return [word for page in pages for text in texts(page) for word in text.text.split()]


@pytest.mark.parametrize(
    ("blocks", "count"),
    [
        ([Paragraph(" ".join(WORDS))], 600),
        ([Table([[word, "x"] for word in WORDS[:90]], ("A", "B"), panel_width=40)], 90),
        ([Gallery(CELLS, columns=2, rows=3)], 30),
        ([Gallery(CELLS, columns=3, row_height=20, row_gap=2, captions="below")], 30),
        (
            task_blocks([WrittenTask(text=word, lines=lines) for word, lines in zip(WORDS, (3, 100, 0), strict=False)]),
            3,
        ),
    ],
    ids=["paragraph", "table", "grid", "cards", "tasks"],
)
@pytest.mark.parametrize("from_right", [False, True])
def test_what_runs_over_pages_is_whole_and_inside(blocks, count, from_right):
    furniture = {"header": [Heading("A long title " * 4)], "footer": [SheetFooter("Set", "12 tiles"), Folio("Page")]}
    template = replace(A6, gutter=9, from_right=from_right, **furniture)
    pages = flow(template, blocks)
    assert len(pages) > 1
    assert [word for word in words(*pages) if word in WORDS] == WORDS[:count]
    for number, page in enumerate(pages, start=1):
        left, right = (19, 95) if number % 2 else (10, 86)
        inks = [text.ink.inset(1e-6) for text in texts(page)]
        assert all(left <= ink.left and ink.right <= right and ink.top >= 10 and ink.bottom <= 138 for ink in inks)
        assert not any(ink.overlaps(other) for place, ink in enumerate(inks) for other in inks[:place])


def test_a_table_repeats_its_headings_and_starts_from_the_reader_s_side():
    pages = flow(replace(A6, from_right=True), [Table([["x", "y"]] * 40, ("A", "B"))])
    assert [words(page)[:2] for page in pages] == [["A", "B"]] * 2
    first, second = texts(pages[0])[:2]
    assert second.ink.right < first.ink.left


def test_blocks_that_are_kept_together_move_together():
    pair = [Paragraph("caption"), Figure(lambda frame: [], height=40)]
    assert [words(page) for page in flow(A6, [Space(100), *pair])] == [["caption"], []]
    assert [words(page) for page in flow(A6, [Space(100), Together(pair)])] == [[], ["caption"]]


def test_type_shrinks_to_save_a_page_but_not_past_the_least_size():
    (page,) = flow(A6, [ShrinkToFit([Paragraph(" ".join(WORDS[:250]))])])
    assert A6.scale.least <= texts(page)[0].size < A6.scale.body
    assert words(*flow(A6, [ShrinkToFit([Paragraph(" ".join(WORDS * 2))])])) == WORDS * 2


def test_a_page_can_refer_to_a_later_one():
    def write(references):
        pointer = Paragraph(f"{references.page_of('end')} of {references.page_count}")
        right = NewPage(right_hand=True)
        return Manuscript(A6, [pointer, right, Anchor("end"), AtFoot([Paragraph("end")]), right])

    pages = draw_pages(paginate_with_references(write))
    assert [words(page) for page in pages] == [["3", "of", "4"], [], ["end"], []]


def test_counting_pages_draws_nothing_and_keeps_the_limit():
    figures = [Figure(lambda frame: 1 / 0)] * 3
    assert len(paginate(A6, figures)) == 3
    with pytest.raises(ConfigError, match="limit is 2"):
        flow(A6, figures, most_pages=2)
    with pytest.raises(ConfigError, match="limit is 3"):
        flow(A6, [*figures, NewPage(right_hand=True)], most_pages=3)


def test_a_block_that_fits_no_page_is_refused():
    with pytest.raises(ConfigError, match="no room"):
        flow(A6, [Paragraph("first"), Figure(lambda frame: [], height=200)])
