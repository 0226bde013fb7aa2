"""An A0 poster of 57,400 tiles, as whole processes, beside a plain script."""

import tempfile
from pathlib import Path

from tests.benchmarks.timing import Row, python_process

HERE = Path(__file__).parent

# A child's peak memory starts from its parent's, so a small process of its own does the starting and measuring.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], check=True, capture_output=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - started, peak / (2**20 if sys.platform == "darwin" else 2**10))
"""


def run(*arguments, repeats):
    """The least seconds and the least peak megabytes of a Python process."""
    results = [map(float, python_process("-c", LAUNCHER, *arguments)().stdout.split()) for _ in range(repeats)]
    return [min(figures) for figures in zip(*results, strict=True)]


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def ours(extension, *settings):
            changes = (word for setting in settings for word in ("--set", setting))
            return run(
                "-m", "tileart", "render", HERE / "a0.yaml", "--format", extension, "-o", folder, *changes, repeats=3
            )

        for extension, faster, share in (("png", 10, 1), ("pdf", 8, None), ("svg", 1.5, 0.5)):
            what, plain = extension.upper(), folder / f"plain.{extension}"
            seconds, memory = ours(extension)
            peer_seconds, peer_memory = run(HERE / "plain_poster.py", plain, repeats=3 if extension == "svg" else 1)
            yield Row(f"{what} time", seconds, "plain script", peer_seconds, at_least_faster=faster)
            if extension == "png":
                yield Row("PNG memory", memory, "plain script", peer_memory, at_most_slower=1 / 3, unit="MB")
            if share:
                size, peer_size = (path.stat().st_size / 2**20 for path in (folder / f"a0.{extension}", plain))
                yield Row(f"{what} file", size, "plain script", peer_size, at_most_slower=share, unit="MB")
            dense, _ = ours(extension, "grid.columns=632", "grid.rows=908")
            yield Row(f"{what}, ten times the cells", dense, "57,400 cells", seconds, at_most_slower=12)
        _, short = ours("png")
        _, tall = ours("png", "page.size=[841, 4756]", "grid.rows=1177")
        yield Row("PNG memory, four times as tall", tall, "A0", short, at_most_slower=1.25, unit="MB")
