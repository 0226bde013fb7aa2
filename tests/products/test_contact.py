import re

import pytest
import yaml

import tileart
from tests.support import SMALL, file_of, job_of, pdf_texts
from tileart.runtime.errors import ConfigError
from tileart.styles.palettes import PALETTES


def labels(key, **config):
    return re.findall(rf"{key}: ([\w-]+)", " ".join(pdf_texts(file_of("pdf", **config))))


@pytest.mark.parametrize(
    "config", [{"tileset": "vine4"}, {"generator": "maze"}, {"generator": "seeded", "page": "letter"}]
)
def test_a_seed_gives_the_poster_of_its_thumbnail(config):
    shown = tileart.lay_out(job_of(seed=7, product={"kind": "contact", "count": 2}, **config)).layouts
    assert [one.ids for one in shown] == [tileart.generate(job_of(seed=seed, **config)).ids for seed in (7, 8)]


def test_labels():
    assert labels("seed", product={"kind": "contact", "count": 3}, **SMALL) == ["1", "2", "3"]
    assert labels("palette", product={"kind": "contact", "over": "palettes"}, **SMALL) == [*PALETTES]
    styles = labels("style", tileset="segment70", product={"kind": "contact", "over": "styles"}, **SMALL)
    assert "segments" in styles
    assert not {"pipes", "pieces"} & set(styles)


def test_every_minimum_set_is_shown_and_its_label_makes_it():
    job = job_of(product={"kind": "contact", "over": "minimum-sets"})
    artwork, names = tileart.lay_out(job), [child.label for child in job.children]
    assert len(set(names)) == len(artwork.layouts) == 256
    assert len(artwork.documents[0].pages) <= 4
    again = job_of(generator=yaml.safe_load(names[99]), grid={"columns": 16, "rows": 16})
    assert tileart.generate(again).ids == artwork.layouts[99].ids


@pytest.mark.parametrize("config", [{"generator": "maze"}, {"tileset": "segment70"}])
def test_minimum_sets_that_cannot_be_shown(config):
    with pytest.raises(ConfigError, match="minimum set"):
        job_of(product={"kind": "contact", "over": "minimum-sets"}, **config)


def test_a_page_with_no_room_is_refused_before_generating():
    with pytest.raises(ConfigError, match=r"page.margin.*page.size"):
        job_of(product={"kind": "contact", "title": "Seeds"}, page={"size": [150, 50], "margin": 21})


@pytest.mark.parametrize("own_style", [None, "wedges"])
def test_styles_that_cannot_draw_a_weave_are_left_out(own_style):
    job = job_of(product={"over": "styles"}, style=own_style, generator={"weave": True}, grid=6)
    labels = [child.label for child in job.children]
    assert {"style: walls", "style: pipes"} <= set(labels)
    assert all(child.look.style.abilities.bridges for child in job.children)
