"""Install tileart away from the checkout and use it as a stranger would: with the install folder read-only, and both
with and without libcairo.

Usage: try_install.py [WHAT]    where WHAT is anything that pip installs. Default: a wheel built from this checkout.
"""

import json
import os
import stat
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Root may write anywhere unless it gives that power up.
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
PLAIN_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if IS_ROOT else []


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"install check failed: {fault}")


def install(what: str | None, folder: Path) -> Path:
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    if not what:
        subprocess.run([scripts / "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True)
    wanted = [what] if what else ["--only-binary", ":all:", next(folder.glob("*.whl"))]
    subprocess.run([scripts / "pip", "install", "-q", *wanted], check=True)
    for path in (folder / "venv").rglob("*"):
        if not path.is_symlink():
            path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    probe = "import os, tileart; os.mkdir(tileart.__path__[0] + '/probe')"
    probed = subprocess.run([*PLAIN_USER, scripts / "python", "-I", "-c", probe], capture_output=True, check=False)
    require(os.name == "nt" or b"PermissionError" in probed.stderr, "the install folder is not read-only")
    return scripts / "tileart"


def use(tileart: Path, folder: Path, environment: dict[str, str]) -> None:
    folder.mkdir()
    here = {"cwd": folder, "env": os.environ | environment, "stdout": subprocess.PIPE, "encoding": "utf-8"}

    def run(*arguments: str) -> str:
        return subprocess.run([*PLAIN_USER, tileart, *arguments], check=True, **here).stdout

    for example in ("maze-poster", "countryside", "pentominoes"):
        run("new", example)
    written = run("render", "maze-poster.yaml", "countryside.yaml", "--format", "svg,png,pdf", "--set", "output.dpi=60")
    written += run("maze", "--count", "2")
    sizes = [(folder / name).stat().st_size for name in written.splitlines()]
    require(len(sizes) == 7 and min(sizes) > 5000, f"the files are not all there: {written}")
    require(json.loads(run("solve", "pentominoes.yaml", "--count", "--json"))["count"] == 9356, "the count is wrong")

    with subprocess.Popen([*PLAIN_USER, tileart, "studio", "--port", "0", "--no-browser"], **here) as studio:
        try:
            address, fetch = (
                studio.stdout.readline().strip(),
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open,
            )
            for page in ("", "design/design.js", "fonts/Roboto-Regular.ttf"):
                require(fetch(address + page, timeout=60).read(), f"the studio has no /{page}")
            draft = json.dumps({"text": "seed: 1\ntileset: vine4"}).encode()
            asked = urllib.request.Request(f"{address}api/design/preview", draft, {"content-type": "application/json"})
            answer = json.loads(fetch(asked, timeout=120).readlines()[-1])
            require("result" in answer, f"the studio drew nothing: {answer}")
        finally:
            studio.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tileart = install(sys.argv[1] if sys.argv[1:] else None, folder)
        cache = {"XDG_CACHE_HOME": str(folder / "cache"), "XDG_STATE_HOME": str(folder / "state")}
        use(tileart, folder / "with cairo é", cache)
        # This is how the binding fails where the library is missing. The cache cannot be written either.
        (folder / "cairocffi.py").write_text('raise OSError("no library called cairo-2 was found")')
        use(tileart, folder / "without", {"PYTHONPATH": name, "XDG_CACHE_HOME": str(folder / "venv" / "lib" / "cache")})
    print("the installed package works")


if __name__ == "__main__":
    main()
