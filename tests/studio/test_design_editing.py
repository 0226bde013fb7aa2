import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tileart.config.examples import examples
from tileart.config.sections import FIRST_KEYS
from tileart.runtime.errors import ConfigError
from tileart.studio.tasks.editing.settings import with_setting

AWKWARD = [
    "# only a comment",
    "{seed: 1, grid: {rows: 2,  # few\n  columns: 3}}",
    "style:  # look\n    palette:  # mine\n    - red  # ground\n    - blue\ngrid:\n  mask: |  # shape\n    .#\n\npage:",
]
TEXTS = AWKWARD + [path.read_text(encoding="utf-8") for path in examples().values()]
PATHS = [("seed",), *FIRST_KEYS.items(), ("grid", "rows"), ("grid", "mask"), ("style", "palette"), ("product", "title")]
WORDS = st.text("ab1 #:,'\"[{-\\é\n\u2028", min_size=1, max_size=6)
VALUES = st.none() | WORDS | st.lists(WORDS, min_size=1, max_size=3) | st.just("#.\n##\n")


def test_a_config_with_a_question_in_brackets_is_edited_in_place():
    text = "product: {title: Lost?, count: 2}  # mine\n"
    assert with_setting(text, ("product", "count"), "3") == text.replace("2", "3")


def values_by_path(text):
    found = {}
    for name, section in (yaml.load(text, Loader=yaml.BaseLoader) or {}).items():
        keys = section if isinstance(section, dict) else {FIRST_KEYS.get(name): section}
        found |= {(name, key) if key else (name,): value for key, value in keys.items() if value != ""}
    return found


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.sampled_from(AWKWARD) | st.sampled_from(TEXTS), st.lists(st.tuples(st.sampled_from(PATHS), VALUES), max_size=3)
)
def test_an_edit_changes_one_setting_and_keeps_every_comment(text, changes):
    comments = [line.split("  # ", 1)[1] for line in text.splitlines() if "  # " in line and line.split("#")[0].strip()]
    for path, value in changes:
        wanted = {key: held for key, held in (values_by_path(text) | {path: value}).items() if held is not None}
        text = with_setting(text, path, value)
        assert values_by_path(text) == wanted
    assert all(comment in text for comment in comments)


@pytest.mark.parametrize(
    ("before", "path", "value", "after"),
    [
        ("style: walls  # mine\n", "style.name", "pipes", "style: pipes  # mine\n"),
        ("style: walls  # mine\n", "style.width", "0.2", "style: {name: walls, width: 0.2}  # mine\n"),
        ("Grid:\n    Rows:   3 # few\n", "grid.rows", "4", "Grid:\n    Rows:   4 # few\n"),
        ("grid:\n   rows: 3\n\n# next\n", "grid.columns", "4", "grid:\n   rows: 3\n   columns: 4\n\n# next\n"),
        ("grid: {rows: 3, columns: 4}\n", "grid.rows", None, "grid: {columns: 4}\n"),
        ("# top\npage: A4\n", "seed", "2", "# top\nseed: 2\npage: A4\n"),
    ],
)
def test_an_edit_keeps_the_layout(before, path, value, after):
    assert with_setting(before, path.split("."), value) == after


def test_an_edit_that_would_reach_through_an_alias_is_refused():
    with pytest.raises(ConfigError, match="Change it in the YAML"):
        with_setting("grid: {rows: &n 3, columns: *n}\n", ("grid", "rows"), "4")


LAYERS = """layers:
  - grid: 4  # small
    style: pipes
  # on top
  - {grid: 9}  # large
page: A4
"""


@pytest.mark.parametrize(
    ("path", "value", "changed"),
    [
        (("layers", 0, "style", "width"), "0.2", {"style: pipes": "style: {name: pipes, width: 0.2}"}),
        (("layers", 1, "grid"), None, {"{grid: 9}": "{}"}),
        (("layers",), [{"grid": "9"}], {"  - grid: 4  # small\n    style: pipes\n": ""}),
        (("layers",), [{"grid": "4", "style": "pipes"}, {"grid": "9"}, {}], {"page": "  - {}\npage"}),
        (
            ("layers",),
            [{"grid": "9"}, {"grid": "4", "style": "pipes"}],
            {"  # on top\n  - {grid: 9}  # large\n": "", "layers:\n": "layers:\n  # on top\n  - {grid: 9}  # large\n"},
        ),
    ],
)
def test_comments_stay_with_the_items_of_a_list(path, value, changed):
    wanted = LAYERS
    for old, new in changed.items():
        wanted = wanted.replace(old, new)
    assert with_setting(LAYERS, path, value) == wanted


CLASS_LISTS = {
    "block": "names:\n  - Ada  # of Ada\n  - Bruno  # of Bruno\n  - Chiyo  # of Chiyo\n",
    "above": "names:\n  # of Ada\n  - Ada\n  # of Bruno\n  - Bruno\n  # of Chiyo\n  - Chiyo\n",
    "flow": "names: [Ada,  # of Ada\n  Bruno,  # of Bruno\n  Chiyo]  # of Chiyo\n",
    "mapping": "names:\n  Ada: 1  # of Ada\n  Bruno: 1  # of Bruno\n  Chiyo: 1  # of Chiyo\n",
    "flow mapping": "names: {\n  Ada: 1,  # of Ada\n  Bruno: 1,  # of Bruno\n  Chiyo: 1,  # of Chiyo\n  }\n",
}


def owners_of_comments(text, are_above):
    """The name that each comment is beside or above, by the name in the comment."""
    pattern = r"# of (?P<of>\w+)\n +- (?P<name>\w+)" if are_above else r"(?P<name>[A-Z]\w+)[^\n#]*# of (?P<of>\w+)"
    return {match["of"]: match["name"] for match in re.finditer(pattern, text)}


@pytest.mark.parametrize("form", CLASS_LISTS)
@pytest.mark.parametrize(
    "names",
    [
        "Zoe Ada Bruno Chiyo Yan",
        "Ada Zoe Bruno Yan Chiyo",
        "Bruno Chiyo Zoe",
        "Bruno",
        "Chiyo Ada Bruno",
        "Chiyo Zoe Bruno Ada",
        "Zoe Adam Bruno Chiyoko Yan",
        "Zoe Yan Kit",
    ],
)
def test_a_comment_stays_with_its_pupil(form, names):
    names = names.split()
    value = dict.fromkeys(names, "1") if "mapping" in form else names
    text = with_setting(CLASS_LISTS[form] + "count: 3\n", ("names",), value)
    assert list(yaml.safe_load(text)["names"]) == names
    owners = {old: name for old in ("Ada", "Bruno", "Chiyo") for name in names if name.startswith(old)}
    assert owners_of_comments(text, are_above=form == "above") == owners


def test_of_equal_items_the_one_that_changes_keeps_its_comment():
    text = "palette:\n  - white  # ground\n  - white  # ink\n  - red  # accent\n"
    assert with_setting(text, ("palette",), ["red", "white", "red"]) == text.replace("white", "red", 1)


NESTED = st.recursive(
    WORDS | st.just("a\nb\n"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.slow
@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(NESTED, min_size=2, max_size=4))
def test_any_value_can_be_turned_into_any_other(values):
    text = "seed: 1  # kept\npage: A4\n"
    for value in values:
        text = with_setting(text, ("layers",), value)
        assert yaml.load(text, Loader=yaml.BaseLoader) == {"seed": "1", "layers": value, "page": "A4"}
    assert text.startswith("seed: 1  # kept\n")
