"""Artwork from a stranger reaches nothing outside itself, and cannot exhaust the computer."""

import base64
import io
import socket

import pytest
from PIL import Image

from tests.support import file_of, files_of, job_of, png_pixels
from tileart.artwork import rasters
from tileart.runtime.errors import ConfigError

GRADIENT = (
    '<linearGradient id="g"><stop stop-color="lime"/></linearGradient><rect width="9" height="9" fill="url(#g)"/>'
)
"""Sends a drawing to be drawn as pixels."""
SQUARE = '<rect width="10" height="10" fill="lime"/>'


def svg(body, prologue=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{prologue}<svg {spaces} viewBox="0 0 10 10">{body}</svg>'


def tile(folder, data):
    (folder / "art").write_bytes(data.encode() if isinstance(data, str) else data)
    tiles = [{"id": "a", "edges": [0] * 4, "art": str(folder / "art")}]
    return {"tileset": {"tiles": tiles}, "grid": {"columns": 1, "rows": 1}, "page": {"size": [20, 20], "margin": 0}}


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def data_url(data, kind="image/png"):
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


@pytest.fixture(params=["server", "file"])
def outside(request, tmp_path):
    """The address of something that must not be fetched: a loopback port, or a red image."""
    (tmp_path / "private.png").write_bytes(encoded(Image.new("RGB", (4, 4), "red")))
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        yield f"http://127.0.0.1:{port}/a" if request.param == "server" else (tmp_path / "private.png").as_uri()
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    "text",
    [
        svg('<image href="@@" width="9" height="9"/>'),
        svg('<image xlink:href=" @@" width="9" height="9"/>'),
        svg('<image style="href: url(@@)" width="9" height="9"/>'),
        svg('<use xlink:href="@@#a"/>'),
        svg('<filter id="f"><feImage href="@@"/></filter>'),
        svg('<pattern id="p" href="@@#a"/>'),
        svg('<text><textPath href="@@#a">a</textPath></text>'),
        svg("<rect fill=\"URL( '@@#a')\"/>"),
        svg('<rect style="mask: \\75rl(@@#a)"/>'),
        svg("<style>rect { clip-path: url(@@#a) }</style><rect/>"),
        svg("<style>@import url(@@);</style>"),
        svg("<text>&a;</text>", '<!DOCTYPE svg [<!ENTITY a SYSTEM "@@">]>'),
        svg("", '<!DOCTYPE svg [<!ENTITY % a SYSTEM "@@"> %a;]>'),
    ],
)
def test_a_link_is_refused(text, outside, tmp_path):
    with pytest.raises(ConfigError, match=r"links to|entities"):
        job_of(**tile(tmp_path, text.replace("@@", outside)))


def test_an_svg_cannot_hide_in_an_image(outside, tmp_path):
    inner = data_url(svg(f'<image href="{outside}" width="9" height="9"/>').encode())
    with pytest.raises(ConfigError, match="not PNG or JPEG"):
        job_of(**tile(tmp_path, svg(f'<image href="{inner}" width="9" height="9"/>')))


@pytest.mark.parametrize("drawing", [SQUARE, GRADIENT], ids=["shapes", "pixels"])
def test_what_does_not_draw_is_dropped(drawing, outside, tmp_path):
    prologue = f'<?xml-stylesheet href="{outside}"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "{outside}">'
    body = f"""<style>@font-face {{ font-family: a; src: url({outside}) }}</style>
        <script href="{outside}">alert()</script><h:script xmlns:h="http://www.w3.org/1999/xhtml">alert()</h:script>
        <a href="javascript:alert()" xml:base="{outside}" onclick="alert()" style="ONLOAD: alert()">{drawing}</a>
        <set attributeName="href" to="javascript:alert()"/><text><tref href="{outside}#a"/></text>
        <foreignObject><iframe src="{outside}"/></foreignObject>
        <include xmlns="http://www.w3.org/2001/XInclude" href="{outside}"/>"""
    config = tile(tmp_path, svg(body, prologue))
    files = files_of(**config, output={"formats": "svg,pdf,png,json", "dpi": 50})
    for data in (*files.values(), job_of(**config).spec.tileset.tiles[0].art.data):
        assert [word for word in (b"alert", b"script", outside.encode()) if word in data] == []
    assert png_pixels(files[".png"])[15, 15].tolist() == [0, 255, 0]


