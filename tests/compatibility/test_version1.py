"""Files that users stored with the first release. They must open whole in every later one: never edit them."""

import json
from pathlib import Path

import pytest

import tileart

FOLDER = Path(__file__).parent / "version1"
each_layout = pytest.mark.parametrize("layout", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)


def holds(new, old):
    """Whether all that was stored is still there. Later versions may add keys."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(holds, new, old))
    return new == old


def layouts(paths):
    return json.loads(next(path for path in paths if path.suffix == ".json").read_bytes())["layouts"]


@each_layout
def test_a_config_still_renders_its_layout(layout, tmp_path):
    written = tileart.render(tileart.load_job(layout.with_suffix(".yaml")), tmp_path)
    assert holds(layouts(written), layouts([layout]))


@each_layout
def test_a_layout_file_opens_whole(layout, tmp_path):
    job = tileart.build_job({"generator": {"method": "load", "file": layout}, "output": ["svg", "json"]})
    assert holds(layouts(tileart.render(job, tmp_path)), layouts([layout]))
