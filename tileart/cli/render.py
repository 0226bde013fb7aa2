"""`tileart render` and `tileart check`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from tileart import pipeline
from tileart.artwork import picture_of
from tileart.cli.batch import Batch
from tileart.cli.console import for_each, reporting
from tileart.colours import WHITE
from tileart.config.job import Job, load_job
from tileart.config.limits import require_within_limits
from tileart.config.overrides import parse_override
from tileart.config.tilesets import is_tileset_file, read_tileset
from tileart.errors import ConfigError
from tileart.feedback import warn
from tileart.grid import Grid
from tileart.options import Folder
from tileart.tiles import TileSet
from tileart.tilesets.unplaceable import unplaceable

MAX_SEEDS = 10_000

Configs = Annotated[list[Path], typer.Argument(metavar="CONFIG...", help="YAML config files.", readable=False)]
OutputFolder = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where the files go.")]
Formats = Annotated[str | None, typer.Option("--format", metavar="svg,png", help="The formats to write.")]
Overrides = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting, such as grid.columns=40.")
]


def parse_overrides(settings: list[str] | None, formats: str | None = None) -> dict[str, object]:
    return dict(map(parse_override, settings or ())) | ({} if formats is None else {"output.formats": formats})


def _seeds(text: str) -> range:
    match = re.fullmatch(r"(\d{1,19})(?:\.\.(\d{1,19}))?", text.strip())
    first, last = (int(match[1]), int(match[2] or match[1])) if match else (1, 0)
    if not 0 <= last - first < MAX_SEEDS:
        remedy = f"Write a whole number, or a rising range of up to {MAX_SEEDS:,} such as 1..12."
        raise ConfigError(f"'{text}' is not a seed", remedy, place="--seed")
    return range(first, last + 1)


def render(
    configs: Configs,
    output: OutputFolder = Path("outputs"),
    seed: Annotated[str | None, typer.Option(metavar="N|A..B", help="A seed, or a range of them.")] = None,
    formats: Formats = None,
    settings: Overrides = None,
) -> None:
    """Make the files that each config describes."""
    with reporting():
        overrides, seeds = parse_overrides(settings, formats), [None] if seed is None else _seeds(seed)
    batch, broken = Batch(configs, overrides, output), set()

    def tasks() -> Iterator[tuple[Path, int | None]]:
        return ((path, number) for path in batch.names for number in seeds if path not in broken)

    def work(task: tuple[Path, int | None]) -> list[Path]:
        path, number = task
        # A config that cannot be read is reported once, not once for each seed.
        broken.add(path)
        job = load_job(path, seed=number, overrides=overrides)
        broken.remove(path)
        numbering = f"-seed{number}" if seed and ".." in seed else job.name.removeprefix(path.stem)
        return batch.render(replace(job, name=batch.names[path] + numbering))

    for_each(tasks(), work)


def _warn_of_unplaceable(tileset: TileSet, grid: Grid) -> None:
    for sentence in unplaceable(tileset, grid):
        warn(sentence)


def _check_tileset(path: Path) -> str:
    tileset = read_tileset(path, Folder())
    for art in (tile.art for tile in tileset.tiles if tile.art):
        picture_of(art, WHITE)
    # Five cells a side have every kind of neighbour that a larger grid has.
    _warn_of_unplaceable(tileset, Grid(np.ones((5, 5), dtype=bool)))
    return f"{path}: ok, {len(tileset.tiles)} tile{'s' * (len(tileset.tiles) != 1)}"


def _check_placing(job: Job) -> None:
    order = job.order
    # A maze opens its closed border, so the border's rule would prove too much.
    if order.method in ("random", "seeded", "puzzle") and not job.stored:
        with job.source.locating():
            _warn_of_unplaceable(order.tileset, order.plan.grid(*order.plan.size(order.level)))


def check(configs: Configs, settings: Overrides = None) -> None:
    """Try each config or tileset file, name tiles that can never be placed, and write nothing."""
    with reporting():
        overrides = parse_overrides(settings)

    def work(path: Path) -> list[str]:
        if is_tileset_file(path):
            if overrides:
                raise ConfigError("--set changes configs, and this is a tileset file", "Leave it out.", place=str(path))
            return [_check_tileset(path)]
        job = load_job(path, overrides=overrides)
        require_within_limits(job)
        _check_placing(job)
        artwork = pipeline.lay_out(job)
        pipeline.plan_files(job, artwork)
        pages = len(artwork.pages)
        return [f"{path}: ok, {pages} page{'s' * (pages != 1)} as {', '.join(job.formats)}"]

    for_each(configs, work)
