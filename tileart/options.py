"""What every options model is built from: forgiving names, strict keys, and the common kinds of value."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from tileart.colours import parse_colour
from tileart.errors import ConfigError, TileartError, about, suggest
from tileart.units import PAPER_SIZES, parse_length, plain_measure, plain_number, show_mm

MAX_LENGTH = 20_000
_ALSO_KNOWN_AS = {"recursivebacktracker": "backtracker", "recursivedivision": "division", "wrapped": "wrap"}
_ALSO_KNOWN_AS |= {"usletter": "letter", "uslegal": "legal"} | {f"dina{size}": f"a{size}" for size in range(7)}


def squash(name: object) -> str:
    """A name without what people vary: case, separators, American spellings, and a few longer forms."""
    word = re.sub(r"[\s_\u2010-\u2015-]", "", unicodedata.normalize("NFKC", str(name)).lower())
    word = word.replace("color", "colour").replace("center", "centre")
    return _ALSO_KNOWN_AS.get(word, word)


def pick(value: object, choices: Iterable[str], what: str) -> str:
    """The choice that the user means."""
    names = {squash(choice): choice for choice in choices}
    if squash(value) not in names:
        raise ConfigError(f"unknown {what} '{value}'", suggest(str(value), names.values()))
    return names[squash(value)]


class Options(BaseModel):
    # Deferred, so that a run pays only for the models that it uses.
    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )
    bare_word: ClassVar[bool] = False
    """Whether a lone value may stand for the first key."""

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: object) -> object:
        if isinstance(given, cls):
            return given
        if not isinstance(given, Mapping):
            first = next(iter(cls.model_fields), "key")
            if not cls.bare_word:
                raise ConfigError(f"expected keys and values, but found {describe(given)}", f"Write {{{first}: …}}.")
            given = {first: given}
        tidy: dict[str, object] = {}
        for spelling, value in given.items():
            with about(str(spelling)):
                key = pick(spelling, cls.model_fields, "key")
                if key in tidy:
                    raise ConfigError(f"'{key}' is given twice", "Remove one of them.")
                if value is not None:
                    tidy[key] = _as_expected(value, _bare(cls.model_fields[key].annotation), key)
        return tidy


def _bare(annotation: object) -> object:
    """A field's one type, without its constraints or the choice of leaving it out."""
    if get_origin(annotation) in (Union, UnionType):
        members = [member for member in get_args(annotation) if member is not NoneType]
        annotation = members[0] if len(members) == 1 else None
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _as_expected(value: object, expected: object, key: str) -> object:
    if get_origin(expected) is Literal:
        return pick(value, get_args(expected), key.replace("_", " "))
    return plain_number(value, whole=expected is int) if expected in (int, float) else value


def describe(value: object) -> str:
    if isinstance(value, Mapping):
        return "keys and values"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    return "nothing" if value is None else f"'{str(value)[:60]}'"


@dataclass(frozen=True)
class Folder:
    """Where relative paths start, and the files that were named so far."""

    path: Path = Path()
    named: list[Path] = field(default_factory=list)

    def find(self, name: object) -> Path:
        given = Path(str(name).strip().replace("\\", "/"))
        with suppress(RuntimeError, ValueError):  # a name such as ~draft.png, which is no one's home folder
            given = given.expanduser()
        self.named.append(path := _as_on_disk(self.path / given))
        return path


def _as_on_disk(path: Path) -> Path:
    """macOS stores accents apart from their letters, and puts a narrow space in the names of screenshots."""
    with suppress(OSError, ValueError):
        if path.name and len(path.parts) < 100 and not path.exists():
            folder, name = _as_on_disk(path.parent), unicodedata.normalize("NFKC", path.name)
            alike = [near for near in folder.iterdir() if unicodedata.normalize("NFKC", near.name) == name]
            return alike[0] if len(alike) == 1 else folder / path.name
    return path


_Model = TypeVar("_Model", bound=BaseModel)
_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list in [square brackets]",
    "list": "a list in [square brackets]",
    "dict": "keys and values",
}


def validate(model: type[_Model], given: object, folder: Folder | None = None) -> _Model:
    """Build a model, turning pydantic's first complaint into one of our messages."""
    try:
        return model.model_validate(given, context=folder or Folder())
    except ValidationError as failure:
        first = failure.errors()[0]
    setting, limits, found = tuple(first["loc"]), first.get("ctx", {}), describe(first["input"])
    if isinstance(ours := limits.get("error"), TileartError):
        ours.setting = (*setting, *ours.setting)
        raise ours
    if first["type"] == "missing":
        raise ConfigError("this is required", "Add it.", setting=setting)
    for bound, words in (("ge", "at least"), ("gt", "more than"), ("le", "at most"), ("lt", "less than")):
        if bound in limits:
            raise ConfigError(f"{found} is out of range", f"It must be {words} {limits[bound]:,}.", setting=setting)
    for bound, words in (("min_length", "at least"), ("max_length", "at most")):
        if bound in limits:
            raise ConfigError("the length is wrong", f"It must be {words} {limits[bound]:,} long.", setting=setting)
    expected = _EXPECTED.get(first["type"].split("_")[0], "something else")
    raise ConfigError(f"found {found}", f"Write {expected} here.", setting=setting)


