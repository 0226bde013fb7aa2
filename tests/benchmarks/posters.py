"""An A0 poster of 57,400 tiles, as whole processes, beside a plain script."""

import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import Row, least, render, whole_process

HERE = Path(__file__).parent


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def ours(extension, *settings):
            changes = [word for setting in settings for word in ("--set", setting)]
            return render(HERE / "a0.yaml", folder, "--format", extension, *changes)

        for extension, faster, share in (("png", 20, 1), ("pdf", 20, None), ("svg", 3, 0.5)):
            what, plain = extension.upper(), folder / f"plain.{extension}"
            runs = ours(extension), partial(whole_process, HERE / "plain_poster.py", plain)
            used, peer = least(*runs, repeats=7 if extension == "svg" else 3)
            yield Row(f"{what} time", used.seconds, "plain script", peer.seconds, at_least_faster=faster)
            if extension == "png":
                yield Row("PNG memory", used.megabytes, "plain script", peer.megabytes, at_most_slower=1 / 3, unit="MB")
            if share:
                size, peer_size = (path.stat().st_size / 2**20 for path in (folder / f"a0.{extension}", plain))
                yield Row(f"{what} file", size, "plain script", peer_size, at_most_slower=share, unit="MB")
            [dense] = least(ours(extension, "grid.columns=632", "grid.rows=908"))
            yield Row(f"{what}, ten times the cells", dense.seconds, "57,400 cells", used.seconds, at_most_slower=12)
        short, tall = least(ours("png"), ours("png", "page.size=[841, 4756]", "grid.rows=1177"))
        yield Row(
            "PNG memory, four times as tall", tall.megabytes, "A0", short.megabytes, at_most_slower=1.25, unit="MB"
        )
        (folder / "knot.yaml").write_text(
            "{seed: 1, grid: {columns: 880, rows: 880}, style: knot, page: A0, output: pdf}"
        )
        knot = render(folder / "knot.yaml", folder)()
        yield Row("PDF memory, 880 × 880 knots", knot.megabytes, "a fixed limit", 1000, at_most_slower=1, unit="MB")
