"""Past a limit, a job is refused before anything is generated or allocated."""

import re
import subprocess
import sys

import pytest
import yaml

import tileart
from tests.support import ROOT, SMALL, files_of, job_of
from tileart import pipeline
from tileart.config.limits import MAX_JOB_CELLS, require_within_limits
from tileart.formats import limits
from tileart.generators import orders
from tileart.generators.orders import Extent
from tileart.geometry.arrays import MAX_CELLS
from tileart.products.handout.options import MOST_PUZZLES
from tileart.typeset.paper import MAX_PAGES

HUGE = "grid: {columns: 4000, rows: 4000}\n"
LARGE = "grid: {columns: 2000, rows: 2000}\n"
TOO_MUCH = {
    "cells": ("grid: {columns: 20000, rows: 20000}", "16,000,000 cells"),
    "text": ("grid: {columns: 20000, mask: {text: I}}", "16,000,000 cells"),
    "ragged mask": ('grid: {mask: "' + "#" * 50_000 + "\\n#" * 50_000 + '"}', "16,000,000"),
    "mazes": (LARGE + "product: {kind: handout, count: 5000, per_page: 6}", "50,000,000 for a job"),
    "thumbnails": (LARGE + "product: {kind: contact, count: 10000}", "50,000,000 for a job"),
    "kits": ("tileset: segment64\ngenerator: puzzle\nproduct: {kind: handout, count: 700}", "2,100 pages"),
    "contact": ("grid: {columns: 100, rows: 100}\npage: A6\nproduct: {kind: contact, count: 5000}", "pages"),
    "split": (LARGE + "product: {split: A6}\npage: {size: [20000, 20000]}", "47,403 pages"),
    "maps": ("grid: {columns: 20000, rows: 1}\npage: {size: A6, orientation: portrait}\nproduct: plan", "pages"),
    "pixels": (HUGE + "page: {size: [5000, 5000]}\noutput: {formats: png, dpi: 1200}", "4,000,000,000 in all"),
    "repeat": ("grid: {columns: 99, rows: 99, border: wrap}\nproduct: {repeat: 19000}", "4,000,000,000 in all"),
    "job pixels": ("product: {count: 1000}\npage: A0\noutput: png", "40,000,000,000 for a job"),
    "vine": (HUGE + "tileset: vine4", "200,000,000"),
    "plot": (HUGE + "output: {plotter: true}", "30,000,000"),
    "hatch": ("page: {size: [20000, 20000]}\noutput: {plotter: {pen: 0.1, hatch: 0.1}}", "too fine"),
    "density": (HUGE + "generator: {density: radial}\noutput: png", "4,000,000"),
    "plan": (HUGE + "product: plan", "100,000"),
    "laser layout": (HUGE + "product: {kind: sheet, process: laser, copies: layout}", "100,000"),
    "laser sets": ("product: {kind: sheet, process: laser, copies: 100000}", "100,000"),
    "laser pages": ("product: {kind: sheet, process: laser, copies: 6000, tile_size: 200}", "pages"),
}
UNREADABLE = {
    "size": ("#" * 2**20 + "\nseed: 1", "1 MB"),
    "nesting": ("grid: " + "[" * 5000 + "]" * 5000, "20 deep"),
    "aliases": ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)), "200,000"),
    "packing": (HUGE + "generator: {method: polyomino, pieces: {T4: any, L4: any}}", "100,000,000"),
}


