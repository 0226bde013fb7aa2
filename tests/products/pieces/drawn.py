"""Packings drawn as letters, so that these tests do not depend on a solver."""

import json

import shapely

import tileart

AWKWARD = ("AAABBB.", "A.ABCB.", "AADBBBE", "FDDD.EE", "FFFGGG.")
"""A touches itself at a corner, B has a hole that C fills, and the region has two holes."""


def cells_of(lines, letters):
    return [[row, column] for row, line in enumerate(lines) for column, mark in enumerate(line) if mark in letters]


def pieces_of(lines=AWKWARD):
    return [{"name": name, "cells": cells_of(lines, name)} for name in sorted(set("".join(lines)) - {"."})]


def area_of(cells, size=1):
    return shapely.union_all([shapely.box(x * size, y * size, (x + 1) * size, (y + 1) * size) for y, x in cells])


def loaded(folder, *layouts, **config):
    file = folder / "in.json"
    file.write_text(json.dumps({"format": "tileart-layout", "layouts": layouts or [{"pieces": pieces_of()}]}))
    return tileart.build_job({"seed": 1, "generator": {"method": "load", "file": str(file)}, **config}, name="p")


def rendered(folder, *layouts, **config):
    return {path.name: path for path in tileart.render(loaded(folder, *layouts, **config), folder / "out")}
