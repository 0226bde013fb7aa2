"""A poster's type: its face, its weight, and the number of the print."""

import pytest

import tileart
from tests.support import file_of, job_of, pdf_pages, pdf_pixels


def texts_of(**product):
    page = tileart.lay_out(job_of(grid=4, page="A5", product=product)).pages[0]
    return [item for item in page.items if hasattr(item, "text")]


def fonts_in(**config):
    (page,) = pdf_pages(file_of("pdf", grid=4, **config))
    return " ".join(str(font.get_object()["/BaseFont"]) for font in page["/Resources"]["/Font"].values())


def test_ornament_is_titled_in_the_display_face_and_either_face_can_be_named():
    assert "Garamond" in fonts_in(style="stars", product={"title": "Αστέρι Звезда"})
    assert "Roboto" not in fonts_in(style="stars", product={"title": "Αστέρι Звезда"})
    assert "Garamond" not in fonts_in(style="stars", product={"title": "Star", "font": "Roboto"})
    assert "Garamond" not in fonts_in(style="pipes", product={"title": "Pipe"})
    assert "Garamond" in fonts_in(style="pipes", product={"title": "Pipe", "font": "eb garamond"})


@pytest.mark.parametrize("font", ["Roboto", "EB Garamond"])
def test_each_weight_takes_more_ink_than_the_last(font):
    def ink(weight):
        product = {"title": "WEIGHT", "title_weight": weight, "font": font}
        return (255 - pdf_pixels(file_of("pdf", grid=4, page="A5", product=product))[-120:]).sum()

    assert ink("regular") < ink("medium") < ink("bold") < ink("heavy")


@pytest.mark.parametrize("title", ["Dawn", "A title that is far too long for one line of so small a page as this"])
@pytest.mark.parametrize("place", ["bottom", "bottom-left", "bottom-right", "top", "top-right"])
@pytest.mark.parametrize("full_bleed", [False, True])
def test_an_edition_number_shares_the_titles_baseline_and_keeps_clear_of_it(title, place, full_bleed):
    *caption, number = texts_of(title=title, subtitle="Second state", title_at=place, full_bleed=full_bleed, edition=25)
    assert number.text == "1/25"
    assert number.at[1] == pytest.approx(caption[0].at[1])
    assert not any(line.ink.inset(-2).overlaps(number.ink) for line in caption)
