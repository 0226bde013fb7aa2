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
from tileart.cli.batch import Batch
from tileart.cli.console import for_each, reporting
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

MAX_SEEDS = 10_000

Configs = Annotated[list[Path], typer.Argument(metavar="CONFIG", help="YAML config files.", readable=False)]
OutputFolder = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where the files go.")]
Seeds = Annotated[list[str] | None, typer.Option("--seed", metavar="N|A..B", help="A seed, or a range of them.")]
Formats = Annotated[list[str] | None, typer.Option("--format", metavar="svg,png", help="The formats to write.")]
Overrides = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting, such as grid.columns=40.")
]


def parse_overrides(settings: list[str] | None, formats: list[str] | None = None) -> dict[str, object]:
    """The settings that `--set` and `--format` change, by their dotted names."""
    return dict(map(parse_override, settings or ())) | ({"output.formats": ",".join(formats)} if formats else {})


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
    seed: Seeds = None,
    formats: Formats = None,
    settings: Overrides = None,
) -> None:
    """Make the files that each config describes."""

    def work(batch: Batch, path: Path, load: Callable[[], Job]) -> list[Path]:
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

    def work(batch: Batch, path: Path, load: Callable[[], Job]) -> list[str]:
        # A pipe can be read only once, so it is taken for a config.
        if os.path.isfile(path) and is_tileset_file(path):  # noqa: PTH113
            if seed or formats or settings:
                warn(f"{path}: --set, --seed and --format have no effect on a tileset file")
            return [_check_tileset(path)]
        job = load()
        _check_placing(job)
        artwork = pipeline.lay_out(job)
        batch.save(job, artwork, pipeline.rehearse)
        pages = len(artwork.pages)
        return [f"{path}: ok, {pages} page{'s' * (pages != 1)} as {', '.join(job.formats)}"]

    _for_each_job(configs, output, seed or [], formats, settings, work)


def _for_each_job(
    configs: list[Path],
    output: Path,
    seed: list[str],
    formats: list[str] | None,
    settings: list[str] | None,
    work: Callable[[Batch, Path, Callable[[], Job]], Iterable[object]],
) -> None:
    """Call `work` for each config and seed, with the function that loads that job."""
    with reporting():
        overrides = parse_overrides(settings, formats)
        seeds: list[int | None] = [*dict.fromkeys(number for text in seed for number in _seeds(text))] or [None]
    batch, broken = Batch(configs, overrides, output), set[Path]()
    numbered = len(seeds) > 1 or any(".." in text for text in seed)

    def tasks() -> Iterator[tuple[Path, int | None]]:
        return ((path, number) for path in batch.names for number in seeds if path not in broken)

    def load(path: Path, number: int | None) -> Job:
        # A config that cannot be read is reported once, not once for each seed.
        broken.add(path)
        job = load_job(path, seed=number, overrides=overrides)
        broken.remove(path)
        numbering = f"-seed{number}" if numbered else job.name.removeprefix(path.stem)
        if getattr(job.options, "edition", None) is True and numbered:
            job = job.with_options(edition=tuple(seeds))
        return replace(job, name=batch.names[path] + numbering)

    for_each(tasks(), lambda task: work(batch, task[0], partial(load, *task)))


def _warn_of_unplaceable(tileset: TileSet, grid: Grid) -> None:
    for sentence in describe_unplaceable(tileset, grid):
        warn(sentence)


def _check_tileset(path: Path) -> str:
    tileset = read_tileset(path, Folder())
    for art in (tile.art for tile in tileset.tiles if tile.art):
        picture_of(art, WHITE, tileset.tiles[0].shape)
    # Five cells a side have every kind of neighbour that a larger grid has.
    _warn_of_unplaceable(tileset, Grid(np.ones((5, 5), dtype=bool), lattice=tileset.lattice))
    return f"{path}: ok, {len(tileset.tiles)} tile{'s' * (len(tileset.tiles) != 1)}"


def _check_placing(job: Job) -> None:
    spec = job.spec
    # A maze opens its closed border, so the border's rule would prove too much.
    if spec.method in ("random", "seeded", "puzzle") and not job.stored:
        # This is only advice. Whatever is wrong with the grid is for the steps shared with `render` to refuse.
        with suppress(TileartError):
            _warn_of_unplaceable(spec.tiles, spec.plan.grid(*spec.plan.size(spec.level)))
