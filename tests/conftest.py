import pytest

from tests.support import Heard
from tileart.feedback import listening


@pytest.fixture
def heard():
    """The notes and warnings given during the test."""
    with listening(listener := Heard()):
        yield listener


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
