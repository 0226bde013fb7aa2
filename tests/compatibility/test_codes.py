"""A printed code gives its maze for ever. If one of these fails, mend the code and not the figure."""

from pathlib import Path

import pytest

import tileart
from tests.compatibility.pins import fingerprint, job, table

CODES = table("codes.txt")


@pytest.mark.parametrize("config", CODES)
def test_a_printed_code_gives_its_maze(config):
    (tiling,) = tileart.generate_all(job(config, folder=Path(__file__).parent))
    maze = tiling.maze
    facts = [tiling.inside.tolist(), tiling.ids, tiling.turns.tolist(), maze.solution.tolist(), maze.level]
    if maze.signs:
        facts.append(maze.signs)
    assert [fingerprint(facts)] == CODES[config]
    assert maze.code in config
