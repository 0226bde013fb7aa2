"""tileart's files as small pictures, drawn by other people's readers."""

import io
import math
import unicodedata
from dataclasses import dataclass
from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import numpy as np
import pypdfium2
import resvg_py
import trimesh
from PIL import Image, ImageDraw

FINE = 3
"""Everything is drawn this many times too large and then reduced, which hides how each reader antialiases."""
_PIXELS = 200_000
_MOST_SHOWN = 6
_GUTTER = 4


@dataclass(frozen=True)
class View:
    """One page or one solid, `FINE` times too large."""

    image: Image.Image
    facts: str = ""
    """What a picture cannot show exactly: sizes, words and names."""
    text: Image.Image | None = None
    """White where there is text."""


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    facts: str
    text: Image.Image | None = None


def picture_of(files):
    """The pages or solids in these files, which are of one format, side by side. Of many, the first and last show."""
    items = [item for file in files for item in _items(file)]
    shown = items if len(items) <= _MOST_SHOWN else items[: _MOST_SHOWN // 2] + items[-_MOST_SHOWN // 2 :]
    pixels = _PIXELS / math.sqrt(len(shown)) * FINE**2
    views = [_READERS[files[0].suffix](item, pixels) for item in shown]
    facts = "\n".join([f"{len(items)} in all", *(view.facts for view in views)])
    text = views[0].text and _side_by_side([view.text for view in views], "black")
    return Picture(_side_by_side([view.image for view in views], "#909090"), facts, text)


def _items(file):
    return list(pypdfium2.PdfDocument(file.read_bytes())) if file.suffix == ".pdf" else [file]


def _side_by_side(images, ground):
    images = [image.reduce(FINE) for image in images]
    columns = len(images) if len(images) <= 3 else math.ceil(len(images) / 2)
    width, height = (max(image.size[n] for image in images) + _GUTTER for n in (0, 1))
    sheet = Image.new(images[0].mode, (columns * width, math.ceil(len(images) / columns) * height), ground)
    for number, image in enumerate(images):
        sheet.paste(image, (number % columns * width + _GUTTER // 2, number // columns * height + _GUTTER // 2))
    return sheet


def _size(width, height, pixels):
    """About so many pixels in these proportions. The steps are coarse, so that every format gets the same size."""
    shape = round(width / height, 2)
    return tuple(FINE * round(math.sqrt(pixels * ratio) / FINE) for ratio in (shape, 1 / shape))


def _on_white(image, size):
    image = image.convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return flat.resize(size, Image.Resampling.BILINEAR)


def _pdf(page, pixels):
    width, height = page.get_size()
    size, words = _size(width, height, pixels), page.get_textpage()
    scale, (left, _, _, top) = size[0] / width, page.get_mediabox()
    text = Image.new("L", size)
    for x0, y0, x1, y1 in map(words.get_rect, range(words.count_rects())):
        ImageDraw.Draw(text).rectangle([scale * n for n in (x0 - left, top - y1, x1 - left, top - y0)], fill="white")
    # Readers guess at spaces and at the order of words, so only the letters are kept.
    letters = "".join(sorted("".join(unicodedata.normalize("NFKC", words.get_text_bounded()).split())))
    facts = f"{width / 72 * 25.4:.2f} x {height / 72 * 25.4:.2f} mm {letters}"
    return View(_on_white(page.render(scale=scale).to_pil(), size), facts, text)


def _svg(file, pixels):
    root = ElementTree.parse(file).getroot()
    width, height = (float(root.get(side).removesuffix("mm")) for side in ("width", "height"))
    size = _size(width, height, pixels)
    drawn = resvg_py.svg_to_bytes(file.read_text("utf-8"), width=size[0], dpi=96, skip_system_fonts=True)
    return View(_on_white(Image.open(io.BytesIO(bytes(drawn))), size), f"{width:.2f} x {height:.2f} mm")


def _png(file, pixels):
    with Image.open(file) as image:
        return View(_on_white(image, _size(*image.size, pixels)))


def _dxf(file, pixels):
    """Each layer's lines in a colour of its own."""
    entities = list(ezdxf.readfile(file).modelspace())
    lines = [np.array([point.vec2 for point in ezdxf.path.make_path(one).flattening(0.05)]) for one in entities]
    corner = np.ceil(np.concatenate(lines).max(axis=0) / 10 + 0.25) * 10
    image = Image.new("RGB", _size(*corner, pixels), "white")
    for entity, line in zip(entities, lines, strict=True):
        colour = {"CUT": "red", "SCORE": "blue"}.get(entity.dxf.layer, "black")
        ImageDraw.Draw(image).line((line / corner * image.size).ravel().tolist(), colour, FINE)
    layers = " ".join(dict.fromkeys(entity.dxf.layer for entity in entities))
    return View(image.transpose(Image.Transpose.FLIP_TOP_BOTTOM), f"{corner[0]:.0f} x {corner[1]:.0f} mm {layers}")


def _stl(file, pixels):
    """Seen from above, and the higher the lighter."""
    mesh = trimesh.load_mesh(file)
    image = Image.new("L", _size(*mesh.extents[:2], pixels / 4))
    tops = (mesh.triangles[mesh.face_normals[:, 2] > 0.5] - mesh.bounds[0]) / mesh.extents
    for top in tops[np.argsort(tops[:, 0, 2])]:
        ImageDraw.Draw(image).polygon((top[:, :2] * image.size).ravel().tolist(), round(255 * top[0, 2] ** 2))
    facts = f"{' x '.join(f'{side:.2f}' for side in mesh.extents)} mm {'solid' if mesh.is_volume else 'leaky'}"
    return View(image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGB"), facts)


_READERS = {".pdf": _pdf, ".svg": _svg, ".png": _png, ".dxf": _dxf, ".stl": _stl}
