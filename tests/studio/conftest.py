import json
import subprocess
import sys
import urllib.request
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect

# Nothing here is timed, so a busy machine gets time to catch up.
expect.set_options(timeout=30_000)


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


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    """One real studio for all tests, which therefore give their files names of their own."""
    folder = tmp_path_factory.mktemp("home") / "studio"
    folder.mkdir()
    command = [sys.executable, "-m", "tileart", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        yield Studio(process.stdout.readline().strip(), folder)
        process.terminate()


@pytest.fixture
def visit(browser, studio):
    """Opens a view in a fresh browser profile. A script error or a request to anywhere else fails the test."""
    contexts, faults = [], []

    def open_view(view, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 800}, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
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
