"""`tileart maze`: a handout with no config."""

from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from tileart import pipeline
from tileart.cli.console import for_each
from tileart.cli.render import Formats, OutputFolder, Overrides, parse_overrides
from tileart.config.job import Job
from tileart.config.reading import job_from
from tileart.config.source import read_yaml
from tileart.generators.maze import codes
from tileart.generators.maze.options import MazeOptions
from tileart.geometry.lattices import LATTICES
from tileart.geometry.named_shapes import ShapeName
from tileart.products.handout.class_list import is_file_name
from tileart.products.handout.options import SLOTS, HandoutOptions
from tileart.runtime.options import Folder, Options
from tileart.runtime.source import ConfigSource


def _flag(model: type[Options], key: str, metavar: str) -> Any:
    """A flag that stands for a setting, and is described in the setting's own words."""
    return typer.Option(metavar=metavar, help=(model.model_fields[key].description or "").replace("`", ""))


Word = str | None


def maze(
    printed: Annotated[list[str] | None, typer.Argument(metavar="CODE", help="Codes of mazes to make again.")] = None,
    difficulty: Annotated[Word, _flag(HandoutOptions, "difficulty", "LEVEL[..LEVEL]")] = None,
    count: Annotated[Word, _flag(HandoutOptions, "count", "N")] = None,
    age: Annotated[Word, _flag(HandoutOptions, "age", "YEARS")] = None,
    names: Annotated[
        Word, typer.Option(metavar="FILE|NAMES", help="A maze for each pupil: a class list, or names with commas.")
    ] = None,
    pictures: Annotated[
        Word, typer.Option(metavar="PAIR", help="Pictures at the ends, such as mouse, or mixed.")
    ] = None,
    reveal: Annotated[
        Word, typer.Option(metavar="WORD", help="Letters, a shape or an image that the route draws.")
    ] = None,
    per_page: Annotated[Word, _flag(HandoutOptions, "per_page", "|".join(map(str, SLOTS)))] = None,
    answers: Annotated[Word, _flag(HandoutOptions, "answers", "end|separate|none")] = None,
    title: Annotated[Word, _flag(HandoutOptions, "title", "TEXT")] = None,
    page: Annotated[Word, typer.Option(metavar="SIZE", help="A4, letter, or another paper size.")] = None,
    book: Annotated[Word, typer.Option(metavar="TRIM", help="Lay out a book of this size, such as 6x9in.")] = None,
    tileset: Annotated[Word, typer.Option(metavar="NAME", help="Such as wang16, reduced10 or hex-path.")] = None,
    lattice: Annotated[Word, typer.Option(metavar="|".join(LATTICES), help="The shape of the cells.")] = None,
    shape: Annotated[Word, typer.Option(metavar="NAME", help="An outline, such as hexagon, triangle or heart.")] = None,
    algorithm: Annotated[Word, _flag(MazeOptions, "algorithm", "NAME")] = None,
    columns: Annotated[Word, typer.Option(metavar="N", help="Cells across.")] = None,
    rows: Annotated[Word, typer.Option(metavar="N", help="Cells down, or rings.")] = None,
    mask: Annotated[Path | None, typer.Option(metavar="IMAGE", help="Take the shape from a picture.")] = None,
    text: Annotated[Word, typer.Option(metavar="WORDS", help="Take the shape from words.")] = None,
    code: Annotated[list[str] | None, typer.Option("--code", metavar="CODE", help="The same as giving CODE.")] = None,
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="Start from this config's settings.")] = None,
    seed: Annotated[Word, typer.Option(metavar="N", help="The same seed gives the same mazes.")] = None,
    output: OutputFolder = Path("outputs"),
    formats: Formats = None,
    settings: Overrides = None,
) -> None:
    """Make a maze handout, ready to print, with no config."""
    again = [*(printed or ()), *(code or ())]
    flags = {
        "product.kind": "handout",
        "product.difficulty": difficulty,
        "product.count": count,
        "product.age": age,
        "product.names": names and _class_list(names),
        "product.pictures": pictures,
        "generator.reveal": reveal and _picture(reveal),
        "product.per_page": per_page,
        "product.answers": answers,
        "product.title": title,
        "product.book": book,
        "product.codes": again or None,
        "page.size": page,
        "tileset.name": tileset,
        "generator.algorithm": algorithm,
        "grid.lattice": lattice,
        "grid.columns": columns,
        "grid.rows": rows,
        "grid.mask": {"image": mask and mask.absolute(), "text": text, "shape": shape}
        if mask or text or shape
        else None,
        "seed": seed,
    }

    def work(_: None) -> list[Path]:
        given = {key: value for key, value in flags.items() if value is not None}
        return pipeline.render(_job(config, given | parse_overrides(settings, formats), again), output)

    for_each([None], work)


def _class_list(names: str) -> object:
    """Typed names, or a file in the form to which `--set product.names.sheet=…` can add."""
    return {"file": Path(names).absolute()} if is_file_name(names) else names


def _picture(word: str) -> dict[str, object]:
    if Path(word).suffix:
        return {"image": Path(word).absolute()}
    return {"shape" if word in get_args(ShapeName) else "text": word}


def _job(config: Path | None, overrides: dict[str, object], again: list[str]) -> Job:
    data, source = read_yaml(config) if config else ({}, ConfigSource())
    name, defaults = "mazes", dict[str, object]()
    if again:
        # Codes hold their own seeds and levels, whatever series the config asked for.
        name = "maze-" + codes.encode(codes.decode(again[0])) + ("-and-more" if again[1:] else "")
        defaults = {"seed": 0, "product.count": None, "product.difficulty": None}
    elif not config and not {"generator.difficulty", "grid.columns", "grid.rows", "product.age"} & overrides.keys():
        defaults = {"product.difficulty": "medium"}
    folder = Folder(config.parent, [config]) if config else Folder()
    return job_from(data, source, name, folder, None, defaults | overrides)
