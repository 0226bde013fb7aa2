"""`tileart solve`: the answer in the terminal."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tileart import pipeline
from tileart.cli.console import reporting
from tileart.cli.render import Overrides, parse_overrides
from tileart.cli.terminal import layout_lines
from tileart.config.job import Job
from tileart.config.reading import load_job
from tileart.generators import puzzles
from tileart.generators.spec import make
from tileart.runtime.errors import CountGaveUp, GaveUp, Impossible
from tileart.runtime.files import write_all


def solve(
    config: Annotated[Path, typer.Argument(help="A YAML config file.", readable=False)],
    count: Annotated[bool, typer.Option("--count", help="Count all solutions, and the distinct ones.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Another seed gives another solution.")] = None,
    dimacs: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a packing's SAT formula instead of solving it.")
    ] = None,
    settings: Overrides = None,
) -> None:
    """Solve a puzzle in the terminal, or count its solutions."""
    with reporting():
        job = load_job(config, seed=seed, overrides=parse_overrides(settings))
    try:
        with reporting() as failures, job.source.locate_errors():
            if dimacs:
                formula = puzzles.as_dimacs(job.spec, job.seed).encode()
                answer = str(write_all([(dimacs, lambda file: file.write(formula))], keep=job.inputs)[0])
            else:
                answer = _counted(job, as_json) if count else _solved(job, as_json)
    except typer.Exit:
        if as_json and failures and isinstance(failures[0], Impossible | GaveUp):
            impossible = isinstance(failures[0], Impossible)
            counts: dict[str, float | None] = {"count": 0, "distinct": 0} if count and impossible else {}
            if isinstance(failures[0], CountGaveUp):
                counts = {"at_least": failures[0].at_least, "searched": failures[0].searched}
            print(
                json.dumps({"status": "impossible" if impossible else "gave_up", **counts, "reason": failures[0].cause})
            )
        raise
    print(answer)


def _counted(job: Job, as_json: bool) -> str:
    counts = puzzles.count(job.spec, job.seed)
    if as_json:
        return json.dumps({"status": "solved", **asdict(counts)})
    return f"{counts.count} solution{'s' * (counts.count != 1)}, {counts.distinct} distinct"


def _solved(job: Job, as_json: bool) -> str:
    layout = pipeline.generate(job) if job.stored else make(job.spec, job.seed)
    if as_json:
        from tileart.layout_file import layouts_as_json

        return json.dumps({"status": "solved", "layout": json.loads(layouts_as_json([layout]))["layouts"][0]})
    return "\n".join(layout_lines(layout))
