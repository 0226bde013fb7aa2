"""Draws a poster's layout again, alone on its page, and shows it to the judges of mazes, repeats and symmetry."""

import tempfile
from pathlib import Path

from tests.joints import mazes, patterns
from tests.joints.features import MARGIN
from tests.joints.outcomes import must_run, pixels_of

_PAGE = 200
"""In millimetres a side."""
_MAZE_PIXELS = 1200


def drawing_faults(settings):
    if "layers" in settings or "product.process" in settings or settings.get("product.kind", "poster") != "poster":
        return []
    settings = {key: value for key, value in settings.items() if key != "product.title"}
    settings["output.formats"] = ["pdf", "json"]
    if any(key.startswith("product.repeat") for key in settings):
        return repeat_faults(settings)
    settings |= {"page.size": [_PAGE, _PAGE], "product.arrows": False, "style.palette": mazes.DARK_INKS}
    outcome = must_run(settings)
    layout = outcome.layouts[0]
    if "solution" in layout:
        return maze_faults(settings)
    is_symmetric = "symmetry" in layout and not outcome.warns_of("generator.symmetry")
    return symmetry_faults(settings, layout["symmetry"]) if is_symmetric else []


def maze_faults(settings):
    if settings.get("style.name") == "stitch" and settings.get("grid.lattice", "square") not in ("square", "hex"):
        # In small or crooked cells the judge would miss the stitches beside a door. An odd number puts one across it.
        settings = {"style.stitches": 3} | settings
    if settings.get("style.name") == "knot":
        # The judge probes the cells' sides, which faired cords stray across. `test_knot.py` checks those mazes.
        settings = {"style.edge": "whole"} | settings
    outcome = must_run(settings | {"product.solution": "page"})
    plain, solved = (pixels_of(outcome.files[".pdf"], page, _MAZE_PIXELS) for page in (0, 1))
    if mazes.is_perfect(outcome.layouts[0]) and settings.get("style.name", "walls") in ("walls", "pipes"):
        return mazes.floor_faults(plain, solved, outcome)
    return mazes.side_faults(plain, solved, outcome)


def symmetry_faults(settings, symmetry):
    if settings.get("style.colouring") == "gradient":  # it is asked to run from one corner to the other
        settings = settings | {"style.colouring": "plain"}
    is_knot = settings.get("style.name", settings.get("generator.method")) == "knot"
    if is_knot and patterns.has_mirror(symmetry):
        # A mirror swaps over and under, so only the strands' course can be symmetric. One dark ink shows just that.
        settings = settings | {
            "style.name": "knot",
            "style.finish": "kolam",
            "style.palette": ["white", "black", "black", "black"],
        }
    if settings.get("style.name") == "stars" and patterns.has_mirror(symmetry):  # and so it does in straps
        settings = settings | {"style.finish": "mosaic"}
    outcome = must_run(settings)
    if outcome.made[0].weave:  # a symmetry does not keep which path is on top
        outcome = must_run(settings | {"generator.crossings": False})
    # These tiles are lopsided, so one that lies on a mirror or at the centre cannot match itself.
    is_lopsided = settings.get("style.name") in ("vine", "circuit", "stitch") or outcome.made[0].tileset.has_links
    cell = (_PAGE - 2 * MARGIN) / _PAGE / max(outcome.made[0].frame.width, outcome.made[0].frame.height)
    return patterns.symmetry_faults(pixels_of(outcome.files[".pdf"], width=500), symmetry, cell * is_lopsided)


def repeat_faults(settings):
    outcome = must_run(settings)
    if outcome.warns_of("product.repeat"):
        return []
    # A mask's own outline may lie along the join, and then only moving the join can tell the two apart.
    has_mask = any(key.startswith("grid.mask") for key in settings)
    # So may the sharp edges between the facets of wedges.
    may_jump = has_mask or settings.get("style.name") == "wedges"
    faults = [] if may_jump else patterns.join_faults(pixels_of(outcome.files.get("-whole.pdf", outcome.files[".pdf"])))
    layout = outcome.layouts[0]
    if "-whole.pdf" in outcome.files:
        return faults
    drawing = {key: value for key, value in settings.items() if key.startswith(("seed", "style", "product", "output"))}
    # A layout can begin only at a whole repeat of its lattice.
    repeat_rows, repeat_columns = outcome.made[0].geometry.wrap_step
    middle_row = layout["rows"] // 2 // repeat_rows * repeat_rows
    middle_column = layout["columns"] // 2 // repeat_columns * repeat_columns
    pictures = []
    with tempfile.TemporaryDirectory() as folder:
        for rows, columns in (0, 0), (middle_row, middle_column):
            file = Path(folder) / f"{rows}-{columns}.json"
            file.write_text(patterns.rolled_layout(outcome.files[".json"], rows, columns))
            loaded = {"generator.method": "load", "generator.file": str(file), "style.variants": False}
            pictures.append(pixels_of(must_run(drawing | loaded).files[".pdf"]))
    return faults + patterns.moved_join_faults(
        *pictures, middle_row / layout["rows"], middle_column / layout["columns"]
    )
