"""What drawing programs and cameras write comes out as they show it."""

import io
import re
from pathlib import Path

import ezdxf
import ezdxf.path
import numpy as np
import pytest
import shapely
from PIL import Image, ImageCms

import tileart
from tests.support import files_of, job_of, pdf_pixels, png_pixels

WHITE, BLACK, ORANGE = (255, 255, 255), (0, 0, 0), (255, 128, 0)
PAGE = '<rect width="100" height="100" %s/>'
HOLE = f'<mask id="m">{PAGE % "fill=%r" % "white"}<circle cx="50" cy="50" r="30"/></mask>' + PAGE % 'mask="url(#m)"'
FRAME = '<clipPath id="c"><path clip-rule="evenodd" d="M0 0H100V100H0zM20 20H80V80H20z"/></clipPath>'
CLIPPED = PAGE % 'clip-path="url(#c)"'
DRAWINGS = {
    "mask": (HOLE, {(50, 50): WHITE, (5, 5): BLACK}, "shapes"),
    "clip rule": (FRAME + CLIPPED, {(50, 50): WHITE, (10, 50): BLACK}, "shapes"),
    "hsl": (FRAME + f'<g fill="hsl(30, 100%, 50%)">{CLIPPED}</g>', {(10, 50): ORANGE}, "shapes"),
    "wide gamut": (PAGE % 'style="fill:#000;fill:color(display-p3 0.936 0.529 0.199)"', {(50, 50): ORANGE}, "shapes"),
    "style sheet": ("<style>svg{--a:#ff8000}rect{fill:var(--a)}</style>" + PAGE % "", {(50, 50): ORANGE}, "shapes"),
    "hidden layer": ('<g display="none"><image href="gone.png"/></g>' + PAGE % "", {(50, 50): BLACK}, "shapes"),
    "blend": (
        PAGE % 'fill="yellow"' + '<rect width="50" height="100" fill="cyan" style="mix-blend-mode:multiply"/>',
        {(25, 50): (0, 255, 0), (75, 50): (255, 255, 0)},
        "pixels",
    ),
    "shadow": (
        '<filter id="f" width="3" height="3"><feDropShadow dx="30" dy="30" stdDeviation="0"/></filter>'
        '<rect x="10" y="10" width="40" height="40" fill="#ff8000" filter="url(#f)"/>',
        {(20, 20): ORANGE, (70, 70): BLACK, (70, 20): WHITE},
        "pixels",
    ),
    "pattern": (
        '<pattern id="p" width="50" height="100" patternUnits="userSpaceOnUse">'
        '<rect width="25" height="100"/></pattern>' + PAGE % 'fill="url(#p)"',
        {(10, 50): BLACK, (40, 50): WHITE, (60, 50): BLACK},
        "pixels",
    ),
    "marker": (
        '<marker id="k" overflow="visible"><circle r="15" fill="#ff8000"/></marker>'
        '<path d="M10 50H70" stroke="#000" marker-end="url(#k)"/>',
        {(78, 55): ORANGE},
        "pixels",
    ),
}


def svg(body, prologue=""):
    return f'{prologue}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'.encode()


def one_tile(folder, *drawings, side=25.4):
    for number, data in enumerate(drawings):
        (folder / f"art{number}").write_bytes(data)
    tiles = [{"id": f"t{n}", "edges": [0] * 4, "art": folder / f"art{n}"} for n in range(len(drawings))]
    return {"tileset": {"tiles": tiles}, "grid": {"columns": 1, "rows": 1}, "page": {"size": [side, side], "margin": 0}}


def shown(folder, data, dpi=100):
    return png_pixels(files_of(**one_tile(folder, data), output={"formats": "png", "dpi": dpi})[".png"]).astype(int)


@pytest.mark.slow
@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_looks_as_in_its_editor(name, tmp_path):
    body, colours, kind = DRAWINGS[name]
    files = files_of(**one_tile(tmp_path, svg(body)), output={"formats": ["png", "pdf", "svg"], "dpi": 100})
    for pixels in (png_pixels(files[".png"]), pdf_pixels(files[".pdf"], 100)):
        assert [pixels[y, x, :3].tolist() for x, y in colours] == [pytest.approx(c, abs=3) for c in colours.values()]
    assert (b"<image" in files[".svg"]) == (kind == "pixels")


def test_illustrators_entities_are_read(tmp_path):
    data = svg(PAGE % 'style="&st0;"', '<!DOCTYPE svg [<!ENTITY st0 "fill:#ff8000">]>')
    assert tuple(shown(tmp_path, data)[50, 50, :3]) == ORANGE


