import pytest

from tests.generators.support import make
from tileart import kernels
from tileart.layout_file import layouts_as_json
from tileart.solvers.carvers import CARVERS

CASES = [
    *(("wang16", {"method": "maze", "algorithm": algorithm}) for algorithm in CARVERS),
    ("wang16", {"method": "maze", "weave": 1, "braid": 0.5}),
    ("reduced10", {"method": "maze"}),
    ("minimal4", {"method": "random", "connected": True}),
    ("labyrinth6", {"method": "labyrinth"}),
]


@pytest.mark.parametrize(("tileset", "generator"), CASES)
def test_plain_and_compiled_kernels_make_the_same_layout(monkeypatch, tileset, generator):
    pytest.importorskip("numba")
    plain = layouts_as_json([make(tileset, generator, 15, 12)])
    monkeypatch.setattr(kernels, "COMPILE_FROM", 0)
    assert layouts_as_json([make(tileset, generator, 15, 12)]) == plain
