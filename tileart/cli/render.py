"""`tileart render` and `tileart check`."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from tileart import pipeline
from tileart.artwork import picture_of
from tileart.cli.batch import ConfigBatch
from tileart.cli.console import reporting, run_tasks
from tileart.cli.terminal import count_of
from tileart.config.job import Job
from tileart.config.overrides import parse_override
from tileart.config.reading import load_job
from tileart.config.tilesets import is_tileset_file, read_tileset
from tileart.drawing.colours import WHITE
from tileart.model.grid import Grid
from tileart.model.tiles import TileSet
from tileart.runtime.errors import ConfigError, TileartError
from tileart.runtime.feedback import warn
from tileart.runtime.options import Folder
from tileart.tilesets.unplaceable import describe_unplaceable

_MAX_SEEDS = 10_000
_SEED_RANGE = re.compile(r"(?P<first>\d{1,19})(?:\.\.(?P<last>\d{1,19}))?")
_TRIAL_GRID = (5, 5)
"""Five cells a side have every kind of neighbour that a larger grid has."""

Configs = Annotated[list[Path], typer.Argument(metavar="CONFIG", help="YAML config files.", readable=False)]
OutputFolder = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where the files go.")]
Seeds = Annotated[list[str] | None, typer.Option("--seed", metavar="N|A..B", help="A seed, or a range of them.")]
Formats = Annotated[list[str] | None, typer.Option("--format", metavar="svg,png", help="The formats to write.")]
Overrides = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting, such as grid.columns=40.")
]


def parse_overrides(settings: list[str] | None, formats: list[str] | None = None) -> dict[str, object]:
    """The settings that `--set` and `--format` change, by their dotted names."""
    overrides = dict(map(parse_override, settings or ()))
    if formats:
        overrides["output.formats"] = ",".join(formats)
    return overrides


def _parse_seeds(text: str) -> range:
    """The seeds that one `--seed` gives."""
    if match := _SEED_RANGE.fullmatch(text.strip()):
        first = int(match["first"])
        last = int(match["last"] or first)
        if first <= last < first + _MAX_SEEDS:
            return range(first, last + 1)
    remedy = f"Write a whole number, or a rising range of up to {_MAX_SEEDS:,} such as 1..12."
    raise ConfigError(f"'{text}' is not a seed", remedy, place="--seed")


def render(
    configs: Configs,
    output: OutputFolder = Path("outputs"),
    seed: Seeds = None,
    formats: Formats = None,
    settings: Overrides = None,
) -> None:
    """Make the files that each config describes."""

    def work(batch: ConfigBatch, path: Path, load: Callable[[], Job]) -> list[Path]:
        job = load()
        return batch.save(job, pipeline.lay_out(job), pipeline.save)

    _for_each_job(configs, output, seed or [], formats, settings, work)


def check(
    configs: Configs,
    output: OutputFolder = Path("outputs"),
    seed: Seeds = None,
    formats: Formats = None,
    settings: Overrides = None,
) -> None:
    """Try each config or tileset file, and write nothing.

    This does all the work of render, and names any tile that can never be placed.
    """

    def work(batch: ConfigBatch, path: Path, load: Callable[[], Job]) -> list[str]:
        # A pipe can be read only once, so it is taken for a config.
        if os.path.isfile(path) and is_tileset_file(path):  # noqa: PTH113
            if seed or formats or settings:
                warn(f"{path}: --set, --seed and --format have no effect on a tileset file")
            return [_check_tileset(path)]
        job = load()
        _warn_of_unplaceable_in_job(job)
        artwork = pipeline.lay_out(job)
        batch.save(job, artwork, pipeline.rehearse)
        return [f"{path}: ok, {count_of(len(artwork.pages), 'page')} as {', '.join(job.formats)}"]

    _for_each_job(configs, output, seed or [], formats, settings, work)


def _for_each_job(
    configs: list[Path],
    output: Path,
    seed_flags: list[str],
    formats: list[str] | None,
    settings: list[str] | None,
    work: Callable[[ConfigBatch, Path, Callable[[], Job]], Iterable[object]],
) -> None:
    """Call `work` for each config and seed, with the function that loads that job."""
    with reporting():
        overrides = parse_overrides(settings, formats)
        stated_seeds = [seed for flag in seed_flags for seed in _parse_seeds(flag)]
    seeds: list[int | None] = [*dict.fromkeys(stated_seeds)] or [None]
    is_series = len(seeds) > 1 or any(".." in flag for flag in seed_flags)
    batch = ConfigBatch(configs, overrides, output)
    unreadable: set[Path] = set()

    def load(path: Path, seed: int | None) -> Job:
        try:
            job = load_job(path, seed=seed, overrides=overrides)
        except Exception:
            unreadable.add(path)
            raise
        # `edition: true` means that the prints are numbered across these seeds.
        if is_series and getattr(job.options, "edition", None) is True:
            job = job.with_options(edition=tuple(seeds))
        # A job whose seed was picked for it has that in its name already.
        ending = f"-seed{seed}" if is_series else job.name.removeprefix(path.stem)
        return replace(job, name=batch.names[path] + ending)

    def tasks() -> Iterator[Callable[[], Iterable[object]]]:
        for path in batch.names:
            for seed in seeds:
                if path not in unreadable:  # which is reported once, and not once for each seed
                    yield partial(work, batch, path, partial(load, path, seed))

    run_tasks(tasks())


def _warn_of_unplaceable(tileset: TileSet, grid: Grid) -> None:
    for sentence in describe_unplaceable(tileset, grid):
        warn(sentence)


def _check_tileset(path: Path) -> str:
    """Read a tileset file, draw its artwork and try its tiles on a small grid. Return the line to print."""
    tileset = read_tileset(path, Folder())
    for tile in tileset.tiles:
        if tile.art:
            picture_of(tile.art, WHITE, tile.shape)
    _warn_of_unplaceable(tileset, Grid(np.ones(_TRIAL_GRID, dtype=bool), lattice=tileset.lattice))
    return f"{path}: ok, {count_of(len(tileset.tiles), 'tile')}"


def _warn_of_unplaceable_in_job(job: Job) -> None:
    spec = job.spec
    # A maze opens its closed border, so the border's rule would wrongly call some of its tiles unplaceable.
    if spec.method in ("random", "seeded", "puzzle") and not job.stored:
        # This is only advice. Whatever is wrong with the grid is for the steps shared with `render` to refuse.
        with suppress(TileartError):
            grid = spec.plan.grid(*spec.plan.size(spec.level))
            _warn_of_unplaceable(spec.tiles, grid)
