"""Remake the pictures in outputs/gallery/ from the examples in configs/."""

import tempfile
from pathlib import Path

from PIL import Image, ImageOps

import tileart

ROOT = Path(__file__).resolve().parent.parent
HEIGHT = 380

# Each example's name, and the page to show, counting from 1.
EXAMPLES = {
    "maze-poster": 1,
    "shaped-maze": 2,
    "name-maze": 1,
    "handout": 3,
    "book": 14,
    "wang16": 1,
    "reduced10": 1,
    "labyrinth6": 1,
    "minimal4": 1,
    "vine4": 1,
    "knot": 1,
    "ribbons": 1,
    "stitch": 1,
    "circuit": 1,
    "truchet": 1,
    "coloured-paths": 1,
    "segment70": 1,
    "segment64": 1,
    "segment36": 1,
    "sheet-home": 1,
    "sheet-shop": 1,
    "sheet-laser": 1,
    "sheet-ceramic": 1,
    "plan": 1,
    "pentominoes": 1,
    "packing-poster": 1,
    "polyomino-handout": 1,
    "puzzle": 1,
    "puzzle-kit": 1,
    "countryside": 1,
    "portrait": 1,
    "symmetry": 1,
    "contact": 1,
    "full-bleed": 1,
    "wallpaper": 1,
}


def thumbnail(name: str, number: int) -> Image.Image:
    config = ROOT / "configs" / f"{name}.yaml"
    job = tileart.load_job(config, overrides={"output.formats": "png", "output.dpi": 100})
    with tempfile.TemporaryDirectory() as folder, Image.open(tileart.render(job, folder)[number - 1]) as page:
        small = page.resize((round(page.width * HEIGHT / page.height), HEIGHT), Image.Resampling.LANCZOS)
    # The frame shows where white paper ends on a white web page.
    return ImageOps.expand(small, 1, "#c8c8c8").quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def main() -> None:
    gallery = ROOT / "outputs" / "gallery"
    gallery.mkdir(parents=True, exist_ok=True)
    for name, number in EXAMPLES.items():
        thumbnail(name, number).save(gallery / f"{name}.png", optimize=True)
        print(gallery / f"{name}.png")


if __name__ == "__main__":
    main()
