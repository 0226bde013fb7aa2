import io
import os
from pathlib import Path

import numpy as np
import pypdf
import pytest
from PIL import Image, ImageCms

import tileart
from tests.support import SMALL, Heard, files_of, pdf_pixels, png_pixels, share_unlike
from tileart.runtime.feedback import report_to

PROFILE = Path("/usr/share/color/icc/ghostscript/default_cmyk.icc")
needs_profile = pytest.mark.skipif(
    not (PROFILE.exists() or os.environ.get("TILEART_REQUIRE_BROWSER")), reason="Ghostscript's profile is not installed"
)
STYLE = {"name": "ribbons", "palette": ["white", "black", "#00ff00", "#c08060"]}
PRODUCTS = [{"title": "Black"}, {"kind": "sheet", "process": "shop"}, {"kind": "handout"}]


@needs_profile
@pytest.mark.parametrize("product", PRODUCTS)
def test_pdf_x_has_its_output_intent_and_no_rgb(product):
    data = files_of(product=product, style=STYLE, output={"formats": "pdf", "profile": str(PROFILE)})[".pdf"]
    pdf = pypdf.PdfReader(io.BytesIO(data), strict=True)
    intent = pdf.trailer["/Root"]["/OutputIntents"][0]
    assert intent["/S"] == "/GTS_PDFX"
    assert intent["/DestOutputProfile"].get_data() == PROFILE.read_bytes()
    assert b">PDF/X-4<" in pdf.trailer["/Root"]["/Metadata"].get_data()
    assert pdf.pdf_header == "%PDF-1.6"
    for page in pdf.pages:
        assert "/TrimBox" in page
        assert not {operator for _, operator in page.get_contents().operations} & {b"rg", b"RG"}
        assert all("/FontDescriptor" in font.get_object() for font in page["/Resources"].get("/Font", {}).values())


@needs_profile
def test_pdf_x_has_the_document_s_own_identity_in_its_metadata():
    identities = set()
    for seed in (1, 2):
        data = files_of(**SMALL, seed=seed, output={"formats": "pdf", "profile": str(PROFILE)})[".pdf"]
        reader = pypdf.PdfReader(io.BytesIO(data), strict=True)
        identity = reader.xmp_metadata.xmpmm_document_id
        assert identity.removeprefix("uuid:").replace("-", "") == reader.trailer["/ID"][0].original_bytes.decode()
        identities.add(identity)
    assert len(identities) == 2


@needs_profile
def test_tiff_keeps_black_to_one_ink_and_names_what_is_out_of_gamut():
    with report_to(heard := Heard()):
        data = files_of(**SMALL, style=STYLE, output={"formats": "tiff", "profile": str(PROFILE), "dpi": 200})[".tiff"]
    image = Image.open(io.BytesIO(data))
    assert (image.mode, image.info["icc_profile"], image.info["dpi"]) == ("CMYK", PROFILE.read_bytes(), (200, 200))
    inks = np.asarray(image).reshape(-1, 4)
    assert (inks == [0, 0, 0, 255]).all(axis=1).mean() > 0.05
    assert not inks[0].any()
    (warning,) = heard.warnings
    assert "#00ff00" in warning
    assert "#c08060" not in warning


@pytest.mark.parametrize(
    "data", [b"nonsense", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()], ids=len
)
def test_a_file_that_is_no_press_profile_is_refused(tmp_path, data):
    (tmp_path / "p.icc").write_bytes(data)
    with pytest.raises(tileart.ConfigError, match="Ask the print shop"):
        files_of(output={"formats": "pdf", "profile": str(tmp_path / "p.icc")})


def test_separations_add_up_to_the_print():
    files = files_of(**SMALL, style=STYLE, output={"formats": "pdf", "separations": True})
    whole = pdf_pixels(files.pop(".pdf"), 254)
    assert len(files) == 3
    for name, data in files.items():
        plate, ink = pdf_pixels(data, 254), [*bytes.fromhex(name[-10:-4])]
        inked = plate[140 : 140 + whole.shape[0], 140 : 140 + whole.shape[1], 0] < 10
        assert (inked != (np.abs(whole - ink).max(axis=2) < 10)).mean() < 0.01 < inked.mean()
        assert plate[:130].min() < 100


def test_a_plate_holds_only_its_own_ink():
    files = files_of(
        grid=3, page="A6", style={"name": "pipes", "finish": "inlaid"}, output={"formats": "svg", "separations": True}
    )
    plates = [data for name, data in files.items() if "ink" in name]
    assert len(plates) >= 2
    for plate in plates:
        assert plate.count(b'"#ffffff"') == 1  # the slug


@pytest.mark.slow
def test_plates_from_areas_are_those_painted_in_greys(monkeypatch):
    def plates():
        output = {"formats": "png", "separations": True, "dpi": 100}
        return files_of(**SMALL, style={"name": "pipes", "colouring": "gradient"}, output=output)

    from_areas = plates()
    monkeypatch.setattr("tileart.products.separations._MOST_SEGMENTS_TO_MERGE", 0)
    painted = plates()
    assert list(from_areas) == list(painted)
    assert from_areas != painted
    for name in painted:
        assert share_unlike(png_pixels(from_areas[name]), png_pixels(painted[name])) == 0


def test_cards_are_exactly_their_trim_and_bleed():
    card = {"kind": "sheet", "process": "shop", "tile_size": "2.5in", "bleed": "0.125in", "marks": False}
    files = files_of(tileset="vine4", product=card | {"backs": "pattern"}, output={"formats": "png", "dpi": 300})
    assert [*files] == ["-0.png", "-1.png", "-2.png", "-3.png", "-back.png"]
    assert {Image.open(io.BytesIO(data)).size for data in files.values()} == {(825, 825)}


def test_duplex_offset_moves_only_the_backs():
    plain, moved = (
        files_of(product={"kind": "sheet", "backs": "pattern", "duplex_offset": by})[".pdf"] for by in ([0, 0], [2, -1])
    )
    assert np.array_equal(pdf_pixels(plain), pdf_pixels(moved))
    first, second = (np.argwhere(pdf_pixels(data, 254, 1)[..., 0] < 128).min(axis=0) for data in (plain, moved))
    assert second - first == pytest.approx([-10, 20], abs=1)
