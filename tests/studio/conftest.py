import base64
import json
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect

# Nothing here is timed, so a busy machine gets time to catch up.
expect.set_options(timeout=30_000)
_FONT_CUT_SHORT = "status=2152398850"
"""Firefox reports this as an error when a reload cuts a font's download short."""


@dataclass(frozen=True)
class Studio:
    address: str
    folder: Path

    def ask(self, task, **arguments):
        """The last line of a task's answer: {"result": …} or {"error": …}."""
        body, headers = json.dumps(arguments).encode(), {"content-type": "application/json"}
        request = urllib.request.Request(f"{self.address}api/{task}", body, headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as answer:
            return json.loads(answer.readlines()[-1])


@pytest.fixture(scope="session", autouse=True)
def _own_secret(tmp_path_factory):
    """The tests' studios keep their secret apart from the developer's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@contextmanager
def running_studio(home, environment=None):
    """A real studio, in a new folder within `home`."""
    folder = home / "studio"
    folder.mkdir()
    command = [sys.executable, "-m", "tileart", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as process:
        yield Studio(process.stdout.readline().strip(), folder)
        process.terminate()


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    """One studio for all tests, which therefore give their files names of their own."""
    with running_studio(tmp_path_factory.mktemp("home")) as started:
        yield started


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def visit(browser, studio):
    """Opens a view in a fresh browser profile, or in another tab `beside` a page.

    A script error or a request to anywhere else fails the test.
    """
    contexts, faults = [], []

    def open_view(view, beside=None, **options):
        if options.get("has_touch") and browser.browser_type.name != "chromium":
            pytest.skip("Playwright can touch the screen only in Chromium")
        if not beside:
            contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 800}, **options}))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: _FONT_CUT_SHORT in error.message or faults.append(error.message))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on(
            "request", lambda sent: sent.url.startswith((studio.address, "data:", "blob:")) or faults.append(sent.url)
        )
        page.goto(f"{studio.address}#{view}")
        return page

    yield open_view
    for context in contexts:
        context.close()
    assert faults == []


_CATCH_DOWNLOAD = """() => {
    const address = URL.createObjectURL;
    let blob;
    URL.createObjectURL = (given) => address((blob = given));
    window.caught = new Promise((resolve) => (HTMLAnchorElement.prototype.click = async function () {
        resolve([this.download, new Uint8Array(await blob.arrayBuffer()).toBase64()]);
    }));
}"""


@pytest.fixture
def download(browser, tmp_path):
    """Clicks a button, and gives the path of the file that it downloads."""

    def click_and_save(button):
        page = button.page
        if browser.browser_type.name == "chromium":
            with page.expect_download() as caught:
                button.click()
            caught.value.save_as(path := tmp_path / caught.value.suggested_filename)
            return path
        # Playwright does not hear of Firefox's downloads, so the file is taken from the link that would save it.
        page.evaluate(_CATCH_DOWNLOAD)
        button.click()
        name, data = page.evaluate("window.caught")
        (path := tmp_path / name).write_bytes(base64.b64decode(data))
        return path

    return click_and_save
