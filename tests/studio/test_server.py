import http.client
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tileart.config.examples import examples
from tileart.studio.server import _listen

JSON = {"content-type": "application/json"}


def status(studio, method, path, headers, body=None):
    """The status of a request for a path below the studio's address."""
    address = urlsplit(studio.address)
    connection = http.client.HTTPConnection(address.netloc, timeout=30)
    connection.request(method, address.path.removesuffix("/") + path, body, headers)
    answer = connection.getresponse()
    assert "default-src 'none'" in answer.getheader("content-security-policy")
    connection.close()
    return answer.status


def test_it_listens_on_loopback_only():
    with _listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({}, 200),
        ({"host": "other.example"}, 403),
        ({"host": "127.0.0.1.other.example"}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(studio, headers, expected):
    assert status(studio, "GET", "/", headers) == expected
    assert status(studio, "POST", "/api/files/list", JSON | headers, "{}") == expected


def test_odd_requests_are_refused(studio):
    assert status(studio, "POST", "/api/files/list", {"content-type": "text/plain"}, "{}") == 415
    assert status(studio, "POST", "/api/files/list", JSON | {"content-length": str(3 * 2**20)}) == 413
    assert status(studio, "POST", "/api/files/list", JSON | {"transfer-encoding": "chunked"}, b"0\r\n\r\n") == 411
    assert status(studio, "POST", "/api/files/list", JSON, "[" * 100_000) == 400
    assert status(studio, "POST", "/api/files/remove", JSON, "{}") == 404
    assert status(studio, "GET", "/../server.py", {}) == 404


def test_files_outside_the_folder_are_neither_read_nor_written(studio):
    outside = studio.folder.parent / "outside.yaml"
    outside.write_text("tiles: [{id: secret, edges: [0, 0, 0, 0]}]")
    (studio.folder / "link.yaml").symlink_to(outside)
    for path in ("../outside.yaml", "..\\outside.yaml", str(outside), "link.yaml"):
        assert "outside the studio's folder" in studio.ask("files/read", path=path)["error"]["cause"]
        assert "error" in studio.ask("files/save", path=path, text="x")
    for path in ("run.py", ".git/config.yaml"):
        assert "not a config's name" in studio.ask("files/save", path=path, text="x")["error"]["cause"]
    assert "secret" in outside.read_text()


def test_saving_never_overwrites_a_change_that_it_has_not_seen(studio):
    file = studio.folder / "shared.yaml"
    file.write_bytes(b"seed: 1  # mine\r\n")
    opened = studio.ask("files/read", path="shared.yaml")["result"]
    assert not studio.ask("files/save", path="shared.yaml", text="seed: 9\n")["result"]["saved"]
    saved = studio.ask("files/save", path="shared.yaml", text="seed: 2  # mine\n", stamp=opened["stamp"])["result"]
    assert file.read_bytes() == b"seed: 2  # mine\r\n"
    file.write_text("seed: 3\n")
    assert not studio.ask("files/save", path="shared.yaml", text="seed: 4\n", stamp=saved["stamp"])["result"]["saved"]
    assert "shared.yaml" in studio.ask("files/list")["result"]["paths"]


@pytest.mark.slow
def test_a_saved_example_works_from_the_command_line(studio):
    studio.ask("files/save", path="copies/fields.yaml", text=examples()["countryside"].read_text(encoding="utf-8"))
    checked = subprocess.run(
        [sys.executable, "-m", "tileart", "check", studio.folder / "copies/fields.yaml"], check=False
    )
    assert checked.returncode == 0


@pytest.mark.parametrize("fault", ["port", "config"])
def test_it_says_why_it_cannot_start(studio, fault):
    arguments = ["--port", str(urlsplit(studio.address).port)] if fault == "port" else ["../elsewhere.yaml"]
    command = [sys.executable, "-m", "tileart", "studio", "--no-browser", *arguments]
    ended = subprocess.run(command, cwd=studio.folder, capture_output=True, text=True, timeout=60, check=False)
    assert ended.returncode == 1
    assert ("in use" if fault == "port" else "outside the studio's folder") in ended.stderr


@pytest.mark.parametrize(
    "config",
    [
        "tileset: ../NAME.yaml",
        "grid: {mask: ../NAME.png}",
        "generator: {picture: ../NAME.png}",
        "generator: {file: ../NAME.json}",
        "product: {title: A, font: ../NAME.ttf}",
        "tileset: {tiles: [{id: a, edges: [0, 0, 0, 0], art: ../NAME.png}]}",
    ],
)
def test_a_config_cannot_name_a_file_outside_the_folder(studio, config):
    assert "it is outside" in studio.ask("design/preview", text=config)["error"]["cause"]
