"""Every setting of every style, method and product changes the files, or is warned of, wherever it is used."""

from dataclasses import dataclass, field

import pytest

from tests.joints.features import case_name, keys_of, setting_at
from tests.joints.outcomes import run
from tests.support import choices, mostly_slow, variants_of

_SMALL = {"seed": 1, "output.formats": "pdf", "output.dpi": 40}
_GRID = {"grid.columns": 6, "grid.rows": 6}
_PIECES = {"generator.method": "polyomino", "generator.pieces": "trominoes", "generator.exact": False}
_NEED_NO_EFFECT = ("generator.time_limit", "generator.engine")
"""These say how to search, and the search may well find the same."""


@dataclass(frozen=True)
class Named:
    name: str
    settings: dict = field(hash=False)

    def __str__(self):
        return self.name


def values_for(setting):
    """A few values that the schema allows for a setting. The job may still refuse some."""
    forms = (setting, *setting.get("anyOf", ()))
    types = {
        name
        for form in forms
        for name in ([form["type"]] if isinstance(form.get("type"), str) else form.get("type", ()))
    }
    listed = [value for form in forms for value in form.get("enum", form.get("examples", ()))]
    if listed:
        return listed[:3]
    if "files" in setting:
        return {"picture": ["heart.png"], "font": ["Roboto Black"]}.get(setting["files"], [])
    if setting.get("control") == "pair":
        return [[20, 30], [3, 1]]
    if setting.get("format") == "share":
        return [0.03, 0.045, 0.15, 0.18, 0.3, 0.6]
    if setting.get("format") == "length":
        return [2, 17]
    if "boolean" in types or keys_of(setting):
        return [True, False]
    return [3, 4] if "integer" in types else ["Zed"]


def _cases(section, variant, surroundings):
    """Each of a variant's settings in each of these surroundings."""
    name_key, *keys = settings = variants_of(section)[variant]
    for around in surroundings:
        chosen = Named(f"{variant},{around}", {**_SMALL, f"{section}.{name_key}": variant, **around.settings})
        for key in keys:
            path = f"{section}.{key}"
            if path not in (*chosen.settings, *_NEED_NO_EFFECT):
                yield chosen, Named(key, {path: values_for(settings[key])})


def _all_cases():
    lattices = [Named(name, {**_GRID, "grid.lattice": name}) for name in choices(setting_at("grid.lattice"))]
    of_styles = [
        *lattices,
        Named("scales", {"grid.columns": 3, "grid.rows": 3, "grid.scales": 2}),
        Named("swelling", {**_GRID, "style.vary.width": "radial"}),
        Named("weave", {**_GRID, "generator.weave": True}),
        Named("links", {**_GRID, "tileset": "hex-truchet"}),
        Named("winged", {**_GRID, "tileset": "carlson"}),
        Named("wrap", {**_GRID, "grid.border": "wrap"}),
        Named("pieces", _PIECES),
        Named("handout", {**_GRID, "product.kind": "handout"}),
        Named("sheet", {"product.kind": "sheet"}),
    ]
    titled = {**_GRID, "product.title": "Title\nof two lines"}
    processes = choices(setting_at("product.process"))
    sets = {"square": {"tileset": "minimal4"}, "penrose": {"tileset": "penrose"}, "pieces": _PIECES}
    of_products = {
        "poster": [
            Named("maze", titled),
            Named("untitled", _GRID),
            Named("pattern", {**titled, "generator.method": "random"}),
            Named("pieces", _PIECES),
            Named("full-bleed", {**titled, "product.full_bleed": True}),
            Named("repeat", {**_GRID, "grid.border": "wrap", "product.repeat": True}),
            Named("layers", {**titled, "layers": [{}, {"grid": {"mask": "circle"}, "size": "30%"}]}),
        ],
        "handout": [Named("mazes", _GRID), Named("pieces", _PIECES), Named("kit", {"tileset": "macmahon-squares"})],
        "book": [Named("mazes", {**_GRID, "product.title": "Title", "product.chapters": [{"count": 1}]})],
        "sheet": [
            Named(f"{process},{name}", {"product.process": process, **settings})
            for process in processes
            for name, settings in sets.items()
        ],
    }
    for style in variants_of("style"):
        yield from _cases("style", style, of_styles)
    for method in variants_of("generator"):
        yield from _cases("generator", method, lattices[:2])
    for kind in variants_of("product"):
        yield from _cases("product", kind, of_products.get(kind, [Named("tiles", _GRID)]))


CASES = list(_all_cases())


@pytest.mark.parametrize("case", mostly_slow(CASES, 30, case_name))
def test_a_setting_acts_or_is_warned_of(case):
    assert faults_of(case) == []


def faults_of(case):
    around, setting = case
    ((key, values),) = setting.settings.items()
    settings = around.settings
    if settings.get("product.process") == "print3d":
        settings = settings | {"output.formats": ["pdf", "stl"]}
    without = run(settings)
    if without.refusal:
        return []
    idle = []
    for value in values:
        outcome = run(settings | {key: value})
        if not outcome.refusal:
            if outcome.digest != without.digest or outcome.warns_of(key):
                return []
            idle.append(value)
    # One value may be the default.
    is_idle = len(idle) > 1 or idle == values != []
    return [f"{key} changes nothing, with no warning, as any of {idle}"] if is_idle else []