@pytest.mark.slow
def test_pixels_are_as_fine_as_the_output(tmp_path):
    blurred = '<filter id="f"><feOffset/></filter><circle cx="50" cy="50" r="40" filter="url(#f)"/>'
    row = shown(tmp_path, svg(blurred), dpi=3000)[1500, :, 0]
    assert ((row > 20) & (row < 235)).sum() <= 4


def test_what_cannot_be_drawn_is_named(tmp_path, caplog):
    shown(tmp_path, svg('<foreignObject width="9" height="9"/>'))
    assert "is drawn without <foreignObject>" in caplog.text


def test_a_laser_keeps_a_masks_hole(tmp_path):
    config = {"tileset": one_tile(tmp_path, svg(HOLE))["tileset"], "product": {"kind": "sheet", "process": "laser"}}
    entities = ezdxf.read(io.StringIO(files_of(**config, output="dxf")[".dxf"].decode())).query('*[layer=="ENGRAVE"]')
    areas = sorted(shapely.Polygon(ezdxf.path.make_path(one).flattening(0.01)).area for one in entities)
    assert areas == pytest.approx([np.pi * 12**2, 40**2], rel=0.01)


def test_a_laser_names_a_tile_that_is_too_pale_to_engrave(tmp_path, caplog):
    tileset = one_tile(tmp_path, svg('<circle r="50"/>'), svg('<circle r="50" fill="pink"/>'))["tileset"]
    files_of(tileset=tileset, product={"kind": "sheet", "process": "laser"})
    assert "finds none in tile 't1'" in caplog.text


def test_clipped_lines_are_plotted_as_lines(tmp_path):
    lines = "".join(f'<path d="M-20 {y}H120"/>' for y in range(30, 71, 10))
    body = (
        f'<clipPath id="c"><circle cx="50" cy="50" r="40"/></clipPath><g clip-path="url(#c)" stroke="#000">{lines}</g>'
    )
    plot = files_of(**one_tile(tmp_path, svg(body)), output={"plotter": True})[".svg"].decode()
    assert set(re.findall(r'stroke="(#\w+)"', plot)) == {"#000000"}
    assert "".join(re.findall(r' d="(.*?)"', plot)).count("M") == 5


def mask_of(folder, data):
    (folder / "mask").write_bytes(data)
    mask = {"image": folder / "mask", "crop": False}
    return tileart.generate(job_of(generator="random", grid={"mask": mask, "columns": 20})).inside


def test_an_svg_can_be_a_mask(tmp_path):
    inside = mask_of(tmp_path, svg('<circle cx="50" cy="50" r="50"/>'))
    assert inside.mean() == pytest.approx(np.pi / 4, abs=0.02)
    assert not inside[0, 0]


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_a_photograph_is_turned_upright_whatever_its_other_tags(tmp_path):
    image = Image.new("L", (80, 80), 255)
    image.paste(0, (10, 10, 40, 70))
    # Orientation 6, and a resolution that is stored as text.
    exif = b"Exif\0\0II*\0\x08\0\0\0\2\0\x12\1\3\0\1\0\0\0\6\0\0\0\x1a\1\2\0\3\0\0\072\0\0\0\0\0\0"
    data = encoded(image, "JPEG", exif=exif)
    assert (shown(tmp_path, data)[[30, 70], 70, 0] < 128).tolist() == [True, False]
    assert mask_of(tmp_path, data)[[6, 14], 14].tolist() == [True, False]


def test_sixteen_bits_give_what_eight_do(tmp_path):
    greys = np.tile(np.arange(40, 200, 2, dtype=np.uint8), (80, 1))
    narrow = encoded(Image.fromarray(greys), transparency=100)
    wide = encoded(Image.fromarray(greys.astype(np.uint16) * 257), transparency=100 * 257)
    assert np.array_equal(shown(tmp_path, narrow), shown(tmp_path, wide))
    assert np.array_equal(mask_of(tmp_path, narrow), mask_of(tmp_path, wide))


def test_an_rgb_profile_is_applied(tmp_path):
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    red, blue = profile.index(b"rXYZ"), profile.index(b"bXYZ")
    profile[red], profile[blue] = profile[blue], profile[red]
    data = encoded(Image.new("RGB", (8, 8), "red"), icc_profile=bytes(profile))
    assert shown(tmp_path, data)[50, 50, :3].tolist() == pytest.approx([0, 0, 255], abs=3)


def test_a_cmyk_profile_is_applied(tmp_path):
    if not (profile := next(Path("/usr/share/color").rglob("default_cmyk.icc"), None)):
        pytest.skip("Ghostscript's profiles are not installed")
    data = encoded(Image.new("CMYK", (8, 8), (255, 0, 0, 0)), "JPEG", icc_profile=profile.read_bytes())
    assert shown(tmp_path, data)[50, 50, :3].tolist() == pytest.approx([0, 174, 239], abs=12)
