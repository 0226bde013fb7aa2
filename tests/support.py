"""Ways to build jobs and to read their files back with other people's code."""

import io
import json
import random
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image

import tileart
from tileart.pipeline import plan_files
from tileart.runtime.feedback import Listener
from tileart.tilesets import TILESETS, built_in

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = sorted((ROOT / "configs").glob("*.yaml"))
SQUARE_SETS = [name for name in TILESETS if built_in(name).lattice == "square"]
SMALL = {"grid": {"columns": 6, "rows": 7}, "page": "A6"}


class Heard(Listener):
    def __init__(self):
        self.notes, self.warnings = [], []

    def note(self, text):
        self.notes.append(text)

    def warn(self, text):
        self.warnings.append(text)


def mostly_slow(cases, quick, name=str):
    """A long sweep's cases for `parametrize`. All are marked slow but a seeded sample of `quick` of them."""
    cases = list(cases)
    sample = random.Random(1).sample(range(len(cases)), quick)
    return [
        pytest.param(case, id=name(case), marks=() if number in sample else pytest.mark.slow)
        for number, case in enumerate(cases)
    ]


def job_of(**config):
    return tileart.build_job({"seed": 1, **config}, name="job")


def files_of(**config):
    """Each file's bytes, by what follows the job's name in its own."""
    job, files = job_of(**config), {}
    for ending, write in plan_files(job, tileart.lay_out(job)):
        write(file := io.BytesIO())
        files[ending] = file.getvalue()
    return files


@cache
def schema():
    printed = subprocess.run([sys.executable, "-m", "tileart", "schema"], capture_output=True, check=True, cwd=ROOT)
    return json.loads(printed.stdout)


def variants_of(section):
    """The styles, methods or products that `tileart schema` lists, each with its settings."""
    listed = schema()["properties"][section]["anyOf"]
    return {variant["title"]: variant["properties"] for variant in listed if "properties" in variant}


def choices(setting):
    """The values that a setting of the schema lists."""
    listed = [
        value
        for one in (setting, *setting.get("anyOf", ()))
        for value in one.get("enum", one.get("examples", ()))
        if value
    ]
    assert listed, setting
    return listed


def file_of(extension, dpi=100, **config):
    return files_of(output={"formats": extension, "dpi": dpi}, **config)[f".{extension}"]


def png_pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB")).astype(int)


def pdf_pixels(data, dpi=100, page=0):
    with pypdfium2.PdfDocument(data) as document:
        return np.asarray(document[page].render(scale=dpi / 72).to_pil().convert("RGB")).astype(int)


def svg_pixels(data, dpi=100):
    try:
        import cairosvg
    except OSError:
        pytest.skip("libcairo is not installed")
    return png_pixels(cairosvg.svg2png(data, dpi=dpi))


def eps_pixels(data, dpi=100):
    if not shutil.which("gs"):
        pytest.skip("Ghostscript is not installed")
    # Ghostscript's own antialiasing draws round joins as whole discs, so it is given more pixels instead.
    command = ["gs", "-q", "-dSAFER", "-dEPSCrop", f"-r{4 * dpi}", "-sDEVICE=ppmraw", "-o", "-", "-"]
    fine = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    return np.asarray(Image.open(io.BytesIO(fine)).reduce(4)).astype(int)


def pdf_pages(data):
    return pypdf.PdfReader(io.BytesIO(data)).pages


def pdf_texts(data):
    return [page.extract_text() for page in pdf_pages(data)]


def share_unlike(first, second):
    """The share of two pictures that clearly differs, once antialiasing and a pixel's shift are averaged away."""
    size = first.shape[1] // 5, first.shape[0] // 5
    images = (Image.fromarray(pixels.astype(np.uint8)).resize(size, Image.Resampling.BOX) for pixels in (first, second))
    one, other = (np.asarray(image).astype(int) for image in images)
    return (np.abs(one - other).max(axis=2) > 64).mean()


DRAWINGS = {
    "walls": {"style": "walls", "product": {"title": "Ωμέγα Жук é", "solution": True}},
    "weave": {"style": "pipes", "generator": {"weave": 1}, "product": {"solution": True}},
    "wedges": {"style": "wedges"},
    "segments": {"tileset": "segment70"},
    "vine": {"tileset": "vine4", "grid": {"columns": 3, "rows": 4}},
}
"""One small job for each way of drawing."""
