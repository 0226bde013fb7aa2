import pytest

from tileart.geometry.units import parse_length
from tileart.runtime.errors import ConfigError


@pytest.mark.parametrize(
    ("text", "mm"), [(15, 15), ("2.5cm", 25), ("12,5 MM", 12.5), ("1/8in", 3.175), ('1 1/2"', 38.1), ("72pt", 25.4)]
)
def test_lengths(text, mm):
    assert parse_length(text) == pytest.approx(mm)


@pytest.mark.parametrize("text", ["", "mm", "1/0in", "3px", "1,000", float("nan"), True])
def test_what_is_no_length(text):
    with pytest.raises(ConfigError):
        parse_length(text)
