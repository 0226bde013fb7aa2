"""The studio answers only to the secret in its address, which no other user can learn from a file or a process."""

import os
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tileart.studio.secret import forwarding_page, users_secret

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the secret's file by XDG_STATE_HOME")


@pytest.fixture
def secret_file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state/tileart/studio-secret"


def is_private(path):
    return not path.stat().st_mode & 0o077


@contextmanager
def running(folder, *words):
    """A studio of the test's own, and its address."""
    command = [sys.executable, "-m", "tileart", "studio", *words]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


@pytest.mark.parametrize("path", ["/", "//", "/{wrong}/", "/{short}/", "/{secret}0/", "/%C3%A9/", "/x/{secret}/"])
def test_nothing_is_read_or_written_without_the_secret(studio, path):
    address = urlsplit(studio.address)
    secret = address.path.strip("/")
    path = path.format(secret=secret, short=secret[:-1], wrong="0" * len(secret))
    stranger = replace(studio, address=address._replace(path=path).geturl())
    for task, arguments in (("files/list", {}), ("files/save", {"path": "stranger.yaml", "text": "seed: 1"})):
        with pytest.raises(urllib.error.HTTPError, match="403") as refused:
            stranger.ask(task, **arguments)
        said = refused.value.read().decode()
        assert "Open the address that `tileart studio` printed" in said
        assert secret not in said + str(refused.value.headers)
    assert not (studio.folder / "stranger.yaml").exists()


def test_the_secret_is_kept_where_only_this_user_can_read_it(secret_file):
    secret = users_secret()
    assert len(secret) == 32
    assert (users_secret(), secret_file.read_text()) == (secret, secret)
    assert is_private(secret_file)
    assert is_private(secret_file.parent)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text(""), lambda path: path.chmod(0o644)])
def test_a_lost_damaged_or_exposed_secret_is_renewed(secret_file, spoil):
    old = users_secret()
    spoil(secret_file)
    new = users_secret()
    assert new not in (old, "")
    assert secret_file.read_text() == new
    assert is_private(secret_file)


def test_with_nowhere_to_keep_it_there_is_still_a_secret(secret_file, heard):
    secret_file.parent.parent.touch()
    assert len({users_secret(), users_secret(), ""}) == 3
    assert "address will change" in heard.warnings[0]


@pytest.mark.slow
def test_the_browser_is_started_without_the_secret(tmp_path, monkeypatch):
    arguments = tmp_path / "arguments"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$@" > {arguments}.part && mv {arguments}.part {arguments}\n')
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    with running(tmp_path, "--port", "0") as address:
        for _ in range(600):
            if not arguments.exists():
                time.sleep(0.1)
        opened = arguments.read_text().strip()
        page = Path(urllib.request.url2pathname(urlsplit(opened).path))
        assert urlsplit(address).path.strip("/") not in opened
        assert address in page.read_text()
        assert is_private(page)
    assert not os.path.lexists(page.parent)


@pytest.mark.slow
def test_the_forwarding_page_opens_the_studio_and_a_bare_address_says_what_to_do(chromium, studio):
    with chromium.new_page() as page, forwarding_page(studio.address) as forwarding:
        page.goto(forwarding.as_uri(), wait_until="commit")
        expect(page.get_by_role("button", name="Start from nothing")).to_be_visible()
        assert page.evaluate("document.fonts.load('16px Roboto').then((fonts) => fonts.length)")
        assert page.context.cookies() == []
        page.goto(urljoin(studio.address, "/#design"))
        expect(page.locator("body")).to_contain_text("Open the address that")


@pytest.mark.slow
def test_a_tab_with_an_old_secret_says_what_to_do_and_its_draft_opens_at_the_new_address(
    chromium, tmp_path, secret_file
):
    (tmp_path / "mine.yaml").write_text("seed: 5\ngrid: 4\n")
    with chromium.new_page() as page:
        editor = page.locator("#design-view .yaml textarea")
        with running(tmp_path, "mine.yaml", "--port", "0", "--no-browser") as old_address:
            page.goto(old_address)
            expect(editor).to_have_value(re.compile("seed: 5"))
        editor.fill("seed: 6  # unsaved\n")
        expect(page.locator("#trouble")).to_contain_text("not running")
        secret_file.unlink()
        with running(tmp_path, "--port", str(urlsplit(old_address).port), "--no-browser") as address:
            expect(page.locator("#trouble")).to_contain_text("Open the address that")
            page.goto(address)
            expect(editor).to_have_value(re.compile("# unsaved"))
