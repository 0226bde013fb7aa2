"""The layouts that seeds give.

A config that states its tileset, method, columns and rows keeps its layout for ever: mend the code and not the figure.
One that relies on a default, or traces a picture, text or shape, may change with an upgrade step in the changelog.
"""

import json

import ezdxf
import ezdxf.bbox
import pytest

import tileart
from tests.compatibility.pins import fingerprint, job, table
from tests.support import choices, variants_of

LAYOUTS, HINTS, NESTS = table("seeds.txt"), table("hints.txt"), table("nests.txt")


def facts_of(layout):
    if isinstance(layout, tileart.Packing):
        return layout.inside.tolist(), [(piece.name, piece.cells) for piece in layout.pieces]
    maze = layout.maze
    solved = maze and (maze.solution.tolist(), f"{maze.difficulty.score:.2f}", maze.level, maze.code)
    return layout.ids, layout.turns.tolist(), layout.border, solved


def layouts(config):
    return fingerprint([facts_of(layout) for layout in tileart.generate_all(job(config))])


def hints(config, folder):
    (file,) = tileart.render(job(config, output="json"), folder)
    return fingerprint(list(given(json.loads(file.read_text("utf-8")))))


def given(data):
    """Every list of hints in a layout file."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield from [value] if key == "given" else given(value)


def nest(config, folder):
    """The box of each cut on each sheet, in tenths of a millimetre. The nudge keeps round sizes off a rounding step."""
    sheets = []
    for file in tileart.render(job(config, output="dxf"), folder):
        boxes = (ezdxf.bbox.extents([cut]) for cut in ezdxf.readfile(file).modelspace().query('*[layer=="CUT"]'))
        sheets.append(sorted([round(10 * n + 0.13) for n in (*box.extmin.vec2, *box.extmax.vec2)] for box in boxes))
    return fingerprint(sheets)


@pytest.mark.parametrize("config", LAYOUTS)
def test_the_layout_is_unchanged(config):
    assert [layouts(config)] == LAYOUTS[config]


@pytest.mark.parametrize("config", HINTS)
def test_the_hints_are_unchanged(config, tmp_path):
    assert [hints(config, tmp_path)] == HINTS[config]


@pytest.mark.parametrize("config", NESTS)
def test_the_nesting_is_unchanged(config, tmp_path):
    assert [nest(config, tmp_path)] == NESTS[config]


def test_every_generator_and_each_of_its_choices_is_pinned():
    methods = variants_of("generator")
    wanted = [f"method: {method}" for method in methods if method != "load"]
    for method, key in (("maze", "algorithm"), ("maze", "difficulty"), ("random", "symmetry"), ("polyomino", "engine")):
        wanted += [f"{key}: {value}" for value in choices(methods[method][key])]
    assert [words for words in wanted if not any(words in config for config in LAYOUTS)] == []
