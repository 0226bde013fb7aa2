"""Every picture stays as it was. If a change is meant, look at it and then run `python -m tests.pictures`."""

import pytest

from tests.pictures.cases import CASES, REFERENCES, faults_of, pictures_of
from tests.support import choices, mostly_slow, variants_of


@pytest.mark.parametrize("name", mostly_slow(CASES, 15))
def test_the_picture_is_unchanged(name, tmp_path):
    if faults := [fault for found in pictures_of(name, tmp_path).items() for fault in faults_of(*found)]:
        pytest.fail("\n".join(faults), pytrace=False)


def test_every_style_finish_product_and_process_has_a_case():
    styles, products = variants_of("style"), variants_of("product")
    wanted = [("style", {"name": name}) for name in styles] + [("product", {"kind": kind}) for kind in products]
    for name, settings in styles.items():
        wanted += [
            ("style", {"name": name, "finish": f}) for f in ("finish" in settings and choices(settings["finish"])) or ()
        ]
    for kind, key in (("sheet", "process"), ("contact", "over")):
        wanted += [("product", {"kind": kind, key: value}) for value in choices(products[kind][key])]

    def has_a_case(section, keys):
        given = (case.get(section, {}) for case in CASES.values())
        return any(keys.items() <= ({"name": one} if isinstance(one, str) else one).items() for one in given)

    assert [want for want in wanted if not has_a_case(*want)] == []


def test_every_reference_has_a_case():
    assert {file.name.split(".")[0] for file in REFERENCES.iterdir()} == set(CASES)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("vine", {"style": {"name": "vine", "corners": False}}),
        ("circuit", {"style": {"name": "circuit", "scatter": False}}),
        ("knot-outlined", {"style": {"name": "knot", "finish": "outlined"}}),
        ("pipes-own-gradient", {"style": {"colouring": "gradient", "palette": ["#f3ede2", "#1b2a41", "#c85560"]}}),
        ("walls", {"style": {"name": "walls", "width": 0.3}}),
        ("poster", {"product": {"title": "The Way", "subtitle": "One way on"}}),
        ("home", {"product": {"kind": "sheet", "copies": 2, "tile_size": 40.5}}),
        ("laser", {"product": {"kind": "sheet", "process": "laser", "labels": "none"}}),
        ("plotter-truchet", {"output": {"plotter": {"hatch": 1.1}}}),
    ],
)  # fmt: skip
def test_a_small_change_is_noticed(name, change, tmp_path):
    assert faults_of(name, pictures_of(name, tmp_path, **change)[name], failures=tmp_path)
