"""Any name prints: installed fonts stand in, a name keeps to its own direction, and variable fonts have weights."""

import io

import numpy as np
import pytest
from fontTools.ttLib import TTFont

import tileart
from tests.made_fonts import BAR_HEIGHT, EMBEDDING_FORBIDDEN, bar_font, colour_font, variable_font
from tests.support import Heard, files_of, job_of, pdf_pages, pdf_texts
from tileart.drawing.fonts import BOLD, REGULAR
from tileart.drawing.pages import Text
from tileart.geometry import paths
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import report_to
from tileart.text import installed
from tileart.text.shaping import shape_line

HEBREW = "".join(map(chr, range(ord("א"), ord("ת") + 1)))
FOX = "\N{FOX FACE}"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs fonts on a computer that has no others."""
    folder = tmp_path / "fonts"
    folder.mkdir()
    monkeypatch.setattr(installed, "folders", lambda: (folder,))

    def install(*fonts):
        for number, data in enumerate(fonts):
            (folder / f"{number}.ttf").write_bytes(data)

    shape_line.cache_clear()
    yield install
    shape_line.cache_clear()


def handout(names, grid=None, **product):
    return {"product": {"kind": "handout", "names": names, **product}, "grid": grid or 6, "output": "pdf"}


def notes_on_fonts(**config):
    with report_to(heard := Heard()):
        tileart.lay_out(job_of(**config))
    return [note for note in heard.notes if "stand in" in note]


def lines_as_seen(**config):
    """Each line of each page, with its characters in their order from left to right."""
    pages = tileart.lay_out(job_of(**config)).pages
    lines = [item for page in pages for item in page.items if isinstance(item, Text)]
    return ["".join(cluster.text for cluster in line.font.clusters(line.text)) for line in lines]


def families_in(text, font=REGULAR):
    return [cluster.face.family for cluster in font.clusters(text)]


def bar_width(font, letter):
    return round(paths.bounds(font.outline(letter)).width * 1000)


def test_installed_fonts_print_a_class_of_several_scripts(install):
    install(bar_font("Sinai", HEBREW), bar_font("Brush", "李明"))
    first, second, third = pdf_texts(files_of(**handout(["Ada", "נועה", "李明"]))[".pdf"])[:3]
    assert "Ada" in first
    assert set("נועה") <= set(second)
    assert "李明" in third


@pytest.mark.parametrize("grid", [None, {"mask": {"text": "{name}"}}])
def test_one_note_names_every_family_that_stood_in(install, grid):
    install(bar_font("Sinai", HEBREW), bar_font("Brush", "李明"), bar_font("Unused", "ก"))
    (note,) = notes_on_fonts(**handout(["ל", "李"], grid))
    assert ": Brush, Sinai." in note


def test_a_stand_in_for_a_mask_alone_is_noted_each_time(install):
    install(bar_font("Brush", "李"))
    for _ in range(2):
        (note,) = notes_on_fonts(grid={"mask": {"text": "李"}}, generator="maze")
        assert "Brush" in note


def test_a_named_font_is_no_stand_in(install):
    install(bar_font("Brush", "李明"))
    assert notes_on_fonts(**handout(["李明"], font="Brush")) == []


def test_no_font_is_looked_for_while_the_built_in_one_serves(monkeypatch):
    monkeypatch.setattr(installed, "folders", lambda: pytest.fail("the font folders were searched"))
    assert notes_on_fonts(**handout(["Zoë", "Жанна"], {"mask": {"text": "{name}"}}, title="{name}’s maze")) == []


def test_a_stand_in_has_the_weight_of_the_text(install):
    install(bar_font("Brush", "李"), bar_font("Brush", "李", weight=700))
    assert [bar_width(font, "李") for font in (REGULAR, BOLD)] == [400, 700]


def test_a_word_comes_from_one_family_where_one_has_it_all(install):
    install(bar_font("A", "李"), bar_font("B", "明王"), bar_font("Whole", "李明"))
    assert families_in("李明") == ["Whole", "Whole"]
    assert families_in("李王") == ["A", "B"]


def test_chinese_characters_beside_kana_take_their_japanese_forms(install):
    install(bar_font("Noto Sans CJK JP", "直み"), bar_font("Noto Sans CJK SC", "直み"))
    assert families_in("直") == ["Noto Sans CJK SC"]
    assert families_in("直み") == ["Noto Sans CJK JP"] * 2


def test_a_font_that_may_not_be_embedded_or_draws_only_boxes_is_passed_over(install):
    install(
        bar_font("A", "李", licence=EMBEDDING_FORBIDDEN), bar_font("LastResort", "李"), bar_font("Open to all", "李")
    )
    assert families_in("李") == ["Open to all"]


@pytest.mark.parametrize(
    ("config", "start"),
    [
        (handout(["Ada", "李明"], title="{name}’s maze"), r'product.names\[1\]: "李明"'),
        (handout(["Al", "李明明"], {"mask": {"text": "{name}"}}), r'product.names\[1\]: "李明明"'),
        (handout(["Adam", "李"], {"mask": {"text": "{name}"}}), r'product.names\[1\]: "李"'),
        (handout(["Ada"], title="{name} and 李"), 'product.title: "{name} and 李"'),
        (handout(["Ada"], tasks=["Count", "Find 李"]), r'product.tasks\[1\].text: "Find 李"'),
        (handout(["Ada"], words={"date": "李"}), 'product.words.date: "李"'),
        ({"product": {"subtitle": "李"}}, 'product.subtitle: "李"'),
        ({"grid": {"mask": {"text": "A 李"}}}, 'grid.mask.text: "A 李"'),
    ],
)
def test_text_that_no_font_has_is_quoted_with_its_setting(install, config, start):
    with pytest.raises(ConfigError, match=start + r" cannot be printed: no installed font has '李' \(U\+674E\)"):
        files_of(**config)


def test_a_colour_emoji_font_is_said_to_be_of_no_use(install):
    install(colour_font("Jolly", FOX))
    for fonts in ({}, {"font": "Jolly"}):
        with pytest.raises(ConfigError, match=f'"Ada {FOX}" .* only Jolly has .* colour emoji fonts'):
            files_of(**handout([f"Ada {FOX}"], **fonts))


def test_a_black_and_white_emoji_font_stands_in(install):
    install(colour_font("Jolly", FOX), bar_font("Plain Emoji", FOX))
    assert families_in(FOX + "\N{VARIATION SELECTOR-16}") == ["Plain Emoji"]


@pytest.mark.parametrize(
    ("name", "title", "seen"),
    [
        ("נועה", "{name}’s maze", "העונ’s maze"),
        ("נועה", "{name} 2 of 3", "העונ 2 of 3"),
        ("נועה כ.", "For {name} (age 7)", "For .כ העונ (age 7)"),
        ("Ada", "{name} במבוך", "ךובמב Ada"),
        ("Ada L.", "המבוך של {name}", "Ada L. לש ךובמה"),
        ("נועה", "{name}!", "!העונ"),
    ],
)
def test_a_name_and_its_line_keep_their_own_directions(install, name, title, seen):
    install(bar_font("Sinai", HEBREW))
    assert seen in lines_as_seen(**handout([name], title=title))


def test_a_name_before_the_usual_title_leaves_it_reading_from_the_left(install):
    install(bar_font("Sinai", HEBREW))
    assert any(line.startswith("העונ: ") for line in lines_as_seen(**handout(["נועה"], words={"name": ""})))


def test_an_answers_number_comes_before_a_name_of_either_direction(install):
    install(bar_font("Sinai", HEBREW))
    assert {"1  Ada", "2  .כ העונ"} <= set(lines_as_seen(**handout(["Ada", "נועה כ."])))


def test_a_variable_font_is_regular_and_bold_in_a_pdf(tmp_path):
    (tmp_path / "bars.ttf").write_bytes(variable_font("Bars", "I"))
    pdf = files_of(**handout(["Ada"], title="I", instructions="I", font=tmp_path / "bars.ttf"))[".pdf"]
    widths = {}
    for font in pdf_pages(pdf)[0]["/Resources"]["/Font"].values():
        if "Bars" in font["/BaseFont"]:
            glyphs = TTFont(io.BytesIO(font["/FontDescriptor"]["/FontFile2"].get_data()))["glyf"]
            widths[font["/BaseFont"].partition("+")[2]] = glyphs[glyphs.glyphOrder[1]].xMax
    assert widths == {"Bars_400wght": 400, "Bars_700wght": 700}


def test_a_variable_font_is_heavy_in_a_mask(tmp_path):
    (tmp_path / "bars.ttf").write_bytes(variable_font("Bars", "I"))
    job = job_of(grid={"mask": {"text": "I", "font": tmp_path / "bars.ttf"}, "rows": 28}, generator="random")
    rows, columns = np.nonzero(tileart.generate(job).inside)
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(900 / BAR_HEIGHT, abs=0.1)


@pytest.mark.parametrize(
    ("code", "text", "font", "cells"),
    [
        ("R8V3-CDK0-0007-F1", "II", variable_font("Bars", "I"), 252),
        ("XDY3-99K0-0008-7", "{name} L", bar_font("Sinai", "לב"), 609),
    ],
    ids=["variable font", "name in another direction"],
)
def test_a_version_1_code_keeps_its_lettering(tmp_path, code, text, font, cells):
    (tmp_path / "mask.ttf").write_bytes(font)
    mask = {"text": text, "font": tmp_path / "mask.ttf"}
    job = job_of(**handout(["ל"] if "{name}" in text else None, {"mask": mask}, codes=[code]))
    assert tileart.generate(job).inside.sum() == cells


@pytest.mark.parametrize(("name", "widths"), [("Bars", [400, 700]), ("Bars Bold", [700, 700])])
def test_an_installed_variable_font_answers_to_its_named_weights(install, name, widths):
    install(variable_font("Bars", "I"))
    options = job_of(product={"title": "I", "font": name}).options
    assert [bar_width(font, "I") for font in (options.face(), options.bold)] == widths
