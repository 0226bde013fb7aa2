import os
import subprocess
import sys

import pytest

from tests.generators.support import make
from tests.support import ROOT
from tileart.layout_file import layouts_as_json
from tileart.runtime import kernels
from tileart.solvers.carvers import CARVERS

CASES = [
    *(("wang16", {"method": "maze", "algorithm": algorithm}) for algorithm in CARVERS),
    ("wang16", {"method": "maze", "weave": 1, "braid": 0.5}),
    ("reduced10", {"method": "maze"}),
    ("minimal4", {"method": "random", "connected": True}),
    ("labyrinth6", {"method": "labyrinth"}),
    *((tileset, {"method": "maze", "algorithm": one}) for tileset in ("hex64", "triangle8") for one in CARVERS),
    ("hex-path", {"method": "labyrinth"}),
    *(
        (tileset, generator)
        for tileset in ("wang16", "hex64", "4.8.8-paths", "3.12.12-paths")
        for generator in (
            {"method": "maze", "difficulty": 8, "weave": 1, "braid": 0.3},
            {"method": "maze", "difficulty": 3, "algorithm": "wilson"},
            {"method": "random", "connected": True, "symmetry": "half-turn"},
            {"method": "random", "picture": str(ROOT / "configs" / "assets" / "moon.png")},
        )
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("tileset", "generator"), CASES)
def test_plain_and_compiled_kernels_make_the_same_layout(monkeypatch, tileset, generator):
    pytest.importorskip("numba")
    plain = layouts_as_json([make(tileset, generator, 15, 12)])
    monkeypatch.setattr(kernels, "COMPILE_FROM", 0)
    assert layouts_as_json([make(tileset, generator, 15, 12)]) == plain


SUMMING = """
import numpy as np
from tileart.runtime.kernels import kernel

@kernel
def total(numbers):
    found = 0
    for number in numbers:
        found += number
    return found

print(total(np.ones(60_000, dtype=np.int64)))
"""


def summed(folder):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache"), "PYTHONPATH": str(ROOT)}
    return subprocess.check_output([sys.executable, folder / "summing.py"], env=environment, text=True)


COUNTING = """
import numba
import tileart
from tileart.generators import puzzles
from tileart.runtime import kernels
from tileart.solvers.counting import running

{pretence}
running._PLAIN_SECONDS = -1
options = []
njit = numba.njit
numba.njit = lambda *function, **given: options.extend(given) or njit(*function, **given)
job = tileart.build_job(dict(grid=dict(mask=["######"] * 10), generator="polyomino"))
counts = puzzles.count(job.spec, 1)
print(counts.count, counts.distinct, "_nrt" in options)
"""


@pytest.mark.slow
@pytest.mark.parametrize("is_tried", [True, False])
def test_only_a_tried_numba_is_used_by_its_private_names_and_both_count_alike(tmp_path, is_tried):
    numba = pytest.importorskip("numba")
    if is_tried and numba.version_info.short > kernels._NEWEST_TESTED_NUMBA:
        pytest.skip("this numba is newer than any that was tried")
    pretence = "" if is_tried else "numba.version_info = numba.version_info._replace(short=(99, 0))"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", COUNTING.format(pretence=pretence)]
    for _ in ("compiling", "loading from the cache"):
        assert subprocess.check_output(command, env=environment, text=True) == f"9356 2339 {is_tried}\n"


def test_a_compiler_that_cannot_load_is_done_without(tmp_path):
    (tmp_path / "summing.py").write_text(SUMMING)
    (tmp_path / "llvmlite.py").write_text('raise OSError("Could not load shared object file")')
    assert summed(tmp_path) == "60000\n"


@pytest.mark.slow
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_an_emptied_cache_file_is_made_again(tmp_path, pattern):
    pytest.importorskip("numba")
    (tmp_path / "summing.py").write_text(SUMMING)
    summed(tmp_path)
    (cached,) = tmp_path.rglob(pattern)
    cached.write_bytes(b"")
    assert summed(tmp_path) == summed(tmp_path) == "60000\n"
    assert cached.stat().st_size
