import os
import shutil

import pytest

from tests.support import Heard
from tileart.runtime.feedback import report_to


def pytest_collection_modifyitems(items):
    """A test in a browser is slow, except in Chromium for the few that are marked `quick`."""
    for item in items:
        is_in_firefox = "firefox" in item.name
        is_in_browser = is_in_firefox or "chromium" in item.name or "chromium" in item.fixturenames
        if is_in_firefox or (is_in_browser and not item.get_closest_marker("quick")):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def heard():
    """The notes and warnings given during the test."""
    with report_to(listener := Heard()):
        yield listener


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def chromium(playwright):
    """Chromium, from the PATH or from Playwright's own download. With TILEART_REQUIRE_BROWSER set, its lack fails."""
    from playwright.sync_api import Error

    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    try:
        launched = playwright.chromium.launch(executable_path=found, args=["--disable-gpu", "--disable-quic"])
    except Error as error:
        if os.environ.get("TILEART_REQUIRE_BROWSER"):
            raise
        pytest.skip(f"Chromium could not start; install it, or run `playwright install chromium`: {error.message[:80]}")
    with launched:
        yield launched


@pytest.fixture(scope="session")
def firefox(playwright):
    """The system's own Firefox, where there is one."""
    found = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
    if not found:
        pytest.skip("Firefox is not installed")
    with playwright.firefox.launch(channel="moz-firefox", executable_path=found) as launched:
        yield launched
