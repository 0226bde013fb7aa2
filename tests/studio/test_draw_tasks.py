"""What the Draw view asks of the server."""

import pytest
import yaml

from tests.studio.draw_support import DOMINOES
from tileart import pipeline
from tileart.config.reading import load_job

PAIRS = {"square": "I2", "hex": "dihex1", "triangle": "diamond1"}


def pairs_on(lattice, region, **rules):
    return {"lattice": lattice, "region": region, "pieces": [{"name": PAIRS[lattice]}], **rules}


def job_for(studio, tmp_path, **export):
    (tmp_path / "drawn.yaml").write_text(studio.ask("draw/config", **export)["result"]["text"])
    return load_job(tmp_path / "drawn.yaml")


@pytest.mark.parametrize("lattice", PAIRS)
@pytest.mark.parametrize("product", ["poster", "handout", "maze"])
def test_each_config_lays_out(studio, tmp_path, lattice, product):
    job = job_for(studio, tmp_path, **pairs_on(lattice, [".....", ".####", ".##.."]), product=product)
    artwork = pipeline.lay_out(job)
    assert artwork.documents
    assert artwork.layouts[0].lattice == lattice
    assert (artwork.layouts[0].inside.sum() > 200) == (product == "maze")


@pytest.mark.parametrize(
    ("drawing", "total"),
    [
        (pairs_on("square", ["####"] * 3), 11),
        (pairs_on("square", ["###"] * 2, exact=False), 21),
        (pairs_on("hex", ["###"] * 2, reflect=False), 3),
        (pairs_on("triangle", [".###", ".###"], exact=False), 9),
    ],
)
def test_every_solution_is_reached_and_its_config_gives_it(studio, tmp_path, drawing, total):
    seen = []
    seed = 1
    while found := studio.ask("draw/solve", **drawing, seed=seed, seen=seen)["result"]["solution"]:
        seen.append(found["mark"])
        seed = found["seed"] + 1
        pins = [] if found["seeded"] else found["placements"]
        packing = pipeline.generate(job_for(studio, tmp_path, **drawing, seed=found["seed"], pins=pins))
        assert [list(map(list, piece.cells)) for piece in packing.pieces] == [p["cells"] for p in found["placements"]]
    assert len(set(seen)) == total
    assert studio.ask("draw/count", **drawing)["result"]["count"] == str(total)


def test_a_handout_does_not_give_the_answer_away(studio, tmp_path):
    pins = [{"name": "I2", "cells": [[row, 0], [row, 1]]} for row in range(2)]
    job = job_for(studio, tmp_path, region=["##", "##"], pieces=DOMINOES, pins=pins, product="handout")
    assert pipeline.generate(job).given == ()


@pytest.mark.parametrize(
    ("region", "pieces", "rules", "reason"),
    [
        (["###"], {"I2": 1}, {}, {"kind": "area", "facts": {"pieces": 2, "region": 3}, "relaxations": [["exact"]]}),
        (["###"], {"I2": None}, {}, {"kind": "indivisible", "facts": {"area": 3, "sizes": [2]}}),
        (["#.###"], {"I2": None}, {}, {"kind": "island", "cells": [[0, 0]]}),
        (["##.", ".##"], {"S4": 1}, {"reflect": False}, {"kind": "misfit", "relaxations": [["reflect"]]}),
        (["####", "##..", "##.."], {"O4": 2}, {}, {"kind": "unreachable", "cells": [[0, 2], [0, 3]]}),
        (["###", ".#."], {"I2": 2}, {}, {"kind": "parity", "cells": [[0, 0], [0, 2], [1, 1]], "relaxations": []}),
        (["###"] * 3, {"L3": 3}, {}, {"kind": "exhausted"}),
        (["#", "#"], {"I2": None}, {"rotate": False, "exact": False}, {"kind": "nothing_fits"}),
    ],
)
def test_a_reason_comes_as_data_to_those_who_ask(studio, region, pieces, rules, reason):
    drawing = {"region": region, "pieces": [{"name": name, "count": count} for name, count in pieces.items()], **rules}
    for task in ("draw/solve", "draw/count"):
        assert studio.ask(task, **drawing)["error"]["status"] == "impossible"
        given = studio.ask(task, **drawing, explain=True)["result"]["reason"]
        assert {key: given[key] for key in reason} == reason


@pytest.mark.parametrize(
    ("region", "pieces", "rules", "relaxations"),
    [
        (["#.#"], {"I2": None}, {}, []),
        (["###", ".#.", ".#."], {"I2": 1, "I3": 1}, {"rotate": False}, [["rotate"]]),
        (["#####"], {"O4": 1}, {}, []),
        (["###"] * 3, {"L3": None}, {}, [["exact"]]),
        (["###", ".#."], {"I2": None}, {}, [["exact"]]),
        (["#", "#"], {"I2": None}, {"rotate": False, "exact": False}, [["rotate"]]),
        (["#", "#", "#"], {"I2": 1}, {"rotate": False}, [["rotate", "exact"]]),
        (["###", "..#", "..#", "..#"], {"I2": None}, {"rotate": False}, [["rotate"], ["exact"]]),
    ],
)
def test_just_the_looser_rules_that_give_a_solution_are_offered(studio, region, pieces, rules, relaxations):
    drawing = {"region": region, "pieces": [{"name": name, "count": count} for name, count in pieces.items()], **rules}
    assert studio.ask("draw/solve", **drawing, explain=True)["result"]["reason"]["relaxations"] == relaxations
    for relaxation in relaxations:
        looser_rules = {rule: rule != "exact" for rule in relaxation}
        assert studio.ask("draw/solve", **drawing | looser_rules)["result"]["solution"]["placed"] > 0


@pytest.mark.parametrize(
    ("lattice", "names", "entries"),
    [
        ("square", ["I4", "O4", "T4", "L4", "S4", "X5"], {"tetrominoes": 2, "X5": 2}),
        ("hex", ["trihex1", "trihex2", "trihex3", "dihex1"], {"trihexes": 2, "dihex1": 2}),
    ],
)
def test_a_whole_family_goes_by_its_name(studio, lattice, names, entries):
    pieces = [{"name": name, "count": 2} for name in names]
    text = studio.ask("draw/config", lattice=lattice, region=["##"], pieces=pieces)["result"]["text"]
    assert yaml.safe_load(text)["generator"]["pieces"] == entries


@pytest.mark.parametrize(
    "wrong",
    [
        {"region": []},
        {"region": ["#" * 61]},
        {"region": ["#x"]},
        {"pieces": []},
        {"pieces": DOMINOES * 2},
        {"lattice": "round"},
        {"lattice": "hex"},
    ],
)
def test_a_bad_drawing_is_refused(studio, wrong):
    assert studio.ask("draw/solve", **{"region": ["##"], "pieces": DOMINOES} | wrong)["error"]["status"] == "config"


def test_a_solution_that_does_not_fit_its_drawing_is_not_pictured(studio):
    placements = [{"name": "I2", "cells": [[5, 0], [5, 1]]}]
    answer = studio.ask("draw/picture", region=["##"], pieces=DOMINOES, placements=placements)
    assert answer["error"]["status"] == "config"