def test_the_rasteriser_fetches_nothing_even_from_an_uncleaned_file(outside):
    with pytest.raises(ConfigError, match="links to"):
        rasters.rasterise(svg(f'<image xlink:href="{outside}" width="9" height="9"/>').encode(), 9, 9)


def test_a_layout_file_is_trusted_no_more(outside, tmp_path):
    config = tile(tmp_path, svg(SQUARE))
    layout = file_of("json", **config).decode()
    stored = data_url(job_of(**config).spec.tileset.tiles[0].art.data, "image/svg+xml")
    (tmp_path / "a.json").write_text(layout.replace(stored, data_url(svg(f'<image href="{outside}"/>').encode())))
    with pytest.raises(ConfigError, match="links to"):
        job_of(generator={"method": "load", "file": str(tmp_path / "a.json")})


def doubling(levels):
    return '<g id="a0"/>' + "".join(
        f'<g id="a{n + 1}"><use href="#a{n}"/><use href="#a{n}"/></g>' for n in range(levels)
    )


def blank(side):
    return encoded(Image.new("1", (side, side)))


HUGE_PATTERN = f'<pattern id="p" width="400" height="400">{SQUARE}</pattern><circle r="9" fill="url(#p)"/>'
TOO_LARGE = {
    "bytes": (lambda: b" " * (16 * 2**20 + 1), "16 MB"),
    "elements": (lambda: svg("<g/>" * 10_000), "10,000 elements"),
    "tags": (lambda: svg("<g/>" * 3_000_000), "10,000 elements"),
    "depth": (lambda: svg("<g>" * 5000 + "</g>" * 5000), "50 levels"),
    "copies": (lambda: svg(doubling(20)), "10,000 elements"),
    "paths": (lambda: svg(f'<path d="M0 0{"h1" * 500_000}"/>'), "characters"),
    "rules": (lambda: svg(f"<style>{'a{}' * 1001}</style>"), "style rules"),
    "styles": (lambda: svg(f'<g style="{"a:b;" * 1_000_000}"/>'), "characters"),
    "dashes": (lambda: svg('<path d="M0 5h9" stroke="red" stroke-dasharray=".0001"/>'), "dashes"),
    "entities": (lambda: svg("&a;" * 5000, f'<!DOCTYPE svg [<!ENTITY a "{"b" * 5000}">]>'), "entities"),
    "pattern": (lambda: svg(HUGE_PATTERN), "could not be drawn within the limits"),
    "pixels": (lambda: blank(6400), "40 megapixels"),
    "embedded": (lambda: svg(f'<image href="{data_url(blank(6400))}"/>'), "40 megapixels"),
    "images": (lambda: svg(f'<image id="i" href="{data_url(blank(2000))}"/>' + '<use href="#i"/>' * 60), "200 mega"),
}


@pytest.mark.parametrize(("make", "words"), TOO_LARGE.values(), ids=TOO_LARGE)
def test_limits(make, words, tmp_path):
    with pytest.raises(ConfigError, match=words):
        file_of("svg", **tile(tmp_path, make()))


@pytest.mark.parametrize("mode", ["RGB", "CMYK", "L"])
def test_a_jpeg_is_drawn_the_right_way_up(mode, tmp_path):
    image, exif = Image.new("RGB", (64, 64), "white"), Image.Exif()
    image.paste("black", (0, 0, 32, 64))
    exif[0x0112] = 6  # a quarter turn clockwise, which brings the left half to the top
    drawn = png_pixels(file_of("png", **tile(tmp_path, encoded(image.convert(mode), "JPEG", exif=exif))))
    assert drawn[:30].max() < 30
    assert drawn[-30:].min() > 225


def test_a_jpeg_that_is_cut_short(tmp_path):
    with pytest.raises(ConfigError, match="damaged"):
        job_of(**tile(tmp_path, encoded(Image.radial_gradient("L"), "JPEG")[:900]))


def test_a_drawing_that_takes_too_long_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(rasters, "MAX_SECONDS", 1)
    noise = '<filter id="f"><feTurbulence baseFrequency="1" numOctaves="1000000"/></filter>'
    with pytest.raises(ConfigError, match=r"art could not be drawn within the limits of 1 s"):
        file_of("svg", **tile(tmp_path, svg(noise + '<circle r="9" filter="url(#f)"/>')))
