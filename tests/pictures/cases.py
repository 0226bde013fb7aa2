"""The cases of `cases.yaml`, rendered and held against their references."""

from pathlib import Path

import yaml
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import tileart
from tests.pictures.comparing import MOST_UNLIKE, MOST_UNLIKE_IN_ANOTHER_FORMAT, difference, unlike
from tests.pictures.reading import picture_of
from tests.support import ROOT

REFERENCES = Path(__file__).with_name("references")
FAILURES = ROOT / "outputs" / "picture-failures"
_GROUPS = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text("utf-8"))
CASES = {name: {**group["all"], **config} for group in _GROUPS for name, config in group["cases"].items()}


def pictures_of(name, folder, **changes):
    """By each reference's name, a picture from each format that must match it. The first is the one that is kept."""
    job = tileart.build_job({"seed": 1, **CASES[name], **changes}, name=name, folder=ROOT / "configs")
    files, pictures = tileart.render(job, folder), {}
    for extension in (drawn for drawn in ("pdf", "svg", "png", "dxf", "stl") if drawn in job.formats):
        reference = f"{name}.{extension}" if extension in ("dxf", "stl") else name
        picture = picture_of([file for file in files if file.suffix == f".{extension}"])
        pictures.setdefault(reference, {})[extension] = picture
    return pictures


def faults_of(reference, pictures, failures=FAILURES):
    """How the pictures differ from the reference. Each that does is left in `failures`, to be looked at."""
    if not (file := REFERENCES / f"{reference}.png").exists():
        return [f"{file.name} is missing"]
    with Image.open(file) as stored:
        old, facts = stored.convert("RGB"), stored.info["facts"]
    first = next(iter(pictures.values()))
    faults = [] if first.facts == facts else [f"{reference} had\n{facts}\nand now has\n{first.facts}"]
    for extension, new in pictures.items():
        same_size = new.image.size == old.size
        found = unlike(old, new.image.resize(old.size), first.text if first.image.size == old.size else None)
        if found.sum() > (MOST_UNLIKE if new is first else MOST_UNLIKE_IN_ANOTHER_FORMAT) or not same_size:
            failures.mkdir(parents=True, exist_ok=True)
            new.image.save(failures / f"{reference}-{extension}-new.png")
            shown = failures / f"{reference}-{extension}-difference.png"
            difference(old, new.image.resize(old.size), found).save(shown)
            faults.append(
                f"the {extension} has {f'{found.sum()} unlike pixels' if same_size else 'another size'}: {shown}"
            )
    return faults


def keep(reference, picture):
    """Write the reference, in as few colours as will still match."""
    (notes := PngInfo()).add_itxt("facts", picture.facts, zip=True)
    reduced = (picture.image.quantize(count, Image.Quantize.MAXCOVERAGE, kmeans=1) for count in (16, 32, 64, 128, 256))
    faithful = (image for image in reduced if not unlike(image, picture.image, strictness=2).any())
    next(faithful, picture.image).save(REFERENCES / f"{reference}.png", pnginfo=notes, optimize=True)
