"""Running a job as a user's program does, and keeping what came of it."""

import hashlib
import json
import tempfile
import warnings
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pypdfium2

import tileart
from tests.any_config import read_back
from tests.joints.features import ASSETS, nested
from tests.support import Heard
from tileart.runtime.feedback import report_to


@dataclass(frozen=True)
class Outcome:
    files: dict
    """The bytes of each file, by what follows the job's name in its own."""
    warnings: tuple
    made: tuple = ()
    """The first layout, as Python has it."""
    job: "tileart.Job | None" = None
    refusal: tileart.TileartError | None = None
    is_refused_late: bool = False
    """Whether `build_job` passed what was then refused."""

    @property
    def digest(self):
        """What tells these files from any others."""
        return tuple((ending, hashlib.sha256(data).digest()) for ending, data in sorted(self.files.items()))

    @property
    def layouts(self):
        return json.loads(self.files[".json"])["layouts"]

    def warns_of(self, key):
        """Whether a warning names this setting, or one that holds it or that it holds."""
        named = (warning.partition(": ")[0] for warning in self.warnings)
        return any(f"{key}.".startswith(f"{setting}.") or setting.startswith(f"{key}.") for setting in named)


def run(settings):
    """The files of a job, or its refusal. Any other error is raised, and so is a warning from NumPy."""
    return _run(json.dumps(nested(settings), sort_keys=True))


@lru_cache(maxsize=400)
def _run(config):
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(), report_to(heard := Heard()):
        warnings.simplefilter("error", RuntimeWarning)
        job = None
        try:
            job = tileart.build_job(json.loads(config), name="job", folder=ASSETS)
            artwork = tileart.lay_out(job)
            paths = tileart.save(job, artwork, folder)
        except (tileart.ConfigError, tileart.Impossible) as refusal:
            return Outcome({}, tuple(heard.warnings), refusal=refusal, is_refused_late=job is not None)
        for path in paths:
            read_back(path)
        files = {path.name.removeprefix("job"): path.read_bytes() for path in paths}
    return Outcome(files, tuple(heard.warnings), artwork.layouts[:1], job)


def must_run(settings):
    outcome = run(settings)
    assert not outcome.refusal, f"{outcome.refusal}, for {settings}"
    return outcome


def pixels_of(pdf, page=0, width=800):
    """A page as PDFium draws it, in rows of red, green and blue."""
    with pypdfium2.PdfDocument(pdf) as document:
        scale = width / document[page].get_width()
        return np.asarray(document[page].render(scale=scale * (1 - 1e-6)).to_pil().convert("RGB")).astype(int)
