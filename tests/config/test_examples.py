import jsonschema
import pytest
import yaml

import tileart
from tests.support import EXAMPLES, mostly_slow
from tileart.config.examples import companions
from tileart.config.schema import config_schema


@pytest.fixture(scope="module")
def validator():
    jsonschema.Draft202012Validator.check_schema(schema := config_schema())
    return jsonschema.Draft202012Validator(schema)


@pytest.mark.parametrize("example", mostly_slow(EXAMPLES, 6, lambda path: path.stem))
def test_it_renders_without_a_warning(example, tmp_path, heard):
    job = tileart.load_job(example, overrides={"output.dpi": 20})
    written = tileart.render(job, tmp_path)
    # A box's rules are always a PDF, and a printed board's lid is always for a laser.
    formats = {path.suffix[1:] for path in written if not path.stem.endswith("-lid")}
    assert formats - {"pdf"} == set(job.formats) - {"pdf"}
    assert all(path.stat().st_size for path in written)
    assert heard.warnings == []
    assert set(job.inputs) == {example, *companions(example)}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_it_has_a_summary_and_a_seed_and_fits_the_schema(example, validator):
    text = example.read_text(encoding="utf-8")
    config = yaml.safe_load(text)
    assert text.startswith("# ")
    assert "seed" in config
    assert [error.message for error in validator.iter_errors(config)] == []


@pytest.mark.parametrize("config", [{"grd": 3}, {"grid": {"columns": 0}}, {"style": "wall"}, {"product": {"x": 1}}])
def test_the_schema_refuses_faults(config, validator):
    assert not validator.is_valid(config)
