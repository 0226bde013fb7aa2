import pytest

import tileart
from tileart.config.overrides import parse_override


def load(folder, text, *settings):
    (folder / "job.yaml").write_text(text)
    return tileart.load_job(folder / "job.yaml", overrides=dict(map(parse_override, settings)))


def test_an_override_keeps_the_rest_of_its_section(tmp_path):
    tiling = tileart.generate(load(tmp_path, "grid: {columns: 3, rows: 4}", "grid.columns=5"))
    assert (tiling.columns, tiling.rows) == (5, 4)


def test_an_override_keeps_a_bare_word(tmp_path):
    paper = load(tmp_path, "page: A5", "page.margin=1cm").paper
    assert (paper.width, paper.margin) == (148, 10)


def test_a_bare_word_changes_only_what_it_stands_for(tmp_path):
    paper = load(tmp_path, "page: {size: A3, margin: 9mm}", "page=A5").paper
    assert (paper.width, paper.margin) == (148, 9)


def test_values_are_meant_as_typed_and_an_empty_one_removes(tmp_path):
    job = load(tmp_path, "product: {subtitle: x}", "product.title=Year 3: #1", "product.subtitle=")
    assert (job.options.title, job.options.subtitle) == ("Year 3: #1", None)


def test_a_bad_override_is_not_blamed_on_a_line(tmp_path):
    with pytest.raises(tileart.ConfigError, match=r"as overridden\): grid.columns"):
        load(tmp_path, "grid: {columns: 3}", "grid.columns=x")


@pytest.mark.parametrize("text", ["grid", "=3", "grid..columns=3"])
def test_what_is_no_setting(text):
    with pytest.raises(tileart.ConfigError, match="not a setting"):
        parse_override(text)
