"""Remake the pictures in outputs/gallery/ from configs/ and the README: all of them, or those named."""

import re
import sys
import tempfile
from functools import partial
from pathlib import Path

import yaml
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from render_solids import render

import tileart

ROOT = Path(__file__).resolve().parent.parent
HEIGHT = 380
LARGE = (700, 990)
"""The size of the README's first three pictures."""
TABLE = "#e4ad4c"

# Each example's name, and the page to show, counting from 1. The last is 0.
EXAMPLES = {
    **{path.stem: 1 for path in sorted((ROOT / "configs").glob("print-*.yaml"))},
    "maze-poster": 1,
    "ampersand": 1,
    "drift": 1,
    "moon-in-tiles": 1,
    "overprint": 1,
    "round-maze": 1,
    "hex-maze": 1,
    "hex-truchet": 1,
    "rosette": 1,
    "islands": 1,
    "penrose": 1,
    "spectre": 1,
    "octagon-floor": 1,
    "pattern-maze": 1,
    "mandala": 1,
    "hexiamonds": 1,
    "hex-laser": 1,
    "shaped-maze": 2,
    "name-maze": 1,
    "handout": 3,
    "book": 14,
    "maze-book": 0,
    "childrens-book": 0,
    "young-mazes": 1,
    "animal-mazes": 1,
    "lesson-spell": 2,
    "lesson-multiples": 20,
    "lesson-quiz": 56,
    "hidden-picture": 2,
    "wang16": 1,
    "reduced10": 1,
    "labyrinth6": 1,
    "minimal4": 1,
    "vine4": 1,
    "knot": 1,
    "knot-heart": 1,
    "kolam": 1,
    "wreath": 1,
    "stars": 1,
    "stars-mosaic": 1,
    "stars-changing": 1,
    "screen": 1,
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
    "wall": 1,
    "cards": 0,
    "boxed-set": 1,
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
    "class-mazes": 1,
    "countryside-tiles": 1,
    "minimum-sets": 1,
    "plotter": 1,
    "polyomino-laser": 1,
    "split-poster": 0,
}
# The same for the README's configs, in its order.
FIRST_JOBS = {"first-print": 1, "first-mazes": 7, "first-book": 0, "first-tiles": 1, "first-puzzle": 1}
LARGE_PAGES = {"front-print": 1, "front-maze": 1}
# The pictures that are pages of a config with another name.
CONFIGS = {
    **dict.fromkeys(("lesson-spell", "lesson-multiples", "lesson-quiz"), "class-week"),
    "front-print": "print-isfahan",
    "front-maze": "animal-mazes",
}
# Settings without which a small picture would not show the lines.
MADE_VISIBLE = {
    "cards": {"product.marks": True},  # which keeps the die lines on the box
    "plotter": {"output.plotter.preview": True, "page": "A6", "grid.columns": 8},
    "screen": {"product.layers": {"cut": {"colour": "red", "width": 0.8}}},
    "polyomino-laser": {
        "product.layers": {"cut": {"colour": "red", "width": 0.8}, "score": {"colour": "blue", "width": 0.3}}
    },
}
# The pictures that are renders of solids: the example, its overrides, and the endings of the files to show.
RENDERS = {
    "ball-maze": ("ball-maze", {}, [".3mf"]),
    "ball-maze-cat": ("ball-maze", {"grid.lattice": "square", "grid.mask": "cat"}, [".3mf"]),
    "moulds": ("moulds", {}, ["-mould-2.stl", "-cutter.stl"]),
}


def job_of(name: str) -> tileart.Job:
    if name in FIRST_JOBS:
        texts = re.findall(r"^```yaml\n(.*?)^```", (ROOT / "README.md").read_text(encoding="utf-8"), re.M | re.S)
        config = yaml.safe_load(dict(zip(FIRST_JOBS, texts, strict=True))[name])
        return tileart.build_job(config | {"output": {"formats": "png", "dpi": 100}}, seed=1)
    dpi = 200 if name in LARGE_PAGES else 100
    overrides = {"output.formats": "png", "output.dpi": dpi, **MADE_VISIBLE.get(name, {})}
    return tileart.load_job(ROOT / "configs" / f"{CONFIGS.get(name, name)}.yaml", overrides=overrides)


