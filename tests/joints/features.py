"""The features whose pairs are tried, read from the schema, and the small config that holds any of them."""

from dataclasses import dataclass, field
from itertools import combinations

from tests.support import ROOT, choices, schema, variants_of

ASSETS = ROOT / "configs" / "assets"
STORED = ROOT / "tests" / "compatibility" / "version1"
SIDE = 12
"""The columns and rows. Every lattice wraps at this size, with a drop too."""
MARGIN = 10
"""In millimetres."""
_FIELD = {"kind": "radial", "range": [0.25, 1]}
"""Where it is least, a swelling line is still some pixels wide."""
_HANDOUT = {"product.kind": "handout"}
TITLE = "Ägypten’s jolly quiz"
"""It has ink above the capitals and below the line."""


@dataclass(frozen=True)
class Feature:
    """One value of one setting."""

    group: str
    """Features of one group exclude each other, as two lattices do."""
    key: str
    value: object = field(hash=False)
    name: str
    needs: dict = field(default_factory=dict, hash=False)
    """Other settings without which it is refused. Another feature may overrule them."""

    def __str__(self):
        return f"{self.group}={self.name}"


def keys_of(setting):
    """The keys within a setting of the schema, which may also be written as one word."""
    return next((one["properties"] for one in (setting, *setting.get("anyOf", ())) if "properties" in one), {})


def setting_at(path):
    """A setting of the schema. Within a section of variants, it is that of the first variant that has it."""
    section, *keys = path.split(".")
    setting = schema()["properties"][section]
    for key in keys:
        holders = (setting, *setting.get("anyOf", ()))
        setting = next(one["properties"][key] for one in holders if key in one.get("properties", ()))
    return setting


def _fields(setting, path):
    """The paths of all the settings within this one that take a field."""
    if setting.get("format") == "field":
        return [path]
    holders = (setting, *setting.get("anyOf", ()))
    inner = [(key, one) for holder in holders for key, one in holder.get("properties", {}).items()]
    return [found for key, one in inner for found in _fields(one, f"{path}.{key}".lstrip("."))]


def _each(group, key, values, needs=None):
    return [Feature(group, key, value, value, (needs or {}).get(value, {})) for value in values]


def _all_features():
    masks = {"shape": "heart", "text": "H", "image": "heart.png", "cells": "######/######/##..##/##..##/######/######"}
    methods = {
        "load": {"generator.file": str(STORED / "maze.json")},
        "polyomino": {"generator.exact": False, "grid.columns": 8, "grid.rows": 8},
    }
    styles = {
        "art": {"tileset": "countryside.yaml"},
        "pieces": {"generator.method": "polyomino", **methods["polyomino"]},
    }
    lessons = {"spell": "cat", "multiples": 3, "quiz": [["1 + 1", 2], ["2 + 2", 4]]}
    fields = {"style.vary.angle": {"style.name": "stars"}}
    symmetries = {name: {"grid.lattice": "hex"} for name in ("third-turn", "sixth-turn")}
    wraps = {"grid.border": "wrap"}
    drops = choices(setting_at("product.repeat.drop"))
    colourings = [name for name in choices(setting_at("style.colouring")) if name != "plain"]
    formats = setting_at("output.formats")["items"]["enum"]
    return [
        *_each("lattice", "grid.lattice", choices(setting_at("grid.lattice"))),
        *_each("border", "grid.border", choices(setting_at("grid.border"))),
        *_each("method", "generator.method", variants_of("generator"), methods),
        *_each("style", "style.name", variants_of("style"), styles),
        *_each("colouring", "style.colouring", colourings),
        *(Feature("mask", f"grid.mask.{kind}", value, kind) for kind, value in masks.items()),
        *(Feature(path, path, _FIELD, "radial", fields.get(path, {})) for path in dict.fromkeys(_fields(schema(), ""))),
        Feature("scales", "grid.scales.levels", 2, "2"),
        *_each("symmetry", "generator.symmetry", choices(setting_at("generator.symmetry")), symmetries),
        Feature("repeat", "product.repeat", True, "plain", wraps),
        *(Feature("repeat", "product.repeat.drop", drop, drop, wraps) for drop in drops),
        *(Feature("lesson", f"product.lesson.{kind}", value, kind, _HANDOUT) for kind, value in lessons.items()),
        Feature("weave", "generator.weave", True, "true"),
        Feature("layers", "layers", [{}, {"grid": {"mask": "circle", "columns": 6}, "size": "30%"}], "two"),
        Feature("layers", "layers", [{}, {"grid": {"columns": 4}, "size": "60%", "overprint": True}], "overprint"),
        *_each("product", "product.kind", variants_of("product")),
        *_each("process", "product.process", choices(setting_at("product.process"))),
        # The judges read a PDF, so each format is written beside one.
        *(Feature("format", "output.formats", [name, "pdf"], name) for name in formats if name != "pdf"),
    ]


FEATURES = _all_features()


PAIRS = [(first, second) for first, second in combinations(FEATURES, 2) if first.group != second.group]


def case_name(case):
    """A test's id, from the features that it tries together."""
    return ",".join(map(str, case))


def _is_detailed(settings):
    """Whether half the usual grid has detail enough. Masks and wraps need the whole of it."""
    if any(key.startswith("grid.scales") for key in settings):
        return True
    if settings.get("grid.border") == "wrap" or any(key.startswith("grid.mask") for key in settings):
        return False
    lattice = settings.get("grid.lattice")
    if lattice in ("spectre", "spectre-curved") and "generator.weave" in settings:
        return False  # a key's square end nicks a slanting bridge, which in larger cells is more than a speck
    has_large_cells = lattice in ("round", "spectre", "spectre-curved")
    is_rich = settings.get("style.name") in ("vine", "stitch", "circuit", "stars", "art", "wedges")
    return has_large_cells or is_rich


def _kept_small(settings):
    """Settings that make the job quick, and that give it a title and a known margin."""
    kind = settings.get("product.kind", "sheet" if "product.process" in settings else "poster")
    small = {"seed": 1, "output.formats": "pdf", "output.dpi": 40, "page.margin": MARGIN, "product.title": TITLE}
    has_own_grid = kind == "sheet" or settings.get("generator.method") in ("load", "puzzle")
    if not has_own_grid:
        side = SIDE // 2 if _is_detailed(settings) else SIDE
        small |= {"grid.columns": side, "grid.rows": side}
    if kind == "contact":
        small["product.count"] = 2
    if kind == "book":
        small["product.chapters"] = [{"count": 1}]
    return small


def settings_of(*features):
    """A small job with these features, as settings by their dotted paths."""
    settings = {}
    for feature in features:
        settings |= feature.needs
    settings |= {feature.key: feature.value for feature in features}
    return _kept_small(settings) | settings


def nested(settings):
    """The config that has these dotted settings."""
    config = {}
    for path, value in settings.items():
        *sections, last = path.split(".")
        inner = config
        for section in sections:
            if not isinstance(inner.get(section), dict):
                inner[section] = {}
            inner = inner[section]
        inner[last] = value
    return config