def _length_from(least: float) -> Callable[[object], float]:
    def parse(value: object) -> float:
        length = parse_length(value)
        if not least <= length <= MAX_LENGTH:
            raise ConfigError(f"'{value}' is out of range", f"It must be from {least:g} to {show_mm(MAX_LENGTH)}.")
        return length

    return parse


def _page_size(value: object) -> str | tuple[float, float]:
    """A paper's name, or its width and height."""
    sides = value
    if isinstance(value, str) and (
        by := re.fullmatch(r"(.*\d.*?)[x×](.*\d\s*)([a-z\"]*)\.?", plain_measure(value[:100]))
    ):
        # In `6x9in` the unit serves both sides.
        sides = [by[1] + (by[3] if by[1].strip()[-1].isdigit() else ""), by[2] + by[3]]
    if not isinstance(sides, list | tuple):
        if way := re.search("portrait|landscape", squash(value)):
            raise ConfigError(f"'{value}' is not a page size", f"Write page: {{size: A4, orientation: {way[0]}}}.")
        return pick(value, PAPER_SIZES, "page size")
    if len(sides) != 2:
        remedy = "Write [width, height], with a point for any decimals, or a name such as A4."
        raise ConfigError(f"found {describe(value)}", remedy)
    units = [re.sub(r"[\d\s.,/-]", "", plain_measure(str(side))) for side in sides]
    if "" in units and set(units) - {"", "mm"}:
        raise ConfigError(f"only one of {sides[0]} and {sides[1]} has a unit", "Give each side its own.")
    return _length_from(10)(sides[0]), _length_from(10)(sides[1])


def _share(value: object) -> object:
    text = str(value).strip().replace(",", ".")
    return float(text[:-1]) / 100 if re.fullmatch(r"\d+(\.\d+)?\s*%", text) else text


def _line(text: str) -> str:
    """One line, with accents joined to their letters as the font has them."""
    visible = "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", visible)


def _name(text: str) -> str:
    if not (name := _line(text)).strip():
        raise ConfigError("this name is blank", "Give it a letter or a digit.")
    return name


def _cell(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ConfigError(f"expected a cell, but found {describe(value)}", "Write [row, column], counting from 0.")
    return value


def _input_file(value: object, info: ValidationInfo) -> Path:
    if not isinstance(value, str | Path):
        raise ConfigError(f"expected a file name, but found {describe(value)}", "Name one file.")
    return (info.context or Folder()).find(value)


def switch(on: object, off: object) -> BeforeValidator:
    """Let the words for yes and no stand for these two values of a setting that has others as well."""
    words = dict.fromkeys(("true", "yes", "on"), on) | dict.fromkeys(("false", "no", "off", "none"), off)
    return BeforeValidator(lambda value: words.get(squash(value), value) if isinstance(value, str | bool) else value)


def as_list(value: object) -> object:
    """Let `a`, `a b` and `a, b` stand for lists."""
    if isinstance(value, str | int):
        return str(value).replace(",", " ").split()
    return value


def shown_as(*types: str, **schema: Any) -> WithJsonSchema:
    """The JSON Schema of a value that we parse ourselves."""
    return WithJsonSchema({"type": list(types), **schema})


_LENGTH_SCHEMA = shown_as("number", "string", format="length")
Length = Annotated[float, BeforeValidator(_length_from(0)), _LENGTH_SCHEMA]
Size = Annotated[float, BeforeValidator(_length_from(0.01)), _LENGTH_SCHEMA]
PageSize = Annotated[
    str | tuple[float, float], PlainValidator(_page_size), shown_as("string", "array", examples=[*PAPER_SIZES])
]
Share = Annotated[float, Field(ge=0, le=1), BeforeValidator(_share), shown_as("number", "string", format="share")]
Line = Annotated[str, Field(max_length=500), AfterValidator(_line), shown_as("string", "number")]
Name = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_name), shown_as("string", "integer")]
Names = Annotated[tuple[Name, ...], BeforeValidator(as_list), shown_as("array", "string", "integer")]
ColourValue = Annotated[str, BeforeValidator(parse_colour), shown_as("string", format="colour")]
CellValue = Annotated[tuple[int, int], BeforeValidator(_cell)]
InputFile = Annotated[Path, BeforeValidator(_input_file), shown_as("string", format="path")]
