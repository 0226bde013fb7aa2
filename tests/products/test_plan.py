import csv
import json
import math
from collections import Counter
from itertools import pairwise

import pypdf
import pypdfium2
import pytest

from tests.products.sheet.reading import MM, make, painted, squares, text
from tests.support import job_of
from tileart.runtime.errors import ConfigError

PANEL = {"tileset": "vine4", "grid": {"columns": 7, "rows": 5}, "generator": "maze"}


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def needed(path):
    return Counter(name for row in json.loads(path.read_text())["layouts"][0]["tiles"] for name in row if name)


def test_the_parts_list_counts_turned_tiles_once_and_adds_spares(tmp_path):
    product = {"kind": "plan", "tile_size": 100, "grout": 3, "spares": "10%"}
    pdf, layout, table = make(tmp_path, product, output=["pdf", "json"], **PANEL)
    listed = {row["id"]: (int(row["count"]), int(row["total"])) for row in rows_of(table)}
    assert listed == {name: (count, count + math.ceil(count / 10)) for name, count in needed(layout).items()}
    assert "718 × 512 mm" in text(pdf)


def test_a_sheet_holds_what_its_layout_needs_and_agrees_with_the_plan(tmp_path):
    product = {"copies": "layout", "spares": 1, "tile_size": 15}
    pdf, layout, table = make(tmp_path / "sheet", product, output=["pdf", "json", "csv"], tileset="vine4")
    assert len(squares(pdf, 15)) == needed(layout).total() + len(needed(layout))
    _, planned = make(tmp_path / "plan", {"kind": "plan", "spares": 1}, tileset="vine4", page="A3")
    assert rows_of(table) == rows_of(planned)


def test_copies_for_each_tile(tmp_path):
    (table,) = make(tmp_path, {"copies": {"6": 4, "9": 0}}, tileset="minimal4", output="csv")
    assert {row["id"]: row["total"] for row in rows_of(table)} == {"6": "4", "7": "1", "14": "1"}


@pytest.mark.parametrize(("columns", "rows", "maps"), [(7, 5, 1), (20, 25, 4)])
def test_the_map_shows_each_cell_s_id_and_turn_in_its_place(tmp_path, columns, rows, maps):
    panel = PANEL | {"grid": {"columns": columns, "rows": rows}, "style": "pipes"}
    pdf, layout, _ = make(tmp_path, {"kind": "plan"}, output=["pdf", "json"], **panel)
    data, read = json.loads(layout.read_text())["layouts"][0], {}
    assert len(pypdf.PdfReader(pdf).pages) == 1 + maps
    for number in range(1, 1 + maps):
        page = pypdfium2.PdfDocument(pdf)[number]
        words, height = page.get_textpage(), page.get_height()

        def within(left, top, right, bottom, words=words, height=height):
            return words.get_text_bounded(left / MM, height - bottom / MM, right / MM, height - top / MM).split()

        ruling = [part for operator, parts in painted(pdf, number) if operator == "S" for part in parts]
        ruling = [line for line in ruling if len(line) == 2 and abs(line[1] - line[0]).max() > 40]
        xs, ys = (sorted({line[0, axis] for line in ruling if line[0, axis] == line[1, axis]}) for axis in (0, 1))
        for top, bottom in pairwise(ys):
            for left, right in pairwise(xs):
                (row,), (column,) = within(xs[0] - 7, top, xs[0], bottom), within(left, ys[0] - 5, right, ys[0])
                read[int(row.removeprefix("R")) - 1, int(column.removeprefix("C")) - 1] = within(
                    left, top, right, bottom
                )
    assert read == {
        (row, column): [data["tiles"][row][column], f"{90 * data['turns'][row][column]}°"]
        for row in range(rows)
        for column in range(columns)
    }


def test_ids_stay_text_in_the_csv(tmp_path):
    names = ["=1+1", 'a,"b"', "Ω"]
    tiles = [{"id": name, "edges": [0, 0, 0, 0]} for name in names]
    _, table = make(tmp_path, {"kind": "plan"}, tileset={"tiles": tiles})
    assert [row["id"] for row in rows_of(table)] == ["'=1+1", *names[1:]]


def test_a_page_with_no_room_is_refused_before_generating():
    with pytest.raises(ConfigError, match=r"page.margin.*page.size"):
        job_of(product="plan", page={"size": "A6", "margin": 35})
