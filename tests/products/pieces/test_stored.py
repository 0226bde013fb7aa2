import json

import pytest

import tileart
from tests.products.pieces.drawn import AWKWARD, loaded, pieces_of, rendered
from tileart.runtime.errors import ConfigError

DOMINO = {"name": "D", "cells": [[0, 0], [0, 1]]}


def test_pieces_alone_load_and_what_is_written_reads_back_the_same(tmp_path):
    text = rendered(tmp_path, {"pieces": pieces_of(), "given": [2]}, output="json")["p.json"].read_text()
    (layout,) = json.loads(text)["layouts"]
    assert (layout["columns"], layout["rows"], layout["pieces"], layout["given"]) == (7, 5, pieces_of(), [2])
    assert layout["region"] == ["".join("." if mark == "." else "#" for mark in line) for line in AWKWARD]
    assert rendered(tmp_path, layout, output="json")["p.json"].read_text() == text


def test_a_rectangle_with_room_to_spare_is_inexact_and_previews(tmp_path):
    packing = tileart.generate(loaded(tmp_path, {"pieces": [DOMINO], "columns": 3, "rows": 2}))
    assert (packing.rules.exact, packing.inside.sum()) == (False, 6)
    assert packing._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pieces": []}, "no pieces"),
        ({"pieces": [DOMINO, DOMINO]}, "covered twice"),
        ({"pieces": [{"name": "D", "cells": [[0, 0], [1, 1]]}]}, "not joined"),
        ({"pieces": [{"name": "D", "cells": [[0, 0], [0, 0]]}]}, "listed twice"),
        ({"pieces": [{"name": "D", "cells": [[-1, 0]]}]}, "out of range"),
        ({"pieces": [DOMINO, {"name": "D", "cells": [[1, 0]]}]}, "is not D"),
        ({"columns": 1}, "outside the region"),
        ({"region": ["##", "#"]}, "not a row of 2"),
        ({"region": ["#x"]}, "not a row of 2"),
        ({"region": ["###"], "rules": {"exact": True}}, "not covered"),
        ({"collection": [DOMINO | {"name": "E"}]}, "no piece 'D'"),
        ({"collection": [DOMINO | {"count": 2}]}, "1 of D, not 2"),
        ({"given": [1]}, "no piece 1"),
    ],
)
def test_faults_are_named(tmp_path, changes, message):
    with pytest.raises(ConfigError, match=message):
        loaded(tmp_path, {"pieces": [DOMINO]} | changes)
