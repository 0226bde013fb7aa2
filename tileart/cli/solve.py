"""`tileart solve`: the answer in the terminal."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tileart import pipeline
from tileart.cli.console import reporting
from tileart.cli.render import Overrides, parse_overrides
from tileart.cli.terminal import count_of, layout_lines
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
                answer = str(_write_formula(job, dimacs))
            elif count:
                answer = _count_solutions(job, as_json)
            else:
                answer = _find_solution(job, as_json)
    except typer.Exit:
        if as_json and failures and isinstance(failures[0], Impossible | GaveUp):
            print(json.dumps(_failure_as_data(failures[0], count)))
        raise
    print(answer)


def _failure_as_data(failure: Impossible | GaveUp, was_counting: bool) -> dict[str, object]:
    """What `--json` prints for a search that found no answer."""
    data: dict[str, object] = {"status": "impossible" if isinstance(failure, Impossible) else "gave_up"}
    if isinstance(failure, CountGaveUp):
        data |= {"at_least": failure.at_least, "searched": failure.searched}
    elif was_counting and isinstance(failure, Impossible):
        data |= {"count": 0, "distinct": 0}
    return data | {"reason": failure.cause}


def _write_formula(job: Job, path: Path) -> Path:
    formula = puzzles.as_dimacs(job.spec, job.seed).encode()
    (written,) = write_all([(path, lambda file: file.write(formula))], keep=job.inputs)
    return written


def _count_solutions(job: Job, as_json: bool) -> str:
    counts = puzzles.count(job.spec, job.seed)
    if as_json:
        return json.dumps({"status": "solved", **asdict(counts)})
    return f"{count_of(counts.count, 'solution')}, {counts.distinct} distinct"


def _find_solution(job: Job, as_json: bool) -> str:
    layout = pipeline.generate(job) if job.stored else make(job.spec, job.seed)
    if as_json:
        from tileart.layout_file import layouts_as_json

        layout_file = json.loads(layouts_as_json([layout]))
        return json.dumps({"status": "solved", "layout": layout_file["layouts"][0]})
    return "\n".join(layout_lines(layout))