def thumbnail(name: str, number: int) -> Image.Image:
    job = job_of(name)
    with tempfile.TemporaryDirectory() as folder, Image.open(tileart.render(job, folder)[number - 1]) as page:
        if name == "first-book":  # the front is the cover's right half, less the spine
            page = page.crop((round(0.505 * page.width), 0, *page.size))
        if name in LARGE_PAGES:
            return in_a_frame(page.resize(LARGE, Image.Resampling.LANCZOS))
        return in_a_frame(page.resize((round(page.width * HEIGHT / page.height), HEIGHT), Image.Resampling.LANCZOS))


def in_a_frame(picture: Image.Image) -> Image.Image:
    """The frame shows where white paper ends on a white web page."""
    framed = ImageOps.expand(picture, 1, "#c8c8c8")
    return framed.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def solids_of(name: str, height: int, **view: float) -> Image.Image:
    example, overrides, endings = RENDERS[name]
    job = tileart.load_job(ROOT / "configs" / f"{example}.yaml", overrides=overrides)
    with tempfile.TemporaryDirectory() as folder:
        tileart.render(job, folder)
        return render([Path(folder, example + ending) for ending in endings], height, **view)


def render_of(name: str) -> Image.Image:
    solids = solids_of(name, HEIGHT)
    picture = Image.new("RGB", solids.size, "white")
    picture.paste(solids, mask=solids)
    return picture.quantize(256, dither=Image.Dither.NONE)


def board_on_a_table() -> Image.Image:
    """The ball maze from close by, with its shadow."""
    width, height = LARGE
    board = solids_of("ball-maze", round(0.93 * height), tilt=30)
    left, top = round(0.01 * width), round(0.03 * height)
    shadow = Image.new("L", LARGE)
    shadow.paste(130, (left + 8, top + 20), board)
    picture = Image.new("RGB", LARGE, TABLE)
    picture.paste("#4a2f16", mask=shadow.filter(ImageFilter.GaussianBlur(16)))
    picture.paste(board, (left, top), board)
    return ImageOps.expand(picture, 1, "#c8c8c8").quantize(256)


def fundamentals() -> Image.Image:
    """A tile, its set, a lattice, a tiling, that tiling in another style, a packing and a product, side by side."""
    hexagons, maze = {"lattice": "hex", "rows": 5, "mask": "hexagon"}, {"generator": "maze"}
    labels = {"name": "wedges", "gap": 0.06}
    blank = {"tiles": [{"id": "blank", "edges": [0] * 6}]}
    one = {"tiles": [{"id": "one", "edges": [1, 0, 1, 1, 0, 0]}]}
    panels = {
        "Tile": {"tileset": one, "grid": {"mask": "#"}, "style": labels},
        "Tileset": {"tileset": "hex14", "product": {"kind": "sheet", "tile_size": 17}, "style": labels},
        "Lattice": {"tileset": blank, "grid": hexagons, "style": {"name": "walls", "width": 0.04, "palette": "print"}},
        "Tiling": maze | {"grid": hexagons, "style": labels},
        "Style": maze | {"grid": hexagons, "style": "vine"},
        "Packing": {"generator": {"pieces": "tetrahexes"}},
        "Product": {"grid": hexagons | {"rows": 9}, "product": "handout"},
    }
    strip, font = Image.new("RGB", (len(panels) * 200, 236), "white"), ImageFont.load_default(20)
    for place, (word, config) in enumerate(panels.items()):
        page = {"size": [120, 120], "margin": 6}
        job = tileart.build_job(config | {"page": page, "output": {"formats": "png", "dpi": 120}}, seed=3)
        with tempfile.TemporaryDirectory() as folder, Image.open(tileart.render(job, folder)[0]) as picture:
            strip.paste(
                ImageOps.expand(picture.resize((188, 188), Image.Resampling.LANCZOS), 1, "#c8c8c8"),
                (place * 200 + 5, 5),
            )
        ImageDraw.Draw(strip).text((place * 200 + 100, 222), word, "black", font, "ms")
    return strip


def main() -> None:
    gallery = ROOT / "outputs" / "gallery"
    gallery.mkdir(parents=True, exist_ok=True)
    makers = {name: partial(thumbnail, name, page) for name, page in (EXAMPLES | FIRST_JOBS | LARGE_PAGES).items()}
    makers |= {name: partial(render_of, name) for name in RENDERS}
    makers |= {"fundamentals": fundamentals, "front-board": board_on_a_table}
    for name in sys.argv[1:] or makers:
        makers[name]().save(gallery / f"{name}.png", optimize=True)
        print(gallery / f"{name}.png")


if __name__ == "__main__":
    main()