@pytest.mark.parametrize(("text", "words"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_it_is_refused_before_generating(text, words, monkeypatch):
    for kind in orders.Order.__subclasses__():
        monkeypatch.setattr(kind, "make", lambda order, *_: pytest.fail("it began to generate") if order.count else ())
    with pytest.raises(tileart.ConfigError, match=words) as caught:
        tileart.lay_out(job_of(**yaml.safe_load(text)))
    assert len(re.findall(r"\d[\d,]*", caught.value.cause.partition("limit")[2])) == 1


@pytest.mark.parametrize(
    ("config", "setting", "limit"),
    [
        ({"grid": 9, "product": {"kind": "plan", "spares": 99999}}, ("product", "spares"), "100,000"),
        ({"product": {"kind": "sheet", "spares": 99999}}, ("product", "spares"), "100,000"),
        ({"product": {"kind": "sheet", "copies": 99999}}, ("product", "copies"), "100,000"),
        (
            {"grid": 600, "style": {"name": "truchet", "vary": {"width": "radial"}}},
            ("style", "vary", "width"),
            "2,500,000",
        ),
        (
            {"grid": {"columns": 80, "scales": {"levels": 3}}, "style": {"colouring": "path"}},
            ("style", "colouring"),
            "40,000",
        ),
        ({"page": [20000, 20], "output": {"formats": "png", "dpi": 400}}, ("output", "dpi"), "250,000 a side"),
    ],
)
def test_a_refusal_blames_the_key_at_fault(config, setting, limit):
    with pytest.raises(tileart.ConfigError) as caught:
        tileart.lay_out(job_of(**config))
    assert (caught.value.setting, caught.value.cause.endswith(limit)) == (setting, True)


def capped(*configs):
    """`tileart render` with 1.5 GB of address space."""
    script = "import resource; resource.setrlimit(resource.RLIMIT_AS, (1500 * 2**20,) * 2); import tileart.__main__"
    return subprocess.run([sys.executable, "-c", script, "render", *configs], capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_every_refusal_fits_in_little_memory(here):
    cases = TOO_MUCH | UNREADABLE
    for name, (text, _) in cases.items():
        (here / f"{name}.yaml").write_text(text)
    result = capped(*(f"{name}.yaml" for name in cases))
    errors = [line for line in result.stderr.splitlines() if line.startswith("error: ")]
    assert (result.returncode, len(errors)) == (2, len(cases)), result.stderr
    assert [error for error, (_, words) in zip(errors, cases.values(), strict=True) if words not in error] == []
    assert not (here / "outputs").exists()


@pytest.mark.parametrize(
    "product",
    [{}, {"split": "A6", "solution": "page"}, {"count": 7, "per_page": 2}, {"kind": "contact", "count": 70}, "plan"],
)
def test_a_forecast_is_never_more_than_the_pages(product):
    job = job_of(grid={"columns": 6, "rows": 7}, page="A5", product=product)
    forecast, pages = job.product.forecast(job.options, job, Extent(6, 7, 42)), tileart.lay_out(job).pages
    assert forecast.media == pages[0].media
    assert len(pages) - 2 * (product == "plan") == forecast.pages  # it counts only a plan's maps


@pytest.mark.parametrize("keys", [{}, {"answers_per_page": 1}])
def test_a_handout_may_have_as_many_puzzles_as_the_reference_says(keys):
    require_within_limits(job_of(product={"kind": "handout", "count": MOST_PUZZLES, **keys}))


def test_each_layer_is_weighed_with_its_own_tiles():
    def layers(side):
        return job_of(layers=[{"grid": 150, "style": "truchet"}, {"grid": side, "tileset": "vine4"}])

    require_within_limits(layers(10))
    with pytest.raises(tileart.ConfigError, match="200,000,000"):
        require_within_limits(layers(2000))


def test_limits_on_files_do_not_stop_generating():
    job = job_of(grid={"columns": 4, "rows": 4}, page="A0", output={"formats": "png", "dpi": 10_000})
    tiling = tileart.generate(job)
    with pytest.raises(tileart.ConfigError, match="the PNG would be"):
        pipeline.plan_files(job, tileart.lay_out(job, tiling))


@pytest.mark.parametrize("extension", ["svg", "pdf"])
def test_points_are_counted_again_on_the_real_pages(extension, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VECTOR_POINTS", 100)
    with pytest.raises(tileart.ConfigError, match="points"):
        files_of(**SMALL, output=extension)


def test_the_manual_states_the_main_limits():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    numbers = [MAX_CELLS, MAX_JOB_CELLS, MAX_PAGES, *(n for name, n in vars(limits).items() if name.startswith("MAX_"))]
    assert [number for number in numbers if f"| {number:,} |" not in page] == []
