"""Remakes the five pictures of the studio's opening screen: `python docs/make_studio_pictures.py`."""

import base64
import io
from pathlib import Path

from PIL import Image

import tileart
from tileart.config.examples import examples
from tileart.studio.tasks.design.rendering import front_page, png_url

FOLDER = Path(tileart.__file__).parent / "studio/static/design/purposes"
SHOWN = {
    "print": "print-red-sun",
    "mazes": "animal-mazes",
    "book": "maze-book",
    "tiles": "countryside-tiles",
    "puzzle": "puzzle",
}
PIXELS = 900

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for purpose, name in SHOWN.items():
        job = tileart.load_job(examples()[name])
        address = png_url(job, front_page(tileart.lay_out(job)), PIXELS)
        picture = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
        # A cover's front is its right half, less the spine.
        picture = picture.crop((0.515 * picture.width, 0, *picture.size)) if job.kind == "book" else picture
        picture.thumbnail((560, 560))
        picture.convert("RGB").save(FOLDER / f"{purpose}.webp", quality=80)
