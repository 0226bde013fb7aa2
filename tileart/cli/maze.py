"""`tileart maze`: a handout with no config."""

from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from tileart import pipeline
from tileart.cli.console import run_tasks
from tileart.cli.render import Formats, OutputFolder, Overrides, parse_overrides
from tileart.config.job import Job
from tileart.config.reading import job_from
from tileart.config.source import read_yaml
from tileart.generators.maze import codes
from tileart.generators.maze.options import MazeOptions
from tileart.geometry.lattices import LATTICES
from tileart.geometry.named_shapes import ShapeName
from tileart.products.handout.class_list import is_file_name
from tileart.products.handout.lessons import LessonOptions
from tileart.products.handout.options import SLOTS, HandoutOptions
from tileart.runtime.options import Folder, Options
from tileart.runtime.source import ConfigSource


def _flag(model: type[Options], key: str, metavar: str) -> Any:
    """A flag that stands for a setting, and is described in the setting's own words."""
    description = model.model_fields[key].description or ""
    return typer.Option(metavar=metavar, help=description.replace("`", ""))


Word = str | None
"""A flag's value stays text, so that the config reader judges it, as it does the same setting in a file."""
_SIZE_SETTINGS = {"generator.difficulty", "grid.columns", "grid.rows", "product.age"}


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
    spell: Annotated[Word, _flag(LessonOptions, "spell", "WORDS")] = None,
    multiples: Annotated[Word, _flag(LessonOptions, "multiples", "N")] = None,
    sequence: Annotated[Word, _flag(LessonOptions, "sequence", "TERMS")] = None,
    quiz: Annotated[
        Word, typer.Option(metavar="FILE", help="A table of questions and answers, one for each fork.")
    ] = None,
    per_page: Annotated[Word, _flag(HandoutOptions, "per_page", "|".join(map(str, SLOTS)))] = None,
    answers: Annotated[Word, _flag(HandoutOptions, "answers", "end|separate|none")] = None,
    title: Annotated[Word, _flag(HandoutOptions, "title", "TEXT")] = None,
    page: Annotated[Word, typer.Option(metavar="SIZE", help="A4, letter, or another paper size.")] = None,
    book: Annotated[Word, typer.Option(metavar="TRIM", help="Lay out a book of this size, such as 6x9in.")] = None,
    tileset: Annotated[Word, typer.Option(metavar="NAME", help="Such as wang16, reduced10 or hex-path.")] = None,
    lattice: Annotated[
        Word, typer.Option(metavar="NAME", help=f"The shape of the cells: {', '.join(LATTICES)}.")
    ] = None,
    shape: Annotated[
        Word, typer.Option(metavar="NAME", help="An outline such as heart or cat, several with commas, or mixed.")
    ] = None,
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
    maze_codes = [*(printed or ()), *(code or ())]
    flags = {
        "product.kind": "handout",
        "product.difficulty": difficulty,
        "product.count": count,
        "product.age": age,
        "product.names": names and _table(names),
        "product.pictures": pictures,
        "generator.reveal": reveal and _hidden_picture(reveal),
        "product.lesson.spell": spell,
        "product.lesson.multiples": multiples,
        "product.lesson.sequence": sequence,
        "product.lesson.quiz": quiz and _table(quiz),
        "product.per_page": per_page,
        "product.answers": answers,
        "product.title": title,
        "product.book": book,
        "product.codes": maze_codes or None,
        "page.size": page,
        "tileset.name": tileset,
        "generator.algorithm": algorithm,
        "grid.lattice": lattice,
        "grid.columns": columns,
        "grid.rows": rows,
        "grid.mask": _mask(mask, text, shape),
        "seed": seed,
    }

    def render_handout() -> list[Path]:
        given = {setting: value for setting, value in flags.items() if value is not None}
        overrides = given | parse_overrides(settings, formats)
        return pipeline.render(_handout_job(config, overrides, maze_codes), output)

    run_tasks([render_handout])


def _table(text: str) -> object:
    """Typed rows, or a file in the form to which `--set product.names.sheet=…` can add."""
    return {"file": Path(text).absolute()} if is_file_name(text) else text


def _hidden_picture(word: str) -> dict[str, object]:
    """The mask that `--reveal` means: an image's file, a shape's name, or else letters."""
    if Path(word).suffix:
        return {"image": Path(word).absolute()}
    if word in get_args(ShapeName):
        return {"shape": word}
    return {"text": word}


def _mask(image: Path | None, text: Word, shape: Word) -> dict[str, object] | None:
    """The mask that `--mask`, `--text` or `--shape` gives. If several are given, the config reader refuses them."""
    if not (image or text or shape):
        return None
    return {"image": image.absolute() if image else None, "text": text, "shape": shape}


def _handout_job(config: Path | None, overrides: dict[str, object], maze_codes: list[str]) -> Job:
    """The job of the config, or of an empty one, with the flags' settings in place of its own."""
    name = "mazes"
    defaults: dict[str, object] = {}
    data, source = read_yaml(config) if config else ({}, ConfigSource())
    if maze_codes:
        first_code = codes.encode(codes.decode(maze_codes[0]))  # as it is printed, however it was typed
        name = f"maze-{first_code}" if len(maze_codes) == 1 else f"maze-{first_code}-and-more"
        # Codes hold their own seeds and levels, whatever series the config asked for.
        defaults = {"seed": 0, "product.count": None, "product.difficulty": None}
    elif not config and _SIZE_SETTINGS.isdisjoint(overrides):
        defaults = {"product.difficulty": "medium"}
    folder = Folder(config.parent, [config]) if config else Folder()
    return job_from(data, source, name, folder, seed=None, overrides=defaults | overrides)
