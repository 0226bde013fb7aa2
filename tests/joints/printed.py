"""Judges what a job prints: its lettering, its mazes' codes and their levels."""

import re

import pypdfium2

from tests.joints.features import MARGIN
from tests.joints.lettering import text_faults
from tests.joints.outcomes import must_run, run

_OF_THE_MAZE = ("tileset", "grid", "generator", "style.name", "product.lesson")
"""A style may choose the tileset."""


def lettering_faults(settings, outcome):
    least_size = 7 if settings.get("product.kind") == "book" else 6
    faults = []
    for ending in (ending for ending in outcome.files if ending.endswith(".pdf")):
        margin = 0 if outcome.warns_of("page.margin") or ending == "-cover.pdf" else MARGIN
        faults += [f"{ending}, {fault}" for fault in text_faults(outcome.files[ending], margin, least_size)]
    return faults


def _text_of(outcome):
    with pypdfium2.PdfDocument(outcome.files[".pdf"]) as document:
        return "\n".join(page.get_textpage().get_text_bounded() for page in document)


def code_faults(settings, outcome):
    """A printed code gives its maze by itself or, if it asks for the config, with that."""
    printed = re.search(r"Code ([0-9A-Z-]+)", _text_of(outcome))
    if not printed:
        return []
    original = must_run(settings | {"output.formats": "json"}).layouts[0]
    by_code = {"seed": 2, "product.kind": "handout", "product.codes": printed[1], "output.formats": "json"}
    again = run(by_code)
    if again.refusal and "config" in again.refusal.remedy:
        of_the_maze = {key: settings[key] for key in settings if key.startswith(_OF_THE_MAZE)}
        again = run(of_the_maze | by_code)
    if again.refusal:
        return [f"its code is refused: {again.refusal}"]
    differing = [key for key in ("tiles", "turns", "start", "finish") if again.layouts[0][key] != original[key]]
    return [f"its code gives other {' and '.join(differing)}"] if differing else []


def level_faults(settings):
    """Mazes that are asked for at levels 2 and 6 have their levels printed, and the second is harder."""
    if settings.get("product.kind") != "handout":
        return []
    graded = run(settings | {"product.difficulty": [2, 6], "output.formats": ["pdf", "json"]})
    if graded.refusal:
        return [] if graded.refusal.remedy else [f"grades are refused with no remedy: {graded.refusal}"]
    if "Level" not in _text_of(graded):
        return [] if graded.warns_of("product.difficulty") else ["no level is printed, with no warning"]
    easier, harder = graded.layouts
    if not easier["level"] <= harder["level"] <= 6:
        return [f"levels {easier['level']} and {harder['level']} are made"]
    # The score counts turns, and says nothing of how hard a lesson's sums are.
    is_graded = easier["level"] < harder["level"] and not any(key.startswith("product.lesson") for key in settings)
    is_harder = harder["difficulty"]["score"] > easier["difficulty"]["score"]
    return [f"level {harder['level']} is no harder than {easier['level']}"] if is_graded and not is_harder else []
